//! The player's settings as they are stored, which a build with no window can check too.

use bevy::prelude::Resource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Document;

const VERSION: u32 = 2;

/// Only the window knows what keys there are, so it gives their type.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Settings", default, deny_unknown_fields)]
pub struct SettingsFile<Keys> {
    pub version: u32,
    pub ui_scale_percent: u16,
    pub animation_speed_percent: u16,
    /// No gliding, flashing, pulsing or shaking.
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub blood: bool,
    /// Battles leave out what is dear to draw without a graphics card.
    pub low_quality: bool,
    pub full_screen: bool,
    pub window: [u16; 2],
    pub effects_volume_percent: u16,
    pub ambience_volume_percent: u16,
    /// Cover the screen when players change seats.
    pub hand_over: bool,
    /// Ask for a second click before a chess move is made.
    pub confirm_moves: bool,
    /// Only those that the player has changed.
    pub keys: Keys,
}

impl<Keys: Default + DeserializeOwned> Document for SettingsFile<Keys> {
    const KIND: &'static str = "Settings";
    const VERSION: u32 = VERSION;
}

#[cfg(feature = "client")]
impl<Keys: Default + Serialize + DeserializeOwned> SettingsFile<Keys> {
    /// Every screen is laid out to fit this many points.
    pub const MIN_WINDOW: [f32; 2] = [1280.0, 720.0];

    pub fn store(home: &super::Home) -> super::Store<Self> {
        super::Store::at(home.settings("settings.ron"))
    }

    pub fn ui_scale(&self) -> f32 {
        f32::from(self.ui_scale_percent.clamp(75, 200)) / 100.0
    }

    /// How long an animation of `normal` seconds lasts: no time at all under reduced motion.
    pub fn seconds(&self, normal: f32) -> f32 {
        if self.reduced_motion {
            0.0
        } else {
            self.pause(normal)
        }
    }

    /// How long to leave something up to be read, which reduced motion does not shorten.
    pub fn pause(&self, normal: f32) -> f32 {
        normal * 100.0 / f32::from(self.animation_speed_percent.clamp(25, 400))
    }

    /// Takes over the fields in which `after` differs from `before`, and keeps its own others,
    /// which another open copy of the game may have set.
    pub fn adopt_changes(&mut self, before: &Self, after: &Self) {
        let fields = [&*self, before, after].map(serde_json::to_value);
        let [
            Ok(mut merged),
            Ok(before),
            Ok(serde_json::Value::Object(after)),
        ] = fields
        else {
            return;
        };
        for (field, value) in after
            .into_iter()
            .filter(|(field, value)| before[field] != *value)
        {
            merged[field] = value;
        }
        if let Ok(merged) = serde_json::from_value(merged) {
            *self = merged;
        }
        self.version = Self::VERSION;
    }
}

impl<Keys: Default> Default for SettingsFile<Keys> {
    fn default() -> Self {
        Self {
            version: VERSION,
            ui_scale_percent: 100,
            animation_speed_percent: 100,
            reduced_motion: false,
            colour_blind: false,
            blood: true,
            low_quality: false,
            full_screen: false,
            window: [1280, 800],
            effects_volume_percent: 70,
            ambience_volume_percent: 30,
            hand_over: true,
            confirm_moves: false,
            keys: Keys::default(),
        }
    }
}
