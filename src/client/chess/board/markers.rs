//! A shape for each kind of action, on the board and in move diagrams.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{Board, Emblem, danger_colour, translucent};
use crate::chess::{Action, ActionKind, Choice, Position};
use crate::client::prelude::*;

/// The radius below which an icon inside a marker would be a smudge.
const ROOM_FOR_AN_ICON: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker {
    /// A move.
    Dot,
    /// A move that nothing blocks.
    Ring,
    /// A move from the starting square.
    Chevron,
    /// A move or an attack.
    Block,
    /// A move or an attack that nothing blocks.
    Frame,
    /// An attack.
    Cross,
    /// An attack that nothing blocks.
    Plus,
    Crosshair,
    Diamond,
    Hexagon,
    Triangle,
    /// The action's icon alone.
    Sign,
}

impl Marker {
    fn of(action: Action) -> Self {
        let blockable = action.needs_line();
        match action.kind() {
            _ if matches!(action, Action::MoveFromStart | Action::TeleportFromStart) => {
                Self::Chevron
            }
            _ if action == Action::ArmorMoveAttack => Self::Sign,
            ActionKind::Move if blockable => Self::Dot,
            ActionKind::Move => Self::Ring,
            ActionKind::Melee => match (action.works_on_empty(), blockable) {
                (true, true) => Self::Block,
                (true, false) => Self::Frame,
                (false, true) => Self::Cross,
                (false, false) => Self::Plus,
            },
            ActionKind::Ranged => Self::Crosshair,
            ActionKind::Magic => Self::Diamond,
            ActionKind::Special => Self::Hexagon,
            ActionKind::Trigger => Self::Triangle,
            ActionKind::Marker | ActionKind::Unused => Self::Sign,
        }
    }

    /// How much of its radius is free for an icon.
    fn hollow(self) -> Option<f32> {
        match self {
            Self::Crosshair | Self::Diamond => Some(0.48),
            Self::Hexagon => Some(0.56),
            Self::Triangle => Some(0.4),
            _ => None,
        }
    }

    fn paint(self, painter: &Painter, centre: Pos2, radius: f32, pen: Stroke) {
        let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
        let line = |from, to| _ = painter.line_segment([from, to], pen);
        let polygon = |corners: u8, radius: f32| {
            let corner = |n| {
                centre + Vec2::angled(TAU * (f32::from(n) / f32::from(corners) - 0.25)) * radius
            };
            painter.add(Shape::closed_line((0..corners).map(corner).collect(), pen));
        };
        let block = Rect::from_min_max(at(-0.55, -0.55), at(0.55, 0.55));
        match self {
            Self::Dot => _ = painter.circle_filled(centre, radius * 0.5, pen.color),
            Self::Ring => _ = painter.circle_stroke(centre, radius * 0.45, pen),
            Self::Chevron => {
                _ = painter.line(vec![at(-0.55, 0.3), at(0.0, -0.3), at(0.55, 0.3)], pen)
            }
            Self::Block => _ = painter.rect_filled(block, radius * 0.18, pen.color),
            Self::Frame => _ = painter.rect_stroke(block, radius * 0.18, pen, StrokeKind::Middle),
            Self::Cross => {
                line(at(-0.5, -0.5), at(0.5, 0.5));
                line(at(-0.5, 0.5), at(0.5, -0.5));
            }
            Self::Plus => {
                line(at(-0.65, 0.0), at(0.65, 0.0));
                line(at(0.0, -0.65), at(0.0, 0.65));
            }
            Self::Crosshair => {
                painter.circle_stroke(centre, radius * 0.74, pen);
                for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                    line(at(x * 0.58, y * 0.58), at(x * 1.04, y * 1.04));
                }
            }
            Self::Diamond => polygon(4, radius),
            Self::Hexagon => polygon(6, radius * 0.95),
            Self::Triangle => polygon(3, radius * 1.05),
            Self::Sign => {}
        }
    }
}

/// An action's marker in a cell of a move diagram, or beside its rule.
pub fn paint_marker(painter: &Painter, cell: Rect, action: Action) {
    let emblem = Emblem::action(action, &painter.ctx().palette());
    paint_with_icon(
        painter,
        cell.center(),
        cell.width() * 0.42,
        Marker::of(action),
        emblem,
    );
}

fn paint_with_icon(painter: &Painter, centre: Pos2, radius: f32, marker: Marker, emblem: Emblem) {
    let pen = Stroke::new((radius * 0.15).clamp(1.5, 3.0), emblem.colour);
    marker.paint(painter, centre, radius, pen);
    let hollow = marker.hollow().filter(|_| radius >= ROOM_FOR_AN_ICON);
    if let Some(share) = hollow.or((marker == Marker::Sign).then_some(0.85)) {
        let face = Rect::from_center_size(centre, Vec2::splat(2.0 * radius * share));
        emblem.icon.paint(painter, face, emblem.colour);
    }
}

/// Who stands on a target's square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    Nobody,
    Ally,
    Enemy,
}

impl Board {
    /// Marks a square on which a unit can act, by what would happen there.
    pub fn paint_target(&self, choice: &Choice, position: &Position, opacity: f32) {
        let side_on = |square| position.piece(square).map(|piece| piece.side);
        let occupant = match side_on(choice.to) {
            None => Occupant::Nobody,
            side if side == side_on(choice.from) => Occupant::Ally,
            Some(_) => Occupant::Enemy,
        };
        paint_target_marker(
            &self.painter,
            self.square(choice.to),
            choice.action,
            occupant,
            opacity,
        );
    }
}

/// A target's marker on a square of the board, or of its legend.
pub fn paint_target_marker(
    painter: &Painter,
    square: Rect,
    action: Action,
    occupant: Occupant,
    opacity: f32,
) {
    let (centre, cell, palette) = (square.center(), square.width(), painter.ctx().palette());
    let is_colour_blind = painter.ctx().settings().colour_blind;
    let danger = translucent(danger_colour(is_colour_blind), opacity);
    let ink = |action| translucent(Emblem::action(action, &palette).deep(), opacity);
    let travels = matches!(action.kind(), ActionKind::Move | ActionKind::Melee);
    let around = |marker: Marker, colour: Color32| {
        let width = (cell * 0.055).max(2.0);
        let halo = Stroke::new(width * 1.55, translucent(Color32::WHITE, 0.6 * opacity));
        for pen in [halo, Stroke::new(width, colour)] {
            marker.paint(painter, centre, cell * 0.47, pen);
        }
    };
    match occupant {
        Occupant::Nobody if travels => {
            let marker = if action.needs_line() {
                Marker::Dot
            } else {
                Marker::Ring
            };
            let pen = Stroke::new(cell * 0.05, ink(Action::Move));
            marker.paint(painter, centre, cell * 0.26, pen);
        }
        Occupant::Nobody => {
            let deep = Emblem {
                colour: ink(action),
                ..Emblem::action(action, &palette)
            };
            painter.circle_filled(
                centre,
                cell * 0.3,
                translucent(Color32::WHITE, 0.3 * opacity),
            );
            paint_with_icon(painter, centre, cell * 0.27, Marker::of(action), deep);
        }
        Occupant::Ally if travels => around(Marker::Hexagon, ink(Action::TeleportSwap)),
        Occupant::Enemy if travels => paint_corners(painter, square, danger),
        Occupant::Enemy if is_colour_blind => around(Marker::of(action), danger),
        _ => around(Marker::of(action), ink(action)),
    }
}

/// The marker of a melee attack, which leaves its victim in plain view.
fn paint_corners(painter: &Painter, square: Rect, colour: Color32) {
    for corner in [
        square.left_top(),
        square.right_top(),
        square.left_bottom(),
        square.right_bottom(),
    ] {
        let inward = (square.center() - corner) * 0.52;
        let points = vec![
            corner,
            corner + vec2(inward.x, 0.0),
            corner + vec2(0.0, inward.y),
        ];
        painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn no_two_kinds_of_action_share_a_shape() {
        for first in Action::iter().filter(|&action| Marker::of(action) != Marker::Sign) {
            for second in Action::iter().filter(|other| other.kind() != first.kind()) {
                assert_ne!(
                    Marker::of(first),
                    Marker::of(second),
                    "{first:?} and {second:?}"
                );
            }
        }
    }
}
