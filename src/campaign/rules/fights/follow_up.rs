//! What follows from a fight for whoever started it.

use crate::campaign::rules::{magic, military};
use crate::campaign::state::{Campaign, FightResult, FollowUp};

/// It is not called for a fight that lost its attackers, or its victim, before it began.
pub(super) fn apply(campaign: &mut Campaign, follow_up: FollowUp, result: &FightResult) {
    match follow_up {
        FollowUp::Raid(home) => military::end_raid(campaign, result, home),
        FollowUp::Bout => military::end_bout(campaign, result.has_attacker_won),
        FollowUp::Effects(effects) => {
            magic::apply_fight_effects(campaign, *effects, result.has_attacker_won)
        }
    }
}
