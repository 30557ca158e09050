//! Bidding for mercenaries, with the gold that the realm's own recruits leave over.

use std::cmp::Reverse;

use super::planner::AiPlanner;
use crate::campaign::rules::economy::{self, Offer, RealmCommand};
use crate::campaign::state::{Bid, ProvinceId};

/// Bids, as percentages of the least: the usual one, one that beats it, and one that beats it even
/// from the band's employer, whose bid counts double.
const USUAL_BID: i32 = 110;
const HIGH_BID: i32 = 115;
const POACHING_BID: i32 = 225;
/// The might that a band must have for every 100 gold of its least price.
const WORTH_HIRING: i32 = 73;
/// The percentage of its purse that it stakes on one band.
const STAKE: i32 = 80;

impl AiPlanner {
    /// Bands that serve no rival come first, since those are the bids likeliest to win.
    pub fn hire_mercenaries(&mut self) {
        let Some(at) = self.mercenaries_camp() else {
            return;
        };
        let mut offers = economy::bands_for_hire(&self.view);
        offers.retain(|offer| self.might_of(offer) * 100 / WORTH_HIRING >= offer.least);
        offers.sort_by_key(|offer| (self.serves_another(offer), Reverse(self.might_of(offer))));
        let wanted: Vec<_> = (offers.iter())
            .map(|offer| (offer.name.to_owned(), self.bids_for(offer)))
            .collect();
        for (band, bids) in wanted {
            let budget = self.purse() * STAKE / 100;
            if let Some(gold) = bids.into_iter().rfind(|&gold| gold <= budget) {
                self.realm_command(RealmCommand::Bid(band, Some(Bid { gold, at })));
            }
        }
    }

    /// What it would offer, from the lowest.
    fn bids_for(&self, offer: &Offer) -> Vec<i32> {
        let is_rivals = offer.employer.is_some_and(|realm| self.is_rival(realm));
        let percents: &[i32] = match (self.settings.outbids, is_rivals) {
            (false, _) => &[USUAL_BID],
            (true, false) => &[HIGH_BID],
            (true, true) => &[HIGH_BID, POACHING_BID],
        };
        (percents.iter())
            .map(|percent| offer.least * percent / 100)
            .collect()
    }

    fn serves_another(&self, offer: &Offer) -> bool {
        offer.employer.is_some_and(|realm| realm != self.realm)
    }

    fn might_of(&self, offer: &Offer) -> i32 {
        let members = offer.band.members();
        members
            .map(|(kind, count)| self.view.rules.might(&kind) * i32::from(count))
            .sum()
    }

    /// The safe province in which a band would have most to do.
    fn mercenaries_camp(&self) -> Option<ProvinceId> {
        let view = &self.view;
        let work = |&id: &ProvinceId| {
            let is_foreign = |&next: &ProvinceId| !self.is_at_peace_with(view[next].owner);
            view.walks_from(id).filter(is_foreign).count()
        };
        let camps = self.analysis.home.iter().copied();
        let camps = camps.filter(|&id| self.analysis.is_safe(id, 0) && !view[id].is_sea());
        camps.max_by_key(work)
    }
}
