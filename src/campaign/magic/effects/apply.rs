//! Making an outcome so.

use serde::{Deserialize, Serialize};

use super::outcome::{Body, Deed, End, Fate, Onslaught, Outcome, Work};
use super::roll::Run;
use super::tale::Tale;
use super::{Company, Edifice, Effect, Effects, Feature, Onset, Scene};
use crate::battle::magic::Path;
use crate::campaign::faith::Death;
use crate::campaign::war::{Fight, Sequel};
use crate::campaign::*;

/// The most years, horror marks or horror seed that effects give a unit or take from it.
const MOST_AT_ONCE: i32 = 1_000;

/// What is to follow a fight that effects began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aftermath {
    scene: Scene,
    won: Effects,
    lost: Effects,
}

impl Aftermath {
    pub(super) fn of(onset: &Onset, scene: &Scene) -> Option<Self> {
        (!onset.won.is_empty() || !onset.lost.is_empty()).then(|| Self {
            scene: scene.clone(),
            won: onset.won.clone(),
            lost: onset.lost.clone(),
        })
    }

    pub fn follow(self, campaign: &mut Campaign, has_host_won: bool) {
        let effects = if has_host_won { self.won } else { self.lost };
        campaign.enact(&effects, self.scene, &Report::new(Topic::Magic, ""));
    }
}

impl Campaign {
    /// Rolls effects and applies them. The scene's realm gets `opening` with all that came of them,
    /// unless that is nothing at all, and other realms hear of what befell their own.
    pub fn enact(&mut self, effects: &[Effect], scene: Scene, opening: &Report) {
        self.enact_each(effects, [scene], opening);
    }

    /// The same in one scene after another. They share one limit on what is summoned, so that
    /// creatures who summon their own kind cannot multiply without end.
    pub(in crate::campaign::magic) fn enact_each(
        &mut self,
        effects: &[Effect],
        scenes: impl IntoIterator<Item = Scene>,
        opening: &Report,
    ) {
        let mut summoned = (0, 0);
        for mut scene in scenes {
            if let Some(source) = self.magic.global_of(&scene) {
                scene.names.extend(source.memory.clone());
            }
            let mut dice = self.dice.clone();
            let mut run = Run::new(self, &mut dice, scene.clone());
            run.outcome.summoned = summoned;
            let outcome = run.roll_out(effects);
            (self.dice, summoned) = (dice, outcome.summoned);
            for (realm, report) in Tale::of(self, &scene, &outcome).reports(opening) {
                self.tell(realm, report);
            }
            self.apply_outcome(&scene, outcome);
        }
    }

    fn apply_outcome(&mut self, scene: &Scene, mut outcome: Outcome) {
        self.welcome_newcomers(scene.realm, &mut outcome);
        // From the last to the first, so that no removal moves a unit that is still to come.
        for (body, fate) in outcome.fates.into_iter().rev() {
            self.seal_fate(scene, body, fate);
        }
        let mut shrines = Vec::new();
        for deed in outcome.deeds {
            match deed {
                Deed::Work {
                    at,
                    work: Work::TempleCheck,
                    ..
                } => shrines.push(at),
                deed => self.do_deed(scene, deed),
            }
        }
        if !shrines.is_empty() {
            self.temple_checks(scene.realm, &shrines);
        }
        if let Some(source) = self.magic.global_of(scene) {
            for (name, value) in &mut source.memory {
                *value = outcome.names.get(name).copied().unwrap_or(*value);
            }
            if outcome.has_ended {
                self.end_global(&scene.title, "has come to its end");
            }
        }
    }

    /// Troops follow the last commander who came with them, if it can lead them.
    fn welcome_newcomers(&mut self, realm: RealmId, outcome: &mut Outcome) {
        let mut leader = None;
        for (place, newcomer) in outcome.newcomers.iter().enumerate() {
            let fate = outcome.fates.remove(&Body::Newcomer(place));
            let fate = fate.unwrap_or_default();
            if fate.end.is_some() {
                continue;
            }
            if newcomer.leads {
                let id = self.raise_commander(realm, &newcomer.kind, Whereabouts::In(newcomer.at));
                self[id].body = self.changed(self[id].body.clone(), &fate);
                leader = Some(id);
                continue;
            }
            let soldier = self.changed(self.new_soldier(&newcomer.kind), &fate);
            let is_near = |&id: &CommanderId| self[id].province() == Some(newcomer.at);
            let has_room = |&id: &CommanderId| self.room_for(id, &soldier.kind) > 0;
            let ranks = match leader.filter(is_near).filter(has_room) {
                Some(id) => {
                    self[id].squads.resize_with(1, Squad::default);
                    &mut self[id].squads[0].soldiers
                }
                None => self[newcomer.at].garrisons.entry(realm).or_default(),
            };
            ranks.push(soldier);
        }
    }

    fn changed(&self, mut soldier: Soldier, fate: &Fate) -> Soldier {
        let bounded = |by: i32| by.clamp(-MOST_AT_ONCE, MOST_AT_ONCE);
        if let Some(shape) = &fate.shape {
            (soldier.kind, soldier.wounds) = (shape.clone(), 0);
        } else {
            soldier.wounds += fate.wounds;
        }
        if fate.is_renewed {
            soldier.age = self.new_soldier(&soldier.kind).age;
        }
        soldier.age = (soldier.age + bounded(fate.years)).max(0);
        soldier.horror_marks = (soldier.horror_marks + bounded(fate.marks)).max(0);
        soldier.horror_seed = soldier.horror_seed.max(bounded(fate.seed));
        for &affliction in &fate.afflictions {
            if affliction != crate::battle::Affliction::Diseased
                || self.rules[&soldier.kind].can_sicken()
            {
                soldier.afflict(affliction);
            }
        }
        soldier
    }

    fn seal_fate(&mut self, scene: &Scene, body: Body, fate: Fate) {
        let Some(soldier) = body.soldier(self) else {
            return;
        };
        let soldier = self.changed(soldier.clone(), &fate);
        if let Some((at, _)) = body.place(self).filter(|_| fate.end == Some(End::Died)) {
            self[at].corpses.armed += i32::from(self.rules[&soldier.kind].leaves_a_corpse());
        }
        let (ranks, place) = match body {
            Body::Troop(id, squad, place) => (&mut self[id].squads[squad].soldiers, place),
            Body::Garrison(at, realm, place) => {
                (self[at].garrisons.entry(realm).or_default(), place)
            }
            Body::Commander(id) => {
                self[id].body = soldier;
                self[id].paths = fate.paths.unwrap_or(self[id].paths);
                if fate.shape.is_some() {
                    let items = std::mem::take(&mut self[id].items);
                    let (borne, spare) = self.sort_items(&self[id].body.kind, items);
                    let realm = self[id].realm;
                    self[id].items = borne;
                    self[realm].vault.extend(spare);
                }
                if fate.end.is_some() && self[id].whereabouts() != Whereabouts::Dead {
                    let is_own_doing = scene.caster == Some(id);
                    self.slay(
                        id,
                        if is_own_doing {
                            Death::Wasted
                        } else {
                            Death::Slain
                        },
                    );
                }
                return;
            }
            Body::Newcomer(_) => return,
        };
        match fate.end {
            Some(End::Died | End::Defected) => drop(ranks.remove(place)),
            None => ranks[place] = soldier,
        }
    }

    fn do_deed(&mut self, scene: &Scene, deed: Deed) {
        let realm = scene.realm;
        match deed {
            Deed::Gold(gold) => self[realm].gold = within_reason(self[realm].gold, gold),
            Deed::Gems(Path::Holy, _) => {}
            Deed::Gems(path, gems) => {
                let held = within_reason(self[realm].gems_of(path), gems);
                self[realm].gems.insert(path, held);
            }
            Deed::Item(item) => {
                let known = Some(item).filter(|item| self.rules.roster.items.contains_key(item));
                self[realm].vault.extend(known);
            }
            Deed::Work { at, work, .. } => self.do_work(realm, at, work),
            Deed::Fight(onslaught) => self.unleash(*onslaught),
            Deed::Travel(to, company) => {
                if let Some(caster) = scene.caster.and_then(|id| self.actor(id)) {
                    self.transport(caster, to, company);
                    if to == scene.province {
                        self.invade_at_once(to, self[caster.id].realm);
                    }
                }
            }
            Deed::Twiceborn(id, kind, at) if self.actor(id).is_some() => {
                self.promise_rebirth(id, faith::SecondBirth { at, kind });
            }
            Deed::Resurrect(id, kind, at)
                if (self.commander(id))
                    .is_some_and(|one| one.whereabouts() == Whereabouts::Dead) =>
            {
                self.resurrect(id, &kind, at);
            }
            Deed::Twiceborn(..) | Deed::Resurrect(..) => {}
        }
    }

    fn unleash(&mut self, onslaught: Onslaught) {
        let mut fight = match onslaught.victim {
            None => Fight::attack(onslaught.at, onslaught.host),
            Some(Body::Commander(id) | Body::Troop(id, ..)) => match self.actor(id) {
                Some(victim) => Fight::ambush(victim, onslaught.host),
                None => return,
            },
            Some(_) => return,
        };
        fight.sequel = (onslaught.aftermath).map(|aftermath| Sequel::Effects(Box::new(aftermath)));
        self.start_fight(fight);
    }

    fn transport(&mut self, caster: Actor, to: ProvinceId, company: Company) {
        let realm = self[caster.id].realm;
        if company == Company::Alone {
            let squads = std::mem::take(&mut self[caster.id].squads);
            for squad in squads
                .into_iter()
                .filter(|squad| !squad.soldiers.is_empty())
            {
                let garrison = self[caster.at].garrisons.entry(realm).or_default();
                garrison.extend(squad.soldiers);
            }
        }
        self[caster.id].is_hidden = false;
        self.place(caster.id, Whereabouts::In(to));
    }

    fn invade_at_once(&mut self, to: ProvinceId, realm: RealmId) {
        let invasion = Fight::invasion(to, realm);
        if !self.are_friends(realm, self[to].owner) && !self.war.waiting.contains(&invasion) {
            self.start_fight(invasion);
        }
    }

    fn do_work(&mut self, realm: RealmId, at: ProvinceId, work: Work) {
        match work {
            Work::Change(feature, by) => self.change_feature(realm, at, feature, by),
            Work::Kill(people, corpses) => _ = self.kill_people(at, people, corpses.map(i32::from)),
            Work::Raze(Edifice::Laboratory) => self[at].laboratory = false,
            Work::Raze(Edifice::Temple) => self[at].temple = false,
            Work::Reveal(path, level) => _ = self.reveal_sites(realm, at, path, level),
            Work::TempleCheck => self.temple_check(realm, at),
            Work::Free if self[at].owner == RealmId::INDEPENDENTS => {}
            Work::Free => _ = self.take_the_field(at, RealmId::INDEPENDENTS),
        }
    }

    fn change_feature(&mut self, realm: RealmId, at: ProvinceId, feature: Feature, by: i32) {
        let province = &mut self[at];
        match feature {
            Feature::Unrest => self.add_unrest(at, by),
            Feature::Population => province.population = within_reason(province.population, by),
            Feature::Defence => province.defence = (province.defence + by).clamp(0, 100),
            Feature::Corpses if by < 0 => _ = self.take_corpses(at, -by),
            Feature::Corpses => {
                province.corpses.unarmed = within_reason(province.corpses.unarmed, by);
            }
            Feature::Wall => {
                let wall = self.fortification(at).map_or(0, |fort| fort.wall);
                if let Some(fort) = &mut self[at].fort {
                    fort.breach = (fort.breach - by).clamp(0, wall);
                }
            }
            Feature::Candles => self.light_candles(realm, at, by),
            scale => {
                if let Some(steps) = scale.among(&mut province.scales) {
                    *steps = (*steps + by).clamp(-3, 3);
                }
            }
        }
    }

    /// A loss puts out only the realm's own candles, and a gain first puts out hostile ones.
    fn light_candles(&mut self, realm: RealmId, at: ProvinceId, by: i32) {
        let before = self.candles_for(at, realm);
        let after = (before + by).clamp(before.min(0), 10);
        let god = match self[at].dominion {
            Some(dominion) if after < 0 => dominion.god,
            _ => self.god_of(realm),
        };
        let candles = after.abs();
        let has_god = god != RealmId::INDEPENDENTS;
        self[at].dominion = (candles > 0 && has_god).then_some(Dominion { god, candles });
    }
}

/// A store after a change, kept far from where any sum of such could overflow.
fn within_reason(held: i32, change: i32) -> i32 {
    const MOST: i32 = 1_000_000;
    held.saturating_add(change)
        .clamp(held.min(0), held.max(MOST))
}
