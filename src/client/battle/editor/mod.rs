//! The battle editor: a workbench for both armies, with battles to open, save, watch and weigh.

mod army;
mod army_list;
mod commander;
mod dialogs;
mod enemy;
mod field;
mod group;
mod inspector;
mod live_odds;
mod palette;
mod place;
mod projection;
pub mod script;
mod toolbar;
mod veteran;
mod workbench;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{AskOdds, BattleScreen, Content, EditRequest, Watch, levels};
use crate::battle::workshop::{Draft, ROSTER_FOLDER, SavedArmy, blank_level};
use crate::battle::{Level, Roster, Side};
use crate::client::prelude::*;
use crate::files::{Document, LoadError, OwnFile, Source, storage};
pub use army::save_army;
pub use army_list::sentence;
use dialogs::Dialog;
pub use palette::brush_controls;
pub use workbench::{Brush, Workbench};

/// Drafts name their editor by this, so it must not change.
const EDITOR: &str = "battle";
/// The imported roster that a new battle draws on.
pub(super) const ROSTER_CHOICE: &str = "battle roster";

pub(super) fn plugin(app: &mut App) {
    app.add_menu_entry(MenuEntry {
        mode: Screen::Battle,
        order: 2,
        name: "battle-editor",
        label: "Design a battle",
        hint: "Place and script two armies, then watch them fight or ask for the odds",
        start: |world| BattleScreen::Editor.enter(world),
    });
    app.add_opener(open_army);
    app.add_recoverer(EDITOR, recover);
    app.add_systems(OnEnter(BattleScreen::Editor), set_up);
    app.add_systems(
        OnExit(BattleScreen::Editor),
        pause_odds.run_if(resource_exists::<Editor>),
    );
    app.add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
        commands.remove_resource::<Editor>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (show.run_if(in_state(BattleScreen::Editor)), guard)
            .chain()
            .in_set(Pass::Screen)
            .run_if(resource_exists::<Editor>),
    );
}

/// It outlives the battles that it starts, so that the player comes back to the same set-up.
#[derive(Resource)]
struct Editor {
    bench: Workbench,
    /// Where Save writes.
    file: Option<OwnFile>,
    keeper: DraftKeeper<Level>,
    /// The game's own roster, and the name of the imported one that the draft has on top of it.
    base: Arc<Roster>,
    imported: Option<String>,
    dialog: Option<Dialog>,
    picker: FilePicker,
}

fn set_up(mut shell: Shell, content: Res<Content>, editor: Option<Res<Editor>>) {
    if editor.is_none() {
        let level = new_level(&content, &shell);
        let editor = Editor::new(level, Arc::clone(&content));
        shell.commands.insert_resource(editor);
    }
}

fn pause_odds(mut editor: ResMut<Editor>) {
    editor.bench.odds.pause();
}

/// An empty field, with the roster that the player chose last if that is still there.
fn new_level(base: &Roster, shell: &Shell) -> Level {
    let is_kept = |name: &String| {
        let folder = shell.home.data(ROSTER_FOLDER);
        storage::is_file(&folder.join(format!("{name}.ron")))
    };
    Level {
        roster: shell.choices.get(ROSTER_CHOICE).filter(is_kept),
        ..blank_level(base)
    }
}

fn recover(source: &Source, file: Option<OwnFile>, world: &mut World) -> Result<(), LoadError> {
    let level = Level::parse(source)?;
    if let Some(base) = Content::of(world) {
        let mut editor = Editor::new(level, base);
        editor.bench.draft.mark_unsaved();
        editor.file = file;
        world.insert_resource(editor);
        BattleScreen::Editor.enter(world);
    }
    Ok(())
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

/// The editor closes with the mode, so its work is guarded on the mode's other screens too.
fn guard(mut shell: Shell, mut editor: ResMut<Editor>) {
    if !editor.bench.draft.is_saved() && shell.guard("The battle in the editor") {
        editor.save(&mut shell);
    }
    editor.show_dialogs(&shell.context(), &mut shell);
    let Editor {
        bench,
        keeper,
        file,
        ..
    } = &mut *editor;
    let level = bench.draft.level();
    let about = format!("Your design “{}”", levels::title(level));
    let unsaved = (!bench.draft.is_saved()).then_some(level);
    keeper.keep(&mut shell, about, unsaved, file.as_ref());
}

fn show(mut shell: Shell, mut editor: ResMut<Editor>, request: Option<Res<EditRequest>>) {
    if let Some(request) = request {
        shell.commands.remove_resource::<EditRequest>();
        if request.0 != *editor.bench.draft.level() {
            editor.offer(request.0.clone(), None);
        }
    }
    editor.fetch_roster(&mut shell);
    let draft = &editor.bench.draft;
    let unsaved = if draft.is_saved() { "" } else { " · unsaved" };
    let subtitle = format!("Editor · {}{unsaved}", levels::title(draft.level()));
    let mut asked = None;
    let mut ui = shell.begin_with(&subtitle, |ui| asked = buttons(ui, draft));
    editor.bench.show(&mut ui, &mut shell, &[]);
    if let Some(asked) = asked {
        editor.obey(asked, &mut shell);
    }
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
        .map(|problem| army_list::sentence(&problem.to_string()));
    ui.add_space(12.0);
    let start = ui
        .add_enabled(why_not.is_none(), widgets::primary(ui, "Start battle"))
        .named("start");
    let odds = ui
        .add_enabled(why_not.is_none(), egui::Button::new("Odds"))
        .named("odds");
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

impl Editor {
    fn new(level: Level, base: Arc<Roster>) -> Self {
        Self {
            bench: Workbench::new(Draft::new(level, base.clone()), Side::Attacker, None),
            file: None,
            keeper: DraftKeeper::new(EDITOR),
            base,
            imported: None,
            dialog: None,
            picker: FilePicker::default(),
        }
    }

    fn obey(&mut self, request: Request, shell: &mut Shell) {
        match (request, self.bench.draft.ready()) {
            (Request::Start, Ok(_)) if !self.bench.leaderless().is_empty() => {
                self.dialog = Some(Dialog::Leaderless);
            }
            (Request::Start, Ok(setup)) => shell.commands.queue(Watch::new(setup)),
            (Request::Odds, Ok(setup)) => shell.commands.queue(AskOdds(setup)),
            (Request::Start | Request::Odds, Err(problem)) => {
                shell.say(army_list::sentence(&problem.to_string()))
            }
            (Request::Save, _) => self.save(shell),
            (Request::SaveAs, _) => self.ask_for_a_name(),
            (Request::Open, _) => self.ask_to_open(shell),
            (Request::New, _) => self.offer(new_level(&self.base, shell), None),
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
        self.bench = Workbench::new(Draft::new(level, self.base.clone()), Side::Attacker, None);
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
