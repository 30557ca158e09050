//! Reading the four JSON files: everything, armies, factions and history.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde_json::Value;

use super::json_battle::{read_doctrines, read_draft};
use super::json_weather::{read_calendar, read_past, read_settings, read_weather};
use super::loose::{Loose, OURS};
use super::{FactionRow, Faults, Import, json_round};
use crate::files::{Document, Source};
use crate::war::gm::{Campaign, Meters};
use crate::war::roster::{MAX_ARMIES, UNALIGNED};
use crate::war::state::PastWeather;
use crate::war::*;

const LISTS: [&str; 3] = ["armies", "factions", "battleHistory"];
const OBJECTS: [&str; 4] = ["war", "weather", "settings", "battleDraft"];
const MOST_PAST_WEATHER: usize = 12;

/// The parts of a full export. One that is absent leaves the war's alone, except for the battle.
#[derive(Debug)]
pub struct Parts {
    pub classes: Classes,
    pub armies: Option<Vec<Army>>,
    pub factions: Option<Vec<FactionRow>>,
    pub history: Option<Vec<Round>>,
    pub room: Option<Room>,
    pub weather: Option<(Weather, Calendar)>,
    pub settings: Option<Settings>,
    pub battle: Battle,
    pub campaign: Option<Campaign>,
    pub journal: Option<Vec<Note>>,
}

#[derive(Debug)]
pub struct Room {
    /// By the key of the faction's name.
    pub relations: HashMap<String, Relation>,
    pub meters: Meters,
    pub recent_weather: Vec<PastWeather>,
}

pub fn read(source: &Source, known: &Classes) -> Result<Import, Faults> {
    source.limit_json_values(War::MAX_VALUES)?;
    let file: Value = serde_json::from_str(&source.text).map_err(|error| {
        source
            .error(format!("this is not valid JSON: {error}"))
            .at_line(error.line())
    })?;
    let present = check_parts(&file, source)?;
    let classes: Classes = file[OURS]["classes"].typed().unwrap_or_default();
    let mut reader = Reader {
        source,
        classes: known.with(&classes),
        ids: HashSet::new(),
        faults: Faults::default(),
    };

    // The smaller files are told from a partial full export by the stamps that they carry.
    let stamped = |key: &str| file.get(key).is_some();
    let import = match present[..] {
        ["armies"] if stamped("exportedAt") && !stamped("schemaVersion") => Import::Additions {
            factions: Vec::new(),
            armies: reader.armies(&file["armies"], "armies"),
            classes,
        },
        ["factions"]
            if file["factions"].list().iter().any(Value::is_object)
                || stamped("exportedAt") && !stamped("updatedAt") =>
        {
            let (factions, armies) = reader.factions(&file["factions"]);
            Import::Additions {
                factions,
                armies,
                classes,
            }
        }
        _ => Import::Parts(Box::new(reader.parts(&file, classes))),
    };
    reader.faults.or(import)
}

fn check_parts(file: &Value, source: &Source) -> Result<Vec<&'static str>, Faults> {
    let mut faults = Faults::default();
    let present: Vec<_> = LISTS
        .into_iter()
        .chain(OBJECTS)
        .filter(|&part| file.get(part).is_some())
        .collect();
    if present.is_empty() {
        let cause = format!(
            "a war export is a JSON object with some of {}, {}",
            LISTS.join(", "),
            OBJECTS.join(", ")
        );
        return Err(source.error(cause).into());
    }
    for &part in &present {
        match &file[part] {
            Value::Array(items) if part != "battleHistory" && items.len() > MAX_ARMIES => {
                faults.add(|| source.error(format!("{part}: there may be at most {MAX_ARMIES}")));
            }
            Value::Array(_) if LISTS.contains(&part) => {}
            Value::Object(_) if OBJECTS.contains(&part) => {}
            _ if LISTS.contains(&part) => {
                faults.add(|| source.error(format!("{part}: this must be a list")))
            }
            _ => faults.add(|| source.error(format!("{part}: this must be an object"))),
        }
    }
    faults.or(present)
}

struct Reader<'a> {
    source: &'a Source,
    classes: Classes,
    ids: HashSet<Id>,
    faults: Faults,
}

impl Reader<'_> {
    fn parts(&mut self, file: &Value, classes: Classes) -> Parts {
        let ours = &file[OURS];
        let faction = |name: &Value| {
            let name = name.as_str().unwrap_or(name["name"].text());
            FactionRow {
                name: name.into(),
                relation: None,
                notes: ours["factionNotes"][name].typed(),
            }
        };
        let draft = || Battle {
            sides: Sides::each(|role| read_draft(&file["battleDraft"]["assistHinder"][role.id()])),
            ..Battle::default()
        };
        let is_sound = |battle: &Battle| {
            let mut armies = Role::BOTH
                .into_iter()
                .filter_map(|role| battle.sides[role].army.as_ref());
            armies.all(|army| {
                self.classes.find(&army.class).is_some() && army.size.max(army.str) <= MAX_STAT
            })
        };
        Parts {
            classes,
            battle: ours["battle"]
                .typed()
                .filter(is_sound)
                .unwrap_or_else(draft),
            armies: file.get("armies").map(|list| self.armies(list, "armies")),
            factions: file
                .get("factions")
                .map(|list| list.list().iter().map(faction).collect()),
            history: file.get("battleHistory").map(|list| self.history(list)),
            room: file.get("war").map(read_room),
            weather: file
                .get("weather")
                .map(|object| (read_weather(object), read_calendar(object))),
            settings: file.get("settings").map(|_| read_settings(file)),
            campaign: ours["campaign"].typed(),
            journal: ours["journal"].typed(),
        }
    }

    fn fault(&mut self, place: &str, cause: impl std::fmt::Display) {
        self.faults
            .add(|| self.source.error(format!("{place}: {cause}")));
    }

    fn history(&mut self, list: &Value) -> Vec<Round> {
        for (index, _) in list
            .list()
            .iter()
            .enumerate()
            .filter(|(_, entry)| !entry.is_object())
        {
            self.fault(
                &format!("battleHistory[{index}]"),
                "an entry must be an object",
            );
        }
        list.list()
            .iter()
            .rev()
            .map(|entry| json_round::read(entry, &self.classes))
            .collect()
    }

    fn armies(&mut self, list: &Value, place: &str) -> Vec<Army> {
        let armies = list.list().iter().enumerate();
        armies
            .filter_map(|(index, army)| self.army(army, &format!("{place}[{index}]")))
            .collect()
    }

    fn army(&mut self, object: &Value, place: &str) -> Option<Army> {
        if self.faults.is_full() {
            self.faults.unlisted += 1;
            return None;
        }
        if !object.is_object() {
            self.fault(place, "an army must be an object");
            return None;
        }
        let ours = &object[OURS];
        let own_class = ours["class"]
            .typed()
            .filter(|id| self.classes.find(id).is_some());
        let class = own_class.map_or_else(|| self.classes.parse(object["classId"].text()), Ok);
        let class = class
            .map_err(|cause| self.fault(&format!("{place}.classId"), cause))
            .ok()?;
        let mut stat = |key: &str, fallback: u32| {
            let value = object[key].whole().unwrap_or(fallback);
            if value > MAX_STAT {
                self.fault(
                    &format!("{place}.{key}"),
                    format!("the limit is {MAX_STAT}"),
                );
            }
            value.min(MAX_STAT)
        };
        let (size, str) = (stat("size", 0), stat("str", 0));
        let (original_size, original_str) = (stat("originalSize", size), stat("originalStr", str));
        let id = Some(object["id"].id_or_fresh()).filter(|id| self.ids.insert(id.clone()));
        Some(Army {
            id: id.unwrap_or_else(Id::fresh),
            name: Some(object["name"].text())
                .filter(|name| !name.is_empty())
                .unwrap_or("Army")
                .into(),
            class,
            size,
            str,
            original_size,
            original_str,
            faction: object["faction"].text().into(),
            notes: object["notes"].as_str().unwrap_or_default().into(),
            doctrines: read_doctrines(&object["doctrines"]),
            reveal: ours["reveal"].typed().unwrap_or_default(),
            record: ours["record"].typed().unwrap_or_default(),
            created: object["createdAt"].time().unwrap_or_else(Timestamp::now),
            updated: object["updatedAt"].time().unwrap_or_else(Timestamp::now),
        })
    }

    fn factions(&mut self, list: &Value) -> (Vec<FactionRow>, Vec<Army>) {
        let (mut factions, mut armies) = (Vec::new(), Vec::new());
        for (index, entry) in list.list().iter().enumerate() {
            let name = if entry.is_string() {
                entry.text()
            } else {
                entry["name"].text()
            };
            match name {
                "" => self.fault(&format!("factions[{index}]"), "a faction needs a name"),
                UNALIGNED => {}
                _ => factions.push(FactionRow {
                    name: name.into(),
                    relation: entry["relation"].term(),
                    notes: entry["notes"].typed(),
                }),
            }
            let faction = if name == UNALIGNED { "" } else { name };
            let members = self.armies(&entry["armies"], &format!("factions[{index}].armies"));
            armies.extend(members.into_iter().map(|army| Army {
                faction: faction.into(),
                ..army
            }));
        }
        (factions, armies)
    }
}

fn read_room(object: &Value) -> Room {
    let relations = object["factionRelations"].as_object().into_iter().flatten();
    Room {
        relations: relations
            .map(|(name, relation)| (name_key(name), relation.term().unwrap_or_default()))
            .collect(),
        meters: Meters::default()
            .map(|meter, _| object["resources"][meter.id()].number().unwrap_or(0.0) as i8),
        recent_weather: object["weatherHistory"]
            .list()
            .iter()
            .take(MOST_PAST_WEATHER)
            .map(read_past)
            .collect(),
    }
}
