//! The army's own zone of the battlefield, on which commanders and squads are dragged into place.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, CursorIcon, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::{Member, Parade};
use crate::battle::{Field, Side, Square};
use crate::campaign::war::Muster;
use crate::campaign::{Script, Tactics};
use crate::client::campaign::board::desk::Desk;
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
struct Figure<'a> {
    square: Square,
    member: Member,
    icon: Icon<'a>,
}

impl Placing {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, parade: &Parade, chosen: &mut Member) {
        ui.section("On the field");
        ui.caption("Drag a squad or a commander. The enemy comes from the right.");
        let field = parade.setup.deployment.field;
        let grid = Grid::new(ui.available_rect_before_wrap(), field);
        let response = ui.allocate_rect(grid.rect, Sense::click_and_drag());
        let figures = figures(parade);
        let pick = |pointer: Pos2| {
            let distance = |figure: &&Figure| grid.area(figure.square).center().distance(pointer);
            let near = figures
                .iter()
                .rev()
                .filter(|figure| distance(figure) <= REACH);
            near.min_by(|one, other| distance(one).total_cmp(&distance(other)))
        };
        let origin = ui.input(|input| input.pointer.press_origin());
        let pressed =
            origin.filter(|_| response.is_pointer_button_down_on() && self.held.is_none());
        if let Some((origin, figure)) = pressed.and_then(|at| Some((at, pick(at)?))) {
            (*chosen, self.held) = (figure.member, Some(grid.square_at(origin)));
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
            && let Some(figure) = pointer.and_then(pick)
        {
            *chosen = figure.member;
        }
        grid.draw(ui);
        for figure in &figures {
            let is_chosen = figure.member == *chosen;
            let square = if is_chosen {
                figure.square.offset(shift)
            } else {
                figure.square
            };
            figure.draw(ui, grid.area(square), desk.colour, is_chosen);
        }
        report::rect(ui, "field", grid.rect);
        if !ui.input(|input| input.pointer.primary_down())
            && self.held.take().is_some()
            && shift != (0, 0)
        {
            let squares = figures.iter().filter(|figure| figure.member == *chosen);
            if let Some(anchor) = front_and_centre(squares.map(|figure| figure.square)) {
                let square = field.nearest_in_zone(Side::Attacker, anchor.offset(shift));
                put(desk, *chosen, field.at(Side::Attacker, square));
            }
        }
    }
}

/// Commanders last, so that they are drawn on top.
fn figures(parade: &Parade) -> Vec<Figure<'_>> {
    let (setup, deployment) = (&parade.setup, &parade.setup.deployment);
    let figures = deployment.units.iter().filter_map(|unit| {
        let party = deployment.squads[unit.squad.0 as usize].party;
        let figure = Figure {
            square: unit.square,
            member: parade.member(party)?,
            icon: Icon(&setup.units[unit.kind].icon),
        };
        Some(((party.squad.is_none(), unit.square, party), figure))
    });
    figures.collect::<BTreeMap<_, _>>().into_values().collect()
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

fn put(desk: &mut Desk, member: Member, at: (i32, i32)) {
    let (id, at) = (member.commander, Some(at));
    let commander = &desk.view[id];
    desk.muster(match member.squad {
        Some(squad) => Muster::Tactics(
            id,
            squad,
            Tactics {
                at,
                ..commander.squads[squad].tactics
            },
        ),
        None => Muster::Script(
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

impl Figure<'_> {
    fn draw(&self, ui: &Ui, area: Rect, colour: Color32, is_chosen: bool) {
        let (painter, palette) = (ui.painter(), ui.palette());
        let ground = if is_chosen {
            palette.accent.gamma_multiply(0.55)
        } else {
            colour.gamma_multiply(0.2)
        };
        let mut size = area.width() * 1.2;
        if self.member.squad.is_some() {
            painter.rect_filled(area, 0, ground);
        } else {
            size = size.max(18.0);
            let ring = if is_chosen {
                (3.0, palette.accent)
            } else {
                (1.2, palette.text)
            };
            painter.circle(area.center(), size * 0.66, palette.background, ring);
        }
        let face = Rect::from_center_size(area.center(), Vec2::splat(size));
        self.icon
            .paint_outlined(painter, face, colour, palette.background);
    }
}
