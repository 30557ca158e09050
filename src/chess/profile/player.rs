//! One player's profile: what they have finished, and their records.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::rating::{self, FIRST_RATING};
use crate::chess::{Side, Strength};

/// How many of a player's earlier ratings are kept, for the graph.
const MAX_PAST_RATINGS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub rating: i32,
    #[serde(default)]
    pub rated_games: u32,
    /// The rating before each of the latest rated games, oldest first.
    #[serde(default)]
    pub past_ratings: Vec<i32>,
    #[serde(default)]
    pub(super) lessons: BTreeSet<String>,
    #[serde(default)]
    pub(super) puzzles: BTreeMap<String, Solved>,
    #[serde(default)]
    challenges: BTreeMap<String, Stars>,
    /// Chess games against each level of the computer.
    #[serde(default)]
    pub by_level: BTreeMap<Strength, GameRecord>,
    /// Chess games with each army, or from each level's position.
    #[serde(default)]
    pub by_army: BTreeMap<String, GameRecord>,
    /// Finished runs of the conquest, oldest first.
    #[serde(default)]
    pub runs: Vec<RunRecord>,
    /// The id of the run that is under way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current_run: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Solved {
    /// After a hint or a wrong move.
    WithHelp,
    Clean,
}

/// What a battle challenge has earned: none to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Stars(u8);

impl Stars {
    pub const MAX: u8 = 3;
}

impl TryFrom<u8> for Stars {
    type Error = String;

    fn try_from(count: u8) -> Result<Self, String> {
        let refusal = || format!("a challenge has at most {} stars", Self::MAX);
        (count <= Self::MAX)
            .then_some(Self(count))
            .ok_or_else(refusal)
    }
}

impl From<Stars> for u8 {
    fn from(stars: Stars) -> Self {
        stars.0
    }
}

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won,
    Drawn,
    Lost,
}

impl Finish {
    pub fn of(side: Side, winner: Option<Side>) -> Self {
        match winner {
            None => Self::Drawn,
            Some(winner) if winner == side => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameRecord {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl GameRecord {
    pub fn add(&mut self, finish: Finish) {
        let count = match finish {
            Finish::Won => &mut self.won,
            Finish::Drawn => &mut self.drawn,
            Finish::Lost => &mut self.lost,
        };
        *count = count.saturating_add(1);
    }

    pub fn games(self) -> u64 {
        u64::from(self.won) + u64::from(self.drawn) + u64::from(self.lost)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunEnding {
    Won,
    Lost,
    Abandoned,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunRecord {
    /// Tells this run from any other, even of the same seed.
    pub id: u64,
    pub seed: u64,
    /// The date whose run of the day it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    /// From 1.
    pub level: u8,
    pub army: String,
    pub wins: u8,
    pub losses: u8,
    pub ending: RunEnding,
}

impl Profile {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.trim().to_owned(),
            rating: FIRST_RATING,
            rated_games: 0,
            past_ratings: Vec::new(),
            lessons: BTreeSet::new(),
            puzzles: BTreeMap::new(),
            challenges: BTreeMap::new(),
            by_level: BTreeMap::new(),
            by_army: BTreeMap::new(),
            runs: Vec::new(),
            current_run: None,
        }
    }

    pub fn has_lesson(&self, id: &str) -> bool {
        self.lessons.contains(id)
    }

    pub fn record_lesson(&mut self, id: &str) {
        self.lessons.insert(id.to_owned());
    }

    pub fn puzzle(&self, id: &str) -> Option<Solved> {
        self.puzzles.get(id).copied()
    }

    /// The better result stands.
    pub fn record_puzzle(&mut self, id: &str, is_clean: bool) {
        let solved = if is_clean {
            Solved::Clean
        } else {
            Solved::WithHelp
        };
        let best = self.puzzles.entry(id.to_owned()).or_insert(solved);
        *best = solved.max(*best);
    }

    /// The most stars that a battle challenge has earned.
    pub fn stars(&self, challenge: &str) -> u8 {
        self.challenges.get(challenge).map_or(0, |stars| stars.0)
    }

    /// The better result stands.
    pub fn record_stars(&mut self, challenge: &str, stars: u8) {
        let best = self.challenges.entry(challenge.to_owned()).or_default();
        best.0 = best.0.max(stars.min(Stars::MAX));
    }

    /// Enters a game against the computer in the records by level and by army.
    pub fn record_game(&mut self, opponent: Strength, army: &str, finish: Finish) {
        self.by_level.entry(opponent).or_default().add(finish);
        self.by_army.entry(army.to_owned()).or_default().add(finish);
    }

    /// A run counts once, however often its end is seen.
    pub fn record_run(&mut self, run: RunRecord) {
        self.current_run.take_if(|id| *id == run.id);
        if self.runs.iter().all(|known| known.id != run.id) {
            self.runs.push(run);
        }
    }

    /// Enters a rated game, and returns the points won by it.
    pub fn rate(&mut self, opponents_rating: i32, finish: Finish) -> i32 {
        let gain = rating::gain(self.rating.saturating_sub(opponents_rating), finish);
        self.past_ratings.push(self.rating);
        let surplus = self.past_ratings.len().saturating_sub(MAX_PAST_RATINGS);
        self.past_ratings.drain(..surplus);
        self.rating = self.rating.saturating_add(gain);
        self.rated_games = self.rated_games.saturating_add(1);
        gain
    }
}
