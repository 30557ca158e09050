//! The record of a battle, and all that is made from it: scenes, the report and explanations.

mod blame;
mod chronicle;
mod cues;
mod event;
mod explain;
mod explanation;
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
mod words;

pub use chronicle::{Moment, Report};
pub use cues::{Area, Cue, Subject, Survey};
pub use event::*;
pub use explanation::{Explanation, Line};
pub use marks::{Mark, MarkKind, Marks};
pub use playback::Playback;
pub use records::*;
pub use replay::{Recording, Replay};
pub use scene::{Scene, UnitView};
pub use score::{Score, Why};
pub use secrets::{Secrecy, Secrets};
