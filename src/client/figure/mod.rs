//! A unit as a picture, in any pose and at any size. See `docs/formats/figures.md`.

mod body;
mod skeleton;
#[cfg(test)]
mod tests;
mod widget;

use std::sync::Arc;

use tiny_skia::Transform;

pub use crate::battle::look::Pose;
use crate::battle::look::{FigureLibrary, Look};
use crate::battle::{Roster, Unit};
pub use crate::drawing::Picture;
use crate::drawing::{Ink, Sketch};
use crate::files::{Rgb, look_up};
use body::Body;
pub use widget::FigurePlacement;

/// A man's height, in the units that art is drawn in.
const MAN: f32 = 100.0;

/// What tells apart two figures of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dress {
    /// The side's colour.
    pub cloth: Rgb,
    /// Which soldier of its kind: each has a skin and hair a little lighter or darker.
    pub variant: u8,
}

impl Default for Dress {
    fn default() -> Self {
        Self {
            cloth: Ink::Cloth.colour(&Default::default()),
            variant: 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Figure {
    look: Arc<Look>,
    size: i32,
    /// The size of whoever sits on top, if it turns out to be mounted.
    rider_size: i32,
}

impl Figure {
    /// A unit from a battle's catalogue, which has its name filled in.
    pub fn of(unit: &Unit, roster: &Roster) -> Self {
        Self::called(&unit.name, unit, roster)
    }

    /// A unit by its key in a roster.
    pub fn named(key: &str, roster: &Roster) -> Option<Self> {
        let unit = look_up(&roster.units, key)?;
        let name = if unit.name.is_empty() {
            key
        } else {
            &unit.name
        };
        Some(Self::called(name, unit, roster))
    }

    fn called(name: &str, unit: &Unit, roster: &Roster) -> Self {
        let rider_size = unit.gear_size.filter(|&size| size < unit.size);
        Self {
            look: Arc::new(FigureLibrary::built_in().choose(name, unit, roster)),
            size: unit.size,
            rider_size: rider_size.map_or(2, |size| size.max(2).min(unit.size - 1)),
        }
    }

    /// A figure with no unit behind it, such as a class at the war table.
    pub fn from_look(look: &Look, size: i32) -> Self {
        let mut whole = Look::default();
        whole.cover(look, FigureLibrary::built_in());
        Self {
            look: Arc::new(whole),
            size,
            rider_size: 2,
        }
    }

    /// The same figure as a commander: a little taller, and cloaked if its back is free.
    pub fn commanding(&self) -> Self {
        let mut look = Look::clone(&self.look);
        look.parts.insert(0, "cloak".to_owned());
        look.scale = Some(look.scale.unwrap_or(100) * 112 / 100);
        self.with(look)
    }

    /// The same figure with its squad's banner, if it has a back to carry one on.
    pub fn with_banner(&self) -> Self {
        let mut look = Look::clone(&self.look);
        look.parts.push("banner".to_owned());
        self.with(look)
    }

    fn with(&self, look: Look) -> Self {
        Self {
            look: Arc::new(look),
            ..self.clone()
        }
    }

    /// How tall it stands, in men, with nothing in its hands.
    pub fn height(&self) -> f32 {
        let mut sketch = Sketch::new(0.0);
        let body = Body::of(self, Dress::default()).unarmed();
        body.sketch(&mut sketch, Pose::Stand, 0, Transform::identity());
        sketch.bounds().map_or(1.0, |area| -area.top() / MAN)
    }

    /// One frame, facing right, with no shadow.
    pub fn draw(&self, pose: Pose, frame: usize, dress: Dress, pixels_per_man: f32) -> Picture {
        let mut picture = self.sketch(pose, frame, dress, pixels_per_man).picture();
        if let Some(percent) = self.look.opacity {
            for channel in picture.pixmap.data_mut() {
                *channel = (u16::from(*channel) * percent.min(100) / 100) as u8;
            }
        }
        picture
    }

    fn sketch(&self, pose: Pose, frame: usize, dress: Dress, pixels_per_man: f32) -> Sketch {
        // Outlines grow more slowly than figures, so that small ones keep theirs.
        let mut sketch = Sketch::new(0.155 * pixels_per_man.sqrt() - 0.1);
        let scale = pixels_per_man / MAN;
        let place = Transform::from_scale(scale, scale);
        Body::of(self, dress).sketch(&mut sketch, pose, frame, place);
        sketch
    }
}
