//! Vector art as data: shapes, and the inks that they are drawn in.
//!
//! A man is 100 units tall. As in SVG, x runs to the right and y runs down.

mod ink;
#[cfg(feature = "client")]
mod sketch;

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::files::Document;
pub use ink::{Colours, Ink};
#[cfg(feature = "client")]
pub use sketch::{Picture, Sketch, parse_path};

/// One mark. Paths are written as in SVG.
#[derive(Clone, Debug, Deserialize)]
pub enum Shape {
    /// A path with an outline and three tones, lit from above.
    Solid(Ink, String),
    /// The same for an ellipse, by its centre and its two radii.
    Ball(Ink, f32, f32, f32, f32),
    /// A line of this width with an outline: a limb, a shaft or a horn.
    Rod(Ink, f32, String),
    /// A path in one tone, with no outline.
    Flat(Ink, String),
    /// The same for an ellipse.
    Dot(Ink, f32, f32, f32, f32),
    /// A line of this width with no outline.
    Line(Ink, f32, String),
    /// A path that hides this share of what is behind it.
    Sheer(Ink, f32, String),
    /// A light that fades from its centre to this radius.
    Glow(Ink, f32, f32, f32),
}

/// A file of drawings by name, each a list of shapes from back to front.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawings {
    #[serde(rename = "version")]
    _version: u32,
    pub drawings: BTreeMap<String, Vec<Shape>>,
}

impl Document for Drawings {
    const KIND: &'static str = "Drawings";
}
