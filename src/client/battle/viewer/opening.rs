//! Opening a level or a replay in the viewer, and saving what is on show as a replay.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{Back, Viewer};
use crate::battle::{Level, Playback, Replay, Roster, Secrets, Setup};
use crate::client::battle::{Content, levels};
use crate::client::host::{self, Link, LinkedSeed};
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
            let linked = world.get_resource::<LinkedSeed>().map(|seed| seed.0);
            let seed = || linked.unwrap_or_else(fresh_seed);
            let setup = Setup::open(source, &roster, world.resource::<Home>());
            setup.map(|setup| (Playback::start(Arc::new(setup), seed()), None))
        }
        Replay::KIND => Replay::open(source).map(|(playback, outcome)| (playback, Some(outcome))),
        _ => return None,
    };
    Some(opened.map(|(playback, recorded)| {
        Viewer::open(playback, None, world);
        world.resource_mut::<Viewer>().recorded = recorded;
    }))
}

/// For the top bar. A link holds the whole level, so a battle with secrets has none.
pub(super) fn link_button(ui: &mut egui::Ui, viewer: &Viewer) {
    let (setup, seed) = (viewer.playback.setup(), viewer.playback.seed());
    if viewer.playback.secrets().and(viewer.replay_secrets) == Secrets::NONE {
        host::link_button(ui, "A link that plays this battle, blow for blow", || {
            let level = Level {
                roster: None,
                ..setup
                    .roster
                    .carried_in(&setup.level, &Roster::built_in().ok()?)
            };
            Some(Link::to_file(&level)?.with_seed(seed))
        });
    }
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
        viewer.saving = Some(Job::spawn_nearby(move || {
            recording.save(&path).map(|()| path)
        }));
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
