//! `omenfall battle run`: one battle, its losses, and on request its every roll.

use std::path::{self, PathBuf};

use super::{Context, LevelChoice, Outcome};
use crate::battle::{self, Fate, Playback, Replay, Setup, Side};
use crate::cli::{Failure, Force};
use crate::dice::fresh_seed;
use crate::files::{Source, one_line, write_atomic_with};
use crate::text::Label;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelChoice,
    /// Repeat a battle; left out, a seed is drawn and printed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write every event to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Save a replay, which `omenfall FILE` plays
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    guard_outputs(arguments)?;
    let setup = arguments.level.open(context)?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut logged = None;
    if arguments.log.is_some() || arguments.save.is_some() {
        let playback = context.busy("Fighting", || Playback::record(setup.clone(), seed));
        if let Some(path) = &arguments.log {
            write_atomic_with(path, |file| playback.write_json_lines(file))?;
        }
        if let Some((path, recording)) = arguments.save.as_ref().zip(playback.recording()) {
            context.busy("Saving", || recording.save(path))?;
        }
        logged = playback.outcome().cloned();
    }
    let outcome =
        logged.unwrap_or_else(|| context.busy("Fighting", || battle::fight(&setup, seed)));
    if arguments.json {
        context.say_json(&outcome)
    } else {
        context.say(summary(&outcome, &setup))
    }
}

fn guard_outputs(arguments: &Arguments) -> Outcome {
    let Arguments {
        log, save, force, ..
    } = arguments;
    if let (Some(log), Some(save)) = (log, save)
        && path::absolute(log)? == path::absolute(save)?
    {
        let file = log.display();
        return Err(Failure::new(format!(
            "{file}: --log and --save need a file each"
        )));
    }
    if let Some(path) = log {
        force.guard(path, "a battle's log", is_log)?;
    }
    save.iter()
        .try_for_each(|path| force.guard_document::<Replay>(path, "a replay"))
}

fn is_log(head: &Source) -> bool {
    let first_line = head.text.lines().next().unwrap_or_default();
    serde_json::from_str::<serde_json::Value>(first_line)
        .is_ok_and(|entry| entry["tick"].is_u64() && entry["event"].is_string())
}

fn summary(outcome: &battle::Outcome, setup: &Setup) -> String {
    let name = |side: Side| match setup.level.army(side).name.as_str() {
        "" => side.label(),
        name => format!("{} ({})", one_line(name), side.key()),
    };
    let battle::Outcome {
        seed,
        rounds,
        field,
        ..
    } = outcome;
    let width = Side::ARMIES
        .map(|side| name(side).chars().count())
        .into_iter()
        .max()
        .unwrap_or(0);
    let mut lines = vec![
        format!("{} wins in round {rounds}.", name(outcome.winner)),
        format!(
            "Seed {seed}; weather: {}; field: {} by {}.\n",
            outcome.weather.label().to_lowercase(),
            field.length,
            field.width
        ),
        format!("{:width$}  started     dead     fled standing summoned", ""),
    ];
    for side in Side::ARMIES {
        let losses = outcome.of(side);
        let counts = [
            losses.started,
            losses.dead,
            losses.fled,
            losses.standing,
            losses.summoned,
        ];
        lines.push(format!(
            "{:width$}{}",
            name(side),
            counts.map(|count| format!("{count:9}")).concat()
        ));
    }
    for side in Side::ARMIES {
        let losses = outcome.of(side);
        let fallen = losses
            .commanders
            .iter()
            .filter(|commander| commander.fate == Fate::Dead)
            .count();
        let (gold, gems, commanders) =
            (losses.gold_lost, losses.gems_spent, losses.commanders.len());
        let gap = if side == Side::Attacker { "\n" } else { "" };
        lines.push(format!(
            "{gap}{} lost {gold} gold and {fallen} of {commanders} commanders; gems spent: {gems}.",
            name(side)
        ));
        if losses.not_placed > 0 {
            lines.push(format!(
                "It called {} more units, but the field had no place for them.",
                losses.not_placed
            ));
        }
    }
    lines.join("\n")
}
