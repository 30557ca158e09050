//! Magic that is no element: songs, charms, blessings, summons and doors.

use std::f32::consts::TAU;

use bevy_egui::egui::emath::easing::cubic_out;
use bevy_egui::egui::{Color32, Vec2, vec2};

use super::shot::{FEET, Shot, UP, fading};
use crate::client::chess::board::{Emblem, INK, swell, translucent};
use crate::client::chess::stage::timeline::Moment;

const GOLD: Color32 = Color32::from_rgb(0xff, 0xdc, 0x78);
const ROSE: Color32 = Color32::from_rgb(0xff, 0x68, 0x9c);
const VIOLET: Color32 = Color32::from_rgb(0xa8, 0x70, 0xff);
const AZURE: Color32 = Color32::from_rgb(0x58, 0xd0, 0xf8);
const SILVER: [Color32; 2] = [Color32::WHITE, Color32::from_rgb(0x98, 0xb0, 0xd0)];
const GRAVE_LIGHT: [Color32; 3] = [
    Color32::from_rgb(0x48, 0x24, 0x80),
    Color32::from_rgb(0x38, 0xc8, 0x98),
    Color32::from_rgb(0xd8, 0xff, 0xe8),
];

pub fn teleport(shot: &Shot) {
    let Some(share) = shot.flying() else { return };
    for (at, share) in [(Vec2::ZERO, share * 1.6), (shot.onward, share * 1.6 - 0.6)] {
        shot.glow(at, 0.6, AZURE, 0.7 * swell(share));
        for glint in shot.cloud(7) {
            let out = glint.way * 0.4 * swell(share) + UP * 0.25 * share;
            shot.star(at + out, 0.1 * swell(share), Color32::WHITE, 1.0);
        }
    }
}

/// Waves of a song go out, and wind round the one who hears it.
pub fn lure(shot: &Shot) {
    const AMBER: Color32 = Color32::from_rgb(0xff, 0xb0, 0x60);
    shot.gather(AMBER);
    if let Some(share) = shot.during(Moment::Flight, Moment::Hit) {
        let (along, across) = (shot.heading(), shot.heading().rot90());
        for lag in [0.0, 0.2, 0.4, 0.6, 0.8] {
            let flown = share * 1.9 - lag;
            let (middle, breadth) = (shot.path(flown, 0.0), 0.2 + 0.3 * flown);
            shot.stroke(AMBER, swell(flown) * 3.0, |share| {
                let side = 2.0 * share - 1.0;
                (
                    middle + (across * side - along * 0.45 * side * side) * breadth,
                    0.08 * swell(share),
                )
            });
        }
    }
    if let Some(share) = shot.landing() {
        let drawn = shot
            .during(Moment::Fate, Moment::Fate)
            .map_or(0.0, cubic_out);
        let at = shot.onward * drawn;
        shot.glow(at, 0.8, AMBER, 0.5 * swell(share));
        for height in [-0.25, 0.0, 0.25] {
            let radii = vec2(1.0, 0.3) * (0.7 - 0.32 * cubic_out(share));
            shot.ring(at + UP * height, radii, 0.04, AMBER, fading(share));
        }
    }
}

pub fn charm(shot: &Shot) {
    shot.gather(ROSE);
    shot.trail(8, 0.2, |_, at, age| heart(shot, at, 0.07, fading(age)));
    if let Some(flown) = shot.flying() {
        shot.glow(shot.path(flown, 0.2), 0.6, ROSE, 0.7);
        heart(shot, shot.path(flown, 0.2), 0.2, 1.0);
    }
    shot.impact(0.8, ROSE);
    shot.rise(10, 1.3, |small, at, age| {
        heart(shot, at, 0.08 + 0.08 * small.size, fading(age));
    });
}

fn heart(shot: &Shot, at: Vec2, size: f32, opacity: f32) {
    // Its parts overlap, so it shrinks away and does not fade.
    for (size, colour) in [(size + 0.02, Color32::WHITE), (size, ROSE)] {
        let point = |x: f32, y: f32| at + vec2(x, y) * size * opacity;
        for lobe in [-0.48, 0.48] {
            shot.disc(point(lobe, -0.3), 0.55 * size * opacity, colour, 1.0);
        }
        let tip = [
            point(-0.88, 0.08),
            point(0.0, -0.3),
            point(0.88, 0.08),
            point(0.0, 1.0),
        ];
        shot.polygon(&tip, colour, 1.0);
    }
}

/// A shaft of light, for enchants, cures, promotions and second lives.
pub fn blessing(shot: &Shot) {
    shot.gather(GOLD);
    shot.orb(GOLD, 0.25);
    shot.trail(10, 0.25, |_, at, age| {
        shot.star(at, 0.09, GOLD, fading(age))
    });
    pillar(shot, GOLD);
    shot.rise(14, 1.4, |glint, at, age| {
        shot.star(
            at,
            (0.08 + 0.1 * glint.size) * swell(age),
            Color32::WHITE,
            1.0,
        );
    });
}

pub fn summoning(shot: &Shot) {
    shot.gather(VIOLET);
    shot.orb(VIOLET, 0.25);
    pillar(shot, VIOLET);
    shot.rise(14, 1.2, |_, at, age| {
        shot.streak(at - UP * 0.3, at, 0.04, Color32::WHITE, swell(age));
    });
}

fn pillar(shot: &Shot, colour: Color32) {
    let Some(share) = shot.landing() else { return };
    let strength = swell(share.sqrt());
    shot.glow(Vec2::ZERO, 1.0, colour, 0.55 * strength);
    for (across, height) in [
        (0.0, 1.9),
        (-0.17, 1.5),
        (0.17, 1.6),
        (-0.33, 1.1),
        (0.33, 1.0),
    ] {
        let foot = FEET + vec2(across, 0.0);
        let light = colour.lerp_to_gamma(Color32::WHITE, 0.4);
        shot.streak(
            foot + UP * height * cubic_out(share),
            foot,
            0.17,
            light,
            0.4 * strength,
        );
    }
    shot.circle_of_runes(
        FEET,
        0.6 * cubic_out((share * 3.0).min(1.0)),
        colour,
        fading(share),
    );
}

/// A black hole opens on the target and drinks its light.
pub fn void(shot: &Shot) {
    let hole = |at: Vec2, radius: f32| {
        shot.glow(at, radius * 3.2, VIOLET, 0.8);
        whirl(shot, at, Vec2::splat(radius * 2.3), VIOLET, 1.0);
        shot.disc(at, radius, Color32::BLACK, 0.92);
        shot.ring(at, Vec2::splat(radius), 0.02, Color32::WHITE, 0.9);
    };
    shot.gather(VIOLET);
    if let Some(flown) = shot.flying() {
        hole(shot.path(flown, 0.0), 0.13);
    }
    if let Some(share) = shot.landing() {
        hole(Vec2::ZERO, 0.34 * swell(0.12 + 0.88 * share));
        for mote in shot.cloud(14) {
            let at = mote.way * (0.6 + 0.6 * mote.speed) * (1.0 - share);
            shot.streak(at * 1.35, at, 0.035, Color32::WHITE, swell(share));
        }
    }
}

fn whirl(shot: &Shot, at: Vec2, radii: Vec2, colour: Color32, opacity: f32) {
    for arm in 0..4_u8 {
        shot.stroke(
            colour.lerp_to_gamma(Color32::WHITE, 0.35),
            opacity,
            |share| {
                let way =
                    Vec2::angled(TAU * f32::from(arm) / 4.0 + share * 3.2 - shot.seconds() * 9.0);
                (
                    at + way * radii * (0.25 + 0.75 * share),
                    0.13 * radii.x * swell(share),
                )
            },
        );
    }
}

/// A skull in cold fire, and the same fire rising from the grave.
pub fn necromancy(shot: &Shot) {
    let skull = |at: Vec2, size: f32, opacity: f32| {
        let colours = [GRAVE_LIGHT[2], INK].map(|colour| translucent(colour, opacity));
        shot.icon(Emblem::death().icon, at, Vec2::splat(size), 0.0, colours);
    };
    shot.gather(GRAVE_LIGHT[1]);
    if let Some(flown) = shot.flying() {
        let (head, back) = (shot.path(flown, 0.15), -shot.heading());
        shot.glow(head, 0.7, GRAVE_LIGHT[1], 0.6);
        shot.flame(
            head - back * 0.25,
            back,
            shot.seconds() * 30.0,
            &GRAVE_LIGHT,
            0.9,
        );
        skull(head, 0.36, 1.0);
    }
    if let Some(share) = shot.landing() {
        shot.glow(FEET, 1.0, GRAVE_LIGHT[1], 0.55 * swell(share));
        shot.circle_of_runes(FEET, 0.62, GRAVE_LIGHT[1], fading(share));
        skull(
            UP * (0.2 + 0.7 * share),
            0.4 + 0.2 * share,
            0.8 * swell(share),
        );
    }
    shot.rise(11, 0.9, |wisp, at, age| {
        let phase = wisp.size * TAU + shot.seconds() * 18.0;
        shot.flame(at, UP * 0.5 * swell(age), phase, &GRAVE_LIGHT, 0.85);
    });
}

/// One door opens under the unit, and another where it comes out.
pub fn portal(shot: &Shot) {
    shot.gather(AZURE);
    shot.orb(AZURE, 0.15);
    let Some(share) = shot.landing() else { return };
    let open = (2.0 * swell(share)).min(1.0);
    for door in [Vec2::ZERO, shot.onward] {
        shot.glow(door, 0.9 * open, AZURE, 0.5);
        whirl(shot, door, vec2(0.45, 0.58) * open, AZURE, 0.8);
        shot.ring(door, vec2(0.45, 0.58) * open, 0.05, AZURE, 1.0);
    }
}

/// A pane of glass passes over the target, and breaks.
pub fn mirror(shot: &Shot) {
    shot.gather(SILVER[1]);
    shot.orb(SILVER[1], 0.0);
    if let Some(share) = shot.hitting() {
        let (wide, tall) = (0.42 * cubic_out(share), 0.5);
        let pane = [
            vec2(-wide, -tall),
            vec2(wide, -tall),
            vec2(wide, tall),
            vec2(-wide, tall),
        ];
        shot.polygon(&pane, SILVER[1], 0.6);
        shot.line(
            &[pane.as_slice(), &pane[..2]].concat(),
            0.035,
            SILVER[0],
            1.0,
        );
        for (shift, width) in [(0.0, 0.09), (0.2, 0.03)] {
            let gleam = [
                vec2(-wide * 0.7, 0.1 + shift),
                vec2(wide * 0.7, shift - 0.35),
            ];
            shot.line(&gleam, width, SILVER[0], 0.8);
        }
    }
    if let Some(share) = shot.during(Moment::Fate, Moment::Fate) {
        for sliver in shot.cloud(14) {
            let at = sliver.way * (0.25 + 0.6 * sliver.speed * cubic_out(share))
                - UP * 0.4 * share * share;
            let reach = Vec2::angled(sliver.size * TAU + share * 6.0) * 0.26;
            shot.shard(at, reach, SILVER, fading(share));
        }
    }
}

/// Chevrons that climb for a gain, and sink for a loss.
pub fn change_of_value(shot: &Shot, is_gain: bool) {
    let Some(share) = shot.landing() else { return };
    let (way, colour) = if is_gain { (UP, GOLD) } else { (-UP, VIOLET) };
    shot.glow(Vec2::ZERO, 0.7, colour, 0.55 * swell(share));
    for (across, lag) in [(-0.32, 0.0), (0.32, 0.15), (0.0, 0.3)] {
        let age = (share - lag) / 0.7;
        let tip = vec2(across, 0.0) + way * (0.7 * age - 0.2);
        let [left, right] = [-0.17, 0.17].map(|side| tip + vec2(side, 0.0) - way * 0.16);
        shot.line(&[left, tip, right], 0.13, INK, 2.0 * swell(age));
        shot.line(&[left, tip, right], 0.075, colour, 2.0 * swell(age));
    }
}
