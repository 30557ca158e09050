//! An earlier month's reports and battles, read from its file and fogged as they were then.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::archive::Archive;
use super::reports::{Exit, Reports};
use crate::campaign::fog::{self, View};
use crate::campaign::state::{Campaign, RealmId};
use crate::client::prelude::*;
use crate::files::LoadError;

/// A ruler's wish to read the reports that a turn opened with.
#[derive(Clone, Copy)]
pub struct MonthWanted {
    pub realm: RealmId,
    pub turn: u32,
}

/// One month stays on show while the next is read.
#[derive(Default)]
pub struct Past {
    shown: Option<OldMonth>,
    coming: Option<Job<Result<OldMonth, LoadError>>>,
    is_asked_to_replay: bool,
}

struct OldMonth {
    /// Only the game itself can fight its battles again.
    game: Campaign,
    view: Arc<View>,
    realm: RealmId,
    reports: Reports,
    file: PathBuf,
}

impl Past {
    pub fn game(&self) -> Option<&Campaign> {
        self.shown.as_ref().map(|month| &month.game)
    }

    /// With `has_fog`, the month is shown as the realm saw it.
    pub fn turn_to(
        &mut self,
        MonthWanted { realm, turn }: MonthWanted,
        has_fog: bool,
        present: &Campaign,
        archive: &Archive,
        shell: &Shell,
    ) {
        let Some(files) = archive.files().filter(|_| turn < present.turn) else {
            return *self = Self::default();
        };
        let (turns, present, saver) = (
            archive.turns(present.turn),
            present.clone(),
            shell.saver.clone(),
        );
        self.coming = Some(Job::spawn_nearby(move || {
            saver.flush();
            let game = files.open(turn, &present)?;
            let view = match has_fog {
                true => fog::seen_by(&game, realm),
                false => View::without_fog(game.clone()),
            };
            Ok(OldMonth {
                reports: Reports::new(&view, realm, turns),
                view: Arc::new(view),
                file: files.path(turn),
                game,
                realm,
            })
        }));
    }

    /// Takes up a month that has been read. Returns whether one is on show.
    pub fn is_open(&mut self, ui: &Ui, shell: &mut Shell) -> bool {
        if let Some(read) = self.coming.as_mut().and_then(|job| job.poll(ui)) {
            self.coming = None;
            if let Some(month) = read.ok().and_then(|month| shell.or_warn(month)) {
                self.shown = Some(month);
            }
        }
        self.shown.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<MonthWanted> {
        let month = self.shown.as_mut()?;
        let (realm, turn) = (month.realm, month.view.turn);
        let exit = month
            .reports
            .show(ui, shell, &month.view, "Back to the present");
        if self.is_asked_to_replay {
            let question = format!("Play again from turn {turn}?");
            let detail = "It goes on as a new game. The present one stays in Saved campaigns.";
            let answer = widgets::confirm(ui, &question, detail, "Play again");
            self.is_asked_to_replay = answer.is_none();
            if answer == Some(true) {
                shell.open(month.file.display());
            }
            return None;
        }
        match exit? {
            Exit::Month(turn) => return Some(MonthWanted { realm, turn }),
            Exit::PlayAgain => self.is_asked_to_replay = true,
            Exit::Done | Exit::To(_) => *self = Self::default(),
        }
        ui.request_repaint();
        None
    }
}
