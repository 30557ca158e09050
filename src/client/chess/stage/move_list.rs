//! The list of moves, and the controls that scrub through them.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Slider, Ui, Vec2, vec2};

use super::wording::{describe, move_number, notation};
use super::{Stage, latest};
use crate::chess::{Game, Side};
use crate::client::chess::board::paint_unit;
use crate::client::chess::layout;
use crate::client::prelude::*;

const ROW_HEIGHT: f32 = 26.0;
const MIN_ROWS: f32 = 4.0;
const NUMBER_WIDTH: f32 = 24.0;

impl Stage {
    /// It grows with the game, up to `max_height`. `sign_of` gives a turn's annotation, such as `??`.
    pub fn move_list(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        max_height: f32,
        sign_of: impl Fn(usize) -> &'static str,
    ) {
        // If Black moves first, White's first cell stays empty.
        let skipped = usize::from(game.start().to_move() == Side::Black);
        let rows = (latest(game) + skipped).div_ceil(2);
        let rows_shown = (max_height / ROW_HEIGHT)
            .floor()
            .min(rows as f32)
            .max(MIN_ROWS);
        let height = rows_shown * ROW_HEIGHT;
        let mut area = ScrollArea::vertical()
            .id_salt("moves")
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        let viewed = self.playback.turn();
        if self.listed.replace(viewed) != Some(viewed) {
            let row = (viewed + skipped).saturating_sub(1) / 2;
            let last_page = (rows as f32 * ROW_HEIGHT - height).max(0.0);
            let first_row = row as f32 - (rows_shown / 2.0).floor();
            area = area.vertical_scroll_offset((first_row * ROW_HEIGHT).clamp(0.0, last_page));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW_HEIGHT, rows, |ui, visible| {
                if rows == 0 {
                    ui.weak("None yet.");
                }
                for row in visible {
                    let (rect, _) = ui.allocate_exact_size(
                        vec2(ui.available_width(), ROW_HEIGHT),
                        Sense::hover(),
                    );
                    let number = move_number(game.start().ply) as usize + row;
                    ui.painter().text(
                        rect.left_center(),
                        Align2::LEFT_CENTER,
                        number,
                        widgets::sans(12.0),
                        ui.palette().dim,
                    );
                    let (white, black) = rect
                        .with_min_x(rect.left() + NUMBER_WIDTH)
                        .split_left_right_at_fraction(0.5);
                    for (cell, turn) in [
                        (white, 2 * row + 1 - skipped),
                        (black, 2 * row + 2 - skipped),
                    ] {
                        if move_cell(ui, cell, game, turn, turn == viewed, sign_of(turn)) {
                            self.playback.jump(game, turn);
                        }
                    }
                }
            });
        });
    }

    /// First, Back, Next and Last, under a slider.
    pub fn scrubber(&mut self, ui: &mut Ui, game: &Game) {
        let (mut turn, last) = (self.playback.turn(), latest(game));
        ui.scope(|ui| {
            ui.spacing_mut().slider_width = ui.available_width();
            ui.spacing_mut().interact_size.y = 16.0;
            let slider = ui.add_enabled(
                last > 0,
                Slider::new(&mut turn, 0..=last.max(1)).show_value(false),
            );
            report::rect(ui, "scrubber", slider.rect);
            if slider.changed() {
                self.playback.jump(game, turn);
            }
        });
        let buttons = [
            (0, "First", Hotkey::FirstMove, turn > 0),
            (
                turn.saturating_sub(1),
                "Back",
                Hotkey::PreviousMove,
                turn > 0,
            ),
            (turn + 1, "Next", Hotkey::NextMove, turn < last),
            (usize::MAX, "Last", Hotkey::LastMove, turn < last),
        ];
        match layout::key_buttons(ui, &buttons) {
            Some(wanted) if wanted == turn + 1 => self.playback.forward(game),
            Some(wanted) => self.playback.jump(game, wanted),
            None => {}
        }
    }
}

/// Returns whether it was clicked.
fn move_cell(ui: &Ui, cell: Rect, game: &Game, index: usize, is_viewed: bool, sign: &str) -> bool {
    let Some((turn, played)) = game
        .turns()
        .get(index)
        .and_then(|turn| Some((turn, turn.played.as_ref()?)))
    else {
        return false;
    };
    let palette = ui.palette();
    let response = ui
        .interact(cell, ui.id().with(index), Sense::CLICK)
        .on_hover_text(describe(turn));
    let painter = ui.painter().with_clip_rect(cell);
    if is_viewed || response.hovered() {
        painter.rect_filled(
            cell.shrink(1.0),
            5,
            if is_viewed {
                palette.tinted(palette.accent)
            } else {
                palette.raised
            },
        );
    }
    if let Some(kind) = played
        .unit
        .as_ref()
        .and_then(|unit| game.catalogue().get(unit))
    {
        paint_unit(
            &painter,
            Rect::from_center_size(cell.left_center() + vec2(14.0, 0.0), Vec2::splat(24.0)),
            kind,
            played.side,
        );
    }
    let words = painter.text(
        cell.left_center() + vec2(28.0, 0.0),
        Align2::LEFT_CENTER,
        notation(turn),
        widgets::sans(13.0),
        palette.text,
    );
    painter.text(
        words.right_center() + vec2(2.0, 0.0),
        Align2::LEFT_CENTER,
        sign,
        widgets::bold(13.0),
        palette.bad,
    );
    response.clicked()
}
