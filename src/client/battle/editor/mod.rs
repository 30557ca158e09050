//! The battle editor: a workbench for both armies, with battles to open, save, watch and weigh.

mod army;
mod bench;
mod commander;
pub mod controls;
mod field;
mod files;
mod inspector;
mod muster;
mod palette;
mod place;
mod projection;
pub mod script;
mod toolbar;
mod veteran;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{AskOdds, BattleScreen, Content, EditRequest, Watch, levels};
use crate::battle::workshop::{Draft, SavedArmy, blank_level};
use crate::battle::{Level, Roster, Side};
use crate::client::prelude::*;
use crate::files::{Document, LoadError, OwnFile, Source};
pub use bench::Bench;
use files::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 1,
        label: "Design a battle",
        hint: "Place and script two armies, then watch them fight or ask for the odds",
        start: |world| BattleScreen::Editor.enter(world),
    });
    app.add_opener(open_army);
    app.add_systems(OnEnter(BattleScreen::Editor), set_up);
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<Workshop>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (show.run_if(in_state(BattleScreen::Editor)), guard)
            .in_set(Pass::Screen)
            .run_if(resource_exists::<Workshop>),
    );
}

/// It outlives the battles that it starts, so that the player comes back to the same set-up.
#[derive(Resource)]
struct Workshop {
    bench: Bench,
    /// Where Save writes.
    file: Option<OwnFile>,
    /// The game's own roster, and the name of the imported one that the draft has on top of it.
    base: Arc<Roster>,
    imported: Option<String>,
    dialog: Option<Dialog>,
    picker: FilePicker,
}

fn set_up(mut commands: Commands, content: Res<Content>, workshop: Option<ResMut<Workshop>>) {
    if workshop.is_none() {
        let base = Arc::clone(&content);
        commands.insert_resource(Workshop {
            bench: Bench::new(
                Draft::new(blank_level(&base), base.clone()),
                Side::Attacker,
                None,
            ),
            file: None,
            base,
            imported: None,
            dialog: None,
            picker: FilePicker::default(),
        });
    }
}

/// A saved army opens as the attacker of a new battle.
fn open_army(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind()? == SavedArmy::KIND).then(|| {
        let saved = SavedArmy::parse(source)?;
        if let Some(roster) = Content::of(world) {
            world.insert_resource(EditRequest(
                saved.fielded(&blank_level(&roster), Side::Attacker),
            ));
            BattleScreen::Editor.enter(world);
        }
        Ok(())
    })
}

/// The draft is lost with the mode, so it is guarded on the mode's other screens too.
fn guard(mut shell: Shell, workshop: Res<Workshop>) {
    if !workshop.bench.draft.is_saved() {
        shell.guard("The battle in the editor");
    }
}

fn show(mut shell: Shell, mut workshop: ResMut<Workshop>, request: Option<Res<EditRequest>>) {
    if let Some(request) = request {
        shell.commands.remove_resource::<EditRequest>();
        if request.0 != *workshop.bench.draft.level() {
            workshop.offer(request.0.clone(), None);
        }
    }
    workshop.fetch_roster(&mut shell);
    let draft = &workshop.bench.draft;
    let unsaved = if draft.is_saved() { "" } else { " · unsaved" };
    let subtitle = format!("Editor · {}{unsaved}", levels::title(draft.level()));
    let mut asked = None;
    let mut ui = shell.begin_with(&subtitle, |ui| asked = buttons(ui, draft));
    workshop.bench.show(&mut ui, &mut shell, &[]);
    if let Some(asked) = asked {
        workshop.obey(asked, &mut shell);
    }
    workshop.show_dialogs(&ui, &mut shell);
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

#[derive(Clone, Copy)]
enum Request {
    Start,
    Odds,
    Save,
    SaveAs,
    Open,
    New,
}

fn buttons(ui: &mut Ui, draft: &Draft) -> Option<Request> {
    let why_not = draft
        .ready()
        .err()
        .map(|problem| muster::sentence(&problem.to_string()));
    ui.add_space(12.0);
    let start = ui.add_enabled(why_not.is_none(), widgets::primary(ui, "Start battle"));
    let odds = ui.add_enabled(why_not.is_none(), egui::Button::new("Odds"));
    let why_not = why_not.unwrap_or_default();
    let start = start
        .on_hover_text(ui.keys_of(Hotkey::StartBattle))
        .on_disabled_hover_text(&why_not);
    let odds = odds
        .on_hover_text("Fight it a thousand times")
        .on_disabled_hover_text(&why_not);
    ui.add_space(12.0);
    let pressed = [
        (
            start.clicked() || ui.pressed(Hotkey::StartBattle),
            Request::Start,
        ),
        (odds.clicked(), Request::Odds),
        (ui.button("Save as…").clicked(), Request::SaveAs),
        (ui.key_button("Save", Hotkey::Save, true), Request::Save),
        (ui.key_button("Open…", Hotkey::Open, true), Request::Open),
        (ui.button("New").clicked(), Request::New),
    ];
    pressed
        .into_iter()
        .find(|&(is_pressed, _)| is_pressed)
        .map(|(_, request)| request)
}

impl Workshop {
    fn obey(&mut self, request: Request, shell: &mut Shell) {
        match (request, self.bench.draft.ready()) {
            (Request::Start, Ok(setup)) => shell.commands.queue(Watch::new(setup)),
            (Request::Odds, Ok(setup)) => shell.commands.queue(AskOdds(setup)),
            (Request::Start | Request::Odds, Err(problem)) => {
                shell.say(muster::sentence(&problem.to_string()))
            }
            (Request::Save, _) => self.save(shell),
            (Request::SaveAs, _) => self.ask_for_a_name(),
            (Request::Open, _) => self.ask_to_open(shell),
            (Request::New, _) => {
                let roster = self.imported.clone();
                self.offer(
                    Level {
                        roster,
                        ..blank_level(&self.base)
                    },
                    None,
                );
            }
        }
    }

    /// Turns to another level, but asks first if that would lose work.
    fn offer(&mut self, level: Level, file: Option<PathBuf>) {
        if self.bench.draft.is_saved() {
            self.start_on(level, file);
        } else {
            self.dialog = Some(Dialog::Replace(Box::new(level), file));
        }
    }

    fn start_on(&mut self, level: Level, file: Option<PathBuf>) {
        self.bench = Bench::new(Draft::new(level, self.base.clone()), Side::Attacker, None);
        (self.file, self.imported) = (file.map(OwnFile::at), None);
    }

    /// Reads the roster that the level names, whenever an edit or an undo has changed the name.
    fn fetch_roster(&mut self, shell: &mut Shell) {
        let level = self.bench.draft.level();
        if level.roster != self.imported {
            self.imported = level.roster.clone();
            let roster = shell.or_warn(self.base.for_level(level, &shell.home));
            let roster =
                roster.map_or_else(|| self.base.clone(), |roster| Arc::new(roster.into_owned()));
            self.bench.draft.use_roster(roster);
            self.bench.brush = None;
        }
    }
}
