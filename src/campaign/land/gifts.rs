//! What realms send each other.

use serde::{Deserialize, Serialize};

use super::gems;
use crate::battle::magic::Path;
use crate::campaign::{Campaign, ProvinceId, RealmId, Refusal, Report, Topic};

/// In characters.
pub const LONGEST_MESSAGE: usize = 500;
const MOST_GIFTS: usize = 50;

/// It leaves the sender's stores at once, and arrives as the month begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Message(String),
    Gold(i32),
    Gems(Path, i32),
    Item(String),
    /// Only to an ally. Its buildings and its defence go with it.
    Province(ProvinceId),
}

impl Gift {
    pub fn label(&self, campaign: &Campaign) -> String {
        match self {
            Self::Message(words) => format!("a message: \"{words}\""),
            Self::Gold(gold) => format!("{gold} gold"),
            Self::Gems(path, count) => gems::named(*path, *count),
            Self::Item(item) => format!("the {item}"),
            Self::Province(id) => format!("the province of {}", campaign[*id].name),
        }
    }

    fn take(&self, campaign: &mut Campaign, from: RealmId, to: RealmId) -> Result<(), Refusal> {
        match self {
            Self::Message(words) => {
                Refusal::unless(!words.trim().is_empty(), "The message is empty.")?;
                let fits = words.chars().count() <= LONGEST_MESSAGE;
                Refusal::unless(fits, "A message has at most 500 characters.")
            }
            Self::Gold(..=0) | Self::Gems(_, ..=0) => Err(Refusal::new("That is no gift at all.")),
            Self::Gold(gold) => campaign[from].pay(*gold),
            Self::Gems(path, count) => {
                let pledged = campaign.pledged_gems(from, None).remove(path);
                campaign.can_spare(from, *path, *count, pledged.unwrap_or(0))?;
                campaign[from].add_gems(*path, -count);
                Ok(())
            }
            Self::Item(item) => {
                let vault = &mut campaign[from].vault;
                let place = vault.iter().position(|held| held == item);
                vault.remove(place.ok_or_else(|| Refusal::new("That item is not in your vault."))?);
                Ok(())
            }
            Self::Province(id) => {
                let is_promised = campaign[from].outbox.iter().any(|(_, gift)| gift == self);
                Refusal::unless(!is_promised, "That province is promised already.")?;
                Refusal::unless(
                    campaign.are_friends(from, to),
                    "Only an ally can be given land.",
                )?;
                campaign.must_hold(from, *id)?;
                Refusal::unless(!campaign.is_besieged(*id), "That province is under siege.")?;
                Refusal::unless(
                    campaign[from].capital != Some(*id),
                    "A capital cannot be given away.",
                )
            }
        }
    }

    /// Puts what was taken for it into a realm's stores.
    fn store(&self, campaign: &mut Campaign, realm: RealmId) {
        match self {
            Self::Message(_) | Self::Province(_) => {}
            Self::Gold(gold) => campaign[realm].earn(*gold),
            Self::Gems(path, count) => campaign[realm].add_gems(*path, *count),
            Self::Item(item) => campaign[realm].vault.push(item.clone()),
        }
    }
}

impl Campaign {
    pub(super) fn send(&mut self, from: RealmId, to: RealmId, gift: &Gift) -> Result<(), Refusal> {
        let is_there = self.players().any(|id| id == to && self[id].fell.is_none());
        Refusal::unless(
            is_there && to != from,
            "There is no such realm to send it to.",
        )?;
        let has_room = self[from].outbox.len() < MOST_GIFTS;
        Refusal::unless(
            has_room,
            "At most 50 gifts and messages can be sent in a month.",
        )?;
        gift.take(self, from, to)?;
        self[from].outbox.push((to, gift.clone()));
        Ok(())
    }

    pub(super) fn withdraw(&mut self, realm: RealmId, place: usize) -> Result<(), Refusal> {
        Refusal::unless(place < self[realm].outbox.len(), "No such gift is waiting.")?;
        let (_, gift) = self[realm].outbox.remove(place);
        gift.store(self, realm);
        Ok(())
    }

    /// The giver gets back the gold of its waiting recruits and of the works not yet begun.
    fn cede(&mut self, province: ProvinceId, to: RealmId) {
        while self.dismiss(province, 0).is_ok() {}
        let (giver, works) = (self[province].holder(), self[province].works.iter());
        let unspent = works.filter(|works| works.months_done == 0);
        let unspent = unspent.map(|works| works.gold).sum();
        self[giver].earn(unspent);
        self.forfeit_orders(province);
        self[province].owner = to;
        if let Some(fort) = &mut self[province].fort {
            fort.owner = to;
        }
    }
}

pub fn deliver_gifts(campaign: &mut Campaign) {
    for from in campaign.players() {
        for (to, gift) in std::mem::take(&mut campaign[from].outbox) {
            gift.store(campaign, to);
            let text = format!(
                "{} sends you {}",
                campaign[from].nation,
                gift.label(campaign)
            );
            let report = match gift {
                Gift::Message(_) => Report::new(Topic::Realm, text),
                Gift::Province(province) => {
                    campaign.cede(province, to);
                    Report::new(Topic::Realm, text + ".").at(province)
                }
                _ => Report::new(Topic::Realm, text + "."),
            };
            campaign.tell(to, report);
        }
    }
}
