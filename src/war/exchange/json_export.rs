//! Writing the four JSON files: everything, armies, factions and history.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::json_battle::{write_doctrines, write_draft};
use super::json_file::HISTORY;
use super::json_weather::{write_past, write_settings, write_weather};
use super::loose::{OUR_KEY, both, now, time};
use crate::war::gm::ArmyRecord;
use crate::war::roster::UNALIGNED;
use crate::war::{Army, Classes, Faction, Relation, Reveal, Term, War, name_key};

pub const SCHEMA_VERSION: u32 = 8;
/// Of what is under our own key. In version 1, an army that did not say otherwise was hidden.
const OUR_VERSION: u32 = 2;

pub fn army_extras(army: &Army) -> Value {
    json!({"class": army.class, "reveal": army.reveal, "record": army.record})
}

pub fn write_army(army: &Army, classes: &Classes) -> Value {
    let class = classes.get(&army.class);
    let mut object = json!({
        "id": army.id,
        "name": army.name,
        "faction": army.faction,
        "classId": class.built_in().id,
        "size": army.size,
        "str": army.str,
        "originalSize": army.original_size,
        "originalStr": army.original_str,
        "notes": army.notes,
        "doctrines": write_doctrines(&army.doctrines),
        "createdAt": time(army.created),
        "updatedAt": time(army.updated),
    });
    if class.like.is_some()
        || army.reveal != Reveal::default()
        || army.record != ArmyRecord::default()
    {
        object[OUR_KEY] = army_extras(army);
    }
    object
}

fn write_armies(war: &War) -> Value {
    war.armies
        .iter()
        .map(|army| write_army(army, &war.classes))
        .collect()
}

fn with_classes(mut file: Value, war: &War) -> Value {
    if war.classes != Classes::default() {
        file[OUR_KEY]["classes"] = json!(war.classes);
    }
    file
}

pub fn armies(war: &War) -> Value {
    with_classes(
        json!({"armies": write_armies(war), "exportedAt": now()}),
        war,
    )
}

/// With a place for the rounds, which [`WithHistory`](super::json_file::WithHistory) fills.
pub fn history() -> Value {
    json!({HISTORY: null, "exportedAt": now()})
}

pub fn factions(war: &War) -> Value {
    let mut members: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for army in &war.armies {
        members
            .entry(&army.faction)
            .or_default()
            .push(write_army(army, &war.classes));
    }
    let unaligned = members.remove("").map(
        |armies| json!({"name": UNALIGNED, "relation": Relation::Neutral.id(), "armies": armies}),
    );
    let write = |faction: &Faction| {
        let armies = members.remove(faction.name.as_str()).unwrap_or_default();
        json!({"name": faction.name, "relation": faction.relation.id(), "notes": faction.notes, "armies": armies})
    };
    let factions: Value = war.factions.iter().map(write).chain(unaligned).collect();
    with_classes(
        json!({"schemaVersion": SCHEMA_VERSION, "exportedAt": now(), "factions": factions}),
        war,
    )
}

/// It too has only a place for the rounds.
pub fn everything(war: &War) -> Value {
    let relations: Map<_, _> = war
        .factions
        .iter()
        .map(|faction| (name_key(&faction.name), json!(faction.relation.id())))
        .collect();
    let notes: Map<_, _> = war
        .factions
        .iter()
        .map(|faction| (faction.name.clone(), json!(faction.notes)))
        .collect();
    let mut file = json!({
        "schemaVersion": SCHEMA_VERSION,
        "exportedAt": now(),
        "updatedAt": now(),
        "armies": null,
        "factions": war.factions.iter().map(|faction| faction.name.as_str()).collect::<Value>(),
        HISTORY: null,
        "war": {
            "factionRelations": relations,
            "resources": war.meters,
            "weatherHistory": war.recent_weather.iter().map(|past| write_past(past, &war.settings)).collect::<Value>(),
        },
        "weather": write_weather(&war.weather, &war.calendar, &war.settings),
        "settings": write_settings(&war.settings),
        "battleDraft": {"assistHinder": both(|role| write_draft(&war.battle.sides[role]))},
        OUR_KEY: {
            "version": OUR_VERSION,
            "factionNotes": notes,
            "gmRules": war.settings.gm_rules,
            "goldPerCp": war.settings.gold_per_cp,
            "campaign": war.campaign,
            "battle": war.battle,
            "journal": war.journal.iter().map(|note| &**note).collect::<Vec<_>>(),
        },
    });
    // Moved in afterwards, since `json!` would copy them.
    file["armies"] = write_armies(war);
    with_classes(file, war)
}
