//! Why an army cannot be arranged, march or fight as asked.

use crate::battle::Stat;
use crate::battle::magic::ItemRefusal;

/// About squads, scripts, gems and items.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArmyRefusal {
    NeedsLaboratory,
    NoTroopsToTake,
    NoSuchSquad,
    LongScript,
    OffTheField,
    TooLittleLeadership {
        needed: i32,
        name: String,
        leadership: i32,
    },
    NoSuchSpell(String),
    HolyGems,
    TooManyGems,
    TooFewGems,
    TooManyItems,
    NotInVault,
    NotBorne,
    Cursed,
    WouldDrown,
    Misfit(ItemRefusal),
    DifferentProvinces,
    AlreadyThere,
    NoSuchTroops,
    Mercenaries,
    NoSuchProvince,
    TooManySquads,
    LeftInHostileLand,
    JoinInHostileLand,
    NoRoom {
        name: String,
        limit: Stat,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MarchRefusal {
    NotStealthy,
    Immobile,
    Besieged,
    SkipsProvince,
    AlreadyThere,
    NoWay,
    /// A treaty bars the province to armies, plots and rituals alike.
    Treaty,
    EmptyRoute,
    LongRoute,
    CannotDive,
    CannotWalk,
    SeaFrozen,
    ShipsFull {
        load: i32,
        room: i32,
    },
    TooLargeToSail {
        hold: i32,
    },
    TooStormyToSail,
    NoLanding {
        seas: usize,
    },
    Impassable,
    FearsRivers,
    River,
    Pass,
}

/// About an order to fight, plunder or plot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MilitaryRefusal {
    ArenaShut,
    HasChampion { name: String },
    LureAtSea,
    LureInWaste,
    LureNeedsCoast,
    NoTalent,
    NotAmongEnemies,
    NotHostile,
    NotInCapital,
    Infiltrated,
    EnemyHoldsLand,
    NotBesieging,
    WallStands,
    NotBesieged,
    PeopleShelter,
    AllysLand,
    NotPillager,
    RaidOnFriend,
}
