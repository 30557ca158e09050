//! Carries Dominions content over into a roster. Whatever our rules cannot play is listed on the
//! unit, weapon, spell or item that has it.

mod buffs;
mod enchantments;
mod gear;
mod items;
mod price;
mod spells;
mod strikes;
mod traits;
mod units;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;

pub use units::is_modelled;

use super::catalogue::{Catalogue, Id};
use super::content::{self, Content};
use crate::battle::magic::{Creature, Path, Paths};
use crate::battle::{Nation, Role, Roster};

/// The highest level that Dominions allows in a path.
const HIGHEST_PATH: i64 = 15;

pub fn roster(content: &Content, base: &Roster) -> Roster {
    let converter = Converter::new(content, base);
    let mut roster = Roster {
        weapons: converter.weapons(),
        armour: converter.armours(),
        units: converter.units(),
        spells: converter.spells(),
        items: converter.items(),
        nations: converter.nations(),
        roles: converter.roles(),
        ..Roster::default()
    };
    flag_bearers(&mut roster);
    roster
}

/// A unit or an item does not work in full if a spell that it casts, or an item's weapon, does not.
fn flag_bearers(roster: &mut Roster) {
    let Roster {
        units,
        items,
        spells,
        weapons,
        ..
    } = roster;
    let spell_gap = |key: &Option<String>| {
        let spell = spells.get(key.as_ref()?)?;
        (!spell.unmodelled.is_empty()).then(|| "all or part of its spell".to_owned())
    };
    for unit in units.values_mut() {
        unit.unmodelled.extend(spell_gap(&unit.opening_spell));
    }
    for item in items.values_mut() {
        let cast = [&item.opening_spell, &item.round_spell, &item.spell];
        item.unmodelled.extend(cast.into_iter().find_map(spell_gap));
        let weapon = item.weapon.iter().filter_map(|key| weapons.get(key));
        let follow_ups = weapon
            .clone()
            .flat_map(|weapon| weapon.on_hit.iter().chain(&weapon.on_damage));
        if weapon
            .chain(follow_ups.filter_map(|key| weapons.get(key)))
            .any(|weapon| !weapon.unmodelled.is_empty())
        {
            item.unmodelled.push("an effect of its weapon".to_owned());
        }
    }
}

/// The roster's key for each id.
type Keys = BTreeMap<Id, String>;

struct Converter<'a> {
    content: &'a Content,
    unit_keys: Keys,
    spell_keys: Keys,
    item_keys: Keys,
    nation_keys: Keys,
}

impl<'a> Converter<'a> {
    fn new(content: &'a Content, base: &Roster) -> Self {
        let nation_names = content.nations.iter().map(|(id, nation)| {
            let era = match nation.value.era {
                1 => " (early)",
                2 => " (middle)",
                3 => " (late)",
                _ => "",
            };
            (id, format!("{}{era}", nation.name))
        });
        let spell_names = spells_in_use(content).into_iter();
        let spell_names =
            spell_names.filter_map(|id| Some((id, content.spells.get(id)?.name.clone())));
        Self {
            content,
            unit_keys: keys("Unit", names(&content.monsters), &base.units),
            spell_keys: keys("Spell", spell_names, &base.spells),
            item_keys: keys("Item", names(&content.items), &base.items),
            nation_keys: keys("Nation", nation_names, &base.nations),
        }
    }

    fn nations(&self) -> BTreeMap<String, Nation> {
        let units = |ids: &[Id]| {
            let unique: BTreeSet<_> = ids.iter().collect();
            unique
                .into_iter()
                .map(|id| self.unit_keys[id].clone())
                .collect()
        };
        let convert = |nation: &content::Nation| Nation {
            about: nation.epithet.clone(),
            troops: units(&nation.troops),
            commanders: units(&nation.commanders),
            ..Nation::default()
        };
        let nations = self.content.nations.iter();
        nations
            .map(|(id, nation)| (self.nation_keys[&id].clone(), convert(&nation.value)))
            .collect()
    }

    /// A role that no imported unit can play stays with our own units.
    fn roles(&self) -> BTreeMap<Role, Vec<String>> {
        let numbered = |ids: RangeInclusive<Id>| -> Vec<String> {
            self.unit_keys
                .range(ids)
                .map(|(_, key)| key.clone())
                .collect()
        };
        let marked = |column: &str, value| -> Vec<String> {
            let units = self.content.monsters.iter();
            let members = units.filter(|(_, unit)| unit.value.values.get(column) == value);
            members.map(|(id, _)| self.unit_keys[&id].clone()).collect()
        };
        let roles = [
            (Role::Skeleton, numbered(191..=196)),
            (Role::Soulless, numbered(197..=197)),
            (Role::SmallSoulless, numbered(3075..=3075)),
            (Role::GiantSoulless, numbered(315..=315)),
            (Role::ArmedSoulless, numbered(914..=914)),
            (Role::ArmouredSoulless, numbered(915..=915)),
            (Role::ArmedGiantSoulless, numbered(916..=916)),
            (Role::ArmouredGiantSoulless, numbered(917..=917)),
            (Role::WingedSoulless, numbered(918..=918)),
            (Role::DrownedSoulless, numbered(919..=919)),
            (Role::ArmouredDrownedSoulless, numbered(920..=920)),
            (Role::ScaledSoulless, numbered(921..=921)),
            (Role::ArmouredScaledSoulless, numbered(922..=922)),
            (Role::LesserHorror, marked("horror", 1)),
            (Role::GreaterHorror, marked("horror", 2)),
            (Role::DoomHorror, marked("horror", 3)),
            (Role::Bug, marked("bug", 1)),
            (Role::WaterBug, marked("uwbug", 1)),
            (Role::SoulVessel, numbered(3007..=3007)),
            (Role::WaterSoulVessel, numbered(3012..=3012)),
        ];
        roles
            .into_iter()
            .filter(|(_, units)| !units.is_empty())
            .collect()
    }

    /// The unit that a summons names, or for a negative number the group that it draws from.
    fn creature(&self, id: Id) -> Option<Creature> {
        Some(Creature::Any(match id {
            -2 => Role::Skeleton,
            -3 => Role::Soulless,
            -6 => Role::LesserHorror,
            -7 => Role::GreaterHorror,
            -8 => Role::DoomHorror,
            -9 => Role::Bug,
            _ => return self.unit_keys.get(&id).cloned().map(Creature::Unit),
        }))
    }
}

fn names<T>(catalogue: &Catalogue<T>) -> impl Iterator<Item = (Id, String)> {
    catalogue.iter().map(|(id, entry)| (id, entry.name.clone()))
}

/// The battle spells, and after them those that only units and items cast.
fn spells_in_use(content: &Content) -> Vec<Id> {
    let is_ritual = |id: &Id| {
        content
            .spells
            .value(*id)
            .is_none_or(|spell| spell.effect.is_ritual)
    };
    let learnt = content
        .spells
        .iter()
        .filter(|(_, spell)| spell.value.is_for_battle());
    let learnt: BTreeSet<_> = learnt.map(|(id, _)| id).collect();
    let units = content.monsters.iter();
    let of_units = units.filter_map(|(_, unit)| unit.value.links.get("onebattlespell")?.id());
    let of_items = content
        .items
        .iter()
        .flat_map(|(_, item)| item.value.spells.values().copied());
    let granted: BTreeSet<_> = of_units
        .chain(of_items)
        .filter(|id| !is_ritual(id))
        .collect();
    learnt
        .iter()
        .chain(granted.difference(&learnt))
        .copied()
        .collect()
}

/// The first to bear a name keeps it, unless it is taken. The others get their id after it.
fn keys<T>(
    noun: &str,
    names: impl Iterator<Item = (Id, String)>,
    taken: &BTreeMap<String, T>,
) -> Keys {
    let mut used: HashSet<_> = taken.keys().map(|key| key.to_lowercase()).collect();
    let key = |(id, name): (Id, String)| {
        // A name with a # of its own could be another's key.
        let is_free = !name.is_empty() && !name.contains('#') && used.insert(name.to_lowercase());
        (
            id,
            if is_free {
                name
            } else {
                numbered(noun, &name, id)
            },
        )
    };
    names.map(key).collect()
}

fn numbered(noun: &str, name: &str, id: Id) -> String {
    format!("{} #{id}", if name.is_empty() { noun } else { name })
}

/// A roster leaves out a name that is the same as its key.
fn shown_name(name: &str, key: &str) -> String {
    if name == key { "" } else { name }.to_owned()
}

/// What one unit, weapon, spell or item has that our rules do not.
#[derive(Default)]
struct Gaps(Vec<String>);

impl Gaps {
    fn note(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }

    /// The value, or the nearest that `range` allows.
    fn fit<T>(&mut self, what: &str, value: i64, range: RangeInclusive<T>) -> T
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        let (low, high) = (*range.start(), *range.end());
        let fitted = value.clamp(low.into(), high.into());
        if fitted != value {
            self.note(format!("{what} outside {} to {}", low.into(), high.into()));
        }
        T::try_from(fitted).unwrap_or(low)
    }

    fn path_level(&mut self, level: i64) -> u8 {
        self.fit("a path level", level, 0..=HIGHEST_PATH as u8)
    }

    /// The levels in the nine path columns.
    fn paths(&mut self, values: &content::Values) -> Paths {
        let columns = content::PATH_COLUMNS.into_iter().zip(0..);
        let level = |(column, number)| Some((path(number)?, self.path_level(values.get(column))));
        columns.filter_map(level).collect()
    }
}

fn path(number: i64) -> Option<Path> {
    <Path as strum::IntoEnumIterator>::iter().nth(usize::try_from(number).ok()?)
}
