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
