//! The hot-seat duel: terms, then by turns the cover and the workbench, then the battle.

mod score;
mod terms;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use serde_json::json;

use super::editor::{Workbench, save_army};
use super::{BattleScreen, Content, Watch, Watched, side_colour};
use crate::battle::workshop::{DUEL_FOLDER, Draft, Duel, Stage};
use crate::battle::{Level, Roster, Setup, Side};
use crate::client::prelude::*;
use crate::files::{Document, LoadError, Source};
use score::NextStep;
use terms::Terms;

const TERMS_CHOICE: &str = "duel terms";

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 3,
        name: "battle-duel",
        label: "Duel",
        hint: "Two players deploy unseen on one budget; best of three",
        start: |world| BattleScreen::Duel.enter(world),
    });
    app.add_opener(open);
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<DuelScreen>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (
            agree_terms.run_if(not(resource_exists::<DuelScreen>)),
            play.run_if(resource_exists::<DuelScreen>),
        )
            .in_set(Pass::Screen)
            .run_if(in_state(BattleScreen::Duel)),
    );
}

/// A duel under way. It is saved after every change.
#[derive(Resource)]
struct DuelScreen {
    duel: Duel,
    /// With the imported one that the duel draws on, if any.
    roster: Arc<Roster>,
    autosave: Autosave,
    /// `None` while the cover is up. Each turn gets a new one, so no undo or selection leaks.
    bench: Option<Workbench>,
}

impl DuelScreen {
    fn new(duel: Duel, roster: Arc<Roster>, autosave: Autosave) -> Self {
        Self {
            duel,
            roster,
            autosave,
            bench: None,
        }
    }
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind()? == Duel::KIND).then(|| {
        let autosave = Autosave::continuing(DUEL_FOLDER, Path::new(&source.name), world.resource());
        let duel = Duel::open(source)?;
        if let Some(base) = Content::of(world) {
            let roster = base.for_level(&duel.level(), world.resource());
            let roster = roster.map_err(|error| source.error_near(&["roster"], error))?;
            world.insert_resource(DuelScreen::new(
                duel,
                Arc::new(roster.into_owned()),
                autosave,
            ));
            BattleScreen::Duel.enter(world);
        }
        Ok(())
    })
}

/// The roster that the terms name, which is read again only when they name another.
type ChosenRoster = Option<(Option<String>, Arc<Roster>)>;

fn chosen_roster(terms: &mut Terms, base: &Arc<Roster>, shell: &mut Shell) -> Arc<Roster> {
    let level = Level {
        roster: terms.roster.clone(),
        ..Level::default()
    };
    match shell.or_warn(base.for_level(&level, &shell.home)) {
        Some(roster) => Arc::new(roster.into_owned()),
        None => {
            terms.roster = None;
            base.clone()
        }
    }
}

fn agree_terms(
    mut shell: Shell,
    content: Res<Content>,
    mut terms: Local<Option<Terms>>,
    mut chosen: Local<ChosenRoster>,
    screen: Res<State<BattleScreen>>,
) {
    let terms = terms.get_or_insert_with(|| shell.choices.get(TERMS_CHOICE).unwrap_or_default());
    let mut ui = shell.begin("Duel · terms");
    // While another screen was up, the roster may have been imported again.
    chosen.take_if(|(name, _)| *name != terms.roster || screen.is_changed());
    let (_, roster) = chosen.get_or_insert_with(|| {
        let roster = chosen_roster(terms, &content, &mut shell);
        (terms.roster.clone(), roster)
    });
    if let Some(duel) = terms.show(&mut ui, roster, &shell.home) {
        let started = DuelScreen::new(duel, roster.clone(), Autosave::new(DUEL_FOLDER));
        started.save(&mut shell);
        shell.commands.insert_resource(started);
    }
    shell.remember(TERMS_CHOICE, terms);
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn play(mut shell: Shell, mut game: ResMut<DuelScreen>, watched: Option<Res<Watched>>) {
    let roster = game.roster.clone();
    if let Some(watched) = watched {
        shell.commands.remove_resource::<Watched>();
        game.duel.record(watched.0.winner, &roster);
        game.save(&mut shell);
    }
    match game.duel.stage() {
        Stage::Deploy(side) if game.bench.is_some() => game.deploy(&mut shell, side, &roster),
        Stage::Deploy(side) => game.cover(&mut shell, side, &roster),
        Stage::Fight | Stage::WonBy(_) => game.between_rounds(&mut shell, &roster),
    }
    report::state(
        &shell.context(),
        "duel",
        || json!({"stage": game.duel.stage(), "winners": game.duel.winners()}),
    );
}

impl DuelScreen {
    fn save(&self, shell: &mut Shell) {
        let [first, second] = Side::ARMIES.map(|side| &self.duel.player(side).army.name);
        let label = format!("Duel: {first} against {second}");
        let save = self.autosave.save("duel", label, self.duel.clone());
        shell.commands.queue(save);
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
        if !duel.is_between_people() || widgets::hand_over(&mut ui, name, &task, colour) {
            let draft = Draft::new(duel.view(side), roster.clone());
            let mut bench = Workbench::new(draft, side, Some(duel.budget()));
            bench.is_secret = duel.is_between_people();
            self.bench = Some(bench);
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
            let button = ui
                .add_enabled(is_legal, widgets::primary(ui, "Lock in"))
                .named("lock-in");
            let button = button.on_disabled_hover_text("First mend the problems under the field");
            locks_in = button
                .on_hover_text("End your turn. You cannot change this army until the next round.")
                .clicked();
        });
        bench.show(&mut ui, shell, &breaches);
        if *bench.army() != self.duel.player(side).army {
            self.duel.deploy(side, bench.army().clone());
            self.save(shell);
        }
        match locks_in.then(|| self.duel.lock_in(side, roster)) {
            Some(Ok(())) => {
                self.bench = None;
                self.save(shell);
                shell.wipe();
                ui.request_repaint();
            }
            // A warning would stay up for the other player to read.
            Some(Err(problem)) => shell.say(problem),
            None => {}
        }
    }

    fn between_rounds(&mut self, shell: &mut Shell, roster: &Roster) {
        let mut ui = shell.begin(&self.subtitle());
        match score::show(&mut ui, &self.duel) {
            Some(NextStep::Fight) => self.fight(shell, roster),
            Some(NextStep::AnotherDuel) => shell.commands.remove_resource::<Self>(),
            Some(NextStep::SaveArmy(side)) => save_army(&self.duel.level(), side, shell),
            None => {}
        }
    }

    fn fight(&mut self, shell: &mut Shell, roster: &Roster) {
        let Ok(setup) = Setup::new(&self.duel.level(), roster) else {
            // Both players are looking, so each learns of its own army's problem behind the cover.
            shell.warn(
                "One of the armies can no longer fight. Each of you will see your own again.",
            );
            self.duel.reopen(roster);
            return self.save(shell);
        };
        let watch = Watch::new(Arc::new(setup)).seed(self.duel.seed());
        let watch = watch.withholding(self.duel.secrets());
        shell.commands.queue(watch.for_duel());
    }
}
