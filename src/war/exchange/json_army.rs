//! Reading one army of a JSON file.

use jiff::Timestamp;
use serde_json::Value;

use super::columns::{Column, SheetKind};
use super::json::JsonReader;
use super::json_battle::read_doctrines;
use super::json_export::{army_extras, write_army};
use super::json_unread::compare;
use super::loose::{LooseValue, OUR_KEY};
use super::number::{NumberError, parse_stat};
use crate::war::{Army, Id};

impl JsonReader<'_> {
    pub fn armies(&mut self, list: &Value, place: &str) -> Vec<Army> {
        if !list.is_array() && !list.is_null() {
            self.problem(place, "this must be a list");
        }
        let armies = list.list().iter().enumerate();
        armies
            .filter_map(|(index, army)| self.army(army, &format!("{place}[{index}]")))
            .collect()
    }

    fn army(&mut self, object: &Value, place: &str) -> Option<Army> {
        if self.problems.is_full() {
            self.problems.unlisted += 1;
            return None;
        }
        let object = &self.with_usual_keys(object, place)?;
        let ours = &object[OUR_KEY];
        let own_class = ours["class"]
            .typed()
            .filter(|id| self.classes.find(id).is_some());
        let class = own_class.map_or_else(|| self.classes.parse(object["classId"].text()), Ok);
        let class = class
            .map_err(|cause| self.problem(&format!("{place}.classId"), cause))
            .ok()?;
        let size = self.stat(object, place, "size", None);
        let str = self.stat(object, place, "str", None);
        let name = Some(object["name"].text()).filter(|name| !name.is_empty());
        if name.is_none() {
            self.passed_over
                .add(|| format!("in {place}, the lack of a name; it is called \"Army\""));
        }
        let id = Some(object["id"].id_or_fresh()).filter(|id| self.ids.insert(id.clone()));
        let army = Army {
            id: id.unwrap_or_else(Id::fresh),
            name: name.unwrap_or("Army").into(),
            class,
            size,
            str,
            original_size: self.stat(object, place, "originalSize", Some(size)),
            original_str: self.stat(object, place, "originalStr", Some(str)),
            faction: object["faction"].text().into(),
            notes: object["notes"].as_str().unwrap_or_default().into(),
            doctrines: read_doctrines(&object["doctrines"], place, &mut self.passed_over),
            reveal: ours["reveal"].typed().unwrap_or(self.usual_reveal),
            record: ours["record"].typed().unwrap_or_default(),
            created: object["createdAt"].time().unwrap_or_else(Timestamp::now),
            updated: object["updatedAt"].time().unwrap_or_else(Timestamp::now),
        };
        let mut kept = write_army(&army, &self.classes);
        kept[OUR_KEY] = army_extras(&army);
        compare(place, object, &kept, &mut self.passed_over);
        Some(army)
    }

    /// The army with keys such as `Size` and `strength`, which a sheet would take, spelt our way.
    fn with_usual_keys(&mut self, object: &Value, place: &str) -> Option<Value> {
        let Some(mut fields) = object.as_object().cloned() else {
            self.problem(place, "an army must be an object");
            return None;
        };
        let columns = SheetKind::Armies.columns().iter();
        for column in columns.filter(|&&column| column != Column::OwnClass) {
            let usual = column.header();
            if !fields.contains_key(usual)
                && let Some(key) = fields.keys().find(|key| column.goes_by(key)).cloned()
                && let Some(value) = fields.remove(&key)
            {
                self.passed_over.add(|| {
                    format!("in {place}, the spelling of \"{key}\"; it is taken as \"{usual}\"")
                });
                fields.insert(usual.into(), value);
            }
        }
        Some(fields.into())
    }

    fn stat(&mut self, object: &Value, place: &str, key: &str, if_missing: Option<u32>) -> u32 {
        let parsed = match &object[key] {
            Value::Null => Err(NumberError::Empty),
            Value::String(text) => parse_stat(text),
            value => match value.as_f64() {
                Some(number) if number.fract() == 0.0 => parse_stat(&number.to_string()),
                _ => Err(NumberError::NotWhole(super::excerpt(&value.to_string()))),
            },
        };
        match (parsed, if_missing) {
            (Ok(number), _) | (Err(NumberError::Empty), Some(number)) => return number,
            (Err(NumberError::Empty), None) => self
                .passed_over
                .add(|| format!("in {place}, the lack of \"{key}\"; it is taken as 0")),
            (Err(cause), _) => self.problem(&format!("{place}.{key}"), cause),
        }
        0
    }
}
