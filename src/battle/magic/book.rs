//! One battle's spells by number, with what each side has researched and what its bless grants.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::check::check_army;
use super::cost::CastContext;
use super::{Path, Spell, items_of};
use crate::battle::{Boon, Level, Problem, Roster, Setup, Side, Step, Trait};
use crate::files::look_up;

/// The name under which a unit holds its bless, and that of the part which needs a living god.
pub const BLESS: &str = "Bless";
pub const INCARNATE_BLESS: &str = "Incarnate bless";

/// A place in a battle's [`BattleSpells`] spells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpellId(u32);

/// All of a battle's magic that is fixed before it starts. Every run shares it.
#[derive(Clone, Debug, Default)]
pub struct BattleSpells {
    /// Each has its `name` filled in.
    spells: Vec<Spell>,
    ids: BTreeMap<String, SpellId>,
    names: BTreeSet<String>,
    sides: [SideMagic; Side::ALL.len()],
}

#[derive(Clone, Debug, Default)]
struct SideMagic {
    researched: BTreeMap<Path, Vec<SpellId>>,
    /// For the living, and for the undead.
    bless: [Vec<Arc<Boon>>; 2],
}

/// Numbers the roster's spells and checks the magic that each army is given.
pub fn prepare(level: &Level, roster: &Roster, problems: &mut Vec<Problem>) -> BattleSpells {
    let mut prepared = BattleSpells::default();
    for (key, spell) in &roster.spells {
        let mut spell = spell.clone();
        if spell.name.is_empty() {
            spell.name.clone_from(key);
        }
        prepared
            .ids
            .insert(key.clone(), SpellId(prepared.spells.len() as u32));
        prepared.names.insert(spell.name.clone());
        prepared.spells.push(spell);
    }
    for side in Side::ARMIES {
        check_army(level, side, roster, problems);
        let context = CastContext::of(level, roster, side);
        let mut researched: BTreeMap<Path, Vec<SpellId>> = BTreeMap::new();
        for &id in prepared
            .ids
            .values()
            .filter(|&&id| context.check_known(&prepared[id], false).is_ok())
        {
            researched.entry(prepared[id].path.0).or_default().push(id);
        }
        let bless =
            [false, true].map(|undead| bless_boons(&level.army(side).bless, undead, roster));
        prepared.sides[side as usize] = SideMagic { researched, bless };
    }
    prepared
}

/// Each item and named spell in a battle that has rules which an import could not carry over, with
/// each such rule.
pub fn unmodelled(setup: &Setup) -> impl Iterator<Item = (String, String)> {
    let mut found: Vec<(&str, &[String])> = Vec::new();
    for commander in Side::ARMIES
        .into_iter()
        .flat_map(|side| &setup.level.army(side).commanders)
    {
        let mut spells: Vec<&String> = commander.script.iter().filter_map(Step::spell).collect();
        for (name, item) in items_of(commander, &setup.roster) {
            found.push((name, &item.unmodelled));
            spells.extend(
                [&item.spell, &item.opening_spell, &item.round_spell]
                    .into_iter()
                    .flatten(),
            );
        }
        let spells = spells
            .into_iter()
            .filter_map(|name| Some(&setup.magic[setup.magic.id(name)?]));
        found.extend(spells.map(|spell| (spell.name.as_str(), &spell.unmodelled[..])));
    }
    found.into_iter().flat_map(|(name, rules)| {
        rules
            .iter()
            .map(move |rule| (name.to_owned(), rule.clone()))
    })
}

fn bless_boons(names: &[String], undead: bool, roster: &Roster) -> Vec<Arc<Boon>> {
    let boon = |name: &str, incarnate: bool| {
        let blessings = names
            .iter()
            .filter_map(|name| look_up(&roster.blessings, name));
        let held = blessings.filter(|blessing| {
            blessing.incarnate == incarnate && (undead || !blessing.only_undead)
        });
        let traits: Vec<Trait> = held
            .flat_map(|blessing| blessing.traits.iter().copied())
            .collect();
        (!traits.is_empty()).then(|| {
            Arc::new(Boon {
                name: name.into(),
                traits,
            })
        })
    };
    [boon(BLESS, false), boon(INCARNATE_BLESS, true)]
        .into_iter()
        .flatten()
        .collect()
}

impl BattleSpells {
    /// The spell of this name in the roster, in any letter case.
    pub fn id(&self, name: &str) -> Option<SpellId> {
        look_up(&self.ids, name).copied()
    }

    pub fn has(&self, spell: SpellId) -> bool {
        (spell.0 as usize) < self.spells.len()
    }

    pub fn spell_name(&self, spell: SpellId) -> &str {
        &self[spell].name
    }

    /// Whether a boon of this name comes from a spell.
    pub(super) fn is_spell(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The spells of one path that a side knows.
    pub(super) fn researched(&self, side: Side, path: Path) -> &[SpellId] {
        self.sides[side as usize]
            .researched
            .get(&path)
            .map_or(&[], Vec::as_slice)
    }

    pub fn bless(&self, side: Side, undead: bool) -> &[Arc<Boon>] {
        &self.sides[side as usize].bless[usize::from(undead)]
    }
}

impl Index<SpellId> for BattleSpells {
    type Output = Spell;

    fn index(&self, id: SpellId) -> &Spell {
        &self.spells[id.0 as usize]
    }
}
