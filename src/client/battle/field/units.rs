//! The armies: figures when they are large enough to know, and blocks of colour when not.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::crowd::stride;
use super::effects::{Gesture, age};
use super::lens::middle;
use super::{Instant, looks, masses, noise};
use crate::battle::{Ability, Condition, Presence, Profile, Side, Stat, UnitView};
use crate::client::battle::side_colour;
use crate::client::look::Icon;

/// Points a square from which there is room for figures, then for shadows and badges, then wounds.
pub const FIGURE_ZOOM: f32 = 9.0;
pub const BADGE_ZOOM: f32 = 15.0;
const WOUND_ZOOM: f32 = 34.0;
const FALL_TICKS: u32 = 1300;
pub const BLOOD: Color32 = looks::rgb(0x5a1616);
const MOST_ROUT_CAPTIONS: usize = 8;

/// How tall a unit is drawn, in squares.
pub fn stature(size: i32, commander: bool) -> f32 {
    (0.38 + 0.26 * size as f32) * if commander { 1.2 } else { 1.0 }
}

/// A unit, with all that its picture is made from.
struct Figure<'a> {
    number: u32,
    unit: &'a UnitView,
    profile: &'a Profile,
    icon: Icon<'a>,
    colour: Color32,
    /// Its place and height in the window.
    at: Pos2,
    size: f32,
    gesture: Gesture,
}

pub(super) fn paint<'a>(canvas: &mut Canvas<'a>, instant: &Instant<'a>, gestures: &[Gesture]) {
    let (lens, setup) = (canvas.lens, instant.playback.setup());
    let is_far = lens.zoom < FIGURE_ZOOM;
    if is_far {
        masses::paint(canvas, instant, gestures);
    }
    let units = (0..).zip(&instant.scene.units).zip(&instant.crowd.spots);
    for (((number, unit), spot), &gesture) in units.zip(gestures) {
        let at = lens.to_window(spot.at);
        let stands_out = unit.commander && unit.presence.on_field();
        if (is_far && !stands_out) || !canvas.shows(at, 3.0 * lens.zoom) {
            continue;
        }
        let colour = side_colour(&instant.palette, unit.side);
        let profile = instant.playback.profile(unit.profile);
        let figure = Figure {
            number,
            unit,
            profile,
            icon: Icon(&setup.units[unit.kind].icon),
            colour,
            at,
            size: stature(profile.size(), unit.commander) * lens.zoom.max(FIGURE_ZOOM),
            gesture,
        };
        match unit.presence {
            Presence::Standing | Presence::Airborne => figure.living(canvas, instant),
            Presence::Dead => figure.fallen(canvas, instant),
            Presence::Fled => canvas.add(figure.body().faded(1.0 - figure.gone(instant))),
        }
    }
    routs(canvas, instant);
}

impl<'a> Figure<'a> {
    fn body(&self) -> Stamp<'a> {
        Stamp::new(Layer::Units, self.icon, self.at, self.size, self.colour)
            .stretched(self.facing(), 1.0)
    }

    /// 1 towards the right. An army faces its enemy, until it runs.
    fn facing(&self) -> f32 {
        let runs = self.unit.conditions.has(Condition::Routing);
        if (self.unit.side == Side::Attacker) != runs {
            1.0
        } else {
            -1.0
        }
    }

    /// How far it is through falling or leaving.
    fn gone(&self, instant: &Instant) -> f32 {
        let progress = age(instant.scene.tick, self.unit.moved_at, FALL_TICKS);
        progress.filter(|_| !instant.still).unwrap_or(1.0)
    }

    fn living(&self, canvas: &mut Canvas<'a>, instant: &Instant) {
        let (lens, conditions) = (canvas.lens, self.unit.conditions);
        let mut body = self.body();
        if !instant.still {
            let stride = stride(self.unit, instant.scene.tick);
            let leap = (self.unit.from.distance(self.unit.square) as f32).min(12.0);
            let hop = if self.unit.presence == Presence::Airborne {
                1.0
            } else {
                0.07 * leap * (PI * stride).sin()
            };
            body.at += self.gesture.lunge * lens.square() - vec2(0.0, hop * lens.zoom);
            body.angle = 0.7 * self.gesture.lunge.x;
        }
        if conditions.any([Condition::Unconscious, Condition::Asleep]) {
            body.angle = -0.9 * self.facing();
        }
        if let Some(complexion) = looks::complexion(conditions) {
            body.colour = body.colour.lerp_to_gamma(complexion, 0.28);
        }
        body.colour = body
            .colour
            .lerp_to_gamma(Color32::WHITE, self.gesture.flash);
        let is_faint = [Ability::Ethereal, Ability::Mistform, Ability::Invisible]
            .map(|veil| self.profile.has(veil));
        canvas.add(body.faded(if is_faint.contains(&true) { 0.55 } else { 1.0 }));

        if instant.overlays.team_colours {
            let square = Rect::from_center_size(
                lens.to_window(middle(self.unit.square)),
                lens.square() * 0.92,
            );
            canvas.add(Stamp::block(Layer::Underfoot, square, self.colour).faded(0.22));
        }
        if lens.zoom >= FIGURE_ZOOM {
            self.auras(canvas, instant.seconds());
        }
        if lens.zoom >= BADGE_ZOOM {
            canvas.add(
                self.underfoot(Shape::Disc, 0.62, Color32::BLACK)
                    .faded(0.35),
            );
            self.enchantments(canvas, body);
            self.badges(canvas, body.at, instant);
        }
    }

    fn underfoot(&self, shape: Shape, width: f32, colour: Color32) -> Stamp<'a> {
        let feet = self.at + vec2(0.0, 0.44 * self.size);
        Stamp::new(Layer::Underfoot, shape, feet, width * self.size, colour).stretched(1.0, 0.36)
    }

    fn fallen(&self, canvas: &mut Canvas<'a>, instant: &Instant) {
        let gone = self.gone(instant);
        let bloodless = self.profile.has(Ability::Undead) || self.profile.has(Ability::Inanimate);
        let stain = if bloodless { Color32::BLACK } else { BLOOD };
        let size = self.size * gone * (0.5 + 0.4 * noise(self.number, 1));
        canvas.add(
            Stamp::new(Layer::Fallen, Shape::Disc, self.at, size, stain)
                .stretched(1.0, 0.7)
                .faded(0.5),
        );
        let body = Stamp {
            layer: if gone < 1.0 {
                Layer::Units
            } else {
                Layer::Fallen
            },
            colour: self
                .colour
                .lerp_to_gamma(Color32::from_gray(50), 0.6 * gone),
            ..self.body()
        };
        let angle = -self.facing() * (FRAC_PI_2 + noise(self.number, 2) - 0.5) * gone * gone;
        canvas.add(
            body.turned(angle)
                .stretched(0.85, 0.85)
                .faded(1.0 - 0.55 * gone),
        );
    }

    fn auras(&self, canvas: &mut Canvas<'a>, seconds: f32) {
        let held = looks::AURAS.iter().filter(|aura| self.profile.has(aura.0));
        for (place, &(_, colour, icon, reach)) in held.enumerate() {
            let radius = reach * canvas.lens.zoom + 0.2 * self.size;
            canvas.add(
                Stamp::new(Layer::Underfoot, Shape::Glow, self.at, 2.0 * radius, colour)
                    .faded(0.16),
            );
            let turn = 1.5 * seconds + TAU * noise(self.number, 3) + 2.0 * place as f32;
            let at = self.at + Vec2::angled(turn) * vec2(0.7, 0.4) * radius;
            canvas.add(
                Stamp::new(Layer::Badges, icon, at, 0.36 * canvas.lens.zoom, colour).faded(0.8),
            );
        }
    }

    /// A ring at the feet of the blessed and the warded, and an image's doubles.
    fn enchantments(&self, canvas: &mut Canvas<'a>, body: Stamp<'a>) {
        if self.unit.conditions.has(Condition::Blessed) {
            canvas.add(
                self.underfoot(Shape::Ring, 0.9, looks::condition(Condition::Blessed).1)
                    .faded(0.9),
            );
        } else if !self.unit.commander && !self.profile.loadout.boons.is_empty() {
            canvas.add(self.underfoot(Shape::Ring, 0.9, looks::WARD).faded(0.7));
        }
        if self.profile.has(Ability::MirrorImage) {
            for side in [-0.22, 0.22] {
                canvas.add(
                    Stamp {
                        at: body.at + vec2(side, -0.04) * self.size,
                        ..body
                    }
                    .faded(0.25),
                );
            }
        }
    }

    fn badges(&self, canvas: &mut Canvas<'a>, at: Pos2, instant: &Instant) {
        let zoom = canvas.lens.zoom;
        let mut badge = |(icon, colour), offset: Vec2, size: f32| {
            canvas.add(Stamp::new(
                Layer::Badges,
                icon as Icon,
                at + offset * self.size,
                size * zoom,
                colour,
            ));
        };
        if self.unit.commander {
            badge(
                (Icon("crown"), instant.palette.accent),
                vec2(0.0, -0.6),
                0.42,
            );
        }
        let conditions = self
            .unit
            .conditions
            .without(Condition::Routing)
            .without(Condition::Blessed);
        for (place, condition) in conditions.iter().take(2).enumerate() {
            badge(
                looks::condition(condition),
                vec2(0.38 - 0.76 * place as f32, -0.36),
                0.44,
            );
        }
        if zoom < WOUND_ZOOM {
            return;
        }
        for (place, affliction) in self
            .profile
            .loadout
            .afflictions
            .set
            .iter()
            .take(2)
            .enumerate()
        {
            badge(
                looks::affliction(affliction),
                vec2(0.38 - 0.76 * place as f32, 0.2),
                0.32,
            );
        }
        let health = f32::from(self.unit.hp) / self.profile.stat(Stat::Hp) as f32;
        if health < 1.0 {
            let bar = Rect::from_center_size(
                at + vec2(0.0, 0.54 * self.size),
                vec2(0.6 * self.size, 2.0),
            );
            canvas.add(Stamp::block(Layer::Units, bar.expand(1.0), Color32::BLACK));
            let left = bar.with_max_x(bar.left() + bar.width() * health.max(0.05));
            canvas.add(Stamp::block(Layer::Badges, left, instant.palette.good));
        }
    }
}

/// Names each of the largest squads that are running away.
fn routs(canvas: &mut Canvas, instant: &Instant) {
    let mut squads = BTreeMap::new();
    for (unit, spot) in instant.scene.units.iter().zip(&instant.crowd.spots) {
        if unit.conditions.has(Condition::Routing) && unit.presence.on_field() && !unit.commander {
            let (count, area, _) =
                squads
                    .entry(unit.squad.0)
                    .or_insert((0, Rect::NOTHING, unit.side));
            *count += 1;
            area.extend_with(spot.at);
        }
    }
    let mut squads: Vec<_> = squads.into_values().collect();
    squads.sort_by_key(|&(count, ..)| -count);
    for (_, area, side) in squads.into_iter().take(MOST_ROUT_CAPTIONS) {
        let above =
            canvas.lens.to_window(area.center_top()) - vec2(0.0, 12.0 + 0.6 * canvas.lens.zoom);
        canvas.caption(above, "Routing", side_colour(&instant.palette, side), true);
    }
}
