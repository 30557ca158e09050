//! Battlefield enchantments as data. A spell may hold several, each as one of its parts.

use serde::{Deserialize, Serialize};

use super::{Paths, Summons};
use crate::battle::data::{Ability, Effect, Light, Trait, Weather};
use crate::files::is_default;

/// A rule that holds until its caster dies or leaves. The part's flags say whom it touches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(EnchantmentKind), derive(strum::VariantArray))
)]
pub enum Enchantment {
    Weather(Weather),
    /// The worst darkness counts, unless `Day` cancels them all.
    Light(Light),
    /// Each pulse, the part strikes some squares.
    Strikes(Strikes),
    /// Units have these traits while it lasts.
    #[serde(rename = "Mantle")]
    Grants(GrantedTraits),
    /// Raises the paths of all who have them.
    Boost(FieldBoost),
    /// Each round, as many units arrive as the part's amount.
    Arrivals(Arrivals),
    /// Each round, this percentage of units go berserk.
    Frenzy(u8),
    /// Each wound to the living has this percent chance to bring a unit.
    BloodScent(u8, Summons),
    /// The living who fall have this percent chance to rise for the caster.
    RaisesFallen(u8),
    /// Every 5120 ticks the part strikes one victim, undead first, and stays on it until it dies.
    Swarm,
    /// The part strikes each walker once as it comes under the wall, and sets it alight each time.
    Moat,
    /// A spell fails on release unless its caster resists.
    Turbulence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Strikes {
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Effect,
    #[serde(skip_serializing_if = "is_default")]
    pub rate: Rate,
    /// Whether a storm doubles the rate.
    #[serde(skip_serializing_if = "is_default")]
    pub storm_doubles: bool,
    /// Whether each step of heat adds 1 to fire, and each step of cold 1 to cold.
    #[serde(skip_serializing_if = "is_default")]
    pub climate_adds: bool,
    /// Whether it hits one unit in a square, in one part of its body, and not all of them.
    #[serde(skip_serializing_if = "is_default")]
    pub missile: bool,
}

/// How much of the field is struck on each pulse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rate {
    Percent(u8),
    Squares(u8),
}

impl Default for Rate {
    fn default() -> Self {
        Self::Percent(2)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Mantle", default, deny_unknown_fields)]
pub struct GrantedTraits {
    pub traits: Vec<Trait>,
    /// Units with this trait are left alone.
    #[serde(skip_serializing_if = "is_default")]
    pub spares: Option<Trait>,
}

impl GrantedTraits {
    pub fn spared(&self) -> Option<Ability> {
        self.spares.map(Trait::ability)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldBoost {
    pub paths: Paths,
    /// It raises no path above this level.
    #[serde(skip_serializing_if = "is_default")]
    pub up_to: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrivals {
    pub of: Summons,
    /// Whether twice as many come in forests and mountains.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wilds_double: bool,
    /// One more comes for every so many deaths in the past round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_deaths: Option<u8>,
}
