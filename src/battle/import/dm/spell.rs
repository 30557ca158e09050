//! The commands of a spell block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope, find, link};
use crate::battle::import::catalogue::{Catalogue, Id, Link};
use crate::battle::import::codes::kind;
use crate::battle::import::commands::{Section, Word};
use crate::battle::import::content::{Content, Mask, Spell};

const NO_NATION: Id = -1;

impl Moddable for Spell {
    const KIND: BlockKind = BlockKind::Spell;
    const SECTION: Section = Section::Spell;
    const IS_CREATED_BY_SELECTING: bool = true;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.spells
    }

    fn blank() -> Self {
        let mut spell = Self {
            school: -1,
            paths: [0, -1],
            levels: [1, 0],
            count: 1,
            ..Self::default()
        };
        spell.effect.kind = kind::DAMAGE;
        spell
    }

    fn size(&self) -> usize {
        self.values.len() + self.nations.len() + self.barred_nations.len() + self.god_paths.len()
    }

    fn obey(&mut self, word: Word, command: &Command, scope: Scope) -> Result<(), Skipped> {
        let effect = &mut self.effect;
        match word.name {
            "school" => self.school = command.number(0)?,
            "researchlevel" => self.research = command.number(0)?,
            "precision" => self.precision = command.number(0)?,
            "nreff" => self.count = command.number(0)?,
            "path" => self.paths[requirement(command)?] = command.number(1)?,
            "pathlevel" => self.levels[requirement(command)?] = command.number(1)?,
            "effect" => effect.set_number(command.number(0)?),
            "spec" => effect.modifiers = Mask(command.number(0)?),
            "damage" => (effect.argument, self.summons) = (command.number(0)?, None),
            "damagemon" => self.summons = link(command)?,
            "nextspell" => self.next = link(command)?,
            "range" => (effect.range, effect.range_per_level) = scaled(command.number(0)?),
            "aoe" => {
                let area = command.number(0)?;
                effect.percent_of_field = percent_of_field(area);
                let squares = if effect.percent_of_field > 0 { 0 } else { area };
                (effect.area, effect.area_per_level) = scaled(squares);
            }
            "fatiguecost" => {
                self.fatigue = command.number(0)?;
                self.gems = self.fatigue / 100;
            }
            "restricted" => {
                // A spell for a nation that is not there is not a spell for all.
                let nation = nation(command, scope);
                self.nations.push(*nation.as_ref().unwrap_or(&NO_NATION));
                nation?;
            }
            "notfornation" => self.barred_nations.push(nation(command, scope)?),
            "godpathspell" => self.god_paths.push(command.number(0)?),
            "casttime" | "aibadlvl" => self.values.keep(word, command.number(0)?),
            _ => self.values.keep(word, command.number(0).unwrap_or(1)),
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Section, Link) -> Option<Link>) {
        self.next = self
            .next
            .take()
            .and_then(|link| settle(Section::Spell, link));
        let was_named = self.summons.is_some();
        let summons = self
            .summons
            .take()
            .and_then(|link| settle(Section::Unit, link));
        if was_named {
            // A name that means nobody must not leave the copied spell's unit in its place.
            self.effect.argument = summons.and_then(|link| link.id()).unwrap_or(0);
        }
    }
}

/// The nation that a command names, where -1 is the one that the mod touched last.
fn nation(command: &Command, scope: Scope) -> Result<Id, Skipped> {
    match command.number(0) {
        Ok(-1) => (scope.last_nation)
            .ok_or_else(|| "-1 is the nation last changed, but this mod changes none".to_owned()),
        _ => find(&scope.content.nations, Section::Nation, command),
    }
}

/// Which of a spell's two paths a command is about.
fn requirement(command: &Command) -> Result<usize, Skipped> {
    match command.number(0)? {
        0 => Ok(0),
        1 => Ok(1),
        _ => Err(format!("#{} starts with 0 or 1", command.name)),
    }
}

/// The base, and the thousands that are gained with each level.
fn scaled(value: i64) -> (i64, i64) {
    (value % 1000, value / 1000)
}

fn percent_of_field(area: i64) -> i64 {
    match area {
        662 => 5,
        663 => 50,
        664 => 10,
        665 => 25,
        666 => 100,
        _ => 0,
    }
}
