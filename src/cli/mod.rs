//! The command line: with no command it opens the window, and no command needs one.

mod battle;
mod campaign;
mod check;
mod chess;
mod context;
mod dev;
mod force;
mod levels;
mod war;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::files::Home;
use context::{Context, Failure, Outcome};
use force::Force;

const EXAMPLES: &str = "\
Examples:
  omenfall                                   open the menu
  omenfall ford                              watch the battle at the ford
  omenfall chess play classic e2e4 e7e5      show the position after two moves
  omenfall battle odds ford --runs 1000      how often each side wins
  omenfall war odds --attacker cavalry:150/50 --defender archers:100/40
  omenfall campaign run borderlands --turns 30";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
struct Arguments {
    /// A level, save or replay to open in the window, by name or path
    level: Option<String>,
    /// Keep settings and data in this folder
    #[arg(long, global = true, env = "OMENFALL_HOME", value_name = "DIR")]
    home: Option<std::ffi::OsString>,
    /// Keep a description of the window in this file, for tests that drive it
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in levels and your own
    Levels(levels::Arguments),
    /// Say whether each file is valid
    Check(check::Arguments),
    /// Play, count and search chess moves
    #[command(subcommand)]
    Chess(chess::Command),
    /// Fight battles and look up units
    #[command(subcommand)]
    Battle(battle::Command),
    /// Dice pools, odds and files of the war table
    War(war::Arguments),
    /// Play turns of a campaign
    #[command(subcommand)]
    Campaign(campaign::Command),
    /// Tools for working on the game. They may change in any release.
    #[command(subcommand, hide = true)]
    Dev(dev::Command),
}

/// Runs the game as its command line asks.
///
/// The status is 0 for success, 1 for bad input and 2 for bad usage.
pub fn run() -> ExitCode {
    execute(Arguments::parse())
}

/// Runs a command inside a fuzzer, which wants only its panics.
#[cfg(fuzzing)]
pub fn fuzz(command: &[&str]) {
    if let Ok(arguments) =
        Arguments::try_parse_from([&["omenfall", "--home", "home"], command].concat())
    {
        execute(arguments);
    }
}

/// Reads a text as a campaign's formula, and rolls it as the war table's, which no command takes.
#[cfg(fuzzing)]
pub fn fuzz_formula(text: &str) {
    if let Ok(formula) = text.parse::<crate::campaign::content::Formula>() {
        _ = (formula.words(), formula.in_words());
    }
    let roll = crate::war::Command::RollFormula {
        formula: text.into(),
        public: false,
    };
    _ = crate::war::War::new("").apply(&roll, &mut crate::dice::Dice::new(1));
}

fn execute(arguments: Arguments) -> ExitCode {
    if let (Some(level), Some(_)) = (&arguments.level, &arguments.command) {
        context::bad_usage(format!("\"{level}\" cannot come before a command"));
    }
    let home = arguments.home.filter(|folder| !folder.is_empty());
    let mut context = Context::new(home.map_or_else(Home::of_this_user, Home::at));
    let outcome = match arguments.command {
        None => return play(context, arguments.level, arguments.report),
        Some(Command::Levels(arguments)) => levels::run(&arguments, &mut context),
        Some(Command::Check(arguments)) => check::run(&arguments, &mut context),
        Some(Command::Chess(command)) => chess::run(command, &mut context),
        Some(Command::Battle(command)) => battle::run(command, &mut context),
        Some(Command::War(arguments)) => war::run(&arguments, &mut context),
        Some(Command::Campaign(command)) => campaign::run(&command, &mut context),
        Some(Command::Dev(command)) => dev::run(command, &mut context),
    };
    context.finish(outcome)
}

fn play(mut context: Context, level: Option<String>, report: Option<PathBuf>) -> ExitCode {
    let outcome = open_window(&mut context, level, report);
    #[cfg(feature = "client")]
    if let Err(Failure::Message(reason)) = &outcome {
        // The dialog waits for a click, so the error is printed first.
        let reason = crate::files::printable(reason).into_owned();
        let status = context.finish(outcome);
        crate::client::show_failure(&reason);
        return status;
    }
    context.finish(outcome)
}

#[cfg(feature = "client")]
fn open_window(context: &mut Context, level: Option<String>, report: Option<PathBuf>) -> Outcome {
    // A bad level is refused here, where a script can see it. Standard input can be read only once.
    if let Some(level) = level.as_deref().filter(|&level| level != "-") {
        use crate::chess::Pgn;
        use crate::files::{Source, head_of};

        // The window can open the rest of a PGN file in which one game leaves our rules.
        let path = std::path::Path::new(level);
        if head_of(path).is_some_and(|head| Pgn::is_in(&head)) {
            Pgn::parse(&Source::read(path)?)?;
        } else {
            check::check(level, context)?;
        }
        context.notices.clear();
    }
    let launch = crate::client::Launch { level, report };
    crate::client::run(context.home.clone(), launch).map_err(Failure::new)
}

#[cfg(not(feature = "client"))]
fn open_window(_: &mut Context, _level: Option<String>, _report: Option<PathBuf>) -> Outcome {
    Err(Failure::new(
        "this build has no window; `omenfall --help` lists its commands",
    ))
}
