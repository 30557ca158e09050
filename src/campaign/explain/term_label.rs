//! What a line of a sum stands for.

use super::check::HuntHurdle;
use super::sum::Term;
use crate::battle::magic::Path;
use crate::campaign::content::{Awakening, Ground, Scale, UnitName};
use crate::campaign::state::Difficulty;

/// `Named` is for whatever has a name of its own, such as a site, a fort or a commander.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TermLabel {
    // Blood hunts, buildings and gems
    Blood,
    Turmoil,
    Hurdle(HuntHurdle),
    Named(String),
    Masonry,
    Temple,
    Laboratory,
    PathLevel(Path, u8),
    ForgeBonus,
    Thrones,
    FirstLevel,
    Level(i32),

    // Income, people and recruits
    Upkeep,
    RecruitsUpkeep,
    RepeatedRecruitment,
    Provinces,
    FortsUnderSiege,
    NoTaxRoad,
    Trade,
    Fisheries,
    Woodcraft,
    Difficulty,
    EndlessStorm,
    Throne,
    SplitBySiege,
    Population(i32),
    Administration(i32),
    UnrestOf(i32),
    Blight,
    SteadyPeople,
    Reanimator,
    CorpsesHere,
    /// Several bonuses that count as one factor, each in percent.
    Percentages(Vec<(TermLabel, i32)>),
    Fixed,
    AnyTroop,
    YearsToGrowUp,
    Rare,
    PriceInGold,
    Undisciplined,
    Slave,
    Mounted,
    AtLeast,
    Leader,
    GreatMage,
    Mage,
    SlowToRecruit,

    // Research and searches
    NotAMage,
    AnyMage,
    Experience,
    ResearchBonus,
    Scholars,
    MagicLevels(i32),
    Researchers {
        kind: UnitName,
        count: i32,
    },
    HiddenSites,

    // Supply, unrest and upkeep
    FromFort(String),
    Eaters {
        count: i32,
        size: i32,
    },
    EnoughFood,
    NoFood,
    AtMost,
    People,
    NatureMagic,
    Provisioners,
    ShortOfSupplies {
        short: i32,
        food: i32,
    },
    Stores {
        months: i32,
    },
    Tyranny,
    Patrols,
    FriendlyDominion,
    HostileDominion,
    UnrestNow,
    ProvinceDefence,
    Fading {
        divisor: i32,
    },
    Troops,
    Commanders,

    // Scales and yields
    Order,
    Productivity,
    Sloth,
    Growth,
    Death,
    Magic,
    Drain,
    TooCold,
    TooHot,
    Land,
    NoFort,
    Industry,
    Unrest,
    AnyProvince,
    FromProvince(String),

    // Heroes, madness, planes and plague
    Base,
    LuckInTheCapital,
    Insanity,
    NatureAndItems,
    VoidSanity,
    Wayfinder,
    PlagueDoctor,

    // Rituals
    AfterThisOne,
    ExtraGems,
    Unopposed,
    Contest,
    SecretContest,
    TheStorm,
    Price,
    SurplusLevels {
        path: Path,
        needed: u8,
    },

    // Intrigue
    AgainstResistance(i32),
    AgainstMorale(i32),
    AgainstStrength(i32),
    EachMonth,
    Corrupter,
    Seducer,
    Allure,
    NoHaven,

    // Marches
    Flight,
    Voyage,
    Hostile,
    Storm,
    Plain,
    Snow,
    Road,
    Survival,
    Ground(Ground),
    /// A floor that is worth naming.
    Minimum(i32),
    /// A province, and the lines of its price.
    Leaving(String, Vec<(TermLabel, Term)>),
    Entering(String, Vec<(TermLabel, Term)>),

    // Plunder, sieges and stealth
    Evasion,
    Overawing,
    Pillagers,
    SlowestMember,
    MustExceedResistance,
    PillagingStrength,
    PeoplesResistance,
    SiegeDamage,
    Battering,
    SiegeEngines,
    Mending,
    WatchfulDefence,
    NoWatch,
    StealthAgainstWatch {
        stealth: i32,
        watch: i32,
    },

    // Gods and priests
    DisciplesPoints,
    GodsPoints,
    Awakening(Awakening),
    Computer(Difficulty),
    Dominion(i32),
    Scale(Scale, i32),
    BelowLevel(u8),
    God,
    Temples {
        temples: i32,
        needed: i32,
    },
    Sermon {
        force: i32,
    },
    Candles,
    OfferedSoFar,
    Priest {
        level: i32,
    },
    MaxCandles,
    HostileCandles,
    AtPriestsLimit,
    PreachingBounds,
    Trinity,
    NoDominionToLose,

    // Age and map move
    LongPast,
    Chance,
    LearningMagic,
    GrownUp,
    LearningToLead,
    Kind,
    Immobile(UnitName),
    Unit(UnitName),
    Commander,
    Rounded,
    Size,
    OldAge,
    Armour,
    Limp,
    Crippled,
    SwiftMarching,
    DominionStrength,
}
