//! A great battle from afar: each army as a mass of its colour, with its dead behind it.

use bevy_egui::egui::{Color32, Rect, pos2, vec2};

use super::Instant;
use super::canvas::{Canvas, Layer, Stamp};
use super::effects::Gesture;
use super::units::BLOOD;
use crate::battle::{Condition, Presence, Side};
use crate::client::battle::side_colour;

/// What a square shows. Of several, the last in this list wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Patch {
    Empty,
    Dead,
    Routing(Side),
    Held(Side),
    Struck(Side),
}

pub(super) fn paint(canvas: &mut Canvas, instant: &Instant, gestures: &[Gesture]) {
    let (field, lens) = (instant.playback.field(), canvas.lens);
    let mut patches = vec![Patch::Empty; (field.length * field.width) as usize];
    for (unit, gesture) in instant.scene.units.iter().zip(gestures) {
        let patch = match unit.presence {
            Presence::Fled => continue,
            Presence::Dead => Patch::Dead,
            _ if gesture.flash > 0.0 => Patch::Struck(unit.side),
            _ if unit.conditions.has(Condition::Routing) => Patch::Routing(unit.side),
            _ => Patch::Held(unit.side),
        };
        if field.contains(unit.square) {
            let (x, y) = unit.square.xy();
            let square = &mut patches[(x * field.width + y) as usize];
            *square = patch.max(*square);
        }
    }
    let colour = |side| side_colour(&instant.palette, side);
    // Ranks run down the columns, so one sprite for each run of like squares is a fraction of one each.
    for (x, column) in (0_u8..).zip(patches.chunks(field.width as usize)) {
        let mut top = pos2(x.into(), 0.0);
        for run in column.chunk_by(|above, below| above == below) {
            let size = vec2(1.0, run.len() as f32);
            let area = Rect::from_min_size(lens.to_window(top), size * lens.square());
            top.y += size.y;
            canvas.add(match run[0] {
                Patch::Empty => continue,
                Patch::Dead => Stamp::block(Layer::Fallen, area, BLOOD).faded(0.7),
                Patch::Routing(side) => Stamp::block(Layer::Units, area, colour(side)).faded(0.35),
                Patch::Held(side) => Stamp::block(Layer::Units, area, colour(side)),
                Patch::Struck(side) => Stamp::block(
                    Layer::Units,
                    area,
                    colour(side).lerp_to_gamma(Color32::WHITE, 0.7),
                ),
            });
        }
    }
}
