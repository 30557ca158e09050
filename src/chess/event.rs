//! What happens in a game, and why. Animations, the log and explanations are all made from these.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::position::Patch;
use super::{Action, Mark, MarkKind, Move, PerSide, Position, Side, Square, Status, Trait, UnitId};

/// An action and the upkeep that follows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// `None` for a game's first upkeep, which follows no action.
    pub played: Option<Played>,
    pub events: Vec<Event>,
    pub after: Position,
}

impl Turn {
    pub fn morale_change(&self) -> PerSide<i32> {
        PerSide::from_fn(|side| {
            self.events
                .iter()
                .fold(0, |sum, event| event.morale[side].saturating_add(sum))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    #[serde(rename = "move")]
    pub mv: Move,
    pub side: Side,
    /// The unit that acted. Like the rest, it is `None` for a pass.
    pub unit: Option<String>,
    pub action: Option<Action>,
    /// The unit that stood on the chosen square.
    pub target: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub ply: u32,
    pub phase: Phase,
    pub cause: Cause,
    /// The unit that set it off.
    pub by: Option<Actor>,
    pub effect: Effect,
    /// What it added to each side's morale.
    pub morale: PerSide<i32>,
    pub text: String,
    pub(super) patch: Patch,
}

impl Event {
    /// Bookkeeping that follows most deaths, which a short account can leave out.
    pub fn is_minor(&self) -> bool {
        self.cause == Cause::Death
    }
}

/// A unit as it stood before an effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub id: UnitId,
    pub at: Square,
    pub side: Side,
    pub kind: String,
}

/// The action, and then the steps of upkeep in their order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    Action,
    DeathQueue,
    Drain,
    Pull,
    Compel,
    Meteor,
    Promotion,
    Butterfly,
    Triggers,
    BurnOut,
    OpeningEnchant,
    Rescue,
    Timers,
    Growth,
    #[serde(rename = "Poison")]
    #[strum(serialize = "poison")]
    StatusesEnd,
    Thunder,
    LateDeaths,
    Doves,
    Judgement,
}

impl Phase {
    /// The number of its step of upkeep.
    pub fn step(self) -> Option<u8> {
        (self != Self::Action).then_some(self as u8)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Action => "Action",
            Self::DeathQueue => "Death effects",
            Self::Drain => "Drains",
            Self::Pull => "Pulls",
            Self::Compel => "Compelled steps",
            Self::Meteor => "Meteors",
            Self::Promotion => "Promotions",
            Self::Butterfly => "Butterfly marks",
            Self::Triggers => "Triggers",
            Self::BurnOut => "Burning out",
            Self::OpeningEnchant => "Opening enchants",
            Self::Rescue => "Rescues",
            Self::Timers => "Timers",
            Self::Growth => "Growth",
            Self::StatusesEnd => "Statuses end",
            Self::Thunder => "Thunder",
            Self::LateDeaths => "Late deaths",
            Self::Doves => "Doves and late death effects",
            Self::Judgement => "Morale",
        }
    }
}

/// The rule behind an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    /// A square of a move map: triggers, armour and spikes too.
    Action(Action),
    Passive(Trait),
    Status(Status),
    Mark(MarkKind),
    Enchant,
    Death,
    KingDrain,
    Decay,
    NoAction,
    Judgement,
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Self::Action(action) => action.label(),
            Self::Passive(passive) => passive.label(),
            Self::Status(Status::Frozen) => "Freeze",
            Self::Status(Status::Petrified) => "Petrify",
            Self::Status(Status::Poisoned) => "Poison",
            Self::Status(Status::Compelled) => "Compel",
            Self::Mark(MarkKind::Thunder) => "Thunder",
            Self::Mark(MarkKind::Meteor) => "Meteor",
            Self::Mark(MarkKind::Butterfly) => "Butterfly",
            Self::Enchant => "Enchant",
            Self::Death => "Death",
            Self::KingDrain => "No King",
            Self::Decay => "Decay",
            Self::NoAction => "No legal action",
            Self::Judgement => "Morale",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[rustfmt::skip]
pub enum Effect {
    Moved { unit: Actor, to: Square },
    Swapped { unit: Actor, other: Actor },
    /// `place` is where its death effects will happen, which need not be where it stood.
    Died { unit: Actor, place: Square },
    Summoned { unit: Actor },
    Transformed { unit: Actor, into: Actor },
    ChangedSides { unit: Actor },
    Value { unit: Actor, from: u16, to: u16 },
    /// A payment, penalty, drain or reward.
    Morale { side: Side, amount: i32 },
    Afflicted { unit: Actor, status: Status, plies: u8 },
    Recovered { unit: Actor, status: Status },
    Enchanted { unit: Actor, turns: u8 },
    Disenchanted { unit: Actor },
    ArmourBroke { unit: Actor },
    Voided { unit: Actor },
    Nullified { unit: Actor },
    Assimilated { unit: Actor },
    Doomed { unit: Actor },
    Rescued { unit: Actor },
    Marked { mark: Mark },
    MarkFell { mark: Mark },
    DeathSquare { side: Side, at: Square },
    DeathSquareUsed { side: Side, at: Square },
    Buried { side: Side, kind: String },
    /// The action is illegal against this guard, which has swapped in.
    Foiled { unit: Actor },
    Passed { side: Side },
    Ended { outcome: Outcome },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    Morale,
    Resignation,
    Agreement,
    Time,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else {
            return f.write_str(match self.reason {
                Ending::Morale => "The game is drawn: both sides are out of morale.",
                _ => "The game is drawn by agreement.",
            });
        };
        let how = match self.reason {
            Ending::Morale => "is out of morale",
            Ending::Time => "is out of time",
            Ending::Resignation | Ending::Agreement => "has resigned",
        };
        write!(f, "{winner} wins: {} {how}.", winner.other())
    }
}
