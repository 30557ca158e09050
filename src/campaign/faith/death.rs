//! The death of commanders, the hall of fame, and the ways back.

use std::cmp::Reverse;
use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::battle::magic::Gems;
use crate::battle::{Ability, Affliction};
use crate::campaign::*;

const HALL_SIZE: usize = 10;
/// Nobody is remembered for less than this.
const LEAST_FAME: i32 = 15;
/// How long an immortal takes to return, before its talents.
const REFORMING_MONTHS: i32 = 3;
/// The chance in percent for each affliction to be left in the grave.
const GRAVE_HEALING: i32 = 75;

/// How a commander died, which decides what becomes of it and of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The fight shares out its items.
    Slain,
    /// By sickness, age or a spell's cost: its items go to a laboratory.
    Wasted,
    /// Nothing brings it back but, if it is a god, its priests.
    Annihilated,
}

/// The body in which a commander will wake after its next death, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SecondBirth {
    pub at: ProvinceId,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Return {
    /// The month at whose end it comes back.
    pub turn: u32,
    pub way: WayBack,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayBack {
    Immortality,
    /// As a young sacred commander of its nation.
    Reincarnation,
    /// In another body, with its name and magic.
    Reborn(SecondBirth),
}

impl Commander {
    pub fn fame(&self) -> i32 {
        self.body.experience.saturating_add(self.kills)
    }

    fn is_famous(&self) -> bool {
        self.rank != Rank::God && self.realm != RealmId::INDEPENDENTS && self.fame() >= LEAST_FAME
    }
}

impl Campaign {
    /// The only way that a commander dies. Its troops join the garrison.
    pub fn slay(&mut self, id: CommanderId, death: Death) {
        if self
            .commander(id)
            .is_none_or(|one| one.whereabouts() == Whereabouts::Dead)
        {
            return;
        }
        let has_a_soul = death != Death::Annihilated;
        let second_birth = self.faith.second_births.remove(&id);
        let way_back = has_a_soul
            .then(|| self.way_back(id, second_birth))
            .flatten();
        self.bury(id, death);
        let (realm, name) = (self[id].realm, self[id].name.clone());
        if let Some(due) = way_back {
            let text = format!(
                "{name} is dead, but should return at the end of month {}.",
                due.turn
            );
            self.tell(realm, Report::new(Topic::Faith, text));
            self.faith.returning.insert(id, due);
        } else if has_a_soul || self[id].rank == Rank::God {
            self.lay_to_rest(id);
        } else {
            self.forget(id);
        }
    }

    /// Has a commander's next death end in another body.
    pub fn promise_rebirth(&mut self, id: CommanderId, birth: SecondBirth) {
        self.faith.second_births.insert(id, birth);
    }

    fn way_back(&mut self, id: CommanderId, second_birth: Option<SecondBirth>) -> Option<Return> {
        let (commander, talents) = (&self[id], self.talents(id));
        let capital = self[commander.realm].capital;
        // No soul finds its way home from another plane.
        let candles = self.candles_for(commander.province()?, commander.realm);
        let is_immortal =
            talents.has(Knack::Deathless) || (talents.has(Knack::Immortal) && candles > 0);
        let mummy = self
            .rules
            .lore
            .mummies
            .get(&*commander.body.kind)
            .zip(capital);
        let (months, way) = if is_immortal && capital.is_some() {
            let months = REFORMING_MONTHS + talents.of(Knack::ReformTime);
            (months.max(0).unsigned_abs(), WayBack::Immortality)
        } else if let Some(birth) = second_birth {
            (0, WayBack::Reborn(birth))
        } else if commander.rank == Rank::God {
            return None;
        } else if let Some((kind, at)) = mummy {
            (
                1,
                WayBack::Reborn(SecondBirth {
                    at,
                    kind: kind.as_str().into(),
                }),
            )
        } else if talents.has(Knack::Reincarnation)
            && self.dice.chance(talents.of(Knack::Reincarnation))
        {
            (1, WayBack::Reincarnation)
        } else {
            return None;
        };
        let turn = self.turn.saturating_add(months);
        Some(Return { turn, way })
    }

    /// Ends a commander's order, and leaves its troops to the garrison where it stands.
    pub(super) fn leave_post(&mut self, id: CommanderId) {
        let leaver = &mut self[id];
        (leaver.order, leaver.is_hidden, leaver.is_raving) = (Order::Defend, false, false);
        leaver.is_sentry = false;
        self.leave_troops(id);
    }

    /// Takes a commander off the map, and from it all that the dead cannot keep.
    fn bury(&mut self, id: CommanderId, death: Death) {
        self.leave_post(id);
        let dead = &mut self[id];
        let (realm, items) = (dead.realm, take(&mut dead.items));
        dead.gems = Gems::default();
        if death == Death::Wasted && realm != RealmId::INDEPENDENTS {
            self[realm].vault.extend(items);
        }
        self.place(id, Whereabouts::Dead);
    }

    /// Keeps the dead who will not return by themselves only if somebody could bring them back.
    fn lay_to_rest(&mut self, id: CommanderId) {
        if self[id].rank == Rank::God {
            let text = format!("{} is dead. Priests can call a god back.", self[id].name);
            return self.tell(self[id].realm, Report::new(Topic::Faith, text));
        }
        if !self[id].is_famous() {
            return self.forget(id);
        }
        self.faith.honoured.push(id);
        if self.faith.honoured.len() > HALL_SIZE {
            let honoured = self.faith.honoured.iter().copied();
            let fame = |&id: &CommanderId| (self.commander(id).map(Commander::fame), Reverse(id));
            if let Some(least) = honoured.min_by_key(fame) {
                self.forget(least);
            }
        }
    }

    /// Takes a commander out of the game, and out of every list of those who might return.
    pub(super) fn forget(&mut self, id: CommanderId) {
        self.faith.honoured.retain(|&other| other != id);
        self.faith.returning.remove(&id);
        self.faith.second_births.remove(&id);
        if self.commander(id).is_some() {
            self.strike_off(id);
        }
    }

    /// The ten most famous commanders, living or dead, the greatest first.
    pub fn hall_of_fame(&self) -> Vec<CommanderId> {
        let famous = self.commanders().filter(|(_, one)| one.is_famous());
        let mut hall: Vec<_> = famous.map(|(id, one)| (Reverse(one.fame()), id)).collect();
        hall.sort_unstable();
        hall.into_iter().take(HALL_SIZE).map(|(_, id)| id).collect()
    }

    /// A realm's dead in the hall of fame, the greatest first.
    pub fn dead_heroes(&self, realm: RealmId) -> Vec<CommanderId> {
        let mut heroes = self.faith.honoured.clone();
        heroes.retain(|&id| self.commander(id).is_some_and(|hero| hero.realm == realm));
        heroes.sort_by_key(|&id| (Reverse(self[id].fame()), id));
        heroes
    }

    /// Raises a dead commander in a new body, with its name, magic and experience.
    pub fn resurrect(&mut self, id: CommanderId, kind: &Kind, at: ProvinceId) {
        let Soldier {
            experience,
            horror_marks,
            ..
        } = self[id].body;
        self[id].body = Soldier {
            experience,
            horror_marks,
            ..self.new_soldier(kind)
        };
        self.revive(id, at);
    }

    /// Puts a dead commander back on the map, healed of most of what ailed it.
    pub(super) fn revive(&mut self, id: CommanderId, at: ProvinceId) {
        self.faith.honoured.retain(|&other| other != id);
        let mut afflictions = take(&mut self[id].body.afflictions);
        afflictions.retain(|&affliction| match affliction {
            Affliction::Cursed => true,
            Affliction::LostHead => false,
            _ => !self.dice.chance(GRAVE_HEALING),
        });
        let body = &mut self[id].body;
        (body.afflictions, body.wounds, body.is_starving) = (afflictions, 0, false);
        body.horror_seed = 0;
        let realm = self[id].realm;
        if self[id].rank == Rank::Prophet {
            match self.prophet(realm) {
                Some(_) => self[id].rank = Rank::Common,
                None => self[realm].cult.prophet = Some(id),
            }
        }
        self.place(id, Whereabouts::In(at));
    }
}

pub fn return_immortals(campaign: &mut Campaign) {
    for (id, due) in take(&mut campaign.faith.returning) {
        if campaign.commander(id).is_none() {
            continue;
        }
        if due.turn <= campaign.turn {
            come_back(campaign, id, &due.way);
        } else {
            campaign.faith.returning.insert(id, due);
        }
    }
    if !campaign.faith.honoured.is_empty() {
        let hall = campaign.hall_of_fame();
        for id in campaign.faith.honoured.clone() {
            if !hall.contains(&id) {
                campaign.forget(id);
            }
        }
    }
    super::horrors::fade_marks_of_the_dead(campaign);
}

fn come_back(campaign: &mut Campaign, id: CommanderId, way: &WayBack) {
    let (realm, name) = (campaign[id].realm, campaign[id].name.clone());
    let cradle = match way {
        WayBack::Reborn(birth) => Some(birth.at),
        _ => campaign[realm].capital,
    };
    let Some(at) = cradle.filter(|&at| campaign.are_friends(campaign[at].holder(), realm)) else {
        let text = format!("{name} cannot return, for an enemy holds the place.");
        campaign.tell(realm, Report::new(Topic::Faith, text));
        return campaign.lay_to_rest(id);
    };
    let shape = match way {
        WayBack::Immortality => {
            campaign.revive(id, at);
            "has taken shape again".into()
        }
        WayBack::Reborn(SecondBirth { kind, .. }) => {
            campaign.resurrect(id, kind, at);
            format!("has risen as a {kind}")
        }
        WayBack::Reincarnation => {
            let kind =
                sacred_kind(campaign, realm).unwrap_or_else(|| campaign[id].body.kind.clone());
            campaign.forget(id);
            let child = campaign.raise_commander(realm, &kind, Whereabouts::In(at));
            campaign[child].name.clone_from(&name);
            campaign[child].body.age = campaign.rules[&kind].age.years;
            format!("is born again as a {kind}")
        }
    };
    let text = format!("{name} {shape} in {}.", campaign[at].name);
    campaign.tell(realm, Report::new(Topic::Faith, text).at(at));
}

/// One of the sacred commanders of a realm's nation, at random.
fn sacred_kind(campaign: &mut Campaign, realm: RealmId) -> Option<Kind> {
    let roster = &campaign.rules.roster;
    let commanders = &roster.nations.get(&campaign[realm].nation)?.commanders;
    let is_sacred = |name: &&String| {
        let unit = roster.units.get(*name);
        unit.is_some_and(|unit| unit.has(Ability::Sacred) && !unit.has(Ability::Divine))
    };
    let sacred: Vec<_> = commanders.iter().filter(is_sacred).collect();
    campaign.dice.pick(&sacred).map(|name| name.as_str().into())
}
