//! Random events, as files hold them.

use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::formula::Formula;
use crate::files::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Event", deny_unknown_fields)]
pub struct RandomEvent {
    /// How its report opens. `{province}` stands for the place.
    pub text: String,
    #[serde(rename = "omen")]
    pub trigger: EventTrigger,
    /// What must be true of its province.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Formula>,
    /// Limits on the province's defence, and on the troops that its owner has there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Limits,
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Limits,
    /// Whether it happens once in a game at most.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    pub effects: Effects,
}

/// What brings an event about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventTrigger {
    /// Good luck or bad, with its weight among the events that could happen instead.
    Good(u16),
    Bad(u16),
    /// A roll of its own each month, with this chance in percent, wherever in the world it can happen.
    Fated(Formula),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(skip_serializing_if = "is_default")]
    pub least: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<u16>,
}
