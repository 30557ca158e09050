//! Setting up a match: who plays, on what terms, and with which units.

mod army_picker;
mod choosing;
mod terms;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::contest::Contest;
use super::{ChessScreen, Units, enter, layout, play, workshop};
use crate::chess::profile::Profiles;
use crate::chess::{self, Army, Game, Level, MatchOptions, Owner, SavedArmy, Side};
use crate::client::prelude::*;
use crate::dice::fresh_seed;
use crate::files::{Choices, LevelInfo, LevelMode, list_levels};
pub use army_picker::resume;
pub use choosing::Choosing;
use terms::Terms;

/// What a first game is played on.
const FIRST_LEVEL: &str = "frost-and-fire";
/// The name under which the choices are remembered.
const CHOICES: &str = "chess set-up";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Setup>()
        .add_plugins(army_picker::plugin);
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 1,
        name: "chess-computer",
        label: "Play the computer",
        hint: "Six levels, from a first opponent to full strength",
        start: |world| seat(world, Terms::seat_the_computer),
    });
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 2,
        name: "chess-hot-seat",
        label: "Hot-seat",
        hint: "Two people at this screen",
        start: |world| seat(world, Terms::seat_two_people),
    });
    app.add_systems(OnEnter(ChessScreen::Setup), |mut setup: ResMut<Setup>| {
        setup.lists = None
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Setup)),
    );
}

/// The choices, which are kept from one match to the next, and from one start to the next.
#[derive(Resource)]
struct Setup {
    terms: Terms,
    field: Field,
    /// What another screen has brought along.
    given_level: Option<Level>,
    given_army: Option<Army>,
    /// The file of the given army, if it has only just been built.
    new_file: Option<PathBuf>,
    /// The levels and the known players, read again each time that the screen is entered.
    lists: Option<(Vec<LevelInfo>, Profiles)>,
    /// The field as a game, or why it could not be opened.
    preview: Result<Game, String>,
}

/// What the match is played with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Field {
    Armies,
    Given,
    Named(String),
}

impl Default for Field {
    fn default() -> Self {
        Self::Named(FIRST_LEVEL.to_owned())
    }
}

impl FromWorld for Setup {
    fn from_world(world: &mut World) -> Self {
        let remembered = world.resource::<Choices>().get(CHOICES);
        let (terms, field, given_level) = remembered.unwrap_or_default();
        Self {
            terms,
            field,
            given_level,
            given_army: None,
            new_file: None,
            lists: None,
            preview: Err(String::new()),
        }
    }
}

/// Opens the set-up with a level chosen.
pub fn with_level(level: Level) -> impl FnOnce(&mut World) {
    move |world| {
        let mut setup = world.resource_mut::<Setup>();
        (setup.field, setup.given_level) = (Field::Given, Some(level));
        enter(world, ChessScreen::Setup);
    }
}

/// Opens the set-up for a match of armies, with this one ready for the first person to choose.
pub fn with_army(army: Army, new_file: Option<PathBuf>) -> impl FnOnce(&mut World) {
    move |world| {
        let mut setup = world.resource_mut::<Setup>();
        (setup.field, setup.given_army) = (Field::Armies, Some(army));
        setup.new_file = new_file;
        enter(world, ChessScreen::Setup);
    }
}

fn seat(world: &mut World, players: fn(&mut Terms)) {
    players(&mut world.resource_mut::<Setup>().terms);
    enter(world, ChessScreen::Setup);
}

fn show(mut shell: Shell, mut setup: ResMut<Setup>, units: Res<Units>) {
    let setup = &mut *setup;
    let (levels, profiles) = setup
        .lists
        .take()
        .unwrap_or_else(|| setup.read_lists(&mut shell, &units));
    let is_users = |name: &String| levels.iter().any(|it| it.name == *name && !it.built_in);
    setup.terms.is_own_position = match &setup.field {
        Field::Armies => false,
        Field::Given => true,
        Field::Named(name) => is_users(name),
    };
    let mut ui = shell.begin("Chess · new game");
    // Before the form, so that Enter in a name field ends the name and does not start the game.
    widgets::right_panel(&mut ui, "chess fields", layout::RECORD_WIDTH, |ui| {
        if layout::footer(ui, |ui| setup.buttons(ui, &mut shell)) {
            setup.start(&mut shell, &units);
        }
        ui.section("Play with");
        if let Some(field) = ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| setup.field_list(ui, &levels))
            .inner
        {
            setup.field = field;
            setup.open_field(&mut shell, &units);
        }
    });
    widgets::left_panel(&mut ui, "chess terms", 330.0, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            setup
                .terms
                .show(ui, &profiles, setup.field == Field::Armies)
        });
    });
    widgets::centre(&mut ui, |ui| setup.show_preview(ui));
    setup.lists = Some((levels, profiles));
    shell.remember(CHOICES, &(&setup.terms, &setup.field, &setup.given_level));
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

impl Setup {
    fn read_lists(&mut self, shell: &mut Shell, units: &Units) -> (Vec<LevelInfo>, Profiles) {
        let mut notices = Vec::new();
        let mut levels = list_levels(&shell.home, &mut notices);
        levels.retain(|level| level.mode == LevelMode::Chess);
        let profiles = Profiles::load(&shell.home, &mut notices);
        shell.announce(&notices);
        if matches!(&self.field, Field::Named(name) if levels.iter().all(|level| level.name != *name))
        {
            self.field = Field::default();
        }
        self.open_field(shell, units);
        (levels, profiles)
    }

    fn open_field(&mut self, shell: &mut Shell, units: &Units) {
        let start = |level: &Level| Game::new(level, units).map_err(|problem| problem.to_string());
        self.preview = match &self.field {
            Field::Armies => start(&Level::of_armies(&Army::orthodox(), &Army::orthodox())),
            Field::Given => start(&self.given_level.clone().unwrap_or_default()),
            Field::Named(name) => {
                let mut notices = Vec::new();
                let opened = chess::open(name, None, &shell.home, &mut notices);
                shell.announce(&notices);
                opened
                    .map(|(game, _)| game)
                    .map_err(|error| error.to_string())
            }
        };
    }

    /// Returns a field when it is clicked.
    fn field_list(&self, ui: &mut Ui, levels: &[LevelInfo]) -> Option<Field> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut rows = vec![(
            Field::Armies,
            Icon("rally-the-troops"),
            "Armies of your choice",
            "Themed, saved or random",
        )];
        if let Some(level) = &self.given_level {
            rows.push((
                Field::Given,
                Icon("quill-ink"),
                "Your position",
                &level.name,
            ));
        }
        rows.extend(levels.iter().map(|level| {
            (
                Field::Named(level.name.clone()),
                Icon("empty-chessboard"),
                &*level.title,
                &*level.about,
            )
        }));
        let mut chosen = None;
        for (field, icon, name, about) in rows {
            let control = match &field {
                Field::Named(level) => format!("level:{level}"),
                other => format!("field:{other:?}"),
            };
            if layout::entry(
                ui,
                field == self.field,
                (icon, ui.palette().text),
                name,
                about,
            )
            .named(control)
            .clicked()
            {
                chosen = Some(field);
            }
        }
        chosen
    }

    fn show_preview(&self, ui: &mut Ui) {
        let game = match &self.preview {
            Ok(game) => game,
            Err(error) => {
                layout::headline(ui, "This level cannot be opened", "");
                ui.vertical_centered(|ui| ui.colored_label(ui.palette().bad, error));
                return;
            }
        };
        let bottom = self.terms.options().lone_person().unwrap_or(Side::White);
        if self.field == Field::Armies {
            layout::headline(
                ui,
                "Armies of your choice",
                "Each side brings a King, seven champions and eight minions, within its budget.",
            );
            let board = Board::new(ui, ui.available_rect_before_wrap(), bottom);
            for piece in &game.position().pieces {
                board.paint_unknown(piece.at, piece.side);
            }
        } else {
            layout::headline(ui, &game.level().name, &game.level().about);
            Board::show(ui, game.position(), game.catalogue(), bottom);
        }
    }

    /// Returns whether to start.
    fn buttons(&self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let has_armies = self.field == Field::Armies;
        if has_armies && self.terms.is_unseen() {
            ui.caption("Each of you can build an army behind the cover. Those saved from the menu’s builder are in both lists.");
        } else if has_armies
            && layout::wide_button(ui, "Build an army first")
                .named("build-army")
                .clicked()
        {
            shell.commands.queue(workshop::build_an_army);
        }
        let problem = self.terms.problem();
        if let Some(problem) = problem {
            ui.colored_label(ui.palette().bad, problem);
        }
        let label = if self.field == Field::Armies {
            "Choose armies"
        } else {
            "Start"
        };
        layout::main_button(
            ui,
            "start",
            label,
            problem.is_none() && self.preview.is_ok(),
        )
    }

    fn start(&mut self, shell: &mut Shell, units: &Units) {
        if self.field == Field::Armies {
            // A message may still name an army that was just saved.
            shell.wipe();
            let (given, new_file) = (self.given_army.take(), self.new_file.take());
            if let Some((army, path)) = given
                .clone()
                .zip(new_file)
                .filter(|_| self.terms.is_unseen())
            {
                // It was built for this match, so it goes behind the cover with its builder.
                let owner = Owner::of(&self.terms.options(), Side::White);
                let stored = owner.store(&army, &shell.home, None);
                shell.or_warn(stored.and_then(|_| SavedArmy { path, army }.delete()));
            }
            shell
                .commands
                .queue(army_picker::begin(Choosing::new(self.terms.clone()), given));
        } else if let Ok(game) = &self.preview {
            let level = Level {
                moves: game.moves().collect(),
                ..game.level().clone()
            };
            launch(shell, level, self.terms.options(), units);
        }
    }
}

fn launch(shell: &mut Shell, level: Level, options: MatchOptions, units: &Units) {
    let options = MatchOptions {
        seed: fresh_seed(),
        ..options
    };
    if let Some(contest) = shell.or_warn(Contest::start(level, options, units)) {
        shell.commands.queue(play::begin(contest));
    }
}
