//! What globals, dispels and domes are worth.

use super::imagined::Imagined;
use super::treasury::GEM;
use super::worth::{Appraiser, Enmity, GOLD_PER_WORTH, commander_worth, kind_might};
use crate::battle::Ability;
use crate::campaign::content::{
    Character, Dome, DomeDuration, Feature, Global, Ground, Ritual, ScaleShift, TraditionKind,
    UnitName, WorldEffect,
};
use crate::campaign::rules::magic::{self, Mage};
use crate::campaign::rules::{effects, military};
use crate::campaign::state::{Casting, CommanderId, EffectContext, Enchantment, ProvinceId};

/// The months for which a global, or a dome with no term, is expected to last.
const REIGN: i64 = 20;
/// The strength to reckon with in a hostile global, whose own is secret.
const LIKELY_STRENGTH: i32 = 10;
/// The percentage of a province's taxes that a step of a scale makes or costs, and a storm.
const SCALE_STEP: i64 = 5;
const STORM_LOSS: i64 = 20;
/// The percentage of those in a province that hostile rituals would kill in a month: where they
/// have just struck, elsewhere in that realm, and in any war that has gone on long enough.
const HAZARD_HERE: i64 = 8;
const HAZARD_NEARBY: i64 = 3;
const HAZARD_IN_WAR: i64 = 1;
const AGE_OF_RITUALS: u32 = 24;
/// A dome that strikes back is as good as one that stops this percentage more.
const DETERRENCE: i64 = 30;

/// Its owner thought it worth well over its price.
fn worth_to_owner(world: &Imagined, enchantment: &Enchantment) -> i64 {
    let ritual = world.rules.data.rituals.get(&enchantment.ritual);
    let price = ritual.and_then(|ritual| ritual.gems.constant());
    5 * GEM * i64::from(price.unwrap_or(0)) / 2
}

/// The worth of the enchantments that would end with a commander.
pub fn upheld_by(world: &Imagined, id: CommanderId) -> i64 {
    let domes = world.magic.domes.values().flatten();
    let all = world.magic.globals.iter().chain(domes);
    all.filter(|one| {
        one.source
            .as_ref()
            .is_some_and(|source| source.caster == id)
    })
    .map(|one| worth_to_owner(world, one))
    .sum()
}

impl Appraiser<'_> {
    /// If it takes hold, with whatever it pushes out.
    pub fn of_global(&self, mage: &Mage, name: &str, ritual: &Ritual, global: &Global) -> i64 {
        let world = self.world;
        let rivals = magic::rival_globals(world, &Casting::of(name), ritual);
        if matches!(rivals, [same] if self.planner.is_at_peace_with(same.realm)) {
            return 0;
        }
        let ousted = rivals
            .iter()
            .map(|one| self.of_ending(one, self.general_enmity()));
        let ousted = ousted.sum::<i64>() / rivals.len().max(1) as i64;
        let mut context = mage.context(name, ritual, mage.actor.at);
        context.names.clone_from(&global.memory);
        let monthly = self.of_effects(&global.monthly, &context, self.general_enmity())
            + global
                .scales
                .iter()
                .map(|shift| self.of_shift(shift))
                .sum::<i64>()
            + (global.raises.as_deref()).map_or(0, |kind| self.of_raising(&kind.into()))
            + match global.world_effect {
                Some(WorldEffect::EndlessStorm) => self.of_storm(),
                Some(WorldEffect::FrozenSeas) => self.of_frozen_seas(),
                None => 0,
            };
        let taste = Character::scaled(100, self.character().learning);
        REIGN * monthly * i64::from(100 + taste) / 200 + ousted
    }

    pub fn of_dispel(&self, against: &str) -> i64 {
        let mut globals = self.world.globals();
        let global = globals.find(|(one, _)| one.ritual == against);
        global.map_or(0, |(one, _)| self.of_ending(one, self.spite()))
    }

    fn of_ending(&self, global: &Enchantment, enmity: Enmity) -> i64 {
        self.to_us(global.realm, -worth_to_owner(self.world, global), enmity)
    }

    /// In percent.
    pub fn chance_to_work(&self, mage: &Mage, ritual: &Ritual, casting: &Casting) -> i64 {
        let mut guessed = casting.clone();
        guessed.extra_gems -= LIKELY_STRENGTH;
        magic::casting_chance(&guessed, mage, ritual).map_or(100, |chance| chance.total.into())
    }

    /// Harm to all rivals alike is worth little more than that to one of them.
    fn general_enmity(&self) -> Enmity {
        let (world, realm) = (self.world, self.planner.realm);
        let players = world.players();
        let rivals = players.filter(|&one| world.is_rival(one, realm) && world[one].fell.is_none());
        Enmity(self.spite().0 * 2 / (rivals.count() as i64 + 1))
    }

    /// A month of changing each province's taxes by some percentage.
    fn of_taxes(&self, percent: impl Fn(ProvinceId) -> i64) -> i64 {
        let enmity = self.general_enmity();
        let hundredths = self.world.province_ids().map(|at| {
            let land = &self.world[at];
            self.to_us(
                land.owner,
                i64::from(land.population) / 100 * percent(at),
                enmity,
            )
        });
        hundredths.sum::<i64>() / 100 / GOLD_PER_WORTH
    }

    /// For a month in the middle of its reign.
    fn of_shift(&self, shift: &ScaleShift) -> i64 {
        let times = (shift.every).map_or(1, |every| REIGN as i32 / 2 / i32::from(every.max(1)));
        self.of_taxes(|at| {
            let (land, mut scales) = (&self.world[at], self.world.scales(at));
            let is_felt = !shift.at_home || land.owner == self.planner.realm;
            let Some(&mut before) = shift.scale.among(&mut scales).filter(|_| is_felt) else {
                return 0;
            };
            let after = (before + i32::from(shift.by) * times).clamp(-3, 3);
            let best = match shift.scale {
                Feature::Heat => self.world.traditions(land.owner).of(TraditionKind::Heat),
                _ => 3,
            };
            SCALE_STEP * i64::from((best - before).abs() - (best - after).abs())
        })
    }

    /// The rivals' units at its borders, each with its province.
    fn neighbouring_foes(&self) -> impl Iterator<Item = (ProvinceId, &UnitName)> {
        let (planner, view) = (self.planner, &self.planner.view);
        let is_near =
            move |&at: &ProvinceId| view[at].neighbours().any(|next| planner.is_home(next));
        view.province_ids().filter(is_near).flat_map(move |at| {
            let bodies = view.bodies_in(at);
            let foes = bodies.filter(move |&(realm, _)| planner.is_rival(realm));
            foes.map(move |(_, soldier)| (at, &soldier.kind))
        })
    }

    /// One in so many of the foes beside its dominion falls there in a month.
    fn of_raising(&self, kind: &UnitName) -> i64 {
        const FALLING: i64 = 8;
        let (world, realm) = (self.world, self.planner.realm);
        let is_by_candles = |at: ProvinceId| {
            world[at]
                .neighbours()
                .any(|next| world.candles_for(next, realm) > 0)
        };
        let foes = self
            .neighbouring_foes()
            .filter(|&(at, _)| is_by_candles(at));
        foes.count() as i64 * kind_might(world, kind) / FALLING
    }

    /// It costs everyone on land their taxes, and tells against armies of archers and fliers.
    fn of_storm(&self) -> i64 {
        let world = self.world;
        // In hundredths, for a month: one fight in five months, at half or half as much again.
        let gain = |kind: &UnitName| {
            let unit = &world.rules[kind].unit;
            let weapons = unit.weapons.iter();
            let mut weapons = weapons.filter_map(|name| world.rules.roster.weapons.get(name));
            let percent = match () {
                () if unit.has(Ability::StormPower) => 10,
                () if unit.has(Ability::StormImmune) => 0,
                () if unit.has(Ability::Flying) || weapons.any(|one| one.ammo > 5) => -10,
                () => 0,
            };
            percent * kind_might(world, kind)
        };
        let own = self.planner.everyone();
        let own = own.flat_map(|(actor, _)| world[actor.id].party());
        let armies = own.map(|soldier| gain(&soldier.kind)).sum::<i64>()
            - self
                .neighbouring_foes()
                .map(|(_, kind)| gain(kind))
                .sum::<i64>();
        let is_exposed = |at: ProvinceId| !world[at].ground.any([Ground::Sea, Ground::Cave]);
        armies / 100 + self.of_taxes(|at| -STORM_LOSS * i64::from(is_exposed(at)))
    }

    /// Ice keeps out the foes across its coasts, and strands its own troops who are at sea.
    fn of_frozen_seas(&self) -> i64 {
        let (planner, world) = (self.planner, self.world);
        let is_shut_out = |at: ProvinceId| {
            let mut ours = world[at].neighbours().filter(|&next| planner.is_home(next));
            ours.all(|next| world[next].is_sea() != world[at].is_sea())
        };
        let foes = self.neighbouring_foes().filter(|&(at, kind)| {
            is_shut_out(at) && world.rules[kind].can_live(!world[at].is_sea())
        });
        let kept_out: i64 = foes.map(|(_, kind)| kind_might(world, kind)).sum();
        let seas = planner
            .analysis
            .home
            .iter()
            .filter(|&&at| world[at].is_sea());
        let stranded: i64 = seas.map(|&at| i64::from(planner.analysis.own[at])).sum();
        (kept_out - stranded) / 5
    }

    /// The harm that it would ward off from all who are beneath it.
    pub fn of_dome(&self, at: ProvinceId, name: &str, dome: &Dome, casting: &Casting) -> i64 {
        let (planner, view) = (self.planner, &self.planner.view);
        if view.domes(at).any(|(one, _)| one.ritual == name) {
            return 0;
        }
        let hazard = match () {
            () if view.magic.beset.contains(&at) => HAZARD_HERE,
            () if !view.magic.beset.is_empty() => HAZARD_NEARBY,
            () if planner.analysis.is_at_war && view.turn >= AGE_OF_RITUALS => HAZARD_IN_WAR,
            () => 0,
        };
        let context = EffectContext::new(planner.realm, at);
        let stops = i64::from(effects::fixed_value_of(view, &dome.stops, &context))
            + DETERRENCE * i64::from(!dome.retort.is_empty());
        let months = match dome.lasts {
            DomeDuration::Timed => REIGN.min(magic::dome_months(casting).total.into()),
            DomeDuration::UntilPierced => REIGN / 2,
            DomeDuration::Always => REIGN,
        };
        let present = view.commanders_of(planner.realm, at);
        let stake: i64 = present.map(|id| commander_worth(view, id)).sum();
        // Each dome that is there already lets less through to this one.
        let domes = view.domes(at).count() as i64;
        let warded = stake * hazard * months * stops.min(100) / 10_000 / (1 + 3 * domes);
        let is_near_a_storming = view.is_besieged(at)
            && military::wall(view, at).total <= 3 * military::siege_damage(view, at).total;
        let guards_walls = is_near_a_storming && !dome.guards_walls.is_empty();
        warded + i64::from(guards_walls) * i64::from(planner.analysis.foes[at]) / 4
    }
}
