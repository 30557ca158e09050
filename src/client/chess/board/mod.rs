//! The board as every chess screen draws it. It paints what it is given, and makes no moves.

mod canvas;
mod emblems;
mod markers;
mod pieces;
mod pointers;
mod statuses;

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Ui, Vec2, vec2};

use crate::chess::{Catalogue, Position, Side, Square};
use crate::client::prelude::*;
pub use canvas::{Canvas, Particle, particles, swell};
pub use emblems::Emblem;
pub use markers::{Occupant, paint_marker, paint_target_marker};
pub use pieces::{Pose, paint_death_square, paint_unit, show_unit, turns_left};
pub use statuses::{ICE, ROCK, VENOM};

pub const SELECTED: Color32 = Color32::from_rgb(0x7f, 0xa0, 0xbd);
/// For what is drawn on the squares, which are lighter than the panels.
pub const INK: Color32 = Color32::from_rgb(0x2a, 0x21, 0x17);

/// Where the board is in this frame, and which way up.
#[derive(Clone)]
pub struct Board {
    pub painter: Painter,
    pub rect: Rect,
    /// The side whose first rank is nearest the player.
    pub bottom: Side,
    palette: Palette,
}

impl Board {
    /// Paints the empty squares, as large as fits in the middle of `room`.
    pub fn new(ui: &Ui, room: Rect, bottom: Side) -> Self {
        let board = Self {
            painter: ui.painter().clone(),
            rect: Self::fit(room),
            bottom,
            palette: ui.palette(),
        };
        for square in Square::all() {
            board.tint(square, Color32::TRANSPARENT, 0.0);
            report::rect(ui, square, board.square(square));
        }
        board
    }

    /// Takes the rest of `ui` for a board that is only looked at, with a card for each unit.
    pub fn show(ui: &mut Ui, position: &Position, catalogue: &Catalogue, bottom: Side) -> Self {
        let (room, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let board = Self::new(ui, room, bottom);
        board.paint_position(position, catalogue);
        super::card::show_on_hover(ui, &board, position, catalogue);
        board
    }

    /// Squares are a whole number of points wide, so that their edges are sharp.
    pub fn fit(room: Rect) -> Rect {
        let size = Vec2::splat((room.size().min_elem() / 8.0).floor().max(1.0) * 8.0);
        Rect::from_min_size((room.center() - size / 2.0).round(), size)
    }

    /// The same board, on which nothing is painted outside `window`.
    pub fn clipped_to(&self, window: Rect) -> Self {
        Self {
            painter: self.painter.with_clip_rect(window),
            ..self.clone()
        }
    }

    /// The width of a square.
    pub fn cell(&self) -> f32 {
        self.rect.width() / 8.0
    }

    pub fn square(&self, square: Square) -> Rect {
        let (column, row) = self.turn(square.file(), square.rank());
        let corner = self.rect.min + vec2(column.into(), row.into()) * self.cell();
        Rect::from_min_size(corner, Vec2::splat(self.cell()))
    }

    pub fn centre(&self, square: Square) -> Pos2 {
        self.square(square).center()
    }

    pub fn square_at(&self, point: Pos2) -> Option<Square> {
        let place = (point - self.rect.min) / self.cell();
        let on_board = 0.0..8.0;
        if !(on_board.contains(&place.x) && on_board.contains(&place.y)) {
            return None;
        }
        let (file, rank) = self.turn(place.x as u8, place.y as u8);
        Square::new(file, rank)
    }

    /// Mixes a colour into a square, wholly if `strength` is 1. Call it before the pieces are painted.
    pub fn tint(&self, square: Square, colour: Color32, strength: f32) {
        let is_dark = (square.file() + square.rank()).is_multiple_of(2);
        let ground = if is_dark {
            self.palette.dark_square
        } else {
            self.palette.light_square
        };
        self.painter.rect_filled(
            self.square(square),
            0,
            ground.lerp_to_gamma(colour, strength),
        );
        self.paint_coordinates(square);
    }

    /// Everything that stands or lies on the squares.
    pub fn paint_position(&self, position: &Position, catalogue: &Catalogue) {
        self.paint_ground(position);
        for piece in &position.pieces {
            self.paint_piece(piece, catalogue, self.square(piece.at), 1.0);
        }
        self.paint_badges(position, catalogue, |_| true);
    }

    /// Converts a file and rank to a column and row of the screen, and back.
    fn turn(&self, across: u8, along: u8) -> (u8, u8) {
        match self.bottom {
            Side::White => (across, 7 - along),
            Side::Black => (7 - across, along),
        }
    }

    fn paint_coordinates(&self, square: Square) {
        let font = widgets::sans((self.cell() * 0.15).max(9.0));
        let (column, row) = self.turn(square.file(), square.rank());
        let corners = self.square(square).shrink2(vec2(3.0, 1.0));
        if column == 0 {
            self.painter.text(
                corners.left_top(),
                Align2::LEFT_TOP,
                square.rank() + 1,
                font.clone(),
                INK,
            );
        }
        if row == 7 {
            self.painter.text(
                corners.right_bottom(),
                Align2::RIGHT_BOTTOM,
                char::from(b'a' + square.file()),
                font,
                INK,
            );
        }
    }
}

/// A colour through which the ground shows. The window blends in linear light, where egui's own
/// translucent colours come out darker than both.
pub fn translucent(colour: Color32, opacity: f32) -> Color32 {
    let opacity = opacity.clamp(0.0, 1.0);
    let [red, green, blue, _] = colour.gamma_multiply(opacity.powf(1.0 / 2.2)).to_array();
    Color32::from_rgba_premultiplied(red, green, blue, (255.0 * opacity) as u8)
}

/// The colour of a side's bar and name.
pub fn side_colour(palette: &Palette, side: Side) -> Color32 {
    palette.sides[side as usize]
}

/// The colour of captures and threats on the squares.
pub fn danger_colour(is_colour_blind: bool) -> Color32 {
    if is_colour_blind {
        // Red and orange sink into brown squares for those who confuse them. This is far darker.
        Color32::from_rgb(0x2c, 0x14, 0x80)
    } else {
        Color32::from_rgb(0xc0, 0x1c, 0x1c)
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Rgba;

    use super::*;

    #[test]
    fn with_the_colour_blind_palette_danger_stands_out_by_its_darkness_alone() {
        let luminance = |colour: Color32| {
            let light = Rgba::from(colour);
            0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() + 0.05
        };
        let dark_square = Color32::from_rgb(0x9d, 0x7c, 0x56);
        assert!(luminance(dark_square) / luminance(danger_colour(true)) >= 3.0);
    }
}
