//! Opening a level or a replay in the viewer, and saving what is on show as a replay.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Back, Viewer};
use crate::battle::{Level, Playback, Replay, Setup};
use crate::client::battle::{Content, levels};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{Document, Home, LoadError, SaveError, Source, file_stem, unused_path};

pub const REPLAY_FOLDER: &str = "saves/battle";

/// Where it went.
pub(super) type Saved = Result<PathBuf, SaveError>;

pub(super) fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    let opened = match source.kind()? {
        Level::KIND => {
            let roster = Content::of(world)?;
            let setup = Setup::open(source, &roster, world.resource::<Home>());
            setup.map(|setup| (Playback::start(Arc::new(setup), fresh_seed()), None))
        }
        Replay::KIND => Replay::open(source).map(|(playback, outcome)| (playback, Some(outcome))),
        _ => return None,
    };
    Some(opened.map(|(playback, recorded)| {
        Viewer::open(playback, None, world);
        world.resource_mut::<Viewer>().recorded = recorded;
    }))
}

/// An old replay of a great battle is fought again, and the rules may have changed since.
pub(super) fn check_ending(viewer: &mut Viewer, shell: &mut Shell) {
    if let Some(outcome) = viewer.playback.outcome()
        && let Some(then) = viewer.recorded.take().filter(|then| then != outcome)
    {
        shell.warn(format!(
            "The rules have changed since this replay was saved, so this is not quite the same battle. \
             Then, {} won in round {}, with {} attackers and {} defenders dead.",
            viewer.playback.army_name(then.winner),
            then.rounds,
            then.attacker.dead,
            then.defender.dead
        ));
    }
}

/// Starts a save if one is `wanted`, and reports on one that has finished.
pub(super) fn save(wanted: bool, viewer: &mut Viewer, shell: &mut Shell) {
    let title = levels::title(&viewer.playback.setup().level);
    if let Some(recording) = wanted.then(|| viewer.playback.recording()).flatten() {
        let recording = recording.withholding(viewer.replay_secrets);
        let stem = format!("{}-{}", file_stem(title), viewer.playback.seed());
        let path = unused_path(&shell.home.data(REPLAY_FOLDER), &stem, "ron");
        viewer.saving = Some(Job::spawn(move |_| recording.save(&path).map(|()| path)));
    }
    let Some(saved) = viewer
        .saving
        .as_mut()
        .and_then(|job| job.poll(&shell.context()))
    else {
        return;
    };
    viewer.saving = None;
    if let Some(path) = saved.ok().and_then(|saved| shell.or_warn(saved)) {
        shell.say(format!("Saved as {}", path.display()));
        // The menu is in everyone's sight, and another mode's battle may be one player's secret.
        if !matches!(viewer.back, Back::ToHost(..)) {
            shell.bookmark(format!("Replay of {title}"), &path);
        }
    }
}
