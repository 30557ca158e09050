//! Dice that are rolled on the record.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Deref, DerefMut, Res, ResMut, Resource};

use super::{Clock, Tick, UnitId};
use crate::battle::{
    Ability, Chance, Contest, ContestKind, Entry, Event, Profile, Score, ScoreLabel, Stat,
};
use crate::dice::Dice;

#[derive(Resource, Clone, Deref, DerefMut)]
pub struct BattleDice(pub Dice);

/// The events of the round so far, or `None` in a run that keeps no log.
#[derive(Resource, Default)]
pub struct EventLog(pub Option<Vec<Entry>>);

impl EventLog {
    /// A run with no log never builds the event.
    #[inline]
    pub fn record(&mut self, tick: Tick, event: impl FnOnce() -> Event) {
        if let Some(entries) = &mut self.0 {
            entries.push(Entry {
                tick,
                event: event(),
            });
        }
    }
}

/// What a system needs for a [`Roller`].
#[derive(SystemParam)]
pub struct Rolls<'w> {
    dice: ResMut<'w, BattleDice>,
    log: ResMut<'w, EventLog>,
    clock: Res<'w, Clock>,
}

impl Rolls<'_> {
    pub fn roller(&mut self) -> Roller<'_> {
        Roller::new(&mut self.dice, &mut self.log, self.clock.now)
    }
}

/// The dice and the log at one tick.
pub struct Roller<'a> {
    pub dice: &'a mut Dice,
    log: &'a mut EventLog,
    now: Tick,
}

impl<'a> Roller<'a> {
    pub(super) fn new(dice: &'a mut BattleDice, log: &'a mut EventLog, now: Tick) -> Self {
        Self {
            dice: &mut dice.0,
            log,
            now,
        }
    }

    pub fn log(&mut self, event: impl FnOnce() -> Event) {
        self.log.record(self.now, event);
    }

    /// Rolls a d100, unless it could not succeed.
    pub fn roll(&mut self, unit: UnitId, of: Chance, percent: i32) -> bool {
        if percent <= 0 {
            return false;
        }
        let (percent, roll) = (percent.min(100) as u8, self.dice.die(100) as u8);
        self.log(|| Event::Chance {
            unit,
            of,
            percent,
            roll,
        });
        roll <= percent
    }

    /// Settles a contest, and says whether `unit` won it.
    pub fn contest(
        &mut self,
        unit: UnitId,
        other: Option<UnitId>,
        kind: ContestKind,
        own: Score,
        against: Score,
    ) -> bool {
        let passed = own.total() + i32::from(kind.wins_ties()) > against.total();
        self.log(|| {
            Event::Contest(Box::new(Contest {
                unit,
                other,
                kind,
                own,
                against,
                passed,
            }))
        });
        passed
    }

    /// A [`contest`](Self::contest) in which both sides add two open dice.
    pub fn opposed(
        &mut self,
        unit: UnitId,
        other: Option<UnitId>,
        kind: ContestKind,
        own: Score,
        against: Score,
    ) -> bool {
        let (own, against) = (own.rolled(self.dice), against.rolled(self.dice));
        self.contest(unit, other, kind, own, against)
    }

    /// The roll of magic resistance against 11 and the penetration. The caster wins a tie.
    pub fn resists(
        &mut self,
        unit: UnitId,
        by: Option<UnitId>,
        resistance: Score,
        penetration: i32,
    ) -> bool {
        let against =
            Score::new(ScoreLabel::Difficulty, 11).plus(ScoreLabel::Penetration, penetration);
        self.opposed(unit, by, ContestKind::Resist, resistance, against)
    }

    pub fn trigger(&mut self, unit: UnitId, ability: Ability) {
        self.log(|| Event::Triggered { unit, ability });
    }
}

pub(super) fn magic_resistance(profile: &Profile) -> Score {
    Score::new(
        ScoreLabel::MagicResistance,
        profile.stat(Stat::MagicResistance),
    )
}
