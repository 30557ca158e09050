//! Blows, parries and flinches, and the timing of every pose that an event calls for.

use bevy_egui::egui::Vec2;

use super::{Reader, VisualKind};
use crate::battle::{DamageKind, Hit, Square, Strike, Tick, UnitId};
use crate::client::battle::field::viewport::middle;
use crate::client::figure::Pose;

/// How long the blur of a weapon and its sparks last.
const SWING: Tick = 660;
const CLASH: Tick = 750;
/// How far a unit steps into a blow, and reels from one, in squares.
const LUNGE: f32 = 0.36;
const RECOIL: f32 = 0.1;

/// The frames of a pose as the ticks at which each begins, and then its end, counted from its
/// climax. The second number of a frame says what it overrules.
pub(super) type Timing = (Pose, &'static [(i64, u8)]);

const STRIKE: Timing = (
    Pose::Strike,
    &[
        (-1100, 2),
        (-320, 6),
        (-120, 6),
        (380, 2),
        (620, 1),
        (860, 0),
    ],
);
pub(super) const SHOOT: Timing = (Pose::Shoot, &[(-1100, 3), (0, 5), (500, 1), (1100, 0)]);
pub(super) const CAST: Timing = (Pose::Cast, &[(-1300, 1), (-800, 3), (0, 5), (1400, 0)]);
const PARRY: Timing = (Pose::Parry, &[(-350, 3), (550, 0)]);
const FLINCH: Timing = (Pose::Flinch, &[(0, 4), (750, 0)]);

impl Reader<'_> {
    pub(super) fn strike(&mut self, tick: Tick, strike: &Strike) {
        let (attacker, target) = (strike.attacker, strike.target);
        self.act(attacker, STRIKE, tick);
        self.clash(tick, target, Some(attacker), strike.hit);
        let weapon = &self.playback.setup().weapons[strike.weapon];
        if weapon.is_held() && !weapon.kinds.has(DamageKind::Pierce) && !self.still {
            let swing = VisualKind::Swing {
                by: attacker,
                target,
            };
            self.show(tick.saturating_sub(SWING / 3), SWING, swing);
        }
        let (Some(from), Some(to)) = (self.square(attacker), self.square(target)) else {
            return;
        };
        self.face(attacker, to, tick);
        if self.action.gestures[target.0 as usize]
            .faces_right
            .is_none()
        {
            self.face(target, from, tick);
        }
        // Back for the wind-up, in fast, and out slowly.
        let lunge = match self.since(tick) as f32 {
            since @ -1100.0..-320.0 => -0.25 * (since + 1100.0) / 780.0,
            since @ -320.0..-120.0 => -0.25 + 1.25 * (since + 320.0) / 200.0,
            since @ -120.0..860.0 => 1.0 - ((since + 120.0) / 980.0).powi(2),
            _ => return,
        };
        let towards = (middle(to) - middle(from)).normalized();
        self.lean(attacker, towards * LUNGE * lunge);
    }

    pub(super) fn clash(&mut self, tick: Tick, target: UnitId, by: Option<UnitId>, hit: Hit) {
        if hit == Hit::Shield {
            self.act(target, PARRY, tick);
        }
        if hit != Hit::Miss {
            self.show(tick, CLASH, VisualKind::Clash { target, by, hit });
        }
    }

    pub(super) fn flinch(&mut self, tick: Tick, unit: UnitId, by: Option<UnitId>) {
        self.act(unit, FLINCH, tick);
        let left = 1.0 - self.since(tick) as f32 / CLASH as f32;
        let Some(at) = self
            .square(unit)
            .filter(|_| (0.0..=1.0).contains(&left) && !self.still)
        else {
            return;
        };
        self.action.gestures[unit.0 as usize].flash = left;
        if let Some(from) = by.and_then(|by| self.square(by)) {
            let away = (middle(at) - middle(from)).normalized();
            self.lean(unit, away * RECOIL * left);
        }
    }

    pub(super) fn act(&mut self, unit: UnitId, (pose, frames): Timing, climax: Tick) {
        let since = self.since(climax);
        let begun = frames.partition_point(|&(start, _)| start <= since);
        if (1..frames.len()).contains(&begun)
            && let Some(gesture) = self.action.gestures.get_mut(unit.0 as usize)
            && gesture.precedence <= frames[begun - 1].1
        {
            let held = frames.partition_point(|&(start, _)| start <= 0);
            let frame = if self.still { held } else { begun } - 1;
            (gesture.pose, gesture.precedence) = (Some((pose, frame)), frames[begun - 1].1);
        }
    }

    /// Turns a unit towards a square, from when it starts on something that peaks at `climax`.
    pub(super) fn face(&mut self, unit: UnitId, towards: Square, climax: Tick) {
        if self.since(climax) >= -1100
            && let Some(from) = self.square(unit).filter(|from| from.x != towards.x)
        {
            self.action.gestures[unit.0 as usize].faces_right = Some(towards.x > from.x);
        }
    }

    fn lean(&mut self, unit: UnitId, shift: Vec2) {
        let gesture = &mut self.action.gestures[unit.0 as usize];
        if !self.still && shift.length_sq() > gesture.shift.length_sq() {
            gesture.shift = shift;
        }
    }
}
