//! What each place, season and sky is made of, as `assets/scenery` has it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::battle::{GroundCover, Landmark, Season};
use crate::drawing::{Colours, Drawings, Shape};
use crate::files::{Document, LoadError, Rgb, built_in};

#[derive(Deserialize)]
#[serde(rename = "Places", deny_unknown_fields)]
pub struct Recipes {
    #[serde(rename = "version")]
    _version: u32,
    pub places: BTreeMap<Setting, Recipe>,
    pub seasons: BTreeMap<Season, SeasonRecipe>,
    pub climate: Climate,
    pub moods: BTreeMap<MoodKind, Mood>,
    /// The tufts that a patch is thick with.
    pub covers: BTreeMap<GroundCover, Vec<String>>,
    /// Each drawing of a landmark, and how many squares it stands from the middle.
    pub landmarks: BTreeMap<Landmark, Vec<(String, f32)>>,
    #[serde(skip)]
    pub drawings: BTreeMap<String, Vec<Shape>>,
}

impl Document for Recipes {
    const KIND: &'static str = "Places";
}

impl Recipes {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Recipes> =
            LazyLock::new(|| Recipes::load().expect("a test reads the built-in scenery"));
        &BUILT_IN
    }

    fn load() -> Result<Self, LoadError> {
        Ok(Self {
            drawings: Drawings::parse(&built_in("assets/scenery/drawings.ron")?)?.drawings,
            ..Self::parse(&built_in("assets/scenery/places.ron")?)?
        })
    }
}

/// A terrain, or a venue that has a look of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Setting {
    Plain,
    Farm,
    Forest,
    Mountain,
    Swamp,
    Waste,
    Cave,
    Sea,
    DeepSea,
    Arena,
    OtherPlane,
    Void,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The ground's dark, middle and light tones.
    pub floor: [Rgb; 3],
    /// The colour of its patches, and about the share of it that they cover.
    pub patches: (Rgb, f32),
    pub pattern: Pattern,
    /// What shows where it is trodden.
    pub earth: Rgb,
    /// How much the seasons and the scales change it, from 0 to 1.
    #[serde(default)]
    pub seasonal: f32,
    /// Each prop is drawn once with each of these as its `Leaf`.
    pub leaves: Vec<Rgb>,
    #[serde(default)]
    pub inks: Colours,
    /// Small drawings that lie anywhere.
    pub tufts: Scatter,
    /// Large drawings that stand around the field.
    pub props: Scatter,
    pub sky: Gradient,
    /// Their colour, and how thick they are.
    pub clouds: (Rgb, f32),
    /// The drawing that hangs in the sky, if it is not the sun or the moon.
    #[serde(default)]
    pub luminary: Option<String>,
    /// From the farthest to the nearest.
    pub ridges: Vec<Ridge>,
    /// The colour of specks that drift in the air.
    #[serde(default)]
    pub motes: Option<Rgb>,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Pattern {
    Grass,
    /// Grass in the broken shade of leaves.
    Dapples,
    Furrows,
    Ripples,
    Pools(Rgb),
    Cracks(Rgb),
    /// Sunlight through waves.
    Caustics(Rgb),
}

/// How thickly some drawings are strewn, from 0 to 1. A name given twice is twice as common.
#[derive(Deserialize)]
pub struct Scatter(pub f32, pub Vec<String>);

/// From the zenith to the horizon.
pub type Gradient = [Rgb; 3];

/// A range on the horizon.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    pub of: Relief,
    pub colour: Rgb,
    /// As a share of the usual height of the sky.
    pub height: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Relief {
    Hills,
    Peaks,
    SnowyPeaks,
    Mesas,
    Woods,
    Spires,
    /// Spires that hang from above.
    Stalactites,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonRecipe {
    /// A colour, and how far the ground goes towards it. Likewise the horizon.
    pub floor: (Rgb, f32),
    pub horizon: (Rgb, f32),
    /// In place of the place's own.
    #[serde(default)]
    pub leaves: Vec<Rgb>,
    /// Drawings, and what stands in their place.
    #[serde(default)]
    pub swaps: BTreeMap<String, String>,
}

/// The colours that the scales and the weather bring.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    pub parched: Rgb,
    pub lush: Rgb,
    pub blighted: Rgb,
    /// In shade and in the light.
    pub snow: [Rgb; 2],
    /// From the deepest to the shallowest. Likewise ice.
    pub water: [Rgb; 3],
    pub ice: [Rgb; 3],
    pub sand: Rgb,
    pub masonry: Rgb,
    pub blood: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum MoodKind {
    Rain,
    Snow,
    Storm,
    Mist,
    Night,
    Darkness,
}

/// What a weather or the dark does to the sky.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mood {
    pub sky: Gradient,
    pub clouds: (Rgb, f32),
    /// It multiplies all that is on the ground.
    pub light: Rgb,
    /// How much it hides the distance, from 0 to 1.
    pub fog: f32,
}
