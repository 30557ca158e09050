//! Joins the fourteen tables into one body of content.

use std::collections::HashMap;
use std::path::Path;

use super::Warnings;
use super::catalogue::{Catalogue, Id, Link, Named, Reference};
use super::columns::{self, ITEM_SPELL_COLUMNS};
use super::content::{
    Armour, ArmourKind, Content, Effect, Item, Mask, Monster, Nation, Spell, Weapon, Zones,
};
use super::table::{Folder, Row, Table};
use crate::files::LoadError;

pub const TABLES: [&str; 14] = [
    "BaseU.csv",
    "BaseI.csv",
    "weapons.csv",
    "effects_weapons.csv",
    "attributes_by_weapon.csv",
    "armors.csv",
    "protections_by_armor.csv",
    "attributes_by_armor.csv",
    "spells.csv",
    "effects_spells.csv",
    "attributes_by_spell.csv",
    "nations.csv",
    "fort_troop_types_by_nation.csv",
    "fort_leader_types_by_nation.csv",
];

const WEAPON_IS_IRON: i64 = 266;
const WEAPON_NEEDS_HORNS: i64 = 657;
const ARMOUR_IS_IRON: i64 = 267;
const ARMOUR_IS_MAGICAL: i64 = 557;
const SPELL_NATION: i64 = 278;
const SPELL_NOT_IN_CAVES: i64 = 703;
const SPELL_ONLY_SUNG: i64 = 718;
const SPELL_SCATTER: i64 = 579;
const SPELL_CASTING_TIME: i64 = 723;
const SPELL_LINGERING_HEAT: i64 = 728;

pub fn read(folder: &Path, warnings: &mut Warnings) -> Result<Content, LoadError> {
    let mut reader = Reader {
        folder: Folder::open(folder, &TABLES)?,
        content: Content::default(),
        warnings,
    };
    reader.weapons()?;
    reader.armours()?;
    reader.monsters()?;
    reader.nations()?;
    reader.spells()?;
    reader.items()?;
    Ok(reader.content)
}

struct Reader<'a> {
    folder: Folder,
    content: Content,
    warnings: &'a mut Warnings,
}

impl Reader<'_> {
    fn weapons(&mut self) -> Result<(), LoadError> {
        let effects = self.effects("effects_weapons.csv", "range_strength_divisor")?;
        let table = self.folder.read(
            "weapons.csv",
            "id name effect_record_id att def len nratt ammo secondaryeffect \
             secondaryeffectalways rcost",
        )?;
        self.content.weapons = catalogue(&table, self.warnings, |row, _| {
            Ok(Weapon {
                attack: row.number("att")?,
                defence: row.number("def")?,
                length: row.number("len")?,
                attacks: row.number("nratt")?,
                ammunition: row.number("ammo")?,
                resources: row.number("rcost")?,
                effect: joined_effect(row, &effects, "effects_weapons.csv")?,
                on_damage: Link::to(row.number("secondaryeffect")?),
                on_hit: Link::to(row.number("secondaryeffectalways")?),
                ..Weapon::default()
            })
        })?;
        for (id, attribute, _) in self.attributes("weapon")? {
            if let Some(weapon) = self.content.weapons.value_mut(id) {
                weapon.is_iron |= attribute == WEAPON_IS_IRON;
                weapon.needs_horns |= attribute == WEAPON_NEEDS_HORNS;
            }
        }
        Ok(())
    }

    fn armours(&mut self) -> Result<(), LoadError> {
        let table = self
            .folder
            .read("armors.csv", "id name type def enc rcost")?;
        let protections = self.folder.read(
            "protections_by_armor.csv",
            "armor_number zone_number protection",
        )?;
        let mut zones = HashMap::<Id, Zones>::new();
        for row in protections.rows() {
            let zones = zones.entry(row.number("armor_number")?).or_default();
            let zone = match row.number("zone_number")? {
                1 => &mut zones.head,
                2 => &mut zones.torso,
                3 => &mut zones.limbs[0],
                4 => &mut zones.limbs[1],
                5 => &mut zones.shield,
                6 => &mut zones.everywhere,
                _ => continue,
            };
            *zone = row.number("protection")?;
        }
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
        for (id, attribute, _) in self.attributes("armor")? {
            if let Some(armour) = self.content.armours.value_mut(id) {
                armour.is_iron |= attribute == ARMOUR_IS_IRON;
                armour.is_magical |= attribute == ARMOUR_IS_MAGICAL;
            }
        }
        Ok(())
    }

    fn spells(&mut self) -> Result<(), LoadError> {
        let effects = self.effects(
            "effects_spells.csv",
            "ritual duration range_per_level area_per_level area_battlefield_pct",
        )?;
        let table = self.folder.read(
            "spells.csv",
            "id name school researchlevel path1 pathlevel1 path2 pathlevel2 effect_record_id \
             effects_count precision fatiguecost gemcost next_spell",
        )?;
        self.content.spells = catalogue(&table, self.warnings, |row, _| {
            let gems = row.number("gemcost")?;
            Ok(Spell {
                school: row.number("school")?,
                research: row.number("researchlevel")?,
                paths: [row.number("path1")?, row.number("path2")?],
                levels: [row.number("pathlevel1")?, row.number("pathlevel2")?],
                count: row.number("effects_count")?,
                precision: row.number("precision")?,
                fatigue: (row.number("fatiguecost")?).saturating_add(gems.saturating_mul(100)),
                gems,
                effect: joined_effect(row, &effects, "effects_spells.csv")?,
                next: Link::to(row.number("next_spell")?),
                ..Spell::default()
            })
        })?;
        let attributes = self.attributes("spell")?;
        // The published tables give a spell's nation as its id plus 100.
        let nations = attributes
            .iter()
            .filter(|(_, attribute, _)| *attribute == SPELL_NATION);
        let matches = |offset: &i64| {
            let is_nation = |&&(_, _, value): &&(Id, i64, i64)| {
                self.content.nations.contains(value.saturating_sub(*offset))
            };
            nations.clone().filter(is_nation).count()
        };
        let offset = [100, 0].into_iter().max_by_key(matches).unwrap_or(0);
        for (id, attribute, value) in attributes {
            match (self.content.spells.value_mut(id), attribute) {
                (Some(spell), SPELL_NATION) => spell.nations.push(value.saturating_sub(offset)),
                (Some(spell), SPELL_CASTING_TIME) => spell.casting_time = value,
                (Some(spell), SPELL_NOT_IN_CAVES) => spell.needs_sky = true,
                (Some(spell), SPELL_ONLY_SUNG) => spell.needs_spellsinger = true,
                (Some(spell), SPELL_SCATTER) => spell.scatter = value,
                (Some(spell), SPELL_LINGERING_HEAT) => spell.lingering_heat = value,
                _ => {}
            }
        }
        Ok(())
    }

    fn monsters(&mut self) -> Result<(), LoadError> {
        let required = format!("id name wpn1 armor1 basecost leader {}", columns::STATS);
        let table = self.folder.read("BaseU.csv", &required)?;
        let content = &self.content;
        let monsters = catalogue(&table, self.warnings, |row, warnings| {
            // A unit with a garbled stat would import as a different unit.
            for column in required.split_whitespace().skip(2) {
                row.number(column)?;
            }
            let mut monster = Monster::default();
            for (column, value) in numbers(row, warnings) {
                let mut equip = |what, exists, list: &mut Vec<Id>| match exists {
                    true => list.push(value),
                    false => warnings.push(row.error(format!(
                        "unit {} has {what} {value}, which does not exist",
                        row.text("id")
                    ))),
                };
                match column.trim_end_matches(|c: char| c.is_ascii_digit()) {
                    "wpn" => equip(
                        "weapon",
                        content.weapons.contains(value),
                        &mut monster.weapons,
                    ),
                    "armor" => equip(
                        "armour",
                        content.armours.contains(value),
                        &mut monster.armour,
                    ),
                    "rand" | "nbr" | "link" | "mask" => monster.has_random_magic = true,
                    _ if columns::is_link(column) => {
                        monster.links.insert(column.into(), Link::Settled(value));
                    }
                    _ => monster.values.set(column, value),
                }
            }
            Ok(monster)
        })?;
        self.content.monsters = monsters;
        self.content.monster_columns = table.columns;
        Ok(())
    }

    fn items(&mut self) -> Result<(), LoadError> {
        let required = "id name type mainlevel weapon armor";
        let table = self.folder.read("BaseI.csv", required)?;
        let spells = &self.content.spells;
        self.content.items = catalogue(&table, self.warnings, |row, warnings| {
            let mut item = Item {
                slot: row.text("type").to_lowercase(),
                forging: [row.number("mainlevel")?, row.number("secondarylevel")?],
                ..Item::default()
            };
            for (column, value) in numbers(row, warnings) {
                item.values.set(column, value);
            }
            for column in ITEM_SPELL_COLUMNS {
                let name = row.text(column);
                match spells.find(&Reference::Name(name.to_owned())) {
                    _ if name.is_empty() => {}
                    Some(id) => _ = item.spells.insert(column.to_owned(), id),
                    None => warnings.push(row.error(format!(
                        "item {} casts \"{name}\", and there is no such spell",
                        row.text("id")
                    ))),
                }
            }
            Ok(item)
        })?;
        Ok(())
    }

    fn nations(&mut self) -> Result<(), LoadError> {
        let table = self.folder.read("nations.csv", "id name epithet era")?;
        self.content.nations = catalogue(&table, self.warnings, |row, _| {
            Ok(Nation {
                epithet: row.text("epithet").to_owned(),
                era: row.number("era")?,
                ..Nation::default()
            })
        })?;
        for (rank, is_commander) in [("troop", false), ("leader", true)] {
            let name = format!("fort_{rank}_types_by_nation.csv");
            for row in self
                .folder
                .read(&name, "monster_number nation_number")?
                .rows()
            {
                let (unit, nation) = (row.number("monster_number")?, row.number("nation_number")?);
                let unit_exists = self.content.monsters.contains(unit);
                match self.content.nations.value_mut(nation) {
                    Some(nation) if unit_exists && is_commander => nation.commanders.push(unit),
                    Some(nation) if unit_exists => nation.troops.push(unit),
                    Some(_) => self
                        .warnings
                        .push(row.error(format!("there is no unit {unit}"))),
                    None => self
                        .warnings
                        .push(row.error(format!("there is no nation {nation}"))),
                }
            }
        }
        Ok(())
    }

    fn effects(&self, table: &str, own_columns: &str) -> Result<HashMap<Id, Effect>, LoadError> {
        let shared = "record_id effect_number raw_argument modifiers_mask range_base area_base";
        let table = self
            .folder
            .read(table, &format!("{shared} {own_columns}"))?;
        let read = |row: Row| {
            let mut effect = Effect {
                argument: row.number("raw_argument")?,
                modifiers: Mask(row.number("modifiers_mask")?),
                range: row.number("range_base")?,
                range_per_level: row.number("range_per_level")?,
                strength_divisor: row.number("range_strength_divisor")?,
                area: row.number("area_base")?,
                area_per_level: row.number("area_per_level")?,
                percent_of_field: row.number("area_battlefield_pct")?,
                ..Effect::default()
            };
            effect.set_number(row.number("effect_number")?);
            effect.is_ritual |= row.number("ritual")? == 1;
            effect.cloud_rounds = effect.cloud_rounds.max(row.number("duration")?);
            Ok((row.number("record_id")?, effect))
        };
        table.rows().map(read).collect()
    }

    /// The owner, number and value of each attribute of one kind of thing.
    fn attributes(&self, kind: &str) -> Result<Vec<(Id, i64, i64)>, LoadError> {
        let owner = format!("{kind}_number");
        let table = self.folder.read(
            &format!("attributes_by_{kind}.csv"),
            &format!("{owner} attribute raw_value"),
        )?;
        let read = |row: Row| {
            Ok((
                row.number(&owner)?,
                row.number("attribute")?,
                row.number("raw_value")?,
            ))
        };
        table.rows().map(read).collect()
    }
}

fn catalogue<T: Default>(
    table: &Table,
    warnings: &mut Warnings,
    read: impl Fn(Row, &mut Warnings) -> Result<T, LoadError>,
) -> Result<Catalogue<T>, LoadError> {
    let mut catalogue = Catalogue::default();
    for row in table.rows() {
        if row.text("id").is_empty() {
            return Err(row.error("this row has no id"));
        }
        let id = row.number("id")?;
        if catalogue.contains(id) {
            warnings.push(row.error(format!("id {id} is given twice; this row is the one used")));
        }
        let (name, value) = (row.text("name").to_owned(), read(row, warnings)?);
        catalogue.insert(id, Named { name, value });
    }
    Ok(catalogue)
}

fn joined_effect(
    row: Row,
    effects: &HashMap<Id, Effect>,
    table: &str,
) -> Result<Effect, LoadError> {
    let record = row.number("effect_record_id")?;
    let effect = effects.get(&record).cloned();
    effect.ok_or_else(|| row.error(format!("effect {record} is missing from {table}")))
}

/// Every number of a unit or an item that can bear on a battle.
fn numbers<'a>(row: Row<'a>, warnings: &mut Warnings) -> Vec<(&'a str, i64)> {
    let wanted = row
        .filled()
        .filter(|(column, _)| !columns::is_ignored(column));
    let parsed = wanted.filter_map(|(column, text)| match row.parse(column, text) {
        Ok(value) => (value != 0).then_some((column, value)),
        Err(error) => {
            warnings.push(error);
            None
        }
    });
    parsed.collect()
}
