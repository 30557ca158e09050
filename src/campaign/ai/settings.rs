//! The ways in which one computer ruler differs from another.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use crate::campaign::content::Character;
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
    /// The might that it brings against every hundred of the independents', and of a rival's.
    pub odds_against_independents: i32,
    pub odds_against_rivals: i32,
    /// How many trial battles an attack at close odds must win.
    pub trials: u64,
    /// The percentage of its revenue that it lets upkeep take.
    pub max_upkeep: i32,
    /// The percentage of its revenue that it spends on mages.
    pub for_mages: i32,
    /// The most mages that it keeps, over a first few, for every ten provinces.
    pub max_mages: i32,
    /// At most so many of them are kept from the wars for their research.
    pub scholars: i32,
    /// An army takes a mage for every so much of its might.
    pub might_per_mage: i32,
    /// The leaders that it keeps, over those for its forts and its land.
    pub spare_leaders: usize,
    /// The percentage of their usual worth that it puts on thrones that would not decide the war.
    pub for_thrones: i32,
    /// Until this turn it builds only with gold that its armies cannot use.
    pub first_works: u32,
    /// It has a fort for every so many provinces.
    pub provinces_per_fort: usize,
    /// The province defence that it keeps next to a rival.
    pub border_guard: i32,
    /// It has a scout, a spy or an assassin for every so many provinces.
    pub provinces_per_agent: usize,
    /// Whether it places its squads and scripts its mages.
    pub drills: bool,
    /// Whether it forges items, hunts for blood and casts rituals.
    pub is_learned: bool,
    /// Whether armies that can do nothing where they are go to join its main one.
    pub concentrates: bool,
    /// Whether it bids enough to beat the usual offer for mercenaries, and to win them from a rival.
    pub outbids: bool,
    /// Whether it buys the province defence that would turn an attack that it expects.
    pub sets_traps: bool,
    /// Whether it marches to meet an army where that is likely to attack.
    pub intercepts: bool,
    /// Whether it recruits wherever it is safe, and not only in forts and camps.
    pub levies_widely: bool,
}

impl AiSettings {
    pub fn in_character(self, character: &Character) -> Self {
        let rarer = |provinces: usize, leaning: i32| {
            Character::scaled(provinces as i32, Character::MAX - leaning).max(1) as usize
        };
        Self {
            odds_against_rivals: self.odds_against_rivals
                + (Character::USUAL - character.boldness) / 3,
            for_mages: Character::scaled(self.for_mages, character.learning),
            max_mages: Character::scaled(self.max_mages, character.learning),
            scholars: Character::scaled(self.scholars, character.learning),
            provinces_per_fort: rarer(self.provinces_per_fort, character.caution),
            provinces_per_agent: rarer(self.provinces_per_agent, character.cunning),
            ..self
        }
    }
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
            odds_against_independents: 190,
            odds_against_rivals: 140,
            trials: 1,
            max_upkeep: 75,
            for_mages: 30,
            max_mages: 12,
            scholars: 10,
            might_per_mage: 250,
            spare_leaders: 4,
            for_thrones: 100,
            first_works: 14,
            border_guard: 12,
            provinces_per_fort: 9,
            provinces_per_agent: 10,
            drills: true,
            is_learned: true,
            concentrates: true,
            outbids: false,
            sets_traps: false,
            intercepts: false,
            levies_widely: false,
        };
        match self {
            Self::Computer(Difficulty::Easy) => AiSettings {
                odds_against_independents: 220,
                odds_against_rivals: 200,
                trials: 0,
                max_upkeep: 35,
                for_mages: 15,
                spare_leaders: 2,
                provinces_per_fort: 12,
                provinces_per_agent: 20,
                drills: false,
                is_learned: false,
                concentrates: false,
                ..NORMAL
            },
            Self::Computer(Difficulty::Normal) => NORMAL,
            Self::Computer(Difficulty::Hard | Difficulty::Mighty) => AiSettings {
                odds_against_rivals: 120,
                trials: 3,
                max_upkeep: 90,
                scholars: 3,
                might_per_mage: 100,
                spare_leaders: 7,
                for_thrones: 55,
                first_works: 30,
                provinces_per_agent: 30,
                outbids: true,
                sets_traps: true,
                intercepts: true,
                levies_widely: true,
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
