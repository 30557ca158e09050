//! What a unit is made of.

use bevy::prelude::{Bundle, Component};
use serde::{Deserialize, Serialize};

use super::Tick;
use crate::battle::{
    Afflictions, Condition, Footing, Id, Origin, ProfileId, Square, Unit, Wielded,
};
use crate::set::Set;

/// A unit's number, in the order of arrival. It settles every tie.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct UnitId(pub u32);

#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SquadId(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Identity {
    /// The squad and type that it arrived as.
    pub first_squad: SquadId,
    pub first_kind: Id<Unit>,
    pub origin: Origin,
    /// The body that a soul vessel can turn back into.
    pub true_form: Option<Id<Unit>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Standing,
    /// In mid-flight, out of reach.
    Airborne,
    Fled,
    Dead,
}

impl Presence {
    pub fn on_field(self) -> bool {
        matches!(self, Self::Standing | Self::Airborne)
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Position {
    /// Where it stands, or is flying to, or was last.
    pub square: Square,
    pub presence: Presence,
    pub footing: Footing,
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Health {
    pub hp: i32,
    /// Poison that has yet to take its toll.
    pub poison: i32,
    /// Points of ice that encase it.
    pub ice: i32,
    /// Years that decay has added to its age.
    pub decay: i32,
    /// Whether fool's luck will double its next wound.
    pub luck_has_turned: bool,
    /// Whether its corpse has been raised.
    pub has_risen: bool,
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Fatigue(pub i32);

impl From<i32> for Fatigue {
    fn from(points: i32) -> Self {
        Self(points)
    }
}

impl From<Fatigue> for i32 {
    fn from(fatigue: Fatigue) -> Self {
        fatigue.0
    }
}

/// In thousandths of a point.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Harassment(pub u32);

/// What fear has taken off its morale.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct MoraleLoss(pub i32);

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Conditions(pub Set<Condition>);

impl From<Set<Condition>> for Conditions {
    fn from(set: Set<Condition>) -> Self {
        Self(set)
    }
}

impl From<Conditions> for Set<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.0
    }
}

/// The wear on its weapons, by slot.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct WeaponUse {
    /// Volleys shot, or hits scored.
    pub used: [u16; Wielded::MAX_COUNT],
    /// One bit for each weapon that has had its charge.
    pub charged: u16,
}

/// How far a commander is through its script.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Script {
    pub step: u8,
    pub attacks_until: Tick,
}

/// Every unit has every component, so that all share one table.
#[derive(Bundle, Clone, Debug)]
pub struct UnitBundle {
    pub id: UnitId,
    pub identity: Identity,
    pub squad: SquadId,
    pub position: Position,
    pub profile_id: ProfileId,
    pub health: Health,
    pub fatigue: Fatigue,
    pub harassment: Harassment,
    pub morale_loss: MoraleLoss,
    pub conditions: Conditions,
    pub afflictions: Afflictions,
    pub weapon_use: WeaponUse,
    pub script: Script,
}
