//! What a soldier, a commander or a party is worth in a fight. A plain spearman is about 10.

use super::stats;
use crate::battle::magic::Path;
use crate::campaign::state::{Campaign, CommanderId, Soldier};

pub fn soldier_strength(campaign: &Campaign, soldier: &Soldier) -> i32 {
    stats::card(campaign, soldier).strength
}

/// With its items and its magic, and without its troops.
pub fn commander_strength(campaign: &Campaign, id: CommanderId) -> i32 {
    let magic = stats::paths(campaign, id).iter().map(|(path, level)| {
        let level = i32::from(level);
        if path == Path::Holy {
            5 * level
        } else {
            4 * level * (level + 2)
        }
    });
    stats::commander_card(campaign, id).strength + magic.sum::<i32>()
}

pub fn party_strength(campaign: &Campaign, id: CommanderId) -> i32 {
    let troops = campaign[id]
        .troops()
        .map(|soldier| soldier_strength(campaign, soldier));
    troops.fold(commander_strength(campaign, id), i32::saturating_add)
}
