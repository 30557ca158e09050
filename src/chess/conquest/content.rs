//! The shape of a run, its levels, starting armies and twists, as `assets/conquest/rules.ron` has them.

use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Twist;
use crate::chess::Strength;
use crate::chess::profile::{Profile, RunEnding};
use crate::files::{Document, built_in};

#[derive(Debug, Deserialize)]
#[serde(rename = "ConquestRules", deny_unknown_fields)]
pub struct Rules {
    #[serde(rename = "version")]
    _version: u32,
    pub regions: Vec<Region>,
    /// From the easiest. Winning a run on one opens the next.
    pub levels: Vec<Difficulty>,
    pub armies: Vec<StartingArmy>,
    pub twists: Vec<Twist>,
}

impl Document for Rules {
    const KIND: &'static str = "ConquestRules";
}

/// A third of the road. Its last stage is a boss.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub name: String,
    /// What each win here adds to the player's budget.
    pub raise: u16,
    /// An upgrade offered here climbs tiers until it has added this much to the army's cost.
    pub upgrade: u16,
    pub stages: Vec<StagePlan>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StagePlan {
    /// How many opponents there are to choose from.
    pub places: usize,
    /// What each of their armies may cost on the first level, and how many minions it has.
    pub budget: u16,
    pub minions: usize,
}

/// A level of the conquest.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    pub name: String,
    pub about: String,
    /// How well the opponents of each stage play.
    pub strengths: Vec<Strength>,
    /// Their budgets, in percent of the stages' own.
    pub budget: u16,
    /// The percent chance that a fight has a twist.
    pub twists: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartingArmy {
    pub name: String,
    pub about: String,
    /// All but the King.
    pub units: Vec<String>,
    pub budget: u16,
    pub unlock: Unlock,
}

/// What a player must have done to choose something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Unlock {
    Nothing,
    /// Won so many games in one run.
    Wins(u8),
    /// Won a run on this level or a harder one.
    Level(u8),
}

impl Rules {
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Rules> = LazyLock::new(|| {
            let rules = built_in("assets/conquest/rules.ron").and_then(|it| Rules::parse(&it));
            rules.unwrap_or_else(|error| panic!("the game was built with a bad file: {error}"))
        });
        &BUILT_IN
    }

    /// A level by its number, from 1.
    pub fn level(&self, number: u8) -> Option<&Difficulty> {
        self.levels.get(usize::from(number).checked_sub(1)?)
    }

    /// The games that a run must win.
    pub fn stage_count(&self) -> usize {
        self.regions.iter().map(|region| region.stages.len()).sum()
    }

    /// All that `player` may choose, by name: levels and then armies.
    pub fn open_to(&self, player: &Profile) -> Vec<&str> {
        let levels = (1..).zip(&self.levels);
        let levels = levels.map(|(number, level)| (Unlock::of_level(number), &level.name));
        let armies = self.armies.iter().map(|army| (army.unlock, &army.name));
        levels
            .chain(armies)
            .filter(|(unlock, _)| unlock.is_met_by(player))
            .map(|(_, name)| name.as_str())
            .collect()
    }
}

impl Unlock {
    pub fn of_level(number: u8) -> Self {
        match number {
            0 | 1 => Self::Nothing,
            _ => Self::Level(number - 1),
        }
    }

    pub fn is_met_by(self, player: &Profile) -> bool {
        let mut runs = player.runs.iter();
        match self {
            Self::Nothing => true,
            Self::Wins(wins) => runs.any(|run| run.wins >= wins),
            Self::Level(level) => {
                runs.any(|run| run.ending == RunEnding::Won && run.level >= level)
            }
        }
    }
}

impl fmt::Display for Unlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("Open from the start"),
            Self::Wins(wins) => write!(f, "End a run with {wins} wins"),
            Self::Level(level) => write!(f, "Win a run on level {level}"),
        }
    }
}
