//! The realm at a glance, and the ways to all that concerns it as a whole.

use bevy_egui::egui::{Align2, Color32, Rect, Response, Sense, Ui, Vec2, vec2};

use super::context::BoardContext;
use super::lists::Lists;
use super::sheets::{self, Sheet};
use super::{Request, end_turn, parts, research};
use crate::campaign::rules::economy;
use crate::campaign::text;
use crate::client::prelude::*;

const HEIGHT: f32 = 44.0;

pub fn show(ui: &mut Ui, board: &mut BoardContext) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let end = widgets::primary(ui, "End turn").min_size(vec2(104.0, 36.0));
        if ui
            .add(end)
            .named("end-turn")
            .on_hover_text(ui.keys_of(Hotkey::EndTurn))
            .clicked()
            || ui.pressed(Hotkey::EndTurn)
        {
            end_turn::begin(board);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        doors(ui, board);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 15.0;
            figures(ui, board);
        });
    });
}

/// From right to left.
fn doors(ui: &mut Ui, board: &mut BoardContext) {
    if door(ui, Icon("archive-register"), "Lists", Hotkey::Lists) {
        board.focus.sheet = Some(Sheet::Lists(Lists::ticking(&board.focus.commanders)));
    }
    if door(ui, Icon("swap-bag"), "Hire", Hotkey::Mercenaries) {
        board.focus.sheet = Some(Sheet::Mercenaries);
    }
    if door(ui, Icon("shaking-hands"), "Realms", Hotkey::Realms) {
        board.focus.sheet = Some(Sheet::Realms(Default::default()));
    }
    if door(ui, Icon("spell-book"), "Rituals", Hotkey::SpellBook) {
        sheets::open_spell_book(board);
    }
    if door(ui, Icon("bookshelf"), "Research", Hotkey::Research) {
        board.focus.sheet = Some(Sheet::research());
    }
    if door(ui, Icon("scroll-unfurled"), "Reports", Hotkey::Reports) {
        board.requests.push(Request::Reports);
    }
}

/// An icon over a word. Returns whether it, or its key, was pressed.
fn door(ui: &mut Ui, icon: Icon, name: &str, key: Hotkey) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(57.0, HEIGHT), Sense::click());
    let (painter, palette) = (ui.painter(), ui.palette());
    if response.hovered() {
        painter.rect_filled(rect, 6, palette.raised);
    }
    let face = Rect::from_center_size(rect.center() - vec2(0.0, 8.0), Vec2::splat(22.0));
    icon.paint(painter, face, palette.text);
    painter.text(
        rect.center_bottom() - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        name,
        widgets::sans(11.5),
        palette.dim,
    );
    widgets::focus_ring(ui, &response);
    let response = response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .named_for(key);
    response.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key)
}

fn figures(ui: &mut Ui, board: &mut BoardContext) {
    let (view, ledger, palette) = (board.view, board.ledger, ui.palette());
    let realm = &view[board.realm];
    let emblem = (parts::emblem(view, board.realm), board.colour);
    gauge(
        ui,
        emblem,
        format!("Turn {}", view.turn),
        (&text::date(view), palette.dim),
    )
    .on_hover_text(&realm.nation);

    let balance = format!("{:+} a month", ledger.balance.total);
    let tone = if ledger.balance.total < 0 {
        palette.bad
    } else {
        palette.dim
    };
    gauge(
        ui,
        (Icon("two-coins"), palette.accent),
        realm.gold,
        (&balance, tone),
    )
    .on_hover_ui(|ui| {
        parts::sum(ui, "Gold each month", &ledger.balance);
        parts::sum(ui, "Upkeep", &ledger.upkeep);
    });
    gems(ui, board);

    let lesson = ledger.lessons.first();
    let studying = lesson.map_or_else(
        || "All known".into(),
        |lesson| format!("{} {}", lesson.school, lesson.level),
    );
    let tone = if ledger.research.total > 0 {
        palette.dim
    } else {
        palette.accent
    };
    gauge(
        ui,
        (Icon("open-book"), palette.magic),
        ledger.research.total,
        (&studying, tone),
    )
    .on_hover_ui(|ui| {
        parts::sum(ui, "Research each month", &ledger.research);
        if let Some(lesson) = lesson {
            ui.fact(&studying, research::due(lesson));
        }
    });

    let thrones = match view.religion.thrones_to_win {
        0 => ledger.thrones.total.to_string(),
        needed => format!("{} of {needed}", ledger.thrones.total),
    };
    gauge(
        ui,
        (Icon("stone-throne"), palette.accent),
        thrones,
        ("Thrones", palette.dim),
    )
    .on_hover_ui(|ui| {
        parts::sum(ui, "Levels of thrones claimed", &ledger.thrones);
        ui.caption(match view.religion.thrones_to_win {
            0 => "Only outlasting all other realms wins this game.",
            _ => "Claim enough of them, or outlast all other realms, to win.",
        });
    });
    gauge(
        ui,
        (Icon("candle-light"), palette.text),
        ledger.dominion.total,
        ("Dominion", palette.dim),
    )
    .on_hover_ui(|ui| {
        parts::sum(ui, "Strength of dominion", &ledger.dominion);
        ui.fact(
            "Your candles on the map",
            view.total_candles(board.realm).to_string(),
        );
    });
}

/// A sign, and beside it a figure over a few words.
fn gauge(
    ui: &mut Ui,
    (icon, colour): (Icon, Color32),
    figure: impl ToString,
    (words, tone): (&str, Color32),
) -> Response {
    const SIGN: f32 = 26.0;
    let text = ui.palette().text;
    let figure = ui
        .painter()
        .layout_no_wrap(figure.to_string(), widgets::bold(15.0), text);
    let words = ui
        .painter()
        .layout_no_wrap(words.to_owned(), widgets::sans(11.5), tone);
    let width = SIGN + 5.0 + figure.size().x.max(words.size().x);
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    icon.paint(
        ui.painter(),
        Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(SIGN), rect),
        colour,
    );
    ui.painter()
        .galley(rect.min + vec2(SIGN + 5.0, 4.0), figure, text);
    ui.painter()
        .galley(rect.min + vec2(SIGN + 5.0, 23.0), words, tone);
    response
}

/// What this month’s orders leave of each, four to a row.
fn gems(ui: &mut Ui, board: &BoardContext) {
    const CELL: Vec2 = vec2(40.0, 19.0);
    let (area, _) = ui.allocate_exact_size(CELL * vec2(4.0, 2.0), Sense::hover());
    let pledges = economy::pledged_gems(board.view, board.realm, None);
    for (place, (path, income)) in (0u8..).zip(&board.ledger.gems) {
        let cell = Rect::from_min_size(
            area.min + CELL * vec2(f32::from(place % 4), f32::from(place / 4)),
            CELL,
        );
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(cell));
        let held = board.view[board.realm].gems_of(*path);
        let pledged = pledges.get(path).copied().unwrap_or(0);
        report::rect(&ui, format_args!("gems:{path:?}"), cell);
        if held == 0 && income.total == 0 {
            ui.set_opacity(0.45);
        }
        parts::amount(
            &mut ui,
            parts::path_icon(*path),
            parts::path_colour(*path),
            held - pledged,
        )
        .on_hover_ui(|ui| {
            parts::sum(
                ui,
                &format!("{} each month", parts::gem_name(*path)),
                income,
            );
            ui.fact("In store", held.to_string());
            if pledged > 0 {
                ui.fact("This month’s orders will take", pledged.to_string());
                ui.fact("Left to spend", (held - pledged).to_string());
            }
        });
    }
}
