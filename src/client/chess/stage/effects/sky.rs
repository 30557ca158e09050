//! Marks, what comes down on them, and things with wings.

use std::f32::consts::TAU;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::emath::easing::{cubic_in_out, cubic_out};
use bevy_egui::egui::{Color32, Vec2, vec2};

use super::elements::{FLAME, SMOKE, blaze, fireball};
use super::shot::{FEET, Shot, UP, fading};
use crate::chess::MarkKind;
use crate::client::chess::board::{Emblem, INK, ROCK, particles, swell, translucent};
use crate::client::chess::stage::timeline::Moment;
use crate::client::prelude::Icon;

const LIGHTNING: Color32 = Color32::from_rgb(0xa8, 0xb8, 0xff);
const CLOUD: [Color32; 2] = [
    Color32::from_rgb(0x6c, 0x70, 0x90),
    Color32::from_rgb(0x2c, 0x2c, 0x44),
];

/// A sign is burnt into the square, and sights close on it.
pub fn mark(shot: &Shot, kind: MarkKind) {
    let colour = Emblem::mark(kind).colour;
    shot.gather(colour);
    shot.orb(colour, 0.25);
    let Some(share) = shot.landing() else { return };
    let radius = 0.95 - 0.5 * cubic_out(share);
    shot.glow(Vec2::ZERO, 0.9, colour, 0.7 * swell(share));
    shot.ring(Vec2::ZERO, Vec2::splat(radius), 0.05, colour, fading(share));
    for sight in 0..4_u8 {
        let way = Vec2::angled(TAU * (f32::from(sight) + cubic_out(share)) / 4.0);
        let (tip, butt) = (way * (radius - 0.16), way * (radius + 0.14));
        shot.streak(tip, butt, 0.11, Color32::WHITE, fading(share));
    }
}

pub fn thunder(shot: &Shot) {
    let sky = shot.sky(2.6, 0.3);
    if let Some(share) = shot.during(Moment::Flight, Moment::Hit) {
        // Two strokes down one channel, as real lightning has, and no faster flicker than that.
        let (reached, seed) = (shot.flying().unwrap_or(1.0), u64::from(share > 0.6));
        let trunk = jagged(sky, FEET * 0.5, 12, seed);
        let trunk = &trunk[..=(reached * 12.0) as usize];
        shot.glow(sky / 2.0, 2.2, LIGHTNING, 0.4 * fading(share));
        for (fork, &joint) in (0..).zip(trunk).skip(2).step_by(2).take(4) {
            let side = if fork % 4 == 0 { 0.6 } else { -0.6 };
            let twig = Rot2::from_angle(side) * -sky * 0.33;
            bolt(
                shot,
                &jagged(joint, joint + twig, 5, seed + fork),
                0.45,
                fading(share),
            );
        }
        bolt(shot, trunk, 1.0, 1.0);
    }
    if let Some(share) = shot.during(Moment::Cause, Moment::Fate) {
        let opacity = (share * 5.0).min(1.0) * fading(share);
        for (colour, drop) in [(CLOUD[0], 0.0), (CLOUD[1], 0.07)] {
            for puff in shot.cloud(11) {
                let spread = vec2(0.8, 0.13) * (1.5 - 0.5 * opacity) * puff.speed.sqrt();
                let at = sky + puff.way * spread - UP * drop;
                shot.disc(at, (0.2 + 0.14 * puff.size) * opacity, colour, 1.0);
            }
        }
        shot.glow(sky - UP * 0.2, 0.7, LIGHTNING, 0.7 * swell(share * 1.6));
    }
    shot.impact(1.1, LIGHTNING);
    shot.sparks(18, 1.2, Color32::WHITE);
    if let Some(share) = shot.landing() {
        for (seed, arc) in (0..).zip(shot.cloud(5)) {
            let end = FEET + arc.way * vec2(0.9, 0.45) * cubic_out(share);
            bolt(shot, &jagged(FEET, end, 5, seed), 0.35, fading(share * 1.4));
        }
    }
}

fn jagged(from: Vec2, to: Vec2, joints: u8, seed: u64) -> Vec<Vec2> {
    let step = (to - from) / f32::from(joints);
    let kinks = (0..=joints).zip(particles(seed, joints + 1));
    kinks
        .map(|(joint, kink)| {
            let side = if joint % 2 == 0 { 1.0 } else { -1.0 };
            let is_end = joint == 0 || joint == joints;
            let stray = if is_end {
                0.0
            } else {
                side * (kink.size - 0.2)
            };
            from + step * f32::from(joint) + step.rot90() * stray * 0.8
        })
        .collect()
}

fn bolt(shot: &Shot, points: &[Vec2], weight: f32, opacity: f32) {
    for (width, colour, strength) in [
        (0.24, LIGHTNING, 0.2),
        (0.13, LIGHTNING, 0.7),
        (0.06, Color32::WHITE, 1.0),
    ] {
        shot.line(points, width * weight, colour, strength * opacity);
    }
}

pub fn meteor(shot: &Shot) {
    let sky = shot.sky(3.6, 2.4);
    if let Some(share) = shot.during(Moment::Cause, Moment::Flight) {
        shot.glow(Vec2::ZERO, 0.4 + 0.6 * share, FLAME[0], 0.8 * share);
        shot.ring(
            Vec2::ZERO,
            Vec2::splat(1.2 - 0.75 * share),
            0.04,
            FLAME[1],
            share,
        );
    }
    if let Some(flown) = shot.flying() {
        let (head, back) = (sky * (1.0 - flown.powf(1.5)), sky.normalized());
        for puff in shot.cloud(9) {
            let at = head + back * (0.9 + 1.6 * puff.delay) + puff.way * 0.12;
            shot.glow(at, 0.3 + 0.3 * puff.delay, SMOKE, 0.7 * (1.0 - puff.delay));
        }
        fireball(shot, head, back, 1.9);
        let rock: Vec<_> = particles(3, 8)
            .map(|corner| {
                head + Rot2::from_angle(flown * 5.0) * corner.way * (0.24 + 0.04 * corner.size)
            })
            .collect();
        shot.polygon(&rock, SMOKE.lerp_to_gamma(FLAME[0], 0.25), 1.0);
        shot.glow(head - back * 0.16, 0.24, FLAME[1], 0.9);
    }
    shot.impact(1.7, FLAME[1]);
    shot.burst(12, 1.4, 0.0, |_, at, age| {
        shot.glow(at, 0.3 + 0.4 * age, SMOKE, 0.55 * swell(age));
    });
    blaze(shot, 1.35);
    if let Some(share) = shot.hitting() {
        shot.glow(Vec2::ZERO, 0.6 + share, FLAME[2], fading(share));
    }
    shot.burst(13, 1.6, 1.2, |chip, at, age| {
        shot.shard(
            at,
            Vec2::angled(chip.size * TAU + age * 9.0) * 0.22,
            ROCK,
            fading(age),
        );
    });
    shot.sparks(22, 1.8, FLAME[2]);
}

pub fn butterflies(shot: &Shot) {
    let emblem = Emblem::mark(MarkKind::Butterfly);
    shot.impact(0.8, emblem.colour);
    shot.burst(9, 1.15, -0.5, |flier, at, age| {
        let colour = emblem
            .colour
            .lerp_to_gamma(Emblem::enchant().colour, flier.delay);
        let at = Rot2::from_angle(age * 1.5) * at;
        flutter(
            shot,
            emblem.icon,
            at,
            flier.size,
            [colour, INK],
            fading(age),
        );
        shot.star(at * 0.7, 0.06, Color32::WHITE, fading(age));
    });
}

pub fn bats(shot: &Shot) {
    let Some(share) = shot.during(Moment::Flight, Moment::Fate) else {
        return;
    };
    let flown = cubic_in_out(shot.flying().unwrap_or(1.0));
    shot.glow(Vec2::ZERO, 0.7, SMOKE, 0.8 * swell(share * 2.0));
    for bat in shot.cloud(8) {
        let wheel =
            Rot2::from_angle(share * 4.0) * bat.way * (0.2 + 0.4 * bat.speed) * swell(share);
        let colours = [CLOUD[1], SMOKE];
        flutter(
            shot,
            Icon("bat"),
            shot.onward * flown + wheel,
            bat.size,
            colours,
            fading(share),
        );
    }
}

/// Wings beat by growing narrow and wide again.
fn flutter(shot: &Shot, icon: Icon, at: Vec2, chance: f32, colours: [Color32; 2], opacity: f32) {
    let spread = 0.65 + 0.35 * (shot.seconds() * 26.0 + chance * TAU).sin();
    let size = vec2(spread, 1.0) * (0.28 + 0.14 * chance);
    let colours = colours.map(|colour| translucent(colour, opacity));
    shot.icon(icon, at, size, chance - 0.5, colours);
}
