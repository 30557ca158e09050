//! The date, a game's caption and a fight's place in words.

use crate::campaign::state::{Campaign, Engagement, Fight, ProvinceId, RealmId};
use crate::text::Label;

/// "Early spring, year 1".
pub fn date(campaign: &Campaign) -> String {
    let month = campaign.turn.saturating_sub(1) as usize;
    let part = ["Early ", "Mid-", "Late "][month % 3];
    let season = campaign.season().label().to_lowercase();
    format!("{part}{season}, year {}", month / 12 + 1)
}

/// "Borderlands, turn 4: Ann, Sarkesh". It gives no secret away.
pub fn caption(campaign: &Campaign) -> String {
    let ruler = |realm: RealmId| {
        campaign[realm]
            .ruler
            .name()
            .unwrap_or(&campaign[realm].nation)
    };
    let rulers: Vec<_> = campaign.players().map(ruler).collect();
    let (name, turn, rulers) = (&campaign.name, campaign.turn, rulers.join(", "));
    match campaign.religion.winner {
        Some(winner) => format!("{name}, won by {}: {rulers}", ruler(winner)),
        None => format!("{name}, turn {turn}: {rulers}"),
    }
}

/// Where a fight is, in words: "in Ashfell", "in the arena".
pub fn fight_place(campaign: &Campaign, fight: &Fight) -> String {
    engagement_place(campaign, fight.engagement, fight.province)
}

pub fn engagement_place(
    campaign: &Campaign,
    engagement: Engagement,
    province: ProvinceId,
) -> String {
    match (engagement, engagement.plane()) {
        (Engagement::Arena(_), _) => "in the arena".into(),
        (_, Some(plane)) => format!("in {}", plane.name()),
        _ => format!("in {}", campaign[province].name),
    }
}

/// What a chess duel is about: "Battle in Ashfell."
pub fn duel_caption(campaign: &Campaign, fight: &Fight) -> String {
    format!(
        "{} {}.",
        fight.engagement.title(),
        fight_place(campaign, fight)
    )
}
