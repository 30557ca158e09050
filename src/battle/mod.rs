//! Tactical battles: two armies, set up and scripted beforehand, fight it out on a tick clock.
//!
//! A level and a roster ([`data`]) are checked and deployed ([`setup`]), fought in a headless world
//! ([`sim`]), and recorded as events from which every view is made ([`log`]).

pub mod challenge;
mod data;
mod field;
pub mod generate;
pub mod import;
mod log;
pub mod look;
pub mod magic;
pub mod odds;
mod profile;
mod setup;
mod sim;
pub mod soak;
#[cfg(test)]
mod tests;
pub mod workshop;

#[cfg(test)]
pub use data::EffectKind;
#[cfg(feature = "client")]
pub use data::GroundCover;
pub(crate) use data::abilities;
pub use data::with_value;
pub use data::{
    Abilities, Ability, Affliction, Age, Armour, ArmourSlot, Army, Boon, Commander, CommanderOrder,
    Condition, Cost, DamageKind, Doctrine, Edits, Effect, Flag, Formation, ItemSlots, Landmark,
    Level, Light, MilitiaSquad, Nation, Order, Range, Retinue, Role, Roster, Scales, Scenery,
    Season, Shapes, Side, Squad, Stat, Step, StrengthShare, Target, Terrain, Trait, Unit, Venue,
    Veterans, Weapon, Weather, merge_entries,
};
pub use field::{Field, Footing, Grid, Square, Squares};
pub use log::{
    ArmyStrength, Arrival, Blast, BoonChange, Bounds, Cause, Chance, Cloud, Contest, ContestKind,
    Cue, CueKind, Entry, Event, Explanation, Flight, HarmSource, Hit, Hurt, Line, Location, Mark,
    MarkKind, MissileRoll, Moment, MoraleCheck, MoraleTrigger, MoveKind, Playback, Replay,
    RoundOverview, Rout, RoutCause, Scene, Score, ScoreLabel, Secrecy, Secrets, Strike, Topic,
    UnitView, Wound, WoundChange,
};
pub use profile::{
    Afflictions, Loadout, Profile, ProfileId, Wielded, average_protection, combined_protection,
};
pub use setup::{
    Checker, Deployment, Id, Origin, Party, Place, Problem, Setup, SquadPlan, check_traits,
    entry_checker, locate,
};
#[cfg(test)]
pub use sim::PULSE;
pub use sim::{
    Accuracy, BattleDetails, BattleDice, BattleSnapshot, Blow, CLOUD_RATE, Contact, EffectQueue,
    Fate, Fates, Fight, Kill, Killer, Kills, LastingEffects, Losses, Outcome, Presence, Queued,
    ROUND, Roller, Rolls, SharedSetup, Simulation, Sky, SquadId, Stage, SummonRequest, Tick,
    UnitEffect, UnitEnd, UnitId, UnitRef, Units, WinKind, fight, fight_for_fates, fight_in_detail,
    winner_of,
};
