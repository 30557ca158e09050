//! What an order is likely to bring.

use super::sum::Sum;
use crate::battle::magic::{Path, Paths, School};
use crate::campaign::content::{Feature, ThroneKind, UnitName};
use crate::campaign::refusal::Refusal;
use crate::campaign::state::Building;

/// For showing before the order is given.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// In percent, for an order that can fail.
    pub chance: Option<Sum>,
    pub outlook: Outlook,
    /// The amounts behind the outlook.
    pub figures: Vec<(Figure, Sum)>,
}

impl Forecast {
    /// With no chance of failing, and no figures.
    pub fn of(outlook: Outlook) -> Self {
        Self {
            outlook,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArenaTerms {
    /// `None` while the arena is shut.
    pub prize: Option<String>,
    pub experience: i32,
}

/// The monthly chances, in percent, that a hidden party is found: with no patrols but those that its
/// ruler knows of, and with more of strength 20 and of 50.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PatrolRisk {
    pub known: i32,
    pub few: i32,
    pub many: i32,
}

/// Something that effects bring about, and that can be counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Yield {
    Commanders(UnitName),
    Troops(UnitName),
    Attackers(UnitName),
    FoesKilled(UnitName),
    FriendsKilled(UnitName),
    CasterBecomes(UnitName),
    Rises(UnitName),
    Fights,
    FoesHarmed,
    FriendsHarmed,
    CasterDies,
    CasterHarmed,
    Aged,
    PeopleKilled,
    Change(Feature),
    TempleChecks,
    Searches,
    Gold,
    Gems(Path),
    Items,
}

/// What an order does, with the numbers that apply just now.
#[derive(Clone, Debug, Default)]
pub enum Outlook {
    /// For an order that names something which is not there.
    #[default]
    Unknown,
    Defend,
    Besiege,

    // Work in a province
    BloodHunt {
        sure: i32,
    },
    FinishBuilding {
        gain: BuildingGain,
        months: i32,
    },
    StartBuilding {
        gain: BuildingGain,
        gold: i32,
        months: i32,
    },
    Forge {
        item: String,
        cost: Vec<(Path, i32)>,
        is_unique: bool,
    },
    Empower {
        path: Path,
        level: u8,
        cost: i32,
    },
    Demolish(Building),
    Reanimate {
        corpses: i32,
    },
    Research {
        points: i32,
        towards: Option<(School, u8)>,
    },
    Search {
        paths: Paths,
        before: Paths,
    },

    // Plague and rituals
    SpreadPlague {
        skill: i32,
        deaths: i32,
    },
    /// Each yield comes with its mean, in hundredths.
    Ritual {
        about: String,
        yields: Vec<(Yield, i64)>,
    },

    // Intrigue
    Lure {
        is_female: bool,
    },
    Assassinate,
    Infiltrate,
    CauseUnrest,
    Corrupt,
    Seduce {
        is_female: bool,
    },

    // Armies
    Watch(PatrolRisk),
    Hide,
    Attack,
    Patrol,
    Storm,
    Sally,
    Arena(ArenaTerms),
    Refused(Refusal),
    March(Arrival),
    /// A march that crosses these seas by ship.
    Sail(Vec<String>, Box<Outlook>),
    Sneak(Arrival, PatrolRisk),
    /// With the province that it will fight for.
    Invade(Arrival, String),
    Raid {
        people: i32,
        gold: i32,
    },
    /// A raid on a province that has not been scouted.
    BlindRaid {
        sure_up_to: i32,
    },
    Pillage {
        people: i32,
        gold: i32,
    },
    HopelessPillage,

    // Religion
    LightCandle {
        nation: String,
    },
    PutOutCandle,
    Futile,
    ClaimThrone(Box<ThroneKind>),
    BecomeProphet {
        level: u8,
    },
    RecallGod {
        prayers: i32,
        needed: i32,
        has_price: bool,
    },
    Preach,
}

/// What an amount in a forecast is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    SureSlaves,
    Gold,
    Gems,
    CorpsesRaised,
    Research,
    Strength,
    Months,
    ChanceToHide,
    Charm,
    Watch,
    MapMove,
    March,
    RaidingStrength,
    Speed,
    PillagingStrength,
    Resistance,
    Prayers,
    ChanceToLoseMagic,
    MaxCandles,
    Chance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuildingGain {
    Fort {
        name: String,
        wall: i32,
        administration: i32,
    },
    Temple,
    Laboratory,
}

/// When a march ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    Blocked,
    ThisMonth,
    Later { months: usize, first_stop: String },
}
