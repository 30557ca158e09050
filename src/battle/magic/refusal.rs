//! Why a spell was not cast, and why gems were or were not spent on it.

use serde::{Deserialize, Serialize};

use super::{Path, School};
use crate::text::counted;

/// Why a spell cannot be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("only an item can cast it")]
    NotTaught,
    #[error("it belongs to another nation")]
    Foreign,
    #[error("it belongs to the priests of another kind of god")]
    OtherGod,
    #[error("it needs {school} {needs}, and the army has researched {has}")]
    NotResearched { school: School, needs: u8, has: u8 },
    #[error("it needs {path} {needs}, and the caster has {has}")]
    Skill { path: Path, needs: u8, has: u8 },
    #[error("it needs {}, and the caster has {has}", count_gems(*.path, *.needs))]
    Gems { path: Path, needs: u8, has: u8 },
    #[error("it needs {}, and a level {level} caster can spend only {level} on a spell", count_gems(*.path, *.needs))]
    GemLimit { path: Path, needs: u8, level: u8 },
    #[error("it does not work under water")]
    UnderWater,
    #[error("it works only under water")]
    OnLand,
    #[error("it works only in a storm")]
    NoStorm,
    #[error("it needs an open sky")]
    NoSky,
    #[error("it needs the sun")]
    NoSun,
    #[error("it works only from behind a fort's wall")]
    NoFort,
    #[error("only a spellsinger can cast it")]
    NotASinger,
    #[error("no target that it would affect is in range")]
    NoTarget,
    #[error("it is already in effect")]
    InEffect,
    #[error("the caster has become a communion slave")]
    Slave,
    #[error("the caster is in no state to finish it")]
    Helpless,
    #[error("the turbulence on the field tears it apart")]
    Turbulence,
}

/// "2 Fire gems" or "1 blood slave".
pub fn count_gems(path: Path, count: u8) -> String {
    match path {
        Path::Blood => counted(count, "blood slave"),
        _ => counted(count, &format!("{path} gem")),
    }
}

/// Why a caster did or did not spend gems beyond those that it had to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpareGems {
    /// It spent some to cut the fatigue.
    Spent,
    /// The spell was not tiring enough to be worth one.
    NotWorthIt,
    /// It would have spent one, had it any left.
    NoneLeft,
    /// It wanted more than its level allows, and so fell back to the minimum.
    OverLimit,
    /// It saves its gems for its script.
    Conserved,
}

/// The gems spent on one spell, by purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GemUse {
    pub path: Path,
    /// The spell's own cost.
    pub required: u8,
    /// 1 if a gem had to lift the caster to the spell's level.
    pub to_reach_level: u8,
    pub against_fatigue: u8,
    pub spare: SpareGems,
}

impl GemUse {
    pub fn total(self) -> u8 {
        self.required + self.extra()
    }

    pub(super) fn extra(self) -> u8 {
        self.to_reach_level + self.against_fatigue
    }

    /// One sentence on what was spent and why, or `None` if gems never came into question.
    pub fn explain(self) -> Option<String> {
        let purposes = [
            (self.required, "as the spell's cost"),
            (self.to_reach_level, "to reach the spell's level"),
            (self.against_fatigue, "to cut the fatigue"),
        ];
        let mut parts: Vec<String> = purposes
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, why)| format!("spends {} {why}", count_gems(self.path, count)))
            .collect();
        let held_back = match self.spare {
            SpareGems::Spent => None,
            SpareGems::NoneLeft if parts.is_empty() => None,
            SpareGems::NoneLeft => Some("has none left to cut the fatigue"),
            SpareGems::NotWorthIt => Some("finds the fatigue not worth a spare gem"),
            SpareGems::OverLimit => {
                Some("would need more gems than its level allows to cut the fatigue")
            }
            SpareGems::Conserved => Some("saves its gems for its script"),
        };
        parts.extend(held_back.map(String::from));
        (!parts.is_empty()).then(|| parts.join(", and "))
    }
}
