//! The commands of a weapon block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope, link};
use crate::battle::import::catalogue::{Catalogue, Link};
use crate::battle::import::codes::{bit, kind};
use crate::battle::import::commands::{Meaning, Section, Word};
use crate::battle::import::content::{Content, Weapon};

/// What a missile carries unless its mod says otherwise.
const USUAL_AMMUNITION: i64 = 12;

impl Moddable for Weapon {
    const KIND: BlockKind = BlockKind::Weapon;
    const SECTION: Section = Section::Weapon;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.weapons
    }

    fn blank() -> Self {
        let mut weapon = Self {
            attacks: 1,
            ..Self::default()
        };
        weapon.effect.kind = kind::DAMAGE;
        weapon.effect.modifiers.set(bit::ALL_STRENGTH, true);
        weapon.effect.modifiers.set(bit::MUNDANE, true);
        weapon
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn obey(&mut self, word: Word, command: &Command, _: Scope) -> Result<(), Skipped> {
        let effect = &mut self.effect;
        match word.name {
            "dmg" => effect.argument = command.number(0)?,
            "aoe" => effect.area = command.number(0)?,
            "att" => self.attack = command.number(0)?,
            "def" => self.defence = command.number(0)?,
            "len" => self.length = command.number(0)?,
            "nratt" => self.attacks = command.number(0)?,
            "ammo" => self.ammunition = command.number(0)?,
            "rcost" => self.resources = command.number(0)?,
            "range" => {
                let range = command.number(0)?;
                effect.range = range.max(0);
                effect.strength_divisor = range.min(0).saturating_neg();
                if range != 0 && self.ammunition == 0 {
                    self.ammunition = USUAL_AMMUNITION;
                }
            }
            // A weapon has one follow-up, of either kind.
            "secondaryeffect" => (self.on_damage, self.on_hit) = (link(command)?, None),
            "secondaryeffectalways" => (self.on_damage, self.on_hit) = (None, link(command)?),
            "skip2" => self.values.set("skip", 2),
            _ => match word.meaning {
                Some(Meaning::Bits(on, off)) => {
                    on.iter().for_each(|&bit| effect.modifiers.set(bit, true));
                    off.iter().for_each(|&bit| effect.modifiers.set(bit, false));
                }
                Some(&Meaning::Kind(kind)) => effect.kind = kind,
                _ => self.values.keep(word, command.number(0).unwrap_or(1)),
            },
        }
        Ok(())
    }

    fn settle_links(&mut self, settle: &mut impl FnMut(Section, Link) -> Option<Link>) {
        for slot in [&mut self.on_damage, &mut self.on_hit] {
            *slot = slot.take().and_then(|link| settle(Section::Weapon, link));
        }
    }
}
