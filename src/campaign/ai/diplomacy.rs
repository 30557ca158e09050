//! With whom a ruler makes peace, and when it ends that peace.
//!
//! Peace is a means to fight one war at a time. A ruler never signs away its last way to grow, and
//! keeps no treaty with a realm that is about to win, so treaties cannot bring a game to a stand.

use std::collections::{BTreeMap, BTreeSet};

use super::planner::AiPlanner;
use crate::campaign::command::Command;
use crate::campaign::content::Character;
use crate::campaign::rules::diplomacy::DiplomacyCommand;
use crate::campaign::rules::{units, world};
use crate::campaign::state::{Errand, ProvinceId, RealmId, Treaty, TreatyKind};
use crate::dice::Dice;

/// From this turn it signs nothing but to stop a winner, and gives notice on its pacts.
const LAST_PEACE: u32 = 45;
/// A side with this many times the other's might at their border has it at its mercy.
const OVERMATCH: i32 = 2;
/// A border with less on both sides tells nothing.
const MIN_MIGHT: i32 = 200;
/// A ruler of this much honour gives notice, and breaks its word only when that would be too late.
const HONOURABLE: i32 = 60;
/// It keeps any treaty for so many months before it is tempted.
const GOOD_FAITH: u32 = 2;

/// How things stand with one rival team.
#[derive(Clone, Copy, Default)]
struct Front {
    /// The might on each side of their border. It is 0 for both if they have none.
    ours: i32,
    theirs: i32,
    is_neighbour: bool,
    is_about_to_win: bool,
    /// Whether it holds the thrones that it needs, and has only to claim them.
    is_winning: bool,
}

impl Front {
    fn is_prey(self) -> bool {
        self.ours > OVERMATCH * self.theirs.max(MIN_MIGHT)
    }

    fn is_overwhelming(self) -> bool {
        self.theirs > OVERMATCH * self.ours.max(MIN_MIGHT)
    }
}

/// By each rival team's speaker.
type Fronts = BTreeMap<RealmId, Front>;

impl AiPlanner {
    pub fn negotiate(&mut self) {
        if self.view.speaker(self.realm) != Some(self.realm) {
            return;
        }
        let fronts = self.fronts();
        let mut weakest_first: Vec<_> = fronts.keys().copied().collect();
        weakest_first.sort_by_key(|rival| fronts[rival].theirs);
        for rival in weakest_first {
            let errand = match self.view.treaty(self.realm, rival) {
                Some(treaty) => self.way_out(rival, treaty, &fronts),
                None => None,
            };
            if let Some(errand) = errand.or_else(|| self.way_in(rival, &fronts)) {
                self.give(Command::Diplomacy(DiplomacyCommand::Send(rival, errand)));
            }
        }
    }

    fn fronts(&self) -> Fronts {
        let view = &self.view;
        let race = world::throne_race(view).into_iter();
        let rivals = race.filter(|contender| self.is_rival(contender.realm));
        let front = |contender: world::Contender| {
            let is_theirs = |realm| view.are_friends(realm, contender.realm);
            let (mut near, mut far) = (BTreeSet::new(), BTreeSet::new());
            for home in self.own_land() {
                for next in view[home]
                    .neighbours()
                    .filter(|&id| is_theirs(view[id].owner))
                {
                    near.insert(home);
                    far.insert(next);
                }
            }
            let parties = near
                .iter()
                .flat_map(|&id| view.commanders_of(self.realm, id));
            let garrisons = far.iter().flat_map(|&id| &view[id].garrisons);
            let troops = garrisons.filter(|(realm, _)| is_theirs(**realm));
            let troops = troops.flat_map(|(_, troops)| troops.chunk_by(|a, b| a.kind == b.kind));
            let front = Front {
                ours: parties.map(|id| units::party_might(view, id)).sum(),
                theirs: troops
                    .map(|alike| units::soldier_might(view, &alike[0]) * alike.len() as i32)
                    .sum(),
                is_neighbour: !far.is_empty(),
                is_about_to_win: contender.is_about_to_win(),
                is_winning: contender.holds_enough,
            };
            (contender.realm, front)
        };
        rivals.map(front).collect()
    }

    fn own_land(&self) -> impl Iterator<Item = ProvinceId> {
        (self.view.province_ids()).filter(|&id| self.view[id].owner == self.realm)
    }

    /// Whether it would still have a neighbour to fight, or free land to take, were it at peace with `rival`.
    fn has_other_prospects(&self, rival: RealmId, fronts: &Fronts) -> bool {
        let view = &self.view;
        let is_free =
            |id: ProvinceId| view[id].owner == RealmId::INDEPENDENTS && !view[id].is_sea();
        let mut beyond = self.own_land().flat_map(|id| view.linked_to(id));
        self.has_other_war(rival, fronts) || beyond.any(is_free)
    }

    /// This month's envoys count as if they had arrived.
    fn has_other_war(&self, rival: RealmId, fronts: &Fronts) -> bool {
        let is_at_war = |other| match self.view.errand(self.realm, other) {
            Some(errand) => matches!(errand, Errand::Break | Errand::GiveNotice),
            None => !self.view.is_bound(self.realm, other),
        };
        let mut others = fronts.iter().filter(|&(&other, _)| other != rival);
        others.any(|(&other, front)| front.is_neighbour && is_at_war(other))
    }

    /// An acceptance or an offer, if it wants peace with this rival.
    fn way_in(&self, rival: RealmId, fronts: &Fronts) -> Option<Errand> {
        let (view, front) = (&self.view, fronts[&rival]);
        let character = view.character(self.realm);
        if fronts.len() < 2 || front.is_about_to_win || view.disgraced_until(rival).is_some() {
            return None;
        }
        let has_common_enemy = fronts.values().any(|other| other.is_about_to_win);
        let is_pressed = has_common_enemy || front.is_overwhelming();
        let is_content = !front.is_prey() && self.has_other_prospects(rival, fronts);
        if !has_common_enemy && (view.turn >= LAST_PEACE || !is_pressed && !is_content) {
            return None;
        }
        let eagerness = character.friendliness + 40 * i32::from(is_pressed);
        if let Some(offer) = view.offer(rival, self.realm) {
            let wariness = 20 * i32::from(offer.kind == TreatyKind::Pact);
            let accepts = self.is_inclined(rival, eagerness + 20 - wariness);
            return accepts.then_some(Errand::Accept);
        }
        let is_open = front.is_neighbour
            && view.treaty(self.realm, rival).is_none()
            && view.offer(self.realm, rival).is_none()
            && view.disgraced_until(self.realm).is_none();
        let kind = match character.friendliness > Character::USUAL && !has_common_enemy {
            true => TreatyKind::Pact,
            false => TreatyKind::Truce,
        };
        (is_open && self.is_inclined(rival, eagerness / 5)).then_some(Errand::Offer(kind))
    }

    /// Notice or a breach, if a treaty no longer suits it.
    fn way_out(&self, rival: RealmId, treaty: &Treaty, fronts: &Fronts) -> Option<Errand> {
        let (view, front) = (&self.view, fronts[&rival]);
        let character = view.character(self.realm);
        let notice = treaty.until.is_none().then_some(Errand::GiveNotice);
        if front.is_about_to_win {
            let can_wait = character.honour >= HONOURABLE && !front.is_winning;
            return if can_wait || !front.is_neighbour {
                notice
            } else {
                Some(Errand::Break)
            };
        }
        if fronts.values().any(|other| other.is_about_to_win) {
            return None;
        }
        let is_tempted = front.is_prey()
            && view.turn >= treaty.since + GOOD_FAITH
            && !self.has_other_war(rival, fronts);
        let treachery =
            (HONOURABLE - character.honour).max(0) * character.boldness / Character::MAX;
        if is_tempted && self.is_inclined(rival, treachery) {
            return Some(Errand::Break);
        }
        let is_hemmed_in = front.is_neighbour && !self.has_other_prospects(rival, fronts);
        notice.filter(|_| is_hemmed_in || fronts.len() < 2 || view.turn >= LAST_PEACE)
    }

    /// A ruler has no dice, so its whims follow from the month and its purse.
    fn is_inclined(&self, rival: RealmId, percent: i32) -> bool {
        let purse = u64::from(self.gold().unsigned_abs());
        let pair = u64::from(self.realm.0) << 8 | u64::from(rival.0);
        Dice::new(purse << 40 | u64::from(self.view.turn) << 16 | pair).chance(percent)
    }
}
