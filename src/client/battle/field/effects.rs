//! What the last moment's events look like: blows, missiles, spells and clouds.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, vec2};

use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::lens::middle;
use super::looks::{self, Motion, Style};
use super::units::{BADGE_ZOOM, FIGURE_ZOOM};
use super::{Instant, noise, scatter};
use crate::battle::magic::{Look as Family, MagicEvent};
use crate::battle::{Cloud, Condition, Entry, Event, Flight, Hit, Square, Tick, UnitId};
use crate::client::look::Icon;

/// How long the longest effect lasts.
const AFTERGLOW: Tick = 3000;
const LUNGE_TICKS: Tick = 1100;
const FLASH_TICKS: Tick = 700;
/// How far a lunge goes, in squares.
const LUNGE: f32 = 0.42;
/// An area with more squares than this is drawn on a sample of them.
const MOST_SQUARES: usize = 240;
const MOST_BOLTS: usize = 20;
const MOST_FLIGHTS: usize = 1500;
const SHAFT: Color32 = looks::rgb(0xf3ecd6);

/// What events are doing to a unit's figure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gesture {
    /// In squares.
    pub lunge: Vec2,
    /// From 0 to 1.
    pub flash: f32,
}

/// How far through its `length` something that began at `start` is, if it is not over.
pub fn age(now: Tick, start: Tick, length: Tick) -> Option<f32> {
    let elapsed = now.saturating_sub(start);
    (elapsed < length).then(|| elapsed as f32 / length as f32)
}

struct Painter<'p, 'a> {
    canvas: &'p mut Canvas<'a>,
    instant: &'p Instant<'a>,
    gestures: Vec<Gesture>,
}

/// Returns each unit's gesture.
pub(super) fn paint<'a>(canvas: &mut Canvas<'a>, instant: &Instant<'a>) -> Vec<Gesture> {
    let scene = instant.scene;
    let mut painter = Painter {
        canvas,
        instant,
        gestures: vec![Gesture::default(); scene.units.len()],
    };
    scene.clouds.iter().for_each(|cloud| painter.cloud(cloud));
    let sample = scene
        .flights
        .len()
        .div_ceil(MOST_FLIGHTS)
        .next_power_of_two() as u32;
    scene
        .flights
        .iter()
        .filter(|flight| flight.by.0 % sample == 0)
        .for_each(|flight| painter.flight(flight));
    let recent = (scene.tick + 1).saturating_sub(AFTERGLOW)..scene.tick + 1;
    instant
        .playback
        .visit(recent, |entry| _ = painter.event(entry));
    painter.gestures
}

/// A jagged line of lightning.
pub(super) fn bolt(canvas: &mut Canvas, from: Pos2, to: Pos2, pattern: u32, colour: Color32) {
    let kinks = (from.distance(to) / 22.0).clamp(2.0, 24.0) as u32;
    let mut tail = from;
    for kink in 1..=kinks {
        let jitter = if kink == kinks {
            Vec2::ZERO
        } else {
            scatter(pattern, kink) * 20.0
        };
        let head = from.lerp(to, kink as f32 / kinks as f32) + jitter;
        canvas.add(Stamp::streak(Layer::Effects, tail, head, 2.5, colour));
        tail = head;
    }
}

impl Painter<'_, '_> {
    fn zoom(&self) -> f32 {
        self.canvas.lens.zoom
    }

    fn place(&self, square: Square) -> Pos2 {
        self.canvas.lens.to_window(middle(square))
    }

    /// Where a unit is in the window, if it is in view and large enough for small things to show.
    fn close_up(&self, unit: UnitId) -> Option<Pos2> {
        let at = self.canvas.lens.to_window(self.instant.crowd.at(unit)?);
        (self.zoom() >= BADGE_ZOOM && self.canvas.shows(at, 0.0)).then_some(at)
    }

    /// Under reduced motion an effect holds one pose for as long as it lasts.
    fn age(&self, start: Tick, length: Tick) -> Option<f32> {
        age(self.instant.scene.tick, start, length)
            .map(|age| if self.instant.still { 0.45 } else { age })
    }

    fn event(&mut self, entry: &Entry) -> Option<()> {
        let (tick, playback) = (entry.tick, self.instant.playback);
        match &entry.event {
            Event::Strike(strike) => self.blow(tick, strike.attacker, strike.target, strike.hit),
            Event::Hurt(hurt) => {
                let colour = looks::element(hurt.kinds)
                    .map_or(Color32::WHITE, |family| looks::family(family).colour);
                self.figure(tick, hurt.unit, -hurt.amount, colour);
                let age = self
                    .age(tick, FLASH_TICKS)
                    .filter(|_| !self.instant.still)?;
                self.gestures.get_mut(hurt.unit.0 as usize)?.flash = 1.0 - age;
                None
            }
            Event::Heal { unit, amount, .. } => {
                self.figure(tick, *unit, (*amount).into(), self.instant.palette.good)
            }
            Event::Blast(blast) => {
                let family = looks::of_attack(playback.setup(), blast.source, blast.kinds);
                self.burst(
                    tick,
                    looks::family(family.unwrap_or(Family::Stone)),
                    &blast.squares,
                    looks::is_aura(blast.source),
                )
            }
            Event::Condition {
                unit,
                condition,
                gained: true,
                ..
            } if ![Condition::Routing, Condition::Casting].contains(condition) => {
                self.emblem(tick, *unit, looks::condition(*condition))
            }
            Event::Afflicted {
                unit, affliction, ..
            } => self.emblem(tick, *unit, looks::affliction(*affliction)),
            Event::Arrive(arrival) if tick > 0 => self.burst(
                tick,
                looks::family(Family::Summoning),
                &[arrival.square],
                false,
            ),
            Event::Boon(boon) if boon.gained && tick > 0 => {
                let style = looks::family(Family::Ward);
                self.emblem(tick, boon.unit, (style.icon, style.colour))
            }
            Event::Magic(magic) => self.magic(tick, magic),
            _ => None,
        }
    }

    fn magic(&mut self, tick: Tick, event: &MagicEvent) -> Option<()> {
        let spells = &self.instant.playback.setup().magic;
        match *event {
            MagicEvent::Cast {
                spell, look, from, ..
            } => {
                let (at, colour, age) = (
                    self.place(from),
                    looks::family(look).colour,
                    self.age(tick, AFTERGLOW)?,
                );
                let size = self.zoom().max(FIGURE_ZOOM) * (1.0 + 1.6 * age);
                self.canvas.add(
                    Stamp::new(Layer::Effects, Shape::Ring, at, size, colour).faded(1.0 - age),
                );
                if self.zoom() >= FIGURE_ZOOM {
                    self.canvas.caption(
                        at - vec2(0.0, 10.0 + self.zoom()),
                        spells.spell_name(spell),
                        colour,
                        true,
                    );
                }
            }
            MagicEvent::Cover {
                look, ref squares, ..
            } => self.burst(tick, looks::family(look), squares, false)?,
            MagicEvent::Touch { unit, spell } => {
                let style = looks::family(spells[spell].look());
                self.emblem(tick, unit, (style.icon, style.colour))?;
            }
            MagicEvent::Jump { from, to, unit, .. } => {
                self.age(tick, LUNGE_TICKS)?;
                let (from, to) = (self.place(from), self.place(to));
                bolt(
                    self.canvas,
                    from,
                    to,
                    unit.0,
                    looks::family(Family::Lightning).colour,
                );
            }
            MagicEvent::Enchant { caster, look, .. } => {
                let (age, lens) = (self.age(tick, AFTERGLOW)?, self.canvas.lens);
                let at = lens.to_window(self.instant.crowd.at(caster)?);
                let wave = Stamp::new(
                    Layer::Effects,
                    Shape::Ring,
                    at,
                    2.0 * lens.view.width() * age,
                    looks::family(look).colour,
                );
                self.canvas.add(wave.faded(0.4 * (1.0 - age)));
            }
            _ => {}
        }
        None
    }

    fn blow(&mut self, tick: Tick, attacker: UnitId, target: UnitId, hit: Hit) -> Option<()> {
        let age = self
            .age(tick, LUNGE_TICKS)
            .filter(|_| self.zoom() >= FIGURE_ZOOM)?;
        let crowd = self.instant.crowd;
        let towards = (crowd.at(target)? - crowd.at(attacker)?).normalized();
        // Out fast and back slowly.
        self.gestures.get_mut(attacker.0 as usize)?.lunge =
            towards * LUNGE * (PI * age.sqrt()).sin();
        let (at, zoom) = (self.close_up(target)?, self.zoom());
        let mark = match hit {
            Hit::Miss => return None,
            Hit::Shield => Stamp::new(
                Layer::Effects,
                Shape::Ring,
                at - towards * 0.3 * zoom,
                zoom * (0.3 + 0.4 * age),
                SHAFT,
            ),
            Hit::Clean => {
                let cut = Vec2::angled(towards.angle() + 0.7 + 1.7 * noise(tick, attacker.0))
                    * 0.45
                    * zoom;
                Stamp::streak(
                    Layer::Effects,
                    at - cut,
                    at + cut * (3.0 * age).min(1.0),
                    1.6,
                    SHAFT,
                )
            }
        };
        self.canvas.add(mark.faded(1.0 - age));
        None
    }

    /// Hit points lost or gained, rising from a unit.
    fn figure(&mut self, tick: Tick, unit: UnitId, amount: i32, colour: Color32) -> Option<()> {
        let (at, age) = (
            self.close_up(unit).filter(|_| amount != 0)?,
            self.age(tick, AFTERGLOW)?,
        );
        let at = at - vec2(0.0, 0.4 * self.zoom() + 22.0 * age);
        self.canvas.caption(
            at,
            format_args!("{amount:+}"),
            colour.gamma_multiply((3.0 - 3.0 * age).min(1.0)),
            false,
        );
        None
    }

    /// The sign of whatever has just befallen a unit, rising from it.
    fn emblem(
        &mut self,
        tick: Tick,
        unit: UnitId,
        (icon, colour): (Icon<'static>, Color32),
    ) -> Option<()> {
        let (at, age, zoom) = (
            self.close_up(unit)?,
            self.age(tick, AFTERGLOW)?,
            self.zoom(),
        );
        let emblem = Stamp::new(
            Layer::Effects,
            icon,
            at - vec2(0.0, zoom * (0.3 + age)),
            0.7 * zoom,
            colour,
        );
        self.canvas.add(emblem.faded(2.0 - 2.0 * age));
        None
    }

    /// A spell or an area attack landing. An aura's pulse is `faint`, since it comes every round.
    fn burst(&mut self, tick: Tick, style: Style, squares: &[Square], faint: bool) -> Option<()> {
        let (age, zoom) = (self.age(tick, AFTERGLOW)?, self.zoom().max(6.0));
        let strength = (1.0 - age) * if faint { 0.25 } else { 1.0 };
        let mut area = Rect::NOTHING;
        for &square in squares
            .iter()
            .step_by(squares.len().div_ceil(MOST_SQUARES).max(1))
        {
            let (at, pattern) = (self.place(square), tick ^ pattern(square));
            area.extend_with(at);
            self.canvas.add(
                Stamp::new(
                    Layer::Effects,
                    Shape::Glow,
                    at,
                    zoom * (2.0 + age),
                    style.colour,
                )
                .faded(0.6 * strength),
            );
            if style.motion == Motion::Strike
                && !self.instant.still
                && age < 0.5
                && squares.len() < MOST_BOLTS
            {
                bolt(
                    self.canvas,
                    at - vec2(-zoom, 5.0 * zoom),
                    at,
                    pattern,
                    style.colour,
                );
            }
            let particles = match squares.len() {
                _ if faint || self.zoom() < FIGURE_ZOOM => 0,
                ..=2 => 5,
                _ => 2,
            };
            for particle in 0..particles {
                let turn = TAU * (noise(pattern, 0) + particle as f32 / particles as f32);
                let offset = travel(style.motion, Vec2::angled(turn), age);
                let stamp = Stamp::new(
                    Layer::Sky,
                    style.icon,
                    at + offset * zoom,
                    0.62 * zoom,
                    style.colour,
                );
                self.canvas.add(stamp.faded(2.0 * strength));
            }
        }
        // A ring would mislead around strikes that are scattered over the field.
        let across = area.width() + 2.5 * zoom;
        if !faint
            && area.size().max_elem()
                <= 2.0 * zoom * (squares.len().min(MOST_SQUARES) as f32).sqrt()
        {
            let ring = Stamp::new(
                Layer::Effects,
                Shape::Ring,
                area.center(),
                across * age.sqrt(),
                style.colour,
            );
            self.canvas.add(ring.faded(0.7 * strength));
        }
        None
    }

    fn cloud(&mut self, cloud: &Cloud) {
        let family = looks::of_attack(self.instant.playback.setup(), cloud.source, cloud.kinds);
        let (style, zoom, seconds) = (
            looks::family(family.unwrap_or(Family::Wind)),
            self.zoom(),
            self.instant.seconds(),
        );
        let thickness =
            (cloud.until.saturating_sub(self.instant.scene.tick) as f32 / 1500.0).min(1.0);
        for &square in cloud.squares.iter().take(MOST_SQUARES) {
            let phase = noise(pattern(square), 0);
            let at = self.place(square) + Vec2::angled(TAU * phase + 0.8 * seconds) * 0.2 * zoom;
            self.canvas.add(
                Stamp::new(Layer::Effects, Shape::Glow, at, 2.6 * zoom, style.colour)
                    .faded(0.2 * thickness),
            );
            if zoom >= FIGURE_ZOOM && phase < 0.6 {
                let rise = (0.4 * seconds + 5.0 * phase).fract();
                let wisp = Stamp::new(
                    Layer::Sky,
                    style.icon,
                    at - vec2(0.0, zoom * (rise - 0.5)),
                    0.6 * zoom,
                    style.colour,
                );
                self.canvas
                    .add(wisp.faded(0.6 * thickness * (PI * rise).sin()));
            }
        }
    }

    fn flight(&mut self, flight: &Flight) {
        let Some(age) = self.age(flight.launched, (flight.lands - flight.launched).max(1)) else {
            return;
        };
        let (lens, zoom, pattern) = (
            self.canvas.lens,
            self.zoom().max(FIGURE_ZOOM),
            flight.launched ^ flight.by.0,
        );
        let from = lens.to_window(middle(flight.from) + scatter(flight.by.0, 0) * 0.7);
        let to = lens.to_window(middle(flight.to) + scatter(pattern, 1) * 0.8);
        let along = |share: f32| {
            from.lerp(to, share) - vec2(0.0, 0.55 * from.distance(to) * share * (1.0 - share))
        };
        let head = along(age);
        let Some(family) =
            looks::of_attack(self.instant.playback.setup(), flight.source, flight.kinds)
        else {
            let tail = head - (head - along(age - 0.01)).normalized() * 0.65 * zoom;
            let width = (self.zoom() / 18.0).clamp(0.8, 2.5);
            return self
                .canvas
                .add(Stamp::streak(Layer::Effects, tail, head, width, SHAFT));
        };
        let style = looks::family(family);
        if family == Family::Lightning && !self.instant.still {
            return bolt(
                self.canvas,
                from,
                from.lerp(to, (2.0 * age).min(1.0)),
                pattern,
                style.colour,
            );
        }
        for spark in (1..=10_u8)
            .map(f32::from)
            .take_while(|spark| 0.035 * spark < age)
        {
            let trail = Stamp::new(
                Layer::Effects,
                Shape::Disc,
                along(age - 0.035 * spark),
                zoom * (0.26 - 0.016 * spark),
                style.colour,
            );
            self.canvas.add(trail.faded(0.8 - 0.07 * spark));
        }
        self.canvas.add(
            Stamp::new(Layer::Effects, Shape::Glow, head, 1.5 * zoom, style.colour).faded(0.6),
        );
        self.canvas.add(Stamp::new(
            Layer::Sky,
            style.icon,
            head,
            0.7 * zoom,
            style.colour,
        ));
    }
}

fn pattern(square: Square) -> u32 {
    u32::from(square.x.cast_unsigned()) << 16 | u32::from(square.y.cast_unsigned())
}

/// How far a particle is from its square, in squares.
fn travel(motion: Motion, direction: Vec2, age: f32) -> Vec2 {
    match motion {
        Motion::Burst | Motion::Strike => direction * 1.1 * age.sqrt(),
        Motion::Gather => direction * 1.1 * (1.0 - age).powi(2),
        Motion::Rise => direction * 0.5 - vec2(0.0, 1.3 * age),
        Motion::Fall => direction * 0.5 - vec2(-0.5, 2.0) * (1.0 - 2.5 * age).max(0.0),
        Motion::Swirl => Vec2::angled(direction.angle() + 5.0 * age) * 0.7,
    }
}
