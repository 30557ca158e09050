//! A saved game: the whole state, with the rules that it began under.

mod check;
mod check_economy;
mod check_history;
mod formations;
mod months;
mod open;
mod walk;

pub use formations::{PartyFormation, SavedFormations};
pub use months::{MAX_MONTHS, MonthFiles};
pub use open::{check_file, open_game};

use serde::{Deserialize, Serialize};

use crate::battle;
use crate::campaign::content::{Checker, Problem};
use crate::campaign::state::Campaign;
use crate::campaign::text;
use crate::files::{Document, LoadError, Source};

/// The folder of saved games, in the user's data.
pub const SAVES: &str = "saves/campaign";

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
    const VERSION: u32 = 3;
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
            about: text::caption(game),
            game: game.clone(),
        }
    }

    /// The game in a save, once every id, name and number in it has been checked.
    pub fn open(source: &Source) -> Result<Campaign, LoadError> {
        let mut game = Self::parse(source)?.game;
        let problems = game.rules.roster.problems();
        if let Some(problem) = problems.iter().find(|problem| problem.severe) {
            return Err(battle::locate(problem, source, None));
        }
        let checked = game.rules.check();
        let checked = checked.and_then(|()| Self::check(&game));
        checked.map_err(|problem| problem.locate(source))?;
        game.index_commanders();
        Ok(game)
    }

    /// Whether its war has been won.
    pub fn is_finished(&self) -> bool {
        self.game.religion.winner.is_some()
    }

    /// Whether a game is one that the rules can go on with.
    pub fn check(game: &Campaign) -> Result<(), Problem> {
        Checker::first_problem(&game.rules, |checker| check::game(game, checker))
    }
}
