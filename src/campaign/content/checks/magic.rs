//! The checks on the data of rituals, domes, globals and influences.

use super::effects::{
    audit_effects, audit_effects_knowing, audit_formula, audit_name, ranges_widely,
};
use super::{Checker, check_item, check_nation, check_unit};
use crate::battle::magic::{self as battle, MAX_RESEARCH, Path};
use crate::campaign::content::effects::Effect;
use crate::campaign::content::formula::Formula;
use crate::campaign::content::rituals::{
    Bearer, Dome, Global, Influence, MAX_RITUAL_GEMS, Outfit, Ritual, ScaleShift,
};

pub fn check_magic(checker: &mut Checker) {
    let data = &checker.rules.data;
    checker.within("the number of rituals", data.rituals.len(), 0..=1_000);
    checker.each("rituals", &data.rituals, audit_ritual);
    checker.within("the number of influences", data.influences.len(), 0..=100);
    checker.each("influences", &data.influences, audit_influence);
    checker.each_named("natures", &data.natures, |checker, unit, nature| {
        check_unit(checker, unit);
        nature
            .twiceborn
            .iter()
            .for_each(|shape| _ = check_unit(checker, shape));
        for (_, percent) in nature.attuned.iter() {
            checker.within("attuned", percent, 0..=100);
        }
        checker.at("outfit", |checker| {
            audit_outfit(checker, unit, &nature.outfit)
        });
    });
}

fn audit_outfit(checker: &mut Checker, unit: &str, outfit: &Outfit) {
    let roster = &checker.rules.roster;
    checker.within("items", outfit.items.len(), 0..=battle::MAX_ITEMS);
    outfit
        .items
        .iter()
        .for_each(|item| _ = check_item(checker, item));
    if let Some(unit) = roster.units.get(unit)
        && let Err(misfit) = battle::fit(unit, &outfit.items, roster)
    {
        checker.refuse(misfit);
    }
    for (path, gems) in outfit.gems.iter() {
        checker.require(path != Path::Holy, "there are no Holy gems");
        checker.within("gems", gems, 0..=battle::MAX_GEMS);
    }
}

fn audit_ritual(checker: &mut Checker, ritual: &Ritual) {
    checker.within("school", ritual.school.1, 0..=MAX_RESEARCH);
    checker.require(
        ritual.path.0 != Path::Holy,
        "the first path cannot be Holy, which has no gems",
    );
    ritual
        .paths()
        .for_each(|(_, level)| _ = checker.within("path", level, 1..=10));
    checker.within("range", ritual.range, 0..=20);
    checker.at("gems", |checker| {
        audit_sure(checker, &ritual.gems);
        checker.within(
            "the price",
            ritual.gems.constant().unwrap_or(1),
            1..=MAX_RITUAL_GEMS,
        );
    });
    for (field, conditions) in [("needs", &ritual.needs), ("target", &ritual.target)] {
        checker.within(field, conditions.len(), 0..=8);
        checker.each(field, conditions, audit_sure);
    }
    let lasting = [
        ritual.dome.is_some(),
        ritual.global.is_some(),
        ritual.dispels,
    ];
    match lasting.iter().filter(|is| **is).count() {
        0 => _ = checker.require(!ritual.does.is_empty(), "it does nothing"),
        1 => _ = checker.require(ritual.range == 0, "a dome, global or dispel has no range"),
        _ => checker.refuse("it can be only one of a dome, a global and a dispel"),
    }
    let is_aimed = ritual.range > 0 || ritual.target.is_empty();
    checker.require(is_aimed, "a target needs a range");
    checker.at("does", |checker| audit_effects(checker, &ritual.does));
    if let Some(dome) = &ritual.dome {
        checker.at("dome", |checker| audit_dome(checker, dome));
    }
    if let Some(global) = &ritual.global {
        checker.at("global", |checker| audit_global(checker, global));
    }
}

fn audit_dome(checker: &mut Checker, dome: &Dome) {
    checker.at("stops", |checker| audit_sure(checker, &dome.stops));
    audit_shifts(checker, &dome.scales);
    checker.within("guards_walls", dome.guards_walls.len(), 0..=4);
    for spell in &dome.guards_walls {
        checker.known_exactly("spell", spell, &checker.rules.roster.spells);
    }
    checker.at("retort", |checker| audit_local(checker, &dome.retort));
    checker.at("monthly", |checker| audit_local(checker, &dome.monthly));
}

fn audit_global(checker: &mut Checker, global: &Global) {
    audit_shifts(checker, &global.scales);
    global
        .shields
        .iter()
        .for_each(|stops| audit_sure(checker, stops));
    global
        .raises
        .iter()
        .for_each(|unit| _ = check_unit(checker, unit));
    checker.within("memory", global.memory.len(), 0..=20);
    global
        .memory
        .keys()
        .for_each(|name| audit_name(checker, name));
    checker.at("monthly", |checker| {
        audit_effects_knowing(
            checker,
            &global.monthly,
            global.memory.keys().cloned().collect(),
        );
    });
}

fn audit_influence(checker: &mut Checker, influence: &Influence) {
    match &influence.of {
        Bearer::Unit(unit) => check_unit(checker, unit),
        Bearer::Item(item) => check_item(checker, item),
        Bearer::Nation(nation) => check_nation(checker, nation),
        Bearer::Seed => true,
    };
    checker.at("monthly", |checker| match influence.of {
        Bearer::Nation(_) => audit_effects(checker, &influence.monthly),
        _ => audit_local(checker, &influence.monthly),
    });
}

fn audit_shifts(checker: &mut Checker, shifts: &[ScaleShift]) {
    checker.within("scales", shifts.len(), 0..=6);
    for shift in shifts {
        let is_scale = shift.scale.among(&mut Default::default()).is_some();
        checker.require(is_scale, format!("{:?} is not a scale", shift.scale));
        checker.within("by", shift.by, -6..=6);
        checker.within("every", shift.every.unwrap_or(1), 1..=120);
    }
}

/// A price or a condition is known before the order is given.
fn audit_sure(checker: &mut Checker, formula: &Formula) {
    checker.require(
        !formula.has_dice(),
        format!("\"{formula}\" cannot have dice here"),
    );
    audit_formula(checker, formula);
}

/// There is no limit to how many domes and bearers there are, so each keeps to its own part of the map.
fn audit_local(checker: &mut Checker, effects: &[Effect]) {
    checker.require(
        !ranges_widely(effects),
        "these effects cannot range over the whole map",
    );
    audit_effects(checker, effects);
}
