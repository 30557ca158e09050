//! Refusing a look that names what the figure library lacks.

use super::{FigureLibrary, Look};
use crate::battle::{Checker, Roster, Unit};
use crate::drawing::Ink;
use crate::files::{look_up, unknown_name};

const MAX_PARTS: usize = 64;

/// Refuses a unit's own look if any of it would not be drawn.
pub fn check_look_of(check: &mut Checker, key: &str, unit: &Unit, all: &Roster) {
    let Some(own) = &unit.look else { return };
    let known_problems = check.problems.len();
    check_look(check, own);
    if check.problems.len() > known_problems {
        return;
    }
    let library = FigureLibrary::built_in();
    let name = if unit.name.is_empty() {
        key
    } else {
        &unit.name
    };
    let whole = library.choose(name, unit, all);
    let mut mount = Look::default();
    if let Some(ready_made) = whole.mount.as_ref().and_then(|name| library.look(name)) {
        mount.cover(ready_made, library);
    }
    let bodies = std::iter::once(&whole).chain(whole.mount.is_some().then_some(&mount));
    let fitting: Vec<_> = bodies.map(|body| library.plan_of(body).1).collect();
    for part in &own.parts {
        if !fitting.iter().any(|parts| look_up(parts, part).is_some()) {
            let plan = whole.plan.as_deref().unwrap_or(FigureLibrary::USUAL_PLAN);
            check.refuse(format!(
                "the part \"{part}\" does not fit the body plan \"{plan}\""
            ));
        }
    }
}

pub(super) fn check_look(check: &mut Checker, look: &Look) {
    let library = FigureLibrary::built_in();
    if look.colours.contains_key(&Ink::Cloth) {
        check.refuse("Cloth is always the side's colour; Garb and Trim can be chosen");
    }
    for name in look.like.iter().chain(&look.mount) {
        check.known("look", name, &library.looks);
    }
    if let Some(name) = &look.plan {
        check.known("body plan", name, &library.plans);
    }
    check.within("the look's scale", look.scale.unwrap_or(100), 25..=200);
    check.within("the look's opacity", look.opacity.unwrap_or(100), 10..=100);
    if !check.within("the number of parts", look.parts.len(), 0..=MAX_PARTS) {
        return;
    }
    let by_plan = || library.parts.values();
    for name in look.parts.iter().chain(&look.second_weapon) {
        if !by_plan().any(|parts| look_up(parts, name).is_some()) {
            let known = by_plan().flat_map(|parts| parts.keys());
            check.refuse_unknown("part", name, known);
        }
    }
}

/// Refuses a ready-made look, or parts for it, that would not be drawn.
pub fn check_names(like: Option<&str>, parts: &[String]) -> Result<(), String> {
    let (library, mut whole) = (FigureLibrary::built_in(), Look::default());
    if let Some(name) = like {
        let unknown = || unknown_name("look", name, library.looks.keys());
        whole.cover(library.look(name).ok_or_else(unknown)?, library);
    }
    if parts.len() > MAX_PARTS {
        return Err(format!("a look has at most {MAX_PARTS} parts"));
    }
    let fitting = library.plan_of(&whole).1;
    match parts.iter().find(|part| look_up(fitting, part).is_none()) {
        Some(part) => Err(unknown_name("part", part, fitting.keys())),
        None => Ok(()),
    }
}
