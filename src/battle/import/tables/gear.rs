//! The tables of weapons and armour.

use std::collections::HashMap;

use super::{Reader, catalogue};
use crate::battle::import::catalogue::{Id, Link};
use crate::battle::import::codes::kind;
use crate::battle::import::commands::Section;
use crate::battle::import::content::{Armour, ArmourKind, Weapon, Zones};
use crate::battle::import::supplements::SUPPLEMENTS;
use crate::files::LoadError;

impl Reader<'_> {
    pub(super) fn weapons(&mut self) -> Result<(), LoadError> {
        let effects = self.effects("effects_weapons.csv", "range_strength_divisor")?;
        let table = self.table(
            "weapons.csv",
            "id name effect_record_id att def len nratt ammo secondaryeffect \
             secondaryeffectalways rcost",
        )?;
        self.content.weapons = catalogue(&table, self.warnings, |row, _| {
            let mut effect = effects.of(row)?;
            if (effect.kind, effect.argument) == (kind::CONDITIONS, 0) {
                let supplied = SUPPLEMENTS.weapon_conditions.get(&row.number("id")?);
                effect.argument = supplied.map_or(0, |bit| 1 << bit);
            }
            Ok(Weapon {
                attack: row.number("att")?,
                defence: row.number("def")?,
                length: row.number("len")?,
                attacks: row.number("nratt")?,
                ammunition: row.number("ammo")?,
                resources: row.number("rcost")?,
                effect,
                on_damage: Link::to(row.number("secondaryeffect")?),
                on_hit: Link::to(row.number("secondaryeffectalways")?),
                ..Weapon::default()
            })
        })?;
        let table = self.table(
            "attributes_by_weapon.csv",
            "weapon_number attribute raw_value",
        )?;
        let (owner, section) = ("weapon_number", Section::Weapon);
        self.attributes(&table, owner, section, |content, id, word, value| {
            if let Some(weapon) = content.weapons.value_mut(id) {
                weapon.values.keep(word, value);
            }
        });
        Ok(())
    }

    pub(super) fn armours(&mut self) -> Result<(), LoadError> {
        let table = self.table("armors.csv", "id name type def enc rcost")?;
        let zones = self.zones()?;
        self.content.armours = catalogue(&table, self.warnings, |row, warnings| {
            let id = row.number("id")?;
            if !zones.contains_key(&id) {
                warnings.push(row.error(format!("armour {id} has no protection")));
            }
            Ok(Armour {
                kind: ArmourKind::from_number(row.number("type")?),
                defence: row.number("def")?,
                encumbrance: row.number("enc")?,
                resources: row.number("rcost")?,
                zones: zones.get(&id).copied().unwrap_or_default(),
                ..Armour::default()
            })
        })?;
        let table = self.table(
            "attributes_by_armor.csv",
            "armor_number attribute raw_value",
        )?;
        let (owner, section) = ("armor_number", Section::Armour);
        self.attributes(&table, owner, section, |content, id, word, value| {
            if let Some(armour) = content.armours.value_mut(id) {
                armour.values.keep(word, value);
            }
        });
        Ok(())
    }

    fn zones(&mut self) -> Result<HashMap<Id, Zones>, LoadError> {
        let table = self.table(
            "protections_by_armor.csv",
            "armor_number zone_number protection",
        )?;
        let mut zones = HashMap::<Id, Zones>::new();
        for row in table.rows() {
            let zones = zones.entry(row.number("armor_number")?).or_default();
            let zone = match row.number("zone_number")? {
                1 => &mut zones.head,
                2 => &mut zones.torso,
                3 => &mut zones.limbs[0],
                4 => &mut zones.limbs[1],
                5 => &mut zones.shield,
                6 => &mut zones.everywhere,
                other => {
                    let cause = format!("there is no zone {other}, so this row is left out");
                    self.warnings.push(row.error(cause));
                    continue;
                }
            };
            *zone = row.number("protection")?;
        }
        Ok(zones)
    }
}
