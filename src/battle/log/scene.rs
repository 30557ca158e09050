//! The field at one tick, as the events so far have left it.

use super::{Cloud, Entry, Event, Flight, MoveKind};
use crate::battle::magic::{MagicEvent, SpellId};
use crate::battle::{
    Condition, Id, Light, Origin, Presence, ProfileId, Side, SquadId, Square, Tick, Unit, UnitId,
    Weather,
};
use crate::set::Set;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub tick: Tick,
    /// By unit number. It grows with each summons.
    pub units: Vec<UnitView>,
    pub flights: Vec<Flight>,
    pub clouds: Vec<Cloud>,
    /// The spells that hold the whole field, each with its caster.
    pub enchantments: Vec<(UnitId, SpellId)>,
    pub weather: Weather,
    pub light: Light,
    /// Each squad's side, and whether it is a commander.
    squads: Vec<(Side, bool)>,
    /// The round that it has got to in the log, and how many of that round's entries it has taken in.
    pub(super) read: (usize, usize),
}

/// A unit at one tick. Its maximum hit points, afflictions and boons are in its profile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UnitView {
    pub kind: Id<Unit>,
    pub profile: ProfileId,
    pub side: Side,
    pub squad: SquadId,
    pub commander: bool,
    pub origin: Origin,
    pub presence: Presence,
    pub square: Square,
    /// Its last move began here, at `moved_at`, and takes `move_ticks`.
    pub from: Square,
    /// Or when it arrived, died or left.
    pub moved_at: Tick,
    pub move_ticks: u16,
    pub hp: i16,
    pub fatigue: u8,
    pub conditions: Set<Condition>,
}

impl Scene {
    /// How many of each army are on the field.
    pub fn standing(&self) -> [u32; 2] {
        Side::ARMIES.map(|side| {
            let own = self.units.iter().filter(|unit| unit.side == side);
            own.filter(|unit| unit.presence.on_field()).count() as u32
        })
    }

    fn unit(&mut self, unit: UnitId) -> &mut UnitView {
        &mut self.units[unit.0 as usize]
    }

    pub(super) fn apply(&mut self, &Entry { tick, ref event }: &Entry) {
        match *event {
            Event::Sky { weather, light } => (self.weather, self.light) = (weather, light),
            Event::Muster(ref plan) => self.squads.push((plan.party.side, plan.is_commander)),
            Event::Arrive(ref arrival) => self.units.push(UnitView {
                kind: arrival.kind,
                profile: arrival.profile,
                side: arrival.side,
                squad: arrival.squad,
                commander: arrival.commander,
                origin: arrival.origin,
                presence: Presence::Standing,
                square: arrival.square,
                from: arrival.square,
                moved_at: tick,
                move_ticks: 0,
                hp: arrival.hp,
                fatigue: 0,
                conditions: Set::EMPTY,
            }),
            Event::Move {
                unit,
                to,
                how,
                ticks,
            } => {
                let view = self.unit(unit);
                (view.from, view.square, view.moved_at, view.move_ticks) =
                    (view.square, to, tick, ticks);
                view.presence = if how == MoveKind::Fly {
                    Presence::Airborne
                } else {
                    Presence::Standing
                };
            }
            Event::Launch(ref flight) => self.flights.push(Flight::clone(flight)),
            Event::Cloud(ref cloud) => self.clouds.push(Cloud::clone(cloud)),
            Event::Hurt(ref hurt) => self.unit(hurt.unit).hp = hurt.hp,
            Event::Heal { unit, hp, .. } => self.unit(unit).hp = hp,
            Event::Fatigue { unit, now, .. } => self.unit(unit).fatigue = now,
            Event::Condition {
                unit,
                condition,
                gained: true,
            } => self.unit(unit).conditions.insert(condition),
            Event::Condition {
                unit,
                condition,
                gained: false,
            } => self.unit(unit).conditions.remove(condition),
            Event::Changed { unit, profile, hp } => {
                let view = self.unit(unit);
                (view.profile, view.hp) = (profile, hp);
            }
            Event::Shape { unit, kind } => self.unit(unit).kind = kind,
            Event::Turned { unit, squad } => {
                let (side, commander) = self.squads[squad.0 as usize];
                let view = self.unit(unit);
                (view.squad, view.side, view.commander) = (squad, side, commander);
            }
            Event::Magic(ref magic) => match **magic {
                MagicEvent::Enchant { caster, spell, .. }
                    if !self.enchantments.contains(&(caster, spell)) =>
                {
                    self.enchantments.push((caster, spell));
                }
                MagicEvent::EnchantmentEnds { caster, spell } => {
                    self.enchantments.retain(|&held| held != (caster, spell))
                }
                _ => {}
            },
            Event::Leave { unit } => self.remove(unit, Presence::Fled, tick),
            Event::Death { unit, .. } => self.remove(unit, Presence::Dead, tick),
            _ => {}
        }
    }

    fn remove(&mut self, unit: UnitId, presence: Presence, tick: Tick) {
        let view = self.unit(unit);
        (view.presence, view.from, view.moved_at, view.move_ticks) =
            (presence, view.square, tick, 0);
    }

    /// Sets the time, and forgets what has landed or blown away by then.
    pub(super) fn reach(&mut self, tick: Tick) {
        self.tick = tick;
        self.flights.retain(|flight| flight.lands > tick);
        self.clouds.retain(|cloud| cloud.until > tick);
    }
}
