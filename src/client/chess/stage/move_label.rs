//! One move in a list or a line: its unit's picture, and a few words.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{CursorIcon, Rect, Response, TextFormat, Ui, Vec2, vec2};

use crate::chess::{Catalogue, Turn};
use crate::client::chess::board::paint_unit;
use crate::client::prelude::*;

const PADDING: f32 = 3.0;

pub struct MoveLabel<'a> {
    pub turn: &'a Turn,
    pub catalogue: &'a Catalogue,
    /// Such as `??`.
    pub sign: &'a str,
    pub is_viewed: bool,
    pub is_numbered: bool,
}

impl<'a> MoveLabel<'a> {
    /// The height of a move that runs on in a line with others.
    pub const CHIP_HEIGHT: f32 = 22.0;

    pub fn new(turn: &'a Turn, catalogue: &'a Catalogue) -> Self {
        Self {
            turn,
            catalogue,
            sign: "",
            is_viewed: false,
            is_numbered: false,
        }
    }

    /// What goes before the picture, and what goes after it.
    fn texts(&self, ui: &Ui) -> [std::sync::Arc<egui::Galley>; 2] {
        let palette = ui.palette();
        let number = if self.is_numbered {
            self.turn.number()
        } else {
            String::new()
        };
        let sign_colour = match self.sign.chars().next() {
            Some('?') => palette.bad,
            Some('!') => palette.good,
            _ => palette.dim,
        };
        let mut words = LayoutJob::default();
        words.append(
            &self.turn.notation(),
            0.0,
            TextFormat::simple(widgets::sans(13.0), palette.text),
        );
        words.append(
            self.sign,
            1.0,
            TextFormat::simple(widgets::bold(13.0), sign_colour),
        );
        [
            ui.painter()
                .layout_no_wrap(number, widgets::sans(12.0), palette.dim),
            ui.painter().layout_job(words),
        ]
    }

    pub fn chip_size(&self, ui: &Ui) -> Vec2 {
        let [number, words] = self.texts(ui).map(|text| text.size().x);
        vec2(
            number + Self::CHIP_HEIGHT + words + 2.0 * PADDING,
            Self::CHIP_HEIGHT,
        )
    }

    /// Fills the rectangle of `response`.
    pub fn paint(&self, ui: &Ui, response: Response) -> Response {
        let (rect, palette) = (response.rect, ui.palette());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter().with_clip_rect(rect);
        if self.is_viewed || response.hovered() {
            let fill = if self.is_viewed {
                palette.tinted(palette.accent)
            } else {
                palette.raised
            };
            painter.rect_filled(rect.shrink(1.0), 5, fill);
        }
        let [number, words] = self.texts(ui);
        let corner = rect.left_top() + vec2(PADDING + number.size().x, 0.0);
        let picture = Rect::from_min_size(corner, Vec2::splat(rect.height()));
        if let Some(played) = &self.turn.played
            && let Some(kind) = played
                .unit
                .as_ref()
                .and_then(|unit| self.catalogue.get(unit))
        {
            paint_unit(&painter, picture.shrink(1.0), kind, played.side);
        }
        for (left, text) in [(rect.left() + PADDING, number), (picture.right(), words)] {
            painter.galley(
                egui::pos2(left, rect.center().y - text.size().y / 2.0),
                text,
                palette.text,
            );
        }
        response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui(|ui| _ = ui.label(self.turn.describe()))
    }
}
