//! Blades, shields, hooves, spikes and arrows.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::emath::easing::cubic_out;
use bevy_egui::egui::{Color32, Vec2};

use super::shot::{FEET, Shot, fading};
use crate::client::chess::board::{INK, swell, translucent};
use crate::client::chess::stage::timeline::Moment;
use crate::client::prelude::Icon;

const STEEL: [Color32; 2] = [
    Color32::from_rgb(0xf4, 0xf8, 0xff),
    Color32::from_rgb(0x6c, 0x7c, 0x94),
];
const SHIELD: Color32 = Color32::from_rgb(0x58, 0xa0, 0xe8);
const SPARK: Color32 = Color32::from_rgb(0xff, 0xd8, 0x58);
const WOOD: Color32 = Color32::from_rgb(0x58, 0x32, 0x14);
const DUST: Color32 = Color32::from_rgb(0xf0, 0xe4, 0xc8);

pub fn blade(shot: &Shot) {
    swing(shot);
    if let Some(share) = shot.landing() {
        let (cut, opacity) = (cubic_out((share * 3.5).min(1.0)), fading(share * 1.4));
        let (along, across) = (shot.heading(), shot.heading().rot90());
        for (width, colour) in [(0.2, STEEL[1]), (0.13, Color32::WHITE)] {
            shot.stroke(colour, opacity, |share| {
                let side = 2.0 * share * cut - 1.0;
                let bow = 0.22 - 0.4 * side * side + 0.2 * side;
                (
                    across * side * 0.72 + along * bow,
                    width * swell(share) * opacity,
                )
            });
        }
    }
    shot.sparks(10, 0.8, SPARK);
}

/// A sword that is raised on the way in, and sweeps across the target at the hit.
fn swing(shot: &Shot) {
    let (along, across) = (shot.heading(), shot.heading().rot90());
    let Some(share) = shot.hitting() else { return };
    let way = Rot2::from_angle(1.1 - 2.2 * cubic_out(share)) * along;
    let hilt = along * -0.5 + across * 0.05 + way * 0.2;
    shot.line(&[hilt - way * 0.16, hilt + way * 0.66], 0.12, INK, 0.55);
    let edge = way.rot90() * 0.05;
    for (edge, colour) in [(edge, STEEL[0]), (-edge, STEEL[1])] {
        let face = [
            hilt,
            hilt + edge,
            hilt + way * 0.64 + edge,
            hilt + way * 0.8,
        ];
        shot.polygon(&face, colour, 1.0);
    }
    shot.line(&[hilt - way * 0.16, hilt], 0.055, WOOD, 1.0);
    shot.line(&[hilt + edge * 2.8, hilt - edge * 2.8], 0.05, SPARK, 1.0);
}

pub fn parry(shot: &Shot) {
    let front = shot.heading() * -0.2;
    if let Some(share) = shot.landing() {
        let icon = if shot.hitting().is_some() {
            Icon("shield")
        } else {
            Icon("broken-shield")
        };
        let colours = [SHIELD, INK].map(|colour| translucent(colour, fading(share)));
        let size = Vec2::splat(0.6 + 0.15 * swell(share * 3.0));
        shot.icon(icon, front, size, 0.0, colours);
    }
    if let Some(share) = shot.hitting() {
        shot.star(front * 2.4, 0.3 * swell(share), SPARK, 1.0);
    }
    shot.sparks(14, 0.9, SPARK);
    shot.burst(6, 0.7, 0.9, |splinter, at, age| {
        let reach = Vec2::angled(splinter.size * 6.0 + age * 9.0) * 0.16;
        shot.shard(at, reach, STEEL, fading(age));
    });
}

pub fn charge(shot: &Shot) {
    if let Some(share) = shot.during(Moment::Cause, Moment::Fate) {
        for puff in shot.cloud(16) {
            let age = (share - 0.15 - 0.25 * puff.delay) / 0.6;
            let at = shot.path(puff.delay * 0.8, 0.0) + FEET * 0.6 + puff.way * 0.25 * age;
            shot.glow(at, 0.2 + 0.35 * age.max(0.0), DUST, 0.85 * swell(age));
        }
    }
    if let Some(share) = shot.hitting() {
        shot.star(
            shot.heading() * -0.3,
            0.65 * swell(share),
            Color32::WHITE,
            1.0,
        );
    }
    shot.impact(0.8, DUST);
    shot.sparks(12, 0.9, SPARK);
}

pub fn spikes(shot: &Shot) {
    if let Some(share) = shot.during(Moment::Flight, Moment::Fate) {
        let thrust = cubic_out((share * 4.0).min(1.0));
        for across in [-0.36_f32, 0.36, -0.18, 0.18, 0.0] {
            let foot = Vec2::new(across, 0.46);
            let tip = foot + Vec2::new(across * 0.3, across.abs() * 0.8 - 0.95) * thrust;
            let neck = foot + (tip - foot) * 0.6;
            shot.line(&[foot, neck], 0.05, WOOD, fading(share));
            shot.shard(neck, tip - neck, STEEL, fading(share));
        }
    }
    shot.sparks(8, 0.7, SPARK);
}

pub fn arrow(shot: &Shot) {
    const LIFT: f32 = 0.08;
    let along = shot.heading();
    if let Some(share) = shot.during(Moment::Cause, Moment::Flight) {
        bow(shot, shot.casting().map_or(0.0, cubic_out), fading(share));
    }
    if let Some(drawn) = shot.casting() {
        paint_arrow(
            shot,
            shot.from + along * (0.95 - 0.3 * cubic_out(drawn)),
            along,
            1.0,
        );
    }
    if let Some(flown) = shot.flying() {
        let start = 0.65 / shot.from.length().max(1.0);
        let flown = start + (1.0 - start) * flown;
        let tip = shot.path(flown, LIFT);
        shot.streak(shot.path(flown - 0.6, LIFT), tip, 0.1, Color32::WHITE, 0.5);
        paint_arrow(
            shot,
            tip,
            (tip - shot.path(flown - 0.05, LIFT)).normalized(),
            1.0,
        );
    }
    if let Some(share) = shot.landing() {
        let quiver = 0.2 * (share * 45.0).sin() * (1.0 - share).powi(3);
        paint_arrow(
            shot,
            along * 0.08,
            Rot2::from_angle(quiver) * along,
            fading(share),
        );
    }
    if let Some(share) = shot.hitting() {
        shot.star(Vec2::ZERO, 0.4 * swell(share), Color32::WHITE, 1.0);
    }
    shot.sparks(7, 0.55, SPARK);
}

fn bow(shot: &Shot, drawn: f32, opacity: f32) {
    let (along, across) = (shot.heading(), shot.heading().rot90());
    let limb = |side: f32| {
        let bend = 0.5 - (0.2 + 0.08 * drawn) * side * side;
        shot.from + across * side * 0.42 + along * bend
    };
    let nock = shot.from + along * (0.28 - 0.3 * drawn);
    shot.line(&[limb(-1.0), nock, limb(1.0)], 0.018, INK, opacity);
    shot.stroke(WOOD, opacity, |share| {
        (limb(2.0 * share - 1.0), 0.03 + 0.05 * swell(share))
    });
}

fn paint_arrow(shot: &Shot, tip: Vec2, along: Vec2, opacity: f32) {
    let (tail, neck) = (tip - along * 0.68, tip - along * 0.17);
    shot.line(&[tail, neck], 0.06, Color32::WHITE, 0.6 * opacity);
    shot.line(&[tail, neck], 0.035, WOOD, opacity);
    for (side, colour) in [(0.08, STEEL[0]), (-0.08, STEEL[1])] {
        let side = along.rot90() * side;
        shot.polygon(&[tip, neck, neck + side - along * 0.04], colour, opacity);
        let feather = [
            tail,
            tail + along * 0.2,
            tail + along * 0.1 + side,
            tail - along * 0.05 + side,
        ];
        shot.polygon(&feather, Color32::from_rgb(0xc8, 0x38, 0x30), opacity);
    }
}
