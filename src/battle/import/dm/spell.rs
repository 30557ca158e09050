//! The commands of a spell block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Target, link};
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::codes::kind;
use crate::battle::import::content::{Content, Mask, Spell};

impl Moddable for Spell {
    const KIND: BlockKind = BlockKind::Spell;
    const NOUN: &'static str = "spell";
    const COPY: &'static str = "copyspell";

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.spells
    }

    fn blank() -> Self {
        let mut spell = Self {
            paths: [0, -1],
            levels: [1, 0],
            count: 1,
            ..Self::default()
        };
        spell.effect.kind = kind::DAMAGE;
        spell
    }

    fn obey(&mut self, command: &Command, content: &Content) -> Result<(), Skipped> {
        let effect = &mut self.effect;
        match command.name.as_str() {
            "school" => self.school = command.number(0)?,
            "researchlevel" => self.research = command.number(0)?,
            "precision" => self.precision = command.number(0)?,
            "casttime" => self.casting_time = command.number(0)?,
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
                let nation = super::find(&content.nations, "nation", command)?;
                if !self.nations.contains(&nation) {
                    self.nations.push(nation);
                }
            }
            _ => return Err(command.unknown(Self::NOUN)),
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Target, Link) -> Option<Link>) {
        self.next = self
            .next
            .take()
            .and_then(|link| settle(Target::Spell, link));
        let summons = self
            .summons
            .take()
            .and_then(|link| settle(Target::Unit, link));
        if let Some(unit) = summons.and_then(|link| link.id()) {
            self.effect.argument = unit;
        }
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
