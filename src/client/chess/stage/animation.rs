//! How an effect looks and sounds. Pieces go from the picture before it to the picture after,
//! and each kind of action adds a flourish of its own.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::emath::easing::{cubic_in_out, cubic_out};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Ui, Vec2, remap_clamp, vec2};

use super::playback::Beat;
use super::wording::{rule_of, subject_of};
use crate::chess::{
    Action, ActionKind, Catalogue, Cause, Effect, Event, MarkKind, Piece, Side, Square, Status,
    Turn,
};
use crate::client::chess::board::{Board, Emblem, side_colour, translucent};
use crate::client::prelude::*;

/// The share of an animation for which a missile or a spell is on its way.
const FLIGHT: f32 = 0.45;

/// From 0 to 1 as the beat plays. Under reduced motion it is over at once.
pub fn progress(ui: &Ui, beat: &Beat) -> f32 {
    let seconds = ui.settings().seconds(beat.motion_seconds());
    if seconds > 0.0 {
        (beat.elapsed(ui.input(|input| input.time)) / seconds).min(1.0)
    } else {
        1.0
    }
}

pub fn paint(board: &Board, beat: &Beat, turn: &Turn, catalogue: &Catalogue, progress: f32) {
    let event = &turn.events[beat.events.start];
    let emblem = Emblem::cause(event.cause, &board.painter.ctx().palette());
    let source = event.by.as_ref().map(|actor| actor.at);
    let target = subject_of(&event.effect).or(source);
    let flourish = Flourish::of(event, source != target);
    let change = if flourish.has_flight() {
        remap_clamp(progress, FLIGHT..=1.0, 0.0..=1.0)
    } else {
        progress
    };
    let picture = if change < 0.5 {
        &beat.before
    } else {
        &beat.after
    };
    board.paint_ground(picture);
    paint_pieces(board, beat, catalogue, event, change);
    let is_in_both = |piece: &Piece| {
        [&beat.before, &beat.after].iter().all(|picture| {
            picture
                .piece(piece.at)
                .is_some_and(|there| there.id == piece.id)
        })
    };
    board.paint_badges(picture, catalogue, |piece| {
        progress >= 1.0 || is_in_both(piece)
    });
    if let Some(target) = target.filter(|_| progress < 1.0) {
        let (from, to) = (board.centre(source.unwrap_or(target)), board.centre(target));
        flourish.paint(board, from, to, emblem, progress);
    }
    // The callout waits for a missile or a spell to land, so as not to hide it.
    let is_in_flight = flourish.has_flight() && progress < FLIGHT;
    if !(beat.is_plain || is_in_flight || matches!(event.effect, Effect::Ended { .. })) {
        let square = target.unwrap_or_else(|| home_square(turn.after.to_move()));
        paint_morale(board, beat, square, progress);
        board.paint_callout(square, &rule_of(event), &event.text, emblem.colour);
    }
}

/// Where an effect that befalls a whole side is told.
fn home_square(side: Side) -> Square {
    Square::new(4, if side == Side::White { 0 } else { 7 }).unwrap_or_default()
}

fn paint_pieces(board: &Board, beat: &Beat, catalogue: &Catalogue, event: &Event, change: f32) {
    let mut travellers = Vec::new();
    for old in &beat.before.pieces {
        let square = board.square(old.at);
        match beat.after.pieces.iter().find(|new| new.id == old.id) {
            None => board.paint_piece(
                old,
                catalogue,
                square.scale_from_center(1.0 - 0.4 * change),
                1.0 - change,
            ),
            Some(new) if new.at != old.at => travellers.push((square, new)),
            Some(new) => {
                let is_repelled = matches!(&event.effect, Effect::ArmourBroke { .. })
                    && event.by.as_ref().is_some_and(|actor| actor.id == old.id);
                let towards = subject_of(&event.effect)
                    .filter(|_| is_repelled)
                    .map_or(Vec2::ZERO, |at| board.centre(at) - square.center());
                let lunge = square.translate(towards * 0.6 * (change * PI).sin());
                board.paint_piece(if change < 0.5 { old } else { new }, catalogue, lunge, 1.0);
            }
        }
    }
    for new in beat
        .after
        .pieces
        .iter()
        .filter(|new| beat.before.pieces.iter().all(|old| old.id != new.id))
    {
        board.paint_piece(
            new,
            catalogue,
            board.square(new.at).scale_from_center(cubic_out(change)),
            change,
        );
    }
    for (start, piece) in travellers {
        board.paint_piece(
            piece,
            catalogue,
            travel(start, board.square(piece.at), event.cause, change),
            1.0,
        );
    }
}

/// A teleport shrinks away and grows back, a jump rises on its way, and the rest glide.
fn travel(start: Rect, end: Rect, cause: Cause, progress: f32) -> Rect {
    let gliding = start.lerp_towards(&end, cubic_in_out(progress));
    match cause {
        Cause::Action(action) if action.needs_line() || action.distance() > 0 => gliding,
        Cause::Action(action) if action.kind() == ActionKind::Melee => {
            gliding.scale_from_center(1.0 + 0.35 * (progress * PI).sin())
        }
        Cause::Action(Action::GuardSwap | Action::DragToAnchor) => gliding,
        Cause::Action(_) if progress < 0.5 => start.scale_from_center(1.0 - 2.0 * progress),
        Cause::Action(_) => end.scale_from_center(2.0 * progress - 1.0),
        _ => gliding,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flourish {
    None,
    Slash,
    Missile,
    Spell,
    Whirl,
    Alarm,
    /// A mark comes down from the sky.
    Fall,
    Glow,
}

impl Flourish {
    fn of(event: &Event, is_from_afar: bool) -> Self {
        let is_blow = matches!(
            event.effect,
            Effect::Died { .. } | Effect::ArmourBroke { .. }
        );
        match event.cause {
            _ if matches!(event.effect, Effect::MarkFell { .. }) => Self::Fall,
            _ if matches!(event.effect, Effect::Morale { .. }) => Self::Glow,
            Cause::Action(action) => match action.kind() {
                ActionKind::Melee | ActionKind::Marker if is_blow => Self::Slash,
                ActionKind::Move | ActionKind::Melee => Self::None,
                ActionKind::Ranged if is_from_afar => Self::Missile,
                ActionKind::Magic if is_from_afar => Self::Spell,
                ActionKind::Special => Self::Whirl,
                ActionKind::Trigger => Self::Alarm,
                _ => Self::Glow,
            },
            _ => Self::Glow,
        }
    }

    fn has_flight(self) -> bool {
        matches!(self, Self::Missile | Self::Spell | Self::Fall)
    }

    fn paint(self, board: &Board, from: Pos2, to: Pos2, emblem: Emblem, progress: f32) {
        let (painter, cell, fading) = (&board.painter, board.cell(), 1.0 - progress * progress);
        let (flown, landed) = (
            progress / FLIGHT,
            remap_clamp(progress, FLIGHT..=1.0, 0.0..=1.0),
        );
        let pen = Stroke::new(cell * 0.06, translucent(emblem.deep(), fading));
        let token = |at: Pos2, size: f32, opacity: f32| {
            let face = Rect::from_center_size(at, Vec2::splat(cell * size));
            emblem.icon.paint_outlined(
                painter,
                face,
                translucent(emblem.deep(), opacity),
                translucent(Color32::WHITE, opacity),
            );
        };
        match self {
            Self::None => {}
            Self::Slash => {
                let reach = vec2(0.42, -0.42) * cell;
                let tip = to + reach * (2.0 * cubic_out(progress) - 1.0);
                painter.line_segment(
                    [to - reach, tip],
                    Stroke::new(cell * 0.07, translucent(Color32::WHITE, fading)),
                );
            }
            Self::Missile if flown < 1.0 => {
                let (head, along) = (from.lerp(to, flown), (to - from).normalized() * cell);
                painter.line_segment([head - along * 0.55, head], pen);
                let barbs = [1.0, -1.0].map(|side| head + along.rot90() * 0.11 * side);
                painter.add(Shape::convex_polygon(
                    vec![head + along * 0.22, barbs[0], barbs[1]],
                    pen.color,
                    Stroke::NONE,
                ));
            }
            Self::Spell if flown < 1.0 => {
                let along_arc =
                    |share: f32| from.lerp(to, share) - vec2(0.0, cell * 0.6 * (share * PI).sin());
                for spark in 1..7_u8 {
                    let share = flown * f32::from(spark) / 7.0;
                    painter.circle_filled(
                        along_arc(share),
                        cell * 0.012 * f32::from(spark),
                        emblem.deep(),
                    );
                }
                token(along_arc(flown), 0.45, 1.0);
            }
            Self::Fall if flown < 1.0 => token(
                to - vec2(0.5, 2.2) * cell * (1.0 - flown * flown),
                0.9,
                flown,
            ),
            Self::Missile | Self::Spell | Self::Fall => {
                for ray in (0..10_u8).map(|ray| Vec2::angled(TAU * f32::from(ray) / 10.0) * cell) {
                    painter.line_segment(
                        [
                            to + ray * (0.15 + 0.5 * landed),
                            to + ray * (0.35 + 0.4 * landed),
                        ],
                        pen,
                    );
                }
                token(to, 0.5 + 0.3 * landed, 1.0 - landed);
            }
            Self::Whirl => {
                for mote in 0..6_u8 {
                    let arm =
                        Vec2::angled(TAU * (f32::from(mote) / 6.0 + progress * 0.6)) * cell * 0.5;
                    painter.circle_filled(from + arm, cell * 0.06, pen.color);
                }
            }
            Self::Alarm => {
                painter.circle_stroke(from, cell * (0.9 - 0.5 * progress), pen);
                painter.extend(Shape::dashed_line(&[from, to], pen, 8.0, 6.0));
            }
            Self::Glow => {
                painter.circle_stroke(to, cell * (0.3 + 0.35 * cubic_out(progress)), pen);
                token(to - vec2(0.0, cell * 0.3 * progress), 0.5, fading);
            }
        }
    }
}

/// The beat's change of morale, rising from its square.
fn paint_morale(board: &Board, beat: &Beat, square: Square, progress: f32) {
    let palette = board.painter.ctx().palette();
    let changes = Side::BOTH.map(|side| (side, beat.after.morale[side] - beat.before.morale[side]));
    for (row, (side, change)) in changes
        .into_iter()
        .filter(|&(_, change)| change != 0)
        .enumerate()
    {
        let centre = board.centre(square)
            + vec2(
                0.0,
                22.0 * row as f32 - board.cell() * 0.3 * cubic_out(progress),
            );
        board.painter.rect_filled(
            Rect::from_center_size(centre, vec2(42.0, 21.0)),
            10,
            palette.panel,
        );
        board.painter.text(
            centre,
            Align2::CENTER_CENTER,
            format!("{change:+}"),
            widgets::bold(15.0),
            side_colour(&palette, side),
        );
    }
}

pub fn sound_of(event: &Event) -> Option<Sound> {
    let kind = match event.cause {
        Cause::Action(action) => Some(action.kind()),
        _ => None,
    };
    Some(match &event.effect {
        Effect::MarkFell { mark } if mark.kind == MarkKind::Thunder => Sound::Thunder,
        Effect::MarkFell { mark } if mark.kind == MarkKind::Meteor => Sound::Fire,
        Effect::Afflicted {
            status: Status::Frozen,
            ..
        } => Sound::Frost,
        Effect::ArmourBroke { .. } | Effect::Foiled { .. } => Sound::Parry,
        Effect::Morale { .. }
        | Effect::Value { .. }
        | Effect::Ended { .. }
        | Effect::Passed { .. } => return None,
        _ if kind == Some(ActionKind::Ranged) => Sound::Arrow,
        _ if kind == Some(ActionKind::Magic) => Sound::Spell,
        Effect::Moved { .. } | Effect::Swapped { .. } => Sound::Move,
        Effect::Died { .. } if kind.is_some() => Sound::Capture,
        Effect::Died { .. } => Sound::Death,
        Effect::Summoned { .. }
        | Effect::Transformed { .. }
        | Effect::Enchanted { .. }
        | Effect::MarkFell { .. } => Sound::Spell,
        _ => return None,
    })
}
