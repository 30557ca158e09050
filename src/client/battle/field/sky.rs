//! The light of the day.

use bevy_egui::egui::Color32;

use super::looks::rgb;
use crate::battle::{Light, Scene, Weather};

/// The colour of what light there is.
pub(super) fn light(scene: &Scene) -> Color32 {
    let hour = match scene.light {
        Light::Day => Color32::WHITE,
        Light::Night => rgb(0x8c96cd),
        Light::Darkness => rgb(0x5f5a87),
    };
    let overcast = match scene.weather {
        Weather::Storm => rgb(0xb4bed2),
        Weather::Rain => rgb(0xeef2fa),
        Weather::Clear | Weather::Snow | Weather::Mist => Color32::WHITE,
    };
    hour * overcast
}
