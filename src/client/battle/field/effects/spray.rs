//! Particles. Where one is follows from its age and its seed, so none is ever stored.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Vec2, lerp, pos2, vec2};
use serde::Deserialize;

use super::recipes::Art;
use crate::client::battle::field::canvas::{Canvas, Layer, Stamp};
use crate::client::battle::field::{Instant, Quality, noise};
use crate::files::Rgb;

/// How tall a circle on the ground looks, for its width.
pub const FLATNESS: f32 = 0.5;
/// How many times a second a flickering particle changes its drawing.
const FLICKER_RATE: f32 = 11.0;
/// With fewer points to a size of 1, a spray has only its first particle.
const MIN_SCALE: f32 = 12.0;
/// Drops of blood grow no further with the beast or the zoom.
const MAX_BLOOD_SCALE: f32 = 70.0;

/// A few like particles. A pair is a value at the start of a particle's life and at its end.
/// `assets/effects/recipes.ron` says what each field means.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spray {
    art: Vec<Art>,
    count: u32,
    layer: Layer,
    lie: Orientation,
    colour: Paint,
    glow: f32,
    opacity: f32,
    fade: (f32, f32),
    size: (f32, f32),
    tall: f32,
    radius: (f32, f32),
    height: (f32, f32),
    ahead: (f32, f32),
    toss: f32,
    orbit: f32,
    spin: f32,
    flicker: f32,
    vary: f32,
    ease: Ease,
    time: (f32, f32),
    stagger: f32,
    period: f32,
    shine: f32,
    pub is_blood: bool,
}

impl Default for Spray {
    fn default() -> Self {
        Self {
            art: Vec::new(),
            count: 1,
            layer: Layer::Effects,
            lie: Orientation::Upright,
            colour: Paint::Drawn,
            glow: 0.0,
            opacity: 1.0,
            fade: (0.08, 0.4),
            size: (1.0, 1.0),
            tall: 1.0,
            radius: (0.0, 0.0),
            height: (0.0, 0.0),
            ahead: (0.0, 0.0),
            toss: 0.0,
            orbit: 0.0,
            spin: 0.0,
            flicker: 0.0,
            vary: 0.0,
            ease: Ease::Out,
            time: (0.0, 1.0),
            stagger: 0.0,
            period: 0.0,
            shine: 0.0,
            is_blood: false,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
enum Orientation {
    Upright,
    Flat,
    Tumbled,
    Outward,
    Aimed,
}

#[derive(Clone, Copy, Deserialize)]
enum Paint {
    Drawn,
    Given,
    Hex(Rgb),
}

#[derive(Clone, Copy, Deserialize)]
enum Ease {
    Even,
    In,
    Out,
    Snap,
}

pub fn colour_of(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Where and how a spray is shown.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub at: Pos2,
    /// The height in the window of the ground under it.
    pub ground: f32,
    /// The points to a size of 1.
    pub scale: f32,
    /// 1 towards the right.
    pub facing: f32,
    /// The way that it travels.
    pub angle: f32,
    pub colour: Color32,
    pub opacity: f32,
    /// The share of their light that glowing particles give. Many together would make a white blot.
    pub glare: f32,
    pub seed: u32,
    pub seconds: f32,
    pub quality: Quality,
    pub blood: bool,
}

impl Anchor {
    pub(in crate::client::battle::field) fn new(
        at: Pos2,
        scale: f32,
        seed: u32,
        instant: &Instant,
    ) -> Self {
        Self {
            at,
            ground: at.y,
            scale,
            facing: 1.0,
            angle: 0.0,
            colour: Color32::WHITE,
            opacity: 1.0,
            glare: 1.0,
            seed,
            seconds: instant.seconds(),
            quality: instant.style.quality,
            blood: instant.style.blood,
        }
    }

    pub fn coloured(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        let scale = self.scale * factor;
        Self { scale, ..self }
    }

    /// Each particle of each spray, with its number and a seed.
    fn particles(self, sprays: &[Spray]) -> impl Iterator<Item = (&Spray, u32, u32)> {
        let shown = (0_u32..).zip(sprays);
        let shown = shown.filter(move |(_, spray)| self.blood || !spray.is_blood);
        shown.flat_map(move |(place, spray)| {
            let count = match self.quality {
                _ if self.scale < MIN_SCALE => 1,
                Quality::Low => spray.count.div_ceil(2),
                Quality::High => spray.count,
            };
            let seed = self.seed.wrapping_mul(31).wrapping_add(place);
            (0..count).map(move |number| (spray, number, seed))
        })
    }

    /// Shows sprays that happen once, `age` of the way through.
    pub fn burst(self, canvas: &mut Canvas, sprays: &[Spray], age: f32) {
        for (spray, number, seed) in self.particles(sprays) {
            let start = spray.time.0 + spray.stagger * noise(seed, 16 * number + 1);
            let age = (age - start) / (spray.time.1 - spray.time.0);
            if (0.0..1.0).contains(&age) {
                spray.particle(canvas, self, age, number, seed);
            }
        }
    }

    /// Shows sprays that go on and on. Each particle is left `wake` points behind in a second.
    pub fn stream(self, canvas: &mut Canvas, sprays: &[Spray], wake: Vec2) {
        for (spray, number, seed) in self.particles(sprays) {
            if spray.period == 0.0 {
                spray.particle(canvas, self, 0.5, number, seed);
                continue;
            }
            // Those that circle go round together, and the rest take turns.
            let is_ring = spray.orbit != 0.0 && spray.radius.0 == spray.radius.1;
            let turn = if is_ring {
                0.0
            } else {
                number as f32 / spray.count as f32
            };
            let lives = self.seconds / spray.period + noise(seed, 0) + turn;
            let seed = seed.wrapping_add(if is_ring { 0 } else { 7919 * lives as u32 });
            let behind = wake * spray.period * lives.fract();
            let anchor = Self {
                at: self.at + behind,
                ground: self.ground + behind.y,
                ..self
            };
            spray.particle(canvas, anchor, lives.fract(), number, seed);
        }
    }
}

impl Spray {
    fn particle(&self, canvas: &mut Canvas, anchor: Anchor, age: f32, number: u32, seed: u32) {
        let chance = |aspect: u32| noise(seed, 16 * number + aspect);
        let varied = |aspect: u32| 1.0 + self.vary * (2.0 * chance(aspect) - 1.0);
        let eased = match self.ease {
            Ease::Even => age,
            Ease::In => age * age,
            Ease::Out => 1.0 - (1.0 - age).powi(2),
            Ease::Snap => 1.0 - (1.0 - age).powi(8),
        };
        let now = |(start, end): (f32, f32)| lerp(start..=end, eased);

        let around = (number as f32 + self.vary * chance(2)) / self.count as f32;
        let direction = Vec2::angled(TAU * (noise(seed, 3) + around + self.orbit * age));
        let out = direction * now(self.radius) * varied(4);
        let (out, rise) = match self.lie {
            Orientation::Outward => (vec2(out.x, 0.0), -out.y),
            _ => (
                out * vec2(1.0, FLATNESS),
                4.0 * age * (1.0 - age) * self.toss * varied(5),
            ),
        };
        let along = vec2(anchor.facing * now(self.ahead), -now(self.height) - rise);
        let at = anchor.at + (out + along) * anchor.scale;
        let ground = anchor.ground + out.y * anchor.scale;

        let beat = anchor.seconds * FLICKER_RATE * f32::from(self.flicker > 0.0);
        let pick = (beat + chance(6) * self.art.len() as f32) as usize;
        let Some(art) = self.art.get(pick % self.art.len().max(1)) else {
            return;
        };
        let waver = 1.0 + self.flicker * (1.7 * beat + TAU * chance(7)).sin();
        let scale = match self.is_blood {
            true => anchor.scale.min(MAX_BLOOD_SCALE),
            false => anchor.scale,
        };
        let size = now(self.size) * varied(8) * scale / art.pixels;
        let colour = match self.colour {
            Paint::Drawn => Color32::WHITE,
            Paint::Given => anchor.colour,
            Paint::Hex(colour) => colour_of(colour),
        };
        let ramp = |share: f32, length: f32| if share < length { share / length } else { 1.0 };
        let opacity = anchor.opacity * ramp(age, self.fade.0) * ramp(1.0 - age, self.fade.1);
        let opacity = opacity * lerp(1.0..=anchor.glare, self.glow);
        let spin = TAU * self.spin * age;
        let (stretch, angle) = match self.lie {
            Orientation::Upright => (vec2(anchor.facing, 1.0), spin),
            Orientation::Flat => (vec2(1.0, FLATNESS), 0.0),
            Orientation::Tumbled => (Vec2::splat(1.0), TAU * chance(9) + spin),
            Orientation::Outward => (Vec2::splat(1.0), direction.angle()),
            Orientation::Aimed => (Vec2::splat(1.0), anchor.angle + spin),
        };
        let stamp = Stamp {
            glow: self.glow,
            ..Stamp::sprite(self.layer, art.sprite, at, size, colour)
        };
        let stamp = stamp.stretched(stretch.x, stretch.y * self.tall * waver);
        // In front of a unit that stands on the same spot.
        canvas.add(
            stamp
                .turned(angle)
                .faded(self.opacity * opacity)
                .sorted_at(ground + 0.05),
        );
        if self.shine > 0.0 {
            let radius = self.shine * anchor.scale;
            canvas.shine(pos2(at.x, ground), radius, colour, 0.7 * opacity * waver);
        }
    }
}
