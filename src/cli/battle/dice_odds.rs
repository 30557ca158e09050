//! `omenfall battle odds --by dice`: a level's armies settled as a campaign's dice would settle them.

use std::sync::Arc;

use serde::Serialize;

use crate::battle::odds::{Chance, KeepGoing, Spread, Trial};
use crate::battle::{Setup, Side};
use crate::campaign::rules::fights::{DiceTable, Trials};
use crate::dice::Dice;
use crate::files::one_line;

/// It is the shape of the JSON.
#[derive(Serialize)]
pub struct DiceOdds {
    runs: u32,
    attacker_wins: u32,
    defender_wins: u32,
    seed: u64,
    /// How many trial battles the pools were made from.
    trials: u32,
    rounds: Spread,
    pub attacker: DiceArmy,
    pub defender: DiceArmy,
}

#[derive(Serialize)]
pub struct DiceArmy {
    name: String,
    started: u32,
    trial_wins: u32,
    size: u32,
    str: u32,
    pub wins: Chance,
    pub dead: Spread,
}

impl DiceOdds {
    /// Run `i` has the seed `trial.first_seed + i`.
    pub fn gather(setup: &Arc<Setup>, trial: Trial, keep_going: KeepGoing) -> Self {
        let table = DiceTable::new(Trials::of(setup, trial.threads, &|| true));
        let trials = table.trials();
        let roll = |run: u32| {
            let fight = table.roll(&mut Dice::new(trial.first_seed.wrapping_add(run.into())));
            let dead = Side::ARMIES.map(|side| fight.dead(side, trials.started(side)));
            (fight.winner, fight.rounds.len(), dead)
        };
        let fights = (0..trial.runs).map(roll).take_while(|_| keep_going());
        let fights: Vec<_> = fights.collect();
        let runs = fights.len() as u32;
        let [attacker, defender] = Side::ARMIES.map(|side| {
            let wins = fights.iter().filter(|(winner, ..)| *winner == side).count();
            DiceArmy {
                name: setup.army_name(side),
                started: trials.started(side),
                trial_wins: trials.wins(side),
                size: table.size(side),
                str: table.str(side),
                wins: Chance::new(wins as u32, runs),
                dead: Spread::of(fights.iter().map(|(.., dead)| dead[side as usize].into())),
            }
        });
        Self {
            runs,
            attacker_wins: attacker.wins.count,
            defender_wins: defender.wins.count,
            seed: trial.first_seed,
            trials: trials.count(),
            rounds: Spread::of(fights.iter().map(|&(_, rounds, _)| rounds as i64)),
            attacker,
            defender,
        }
    }

    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![
            format!(
                "{} runs by dice from seed {}; ranges in brackets are 95% confidence intervals",
                self.runs, self.seed
            ),
            format!("Rounds: {}", self.rounds),
        ];
        for (side, army) in Side::ARMIES
            .into_iter()
            .zip([&self.attacker, &self.defender])
        {
            let (name, role) = (one_line(&army.name), side.key());
            lines.extend([
                format!(
                    "\n{name} ({role}, {} units) wins {}: {}",
                    army.started, army.wins.count, army.wins
                ),
                format!(
                    "  Size {} and STR {}, for winning {} of {} trial battles",
                    army.size, army.str, army.trial_wins, self.trials
                ),
                format!("  Dead: {}", army.dead),
            ]);
        }
        lines
    }
}
