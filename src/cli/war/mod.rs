//! `omenfall war`: pools, rounds and odds for two armies, and the files of the user's wars.

mod fights;
mod files;
mod sides;

use clap::Subcommand;

use super::{Context, Failure, Outcome};
use crate::files::unknown_name;
use crate::war::{OpenWar, SavedWars};

pub use files::{check, check_exchange};

const EXAMPLES: &str = "\
Examples:
  omenfall war pools --attacker cavalry:150/50 --defender pikes:100/40 --weather fog
  omenfall war odds  --attacker archers:200/60+anti_air --defender \"Barrow Host\"
  omenfall war fight --attacker undead:150/120 --defender swords:100/80 --seed 7 --until-stop
  omenfall war import war_table_export.json --preview";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The war to use, in place of the one that was last open
    #[arg(long, global = true, value_name = "NAME")]
    war: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Show each side's dice, line by line
    Pools(sides::MatchupArguments),
    /// Fight a round, or rounds until something stops them. Nothing is saved
    Fight(fights::FightArguments),
    /// The odds of one round, and of `fight --until-stop`
    Odds(sides::MatchupArguments),
    /// Read a CSV, an .xlsx workbook, a bundle or a JSON export into your war
    Import(files::ImportArguments),
    /// Write your armies (.csv), a bundle (.zip), everything (.json) or the log (.txt)
    Export(files::ExportArguments),
    /// List your saved armies
    Armies(files::ListArguments),
    /// List your wars
    List(files::ListArguments),
    /// Start a war, and make it the open one
    New { name: String },
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let wars = Wars {
        saves: SavedWars::new(&context.home),
        chosen: arguments.war.as_deref(),
    };
    match &arguments.command {
        Command::Pools(matchup) => fights::pools(matchup, &wars, context),
        Command::Fight(arguments) => fights::fight(arguments, &wars, context),
        Command::Odds(matchup) => fights::odds(matchup, &wars, context),
        Command::Import(arguments) => files::import(arguments, &wars, context),
        Command::Export(arguments) => files::export(arguments, &wars, context),
        Command::Armies(arguments) => files::armies(arguments, &wars, context),
        Command::List(arguments) => files::list(arguments, &wars, context),
        Command::New { name } => {
            wars.saves.remember(&wars.saves.create(name)?)?;
            context.say(format!("Started \"{}\".", name.trim()))
        }
    }
}

/// The user's wars, of which one is read only when a command needs it.
struct Wars<'a> {
    saves: SavedWars,
    chosen: Option<&'a str>,
}

impl Wars<'_> {
    fn open(&self) -> Result<OpenWar, Failure> {
        let Some(name) = self.chosen else {
            if let Err(error) = self.saves.current() {
                return Err(Failure::new(format!(
                    "{error}\nSo it is not known which war is open. Name one with --war; `omenfall war list` lists them."
                )));
            }
            return Ok(self.saves.open_current()?);
        };
        match self.saves.find(name) {
            Some(war) => Ok(OpenWar::open(&war.path)?),
            None => Err(Failure::new(unknown_name(
                "war",
                name,
                self.saves.list().iter().map(|war| &war.name),
            ))),
        }
    }
}
