//! `omenfall dev balance`: every nation against every other, with generated armies.

use std::sync::Arc;

use rayon::prelude::*;

use crate::battle::{Level, Roster, Setup, Side, fight, generate};
use crate::cli::{Context, Failure, Outcome};

/// The shares of its battles, in percent, that each nation should win.
const FAIR_WIN_PERCENT: std::ops::RangeInclusive<u32> = 35..=65;

#[derive(clap::Args)]
pub struct Arguments {
    /// The budgets of the armies
    #[arg(long, value_delimiter = ',', default_values_t = [1500, 4000, 10_000])]
    budgets: Vec<i64>,
    /// Battles for each pair of nations in each role, each with new armies
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also show how often armies with each unit won
    #[arg(long)]
    units: bool,
}

/// One battle, by the places of its nations in the roster.
struct BattleResult {
    winner: usize,
    loser: usize,
    /// The types in the winning army, and in the losing one.
    types: [Vec<String>; 2],
}

pub fn run(arguments: Arguments, context: &mut Context) -> Outcome {
    let roster = Roster::load(&context.home, &mut context.notices)?;
    let nations: Vec<&str> = roster.nations.keys().map(String::as_str).collect();
    let all = 0..nations.len();
    let pairs = all.clone().flat_map(|one| {
        all.clone()
            .filter(move |&other| other != one)
            .map(move |other| (one, other))
    });
    let fixtures: Vec<(usize, usize)> = pairs
        .flat_map(|pair| std::iter::repeat_n(pair, arguments.runs as usize))
        .collect();
    let mut unfair = Vec::new();
    for &budget in &arguments.budgets {
        let seed = |n: usize| (u64::from(arguments.seed) << 32) + 2 * n as u64;
        let progress = context.progress(fixtures.len() as u64);
        let results = fixtures
            .par_iter()
            .enumerate()
            .map(|(n, &pair)| fight_pair(&roster, &nations, pair, budget, seed(n)))
            .inspect(|_| progress.inc(1));
        let results: Vec<BattleResult> = results.collect::<Result<_, _>>()?;
        drop(progress);
        let heading: String = nations
            .iter()
            .map(|nation| format!("{nation:>11}"))
            .collect();
        context.say(format!(
            "\n{:<12}{heading}{:>11}",
            format!("{budget} gold"),
            "All"
        ))?;
        for (one, nation) in nations.iter().enumerate() {
            let cell = |other| {
                if other == one {
                    "-".into()
                } else {
                    format!("{}%", win_rate(&results, one, Some(other)))
                }
            };
            let cells: String = all
                .clone()
                .map(|other| format!("{:>11}", cell(other)))
                .collect();
            let overall = win_rate(&results, one, None);
            context.say(format!("{nation:<12}{cells}{overall:>10}%"))?;
            if !FAIR_WIN_PERCENT.contains(&overall) {
                unfair.push(format!("{nation} wins {overall}% at {budget}"));
            }
        }
        if arguments.units {
            show_units(&results, &roster, context)?;
        }
    }
    if unfair.is_empty() {
        Ok(())
    } else {
        Err(Failure::new(unfair.join("; ")))
    }
}

fn fight_pair(
    roster: &Roster,
    nations: &[&str],
    (one, other): (usize, usize),
    budget: i64,
    seed: u64,
) -> Result<BattleResult, Failure> {
    let level = Level {
        attacker: generate::army(roster, nations[one], budget, seed),
        defender: generate::army(roster, nations[other], budget, seed + 1),
        ..Level::default()
    };
    let won = fight(&Arc::new(Setup::new(&level, roster)?), seed).winner;
    let types = [won, won.enemy()].map(|side| {
        let army = level.army(side);
        let commanders = army.commanders.iter().map(|commander| &commander.unit);
        commanders
            .chain(army.all_squads().map(|squad| &squad.unit))
            .cloned()
            .collect()
    });
    let (winner, loser) = if won == Side::Attacker {
        (one, other)
    } else {
        (other, one)
    };
    Ok(BattleResult {
        winner,
        loser,
        types,
    })
}

fn percent(won: usize, lost: usize) -> u32 {
    ((200 * won + won + lost) / (2 * (won + lost)).max(1)) as u32
}

/// Against one nation, or against all.
fn win_rate(results: &[BattleResult], nation: usize, against: Option<usize>) -> u32 {
    let is_foe = |other| against.is_none_or(|foe| foe == other);
    let won = results
        .iter()
        .filter(|result| result.winner == nation && is_foe(result.loser));
    let lost = results
        .iter()
        .filter(|result| result.loser == nation && is_foe(result.winner));
    percent(won.count(), lost.count())
}

fn show_units(results: &[BattleResult], roster: &Roster, context: &mut Context) -> Outcome {
    for (name, nation) in &roster.nations {
        let rate = |unit: &String| {
            let [won, lost] = [0, 1].map(|n| {
                results
                    .iter()
                    .filter(|result| result.types[n].contains(unit))
                    .count()
            });
            (won + lost > 0).then(|| format!("{unit} {}% of {}", percent(won, lost), won + lost))
        };
        let rates: Vec<String> = nation
            .troops
            .iter()
            .chain(&nation.commanders)
            .filter_map(rate)
            .collect();
        context.say(format!("{name}: {}", rates.join(", ")))?;
    }
    Ok(())
}
