//! The screen on which a match is played and replayed.

mod advice;
mod analysing;
mod controls;
mod hosted;
mod questions;
mod rating;

use std::path::Path;
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use super::analysis::AnalysisScreen;
use super::background_search::BackgroundSearch;
use super::contest::{Alarm, Clock, Contest};
use super::stage::{Control, Plate, Scene, Stage};
use super::{ChessScreen, Units, enter};
use crate::chess::profile::Profiles;
use crate::chess::{self, Aids, Code, Level, Move, PerSide, Position, Save, Side};
use crate::client::prelude::*;
use crate::client::shell::Toast;
use crate::files::{Document, LoadError, Source};
use controls::PlayCommand;
pub use hosted::{Host, Rival, host_fight, host_game};
use questions::Question;

pub const SAVES_FOLDER: &str = "saves/chess";
/// A running clock is saved this often. It is a little under the second at which its face changes.
const CLOCK_SAVE_GAP: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_opener(open);
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Play).and_then(resource_exists::<PlayScreen>)),
    );
    app.add_systems(OnExit(ChessScreen::Play), leave_match);
}

/// A match, and all that the screen keeps about it.
#[derive(Resource)]
struct PlayScreen {
    contest: Contest,
    stage: Stage,
    autosave: Autosave,
    saved_at: Instant,
    opponent: BackgroundSearch,
    /// The computer, while it weighs an offer of a draw.
    draw_offer: Option<BackgroundSearch>,
    adviser: BackgroundSearch,
    /// The position for which a hint was asked.
    hinted: Option<Position>,
    shows_evaluation: bool,
    /// While it is open it has the whole window, and the match waits.
    analysis: Option<Box<AnalysisScreen>>,
    question: Option<Question>,
    /// In a rated game, and then what the result has added to them.
    ratings: Option<PerSide<i32>>,
    rating_gains: Option<PerSide<i32>>,
    /// The game has ended, and the players have yet to be told.
    owes_result: bool,
    picker: FilePicker<PlayCommand>,
    host: Option<Host>,
    rival: Option<Rival>,
    /// Whether the host could not store the game as it stands.
    has_host_failed: bool,
}

/// Goes to the play screen with a match.
pub fn begin(contest: Contest) -> impl FnOnce(&mut World) {
    move |world| {
        // Chosen armies are work, even before the first move.
        let has_work = contest.options.own_armies;
        open_match(world, contest, Autosave::new(SAVES_FOLDER));
        if has_work {
            let save = world.resource_mut::<PlayScreen>().save();
            save(world);
        }
    }
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    let is_save = source.kind() == Some(Save::KIND);
    (is_save || source.kind() == Some(Level::KIND) || Code::is_in(source)).then(|| {
        let (game, options) = chess::load(source, &Units::of(world))?;
        if game.predates_rules() {
            let news = "This game began under earlier rules. It goes on under today’s.";
            world.write_message(Toast::news(news));
        }
        world.write_message_batch(chess::caveat(source).iter().map(Toast::from));
        let autosave = if is_save {
            Autosave::continuing(SAVES_FOLDER, Path::new(&source.name), world.resource())
        } else {
            Autosave::new(SAVES_FOLDER)
        };
        open_match(world, Contest::new(game, options), autosave);
        Ok(())
    })
}

fn open_match(world: &mut World, contest: Contest, autosave: Autosave) {
    let (options, mut notices) = (&contest.options, Vec::new());
    let ratings = options
        .rated
        .then(|| Profiles::load(world.resource(), &mut notices));
    world.write_message_batch(notices.iter().map(Toast::from));
    world.insert_resource(PlayScreen {
        stage: Stage::new(&contest.game, options.lone_person().unwrap_or(Side::White)),
        ratings: ratings.map(|profiles| rating::ratings_of(options, &profiles)),
        contest,
        autosave,
        saved_at: Instant::now(),
        opponent: BackgroundSearch::default(),
        draw_offer: None,
        adviser: BackgroundSearch::default(),
        hinted: None,
        shows_evaluation: false,
        analysis: None,
        question: None,
        rating_gains: None,
        owes_result: false,
        picker: FilePicker::default(),
        host: None,
        rival: None,
        has_host_failed: false,
    });
    enter(world, ChessScreen::Play);
}

/// Leaves the match, which stops the computer and keeps the clock for next time.
fn leave_match(world: &mut World) {
    if let Some(mut screen) = world.remove_resource::<PlayScreen>()
        && screen
            .contest
            .clock
            .as_ref()
            .is_some_and(|clock| clock.next_change().is_some())
    {
        screen.save()(world);
    }
}

fn show(mut shell: Shell, mut screen: ResMut<PlayScreen>) {
    let (screen, context) = (&mut *screen, shell.context());
    context.set_side_colours(screen.host.map(|host| host.colours));
    if screen.analysis.is_some() {
        return screen.show_analysis(&mut shell);
    }
    screen.stage.update(&mut shell, &screen.contest.game);
    screen.run_clock(&mut shell);
    screen.answer_draw_offer(&mut shell);
    if let Some(chosen) = screen.computers_move(&context) {
        screen.play(&mut shell, chosen);
    }

    let mut command = None;
    let mut ui = shell.begin_with(&screen.subtitle(), |ui| command = screen.bar_buttons(ui));
    command = command.or(screen.record_panel(&mut ui));
    let (hint, evaluation) = screen.advice(&context);
    let control = screen.control(&context);
    let scene = Scene {
        game: &screen.contest.game,
        control,
        aids: screen.aids(),
        plates: PerSide::from_fn(|side| screen.plate(side)),
        advice: Vec::from_iter(hint),
        evaluation,
    };
    match screen.stage.show(&mut ui, &mut shell, &scene) {
        Some(chosen) if control == Control::Explore => screen.analyse_move(&mut shell, chosen),
        Some(chosen) => screen.play(&mut shell, chosen),
        None => {}
    }
    if let Some(command) = command.or(screen.ask(&mut shell)) {
        screen.obey(&mut shell, command);
    }
    screen.choose_file(&mut shell);
    report::state(&context, "clocks", || {
        screen.contest.clock.as_ref().map(Clock::left_ms)
    });
    if screen.has_host_failed && shell.guard("This duel") {
        shell.commands.queue(hosted::keep);
    }
}

impl PlayScreen {
    /// A command that saves the match as it stands, and makes it the one that the menu continues.
    fn save(&mut self) -> impl FnOnce(&mut World) + Send + use<> {
        self.saved_at = Instant::now();
        let title = self.contest.title();
        let label = format!("Chess: {title}, {}", self.contest.standing());
        self.autosave.save(title, label, self.contest.save())
    }

    fn run_clock(&mut self, shell: &mut Shell) {
        let is_paused = self.stage.playback.has_news(&self.contest.game);
        match self.contest.tick(Instant::now(), is_paused) {
            Some(Alarm::Low(side)) if self.contest.options.is_person(side) => {
                shell.play(Sound::ClockWarning)
            }
            Some(Alarm::Out(_)) => self.note_change(shell),
            _ => {}
        }
        if let Some(delay) = self
            .contest
            .clock
            .as_ref()
            .and_then(|clock| clock.next_change())
        {
            shell.context().request_repaint_after(delay);
            if self.saved_at.elapsed() >= CLOCK_SAVE_GAP {
                shell.commands.queue(self.save());
            }
        }
    }

    fn play(&mut self, shell: &mut Shell, chosen: Move) {
        match self.contest.play(chosen) {
            Ok(()) => self.note_change(shell),
            Err(refusal) => self.stage.object(shell, chosen, refusal),
        }
    }

    /// Follows every change to the game: saves it, and rates it if it has just ended.
    fn note_change(&mut self, shell: &mut Shell) {
        self.draw_offer = None;
        match self.host {
            Some(_) => shell.commands.queue(hosted::keep),
            None => shell.commands.queue(self.save()),
        }
        shell.context().request_repaint();
        let outcome = self.contest.game.outcome();
        self.owes_result = outcome.is_some();
        if let Some(outcome) = outcome.filter(|_| self.contest.options.rated) {
            self.rate(shell, outcome);
        }
    }

    fn control(&self, context: &egui::Context) -> Control {
        let options = &self.contest.options;
        match self.contest.mover() {
            _ if self.is_looking_back() && self.may_analyse() => Control::Explore,
            Some(side) if options.is_person(side) => Control::Move {
                confirm: context.settings().confirm_moves && !self.contest.is_short_of_time(side),
            },
            Some(_) => options
                .lone_person()
                .map_or(Control::Look, Control::Premove),
            None => Control::Look,
        }
    }

    /// A finished game can be studied with every aid.
    fn aids(&self) -> Aids {
        self.contest
            .mover()
            .map(|_| self.contest.options.aids)
            .unwrap_or_default()
    }

    /// What a side's player is called in a sentence.
    fn name(&self, side: Side) -> String {
        let options = &self.contest.options;
        let rival = self.rival.as_ref().filter(|_| !options.is_person(side));
        rival.map_or_else(
            || options.name(side),
            |rival| rival.place.opponent.name.clone(),
        )
    }

    fn plate(&self, side: Side) -> Plate {
        let options = &self.contest.options;
        let name = match (options.computers[side], options.player(side), self.ratings) {
            (Some(_), ..) if self.rival.is_some() => self.name(side),
            (Some(strength), ..) => format!("{side} · {}", strength.label()),
            (_, Some(name), Some(ratings)) => format!("{name} · {}", ratings[side]),
            (_, None, Some(ratings)) => format!("You · {}", ratings[side]),
            (_, Some(name), None) if name != side.to_string() => format!("{side} · {name}"),
            _ if options.lone_person().is_some() => format!("{side} · you"),
            _ => side.to_string(),
        };
        Plate {
            name,
            clock: self.contest.clock.as_ref().map(|clock| clock.face(side)),
        }
    }

    fn subtitle(&self) -> String {
        let options = &self.contest.options;
        let kind = match Side::BOTH.map(|side| options.is_person(side)) {
            _ if self.rival.is_some() => "conquest",
            _ if self.host.is_some() => self.contest.game.level().about.trim_end_matches('.'),
            [true, true] if options.rated => "rated hot-seat",
            [true, true] => "hot-seat",
            [false, false] => "the computer plays itself",
            _ if options.rated => "rated, against the computer",
            _ => "against the computer",
        };
        let is_thinking = self
            .contest
            .mover()
            .is_some_and(|side| !options.is_person(side) && !self.contest.is_waiting);
        format!(
            "Chess · {kind} · {}{}",
            self.contest.standing(),
            if is_thinking { " · thinking…" } else { "" }
        )
    }
}
