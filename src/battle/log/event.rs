//! All that can happen in a battle. Every view, figure and explanation is made from these.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::records::{
    ArmyStrength, Arrival, Blast, BoonChange, Cause, Chance, Cloud, Contest, ContestKind, Flight,
    HarmSource, Hurt, MissileRoll, MoraleCheck, MoveKind, Rout, Strike, Wound,
};
use super::stored::{as_json, by_name};
use crate::battle::magic::MagicEvent;
use crate::battle::{
    Ability, Affliction, Condition, Id, Light, Origin, ProfileId, Side, SquadId, SquadPlan, Square,
    Tick, Unit, UnitId, Weather,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub tick: Tick,
    pub event: Event,
}

/// Steps outnumber all else, so whatever is larger than a step is boxed.
///
/// A replay stores variants and fields by their order, here and in every type within. Add a variant at
/// the end. Any other change needs a new version of the format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// A round begins, with the armies standing so.
    Round(Box<[ArmyStrength; 2]>),
    Sky {
        weather: Weather,
        light: Light,
    },
    /// The next squad in number is formed.
    Muster(#[serde(with = "as_json")] Box<SquadPlan>),
    Arrive(Box<Arrival>),
    /// So many that were called found no room, or could not live there.
    NotPlaced {
        by: UnitId,
        kind: Id<Unit>,
        count: u32,
    },
    /// A squad picks the enemy squad that it will go for.
    Target {
        squad: SquadId,
        target: SquadId,
    },
    Move {
        unit: UnitId,
        to: Square,
        #[serde(rename = "gait")]
        how: MoveKind,
        ticks: u16,
    },
    Strike(Box<Strike>),
    Launch(Box<Flight>),
    MissileRoll(Box<MissileRoll>),
    Blast(Box<Blast>),
    Cloud(Box<Cloud>),
    #[serde(rename = "Test")]
    #[strum(serialize = "test")]
    Contest(Box<Contest>),
    /// A d100, which succeeds at `percent` or under.
    Chance {
        unit: UnitId,
        of: Chance,
        percent: u8,
        roll: u8,
    },
    Wound(Box<Wound>),
    Hurt(Box<Hurt>),
    Heal {
        unit: UnitId,
        amount: i16,
        hp: i16,
    },
    Fatigue {
        unit: UnitId,
        change: i16,
        now: u8,
        source: Option<HarmSource>,
    },
    Condition {
        unit: UnitId,
        condition: Condition,
        gained: bool,
    },
    Afflicted {
        unit: UnitId,
        affliction: Affliction,
    },
    Frightened {
        unit: UnitId,
    },
    Boon(Box<BoonChange>),
    /// An ability of the unit's takes effect.
    Triggered {
        unit: UnitId,
        #[serde(with = "by_name")]
        ability: Ability,
    },
    /// Its numbers have changed, for the reason that the event before gives.
    Changed {
        unit: UnitId,
        profile: ProfileId,
        hp: i16,
    },
    /// It becomes another type of unit.
    Shape {
        unit: UnitId,
        kind: Id<Unit>,
    },
    /// It changes sides, and is the only member of `squad`.
    Turned {
        unit: UnitId,
        squad: SquadId,
    },
    Morale(Box<MoraleCheck>),
    Rout(Box<Rout>),
    Leave {
        unit: UnitId,
    },
    Death {
        unit: UnitId,
        cause: Box<Cause>,
    },
    Magic(Box<MagicEvent>),
    End {
        winner: Side,
        armies: Box<[ArmyStrength; 2]>,
    },
}

/// What the log can be filtered by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Topic {
    Movement,
    Melee,
    Missiles,
    Wounds,
    Conditions,
    Morale,
    Magic,
    Course,
}

impl Event {
    /// The units that it concerns, the one that acts first.
    pub fn units(&self) -> [Option<UnitId>; 2] {
        match self {
            Self::Move { unit, .. }
            | Self::Chance { unit, .. }
            | Self::Heal { unit, .. }
            | Self::Fatigue { unit, .. }
            | Self::Condition { unit, .. }
            | Self::Afflicted { unit, .. }
            | Self::Triggered { unit, .. }
            | Self::Changed { unit, .. }
            | Self::Shape { unit, .. }
            | Self::Turned { unit, .. }
            | Self::NotPlaced { by: unit, .. }
            | Self::Frightened { unit }
            | Self::Leave { unit } => [Some(*unit), None],
            Self::Arrive(arrival) => [Some(arrival.unit), arrival.by],
            Self::Strike(strike) => [Some(strike.attacker), Some(strike.target)],
            Self::Launch(flight) => [Some(flight.by), None],
            Self::MissileRoll(roll) => [roll.cause.by, Some(roll.target)],
            Self::Blast(blast) => [blast.by, None],
            Self::Contest(contest) => [Some(contest.unit), contest.other],
            Self::Wound(wound) => [wound.cause.by, Some(wound.target)],
            Self::Hurt(hurt) => [hurt.by, Some(hurt.unit)],
            Self::Boon(boon) => [Some(boon.unit), None],
            Self::Death { unit, cause } => [cause.by, Some(*unit)],
            Self::Magic(event) => event.units(),
            Self::Round(_)
            | Self::Sky { .. }
            | Self::Muster(_)
            | Self::Target { .. }
            | Self::Cloud(_)
            | Self::Morale(_)
            | Self::Rout(_)
            | Self::End { .. } => [None, None],
        }
    }

    pub fn topic(&self) -> Topic {
        match self {
            Self::Move { .. } | Self::Target { .. } => Topic::Movement,
            Self::Strike(_) => Topic::Melee,
            Self::Contest(contest) => match contest.kind {
                ContestKind::Repel
                | ContestKind::PressOn
                | ContestKind::Awe
                | ContestKind::Evade => Topic::Melee,
                ContestKind::Resist => Topic::Magic,
                _ => Topic::Conditions,
            },
            Self::Launch(_) | Self::MissileRoll(_) | Self::Blast(_) | Self::Cloud(_) => {
                Topic::Missiles
            }
            Self::Wound(_)
            | Self::Hurt(_)
            | Self::Heal { .. }
            | Self::Afflicted { .. }
            | Self::Death { .. } => Topic::Wounds,
            Self::Chance { .. }
            | Self::Fatigue { .. }
            | Self::Condition { .. }
            | Self::Triggered { .. }
            | Self::Changed { .. }
            | Self::Shape { .. } => Topic::Conditions,
            Self::Morale(_) | Self::Rout(_) | Self::Frightened { .. } | Self::Leave { .. } => {
                Topic::Morale
            }
            Self::Magic(_) | Self::Boon(_) | Self::Turned { .. } => Topic::Magic,
            Self::Round(_)
            | Self::Sky { .. }
            | Self::Muster(_)
            | Self::Arrive(_)
            | Self::NotPlaced { .. }
            | Self::End { .. } => Topic::Course,
        }
    }

    /// 1 for the outline of a battle, 2 for what befalls each unit, 3 for every roll and step, and 4
    /// for book-keeping that no log needs to show.
    pub fn detail(&self) -> u8 {
        match self {
            Self::Magic(event) => event.detail(),
            Self::Muster(_) | Self::Changed { .. } => 4,
            // Standing in an aura is a roll every few pulses, most of them harmless.
            Self::Wound(wound)
                if wound.dealt == 0
                    && wound.location.is_none()
                    && matches!(wound.cause.source, HarmSource::Ability(_)) =>
            {
                4
            }
            Self::Arrive(arrival) if arrival.origin != Origin::Summoned => 4,
            Self::Round(_)
            | Self::Sky { .. }
            | Self::Morale(_)
            | Self::Rout(_)
            | Self::Turned { .. }
            | Self::NotPlaced { .. }
            | Self::Death { .. }
            | Self::End { .. } => 1,
            Self::Arrive(_)
            | Self::Hurt(_)
            | Self::Afflicted { .. }
            | Self::Condition { .. }
            | Self::Triggered { .. }
            | Self::Shape { .. }
            | Self::Leave { .. } => 2,
            _ => 3,
        }
    }
}
