//! The war table: army battles settled with dice pools, as in Fantasy War Sim.
//!
//! It is plain functions over plain data. A [`War`] is everything that is saved, and a [`Table`]
//! keeps one on disk and takes changes back. A round goes `War` → [`Fight`] (everything looked up) →
//! [`Matched`] (modifiers known) → [`Pool`] → roll → settle → [`Round`]; the odds walk the same steps.

mod army;
mod battle;
mod calendar;
mod chance;
mod class;
pub mod exchange;
mod fight;
mod formula;
pub mod gm;
mod hand;
mod history;
mod modifiers;
mod nearby;
pub mod odds;
pub mod overview;
mod play;
pub mod players;
mod pool;
mod refusal;
mod roll;
mod roster;
mod settings;
mod settle;
mod shared;
mod shelf;
mod special;
mod state;
mod table;
mod tables;
mod terms;
#[cfg(test)]
mod tests;
mod weather;
mod wording;

pub use army::{Army, Id, MAX_STAT, Reveal, Training, name_key, percentage};
pub use battle::{Battle, MAX_ADVANTAGE, Orders, Side};
pub use calendar::{Calendar, Climate, MAX_PHENOMENA_CHANCE, MAX_PHENOMENA_LOCK, Season};
pub use class::{Class, ClassId, Classes, Group, Hours, Matchup, Taste};
pub use fight::Fight;
pub use hand::{Die, Hand};
pub use history::{Account, Note, Origin, Round, Stop, listed};
pub use modifiers::{Line, Source};
pub use nearby::{Action, List, Nearby};
pub use play::MAX_ROUNDS;
pub use pool::{Matched, Pool};
pub use refusal::Refusal;
pub use roll::{Pair, Rolled, read_faces, sum};
pub use roster::Faction;
pub use settings::{LossPreset, MAX_NEARBY_CAP, Mode, PoolMode, Settings, TintStrength};
pub use shelf::{Listed, OpenWar, Shelf};
pub use state::War;
pub use table::Table;
pub use tables::{TABLES, built_in_table};
pub use terms::{Doctrine, Element, Flag, Relation, Role, Sides, Term};
pub use weather::{Phenomenon, Sky, Subtype, Tag, Weather};
