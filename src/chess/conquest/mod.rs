//! The conquest: a run of chess games along a branching road, with an army that grows.
//!
//! It uses only the built-in units, so that a seed means the same run to everyone.

mod army;
mod content;
mod event;
mod opponent;
mod reward;
mod road;
mod run;
mod save;
#[cfg(test)]
mod tests;
mod twist;

pub use army::RunArmy;
pub use content::{Rules, StartingArmy, Unlock};
pub use event::{Command, Event, Refusal};
pub use opponent::{Opponent, Opponents, Portrait, PortraitCheck};
pub use reward::Reward;
pub use road::{Place, Stage};
pub use run::{LIVES, PLAYER, Run, RunPhase, Start};
pub use save::{SAVES_FOLDER, SavedRun};
pub use twist::Twist;

use crate::files::{Document, LoadError, Source};

/// What a conquest file is, for `omenfall check`; `None` for any other file.
pub fn check(source: &Source, check_portrait: PortraitCheck) -> Option<Result<String, LoadError>> {
    Some(match source.kind()? {
        Opponents::KIND => Opponents::from_source(source, check_portrait)
            .map(|opponents| format!("conquest opponents ({})", opponents.len())),
        SavedRun::KIND => SavedRun::open(source).map(|_| "a run of the conquest".to_owned()),
        _ => return None,
    })
}
