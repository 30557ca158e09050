//! Chess away from a game: the army builder, the position editor and the codex of units.

mod browser;
mod builder;
mod codex;
mod editor;
mod placing;

use bevy::prelude::*;

pub use builder::{build_an_army, build_unseen};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((builder::plugin, codex::plugin, editor::plugin));
}
