//! Gaining insanity, and the chance that it takes hold.

use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::state::{Campaign, CommanderId};

/// Adds to a commander's insanity, less so if it is used to the void. Returns what it gained.
pub fn add_insanity(campaign: &mut Campaign, id: CommanderId, amount: i32) -> i32 {
    let gained = amount / campaign.talents(id).of(TalentKind::VoidSanity).max(1);
    campaign[id].insanity = campaign[id].insanity.saturating_add(gained).clamp(0, 100);
    gained
}

/// The chance in percent that insanity takes a commander's next month.
pub fn insanity_chance(campaign: &Campaign, id: CommanderId) -> Sum {
    let talents = campaign.talents(id);
    let chance = Sum::of(TermLabel::Insanity, campaign[id].insanity)
        .plus(TermLabel::NatureAndItems, talents.of(TalentKind::Insane));
    let eased = chance.total / talents.of(TalentKind::VoidSanity).max(1);
    chance.becomes(TermLabel::VoidSanity, eased)
}
