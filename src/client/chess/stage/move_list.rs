//! The list of moves, and the controls that scrub through them.

use bevy_egui::egui::{Align2, Rect, ScrollArea, Sense, Slider, Ui, vec2};

use super::{MoveLabel, Stage, latest};
use crate::chess::{Game, PerSide, Side, move_number};
use crate::client::chess::layout;
use crate::client::prelude::*;

const ROW_HEIGHT: f32 = 26.0;
const MIN_ROWS: f32 = 4.0;
const NUMBER_WIDTH: f32 = 24.0;

impl Stage {
    /// It grows with the game, up to `max_height`.
    pub fn move_list(&mut self, ui: &mut Ui, game: &Game, max_height: f32) {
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
                    let cells = move_row(ui, move_number(game.start().ply) + row as u32);
                    for side in Side::BOTH {
                        let index = 2 * row + 1 + side as usize - skipped;
                        let Some(turn) = game.turns().get(index).filter(|_| index > 0) else {
                            continue;
                        };
                        let label = MoveLabel {
                            is_viewed: index == viewed,
                            ..MoveLabel::new(turn, game.catalogue())
                        };
                        let cell = ui.interact(cells[side], ui.id().with(index), Sense::CLICK);
                        if label
                            .paint(ui, cell)
                            .named(format_args!("move:{index}"))
                            .clicked()
                        {
                            self.playback.jump(game, index);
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

/// Takes a row with the number of a full move, and returns the place for each side's half of it.
pub fn move_row(ui: &mut Ui, number: u32) -> PerSide<Rect> {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    let (font, colour) = (widgets::sans(12.0), ui.palette().dim);
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        number,
        font,
        colour,
    );
    let (white, black) = rect
        .with_min_x(rect.left() + NUMBER_WIDTH)
        .split_left_right_at_fraction(0.5);
    PerSide { white, black }
}
