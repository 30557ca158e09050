//! Tests of the rules, one module a family. Expected values come from the rules, never from the code.

mod abilities;
mod anchors;
mod augments;
mod code;
mod deaths;
mod immunities;
mod kills;
mod marks;
mod melee;
mod morale;
mod moving;
mod perft;
mod properties;
pub mod scenario;
mod statuses;
mod transformation;
mod triggers;
mod upkeep;
mod wisp;
