//! The weather at one moment, and what the rules ask of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::class::{Hours, WeatherPreference};
use super::terms::terms;
use super::{Calendar, Element};

terms! {
    Tag as "weather" {
        Clear "CLEAR" "Clear",
        Cloudy "CLOUDY" "Cloudy",
        HeavyClouds "HEAVY_CLOUDS" "Heavy clouds",
        Fog "FOG" "Fog",
        Rain "RAIN" "Rain",
        Downpour "DOWNPOUR" "Downpour",
        Wind "WIND" "High winds",
        Thunderstorm "THUNDERSTORM" "Thunderstorm",
        Cold "COLD" "Freezing",
        Snow "SNOW" "Snow",
        Blizzard "BLIZZARD" "Blizzard",
        Dry "DRY" "Dry",
        Heat "HEAT" "Scorching heat",
        Smog "SMOG" "Ash haze",
        Phenomena "PHENOMENA" "Phenomenon",
    }
}

terms! {
    Phenomenon as "phenomenon" {
        Ashfall "ASHFALL" "Ashfall",
        SolarEclipse "SOLAR_ECLIPSE" "Solar eclipse",
        StrangeLights "STRANGE_LIGHTS" "Strange lights",
        MeteorShower "METEOR_SHOWER" "Meteor shower",
        MalevolentStorm "MALEVOLENT_STORM" "Malevolent storm",
        WildMagicStorm "WILD_MAGIC_STORM" "Wild magic storm",
        MagneticStorm "MAGNETIC_STORM" "Magnetic storm",
        ElementalDisturbance "ELEMENTAL_DISTURBANCE" "Elemental disturbance",
    }
}

terms! {
    /// The kind of an elemental disturbance. The second ten count double.
    Subtype as "subtype" {
        Acid "Acid" "Acid",
        Cold "Cold" "Cold",
        Fire "Fire" "Fire",
        Lightning "Lightning" "Lightning",
        Thunder "Thunder" "Thunder",
        Radiant "Radiant" "Radiant",
        Force "Force" "Force",
        Necrotic "Necrotic" "Necrotic",
        Poison "Poison" "Poison",
        Psychic "Psychic" "Psychic",
        Corrosive "Corrosive" "Corrosive",
        Cryo "Cryo" "Cryo",
        Electricity "Electricity" "Electricity",
        Plasma "Plasma" "Plasma",
        Sonic "Sonic" "Sonic",
        Drain "Drain" "Drain",
        Sludge "Sludge" "Sludge",
        Rad "Rad" "Rad",
        Antimatter "Antimatter" "Antimatter",
        Exotic "Exotic" "Exotic",
    }
}

impl Subtype {
    pub fn element(self) -> Element {
        match self {
            Self::Acid | Self::Corrosive => Element::Acid,
            Self::Cold | Self::Cryo => Element::Cold,
            Self::Fire | Self::Plasma => Element::Fire,
            Self::Lightning | Self::Electricity => Element::Lightning,
            Self::Thunder | Self::Sonic => Element::Thunder,
            Self::Radiant | Self::Rad => Element::Radiant,
            Self::Force | Self::Antimatter | Self::Exotic => Element::Force,
            Self::Necrotic | Self::Drain => Element::Necrotic,
            Self::Poison | Self::Sludge => Element::Poison,
            Self::Psychic => Element::Psychic,
        }
    }

    pub fn multiplier(self) -> i32 {
        if self < Self::Corrosive { 1 } else { 2 }
    }
}

terms! {
    /// What last set the tag.
    SetBy as "weather source" {
        Hand "manual" "By hand",
        Round "battle-step" "After a round",
        Turn "turn-random" "A new turn",
    }
}

/// What a wild magic storm brings, for the GM to narrate. It changes no number.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WildEvent {
    pub title: String,
    pub text: String,
    pub id: String,
    pub table_id: String,
    pub table_label: String,
    pub die: u32,
    pub roll: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weather {
    pub tag: Tag,
    /// 1 to 3.
    pub intensity: u8,
    pub hour: u8,
    pub phenomenon: Option<Phenomenon>,
    pub subtype: Option<Subtype>,
    pub event: Option<WildEvent>,
    /// How many more battle steps the phenomenon is sure to outlast.
    pub lock: u32,
    pub set_by: SetBy,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            tag: Tag::Clear,
            intensity: 1,
            hour: 12,
            phenomenon: None,
            subtype: None,
            event: None,
            lock: 0,
            set_by: SetBy::Hand,
        }
    }
}

impl Weather {
    pub const INTENSITIES: [&str; 3] = ["Low", "Strong", "Extreme"];

    /// Sets an ordinary tag, which ends any phenomenon.
    pub fn clear_to(&mut self, tag: Tag) {
        *self = Self {
            tag,
            intensity: self.intensity,
            hour: self.hour,
            set_by: self.set_by,
            ..Self::default()
        };
    }

    /// What an army that brings heat does to the weather. Says whether anything changed.
    pub fn force_heat(&mut self) -> bool {
        let forced = !matches!(self.tag, Tag::Clear | Tag::Dry | Tag::Heat);
        if forced {
            self.clear_to(Tag::Heat);
        }
        forced
    }

    pub fn conditions(&self, calendar: &Calendar) -> Conditions {
        Conditions {
            tag: self.tag,
            phenomenon: self.phenomenon.filter(|_| self.tag == Tag::Phenomena),
            subtype: self.subtype.unwrap_or_default(),
            intensity: self.intensity.into(),
            day: (calendar.day_start..calendar.night_start).contains(&self.hour),
        }
    }

    pub fn intensity_name(&self) -> &'static str {
        Self::INTENSITIES[usize::from(self.intensity - 1)]
    }

    pub fn name(&self) -> String {
        match (self.phenomenon, self.subtype) {
            (Some(phenomenon), Some(subtype)) => format!("{phenomenon} ({subtype})"),
            (Some(phenomenon), None) => phenomenon.to_string(),
            (None, _) => self.tag.to_string(),
        }
    }
}

impl fmt::Display for Weather {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}, {} intensity, {:02}:00",
            self.name(),
            self.intensity_name().to_lowercase(),
            self.hour
        )
    }
}

/// All of the weather that a pool depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Conditions {
    pub tag: Tag,
    pub phenomenon: Option<Phenomenon>,
    pub subtype: Subtype,
    pub intensity: i32,
    pub day: bool,
}

impl Conditions {
    /// An eclipse by day is both day and dark.
    pub fn is_dark(self) -> bool {
        !self.day || self.phenomenon == Some(Phenomenon::SolarEclipse)
    }

    pub fn is_sunlit(self) -> bool {
        use Phenomenon::{Ashfall, MeteorShower, SolarEclipse, StrangeLights};
        self.day
            && !matches!(
                self.tag,
                Tag::HeavyClouds | Tag::Fog | Tag::Smog | Tag::Blizzard
            )
            && !matches!(
                self.phenomenon,
                Some(Ashfall | SolarEclipse | StrangeLights | MeteorShower)
            )
    }

    /// The ordinary tags that the phenomenon resembles.
    pub fn implied(self) -> &'static [Tag] {
        self.phenomenon
            .map_or(&[], |phenomenon| &phenomenon.rules().implies)
    }

    /// Whether any of a class's preferences fits this weather, or one of the tags in `also`.
    pub fn suits(self, preferences: &[WeatherPreference], also: &[Tag]) -> bool {
        preferences.iter().any(|&WeatherPreference(tag, hours)| {
            let in_hours = match hours {
                Hours::Always => true,
                Hours::Day => self.day,
                Hours::Dark => self.is_dark(),
            };
            in_hours && tag.is_none_or(|tag| tag == self.tag || also.contains(&tag))
        })
    }
}
