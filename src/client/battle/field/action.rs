//! What the events around a tick make each unit do, and what they put in the air.
//!
//! The log gives a cause and its effect the same tick. So this reads ahead, and has the wind-up, the
//! aim and the flight come before that tick, and the wound a moment after it.

use bevy_egui::egui::Vec2;

use super::shots::{Missile, Shot};
use super::viewport::middle;
use super::{looks, noise};
use crate::battle::magic::{Area, Look as Family, MagicEvent};
use crate::battle::{
    Ability, Condition, Entry, Event, Flight, Gait, Hit, Playback, ROUND, Scene, Source, Square,
    Strike, Tick, UnitId,
};
use crate::client::figure::Pose;

/// How long after a blow lands its wound shows.
pub const WOUND_DELAY: Tick = 150;
/// Missiles cross the field faster than an eye can follow, so they are loosed up to this early.
const MAX_MISSILE_LEAD: Tick = 2200;
const SPELL_LEAD: Tick = 1200;
const AHEAD: Tick = MAX_MISSILE_LEAD + 1100;
/// A unit strikes about once a round, and faces its enemy from one blow to the next.
const BEHIND: Tick = ROUND + 1000;
/// How long sparks, a wound's number and a spell's landing last.
const CLASH: Tick = 750;
pub const NUMBER: Tick = 3000;
const LANDING: Tick = 3600;
/// How long a trail hangs in the air behind what has landed.
pub const WAKE: Tick = 1100;
/// How far a unit steps into a blow, and reels from one, in squares.
const LUNGE: f32 = 0.36;
const RECOIL: f32 = 0.1;
/// An area with more squares than this is drawn on a sample of them.
const MAX_SQUARES: usize = 90;

/// The frames of a pose as the ticks at which each begins, and then its end, counted from its
/// climax. The second number of a frame says what it overrules.
type Timing = (Pose, &'static [(i64, u8)]);

const STRIKE: Timing = (
    Pose::Strike,
    &[
        (-1100, 2),
        (-320, 6),
        (-120, 6),
        (380, 2),
        (620, 1),
        (860, 0),
    ],
);
const SHOOT: Timing = (Pose::Shoot, &[(-1100, 3), (0, 5), (500, 1), (1100, 0)]);
const CAST: Timing = (Pose::Cast, &[(-1300, 1), (-800, 3), (0, 5), (1400, 0)]);
const PARRY: Timing = (Pose::Parry, &[(-350, 3), (550, 0)]);
const FLINCH: Timing = (Pose::Flinch, &[(0, 4), (750, 0)]);

/// What events are doing to a unit's figure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gesture {
    /// With its frame.
    pub pose: Option<(Pose, usize)>,
    precedence: u8,
    /// How far it leans from its place, in squares.
    pub shift: Vec2,
    /// The flash of a wound, from 0 to 1.
    pub flash: f32,
    /// Whether whoever it fights is to its right.
    pub faces_right: Option<bool>,
    /// The family of the spell that it is preparing.
    pub spell: Option<Family>,
}

/// Something to be seen for a while.
#[derive(Clone, Debug, PartialEq)]
pub struct Visual {
    pub sight: Sight,
    pub start: Tick,
    pub length: Tick,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sight {
    /// A weapon or a missile meets a body or a shield.
    Clash {
        target: UnitId,
        by: Option<UnitId>,
        hit: Hit,
    },
    /// Hit points are lost, or if the change is positive, healed.
    Health {
        unit: UnitId,
        change: i32,
        family: Option<Family>,
    },
    /// It lands after its `length`, and its trail stays for a [`WAKE`].
    Flight {
        shot: Shot,
        by: UnitId,
        from: Square,
        to: Square,
    },
    /// A spell leaves its caster.
    Release { caster: UnitId, family: Family },
    Landing {
        shot: Shot,
        squares: Vec<Square>,
        is_area: bool,
    },
    /// Magic takes hold of one unit.
    Touch { unit: UnitId, family: Family },
    /// Lightning leaps on.
    Jump { from: Square, to: Square },
    /// An enchantment spreads over the field.
    Wave { caster: UnitId, family: Family },
}

#[derive(Debug, PartialEq)]
pub struct Action {
    /// By unit number.
    pub gestures: Vec<Gesture>,
    pub visuals: Vec<Visual>,
}

struct Reader<'a> {
    playback: &'a Playback,
    scene: &'a Scene,
    still: bool,
    action: Action,
    /// The tick of the last event read, and how many came before it at that tick.
    place: (Tick, u32),
    /// The tick of the last spell that covered an area, and of the last that touched a unit.
    covered: Option<Tick>,
    touched: Option<(Tick, UnitId)>,
}

impl Action {
    pub fn read(playback: &Playback, scene: &Scene, still: bool) -> Self {
        let action = Self {
            gestures: vec![Gesture::default(); scene.units.len()],
            visuals: Vec::new(),
        };
        let mut reader = Reader {
            playback,
            scene,
            still,
            action,
            place: (0, 0),
            covered: None,
            touched: None,
        };
        let ticks = scene.tick.saturating_sub(BEHIND)..scene.tick + AHEAD;
        playback.visit(ticks, |entry| reader.event(entry));
        reader.action
    }
}

impl Reader<'_> {
    fn event(&mut self, &Entry { tick, ref event }: &Entry) {
        let setup = self.playback.setup();
        self.place = (
            tick,
            if self.place.0 == tick {
                self.place.1 + 1
            } else {
                0
            },
        );
        match *event {
            Event::Strike(ref strike) => self.strike(tick, strike),
            Event::Launch(ref flight) => self.launch(flight),
            Event::MissileRoll(ref roll) => self.clash(tick, roll.target, roll.cause.by, roll.hit),
            Event::Hurt(ref hurt) => {
                let (unit, change, family) = (hurt.unit, -hurt.amount, looks::element(hurt.kinds));
                self.show(
                    tick + WOUND_DELAY,
                    NUMBER,
                    Sight::Health {
                        unit,
                        change,
                        family,
                    },
                );
                self.flinch(tick + WOUND_DELAY, unit, hurt.by);
                // What falls on the whole field has no landing of its own.
                if let Source::Spell(spell) = hurt.source
                    && setup.magic[spell].covers_field()
                {
                    self.touch(tick, unit, family.unwrap_or(setup.magic[spell].look()));
                }
            }
            Event::Heal { unit, amount, .. } => {
                let (change, family) = (amount.into(), Some(Family::Healing));
                self.show(
                    tick,
                    NUMBER,
                    Sight::Health {
                        unit,
                        change,
                        family,
                    },
                );
            }
            Event::Blast(ref blast) if !looks::is_aura(blast.source) => {
                self.land(
                    tick,
                    Shot::of(setup, blast.source, blast.kinds),
                    &blast.squares,
                );
            }
            Event::Arrive(ref arrival) if tick > 0 => {
                let circle = Sight::Landing {
                    shot: Shot::Magic(Family::Summoning),
                    squares: vec![arrival.square],
                    is_area: false,
                };
                self.show(tick.saturating_sub(SPELL_LEAD / 2), LANDING, circle);
            }
            Event::Shape { unit, .. } => self.touch(tick, unit, Family::Summoning),
            Event::Turned { unit, .. }
            | Event::Move {
                unit,
                gait: Gait::Blink,
                ..
            } => {
                self.touch(tick, unit, Family::Mind);
            }
            Event::Condition {
                unit,
                condition: Condition::Blessed,
                gained: true,
            } if tick > 0 => self.touch(tick, unit, Family::Holy),
            Event::Boon(ref boon) if boon.gained && tick > 0 => {
                self.touch(tick, boon.unit, Family::Ward);
            }
            Event::Magic(ref magic) => self.magic(tick, magic),
            _ => {}
        }
    }

    fn magic(&mut self, tick: Tick, event: &MagicEvent) {
        let spells = &self.playback.setup().magic;
        match *event {
            MagicEvent::Prepare { caster, spell, .. } if tick <= self.scene.tick => {
                if let Some(gesture) = self.action.gestures.get_mut(caster.0 as usize) {
                    gesture.spell = Some(spells[spell].look());
                }
            }
            MagicEvent::Cast {
                caster,
                spell,
                look: family,
                from,
                target,
                ..
            } => {
                let (release, spell) = (tick.saturating_sub(SPELL_LEAD), &spells[spell]);
                self.act(caster, CAST, release);
                self.show(release, 2 * SPELL_LEAD, Sight::Release { caster, family });
                if let Some(gesture) = self.action.gestures.get_mut(caster.0 as usize) {
                    gesture.spell.get_or_insert(family);
                }
                let Some(to) = target.filter(|&to| to != from) else {
                    return;
                };
                self.face(caster, to, release);
                // One that cannot stray lands as it is cast, and has no flight in the log.
                if spell.never_strays() && !spell.covers_field() && !spell.enchants() {
                    let is_single = spell
                        .parts
                        .first()
                        .is_some_and(|part| part.area == Area::One);
                    self.fly(
                        release..tick,
                        Shot::Magic(family),
                        caster,
                        [from, to],
                        is_single,
                    );
                }
            }
            MagicEvent::Cover {
                look, ref squares, ..
            } => self.land(tick, Shot::Magic(look), squares),
            MagicEvent::Touch { unit, spell } => self.touch(tick, unit, spells[spell].look()),
            MagicEvent::Jump { from, to, .. } => self.show(tick, WAKE, Sight::Jump { from, to }),
            MagicEvent::Enchant {
                caster,
                look: family,
                ..
            } => {
                self.show(tick, LANDING, Sight::Wave { caster, family });
            }
            _ => {}
        }
    }

    fn strike(&mut self, tick: Tick, strike: &Strike) {
        let (attacker, target) = (strike.attacker, strike.target);
        self.act(attacker, STRIKE, tick);
        self.clash(tick, target, Some(attacker), strike.hit);
        let (Some(from), Some(to)) = (self.square(attacker), self.square(target)) else {
            return;
        };
        self.face(attacker, to, tick);
        if self.action.gestures[target.0 as usize]
            .faces_right
            .is_none()
        {
            self.face(target, from, tick);
        }
        // Back for the wind-up, in fast, and out slowly.
        let lunge = match self.since(tick) as f32 {
            since @ -1100.0..-320.0 => -0.25 * (since + 1100.0) / 780.0,
            since @ -320.0..-120.0 => -0.25 + 1.25 * (since + 320.0) / 200.0,
            since @ -120.0..860.0 => 1.0 - ((since + 120.0) / 980.0).powi(2),
            _ => return,
        };
        self.lean(
            attacker,
            (middle(to) - middle(from)).normalized() * LUNGE * lunge,
        );
    }

    fn clash(&mut self, tick: Tick, target: UnitId, by: Option<UnitId>, hit: Hit) {
        if hit == Hit::Shield {
            self.act(target, PARRY, tick);
        }
        if hit != Hit::Miss {
            self.show(tick, CLASH, Sight::Clash { target, by, hit });
        }
    }

    fn flinch(&mut self, tick: Tick, unit: UnitId, by: Option<UnitId>) {
        self.act(unit, FLINCH, tick);
        let left = 1.0 - self.since(tick) as f32 / CLASH as f32;
        let Some(at) = self
            .square(unit)
            .filter(|_| (0.0..=1.0).contains(&left) && !self.still)
        else {
            return;
        };
        self.action.gestures[unit.0 as usize].flash = left;
        if let Some(from) = by.and_then(|by| self.square(by)) {
            self.lean(
                unit,
                (middle(at) - middle(from)).normalized() * RECOIL * left,
            );
        }
    }

    fn launch(&mut self, flight: &Flight) {
        let setup = self.playback.setup();
        let mut shot = Shot::of(setup, flight.source, flight.kinds);
        let shooter = self.scene.units.get(flight.by.0 as usize);
        let profile = shooter.map(|unit| self.playback.profile(unit.profile));
        if matches!(shot, Shot::Missile(Missile::Arrow | Missile::Bolt))
            && profile.is_some_and(|profile| profile.has(Ability::FlamingArrows))
        {
            shot = Shot::Missile(Missile::FireArrow);
        }
        let (lead, is_single) = match flight.source {
            Source::Weapon(weapon) => {
                let lead =
                    (800 + 40 * flight.from.distance(flight.aim) as Tick).min(MAX_MISSILE_LEAD);
                let release = flight.launched.saturating_sub(lead);
                self.act(flight.by, SHOOT, release);
                self.face(flight.by, flight.aim, release);
                (lead, setup.weapons[weapon].area == 0)
            }
            Source::Spell(spell) => {
                let first = setup.magic[spell].parts.first();
                (SPELL_LEAD, first.is_some_and(|part| part.area == Area::One))
            }
            _ => (SPELL_LEAD, true),
        };
        let ticks = flight.launched.saturating_sub(lead)..flight.lands;
        self.fly(ticks, shot, flight.by, [flight.from, flight.to], is_single);
    }

    /// What strikes an area has a landing of its own in the log, unlike what strikes a single unit.
    fn fly(
        &mut self,
        ticks: std::ops::Range<Tick>,
        shot: Shot,
        by: UnitId,
        [from, to]: [Square; 2],
        is_single: bool,
    ) {
        let length = ticks.end.saturating_sub(ticks.start);
        // Thunder falls from the sky, and not from the caster's hand.
        let is_thunder = shot == Shot::Magic(Family::Lightning) && !is_single;
        if !is_thunder
            && length > 0
            && (0..i64::from(length + WAKE)).contains(&self.since(ticks.start))
        {
            self.push(ticks.start, length, Sight::Flight { shot, by, from, to });
        }
        if is_single
            && !matches!(shot, Shot::Missile(Missile::Arrow | Missile::Bolt))
            && self.is_on(ticks.end, LANDING)
        {
            let squares = vec![to];
            self.push(
                ticks.end,
                LANDING,
                Sight::Landing {
                    shot,
                    squares,
                    is_area: false,
                },
            );
        }
    }

    fn land(&mut self, tick: Tick, shot: Shot, squares: &[Square]) {
        self.covered = Some(tick);
        if self.is_on(tick, LANDING) {
            let share = MAX_SQUARES as f32 / squares.len() as f32;
            let sample = (0..)
                .zip(squares)
                .filter(|&(place, _)| noise(place, tick) < share);
            let squares = sample.map(|(_, &square)| square).collect();
            self.push(
                tick,
                LANDING,
                Sight::Landing {
                    shot,
                    squares,
                    is_area: true,
                },
            );
        }
    }

    /// A spell shows once on a unit, and not at all if it has shown on its square.
    fn touch(&mut self, tick: Tick, unit: UnitId, family: Family) {
        let is_new = self.touched.replace((tick, unit)) != Some((tick, unit));
        if is_new && self.covered != Some(tick) {
            self.show(tick, NUMBER, Sight::Touch { unit, family });
        }
    }

    /// The ticks since another, which may be yet to come.
    fn since(&self, tick: Tick) -> i64 {
        i64::from(self.scene.tick) - i64::from(tick)
    }

    fn is_on(&self, start: Tick, length: Tick) -> bool {
        (0..length.into()).contains(&self.since(start))
    }

    fn show(&mut self, start: Tick, length: Tick, sight: Sight) {
        if self.is_on(start, length) {
            self.push(start, length, sight);
        }
    }

    fn push(&mut self, start: Tick, length: Tick, sight: Sight) {
        let (tick, place) = self.place;
        self.action.visuals.push(Visual {
            sight,
            start,
            length,
            seed: tick.wrapping_mul(1021).wrapping_add(place),
        });
    }

    /// `None` for a unit that is yet to be summoned.
    fn square(&self, unit: UnitId) -> Option<Square> {
        Some(self.scene.units.get(unit.0 as usize)?.square)
    }

    fn act(&mut self, unit: UnitId, (pose, frames): Timing, climax: Tick) {
        let since = self.since(climax);
        let begun = frames.partition_point(|&(start, _)| start <= since);
        if (1..frames.len()).contains(&begun)
            && let Some(gesture) = self.action.gestures.get_mut(unit.0 as usize)
            && gesture.precedence <= frames[begun - 1].1
        {
            let held = frames.partition_point(|&(start, _)| start <= 0);
            let frame = if self.still { held } else { begun } - 1;
            (gesture.pose, gesture.precedence) = (Some((pose, frame)), frames[begun - 1].1);
        }
    }

    /// Turns a unit towards a square, from when it starts on something that peaks at `climax`.
    fn face(&mut self, unit: UnitId, towards: Square, climax: Tick) {
        if self.since(climax) >= -1100
            && let Some(from) = self.square(unit).filter(|from| from.x != towards.x)
        {
            self.action.gestures[unit.0 as usize].faces_right = Some(towards.x > from.x);
        }
    }

    fn lean(&mut self, unit: UnitId, shift: Vec2) {
        let gesture = &mut self.action.gestures[unit.0 as usize];
        if !self.still && shift.length_sq() > gesture.shift.length_sq() {
            gesture.shift = shift;
        }
    }
}
