//! Ways of pointing at squares: arrows, circles, outlines and callouts.

use bevy_egui::egui::{Color32, Rect, Shape, Stroke, StrokeKind, vec2};

use super::Board;
use crate::chess::Square;
use crate::client::prelude::*;

const CALLOUT_WIDTH: f32 = 300.0;
const CALLOUT_MARGIN: egui::Vec2 = vec2(10.0, 6.0);

impl Board {
    /// An arrow, or a circle if both ends are one square. `weight` 1 is the usual thickness.
    pub fn paint_arrow(&self, from: Square, to: Square, colour: Color32, weight: f32) {
        let (cell, start) = (self.cell(), self.centre(from));
        if from == to {
            self.painter
                .circle_stroke(start, cell * 0.43, Stroke::new(cell * 0.07, colour));
            return;
        }
        let along = (self.centre(to) - start).normalized();
        let (width, tip) = (cell * 0.15 * weight, self.centre(to) - along * cell * 0.14);
        let neck = tip - along * width * 2.4;
        self.painter.line_segment(
            [start + along * cell * 0.26, neck],
            Stroke::new(width, colour),
        );
        let barb = along.rot90() * width * 1.5;
        self.painter.add(Shape::convex_polygon(
            vec![tip, neck + barb, neck - barb],
            colour,
            Stroke::NONE,
        ));
    }

    pub fn outline(&self, square: Square, colour: Color32) {
        self.painter.rect_stroke(
            self.square(square),
            0,
            Stroke::new(3.0, colour),
            StrokeKind::Inside,
        );
    }

    /// A heading and a sentence, beside a square and within the board.
    pub fn paint_callout(&self, square: Square, heading: &str, text: &str, colour: Color32) {
        let lay_out = |text: &str, font, colour| {
            self.painter
                .layout(text.to_owned(), font, colour, CALLOUT_WIDTH)
        };
        let heading = lay_out(heading, widgets::bold(12.0), colour);
        let text = lay_out(text, widgets::sans(14.0), self.palette.text);
        let size = vec2(
            heading.size().x.max(text.size().x),
            heading.size().y + text.size().y,
        ) + 2.0 * CALLOUT_MARGIN;
        let anchor = self.centre(square);
        let gap = (self.cell() + size.y) / 2.0 + 6.0;
        let towards_middle = if anchor.y < self.rect.center().y {
            gap
        } else {
            -gap
        };
        let room = self.rect.shrink2(size / 2.0 + vec2(4.0, 4.0));
        let bubble = Rect::from_center_size(room.clamp(anchor + vec2(0.0, towards_middle)), size);
        self.painter.rect(
            bubble,
            8,
            self.palette.panel,
            Stroke::new(1.5, colour),
            StrokeKind::Inside,
        );
        let corner = bubble.min + CALLOUT_MARGIN;
        self.painter
            .galley(corner + vec2(0.0, heading.size().y), text, colour);
        self.painter.galley(corner, heading, colour);
    }
}
