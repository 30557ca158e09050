//! A battle as an onlooker saw it: every blow and roll, without the plans of those who are not theirs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Entry, Event};
use crate::battle::magic::{BLESS, INCARNATE_BLESS, MagicEvent, Refusal, SpareGems};
use crate::battle::{
    Ability, Army, Boon, Commander, Level, Order, Profile, Setup, Side, Squad, SquadPlan, Target,
};

/// What is kept from an onlooker about one army, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Secrecy {
    #[default]
    Open,
    /// Its research, scripts and orders, and the gems that it did not spend.
    Plans,
    PlansAndBless,
}

/// For the attacker and the defender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets(pub [Secrecy; 2]);

impl Secrets {
    pub const NONE: Self = Self([Secrecy::Open; 2]);

    /// Whatever either keeps.
    pub fn and(self, other: Self) -> Self {
        Self(Side::ARMIES.map(|side| self.of(side).max(other.of(side))))
    }

    fn of(self, side: Side) -> Secrecy {
        self.0.get(side as usize).copied().unwrap_or_default()
    }

    pub fn shows_plans(self, side: Side) -> bool {
        self.of(side) == Secrecy::Open
    }

    fn shows_bless(self, side: Side) -> bool {
        self.of(side) != Secrecy::PlansAndBless
    }

    /// The level without them. It musters the same units in the same order, so that the events of
    /// the true battle can be read against it.
    pub fn withhold_from(self, level: &Level) -> Level {
        let mut level = level.clone();
        let keeps_guards = level.assassination;
        for side in Side::ARMIES {
            if !self.shows_plans(side) {
                forget_plans(level.army_mut(side), keeps_guards);
            }
            if !self.shows_bless(side) {
                level.army_mut(side).bless.clear();
                level.army_mut(side).god_path = None;
            }
        }
        if !self.shows_bless(Side::Defender) {
            // Only those who hold a province, and their allies, know its graves.
            level.corpses = None;
        }
        level
    }
}

/// Every field is named, so that a new one does not compile until it is said whether it can be seen.
fn forget_plans(army: &mut Army, keeps_guards: bool) {
    let Army {
        name: _,
        nation: _,
        commanders,
        squads,
        research,
        bless: _,
        god_path: _,
        enchantments: _,
        candles: _,
        province_defence: _,
        home: _,
        starving: _,
    } = army;
    let forget_orders = |squad: &mut Squad| {
        // In an assassination, this order is what brings a squad to the field.
        squad.order = (squad.order).filter(|&order| keeps_guards && order == Order::GuardCommander);
        squad.target = Target::default();
    };
    *research = Default::default();
    squads.iter_mut().for_each(forget_orders);
    for commander in commanders {
        let Commander {
            unit: _,
            name: _,
            at: _,
            script,
            order,
            target,
            paths: _,
            gems,
            conserve_gems,
            forbidden,
            items: _,
            edits: _,
            squads,
        } = commander;
        (*script, *order, *target, *gems, *conserve_gems) = Default::default();
        forbidden.clear();
        squads.iter_mut().for_each(forget_orders);
    }
}

/// Takes the secrets out of a battle's events and profiles, as they come.
#[derive(Clone)]
pub(super) struct Censor {
    pub secrets: Secrets,
    /// All that the onlooker is given of the set-up.
    pub setup: Arc<Setup>,
    /// By number, whether the plans of each squad and each unit are secret.
    squads: Vec<bool>,
    units: Vec<bool>,
    profiles: Vec<Arc<Profile>>,
}

impl Censor {
    pub fn new(setup: &Arc<Setup>, secrets: Secrets) -> Self {
        let setup = match secrets {
            Secrets::NONE => setup.clone(),
            _ => Arc::new(Setup::draft(&secrets.withhold_from(&setup.level), &setup.roster).0),
        };
        Self {
            secrets,
            setup,
            squads: Vec::new(),
            units: Vec::new(),
            profiles: Vec::new(),
        }
    }

    pub fn entries(&mut self, mut entries: Vec<Entry>) -> Vec<Entry> {
        if self.secrets != Secrets::NONE {
            entries.retain_mut(|entry| self.admits(&mut entry.event));
        }
        entries
    }

    /// `all` only ever grows.
    pub fn profiles(&mut self, all: &[Arc<Profile>]) -> Vec<Arc<Profile>> {
        for profile in &all[self.profiles.len()..] {
            self.profiles.push(self.profile(profile));
        }
        self.profiles.clone()
    }

    fn profile(&self, profile: &Arc<Profile>) -> Arc<Profile> {
        if self.secrets == Secrets::NONE {
            return profile.clone();
        }
        let mut loadout = profile.loadout.clone();
        let is_known = |boon: &Arc<Boon>| {
            // A unit that changes sides keeps the bless that it had, so the boon itself is looked for.
            let known = [false, true].map(|undead| self.setup.magic.bless(loadout.side, undead));
            !is_bless(&boon.name) || known.iter().any(|bless| bless.contains(boon))
        };
        let (mut boons, secret): (Vec<_>, Vec<_>) =
            loadout.boons.iter().cloned().partition(is_known);
        // The log counts hit points, so those that a bless gives are seen.
        let traits = secret.iter().flat_map(|boon| &boon.traits).copied();
        let traits: Vec<_> = (traits.filter(|held| held.ability() == Ability::Hp)).collect();
        if !traits.is_empty() {
            let name = BLESS.into();
            boons.push(Arc::new(Boon { name, traits }));
        }
        loadout.boons = boons;
        Arc::new(Profile::new(&self.setup, loadout))
    }

    /// Strips an event of what is secret, and says whether any of it was seen.
    fn admits(&mut self, event: &mut Event) -> bool {
        let actor = event.units()[0];
        let is_secret = actor.is_some_and(|unit| self.units.get(unit.0 as usize) == Some(&true));
        match event {
            Event::Muster(plan) => {
                let is_secret = !self.secrets.shows_plans(plan.party.side);
                self.squads.push(is_secret);
                if is_secret {
                    let members = plan.members.clone();
                    let usual = SquadPlan::new(
                        &self.setup,
                        plan.party,
                        plan.origin,
                        plan.is_commander,
                        members,
                    );
                    (plan.order, plan.command, plan.target) =
                        (usual.order, usual.command, usual.target);
                }
            }
            Event::Arrive(arrival) => self.units.push(self.squads[arrival.squad.0 as usize]),
            Event::Turned { unit, squad } => {
                self.units[unit.0 as usize] |= self.squads[squad.0 as usize];
            }
            Event::Target { squad, .. } => return !self.squads[squad.0 as usize],
            Event::Boon(boon) if is_secret => return !is_bless(&boon.name),
            Event::Magic(magic) if is_secret => return admits_magic(magic),
            _ => {}
        }
        true
    }
}

fn is_bless(boon: &str) -> bool {
    [BLESS, INCARNATE_BLESS].contains(&boon)
}

/// An onlooker sees what a caster does and spends, and not what it weighed, lacked or was told to do.
fn admits_magic(event: &mut MagicEvent) -> bool {
    match event {
        MagicEvent::Choice { .. } | MagicEvent::GodFalls { .. } => return false,
        MagicEvent::Prepare { scripted, .. } => *scripted = false,
        MagicEvent::NotCast { scripted, why, .. } => {
            *scripted = false;
            return *why == Refusal::Turbulence;
        }
        MagicEvent::Cast { score, cost, .. } => {
            *score = 0;
            if let Some(cost) = cost {
                cost.gems.spare = SpareGems::Spent;
            }
        }
        MagicEvent::Cover { .. }
        | MagicEvent::Touch { .. }
        | MagicEvent::RandomPath { .. }
        | MagicEvent::Boost { .. }
        | MagicEvent::Jump { .. }
        | MagicEvent::Duel { .. }
        | MagicEvent::JoinCommunion { .. }
        | MagicEvent::LeaveCommunion { .. }
        | MagicEvent::SlaveFatigue { .. }
        | MagicEvent::Enchant { .. }
        | MagicEvent::EnchantmentEnds { .. }
        | MagicEvent::Chance { .. } => {}
    }
    true
}
