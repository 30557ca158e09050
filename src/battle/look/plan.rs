//! A body plan: a small skeleton, the poses that it takes, and the parts that fit it.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::VariantArray;

use crate::drawing::{Colours, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, VariantArray)]
pub enum Pose {
    Stand,
    Walk,
    Fly,
    /// The wind-up, the blow and the recovery.
    Strike,
    Parry,
    /// The aim, the release and the recovery.
    Shoot,
    Cast,
    Flinch,
    Fall,
    Dead,
    Flee,
}

impl Pose {
    /// How many pictures it is drawn in.
    pub fn frames(self) -> usize {
        match self {
            Self::Parry | Self::Flinch | Self::Dead => 1,
            Self::Stand => 2,
            Self::Shoot | Self::Cast | Self::Fall => 3,
            Self::Fly | Self::Flee => 4,
            Self::Strike => 5,
            Self::Walk => 6,
        }
    }

    /// Whether its last frame leads back to its first.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Stand | Self::Walk | Self::Fly | Self::Flee)
    }

    /// What a plan that lacks this pose does instead.
    pub fn stand_in(self) -> Option<Self> {
        match self {
            Self::Stand => None,
            Self::Fly | Self::Flee => Some(Self::Walk),
            Self::Cast => Some(Self::Shoot),
            Self::Shoot => Some(Self::Strike),
            Self::Parry | Self::Fall => Some(Self::Flinch),
            Self::Walk | Self::Strike | Self::Flinch | Self::Dead => Some(Self::Stand),
        }
    }
}

/// How a weapon is held and used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Grip {
    #[default]
    Bare,
    Swing,
    Thrust,
    /// Upright at rest and swung in a fight, as a staff or a halberd is.
    Pole,
    Bow,
    Crossbow,
    Throw,
}

/// A change to one joint, written `[turn, right, down, width, height]`.
///
/// The turn is clockwise, in degrees. Numbers may be left off the end; the height is then the width.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "Vec<f32>")]
pub struct Move(pub [f32; 5]);

impl Move {
    pub const NONE: Self = Self([0.0, 0.0, 0.0, 1.0, 1.0]);

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|n| {
            self.0[n] + (other.0[n] - self.0[n]) * share
        }))
    }
}

impl From<Vec<f32>> for Move {
    fn from(numbers: Vec<f32>) -> Self {
        let nth = |n: usize, usual: f32| numbers.get(n).copied().unwrap_or(usual);
        let width = nth(3, 1.0);
        Self([nth(0, 0.0), nth(1, 0.0), nth(2, 0.0), width, nth(4, width)])
    }
}

/// One moment of a pose, by joint. A pose's frames are spread evenly over its keys.
pub type Key = BTreeMap<String, Move>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    pub name: String,
    /// An earlier joint. The first stands on the ground.
    #[serde(default)]
    pub on: Option<String>,
    pub at: (f32, f32),
    /// Whether it turns with the whole body only, as a spear stays upright in a swinging hand.
    #[serde(default)]
    pub steady: bool,
}

/// A place in the order of drawing, with the joint that it moves with.
#[derive(Clone, Debug, Deserialize)]
pub enum Layer {
    /// Whatever the parts draw under this name.
    Near(String, String),
    /// The same in shade, on the far side of the body.
    Far(String, String),
    /// What the weapon in hand draws under this name.
    Weapon(String, String),
    /// The same for the weapon in the other hand.
    SecondWeapon(String, String),
    /// A rider, astride.
    Rider(String),
    /// A body from the waist up, which is one creature with this one.
    Torso(String),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BodyPlan {
    /// The size of unit that it is drawn for.
    pub size: i32,
    pub joints: Vec<Joint>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// The parts that it has unless a look says otherwise.
    pub wears: Vec<String>,
    pub poses: BTreeMap<Pose, Vec<Key>>,
    /// What the arms do with each kind of weapon. Their `Stand` holds for any joint that a pose leaves alone.
    pub grips: BTreeMap<Grip, BTreeMap<Pose, Vec<Key>>>,
    /// How it sits a mount. A plan without this never rides.
    pub astride: Option<Key>,
    /// How it is joined to another body.
    pub joined: Key,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    /// Filled in from where the file lists it. A figure has one part in each slot.
    #[serde(skip)]
    pub slot: String,
    /// Shapes by layer, each measured from that layer's joint.
    pub draws: BTreeMap<String, Vec<Shape>>,
    /// What it does to the skeleton in every pose: a long neck, or a small head.
    pub joints: Key,
    /// Colours of its own, such as a flaming sword's blade.
    pub colours: Colours,
    /// Slots whose parts it covers, as a closed helmet does a beard.
    pub hides: Vec<String>,
    pub grip: Grip,
    /// Whether a missile weapon stays in the hand between shots.
    pub carried: bool,
    /// Whether a mount with this part is one creature with its rider, as a centaur is.
    pub takes_torso: bool,
}
