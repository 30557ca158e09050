//! Checking effects as a file is loaded.

use std::collections::BTreeSet;

use super::{Checker, check_item, check_nation, check_unit};
use crate::battle::magic::Path;
use crate::campaign::content::effects::{Among, Effect, Shapes, Whose, any_effect};
use crate::campaign::content::formula::{Formula, Word};
use crate::files::unknown_name;

/// The most effects in one list, at all depths, and the most entries in any list within them.
const MAX_EFFECTS: usize = 300;
/// Any deeper, and a save that holds them could not be read.
const MAX_DEPTH: usize = 8;

pub(super) fn audit_effects(checker: &mut Checker, effects: &[Effect]) {
    audit_effects_knowing(checker, effects, BTreeSet::new());
}

/// For effects that start with some names already given.
pub(super) fn audit_effects_knowing(
    checker: &mut Checker,
    effects: &[Effect],
    names: BTreeSet<String>,
) {
    let mut scope = Scope { names, count: 0 };
    scope.all(checker, effects, Within::default());
    checker.within("the number of effects", scope.count, 0..=MAX_EFFECTS);
}

pub(super) fn audit_formula(checker: &mut Checker, formula: &Formula) {
    Scope::default().formula(checker, formula);
}

/// Whether the effects look at every province.
pub(super) fn ranges_widely(effects: &[Effect]) -> bool {
    any_effect(effects, is_worldwide)
}

fn is_worldwide(effect: &Effect) -> bool {
    match effect {
        Effect::Provinces(choice) => choice.among == Among::World,
        Effect::Seek(seek) => seek.among == Among::World,
        Effect::Units(choice) => choice.across.is_some(),
        _ => false,
    }
}

#[derive(Default)]
struct Scope {
    /// Those that have been given so far.
    names: BTreeSet<String>,
    count: usize,
}

/// What an effect stands inside.
#[derive(Clone, Copy, Default)]
struct Within {
    /// A choice of every province or unit.
    sweep: bool,
    host: bool,
    /// What follows a fight.
    aftermath: bool,
    /// Lists of effects, with `Cases` and `Table` counting two.
    depth: usize,
}

impl Scope {
    fn all(&mut self, checker: &mut Checker, effects: &[Effect], within: Within) {
        for effect in effects {
            self.count += 1;
            self.placing(checker, effect, within);
            self.one(checker, effect);
            for (place, branch) in effect.branches().into_iter().enumerate() {
                let mut within = within;
                within.depth +=
                    1 + usize::from(matches!(effect, Effect::Cases(_) | Effect::Table(_)));
                match effect {
                    Effect::Provinces(choice) if place == 0 => {
                        within.sweep |= choice.among == Among::World && choice.draws.is_none();
                    }
                    Effect::Units(choice) if place == 0 => {
                        within.sweep |= choice.of != Whose::Caster && choice.draws.is_none();
                    }
                    Effect::Attack(_) | Effect::Ambush(_) if place == 0 => within.host = true,
                    Effect::Attack(_) | Effect::Ambush(_) => within.aftermath = true,
                    _ => {}
                }
                self.all(checker, branch, within);
            }
        }
    }

    fn placing(&self, checker: &mut Checker, effect: &Effect, within: Within) {
        let starts_fight = matches!(
            effect,
            Effect::Attack(_) | Effect::Ambush(_) | Effect::Travel(_)
        );
        if within.depth > MAX_DEPTH {
            checker.refuse(format!("effects are nested more than {MAX_DEPTH} deep"));
        } else if (within.sweep || within.aftermath) && is_worldwide(effect) {
            checker
                .refuse("the whole map cannot be searched again for each province, unit or fight");
        } else if starts_fight && (within.host || within.aftermath) {
            checker.refuse("a fight cannot start within another, or from its result");
        } else if *effect == Effect::Defect && !within.host {
            checker.refuse("Defect belongs in the host of an Attack or Ambush");
        }
    }

    fn one(&mut self, checker: &mut Checker, effect: &Effect) {
        match effect {
            Effect::Cases(cases) => listed(checker, "Cases", cases.len()),
            Effect::Table(rows) => {
                listed(checker, "Table", rows.len());
                let are_weighted = rows.iter().all(|&(weight, _)| weight > 0);
                checker.require(are_weighted, "a row of a Table has a weight of 0");
            }
            Effect::Seek(seek) => {
                checker.within("tries", seek.tries, 1..=5_000);
            }
            Effect::Summon(summons) => units(checker, &summons.of),
            Effect::Attack(attack) | Effect::Ambush(attack) => {
                let summons_some = |one: &Effect| {
                    matches!(one, Effect::Summon(_) | Effect::Locals(_) | Effect::Defect)
                };
                checker.require(
                    any_effect(&attack.host, summons_some),
                    "a host summons nobody",
                );
            }
            Effect::Afflict(afflictions) => listed(checker, "Afflict", afflictions.len()),
            Effect::Become(transformation) => check_shapes(checker, &transformation.shapes),
            Effect::Twiceborn(shapes) | Effect::Resurrect(shapes) => check_shapes(checker, shapes),
            Effect::Gems(path, _) => {
                checker.require(*path != Path::Holy, "there are no Holy gems");
            }
            Effect::Item(items) => {
                listed(checker, "Item", items.len());
                items.iter().for_each(|item| _ = check_item(checker, item));
            }
            Effect::Kill(killing) => {
                checker.require(killing.corpses != Some(0), "corpses cannot be 0");
            }
            _ => {}
        }
        for formula in effect.formulas() {
            self.formula(checker, formula);
        }
        // Only now, since a formula cannot use the name that it defines.
        if let Effect::Let(name, _) = effect {
            audit_name(checker, name);
            self.names.insert(name.clone());
        }
    }

    fn formula(&self, checker: &mut Checker, formula: &Formula) {
        for word in formula.words() {
            match word {
                Word::Is(unit) => _ = check_unit(checker, unit),
                Word::Nation(nation) => _ = check_nation(checker, nation),
                Word::Site(site) => {
                    _ = checker.known_exactly("site", site, &checker.rules.data.sites)
                }
                Word::Own(name) if !self.names.contains(name) => {
                    checker.at(formula, |checker| {
                        let known = Word::facts().chain(self.names.iter().cloned());
                        checker.refuse(unknown_name("word", name, known));
                    });
                }
                _ => {}
            }
        }
    }
}

/// A name must be one that a formula reads as its own.
pub(super) fn audit_name(checker: &mut Checker, name: &str) {
    let formula = name.parse::<Formula>();
    let is_free = formula.is_ok_and(|formula| formula.words() == [&Word::Own(name.into())]);
    let cause = format!("\"{name}\" cannot be a name: it must be a new word in small letters");
    checker.require(is_free, cause);
}

fn listed(checker: &mut Checker, what: &str, length: usize) {
    checker.within(&format!("the length of {what}"), length, 1..=MAX_EFFECTS);
}

fn check_shapes(checker: &mut Checker, shapes: &Shapes) {
    listed(checker, "a list of shapes", shapes.len());
    for (_, kinds) in shapes {
        units(checker, kinds);
    }
}

fn units(checker: &mut Checker, kinds: &[String]) {
    listed(checker, "a list of units", kinds.len());
    kinds.iter().for_each(|kind| _ = check_unit(checker, kind));
}
