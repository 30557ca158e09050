//! What a soldier, a commander or a party is worth in a fight, by the measured might of its kind.

use crate::campaign::state::{Campaign, CommanderId, Soldier};

pub fn soldier_might(campaign: &Campaign, soldier: &Soldier) -> i32 {
    campaign.rules.might(&soldier.kind)
}

/// Without its troops.
pub fn commander_might(campaign: &Campaign, id: CommanderId) -> i32 {
    soldier_might(campaign, &campaign[id].body)
}

pub fn party_might(campaign: &Campaign, id: CommanderId) -> i32 {
    let bodies = campaign[id].party();
    (bodies.map(|body| soldier_might(campaign, body))).fold(0, i32::saturating_add)
}
