//! `omenfall battle`: fighting a level, and looking up units, spells and nations.

mod dice_odds;
#[cfg(feature = "client")]
mod figure;
mod import;
mod nation;
mod odds;
mod run;
mod spell;
mod unit;

use std::path::PathBuf;
use std::sync::Arc;

use super::{Context, Outcome};
use crate::battle::challenge::Challenge;
use crate::battle::{Level, Replay, Roster, Setup, Side};
use crate::files::{Document, Home, LoadError, Notice, Source, open_level};
pub(super) use dice_odds::DiceOdds;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fight a battle once
    Run(run::Arguments),
    /// Fight a battle many times, and say how often each side wins
    Odds(odds::Arguments),
    /// Turn your Dominions 5 tables and mods into a roster
    Import(import::Arguments),
    /// Show a type of unit
    Unit(unit::Arguments),
    /// Show a spell, and who can learn it
    Spell(spell::Arguments),
    /// Show a nation's troops, commanders and gods
    Nation(nation::Arguments),
    /// Draw a type of unit as a PNG picture
    #[cfg(feature = "client")]
    Figure(figure::Arguments),
}

pub fn run(command: Command, context: &mut Context) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(&arguments, context),
        Command::Import(arguments) => import::run(&arguments, context),
        Command::Odds(arguments) => odds::run(&arguments, context),
        Command::Unit(arguments) => unit::run(&arguments, context),
        Command::Spell(arguments) => spell::run(&arguments, context),
        Command::Nation(arguments) => nation::run(&arguments, context),
        #[cfg(feature = "client")]
        Command::Figure(arguments) => figure::run(&arguments, context),
    }
}

#[derive(Clone, clap::Args)]
pub struct RosterChoice {
    /// More units, weapons and spells, such as `battle import` writes: a path, or a name in your rosters folder
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
}

impl RosterChoice {
    pub fn open(&self, context: &mut Context) -> Result<Roster, LoadError> {
        let mut roster = Roster::load(&context.home, &mut context.notices)?;
        if let Some(path) = &self.roster {
            let named = Roster::file_named(&path.to_string_lossy(), &context.home);
            let is_a_name = path.file_stem() == Some(path.as_os_str()) && path.as_os_str() != "-";
            let is_kept = is_a_name && !path.is_file() && named.is_file();
            roster.add_file(&Source::read(if is_kept { &named } else { path })?)?;
        }
        Ok(roster)
    }

    /// The same for a command with no level, whose warnings would say that an import is outdated.
    pub fn open_for_reading(&self, context: &mut Context) -> Result<Roster, LoadError> {
        let roster = self.open(context)?;
        if roster.is_outdated_import() {
            let file = self.roster.as_deref().unwrap_or("assets/battle".as_ref());
            context.tell(format!(
                "warning: {}: {}",
                file.display(),
                Roster::OUTDATED_IMPORT
            ));
        }
        Ok(roster)
    }
}

#[derive(clap::Args)]
pub struct LevelChoice {
    /// A path, or the name of a level. Of a challenge, its known solution is fought
    pub level: String,
    #[command(flatten)]
    roster: RosterChoice,
}

impl LevelChoice {
    pub fn open(&self, context: &mut Context) -> Result<Arc<Setup>, LoadError> {
        let (roster, home) = (self.roster.open(context)?, &context.home);
        let setup = open_level(home, &self.level, &mut context.notices, |source| {
            if source.kind() == Some(Challenge::KIND) {
                Challenge::open(source, &roster, home).map(|(_, solution)| solution)
            } else {
                Setup::open(source, &roster, home)
            }
        })?;
        setup
            .warnings
            .iter()
            .for_each(|warning| context.tell(format!("warning: {}: {warning}", self.level)));
        Ok(Arc::new(setup))
    }
}

/// The battle part of `omenfall check`.
pub fn check(
    source: &Source,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Option<Result<String, LoadError>> {
    if source.kind() == Some(Replay::KIND) {
        let describe = |(_, outcome): (_, crate::battle::Outcome)| {
            format!("a replay of a battle of {} rounds", outcome.rounds)
        };
        return Some(Replay::open(source).map(describe));
    }
    let kind = source
        .kind()
        .filter(|kind| [Level::KIND, Roster::KIND].contains(kind))?;
    Some(Roster::load(home, notices).and_then(|mut roster| {
        if kind == Roster::KIND {
            let was_outdated = roster.is_outdated_import();
            roster.add_file(source)?;
            return Ok(match roster.is_outdated_import() && !was_outdated {
                true => format!("a roster\n  warning: {}", Roster::OUTDATED_IMPORT),
                false => "a roster".to_owned(),
            });
        }
        let setup = Setup::open(source, &roster, home)?;
        let [attackers, defenders] = Side::ARMIES.map(|side| setup.deployment.count(side));
        let warnings: String = setup
            .warnings
            .iter()
            .map(|warning| format!("\n  warning: {warning}"))
            .collect();
        Ok(format!(
            "a battle of {attackers} against {defenders}{warnings}"
        ))
    }))
}
