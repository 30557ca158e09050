//! Applying an import to a war.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::json::ExportParts;
use super::rows::ArmyRow;
use super::summary::Update;
use super::{Content, FactionRow, Import, PassedOver, Summary};
use crate::war::roster::MAX_ARMIES;
use crate::war::shared::Shared;
use crate::war::{Army, Battle, Faction, Refusal, Role, War, name_key};

impl Import {
    pub fn apply(&self, war: &mut War) -> Result<Summary, Refusal> {
        let before = war.clone();
        let (mut replaced, mut passed_over) = (Vec::new(), self.passed_over.clone());
        let armies_in_file = match &self.content {
            Content::Rows { factions, armies } => {
                merge_factions(war, factions);
                merge_by_name(war, armies);
                armies.len()
            }
            Content::Additions {
                factions,
                armies,
                classes,
            } => {
                war.classes = classes.with(&war.classes);
                merge_factions(war, factions.as_deref().unwrap_or_default());
                add_by_id(war, armies, &mut passed_over);
                armies.len()
            }
            Content::Parts(parts) => {
                replace_parts(war, parts, &mut replaced, &mut passed_over);
                0
            }
            Content::Whole(whole) => {
                *war = War {
                    name: war.name.clone(),
                    ..War::clone(whole)
                };
                replaced.push(format!("the whole war, by \"{}\"", whole.name));
                0
            }
        };
        if war.armies.len() > MAX_ARMIES {
            return Err(Refusal::TooManyArmies);
        }
        war.normalise();
        let on_the_table = table_warnings(&before, war, !replaced.is_empty());
        let found = Summary::between(&before, war);
        let changed = found.armies.added.len() + found.armies.updated.len();
        Ok(Summary {
            replaced,
            passed_over,
            warnings: [self.warnings.clone(), on_the_table].concat(),
            unchanged: armies_in_file.saturating_sub(changed),
            ..found
        })
    }
}

/// What becomes of the losses and changes that are only on the table.
fn table_warnings(before: &War, after: &War, is_replaced: bool) -> Vec<String> {
    let warning = |role: Role| {
        let (old, now) = (
            before.unsaved(role)?,
            after.battle.sides[role].army.as_ref(),
        );
        if is_replaced && now != Some(old) {
            return Some(format!(
                "The unsaved changes to {} on the table (size {}, STR {}) are replaced.",
                old.name, old.size, old.str
            ));
        }
        let (now, saved) = (now?, after.unsaved(role).and(after.army(&old.id))?);
        Update::of_army(before.army(&old.id)?, before, saved, after)?;
        Some(format!(
            "{} keeps its unsaved changes on the table (size {}, STR {}). \
             Write back would save them over the imported army.",
            now.name, now.size, now.str
        ))
    };
    Role::BOTH.into_iter().filter_map(warning).collect()
}

fn shared<'a, T: Clone + 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<Shared<T>> {
    items.into_iter().cloned().map(Shared::from).collect()
}

fn merge_factions(war: &mut War, rows: &[FactionRow]) {
    let mut factions: BTreeMap<_, _> = war
        .factions
        .iter()
        .map(|faction| (name_key(&faction.name), faction.clone()))
        .collect();
    for row in rows {
        let faction = factions
            .entry(name_key(&row.name))
            .or_insert_with(|| Faction::named(&row.name));
        faction.relation = row.relation.unwrap_or(faction.relation);
        if let Some(notes) = row
            .notes
            .as_ref()
            .filter(|notes| *notes != faction.notes.trim())
        {
            faction.notes.clone_from(notes);
        }
    }
    war.factions = factions.into_values().collect();
}

fn merge_by_name(war: &mut War, rows: &[ArmyRow]) {
    let places = war.places_by_name();
    for row in rows {
        let Some(&place) = places.get(&name_key(&row.name)) else {
            let mut army = Army::new(&row.name, row.class.clone(), row.size, row.str);
            row.write_into(&mut army, &war.classes);
            war.armies.push(army.into());
            continue;
        };
        let saved = war.armies[place].clone();
        let mut army = Army::clone(&saved);
        row.write_into(&mut army, &war.classes);
        if army != *saved {
            // Or else writing the table's copy back would undo the import.
            for copy in war.battle.armies_mut().filter(|copy| copy.id == saved.id) {
                copy.follow_saved(&saved, &army);
            }
            army.updated = Timestamp::now();
            war.armies[place] = army.into();
        }
    }
}

fn add_by_id(war: &mut War, armies: &[Army], passed_over: &mut PassedOver) {
    let known: HashMap<_, _> = war.armies.iter().map(|army| (&army.id, army)).collect();
    let mut added = Vec::new();
    for army in armies {
        match known.get(&army.id) {
            None => added.push(army.clone().into()),
            Some(saved) => {
                if let Some(update) = Update::of_army(saved, war, army, war) {
                    passed_over.add(|| format!("a change to an army that is here, {update}"));
                }
            }
        }
    }
    war.armies.extend(added);
}

pub(super) fn replace_parts(
    war: &mut War,
    parts: &ExportParts,
    replaced: &mut Vec<String>,
    passed_over: &mut PassedOver,
) {
    war.classes = war.classes.with(&parts.classes);
    if let Some(armies) = &parts.armies {
        replaced.push(format!(
            "the armies ({} before, {} after)",
            war.armies.len(),
            armies.len()
        ));
        war.armies = shared(armies);
    }
    if let Some(rows) = &parts.factions {
        replaced.push(format!(
            "the factions ({} before, {} after)",
            war.factions.len(),
            rows.len()
        ));
        let kept: HashSet<_> = rows.iter().map(|row| name_key(&row.name)).collect();
        war.factions
            .retain(|faction| kept.contains(&name_key(&faction.name)));
        merge_factions(war, rows);
    }
    if let Some(history) = &parts.history {
        replaced.push(format!(
            "the history ({} rounds before, {} after)",
            war.history.len(),
            history.len()
        ));
        war.history.clone_from(history);
    }
    if let Some(war_section) = &parts.war_section {
        replaced.push("the meters, relations and recent weather".into());
        war.add_named_factions();
        for faction in &mut war.factions {
            faction.relation = war_section
                .relations
                .get(&name_key(&faction.name))
                .copied()
                .unwrap_or_default();
        }
        for name in war_section
            .relations
            .keys()
            .filter(|name| war.faction(name).is_none())
        {
            passed_over.add(|| format!("the relation of \"{name}\", which is no faction"));
        }
        (war.meters, war.recent_weather) = (war_section.meters, war_section.recent_weather.clone());
    }
    if let Some(weather) = &parts.weather {
        replaced.push("the weather and calendar".into());
        (war.weather, war.calendar) = weather.clone();
    }
    if let Some(settings) = &parts.settings {
        replaced.push("the settings".into());
        war.settings = settings.clone();
    }
    if let Some(campaign) = &parts.campaign {
        replaced.push("the campaign's treasury, policies and prisoners".into());
        war.campaign = campaign.clone();
    }
    if let Some(journal) = &parts.journal {
        replaced.push("the journal".into());
        war.journal = shared(journal);
    }
    if war.battle != Battle::default() || parts.battle != Battle::default() {
        replaced.push("the battle on the table".into());
    }
    war.battle = parts.battle.clone();
}
