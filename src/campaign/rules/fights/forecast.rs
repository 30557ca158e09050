//! What the players of the next fight can expect of each way to settle it, without each other's secrets.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::dice_table::DiceTable;
use super::duel_armies::duel_armies;
use super::queue::next_fight_sides;
use super::trials::Trials;
use crate::battle::odds::{KeepGoing, Trial};
use crate::battle::{self, Secrets, Side};
use crate::campaign::rules::military;
use crate::campaign::state::{Campaign, RealmId};
use crate::campaign::text;
use crate::chess::{self, BUDGET, Catalogue, Computer, Game, Strength};
use crate::dice::Dice;

pub const TRIAL_DUELS: u32 = 20;
/// How many fights are rolled to find what the dice cost.
const TRIAL_ROLLS: u32 = 200;

/// It is made of nothing but what every human in the fight would see in its battle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FightForecast {
    pub battle: Prospect,
    pub dice: Prospect,
    pub table: DiceTable,
    /// With the pieces that the duel will have.
    pub duel: chess::Level,
    pub secrets: Secrets,
}

/// How one way of settling a fight is likely to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prospect {
    /// In percent.
    pub attacker_wins: u32,
    /// The attacker's and the defender's, on average.
    pub dead: [u32; 2],
}

impl FightForecast {
    /// `None` unless a fight waits that is open to choice.
    pub fn of(campaign: &Campaign, keep_going: KeepGoing) -> Option<Self> {
        let (level, secrets) = next_battle(campaign)?;
        let (trials, duel) = known_duel(campaign, &secrets.withhold_from(&level), keep_going)?;
        let table = DiceTable::new(trials);
        let (trials, mut dice) = (table.trials(), Dice::new(0));
        let rolls: Vec<_> = (0..TRIAL_ROLLS).map(|_| table.roll(&mut dice)).collect();
        let mean = |total: u32, count: u32| (total + count / 2) / count;
        let battle = Prospect {
            attacker_wins: mean(100 * trials.wins(Side::Attacker), trials.count()),
            dead: Side::ARMIES.map(|side| {
                let dead = trials.runs().iter().map(|run| run.losses(side).dead);
                mean(dead.sum(), trials.count())
            }),
        };
        let dice = Prospect {
            attacker_wins: table.chance(Side::Attacker),
            dead: Side::ARMIES.map(|side| {
                let dead = rolls
                    .iter()
                    .map(|roll| roll.dead(side, trials.started(side)));
                mean(dead.sum(), TRIAL_ROLLS)
            }),
        };
        Some(Self {
            battle,
            dice,
            table,
            duel,
            secrets,
        })
    }
}

/// The next fight as a game with the built-in pieces. They are those of its forecast, and against
/// the computer, whatever the secret plans add to a side's strength is added to its morale.
pub fn duel_level(campaign: &Campaign, keep_going: KeepGoing) -> Option<chess::Level> {
    let (level, secrets) = next_battle(campaign)?;
    let known = secrets.withhold_from(&level);
    let (known_trials, mut duel) = known_duel(campaign, &known, keep_going)?;
    // Two humans can call a duel off, and would then know what each other's plans are worth.
    let has_human = |realms: &[RealmId]| realms.iter().any(|&realm| campaign.is_human(realm));
    let sides = next_fight_sides(campaign)?;
    if known != level && !sides.iter().all(|side| has_human(&side.realms)) {
        let setup = military::battle_setup(campaign, &level);
        let lead = |trials: &Trials| {
            let [attacker, defender] = trials.strengths();
            (attacker as i32 - defender as i32) * BUDGET as i32 / 100
        };
        let gain = lead(&Trials::of(&setup, Trial::all_cores(), keep_going)) - lead(&known_trials);
        (duel.bonus.white, duel.bonus.black) = (gain.max(0), (-gain).max(0));
    }
    Some(duel)
}

/// The next fight as a battle, and what of it some human who is in it does not know.
fn next_battle(campaign: &Campaign) -> Option<(battle::Level, Secrets)> {
    let fight = (campaign.next_fight()).filter(|fight| fight.is_open_to_choice())?;
    let forces = military::both_sides(campaign, fight)?;
    let sides = next_fight_sides(campaign)?;
    let realms = sides.iter().flat_map(|side| &side.realms).copied();
    let humans: Vec<_> = realms.filter(|&realm| campaign.is_human(realm)).collect();
    let secrets = Secrets(sides.map(|side| side.secrecy_from(&humans)));
    Some((military::battle_level(campaign, fight, &forces).0, secrets))
}

fn known_duel(
    campaign: &Campaign,
    known: &battle::Level,
    keep_going: KeepGoing,
) -> Option<(Trials, chess::Level)> {
    let setup = military::battle_setup(campaign, known);
    let trials = Trials::of(&setup, Trial::all_cores(), keep_going);
    let [white, black] = duel_armies(&setup, &trials);
    let duel = chess::Level {
        about: text::duel_caption(campaign, campaign.next_fight()?),
        ..chess::Level::of_armies(&white, &black)
    };
    Some((trials, duel))
}

/// How many of [`TRIAL_DUELS`] White wins between two equal computers. `None` if it was stopped.
pub fn try_duel(level: &chess::Level, stop: &AtomicBool) -> Option<u32> {
    let catalogue = Catalogue::built_in();
    let start = Game::new(level, &catalogue).ok()?;
    let (mut computer, mut dice, mut wins) = (Computer::new(&catalogue), Dice::new(0), 0);
    for _ in 0..TRIAL_DUELS {
        let mut game = start.clone();
        while game.outcome().is_none() {
            (!stop.load(Ordering::Relaxed)).then_some(())?;
            let (moves, seed) = (Vec::from_iter(game.moves()), dice.bits());
            let line =
                computer.choose(game.position(), &moves, Strength::Club, seed, None, stop)?;
            game.play(line.best).ok()?;
        }
        wins += u32::from(game.outcome()?.winner == Some(chess::Side::White));
    }
    Some(wins)
}
