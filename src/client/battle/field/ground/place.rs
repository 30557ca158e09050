//! All that decides how a battlefield looks before a blow is struck.

use bevy_egui::egui::{Pos2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::recipe::{Climate, Recipe, Recipes, SeasonRecipe, Setting};
use crate::battle::{Field, Level, Scenery, Season, Terrain, Venue, Weather};
use crate::files::Rgb;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub setting: Setting,
    pub field: Field,
    pub scenery: Vec<Scenery>,
    /// Whether it is open to the sun and the weather.
    pub has_sky: bool,
    pub is_under_water: bool,
    /// The share of the ground that lies under snow.
    pub snow: f32,
    season: Season,
    heat: f32,
    growth: f32,
}

impl Place {
    /// `weather` is the one in which the battle begins.
    pub fn of(level: &Level, field: Field, weather: Weather) -> Self {
        let is_under_water = level.terrain.is_under_water();
        let setting = match (level.venue, level.terrain) {
            (_, Terrain::Sea) => Setting::Sea,
            (_, Terrain::DeepSea) => Setting::DeepSea,
            (Venue::Arena, _) => Setting::Arena,
            (Venue::OtherPlane, _) => Setting::OtherPlane,
            (Venue::Void, _) => Setting::Void,
            (_, Terrain::Plain) => Setting::Plain,
            (_, Terrain::Farm) => Setting::Farm,
            (_, Terrain::Forest) => Setting::Forest,
            (_, Terrain::Mountain) => Setting::Mountain,
            (_, Terrain::Swamp) => Setting::Swamp,
            (_, Terrain::Waste) => Setting::Waste,
            (_, Terrain::Cave) => Setting::Cave,
        };
        let (has_sky, heat) = (level.has_sky(), level.scales.heat as f32);
        let wintry = f32::from(level.season == Season::Winter);
        let snowing = f32::from(weather == Weather::Snow);
        let snow = (0.35 * wintry - 0.33 * heat).max(0.0) + 0.4 * snowing;
        Self {
            setting,
            field,
            scenery: level.scenery.clone(),
            has_sky,
            is_under_water,
            snow: if has_sky { snow.min(1.0) } else { 0.0 },
            season: level.season,
            heat,
            growth: level.scales.growth as f32,
        }
    }

    pub fn recipe(&self) -> &'static Recipe {
        &Recipes::built_in().places[&self.setting]
    }

    pub fn climate(&self) -> &'static Climate {
        &Recipes::built_in().climate
    }

    /// Nothing is in leaf in deep snow, whatever the month.
    pub fn season(&self) -> &'static SeasonRecipe {
        let season = match self.season {
            _ if self.recipe().seasonal == 0.0 => Season::Summer,
            _ if self.is_frozen() => Season::Winter,
            season => season,
        };
        &Recipes::built_in().seasons[&season]
    }

    pub fn is_frozen(&self) -> bool {
        self.snow > 0.6
    }

    /// A colour of what grows, as the season and the scales have left it.
    pub fn weathered(&self, colour: Rgb) -> Rgb {
        let (tint, share) = self.season().floor;
        self.under_the_scales(colour.towards(tint, share * self.recipe().seasonal))
    }

    fn under_the_scales(&self, colour: Rgb) -> Rgb {
        let climate = self.climate();
        let share = |steps: f32, each: f32| steps.max(0.0) * each * self.recipe().seasonal;
        colour
            .towards(climate.lush, share(self.growth, 0.07))
            .towards(climate.blighted, share(-self.growth, 0.2))
            .towards(climate.parched, share(self.heat, 0.17))
    }

    pub fn leaves(&self) -> Vec<Rgb> {
        let leaves = match &self.season().leaves {
            none if none.is_empty() => &self.recipe().leaves,
            seasonal => seasonal,
        };
        (leaves.iter().map(|&leaf| self.under_the_scales(leaf))).collect()
    }

    /// The drawing that stands for one of the recipe's in this season.
    pub fn in_season(&self, drawing: &'static str) -> &'static str {
        (self.season().swaps.get(drawing)).map_or(drawing, String::as_str)
    }

    /// The ground's colour from afar.
    pub fn colour(&self) -> Rgb {
        let ground = self.weathered(self.recipe().floor[1]);
        ground.towards(self.climate().snow[0], self.snow)
    }

    /// How much larger scenery is drawn around a large field, so that it still shows from afar.
    pub fn enlargement(&self) -> f32 {
        self.stretch().x.max(1.0)
    }

    /// The size of the field, for that of the one on which levels give their places.
    pub fn stretch(&self) -> Vec2 {
        let size = |field: Field| vec2(field.length as f32, field.width as f32);
        size(self.field) / size(Field::STANDARD)
    }

    /// The middle of a square that a level names.
    pub fn locate(&self, (x, y): (i32, i32)) -> Pos2 {
        (vec2(x as f32 + 0.5, y as f32 + 0.5) * self.stretch()).to_pos2()
    }
}
