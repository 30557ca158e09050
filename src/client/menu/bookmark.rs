//! Keeping the menu's Continue button up to date.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::forget_steps;
use crate::campaign::save::Save as SavedCampaign;
use crate::chess::Save;
use crate::chess::conquest::SavedRun;
use crate::client::prelude::*;
use crate::client::shell::{Toast, autosave};
use crate::files::{Bookmark, Document, Home, SaveKey, Saver, Source};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Bookmark>();
    app.add_systems(OnEnter(Screen::Menu), load.after(autosave::flush));
    app.add_systems(Last, save);
}

/// What the bookmark points to. There is no such resource while there is nothing to continue.
#[derive(Resource)]
pub struct Continuation {
    pub label: String,
    pub file: PathBuf,
    /// Whether it is a run of the conquest.
    pub is_run: bool,
    /// Whether it is a chess game, a run or a campaign that is over.
    pub is_finished: bool,
}

fn load(
    mut commands: Commands,
    home: Res<Home>,
    mut contexts: Query<&mut EguiContext, With<PrimaryEguiContext>>,
    mut toasts: MessageWriter<Toast>,
) {
    for mut context in &mut contexts {
        forget_steps(context.get_mut());
    }
    let mut notices = Vec::new();
    let bookmark = Bookmark::store(&home).load(&mut notices);
    toasts.write_batch(notices.iter().map(Toast::from));
    let Some((label, file)) = bookmark.place() else {
        return commands.remove_resource::<Continuation>();
    };
    // What is wrong with the file is said when it is opened.
    let source = Source::read(file).ok();
    let run = source.as_ref().and_then(|it| SavedRun::open(it).ok());
    let game = source.as_ref().and_then(|it| Save::parse(it).ok());
    let campaign = source.as_ref().and_then(|it| SavedCampaign::parse(it).ok());
    commands.insert_resource(Continuation {
        label: label.to_owned(),
        file: file.to_owned(),
        is_run: run.is_some(),
        is_finished: run.is_some_and(|(run, _)| run.record().is_some())
            || game.is_some_and(|game| game.position.outcome.is_some())
            || campaign.is_some_and(|campaign| campaign.is_finished()),
    });
}

fn save(
    home: Res<Home>,
    saver: Res<Saver>,
    mut placed: MessageReader<Bookmark>,
    key: Local<SaveKey>,
) {
    if let Some(latest) = placed.read().last().cloned() {
        let home = home.clone();
        saver.submit(*key, None, move || {
            latest.place_in(&home);
            Ok(())
        });
    }
}
