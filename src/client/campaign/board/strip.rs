//! The ruler's commanders in the chosen province, as a row of cards under the map.

use bevy_egui::egui::{Align2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};

use super::context::BoardContext;
use super::parts;
use crate::campaign::rules::units;
use crate::campaign::state::{CommanderId, Rank};
use crate::client::prelude::*;
use crate::client::settings::Keyboard;

/// It grows wider to hold its words.
const CARD: Vec2 = vec2(104.0, 76.0);

pub fn show(ui: &mut Ui, board: &mut BoardContext) {
    let present = board.present();
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| buttons(ui, board, &present));
        if present.is_empty() {
            ui.centered_and_justified(|ui| ui.caption("You have no commander in this province."));
            return;
        }
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().item_spacing.x = 6.0;
        let row = ScrollArea::horizontal()
            .id_salt(board.focus.province)
            .auto_shrink(false);
        row.show(ui, |ui| {
            for &id in &present {
                let card = card(ui, board, id);
                if card.clicked() {
                    pick(board, &present, id, ui.input(|input| input.modifiers));
                } else if board.focus.commanders == [id]
                    && ui.input(|input| !input.keys_down.is_empty())
                {
                    card.scroll_to_me(None);
                }
            }
        });
    });
}

fn buttons(ui: &mut Ui, board: &mut BoardContext, present: &[CommanderId]) {
    const WIDTH: f32 = 138.0;
    const GAP: f32 = 4.0;
    let idle: Vec<_> = board.idle().map(|actor| actor.id).collect();
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    ui.spacing_mut().button_padding.x = 4.0;
    let fired = |ui: &mut Ui, text: &str, key, width, is_enabled| {
        let size = vec2(width, (CARD.y - GAP) / 2.0);
        let button =
            ui.add_enabled_ui(is_enabled, |ui| ui.add_sized(size, egui::Button::new(text)));
        let button = button.inner.named_for(key);
        let button = button.on_hover_text(ui.keys_of(key));
        is_enabled && (button.clicked() || ui.pressed(key))
    };
    let next = format!("Next idle ({})", idle.len());
    if fired(ui, &next, Hotkey::NextIdle, WIDTH, !idle.is_empty()) {
        board.go_to_next_idle();
    }
    ui.horizontal(|ui| {
        let half = (WIDTH - GAP) / 2.0;
        if fired(ui, "All here", Hotkey::SelectAll, half, !present.is_empty()) {
            board.choose(present.to_vec());
        }
        if fired(ui, "All idle", Hotkey::SelectIdle, half, !idle.is_empty()) {
            board.choose(idle);
        }
    });
}

/// Ctrl adds one or takes it away, and Shift adds all up to it.
fn pick(board: &mut BoardContext, present: &[CommanderId], id: CommanderId, held: egui::Modifiers) {
    let before = &board.focus.commanders;
    let anchor = before.first().copied().unwrap_or(id);
    let is_chosen = |&other: &CommanderId| match (held.command, held.shift) {
        (true, _) => before.contains(&other) != (other == id),
        (_, true) => (anchor.min(id)..=anchor.max(id)).contains(&other),
        _ => other == id,
    };
    board.choose(present.iter().copied().filter(is_chosen).collect());
}

fn card(ui: &mut Ui, board: &BoardContext, id: CommanderId) -> Response {
    let (view, palette) = (board.view, ui.palette());
    let (commander, doing) = (&view[id], board.doing(id));
    let tone = if board.is_idle(id) {
        palette.accent
    } else {
        palette.dim
    };
    let lines = [
        (41.0, 12.5, &commander.name, palette.text),
        (57.0, 11.0, &doing, tone),
    ];
    let lines = lines.map(|(top, size, text, colour)| {
        (
            top,
            ui.painter()
                .layout_no_wrap(text.clone(), widgets::sans(size), colour),
        )
    });
    let width = lines
        .iter()
        .map(|(_, words)| words.size().x + 14.0)
        .fold(CARD.x, f32::max);
    let (rect, response) = ui.allocate_exact_size(vec2(width, CARD.y), Sense::click());
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter();
    let (fill, edge) = match (board.focus.commanders.contains(&id), response.hovered()) {
        (true, _) => (palette.tinted(palette.accent), palette.accent),
        (false, true) => (palette.raised, palette.dim),
        (false, false) => (palette.panel, palette.line),
    };
    painter.rect(rect, 8, fill, (1.0, edge), StrokeKind::Inside);
    let square = |at: Vec2, size| Rect::from_center_size(rect.min + at, Vec2::splat(size));
    let mut faded = painter.clone();
    faded.multiply_opacity(if commander.is_hidden { 0.5 } else { 1.0 });
    let body = square(vec2(width / 2.0, 23.0), 42.0);
    parts::unit_figure(view, &commander.body.kind).paint_in(&faded, body, board.colour);
    for (row, (path, level)) in (0u8..3).zip(units::paths(view, id).iter()) {
        let (sign, colour) = (
            square(vec2(12.0, 11.0 + 12.0 * f32::from(row)), 11.0),
            parts::path_colour(path),
        );
        parts::path_icon(path).paint(painter, sign, colour);
        painter.text(
            sign.right_center() + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            level,
            widgets::bold(10.5),
            colour,
        );
    }
    let troops = commander.troops().count();
    if troops > 0 {
        painter.text(
            rect.right_top() + vec2(-7.0, 4.0),
            Align2::RIGHT_TOP,
            troops,
            widgets::bold(13.0),
            palette.text,
        );
    }
    let badge = match commander.rank {
        Rank::God => Some(Icon("crown")),
        Rank::Prophet => Some(Icon("sunbeams")),
        Rank::Hero => Some(Icon("laurels")),
        Rank::Common => None,
    };
    if let Some(badge) = badge {
        badge.paint(
            painter,
            square(vec2(width - 14.0, 31.0), 15.0),
            palette.accent,
        );
    }
    for (top, words) in lines {
        let corner = rect.center_top() + vec2(-words.size().x / 2.0, top);
        painter.galley(corner, words, palette.text);
    }
    widgets::focus_ring(ui, &response);
    report::rect(ui, format_args!("commander:{}", id.0), rect);
    response.on_hover_ui(|ui| {
        ui.section(&commander.name);
        ui.label(format!("{} · {doing}", commander.body.kind));
        let command = Keyboard::of(ui).command();
        ui.caption(format!("{command}-click or Shift-click to select several."));
    })
}
