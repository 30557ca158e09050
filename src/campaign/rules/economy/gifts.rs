//! What realms send each other.

use super::pledges::pledged_gems;
use super::{gems, recruitment, treasury};
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::refusal::{EconomyRefusal, GiftRefusal, Refusal};
use crate::campaign::rules::reports;
use crate::campaign::state::{Campaign, Gift, ProvinceId, RealmId};

/// In characters.
pub const MAX_MESSAGE: usize = 500;
const MAX_GIFTS: usize = 50;

fn take_from_stores(
    campaign: &mut Campaign,
    gift: &Gift,
    from: RealmId,
    to: RealmId,
) -> Result<(), Refusal> {
    match gift {
        Gift::Message(words) => {
            Refusal::unless(!words.trim().is_empty(), GiftRefusal::EmptyMessage)?;
            let fits = words.chars().count() <= MAX_MESSAGE;
            Refusal::unless(fits, GiftRefusal::LongMessage)
        }
        Gift::Gold(..=0) | Gift::Gems(_, ..=0) => Err(GiftRefusal::Worthless.into()),
        Gift::Gold(gold) => treasury::pay(&mut campaign[from], *gold),
        Gift::Gems(path, count) => {
            let pledged = pledged_gems(campaign, from, None).remove(path);
            gems::can_spare(campaign, from, *path, *count, pledged.unwrap_or(0))?;
            campaign[from].add_gems(*path, -count);
            Ok(())
        }
        Gift::Item(item) => {
            let vault = &mut campaign[from].vault;
            let place = vault.iter().position(|held| held == item);
            vault.remove(place.ok_or(GiftRefusal::NotInVault)?);
            Ok(())
        }
        Gift::Province(id) => {
            let is_promised = campaign[from].outbox.iter().any(|(_, sent)| sent == gift);
            Refusal::unless(!is_promised, GiftRefusal::Promised)?;
            Refusal::unless(
                campaign.are_friends(from, to),
                GiftRefusal::LandToAlliesOnly,
            )?;
            treasury::must_hold(campaign, from, *id)?;
            Refusal::unless(!campaign.is_besieged(*id), EconomyRefusal::Besieged)?;
            Refusal::unless(campaign[from].capital != Some(*id), GiftRefusal::Capital)
        }
    }
}

/// Puts what was taken for it into a realm's stores.
fn add_to_stores(campaign: &mut Campaign, gift: &Gift, realm: RealmId) {
    match gift {
        Gift::Message(_) | Gift::Province(_) => {}
        Gift::Gold(gold) => campaign[realm].earn(*gold),
        Gift::Gems(path, count) => campaign[realm].add_gems(*path, *count),
        Gift::Item(item) => campaign[realm].vault.push(item.clone()),
    }
}

pub(super) fn send_gift(
    campaign: &mut Campaign,
    from: RealmId,
    to: RealmId,
    gift: &Gift,
) -> Result<(), Refusal> {
    let is_there = campaign
        .players()
        .any(|id| id == to && campaign[id].fell.is_none());
    Refusal::unless(is_there && to != from, GiftRefusal::NoSuchRealm)?;
    let has_room = campaign[from].outbox.len() < MAX_GIFTS;
    Refusal::unless(has_room, GiftRefusal::TooMany)?;
    take_from_stores(campaign, gift, from, to)?;
    campaign[from].outbox.push((to, gift.clone()));
    Ok(())
}

pub(super) fn withdraw_gift(
    campaign: &mut Campaign,
    realm: RealmId,
    place: usize,
) -> Result<(), Refusal> {
    Refusal::unless(
        place < campaign[realm].outbox.len(),
        GiftRefusal::NotWaiting,
    )?;
    let (_, gift) = campaign[realm].outbox.remove(place);
    add_to_stores(campaign, &gift, realm);
    Ok(())
}

/// The giver gets back the gold of its waiting recruits and of the works not yet begun.
fn cede(campaign: &mut Campaign, province: ProvinceId, to: RealmId) {
    while recruitment::dismiss(campaign, province, 0).is_ok() {}
    let (giver, construction) = (
        campaign[province].holder(),
        campaign[province].construction.iter(),
    );
    let unspent = construction.filter(|construction| construction.months_done == 0);
    let unspent = unspent.map(|construction| construction.gold).sum();
    campaign[giver].earn(unspent);
    campaign.forfeit_orders(province);
    campaign[province].owner = to;
    if let Some(fort) = &mut campaign[province].fort {
        fort.owner = to;
    }
}

pub fn deliver_gifts(campaign: &mut Campaign) {
    for from in campaign.players() {
        for (to, gift) in std::mem::take(&mut campaign[from].outbox) {
            add_to_stores(campaign, &gift, to);
            let event = RealmEvent::GiftReceived {
                from,
                gift: gift.clone(),
            };
            let news = match gift {
                Gift::Province(province) => {
                    cede(campaign, province, to);
                    News::of(event).at(province)
                }
                _ => News::of(event),
            };
            reports::tell(campaign, to, news);
        }
    }
}
