//! What is kept of each fight of the past month: its losses, and all that it takes to watch it again.

use serde::{Deserialize, Serialize};

use super::{Engagement, FightId};
use crate::battle::{self, Secrecy, Secrets, Side, is_default};
use crate::campaign::{Campaign, Kind, ProvinceId, RealmId};
use crate::{chess, war};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub id: FightId,
    pub province: ProvinceId,
    pub engagement: Engagement,
    pub winner: Side,
    pub attackers: Toll,
    pub defenders: Toll,
    pub account: Account,
}

/// One side of a fight, and what became of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toll {
    pub name: String,
    /// The realm that led it, then any allies.
    pub realms: Vec<RealmId>,
    /// Commanders first, then troops, then province defence.
    pub tallies: Vec<Tally>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub service: Service,
    pub kind: Kind,
    pub started: u32,
    /// Those who changed sides count too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dead: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fled: u32,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
pub enum Service {
    Commander,
    Troop,
    ProvinceDefence,
}

/// How a fight was settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Account {
    /// [`Campaign::battle_setup`] makes it ready to fight again. In a ruler's view the level lacks
    /// its [secrets](Record::secrets_from), and would be fought differently.
    Battle {
        level: Box<battle::Level>,
        seed: u64,
    },
    Dice(Vec<DiceRound>),
    /// With its moves. The attacker is White.
    Duel {
        level: Box<chess::Level>,
        outcome: chess::Outcome,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiceRound {
    pub sides: war::Sides<war::Account>,
    pub pairs: Vec<war::Pair>,
    pub winner: war::Role,
}

impl Toll {
    pub fn started(&self) -> u32 {
        self.tallies.iter().map(|tally| tally.started).sum()
    }

    pub fn dead(&self) -> u32 {
        self.tallies.iter().map(|tally| tally.dead).sum()
    }
}

impl Record {
    pub fn toll(&self, side: Side) -> &Toll {
        match side {
            Side::Attacker => &self.attackers,
            _ => &self.defenders,
        }
    }

    /// The side on which a realm fought. Only those who did can see the record.
    pub fn side_of(&self, realm: RealmId) -> Option<Side> {
        let mut sides = Side::ARMIES.into_iter();
        sides.find(|&side| self.toll(side).realms.contains(&realm))
    }

    /// What must be kept from rulers who watch the fight together. Each knows its team's bless, and
    /// the plans of an army that was all its own.
    pub fn secrets_from(&self, onlookers: &[RealmId]) -> Secrets {
        Secrets(Side::ARMIES.map(|side| {
            let realms = &self.toll(side).realms;
            if !onlookers.iter().all(|realm| realms.contains(realm)) {
                Secrecy::PlansAndBless
            } else if realms.len() > 1 {
                Secrecy::Plans
            } else {
                Secrecy::Open
            }
        }))
    }

    /// `None` for a realm that was not there.
    pub(super) fn seen_by(&self, viewer: RealmId) -> Option<Self> {
        self.side_of(viewer)?;
        let mut record = self.clone();
        if let Account::Battle { level, .. } = &mut record.account {
            **level = self.secrets_from(&[viewer]).withhold_from(level);
        }
        Some(record)
    }
}

impl Campaign {
    /// `None` for a fight of an earlier month.
    pub fn record(&self, id: FightId) -> Option<&Record> {
        let records = &self.war.records;
        let place = records.binary_search_by_key(&id, |record| record.id);
        place.ok().map(|place| &records[place])
    }
}
