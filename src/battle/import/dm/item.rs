//! The commands of an item block.

use super::monster::{paths, set_ability};
use super::pass::settle_each;
use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope, find, link};
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::commands::{Section, Word};
use crate::battle::import::content::{Content, Item};

/// The table's word for each `#type`, from 1. Type 3 is a missile weapon.
const SLOTS: [&str; 9] = [
    "1-h wpn", "2-h wpn", "2-h wpn", "shield", "armor", "helm", "boots", "misc", "crown",
];

impl Moddable for Item {
    const KIND: BlockKind = BlockKind::Item;
    const SECTION: Section = Section::Item;
    const IS_CREATED_BY_SELECTING: bool = true;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.items
    }

    fn blank() -> Self {
        let mut item = Self::default();
        item.values.set("mainlevel", 1);
        item
    }

    fn size(&self) -> usize {
        self.values.len() + self.links.0.len()
    }

    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped> {
        let (values, content) = (&mut self.values, scope.content);
        match word.name {
            "type" => match command.number(0)? {
                number @ 1..=9 => self.slot = SLOTS[number as usize - 1].to_owned(),
                number => return Err(format!("there is no type of item {number} in Dominions 5")),
            },
            "weapon" | "armor" if command.number(0) == Ok(0) => values.set(word.name, 0),
            "weapon" => values.set("weapon", find(&content.weapons, Section::Weapon, command)?),
            "armor" => values.set("armor", find(&content.armours, Section::Armour, command)?),
            "magicboost" => {
                let levels = command.number(1)?;
                (paths(command.number(0)?)?.iter()).for_each(|path| values.set(path, levels));
            }
            // An item has one such spell. `#autospellrepeat` says whether it is cast every round.
            "autospell" => {
                let repeats = self.links.get("autocombatspell").is_some();
                values.add(
                    "autospellrepeat",
                    (repeats && !values.has("autospellrepeat")).into(),
                );
                self.links.set("autocombatspell", None);
                self.links.set("startbattlespell", link(command)?);
                self.lacks_spell = false;
            }
            _ => set_ability(values, &mut self.links, word, command)?,
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Section, Link) -> Option<Link>) {
        settle_each(&mut self.links, Self::SECTION, settle);
    }
}
