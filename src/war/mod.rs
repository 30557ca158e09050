//! The war table: army battles settled with dice pools, as in Fantasy War Sim.
//!
//! It is plain functions over plain data. A [`War`] is everything that is saved. It takes a
//! [`Command`], and answers with [`Event`]s or a [`Refusal`]. An [`OpenWar`] keeps one on disk and
//! takes commands back.
//!
//! A round goes `War` → [`Fight`] (everything looked up) → [`PreparedFight`] (modifiers known) →
//! [`Pool`] → roll → settle → [`Round`]; the odds walk the same steps.

mod army;
mod battle;
mod calendar;
mod class;
mod command;
mod dice_ext;
mod die;
mod event;
pub mod exchange;
mod fight;
mod file;
mod formula;
mod game;
pub mod gm;
mod history;
mod journal;
mod modifiers;
mod nearby;
pub mod odds;
mod open;
pub mod overview;
mod play;
pub mod players;
mod pool;
mod refusal;
mod roll;
mod roster;
mod rules;
mod saves;
mod settings;
mod settle;
mod shared;
mod special;
mod terms;
#[cfg(test)]
mod tests;
mod weather;
mod wording;

pub use army::{Army, ArmyDoctrine, Id, MAX_STAT, Reveal, name_key, percentage};
pub use battle::{Battle, MAX_ADVANTAGE, Orders, Side};
pub use calendar::{Calendar, Climate, MAX_PHENOMENA_CHANCE, MAX_PHENOMENA_LOCK, Season};
pub use class::{Class, ClassId, Classes, Group, Hours, Matchup, WeatherPreference};
pub use command::{Command, WeatherChange};
pub use die::{DiceSet, Die};
pub use event::{Event, Override, SideOverride};
pub use fight::Fight;
pub use game::War;
pub use history::{Account, Origin, Round, Stop};
pub use journal::{Note, NoteKind};
pub use modifiers::{LineSource, PoolLine};
pub use nearby::{IdleReason, Nearby, NearbyAction, NearbyList};
pub use open::OpenWar;
pub use play::MAX_ROUNDS;
pub use pool::{Pool, PreparedFight};
pub use refusal::Refusal;
pub use roll::{Pair, Rolled, read_faces, sum};
pub use roster::{Faction, unused_name};
pub use rules::{RULES, built_in_document};
pub use saves::{SavedWar, SavedWars, WarChoice};
pub use settings::{LossPreset, MAX_NEARBY_CAP, Mode, PoolMode, Settings, TintStrength};
pub use terms::{Doctrine, Element, Flag, Relation, Role, Sides, Term};
pub use weather::{Conditions, Phenomenon, Subtype, Tag, Weather};
