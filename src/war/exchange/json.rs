//! Reading the four JSON files: everything, armies, factions and history.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::json_battle::read_draft;
use super::json_file::{HISTORY, JsonFile};
use super::json_unread::{check_keys, compare};
use super::json_weather::{read_calendar, read_past, read_settings, read_weather};
use super::loose::{LooseValue, OUR_KEY};
use super::merge::replace_parts;
use super::{
    Content, FactionRow, Import, PassedOver, Problems, json_export, json_repeats, json_round,
};
use crate::files::{Document, Source};
use crate::war::game::PastWeather;
use crate::war::gm::{CampaignProgress, Meters};
use crate::war::roster::{MAX_ARMIES, UNALIGNED};
use crate::war::shared::Shared;
use crate::war::{
    Army, Battle, Calendar, Classes, Id, MAX_STAT, Note, Relation, Reveal, Role, Round, Settings,
    Sides, Term, War, Weather, name_key,
};

const LISTS: [&str; 3] = ["armies", "factions", HISTORY];
const OBJECTS: [&str; 4] = ["war", "weather", "settings", "battleDraft"];
const MAX_PAST_WEATHER: usize = 12;

/// The parts of a full export. One that is absent leaves the war's alone, except for the battle.
#[derive(Debug)]
pub struct ExportParts {
    pub classes: Classes,
    pub armies: Option<Vec<Army>>,
    pub factions: Option<Vec<FactionRow>>,
    pub history: Option<Vec<Shared<Round>>>,
    pub war_section: Option<WarSection>,
    pub weather: Option<(Weather, Calendar)>,
    pub settings: Option<Settings>,
    pub battle: Battle,
    pub campaign: Option<CampaignProgress>,
    pub journal: Option<Vec<Note>>,
}

impl ExportParts {
    pub fn is_only_history(&self) -> bool {
        self.history.is_some() && self.armies.is_none() && self.factions.is_none()
    }
}

#[derive(Debug)]
pub struct WarSection {
    /// By the key of the faction's name.
    pub relations: BTreeMap<String, Relation>,
    pub meters: Meters,
    pub recent_weather: Vec<PastWeather>,
}

pub fn read(source: &Source, known: &Classes) -> Result<Import, Problems> {
    source.limit_json_values(War::MAX_VALUES)?;
    let JsonFile { file, rounds } = JsonFile::parse(&source.text).map_err(|error| {
        source
            .error(format!("this is not valid JSON: {error}"))
            .at_line(error.line())
    })?;
    let present = check_parts(&file, source)?;
    let classes: Classes = file[OUR_KEY]["classes"].typed().unwrap_or_default();
    let mut reader = JsonReader {
        source,
        classes: known.with(&classes),
        ids: HashSet::new(),
        usual_reveal: match file[OUR_KEY]["version"].whole() {
            Some(1) => Reveal::Hidden,
            _ => Reveal::default(),
        },
        problems: Problems::default(),
        passed_over: PassedOver::default(),
    };

    // The smaller files are told from a partial full export by the stamps that they carry.
    let stamped = |key: &str| file.get(key).is_some();
    let content = match present[..] {
        ["armies"] if stamped("exportedAt") && !stamped("schemaVersion") => Content::Additions {
            factions: None,
            armies: reader.armies(&file["armies"], "armies"),
            classes,
        },
        ["factions"]
            if file["factions"].list().iter().any(Value::is_object)
                || stamped("exportedAt") && !stamped("updatedAt") =>
        {
            let (factions, armies) = reader.factions(&file["factions"]);
            Content::Additions {
                factions: Some(factions),
                armies,
                classes,
            }
        }
        _ => Content::Parts(Box::new(reader.parts(&file, rounds, classes))),
    };
    let mut passed_over = reader.passed_over;
    json_repeats::name(&source.text, &mut passed_over).map_err(|error| source.error(error))?;
    compare("", &file, &written_back(&content), &mut passed_over);
    reader.problems.or(Import {
        content,
        passed_over,
        warnings: Vec::new(),
    })
}

/// A full export of what was read, but for the long lists, whose readers answer for them.
fn written_back(content: &Content) -> Value {
    let mut war = War::default();
    match content {
        Content::Parts(parts) => {
            replace_parts(&mut war, parts, &mut Vec::new(), &mut PassedOver::default());
        }
        Content::Additions { classes, .. } => war.classes = classes.clone(),
        Content::Rows { .. } | Content::Whole(_) => {}
    }
    war.normalise();
    war.armies.clear();
    json_export::everything(&war)
}

fn check_parts(file: &Value, source: &Source) -> Result<Vec<&'static str>, Problems> {
    let mut problems = Problems::default();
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
            Value::Array(items) if part != HISTORY && items.len() > MAX_ARMIES => {
                problems.add(|| source.error(format!("{part}: there may be at most {MAX_ARMIES}")));
            }
            Value::Array(_) if LISTS.contains(&part) => {}
            Value::Object(_) if OBJECTS.contains(&part) => {}
            _ if LISTS.contains(&part) => {
                problems.add(|| source.error(format!("{part}: this must be a list")))
            }
            _ => problems.add(|| source.error(format!("{part}: this must be an object"))),
        }
    }
    problems.or(present)
}

pub struct JsonReader<'a> {
    source: &'a Source,
    pub classes: Classes,
    pub ids: HashSet<Id>,
    /// For an army that does not say how much the players see of it.
    pub usual_reveal: Reveal,
    pub problems: Problems,
    pub passed_over: PassedOver,
}

impl JsonReader<'_> {
    fn parts(
        &mut self,
        file: &Value,
        rounds: Vec<Option<String>>,
        classes: Classes,
    ) -> ExportParts {
        let ours = &file[OUR_KEY];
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
        ExportParts {
            classes,
            battle: ours["battle"]
                .typed()
                .filter(is_sound)
                .unwrap_or_else(draft),
            armies: file.get("armies").map(|list| self.armies(list, "armies")),
            factions: file
                .get("factions")
                .map(|list| self.listed_factions(list, &ours["factionNotes"])),
            history: file.get(HISTORY).map(|_| self.history(rounds)),
            war_section: file.get("war").map(|object| self.war_section(object)),
            weather: file
                .get("weather")
                .map(|object| (read_weather(object), read_calendar(object))),
            settings: file.get("settings").map(|_| read_settings(file)),
            campaign: ours["campaign"].typed(),
            journal: ours["journal"].typed(),
        }
    }

    pub fn problem(&mut self, place: &str, cause: impl std::fmt::Display) {
        self.problems
            .add(|| self.source.error(format!("{place}: {cause}")));
    }

    fn history(&mut self, entries: Vec<Option<String>>) -> Vec<Shared<Round>> {
        for index in (0..entries.len()).filter(|&index| entries[index].is_none()) {
            self.problem(&format!("{HISTORY}[{index}]"), "an entry must be an object");
        }
        let oldest_first = entries.into_iter().flatten().rev();
        oldest_first
            .map(|entry| json_round::read(entry, &self.classes).into())
            .collect()
    }

    /// The factions of a full export, which are usually bare names.
    fn listed_factions(&mut self, list: &Value, notes: &Value) -> Vec<FactionRow> {
        let mut factions = Vec::new();
        for (index, entry) in list.list().iter().enumerate() {
            let place = format!("factions[{index}]");
            let keys = ["name", "relation", "notes"];
            check_keys(&place, entry, &keys, &mut self.passed_over);
            let mut faction = self.faction(entry, &place);
            faction.notes = faction.notes.or_else(|| notes[&faction.name].typed());
            factions.push(faction);
        }
        factions
    }

    /// The factions of the factions JSON, and the armies in them.
    fn factions(&mut self, list: &Value) -> (Vec<FactionRow>, Vec<Army>) {
        let (mut factions, mut armies) = (Vec::new(), Vec::new());
        for (index, entry) in list.list().iter().enumerate() {
            let place = format!("factions[{index}]");
            let keys = ["name", "relation", "notes", "armies"];
            check_keys(&place, entry, &keys, &mut self.passed_over);
            let faction = Some(self.faction(entry, &place)).filter(|row| row.name != UNALIGNED);
            let name = faction.as_ref().map_or("", |faction| &faction.name);
            let members = self.armies(&entry["armies"], &format!("{place}.armies"));
            armies.extend(members.into_iter().map(|army| Army {
                faction: name.into(),
                ..army
            }));
            factions.extend(faction);
        }
        (factions, armies)
    }

    fn faction(&mut self, entry: &Value, place: &str) -> FactionRow {
        let name = entry.get("name").unwrap_or(entry).text();
        if name.is_empty() {
            self.problem(place, "a faction needs a name");
        }
        let notes = &entry["notes"];
        if !notes.is_string() && !notes.is_null() {
            self.problem(&format!("{place}.notes"), "this must be text");
        }
        FactionRow {
            name: name.into(),
            relation: self.relation(&entry["relation"], &format!("{place}.relation")),
            notes: notes.typed(),
        }
    }

    fn relation(&mut self, value: &Value, place: &str) -> Option<Relation> {
        let relation = match value {
            Value::Null => return None,
            Value::String(text) => Relation::read(text),
            other => Relation::parse(&other.to_string()),
        };
        relation.map_err(|cause| self.problem(place, cause)).ok()
    }

    fn war_section(&mut self, object: &Value) -> WarSection {
        let relations = object["factionRelations"].as_object().into_iter().flatten();
        let relation = |(name, value): (&String, &Value)| {
            let relation = self.relation(value, &format!("war.factionRelations.{name}"))?;
            Some((name_key(name), relation))
        };
        WarSection {
            relations: relations.filter_map(relation).collect(),
            meters: Meters::default()
                .map(|meter, _| object["resources"][meter.id()].number().unwrap_or(0.0) as i8),
            recent_weather: object["weatherHistory"]
                .list()
                .iter()
                .take(MAX_PAST_WEATHER)
                .map(read_past)
                .collect(),
        }
    }
}
