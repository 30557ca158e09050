//! The field as it will stand before the first round. Squads are painted, picked and dragged here.

mod scene;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_egui::egui::{CursorIcon, PointerButton, Pos2, Response, Sense, Ui};

use super::projection::Projection;
use super::{Workbench, army_list, enemy};
use crate::battle::workshop::Edit;
use crate::battle::{Field, Formation, Id, Party, Setup, Side, Squad, Square, Unit};
use crate::client::prelude::*;
use scene::FieldPainter;

/// How near the pointer must be to a unit to pick it, in points.
const REACH: f32 = 11.0;

#[derive(Default)]
pub struct FieldView {
    /// The set-up that `marks` were made from.
    shown: Option<Arc<Setup>>,
    marks: Vec<PlacedUnits>,
    drag: Option<Drag>,
}

/// One party's units on one square.
#[derive(Clone, Copy)]
struct PlacedUnits {
    square: Square,
    party: Party,
    kind: Id<Unit>,
    is_commander: bool,
}

#[derive(Clone, Copy)]
struct Drag {
    from: Square,
    to: Square,
    kind: DragKind,
}

#[derive(Clone, Copy, PartialEq)]
enum DragKind {
    /// It puts down a new squad.
    Paint,
    /// It moves the selection.
    Move,
    /// It selects all that stand in a box.
    Select,
}

impl Drag {
    /// The stroke of a click.
    fn dab(square: Square) -> Self {
        Self {
            from: square,
            to: square,
            kind: DragKind::Paint,
        }
    }

    fn covers(self, square: Square) -> bool {
        let [(x, y), (from_x, from_y), (to_x, to_y)] = [square, self.from, self.to].map(Square::xy);
        (from_x.min(to_x)..=from_x.max(to_x)).contains(&x)
            && (from_y.min(to_y)..=from_y.max(to_y)).contains(&y)
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
    let setup = bench.draft.setup().clone();
    bench.view.catch_up(&setup);
    let field = setup.deployment.field;
    let projection = Projection::new(rect, field, bench.view.marks.iter().map(|mark| mark.square));
    let scene = FieldPainter {
        painter: ui.painter_at(rect),
        palette: ui.palette(),
        setup: &setup,
        projection: &projection,
        figures: Default::default(),
    };
    let hovered = response
        .hover_pos()
        .and_then(|pointer| pick(bench, &projection, pointer));
    scene.ground(rect, bench);
    scene.units(bench, hovered.map(|mark| mark.party));
    scene.labels(bench);
    scene.brush(bench, response.hover_pos().filter(|_| hovered.is_none()));
    scene.selection_box(bench);
    for side in Side::ARMIES {
        report::rect(ui, format_args!("zone:{side:?}"), projection.zone(side));
    }
    handle_pointer(ui, &response, bench, &projection, hovered);
    let is_idle = bench.challenge.is_some() && bench.view.drag.is_none();
    let pointer = response.hover_pos().filter(|_| is_idle);
    let is_enemy = |party: Party| party.side != bench.side;
    if let Some(mark) = pointer.and_then(|pointer| nearest(bench, &projection, pointer, is_enemy)) {
        response.on_hover_ui_at_pointer(|ui| enemy::card(ui, &setup, mark.party));
    }
}

impl FieldView {
    fn catch_up(&mut self, setup: &Arc<Setup>) {
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| Arc::ptr_eq(shown, setup))
        {
            return;
        }
        let marks = setup.deployment.units.iter().map(|unit| {
            let squad = &setup.deployment.squads[unit.squad.0 as usize];
            let (square, is_commander) = (unit.square, squad.is_commander);
            let mark = PlacedUnits {
                square,
                party: squad.party,
                kind: unit.kind,
                is_commander,
            };
            // In the order of drawing: commanders over troops, and lower rows over higher.
            ((is_commander, square.y, square.x, squad.party), mark)
        });
        self.marks = marks.collect::<BTreeMap<_, _>>().into_values().collect();
        self.shown = Some(setup.clone());
    }
}

/// Province defence places itself.
fn is_movable(bench: &Workbench, party: Party) -> bool {
    bench.may_change(party.side) && party != Party::army(party.side)
}

/// The nearest unit that the player may move.
fn pick(bench: &Workbench, projection: &Projection, pointer: Pos2) -> Option<PlacedUnits> {
    nearest(bench, projection, pointer, |party| is_movable(bench, party))
}

/// All who have a unit in the box, of one army: the one in hand, if any of it is there.
fn boxed(bench: &Workbench, drag: Drag) -> BTreeSet<Party> {
    let inside = (bench.view.marks.iter()).filter(|mark| drag.covers(mark.square));
    let mut parties: BTreeSet<_> = inside
        .map(|mark| mark.party)
        .filter(|&party| is_movable(bench, party))
        .collect();
    if parties.iter().any(|party| party.side == bench.side) {
        parties.retain(|party| party.side == bench.side);
    }
    parties
}

fn nearest(
    bench: &Workbench,
    projection: &Projection,
    pointer: Pos2,
    is_wanted: impl Fn(Party) -> bool,
) -> Option<PlacedUnits> {
    let distance = |mark: &PlacedUnits| projection.area(mark.square).center().distance(pointer);
    let marks = bench.view.marks.iter().rev();
    marks
        .filter(|mark| distance(mark) <= REACH && is_wanted(mark.party))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .copied()
}

fn handle_pointer(
    ui: &Ui,
    response: &Response,
    bench: &mut Workbench,
    projection: &Projection,
    hovered: Option<PlacedUnits>,
) {
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        bench.view.drag = None;
        return;
    };
    let square = projection.square_at(pointer);
    let is_adding = ui.input(|input| input.modifiers.shift);
    if response.drag_started_by(PointerButton::Primary) {
        let origin = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        let held = pick(bench, projection, origin).map(|mark| mark.party);
        let kind = match held {
            _ if is_adding => DragKind::Select,
            Some(_) => DragKind::Move,
            None if bench.brush.is_some() => DragKind::Paint,
            None => DragKind::Select,
        };
        if !is_adding && !held.is_some_and(|party| bench.selection.contains(&party)) {
            bench.select(held);
        }
        bench.view.drag = Some(Drag {
            from: projection.square_at(origin),
            to: square,
            kind,
        });
    }
    if let Some(drag) = &mut bench.view.drag {
        drag.to = square;
    }
    let finished = if response.dragged() {
        None
    } else {
        bench.view.drag.take()
    };
    match (finished, hovered) {
        // A drag that Esc has called off ends with the button still down.
        (Some(_), _) if ui.input(|input| input.pointer.primary_down()) => {}
        (Some(drag), _) => finish(bench, drag),
        (None, Some(mark)) if response.secondary_clicked() => {
            bench.apply(Edit::Remove(match bench.selection.contains(&mark.party) {
                true => bench.selection.clone(),
                false => vec![mark.party],
            }))
        }
        (None, Some(mark)) if response.clicked_by(PointerButton::Primary) => match is_adding {
            true => bench.toggle(mark.party),
            false => bench.select(Some(mark.party)),
        },
        (None, None) if response.secondary_clicked() => bench.brush = None,
        (None, None) if response.clicked_by(PointerButton::Primary) && !is_adding => {
            bench.select(None);
            paint(bench, Drag::dab(square));
        }
        _ => {}
    }
    let member = hovered.and_then(|mark| bench.draft.level().member(mark.party));
    if let Some(member) = member.filter(|_| bench.view.drag.is_none()) {
        let name = army_list::name(bench.draft.setup(), member);
        response
            .clone()
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text_at_pointer(name);
    }
}

fn finish(bench: &mut Workbench, drag: Drag) {
    match drag.kind {
        DragKind::Paint => paint(bench, drag),
        DragKind::Move if drag.from == drag.to => {}
        DragKind::Move => bench.apply(Edit::Shift(
            bench.selection.clone(),
            drag.from.toward(drag.to),
        )),
        DragKind::Select => {
            let mut parties = boxed(bench, drag);
            let side = parties.first().map_or(bench.side, |party| party.side);
            parties.extend(bench.selection.iter().filter(|party| party.side == side));
            bench.select(parties);
        }
    }
}

fn paint(bench: &mut Workbench, drag: Drag) {
    if let Some((side, squad, _)) = stroke(bench, drag) {
        bench.recruit(side, squad);
    }
}

/// What a stroke of the brush would put down: for which side, what squad, and between which corners.
fn stroke(bench: &Workbench, drag: Drag) -> Option<(Side, Squad, [Square; 2])> {
    let (brush, setup) = (bench.brush.as_ref()?, bench.draft.setup());
    let field = setup.deployment.field;
    let side = if drag.from.xy().0 < field.length / 2 {
        Side::Attacker
    } else {
        Side::Defender
    };
    let start = if brush.is_commander {
        drag.to
    } else {
        drag.from
    };
    let corners = [start, drag.to].map(|square| field.nearest_in_zone(side, square));
    let [(x, y), (other_x, other_y)] = corners.map(Square::xy);
    let (ranks, files) = (x.abs_diff(other_x) + 1, y.abs_diff(other_y) + 1);
    let front = if side == Side::Attacker {
        x.max(other_x)
    } else {
        x.min(other_x)
    };
    let per_square = (Field::ROOM / setup.units.get(&brush.unit)?.size) as u32;
    let affordable = bench.affordable(&brush.unit).unwrap_or(u32::MAX);
    let squad = Squad {
        count: if ranks * files == 1 {
            bench.squad_size
        } else {
            (ranks * files * per_square).min(affordable.max(1))
        },
        at: Some(field.at(side, Square::new(front, (y + other_y + 1) / 2))),
        formation: match (ranks, files) {
            (1, 3..) => Formation::Line,
            (2, 5..) => Formation::DoubleLine,
            _ => Formation::Box,
        },
        ..Squad::default()
    };
    bench.may_change(side).then_some((side, squad, corners))
}
