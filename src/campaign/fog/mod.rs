//! Fog of war: a copy of the game that holds only what one ruler knows.
//!
//! Screens and computer rulers are given nothing else. The game, its realms and its provinces are
//! copied here field by field, so a new field of theirs does not compile until it is said who may see it.

mod provinces;
mod realms;
mod shared;
mod snapshots;
mod threats;
mod view;

pub use snapshots::snapshot_before;
pub use threats::threats_to;
pub use view::View;

use crate::campaign::content::TalentKind;
use crate::campaign::rules::military;
use crate::campaign::state::{
    Campaign, Chronicle, CommanderId, Fog, ProvinceId, RealmId, Sight, Tally,
};
use crate::dice::Dice;
use provinces::province_seen_by;
use realms::realm_seen_by;

/// The game as a realm knows it. Commands work on it as they do on the game itself.
///
/// It holds no enemy commander: all enemies who can be seen stand in their realm's garrison, as
/// fresh soldiers in estimated numbers.
/// Nothing that another realm has done in its turn shows in it.
pub fn seen_by(campaign: &Campaign, viewer: RealmId) -> View {
    let known = snapshots::without_commands_of_others(campaign, viewer);
    View(stripped_for(&known, viewer))
}

fn stripped_for(campaign: &Campaign, viewer: RealmId) -> Campaign {
    let Campaign {
        name,
        turn,
        stage,
        fight_preference,
        dice: _,
        realms: _,
        provinces: _,
        commanders,
        next_commander: _,
        economy,
        religion: _,
        military,
        magic,
        diplomacy: _,
        chronicle: _,
        rules,
        tally: _,
        fog: _,
    } = campaign;
    let sights = sights_of(campaign, viewer);
    let friends = commanders
        .iter()
        .filter(|(_, commander)| campaign.are_friends(commander.realm, viewer));
    let commanders: std::collections::BTreeMap<_, _> = friends
        .map(|(&id, commander)| (id, realms::friend_seen_by(commander, viewer)))
        .collect();
    let last = commanders.last_key_value().map_or(0, |(id, _)| id.0);
    let everyone = [RealmId::INDEPENDENTS]
        .into_iter()
        .chain(campaign.players());
    Campaign {
        name: name.clone(),
        turn: *turn,
        stage: *stage,
        fight_preference: *fight_preference,
        dice: Dice::new(0),
        realms: everyone
            .map(|realm| realm_seen_by(campaign, realm, viewer, &sights))
            .collect(),
        provinces: (campaign.province_ids().zip(&sights))
            .map(|(province, &sight)| province_seen_by(campaign, province, viewer, sight))
            .collect(),
        commanders,
        next_commander: CommanderId(last + 1),
        economy: economy.clone(),
        religion: shared::religion_seen_by(campaign, viewer),
        military: shared::military_seen_by(military, viewer, |at| {
            sights[usize::from(at.0)] >= Sight::Bordering
        }),
        magic: shared::magic_seen_by(campaign, magic, viewer),
        diplomacy: shared::diplomacy_seen_by(campaign, viewer),
        chronicle: Chronicle::default(),
        rules: rules.clone(),
        tally: Tally::default(),
        fog: Some(Fog { viewer, sights }),
    }
}

fn sights_of(campaign: &Campaign, viewer: RealmId) -> Vec<Sight> {
    let is_friend = |realm| campaign.are_friends(realm, viewer);
    let is_ours =
        |id: ProvinceId| is_friend(campaign[id].owner) || is_friend(campaign[id].holder());
    let is_partners = |id: ProvinceId| {
        let holders = [campaign[id].owner, campaign[id].holder()];
        (holders.iter()).any(|&holder| campaign.treaty(viewer, holder).is_some())
    };
    let is_our_spy = |&one: &CommanderId| {
        is_friend(campaign[one].realm) && campaign.talents_before_orders(one).has(TalentKind::Spy)
    };
    let shores = military::shores_in_sight(campaign, viewer);
    let sight = |id: ProvinceId| {
        let present = campaign[id].commanders().iter();
        if is_ours(id) {
            Sight::Own
        } else if present.clone().any(is_our_spy) {
            Sight::Spied
        } else if present.clone().any(|&one| is_friend(campaign[one].realm)) {
            Sight::Scouted
        } else if campaign[id].neighbours().any(is_ours) || shores.contains(&id) {
            Sight::Bordering
        } else if campaign.candles_for(id, viewer) > 0 || is_partners(id) {
            Sight::Dominion
        } else {
            Sight::Unknown
        }
    };
    campaign.province_ids().map(sight).collect()
}
