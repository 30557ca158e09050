//! Naming what a JSON file holds that did not arrive, by comparing it with what we would write back.

use serde_json::Value;

use super::loose::LooseValue;
use super::number::parse_stat;
use super::{PassedOver, excerpt};
use crate::files::unknown_name;
use crate::war::terms::same_word;

/// Keys that only repeat other values, or describe the file, or that their readers answer for.
const NOT_COMPARED: [&str; 18] = [
    "schemaVersion",
    "version",
    "exportedAt",
    "updatedAt",
    "weatherLabel",
    "battleTurnLabel",
    "weatherTurnLabel",
    "wildMagicSubtypeLabel",
    "enablePhenomenaTheme",
    "enableDefeatTheme",
    "die",
    "id",
    "classId",
    "doctrines",
    "armies",
    "factions",
    "factionRelations",
    "battleHistory",
];

/// `place` is the path of `given` in the file, and empty for the whole.
pub fn compare(place: &str, given: &Value, kept: &Value, rest: &mut PassedOver) {
    match (given, kept) {
        _ if given == kept => {}
        (Value::Object(given), Value::Object(kept)) => {
            for (key, value) in given {
                match kept.get(key) {
                    _ if value.is_null() => {}
                    Some(_) if NOT_COMPARED.contains(&key.as_str()) => {}
                    Some(kept) => compare(&path(place, key), value, kept, rest),
                    None => unknown_key(place, key, kept.keys(), rest),
                }
            }
        }
        (Value::Array(given), Value::Array(kept)) => {
            for (index, value) in given.iter().enumerate() {
                let place = format!("{place}[{index}]");
                compare(&place, value, kept.get(index).unwrap_or_default(), rest);
            }
        }
        _ if means(given, kept) => {}
        _ => rest.add(|| {
            let [given, shown] = [given, kept].map(|value| excerpt(&value.to_string()));
            match kept {
                Value::Null => format!("in {place}, {given}"),
                _ => format!("in {place}, {given}; it is taken as {shown}"),
            }
        }),
    }
}

/// Names the keys of an object that are not among `known`.
pub fn check_keys(place: &str, object: &Value, known: &[&str], rest: &mut PassedOver) {
    let keys = object.as_object().into_iter().flat_map(|map| map.keys());
    for key in keys.filter(|key| !known.contains(&key.as_str())) {
        unknown_key(place, key, known, rest);
    }
}

fn unknown_key<S: AsRef<str>>(
    place: &str,
    key: &str,
    known: impl IntoIterator<Item = S>,
    rest: &mut PassedOver,
) {
    rest.add(|| match place {
        "" => unknown_name("key", key, known),
        _ => format!("in {place}, {}", unknown_name("key", key, known)),
    });
}

fn path(place: &str, key: &str) -> String {
    match place {
        "" => key.into(),
        _ => format!("{place}.{key}"),
    }
}

/// Whether `given` is only another way to write `kept`.
fn means(given: &Value, kept: &Value) -> bool {
    match kept {
        _ if given.is_null() || *given == "" => true,
        Value::Number(_) => {
            let grouped = parse_stat(given.text()).ok().map(f64::from);
            grouped.or(given.number()) == kept.number()
        }
        Value::String(kept_text) if given.is_string() => {
            same_word(given.text(), kept_text) || given.time().is_some() && kept.time().is_some()
        }
        // An elemental subtype may be a bare label.
        Value::Object(_) => kept
            .get("subtypeLabel")
            .is_some_and(|label| means(given, label)),
        _ => false,
    }
}
