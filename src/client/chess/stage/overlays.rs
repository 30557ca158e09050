//! The board's layers, from the bottom up: highlights, pieces, targets, badges and arrows.

use bevy_egui::egui::{Color32, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::{Advice, Control, Scene, Stage, effects};
use crate::chess::{Action, Class, Move, Side, Square, Squares, readable};
use crate::client::chess::board::{Board, Emblem, INK, SELECTED, danger_colour, translucent};
use crate::client::prelude::*;

const LAST_MOVE: Color32 = Color32::from_rgb(0xe0, 0xbc, 0x40);
const PREMOVE: Color32 = Color32::from_rgb(0x80, 0x60, 0xc0);
const GHOST_OPACITY: f32 = 0.4;

impl Stage {
    pub(super) fn paint(&self, ui: &Ui, board: &Board, scene: &Scene) {
        let turn = &scene.game.turns()[self.playback.turn()];
        let last_move = turn.played.as_ref().map(|played| played.mv);
        if let Some(Move::Act { from, to }) = last_move {
            board.tint(from, LAST_MOVE, 0.5);
            board.tint(to, LAST_MOVE, 0.5);
        }
        for square in self
            .hand
            .premove
            .into_iter()
            .flat_map(|(from, to)| [from, to])
        {
            board.tint(square, PREMOVE, 0.55);
        }
        for square in self.hand.selected.into_iter().chain(self.hand.armed) {
            board.tint(square, SELECTED, 1.0);
        }
        match self.playback.beat() {
            Some(beat) => effects::paint(board, beat, scene.game.catalogue()),
            None => self.paint_at_rest(ui, board, scene),
        }
        self.paint_hand(ui, board, scene);
        if let Some(cursor) = self.cursor {
            board.outline(cursor, INK);
            board.painter.rect_stroke(
                board.square(cursor).shrink(3.0),
                0,
                (2.0, Color32::WHITE),
                egui::StrokeKind::Inside,
            );
        }
    }

    fn paint_at_rest(&self, ui: &Ui, board: &Board, scene: &Scene) {
        let (position, catalogue) = (&self.insight.position, scene.game.catalogue());
        let enemy = (self.shows_threats && scene.aids.threats).then(|| self.viewer(scene).other());
        for square in enemy
            .into_iter()
            .flat_map(|enemy| self.insight.analysis.threatened_squares(enemy))
        {
            paint_hatching(board, square);
        }
        self.paint_kings_in_danger(board, scene);
        board.paint_ground(position);
        for piece in &position.pieces {
            let opacity = if self.dragged() == Some(piece.at) {
                GHOST_OPACITY
            } else {
                1.0
            };
            board.paint_piece(piece, catalogue, board.square(piece.at), opacity);
        }
        self.paint_targets(board, scene);
        self.paint_guards(board, ui);
        board.paint_badges(position, catalogue, |_| true);
        for threat in enemy.iter().flat_map(|&enemy| &self.insight.threats[enemy]) {
            board.paint_arrow(
                threat.from,
                threat.to,
                translucent(danger(board), 0.85),
                0.5,
            );
        }
        for &advice in &scene.advice {
            paint_advice(board, advice, &ui.palette());
        }
        self.arrows.paint(board, self.hovered);
    }

    /// The side from whose seat the board is seen.
    pub(super) fn viewer(&self, scene: &Scene) -> Side {
        match self.control(scene) {
            Control::Premove(side) => side,
            _ => self.insight.position.to_move(),
        }
    }

    fn paint_kings_in_danger(&self, board: &Board, scene: &Scene) {
        for piece in &self.insight.position.pieces {
            let is_king = scene
                .game
                .catalogue()
                .get(&piece.kind)
                .is_some_and(|kind| kind.class == Class::King);
            if is_king
                && self.insight.threats[piece.side.other()]
                    .iter()
                    .any(|threat| threat.to == piece.at)
            {
                for ring in 0..12_u8 {
                    let radius = board.cell() * (0.5 - 0.016 * f32::from(ring));
                    board.painter.circle_filled(
                        board.centre(piece.at),
                        radius,
                        translucent(danger(board), 0.16),
                    );
                }
            }
        }
    }

    /// The selected unit's targets, which are faint if it is not the player's to move.
    fn paint_targets(&self, board: &Board, scene: &Scene) {
        let Some(from) = self.hand.selected else {
            return;
        };
        let opacity = if self.control(scene).commands(from, &self.insight) {
            1.0
        } else {
            0.55
        };
        for choice in self.insight.analysis.choices(from) {
            if self.focus() == Some(choice.to) {
                board.outline(choice.to, translucent(Color32::WHITE, 0.8 * opacity));
            }
            board.paint_target(&choice, &self.insight.position, opacity);
        }
    }

    /// A shield on each guarded champion, on the side of the guard that will swap with it.
    fn paint_guards(&self, board: &Board, ui: &Ui) {
        let emblem = Emblem::action(Action::GuardSwap, &ui.palette());
        for &(champion, guard) in &self.insight.guards {
            let (from, to) = (board.centre(champion), board.centre(guard));
            let place = from + (to - from).normalized() * board.cell() * 0.44;
            if [self.focus(), self.hand.selected]
                .iter()
                .flatten()
                .any(|square| [champion, guard].contains(square))
            {
                board.painter.extend(Shape::dashed_line(
                    &[place, to],
                    Stroke::new(3.0, emblem.deep()),
                    7.0,
                    4.0,
                ));
                board.outline(guard, emblem.deep());
            }
            board.paint_seal(place, emblem);
        }
    }

    fn paint_hand(&self, ui: &Ui, board: &Board, scene: &Scene) {
        let palette = ui.palette();
        let units: Squares = self
            .insight
            .position
            .pieces
            .iter()
            .map(|piece| piece.at)
            .collect();
        let callout = |square: Square, heading: &str, text: &str, colour| {
            let taken = units | Squares::only(square);
            board.paint_callout(
                board.centre(square),
                taken,
                heading,
                &readable(text),
                colour,
            );
        };
        if let Some(objection) = &self.hand.objection {
            board.outline(objection.at, danger(board));
            callout(objection.at, "Not allowed", &objection.text, palette.bad);
        }
        if let Some(target) = self.hand.armed {
            callout(
                target,
                "Confirm",
                &format!("Pick {target} again to make the move."),
                palette.accent,
            );
        }
        let held = self
            .dragged()
            .and_then(|square| self.insight.position.piece(square));
        if let Some((piece, pointer)) = held.zip(ui.pointer_latest_pos()) {
            let lifted = Rect::from_center_size(pointer, Vec2::splat(board.cell() * 1.1));
            board.paint_piece(piece, scene.game.catalogue(), lifted, 1.0);
        }
    }
}

fn danger(board: &Board) -> Color32 {
    danger_colour(board.painter.ctx().settings().colour_blind)
}

fn paint_advice(board: &Board, advice: Advice, palette: &Palette) {
    let (mv, colour, opacity, weight) = match advice {
        Advice::Unit(square) => (Move::new(square, square), palette.good, 0.92, 1.0),
        Advice::Best(mv) => (mv, palette.good, 0.92, 1.2),
        Advice::RunnerUp(mv) => (mv, palette.good, 0.5, 0.55),
        Advice::Mistake(mv) => (mv, palette.bad, 0.92, 0.55),
    };
    if let Move::Act { from, to } = mv {
        board.paint_arrow(
            from,
            to,
            translucent(Emblem::deepen(colour), opacity),
            weight,
        );
    }
}

/// Stripes, so that a threatened square does not depend on its colour.
fn paint_hatching(board: &Board, square: Square) {
    const STRIPES: i8 = 5;
    let rect = board.square(square);
    let painter = board.painter.with_clip_rect(rect);
    for stripe in -STRIPES..=STRIPES {
        let start =
            rect.left_bottom() + vec2(rect.width() * f32::from(stripe) / f32::from(STRIPES), 0.0);
        let run = vec2(rect.width(), -rect.height());
        painter.line_segment(
            [start - run * 0.1, start + run * 1.1],
            Stroke::new(3.0, translucent(danger(board), 0.5)),
        );
    }
}
