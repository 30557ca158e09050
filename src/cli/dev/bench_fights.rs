//! `omenfall dev bench-fights`: how nearly dice and duels agree with the battles that they stand for.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::cpu_time::timed;
use crate::battle::odds::{Odds, Trial};
use crate::battle::{Level, Roster, Setup, Side, generate};
use crate::campaign::rules::fights::{self, DiceTable, TRIAL_DUELS, Trials};
use crate::chess;
use crate::cli::battle::DiceOdds;
use crate::cli::{Context, Outcome};
use crate::dice::Dice;

/// How far apart two chances may be, in points.
const TOLERANCE: f64 = 15.0;
/// A fight is close if the attacker wins so many of its screening battles.
const CLOSE: std::ops::RangeInclusive<u32> = 2..=10;
const SCREENING_RUNS: u32 = 12;
const DICE_RUNS: u32 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many close fights to make
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    fights: u32,
    /// Battles of each, to find its true chance
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    runs: u32,
    /// Also play each as a duel between two Club computers
    #[arg(long)]
    duels: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let roster = Roster::load(&context.home, &mut context.notices)?;
    let mut dice = Dice::new(arguments.seed);
    let (mut chances, mut losses, mut duels, mut times) = (vec![], vec![], vec![], vec![]);
    for _ in 0..arguments.fights {
        let setup = std::iter::repeat_with(|| close_fight(&roster, &mut dice));
        let setup = setup.flatten().next().expect("it is endless");
        let battle = Odds::gather(&setup, trial(arguments.runs, &mut dice), &|| true).summary();
        let by_dice = DiceOdds::gather(&setup, trial(DICE_RUNS, &mut dice), &|| true);
        let [attacker, defender] = Side::ARMIES.map(|side| battle.of(side));
        let (in_battle, at_table) = (attacker.wins.share, by_dice.attacker.wins.share);
        chances.push(100.0 * (in_battle - at_table).abs());
        for (army, rolled) in [(attacker, &by_dice.attacker), (defender, &by_dice.defender)] {
            let gap = (army.dead.mean - rolled.dead.mean).abs();
            losses.push(100.0 * gap / f64::from(army.started));
        }
        let mut line = format!(
            "{:>10} {:>3} against {:>10} {:>3}: battle {:>3.0}%, dice {:>3.0}%",
            attacker.name,
            attacker.started,
            defender.name,
            defender.started,
            100.0 * in_battle,
            100.0 * at_table
        );
        if arguments.duels {
            let (table, time) = timed(|| DiceTable::new(Trials::of(&setup, ONE_THREAD, &|| true)));
            let [white, black] = fights::duel_armies(&setup, table.trials());
            let level = chess::Level::of_armies(&white, &black);
            let wins = fights::try_duel(&level, &AtomicBool::new(false)).unwrap_or(0);
            let on_board = 100.0 * f64::from(wins) / f64::from(TRIAL_DUELS);
            duels.push((100.0 * in_battle - on_board).abs());
            times.push(time);
            line += &format!(", duel {on_board:>3.0}%");
        }
        context.say(line)?;
    }
    let within = chances.iter().filter(|&&gap| gap <= TOLERANCE).count();
    context.say(format!(
        "Dice are within {TOLERANCE} points of the battle in {within} of {} fights",
        chances.len()
    ))?;
    for (name, figures) in [
        ("Gap in the chance by dice, in points", chances),
        ("Gap in the dead by dice, in percent of the army", losses),
        ("Gap in the chance by duel, in points", duels),
        ("CPU seconds to make the pools", times),
    ] {
        if let Some(spread) = spread(figures) {
            context.say(format!("{name}: {spread}"))?;
        }
    }
    Ok(())
}

const ONE_THREAD: NonZeroUsize = NonZeroUsize::MIN;

fn trial(runs: u32, dice: &mut Dice) -> Trial {
    Trial {
        first_seed: dice.bits(),
        runs,
        threads: ONE_THREAD,
    }
}

/// Generated armies of two nations, with the defender's budget halved in on a close fight.
fn close_fight(roster: &Roster, dice: &mut Dice) -> Option<Arc<Setup>> {
    let nations: Vec<_> = roster.nations.keys().collect();
    let (attacker, defender) = (*dice.pick(&nations)?, *dice.pick(&nations)?);
    let (budget, seed) = (i64::from(dice.range(400..=2000)), dice.bits());
    let attacker = generate::army(roster, attacker, budget, dice.bits());
    let (mut least, mut most) = (budget / 2, 3 * budget / 2);
    while most - least > budget / 20 {
        let middle = least.midpoint(most);
        let level = Level {
            attacker: attacker.clone(),
            defender: generate::army(roster, defender, middle, seed),
            ..Level::default()
        };
        let setup = Arc::new(Setup::new(&level, roster).ok()?);
        let odds = Odds::gather(&setup, trial(SCREENING_RUNS, dice), &|| true);
        match odds.wins(Side::Attacker).count {
            wins if CLOSE.contains(&wins) => return Some(setup),
            wins if wins < *CLOSE.start() => most = middle,
            _ => least = middle,
        }
    }
    None
}

fn spread(mut figures: Vec<f64>) -> Option<String> {
    figures.sort_by(f64::total_cmp);
    let most = figures.last()?;
    let [median, high] = [50, 90].map(|part| figures[(figures.len() * part).div_ceil(100) - 1]);
    Some(format!(
        "median {median:.1}, 9 in 10 within {high:.1}, at most {most:.1}"
    ))
}
