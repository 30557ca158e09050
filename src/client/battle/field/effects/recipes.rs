//! The files in `assets/effects`: small drawings, and the sprays that effects are made of.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;
use tiny_skia::Transform;

use super::spray::Spray;
use crate::battle::magic::SpellLook as Family;
use crate::battle::{Ability, Condition};
use crate::client::battle::field::canvas::{Shape, Sprite};
use crate::client::battle::field::shots::{Missile, Shot};
use crate::drawing::{Colours, Drawings, Sketch};
use crate::files::{Document, Rgb};

/// The pixels to a drawing's 100 units, and to its outline.
const PIXELS: f32 = 128.0;
const OUTLINE: f32 = 2.6;

fn built_in<T: Document>(path: &str) -> T {
    let source = crate::files::built_in(path).expect("the file is built in");
    T::parse(&source).unwrap_or_else(|error| panic!("{error}"))
}

static DRAWINGS: LazyLock<BTreeMap<String, Sprite>> = LazyLock::new(|| {
    let Drawings { drawings, .. } = built_in("assets/effects/drawings.ron");
    let draw = |(name, shapes): (String, Vec<_>)| {
        let mut sketch = Sketch::new(OUTLINE);
        let place = Transform::from_scale(PIXELS / 100.0, PIXELS / 100.0);
        sketch.add(&shapes, place, &Colours::new());
        let picture = sketch.picture();
        (name, Sprite::new(picture.pixmap, picture.feet.into()))
    };
    drawings.into_iter().map(draw).collect()
});

pub static RECIPES: LazyLock<Recipes> = LazyLock::new(|| built_in("assets/effects/recipes.ron"));

/// A drawing or a plain shape, by its name.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Art {
    pub sprite: &'static Sprite,
    /// How many of the sprite's pixels make a size of 1.
    pub pixels: f32,
}

impl TryFrom<String> for Art {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let plain = name.parse().map(Shape::sprite).ok();
        let plain = plain.map(|sprite| (sprite, sprite.size().x));
        let drawn = || Some((DRAWINGS.get(&name)?, PIXELS));
        let (sprite, pixels) = plain
            .or_else(drawn)
            .ok_or(format!("no drawing is called {name}"))?;
        Ok(Self { sprite, pixels })
    }
}

#[derive(Deserialize)]
#[serde(rename = "Effects", deny_unknown_fields)]
pub struct Recipes {
    #[serde(rename = "version")]
    _version: u32,
    pub families: HashMap<Family, Projectile>,
    pub missiles: BTreeMap<Missile, Projectile>,
    /// Of several that colour a body, the last wins.
    pub abilities: Vec<(Ability, BodyEffect)>,
    pub conditions: Vec<(Condition, BodyEffect)>,
    pub commander: Vec<Spray>,
    /// Round one who is under a spell that has no look of its own.
    pub warded: Vec<Spray>,
    pub casting: Vec<Spray>,
    pub release: Vec<Spray>,
    pub swing: Vec<Spray>,
    pub hit: Vec<Spray>,
    pub parry: Vec<Spray>,
    pub blood: Vec<Spray>,
    /// For wounds that do not bleed.
    pub chips: Vec<Spray>,
    pub healing: Vec<Spray>,
    pub dust: Vec<Spray>,
}

impl Document for Recipes {
    const KIND: &'static str = "Effects";
}

impl Recipes {
    pub fn of(&self, shot: Shot) -> &Projectile {
        match shot {
            Shot::Missile(missile) => &self.missiles[&missile],
            Shot::Magic(family) | Shot::Breath(family) => &self.families[&family],
        }
    }
}

/// A kind of missile or a family of spells.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    /// How high it rises, as a share of how far it goes.
    pub arc: f32,
    /// How strongly its landing lights what is near.
    pub light: f32,
    pub head: Vec<Spray>,
    /// What it leaves in the air behind it, and what a breath of it is made of.
    pub trail: Vec<Spray>,
    /// On each square that it strikes.
    pub landing: Vec<Spray>,
    /// On a unit that it takes hold of, if that is not a small landing.
    pub touch: Option<Vec<Spray>>,
    /// On each square where it lingers.
    pub cloud: Vec<Spray>,
}

/// How a condition or an ability shows. Sizes are in the unit's heights.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BodyEffect {
    /// A colour for the body, and its share.
    pub wash: Option<(Rgb, f32)>,
    /// How much of the body can be seen through.
    pub sheer: f32,
    /// How far the body shakes.
    pub tremor: f32,
    /// How far to each side a faint double stands.
    pub doubles: f32,
    pub sprays: Vec<Spray>,
}
