//! The tables of units and of magic items, which share most of their columns.

use std::collections::BTreeMap;

use super::rows::{Row, Table};
use super::{Reader, catalogue};
use crate::battle::import::Warnings;
use crate::battle::import::catalogue::{Id, Link, Reference};
use crate::battle::import::commands::{self, Meaning, Section, Word};
use crate::battle::import::content::{Content, Corpse, Item, Mask, Monster, RandomMagic, Values};
use crate::battle::import::supplements::SUPPLEMENTS;
use crate::files::{LoadError, Source};

/// A unit with one of these garbled would import as a different unit.
const NUMBERS: &str = "wpn1 armor1 basecost leader hp size prot mr mor str att def prec enc ap";

impl Reader<'_> {
    pub(super) fn monsters(&mut self, source: &Source) -> Result<(), LoadError> {
        let table = Table::parse(source, &format!("id name {NUMBERS}"))?;
        let content = &self.content;
        self.content.monsters = catalogue(&table, self.warnings, |row, warnings| {
            for column in NUMBERS.split(' ') {
                row.number(column)?;
            }
            let mut monster = monster(row, content, warnings);
            guess_body(&mut monster, row.text("name"), content);
            monster.corpse = corpse(row.number("id")?);
            Ok(monster)
        })?;
        Ok(())
    }

    pub(super) fn items(&mut self) -> Result<(), LoadError> {
        let table = self.table("BaseI.csv", "id name type mainlevel weapon armor")?;
        let spells = &self.content.spells;
        self.content.items = catalogue(&table, self.warnings, |row, warnings| {
            let mut item = Item {
                slot: row.text("type").to_lowercase(),
                ..Item::default()
            };
            for (column, text) in row.filled() {
                let word = commands::look_up(Section::Item, column);
                match word.meaning {
                    _ if ["name", "type"].contains(&column) => {}
                    Some(Meaning::Link(Section::Spell)) => {
                        let spell = spells.find(&Reference::Name(text.to_owned()));
                        item.links.set(word.name, spell.map(Link::Settled));
                        if spell.is_none() {
                            item.lacks_spell = true;
                            warnings.push(row.error(format!(
                                "item {} casts \"{text}\", and there is no such spell",
                                row.text("id")
                            )));
                        }
                    }
                    meaning => match number(row, word, text, &mut item.values, warnings) {
                        Some(id) if matches!(meaning, Some(Meaning::Link(_))) => {
                            item.links.set(word.name, Link::to(id));
                        }
                        Some(value) => item.values.keep(word, value),
                        None => {}
                    },
                }
            }
            Ok(item)
        })?;
        Ok(())
    }
}

/// A cell's number, unless it is 0 or harmless. One that cannot be read is noted among `values`.
fn number(
    row: Row,
    word: Word,
    text: &str,
    values: &mut Values,
    warnings: &mut Warnings,
) -> Option<i64> {
    if word.is_harmless() {
        return None;
    }
    match (row.parse(word.name, text), word.meaning) {
        (Ok(value), _) => (value != 0).then_some(value),
        // The value of these is never used.
        (Err(_), None | Some(Meaning::Unmodelled(_))) => Some(1),
        (Err(error), _) => {
            warnings.push(error);
            values.set(&format!("{} with an unreadable value", word.name), 1);
            None
        }
    }
}

fn monster(row: Row, content: &Content, warnings: &mut Warnings) -> Monster {
    let mut monster = Monster::default();
    let mut random_magic = BTreeMap::<&str, RandomMagic>::new();
    for (column, text) in row.filled().filter(|&(column, _)| column != "name") {
        // Equipment and random magic have several columns, numbered from 1.
        let stem = column.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_numbered = ["wpn", "armor", "rand", "nbr", "link", "mask"].contains(&stem);
        let word = match is_numbered {
            true => Word {
                name: column,
                meaning: Some(&Meaning::Read),
            },
            false => commands::look_up(Section::Unit, column),
        };
        let Some(value) = number(row, word, text, &mut monster.values, warnings) else {
            continue;
        };
        let mut lacks = |what| {
            let id = row.text("id");
            let cause = format!("unit {id} has {what} {value}, which does not exist");
            warnings.push(row.error(cause));
        };
        match (stem, word.name) {
            ("wpn", _) if content.weapons.contains(value) => monster.weapons.push(value),
            ("wpn", _) => lacks("weapon"),
            ("armor", _) if content.armours.contains(value) => monster.armour.push(value),
            ("armor", _) => lacks("armour"),
            _ if is_numbered => {
                let random = random_magic.entry(&column[stem.len()..]).or_default();
                match stem {
                    "rand" => random.chance = value,
                    "nbr" => random.picks = value,
                    "link" => random.levels = value,
                    _ => random.mask = Mask(value),
                }
            }
            (_, "homerealm") => monster.realms.push(value),
            // The table pairs a unit with its item by a number of their own, and a mod by the item's id.
            (_, "startitem") => {
                let mut items = content.items.iter();
                match items.find(|(_, item)| item.value.values.get("startitem") == value) {
                    Some((id, _)) => monster.links.set(word.name, Link::to(id)),
                    None => lacks("starting item"),
                }
            }
            _ if matches!(word.meaning, Some(Meaning::Link(_))) => {
                monster.links.set(word.name, Link::to(value));
            }
            _ => monster.values.keep(word, value),
        }
    }
    monster.random_magic = random_magic.into_values().collect();
    monster
}

/// The table has no column for the shape of a body, so its slots, weapons and name must tell.
fn guess_body(monster: &mut Monster, name: &str, content: &Content) {
    let (values, words) = (&monster.values, &*SUPPLEMENTS);
    let weapons = monster.weapons.iter();
    let mut weapons = weapons.filter_map(|&id| content.weapons.get(id));
    let has_head = weapons.any(|weapon| words.head_weapons.occur_in(&weapon.name))
        || values.has("animal") && !words.shapeless_animals.occur_in(name);
    // Every real unit has some slot, so with none at all the table simply lacks those columns.
    let lacks = |slot| values.has("misc") && !values.has(slot) && !values.has("mounted");
    let is_shapeless = lacks("head") && lacks("hand") && lacks("foot") && !has_head;
    monster.lacks_head = is_shapeless;
    monster.lacks_legs =
        is_shapeless || lacks("foot") && (values.has("float") || words.legless.occur_in(name));
}

fn corpse(id: Id) -> Corpse {
    let mut others = SUPPLEMENTS.rise_as.iter();
    match others.find(|(_, units)| units.contains(&id)) {
        Some((&risen, _)) => Corpse::Unit(risen),
        None if SUPPLEMENTS.never_rise.contains(&id) => Corpse::Nothing,
        None => Corpse::Usual,
    }
}
