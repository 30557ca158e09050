//! A war: everything that is saved, and its file.

use std::collections::HashSet;
use std::{fmt, io};

use jiff::Timestamp;
use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::army::MAX_STAT;
use super::gm::{CampaignProgress, Meters};
use super::history::local_time;
use super::roster::MAX_ARMIES;
use super::shared::{Lines, Shared};
use super::terms::UnknownName;
use super::{
    Army, Battle, Calendar, Classes, Event, Faction, Id, MAX_ADVANTAGE, MAX_NEARBY_CAP,
    MAX_PHENOMENA_CHANCE, MAX_PHENOMENA_LOCK, Note, Refusal, Role, Round, Settings, Tag, Weather,
};
use crate::dice::Dice;
use crate::files::{self, Document, LoadError, Problem};

/// The largest war file or JSON export: some 25,000 or 10,000 rounds.
pub const MAX_WAR_BYTES: u64 = 256 << 20;
const RECENT_WEATHER: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct War {
    pub version: u32,
    pub name: String,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub classes: Classes,
    /// In alphabetical order.
    #[serde(default)]
    pub factions: Vec<Faction>,
    #[serde(default)]
    pub weather: Weather,
    #[serde(default)]
    pub calendar: Calendar,
    /// Newest first.
    #[serde(default)]
    pub recent_weather: Vec<PastWeather>,
    #[serde(default)]
    pub session: Session,
    #[serde(default)]
    pub meters: Meters,
    #[serde(default)]
    pub campaign: CampaignProgress,
    #[serde(default)]
    pub battle: Battle,
    // `War::write_lines` writes the three long lists, from the lines that their items remember.
    #[serde(default, skip_serializing, deserialize_with = "read_armies")]
    pub armies: Vec<Shared<Army>>,
    /// Oldest first, like `journal`.
    #[serde(default, skip_serializing)]
    pub history: Vec<Shared<Round>>,
    #[serde(default, skip_serializing)]
    pub journal: Vec<Shared<Note>>,
}

/// Stops at the limit, because an army can be three bytes of text and hundreds of memory.
fn read_armies<'de, D: Deserializer<'de>>(reader: D) -> Result<Vec<Shared<Army>>, D::Error> {
    struct Armies;

    impl<'de> Visitor<'de> for Armies {
        type Value = Vec<Shared<Army>>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of armies")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut armies = Vec::new();
            while let Some(army) = list.next_element()? {
                if armies.len() == MAX_ARMIES {
                    return Err(de::Error::custom(Refusal::TooManyArmies));
                }
                armies.push(army);
            }
            Ok(armies)
        }
    }

    reader.deserialize_seq(Armies)
}

/// An evening's play. It groups the history and counts its own turns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Session {
    /// Empty for old rounds that belong to no session.
    pub id: Id,
    pub started: Timestamp,
    pub turn: u32,
}

impl Session {
    pub fn start() -> Self {
        Self {
            id: Id::fresh(),
            started: Timestamp::now(),
            turn: 1,
        }
    }

    pub fn label(&self) -> String {
        match self.id.0.as_str() {
            "" => "Older history".into(),
            _ => format!(
                "Session of {}",
                local_time(self.started, "%-d %b %Y, %H:%M")
            ),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PastWeather {
    pub id: Id,
    pub at: Timestamp,
    pub weather: Weather,
    pub calendar: Calendar,
    pub battle_turn: u32,
}

impl Document for War {
    const KIND: &str = "War";
    /// Version 2 added [`Reveal::IfAllied`].
    const VERSION: u32 = 2;
    /// More than the game writes in [`MAX_WAR_BYTES`], in RON or in JSON.
    const MAX_VALUES: usize = 10_000_000;
}

impl War {
    pub fn new(name: &str) -> Self {
        Self {
            version: Self::VERSION,
            name: name.into(),
            session: Session::start(),
            ..Self::default()
        }
    }

    /// Reads a war file, and checks what its types cannot.
    pub fn load(source: &files::Source) -> Result<Self, LoadError> {
        let mut war = Self::parse(source)?;
        war.version = Self::VERSION;
        let on_table = Role::BOTH
            .into_iter()
            .filter_map(|role| war.battle.sides[role].army.as_ref());
        for army in war.armies.iter().map(|army| &**army).chain(on_table) {
            if war.classes.find(&army.class).is_none() {
                let known = war.classes.all().map(|class| class.id.as_str());
                let cause = UnknownName::new("class", army.class.as_str(), known);
                return Err(Problem::new(["class", army.class.as_str()], cause).locate(source));
            }
            if army.size.max(army.str) > MAX_STAT {
                let cause = format!("size and STR go up to {MAX_STAT}");
                return Err(Problem::new([&army.name], cause).locate(source));
            }
        }
        // A file written by hand may leave ids out, or repeat one.
        let mut ids = HashSet::from([Id::default()]);
        for army in &mut war.armies {
            if !ids.insert(army.id.clone()) {
                army.edit().id = Id::fresh();
            }
        }
        war.normalise();
        Ok(war)
    }

    /// Hands the war's file to `write` in pieces, each of whole lines.
    pub(super) fn write_lines(
        &self,
        lines: Lines,
        write: &mut dyn FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        fn list<T: Clone + Serialize>(
            name: &str,
            items: &[Shared<T>],
            lines: Lines,
            write: &mut dyn FnMut(&str) -> io::Result<()>,
        ) -> io::Result<()> {
            write(&format!("    {name}: [\n"))?;
            for item in items {
                let line = item.line(lines).map_err(io::Error::other)?;
                write(&["        ", &line, ",\n"].concat())?;
            }
            write("    ],\n")
        }
        let head = self.to_ron().map_err(io::Error::other)?;
        write(&head[..head.rfind(')').unwrap_or_default()])?;
        list("armies", &self.armies, lines, write)?;
        list("history", &self.history, lines, write)?;
        list("journal", &self.journal, lines, write)?;
        write(")\n")
    }

    /// Brings every number that came from a file into its range.
    pub fn normalise(&mut self) {
        let Self {
            weather, calendar, ..
        } = self;
        weather.intensity = weather.intensity.clamp(1, 3);
        weather.hour = weather.hour.min(23);
        if weather.tag != Tag::Phenomena {
            weather.clear_to(weather.tag);
        }
        calendar.turn = calendar.turn.max(1);
        calendar.turns_per_season = calendar.turns_per_season.max(1);
        calendar.phenomena_chance = calendar.phenomena_chance.min(MAX_PHENOMENA_CHANCE);
        calendar.phenomena_lock = calendar.phenomena_lock.min(MAX_PHENOMENA_LOCK);
        calendar.day_start = calendar.day_start.min(23);
        calendar.night_start = calendar.night_start.min(23);
        self.settings.nearby_cap = self.settings.nearby_cap.min(MAX_NEARBY_CAP);
        self.session.turn = self.session.turn.max(1);
        self.meters.add(Meters::default());
        for role in Role::BOTH {
            let orders = &mut self.battle.sides[role].orders;
            orders.advantage = orders.advantage.min(MAX_ADVANTAGE);
            orders.disadvantage = orders.disadvantage.min(MAX_ADVANTAGE);
        }
        self.add_named_factions();
    }

    pub(super) fn check_turn(&self) -> Result<(), Refusal> {
        if self.calendar.lock_weather {
            Err(Refusal::WeatherLocked)
        } else {
            Ok(())
        }
    }

    /// Begins the next turn, and settles its upkeep.
    pub(super) fn advance_turn(&mut self, dice: &mut Dice) -> Vec<Event> {
        self.session.turn = self.session.turn.saturating_add(1);
        self.calendar.advance(&mut self.weather, dice);
        let past = PastWeather {
            id: Id::fresh(),
            at: Timestamp::now(),
            weather: self.weather.clone(),
            calendar: self.calendar.clone(),
            battle_turn: self.session.turn,
        };
        self.recent_weather.insert(0, past);
        self.recent_weather.truncate(RECENT_WEATHER);
        let mut events = vec![Event::TurnBegan {
            turn: self.session.turn,
            season: self.calendar.season,
            weather: self.weather.clone(),
        }];
        events.extend(self.upkeep(dice));
        events
    }

    pub(super) fn new_session(&mut self, dice: &mut Dice) {
        self.session = Session::start();
        self.battle.clear();
        self.recent_weather.clear();
        self.calendar.restart(&mut self.weather, dice);
    }

    /// Sets out two armies with which to try the table.
    pub(super) fn load_example(&mut self) {
        for (role, army) in Role::BOTH.into_iter().zip(Army::examples()) {
            self.battle.load(role, army);
        }
    }
}
