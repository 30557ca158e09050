//! `omenfall battle odds`: one battle over many seeds, against another version, or over a squad's sizes.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::{DiceOdds, LevelChoice};
use crate::battle::odds::{
    ArmySummary, Comparison, Differences, MAX_RUNS, Odds, SquadNumber, SquadSizes, Stopping,
    Summary, Sweep, Trial, Unmodelled, mean_in_words,
};
use crate::battle::{Setup, Side};
use crate::cli::context::bad_usage;
use crate::cli::{Context, Failure, Force, Outcome};
use crate::dice::fresh_seed;
use crate::files::one_line;

const USUAL_RUNS: u32 = 1000;
const MAX_KILLERS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  omenfall battle odds ford --runs 1000 --seed 1
  omenfall battle odds ford --by dice
  omenfall battle odds more-pikes.ron --against ford
  omenfall battle odds ford --sweep attacker:1 --from 10 --to 40 --step 5 --csv sizes.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    battle: LevelChoice,
    /// How each run is settled
    #[arg(long, value_enum, default_value_t = Method::Battle)]
    by: Method,
    /// How many battles to fight [default: 1000, and for a comparison up to 16000, until it can tell]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_RUNS)))]
    runs: Option<u32>,
    /// The seed of the first battle; each next one has the next number [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many battles to fight at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Fight another version on the same seeds, and say whether the difference is more than noise
    #[arg(long, value_name = "LEVEL", conflicts_with = "sweep")]
    against: Option<String>,
    /// Try several sizes of a squad, given by its side and its number from 1, such as attacker:2
    #[arg(long, value_name = "SIDE:SQUAD")]
    sweep: Option<SquadNumber>,
    /// The smallest size to try [default: half the squad]
    #[arg(long, value_name = "N", requires = "sweep")]
    from: Option<u32>,
    /// The largest size to try [default: double the squad]
    #[arg(long, value_name = "N", requires = "sweep")]
    to: Option<u32>,
    /// The step between sizes [default: a quarter of the squad]
    #[arg(long, value_name = "N", requires = "sweep")]
    step: Option<u32>,
    /// The share of wins that a sweep counts as enough
    #[arg(long, default_value_t = 90, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(1..=100))]
    enough: u8,
    /// Also write a row for each run, or each size of a sweep, to this file; - prints only those
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// A tactical battle
    Battle,
    /// The war table's dice, as in a campaign
    Dice,
}

#[derive(Serialize)]
struct Printed<T> {
    #[serde(flatten)]
    findings: T,
    unmodelled: Vec<UnmodelledRule>,
}

#[derive(Serialize)]
struct UnmodelledRule {
    name: String,
    rule: String,
}

#[derive(Serialize)]
struct ComparedOdds {
    #[serde(flatten)]
    this: Summary,
    against: Summary,
    comparison: Comparison,
    differences: Differences,
}

#[derive(Serialize)]
struct SweepResult {
    seed: u64,
    sweep: Sweep,
    enough: Option<u32>,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let needs_battles =
        arguments.against.is_some() || arguments.sweep.is_some() || arguments.csv.is_some();
    if arguments.by == Method::Dice && needs_battles {
        bad_usage("--by dice cannot be used with --against, --sweep or --csv");
    }
    if let Some(path) = &arguments.csv {
        arguments
            .force
            .guard(path, "a sheet of odds", Odds::is_csv)?;
    }
    let setup = arguments.battle.open(context)?;
    let threads = arguments
        .threads
        .and_then(|threads| NonZeroUsize::new(threads.into()));
    let trial = Trial {
        first_seed: arguments.seed.unwrap_or_else(fresh_seed),
        runs: arguments.runs.unwrap_or(USUAL_RUNS),
        threads: threads.unwrap_or_else(Trial::all_cores),
    };
    match (arguments.sweep, &arguments.against) {
        (Some(squad), _) => sweep(arguments, &setup, squad, trial, context),
        (None, Some(other)) => compare(arguments, &setup, other, trial, context),
        (None, None) if arguments.by == Method::Dice => {
            let odds = DiceOdds::gather(&setup, trial, &counter(trial.runs.into(), context));
            let gaps = setup.unmodelled().into_iter().collect();
            print(arguments, gaps, odds.describe(), odds, context)
        }
        (None, None) => {
            let odds = Odds::gather(&setup, trial, &counter(trial.runs.into(), context));
            if let Some(path) = &arguments.csv {
                Odds::save_csv(&[(&arguments.battle.level, &odds)], path)?;
            }
            let summary = odds.summary();
            print(
                arguments,
                odds.unmodelled(),
                describe(&summary),
                summary,
                context,
            )
        }
    }
}

fn counter(runs: u64, context: &Context) -> impl Fn() -> bool + Sync {
    let bar = context.progress(runs);
    move || {
        bar.inc(1);
        true
    }
}

fn compare(
    arguments: &Arguments,
    setup: &Arc<Setup>,
    other: &str,
    trial: Trial,
    context: &mut Context,
) -> Outcome {
    let rival = LevelChoice {
        level: other.to_owned(),
        roster: arguments.battle.roster.clone(),
    }
    .open(context)?;
    let stopping = match arguments.runs {
        Some(_) => Stopping::Fixed,
        None => Stopping::Sequential,
    };
    let (comparison, [this, against]) = Comparison::gather(
        [setup, &rival],
        trial,
        stopping,
        &counter(stopping.max_runs(trial.runs).into(), context),
    );
    let name = &arguments.battle.level;
    if let Some(path) = &arguments.csv {
        Odds::save_csv(&[(name, &this), (other, &against)], path)?;
    }
    let differences = Differences::between(&this, &against);
    let gaps = &this.unmodelled() | &against.unmodelled();
    let (this, against) = (this.summary(), against.summary());
    let [attacker, defender] = Side::ARMIES.map(|side| setup.army_name(side));
    let lines = [
        vec![format!("This version, {name}")],
        describe(&this),
        vec![format!("\nThe other, {other}")],
        describe(&against),
        describe_differences(&differences),
        vec![
            String::new(),
            comparison.verdict(&one_line(&attacker), &one_line(&defender)),
            comparison.evidence(),
        ],
        Vec::from_iter(
            comparison
                .advice()
                .map(|advice| format!("{advice} Ask for them with --runs, on other seeds.")),
        ),
    ];
    print(
        arguments,
        gaps,
        lines.concat(),
        ComparedOdds {
            this,
            against,
            comparison,
            differences,
        },
        context,
    )
}

fn sweep(
    arguments: &Arguments,
    setup: &Arc<Setup>,
    number: SquadNumber,
    trial: Trial,
    context: &mut Context,
) -> Outcome {
    let Some(squad) = number.find(&setup.level) else {
        let squads = SquadNumber::all(&setup.level).map(|(number, squad)| {
            format!("\n  {number}  {}", one_line(&squad.describe(&squad.unit)))
        });
        let level = &arguments.battle.level;
        return Err(Failure::new(format!(
            "{level} has no squad {number}; its squads are:{}",
            squads.collect::<String>()
        )));
    };
    let usual = SquadSizes::around(squad.count);
    let counts = SquadSizes {
        from: arguments.from.unwrap_or(usual.from),
        to: arguments.to.unwrap_or(usual.to),
        step: arguments.step.unwrap_or(usual.step),
    };
    let counts = counts.list().map_err(Failure::new)?;
    let runs = counts.len() as u64 * u64::from(trial.runs);
    let sweep = Sweep::gather(setup, number, &counts, trial, &counter(runs, context));
    if let Some(path) = &arguments.csv {
        sweep.save_csv(path)?;
    }
    let mut lines = vec![format!(
        "{} runs of each size, from seed {}",
        trial.runs, trial.first_seed
    )];
    for point in &sweep.points {
        lines.push(format!(
            "{:>6}  wins {}; dead: {}",
            point.count, point.wins, point.dead
        ));
    }
    for refused in &sweep.refused {
        lines.push(format!(
            "{:>6}  cannot be fought: {}",
            refused.count, refused.cause
        ));
    }
    lines.push(one_line(&sweep.verdict(arguments.enough)).into_owned());
    let gaps = sweep.unmodelled.clone();
    let sizes = SweepResult {
        seed: trial.first_seed,
        enough: sweep.enough(arguments.enough),
        sweep,
    };
    print(arguments, gaps, lines, sizes, context)
}

fn describe(summary: &Summary) -> Vec<String> {
    let mut lines = vec![
        format!(
            "{} runs from seed {}; ranges in brackets are 95% confidence intervals",
            summary.runs, summary.seed
        ),
        format!("Rounds: {}", summary.rounds),
    ];
    for side in Side::ARMIES {
        let (army, role) = (summary.of(side), side.key());
        lines.push(format!(
            "\n{} ({role}, {} units) wins {}: {}",
            one_line(&army.name),
            army.started,
            army.wins.count,
            army.wins
        ));
        lines.extend(
            army.typical_win
                .map(|seed| format!("  A typical win: seed {seed}")),
        );
        lines.extend(
            army.losses()
                .map(|(name, spread)| format!("  {name}: {spread}")),
        );
        let commanders = army.commanders.iter();
        lines.extend(commanders.map(|commander| {
            format!(
                "  {} lives: {}",
                one_line(&commander.label),
                commander.lives
            )
        }));
        lines.extend(describe_causes(army));
    }
    lines
}

fn describe_causes(army: &ArmySummary) -> Vec<String> {
    let (causes, mut lines) = (&army.causes, Vec::new());
    if !causes.wins_by.is_empty() {
        lines.push("  How it wins, as a share of all runs:".to_owned());
    }
    lines.extend(causes.wins_by.iter().map(|win| {
        format!(
            "  {:>7.1}%  {}, with {:.1} of {} left standing",
            win.share * 100.0,
            win.how.describe(),
            win.mean_standing,
            army.started
        )
    }));
    if causes.hollow_wins().is_some() {
        let firm = causes.firm_wins;
        lines.push(format!("  Without the wins in which it routed too: {firm}"));
    }
    let routs = causes.routs_in_words();
    lines.extend(routs.iter().map(|line| format!("  {}", one_line(line))));
    let (top, rest) = causes.top_killers(MAX_KILLERS);
    if !top.is_empty() {
        lines.push("  What kills it, in an average run:".to_owned());
        let named = top.iter().map(|kill| (kill.mean, kill.label()));
        let all = named.chain(rest.map(|mean| (mean, "All else".to_owned())));
        lines.extend(
            all.map(|(mean, label)| format!("  {:>8}  {}", mean_in_words(mean), one_line(&label))),
        );
        let own = mean_in_words(causes.killed_by_own_side);
        lines.push(format!("  Killed by its own side: {own}"));
    }
    lines
}

fn describe_differences(differences: &Differences) -> Vec<String> {
    fn part(heading: &str, changes: &[impl ToString]) -> Vec<String> {
        let nothing = if changes.is_empty() { " nothing" } else { "" };
        let lines = (changes.iter()).map(|change| format!("  {}", one_line(&change.to_string())));
        std::iter::once(format!("\nWhat differs in {heading}:{nothing}"))
            .chain(lines)
            .collect()
    }
    [
        part("the set-up", &differences.level),
        part("an average run", &differences.results),
    ]
    .concat()
}

fn print(
    arguments: &Arguments,
    gaps: Unmodelled,
    mut lines: Vec<String>,
    findings: impl Serialize,
    context: &mut Context,
) -> Outcome {
    if arguments.csv.as_deref() == Some(Path::new("-")) {
        return Ok(());
    }
    if arguments.json {
        let unmodelled = gaps
            .into_iter()
            .map(|(name, rule)| UnmodelledRule { name, rule })
            .collect();
        return context.say_json(&Printed {
            findings,
            unmodelled,
        });
    }
    if !gaps.is_empty() {
        lines.push("\nNot modelled, and so not in these odds:".to_owned());
        lines.extend(
            gaps.iter()
                .map(|(name, rule)| format!("  {}: {}", one_line(name), one_line(rule))),
        );
    }
    context.say(lines.join("\n"))
}
