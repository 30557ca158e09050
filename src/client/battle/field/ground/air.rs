//! The light and the colours of the air, by weather, hour and magic.

use bevy_egui::egui::Color32;

use super::mesh::{Tint, solid, tint};
use super::noise::ramp;
use super::place::Place;
use super::recipe::{Mood, MoodKind, Recipes};
use crate::battle::{Light, Weather};
use crate::client::battle::field::frame::tint_of;

const MAX_ENCHANTMENTS: usize = 3;

/// The weather, the light and the time at one instant.
#[derive(Clone, Debug, Default)]
pub struct Ambience {
    pub weather: Weather,
    /// How far the weather has set in, from 0 to 1. Likewise the next two.
    pub onset: f32,
    pub wetness: f32,
    pub snowfall: f32,
    pub light: Light,
    /// The colour of each spell that holds the whole field.
    pub enchantments: Vec<Color32>,
    /// The time by which things drift. It stays at 0 under reduced motion.
    pub seconds: f32,
    /// Whether to draw what only adds polish.
    pub has_extras: bool,
}

impl Ambience {
    pub const RAINS: [Weather; 2] = [Weather::Rain, Weather::Storm];

    fn weather_mood(&self) -> Option<&'static Mood> {
        let kind = match self.weather {
            Weather::Clear => return None,
            Weather::Rain => MoodKind::Rain,
            Weather::Snow => MoodKind::Snow,
            Weather::Storm => MoodKind::Storm,
            Weather::Mist => MoodKind::Mist,
        };
        Some(&Recipes::built_in().moods[&kind])
    }

    fn dark_mood(&self) -> Option<&'static Mood> {
        let kind = match self.light {
            Light::Day => return None,
            Light::Night => MoodKind::Night,
            Light::Darkness => MoodKind::Darkness,
        };
        Some(&Recipes::built_in().moods[&kind])
    }

    /// The colours of the enchantments that show.
    pub fn magic(&self) -> impl Iterator<Item = Tint> {
        let colours = self.enchantments.iter().take(MAX_ENCHANTMENTS);
        colours.map(|&colour| tint_of(colour))
    }

    /// The colour of what light there is.
    pub fn daylight(&self) -> Color32 {
        let light = |mood: Option<&Mood>| mood.map_or(Tint::ONE, |mood| tint(mood.light));
        // Clouds take little more from a night.
        let overcast = self.onset * (1.0 - 0.6 * self.darkness());
        let natural =
            light(self.dark_mood()) * Tint::ONE.lerp(light(self.weather_mood()), overcast);
        solid((self.magic()).fold(natural, |light, magic| {
            light * Tint::ONE.lerp(magic / magic.max_element(), 0.08)
        }))
    }

    /// 1 by night, and 0 by day.
    pub fn darkness(&self) -> f32 {
        f32::from(self.light != Light::Day)
    }
}

/// The colours of the sky at one instant.
pub struct Air {
    /// From the zenith to the horizon.
    pub gradient: [Tint; 3],
    pub clouds: (Tint, f32),
    /// How much the weather hides, from 0 to 1.
    pub overcast: f32,
    pub fog: f32,
    /// The colour of the distance, before the daylight is multiplied in.
    pub haze: Tint,
}

impl Air {
    pub fn of(place: &Place, ambience: &Ambience) -> Self {
        let (recipe, climate) = (place.recipe(), place.climate());
        let mut gradient = recipe.sky.map(tint);
        let (seasonal, share) = place.season().horizon;
        gradient[2] =
            (gradient[2].lerp(tint(seasonal), share)).lerp(tint(climate.snow[1]), 0.5 * place.snow);
        let mut air = Self {
            gradient,
            clouds: (tint(recipe.clouds.0), recipe.clouds.1),
            overcast: 0.0,
            fog: if place.is_under_water { 0.7 } else { 0.0 },
            haze: Tint::ZERO,
        };
        if let Some(mood) = ambience.weather_mood() {
            air.blend(mood, ambience.onset);
            air.overcast = ambience.onset;
        }
        air.haze = air.gradient[2].lerp(air.gradient[1], if place.has_sky { 0.45 } else { 0.0 });
        match ambience.dark_mood() {
            Some(mood) if place.has_sky => air.blend(mood, 1.0 - 0.1 * air.overcast),
            Some(mood) => air.gradient = air.gradient.map(|colour| colour * tint(mood.light)),
            None => {}
        }
        for magic in ambience.magic() {
            let [zenith, middle, horizon] = air.gradient;
            air.gradient = [
                zenith.lerp(magic * 0.2, 0.6),
                middle.lerp(magic * 0.55, 0.45),
                horizon.lerp(magic, 0.4),
            ];
            air.clouds.0 = air.clouds.0.lerp(magic, 0.35);
            air.haze = air.haze.lerp(magic, 0.3);
        }
        air
    }

    fn blend(&mut self, mood: &Mood, share: f32) {
        for (own, colour) in self.gradient.iter_mut().zip(mood.sky) {
            *own = own.lerp(tint(colour), share);
        }
        let thickness = self.clouds.1.max(share * mood.clouds.1);
        self.clouds = (self.clouds.0.lerp(tint(mood.clouds.0), share), thickness);
        self.fog = self.fog.max(share * mood.fog);
    }

    /// The colour at a share of the way from the zenith down to the horizon.
    pub fn at(&self, share: f32) -> Tint {
        let [zenith, middle, horizon] = self.gradient;
        (zenith.lerp(middle, (share / 0.45).min(1.0))).lerp(horizon, ramp(share, 0.3, 0.9))
    }
}
