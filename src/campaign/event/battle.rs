//! Fights, raids, retreats and sieges.

use std::collections::BTreeMap;

use crate::battle::Side;
use crate::campaign::state::{CommanderId, Engagement, ProvinceId, SideLosses};

#[derive(Clone, Debug)]
pub enum BattleEvent {
    Fought(Box<FightSummary>),
    Unopposed {
        attackers: String,
        engagement: Engagement,
        province: ProvinceId,
        conquest: Option<Conquest>,
    },
    ItemTaken {
        commander: CommanderId,
        item: String,
    },
    ItemLeft {
        commander: CommanderId,
        item: String,
    },
    Drowned {
        count: usize,
        province: ProvinceId,
    },
    Clashed {
        commander: CommanderId,
        has_pushed: bool,
    },
    RaiderCaught {
        commander: CommanderId,
        province: ProvinceId,
    },
    OurRaidRepelled {
        province: ProvinceId,
        commander: CommanderId,
        killed: i32,
    },
    EnemyRaidRepelled {
        province: ProvinceId,
        killed: i32,
    },
    OurRaid {
        commander: CommanderId,
        province: ProvinceId,
        killed: i32,
        gold: i32,
    },
    EnemyRaid {
        province: ProvinceId,
        killed: i32,
        unrest: i32,
    },
    /// Those who arrived in `province` itself reached its fort.
    Retreated {
        province: ProvinceId,
        arrived: BTreeMap<ProvinceId, u32>,
        lost: u32,
        fallen: Vec<String>,
    },
}

#[derive(Clone, Debug)]
pub enum SiegeEvent {
    Abandoned {
        province: ProvinceId,
    },
    Battered {
        province: ProvinceId,
        damage: i32,
        repair: i32,
        left: i32,
        whole: i32,
    },
}

/// How a commander was lost in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    DiedAtLostCapital,
    Banished,
    Turned,
    Enslaved,
    Fell,
}

/// What the attackers gained by winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conquest {
    SiegeLifted,
    FortBesieged,
    ChangedHands,
    FortFell,
}

/// A fight, as one of its sides is told of it.
#[derive(Clone, Debug)]
pub struct FightSummary {
    pub engagement: Engagement,
    pub province: ProvinceId,
    /// The side that is told.
    pub side: Side,
    pub winner: Side,
    pub attackers: SideLosses,
    pub defenders: SideLosses,
    /// The commanders who were lost, each with its side and its name.
    pub fates: Vec<(Side, String, Fate)>,
    pub conquest: Option<Conquest>,
}
