//! The army's own zone of the battlefield, on which commanders and squads are dragged into place.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::{ArmyPreview, Member};
use crate::battle::{Field, Id, Side, Square, Unit};
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::state::{Script, Tactics};
use crate::client::battle::card;
use crate::client::campaign::board::context::BoardContext;
use crate::client::figure::{self, Figure};
use crate::client::prelude::*;

const TURF: Color32 = Color32::from_rgb(52, 70, 46);
/// How near the pointer must be to a unit to pick it, in points.
const REACH: f32 = 14.0;

#[derive(Default)]
pub struct Placing {
    /// The square on which the selected member was picked up.
    held: Option<Square>,
}

/// Where the zone's squares lie on the screen.
struct Grid {
    rect: Rect,
    first: Square,
    cell: f32,
}

/// One member's units on one square.
struct Mark {
    square: Square,
    member: Member,
    kind: Id<Unit>,
}

impl Placing {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        board: &mut BoardContext,
        preview: &ArmyPreview,
        chosen: &mut Member,
    ) {
        ui.section("On the field");
        ui.caption("Drag a squad or a commander. The enemy comes from the right.");
        let field = preview.setup.deployment.field;
        let grid = Grid::new(ui.available_rect_before_wrap(), field);
        let response = ui.allocate_rect(grid.rect, Sense::click_and_drag());
        let marks = marks(preview);
        let pick = |pointer: Pos2| {
            let distance = |mark: &&Mark| grid.area(mark.square).center().distance(pointer);
            let near = marks.iter().rev().filter(|mark| distance(mark) <= REACH);
            near.min_by(|one, other| distance(one).total_cmp(&distance(other)))
        };
        let origin = ui.input(|input| input.pointer.press_origin());
        let pressed =
            origin.filter(|_| response.is_pointer_button_down_on() && self.held.is_none());
        if let Some((origin, mark)) = pressed.and_then(|at| Some((at, pick(at)?))) {
            (*chosen, self.held) = (mark.member, Some(grid.square_at(origin)));
        }
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let shift = self
            .held
            .zip(pointer)
            .map_or((0, 0), |(from, to)| from.toward(grid.square_at(to)));
        if pointer.and_then(pick).is_some() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        if response.clicked()
            && let Some(mark) = pointer.and_then(pick)
        {
            *chosen = mark.member;
        }
        grid.draw(ui);
        let mut figures = BTreeMap::new();
        for mark in &marks {
            let is_commander = mark.member.squad.is_none();
            let figure = figures
                .entry((mark.kind, is_commander))
                .or_insert_with(|| card::figure(&preview.setup, mark.kind, is_commander));
            let is_chosen = mark.member == *chosen;
            let square = if is_chosen {
                mark.square.offset(shift)
            } else {
                mark.square
            };
            mark.draw(ui, figure, grid.area(square), board.colour, is_chosen);
        }
        report::rect(ui, "field", grid.rect);
        if !ui.input(|input| input.pointer.primary_down())
            && self.held.take().is_some()
            && shift != (0, 0)
        {
            let squares = marks.iter().filter(|mark| mark.member == *chosen);
            if let Some(anchor) = front_and_centre(squares.map(|mark| mark.square)) {
                let square = field.nearest_in_zone(Side::Attacker, anchor.offset(shift));
                put(board, *chosen, field.at(Side::Attacker, square));
            }
        }
    }
}

/// In the order of drawing: commanders over troops, and lower rows over higher.
fn marks(preview: &ArmyPreview) -> Vec<Mark> {
    let deployment = &preview.setup.deployment;
    let marks = deployment.units.iter().filter_map(|unit| {
        let party = deployment.squads[unit.squad.0 as usize].party;
        let mark = Mark {
            square: unit.square,
            member: preview.member(party)?,
            kind: unit.kind,
        };
        Some((
            (party.squad.is_none(), unit.square.y, unit.square.x, party),
            mark,
        ))
    });
    marks.collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The middle of the front rank, which is what a squad's place means.
fn front_and_centre(squares: impl Iterator<Item = Square> + Clone) -> Option<Square> {
    let (columns, rows) = (
        squares.clone().map(|square| square.xy().0),
        squares.map(|square| square.xy().1),
    );
    Some(Square::new(
        columns.max()?,
        (rows.clone().min()? + rows.max()? + 1) / 2,
    ))
}

fn put(board: &mut BoardContext, member: Member, at: (i32, i32)) {
    let (id, at) = (member.commander, Some(at));
    let commander = &board.view[id];
    board.army_command(match member.squad {
        Some(squad) => ArmyCommand::Tactics(
            id,
            squad,
            Tactics {
                at,
                ..commander.squads[squad].tactics
            },
        ),
        None => ArmyCommand::Script(
            id,
            Script {
                at,
                ..commander.script.clone()
            },
        ),
    });
}

impl Grid {
    fn new(room: Rect, field: Field) -> Self {
        let (columns, rows) = field.zone(Side::Attacker);
        let first = Square::new(*columns.start(), *rows.start());
        let squares = vec2(columns.count() as f32, rows.count() as f32);
        let cell = (room.size() / squares).min_elem();
        Self {
            rect: Align2::LEFT_TOP.align_size_within_rect(squares * cell, room),
            first,
            cell,
        }
    }

    fn area(&self, square: Square) -> Rect {
        let (x, y) = self.first.toward(square);
        Rect::from_min_size(
            self.rect.min + vec2(x as f32, y as f32) * self.cell,
            Vec2::splat(self.cell),
        )
    }

    fn square_at(&self, point: Pos2) -> Square {
        let squares = ((self.rect.clamp(point) - self.rect.min) / self.cell).floor();
        self.first.offset((squares.x as i32, squares.y as i32))
    }

    fn draw(&self, ui: &Ui) {
        let (painter, rect) = (ui.painter(), self.rect);
        painter.rect(rect, 4, TURF, (1.0, ui.palette().line), StrokeKind::Outside);
        let pen = (1.0, Color32::from_black_alpha(36));
        let lines = |length: f32| {
            (1..(length / self.cell).round() as u32).map(|step| step as f32 * self.cell)
        };
        lines(rect.width()).for_each(|x| _ = painter.vline(rect.left() + x, rect.y_range(), pen));
        lines(rect.height()).for_each(|y| _ = painter.hline(rect.x_range(), rect.top() + y, pen));
    }
}

impl Mark {
    fn draw(&self, ui: &Ui, figure: &Figure, area: Rect, colour: Color32, is_chosen: bool) {
        let (painter, palette) = (ui.painter(), ui.palette());
        let ground = if is_chosen {
            palette.accent.gamma_multiply(0.55)
        } else {
            colour.gamma_multiply(0.2)
        };
        let (feet, points_per_man) = (area.lerp_inside(vec2(0.5, 0.85)), area.width() * 1.6);
        if self.member.squad.is_some() {
            painter.rect_filled(area, 0, ground);
        } else {
            let ring = if is_chosen {
                (3.0, palette.accent)
            } else {
                (1.2, palette.text)
            };
            painter.add(egui::Shape::ellipse_stroke(
                feet,
                vec2(0.5, 0.25) * points_per_man,
                ring,
            ));
        }
        figure.paint(
            painter,
            figure::FigurePlacement::standing(feet, points_per_man, colour),
        );
    }
}
