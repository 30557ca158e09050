//! Random campaigns that check themselves, for the tests and for `omenfall dev soak-campaign`.

mod invariants;
mod random_player;

use std::sync::Arc;

use strum::{IntoEnumIterator, VariantArray};

use crate::battle::magic::{Path, Research};
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::content::Rules;
use crate::campaign::map::{Map, MapRecipe};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::units;
use crate::campaign::save::Save;
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::state::{Campaign, Difficulty, Fight, RealmId, Ruler, Team, Whereabouts};
use crate::campaign::turn::{self, Progress};
use crate::chess;
use crate::dice::Dice;
use crate::files::{Document, Source};

/// The chance that a month is played a second time, from a save made at one of its fights.
const REPLAYS: i32 = 12;

#[derive(Debug, thiserror::Error)]
#[error("turn {turn}: {broken}")]
pub struct BrokenInvariant {
    turn: u32,
    broken: String,
}

/// Plays a random game, in which computer rulers and random players take turns at each realm.
pub fn soak(rules: &Arc<Rules>, seed: u64, turns: u32) -> Result<Campaign, BrokenInvariant> {
    let mut dice = Dice::new(seed);
    let mut game = random_game(rules, &mut dice).map_err(|refusal| BrokenInvariant {
        turn: 0,
        broken: refusal.to_string(),
    })?;
    let randomness: Vec<_> = game
        .players()
        .map(|_| [0, 30, 100][dice.below(3)])
        .collect();
    while game.turn <= turns && game.religion.winner.is_none() {
        let turn = game.turn;
        play_month(&mut game, &randomness, &mut dice)
            .map_err(|broken| BrokenInvariant { turn, broken })?;
    }
    Ok(game)
}

/// Half of all games start rich and learned, so that the rules of the late game are met too.
fn random_game(rules: &Arc<Rules>, dice: &mut Dice) -> Result<Campaign, Refusal> {
    let realms = 2 + dice.below(5);
    let map = Map::of_recipe(MapRecipe {
        realms,
        provinces: realms * 12 + dice.below(12),
        seed: None,
    });
    let mut setup = GameSetup::of_computers(&map, rules, dice.bits());
    setup.independents = dice.range(0..=6);
    let mut nations: Vec<_> = rules.realm_nations().cloned().collect();
    dice.shuffle(&mut nations);
    let has_teams = realms > 2 && dice.chance(30);
    for (seat, (player, nation)) in (0..).zip(setup.players.iter_mut().zip(nations)) {
        player.nation = nation;
        player.ruler =
            Ruler::Computer(Difficulty::VARIANTS[dice.below(Difficulty::VARIANTS.len())]);
        if has_teams {
            (player.team, player.is_disciple) = (Team(seat / 2 + 1), seat % 2 == 1);
        }
    }
    let mut game = setup::new_game(&map, &setup, rules.clone())?;
    if dice.chance(50) {
        game.players()
            .for_each(|realm| endow(&mut game, realm, dice));
    }
    Ok(game)
}

fn endow(game: &mut Campaign, realm: RealmId, dice: &mut Dice) {
    game[realm].gold += 3_000;
    game[realm].research = Research::everywhere(dice.range(5..=9) as u8);
    Path::iter()
        .filter(|&path| path != Path::Holy)
        .for_each(|path| game[realm].add_gems(path, 400));
    let rules = game.rules.clone();
    let (kinds, items) = (
        Vec::from_iter(rules.roster.units.keys()),
        Vec::from_iter(rules.data.recipes.keys()),
    );
    for _ in 0..8 {
        game[realm]
            .vault
            .extend(dice.pick(&items).map(|&item| item.clone()));
        let (Some(capital), Some(kind)) = (game[realm].capital, dice.pick(&kinds)) else {
            return;
        };
        if !rules[&kind.as_str().into()].can_live(game[capital].is_sea()) {
            continue;
        }
        let id =
            units::raise_commander(game, realm, &kind.as_str().into(), Whereabouts::In(capital));
        for path in Path::iter().filter(|_| dice.chance(35)) {
            game[id].paths[path] = 7;
        }
    }
}

fn play_month(game: &mut Campaign, randomness: &[i32], dice: &mut Dice) -> Result<(), String> {
    for (realm, &randomness) in game.players().zip(randomness) {
        if game[realm].fell.is_none() && dice.chance(randomness) {
            random_player::play_realm(game, realm, dice)?;
        } else {
            ai::play_realm_as(game, realm, AiRuler::Computer(Difficulty::Hard))
                .map_err(|refusal| format!("a command that a view took was refused: {refusal}"))?;
        }
    }
    let (is_replayed, mut twin) = (dice.chance(REPLAYS), None);
    while turn::advance(game) == Progress::Fight {
        if is_replayed && twin.is_none() && dice.chance(40) {
            twin = Some((reloaded(game)?, dice.clone()));
        }
        settle(game, dice)?;
    }
    if let Some((mut twin, mut dice)) = twin {
        settle(&mut twin, &mut dice)?;
        while turn::advance(&mut twin) == Progress::Fight {
            settle(&mut twin, &mut dice)?;
        }
        if written(&twin)? != written(game)? {
            return Err("the month ended differently after saving and loading".into());
        }
    }
    invariants::check(game)
}

fn settle(game: &mut Campaign, dice: &mut Dice) -> Result<(), String> {
    let is_open = game.next_fight().is_some_and(Fight::is_open_to_choice);
    // Dice and duels are rare, since each costs dozens of trial battles.
    let method = match dice.below(60) {
        0 if is_open => SettleMethod::Dice,
        1 if is_open => duel(game, dice)?,
        _ => SettleMethod::Battle,
    };
    fights::settle(game, method);
    Ok(())
}

fn duel(game: &Campaign, dice: &mut Dice) -> Result<SettleMethod, String> {
    let level = fights::duel_level(game, &|| true).ok_or("a fight has no duel")?;
    let mut duel = chess::Game::new(&level, &chess::Catalogue::built_in())
        .map_err(|problem| problem.to_string())?;
    for _ in 0..dice.below(200) {
        if let Some(&choice) = dice.pick(&duel.legal_moves()) {
            duel.play(choice).map_err(|refusal| refusal.to_string())?;
        }
    }
    if duel.outcome().is_none() {
        duel.resign(chess::Side::BOTH[dice.below(2)]);
    }
    SettleMethod::duel(&duel).ok_or_else(|| "a finished duel settles nothing".into())
}

fn written(game: &Campaign) -> Result<String, String> {
    Save::of(game).to_ron().map_err(|error| error.to_string())
}

fn reloaded(game: &Campaign) -> Result<Campaign, String> {
    let text = written(game)?;
    let loaded =
        Save::open(&Source::new("the save", text.clone())).map_err(|error| error.to_string())?;
    if written(&loaded)? == text {
        Ok(loaded)
    } else {
        Err("a save changed on being loaded".into())
    }
}
