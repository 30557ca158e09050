//! Draws the editor's field: ground, units, labels, and what the brush would put down.

use std::cell::RefCell;
use std::collections::BTreeMap;

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{Drag, DragKind, PlacedUnits, Projection, Workbench, army_list, boxed, stroke};
use crate::battle::{Id, Party, Place, Setup, Side, Unit};
use crate::client::battle::field::ground;
use crate::client::battle::{card, side_colour};
use crate::client::figure::{Figure, FigurePlacement};
use crate::client::prelude::*;

/// More squares than this are drawn as blocks, since figures would only overlap.
const MAX_FIGURES: usize = 1500;
/// A man's height, in squares. Any less would be hard to make out.
const MAN_HEIGHT: f32 = 1.7;
const MAX_LABELS: usize = 60;

pub struct FieldPainter<'a> {
    pub painter: Painter,
    pub palette: Palette,
    pub setup: &'a Setup,
    pub projection: &'a Projection,
    /// Of each kind that has been drawn, as a soldier and as a commander.
    pub figures: RefCell<BTreeMap<(Id<Unit>, bool), Figure>>,
}

impl FieldPainter<'_> {
    pub fn ground(&self, rect: Rect, bench: &Workbench) {
        let painter = &self.painter;
        ground::paint_plan(&painter.with_clip_rect(rect), self.setup, |at| {
            self.projection.point(at)
        });
        for side in Side::ARMIES {
            let (zone, colour) = (self.projection.zone(side), side_colour(&self.palette, side));
            painter.rect_filled(zone, 4, Color32::from_black_alpha(46));
            for line in self.projection.grid(side) {
                painter.line_segment(line, (1.0, Color32::from_white_alpha(30)));
            }
            let strength = if side == bench.side { 0.9 } else { 0.3 };
            painter.rect_stroke(
                zone,
                4,
                (1.5, colour.gamma_multiply(strength)),
                StrokeKind::Outside,
            );
            // Province defence stands on the field without being one of the army's parties.
            let is_empty = self.setup.deployment.count(side) == 0;
            if is_empty && bench.draft.level().parties(side).next().is_none() {
                let hint = match (bench.may_change(side), &bench.brush) {
                    (false, _) => "The enemy will stand here",
                    (true, None) => "Pick a unit on the left",
                    (true, Some(_)) => "Click or drag here to place it",
                };
                self.label(zone.center(), hint, 13.0, self.palette.text);
            }
        }
        for square in ground::wall_squares(self.setup.deployment.field) {
            painter.rect_filled(self.projection.area(square), 0, ground::WALL);
        }
    }

    pub fn units(&self, bench: &Workbench, hovered: Option<Party>) {
        let (marks, painter) = (&bench.view.marks, &self.painter);
        for mark in marks.iter().filter(|mark| !mark.is_commander) {
            let tint = side_colour(&self.palette, mark.party.side).gamma_multiply(0.2);
            painter.rect_filled(self.projection.area(mark.square), 0, tint);
        }
        let selecting = bench.view.drag.filter(|drag| drag.kind == DragKind::Select);
        let inside = selecting.map(|drag| boxed(bench, drag)).unwrap_or_default();
        for mark in marks {
            let strength = match mark.party {
                party if bench.selection.contains(&party) || inside.contains(&party) => 0.55,
                party if hovered == Some(party) => 0.22,
                _ => continue,
            };
            painter.rect_filled(
                self.projection.area(mark.square),
                0,
                self.palette.accent.gamma_multiply(strength),
            );
        }
        // Figures hide most of the tint under them.
        for &party in bench.selection.iter().chain(&inside).take(MAX_LABELS) {
            if let Some(bounds) = self.bounds(bench, party) {
                let head_room = self.projection.cell() * MAN_HEIGHT;
                let outline = bounds.with_min_y(bounds.top() - head_room).expand(4.0);
                let colour = self.palette.accent;
                painter.rect(
                    outline,
                    4,
                    colour.gamma_multiply(0.15),
                    (1.5, colour),
                    StrokeKind::Outside,
                );
            }
        }
        self.chain_of_command(bench);
        for mark in marks {
            let drag = bench.view.drag.filter(|drag| {
                drag.kind == DragKind::Move && bench.selection.contains(&mark.party)
            });
            // A duellist sees only where the enemy stood in the last round.
            let is_past = !bench.may_change(mark.party.side) && bench.challenge.is_none();
            let is_faint = drag.is_some() || is_past;
            self.figure(
                *mark,
                if is_faint { 0.55 } else { 1.0 },
                marks.len() <= MAX_FIGURES,
            );
            if let Some(Drag { from, to, .. }) = drag {
                let square = self
                    .setup
                    .deployment
                    .field
                    .clamp(mark.square.offset(from.toward(to)));
                self.figure(PlacedUnits { square, ..*mark }, 1.0, true);
            }
        }
    }

    fn figure(&self, mark: PlacedUnits, opacity: f32, as_figure: bool) {
        let area = self.projection.area(mark.square);
        let colour = side_colour(&self.palette, mark.party.side);
        if !as_figure {
            let colour = if mark.is_commander {
                self.palette.accent
            } else {
                colour
            };
            self.painter
                .rect_filled(area, 0, colour.gamma_multiply(opacity));
            return;
        }
        let points_per_man = self.projection.cell() * MAN_HEIGHT;
        let feet = area.lerp_inside(vec2(0.5, 0.85));
        if mark.is_commander {
            let ring = Stroke::new(1.5, self.palette.accent.gamma_multiply(opacity));
            let radius = vec2(0.5, 0.25) * points_per_man;
            self.painter
                .add(egui::Shape::ellipse_stroke(feet, radius, ring));
        }
        let mut figures = self.figures.borrow_mut();
        let figure = figures
            .entry((mark.kind, mark.is_commander))
            .or_insert_with(|| card::figure(self.setup, mark.kind, mark.is_commander));
        let placing = FigurePlacement {
            faces_left: mark.party.side == Side::Defender,
            tint: Color32::WHITE.gamma_multiply(opacity),
            ..FigurePlacement::standing(feet, points_per_man, colour)
        };
        figure.paint(&self.painter, placing);
    }

    /// Dashed lines from the chosen commander, or the chosen squad's, to its squads.
    fn chain_of_command(&self, bench: &Workbench) {
        let Some(chosen) = bench
            .only_selected()
            .filter(|party| party.commander.is_some())
        else {
            return;
        };
        let leader = Party {
            squad: None,
            ..chosen
        };
        let squads = bench.draft.level().parties(chosen.side);
        for squad in
            squads.filter(|party| party.commander == chosen.commander && party.squad.is_some())
        {
            if let Some((from, to)) = self.bounds(bench, leader).zip(self.bounds(bench, squad)) {
                let stroke = Stroke::new(1.0, self.palette.accent);
                self.painter.extend(egui::Shape::dashed_line(
                    &[from.center(), to.center()],
                    stroke,
                    4.0,
                    4.0,
                ));
            }
        }
    }

    fn bounds(&self, bench: &Workbench, party: Party) -> Option<Rect> {
        let marks = bench.view.marks.iter().filter(|mark| mark.party == party);
        marks
            .map(|mark| self.projection.area(mark.square))
            .reduce(Rect::union)
    }

    /// Each squad's count, and a sign on whatever has a problem.
    pub fn labels(&self, bench: &Workbench) {
        let squads = &self.setup.deployment.squads;
        let listed = squads
            .iter()
            .filter(|squad| !squad.is_commander && squad.party.squad.is_some());
        for squad in listed.filter(|_| squads.len() <= MAX_LABELS) {
            if let Some(bounds) = self.bounds(bench, squad.party) {
                let above = bounds.center_top() - vec2(0.0, 8.0 + self.projection.cell());
                self.label(above, &squad.count().to_string(), 10.5, self.palette.text);
            }
        }
        for problem in bench
            .problems()
            .take(MAX_LABELS)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            if let Place::Party(party) = problem.place
                && let Some(bounds) = self.bounds(bench, party)
            {
                let (icon, colour) = army_list::look(&self.palette, problem.severe);
                let badge =
                    Rect::from_center_size(bounds.right_top() + vec2(4.0, -4.0), Vec2::splat(14.0));
                self.painter
                    .circle_filled(badge.center(), 9.0, self.palette.background);
                icon.paint(&self.painter, badge, colour);
            }
        }
    }

    pub fn selection_box(&self, bench: &Workbench) {
        if let Some(drag) = bench.view.drag.filter(|drag| drag.kind == DragKind::Select) {
            let area = (self.projection.area(drag.from)).union(self.projection.area(drag.to));
            let colour = self.palette.accent;
            self.painter.rect(
                area,
                2,
                colour.gamma_multiply(0.12),
                (1.0, colour),
                StrokeKind::Inside,
            );
        }
    }

    /// What the brush is about to put down.
    pub fn brush(&self, bench: &Workbench, pointer: Option<Pos2>) {
        let hover = pointer.map(|pointer| self.projection.square_at(pointer));
        let drag = bench.view.drag.or(hover.map(Drag::dab));
        let planned = drag
            .filter(|drag| drag.kind == DragKind::Paint)
            .and_then(|drag| stroke(bench, drag));
        let Some(((side, squad, corners), brush)) = planned.zip(bench.brush.as_ref()) else {
            return;
        };
        let [first, last] = corners.map(|square| self.projection.area(square));
        let (area, colour) = (first.union(last), side_colour(&self.palette, side));
        self.painter.rect(
            area,
            2,
            colour.gamma_multiply(0.3),
            (1.0, colour),
            StrokeKind::Inside,
        );
        if let Some(kind) = self.setup.units.id(&brush.unit) {
            let (square, party) = (corners[1], Party::army(side));
            self.figure(
                PlacedUnits {
                    square,
                    party,
                    kind,
                    is_commander: brush.is_commander,
                },
                0.8,
                true,
            );
        }
        if !brush.is_commander {
            self.label(
                area.center_top() - vec2(0.0, 14.0),
                &squad.count.to_string(),
                12.0,
                colour,
            );
        }
    }

    fn label(&self, centre: Pos2, text: &str, size: f32, colour: Color32) {
        let words = self
            .painter
            .layout_no_wrap(text.to_owned(), widgets::sans(size), colour);
        let rect = Align2::CENTER_CENTER.anchor_size(centre, words.size());
        let ground = self.palette.background.gamma_multiply(0.8);
        self.painter
            .rect_filled(rect.expand2(vec2(size * 0.35, size * 0.08)), 5, ground);
        self.painter.galley(rect.min, words, colour);
    }
}
