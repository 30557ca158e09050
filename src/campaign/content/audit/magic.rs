//! The checks on the data of rituals, domes, globals and influences.

use super::Audit;
use super::effects::{
    audit_effects, audit_effects_knowing, audit_formula, audit_name, ranges_widely,
};
use crate::battle::magic::{self as battle, MAX_RESEARCH, Path};
use crate::campaign::content::effects::Effect;
use crate::campaign::content::formula::Formula;
use crate::campaign::content::rituals::{
    Bearer, Dome, Global, Influence, MAX_RITUAL_GEMS, Outfit, Ritual, ScaleShift,
};

pub fn check_magic(audit: &mut Audit) {
    let data = &audit.rules.data;
    audit.within("the number of rituals", data.rituals.len(), 0..=1_000);
    audit.each("rituals", &data.rituals, audit_ritual);
    audit.within("the number of influences", data.influences.len(), 0..=100);
    audit.each("influences", &data.influences, audit_influence);
    audit.each_named("natures", &data.natures, |audit, unit, nature| {
        audit.unit(unit);
        nature
            .twiceborn
            .iter()
            .for_each(|shape| _ = audit.unit(shape));
        for (_, percent) in nature.attuned.iter() {
            audit.within("attuned", percent, 0..=100);
        }
        audit.at("outfit", |audit| audit_outfit(audit, unit, &nature.outfit));
    });
}

fn audit_outfit(audit: &mut Audit, unit: &str, outfit: &Outfit) {
    let roster = &audit.rules.roster;
    audit.within("items", outfit.items.len(), 0..=battle::MAX_ITEMS);
    outfit.items.iter().for_each(|item| _ = audit.item(item));
    if let Some(unit) = roster.units.get(unit)
        && let Err(misfit) = battle::fit(unit, &outfit.items, roster)
    {
        audit.refuse(misfit);
    }
    for (path, gems) in outfit.gems.iter() {
        audit.require(path != Path::Holy, "there are no Holy gems");
        audit.within("gems", gems, 0..=battle::MAX_GEMS);
    }
}

fn audit_ritual(audit: &mut Audit, ritual: &Ritual) {
    audit.within("school", ritual.school.1, 0..=MAX_RESEARCH);
    audit.require(
        ritual.path.0 != Path::Holy,
        "the first path cannot be Holy, which has no gems",
    );
    ritual
        .paths()
        .for_each(|(_, level)| _ = audit.within("path", level, 1..=10));
    audit.within("range", ritual.range, 0..=20);
    audit.at("gems", |audit| {
        audit_sure(audit, &ritual.gems);
        audit.within(
            "the price",
            ritual.gems.constant().unwrap_or(1),
            1..=MAX_RITUAL_GEMS,
        );
    });
    for (field, conditions) in [("needs", &ritual.needs), ("target", &ritual.target)] {
        audit.within(field, conditions.len(), 0..=8);
        audit.each(field, conditions, audit_sure);
    }
    let lasting = [
        ritual.dome.is_some(),
        ritual.global.is_some(),
        ritual.dispels,
    ];
    match lasting.iter().filter(|is| **is).count() {
        0 => _ = audit.require(!ritual.does.is_empty(), "it does nothing"),
        1 => _ = audit.require(ritual.range == 0, "a dome, global or dispel has no range"),
        _ => audit.refuse("it can be only one of a dome, a global and a dispel"),
    }
    let is_aimed = ritual.range > 0 || ritual.target.is_empty();
    audit.require(is_aimed, "a target needs a range");
    audit.at("does", |audit| audit_effects(audit, &ritual.does));
    if let Some(dome) = &ritual.dome {
        audit.at("dome", |audit| audit_dome(audit, dome));
    }
    if let Some(global) = &ritual.global {
        audit.at("global", |audit| audit_global(audit, global));
    }
}

fn audit_dome(audit: &mut Audit, dome: &Dome) {
    audit.at("stops", |audit| audit_sure(audit, &dome.stops));
    audit_shifts(audit, &dome.scales);
    audit.within("guards_walls", dome.guards_walls.len(), 0..=4);
    for spell in &dome.guards_walls {
        audit.known("spell", spell, &audit.rules.roster.spells);
    }
    audit.at("retort", |audit| audit_local(audit, &dome.retort));
    audit.at("monthly", |audit| audit_local(audit, &dome.monthly));
}

fn audit_global(audit: &mut Audit, global: &Global) {
    audit_shifts(audit, &global.scales);
    global
        .shields
        .iter()
        .for_each(|stops| audit_sure(audit, stops));
    global.raises.iter().for_each(|unit| _ = audit.unit(unit));
    audit.within("memory", global.memory.len(), 0..=20);
    global
        .memory
        .keys()
        .for_each(|name| audit_name(audit, name));
    audit.at("monthly", |audit| {
        audit_effects_knowing(
            audit,
            &global.monthly,
            global.memory.keys().cloned().collect(),
        );
    });
}

fn audit_influence(audit: &mut Audit, influence: &Influence) {
    match &influence.of {
        Bearer::Unit(unit) => audit.unit(unit),
        Bearer::Item(item) => audit.item(item),
        Bearer::Nation(nation) => audit.nation(nation),
        Bearer::Seed => true,
    };
    audit.at("monthly", |audit| match influence.of {
        Bearer::Nation(_) => audit_effects(audit, &influence.monthly),
        _ => audit_local(audit, &influence.monthly),
    });
}

fn audit_shifts(audit: &mut Audit, shifts: &[ScaleShift]) {
    audit.within("scales", shifts.len(), 0..=6);
    for shift in shifts {
        let is_scale = shift.scale.among(&mut Default::default()).is_some();
        audit.require(is_scale, format!("{:?} is not a scale", shift.scale));
        audit.within("by", shift.by, -6..=6);
        audit.within("every", shift.every.unwrap_or(1), 1..=120);
    }
}

/// A price or a condition is known before the order is given.
fn audit_sure(audit: &mut Audit, formula: &Formula) {
    audit.require(
        !formula.has_dice(),
        format!("\"{formula}\" cannot have dice here"),
    );
    audit_formula(audit, formula);
}

/// There is no limit to how many domes and bearers there are, so each keeps to its own part of the map.
fn audit_local(audit: &mut Audit, effects: &[Effect]) {
    audit.require(
        !ranges_widely(effects),
        "these effects cannot range over the whole map",
    );
    audit_effects(audit, effects);
}
