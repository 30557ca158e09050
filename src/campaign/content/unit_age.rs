//! How old a type of unit starts, and how long it lasts.

use super::gods::GodForm;
use super::talents::{TalentKind, Talents};
use super::unit_type;
use crate::battle::{Ability, Age, Unit};

/// A troop's starting age, and the age from which it or a commander of its kind is old.
pub fn natural_age(unit: &Unit, talents: &Talents, form: Option<&GodForm>) -> Age {
    let span = life_span(unit, talents, form);
    let mut years = upbringing(unit, talents, span).years() + talents.of(TalentKind::RandomAge) / 3;
    if !has_set_age(unit) && talents.of(TalentKind::Older) == 0 && unit.gold > 0 {
        // A troop that costs more than is usual for its people has trained for longer.
        let usual = unit_type::usual_worth(talents);
        years += ((unit.gold - usual) * 10 / usual).clamp(-5, 5);
    }
    Age {
        years: years.max(1),
        span,
    }
}

pub fn has_set_age(unit: &Unit) -> bool {
    unit.age.years != Age::default().years
}

fn life_span(unit: &Unit, talents: &Talents, form: Option<&GodForm>) -> i32 {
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
        _ if talents.has(TalentKind::Recuperation) => 90,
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
#[derive(Default)]
pub struct Upbringing {
    /// `None` for a kind whose age is set.
    pub grown_up: Option<i32>,
    pub learning_to_lead: i32,
    pub of_its_kind: i32,
}

impl Upbringing {
    pub fn years(&self) -> i32 {
        let learnt = self.grown_up.unwrap_or(0) + self.learning_to_lead;
        learnt.saturating_add(self.of_its_kind)
    }
}

pub fn upbringing(unit: &Unit, talents: &Talents, span: i32) -> Upbringing {
    if has_set_age(unit) {
        return Upbringing {
            of_its_kind: unit.age.years,
            ..Upbringing::default()
        };
    }
    let command = match unit.leadership {
        160.. => (span / 2).max(50),
        120.. => (span / 5).max(20),
        80.. => (span / 10).max(10),
        _ => 0,
    };
    Upbringing {
        grown_up: Some(span / 3 + if span <= 10 { 1 } else { 4 }),
        learning_to_lead: command,
        of_its_kind: talents.of(TalentKind::Older),
    }
}
