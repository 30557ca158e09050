//! Seasons, climate, and how the weather moves on after a round or a turn.

use serde::{Deserialize, Serialize};

use super::dice_ext::DiceExt;
use super::rules::RULES;
use super::terms::terms;
use super::weather::{SetBy, WildEvent};
use super::{Phenomenon, Subtype, Tag, Term, Weather, WeatherChange};
use crate::dice::Dice;

/// In percent, class boosts included.
pub const MAX_PHENOMENA_CHANCE: u32 = 25;
pub const MAX_PHENOMENA_LOCK: u32 = 20;

terms! {
    Season as "season" {
        Spring "spring" "Spring",
        Summer "summer" "Summer",
        Autumn "autumn" "Autumn",
        Winter "winter" "Winter",
    }
}

terms! {
    Climate as "climate" {
        Temperate "temperate" "Temperate",
        Arid "arid" "Arid",
        Polar "polar" "Polar",
        Tropical "tropical" "Tropical",
    }
}

terms! {
    Drift as "intensity drift" {
        Gradual "drift" "Drift",
        Random "random" "Random",
        Locked "locked" "Locked",
    }
}

/// Relative weights of the three ways that intensity can drift, in thousandths.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DriftWeights {
    pub down: u16,
    pub same: u16,
    pub up: u16,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calendar {
    pub season: Season,
    pub climate: Climate,
    pub turn: u32,
    pub turns_per_season: u32,
    pub lock_season: bool,
    pub lock_weather: bool,
    /// Whether the weather takes a step after each round.
    pub auto_advance: bool,
    pub phenomena: bool,
    /// In percent.
    pub phenomena_chance: u32,
    /// The lock that a new phenomenon starts with.
    pub phenomena_lock: u32,
    pub drift: Drift,
    pub drift_weights: DriftWeights,
    pub day_start: u8,
    pub night_start: u8,
}

impl Default for Calendar {
    fn default() -> Self {
        Self {
            season: Season::Spring,
            climate: Climate::Temperate,
            turn: 1,
            turns_per_season: 6,
            lock_season: false,
            lock_weather: false,
            auto_advance: true,
            phenomena: true,
            phenomena_chance: 2,
            phenomena_lock: 2,
            drift: Drift::Gradual,
            drift_weights: DriftWeights {
                down: 225,
                same: 550,
                up: 225,
            },
            day_start: 6,
            night_start: 18,
        }
    }
}

impl Calendar {
    pub fn steps_after_rounds(&self) -> bool {
        self.auto_advance && !self.lock_weather
    }

    /// Moves the weather on by an hour. Says whether a phenomenon began.
    pub fn battle_step(&self, weather: &mut Weather, boost: u32, rng: &mut Dice) -> bool {
        if !self.steps_after_rounds() {
            return false;
        }
        let mut began = false;
        if weather.is_held() {
            weather.lock -= 1;
            if weather.phenomenon == Some(Phenomenon::ElementalDisturbance) {
                weather.subtype = Some(rng.one_of(Subtype::ALL));
            }
        } else {
            began = self.try_phenomenon(weather, boost, rng);
            if !began {
                weather.clear_to(rng.one_of(&RULES.weather.next[&weather.tag]));
            }
        }
        weather.set_by = SetBy::Round;
        weather.hour = (weather.hour + 1) % 24;
        self.drift(weather, rng);
        began
    }

    /// Begins the next turn, with the season's weather.
    pub fn advance(&mut self, weather: &mut Weather, rng: &mut Dice) {
        self.turn = self.turn.saturating_add(1);
        if !self.lock_season && self.turn.is_multiple_of(self.turns_per_season) {
            self.season = Season::ALL[(self.season as usize + 1) % Season::ALL.len()];
        }
        if !weather.is_held() && !self.try_phenomenon(weather, 0, rng) {
            weather.clear_to(self.seasonal_tag(rng));
        }
        self.finish_turn(weather, rng);
    }

    /// Goes back to turn 1 under fresh, ordinary weather.
    pub fn restart(&mut self, weather: &mut Weather, rng: &mut Dice) {
        self.turn = 1;
        weather.lock = 0;
        if !self.lock_weather {
            *weather = Weather {
                tag: self.seasonal_tag(rng),
                ..Weather::default()
            };
            self.finish_turn(weather, rng);
        }
    }

    fn seasonal_tag(&self, rng: &mut Dice) -> Tag {
        let tag = rng.one_of(&RULES.weather.seasons[&self.season].tags);
        RULES.weather.climates[&self.climate]
            .get(&tag)
            .copied()
            .unwrap_or(tag)
    }

    fn finish_turn(&self, weather: &mut Weather, rng: &mut Dice) {
        self.drift(weather, rng);
        let (first, last) = RULES.weather.seasons[&self.season].hours;
        weather.hour = first - 1 + rng.face(last - first + 1);
        weather.set_by = SetBy::Turn;
    }

    fn try_phenomenon(&self, weather: &mut Weather, boost: u32, rng: &mut Dice) -> bool {
        let chance = self
            .phenomena_chance
            .saturating_add(boost)
            .min(MAX_PHENOMENA_CHANCE);
        let begins = self.phenomena && rng.roll(100) <= chance;
        if begins {
            weather.begin(rng.one_of(Phenomenon::ALL), rng);
            weather.lock = self.phenomena_lock;
        }
        begins
    }

    fn drift(&self, weather: &mut Weather, rng: &mut Dice) {
        let DriftWeights { down, same, up } = self.drift_weights;
        let [down, same, up] = [down, same, up].map(u32::from);
        weather.intensity = match self.drift {
            Drift::Random => rng.face(3),
            Drift::Gradual if down + up > 0 => match rng.roll(down + same + up) {
                roll if roll <= down => (weather.intensity - 1).max(1),
                roll if roll <= down + same => weather.intensity,
                _ => (weather.intensity + 1).min(3),
            },
            Drift::Gradual | Drift::Locked => weather.intensity,
        };
    }
}

impl Weather {
    fn is_held(&self) -> bool {
        self.phenomenon.is_some() && self.lock > 0
    }

    /// Starts a phenomenon, with its subtype or event. The lock is left as it is.
    pub fn begin(&mut self, phenomenon: Phenomenon, rng: &mut Dice) {
        self.tag = Tag::Phenomena;
        self.phenomenon = Some(phenomenon);
        self.subtype =
            (phenomenon == Phenomenon::ElementalDisturbance).then(|| rng.one_of(Subtype::ALL));
        self.event = (phenomenon == Phenomenon::WildMagicStorm).then(|| {
            let events = &RULES.weather.wild_events[usize::from(self.intensity - 1)];
            let roll = rng.roll(events.die);
            let row = (roll - 1) as usize * events.titles.len() / events.die as usize;
            let table_id = format!("intensity-{}", self.intensity);
            WildEvent {
                title: events.titles[row].clone(),
                text: String::new(),
                id: format!("{table_id}-{}", row + 1),
                table_id,
                table_label: format!("{} wild magic", self.intensity_name()),
                die: events.die,
                roll,
            }
        });
    }

    pub fn change(&mut self, change: WeatherChange, rng: &mut Dice) {
        match change {
            WeatherChange::Tag(tag) => self.choose(tag, rng),
            WeatherChange::Phenomenon(phenomenon) => self.begin(phenomenon, rng),
            WeatherChange::Subtype(subtype) => self.subtype = Some(subtype),
            WeatherChange::IntensityAndHour(intensity, hour) => {
                (self.intensity, self.hour) = (intensity, hour)
            }
        }
    }

    /// The GM picks a tag.
    pub fn choose(&mut self, tag: Tag, rng: &mut Dice) {
        self.set_by = SetBy::Hand;
        self.clear_to(tag);
        if tag == Tag::Phenomena {
            self.begin(Phenomenon::Ashfall, rng);
        }
    }
}
