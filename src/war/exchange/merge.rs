//! Applying an import to a war, and saying what that did.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::json::Parts;
use super::{FactionRow, Import};
use crate::war::roster::MAX_ARMIES;
use crate::war::shared::Shared;
use crate::war::{Army, Faction, Refusal, War, name_key};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Summary {
    pub added: Vec<Shared<Army>>,
    pub updated: Vec<Shared<Army>>,
    /// Armies that the war has already.
    pub skipped: usize,
    pub factions_added: usize,
    pub factions_updated: usize,
    /// The parts of the war that are replaced whole, in words.
    pub replaced: Vec<String>,
}

impl Summary {
    pub fn overwrites(&self) -> bool {
        !self.updated.is_empty() || self.factions_updated > 0 || !self.replaced.is_empty()
    }

    pub fn lines(&self) -> Vec<String> {
        let counts = [
            ("Armies added", self.added.len()),
            ("Armies updated", self.updated.len()),
            ("Armies already here", self.skipped),
            ("Factions added", self.factions_added),
            ("Factions updated", self.factions_updated),
        ];
        let counted = counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| format!("{what}: {count}"));
        let mut lines: Vec<_> = self
            .replaced
            .iter()
            .map(|part| format!("Replaced: {part}"))
            .chain(counted)
            .collect();
        lines.extend(lines.is_empty().then(|| "Nothing changes".into()));
        lines
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

impl Import {
    pub fn apply(&self, war: &mut War) -> Result<Summary, Refusal> {
        let mut summary = Summary::default();
        let factions_before: HashSet<_> = war
            .factions
            .iter()
            .map(|faction| name_key(&faction.name))
            .collect();
        match self {
            Self::Rows { factions, armies } => {
                summary.factions_updated = merge_factions(war, factions);
                merge_by_name(war, armies, &mut summary);
            }
            Self::Additions {
                factions,
                armies,
                classes,
            } => {
                war.classes = classes.with(&war.classes);
                summary.factions_updated = merge_factions(war, factions);
                let known: HashSet<_> = war.armies.iter().map(|army| &army.id).collect();
                summary.added = shared(armies.iter().filter(|army| !known.contains(&army.id)));
                summary.skipped = armies.len() - summary.added.len();
                war.armies.extend_from_slice(&summary.added);
            }
            Self::Parts(parts) => replace_parts(war, parts, &mut summary),
            Self::Whole(whole) => {
                *war = War {
                    name: war.name.clone(),
                    ..War::clone(whole)
                };
                summary
                    .replaced
                    .push(format!("the whole war, by \"{}\"", whole.name));
                summary.added.clone_from(&war.armies);
            }
        }
        war.normalise();
        summary.factions_added = war
            .factions
            .iter()
            .filter(|faction| !factions_before.contains(&name_key(&faction.name)))
            .count();
        if war.armies.len() > MAX_ARMIES {
            Err(Refusal::TooManyArmies)
        } else {
            Ok(summary)
        }
    }
}

fn shared<'a, T: Clone + 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<Shared<T>> {
    items.into_iter().cloned().map(Shared::from).collect()
}

/// Returns how many of the war's factions changed.
fn merge_factions(war: &mut War, rows: &[FactionRow]) -> usize {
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
        if let Some(notes) = &row.notes {
            faction.notes.clone_from(notes);
        }
    }
    let changed = war
        .factions
        .iter()
        .filter(|&old| factions[&name_key(&old.name)] != *old)
        .count();
    war.factions = factions.into_values().collect();
    changed
}

fn merge_by_name(war: &mut War, rows: &[Army], summary: &mut Summary) {
    let places = war.places_by_name();
    for row in rows {
        match places
            .get(&name_key(&row.name))
            .map(|&place| &mut war.armies[place])
        {
            Some(saved) => {
                // A sheet has no columns for these.
                let Army {
                    id,
                    created,
                    reveal,
                    record,
                    ..
                } = Army::clone(saved);
                *saved = Army {
                    id,
                    created,
                    reveal,
                    record,
                    ..row.clone()
                }
                .into();
                summary.updated.push(saved.clone());
            }
            None => summary.added.push(row.clone().into()),
        }
    }
    war.armies.extend_from_slice(&summary.added);
}

fn replace_parts(war: &mut War, parts: &Parts, summary: &mut Summary) {
    let replaced = &mut summary.replaced;
    war.classes = war.classes.with(&parts.classes);
    war.battle = parts.battle.clone();
    if let Some(armies) = &parts.armies {
        replaced.push(format!(
            "the armies ({} before, {} after)",
            war.armies.len(),
            armies.len()
        ));
        war.armies = shared(armies);
        summary.added.clone_from(&war.armies);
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
        war.history = shared(history);
    }
    if let Some(room) = &parts.room {
        replaced.push("the meters, relations and recent weather".into());
        war.add_named_factions();
        for faction in &mut war.factions {
            faction.relation = room
                .relations
                .get(&name_key(&faction.name))
                .copied()
                .unwrap_or_default();
        }
        (war.meters, war.recent_weather) = (room.meters, room.recent_weather.clone());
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
        war.campaign = campaign.clone();
    }
    if let Some(journal) = &parts.journal {
        war.journal = shared(journal);
    }
    replaced.push("the battle on the table".into());
}
