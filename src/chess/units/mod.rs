//! Units as data: a move map and a list of passives. No rule asks for a unit by name.

mod action;
mod catalogue;
mod definition;
mod move_map;
mod passive;

pub use action::{Action, ActionKind};
pub use catalogue::{Catalogue, Class, Kind, KindId, Summon, UnknownUnit};
pub use definition::{UnitDef, UnitFile};
pub use move_map::{MoveMap, Pattern, Rewrite};
pub use passive::{Passive, Trait, Traits};
