//! `war pools`, `war fight` and `war odds`.

use serde_json::{Value, json};

use super::sides::MatchupArguments;
use super::{Context, Outcome, Wars};
use crate::dice::{Dice, fresh_seed};
use crate::war::odds::{Effort, Method, Odds};
use crate::war::{Command, Die, PoolLine, PreparedFight, Refusal, Role, Round, Sides, Stop, Term};

#[derive(clap::Args)]
pub struct FightArguments {
    #[command(flatten)]
    matchup: MatchupArguments,
    /// Repeat a fight. Without it a seed is picked and printed
    #[arg(long)]
    seed: Option<u64>,
    /// Go on until a side is gone, a phenomenon begins or a round is refused
    #[arg(long)]
    until_stop: bool,
}

fn lines_json(lines: &[PoolLine]) -> Value {
    lines
        .iter()
        .map(|line| json!({"label": line.label, "dice": line.dice, "source": line.source.id()}))
        .collect()
}

pub fn pools(matchup: &MatchupArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let prepared = PreparedFight::new(matchup.war(wars)?.fight()?);
    let (pools, weather) = (prepared.preview(), &prepared.fight.weather);
    let refusal = prepared.first_refusal().map(|refusal| refusal.to_string());
    if matchup.json {
        let Sides { attacker, defender } = Sides::each(|role| {
            let pool = &pools[role];
            json!({
                "total": pool.total,
                "usable": pool.usable.count(),
                "dice": pool.to_roll.dice().map(Die::faces).collect::<Vec<_>>(),
                "lines": lines_json(&pool.lines),
                "quality": prepared.fight.sides[role].army.quality().map(|quality| &quality.name),
            })
        });
        return context.say_json(&json!({"attacker": attacker, "defender": defender, "weather": weather.tag.id(), "refused": refusal}));
    }
    context.say(format!("Weather: {weather}"))?;
    for role in Role::BOTH {
        let pool = &pools[role];
        context.say(format!(
            "\n{role}: {}, {} Total dice",
            prepared.fight.sides[role].army.name, pool.total
        ))?;
        for line in &pool.lines {
            let dice = if line.dice == 0 {
                String::new()
            } else {
                format!("{:+}", line.dice)
            };
            context.say(format!("{dice:>6}  {}", line.label))?;
        }
        context.say(format!(
            "{:>6}  Usable dice; rolls {}",
            pool.usable.count(),
            pool.to_roll
        ))?;
    }
    refusal.map_or(Ok(()), |refusal| context.say(format!("\n{refusal}")))
}

pub fn fight(arguments: &FightArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let mut war = arguments.matchup.war(wars)?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut dice = Dice::new(seed);
    let mut fight_round = || -> Result<Option<Stop>, Refusal> {
        let fought = war.history.len() as u32;
        war.apply(&Command::AutoRound { fought }, &mut dice)?;
        Ok(war.history.last().and_then(|round| round.stop))
    };
    let mut last = Ok(fight_round()?);
    while arguments.until_stop && last == Ok(None) {
        last = fight_round();
    }
    let refusal = last.as_ref().err().map(Refusal::to_string);
    if arguments.matchup.json {
        return context.say_json(&json!({
            "seed": seed,
            "rounds": war.history.iter().map(|round| round_json(round)).collect::<Value>(),
            "stop": last.map_or(Some("refused"), |stop| stop.map(Term::id)),
            "refused": refusal,
        }));
    }
    war.history
        .iter()
        .try_for_each(|round| context.say(&**round))?;
    context.say(format!(
        "{}Seed {seed}",
        refusal.map_or_else(String::new, |refusal| refusal + "\n")
    ))
}

fn round_json(round: &Round) -> Value {
    let Sides { attacker, defender } = Sides::each(|role| {
        let side = &round.sides[role];
        json!({
            "size": side.size,
            "str": side.str,
            "lines": lines_json(&side.lines),
            "dice": side.dice.iter().map(|rolled| rolled.die.faces()).collect::<Value>(),
            "rolls": side.dice.iter().map(|rolled| rolled.value).collect::<Value>(),
            "loss": side.loss,
            "new_size": side.new_size,
            "effects": side.effects,
        })
    });
    json!({
        "headline": round.headline(),
        "winner": round.winner.id(),
        "weather": round.weather,
        "attacker": attacker,
        "defender": defender,
        "pairs": round.pairs,
    })
}

pub fn odds(matchup: &MatchupArguments, wars: &Wars, context: &mut Context) -> Outcome {
    let fight = matchup.war(wars)?.fight()?;
    let Odds { round, end } = Odds::of(&fight, Effort::Thorough);
    let refusal = PreparedFight::new(fight)
        .first_refusal()
        .map(|refusal| refusal.to_string());
    if matchup.json {
        // Nine places hide the noise of adding floating-point numbers.
        let tidy = |number: f64| (number * 1e9).round() / 1e9;
        return context.say_json(&json!({
            "round": {
                "attacker_wins": tidy(round.attacker_wins),
                "attacker_loss": tidy(round.loss.attacker),
                "defender_loss": tidy(round.loss.defender),
                "exact": round.method == Method::Exact,
            },
            "end": {
                "defender_destroyed": tidy(end.destroyed.defender),
                "attacker_destroyed": tidy(end.destroyed.attacker),
                "both": tidy(end.both),
                "stalled": tidy(end.stalled + end.phenomenon),
                "phenomenon": tidy(end.phenomenon),
                "rounds": tidy(end.rounds),
                "attacker_size": tidy(end.size.attacker),
                "defender_size": tidy(end.size.defender),
                "exact": end.method == Method::Exact,
            },
            "refused": refusal,
        }));
    }
    let line = |what: &str, percent: String| format!("  {what:<20}{percent:>7}");
    let share = |what: &str, chance: f64| line(what, end.method.percent(chance));
    let mean = |what: &str, mean: f64| format!("  {what:<20}{mean:>6.1}");
    let lines = [
        format!("One round ({})", round.method),
        line("Attacker wins", round.method.percent(round.attacker_wins)),
        mean("Attacker's loss", round.loss.attacker),
        mean("Defender's loss", round.loss.defender),
        format!("Until something stops it ({})", end.method),
        share("Defender destroyed", end.destroyed.defender),
        share("Attacker destroyed", end.destroyed.attacker),
        share("Both destroyed", end.both),
        share("Stalled", end.stalled),
        share("A phenomenon begins", end.phenomenon),
        mean("Rounds", end.rounds),
        mean("Attacker's size", end.size.attacker),
        mean("Defender's size", end.size.defender),
    ];
    lines
        .iter()
        .chain(&refusal)
        .try_for_each(|line| context.say(line))
}
