//! What is kept of each fight of the past month: its losses, and all that it takes to watch it again.

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::fight::{Engagement, FightId};
use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::battle::{self, Secrecy, Secrets, Side};
use crate::campaign::content::UnitName;
use crate::files::is_default;
use crate::{chess, war};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightRecord {
    pub id: FightId,
    pub province: ProvinceId,
    pub engagement: Engagement,
    pub winner: Side,
    pub attackers: SideLosses,
    pub defenders: SideLosses,
    pub account: FightDetails,
}

/// One side of a fight, and what became of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideLosses {
    pub name: String,
    /// The realm that led it, then any allies.
    pub realms: Vec<RealmId>,
    /// Commanders first, then troops, then province defence.
    #[serde(rename = "tallies")]
    pub by_unit: Vec<UnitLosses>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitLosses {
    pub service: FighterRole,
    pub kind: UnitName,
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
pub enum FighterRole {
    Commander,
    Troop,
    ProvinceDefence,
}

/// How a fight was settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FightDetails {
    /// `military::battle_setup` makes it ready to fight again. In a ruler's view the level lacks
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

impl SideLosses {
    pub fn started(&self) -> u32 {
        self.by_unit.iter().map(|losses| losses.started).sum()
    }

    pub fn dead(&self) -> u32 {
        self.by_unit.iter().map(|losses| losses.dead).sum()
    }

    /// Each onlooker knows its team's bless, and the plans of an army that is all its own.
    pub fn secrecy_from(&self, onlookers: &[RealmId]) -> Secrecy {
        if !onlookers.iter().all(|realm| self.realms.contains(realm)) {
            Secrecy::PlansAndBless
        } else if self.realms.len() > 1 {
            Secrecy::Plans
        } else {
            Secrecy::Open
        }
    }
}

impl FightRecord {
    pub fn side_losses(&self, side: Side) -> &SideLosses {
        match side {
            Side::Attacker => &self.attackers,
            _ => &self.defenders,
        }
    }

    /// The side on which a realm fought. Only those who did can see the record.
    pub fn side_of(&self, realm: RealmId) -> Option<Side> {
        let mut sides = Side::ARMIES.into_iter();
        sides.find(|&side| self.side_losses(side).realms.contains(&realm))
    }

    /// What must be kept from rulers who watch the fight together.
    pub fn secrets_from(&self, onlookers: &[RealmId]) -> Secrets {
        Secrets(Side::ARMIES.map(|side| self.side_losses(side).secrecy_from(onlookers)))
    }
}

impl Campaign {
    /// `None` for a fight of an earlier month.
    pub fn record(&self, id: FightId) -> Option<&FightRecord> {
        let records = &self.military.records;
        let place = records.binary_search_by_key(&id, |record| record.id);
        place.ok().map(|place| &records[place])
    }
}

/// How a fight ended. Losses, conquest and reports have already been seen to.
#[derive(Clone, Debug, PartialEq)]
pub struct FightResult {
    /// `None` if nobody stood against the attackers.
    pub fight: Option<FightId>,
    pub province: ProvinceId,
    pub attacker: RealmId,
    pub defender: RealmId,
    pub has_attacker_won: bool,
    pub attackers: SideLosses,
    pub defenders: SideLosses,
    /// The attacking commanders who are still in the game.
    pub survivors: Vec<CommanderId>,
}
