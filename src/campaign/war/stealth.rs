//! Hiding in hostile land, and being found there.

use std::collections::BTreeMap;

use super::gait::Means;
use super::odds::{SEARCH, SURE, Tie, percent};
use super::{Attackers, Engagement, Fight, Manoeuvre};
use crate::campaign::*;

/// Province defence above this level helps to find sneaks.
const WATCHFUL_DEFENCE: i32 = 14;

/// Decides by their orders who spends the month in hiding.
pub(super) fn take_cover(campaign: &mut Campaign) {
    for id in campaign.ordered_to(|_| true) {
        let (commander, Some(actor)) = (&campaign[id], campaign.actor(id)) else {
            continue;
        };
        let hides = match commander.order {
            Order::Manoeuvre(Manoeuvre::Sneak(_) | Manoeuvre::Hide) | Order::Intrigue(_) => true,
            _ => commander.is_hidden && campaign.is_abroad(actor),
        };
        campaign[id].is_hidden = hides && campaign.is_stealthy(id);
    }
}

/// Those who are found fight for the province at once, each team together.
pub fn discover_sneaks(campaign: &mut Campaign) {
    for at in campaign.province_ids() {
        let present = campaign[at].commanders().iter().copied();
        let sneaks: Vec<_> = present
            .filter(|&id| campaign[id].is_hidden && campaign.is_abroad(Actor { id, at }))
            .collect();
        let watch = if sneaks.is_empty() {
            0
        } else {
            campaign.watch(at).total
        };
        let mut found = BTreeMap::<Team, Vec<CommanderId>>::new();
        for id in sneaks {
            if watch > 0 && campaign.search_for(Actor { id, at }, watch) {
                let team = campaign[campaign[id].realm].team;
                found.entry(team).or_default().push(id);
            }
        }
        for ids in found.into_values() {
            let (realm, attackers) = (campaign[ids[0]].realm, Attackers::Commanders(ids));
            campaign.start_fight(Fight::new(at, realm, Engagement::Field, attackers));
        }
    }
}

impl Campaign {
    /// Whether a commander and all its troops can sneak.
    pub fn is_stealthy(&self, id: CommanderId) -> bool {
        self.talents(id).has(Knack::Stealthy)
            && self.gaits(id).iter().all(|gait| gait.has(Means::Sneaks))
    }

    /// Whether a commander is in hostile land, with no friendly fort there.
    pub(super) fn is_abroad(&self, actor: Actor) -> bool {
        let realm = self[actor.id].realm;
        !self.are_friends(self[actor.at].owner, realm) && !self.shelters(actor.at, realm)
    }

    /// How hard a province looks for sneaks.
    pub fn watch(&self, province: ProvinceId) -> Sum {
        let defence = (self[province].defence - WATCHFUL_DEFENCE).max(0);
        self.patrol_strength(province)
            .plus("Province defence above 14", defence)
    }

    fn search_for(&mut self, Actor { id, at }: Actor, watch: i32) -> bool {
        let stealth = self.talents(id).of(Knack::Stealthy);
        let hiding = SEARCH.roll(
            &mut self.dice,
            "Stealth against the watch",
            stealth,
            watch,
            Tie::Ours,
        );
        if hiding.passed() {
            return false;
        }
        (self[id].is_hidden, self[id].order) = (false, Order::Defend);
        let (realm, name, land) = (self[id].realm, &self[id].name, &self[at].name);
        let text = format!(
            "The watch of {land} found {name} of {} in hiding.",
            self[realm].nation
        );
        let report = Report::new(Topic::Intrigue, text).at(at).after([hiding]);
        self.tell(self[at].owner, report.clone());
        self.tell(realm, report);
        true
    }

    /// The percent chance to stay hidden there for a month, as far as its watch is known.
    pub(super) fn chance_to_hide(&self, id: CommanderId, at: ProvinceId) -> Sum {
        let (stealth, watch) = (self.talents(id).of(Knack::Stealthy), self.watch(at).total);
        if watch <= 0 || !self.is_abroad(Actor { id, at }) {
            return Sum::of("No watch is known of", percent(SURE));
        }
        let chance = percent(SEARCH.chance(stealth, watch, Tie::Ours));
        Sum::of(
            format!("Stealth {stealth} against a known watch of {watch}"),
            chance,
        )
    }

    /// What patrols that a ruler cannot see would mean for a sneak.
    pub(super) fn risk_of_patrols(&self, id: CommanderId) -> String {
        let stealth = self.talents(id).of(Knack::Stealthy);
        let [few, many] = [20, 50].map(|watch| percent(SEARCH.chance(watch, stealth, Tie::Theirs)));
        format!(
            "Patrols of strength 20 would find it {few}% of months, and of strength 50, {many}%. \
             Once found, it must fight."
        )
    }
}
