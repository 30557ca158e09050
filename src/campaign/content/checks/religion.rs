//! The checks on the data of gods, thrones, heroes, planes and events.

use strum::VariantArray;

use super::effects::{audit_effects, audit_formula};
use super::{Checker, check_nation, check_unit};
use crate::battle::magic::MAX_GOD_LEVEL;
use crate::battle::{Commander, Scales};
use crate::campaign::content::commanders::INDEPENDENTS_NAME;
use crate::campaign::content::commanders::Names;
use crate::campaign::content::events::{EventTrigger, RandomEvent};
use crate::campaign::content::gods::{God, GodDesign, GodForm};
use crate::campaign::content::planes::{Plane, PlaneHazards};
use crate::campaign::content::scales::Scale;
use crate::campaign::content::thrones::ThroneKind;
use crate::text::Label;

const MAX_POINTS: i32 = 1000;
const MAX_EVENTS: usize = 1000;
const MAX_GUARDS: usize = 10;
const MAX_SQUAD: usize = 200;
const MAX_NAME: usize = 40;

pub fn check_religion(checker: &mut Checker) {
    let data = &checker.rules.data;
    checker.each_named("god_forms", &data.god_forms, form);
    checker.each("god_designs", &data.god_designs, design);
    checker.each("thrones", &data.thrones, throne);
    checker.within("the number of events", data.events.len(), 0..=MAX_EVENTS);
    checker.each("events", &data.events, event);
    checker.each_named("names", &data.names, names);
    checker.each_named("planes", &data.planes, plane);
    checker.each_named("heroes", &data.heroes, |checker, unit, hero| {
        check_unit(checker, unit);
        check_nation(checker, &hero.nation);
        hero.name
            .iter()
            .for_each(|name| personal_name(checker, name));
    });
    checker.each_named("mummies", &data.mummies, |checker, living, dead| {
        check_unit(checker, living);
        check_unit(checker, dead);
    });
}

fn form(checker: &mut Checker, unit: &str, form: &GodForm) {
    if let Some(unit) = checker.known_exactly("unit", unit, &checker.rules.roster.units) {
        for (path, level) in unit.paths.iter() {
            checker.within(&format!("its unit's {path}"), level, 0..=MAX_GOD_LEVEL);
        }
    }
    checker.within("cost", form.cost, 0..=MAX_POINTS);
    checker.within("dominion", form.dominion, 1..=God::MAX_DOMINION);
    checker.within("new_path", form.new_path, 1..=MAX_POINTS);
    form.nations
        .iter()
        .for_each(|name| _ = check_nation(checker, name));
}

/// Whether it is affordable depends on its ruler, so that is left to `religion::check_design`.
fn design(checker: &mut Checker, GodDesign { nation, god, .. }: &GodDesign) {
    check_nation(checker, nation);
    checker.known_exactly("form", &god.form, &checker.rules.data.god_forms);
    personal_name(checker, &god.name);
    checker.within("dominion", god.dominion, 1..=God::MAX_DOMINION);
    for (path, level) in god.paths.iter() {
        checker.within(&path.to_string(), level, 0..=MAX_GOD_LEVEL);
    }
    scales(checker, god.scales);
    checker.within("the number of blessings", god.bless.len(), 0..=80);
    for name in &god.bless {
        checker.known_exactly("blessing", name, &checker.rules.roster.blessings);
    }
}

fn throne(checker: &mut Checker, throne_kind: &ThroneKind) {
    checker.within("level", throne_kind.level, 1..=3);
    checker.within("checks", throne_kind.checks, 0..=10);
    checker.within("gold", throne_kind.gold, 0..=1000);
    checker.within("dominion", throne_kind.dominion, 0..=5);
    checker.within("conflict_bonus", throne_kind.conflict_bonus, 0..=10);
    scales(checker, throne_kind.scales);
    checker.within(
        "the number of guards",
        throne_kind.guards.len(),
        0..=MAX_GUARDS,
    );
    for guard in &throne_kind.guards {
        check_unit(checker, &guard.leader);
        checker.within(
            "the number of squads",
            guard.troops.len(),
            0..=Commander::MAX_SQUADS,
        );
        for (unit, count) in &guard.troops {
            check_unit(checker, unit);
            checker.within("a squad's size", *count, 1..=MAX_SQUAD);
        }
    }
}

fn event(checker: &mut Checker, event: &RandomEvent) {
    match &event.trigger {
        EventTrigger::Good(weight) | EventTrigger::Bad(weight) => {
            _ = checker.within("weight", *weight, 1..=100)
        }
        EventTrigger::Fated(chance) => audit_formula(checker, chance),
    }
    event
        .only
        .iter()
        .for_each(|only| audit_formula(checker, only));
    audit_effects(checker, &event.effects);
}

fn scales(checker: &mut Checker, scales: Scales) {
    for (scale, steps) in scales.named() {
        checker.within(scale, steps, -Scale::MAX..=Scale::MAX);
    }
}

fn names(checker: &mut Checker, nation: &str, names: &Names) {
    if nation != INDEPENDENTS_NAME {
        check_nation(checker, nation);
    }
    let all = names.men.iter().chain(&names.women).chain(&names.bynames);
    all.for_each(|name| personal_name(checker, name));
}

fn personal_name(checker: &mut Checker, name: &str) {
    checker.within("a name's length", name.chars().count(), 1..=MAX_NAME);
}

fn plane(checker: &mut Checker, name: &str, hazards: &PlaneHazards) {
    let planes = Plane::VARIANTS.iter().map(|plane| (plane.label(), plane));
    checker.known_exactly("plane", name, &planes.collect());
    checker.within("insanity", hazards.insanity, 0..=100);
    checker.within("attack", hazards.attack, 0..=100);
    checker.within("count", hazards.count, 0..=50);
    checker.within("dice", hazards.dice, 0..=10);
    if hazards.attack > 0 {
        check_unit(checker, &hazards.leader);
        check_unit(checker, &hazards.troops);
        checker.require(
            hazards.count + hazards.dice > 0,
            "an attack needs a count or dice",
        );
    }
}
