//! Weather and light, natural and conjured.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::Fight;
use crate::battle::{Event, Level, Light, Terrain, Weather};
use crate::dice::Dice;
use crate::set::Set;

/// The weather and light as they are now, magic included.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sky {
    pub weather: Set<Weather>,
    pub light: Light,
}

impl Sky {
    pub fn natural(level: &Level, weather: Weather) -> Self {
        let lightless = matches!(level.terrain, Terrain::Cave | Terrain::DeepSea);
        Self {
            weather: [weather].into_iter().filter(|_| level.has_sky()).collect(),
            light: if lightless {
                level.light.max(Light::Night)
            } else {
                level.light
            },
        }
    }

    pub fn has(self, weather: Weather) -> bool {
        self.weather.has(weather)
    }

    /// Whether rain or snow is falling.
    pub fn is_wet(self) -> bool {
        self.weather
            .any([Weather::Rain, Weather::Snow, Weather::Storm])
    }

    /// The one weather to show.
    fn chief(self) -> Weather {
        let by_force = [Weather::Storm, Weather::Snow, Weather::Rain, Weather::Mist];
        by_force
            .into_iter()
            .find(|&weather| self.has(weather))
            .unwrap_or_default()
    }
}

/// The level's weather, or else a roll on its scales.
pub fn natural_weather(level: &Level, dice: &mut Dice) -> Weather {
    let scales = level.scales;
    match level.weather {
        _ if !level.has_sky() => Weather::Clear,
        Some(weather) => weather,
        None if dice.chance(-15 * scales.heat) => Weather::Snow,
        None if (0..=2).contains(&scales.heat) && dice.chance(5 + 5 * scales.growth) => {
            Weather::Rain
        }
        None => Weather::Clear,
    }
}

impl Fight<'_> {
    /// Sets what magic adds to the natural sky. Daylight cancels darkness; otherwise the worst counts.
    pub fn set_sky(&mut self, conjured: Set<Weather>, light: Option<Light>) {
        let mut sky = Sky::natural(&self.setup().level, *self.weather);
        sky.weather = sky.weather.iter().chain(conjured.iter()).collect();
        sky.light = light.map_or(sky.light, |light| {
            if light == Light::Day {
                light
            } else {
                light.max(sky.light)
            }
        });
        if sky != *self.sky {
            *self.sky = sky;
            self.announce_sky();
            self.for_each_on_field(|fight, unit| fight.update_profile(unit, |_| {}));
        }
    }

    pub(super) fn announce_sky(&mut self) {
        let sky = *self.sky;
        self.log(|| Event::Sky {
            weather: sky.chief(),
            light: sky.light,
        });
    }
}
