//! A realm's own affairs, and the orders that it could not carry out.

use crate::battle::Affliction;
use crate::campaign::content::UnitName;
use crate::campaign::refusal::Refusal;
use crate::campaign::state::{Building, CommanderId, Gift, Order, ProvinceId, RealmId};

#[derive(Clone, Debug)]
pub enum RealmEvent {
    Built {
        building: Building,
        fort_name: Option<String>,
        province: ProvinceId,
    },
    Demolished {
        commander: CommanderId,
        building: Building,
        province: ProvinceId,
    },
    IceFort {
        province: ProvinceId,
        change: IceChange,
    },
    GiftReceived {
        from: RealmId,
        gift: Gift,
    },
    BidRefused {
        band: String,
        gold: i32,
    },
    BandLeft {
        band: String,
    },
    BandHired {
        band: String,
        months: u32,
        gold: i32,
    },
    RecruitsWait {
        province: ProvinceId,
        refusal: Refusal,
    },
    NoWayToRally {
        commander: CommanderId,
        to: ProvinceId,
    },
    BadAir {
        province: ProvinceId,
        sick: i32,
    },
    Famine {
        province: ProvinceId,
        stage: FamineStage,
        eaters: i32,
        chance: i32,
        losses: FamineLosses,
    },
    Patrolled {
        province: ProvinceId,
        quelled: i32,
        unrest: i32,
        dead: i32,
    },
    /// `deserters` is `None` if nobody had to roll.
    Unpaid {
        short: i32,
        upkeep: i32,
        chance: i32,
        deserters: Option<i32>,
    },
    Afflicted {
        cause: CauseOfAffliction,
        commander: CommanderId,
        affliction: Affliction,
    },
    PlagueKilled {
        killed: i32,
        province: ProvinceId,
    },
    Infected {
        cause: Contagion,
        count: usize,
        province: ProvinceId,
    },
    TroopsDied {
        count: usize,
        cause: CauseOfDeath,
        province: ProvinceId,
    },
    CommanderDied {
        commander: CommanderId,
        cause: CauseOfDeath,
        province: ProvinceId,
    },
    TroopsLeftBehind {
        commander: CommanderId,
        count: usize,
    },
    PillageRepelled {
        province: ProvinceId,
        commander: CommanderId,
        killed: i32,
    },
    Pillaged {
        commander: CommanderId,
        province: ProvinceId,
        killed: i32,
        gold: i32,
    },
    FitOfMadness {
        commander: CommanderId,
        order: Order,
    },
}

#[derive(Clone, Debug)]
pub enum DroppedOrder {
    GaveUp {
        commander: CommanderId,
        order: Order,
        refusal: Refusal,
    },
    ItemExists {
        commander: CommanderId,
        item: String,
    },
    RecruitsDropped {
        province: ProvinceId,
        kinds: Vec<UnitName>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IceChange {
    FrozeAgain,
    MeltedAway,
    HalfMelted,
    Slumping,
    Dripping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CauseOfAffliction {
    OldAge,
    Disease,
}

/// Deaths are reported in this order, and of two equal hardships the later is blamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CauseOfDeath {
    Horror,
    Disease,
    Homesickness,
    DryAir,
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contagion {
    Plague { chance: i32 },
    Miasma { candles: i32, odds: i32 },
}

/// How many soldiers a month of hunger did each thing to.
#[derive(Clone, Copy, Debug)]
pub struct FamineLosses {
    pub starving: i32,
    pub sick: i32,
    pub wasted: i32,
    pub dead: i32,
}

/// How far hunger has gone in an army.
#[derive(Clone, Copy, Debug)]
pub enum FamineStage {
    FirstHunger,
    Spreading,
    AllStarving,
    Sickness,
    AllSick,
}
