//! `omenfall dev bench-battle`: how a great battle's simulation and playback compare with watching it.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::cpu_time::timed;
use super::{Context, Outcome};
use crate::battle::{Level, Playback, ROUND, Roster, Setup, fight};
use crate::cli::Failure;
use crate::dice::Dice;
use crate::files::{Document, open_level};

/// How long a round takes to watch at normal speed.
const ROUND_SECONDS: f64 = 2.0;
const SEEKS: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(default_value = "great-host")]
    level: String,
    /// A smaller battle, to see how the cost of a round grows
    #[arg(long, value_name = "LEVEL")]
    against: Option<String>,
    /// How many seeds to fight, from 1
    #[arg(long, default_value_t = 3)]
    runs: u64,
}

/// What fighting a level with its log took, over all the runs.
#[derive(Default)]
struct Cost {
    seconds: f64,
    rounds: f64,
    /// The units on the field as each round starts, added up.
    unit_rounds: f64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let roster = Roster::built_in()?;
    let level = open_level(
        &context.home,
        &arguments.level,
        &mut context.notices,
        Level::parse,
    )?;

    let asked = Instant::now();
    let setup = Arc::new(Setup::new(&level, &roster)?);
    let mut playback = Playback::start(setup.clone(), 1);
    while playback.ready_until() == 0 && playback.is_being_fought() {
        thread::sleep(Duration::from_millis(1));
        playback.poll();
    }
    let waited = asked.elapsed().as_millis();
    drop(playback);
    context.say(format!("First round ready to watch after {waited} ms"))?;

    context.say(" units  seed  rounds   with log  x playback  without log  slowest seek")?;
    let great = measure(&setup, arguments.runs, context)?;
    if let Some(smaller) = &arguments.against {
        let level = open_level(&context.home, smaller, &mut context.notices, Level::parse)?;
        let small = measure(
            &Arc::new(Setup::new(&level, &roster)?),
            arguments.runs,
            context,
        )?;
        let ratio = great.seconds / small.seconds;
        context.say(format!(
            "Great against small: a round costs {:.1} times as much, and {:.2} times for each unit",
            ratio * small.rounds / great.rounds,
            ratio * small.unit_rounds / great.unit_rounds,
        ))?;
    }
    let peak = peak_memory().unwrap_or_else(|| "not known on this system".into());
    context.say(format!("Peak memory: {peak}"))
}

fn measure(setup: &Arc<Setup>, runs: u64, context: &mut Context) -> Result<Cost, Failure> {
    let mut cost = Cost::default();
    for seed in 1..=runs {
        let (outcome, bare) = timed(|| fight(setup, seed));
        let (playback, logged) = timed(|| Playback::record(setup.clone(), seed));
        let rounds = f64::from(playback.ready_until()) / f64::from(ROUND);
        context.say(format!(
            "{:6} {seed:5} {:7} {logged:8.3} s {:11.0} {bare:10.3} s {:10.1} ms",
            outcome.attacker.started + outcome.defender.started,
            outcome.rounds,
            rounds * ROUND_SECONDS / logged,
            slowest_seek(&playback) * 1e3,
        ))?;
        let starts = playback
            .report()
            .course
            .iter()
            .take(outcome.rounds as usize);
        cost.unit_rounds += starts
            .map(|(_, [a, b])| f64::from(a.units + b.units))
            .sum::<f64>();
        cost.seconds += logged;
        cost.rounds += rounds;
    }
    Ok(cost)
}

fn slowest_seek(playback: &Playback) -> f64 {
    let (mut scene, mut dice) = (playback.opening(), Dice::new(1));
    let ticks = (0..SEEKS).map(|_| dice.below(playback.ready_until() as usize) as u32);
    ticks
        .map(|tick| timed(|| playback.seek(&mut scene, tick)).1)
        .fold(0.0, f64::max)
}

fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(format!("{} MB", kilobytes / 1024))
}
