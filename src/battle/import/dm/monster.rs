//! The commands of a monster block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Target, find, link};
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::columns::{self, CHASSIS, STATS, is_among};
use crate::battle::import::content::{ArmourKind, Content, Monster, PATH_COLUMNS};
use crate::battle::import::convert::is_modelled;

/// Dominions has room for seven weapons and four pieces of armour.
const MOST_EQUIPMENT: usize = 8;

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

const SLOTS: [&str; 5] = ["hand", "head", "body", "foot", "misc"];
/// The bits of `#itemslots` that count each kind of slot.
const SLOT_BITS: [i64; 5] = [0b111_1110, 0b111 << 7, 1 << 10, 1 << 11, 0b11_1111 << 12];

impl Moddable for Monster {
    const KIND: BlockKind = BlockKind::Monster;
    const NOUN: &'static str = "unit";
    const COPY: &'static str = "copystats";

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

    fn obey(&mut self, command: &Command, content: &Content) -> Result<(), Skipped> {
        let values = &mut self.values;
        match command.name.as_str() {
            "weapon" | "armor" if command.number(0) == Ok(0) => {}
            "weapon" | "armor" => self.equip(command, content)?,
            "clearweapons" => self.weapons.clear(),
            "cleararmor" => self.armour.clear(),
            "clearmagic" => {
                values.retain(|column| !PATH_COLUMNS.contains(&column));
                self.has_random_magic = false;
            }
            "clearspec" => {
                values.retain(|column| is_basic(column) || PATH_COLUMNS.contains(&column));
                self.links.clear();
            }
            "magicskill" => match path_column(command.number(0)?) {
                Some(path) => values.set(path, command.number(1)?),
                None => self.has_random_magic = true,
            },
            "magicboost" => {
                let path = path_column(command.number(0)?).unwrap_or("all");
                values.set(&format!("magicboost{path}"), command.number(1)?);
            }
            "custommagic" => self.has_random_magic = true,
            "gcost" => values.set("basecost", command.number(0)?),
            "command" => values.set("command", command.number(0)?),
            "undcommand" => values.add("undeadleader", command.number(0)?),
            "magiccommand" => values.add("magicleader", command.number(0)?),
            "itemslots" => {
                let mask = command.number(0)?;
                self.set_slots(SLOT_BITS.map(|bits| (mask & bits).count_ones().into()));
            }
            "humanoid" | "troglodyte" => self.set_slots([2, 1, 1, 1, 2]),
            "mountedhumanoid" | "naga" | "djinn" => self.set_slots([2, 1, 1, 0, 2]),
            "quadruped" | "lizard" | "snake" | "bird" => self.set_slots([0, 1, 0, 0, 2]),
            "miscshape" => self.set_slots([0, 0, 0, 0, 2]),
            name if columns::is_link(name) => match link(command)? {
                Some(link) => _ = self.links.insert(name.to_owned(), link),
                None => _ = self.links.remove(name),
            },
            name if is_basic(name) => values.set(name, command.number(0)?),
            name => match leadership(name) {
                Some((column, limit)) => values.set(column, limit),
                None if content.monster_columns.iter().any(|known| known == name)
                    || is_modelled(name) =>
                {
                    values.set(name, command.number(0).unwrap_or(1));
                }
                None => return Err(command.unknown(Self::NOUN)),
            },
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Target, Link) -> Option<Link>) {
        for (column, link) in std::mem::take(&mut self.links) {
            let is_spell = column == "onebattlespell";
            let target = if is_spell {
                Target::Spell
            } else {
                Target::Unit
            };
            self.links
                .extend(settle(target, link).map(|link| (column, link)));
        }
    }
}

impl Monster {
    fn equip(&mut self, command: &Command, content: &Content) -> Result<(), Skipped> {
        let (list, id) = if command.name == "weapon" {
            (
                &mut self.weapons,
                find(&content.weapons, "weapon", command)?,
            )
        } else {
            let id = find(&content.armours, "armour", command)?;
            let kind = |id| content.armours.value(id).map(|armour| armour.kind);
            let is_replaced = |worn| kind(worn) == kind(id) && kind(id) != Some(ArmourKind::Other);
            self.armour.retain(|&worn| !is_replaced(worn));
            (&mut self.armour, id)
        };
        if list.len() >= MOST_EQUIPMENT {
            return Err(format!("a unit may have at most {MOST_EQUIPMENT} of these"));
        }
        list.push(id);
        Ok(())
    }

    fn set_slots(&mut self, counts: [i64; 5]) {
        for (slot, count) in SLOTS.into_iter().zip(counts) {
            self.values.set(slot, count);
        }
    }
}

fn is_basic(column: &str) -> bool {
    is_among(column, STATS) || is_among(column, CHASSIS)
}

/// `None` for the numbers that stand for a random pick.
fn path_column(number: i64) -> Option<&'static str> {
    PATH_COLUMNS.get(usize::try_from(number).ok()?).copied()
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
