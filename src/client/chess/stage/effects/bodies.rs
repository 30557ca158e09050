//! What the units do during a beat: how they travel, strike, flinch, change and die.

use bevy_egui::egui::emath::easing::{cubic_in_out, cubic_out, quadratic_in};
use bevy_egui::egui::{Color32, Rect, Vec2, vec2};

use super::Visual;
use super::elements::SMOKE;
use crate::chess::{Action, Catalogue, Cause, Effect, Piece, Square, Status};
use crate::client::chess::board::{Board, Pose, VENOM, particles, swell};
use crate::client::chess::stage::beat::Beat;
use crate::client::chess::stage::timeline::Moment;

/// How far from its target an attacker stops to strike, in squares.
const ARMS_LENGTH: f32 = 0.62;

pub fn paint(board: &Board, beat: &Beat, units: &Catalogue) {
    let fate = beat.timeline.progress(Moment::Fate);
    let doer = beat.lead.by.as_ref().map(|by| by.id);
    let mut pieces: Vec<_> = beat.before.pieces.iter().collect();
    // Whoever acts is drawn over the others.
    pieces.sort_by_key(|piece| Some(piece.id) == doer);
    for old in pieces {
        let pose = pose(&|square| board.square(square), beat, old);
        let new = beat.after.pieces.iter().find(|new| new.id == old.id);
        match new {
            _ if !beat.timeline.has_reached(Moment::Fate) => board.paint_posed(old, units, pose),
            Some(new) if new.statuses.running().count() > old.statuses.running().count() => {
                let status_growth = cubic_out(fate);
                board.paint_posed(
                    new,
                    units,
                    Pose {
                        status_growth,
                        ..pose
                    },
                );
            }
            Some(new) => board.paint_posed(new, units, pose),
            None if fate < 1.0 => paint_death(board, old, units, pose, Death::of(beat, old), fate),
            None => {}
        }
    }
    let is_new = |new: &&Piece| beat.before.pieces.iter().all(|old| old.id != new.id);
    for new in beat
        .after
        .pieces
        .iter()
        .filter(is_new)
        .filter(|_| fate > 0.0)
    {
        // It climbs out of the ground, white with the light that made it.
        let square = board.square(new.at);
        let top = square.bottom() - square.height() * cubic_out(fate);
        let pose = Pose {
            tint: (Color32::WHITE, 1.0 - fate),
            ..Pose::at(square.with_min_y(top))
        };
        board.paint_posed(new, units, pose);
    }
}

/// Where a unit that began the beat on the board is just now, dead or alive.
pub fn pose(rect_of: &impl Fn(Square) -> Rect, beat: &Beat, piece: &Piece) -> Pose {
    let (timeline, visual) = (&beat.timeline, beat.visual);
    let start = rect_of(piece.at);
    let end = rect_of(last_square(beat, piece));
    let is_doer = beat.lead.by.as_ref().is_some_and(|by| by.id == piece.id);
    let target = beat.target().map_or(start, rect_of);
    let [flight, hit, fate] =
        [Moment::Flight, Moment::Hit, Moment::Fate].map(|moment| timeline.progress(moment));
    let mut pose = Pose::at(match visual {
        _ if is_doer && visual.is_melee() => return strike(beat, start, target, end),
        _ if start == end => start,
        Visual::Glide => start.lerp_towards(&end, cubic_in_out(flight)),
        Visual::Jump => hop(start.lerp_towards(&end, cubic_in_out(flight)), flight),
        Visual::Teleport | Visual::Bats => blink(start, end, flight),
        Visual::Portal => blink(
            start,
            end,
            timeline.progress_through(Moment::Hit, Moment::Fate),
        ),
        _ => start.lerp_towards(&end, cubic_out(fate)),
    });
    if is_doer && start != target && !visual.is_move() {
        // A caster rears up, and throws its weight after the spell.
        let (towards, cause) = (
            (target.center() - start.center()).normalized(),
            timeline.progress(Moment::Cause),
        );
        let lean = 0.14 * swell(flight) - 0.08 * cause * (1.0 - flight);
        pose.rect = pose.rect.translate(towards * lean * start.width());
    } else if start == target && (0.0..1.0).contains(&hit) && timeline.has_reached(Moment::Hit) {
        let shudder = (hit * 22.0).sin() * (1.0 - hit) * 0.05;
        pose.rect = pose.rect.translate(vec2(shudder * start.width(), 0.0));
        pose.tint = (Color32::WHITE, 0.8 * (1.0 - hit));
    }
    pose
}

/// Where a unit ends the beat, or where it is when it dies or is changed.
fn last_square(beat: &Beat, piece: &Piece) -> Square {
    let survivor = beat.after.pieces.iter().find(|new| new.id == piece.id);
    match (survivor, &beat.lead.effect) {
        (Some(new), _) => new.at,
        (None, Effect::Moved { unit, to }) if unit.id == piece.id => *to,
        (None, _) => piece.at,
    }
}

/// An attacker draws back, closes to arm's length, and moves on only as its target falls.
fn strike(beat: &Beat, start: Rect, target: Rect, end: Rect) -> Pose {
    let [cause, flight, hit, fate] = [Moment::Cause, Moment::Flight, Moment::Hit, Moment::Fate]
        .map(|moment| beat.timeline.progress(moment));
    let step = (target.center() - start.center()).normalized() * start.width();
    let coiled = start.translate(step * -0.14 * cubic_out(cause));
    let contact = target.translate(step * (0.1 * swell(hit) - ARMS_LENGTH));
    let closing = coiled.lerp_towards(&contact, quadratic_in(flight));
    let rect = closing.lerp_towards(&end, cubic_in_out(fate));
    let rect = match beat.lead.cause {
        Cause::Action(Action::LeapAttack) => hop(rect, fate),
        Cause::Action(action) if !action.needs_line() => hop(rect, flight),
        _ => rect,
    };
    Pose {
        angle: 0.25 * step.normalized().x * (flight - 0.5 * cause * (1.0 - flight)) * (1.0 - fate),
        ..Pose::at(rect)
    }
}

fn hop(rect: Rect, share: f32) -> Rect {
    let lift = vec2(0.0, -0.25 * rect.height() * swell(share));
    rect.translate(lift)
        .scale_from_center(1.0 + 0.25 * swell(share))
}

/// Narrows to a line in one place, and widens again in the other.
fn blink(start: Rect, end: Rect, share: f32) -> Rect {
    let width = (2.0 * share - 1.0).abs();
    let place = if share < 0.5 { start } else { end };
    place.scale_from_center2(vec2(width, 1.25 - 0.25 * width))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Death {
    Cut,
    Topple,
    Burn,
    Melt,
    Shatter,
    Fade,
}

impl Death {
    fn of(beat: &Beat, piece: &Piece) -> Self {
        let is_brittle =
            piece.statuses[Status::Frozen] > 0 || piece.statuses[Status::Petrified] > 0;
        match beat.visual {
            Visual::Fire | Visual::Meteor | Visual::Thunder => Self::Burn,
            Visual::Poison => Self::Melt,
            Visual::Frost => Self::Shatter,
            Visual::Blade | Visual::Arrow | Visual::Charge if is_brittle => Self::Shatter,
            Visual::Blade => Self::Cut,
            Visual::Arrow | Visual::Charge | Visual::Spikes => Self::Topple,
            _ => Self::Fade,
        }
    }
}

fn paint_death(
    board: &Board,
    piece: &Piece,
    units: &Catalogue,
    pose: Pose,
    death: Death,
    share: f32,
) {
    let (rect, size) = (pose.rect, pose.rect.width());
    let opacity = 1.0 - share.powi(3);
    let whole = |pose: Pose| board.paint_posed(piece, units, pose);
    // Paints the part of the body within `part`, moved by `shift` squares.
    let fragment = |part: Rect, shift: Vec2, pose: Pose| {
        let rect = rect.translate(shift * size);
        let window = board.clipped_to(part.translate(shift * size));
        window.paint_posed(piece, units, Pose { rect, ..pose });
    };
    let fading = Pose { opacity, ..pose };
    match death {
        Death::Cut => {
            let (top, bottom) = rect.split_top_bottom_at_fraction(0.5);
            fragment(bottom, vec2(-0.16 * cubic_out(share), 0.1 * share), fading);
            fragment(
                top,
                vec2(0.5 * cubic_out(share), 0.5 * share * share - 0.4 * share),
                fading,
            );
        }
        Death::Topple => whole(Pose {
            rect: rect.translate(vec2(0.15, 0.2) * size * share),
            angle: 1.5 * quadratic_in((share * 1.4).min(1.0)),
            ..fading
        }),
        Death::Burn => {
            let left = rect.with_min_y(rect.top() + size * quadratic_in(share));
            let tint = (SMOKE, (share * 4.0).min(1.0));
            fragment(left, Vec2::ZERO, Pose { tint, ..pose });
        }
        Death::Melt => whole(Pose {
            rect: rect
                .with_min_y(rect.top() + size * 0.9 * cubic_in_out(share))
                .expand2(vec2(0.15 * size * share, 0.0)),
            tint: (VENOM[0], (0.3 + share * 2.0).min(1.0)),
            ..fading
        }),
        Death::Shatter => {
            for (index, chip) in (0..9_u8).zip(particles(1, 9)) {
                let cell = vec2(f32::from(index % 3), f32::from(index / 3)) - Vec2::splat(1.0);
                let part =
                    Rect::from_center_size(rect.center() + cell * size / 3.0, rect.size() / 3.0);
                let out = (cell * 0.3 + chip.way * 0.15) * cubic_out(share);
                fragment(part, out + vec2(0.0, 0.5 * share * share), fading);
            }
        }
        Death::Fade => whole(Pose {
            rect: rect.translate(vec2(0.0, -0.35 * size * share)),
            tint: (Color32::WHITE, share),
            opacity: (1.0 - share).powi(2),
            ..pose
        }),
    }
}
