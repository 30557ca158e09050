//! A still picture of a deployment, drawn by egui so that it can sit inside a panel.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Color32, Painter, Rect, vec2};

use super::canvas::{Canvas, Glyph, Layer, Shape, Stamp};
use super::lens::middle;
use super::units::{FIGURE_ZOOM, stature};
use super::{Lens, crowd, ground};
use crate::battle::Setup;
use crate::client::battle::side_colour;
use crate::client::look::{Icon, Look};

/// Figures are drawn no smaller than at this zoom, even if they overlap.
const LEGIBLE_ZOOM: f32 = 17.0;

pub fn paint(painter: &Painter, setup: &Setup) {
    let (palette, deployment) = (painter.ctx().palette(), &setup.deployment);
    let mut squares: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut area = Rect::NOTHING;
    for unit in &deployment.units {
        squares
            .entry((unit.square.y, unit.square.x))
            .or_default()
            .push(unit);
        area.extend_with(middle(unit.square));
    }
    let lens = Lens::framing(painter.clip_rect(), area.expand2(vec2(3.0, 1.2)));
    let mut canvas = Canvas::new(lens, Color32::WHITE);
    ground::paint(&mut canvas, &setup.level, deployment.field);
    for units in squares.values() {
        for (rank, unit) in (0..).zip(units) {
            let (squad, kind) = (
                &deployment.squads[unit.squad.0 as usize],
                &setup.units[unit.kind],
            );
            let (at, colour) = (middle(unit.square), side_colour(&palette, squad.party.side));
            if lens.zoom < FIGURE_ZOOM * 0.8 {
                canvas.add(Stamp::block(
                    Layer::Units,
                    Rect::from_center_size(lens.to_window(at), lens.square()),
                    colour,
                ));
                break;
            }
            let at = lens.to_window(at + crowd::seat(unit.square, rank, units.len() as u8));
            let size = stature(kind.size, squad.is_commander) * lens.zoom.max(LEGIBLE_ZOOM);
            canvas.add(Stamp::new(Layer::Units, Icon(&kind.icon), at, size, colour));
        }
    }
    painter.rect_filled(lens.view, 0, canvas.backdrop);
    canvas.stamps.sort_by_key(|stamp| stamp.layer);
    for stamp in &canvas.stamps {
        let (area, colour) = (
            Rect::from_center_size(stamp.at, stamp.size),
            stamp.colour.gamma_multiply(stamp.opacity),
        );
        match stamp.glyph {
            Glyph::Icon(icon) => icon.paint_outlined(
                painter,
                area,
                colour,
                Color32::BLACK.gamma_multiply(stamp.opacity),
            ),
            Glyph::Shape(Shape::Block) => _ = painter.rect_filled(area, 0, colour),
            Glyph::Shape(_) => {
                _ = painter.add(egui::Shape::ellipse_filled(
                    stamp.at,
                    stamp.size / 2.0,
                    colour,
                ))
            }
        }
    }
}
