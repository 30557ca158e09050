//! A saved game: the whole state, with the rules that it began under.

mod check;
mod walk;

use serde::{Deserialize, Serialize};

use super::{Audit, Campaign, Fault, RealmId};
use crate::files::{Document, LoadError, Source};

/// The folder of saved games, in the user's data.
pub const SAVES: &str = "saves/campaign";
/// No number in a save is further from 0 than this, so a percentage of one cannot overflow.
pub const MOST_OF_ANYTHING: i32 = 10_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "CampaignSave", deny_unknown_fields)]
pub struct Save {
    version: u32,
    /// For lists, which read no further.
    about: String,
    game: Campaign,
}

impl Document for Save {
    const KIND: &'static str = "CampaignSave";
    const VERSION: u32 = 2;
    const LINE_DEPTH: usize = 3;
    const MAX_VALUES: usize = 4_000_000;

    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::open(source).map(drop)
    }
}

impl Save {
    pub fn of(game: &Campaign) -> Self {
        Self {
            version: Self::VERSION,
            about: game.caption(),
            game: game.clone(),
        }
    }

    /// The game in a save, once every id, name and number in it has been checked.
    pub fn open(source: &Source) -> Result<Campaign, LoadError> {
        let mut game = Self::parse(source)?.game;
        let problems = game.rules.roster.problems();
        if let Some(problem) = problems.iter().find(|problem| problem.severe) {
            return Err(problem.blame(source, None));
        }
        let audit = game.rules.audit();
        let audit = audit.and_then(|()| Self::audit(&game));
        audit.map_err(|fault| fault.blame(source))?;
        game.call_roll();
        Ok(game)
    }

    /// Whether a game is one that the rules can go on with.
    pub fn audit(game: &Campaign) -> Result<(), Fault> {
        Audit::run(&game.rules, |audit| check::game(game, audit))
    }
}

impl Campaign {
    /// "Borderlands, turn 4: Ann, Sarkesh". It gives no secret away.
    pub fn caption(&self) -> String {
        let ruler = |realm: RealmId| self[realm].ruler.name().unwrap_or(&self[realm].nation);
        let rulers: Vec<_> = self.players().map(ruler).collect();
        format!("{}, turn {}: {}", self.name, self.turn, rulers.join(", "))
    }
}
