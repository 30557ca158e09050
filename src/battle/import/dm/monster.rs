//! The commands of a monster block.

use super::pass::settle_each;
use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope, find, link};
use crate::battle::Unit;
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::commands::{Meaning, Section, Word};
use crate::battle::import::content::{
    ArmourKind, Content, Links, Mask, Monster, PATH_COLUMNS, RandomMagic, Values,
};

/// Dominions has room for seven weapons and four pieces of armour.
const MAX_EQUIPMENT: usize = 8;

const NEW_MONSTER: [(&str, i64); 16] = [
    ("hp", 10),
    ("str", 10),
    ("att", 10),
    ("def", 10),
    ("prec", 10),
    ("mr", 10),
    ("mor", 10),
    ("size", 2),
    ("ap", 12),
    ("enc", 3),
    ("leader", 40),
    ("hand", 2),
    ("head", 1),
    ("body", 1),
    ("foot", 1),
    ("misc", 2),
];

/// Stats, price, leadership and item slots, which `#clearspec` leaves.
const BASICS: &str = "hp size prot mr mor str att def prec enc ap basecost rcost ressize leader \
    undeadleader magicleader command hand head body foot misc crownonly";

const SLOTS: [&str; 5] = ["hand", "head", "body", "foot", "misc"];
/// The bits of `#itemslots` that count each kind of slot.
const SLOT_BITS: [i64; 5] = [0b111_1110, 0b111 << 7, 1 << 10, 1 << 11, 0b11_1111 << 12];

impl Moddable for Monster {
    const KIND: BlockKind = BlockKind::Monster;
    const SECTION: Section = Section::Unit;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.monsters
    }

    fn blank() -> Self {
        let mut monster = Self::default();
        for (column, value) in NEW_MONSTER {
            monster.values.set(column, value);
        }
        monster
    }

    fn size(&self) -> usize {
        self.values.len() + self.links.0.len() + self.random_magic.len() + self.realms.len()
    }

    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped> {
        let values = &mut self.values;
        match word.name {
            "weapon" | "armor" if command.number(0) == Ok(0) => {}
            "weapon" | "armor" => self.equip(command, scope.content)?,
            "clearweapons" => self.weapons.clear(),
            "cleararmor" => self.armour.clear(),
            "clearmagic" => {
                values.retain(|column| !PATH_COLUMNS.contains(&column));
                self.random_magic.clear();
            }
            "clearspec" => {
                values.retain(|column| is_basic(column) || PATH_COLUMNS.contains(&column));
                (self.links, self.realms) = (Links::default(), Vec::new());
            }
            "magicskill" => self.give_magic(command)?,
            "custommagic" => {
                // Each whole hundred before the last is one more level in the same path.
                let chance = command.number(1)?.max(0);
                let extra_levels = (chance - 1) / 100;
                self.random_magic.push(RandomMagic {
                    picks: 1,
                    chance: chance - 100 * extra_levels,
                    levels: 1 + extra_levels,
                    mask: Mask(command.number(0)?),
                });
            }
            "magicboost" => {
                let levels = command.number(1)?;
                match command.number(0)? {
                    ALL_PATHS => values.set("magicboostall", levels),
                    number => (paths(number)?.iter())
                        .for_each(|path| values.set(&format!("magicboost{path}"), levels)),
                }
            }
            "undcommand" => values.add("undeadleader", command.number(0)?),
            "magiccommand" => values.add("magicleader", command.number(0)?),
            "mindless" => values.set("mor", Unit::MINDLESS.into()),
            "lesserhorror" => values.set("horror", 1),
            "greaterhorror" => values.set("horror", 2),
            "doomhorror" => values.set("horror", 3),
            "homerealm" => match command.number(0)? {
                0 => self.realms.clear(),
                realm => self.realms.push(realm),
            },
            "itemslots" => {
                let mask = command.number(0)?;
                self.set_slots(SLOT_BITS.map(|bits| (mask & bits).count_ones().into()));
            }
            "noitem" => self.set_slots([0, 0, 0, 0, 2]),
            name if is_basic(name) => values.set(name, command.number(0)?),
            name => match (body(name), leadership(name)) {
                (Some(slots), _) => {
                    self.set_slots(slots);
                    self.lacks_head = ["miscshape", "troglodyte"].contains(&name);
                    self.lacks_legs = ["miscshape", "djinn", "naga", "snake"].contains(&name);
                }
                (_, Some((column, limit))) => values.set(column, limit),
                _ => set_ability(values, &mut self.links, word, command)?,
            },
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Section, Link) -> Option<Link>) {
        settle_each(&mut self.links, Self::SECTION, settle);
    }
}

/// What the commands of units and of items have in common.
pub fn set_ability(
    values: &mut Values,
    links: &mut Links,
    word: Word,
    command: &Command,
) -> Result<(), Skipped> {
    match word.meaning {
        Some(Meaning::Link(_)) => links.set(word.name, link(command)?),
        Some(Meaning::Trait(ability)) if !ability.is_flag() => {
            let usual = match word.name {
                "heat" | "cold" => 3,
                "poisonarmor" => 5,
                _ => 1,
            };
            values.keep(word, command.value_or(usual)?);
        }
        _ => values.keep(word, command.number(0).unwrap_or(1)),
    }
    Ok(())
}

impl Monster {
    fn equip(&mut self, command: &Command, content: &Content) -> Result<(), Skipped> {
        let (list, id) = if command.name == "weapon" {
            let id = find(&content.weapons, Section::Weapon, command)?;
            (&mut self.weapons, id)
        } else {
            let id = find(&content.armours, Section::Armour, command)?;
            let kind = |id| content.armours.value(id).map(|armour| armour.kind);
            let is_replaced = |worn| kind(worn) == kind(id) && kind(id) != Some(ArmourKind::Other);
            self.armour.retain(|&worn| !is_replaced(worn));
            (&mut self.armour, id)
        };
        if list.len() >= MAX_EQUIPMENT {
            return Err(format!("a unit may have at most {MAX_EQUIPMENT} of these"));
        }
        list.push(id);
        Ok(())
    }

    /// For `#magicskill`, where a number that stands for several paths is a pick among them.
    fn give_magic(&mut self, command: &Command) -> Result<(), Skipped> {
        let (number, levels) = (command.number(0)?, command.number(1)?);
        let paths = paths(number)?;
        if paths.len() == 1 || number == ALL_PATHS {
            (paths.iter()).for_each(|path| self.values.set(path, levels));
            return Ok(());
        }
        let mut mask = Mask::default();
        for (bit, path) in (RandomMagic::FIRST_BIT..).zip(&PATH_COLUMNS) {
            mask.set(bit, paths.contains(path));
        }
        self.random_magic.push(RandomMagic {
            picks: 1,
            chance: 100,
            levels,
            mask,
        });
        Ok(())
    }

    fn set_slots(&mut self, counts: [i64; 5]) {
        for (slot, count) in SLOTS.into_iter().zip(counts) {
            self.values.set(slot, count);
        }
    }
}

fn is_basic(column: &str) -> bool {
    BASICS.split_whitespace().any(|name| name == column)
}

const ALL_PATHS: i64 = 53;

/// The columns of the paths that a number stands for: one, any, the elements, sorcery, or all.
pub fn paths(number: i64) -> Result<&'static [&'static str], Skipped> {
    Ok(match number {
        0..=8 => &PATH_COLUMNS[number as usize..=number as usize],
        50 | ALL_PATHS => &PATH_COLUMNS[..8],
        51 => &PATH_COLUMNS[..4],
        52 => &PATH_COLUMNS[4..8],
        _ => return Err(format!("there is no path {number} in Dominions 5")),
    })
}

/// The item slots that a command such as `#quadruped` gives.
fn body(command: &str) -> Option<[i64; 5]> {
    Some(match command {
        "humanoid" => [2, 1, 1, 1, 2],
        "troglodyte" => [2, 0, 1, 1, 2],
        "mountedhumanoid" | "naga" | "djinn" => [2, 1, 1, 0, 2],
        "quadruped" | "lizard" | "snake" | "bird" => [0, 1, 0, 0, 2],
        "miscshape" => [0, 0, 0, 0, 2],
        _ => return None,
    })
}

/// The column and limit that a command such as `#goodundeadleader` sets.
fn leadership(command: &str) -> Option<(&'static str, i64)> {
    let kinds = ["undeadleader", "magicleader", "leader"].into_iter();
    let mut split = kinds.filter_map(|kind| Some((kind, command.strip_suffix(kind)?)));
    let (column, grade) = split.next()?;
    let limit = match grade {
        "no" => 0,
        "poor" => 10,
        "ok" => 40,
        "good" => 80,
        "expert" => 120,
        "superior" => 160,
        _ => return None,
    };
    Some((column, limit))
}
