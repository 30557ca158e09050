//! The list of puzzles, and the screen on which one is solved.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{Hint, Tile, banner, begin, icon_of, next_step_button, tile_page};
use crate::chess::profile::{Profile, Solved};
use crate::chess::{Attempt, Move, Puzzle, PuzzleSession, readable};
use crate::client::chess::stage::{Control, Scene, Stage};
use crate::client::chess::{ChessScreen, Units, enter, layout};
use crate::client::prelude::*;
use crate::client::profile;
use crate::files::{Document, Home, LoadError, Problem, Source};

pub(super) fn plugin(app: &mut App) {
    app.add_opener(open).add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 4,
        name: "chess-puzzles",
        label: "Puzzles",
        hint: "Small positions that each turn on one obscure rule",
        start: |world| enter(world, ChessScreen::Puzzles),
    });
    app.add_systems(OnEnter(ChessScreen::Puzzles), |mut commands: Commands| {
        commands.remove_resource::<PuzzleList>()
    });
    app.add_systems(
        EguiPrimaryContextPass,
        (
            choose.run_if(in_state(ChessScreen::Puzzles)),
            solve.run_if(in_state(ChessScreen::Puzzle)),
        )
            .in_set(Pass::Screen),
    );
}

#[derive(Resource)]
struct PuzzleList(Vec<Puzzle>, Profile);

#[derive(Resource)]
struct PuzzleScreen {
    puzzle: Puzzle,
    next: Option<Puzzle>,
    session: PuzzleSession,
    stage: Stage,
    hint: Hint,
    /// The state of the attempt as the player knows it, which waits for the effects to play.
    told: Attempt,
}

#[derive(Clone, Copy)]
enum Order {
    Hint,
    TakeBack,
    Restart,
    Next,
}

impl PuzzleScreen {
    fn new(puzzle: &Puzzle, home: &Home, units: &Units) -> Result<Self, Problem> {
        let session = PuzzleSession::new(puzzle, units)?;
        // What is wrong with any of them is said when the list is shown.
        let next = Puzzle::all(home, &mut Vec::new())
            .into_iter()
            .skip_while(|other| other.id != puzzle.id)
            .nth(1);
        let stage = Stage::new(session.game(), session.solver());
        Ok(Self {
            puzzle: puzzle.clone(),
            next,
            session,
            stage,
            hint: Hint::default(),
            told: Attempt::Solving,
        })
    }
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind() == Some(Puzzle::KIND)).then(|| {
        let (puzzle, units) = (Puzzle::from_source(source)?, Units::of(world));
        world.insert_resource(
            PuzzleScreen::new(&puzzle, world.resource(), &units)
                .map_err(|problem| problem.locate(source))?,
        );
        enter(world, ChessScreen::Puzzle);
        Ok(())
    })
}

fn start(shell: &mut Shell, puzzle: &Puzzle, units: &Units) {
    let solving = PuzzleScreen::new(puzzle, &shell.home, units);
    if let Some(solving) = shell.or_warn(solving) {
        shell.commands.insert_resource(solving);
        shell.go(ChessScreen::Puzzle);
    }
}

fn choose(mut shell: Shell, collection: Option<Res<PuzzleList>>, units: Res<Units>) {
    let mut ui = shell.begin("Chess · puzzles");
    let Some(PuzzleList(puzzles, player)) = collection.as_deref() else {
        let mut notices = Vec::new();
        let collection = PuzzleList(
            Puzzle::all(&shell.home, &mut notices),
            profile::load(&mut shell).current().clone(),
        );
        shell.announce(&notices);
        shell.commands.insert_resource(collection);
        return ui.request_repaint();
    };
    let tiles = puzzles.iter().map(|puzzle| Tile {
        icon: icon_of(
            &puzzle.position,
            &format!("{} {}", puzzle.about, puzzle.explanation),
            &units,
        ),
        name: &puzzle.name,
        // The rule is the trick, so it is named only once the puzzle is solved.
        details: [format!("Win in {}", puzzle.length())]
            .into_iter()
            .chain(player.puzzle(&puzzle.id).map(|_| readable(&puzzle.rule)))
            .collect(),
        award: player.puzzle(&puzzle.id).map(|solved| match solved {
            Solved::Clean => (
                Icon("laurel-crown"),
                "Solved with no hint and no wrong move",
            ),
            Solved::WithHelp => (Icon("check-mark"), "Solved"),
        }),
    });
    let about = "Each turns on one rule that is easy to overlook, and has one solution. They grow harder as they go.";
    if let Some(picked) = tile_page(&mut ui, "Puzzles", about, &Vec::from_iter(tiles), 300.0) {
        start(&mut shell, &puzzles[picked], &units);
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
}

fn solve(mut shell: Shell, mut solving: ResMut<PuzzleScreen>, units: Res<Units>) {
    let solving = &mut *solving;
    solving.stage.update(&mut shell, solving.session.game());
    solving.tell(&mut shell);
    let (mut ui, goes_back) = begin(
        &mut shell,
        &mut solving.stage,
        "Chess · puzzle",
        "All puzzles",
    );
    let order = widgets::right_panel(&mut ui, "chess record", layout::RECORD_WIDTH, |ui| {
        solving.panel(ui, &mut shell)
    });
    let is_open = solving.session.state() == Attempt::Solving;
    let control = if is_open {
        Control::Move {
            confirm: ui.settings().confirm_moves,
        }
    } else {
        Control::Look
    };
    let scene = Scene {
        advice: Vec::from_iter(solving.hint.0),
        ..Scene::new(solving.session.game(), control)
    };
    if let Some(chosen) = solving.stage.show(&mut ui, &mut shell, &scene) {
        solving.play(&mut shell, chosen);
    }
    match (order, &solving.next) {
        (None, _) if !goes_back => {}
        (Some(Order::Hint), _) => solving.hint.give(solving.session.hint()),
        (Some(Order::TakeBack), _) => solving.rewind(PuzzleSession::take_back),
        (Some(Order::Restart), _) => solving.rewind(PuzzleSession::restart),
        (Some(Order::Next), Some(next)) => start(&mut shell, next, &units),
        _ => shell.go(ChessScreen::Puzzles),
    }
    report::state(&ui, "puzzle", || {
        format!("{:?}", solving.told).to_lowercase()
    });
}

impl PuzzleScreen {
    fn play(&mut self, shell: &mut Shell, chosen: Move) {
        self.hint = Hint::default();
        match self.session.play(chosen) {
            Ok(Attempt::Solved) => profile::record(shell, |player| {
                player.record_puzzle(&self.puzzle.id, self.session.is_clean())
            }),
            Ok(_) => {}
            Err(refusal) => self.stage.object(shell, chosen, refusal),
        }
    }

    fn rewind(&mut self, how: fn(&mut PuzzleSession)) {
        how(&mut self.session);
        self.stage.rewind(self.session.game());
        self.hint = Hint::default();
    }

    fn tell(&mut self, shell: &mut Shell) {
        if self.told == self.session.state() || self.stage.playback.has_news(self.session.game()) {
            return;
        }
        self.told = self.session.state();
        match self.told {
            Attempt::Solved => shell.play(Sound::Victory),
            Attempt::Failed => shell.play(Sound::Refuse),
            Attempt::Solving => {}
        }
    }

    fn panel(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Order> {
        let (puzzle, game, palette) = (&self.puzzle, self.session.game(), ui.palette());
        let order = layout::footer(ui, |ui| {
            self.stage.scrubber(ui, game);
            let has_moved = self.session.moves_left() < puzzle.length();
            let order = layout::key_buttons(
                ui,
                &[
                    (
                        Order::Hint,
                        "Hint",
                        Hotkey::Hint,
                        self.session.state() == Attempt::Solving,
                    ),
                    (Order::TakeBack, "Undo", Hotkey::Undo, has_moved),
                    (Order::Restart, "Restart", Hotkey::Rematch, has_moved),
                ],
            );
            match self.told {
                Attempt::Solving => order,
                Attempt::Failed => order
                    .or(layout::main_button(ui, "retry", "Try again", true)
                        .then_some(Order::TakeBack)),
                Attempt::Solved if self.next.is_none() => {
                    next_step_button(ui, shell);
                    order
                }
                Attempt::Solved => {
                    order.or(layout::main_button(ui, "next-puzzle", "Next puzzle", true)
                        .then_some(Order::Next))
                }
            }
        });
        ui.title(&puzzle.name);
        if self.told == Attempt::Solved {
            ui.section(readable(&puzzle.rule));
        } else if self.session.is_clean() {
            ui.weak("It turns on one rule. A hint names it.");
        } else {
            ui.section(readable(&puzzle.rule));
            ui.label(readable(&puzzle.about));
        }
        match self.told {
            Attempt::Solving => {
                let left = format!("Moves left: {}.", self.session.moves_left());
                banner(
                    ui,
                    Icon("puzzle"),
                    palette.sides[0],
                    "Your task",
                    &format!("{} {left}", puzzle.task()),
                );
            }
            Attempt::Failed => banner(
                ui,
                Icon("cancel"),
                palette.bad,
                "Not this way",
                "That does not win in time.",
            ),
            Attempt::Solved => banner(
                ui,
                Icon("laurel-crown"),
                palette.good,
                "Solved",
                &puzzle.explanation,
            ),
        }
        self.stage.chronicle(ui, game);
        order
    }
}
