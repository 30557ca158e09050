//! The commands of an armour block.

use super::syntax::{BlockKind, Command, Skipped};
use super::{Moddable, Scope};
use crate::battle::import::catalogue::Catalogue;
use crate::battle::import::commands::{Section, Word};
use crate::battle::import::content::{Armour, ArmourKind, Content, Zones};

impl Moddable for Armour {
    const KIND: BlockKind = BlockKind::Armor;
    const SECTION: Section = Section::Armour;

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.armours
    }

    fn size(&self) -> usize {
        self.values.len()
    }

    fn obey(&mut self, word: Word, command: &Command, _: Scope) -> Result<(), Skipped> {
        match word.name {
            "def" => self.defence = command.number(0)?,
            "enc" => self.encumbrance = command.number(0)?,
            "rcost" => self.resources = command.number(0)?,
            "prot" => self.zones = covering(self.kind, command.number(0)?),
            "type" => {
                let kind = ArmourKind::from_number(command.number(0)?);
                // `#prot` may come before `#type`, and means the same.
                if self.zones == covering(self.kind, self.zones.torso) {
                    self.zones = covering(kind, self.zones.torso);
                }
                self.kind = kind;
            }
            _ => self.values.keep(word, command.number(0).unwrap_or(1)),
        }
        Ok(())
    }
}

/// One value on all that a kind of armour covers.
fn covering(kind: ArmourKind, protection: i64) -> Zones {
    let mut zones = Zones::default();
    match kind {
        ArmourKind::Shield => zones.shield = protection,
        ArmourKind::Body => (zones.torso, zones.limbs) = (protection, [protection; 2]),
        ArmourKind::Helmet => zones.head = protection,
        ArmourKind::Other => zones.everywhere = protection,
    }
    zones
}
