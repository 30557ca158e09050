//! What a unit, weapon, spell or item has that our rules do not, and how that spreads to whatever uses it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use crate::battle::import::commands::{self, Meaning, Section};
use crate::battle::import::content::Values;
use crate::battle::magic::{Creature, Enchantment, Spell, SpellEffect};
use crate::battle::{Retinue, Role, Roster, Unit};

/// Whether a value goes only by its number, which the table of commands does not know.
pub fn is_unknown_attribute(section: Section, name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_digit())
        && commands::look_up(section, name).meaning.is_none()
}

#[derive(Default)]
pub struct Gaps {
    pub all: Vec<String>,
    /// Those among them that are numbers beyond our limits.
    pub cuts: Vec<String>,
}

impl Gaps {
    pub fn note(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.all.contains(&what) {
            self.all.push(what);
        }
    }

    pub fn note_if(&mut self, applies: bool, what: &str) {
        if applies {
            self.note(what);
        }
    }

    /// Notes each of `values` that the table of commands does not know, or knows that we lack.
    pub fn note_words(&mut self, section: Section, values: &Values) {
        for (name, _) in values.iter() {
            self.note_word(section, name);
        }
    }

    pub fn note_word(&mut self, section: Section, name: &str) {
        let word = commands::look_up(section, name);
        match word.meaning {
            Some(Meaning::Unmodelled(what)) => self.note(what),
            _ if !word.is_unknown() => {}
            _ if is_unknown_attribute(section, name) => self.note(format!("attribute {name}")),
            _ => self.note(format!("the ability \"{name}\"")),
        }
    }

    pub fn cut(&mut self, what: String) {
        if !self.all.contains(&what) {
            self.cuts.push(what.clone());
            self.all.push(what);
        }
    }

    /// The value, or the nearest that `range` allows.
    pub fn fit<T>(&mut self, what: &str, value: i64, range: RangeInclusive<T>) -> T
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        let (low, high) = (*range.start(), *range.end());
        let fitted = value.clamp(low.into(), high.into());
        if fitted != value {
            self.cut(format!("{what} outside {} to {}", low.into(), high.into()));
        }
        T::try_from(fitted).unwrap_or(low)
    }

    /// Shortens a list to `limit` entries.
    pub fn fit_list<T>(&mut self, what: &str, list: &mut Vec<T>, limit: usize) {
        if list.len() > limit {
            self.cut(format!("more than {limit} {what}"));
            list.truncate(limit);
        }
    }
}

/// What is left out of a weapon and of the weapons that follow it.
pub fn of_weapon<'a>(roster: &'a Roster, key: &str) -> impl Iterator<Item = &'a String> + use<'a> {
    let chain = roster.with_follow_ups(key);
    chain.flat_map(|weapon| &weapon.unmodelled)
}

/// What is left out of a unit and of its weapons.
pub fn of_unit<'a>(roster: &'a Roster, unit: &'a Unit) -> impl Iterator<Item = &'a String> {
    let of_weapons = unit.weapons.iter().flat_map(|key| of_weapon(roster, key));
    unit.unmodelled.iter().chain(of_weapons)
}

/// Nothing works in full unless all that it becomes, brings and casts does.
pub fn spread(roster: &mut Roster) {
    /// A mod could chain shapes without end, but no battle goes through so many.
    const MAX_STEPS: usize = 20;
    for _ in 0..MAX_STEPS {
        if !spread_one_step(roster) {
            break;
        }
    }
}

/// Says whether anything gained a gap.
fn spread_one_step(roster: &mut Roster) -> bool {
    let units = roster.units.iter();
    let units = units.filter(|(_, unit)| of_unit(roster, unit).next().is_some());
    let units: BTreeSet<String> = units.map(|(key, _)| key.clone()).collect();
    let spells = (roster.spells.iter()).filter(|(_, spell)| !spell.unmodelled.is_empty());
    let spells: BTreeSet<String> = spells.map(|(key, _)| key.clone()).collect();
    let weapons = roster.items.values().filter_map(|item| item.weapon.clone());
    let weapons: BTreeSet<String> =
        (weapons.filter(|key| of_weapon(roster, key).next().is_some())).collect();
    let casts = |key: &Option<String>| key.as_ref().is_some_and(|key| spells.contains(key));
    let brings = |retinue: &[Retinue]| {
        let mut kinds = retinue.iter().flat_map(Retinue::kinds);
        kinds.any(|key| units.contains(key))
    };

    let mut has_spread = false;
    let mut note = |gaps: &mut Vec<String>, applies: bool, what: &str| {
        if applies && !gaps.iter().any(|gap| gap == what) {
            gaps.push(what.to_owned());
            has_spread = true;
        }
    };
    for (key, unit) in &mut roster.units {
        // Shapes name each other, and one that has a gap of its own need not hear of it again.
        let is_whole = !units.contains(key);
        let becomes = is_whole && unit.shapes.alive().any(|key| units.contains(key));
        let gaps = &mut unit.unmodelled;
        note(gaps, becomes, "something of its other shape");
        note(gaps, brings(&unit.retinue), "something of its retinue");
        note(gaps, casts(&unit.opening_spell), "all or part of its spell");
    }
    for spell in roster.spells.values_mut() {
        let calls = units_of(spell, &roster.roles).any(|key| units.contains(key));
        note(
            &mut spell.unmodelled,
            calls,
            "something of the unit that it brings",
        );
    }
    for item in roster.items.values_mut() {
        let cast = [&item.opening_spell, &item.round_spell, &item.spell];
        let strikes = item.weapon.iter().any(|key| weapons.contains(key));
        let gaps = &mut item.unmodelled;
        note(
            gaps,
            cast.into_iter().any(casts),
            "all or part of its spell",
        );
        note(gaps, strikes, "an effect of its weapon");
        note(gaps, brings(&item.retinue), "something of its retinue");
    }
    has_spread
}

/// Every unit that a spell may summon, or turn its target into.
pub fn units_of<'a>(
    spell: &'a Spell,
    roles: &'a BTreeMap<Role, Vec<String>>,
) -> impl Iterator<Item = &'a String> {
    spell.parts.iter().flat_map(|part| {
        let who: &Creature = match &part.work {
            SpellEffect::Polymorph(unit) => return std::slice::from_ref(unit),
            SpellEffect::Summon(summons)
            | SpellEffect::Enchant(Enchantment::BloodScent(_, summons)) => &summons.who,
            SpellEffect::Enchant(Enchantment::Arrivals(arrivals)) => &arrivals.of.who,
            _ => return &[],
        };
        who.kinds(roles)
    })
}
