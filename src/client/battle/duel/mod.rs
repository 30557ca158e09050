//! The hot-seat duel: terms, then by turns the cover and the workbench, then the battle.

mod score;
mod terms;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use serde_json::json;

use super::editor::Bench;
use super::{BattleScreen, Content, Watch, Watched, side_colour};
use crate::battle::workshop::{DUEL_FOLDER, Draft, Duel, Stage};
use crate::battle::{Roster, Setup, Side};
use crate::client::prelude::*;
use crate::files::{Document, Home, LoadError, OwnFile, Source, unused_path};
use terms::Terms;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 2,
        label: "Duel",
        hint: "Two players deploy unseen on one budget; best of three",
        start: |world| BattleScreen::Duel.enter(world),
    });
    app.add_opener(open);
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<Match>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (
            agree_terms.run_if(not(resource_exists::<Match>)),
            play.run_if(resource_exists::<Match>),
        )
            .in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Duel)),
    );
}

/// A duel under way. It is saved after every change.
#[derive(Resource)]
struct Match {
    duel: Duel,
    file: OwnFile,
    /// `None` while the cover is up. Each turn gets a new one, so no undo or selection leaks.
    bench: Option<Bench>,
    is_unsaved: bool,
}

impl Match {
    fn new(duel: Duel, file: PathBuf) -> Self {
        Self {
            duel,
            file: OwnFile::at(file),
            bench: None,
            is_unsaved: false,
        }
    }
}

fn new_file(home: &Home) -> PathBuf {
    unused_path(&home.data(DUEL_FOLDER), "duel", "ron")
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind()? == Duel::KIND).then(|| {
        let (duel, home) = (Duel::open(source)?, world.resource::<Home>());
        // A duel from elsewhere goes on in a copy.
        let path = PathBuf::from(&source.name);
        let file = if path.starts_with(home.data(DUEL_FOLDER)) {
            path
        } else {
            new_file(home)
        };
        world.insert_resource(Match::new(duel, file));
        BattleScreen::Duel.enter(world);
        Ok(())
    })
}

fn agree_terms(mut shell: Shell, content: Res<Content>, mut terms: Local<Terms>) {
    let mut ui = shell.begin("Duel · terms");
    if let Some(duel) = terms.show(&mut ui, &content) {
        let mut started = Match::new(duel, new_file(&shell.home));
        started.save(&mut shell);
        shell.commands.insert_resource(started);
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn play(
    mut shell: Shell,
    mut game: ResMut<Match>,
    content: Res<Content>,
    watched: Option<Res<Watched>>,
) {
    if let Some(watched) = watched {
        shell.commands.remove_resource::<Watched>();
        game.duel.record(watched.0.winner, &content);
        game.save(&mut shell);
    }
    match game.duel.stage() {
        Stage::Deploy(side) if game.bench.is_some() => game.deploy(&mut shell, side, &content),
        Stage::Deploy(side) => game.cover(&mut shell, side, &content),
        Stage::Fight | Stage::WonBy(_) => game.between_rounds(&mut shell, &content),
    }
    if game.is_unsaved {
        shell.guard("This duel");
    }
    report::state(
        &shell.context(),
        "duel",
        || json!({"stage": game.duel.stage(), "winners": game.duel.winners()}),
    );
}

impl Match {
    fn save(&mut self, shell: &mut Shell) {
        let saved = self.file.save(&self.duel);
        match &saved {
            Ok(()) => {
                let [first, second] = Side::ARMIES.map(|side| &self.duel.player(side).army.name);
                shell.bookmark(format!("Duel: {first} against {second}"), self.file.path());
            }
            // One warning is enough for a disk that stays full.
            Err(error) if !self.is_unsaved => shell.warn(error),
            Err(_) => {}
        }
        self.is_unsaved = saved.is_err();
    }

    fn subtitle(&self) -> String {
        let [first, second] =
            Side::ARMIES.map(|side| (&self.duel.player(side).army.name, self.duel.wins(side)));
        format!(
            "Duel · {} against {} · {}–{}",
            first.0, second.0, first.1, second.1
        )
    }

    fn cover(&mut self, shell: &mut Shell, side: Side, roster: &Arc<Roster>) {
        let (duel, mut ui) = (&self.duel, shell.begin(&self.subtitle()));
        let last_round = duel
            .winners()
            .last()
            .map(|&winner| format!("{} won the last round. ", duel.player(winner).army.name));
        let task = format!(
            "{}Deploy for round {} while the other looks away.",
            last_round.unwrap_or_default(),
            duel.round()
        );
        let (name, colour) = (
            &duel.player(side).army.name,
            side_colour(&ui.palette(), side),
        );
        // Against the computer there is nobody to hide from.
        if duel.player(side.enemy()).is_computer || widgets::hand_over(&mut ui, name, &task, colour)
        {
            self.bench = Some(Bench::new(
                Draft::new(duel.view(side), roster.clone()),
                side,
                Some(duel.budget()),
            ));
            ui.request_repaint();
        }
    }

    fn deploy(&mut self, shell: &mut Shell, side: Side, roster: &Roster) {
        let subtitle = format!("{} · round {}", self.subtitle(), self.duel.round());
        let breaches = self.duel.breaches(side, roster);
        let Some(bench) = &mut self.bench else {
            return;
        };
        let is_legal = breaches.is_empty() && !bench.problems().any(|problem| problem.severe);
        let mut locks_in = false;
        let mut ui = shell.begin_with(&subtitle, |ui| {
            ui.add_space(12.0);
            let button = ui.add_enabled(is_legal, widgets::primary(ui, "Lock in"));
            let button = button.on_disabled_hover_text("First mend the problems under the field");
            locks_in = button
                .on_hover_text("End your turn. You cannot change this army until the next round.")
                .clicked();
        });
        bench.show(&mut ui, shell, &breaches);
        let is_changed = *bench.army() != self.duel.player(side).army;
        if is_changed && ui.dragged_id().is_none() {
            self.duel.deploy(side, bench.army().clone());
            self.save(shell);
        }
        if locks_in && shell.or_warn(self.duel.lock_in(side, roster)).is_some() {
            self.bench = None;
            self.save(shell);
            ui.request_repaint();
        }
    }

    fn between_rounds(&mut self, shell: &mut Shell, roster: &Roster) {
        let mut ui = shell.begin(&self.subtitle());
        if !score::show(&mut ui, &self.duel) {
            return;
        }
        if self.duel.stage() != Stage::Fight {
            return shell.commands.remove_resource::<Self>();
        }
        match shell.or_warn(Setup::new(&self.duel.level(), roster)) {
            Some(setup) => shell.commands.queue(
                Watch::new(Arc::new(setup))
                    .seed(self.duel.seed())
                    .for_duel(),
            ),
            None => self.duel.reopen(roster),
        }
    }
}

/// A card of `size` in the middle of `ui`.
fn page<R>(ui: &mut egui::Ui, size: egui::Vec2, content: impl FnOnce(&mut egui::Ui) -> R) -> R {
    let rect = egui::Rect::from_center_size(ui.available_rect_before_wrap().center(), size);
    let page = ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
        widgets::card(ui).inner_margin(28).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            content(ui)
        })
    });
    page.inner.inner
}
