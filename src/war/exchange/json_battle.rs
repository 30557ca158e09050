//! Doctrines and nearby armies in JSON, which armies, the battle draft and history entries share.

use serde_json::{Map, Value, json};

use super::json_unread::check_keys;
use super::loose::LooseValue;
use super::{PassedOver, excerpt};
use crate::war::{ArmyDoctrine, Flag, Id, Nearby, NearbyList, Orders, Side, Term};

pub fn write_doctrines(doctrines: &[ArmyDoctrine]) -> Value {
    let write = |training: &ArmyDoctrine| match training.element {
        Some(element) => {
            json!({"doctrineId": training.doctrine.id(), "choice": {"damageType": element.id()}})
        }
        None => json!({"doctrineId": training.doctrine.id()}),
    };
    doctrines.iter().map(write).collect()
}

/// An unknown or repeated doctrine is passed over, and so is ammunition with no element.
pub fn read_doctrines(list: &Value, army: &str, rest: &mut PassedOver) -> Vec<ArmyDoctrine> {
    const KEYS: [&str; 5] = ["doctrineId", "id", "name", "choice", "damageType"];

    let place = format!("{army}.doctrines");
    let items = match list {
        Value::Null => &[][..],
        Value::Array(items) => items.as_slice(),
        lone => std::slice::from_ref(lone),
    };
    let first_text = |values: &[&Value]| {
        let mut texts = values.iter().map(|value| value.text());
        texts.find(|text| !text.is_empty()).map(str::to_owned)
    };
    let mut doctrines: Vec<ArmyDoctrine> = Vec::new();
    for item in items.iter().filter(|item| **item != "") {
        check_keys(&place, item, &KEYS, rest);
        let name = first_text(&[item, &item["doctrineId"], &item["id"], &item["name"]]);
        let element = first_text(&[&item["choice"]["damageType"], &item["damageType"]]);
        let text = match (name, element) {
            (Some(name), Some(element)) => format!("{name}:{element}"),
            (Some(name), None) => name,
            (None, _) => excerpt(&item.to_string()),
        };
        match ArmyDoctrine::parse(&text, &doctrines) {
            Ok(training) => doctrines.push(training),
            Err(cause) => rest.add(|| format!("in {place}, {cause}")),
        }
    }
    doctrines
}

/// A side's two lists and its flags. `extend` adds to each entry.
pub fn write_surroundings(orders: &Orders, extend: impl Fn(&Nearby, &mut Value)) -> Value {
    let write = |entry: &Nearby| {
        let mut object = json!({
            "id": entry.id,
            "armyId": entry.army,
            "range": entry.range.id(),
            "actionId": entry.action.map_or("", Term::id),
            "hidden": entry.hidden,
            "notes": entry.notes,
            "choice": entry.zone.map_or_else(|| json!({}), |tag| json!({"weatherTag": tag.id()})),
        });
        extend(entry, &mut object);
        object
    };
    let mut object = json!({});
    for &list in NearbyList::ALL {
        object[list.id()] = orders.nearby(list).iter().map(write).collect();
    }
    let flags: Map<_, _> = Flag::ALL
        .iter()
        .map(|flag| (flag.id().into(), json!(orders.flags.contains(flag))))
        .collect();
    object["context"] = flags.into();
    object
}

pub fn write_draft(side: &Side) -> Value {
    let mut object = write_surroundings(&side.orders, |_, _| ());
    object["runtime"] = json!({"queuedSiegePrep": side.siege_prep});
    object
}

/// A side with no army.
pub fn read_draft(object: &Value) -> Side {
    /// Far more than any battle has. Each entry is looked up whenever a pool is built.
    const MAX_NEARBY: usize = 100;

    let mut side = Side {
        siege_prep: object["runtime"]["queuedSiegePrep"] == true,
        ..Side::default()
    };
    side.orders.flags = Flag::ALL
        .iter()
        .copied()
        .filter(|flag| object["context"][flag.id()] == true)
        .collect();
    for &list in NearbyList::ALL {
        let entries = side.orders.nearby_mut(list);
        for entry in object[list.id()].list().iter().take(MAX_NEARBY) {
            let army = Id(entry["armyId"].text().into());
            if entries.iter().all(|earlier| earlier.army != army) {
                entries.push(Nearby {
                    id: entry["id"].id_or_fresh(),
                    army,
                    range: entry["range"].term().unwrap_or_default(),
                    action: entry["actionId"].term(),
                    hidden: entry["hidden"] == true,
                    notes: entry["notes"].text().into(),
                    zone: entry["choice"]["weatherTag"].term(),
                });
            }
        }
    }
    side
}
