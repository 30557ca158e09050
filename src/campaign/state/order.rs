//! What a commander does with its month.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::buildings::Building;
use super::ids::{CommanderId, ProvinceId};
use crate::battle::magic::Path;
use crate::files::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Stay put: inside the fort, if its realm has one here. Unless a sentry, it is then idle.
    #[default]
    Defend,
    #[serde(rename = "Manoeuvre")]
    Military(MilitaryOrder),
    Intrigue(Intrigue),
    #[serde(rename = "Labour")]
    Economy(EconomyOrder),
    #[serde(rename = "Devotion")]
    Religious(ReligiousOrder),
    Ritual(Casting),
}

/// The orders that one part of the rules carries out.
pub trait OrderFamily {
    /// The order, if it is of this family.
    fn within(order: &Order) -> Option<&Self>;
}

macro_rules! order_families {
    ($($variant:ident($family:ty)),+) => {$(
        impl OrderFamily for $family {
            fn within(order: &Order) -> Option<&Self> {
                match order {
                    Order::$variant(order) => Some(order),
                    _ => None,
                }
            }
        }
    )+};
}

order_families!(
    Military(MilitaryOrder),
    Intrigue(Intrigue),
    Economy(EconomyOrder),
    Religious(ReligiousOrder),
    Ritual(Casting)
);

/// A commander who stands on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: CommanderId,
    pub at: ProvinceId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ReligiousOrder {
    Preach,
    ClaimThrone,
    BecomeProphet,
    RecallGod,
    SpreadPlague,
    /// No ruler can order this.
    Rave(InsaneOrder),
}

/// What the mad do that nobody would order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum InsaneOrder {
    StareAtNothing,
    /// A shattered soul's sermon, which serves a cult of the dead.
    MournTheLiving,
    /// A madman's sermon, which serves a cult of the void.
    PreachTheVoid,
}

/// Research, hunting and reanimation go on from month to month. The rest end when they are done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EconomyOrder {
    Research,
    Search,
    Forge(String),
    Empower(Path),
    BloodHunt,
    Reanimate,
    Build(Building),
    Demolish(Building),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub ritual: String,
    /// For a ritual with a range.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<ProvinceId>,
    /// The global enchantment to dispel.
    #[serde(skip_serializing_if = "is_default")]
    pub against: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub extra_gems: i32,
    /// Whether it is cast again each month, for as long as it can be.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
}

impl Casting {
    pub fn of(ritual: &str) -> Self {
        Self {
            ritual: ritual.to_owned(),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intrigue {
    Assassinate,
    Seduce,
    Corrupt,
    Lure,
    Infiltrate,
    CauseUnrest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MilitaryOrder {
    /// Along these provinces, as far each month as the party can go.
    Move(Vec<ProvinceId>),
    Sneak(Vec<ProvinceId>),
    Hide,
    /// Come out of hiding, and fight for the province.
    Attack,
    Patrol,
    Storm,
    Sally,
    Pillage,
    Raid(ProvinceId),
    EnterArena,
}

impl MilitaryOrder {
    /// The provinces that it leads through, and whether it sneaks.
    pub fn route(&self) -> Option<(&[ProvinceId], bool)> {
        match self {
            Self::Move(route) => Some((route, false)),
            Self::Sneak(route) => Some((route, true)),
            _ => None,
        }
    }
}
