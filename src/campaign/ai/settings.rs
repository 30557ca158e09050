//! The ways in which one computer ruler differs from another.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::campaign::refusal::{Refusal, SetupRefusal};
use crate::campaign::state::Difficulty;
use crate::campaign::text;
use crate::text::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AiRuler {
    Computer(Difficulty),
    /// Builds up what it has and never attacks: a yardstick for the others.
    Defender,
}

#[derive(Clone, Copy)]
pub(super) struct AiSettings {
    pub attacks: bool,
    /// The strength that it brings against every hundred of the independents', and of a rival's.
    pub odds_against_independents: i32,
    pub odds_against_rivals: i32,
    /// The percentage of its revenue that it lets upkeep take.
    pub max_upkeep: i32,
    /// The percentage of its revenue that it spends on mages.
    pub for_mages: i32,
    /// It has a fort for every so many provinces.
    pub provinces_per_fort: usize,
    /// Whether it places its squads and scripts its mages.
    pub drills: bool,
    /// Whether it forges items, hunts for blood and casts rituals.
    pub is_learned: bool,
    /// It has a scout, a spy or an assassin for every so many provinces.
    pub provinces_per_agent: usize,
}

impl AiRuler {
    /// The difficulty whose design points and bounty go with it.
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Computer(difficulty) => difficulty,
            Self::Defender => Difficulty::Normal,
        }
    }

    pub(super) fn settings(self) -> AiSettings {
        const NORMAL: AiSettings = AiSettings {
            attacks: true,
            odds_against_independents: 150,
            odds_against_rivals: 140,
            max_upkeep: 75,
            for_mages: 30,
            provinces_per_fort: 7,
            drills: true,
            is_learned: true,
            provinces_per_agent: 10,
        };
        match self {
            Self::Computer(Difficulty::Easy) => AiSettings {
                odds_against_independents: 220,
                odds_against_rivals: 170,
                max_upkeep: 35,
                for_mages: 15,
                provinces_per_fort: 12,
                drills: false,
                is_learned: false,
                provinces_per_agent: 20,
                ..NORMAL
            },
            Self::Computer(Difficulty::Normal) => NORMAL,
            Self::Computer(Difficulty::Hard | Difficulty::Mighty) => AiSettings {
                provinces_per_fort: 6,
                provinces_per_agent: 6,
                ..NORMAL
            },
            Self::Defender => AiSettings {
                attacks: false,
                ..NORMAL
            },
        }
    }
}

impl fmt::Display for AiRuler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(difficulty) => difficulty.label().fmt(f),
            Self::Defender => text::DEFENDER_RULER.fmt(f),
        }
    }
}

impl FromStr for AiRuler {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        let computers = Difficulty::VARIANTS.iter().copied().map(Self::Computer);
        let mut ai_rulers = computers.chain([Self::Defender]);
        let ai_ruler = ai_rulers.find(|ai_ruler| ai_ruler.to_string().eq_ignore_ascii_case(name));
        ai_ruler.ok_or_else(|| SetupRefusal::UnknownRuler.into())
    }
}
