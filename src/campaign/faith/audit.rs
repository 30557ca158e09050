//! The checks on the lore of gods, thrones, heroes, planes and events.

use strum::VariantArray;

use super::{Design, Event, Form, God, Names, Omen, Peril, Scale, Seat};
use crate::battle::magic::MAX_GOD_LEVEL;
use crate::battle::{Commander, Label, Scales};
use crate::campaign::magic::{audit_effects, audit_formula};
use crate::campaign::{Audit, Plane, Realm};

const MOST_POINTS: i32 = 1000;
const MOST_EVENTS: usize = 1000;
const MOST_GUARDS: usize = 10;
const LARGEST_SQUAD: usize = 200;
const LONGEST_NAME: usize = 40;

pub fn audit_lore(audit: &mut Audit) {
    let lore = &audit.rules.lore;
    audit.each_named("god_forms", &lore.god_forms, form);
    audit.each("god_designs", &lore.god_designs, design);
    audit.each("thrones", &lore.thrones, throne);
    audit.within("the number of events", lore.events.len(), 0..=MOST_EVENTS);
    audit.each("events", &lore.events, event);
    audit.each_named("names", &lore.names, names);
    audit.each_named("planes", &lore.planes, plane);
    audit.each_named("heroes", &lore.heroes, |audit, unit, hero| {
        audit.unit(unit);
        audit.nation(&hero.nation);
        hero.name.iter().for_each(|name| personal_name(audit, name));
    });
    audit.each_named("mummies", &lore.mummies, |audit, living, dead| {
        audit.unit(living);
        audit.unit(dead);
    });
}

fn form(audit: &mut Audit, unit: &str, form: &Form) {
    if let Some(unit) = audit.known("unit", unit, &audit.rules.roster.units) {
        for (path, level) in unit.paths.iter() {
            audit.within(&format!("its unit's {path}"), level, 0..=MAX_GOD_LEVEL);
        }
    }
    audit.within("cost", form.cost, 0..=MOST_POINTS);
    audit.within("dominion", form.dominion, 1..=God::MOST_DOMINION);
    audit.within("new_path", form.new_path, 1..=MOST_POINTS);
    form.nations.iter().for_each(|name| _ = audit.nation(name));
}

/// Whether it is affordable depends on its ruler, so that is left to [`God::check`].
fn design(audit: &mut Audit, Design { nation, god, .. }: &Design) {
    audit.nation(nation);
    audit.known("form", &god.form, &audit.rules.lore.god_forms);
    personal_name(audit, &god.name);
    audit.within("dominion", god.dominion, 1..=God::MOST_DOMINION);
    for (path, level) in god.paths.iter() {
        audit.within(&path.to_string(), level, 0..=MAX_GOD_LEVEL);
    }
    scales(audit, god.scales);
    audit.within("the number of blessings", god.bless.len(), 0..=80);
    for name in &god.bless {
        audit.known("blessing", name, &audit.rules.roster.blessings);
    }
}

fn throne(audit: &mut Audit, seat: &Seat) {
    audit.within("level", seat.level, 1..=3);
    audit.within("checks", seat.checks, 0..=10);
    audit.within("gold", seat.gold, 0..=1000);
    audit.within("dominion", seat.dominion, 0..=5);
    audit.within("conflict_bonus", seat.conflict_bonus, 0..=10);
    scales(audit, seat.scales);
    audit.within("the number of guards", seat.guards.len(), 0..=MOST_GUARDS);
    for guard in &seat.guards {
        audit.unit(&guard.leader);
        audit.within(
            "the number of squads",
            guard.troops.len(),
            0..=Commander::MAX_SQUADS,
        );
        for (unit, count) in &guard.troops {
            audit.unit(unit);
            audit.within("a squad's size", *count, 1..=LARGEST_SQUAD);
        }
    }
}

fn event(audit: &mut Audit, event: &Event) {
    match &event.omen {
        Omen::Good(weight) | Omen::Bad(weight) => _ = audit.within("weight", *weight, 1..=100),
        Omen::Fated(chance) => audit_formula(audit, chance),
    }
    event
        .only
        .iter()
        .for_each(|only| audit_formula(audit, only));
    audit_effects(audit, &event.effects);
}

fn scales(audit: &mut Audit, scales: Scales) {
    for (scale, steps) in scales.named() {
        audit.within(scale, steps, -Scale::MOST..=Scale::MOST);
    }
}

fn names(audit: &mut Audit, nation: &str, names: &Names) {
    if nation != Realm::independents().nation {
        audit.nation(nation);
    }
    let all = names.men.iter().chain(&names.women).chain(&names.bynames);
    all.for_each(|name| personal_name(audit, name));
}

fn personal_name(audit: &mut Audit, name: &str) {
    audit.within("a name's length", name.chars().count(), 1..=LONGEST_NAME);
}

fn plane(audit: &mut Audit, name: &str, peril: &Peril) {
    let planes = Plane::VARIANTS.iter().map(|plane| (plane.label(), plane));
    audit.known("plane", name, &planes.collect());
    audit.within("insanity", peril.insanity, 0..=100);
    audit.within("attack", peril.attack, 0..=100);
    audit.within("count", peril.count, 0..=50);
    audit.within("dice", peril.dice, 0..=10);
    if peril.attack > 0 {
        audit.unit(&peril.leader);
        audit.unit(&peril.troops);
        audit.require(
            peril.count + peril.dice > 0,
            "an attack needs a count or dice",
        );
    }
}
