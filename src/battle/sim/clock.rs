//! Time: ticks, pulses and rounds, and the queue of who acts and what lands next.

use std::collections::BTreeMap;
use std::hint::{black_box, select_unpredictable};

use bevy::prelude::Resource;

use super::turns::TurnQueue;
use super::{Blow, Fight, UnitId};
use crate::battle::{Condition, Id, Side, Square, Weapon, magic};

pub type Tick = u32;
pub const ROUND: Tick = 7500;
pub const PULSE: Tick = 320;
/// After this round everyone who is still on the field dies.
const LAST_ROUND: u32 = 150;
/// How many turns are read ahead at a time.
const READ_AHEAD: usize = 32;

/// Something that was set going earlier.
#[derive(Clone, Debug)]
pub enum Delayed {
    Missile {
        blow: Blow,
        weapon: Id<Weapon>,
        from: Square,
        on: Square,
    },
    Burst {
        blow: Blow,
        origin: Square,
        area: i32,
    },
    /// A holy avenger's answer to a wound.
    Bolt {
        blow: Blow,
        culprit: Option<UnitId>,
    },
    Magic(u32),
}

/// Within a tick, whatever lands comes first, oldest first; then units act by number.
#[derive(Resource, Clone, Debug, Default)]
pub struct Clock {
    pub now: Tick,
    /// Counted from 1; 0 before the battle.
    pub round: u32,
    pub winner: Option<Side>,
    turns: TurnQueue,
    delayed: BTreeMap<(Tick, u64), Delayed>,
    scheduled: u64,
}

impl Clock {
    #[inline]
    pub fn give_turn(&mut self, unit: UnitId, delay: Tick) {
        self.turns.push(self.now + delay, unit);
    }

    pub fn schedule(&mut self, delay: Tick, delayed: Delayed) {
        self.scheduled += 1;
        self.delayed
            .insert((self.now + delay, self.scheduled), delayed);
    }

    pub fn until_next_pulse(&self) -> Tick {
        PULSE - self.now % PULSE
    }

    pub fn is_out_of_time(&self) -> bool {
        self.now >= LAST_ROUND * ROUND
    }

    /// The tick of the next pulse or round, whichever comes first.
    pub fn next_boundary(&self) -> Tick {
        (self.now + self.until_next_pulse()).min(self.round * ROUND)
    }
}

/// Runs landings and units' actions up to the next pulse or round.
pub fn run_until_boundary(fight: &mut Fight) {
    let boundary = fight.clock.next_boundary();
    let mut turns_taken = 0;
    while !fight.squads.is_decided() {
        let clock = &mut *fight.clock;
        let delayed = clock.delayed.first_key_value().map(|(key, _)| key.0);
        let limit = delayed.map_or(boundary, |tick| tick.min(boundary));
        if let Some((tick, unit)) = clock.turns.pop_before(limit) {
            clock.now = tick;
            fight.take_turn(unit);
            turns_taken += 1;
            if turns_taken % READ_AHEAD == 0 {
                fight.read_ahead();
            }
            continue;
        }
        clock.now = limit;
        match clock.delayed.first_entry() {
            Some(delayed) if limit < boundary => {
                let delayed = delayed.remove();
                fight.resolve(delayed);
            }
            _ => return,
        }
    }
}

impl Fight<'_> {
    #[inline]
    pub fn now(&self) -> Tick {
        self.clock.now
    }

    pub fn round(&self) -> u32 {
        self.clock.round
    }

    /// Has [`magic::wake`] called with `number` after `delay` ticks.
    pub fn wake_magic(&mut self, delay: Tick, number: u32) {
        self.clock.schedule(delay, Delayed::Magic(number));
    }

    /// Brings what the next turns begin with into the cache. Here the misses overlap, where each turn
    /// would wait for its own.
    fn read_ahead(&self) {
        for unit in self.clock.turns.upcoming(READ_AHEAD) {
            black_box((self.square(unit), self.conditions(unit)));
            black_box((self.profile_id(unit), self.squad(unit)));
        }
        for unit in self.clock.turns.upcoming(READ_AHEAD) {
            // Only those who shoot count their ammunition, and a branch on that would be mispredicted.
            let archer = select_unpredictable(self.habits(unit).shoots, unit, UnitId(0));
            black_box(self.weapon_use(archer).used[0]);
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, unit: UnitId) {
        if self.on_field(unit) {
            let delay = self.act(unit);
            // Stopping time for the world is the same as speeding one unit up.
            let delay = if self.is(unit, Condition::OutOfTime) {
                delay / 10
            } else {
                delay
            };
            self.clock.give_turn(unit, delay.max(1));
        }
    }

    fn resolve(&mut self, delayed: Delayed) {
        match delayed {
            Delayed::Missile {
                blow,
                weapon,
                from,
                on,
            } => self.land_missile(&blow, weapon, from, on),
            Delayed::Burst { blow, origin, area } => self.burst(&blow, origin, area),
            Delayed::Bolt { blow, culprit } => self.avenge(&blow, culprit),
            Delayed::Magic(number) => magic::wake(self, number),
        }
    }
}
