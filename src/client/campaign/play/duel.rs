//! Duels on the chess screen. One that is under way is saved in its fight, move by move.

use bevy::prelude::World;

use super::{Scene, Session, resume};
use crate::campaign::rules::fights::SettleMethod;
use crate::campaign::state::{Campaign, Difficulty, DuelSoFar, Ruler, SideLosses};
use crate::chess::{Catalogue, Game, Level, MatchOptions, Outcome, PerSide, Side, Strength};
use crate::client::chess::{Host, host_game};
use crate::client::prelude::*;
use crate::files::Saver;

/// Who plays the next fight's duel: a side's first human, or else a computer as able as its ruler.
pub fn players(game: &Campaign, sides: &[SideLosses; 2]) -> MatchOptions {
    let mut options = MatchOptions {
        seed: game.next_fight().and_then(|fight| fight.seed).unwrap_or(0),
        ..MatchOptions::default()
    };
    for (colour, side) in Side::BOTH.into_iter().zip(sides) {
        let rulers = || side.realms.iter().map(|&realm| &game[realm].ruler);
        match rulers().find_map(Ruler::name) {
            Some(name) => options.players[colour] = name.to_owned(),
            None => options.computers[colour] = Some(strength(rulers().next())),
        }
    }
    options
}

fn strength(ruler: Option<&Ruler>) -> Strength {
    match ruler {
        Some(Ruler::Computer(Difficulty::Easy)) => Strength::Casual,
        Some(Ruler::Computer(Difficulty::Hard)) => Strength::Expert,
        Some(Ruler::Computer(Difficulty::Mighty)) => Strength::Master,
        _ => Strength::Club,
    }
}

/// Begins the duel for the next fight, or goes on with it.
pub fn play(shell: &mut Shell, duel: &DuelSoFar, players: MatchOptions, colours: RealmColours) {
    let host = Host {
        keep,
        take_back,
        colours,
    };
    show(shell, &duel.level, duel.outcome, players, host);
}

/// Opens a finished duel, to look through.
pub fn replay(
    shell: &mut Shell,
    level: &Level,
    outcome: Outcome,
    [white, black]: [String; 2],
    colours: RealmColours,
) {
    let host = Host {
        keep: |_, _| true,
        take_back: |world, _| resume(world),
        colours,
    };
    let players = MatchOptions {
        players: PerSide { white, black },
        ..MatchOptions::default()
    };
    show(shell, level, Some(outcome), players, host);
}

fn show(
    shell: &mut Shell,
    level: &Level,
    outcome: Option<Outcome>,
    players: MatchOptions,
    host: Host,
) {
    let Some(mut game) = shell.or_warn(Game::new(level, &Catalogue::built_in())) else {
        return;
    };
    // Neither changes a game that its moves have ended.
    match outcome.map(|outcome| outcome.winner) {
        Some(Some(winner)) => game.resign(winner.other()),
        Some(None) => game.agree_draw(),
        None => {}
    }
    shell.commands.queue(host_game(game, players, host));
    shell.context().request_repaint();
}

fn keep(world: &mut World, game: &Game) -> bool {
    let duel = DuelSoFar {
        level: Level {
            moves: game.moves().collect(),
            ..game.level().clone()
        },
        outcome: game.outcome(),
    };
    store(world, Some(duel))
}

/// A duel that was called off leaves the question open.
fn take_back(world: &mut World, game: &Game) {
    match SettleMethod::duel(game) {
        None => {
            store(world, None);
            if let Some(mut session) = world.get_resource_mut::<Session>() {
                session.ask();
            }
        }
        Some(method) => {
            if let Some(mut session) = world.get_resource_mut::<Session>()
                && matches!(session.scene, Scene::FightPrompt(_))
            {
                session.settle(method);
            }
        }
    }
    resume(world);
}

/// Saves the campaign with this duel in its next fight. Returns whether it could.
fn store(world: &mut World, duel: Option<DuelSoFar>) -> bool {
    let Some(mut session) = world.get_resource_mut::<Session>() else {
        return false;
    };
    if let Some(fight) = session.game.military.waiting.front_mut() {
        fight.duel = duel.map(Box::new);
    }
    session.commit()(world);
    world.resource::<Saver>().failing().is_none()
}
