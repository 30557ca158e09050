//! What an army's scripts will cost, step by step, before the battle is fought.
//!
//! It assumes that every spell finds a target and that nobody is hurt, and it counts no recovery.

use super::casting::{ITEM_FATIGUE, Payment, payment};
use super::cost::{CastContext, Caster, in_communion, slave_fatigue, slave_share};
use super::mage::{Intent, Mage};
use super::{CastCost, Enchantment, Gems, Paths, Refusal, Spell, SpellEffect, SpellId, items_of};
use crate::battle::{
    Ability, Checker, Commander, Effect, Party, Place, Problem, Profile, Setup, Side, Step, Trait,
    Weather,
};

const UNCONSCIOUS: i32 = 100;
/// Rounding up from a half stands in for the die that rounds a slave's fatigue.
const MIDDLING_DIE: i32 = 5;

/// A commander after one step of its army's scripts.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// For a step that names a spell: its cost, which a spell from an item lacks, or why it fails.
    pub cast: Option<Result<Option<CastCost>, Refusal>>,
    /// All that it has gained so far, from its own spells and as a slave.
    pub fatigue: i32,
    pub gems: Gems,
    /// With its buffs and its communion.
    pub paths: Paths,
    pub is_slave: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum CommunionRole {
    Alone,
    Master,
    Slave,
}

#[derive(Clone)]
struct Member {
    mage: Mage,
    profile: Profile,
    role: CommunionRole,
    fatigue: i32,
}

/// An army's commanders, going through their scripts on paper.
struct ScriptRun<'a> {
    setup: &'a Setup,
    commanders: &'a [Commander],
    context: CastContext<'a>,
    /// `None` for a commander that is wrong in the level.
    members: Vec<Option<Member>>,
    /// How many of its troops are born communion slaves.
    enslaved_troops: u32,
}

/// For each of a side's commanders, how it stands after each of the five steps.
pub fn forecast(setup: &Setup, side: Side) -> Vec<Vec<Forecast>> {
    let mut run = ScriptRun::new(setup, side);
    let mut forecasts = vec![Vec::new(); run.members.len()];
    for step in 0..Commander::MAX_STEPS {
        let casts = run.take(step);
        let slaves = run.slave_count();
        for (n, cast) in casts.into_iter().enumerate() {
            let Some(member) = &run.members[n] else {
                continue;
            };
            let caster = member.caster(slaves);
            let paths = caster
                .paths
                .iter()
                .map(|(path, _)| (path, caster.level(path)))
                .collect();
            let is_slave = member.role == CommunionRole::Slave;
            forecasts[n].push(Forecast {
                cast,
                fatigue: member.fatigue,
                gems: caster.gems,
                paths,
                is_slave,
            });
        }
    }
    forecasts
}

/// Each spell in the roster, by its key, with what it would cost a commander at one step of its
/// script or why it could not be cast then.
pub fn castable(
    setup: &Setup,
    party: Party,
    step: usize,
) -> Vec<(&str, Result<Option<CastCost>, Refusal>)> {
    let mut run = ScriptRun::new(setup, party.side);
    (0..step).for_each(|earlier| _ = run.take(earlier));
    let slaves = run.slave_count();
    let Some(member) = party.commander.and_then(|n| run.members.get(n)?.as_ref()) else {
        return Vec::new();
    };
    let spells = setup
        .roster
        .spells
        .keys()
        .filter_map(|key| Some((key.as_str(), setup.magic.id(key)?)));
    spells
        .map(|(key, spell)| (key, run.try_spell(member, spell, slaves).map(Payment::cost)))
        .collect()
}

/// Warns of each scripted spell that cannot be cast.
pub fn check_scripts(setup: &Setup, problems: &mut Vec<Problem>) {
    for side in Side::ARMIES {
        let commanders = &setup.level.army(side).commanders;
        if commanders
            .iter()
            .all(|commander| commander.script.is_empty())
        {
            continue;
        }
        for (n, (commander, steps)) in commanders.iter().zip(forecast(setup, side)).enumerate() {
            let mut check = Checker::new(
                Place::Party(Party {
                    side,
                    commander: Some(n),
                    squad: None,
                }),
                problems,
            );
            let mut warned = Vec::new();
            for (step, foreseen) in commander.script.iter().zip(steps) {
                if let (Step::Cast(name), Some(Err(why))) = (step, foreseen.cast) {
                    let unit = setup
                        .units
                        .get(&commander.unit)
                        .filter(|_| commander.paths.is_none());
                    let may_roll =
                        |path| unit.is_some_and(|unit| unit.highest_level(path) > unit.paths[path]);
                    let warning = match why {
                        Refusal::Skill { path, .. } if may_roll(path) => {
                            format!("{name} depends on random magic: {why} for certain")
                        }
                        _ => format!("{name} cannot be cast: {why}"),
                    };
                    if !warned.contains(&warning) {
                        check.warn(&warning);
                        warned.push(warning);
                    }
                }
            }
        }
    }
}

impl Member {
    fn caster(&self, slaves: u32) -> Caster {
        let slaves = if self.role == CommunionRole::Master {
            slaves
        } else {
            0
        };
        // A caster that has passed out takes its next step as soon as it wakes.
        Caster {
            fatigue: self.fatigue.min(UNCONSCIOUS - 1),
            slaves,
            ..self.mage.caster(&self.profile)
        }
    }
}

impl<'a> ScriptRun<'a> {
    fn new(setup: &'a Setup, side: Side) -> Self {
        let commanders = &setup.level.army(side).commanders;
        let member = |(n, commander)| {
            let profile = setup.card(Party {
                side,
                commander: Some(n),
                squad: None,
            })?;
            let role = match [Ability::CommunionMaster, Ability::CommunionSlave]
                .map(|role| profile.has(role))
            {
                _ if setup.units[profile.kind].has(Ability::CommunionSlave) => CommunionRole::Slave,
                _ if profile.paths.is_empty() => CommunionRole::Alone,
                [true, _] => CommunionRole::Master,
                [_, true] => CommunionRole::Slave,
                _ => CommunionRole::Alone,
            };
            Some(Member {
                mage: Mage::new(setup, side, commander),
                profile,
                role,
                fatigue: 0,
            })
        };
        let members = commanders.iter().enumerate().map(member).collect();
        let troops = setup
            .deployment
            .squads
            .iter()
            .filter(|squad| squad.party.side == side && !squad.is_commander);
        let enslaved = troops
            .flat_map(|squad| &squad.members)
            .filter(|(loadout, _)| setup.units[loadout.kind].has(Ability::CommunionSlave));
        let mut run = Self {
            enslaved_troops: enslaved.map(|(_, count)| count).sum(),
            setup,
            commanders,
            context: CastContext::of(&setup.level, &setup.roster, side),
            members,
        };
        for (n, commander) in commanders.iter().enumerate() {
            let own = setup
                .units
                .get(&commander.unit)
                .and_then(|unit| unit.opening_spell.as_ref());
            let items = items_of(commander, &setup.roster)
                .filter_map(|(_, item)| item.opening_spell.as_ref());
            for spell in own
                .into_iter()
                .chain(items)
                .filter_map(|name| setup.magic.id(name))
            {
                run.take_effect(n, spell);
            }
        }
        run
    }

    fn slaves(&self) -> Vec<usize> {
        let is_slave = |n: &usize| {
            self.members[*n]
                .as_ref()
                .is_some_and(|member| member.role == CommunionRole::Slave)
        };
        (0..self.members.len()).filter(is_slave).collect()
    }

    fn slave_count(&self) -> u32 {
        self.slaves().len() as u32 + self.enslaved_troops
    }

    fn try_spell(&self, member: &Member, spell: SpellId, slaves: u32) -> Result<Payment, Refusal> {
        if member.role == CommunionRole::Slave {
            return Err(Refusal::Slave);
        }
        let (caster, intent) = (
            member.caster(slaves),
            Intent {
                spell,
                scripted: true,
            },
        );
        payment(
            &caster,
            &member.mage.item_spells,
            intent,
            &self.context,
            &self.setup.magic,
        )
    }

    /// Everyone takes one step. They do so at about the same time, so none gains from another's yet.
    fn take(&mut self, step: usize) -> Vec<Option<Result<Option<CastCost>, Refusal>>> {
        let slaves = self.slaves();
        let tried = |(commander, member): (&Commander, &Option<Member>)| {
            let Step::Cast(name) = commander.script.get(step)? else {
                return None;
            };
            let spell = self.setup.magic.id(name)?;
            Some((
                spell,
                self.try_spell(member.as_ref()?, spell, self.slave_count()),
            ))
        };
        let tried: Vec<_> = self
            .commanders
            .iter()
            .zip(&self.members)
            .map(tried)
            .collect();
        let cast = tried.iter().enumerate().filter_map(|(n, tried)| {
            tried.and_then(|(spell, payment)| Some((n, spell, payment.ok()?)))
        });
        cast.clone()
            .for_each(|(n, _, payment)| self.pay(n, payment, &slaves));
        cast.for_each(|(n, spell, _)| self.take_effect(n, spell));
        tried
            .into_iter()
            .map(|tried| tried.map(|(_, payment)| payment.map(Payment::cost)))
            .collect()
    }

    fn pay(&mut self, n: usize, payment: Payment, slaves: &[usize]) {
        let Some(member) = &mut self.members[n] else {
            return;
        };
        let Payment::Skill(cost) = payment else {
            member.fatigue += ITEM_FATIGUE + member.profile.casting_encumbrance;
            return;
        };
        let path = cost.gems.path;
        let level = |member: &Member| in_communion(member.caster(0).paths[path], cost.slaves);
        member.fatigue += cost.fatigue;
        member.mage.gems[path] -= cost.gems.total();
        let master_level = level(member);
        for &slave in slaves.iter().filter(|_| cost.slaves > 0) {
            if let Some(slave) = &mut self.members[slave] {
                slave.fatigue += slave_fatigue(
                    slave_share(cost.share, level(slave), master_level),
                    MIDDLING_DIE,
                );
            }
        }
    }

    /// Applies those of a spell's parts that change what later steps cost.
    fn take_effect(&mut self, n: usize, id: SpellId) {
        let spell: &Spell = &self.setup.magic[id];
        let leads = self.members[n]
            .as_ref()
            .is_some_and(|member| member.role == CommunionRole::Master);
        for part in &spell.parts {
            let reaches = |other: usize, member: &Member| match &part.work {
                SpellEffect::Enchant(_) => true,
                _ => {
                    spell.is_personal()
                        && (other == n || leads && member.role == CommunionRole::Slave)
                }
            };
            if let SpellEffect::Enchant(Enchantment::Weather(weather)) = part.work {
                self.context.storm |= weather == Weather::Storm;
                self.context.rain |= matches!(weather, Weather::Storm | Weather::Rain);
            }
            for (other, member) in self.members.iter_mut().enumerate() {
                let Some(member) = member.as_mut().filter(|member| reaches(other, member)) else {
                    continue;
                };
                match &part.work {
                    SpellEffect::Boost(paths)
                    | SpellEffect::Enchant(Enchantment::Boost(super::FieldBoost {
                        paths, ..
                    })) if !member.mage.is_boosted_by(id) => {
                        member.mage.boosts.push((id, *paths));
                    }
                    SpellEffect::Buff(traits)
                        if member.role == CommunionRole::Alone
                            && traits.contains(&Trait::CommunionMaster) =>
                    {
                        member.role = CommunionRole::Master;
                    }
                    SpellEffect::Buff(traits)
                        if member.role == CommunionRole::Alone
                            && traits.contains(&Trait::CommunionSlave) =>
                    {
                        member.role = CommunionRole::Slave;
                    }
                    SpellEffect::Strike(Effect::Refresh) if other == n => {
                        member.fatigue = (member.fatigue - i32::from(part.amount.base)).max(0);
                    }
                    _ => {}
                }
            }
        }
    }
}
