//! What is seen besides the figures: sparks, missiles, spells, clouds and the numbers of wounds.

mod bodies;
mod flights;
mod lightning;
pub(super) mod recipes;
mod spray;

use std::cmp::Reverse;
use std::sync::LazyLock;

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::action::{NUMBER, Visual, VisualKind};
use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::shots::{Missile, Shot};
use super::viewport::middle;
use super::{Instant, Quality, ground, looks, noise, scatter, units};
use crate::battle::magic::SpellLook as Family;
use crate::battle::{Cloud, Hit, Square, Tick, UnitId};
pub(super) use bodies::{adorn, raise_dust};
use recipes::RECIPES;
pub(super) use spray::Anchor;

/// Of more than this at once, a sample is shown.
const MAX_FLIGHTS: usize = 900;
const MAX_ON_UNITS: usize = 250;
const MAX_CLOUD_SQUARES: usize = 200;
/// One number is shown from each stretch of so many ticks: the largest in view.
const NUMBER_SPACING: Tick = 600;
/// From this many points to a square there is room for trails and blood, and then for numbers.
const CLOSE_ZOOM: f32 = 15.0;
const NUMBER_ZOOM: f32 = 22.0;
/// How long a cloud takes to thin out.
const CLOUD_FADE: f32 = 1800.0;
/// Under reduced motion, the most that a spell's mark hides of the ground, and the most squares marked.
const MARK_OPACITY: f32 = 0.3;
const MAX_MARKS: usize = 24;

struct Painter<'p, 'a> {
    canvas: &'p mut Canvas<'a>,
    instant: &'p Instant<'a>,
}

/// Whether the effects' drawings have been made, which the first battle leaves to another thread.
pub(super) fn are_ready() -> bool {
    LazyLock::get(&RECIPES).is_some()
}

pub(super) fn paint<'a>(canvas: &mut Canvas<'a>, instant: &Instant<'a>, visuals: &[Visual]) {
    let mut painter = Painter { canvas, instant };
    let count =
        |is: fn(&VisualKind) -> bool| visuals.iter().filter(|visual| is(&visual.sight)).count();
    let share = |most: usize, count: usize| match instant.style.quality {
        Quality::Low => most as f32 / count as f32 / 2.0,
        Quality::High => most as f32 / count as f32,
    };
    let flights = share(
        MAX_FLIGHTS,
        count(|sight| matches!(sight, VisualKind::Flight { .. })),
    );
    let touches = share(
        MAX_ON_UNITS,
        count(|sight| matches!(sight, VisualKind::Touch { .. })),
    );
    // From afar each effect is drawn larger than life, like each soldier, and so there are fewer.
    let viewport = painter.canvas.viewport;
    let sparseness = 2.5 / units::enlargement(viewport, viewport.centre).powi(2);
    for cloud in &instant.scene.clouds {
        painter.cloud(cloud);
    }
    for visual in visuals {
        let shown = match visual.sight {
            VisualKind::Flight { .. } => flights,
            VisualKind::Touch { .. } => touches.min(sparseness),
            VisualKind::Wave { .. } => 1.0,
            VisualKind::Landing { .. } | VisualKind::Jump { .. } => 3.0 * sparseness,
            _ => sparseness,
        };
        if noise(visual.seed, 9) < shown {
            match instant.style.still {
                true => painter.still_visual(visual),
                false => painter.visual(visual),
            };
        }
    }
    if painter.canvas.viewport.zoom >= NUMBER_ZOOM {
        painter.numbers(visuals);
    }
}

impl Painter<'_, '_> {
    /// Whether small things can be made out.
    fn is_close(&self) -> bool {
        self.canvas.viewport.zoom >= CLOSE_ZOOM
    }

    /// How far through its `length` something is. Under reduced motion it holds one moment.
    fn age(&self, start: Tick, length: Tick) -> Option<f32> {
        let elapsed = self.instant.scene.tick.checked_sub(start)?;
        (elapsed < length).then(|| match self.instant.style.still {
            true => 0.35,
            false => elapsed as f32 / length as f32,
        })
    }

    /// On the ground, with a man's height for a size of 1, if that is in view.
    fn on_ground(&self, at: Pos2, seed: u32) -> Option<Anchor> {
        let viewport = self.canvas.viewport;
        let point = viewport.above(at, ground::elevation(self.instant.playback.field(), at));
        let anchor = Anchor {
            ground: viewport.to_window(at).y,
            glare: 1.0 / units::enlargement(viewport, at),
            ..Anchor::new(point, units::man(viewport, at), seed, self.instant)
        };
        self.canvas
            .shows(point, 4.0 * anchor.scale)
            .then_some(anchor)
    }

    /// At a unit's feet, with its own height for a size of 1.
    fn on_unit(&self, unit: UnitId, seed: u32) -> Option<Anchor> {
        let instant = self.instant;
        let (spot, view) = (
            instant.crowd.spot(unit)?,
            instant.scene.units.get(unit.0 as usize)?,
        );
        let anchor = Anchor {
            at: self.canvas.viewport.above(spot.at, spot.lift),
            ..self.on_ground(spot.at, seed)?
        };
        Some(anchor.scaled(instant.figures.height(view)))
    }

    fn visual(&mut self, visual: &Visual) -> Option<()> {
        let (recipes, seed) = (&*RECIPES, visual.seed);
        if let VisualKind::Flight { shot, by, from, to } = visual.sight {
            self.flight(visual, shot, by, [from, to]);
            return Some(());
        }
        let age = self.age(visual.start, visual.length)?;
        let colour = looks::family;
        match visual.sight {
            VisualKind::Clash { target, by, hit } => self.clash(target, by, hit, seed, age)?,

            VisualKind::Swing { by, target } if self.is_close() => {
                let ahead = self.instant.crowd.at(target)? - self.instant.crowd.at(by)?;
                let facing = ahead.x.signum();
                let anchor = Anchor {
                    facing,
                    ..self.on_unit(by, seed)?
                };
                anchor.burst(self.canvas, &recipes.swing, age);
            }
            VisualKind::Health {
                unit,
                change,
                family,
            } if self.is_close() => {
                let view = self.instant.scene.units.get(unit.0 as usize)?;
                let is_alive = self.instant.playback.profile(view.profile).is_alive();
                let sprays = match family {
                    _ if change > 0 => &recipes.healing,
                    None if change < 0 && is_alive => &recipes.blood,
                    None if change < 0 => &recipes.chips,
                    _ => return None,
                };
                self.on_unit(unit, seed)?.burst(self.canvas, sprays, age);
            }

            VisualKind::Release { caster, family } => {
                let anchor = self.on_unit(caster, seed)?.coloured(colour(family));
                anchor.burst(self.canvas, &recipes.release, age);
            }
            VisualKind::Landing {
                shot,
                ref squares,
                is_area,
            } => {
                self.landing(visual, shot, squares, is_area, age);
            }
            VisualKind::Touch { unit, family } => {
                let anchor = self.on_unit(unit, seed)?.coloured(colour(family));
                let recipe = recipes.of(Shot::Magic(family));
                match &recipe.touch {
                    Some(sprays) => anchor.burst(self.canvas, sprays, age),
                    None => anchor.scaled(0.6).burst(self.canvas, &recipe.landing, age),
                }
            }
            VisualKind::Jump { from, to } => {
                let ends = [from, to].map(|square| self.canvas.viewport.above(middle(square), 0.6));
                self.lightning(ends, to, visual.start, seed);
            }
            VisualKind::Wave { caster, family } => {
                let viewport = self.canvas.viewport;
                let at = viewport.to_window(self.instant.crowd.at(caster)?);
                let width = 2.2 * viewport.view.width() * age;
                let wave = Stamp::new(Layer::Underfoot, Shape::Ring, at, width, colour(family));
                let wave = wave.stretched(1.0, spray::FLATNESS).glowing();
                self.canvas.add(wave.faded(0.35 * (1.0 - age)));
                let ends = [at, pos2(at.x, viewport.view.top())];
                let width = 2.0 * viewport.zoom * (1.0 - age);
                let pillar = Stamp::line(Layer::Effects, Shape::Beam, ends, width, colour(family));
                self.canvas.add(pillar.glowing().faded(1.0 - age));
            }
            VisualKind::Flight { .. } | VisualKind::Swing { .. } | VisualKind::Health { .. } => {}
        }
        Some(())
    }

    /// Under reduced motion there are no bolts, sparks or flares. A soft mark shows where a spell is.
    fn still_visual(&mut self, visual: &Visual) -> Option<()> {
        match visual.sight {
            VisualKind::Flight {
                shot: shot @ Shot::Missile(missile),
                by,
                from,
                to,
            } if !matches!(missile, Missile::FireArrow | Missile::Pot) => {
                self.flight(visual, shot, by, [from, to]);
            }
            VisualKind::Landing {
                shot, ref squares, ..
            } => {
                let family = shot.family()?;
                let step = squares.len().div_ceil(MAX_MARKS).max(1);
                for &square in squares.iter().step_by(step) {
                    self.mark(visual, middle(square), family);
                }
            }
            VisualKind::Touch { unit, family } => {
                self.mark(visual, self.instant.crowd.at(unit)?, family);
            }
            VisualKind::Jump { to, .. } => self.mark(visual, middle(to), Family::Lightning),
            _ => {}
        }
        Some(())
    }

    /// A patch of a family's colour on the ground, which comes and goes gently.
    fn mark(&mut self, visual: &Visual, at: Pos2, family: Family) {
        let Some(anchor) = self.on_ground(at, visual.seed) else {
            return;
        };
        let elapsed = self.instant.scene.tick.saturating_sub(visual.start);
        let age = elapsed as f32 / visual.length.max(1) as f32;
        let (width, colour) = (2.2 * anchor.scale, looks::family(family));
        let mark = Stamp::new(Layer::Underfoot, Shape::Shadow, anchor.at, width, colour);
        let mark = mark.stretched(1.0, spray::FLATNESS);
        self.canvas
            .add(mark.faded(MARK_OPACITY * 4.0 * age * (1.0 - age)));
    }

    /// Sparks, on the side of the target that the blow came from.
    fn clash(
        &mut self,
        target: UnitId,
        by: Option<UnitId>,
        hit: Hit,
        seed: u32,
        age: f32,
    ) -> Option<()> {
        let mut anchor = self.on_unit(target, seed)?;
        let at = |unit| self.instant.crowd.at(unit);
        let towards = (by.and_then(at).zip(at(target)))
            .map_or(Vec2::ZERO, |(by, target)| (by - target).normalized());
        anchor.at += (0.22 * towards + 0.2 * scatter(seed, 0) - vec2(0.0, 0.5)) * anchor.scale;
        anchor.scale = self.on_ground(at(target)?, seed)?.scale;
        let sprays = if hit == Hit::Shield {
            &RECIPES.parry
        } else {
            &RECIPES.hit
        };
        anchor.burst(self.canvas, sprays, age);
        Some(())
    }

    fn landing(
        &mut self,
        visual: &Visual,
        shot: Shot,
        squares: &[Square],
        is_area: bool,
        age: f32,
    ) {
        let family = shot.family();
        let colour = family.map_or(Color32::WHITE, looks::family);
        let sprays = &RECIPES.of(shot).landing;
        let size = match shot {
            Shot::Missile(_) => 1.15,
            Shot::Magic(_) if is_area => 1.15,
            Shot::Magic(_) | Shot::Breath(_) => 0.75,
        };
        let (mut area, mut man) = (Rect::NOTHING, 0.0);
        for (place, &square) in (0_u32..).zip(squares) {
            let seed = visual.seed ^ place << 12;
            let Some(anchor) = self.on_ground(middle(square) + 0.4 * scatter(seed, 0), seed) else {
                continue;
            };
            // Enlarged, each square's effect covers those beside it too.
            let enlargement = units::enlargement(self.canvas.viewport, middle(square));
            if place > 0 && noise(seed, 2) > 1.5 / enlargement.powi(2) {
                continue;
            }
            area.extend_with(anchor.at);
            man = anchor.scale;
            let anchor = Anchor {
                glare: anchor.glare * (squares.len().min(9) as f32).powf(-0.6),
                ..anchor.coloured(colour).scaled(size)
            };
            anchor.burst(self.canvas, sprays, age);
            if place == 0 && is_area && shot == Shot::Magic(Family::Lightning) {
                let top = self.canvas.viewport.view.top();
                let sky = pos2(anchor.at.x + 3.0 * man * scatter(seed, 1).x, top);
                self.lightning([sky, anchor.at], square, visual.start, seed);
            }
        }
        if family.is_some() && area.is_finite() {
            let radius = area.size().max_elem().min(8.0 * man) / 2.0 + 3.0 * man * size;
            let strength = RECIPES.of(shot).light * (1.0 - age).powi(2) * (12.0 * age).min(1.0);
            self.canvas.shine(area.center(), radius, colour, strength);
        }
    }

    fn cloud(&mut self, cloud: &Cloud) {
        let shot = Shot::of(self.instant.playback.setup(), cloud.source, cloud.kinds);
        let family = shot.family().unwrap_or(Family::Wind);
        let left = cloud.until.saturating_sub(self.instant.scene.tick);
        let step = cloud.squares.len().div_ceil(MAX_CLOUD_SQUARES).max(1);
        for square in cloud.squares.iter().step_by(step) {
            let (x, y) = square.xy();
            if let Some(anchor) = self.on_ground(middle(*square), (x << 12 | y).cast_unsigned()) {
                let anchor = Anchor {
                    opacity: (left as f32 / CLOUD_FADE).min(1.0),
                    ..anchor.coloured(looks::family(family))
                };
                let sprays = &RECIPES.of(Shot::Magic(family)).cloud;
                anchor.stream(self.canvas, sprays, Vec2::ZERO);
            }
        }
    }

    /// Hit points lost or gained, rising from a few of those in view.
    fn numbers(&mut self, visuals: &[Visual]) {
        let tick = self.instant.scene.tick;
        let mut numbers: Vec<_> = (visuals.iter())
            .filter_map(|visual| match visual.sight {
                VisualKind::Health {
                    unit,
                    change,
                    family,
                } if change != 0 => Some((visual.start, change, family, self.on_unit(unit, 0)?)),
                _ => None,
            })
            .filter(|(.., anchor)| self.canvas.shows(anchor.at, 0.0))
            .collect();
        numbers.sort_by_key(|&(start, change, ..)| (start / NUMBER_SPACING, Reverse(change.abs())));
        numbers.dedup_by_key(|&mut (start, ..)| start / NUMBER_SPACING);
        for (start, change, family, anchor) in numbers {
            // All in a stretch leave together, so that no lesser number shows when the largest has gone.
            let left = (start / NUMBER_SPACING * NUMBER_SPACING + NUMBER).saturating_sub(tick);
            let Some(age) = self.age(start, NUMBER).filter(|_| left > 0) else {
                continue;
            };
            let at = anchor.at - vec2(0.0, anchor.scale + 20.0 * age.sqrt());
            let colour = family.map_or(Color32::WHITE, looks::family);
            let colour = colour.gamma_multiply((left as f32 / 600.0).min(1.0));
            self.canvas.caption(at, format!("{change:+}"), colour);
        }
    }
}
