//! The commands of an armour block.

use super::Moddable;
use super::syntax::{BlockKind, Command, Skipped};
use crate::battle::import::catalogue::Catalogue;
use crate::battle::import::content::{Armour, ArmourKind, Content, Zones};

impl Moddable for Armour {
    const KIND: BlockKind = BlockKind::Armor;
    const NOUN: &'static str = "armour";
    const COPY: &'static str = "copyarmor";

    fn catalogue(content: &mut Content) -> &mut Catalogue<Self> {
        &mut content.armours
    }

    fn blank() -> Self {
        Self::default()
    }

    fn obey(&mut self, command: &Command, _: &Content) -> Result<(), Skipped> {
        match command.name.as_str() {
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
            "magicarmor" => self.is_magical = true,
            "ironarmor" => self.is_iron = true,
            _ => return Err(command.unknown(Self::NOUN)),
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
