//! `omenfall dev bench-battle`: how a great battle's simulation and playback compare with watching it.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::cpu_time::timed;
use super::{Context, Outcome};
use crate::battle::{Level, Playback, ROUND, Roster, Setup, Side, fight};
use crate::dice::Dice;
use crate::files::{Document, open_level};

/// How long a round takes to watch at normal speed.
const ROUND_SECONDS: f64 = 2.0;
const SEEKS: usize = 200;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(default_value = "great-host")]
    level: String,
    /// How many seeds to fight, from 1
    #[arg(long, default_value_t = 3)]
    runs: u64,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let level = open_level(
        &context.home,
        &arguments.level,
        &mut context.notices,
        Level::parse,
    )?;
    let roster = Roster::built_in()?;

    let asked = Instant::now();
    let great = Arc::new(Setup::new(&level, &roster)?);
    let mut playback = Playback::start(great.clone(), 1);
    while playback.ready_until() == 0 {
        thread::sleep(Duration::from_millis(1));
        playback.poll();
    }
    context.say(format!(
        "First round ready to watch after {} ms\n",
        asked.elapsed().as_millis()
    ))?;
    drop(playback);

    let small = Arc::new(Setup::new(&a_tenth_of(level), &roster)?);
    context.say(" units  seed  rounds  with log  x playback  without log  ns per unit and round  slowest seek")?;
    let mut costs = Vec::new();
    for setup in [&great, &small] {
        let (mut seconds, mut unit_rounds) = (0.0, 0.0);
        for seed in 1..=arguments.runs {
            let (playback, logged) = timed(|| Playback::record(setup.clone(), seed));
            let (outcome, bare) = timed(|| fight(setup, seed));
            let on_field = playback
                .report()
                .course
                .iter()
                .take(outcome.rounds as usize)
                .map(|(_, [a, b])| f64::from(a.units + b.units))
                .sum::<f64>();
            let watched = f64::from(playback.ready_until()) / f64::from(ROUND) * ROUND_SECONDS;
            context.say(format!(
                "{:6} {seed:5} {:7} {logged:7.2} s {:11.0} {bare:10.2} s {:22.0} {:10.1} ms",
                Side::ARMIES
                    .map(|side| outcome.of(side).started)
                    .iter()
                    .sum::<u32>(),
                outcome.rounds,
                watched / logged,
                logged * 1e9 / on_field,
                slowest_seek(&playback) * 1e3,
            ))?;
            (seconds, unit_rounds) = (seconds + logged, unit_rounds + on_field);
        }
        costs.push(seconds / unit_rounds);
    }
    context.say(format!(
        "\nTime per unit and round, great against small: {:.2}x",
        costs[0] / costs[1]
    ))?;
    context.say(format!(
        "Peak memory: {}",
        peak_memory().unwrap_or_else(|| "not known on this system".into())
    ))
}

/// The same armies with a tenth of the troops in each squad, and of the commanders who lead none.
fn a_tenth_of(mut level: Level) -> Level {
    for side in Side::ARMIES {
        let commanders = &mut level.army_mut(side).commanders;
        let mut alone = (0..).map(|n| n % 10 == 0);
        commanders.retain(|commander| !commander.squads.is_empty() || alone.next() == Some(true));
        for squad in commanders
            .iter_mut()
            .flat_map(|commander| &mut commander.squads)
        {
            squad.count = squad.count.div_ceil(10);
        }
    }
    level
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
