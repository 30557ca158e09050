//! Arranging troops, scripts, gems and items within a province.

use super::army::{is_on_the_field, leadership};
use crate::battle::magic::Path;
use crate::battle::{self, Ability, Label, Stat};
use crate::campaign::*;

/// The three limits on the troops that a commander leads.
pub(super) const LEADERSHIPS: [Stat; 3] = [
    Stat::Leadership,
    Stat::UndeadLeadership,
    Stat::MagicLeadership,
];
const MOST_SQUADS: usize = battle::Commander::MAX_SQUADS;

/// A command that arranges troops and gear within a province, and takes effect at once.
#[derive(Clone, Debug, PartialEq)]
pub enum Muster {
    /// Moves up to `count` soldiers of a kind. A squad one past the last is a new one.
    Transfer {
        from: Post,
        to: Post,
        kind: Kind,
        count: usize,
    },
    Tactics(CommanderId, usize, Tactics),
    Script(CommanderId, Script),
    /// Sets how many gems of a path a commander carries, through a laboratory.
    Gems(CommanderId, Path, u8),
    /// Gives a commander troops from the garrison, as far as it can lead them.
    TakeTroops(CommanderId),
    Equip(CommanderId, String),
    Unequip(CommanderId, String),
}

/// Where soldiers serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Post {
    Garrison(ProvinceId),
    Squad(CommanderId, usize),
}

/// One of a commander's three kinds of leadership, and how much of it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leading {
    pub stat: Stat,
    pub led: usize,
    pub most: Sum,
}

impl Muster {
    pub fn apply(&self, campaign: &mut Campaign, realm: RealmId) -> Result<(), Refusal> {
        let at_a_laboratory = |campaign: &Campaign, id| {
            let has_one = campaign.has_laboratory(campaign.subject(realm, id)?);
            Refusal::unless(has_one, "That needs a laboratory of yours.")
        };
        match *self {
            Self::Transfer {
                from,
                to,
                ref kind,
                count,
            } => campaign.transfer(realm, from, to, kind, count),
            Self::Tactics(id, squad, tactics) => {
                campaign.subject(realm, id)?;
                campaign.set_tactics(id, squad, tactics)
            }
            Self::Script(id, ref script) => {
                campaign.subject(realm, id)?;
                campaign.set_script(id, script)
            }
            Self::TakeTroops(id) => {
                campaign.subject(realm, id)?;
                let before = campaign[id].troops().count();
                campaign.take_troops(id);
                let has_more = campaign[id].troops().count() > before;
                Refusal::unless(has_more, "There are no troops here that it can take.")
            }
            Self::Gems(id, path, count) => {
                at_a_laboratory(campaign, id)?;
                campaign.set_gems(id, path, count)
            }
            Self::Equip(id, ref item) => {
                at_a_laboratory(campaign, id)?;
                campaign.equip(id, item)
            }
            Self::Unequip(id, ref item) => {
                at_a_laboratory(campaign, id)?;
                campaign.unequip(id, item)
            }
        }
    }
}

impl Campaign {
    pub fn leading(&self, id: CommanderId) -> [Leading; 3] {
        let (profile, led) = (self.commander_profile(id), self.led(id));
        LEADERSHIPS.map(|stat| Leading {
            stat,
            led: led[leadership(stat)],
            most: (profile.lines(stat)).fold(Sum::default(), |sum, (why, more)| {
                sum.plus(why.to_owned(), more)
            }),
        })
    }

    /// How many more of a kind a commander can lead.
    pub fn room_for(&self, id: CommanderId, kind: &Kind) -> usize {
        let stat = self.rules[kind].unit.led_by();
        (self.commander_stat(id, stat) as usize).saturating_sub(self.led(id)[leadership(stat)])
    }

    fn led(&self, id: CommanderId) -> [usize; 3] {
        let mut led = [0; 3];
        for soldier in self[id].troops() {
            led[leadership(self.rules[&soldier.kind].unit.led_by())] += 1;
        }
        led
    }

    /// Gives a commander troops from the garrison, as far as it can lead them and they can march.
    /// Each joins a squad of its own kind, or else a new one, or else one that fights as it does.
    pub fn take_troops(&mut self, id: CommanderId) {
        let Some(Actor { at, .. }) = self.actor(id).filter(|_| !self.is_mercenary(id)) else {
            return;
        };
        let garrison = self[at]
            .garrisons
            .get(&self[id].realm)
            .into_iter()
            .flatten();
        let mut kinds: Vec<_> = garrison
            .filter(|one| self.soldier_can_march(one))
            .map(|one| one.kind.clone())
            .collect();
        kinds.sort();
        kinds.dedup();
        for kind in kinds {
            let squads = &self[id].squads;
            let first_of = |suits: &dyn Fn(&Kind) -> bool| {
                let leads =
                    |squad: &Squad| squad.soldiers.first().is_some_and(|one| suits(&one.kind));
                squads.iter().position(leads)
            };
            let squad = first_of(&|other| *other == kind)
                .or(Some(squads.len()).filter(|&new| new < MOST_SQUADS))
                .or_else(|| first_of(&|other| self.manner(other) == self.manner(&kind)))
                .unwrap_or(MOST_SQUADS - 1);
            let (from, to) = (Post::Garrison(at), Post::Squad(id, squad));
            // Troops that it cannot lead simply stay.
            let _ = self.transfer(self[id].realm, from, to, &kind, usize::MAX);
        }
    }

    fn soldier_can_march(&self, soldier: &Soldier) -> bool {
        let breed = &self.rules[&soldier.kind];
        !breed.unit.has(Ability::Immobile) || breed.talents.has(Knack::MapMove)
    }

    /// What troops must share to make a good squad.
    fn manner(&self, kind: &Kind) -> (Stat, bool, bool) {
        let profile = &self.rules.card(kind, 0).profile;
        let mut ranges = profile.weapons.iter().filter_map(|weapon| weapon.range);
        let shoots = ranges.any(|range| range >= battle::Order::LONG_RANGE);
        (profile.led_by, profile.has(Ability::Undisciplined), shoots)
    }

    fn transfer(
        &mut self,
        realm: RealmId,
        from: Post,
        to: Post,
        kind: &Kind,
        count: usize,
    ) -> Result<(), Refusal> {
        let at = self.find_post(realm, from)?;
        Refusal::unless(
            self.find_post(realm, to)? == at,
            "They are in different provinces.",
        )?;
        Refusal::unless(from != to, "They are there already.")?;
        let present = self
            .troops_at(realm, from)
            .iter()
            .filter(|one| one.kind == *kind);
        let mut count = count.min(present.count());
        Refusal::unless(count > 0, "There are no such troops there.")?;
        let leader = |post| match post {
            Post::Squad(id, _) => Some(id),
            Post::Garrison(_) => None,
        };
        if leader(from) != leader(to) {
            let is_hired = [from, to]
                .into_iter()
                .filter_map(leader)
                .any(|id| self.is_mercenary(id));
            Refusal::unless(!is_hired, "Mercenaries keep to their own captain.")?;
            count = count.min(self.welcome(realm, to, at, kind)?);
        }
        let source = self.troops_at_mut(realm, from);
        let mut staying = source.iter().filter(|one| one.kind == *kind).count() - count;
        let leaves = |one: &mut Soldier| {
            let stays = one.kind == *kind && staying > 0;
            staying -= usize::from(stays);
            one.kind == *kind && !stays
        };
        let moved: Vec<_> = source.extract_if(.., leaves).collect();
        self.troops_at_mut(realm, to).extend(moved);
        self[at].garrisons.retain(|_, troops| !troops.is_empty());
        if let Some(id) = leader(from) {
            self[id].squads.retain(|squad| !squad.soldiers.is_empty());
        }
        Ok(())
    }

    fn find_post(&self, realm: RealmId, post: Post) -> Result<ProvinceId, Refusal> {
        match post {
            Post::Garrison(at) => {
                Refusal::unless(
                    usize::from(at.0) < self.provinces.len(),
                    "There is no such province.",
                )?;
                Ok(at)
            }
            Post::Squad(id, squad) => {
                let at = self.subject(realm, id)?.at;
                Refusal::unless(
                    squad < MOST_SQUADS,
                    "A commander leads at most five squads.",
                )?;
                Refusal::unless(squad <= self[id].squads.len(), "There is no such squad.")?;
                Ok(at)
            }
        }
    }

    /// How many of a kind a post can take from elsewhere.
    fn welcome(
        &self,
        realm: RealmId,
        post: Post,
        at: ProvinceId,
        kind: &Kind,
    ) -> Result<usize, Refusal> {
        let is_at_home = self.are_friends(self[at].owner, realm) || self.shelters(at, realm);
        let Post::Squad(id, _) = post else {
            Refusal::unless(is_at_home, "Troops cannot be left in hostile land.")?;
            return Ok(usize::MAX);
        };
        let breed = &self.rules[kind];
        let can_stay = is_at_home || breed.talents.has(Knack::Stealthy);
        Refusal::unless(
            can_stay,
            "Only stealthy troops can join a party in hostile land.",
        )?;
        match self.room_for(id, kind) {
            0 => {
                let limit = breed.unit.led_by().label().to_lowercase();
                Err(Refusal::new(format!(
                    "{} has no {limit} to spare.",
                    self[id].name
                )))
            }
            room => Ok(room),
        }
    }

    fn troops_at(&self, realm: RealmId, post: Post) -> &[Soldier] {
        let troops = match post {
            Post::Garrison(at) => self[at].garrisons.get(&realm),
            Post::Squad(id, squad) => self[id].squads.get(squad).map(|squad| &squad.soldiers),
        };
        troops.map_or(&[], Vec::as_slice)
    }

    fn troops_at_mut(&mut self, realm: RealmId, post: Post) -> &mut Vec<Soldier> {
        match post {
            Post::Garrison(at) => self[at].garrisons.entry(realm).or_default(),
            Post::Squad(id, squad) => {
                let squads = &mut self[id].squads;
                squads.resize_with(squads.len().max(squad + 1), Squad::default);
                &mut squads[squad].soldiers
            }
        }
    }

    /// Leaves behind the troops that a commander can no longer lead, as after a wound.
    pub(super) fn shed_surplus(&mut self, id: CommanderId) {
        let Some(actor) = self.actor(id).filter(|&actor| !self.is_abroad(actor)) else {
            return;
        };
        let profile = self.commander_profile(id);
        let mut room = LEADERSHIPS.map(|stat| profile.stat(stat));
        let (rules, realm, mut surplus) = (self.rules.clone(), self[id].realm, Vec::new());
        for squad in &mut self[id].squads {
            surplus.extend(squad.soldiers.extract_if(.., |soldier| {
                let room = &mut room[leadership(rules[&soldier.kind].unit.led_by())];
                *room -= 1;
                *room < 0
            }));
        }
        if !surplus.is_empty() {
            let text = format!(
                "{} left behind {} troops too many to lead.",
                self[id].name,
                surplus.len()
            );
            self.tell(realm, Report::new(Topic::Realm, text).at(actor.at));
            self[id].squads.retain(|squad| !squad.soldiers.is_empty());
            self[actor.at]
                .garrisons
                .entry(realm)
                .or_default()
                .extend(surplus);
        }
    }

    fn set_tactics(
        &mut self,
        id: CommanderId,
        squad: usize,
        tactics: Tactics,
    ) -> Result<(), Refusal> {
        Refusal::unless(squad < self[id].squads.len(), "There is no such squad.")?;
        check_place(tactics.at)?;
        let drill = self.rules[&self[id].body.kind].unit.leadership;
        let needed = tactics.formation.leadership();
        if drill < needed {
            let name = &self[id].name;
            return Err(Refusal::new(format!(
                "That formation needs leadership {needed}, and {name} has {drill}."
            )));
        }
        self[id].squads[squad].tactics = tactics;
        Ok(())
    }

    fn set_script(&mut self, id: CommanderId, script: &Script) -> Result<(), Refusal> {
        let is_short = script.steps.len() <= battle::Commander::MAX_STEPS;
        Refusal::unless(is_short, "A script has at most five steps.")?;
        check_place(script.at)?;
        let mut spells = script.steps.iter().filter_map(battle::Step::spell);
        if let Some(name) = spells.find(|&name| !self.rules.roster.spells.contains_key(name)) {
            return Err(Refusal::new(format!("There is no spell \"{name}\".")));
        }
        self[id].script = script.clone();
        Ok(())
    }
}

fn check_place(at: Option<(i32, i32)>) -> Result<(), Refusal> {
    Refusal::unless(
        at.is_none_or(is_on_the_field),
        "That square is outside your half of the field.",
    )
}
