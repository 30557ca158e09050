//! What the conquest's screens share: armies on their two ranks, lives, the budget and opponents.

use std::cmp::Reverse;

use bevy_egui::egui::{Label, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use super::portrait::show_portrait;
use crate::chess::conquest::{LIVES, Place, Run, RunArmy};
use crate::chess::{Army, Catalogue, Kind, Side};
use crate::client::chess::board::paint_unit;
use crate::client::chess::card::Card;
use crate::client::prelude::*;

const CARD_WIDTH: f32 = 300.0;

pub fn kind_of(unit: &str) -> Option<Kind> {
    Catalogue::built_in().get(unit).cloned()
}

/// One kind for each family among some units, the dearest first.
pub fn kinds_of(units: &[String]) -> Vec<Kind> {
    let mut all: Vec<_> = units.iter().filter_map(|unit| kind_of(unit)).collect();
    all.sort_by_key(|kind| Reverse(kind.cost));
    let mut kinds: Vec<Kind> = Vec::new();
    for kind in all {
        if kinds.iter().all(|other| other.family != kind.family) {
            kinds.push(kind);
        }
    }
    kinds
}

fn explain_on_hover(response: Response, kind: &Kind) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_width(CARD_WIDTH);
        Card::of_kind(kind).show(ui);
    })
}

/// A unit on a light square, with its card when it is pointed at.
pub fn unit_tile(ui: &mut Ui, size: f32, kind: &Kind) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    ui.painter().rect_filled(rect, 5, ui.palette().dark_square);
    paint_unit(ui.painter(), rect, kind, Side::White);
    explain_on_hover(response, kind)
}

/// An army's two ranks, as the player will see them on the board.
pub fn ranks(ui: &mut Ui, width: f32, army: &RunArmy, side: Side) {
    let (cell, palette) = ((width / 8.0).floor(), ui.palette());
    let (rect, whole) = ui.allocate_exact_size(vec2(8.0, 2.0) * cell, Sense::hover());
    for at in Army::squares() {
        let (column, row) = match side {
            Side::White => (at.file(), 1 - at.rank()),
            Side::Black => (7 - at.file(), at.rank()),
        };
        let corner = rect.min + vec2(column.into(), row.into()) * cell;
        let square = Rect::from_min_size(corner, Vec2::splat(cell));
        let shades = [palette.light_square, palette.dark_square];
        ui.painter()
            .rect_filled(square, 0, shades[usize::from((column + row) % 2)]);
        if let Some(kind) = army.placed.get(&at).and_then(|unit| kind_of(unit)) {
            paint_unit(ui.painter(), square, &kind, side);
            explain_on_hover(
                ui.interact(square, whole.id.with(at), Sense::hover()),
                &kind,
            );
        }
    }
}

pub fn lives(ui: &mut Ui, run: &Run) {
    let palette = ui.palette();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for life in 0..LIVES {
            match life < run.lives() {
                true => Icon("crown").show(ui, 26.0, palette.accent),
                false => Icon("crowned-skull").show(ui, 26.0, palette.dim),
            };
        }
        ui.add_space(5.0);
        ui.weak(format!("{} of {LIVES} lives", run.lives()));
    });
}

pub fn budget(ui: &mut Ui, width: f32, run: &Run) {
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 3.0;
        let cost = run.army.cost();
        ui.fact("Budget used", format!("{cost} of {}", run.budget));
        let share = cost as f32 / run.budget.max(1) as f32;
        ui.meter(vec2(width, 8.0), share, ui.palette().sides[0]);
    });
}

/// Who an opponent is, and how well it plays.
pub fn introduce(ui: &mut Ui, size: f32, place: &Place) {
    let (palette, opponent) = (ui.palette(), &place.opponent);
    ui.horizontal(|ui| {
        show_portrait(ui, size, &opponent.portrait);
        ui.vertical(|ui| {
            ui.add(Label::new(RichText::new(&opponent.name).font(widgets::serif(23.0))).truncate());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                if opponent.boss {
                    ui.chip("Boss", palette.bad);
                }
                ui.chip(place.strength.label(), palette.sides[1])
                    .on_hover_text(place.strength.about());
                ui.chip(opponent.style.to_string(), palette.magic);
            });
            ui.caption(opponent.style.about());
        });
    });
}

/// The twist of a fight, if it has one.
pub fn twist(ui: &mut Ui, place: &Place) {
    let (palette, Some(twist)) = (ui.palette(), &place.twist) else {
        return;
    };
    widgets::inset(ui)
        .fill(palette.tinted(palette.magic))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                Icon(&twist.icon).show(ui, 22.0, palette.text);
                ui.label(RichText::new(&twist.name).font(widgets::serif(18.0)));
            });
            ui.label(RichText::new(&twist.about).size(13.0));
        });
}
