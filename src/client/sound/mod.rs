//! Sound: screens name what happened, and this plays it. With no device it does nothing.

#[cfg(feature = "sound")]
mod playback;
#[cfg(feature = "sound")]
mod synth;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>();
    #[cfg(feature = "sound")]
    if app.is_plugin_added::<bevy::audio::AudioPlugin>() {
        app.add_plugins(playback::plugin);
    }
}

/// Each has a recipe in `assets/sounds.ron`.
#[derive(
    Serialize, Deserialize, Message, Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter,
)]
pub enum Sound {
    Move,
    Capture,
    Refuse,
    ClockWarning,
    Blow,
    Parry,
    Arrow,
    Death,
    Horn,
    Spell,
    Fire,
    Frost,
    Thunder,
    Dice,
    Victory,
    Defeat,
    Draw,
}

/// Leaves audio out where nothing could play it, because ALSA would fill the terminal with errors.
pub(super) fn without_missing_device(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    #[cfg(feature = "sound")]
    if !playback::may_have_device() {
        return plugins.disable::<bevy::audio::AudioPlugin>();
    }
    plugins
}
