//! What the window asks of the system around it, which is a desktop or a browser's page.
//!
//! Both offer the same things. A button that one has no use for draws nothing there, so no screen asks
//! which it is on.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
use browser as system;
#[cfg(not(target_family = "wasm"))]
use desktop as system;

use serde::Serialize;

use crate::files::Document;
pub use system::{
    FilePicker, has_switch, link_button, my_files_button, publish_report, quit_button,
};

/// Something to share as an address of the page.
#[derive(Default, Serialize)]
pub struct Link {
    /// The text of a file, which is checked like any other when the link is opened.
    file: Option<String>,
    /// Seeds are text, as JavaScript's numbers are too short for them.
    seed: Option<String>,
    conquest: Option<String>,
}

impl Link {
    pub fn to_file(document: &(impl Document + Serialize)) -> Option<Self> {
        Some(Self {
            file: Some(document.to_ron().ok()?),
            ..Self::default()
        })
    }

    pub fn to_conquest(seed: u64) -> Self {
        Self {
            conquest: Some(seed.to_string()),
            ..Self::default()
        }
    }

    /// For a battle, which is then fought blow for blow as it was here.
    pub fn with_seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed.to_string()),
            ..self
        }
    }
}

/// The seed that a link gave for the battle in it. It lasts until that is opened.
#[derive(bevy::prelude::Resource)]
pub struct LinkedSeed(pub u64);
