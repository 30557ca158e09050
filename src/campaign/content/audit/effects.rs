//! Checking effects as a file is loaded.

use std::collections::BTreeSet;

use super::Audit;
use crate::battle::magic::Path;
use crate::campaign::content::effects::{Among, Effect, Shapes, Whose, any_effect};
use crate::campaign::content::formula::{Formula, Word};
use crate::files::unknown_name;

/// The most effects in one list, at all depths, and the most entries in any list within them.
const MAX_EFFECTS: usize = 300;
/// Any deeper, and a save that holds them could not be read.
const MAX_DEPTH: usize = 8;

pub(super) fn audit_effects(audit: &mut Audit, effects: &[Effect]) {
    audit_effects_knowing(audit, effects, BTreeSet::new());
}

/// For effects that start with some names already given.
pub(super) fn audit_effects_knowing(
    audit: &mut Audit,
    effects: &[Effect],
    names: BTreeSet<String>,
) {
    let mut scope = Scope { names, count: 0 };
    scope.all(audit, effects, Within::default());
    audit.within("the number of effects", scope.count, 0..=MAX_EFFECTS);
}

pub(super) fn audit_formula(audit: &mut Audit, formula: &Formula) {
    Scope::default().formula(audit, formula);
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
    fn all(&mut self, audit: &mut Audit, effects: &[Effect], within: Within) {
        for effect in effects {
            self.count += 1;
            self.placing(audit, effect, within);
            self.one(audit, effect);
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
                self.all(audit, branch, within);
            }
        }
    }

    fn placing(&self, audit: &mut Audit, effect: &Effect, within: Within) {
        let starts_fight = matches!(
            effect,
            Effect::Attack(_) | Effect::Ambush(_) | Effect::Travel(_)
        );
        if within.depth > MAX_DEPTH {
            audit.refuse(format!("effects are nested more than {MAX_DEPTH} deep"));
        } else if (within.sweep || within.aftermath) && is_worldwide(effect) {
            audit.refuse("the whole map cannot be searched again for each province, unit or fight");
        } else if starts_fight && (within.host || within.aftermath) {
            audit.refuse("a fight cannot start within another, or from its result");
        } else if *effect == Effect::Defect && !within.host {
            audit.refuse("Defect belongs in the host of an Attack or Ambush");
        }
    }

    fn one(&mut self, audit: &mut Audit, effect: &Effect) {
        let mut formulas: Vec<&Formula> = Vec::new();
        match effect {
            Effect::Let(name, formula) => {
                self.formula(audit, formula);
                audit_name(audit, name);
                self.names.insert(name.clone());
            }
            Effect::If(formula, _)
            | Effect::Repeat(formula, _)
            | Effect::Unresisted(formula, _)
            | Effect::Locals(formula)
            | Effect::Mark(formula)
            | Effect::Seed(formula)
            | Effect::Age(formula)
            | Effect::Gold(formula)
            | Effect::Change(_, formula)
            | Effect::Reveal(formula) => formulas.push(formula),
            Effect::Cases(cases) => {
                listed(audit, "Cases", cases.len());
                formulas.extend(cases.iter().map(|(condition, _)| condition));
            }
            Effect::Table(rows) => {
                listed(audit, "Table", rows.len());
                let are_weighted = rows.iter().all(|&(weight, _)| weight > 0);
                audit.require(are_weighted, "a row of a Table has a weight of 0");
            }
            Effect::Chance(chance) => formulas.push(&chance.percent),
            Effect::Contest(contest) => {
                formulas.extend(
                    [&contest.ours, &contest.theirs]
                        .into_iter()
                        .chain(&contest.dice),
                );
            }
            Effect::Provinces(choice) => formulas.extend(choice.only.iter().chain(&choice.draws)),
            Effect::Seek(seek) => {
                audit.within("tries", seek.tries, 1..=5_000);
                formulas.extend(seek.only.iter().chain(&seek.prey));
            }
            Effect::Units(choice) => {
                formulas.extend(
                    [&choice.across, &choice.only, &choice.draws]
                        .into_iter()
                        .flatten(),
                );
            }
            Effect::Summon(summons) => {
                units(audit, &summons.of);
                formulas.extend(summons.count.iter().chain([&summons.leads]));
            }
            Effect::Attack(attack) | Effect::Ambush(attack) => {
                let summons_some = |one: &Effect| {
                    matches!(one, Effect::Summon(_) | Effect::Locals(_) | Effect::Defect)
                };
                audit.require(
                    any_effect(&attack.host, summons_some),
                    "a host summons nobody",
                );
            }
            Effect::Wound(wound) => formulas.push(&wound.damage),
            Effect::Afflict(afflictions) => listed(audit, "Afflict", afflictions.len()),
            Effect::Become(transformation) => self.shapes(audit, &transformation.shapes),
            Effect::Twiceborn(shapes) | Effect::Resurrect(shapes) => self.shapes(audit, shapes),
            Effect::Gems(path, formula) => {
                audit.require(*path != Path::Holy, "there are no Holy gems");
                formulas.push(formula);
            }
            Effect::Item(items) => {
                listed(audit, "Item", items.len());
                items.iter().for_each(|item| _ = audit.item(item));
            }
            Effect::Kill(killing) => {
                audit.require(killing.corpses != Some(0), "corpses cannot be 0");
                formulas.push(&killing.people);
            }
            Effect::EachPath(_)
            | Effect::Stop
            | Effect::End
            | Effect::Defect
            | Effect::Slay
            | Effect::Travel(_)
            | Effect::Raze(_)
            | Effect::TempleCheck
            | Effect::Free => {}
        }
        formulas
            .iter()
            .for_each(|formula| self.formula(audit, formula));
    }

    fn shapes(&self, audit: &mut Audit, shapes: &Shapes) {
        listed(audit, "a list of shapes", shapes.len());
        for (condition, kinds) in shapes {
            self.formula(audit, condition);
            units(audit, kinds);
        }
    }

    fn formula(&self, audit: &mut Audit, formula: &Formula) {
        for word in formula.words() {
            match word {
                Word::Is(unit) => _ = audit.unit(unit),
                Word::Nation(nation) => _ = audit.nation(nation),
                Word::Site(site) => _ = audit.known("site", site, &audit.rules.data.sites),
                Word::Own(name) if !self.names.contains(name) => {
                    audit.at(formula, |audit| {
                        let known = Word::facts().chain(self.names.iter().cloned());
                        audit.refuse(unknown_name("word", name, known));
                    });
                }
                _ => {}
            }
        }
    }
}

/// A name must be one that a formula reads as its own.
pub(super) fn audit_name(audit: &mut Audit, name: &str) {
    let formula = name.parse::<Formula>();
    let is_free = formula.is_ok_and(|formula| formula.words() == [&Word::Own(name.into())]);
    let cause = format!("\"{name}\" cannot be a name: it must be a new word in small letters");
    audit.require(is_free, cause);
}

fn listed(audit: &mut Audit, what: &str, length: usize) {
    audit.within(&format!("the length of {what}"), length, 1..=MAX_EFFECTS);
}

fn units(audit: &mut Audit, kinds: &[String]) {
    listed(audit, "a list of units", kinds.len());
    kinds.iter().for_each(|kind| _ = audit.unit(kind));
}
