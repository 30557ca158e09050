//! Fire, frost, water, poison, stone, wind and growing things.

use std::f32::consts::TAU;

use bevy_egui::egui::emath::easing::cubic_out;
use bevy_egui::egui::{Color32, Vec2, vec2};

use super::shot::{FEET, Shot, UP, fading};
use crate::chess::Status;
use crate::client::chess::board::{Emblem, ICE, ROCK, VENOM, swell};
use crate::client::chess::stage::timeline::Moment;

/// From the outside of a flame to its heart.
pub const FLAME: [Color32; 3] = [
    Color32::from_rgb(0xe0, 0x3c, 0x14),
    Color32::from_rgb(0xff, 0x98, 0x20),
    Color32::from_rgb(0xff, 0xf0, 0x9c),
];
pub const SMOKE: Color32 = Color32::from_rgb(0x1c, 0x18, 0x1c);
const WATER: [Color32; 2] = [
    Color32::from_rgb(0x8c, 0xdc, 0xff),
    Color32::from_rgb(0x1c, 0x6c, 0xd8),
];
const LEAF: [Color32; 2] = [
    Color32::from_rgb(0x88, 0xd8, 0x58),
    Color32::from_rgb(0x2c, 0x84, 0x34),
];
const AIR: Color32 = Color32::from_rgb(0xdc, 0xff, 0xf8);

pub fn fire(shot: &Shot) {
    const LIFT: f32 = 0.12;
    shot.gather(FLAME[1]);
    if let Some(share) = shot.casting() {
        let reach = UP * 0.6 * cubic_out(share);
        shot.flame(shot.from, reach, shot.seconds() * 30.0, &FLAME, 1.0);
    }
    shot.trail(16, LIFT, |ember, at, age| {
        shot.flame(
            at,
            UP * 0.3 * (1.0 - age),
            ember.size * TAU,
            &FLAME[..2],
            fading(age),
        );
    });
    if let Some(flown) = shot.flying() {
        let head = shot.path(flown, LIFT);
        let back = (shot.path(flown - 0.1, LIFT) - shot.path(flown + 0.1, LIFT)).normalized();
        fireball(shot, head, back, 1.0);
    }
    shot.impact(0.95, FLAME[1]);
    blaze(shot, 1.0);
    shot.sparks(14, 1.0, FLAME[2]);
}

/// A ball of fire, with its flames streaming `back`.
pub fn fireball(shot: &Shot, head: Vec2, back: Vec2, size: f32) {
    shot.glow(head, 0.85 * size, FLAME[1], 0.7);
    for (side, length) in [(-0.14, 0.7), (0.14, 0.75), (0.0, 1.0)] {
        let reach = (back + back.rot90() * side * 1.6) * length * size;
        let phase = shot.seconds() * 40.0 + side * 20.0;
        shot.flame(head - back * 0.22 * size, reach, phase, &FLAME, 1.0);
    }
}

/// Flames and smoke on the target's square.
pub fn blaze(shot: &Shot, size: f32) {
    shot.rise(7, 1.5 * size, |_, at, age| {
        shot.glow(
            at + UP * 0.4,
            (0.25 + 0.3 * age) * size,
            SMOKE,
            0.6 * swell(age),
        );
    });
    let Some(share) = shot.landing() else { return };
    let height = cubic_out((share * 4.0).min(1.0)) * fading(share) * size;
    for (across, tall) in [
        (-0.2, 0.95),
        (0.2, 1.0),
        (-0.36, 0.6),
        (0.36, 0.55),
        (0.0, 0.7),
    ] {
        let phase = shot.seconds() * 24.0 + across * 17.0;
        let reach = vec2(across * 0.25, -tall * (1.0 + 0.12 * phase.sin())) * height;
        shot.flame(vec2(across * size, 0.46), reach, phase, &FLAME, 0.92);
    }
    shot.rise(12, 1.5 * size, |ember, at, age| {
        shot.disc(at, 0.015 + 0.02 * ember.size, FLAME[2], fading(age));
    });
}

pub fn frost(shot: &Shot) {
    shot.gather(ICE[1]);
    shot.trail(14, 0.0, |flake, at, age| {
        shot.glow(at, 0.3, ICE[0], 0.4 * fading(age));
        snowflake(shot, at, 0.05 + 0.06 * flake.size, fading(age));
    });
    if let Some(flown) = shot.flying() {
        let (head, along) = (shot.path(flown, 0.0), shot.heading());
        shot.glow(head, 0.65, ICE[1], 0.7);
        for (side, length) in [(-0.17, 0.38), (0.17, 0.38), (0.0, 0.72)] {
            shot.shard(
                head + along.rot90() * side - along * 0.5,
                along * length,
                ICE,
                1.0,
            );
        }
    }
    shot.impact(0.85, ICE[0]);
    if let Some(share) = shot.landing() {
        for spike in shot.cloud(9) {
            let length = (0.3 + 0.3 * spike.size) * cubic_out((share * 4.0).min(1.0));
            shot.shard(
                spike.way * 0.24,
                spike.way * length,
                ICE,
                fading(share * 1.3),
            );
        }
    }
    shot.burst(10, 1.05, 0.25, |flake, at, age| {
        snowflake(shot, at, 0.06 + 0.06 * flake.size, fading(age));
    });
}

fn snowflake(shot: &Shot, at: Vec2, radius: f32, opacity: f32) {
    for arm in 0..3_u8 {
        let arm = Vec2::angled(TAU * f32::from(arm) / 6.0 + shot.seconds() * 3.0) * radius;
        shot.line(&[at - arm, at + arm], 0.02, Color32::WHITE, opacity);
    }
}

pub fn water(shot: &Shot) {
    const LIFT: f32 = 0.25;
    shot.gather(WATER[0]);
    if let Some(share) = shot.during(Moment::Flight, Moment::Hit) {
        let (tail, head) = ((2.0 * share - 1.0).max(0.0), shot.flying().unwrap_or(1.0));
        for (width, colour) in [(0.32, WATER[1]), (0.19, WATER[0]), (0.05, Color32::WHITE)] {
            shot.stroke(colour, 0.92, |share| {
                let ripple = 1.0 + 0.15 * (share * 16.0 - shot.seconds() * 30.0).sin();
                let at = shot.path(tail + (head - tail) * share, LIFT);
                (at, width * swell(share * share).sqrt() * ripple)
            });
        }
    }
    shot.trail(12, LIFT, |drop, at, age| {
        shot.bubble(
            at - UP * age * 0.3,
            0.03 + 0.03 * drop.size,
            WATER,
            fading(age),
        );
    });
    if let Some(share) = shot.landing() {
        for lag in [0.0, 0.2, 0.4] {
            let spread = (share - lag).max(0.0) / (1.0 - lag);
            shot.ring(
                FEET,
                vec2(0.95, 0.36) * cubic_out(spread),
                0.04,
                WATER[0],
                1.0 - spread,
            );
        }
        for across in [-0.42_f32, 0.42, -0.22, 0.22, 0.0] {
            let reach = vec2(across * 1.1, across.abs() * 0.6 - 0.95) * swell(share * 1.5);
            let colours = [WATER[1], WATER[0], Color32::WHITE];
            shot.flame(
                FEET + vec2(across * 0.4, 0.05),
                reach,
                across * 9.0,
                &colours,
                0.75,
            );
        }
    }
    shot.burst(18, 0.95, 1.1, |drop, at, age| {
        shot.bubble(at, 0.03 + 0.04 * drop.size, WATER, fading(age));
    });
}

pub fn poison(shot: &Shot) {
    const LIFT: f32 = 0.3;
    shot.gather(VENOM[0]);
    shot.trail(12, LIFT, |drip, at, age| {
        shot.bubble(
            at - UP * age * age * 0.4,
            0.03 + 0.035 * drip.size,
            VENOM,
            fading(age),
        );
    });
    if let Some(flown) = shot.flying() {
        shot.glow(shot.path(flown, LIFT), 0.55, VENOM[0], 0.6);
        for (lag, radius) in [(0.14, 0.07), (0.08, 0.11), (0.0, 0.17)] {
            shot.bubble(shot.path(flown - lag, LIFT), radius, VENOM, 1.0);
        }
    }
    shot.burst(8, 0.5, -0.2, |fume, at, age| {
        let colour = VENOM[0].lerp_to_gamma(VENOM[1], fume.size);
        shot.glow(at, 0.35 + 0.3 * age, colour, 0.6 * swell(age.sqrt()));
    });
    shot.burst(9, 0.8, 0.9, |drip, at, age| {
        shot.streak(
            at * 0.7,
            at,
            0.05 + 0.05 * drip.size,
            VENOM[0],
            fading(age * 1.5),
        );
    });
    shot.rise(11, 1.1, |bubble, at, age| {
        shot.bubble(
            at,
            (0.04 + 0.06 * bubble.size) * (0.5 + age),
            VENOM,
            fading(age),
        );
    });
}

/// A stare, and then rock that climbs from the ground.
pub fn stone(shot: &Shot) {
    const STARE: Color32 = Color32::from_rgb(0xf0, 0xe8, 0x98);
    shot.gather(STARE);
    if let Some(share) = shot.during(Moment::Flight, Moment::Hit) {
        let reached = shot.path(shot.flying().unwrap_or(1.0), 0.0);
        for side in [-0.07, 0.07] {
            let aside = shot.heading().rot90() * side;
            let eye = shot.from + aside + UP * 0.12;
            shot.streak(eye, reached + aside * 1.5, 0.2, STARE, 0.35 * fading(share));
            shot.streak(
                eye,
                reached + aside * 1.5,
                0.06,
                Color32::WHITE,
                fading(share),
            );
            shot.star(eye, 0.16, Color32::WHITE, fading(share));
        }
    }
    shot.burst(7, 0.55, 0.0, |_, at, age| {
        shot.glow(
            FEET + at * vec2(1.0, 0.3),
            0.25 + 0.25 * age,
            ROCK[0],
            0.8 * swell(age),
        );
    });
    if let Some(share) = shot.landing() {
        for across in [-0.2_f32, 0.22, -0.38, 0.38, 0.0] {
            let reach = vec2(across * 0.4, -0.5 - across.abs() * 0.5) * swell(share.sqrt());
            shot.shard(vec2(across, 0.46), reach, ROCK, 1.0);
        }
    }
    shot.burst(10, 0.85, 1.2, |chip, at, age| {
        shot.shard(
            at,
            Vec2::angled(chip.size * TAU + age * 8.0) * 0.14,
            ROCK,
            fading(age),
        );
    });
}

/// Gusts that curl at their heads, and carry on for as far as the target is blown.
pub fn wind(shot: &Shot) {
    shot.gather(AIR);
    let Some(share) = shot.during(Moment::Flight, Moment::Fate) else {
        return;
    };
    let blown = shot
        .during(Moment::Fate, Moment::Fate)
        .map_or(0.0, cubic_out);
    let front = shot.path(shot.flying().unwrap_or(1.0), 0.0) + shot.onward * blown;
    let (along, across) = (shot.heading(), shot.heading().rot90());
    for (side, lag) in [(-0.34_f32, 0.25), (0.36, 0.35), (-0.1, 0.55), (0.13, 0.0)] {
        let head = front + across * side
            - along * (lag + 0.05 * (shot.seconds() * 14.0 + side * 9.0).sin());
        let length = (head - shot.from).dot(along).clamp(0.0, 1.3);
        shot.stroke(AIR, fading(share), |share| {
            let curl = (share - 0.4).max(0.0) / 0.6;
            let (turn, out) = (curl * 5.5, across * side.signum());
            let radius = 0.15 * (1.0 - 0.5 * curl);
            let at = head - along * length * (1.0 - share / 0.4).max(0.0)
                + out * (0.15 - radius * turn.cos())
                + along * radius * turn.sin();
            (at, 0.06 * swell(share))
        });
    }
    for leaf in shot.cloud(6) {
        let whirl = Vec2::angled(leaf.size * TAU + shot.seconds() * 12.0);
        let at = front - along * leaf.delay + whirl * 0.3;
        paint_leaf(shot, at, whirl.rot90() * 0.16, fading(share));
    }
}

pub fn growth(shot: &Shot) {
    shot.gather(LEAF[0]);
    shot.orb(LEAF[0], 0.25);
    shot.trail(9, 0.25, |leaf, at, age| {
        paint_leaf(shot, at, leaf.way * 0.18, fading(age))
    });
    let Some(share) = shot.landing() else { return };
    shot.glow(FEET, 0.8, LEAF[0], 0.5 * swell(share));
    let grown = cubic_out((share * 1.8).min(1.0));
    for root in [-0.3_f32, 0.3, -0.1, 0.12] {
        let vine = |share: f32| {
            let up = share * grown;
            vec2(
                root + 0.17 * (up * 8.0 + root * 11.0).sin(),
                0.45 - up * (1.1 - root.abs()),
            )
        };
        shot.stroke(LEAF[1], fading(share), |share| {
            (vine(share), 0.08 * (1.0 - share))
        });
        for (node, side) in [(0.35, 1.0), (0.6, -1.0), (0.9, 1.0)] {
            paint_leaf(
                shot,
                vine(node),
                vec2(side * 0.2, -0.1) * grown,
                fading(share),
            );
        }
    }
}

fn paint_leaf(shot: &Shot, stalk: Vec2, reach: Vec2, opacity: f32) {
    shot.stroke(LEAF[0], opacity, |share| {
        (stalk + reach * share, reach.length() * 0.5 * swell(share))
    });
    shot.line(&[stalk, stalk + reach * 0.8], 0.012, LEAF[1], opacity);
}

/// What held a unit falls away from it.
pub fn release(shot: &Shot, status: Option<Status>) {
    let colour = status.map_or(Emblem::enchant(), Emblem::status).colour;
    shot.impact(0.65, colour);
    shot.burst(12, 0.7, 0.9, |piece, at, age| {
        let reach = Vec2::angled(piece.size * TAU + age * 7.0) * 0.2;
        match status {
            Some(Status::Frozen) => shot.shard(at, reach, ICE, fading(age)),
            Some(Status::Petrified) => shot.shard(at, reach, ROCK, fading(age)),
            _ => shot.star(at, 0.1, colour, fading(age)),
        }
    });
}
