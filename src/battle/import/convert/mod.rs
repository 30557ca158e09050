//! Carries Dominions content over into a roster. Whatever our rules cannot play is listed on the
//! unit, weapon, spell or item that has it.

mod buffs;
mod enchantments;
pub mod gaps;
mod gear;
mod items;
mod nations;
mod price;
mod shapes;
mod spells;
mod strikes;
mod traits;
mod units;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::Warnings;
use super::catalogue::{Catalogue, Id, Named};
use super::content::{self, Content};
use crate::battle::magic::{Creature, Path, Paths};
use crate::battle::{Retinue, Role, Roster};
use crate::files::LoadError;
use gaps::Gaps;

/// The highest level that Dominions allows in a path.
const MAX_PATH_LEVEL: u8 = 15;
/// How many units a group may draw from, each counted as often as its weight.
const MAX_GROUP: usize = 200;

pub fn roster(content: &Content, base: &Roster, warnings: &mut Warnings) -> Roster {
    let converter = Converter::new(content, base);
    let mut roster = Roster {
        importer: Roster::IMPORTER,
        weapons: converter.weapons(),
        armour: converter.armours(),
        spells: converter.spells(),
        items: converter.items(),
        nations: converter.nations(),
        roles: converter.roles.clone(),
        ..Roster::default()
    };
    roster.units = converter.units(&roster);
    shapes::fill_placeholders(&mut roster.units);
    gaps::spread(&mut roster);
    (converter.cuts.take().into_iter()).for_each(|cut| warnings.push(cut));
    roster
}

/// The roster's key for each id.
type Keys = BTreeMap<Id, String>;

struct Converter<'a> {
    content: &'a Content,
    unit_keys: Keys,
    spell_keys: Keys,
    item_keys: Keys,
    nation_keys: Keys,
    /// The units that bear each of the mods' tags, each as often as its weight.
    tags: BTreeMap<i64, Vec<String>>,
    roles: BTreeMap<Role, Vec<String>>,
    /// A warning for each number that a mod set beyond our limits.
    cuts: RefCell<Vec<LoadError>>,
}

impl<'a> Converter<'a> {
    fn new(content: &'a Content, base: &Roster) -> Self {
        let unit_keys = keys("Unit", names(&content.monsters), &base.units);
        let mut tags = BTreeMap::<_, Vec<_>>::new();
        for (id, Named { value, .. }) in content.monsters.iter() {
            if value.values.has("montag") {
                let weight = value.values.get("montagweight").clamp(1, 100) as usize;
                let members = tags.entry(value.values.get("montag")).or_default();
                members.extend(std::iter::repeat_n(unit_keys[&id].clone(), weight));
            }
        }
        let mut converter = Self {
            content,
            unit_keys,
            spell_keys: keys("Spell", spells::names(content), &base.spells),
            item_keys: keys("Item", names(&content.items), &base.items),
            nation_keys: keys("Nation", nations::names(content), &base.nations),
            tags,
            roles: BTreeMap::new(),
            cuts: RefCell::default(),
        };
        converter.roles = converter.find_roles();
        converter
    }

    /// What is not modelled of an entry. A mod that went past our limits hears of it.
    fn listed<T>(&self, entry: &Named<T>, gaps: Gaps) -> Vec<String> {
        if let Some((file, line)) = &entry.changed_in {
            let warning = |cut| {
                let cause = format!("\"{}\" is cut down: it has {cut}", entry.name);
                LoadError::new(file, cause).at_line(*line)
            };
            self.cuts.borrow_mut().extend(gaps.cuts.iter().map(warning));
        }
        gaps.all
    }

    /// A role that no imported unit can play stays with our own units.
    fn find_roles(&self) -> BTreeMap<Role, Vec<String>> {
        let numbered = |ids: RangeInclusive<Id>| -> Vec<String> {
            self.unit_keys
                .range(ids)
                .map(|(_, key)| key.clone())
                .collect()
        };
        let marked = |column: &str, value| -> Vec<String> {
            let units = self.content.monsters.iter();
            let members = units.filter(|(_, unit)| unit.value.values.get(column) == value);
            let keys = members.map(|(id, _)| self.unit_keys[&id].clone());
            keys.take(MAX_GROUP).collect()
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

    /// The unit that a number names, or for a negative one the group that it draws from.
    fn creature(&self, id: Id, gaps: &mut Gaps) -> Option<Creature> {
        let creature = match id {
            -2 => Some(Creature::Any(Role::Skeleton)),
            -3 => Some(Creature::Any(Role::Soulless)),
            -6 => Some(Creature::Any(Role::LesserHorror)),
            -7 => Some(Creature::Any(Role::GreaterHorror)),
            -8 => Some(Creature::Any(Role::DoomHorror)),
            -9 => Some(Creature::Any(Role::Bug)),
            ..0 => self.tags.get(&id.saturating_neg()).map(|members| {
                let mut members = members[..members.len().min(MAX_GROUP + 1)].to_vec();
                gaps.fit_list("units in a group", &mut members, MAX_GROUP);
                match members.iter().all(|member| *member == members[0]) {
                    true => Creature::Unit(members.swap_remove(0)),
                    false => Creature::OneOf(members),
                }
            }),
            0.. => self.unit_keys.get(&id).cloned().map(Creature::Unit),
        };
        match id {
            _ if creature.is_some() => {}
            ..0 => gaps.note(format!("the units of group {id}, which are not known")),
            0.. => gaps.note("a unit that does not exist"),
        }
        creature
    }

    /// The same as a list, which is empty for a unit or a group that we do not have.
    fn kinds(&self, id: Id, gaps: &mut Gaps) -> Vec<String> {
        match self.creature(id, gaps) {
            Some(Creature::Any(role)) => self.roles.get(&role).cloned().unwrap_or_default(),
            Some(Creature::OneOf(units)) => units,
            Some(Creature::Unit(unit)) => vec![unit],
            None => Vec::new(),
        }
    }

    /// From columns such as `batstartsum2` and `batstartsum5d6`.
    fn retinues(&self, links: &content::Links, gaps: &mut Gaps) -> Vec<Retinue> {
        let retinue = |(column, id): (&str, Id)| {
            let (count, dice) = match column.strip_prefix("batstartsum")?.split_once('d') {
                Some((dice, "6")) => (0, dice.parse().ok()?),
                Some(_) => {
                    gaps.note("the number of its retinue, which is always 2 here");
                    (2, 0)
                }
                None => (column.strip_prefix("batstartsum")?.parse().ok()?, 0),
            };
            let mut kinds = self.kinds(id, gaps).into_iter();
            Some(Retinue {
                unit: kinds.next()?,
                or: kinds.collect(),
                count,
                dice,
            })
        };
        links.iter().filter_map(retinue).collect()
    }
}

fn names<T>(catalogue: &Catalogue<T>) -> impl Iterator<Item = (Id, String)> {
    catalogue.iter().map(|(id, entry)| (id, entry.name.clone()))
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

/// The levels in the nine path columns.
fn paths(values: &content::Values, gaps: &mut Gaps) -> Paths {
    let columns = content::PATH_COLUMNS.into_iter().zip(0..);
    let level = |(column, number)| Some((path(number)?, path_level(values.get(column), gaps)));
    columns.filter_map(level).collect()
}

fn path_level(level: i64, gaps: &mut Gaps) -> u8 {
    gaps.fit("a path level", level, 0..=MAX_PATH_LEVEL)
}

fn path(number: i64) -> Option<Path> {
    <Path as strum::IntoEnumIterator>::iter().nth(usize::try_from(number).ok()?)
}
