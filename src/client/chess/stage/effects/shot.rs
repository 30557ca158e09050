//! An effect on its way from a source to a target, and the parts that many effects share.

use std::f32::consts::TAU;
use std::ops::Deref;

use bevy_egui::egui::emath::easing::cubic_out;
use bevy_egui::egui::{Color32, Vec2, vec2};

use crate::chess::Effect;
use crate::client::chess::board::{Board, Canvas, Particle, particles, swell};
use crate::client::chess::stage::beat::Beat;
use crate::client::chess::stage::timeline::{Moment, Timeline};

pub const UP: Vec2 = vec2(0.0, -1.0);
/// From the middle of a square to the feet of its unit.
pub const FEET: Vec2 = vec2(0.0, 0.36);

/// A canvas whose origin is the middle of the target's square.
pub struct Shot {
    canvas: Canvas,
    pub from: Vec2,
    /// Where the target is moved to, or else the origin.
    pub onward: Vec2,
    /// The middle of the board's upper edge.
    top: Vec2,
    timeline: Timeline,
    seed: u64,
}

impl Deref for Shot {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

/// Stays at 1 for most of `share`, and falls to 0 at its end.
pub fn fading(share: f32) -> f32 {
    (1.0 - share.clamp(0.0, 1.0).powi(3)).max(0.0)
}

impl Shot {
    pub fn of(board: &Board, beat: &Beat) -> Option<Self> {
        let (source, target) = (beat.source()?, beat.target()?);
        let canvas = Canvas::around(&board.painter, board.square(target));
        let onward = match &beat.lead.effect {
            Effect::Moved { to, .. } => *to,
            Effect::Swapped { other, .. } => other.at,
            _ => target,
        };
        Some(Self {
            from: canvas.place(board.centre(source)),
            onward: canvas.place(board.centre(onward)),
            top: canvas.place(board.rect.center_top()),
            canvas,
            timeline: beat.timeline,
            seed: beat.lead.ply.into(),
        })
    }

    /// How far the moments from `first` to `last` have got, while they are under way.
    pub fn during(&self, first: Moment, last: Moment) -> Option<f32> {
        let progress = self.timeline.progress_through(first, last);
        (self.timeline.has_reached(first) && progress < 1.0).then_some(progress)
    }

    pub fn casting(&self) -> Option<f32> {
        self.during(Moment::Cause, Moment::Cause)
    }

    pub fn flying(&self) -> Option<f32> {
        self.during(Moment::Flight, Moment::Flight)
    }

    pub fn hitting(&self) -> Option<f32> {
        self.during(Moment::Hit, Moment::Hit)
    }

    /// The hit and the fate together.
    pub fn landing(&self) -> Option<f32> {
        self.during(Moment::Hit, Moment::Fate)
    }

    pub fn seconds(&self) -> f32 {
        self.timeline.seconds()
    }

    /// From the source towards the target.
    pub fn heading(&self) -> Vec2 {
        if self.from == Vec2::ZERO {
            UP
        } else {
            -self.from.normalized()
        }
    }

    /// A share of the way to the target, on an arc that rises by `lift` for each square crossed.
    pub fn path(&self, share: f32, lift: f32) -> Vec2 {
        let share = share.clamp(0.0, 1.0);
        let aside = self.from.rot90() * if self.from.x > 0.0 { 1.0 } else { -1.0 };
        self.from * (1.0 - share) + aside * lift * 4.0 * share * (1.0 - share)
    }

    /// A place above the target and `aside` towards the middle. Near the top it is lower and wider.
    pub fn sky(&self, height: f32, aside: f32) -> Vec2 {
        let room = height.min(0.2 - self.top.y);
        vec2((aside + 0.7 * (height - room)).copysign(self.top.x), -room)
    }

    pub fn cloud(&self, count: u8) -> impl Iterator<Item = Particle> + use<> {
        particles(self.seed * 256 + u64::from(count), count)
    }

    /// Light gathers on the caster, and fades as the spell leaves.
    pub fn gather(&self, colour: Color32) {
        if let Some(share) = self.during(Moment::Cause, Moment::Flight) {
            self.glow(self.from, 0.85, colour, 0.6 * swell(share));
        }
        let Some(share) = self.casting() else { return };
        self.circle_of_runes(self.from + FEET, 0.5 * cubic_out(share), colour, share);
        for mote in self.cloud(12) {
            let out = mote.way * (0.5 + 0.5 * mote.speed) * (1.0 - share);
            let (tail, head) = (self.from + out * 1.35, self.from + out);
            self.streak(
                tail,
                head,
                0.05,
                colour.lerp_to_gamma(Color32::WHITE, 0.5),
                share * 2.0,
            );
        }
    }

    /// A turning circle that lies on the ground.
    pub fn circle_of_runes(&self, at: Vec2, radius: f32, colour: Color32, opacity: f32) {
        let radii = vec2(1.0, 0.36) * radius;
        self.ring(at, radii, 0.035, colour, opacity);
        self.ring(at, radii * 0.74, 0.018, colour, opacity);
        for rune in 0..10_u8 {
            let way = Vec2::angled(TAU * f32::from(rune) / 10.0 + self.seconds() * 2.0);
            self.star(at + way * radii * 0.88, 0.055, Color32::WHITE, opacity);
        }
    }

    /// A ball of light with a tail, while the spell is in flight.
    pub fn orb(&self, colour: Color32, lift: f32) {
        let Some(flown) = self.flying() else { return };
        let tail = (1.3 / self.from.length().max(1.0)).min(flown);
        self.stroke(colour, 0.8, |share| {
            (self.path(flown - tail * (1.0 - share), lift), 0.17 * share)
        });
        self.glow(self.path(flown, lift), 0.5, colour, 0.9);
        self.disc(self.path(flown, lift), 0.085, Color32::WHITE, 1.0);
    }

    /// Hands `paint` the particles that a missile sheds, each with its place and its age.
    pub fn trail(&self, count: u8, lift: f32, paint: impl Fn(Particle, Vec2, f32)) {
        let Some(flown) = self.flying() else { return };
        for particle in self.cloud(count) {
            let age = (flown - particle.delay) / 0.55;
            if (0.0..1.0).contains(&age) {
                let at = self.path(particle.delay, lift) + particle.way * (0.06 + 0.2 * age);
                paint(particle, at, age);
            }
        }
    }

    /// Hands `paint` the particles that the hit throws out, which fall by `weight`.
    pub fn burst(&self, count: u8, reach: f32, weight: f32, paint: impl Fn(Particle, Vec2, f32)) {
        let Some(age) = self.landing() else { return };
        for particle in self.cloud(count) {
            let out = particle.way * reach * (0.4 + 0.6 * particle.speed) * cubic_out(age);
            paint(particle, out + UP * weight * age * (0.7 - 1.5 * age), age);
        }
    }

    /// Hands `paint` the particles that rise from the target's feet, one after another.
    pub fn rise(&self, count: u8, height: f32, paint: impl Fn(Particle, Vec2, f32)) {
        let Some(landed) = self.landing() else { return };
        for particle in self.cloud(count) {
            let age = (landed - 0.45 * particle.delay) / 0.55;
            if (0.0..1.0).contains(&age) {
                let across = particle.way.x * 0.4 + 0.05 * (age * 7.0 + particle.size * TAU).sin();
                let up = height * age * (0.55 + 0.45 * particle.speed);
                paint(particle, FEET + vec2(across, -up), age);
            }
        }
    }

    /// The light and the shock wave of the hit.
    pub fn impact(&self, radius: f32, colour: Color32) {
        if let Some(share) = self.landing() {
            self.glow(
                Vec2::ZERO,
                radius * 1.3,
                colour,
                0.7 * (1.0 - share).powi(2),
            );
        }
        if let Some(share) = self.hitting() {
            let radii = Vec2::splat(radius * (0.25 + 0.75 * cubic_out(share)));
            self.ring(
                Vec2::ZERO,
                radii,
                0.09 * (1.0 - share),
                colour,
                fading(share),
            );
        }
    }

    pub fn sparks(&self, count: u8, reach: f32, colour: Color32) {
        self.burst(count, reach, 0.3, |spark, at, age| {
            let tail = at - spark.way * 0.26 * (1.0 - age);
            self.streak(tail, at, 0.025 + 0.03 * spark.size, colour, fading(age));
        });
    }
}
