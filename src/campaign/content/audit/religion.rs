//! The checks on the data of gods, thrones, heroes, planes and events.

use strum::VariantArray;

use super::Audit;
use super::effects::{audit_effects, audit_formula};
use crate::battle::magic::MAX_GOD_LEVEL;
use crate::battle::{Commander, Label, Scales};
use crate::campaign::content::commanders::INDEPENDENTS_NAME;
use crate::campaign::content::commanders::Names;
use crate::campaign::content::events::{EventTrigger, RandomEvent};
use crate::campaign::content::gods::{God, GodDesign, GodForm};
use crate::campaign::content::planes::{Plane, PlaneHazards};
use crate::campaign::content::scales::Scale;
use crate::campaign::content::thrones::ThroneKind;

const MAX_POINTS: i32 = 1000;
const MAX_EVENTS: usize = 1000;
const MAX_GUARDS: usize = 10;
const MAX_SQUAD: usize = 200;
const MAX_NAME: usize = 40;

pub fn check_religion(audit: &mut Audit) {
    let data = &audit.rules.data;
    audit.each_named("god_forms", &data.god_forms, form);
    audit.each("god_designs", &data.god_designs, design);
    audit.each("thrones", &data.thrones, throne);
    audit.within("the number of events", data.events.len(), 0..=MAX_EVENTS);
    audit.each("events", &data.events, event);
    audit.each_named("names", &data.names, names);
    audit.each_named("planes", &data.planes, plane);
    audit.each_named("heroes", &data.heroes, |audit, unit, hero| {
        audit.unit(unit);
        audit.nation(&hero.nation);
        hero.name.iter().for_each(|name| personal_name(audit, name));
    });
    audit.each_named("mummies", &data.mummies, |audit, living, dead| {
        audit.unit(living);
        audit.unit(dead);
    });
}

fn form(audit: &mut Audit, unit: &str, form: &GodForm) {
    if let Some(unit) = audit.known("unit", unit, &audit.rules.roster.units) {
        for (path, level) in unit.paths.iter() {
            audit.within(&format!("its unit's {path}"), level, 0..=MAX_GOD_LEVEL);
        }
    }
    audit.within("cost", form.cost, 0..=MAX_POINTS);
    audit.within("dominion", form.dominion, 1..=God::MAX_DOMINION);
    audit.within("new_path", form.new_path, 1..=MAX_POINTS);
    form.nations.iter().for_each(|name| _ = audit.nation(name));
}

/// Whether it is affordable depends on its ruler, so that is left to `religion::check_design`.
fn design(audit: &mut Audit, GodDesign { nation, god, .. }: &GodDesign) {
    audit.nation(nation);
    audit.known("form", &god.form, &audit.rules.data.god_forms);
    personal_name(audit, &god.name);
    audit.within("dominion", god.dominion, 1..=God::MAX_DOMINION);
    for (path, level) in god.paths.iter() {
        audit.within(&path.to_string(), level, 0..=MAX_GOD_LEVEL);
    }
    scales(audit, god.scales);
    audit.within("the number of blessings", god.bless.len(), 0..=80);
    for name in &god.bless {
        audit.known("blessing", name, &audit.rules.roster.blessings);
    }
}

fn throne(audit: &mut Audit, throne_kind: &ThroneKind) {
    audit.within("level", throne_kind.level, 1..=3);
    audit.within("checks", throne_kind.checks, 0..=10);
    audit.within("gold", throne_kind.gold, 0..=1000);
    audit.within("dominion", throne_kind.dominion, 0..=5);
    audit.within("conflict_bonus", throne_kind.conflict_bonus, 0..=10);
    scales(audit, throne_kind.scales);
    audit.within(
        "the number of guards",
        throne_kind.guards.len(),
        0..=MAX_GUARDS,
    );
    for guard in &throne_kind.guards {
        audit.unit(&guard.leader);
        audit.within(
            "the number of squads",
            guard.troops.len(),
            0..=Commander::MAX_SQUADS,
        );
        for (unit, count) in &guard.troops {
            audit.unit(unit);
            audit.within("a squad's size", *count, 1..=MAX_SQUAD);
        }
    }
}

fn event(audit: &mut Audit, event: &RandomEvent) {
    match &event.trigger {
        EventTrigger::Good(weight) | EventTrigger::Bad(weight) => {
            _ = audit.within("weight", *weight, 1..=100)
        }
        EventTrigger::Fated(chance) => audit_formula(audit, chance),
    }
    event
        .only
        .iter()
        .for_each(|only| audit_formula(audit, only));
    audit_effects(audit, &event.effects);
}

fn scales(audit: &mut Audit, scales: Scales) {
    for (scale, steps) in scales.named() {
        audit.within(scale, steps, -Scale::MAX..=Scale::MAX);
    }
}

fn names(audit: &mut Audit, nation: &str, names: &Names) {
    if nation != INDEPENDENTS_NAME {
        audit.nation(nation);
    }
    let all = names.men.iter().chain(&names.women).chain(&names.bynames);
    all.for_each(|name| personal_name(audit, name));
}

fn personal_name(audit: &mut Audit, name: &str) {
    audit.within("a name's length", name.chars().count(), 1..=MAX_NAME);
}

fn plane(audit: &mut Audit, name: &str, hazards: &PlaneHazards) {
    let planes = Plane::VARIANTS.iter().map(|plane| (plane.label(), plane));
    audit.known("plane", name, &planes.collect());
    audit.within("insanity", hazards.insanity, 0..=100);
    audit.within("attack", hazards.attack, 0..=100);
    audit.within("count", hazards.count, 0..=50);
    audit.within("dice", hazards.dice, 0..=10);
    if hazards.attack > 0 {
        audit.unit(&hazards.leader);
        audit.unit(&hazards.troops);
        audit.require(
            hazards.count + hazards.dice > 0,
            "an attack needs a count or dice",
        );
    }
}
