//! The record of a battle, and all that is made from it: scenes, the report and explanations.

mod blame;
mod cues;
mod event;
mod explain;
mod explanation;
mod feed;
mod json;
mod marks;
mod playback;
mod recorder;
mod records;
mod replay;
mod rolls;
mod scene;
mod score;
mod secrets;
mod stored;
mod summary;
mod words;

pub use cues::{Bounds, Cue, CueKind, RoundOverview};
pub use event::{Entry, Event, Topic};
pub use explanation::{Explanation, Line};
pub use marks::{Mark, MarkKind, Marks};
pub use playback::Playback;
pub use records::{
    ArmyStrength, Arrival, Blast, BoonChange, Cause, Chance, Cloud, Contest, ContestKind, Flight,
    HarmSource, Hit, Hurt, Location, MissileRoll, MoraleCheck, MoraleTrigger, MoveKind, Rout,
    RoutCause, Strike, Wound, WoundChange,
};
pub use replay::Replay;
pub use scene::{Scene, UnitView};
pub use score::{Score, ScoreLabel};
pub use secrets::{Secrecy, Secrets};
pub use summary::{Moment, Report};
