//! Ways of pointing at squares: arrows, circles, outlines and callouts.

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::Board;
use crate::chess::{Square, Squares};
use crate::client::prelude::*;

/// The widths that a callout tries, in squares.
const CALLOUT_WIDTHS: [f32; 3] = [4.0, 3.0, 2.0];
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

    /// A heading and a sentence, as close to `near` as they can be without touching a square that
    /// is `taken`. If the board has no room, they go just above it.
    pub fn paint_callout(
        &self,
        near: Pos2,
        taken: Squares,
        heading: &str,
        text: &str,
        colour: Color32,
    ) {
        let lay_out = |squares: f32| {
            let width = squares * self.cell() - 2.0 * CALLOUT_MARGIN.x - 4.0;
            let heading =
                self.painter
                    .layout(heading.to_owned(), widgets::bold(12.0), colour, width);
            let text = self.painter.layout(
                text.to_owned(),
                widgets::sans(14.0),
                self.palette.text,
                width,
            );
            let size = vec2(
                heading.size().x.max(text.size().x),
                heading.size().y + text.size().y,
            );
            (size + 2.0 * CALLOUT_MARGIN, heading, text)
        };
        let blocked: Vec<_> = taken.map(|square| self.square(square)).collect();
        let on_the_board = CALLOUT_WIDTHS.into_iter().find_map(|squares| {
            let (size, heading, text) = lay_out(squares);
            Some((free_place(self.rect, &blocked, size, near)?, heading, text))
        });
        let (bubble, heading, text) = on_the_board.unwrap_or_else(|| {
            let (size, heading, text) = lay_out(8.0);
            let corner = self.rect.left_top() - vec2(0.0, size.y + 2.0);
            (Rect::from_min_size(corner, size), heading, text)
        });
        report::rect(self.painter.ctx(), "callout", bubble);
        let border = Stroke::new(1.5, colour);
        self.painter
            .rect(bubble, 8, self.palette.panel, border, StrokeKind::Inside);
        let corner = bubble.min + CALLOUT_MARGIN;
        self.painter
            .galley(corner + vec2(0.0, heading.size().y), text, colour);
        self.painter.galley(corner, heading, colour);
    }
}

/// The place on the board, nearest to `near`, where something of `size` touches nothing `blocked`.
fn free_place(board: Rect, blocked: &[Rect], size: egui::Vec2, near: Pos2) -> Option<Rect> {
    // The middles of squares, and the lines between them.
    let steps = || (1..16_u8).map(|step| f32::from(step) / 16.0);
    let centres = steps().flat_map(|x| steps().map(move |y| board.lerp_inside([x, y])));
    centres
        .map(|centre| Rect::from_center_size(centre, size))
        .filter(|place| board.contains_rect(*place))
        .filter(|place| blocked.iter().all(|square| !square.intersects(*place)))
        .min_by_key(|place| (place.distance_to_pos(near) + place.center().distance(near)) as u32)
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    #[test]
    fn a_callout_takes_the_nearest_gap_that_holds_it_or_none() {
        let board = Rect::from_min_size(Pos2::ZERO, vec2(640.0, 640.0));
        let rank =
            |row: u8| Rect::from_min_size(pos2(0.0, 80.0 * f32::from(row)), vec2(640.0, 80.0));
        let (blocked, near) = ([0, 1, 3, 4, 5, 7].map(rank), pos2(320.0, 440.0));
        let place = free_place(board, &blocked, vec2(200.0, 50.0), near);
        assert_eq!(place.unwrap().center(), rank(6).center());
        assert_eq!(free_place(board, &blocked, vec2(200.0, 90.0), near), None);
    }
}
