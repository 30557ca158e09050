//! The armies: each unit as one frame of its figure, with its shadow and what ails it.

use bevy_egui::egui::{Color32, Pos2, Rect, vec2};

use super::action::{Gesture, WOUND_DELAY};
use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::crowd::Spot;
use super::effects::{self, Anchor};
use super::figures::{FigureFrame, Figures, Role, VARIANTS};
use super::viewport::middle;
use super::{Instant, Quality, Viewport, looks, noise};
use crate::battle::{Ability, Condition, Presence, Profile, Side, Tick, UnitView};
use crate::client::figure::{Dress, Pose};

/// A man's height, in squares. Three share a square, and any taller they would hide each other.
pub(super) const MAN: f32 = 0.7;
/// From afar a man is still this many points tall, and there are fewer of him.
const MIN_MAN: f32 = 13.0;
/// Below this many points, a figure is tinged with its side's colour.
const COLOURED_MAN: f32 = 27.0;
/// From this many points to a man, there is room for shadows, dust and conditions.
const DETAIL: f32 = 18.0;
/// In a battle of more than so many, the ranks hide a footman's shadow until he is so many points tall.
const HOST: usize = 1000;
const SHADOW_IN_HOST: f32 = 44.0;
/// From this many points to a man, there is room for the health of a commander, and then of anyone.
const HEALTH_BARS: [f32; 2] = [26.0, 64.0];
/// A fall, and then the time in which a body loses its colour.
const FALL: Tick = 1200;
const PALING: Tick = 2500;
/// How long a summoned unit takes to appear, and a fleeing one to vanish.
const FADE: Tick = 900;
/// The time of a man's two steps, and of a breath.
const STRIDE: f32 = 1750.0;
const BREATH: f32 = 6000.0;
/// In squares a thousand ticks: slower than the first is standing, and the second raises dust.
const WALK: f32 = 0.33;
const CHARGE: f32 = 0.9;
const EARTH: Color32 = looks::rgb(0xb8a88c);

/// How tall a man is drawn at a place on the field, in points.
pub(super) fn man(viewport: Viewport, at: Pos2) -> f32 {
    (MAN * viewport.scale(at)).hypot(MIN_MAN)
}

/// How much larger than life that is.
pub(super) fn enlargement(viewport: Viewport, at: Pos2) -> f32 {
    (MIN_MAN / (MAN * viewport.scale(at))).hypot(1.0)
}

/// How much of a figure of this [`prominence`](super::seating::prominence) shows at a place.
pub(super) fn visibility(viewport: Viewport, at: Pos2, prominence: f32) -> f32 {
    (25.0 * (prominence / enlargement(viewport, at) - 1.0)).min(1.0)
}

/// Too little of a far figure is cloth to tell its side by, so all of it takes some of that colour.
pub(super) fn in_colours(body: Stamp, cloth: Color32, man: f32) -> Stamp {
    let share = ((COLOURED_MAN - man) / (COLOURED_MAN - MIN_MAN)).max(0.0);
    // And so much of it is outline that the colour would be muddy unless it were brightened.
    let body = Stamp {
        brightness: 1.0 + 0.6 * share.powi(3),
        ..body
    };
    let wash = 0.3 * share + 0.35 * share.powi(3);
    body.washed(cloth.lerp_to_gamma(Color32::WHITE, 0.1), wash)
}

/// Soldiers of a kind differ a little, by their numbers.
pub(super) fn dress(cloth: Color32, number: u32) -> Dress {
    Dress {
        variant: (noise(number, 2) * f32::from(VARIANTS)) as u8,
        ..cloth.into()
    }
}

/// A frame of a figure that faces right, with its feet at `feet` and a man `man` points tall.
pub(super) fn figure(
    figures: &Figures,
    likeness: FigureFrame,
    feet: Pos2,
    man: f32,
    pixels_per_point: f32,
) -> Option<Stamp<'_>> {
    let drawn = figures.get(likeness, man * pixels_per_point)?;
    let scale = man / drawn.pixels_per_man;
    Some(Stamp::sprite(
        Layer::Units,
        &drawn.sprite,
        feet,
        scale,
        Color32::WHITE,
    ))
}

/// The shadow of a unit of this size.
pub(super) fn shadow(ground: Pos2, man: f32, size: i32) -> Stamp<'static> {
    let width = man * (0.26 + 0.24 * size.min(8) as f32);
    let shadow = Stamp::new(
        Layer::Underfoot,
        Shape::Shadow,
        ground,
        width,
        Color32::BLACK,
    );
    shadow.stretched(1.0, 0.3).faded(0.36)
}

/// A unit, with all that its picture is made from.
struct Soldier<'s, 'a> {
    instant: &'s Instant<'a>,
    number: u32,
    unit: &'a UnitView,
    profile: &'a Profile,
    spot: &'a Spot,
    gesture: &'s Gesture,
    cloth: Color32,
    /// The window's points under it and at its feet.
    ground: Pos2,
    feet: Pos2,
    man: f32,
    opacity: f32,
}

pub(super) fn paint<'a>(canvas: &mut Canvas<'a>, instant: &Instant<'a>, gestures: &[Gesture]) {
    let (viewport, setup) = (canvas.viewport, instant.playback.setup());
    let cloths = Side::ALL.map(|side| instant.style.cloth(side));
    let units = (0..).zip(&instant.scene.units).zip(&instant.crowd.spots);
    for (((number, unit), spot), gesture) in units.zip(gestures) {
        let opacity = visibility(viewport, spot.at, spot.prominence);
        if opacity <= 0.0 {
            continue;
        }
        let at = spot.at + gesture.shift;
        let (feet, man) = (viewport.above(at, spot.lift), man(viewport, at));
        let profile = instant.playback.profile(unit.profile);
        if !canvas.shows(feet, man * profile.size().max(2) as f32) {
            continue;
        }
        let growth = profile.size().max(1) as f32 / setup.units[unit.kind].size.max(1) as f32;
        let soldier = Soldier {
            instant,
            number,
            unit,
            profile,
            spot,
            gesture,
            cloth: cloths[unit.side as usize],
            ground: viewport.to_window(at),
            feet,
            man: man * growth.sqrt() * (0.97 + 0.06 * noise(number, 3)),
            opacity,
        };
        soldier.paint(canvas);
    }
}

/// The pose and frame that a unit is in at a tick.
pub(super) fn pose(
    unit: &UnitView,
    gesture: &Gesture,
    spot: &Spot,
    stride: Stride,
    tick: Tick,
) -> (Pose, usize) {
    let cycle = |pose: Pose, ticks: f32| {
        let share = (f64::from(stride.clock) / f64::from(ticks)).fract() as f32 + stride.phase;
        (
            pose,
            (share * pose.frames() as f32) as usize % pose.frames(),
        )
    };
    let conditions = unit.conditions;
    let fallen = tick.checked_sub(unit.moved_at + WOUND_DELAY);
    let is_running = spot.velocity.length() > WALK || unit.presence == Presence::Fled;
    match fallen.filter(|_| unit.presence == Presence::Dead) {
        Some(ticks) if ticks < FALL && stride.clock > 0 => (
            Pose::Fall,
            ticks as usize * Pose::Fall.frames() / FALL as usize,
        ),
        Some(_) => (Pose::Dead, 0),
        None if conditions.any([Condition::Unconscious, Condition::Asleep]) => (Pose::Dead, 0),
        None if conditions.any(Condition::DEFENCELESS) => (Pose::Parry, 0),
        None => gesture.pose.unwrap_or_else(|| match () {
            () if conditions.any(Condition::helpless()) => (Pose::Flinch, 0),
            () if unit.presence == Presence::Airborne => cycle(Pose::Fly, 0.8 * stride.ticks),
            () if conditions.has(Condition::Routing) && (is_running || stride.clock == 0) => {
                cycle(Pose::Flee, 0.8 * stride.ticks)
            }
            () if is_running => cycle(Pose::Walk, stride.ticks),
            () if conditions.has(Condition::Casting) => (Pose::Cast, 0),
            () => cycle(Pose::Stand, BREATH),
        }),
    }
}

/// What drives the poses that repeat.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    /// It stands at 0 under reduced motion.
    pub clock: Tick,
    /// The time of two steps.
    pub ticks: f32,
    /// From 0 to 1, so that no two march in step.
    pub phase: f32,
}

impl<'a> Soldier<'_, 'a> {
    fn paint(&self, canvas: &mut Canvas<'a>) -> Option<()> {
        let (style, tick) = (&self.instant.style, self.instant.scene.tick);
        let since = tick.saturating_sub(self.unit.moved_at);
        let share_of = |ticks: Tick| match style.still {
            true => 1.0,
            false => (since as f32 / ticks as f32).min(1.0),
        };
        let presence = match self.unit.presence {
            Presence::Fled => 1.0 - share_of(FADE),
            // Nothing is left of a ghost.
            Presence::Dead if self.profile.has(Ability::Ethereal) => 1.0 - share_of(FALL + FADE),
            Presence::Standing if self.has_just_arrived() => share_of(FADE),
            _ => 1.0,
        };
        if presence <= 0.0 {
            return None;
        }
        let stride = Stride {
            clock: if style.still { 0 } else { tick },
            ticks: STRIDE * (0.8 + 0.1 * self.profile.size().min(8) as f32),
            phase: if style.still {
                0.0
            } else {
                noise(self.number, 4)
            },
        };
        let (pose, frame) = pose(self.unit, self.gesture, self.spot, stride, tick);
        let mut body = self.body(pose, frame)?.faded(presence);
        if self.unit.presence == Presence::Dead && pose == Pose::Dead {
            let paled = share_of(FALL + PALING).powi(2);
            body.layer = Layer::Fallen;
            body.colour = Color32::WHITE.lerp_to_gamma(Color32::from_gray(225), paled);
            canvas.add(body.washed(EARTH, 0.3 * paled).faded(1.0 - 0.2 * paled));
            return None;
        }
        body = in_colours(body, self.cloth, self.man);
        if self.man >= DETAIL {
            body = self.adorn(canvas, body);
        }
        if self.gesture.flash > 0.0 {
            body = body.washed(Color32::WHITE, 0.6 * self.gesture.flash.powi(2));
        }
        canvas.add(body);
        if style.overlays.team_colours && self.unit.presence.on_field() {
            self.mark_square(canvas);
        }
        Some(())
    }

    fn has_just_arrived(&self) -> bool {
        let unit = self.unit;
        unit.moved_at > 0 && unit.move_ticks == 0 && unit.from == unit.square
    }

    /// 1 towards the right. A unit faces where it runs, or else whom it fights, or else the enemy.
    fn facing(&self) -> f32 {
        let unit = self.unit;
        let is_routing = unit.conditions.has(Condition::Routing);
        let forwards = (unit.side == Side::Attacker) != is_routing;
        let run = self.spot.velocity.x;
        let faces_right = match () {
            () if !unit.presence.on_field() || is_routing => forwards,
            () if self.gesture.pose.is_none() && run.abs() > 2.0 * WALK => run > 0.0,
            () => self.gesture.faces_right.unwrap_or(forwards),
        };
        if faces_right { 1.0 } else { -1.0 }
    }

    fn body(&self, pose: Pose, frame: usize) -> Option<Stamp<'a>> {
        let role = match () {
            () if self.unit.commander => Role::Commander,
            () if self.spot.has_banner => Role::BannerBearer,
            () => Role::Soldier,
        };
        let likeness = FigureFrame {
            kind: self.unit.kind,
            role,
            dress: dress(self.cloth, self.number),
            pose,
            frame,
        };
        let Instant { figures, style, .. } = self.instant;
        let body = figure(
            figures,
            likeness,
            self.feet,
            self.man,
            style.pixels_per_point,
        )?;
        let body = body.stretched(self.facing(), 1.0).sorted_at(self.ground.y);
        Some(body.faded(self.opacity))
    }

    /// Adds what lies under and around a figure, and returns the figure as that colours it.
    fn adorn(&self, canvas: &mut Canvas<'a>, body: Stamp<'a>) -> Stamp<'a> {
        let (instant, unit) = (self.instant, self.unit);
        let is_flying = unit.presence == Presence::Airborne;
        let footing = if is_flying { self.ground } else { self.feet };
        let is_in_ranks = instant.scene.units.len() > HOST && self.profile.size() <= 2;
        let is_hidden = is_in_ranks && !unit.commander && self.man < SHADOW_IN_HOST;
        if (instant.style.quality == Quality::High && !is_hidden) || is_flying {
            canvas.add(shadow(footing, self.man, self.profile.size()).faded(body.opacity));
        }
        if !unit.presence.on_field() {
            return body;
        }
        let height = instant.figures.height(unit) * self.man;
        let anchor = Anchor {
            ground: self.ground.y,
            facing: body.size.x.signum(),
            colour: self.cloth,
            // A caster's light comes on at once, which would be a flash.
            glare: if instant.style.still { 0.2 } else { 1.0 },
            ..Anchor::new(self.feet, height, self.number, instant)
        };
        let is_heavy = self.profile.size() > 2 && !self.profile.has(Ability::Floating);
        if is_heavy && !is_flying && self.spot.velocity.length() > CHARGE {
            let wake = -self.spot.velocity * canvas.viewport.square(self.spot.at);
            effects::raise_dust(canvas, anchor.scaled(self.man / height), wake);
        }
        self.health_bar(canvas, height);
        effects::adorn(canvas, anchor, body, unit, self.profile, self.gesture.spell)
    }

    fn health_bar(&self, canvas: &mut Canvas<'a>, height: f32) {
        let health = f32::from(self.unit.hp) / self.profile.max_hp() as f32;
        if health >= 1.0 || self.man < HEALTH_BARS[usize::from(!self.unit.commander)] {
            return;
        }
        let palette = &self.instant.style.palette;
        let middle = self.feet + vec2(0.0, 0.1 * self.man);
        let bar = Rect::from_center_size(middle, vec2(0.5 * height, 2.5));
        let left = bar.with_max_x(bar.left() + bar.width() * health.max(0.05));
        let colour = if health < 0.35 {
            palette.bad
        } else {
            palette.good
        };
        for (area, colour) in [(bar.expand(1.0), palette.background), (left, colour)] {
            canvas.add(Stamp::block(Layer::Units, area, colour).sorted_at(self.ground.y + 0.1));
        }
    }

    fn mark_square(&self, canvas: &mut Canvas<'a>) {
        let (viewport, at) = (canvas.viewport, middle(self.unit.square));
        let size = viewport.square(at) * 0.92;
        let area = Rect::from_center_size(viewport.to_window(at), size);
        canvas.add(Stamp::block(Layer::Fallen, area, self.cloth).faded(0.3));
    }
}
