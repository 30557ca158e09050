//! Why gold, gems, buildings, recruits and gifts are refused.

use crate::battle::magic::{Path, School};
use crate::campaign::content::UnitName;
use crate::campaign::state::Building;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EconomyRefusal {
    NoSlavesAtSea,
    AllysPeople,
    NobodyLivesHere,
    BuilderNotSacred,
    BuilderNotMage,
    NotYourBuildings,
    FortHalfMelted,
    NoGreaterFort,
    BuiltAlready(Building),
    NoSuchBuilding(Building),
    MilitiaUnderSiege,
    NotYourProvince,
    TooMuchDefence,
    DefenceNotNew,
    NeedsPath(Path, u8),
    NeedsConstruction(u8),
    UnknownRecipe,
    /// `pledged` gems are set aside for other orders.
    TooFewGems {
        path: Path,
        cost: i32,
        held: i32,
        pledged: i32,
    },
    HolyEmpowerment,
    FullyEmpowered,
    Besieged,
    BandCannotBreathe,
    NotForHire,
    BidTooLow {
        least: i32,
    },
    NotReanimator,
    DivineResearch,
    ResearcherNotMage,
    NothingToLearn,
    SchoolEnds {
        school: School,
        max: u8,
    },
    CannotSearch,
    NotHeld,
    TooLittleGold {
        cost: i32,
        held: i32,
    },
    NeedsLaboratory,
    HostileLand,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecruitRefusal {
    NotOffered { kind: UnitName, has_fort: bool },
    QueueFull { max: usize },
    NotInQueue,
    RallyAtHome,
    RallyInHostileLand,
    Besieged,
    Rioting,
    NeedsLaboratory,
    NeedsTemple,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GiftRefusal {
    EmptyMessage,
    LongMessage,
    Worthless,
    NotInVault,
    Promised,
    LandToAlliesOnly,
    Capital,
    NoSuchRealm,
    TooMany,
    NotWaiting,
}
