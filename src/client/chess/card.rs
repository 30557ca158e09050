//! A unit's card: who it is, its move diagram, its state and its rules.

use std::cmp::Reverse;

use bevy_egui::egui::{Label, Rect, RichText, Sense, Ui, Vec2, vec2};

use super::board::{Board, Emblem, paint_marker, paint_unit, show_unit, turns_left};
use crate::chess::{
    Ability, Action, Armour, Army, Catalogue, Diagram, Kind, MoveMap, Offset, Piece, Position,
    Side, readable,
};
use crate::client::prelude::*;
use crate::text::counted;

const TOOLTIP_WIDTH: f32 = 300.0;
const DIAGRAM_SIZE: f32 = 225.0;
/// Small maps get a margin of empty cells, and so keep the same scale.
const MIN_REACH: i8 = 3;

#[derive(Clone, Copy)]
pub struct Card<'a> {
    kind: &'a Kind,
    piece: Option<&'a Piece>,
    /// The way that the diagram faces: White is up.
    facing: Side,
}

impl<'a> Card<'a> {
    /// A unit as it is recruited.
    pub fn of_kind(kind: &'a Kind) -> Self {
        Self {
            kind,
            piece: None,
            facing: Side::White,
        }
    }

    /// A unit in play, facing as it does on a board with `bottom` nearest.
    pub fn of_piece(piece: &'a Piece, kind: &'a Kind, bottom: Side) -> Self {
        let facing = if piece.side == bottom {
            Side::White
        } else {
            Side::Black
        };
        Self {
            piece: Some(piece),
            facing,
            ..Self::of_kind(kind)
        }
    }

    /// The whole card. It can be tall, so put it in a scroll area.
    pub fn show(self, ui: &mut Ui) {
        self.heading(ui);
        self.diagram(ui);
        self.rules(ui, None);
    }

    pub fn heading(self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            show_unit(ui, 62.0, self.kind, self.side());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add_space(6.0);
                let name = readable(&self.kind.name);
                let size = if name.len() > 13 { 20.0 } else { 25.0 };
                ui.add(Label::new(RichText::new(name).font(widgets::serif(size))).truncate());
                let worth = match self.piece {
                    Some(piece) if piece.value != self.kind.cost => {
                        format!("value {}, was {}", piece.value, self.kind.cost)
                    }
                    Some(piece) => format!("value {}", piece.value),
                    None => format!("cost {}", self.kind.cost),
                };
                ui.weak(format!("{:?} · {worth}", self.kind.class));
            });
        });
        if let Some(piece) = self.piece {
            self.state(ui, piece);
        }
    }

    fn state(self, ui: &mut Ui, piece: &Piece) {
        let palette = ui.palette();
        let timed =
            |name: &str, plies: u8| format!("{name}, {}", counted(turns_left(plies), "turn"));
        let statuses = piece.statuses.running();
        let mut chips: Vec<_> = statuses
            .map(|(status, plies)| {
                (
                    timed(&format!("{status:?}"), plies),
                    Emblem::status(status).colour,
                )
            })
            .collect();
        let others = [
            (
                piece.enchanted > 0,
                timed("Enchanted", piece.enchanted),
                Emblem::enchant().colour,
            ),
            (
                piece.armour(self.kind) == Armour::Broken,
                "Armour broken".to_owned(),
                palette.bad,
            ),
            (piece.voided, "Voided".to_owned(), palette.magic),
            (piece.nullified, "Nullified".to_owned(), palette.magic),
        ];
        chips.extend(
            others
                .into_iter()
                .filter(|chip| chip.0)
                .map(|(_, text, colour)| (text, colour)),
        );
        if !chips.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                for (text, colour) in chips {
                    ui.chip(text, colour);
                }
            });
        }
    }

    pub fn diagram(self, ui: &mut Ui) {
        let diagram = Diagram::of(self.moves(), self.facing);
        let reach = diagram.reach.max(MIN_REACH);
        let (row, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), DIAGRAM_SIZE + 8.0),
            Sense::hover(),
        );
        let pitch = (DIAGRAM_SIZE / f32::from(2 * reach + 1)).floor();
        let cell = |Offset { dx, dy }| {
            let centre = row.center().round() + vec2(dx.into(), (-dy).into()) * pitch;
            Rect::from_center_size(centre, Vec2::splat(pitch))
        };
        for (dx, dy) in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (dx, dy))) {
            ui.painter().rect_filled(
                cell(Offset::new(dx, dy)).shrink(pitch / 30.0),
                pitch / 10.0,
                ui.palette().raised,
            );
        }
        paint_unit(
            ui.painter(),
            cell(Offset::default()),
            self.kind,
            self.side(),
        );
        for &(offset, action) in &diagram.cells {
            paint_marker(ui.painter(), cell(offset), action);
        }
        let pointer = response.hover_pos();
        if let Some((_, action)) = diagram
            .cells
            .iter()
            .find(|(offset, _)| pointer.is_some_and(|at| cell(*offset).contains(at)))
        {
            response.on_hover_text_at_pointer(action.label());
        }
    }

    /// All its rules, or only that of one action.
    pub fn rules(self, ui: &mut Ui, only: Option<Action>) {
        let abilities = self.kind.abilities(self.moves());
        for ability in abilities
            .iter()
            .filter(|ability| only.is_none() || ability.action == only)
        {
            rule(ui, ability);
        }
    }

    fn side(self) -> Side {
        self.piece.map_or(Side::White, |piece| piece.side)
    }

    fn moves(self) -> &'a MoveMap {
        self.piece
            .map_or(&self.kind.moves, |piece| piece.move_map(self.kind))
    }
}

/// Shows the card of whichever unit is pointed at, on a board that is only looked at.
pub fn show_on_hover(ui: &Ui, board: &Board, position: &Position, catalogue: &Catalogue) {
    for (piece, kind) in position
        .pieces
        .iter()
        .filter_map(|piece| Some((piece, catalogue.get(&piece.kind)?)))
    {
        let square = ui.interact(
            board.square(piece.at),
            ui.id().with(piece.at),
            Sense::hover(),
        );
        square.on_hover_ui(|ui| {
            ui.set_width(TOOLTIP_WIDTH);
            Card::of_piece(piece, kind, board.bottom).show(ui);
        });
    }
}

/// A side's two ranks as it sees them, with a card for the unit under the pointer.
pub fn show_army(ui: &mut Ui, cell: f32, army: &Army, side: Side, catalogue: &Catalogue) {
    let (strip, _) = ui.allocate_exact_size(vec2(8.0, 2.0) * cell, Sense::hover());
    let palette = ui.palette();
    for at in Army::squares() {
        let corner = strip.min + vec2(at.file().into(), (1 - at.rank()).into()) * cell;
        let square = Rect::from_min_size(corner, Vec2::splat(cell));
        let grounds = [palette.dark_square, palette.light_square];
        let ground = grounds[usize::from((at.file() + at.rank()) % 2)];
        ui.painter().rect_filled(square, 0, ground);
        if let Some(kind) = army.units.get(&at).and_then(|name| catalogue.get(name)) {
            paint_unit(ui.painter(), square, kind, side);
            let response = ui.interact(square, ui.id().with((side, at)), Sense::hover());
            response.on_hover_ui(|ui| {
                ui.set_width(TOOLTIP_WIDTH);
                Card::of_kind(kind).show(ui);
            });
        }
    }
}

fn rule(ui: &mut Ui, ability: &Ability) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (sign, _) = ui.allocate_exact_size(vec2(24.0, 20.0), Sense::hover());
        match ability.action {
            Some(action) => paint_marker(ui.painter(), sign.expand2(vec2(0.0, 2.0)), action),
            None => Icon("star-swirl").paint(
                ui.painter(),
                sign.shrink2(vec2(3.0, 1.0)),
                ui.palette().accent,
            ),
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(&ability.label);
            ui.label(RichText::new(readable(&ability.text)).size(12.5).weak());
        });
    });
}

/// An icon to stand for a group of units: the first unorthodox one that the text about them
/// names, or else the most numerous.
pub fn mascot<'a, 'b>(
    names: impl Iterator<Item = &'b String>,
    about: &str,
    units: &'a Catalogue,
) -> Icon<'a> {
    let kinds: Vec<_> = names.filter_map(|name| units.get(name)).collect();
    let best = kinds.iter().max_by_key(|kind| {
        let count = kinds
            .iter()
            .filter(|other| other.family == kind.family)
            .count();
        (
            !kind.icon.starts_with("chess-"),
            about.find(&kind.family).map(Reverse),
            count,
            kind.cost,
        )
    });
    best.map_or(Icon("chess-king"), |kind| Icon(&kind.icon))
}
