//! The picture of a beat. Everything in it follows from the beat's timeline, so it can be held.

mod bodies;
mod elements;
mod shot;
mod sky;
mod spells;
mod visual;
mod weapons;

use bevy_egui::egui::{Color32, Rect};

use super::beat::Beat;
use super::timeline::Moment;
use super::wording::{rule_of, sentence};
use crate::chess::{Catalogue, Effect, Piece, Square, Squares};
use crate::client::chess::board::{Board, Emblem, swell, translucent};
use crate::client::prelude::*;
#[cfg(test)]
pub use bodies::pose;
use shot::Shot;
pub use visual::Visual;

/// How far the squares darken under a spell.
const DUSK: f32 = 0.62;

pub fn paint(board: &Board, beat: &Beat, units: &Catalogue) {
    let (timeline, shot) = (&beat.timeline, Shot::of(board, beat));
    let is_moving = !timeline.has_reached(Moment::Morale);
    board.paint_ground(beat.picture());
    if is_moving && beat.visual.is_magic() {
        let dusk = (3.0 * swell(timeline.progress_through(Moment::Cause, Moment::Fate))).min(1.0);
        let shade = translucent(Color32::from_rgb(0x0c, 0x0a, 0x1c), DUSK * dusk);
        board.painter.rect_filled(board.rect, 0, shade);
    }
    bodies::paint(board, beat, units);
    let stays_put = |piece: &Piece| {
        [&beat.before, &beat.after].iter().all(|picture| {
            let there = picture.piece(piece.at);
            there.is_some_and(|there| there.id == piece.id)
        })
    };
    board.paint_badges(beat.picture(), units, |piece| {
        !is_moving || stays_put(piece)
    });
    if let Some(shot) = shot.filter(|_| is_moving) {
        paint_visual(&shot, beat.visual);
    }
    let has_caption = !(beat.is_plain() || matches!(beat.lead.effect, Effect::Ended { .. }));
    if has_caption && timeline.has_reached(Moment::Fate) {
        paint_caption(board, beat, is_moving);
    }
}

fn paint_visual(shot: &Shot, visual: Visual) {
    match visual {
        Visual::None | Visual::Glide | Visual::Jump => {}
        Visual::Blade => weapons::blade(shot),
        Visual::Parry => weapons::parry(shot),
        Visual::Charge => weapons::charge(shot),
        Visual::Spikes => weapons::spikes(shot),
        Visual::Arrow => weapons::arrow(shot),
        Visual::Fire => elements::fire(shot),
        Visual::Frost => elements::frost(shot),
        Visual::Water => elements::water(shot),
        Visual::Poison => elements::poison(shot),
        Visual::Stone => elements::stone(shot),
        Visual::Wind => elements::wind(shot),
        Visual::Growth => elements::growth(shot),
        Visual::Release(status) => elements::release(shot, status),
        Visual::Mark(kind) => sky::mark(shot, kind),
        Visual::Thunder => sky::thunder(shot),
        Visual::Meteor => sky::meteor(shot),
        Visual::Butterflies => sky::butterflies(shot),
        Visual::Bats => sky::bats(shot),
        Visual::Teleport => spells::teleport(shot),
        Visual::Lure => spells::lure(shot),
        Visual::Charm => spells::charm(shot),
        Visual::Blessing => spells::blessing(shot),
        Visual::Void => spells::void(shot),
        Visual::Necromancy => spells::necromancy(shot),
        Visual::Summoning => spells::summoning(shot),
        Visual::Portal => spells::portal(shot),
        Visual::Mirror => spells::mirror(shot),
        Visual::Gain => spells::change_of_value(shot, true),
        Visual::Loss => spells::change_of_value(shot, false),
    }
}

/// The rule and the sentence, clear of every unit. At rest, outlines say who did it to whom.
fn paint_caption(board: &Board, beat: &Beat, is_moving: bool) {
    let (event, palette) = (&beat.headline, board.painter.ctx().palette());
    let colour = Emblem::cause(event.cause, &palette).colour;
    let ends = [beat.source(), beat.target()];
    for square in ends.into_iter().flatten().filter(|_| !is_moving) {
        board.outline(square, colour);
    }
    let pieces = beat.before.pieces.iter().chain(&beat.after.pieces);
    let marks = beat.after.marks.iter().map(|mark| mark.at);
    let mut taken: Squares = pieces.map(|piece| piece.at).chain(marks).collect();
    if let Some(target) = beat.target() {
        // The effect spills over its square.
        let spill = board.square(target).expand(board.cell() / 2.0);
        taken |= Square::all()
            .filter(|&square| Rect::intersects(spill, board.square(square)))
            .collect::<Squares>();
    }
    let near = beat
        .target()
        .map_or(board.rect.center(), |at| board.centre(at));
    board.paint_callout(near, taken, &rule_of(event), &sentence(event), colour);
}
