//! What follows from a fight for whoever started it.

use serde::{Deserialize, Serialize};

use super::{FightId, Toll};
use crate::campaign::magic::Aftermath;
use crate::campaign::{Campaign, CommanderId, ProvinceId, RealmId};

/// It is data, so that a game can be saved while its fight waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sequel {
    /// Raiders who were caught plunder if they win, and go home to this province.
    Raid(ProvinceId),
    /// The winner stays in the arena, and the next pair is drawn.
    Bout,
    /// What a ritual, an enchantment or an event goes on to do.
    Effects(Box<Aftermath>),
}

/// How a fight ended. Losses, conquest and reports have already been seen to.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// `None` if nobody stood against the attackers.
    pub fight: Option<FightId>,
    pub province: ProvinceId,
    pub attacker: RealmId,
    pub defender: RealmId,
    pub has_attacker_won: bool,
    pub attackers: Toll,
    pub defenders: Toll,
    /// The attacking commanders who are still in the game.
    pub survivors: Vec<CommanderId>,
}

impl Sequel {
    /// It is not called for a fight that lost its attackers, or its victim, before it began.
    pub(super) fn follow(self, campaign: &mut Campaign, verdict: &Verdict) {
        match self {
            Self::Raid(home) => super::plunder::end_raid(campaign, verdict, home),
            Self::Bout => super::arena::end_bout(campaign, verdict.has_attacker_won),
            Self::Effects(aftermath) => aftermath.follow(campaign, verdict.has_attacker_won),
        }
    }
}
