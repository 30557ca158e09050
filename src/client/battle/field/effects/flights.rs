//! What is in the air: missiles, spells and breath.

use bevy_egui::egui::{Color32, Pos2, Vec2};

use super::recipes::RECIPES;
use super::spray::Anchor;
use super::{Painter, lightning};
use crate::battle::magic::SpellLook as Family;
use crate::battle::{Square, Tick, UnitId};
use crate::client::battle::field::action::{Visual, WAKE};
use crate::client::battle::field::canvas::{Layer, Shape, Stamp};
use crate::client::battle::field::shots::Shot;
use crate::client::battle::field::viewport::middle;
use crate::client::battle::field::{ground, looks, noise, scatter, units};

/// A trail is made of a puff every so many squares, but no more than so many puffs.
const PUFF_SPACING: f32 = 0.3;
const MAX_PUFFS: f32 = 70.0;
const BREATH_PUFFS: u32 = 26;
/// No arc is higher, in squares, so that it stays in view.
const MAX_RISE: f32 = 5.5;
/// Lightning does not travel. It stands from this long before it strikes.
const BOLT_LEAD: Tick = 350;

/// A curve through the air, between two places on the field and their heights.
struct Path {
    from: (Pos2, f32),
    to: (Pos2, f32),
    rise: f32,
}

impl Path {
    fn at(&self, share: f32) -> (Pos2, f32) {
        let height = self.from.1 + (self.to.1 - self.from.1) * share;
        let arc = 4.0 * share * (1.0 - share) * self.rise;
        (self.from.0.lerp(self.to.0, share), height + arc)
    }

    fn length(&self) -> f32 {
        self.from.0.distance(self.to.0)
    }
}

impl Painter<'_, '_> {
    pub(super) fn flight(&mut self, visual: &Visual, shot: Shot, by: UnitId, squares: [Square; 2]) {
        let recipe = RECIPES.of(shot);
        let path = self.path(by, squares, recipe.arc, visual.seed);
        let colour = (shot.family()).map_or(Color32::WHITE, looks::family);
        let elapsed = match self.instant.style.still {
            true => visual.length / 2,
            false => self.instant.scene.tick - visual.start,
        };
        let flown = elapsed as f32 / visual.length as f32;
        let wake = WAKE as f32 / visual.length as f32;
        if shot.family() == Some(Family::Lightning) {
            let ends = [0.0, 1.0].map(|share| self.on_path(&path, share, 0).at);
            let start = (visual.start + visual.length).saturating_sub(BOLT_LEAD);
            return self.lightning(ends, squares[1], start, visual.seed);
        }
        if let Shot::Breath(_) = shot {
            for puff in 0..BREATH_PUFFS {
                let share = flown - wake * puff as f32 / BREATH_PUFFS as f32;
                if (0.0..1.0).contains(&share) {
                    let mut anchor = self.on_path(&path, share, visual.seed ^ puff << 8);
                    anchor.at += scatter(anchor.seed, 0) * share * anchor.scale;
                    let anchor = anchor.coloured(colour).scaled(0.6 + 2.4 * share);
                    anchor.burst(self.canvas, &recipe.trail, 0.1 + 0.4 * share);
                }
            }
            return;
        }
        if !recipe.trail.is_empty() && self.is_close() {
            let puffs = (path.length() / PUFF_SPACING).clamp(4.0, MAX_PUFFS) as u32;
            for puff in 0..puffs {
                let share = puff as f32 / puffs as f32;
                let age = (flown - share) / wake;
                if (0.0..1.0).contains(&age) {
                    let anchor = self.on_path(&path, share, visual.seed ^ puff << 8);
                    anchor
                        .coloured(colour)
                        .burst(self.canvas, &recipe.trail, age);
                }
            }
        }
        if flown < 1.0 {
            let head = self.on_path(&path, flown, visual.seed).coloured(colour);
            head.stream(self.canvas, &recipe.head, Vec2::ZERO);
            if matches!(shot, Shot::Missile(_)) && self.is_close() {
                self.cast_shadow(&path, flown, head);
            }
        }
    }

    fn path(&self, by: UnitId, [from, to]: [Square; 2], arc: f32, seed: u32) -> Path {
        let (instant, to) = (self.instant, middle(to) + scatter(seed, 1) * 0.7);
        let field = instant.playback.field();
        // Whoever loosed it may since have run far away.
        let stood = middle(from) + scatter(by.0, 0) * 0.6;
        let spot = instant.crowd.at(by).filter(|at| at.distance(stood) < 1.5);
        let shooter = instant.scene.units.get(by.0 as usize);
        let height = 0.65 * units::MAN * shooter.map_or(1.0, |unit| instant.figures.height(unit));
        let from = spot.unwrap_or(stood);
        let hand = from + (to - from).normalized() * 0.6 * height;
        Path {
            from: (hand, height + ground::elevation(field, from)),
            to: (to, 0.35 + ground::elevation(field, to)),
            rise: (arc * from.distance(to)).min(MAX_RISE) * (0.85 + 0.3 * noise(seed, 2)),
        }
    }

    fn on_path(&self, path: &Path, share: f32, seed: u32) -> Anchor {
        let viewport = self.canvas.viewport;
        let [(at, height), (next, next_height)] = [share, share + 0.01].map(|share| path.at(share));
        let point = viewport.above(at, height);
        let heading = viewport.above(next, next_height) - point;
        Anchor {
            ground: viewport.to_window(at).y,
            angle: heading.angle(),
            facing: heading.x.signum(),
            ..Anchor::new(point, units::man(viewport, at), seed, self.instant)
        }
    }

    fn cast_shadow(&mut self, path: &Path, flown: f32, head: Anchor) {
        let viewport = self.canvas.viewport;
        let [from, at, to] = [0.0, flown, 1.0].map(|share| viewport.to_window(path.at(share).0));
        let shadow = Stamp::new(
            Layer::Underfoot,
            Shape::Shadow,
            at,
            head.scale,
            Color32::BLACK,
        );
        (self.canvas).add(
            shadow
                .stretched(0.6, 0.09)
                .turned((to - from).angle())
                .faded(0.3),
        );
    }

    /// A bolt that stands from `start`, forks anew a few times, and fades.
    pub(super) fn lightning(&mut self, ends: [Pos2; 2], struck: Square, start: Tick, seed: u32) {
        let Some(age) = self.age(start, WAKE + BOLT_LEAD) else {
            return;
        };
        let width = (self.canvas.viewport.scale(middle(struck)) / 15.0).clamp(1.2, 5.0);
        let colour = looks::family(Family::Lightning);
        let (pattern, strength) = (seed ^ (3.0 * age) as u32, (2.5 * (1.0 - age)).min(1.0));
        lightning::forked(self.canvas, ends, width, pattern, colour, strength);
    }
}
