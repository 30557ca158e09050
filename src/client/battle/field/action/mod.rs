//! What the events around a tick make each unit do, and what they put in the air.
//!
//! The log gives a cause and its effect the same tick. So this reads ahead, and has the wind-up, the
//! aim and the flight come before that tick, and the wound a moment after it.

mod gestures;
mod projectiles;

use bevy_egui::egui::Vec2;

use super::looks;
use super::shots::Shot;
use crate::battle::magic::SpellLook as Family;
use crate::battle::{
    Condition, Entry, Event, HarmSource, Hit, MoveKind, Playback, ROUND, Scene, Square, Tick,
    UnitId,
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
/// How long a wound's number and a spell's landing last.
pub const NUMBER: Tick = 3000;
const LANDING: Tick = 3600;
/// How long a trail hangs in the air behind what has landed.
pub const WAKE: Tick = 1100;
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
    pub sight: VisualKind,
    pub start: Tick,
    pub length: Tick,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum VisualKind {
    /// The blur of a weapon that cuts or crushes.
    Swing { by: UnitId, target: UnitId },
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
        // The opening shows the armies as they were deployed.
        if scene.tick > 0 {
            playback.visit(ticks, |entry| reader.event(entry));
        }
        reader.action
    }
}

impl Reader<'_> {
    fn event(&mut self, &Entry { tick, ref event }: &Entry) {
        let setup = self.playback.setup();
        let earlier = u32::from(self.place.0 == tick) * (self.place.1 + 1);
        self.place = (tick, earlier);
        match *event {
            Event::Strike(ref strike) => self.strike(tick, strike),
            Event::Launch(ref flight) if self.since(flight.lands) < LANDING.into() => {
                self.launch(flight)
            }
            Event::Magic(ref magic) => self.magic(tick, magic),
            // Nothing else is seen long after its tick, or long before it.
            _ if !(-i64::from(SPELL_LEAD)..LANDING.into()).contains(&self.since(tick)) => {}
            Event::MissileRoll(ref roll) => self.clash(tick, roll.target, roll.cause.by, roll.hit),
            Event::Hurt(ref hurt) => {
                let (unit, change, family) = (hurt.unit, -hurt.amount, looks::element(hurt.kinds));
                let wound = VisualKind::Health {
                    unit,
                    change,
                    family,
                };
                self.show(tick + WOUND_DELAY, NUMBER, wound);
                self.flinch(tick + WOUND_DELAY, unit, hurt.by);
                // What falls on the whole field has no landing of its own.
                if let HarmSource::Spell(spell) = hurt.source
                    && setup.magic[spell].covers_field()
                {
                    self.touch(tick, unit, family.unwrap_or(setup.magic[spell].look()));
                }
            }
            Event::Heal { unit, amount, .. } => {
                let (change, family) = (amount.into(), Some(Family::Healing));
                let healing = VisualKind::Health {
                    unit,
                    change,
                    family,
                };
                self.show(tick, NUMBER, healing);
            }
            Event::Blast(ref blast) if !looks::is_aura(blast.source) => {
                let shot = Shot::of(setup, blast.source, blast.kinds);
                self.land(tick, shot, &blast.squares);
            }
            Event::Arrive(ref arrival) if tick > 0 => {
                let circle = VisualKind::Landing {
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
                how: MoveKind::Blink,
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
            _ => {}
        }
    }

    /// The ticks since another, which may be yet to come.
    fn since(&self, tick: Tick) -> i64 {
        i64::from(self.scene.tick) - i64::from(tick)
    }

    fn is_on(&self, start: Tick, length: Tick) -> bool {
        (0..length.into()).contains(&self.since(start))
    }

    fn show(&mut self, start: Tick, length: Tick, sight: VisualKind) {
        if self.is_on(start, length) {
            self.push(start, length, sight);
        }
    }

    fn push(&mut self, start: Tick, length: Tick, sight: VisualKind) {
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
}
