//! How old a unit starts, how long it lasts, and what each month adds to it.

use super::bodies::{self, Body};
use super::{Form, sickness};
use crate::battle::magic::{Path, Paths};
use crate::battle::{Ability, Age, Unit};
use crate::campaign::*;

const MONTHS_A_YEAR: u32 = 12;
/// The chance in percent that a year ends with an affliction for the old.
const INFIRMITY_CHANCE: i32 = 15;

/// A troop's starting age, and the age from which it or a commander of its kind is old.
pub fn natural_age(unit: &Unit, talents: &Talents, form: Option<&Form>) -> Age {
    let span = life_span(unit, talents, form);
    let mut years = upbringing(unit, talents, span).total + talents.of(Knack::RandomAge) / 3;
    if !has_set_age(unit) && talents.of(Knack::Older) == 0 && unit.gold > 0 {
        // A troop that costs more than is usual for its people has trained for longer.
        let usual = land::usual_worth(talents);
        years += ((unit.gold - usual) * 10 / usual).clamp(-5, 5);
    }
    Age {
        years: years.max(1),
        span,
    }
}

fn has_set_age(unit: &Unit) -> bool {
    unit.age.years != Age::default().years
}

fn life_span(unit: &Unit, talents: &Talents, form: Option<&Form>) -> i32 {
    if unit.age.span != Age::default().span {
        return unit.age.span;
    }
    let is = |ability| unit.has(ability);
    let mut span = match () {
        _ if is(Ability::Demon) => 1000,
        _ if is(Ability::Undead) && is(Ability::Ethereal) => 1000,
        _ if is(Ability::Undead) => 500,
        _ if is(Ability::Inanimate) => 400 * unit.size,
        _ if is(Ability::Ethereal) => 150,
        _ if talents.has(Knack::Recuperation) => 90,
        _ if is(Ability::Animal) && unit.magic_resistance <= 5 => 7 * unit.size,
        _ if is(Ability::Animal) => 15 * unit.size,
        _ => unit.age.span,
    };
    if is(Ability::ColdBlooded) {
        span += span / 2;
    }
    span.max(match form.map(|form| form.dominion) {
        None => 0,
        Some(2..) => 5000,
        Some(_) if unit.size >= 5 => 1000,
        Some(_) => 500,
    })
}

/// The years that troops and commanders alike have behind them.
fn upbringing(unit: &Unit, talents: &Talents, span: i32) -> Sum {
    if has_set_age(unit) {
        return Sum::of("Its kind", unit.age.years);
    }
    let command = match unit.leadership {
        160.. => (span / 2).max(50),
        120.. => (span / 5).max(20),
        80.. => (span / 10).max(10),
        _ => 0,
    };
    Sum::of("Grown up", span / 3 + if span <= 10 { 1 } else { 4 })
        .plus("Learning to lead", command)
        .plus("Its kind", talents.of(Knack::Older))
}

/// The years that it took to learn these paths.
fn years_of_study(span: i32, paths: Paths) -> i32 {
    let holy = i32::from(paths[Path::Holy]);
    let arcane = paths.iter().map(|(_, level)| i32::from(level)).sum::<i32>() - holy;
    let (span, per_arcane, per_holy) = match span {
        ..200 => (span.max(40), 7, 5),
        200..400 => (span, 9, 6),
        400.. => (span.min(750), 12, 8),
    };
    (span * arcane / per_arcane).max(span * holy / per_holy)
}

impl Campaign {
    /// The age that a recruit's card shows for a commander raised here.
    pub fn start_age(&self, kind: &Kind, at: ProvinceId) -> Sum {
        let Breed {
            unit, talents, age, ..
        } = &self.rules[kind];
        let study = self.study(kind, self.youth_in(at));
        upbringing(unit, talents, age.span)
            .plus("Its long past", talents.of(Knack::Ancient))
            .plus("Chance", talents.of(Knack::RandomAge) / 3)
            .plus("Learning magic", study + study / 10)
    }

    /// Rolls the age of a new commander.
    pub fn roll_start_age(&mut self, kind: &Kind, at: Whereabouts) -> i32 {
        let youth = match at {
            Whereabouts::In(province) => self.youth_in(province),
            _ => 0,
        };
        let study = self.study(kind, youth);
        let Breed {
            unit, talents, age, ..
        } = &self.rules[kind];
        let mut years = upbringing(unit, talents, age.span).total + study;
        if talents.has(Knack::Ancient) {
            years += (self.dice.die(50) + 74) * talents.of(Knack::Ancient) / 100;
        }
        years += self.dice.open_die(talents.of(Knack::RandomAge));
        (years + (self.dice.die(study / 5) - 1).max(0)).max(1)
    }

    /// How much a commander's studies aged it, where years pass `youth` percent slower.
    fn study(&self, kind: &Kind, youth: i32) -> i32 {
        let Breed {
            unit, talents, age, ..
        } = &self.rules[kind];
        if has_set_age(unit) {
            return 0;
        }
        let mut years = years_of_study(age.span, unit.paths);
        if talents.has(Knack::Prodigy) {
            years = (years
                .saturating_mul(talents.of(Knack::Prodigy))
                .saturating_add(50))
                / 100;
        }
        let pace = if unit.has(Ability::Quickness) {
            200
        } else {
            100
        };
        let slowing = (talents.of(Knack::SlowAgeing) + youth).max(0);
        years.saturating_mul((pace - slowing).max(0)) / 100
    }

    /// How much slower, in percent, everyone in a province ages.
    fn youth_in(&self, province: ProvinceId) -> i32 {
        let present = self[province].commanders().iter();
        let auras = present.map(|&id| self.talents(id).of(Knack::YouthAura));
        let sites = self.site_kinds(province).map(|site| site.slow_ageing);
        auras.max().unwrap_or(0) + sites.max().unwrap_or(0)
    }

    pub fn is_old(&self, soldier: &Soldier) -> bool {
        soldier.age >= self.rules[&soldier.kind].age.span
    }
}

pub fn age_and_heal(campaign: &mut Campaign) {
    let is_years_end = campaign.turn.is_multiple_of(MONTHS_A_YEAR);
    for at in campaign.province_ids() {
        let youth = is_years_end.then(|| campaign.youth_in(at));
        bodies::visit(campaign, at, |campaign, mut body| {
            body.soldier.experience = body.soldier.experience.saturating_add(1);
            if let Some(youth) = youth {
                grow_older(campaign, &mut body, at, youth);
            }
            sickness::mend_or_waste(campaign, body, at)
        });
        sickness::spread_plague(campaign, at);
        sickness::spread_miasma(campaign, at);
    }
}

fn grow_older(campaign: &mut Campaign, body: &mut Body, at: ProvinceId, youth: i32) {
    let slowing = youth + body.talent(campaign, Knack::SlowAgeing);
    if slowing > 0 && campaign.dice.chance(slowing) {
        return;
    }
    body.soldier.age = body.soldier.age.saturating_add(1);
    if campaign.is_old(body.soldier) && campaign.dice.chance(INFIRMITY_CHANCE) {
        let is_major = campaign.dice.die(3) == 1;
        sickness::suffer(campaign, body, at, is_major, "Old age");
    }
}
