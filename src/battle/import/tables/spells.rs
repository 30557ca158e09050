//! The tables of spells.

use super::effects::Effects;
use super::rows::Row;
use super::{Reader, catalogue};
use crate::battle::import::catalogue::{Id, Link};
use crate::battle::import::commands::Section;
use crate::battle::import::content::Spell;
use crate::files::LoadError;

impl Reader<'_> {
    pub(super) fn spells(&mut self) -> Result<(), LoadError> {
        let effects = self.effects(
            "effects_spells.csv",
            "ritual duration range_per_level area_per_level area_battlefield_pct",
        )?;
        let table = self.table(
            "spells.csv",
            "id name school researchlevel path1 pathlevel1 path2 pathlevel2 effect_record_id \
             effects_count precision fatiguecost gemcost next_spell",
        )?;
        self.content.spells = catalogue(&table, self.warnings, |row, warnings| {
            Ok(spell(row, &effects).unwrap_or_else(|mut error| {
                error.cause += &format!(", so spell {} does nothing", row.text("id"));
                warnings.push(error);
                Spell {
                    school: -1,
                    is_garbled: true,
                    ..Spell::default()
                }
            }))
        })?;
        let table = self.table(
            "attributes_by_spell.csv",
            "spell_number attribute raw_value",
        )?;
        let (owner, section) = ("spell_number", Section::Spell);
        self.attributes(&table, owner, section, |content, id, word, value| {
            match (content.spells.value_mut(id), word.name) {
                (Some(spell), "restricted") => spell.nations.push(value),
                (Some(spell), "notfornation") => spell.barred_nations.push(value),
                (Some(spell), "godpathspell") => spell.god_paths.push(value),
                (Some(spell), _) => spell.values.keep(word, value),
                (None, _) => {}
            }
        });
        self.renumber_spells_nations();
        Ok(())
    }

    /// The published tables give a spell's nation as its id plus 100.
    fn renumber_spells_nations(&mut self) {
        let spells = self.content.spells.iter();
        let named: Vec<Id> = spells
            .flat_map(|(_, it)| it.value.nations.clone())
            .collect();
        let matches = |offset: &Id| {
            let ids = named.iter().map(|id| id.saturating_sub(*offset));
            ids.filter(|&id| self.content.nations.contains(id)).count()
        };
        let offset = [100, 0].into_iter().max_by_key(matches).unwrap_or(0);
        for spell in self.content.spells.values_mut() {
            for id in spell.nations.iter_mut().chain(&mut spell.barred_nations) {
                *id = id.saturating_sub(offset);
            }
        }
    }
}

fn spell(row: Row, effects: &Effects) -> Result<Spell, LoadError> {
    let gems = row.number("gemcost")?;
    // Here an empty field is not path 0, which is Fire.
    let path = |column| match row.text(column) {
        "" => Ok(-1),
        _ => row.number(column),
    };
    Ok(Spell {
        school: row.number("school")?,
        research: row.number("researchlevel")?,
        paths: [path("path1")?, path("path2")?],
        levels: [row.number("pathlevel1")?, row.number("pathlevel2")?],
        count: row.number("effects_count")?,
        precision: row.number("precision")?,
        fatigue: (row.number("fatiguecost")?).saturating_add(gems.saturating_mul(100)),
        gems,
        effect: effects.of(row)?,
        next: Link::to(row.number("next_spell")?),
        ..Spell::default()
    })
}
