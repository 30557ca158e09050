//! Whole JSON files, whose history is read and written one round at a time.
//!
//! A [`Value`] takes about eight times the memory of its text, and the history is nearly all of a
//! large file.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::json_round;
use crate::war::War;

/// The key of the list of rounds, which has the newest first.
pub const HISTORY: &str = "battleHistory";

/// An export, with a war's rounds written in the place that it has for them.
pub struct WithHistory<'a> {
    file: Value,
    rounds: Rounds<'a>,
}

struct Rounds<'a>(&'a War);

impl<'a> WithHistory<'a> {
    pub fn new(file: Value, war: &'a War) -> Self {
        Self {
            file,
            rounds: Rounds(war),
        }
    }
}

impl Serialize for WithHistory<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut object = writer.serialize_map(None)?;
        for (key, value) in self.file.as_object().into_iter().flatten() {
            match key.as_str() {
                HISTORY => object.serialize_entry(key, &self.rounds)?,
                _ => object.serialize_entry(key, value)?,
            }
        }
        object.end()
    }
}

impl Serialize for Rounds<'_> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let newest_first = self.0.history.iter().rev();
        writer.collect_seq(newest_first.map(|round| json_round::write(round, self.0)))
    }
}

/// A file that has been read.
pub struct JsonFile {
    /// Its history is an empty list here, or null if the file's is no list.
    pub file: Value,
    /// The history's entries as compact text, with `None` for any that is not an object.
    pub rounds: Vec<Option<String>>,
}

impl JsonFile {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        if !text.trim_start().starts_with('{') {
            let (file, rounds) = (serde_json::from_str(text)?, Vec::new());
            return Ok(Self { file, rounds });
        }
        let mut reader = serde_json::Deserializer::from_str(text);
        let file = reader.deserialize_map(FileVisitor)?;
        reader.end().map(|()| file)
    }
}

struct FileVisitor;

impl<'de> Visitor<'de> for FileVisitor {
    type Value = JsonFile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<JsonFile, A::Error> {
        let (mut file, mut rounds) = (Map::new(), None);
        while let Some(key) = object.next_key::<String>()? {
            let value = if key == HISTORY {
                rounds = object.next_value::<History>()?.0;
                rounds
                    .as_ref()
                    .map_or(Value::Null, |_| Value::Array(Vec::new()))
            } else {
                object.next_value()?
            };
            file.insert(key, value);
        }
        Ok(JsonFile {
            file: file.into(),
            rounds: rounds.unwrap_or_default(),
        })
    }
}

/// `None` for anything but a list, which is a problem to be reported with the file's others.
struct History(Option<Vec<Option<String>>>);

impl<'de> Deserialize<'de> for History {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(HistoryVisitor)
    }
}

struct HistoryVisitor;

impl<'de> Visitor<'de> for HistoryVisitor {
    type Value = History;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<History, A::Error> {
        let mut rounds = Vec::new();
        while let Some(entry) = list.next_element::<Value>()? {
            // The copy has no spare room, which the text that was written bit by bit has.
            rounds.push(entry.is_object().then(|| entry.to_string().as_str().into()));
        }
        Ok(History(Some(rounds)))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<History, A::Error> {
        Value::deserialize(MapAccessDeserializer::new(object)).map(|_| History(None))
    }

    fn visit_unit<E>(self) -> Result<History, E> {
        Ok(History(None))
    }

    fn visit_bool<E>(self, _: bool) -> Result<History, E> {
        Ok(History(None))
    }

    fn visit_i64<E>(self, _: i64) -> Result<History, E> {
        Ok(History(None))
    }

    fn visit_u64<E>(self, _: u64) -> Result<History, E> {
        Ok(History(None))
    }

    fn visit_f64<E>(self, _: f64) -> Result<History, E> {
        Ok(History(None))
    }

    fn visit_str<E>(self, _: &str) -> Result<History, E> {
        Ok(History(None))
    }
}
