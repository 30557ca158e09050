//! What an import does, found by comparing the war before it with the war after.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde_json::{Value, json};

use super::json_weather::{write_settings, write_weather};
use super::{PassedOver, excerpt};
use crate::text::joined;
use crate::war::roster::Faction;
use crate::war::shared::Shared;
use crate::war::{Army, War, name_key};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Summary {
    /// The parts of the war that are replaced whole, in words.
    pub replaced: Vec<String>,
    pub armies: Changes<Shared<Army>>,
    pub factions: Changes<Faction>,
    /// The weather, the settings and the meters.
    pub others: Vec<Update>,
    /// Armies of the file that the war has already.
    pub unchanged: usize,
    pub passed_over: PassedOver,
    /// What may have been misread, and what becomes of unsaved changes on the table.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Changes<T> {
    pub added: Vec<T>,
    pub updated: Vec<Update>,
    pub removed: Vec<String>,
}

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self {
            added: Vec::new(),
            updated: Vec::new(),
            removed: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Update {
    pub name: String,
    pub fields: Vec<FieldChange>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FieldChange {
    pub field: String,
    pub from: String,
    pub to: String,
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} from {} to {}", self.field, self.from, self.to)
    }
}

impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, joined(&self.fields, "; "))
    }
}

impl Update {
    /// `None` if the two lists, which have the same fields, have the same values too.
    fn between<F: Into<String>>(
        name: &str,
        before: impl IntoIterator<Item = (F, String)>,
        after: impl IntoIterator<Item = (F, String)>,
    ) -> Option<Self> {
        let pairs = before.into_iter().zip(after);
        let fields: Vec<_> = pairs
            .filter(|((_, from), (_, to))| from != to)
            .map(|((field, from), (_, to))| FieldChange {
                field: field.into(),
                from,
                to,
            })
            .collect();
        let name = name.into();
        (!fields.is_empty()).then_some(Self { name, fields })
    }

    pub fn of_army(old: &Army, before: &War, new: &Army, after: &War) -> Option<Self> {
        Self::between(&old.name, army_fields(old, before), army_fields(new, after))
    }
}

impl Summary {
    pub fn between(before: &War, after: &War) -> Self {
        let parts = other_parts(before).into_iter().zip(other_parts(after));
        let others = parts.filter_map(|((name, old), (_, new))| {
            let keys = old.as_object()?.keys();
            let fields = |part: &Value| -> Vec<_> {
                let field = |key: &String| (key.clone(), excerpt(&part[key].to_string()));
                keys.clone().map(field).collect()
            };
            Update::between(name, fields(&old), fields(&new))
        });
        Self {
            armies: compare_armies(before, after),
            factions: compare_factions(before, after),
            others: others.collect(),
            ..Self::default()
        }
    }

    pub fn overwrites(&self) -> bool {
        self.updates().next().is_some() || !self.replaced.is_empty()
    }

    pub fn updates(&self) -> impl Iterator<Item = &Update> {
        let lists = [&self.armies.updated, &self.factions.updated, &self.others];
        lists.into_iter().flatten()
    }

    pub fn removed(&self) -> impl Iterator<Item = &String> {
        self.armies.removed.iter().chain(&self.factions.removed)
    }

    /// The totals, a line each.
    pub fn totals(&self) -> Vec<String> {
        let counts = [
            ("Armies added", self.armies.added.len()),
            ("Armies updated", self.armies.updated.len()),
            ("Armies removed", self.armies.removed.len()),
            ("Armies already here", self.unchanged),
            ("Factions added", self.factions.added.len()),
            ("Factions updated", self.factions.updated.len()),
            ("Factions removed", self.factions.removed.len()),
        ];
        let counted = counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| format!("{what}: {count}"));
        let replaced = self.replaced.iter().map(|part| format!("Replaced: {part}"));
        let mut lines: Vec<_> = replaced.chain(counted).collect();
        lines.extend(lines.is_empty().then(|| "Nothing changes".into()));
        lines
    }

    /// The totals, then each thing that is changed, lost or not read.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.totals();
        lines.extend(self.updates().map(|update| format!("Updated {update}")));
        lines.extend(self.removed().map(|name| format!("Removed {name}")));
        lines.extend(self.cautions());
        lines
    }

    /// The warnings, then all that is passed over.
    pub fn cautions(&self) -> impl Iterator<Item = String> {
        self.warnings
            .iter()
            .cloned()
            .chain(self.passed_over.lines())
    }
}

/// An army is the same one by its id, or else by its name.
fn compare_armies(before: &War, after: &War) -> Changes<Shared<Army>> {
    let by_id: HashMap<_, _> = before.armies.iter().map(|army| &army.id).zip(0..).collect();
    let kept: HashSet<_> = after.armies.iter().map(|army| &army.id).collect();
    let mut by_name = before.places_by_name();
    by_name.retain(|_, place| !kept.contains(&before.armies[*place].id));
    let (mut changes, mut is_kept) = (Changes::default(), vec![false; before.armies.len()]);
    for army in &after.armies {
        let same: Option<usize> = by_id.get(&army.id).copied();
        let Some(place) = same.or_else(|| by_name.remove(&name_key(&army.name))) else {
            changes.added.push(army.clone());
            continue;
        };
        is_kept[place] = true;
        let old = &before.armies[place];
        if old != army {
            changes
                .updated
                .extend(Update::of_army(old, before, army, after));
        }
    }
    let gone = before.armies.iter().zip(is_kept).filter(|(_, kept)| !kept);
    changes.removed = gone.map(|(army, _)| army.name.clone()).collect();
    changes
}

fn compare_factions(before: &War, after: &War) -> Changes<Faction> {
    let fields = |faction: &Faction| {
        [
            ("relation", faction.relation.to_string()),
            ("notes", in_quotes(&faction.notes)),
        ]
    };
    let mut changes = Changes::default();
    for faction in &after.factions {
        match before.faction(&faction.name) {
            Some(old) => {
                let update = Update::between(&old.name, fields(old), fields(faction));
                changes.updated.extend(update);
            }
            None => changes.added.push(faction.clone()),
        }
    }
    let names = before.factions.iter().map(|faction| &faction.name);
    changes.removed = names
        .filter(|name| after.faction(name).is_none())
        .cloned()
        .collect();
    changes
}

fn in_quotes(text: &str) -> String {
    match text {
        "" => "nothing".into(),
        text => format!("\"{text}\""),
    }
}

fn army_fields(army: &Army, war: &War) -> [(&'static str, String); 11] {
    [
        ("name", in_quotes(&army.name)),
        ("class", war.classes.name(&army.class).into()),
        ("size", army.size.to_string()),
        ("STR", army.str.to_string()),
        ("original size", army.original_size.to_string()),
        ("original STR", army.original_str.to_string()),
        ("faction", in_quotes(&army.faction)),
        ("notes", in_quotes(&army.notes)),
        ("doctrines", in_quotes(&joined(&army.doctrines, ", "))),
        ("players see", army.reveal.to_string()),
        ("campaign record", army.record.describe()),
    ]
}

/// Under the keys that they have in the file, since only a full export changes them.
fn other_parts(war: &War) -> [(&'static str, Value); 3] {
    let weather = write_weather(&war.weather, &war.calendar, &war.settings);
    [
        ("the weather", weather),
        ("the settings", write_settings(&war.settings)),
        ("the meters", json!(war.meters)),
    ]
}
