//! The conquest's screens: a new run, the road, the army, the rewards and the end.

mod arranging;
mod ending;
mod landscape;
mod map;
mod new_run;
mod parts;
mod portrait;
mod rewards;
mod road;

use std::path::Path;

use bevy::prelude::*;

use super::play::{self, Host, Rival};
use super::{ChessScreen, enter};
use crate::chess::conquest::{
    Command, Event, PLAYER, Place, Rules, Run, RunPhase, SAVES_FOLDER, SavedRun,
};
use crate::chess::profile::{Finish, Profiles};
use crate::chess::{Catalogue, Game, Square};
use crate::client::host::{self, Link};
use crate::client::prelude::*;
use crate::client::profile;
use crate::client::shell::Toast;
use crate::files::{Document, Home, LoadError, Saver, Source};
#[cfg(target_family = "wasm")]
pub use new_run::with_seed;
pub use parts::introduce;
pub use portrait::show_portrait;

pub(super) fn plugin(app: &mut App) {
    app.add_opener(open).add_plugins(new_run::plugin);
    app.add_menu_entry(MenuEntry {
        mode: Screen::Chess,
        order: 0,
        name: "chess-conquest",
        label: "Conquest",
        hint: "Twelve games along a road, with an army that grows",
        start: carry_on,
    });
    app.add_systems(
        EguiPrimaryContextPass,
        show.in_set(Pass::Screen)
            .run_if(in_state(ChessScreen::Conquest).and_then(resource_exists::<RunScreen>)),
    );
}

/// A run, and all that its screens keep about it.
#[derive(Resource)]
struct RunScreen {
    run: Run,
    /// The fight in progress.
    game: Option<Game>,
    autosave: Autosave,
    /// The stage and place that the panel describes. Its region is the one on the map.
    selected: (usize, usize),
    is_arranging: bool,
    is_abandoning: bool,
    /// The square whose unit is about to be moved, while the army is arranged.
    held: Option<Square>,
    /// What the last fight or reward came to.
    news: Vec<Event>,
    /// The levels and armies that this run has opened.
    unlocked: Vec<&'static str>,
}

/// Goes to the current player's run, or to the start of a new one.
fn carry_on(world: &mut World) {
    let (home, mut notices) = (world.resource::<Home>().clone(), Vec::new());
    world.resource::<Saver>().flush();
    let id = Profiles::load(&home, &mut notices).current().current_run;
    match id.and_then(|id| SavedRun::find(&home, id, &mut notices)) {
        Some((path, run, game)) => resume(world, &path, run, game),
        None => enter(world, ChessScreen::NewRun),
    }
    world.write_message_batch(notices.iter().map(Toast::from));
}

fn open(source: &Source, world: &mut World) -> Option<Result<(), LoadError>> {
    (source.kind() == Some(SavedRun::KIND)).then(|| {
        let (run, game) = SavedRun::open(source)?;
        resume(world, Path::new(&source.name), run, game);
        Ok(())
    })
}

fn resume(world: &mut World, path: &Path, run: Run, game: Option<Game>) {
    let autosave = Autosave::continuing(SAVES_FOLDER, path, world.resource());
    let is_fighting = game.is_some();
    world.insert_resource(RunScreen::new(run, game, autosave));
    if is_fighting {
        fight(world);
    } else {
        enter(world, ChessScreen::Conquest);
    }
}

/// Makes a new run the current player's.
fn begin(run: Run) -> impl FnOnce(&mut World) {
    move |world| {
        profile::update_in(world, |profiles| {
            profiles.current_mut().current_run = Some(run.id);
        });
        let screen = RunScreen::new(run, None, Autosave::new(SAVES_FOLDER));
        screen.save()(world);
        world.insert_resource(screen);
        enter(world, ChessScreen::Conquest);
    }
}

/// Goes to the board for the run's fight, from its start or from where it was left.
fn fight(world: &mut World) {
    let screen = world.resource::<RunScreen>();
    let Some(place) = screen.run.fight().cloned() else {
        return;
    };
    let fresh = || Game::new(&screen.run.level_at(&place), &Catalogue::built_in());
    let (seed, lives) = (screen.run.game_seed(), screen.run.lives());
    let host = Host {
        keep: |world, game| {
            keep(world, game);
            // A failed save is told and tried again by the autosave.
            true
        },
        take_back: |world, _| enter(world, ChessScreen::Conquest),
        colours: RealmColours([1, 2]),
    };
    match screen.game.clone().map_or_else(fresh, Ok) {
        Ok(game) => play::host_fight(world, game, Rival { place, lives }, seed, host),
        Err(problem) => _ = world.write_message(Toast::warning(problem)),
    }
}

/// Saves the fight after each move. Its result enters the run at once, so leaving cannot undo it.
fn keep(world: &mut World, game: &Game) {
    let mut screen = world.resource_mut::<RunScreen>();
    let Some(strength) = screen.run.fight().map(|place| place.strength) else {
        return;
    };
    let Some(outcome) = game.outcome() else {
        screen.game = Some(game.clone());
        return screen.save()(world);
    };
    let (id, army) = (screen.run.id, screen.run.starting_army.clone());
    let finish = Finish::of(PLAYER, outcome.winner);
    profile::update_in(world, |profiles| {
        if let Some(player) = profiles.playing_run(id) {
            player.record_game(strength, &army, finish);
        }
    });
    obey(Command::Finish(finish))(world);
}

/// Applies a command to the run, saves it, and goes wherever it leads.
fn obey(command: Command) -> impl FnOnce(&mut World) {
    move |world| {
        let mut screen = world.resource_mut::<RunScreen>();
        let events = match screen.run.apply(command) {
            Ok(events) => events,
            Err(refusal) => {
                world.write_message(Toast::news(refusal));
                world.write_message(Sound::Refuse);
                return;
            }
        };
        (screen.game, screen.held) = (None, None);
        if !events.is_empty() {
            (screen.news, screen.selected) = (events, first_choice(&screen.run));
        }
        screen.save()(world);
        record_ending(world);
        match command {
            Command::Fight(_) => fight(world),
            Command::Take(_) => _ = world.write_message(Sound::Horn),
            Command::Finish(_) | Command::Abandon => {}
            _ => _ = world.write_message(Sound::Move),
        }
    }
}

/// Enters a run that is over in its player's profile.
fn record_ending(world: &mut World) {
    let Some(record) = world.resource::<RunScreen>().run.record() else {
        return;
    };
    let (rules, mut unlocked) = (Rules::built_in(), Vec::new());
    profile::update_in(world, |profiles| {
        if let Some(player) = profiles.playing_run(record.id) {
            let before = rules.open_to(player);
            player.record_run(record);
            unlocked = rules.open_to(player);
            unlocked.retain(|name| !before.contains(name));
        }
    });
    world.resource_mut::<RunScreen>().unlocked = unlocked;
}

/// The fight that the panel describes until the player points out another.
fn first_choice(run: &Run) -> (usize, usize) {
    let stage = run.path.len().min(run.road.len() - 1);
    match run.phase {
        RunPhase::Fight(place) => (stage, place),
        _ => (stage, run.open_places().first().copied().unwrap_or(0)),
    }
}

fn show(mut shell: Shell, mut screen: ResMut<RunScreen>) {
    let screen = &mut *screen;
    let subtitle = format!("Chess · conquest · {}", standing(&screen.run));
    let is_over = screen.run.record().is_some();
    let mut ui = shell.begin_with(&subtitle, |ui| {
        screen.is_abandoning |= !is_over && ui.button("Give up…").named("abandon").clicked();
        let about = "A link that offers a new run with this one’s seed";
        host::link_button(ui, about, || Some(Link::to_conquest(screen.run.seed)));
    });
    let command = match screen.run.phase.clone() {
        RunPhase::Over(ending) => {
            screen.show_ending(&mut ui, &mut shell, ending);
            None
        }
        RunPhase::Reward(offer) => screen.show_rewards(&mut ui, &offer),
        RunPhase::Road if screen.is_arranging => screen.show_arranging(&mut ui),
        RunPhase::Road | RunPhase::Fight(_) => screen.show_road(&mut ui, &mut shell),
    };
    if let Some(command) = command.or(screen.confirm_abandoning(&ui)) {
        shell.commands.queue(obey(command));
        ui.request_repaint();
    }
    if ui.pressed(Hotkey::Cancel) {
        shell.leave();
    }
    report::state(&ui, "conquest", || &screen.run);
}

fn standing(run: &Run) -> String {
    match run.record() {
        Some(record) => format!("ended with {} of {} won", record.wins, run.road.len()),
        None => format!("fight {} of {}", run.path.len() + 1, run.road.len()),
    }
}

impl RunScreen {
    fn new(run: Run, game: Option<Game>, autosave: Autosave) -> Self {
        Self {
            selected: first_choice(&run),
            run,
            game,
            autosave,
            is_arranging: false,
            is_abandoning: false,
            held: None,
            news: Vec::new(),
            unlocked: Vec::new(),
        }
    }

    fn place(&self) -> &Place {
        &self.run.road[self.selected.0].places[self.selected.1]
    }

    /// A command that saves the run as it stands, and makes it what the menu continues.
    fn save(&self) -> impl FnOnce(&mut World) + Send + use<> {
        let label = format!(
            "Conquest: {}, {}",
            self.run.starting_army,
            standing(&self.run)
        );
        let saved = SavedRun::of(&self.run, self.game.as_ref());
        self.autosave
            .save(self.run.starting_army.clone(), label, saved)
    }

    fn confirm_abandoning(&mut self, context: &egui::Context) -> Option<Command> {
        if !self.is_abandoning {
            return None;
        }
        let detail = "It ends here, and your profile keeps the wins that you have.";
        let is_agreed = widgets::confirm(context, "Give up this run?", detail, "Give up")?;
        self.is_abandoning = false;
        is_agreed.then_some(Command::Abandon)
    }
}
