//! Doctrines and nearby armies in JSON, which armies, the battle draft and history entries share.

use serde_json::{Map, Value, json};

use super::loose::Loose;
use crate::war::{Doctrine, Flag, Id, List, Nearby, Orders, Side, Term, Training};

pub fn write_doctrines(doctrines: &[Training]) -> Value {
    let write = |training: &Training| match training.element {
        Some(element) => {
            json!({"doctrineId": training.doctrine.id(), "choice": {"damageType": element.id()}})
        }
        None => json!({"doctrineId": training.doctrine.id()}),
    };
    doctrines.iter().map(write).collect()
}

/// Unknown and repeated doctrines are dropped, and so is ammunition with no element.
pub fn read_doctrines(list: &Value) -> Vec<Training> {
    let mut doctrines: Vec<Training> = Vec::new();
    for item in list.list() {
        let names = [item, &item["doctrineId"], &item["id"], &item["name"]];
        let Some(doctrine) = names.iter().find_map(|name| Doctrine::find(name.text())) else {
            continue;
        };
        let needs_element = doctrine == Doctrine::ElementalAmmunition;
        let element = item["choice"]["damageType"]
            .term()
            .or_else(|| item["damageType"].term())
            .filter(|_| needs_element);
        if needs_element == element.is_some()
            && doctrines.iter().all(|known| known.doctrine != doctrine)
        {
            doctrines.push(Training { doctrine, element });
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
    for &list in List::ALL {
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
    for &list in List::ALL {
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
