//! Units on the board, with all that has happened to them, and what lies on the squares.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2,
};

use super::{Board, Canvas, Emblem, INK, translucent};
use crate::chess::{Action, Armour, Catalogue, Kind, Piece, Position, Side, Square, Status};
use crate::client::prelude::*;

const IVORY: Color32 = Color32::from_rgb(0xfb, 0xf6, 0xe9);
const EBONY: Color32 = Color32::from_rgb(0x22, 0x1f, 0x2b);
const EBONY_OUTLINE: Color32 = Color32::from_rgb(0xe9, 0xdc, 0xc0);

/// Timers run in plies, and players count in turns.
pub fn turns_left(plies: impl Into<u32>) -> u32 {
    plies.into().div_ceil(2)
}

/// A side's fill and outline.
fn livery(side: Side) -> (Color32, Color32) {
    match side {
        Side::White => (IVORY, INK),
        Side::Black => (EBONY, EBONY_OUTLINE),
    }
}

/// How a piece is drawn, which an effect can change.
#[derive(Clone, Copy)]
pub struct Pose {
    pub rect: Rect,
    pub opacity: f32,
    /// Clockwise, in radians.
    pub angle: f32,
    /// A colour, and how much of it is mixed into the piece's own.
    pub tint: (Color32, f32),
    /// How far its statuses have taken hold, from 0 to 1.
    pub status_growth: f32,
}

impl Pose {
    pub fn at(rect: Rect) -> Self {
        Self {
            rect,
            opacity: 1.0,
            angle: 0.0,
            tint: (Color32::WHITE, 0.0),
            status_growth: 1.0,
        }
    }
}

/// The skull of a death square: White's on the left and Black's on the right.
pub fn paint_death_square(painter: &Painter, square: Rect, side: Side) {
    let ((fill, outline), cell) = (livery(side), square.width());
    let size = (cell * 0.21).max(12.0);
    let across = if side == Side::White { -0.5 } else { 0.5 };
    let centre = square.center() + vec2(across * (cell - size * 1.15), 0.12 * cell);
    let skull = Rect::from_center_size(centre, Vec2::splat(size));
    Emblem::death()
        .icon
        .paint_outlined(painter, skull, fill, outline);
}

/// A unit's silhouette and tier, filling a square of any size.
pub fn paint_unit(painter: &Painter, square: Rect, kind: &Kind, side: Side) {
    paint_tinted(painter, kind, livery(side), Pose::at(square));
}

/// Takes a square of `size` points in a layout.
pub fn show_unit(ui: &mut Ui, size: f32, kind: &Kind, side: Side) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let (fill, outline) = livery(side);
    Icon(&kind.icon).paint_outlined(ui.painter(), rect, fill, outline);
    response
}

fn paint_tinted(painter: &Painter, kind: &Kind, (fill, outline): (Color32, Color32), pose: Pose) {
    let fill = fill.lerp_to_gamma(pose.tint.0, pose.tint.1);
    let [fill, outline, gold, ink] = [fill, outline, painter.ctx().palette().accent, INK]
        .map(|colour| translucent(colour, pose.opacity));
    let (square, size) = (pose.rect, pose.rect.size().min_elem());
    let face = square.scale_from_center(0.82);
    Icon(&kind.icon).paint_outlined_turned(painter, face, fill, outline, pose.angle);
    for pip in 0..kind.tier {
        let centre = square.left_bottom() + vec2(0.12 + 0.135 * f32::from(pip), -0.11) * size;
        painter.circle(centre, size * 0.055, gold, Stroke::new(1.0, ink));
    }
}

impl Board {
    /// A piece anywhere, since it may be gliding or in the player's hand.
    pub fn paint_piece(&self, piece: &Piece, catalogue: &Catalogue, square: Rect, opacity: f32) {
        self.paint_posed(
            piece,
            catalogue,
            Pose {
                opacity,
                ..Pose::at(square)
            },
        );
    }

    pub fn paint_posed(&self, piece: &Piece, catalogue: &Catalogue, pose: Pose) {
        let Some(kind) = catalogue.get(&piece.kind) else {
            return;
        };
        let (square, opacity) = (
            pose.rect,
            pose.opacity * if piece.nullified { 0.6 } else { 1.0 },
        );
        if piece.enchanted > 0 {
            let (glow, radius) = (Emblem::enchant().colour, square.width() * 0.46);
            self.painter.circle(
                square.center(),
                radius,
                translucent(glow, 0.6 * opacity),
                (2.0, translucent(IVORY, opacity)),
            );
        }
        let (mut fill, outline) = livery(piece.side);
        for (status, share) in [
            (Status::Frozen, 0.35),
            (Status::Petrified, 0.35),
            (Status::Poisoned, 0.18),
        ] {
            if piece.statuses[status] > 0 {
                fill =
                    fill.lerp_to_gamma(Emblem::status(status).colour, share * pose.status_growth);
            }
        }
        paint_tinted(
            &self.painter,
            kind,
            (fill, outline),
            Pose { opacity, ..pose },
        );
        for (status, _) in piece.statuses.running() {
            Canvas::around(&self.painter, square).paint_status(status, pose.status_growth, opacity);
        }
    }

    /// A unit that is yet to be chosen.
    pub fn paint_unknown(&self, square: Square, side: Side) {
        let ((fill, outline), face) =
            (livery(side), self.square(square).shrink(self.cell() * 0.16));
        Icon("hood").paint_outlined(&self.painter, face, fill, outline);
    }

    /// Death squares, and the marks on empty squares.
    pub fn paint_ground(&self, position: &Position) {
        let cell = self.cell();
        for side in Side::BOTH {
            for square in position.death_squares[side] {
                paint_death_square(&self.painter, self.square(square), side);
            }
        }
        for mark in position
            .marks
            .iter()
            .filter(|mark| position.piece(mark.at).is_none())
        {
            let emblem = Emblem::mark(mark.kind);
            emblem.icon.paint(
                &self.painter,
                self.square(mark.at).shrink(cell * 0.2),
                emblem.deep(),
            );
        }
    }

    /// Timers, armour and values. They go on last, so that no marker hides them.
    pub fn paint_badges(
        &self,
        position: &Position,
        catalogue: &Catalogue,
        is_at_rest: impl Fn(&Piece) -> bool,
    ) {
        for square in Square::all() {
            let piece = position.piece(square).filter(|piece| is_at_rest(piece));
            let marks = position.marks.iter().filter(|mark| mark.at == square);
            let mut timers: Vec<_> = marks
                .map(|mark| {
                    (
                        Emblem::mark(mark.kind),
                        turns_left(mark.due.saturating_sub(position.ply)),
                    )
                })
                .collect();
            if let Some(piece) = piece {
                let statuses = piece.statuses.running();
                timers.extend(
                    statuses.map(|(status, plies)| (Emblem::status(status), turns_left(plies))),
                );
                if piece.enchanted > 0 {
                    timers.push((Emblem::enchant(), turns_left(piece.enchanted)));
                }
                if let Some(kind) = catalogue.get(&piece.kind) {
                    self.paint_scars(piece, kind);
                    self.paint_value(piece, kind);
                }
            }
            self.paint_timers(square, &timers);
        }
    }

    /// Pills down the square's right edge, which overlap if there are many.
    fn paint_timers(&self, square: Square, timers: &[(Emblem, u32)]) {
        let height = self.badge_height();
        let pitch = (height + 1.0).min(self.cell() * 0.95 / timers.len().max(1) as f32);
        for (row, (emblem, turns)) in timers.iter().enumerate() {
            let corner = self.square(square).right_top() + vec2(-1.0, 1.0 + pitch * row as f32);
            let figure = self.painter.layout_no_wrap(
                turns.to_string(),
                widgets::bold(height * 0.66),
                Color32::WHITE,
            );
            let pill =
                Align2::RIGHT_TOP.anchor_size(corner, vec2(height * 1.3 + figure.size().x, height));
            self.painter.rect_filled(pill, height / 2.0, emblem.deep());
            let face = Rect::from_center_size(
                pill.left_center() + vec2(height * 0.55, 0.0),
                Vec2::splat(height * 0.72),
            );
            emblem.icon.paint(&self.painter, face, Color32::WHITE);
            let start = pill.left_center() + vec2(height, -figure.size().y / 2.0);
            self.painter.galley(start, figure, Color32::WHITE);
        }
    }

    /// Armour, whole or broken, and the rewriting of a move map, down the left edge.
    fn paint_scars(&self, piece: &Piece, kind: &Kind) {
        let emblem = |action| Emblem::action(action, &self.palette);
        let armour = match piece.armour(kind) {
            Armour::None => None,
            Armour::Intact => Some(emblem(Action::ArmorMoveAttack)),
            Armour::Broken => Some(Emblem {
                icon: Icon("broken-shield"),
                colour: self.palette.bad,
            }),
        };
        let voided = piece.voided.then(|| emblem(Action::Void));
        let height = self.badge_height();
        for (row, emblem) in armour.into_iter().chain(voided).enumerate() {
            let centre = self.square(piece.at).left_top() + vec2(0.55, 0.55 + row as f32) * height;
            self.paint_seal(centre, emblem);
        }
    }

    /// A round badge with an icon.
    pub fn paint_seal(&self, centre: Pos2, emblem: Emblem) {
        let height = self.badge_height();
        self.painter
            .circle_filled(centre, height / 2.0, emblem.deep());
        let face = Rect::from_center_size(centre, Vec2::splat(height * 0.74));
        emblem.icon.paint(&self.painter, face, Color32::WHITE);
    }

    /// A value that is no longer the unit's cost.
    fn paint_value(&self, piece: &Piece, kind: &Kind) {
        let (arrow, colour) = match piece.value.cmp(&kind.cost) {
            std::cmp::Ordering::Equal => return,
            std::cmp::Ordering::Greater => ('↑', self.palette.good),
            std::cmp::Ordering::Less => ('↓', self.palette.bad),
        };
        let height = self.badge_height();
        let figure = self.painter.layout_no_wrap(
            format!("{arrow}{}", piece.value),
            widgets::bold(height * 0.66),
            colour,
        );
        let corner = self.square(piece.at).right_bottom() - Vec2::splat(1.0);
        let pill =
            Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(figure.size().x + height * 0.5, height));
        self.painter
            .rect_filled(pill, height / 2.0, self.palette.panel);
        self.painter
            .galley(pill.center() - figure.size() / 2.0, figure, colour);
    }

    fn badge_height(&self) -> f32 {
        (self.cell() * 0.25).max(13.0)
    }
}
