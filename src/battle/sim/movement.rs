//! Steps, pushes, flight and leaving the field.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::components::Position;
use super::{Fight, Presence, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Condition, Event, HarmSource, MoveKind, Profile, Side, Square, Stat, magic,
};

/// A flier walks to a goal that is no farther off than this.
const SHORT_HOP: i32 = 3;
/// How many sizes larger a unit must be to push a friend aside.
const PUSHING_SIZES: i32 = 3;
/// How long a push or a landing takes to watch. It costs the unit no time.
const SHOVE_TICKS: Tick = 200;

pub(super) fn can_push(profile: &Profile) -> bool {
    profile.size() > PUSHING_SIZES && !profile.has(Ability::Immobile)
}

impl Fight<'_> {
    /// How long a unit with nothing to do waits.
    #[inline(always)]
    pub(super) fn pause(&self, unit: UnitId) -> Tick {
        self.habits(unit).step_ticks
    }

    #[inline]
    pub(super) fn paced(&self, unit: UnitId, ticks: Tick) -> Tick {
        self.profile(unit).paced(ticks)
    }

    /// Heads for a goal, by air if it can.
    #[inline(always)]
    pub(super) fn advance(&mut self, unit: UnitId, goal: Option<Square>) -> Tick {
        match goal {
            Some(goal) => self
                .take_off(unit, goal)
                .unwrap_or_else(|| self.walk(unit, goal)),
            None => self.pause(unit),
        }
    }

    /// Whether it has no square to step to, and can neither fly nor push its way out.
    #[inline(always)]
    pub(super) fn is_stuck(&self, unit: UnitId) -> bool {
        let (position, habits) = (self.position(unit), self.habits(unit));
        !habits.flies
            && !habits.can_push
            && self.grid.is_hemmed_in(position.square, position.footing)
    }

    /// What any [`walk`](Self::walk) comes to for one that [is stuck](Self::is_stuck).
    #[inline(always)]
    pub(super) fn jostle(&mut self, unit: UnitId) -> Tick {
        self.roll_way_aside();
        self.pause(unit)
    }

    #[inline]
    fn roll_way_aside(&mut self) -> i32 {
        2 * self.dice.below(2) as i32 - 1
    }

    #[inline]
    pub(super) fn walk(&mut self, unit: UnitId, goal: Square) -> Tick {
        let stepped = self
            .step_toward(unit, goal)
            .or_else(|| self.step_aside(unit, goal));
        stepped.unwrap_or_else(|| self.pause(unit))
    }

    /// Takes the adjacent square with room that is nearest the goal, if any is nearer than its own.
    #[inline]
    pub(super) fn step_toward(&mut self, unit: UnitId, goal: Square) -> Option<Tick> {
        let (position, field) = (self.position(unit), self.field());
        let (from, goal) = (position.square, field.waypoint(position.square, goal));
        if let Some(to) = self.grid.best_step(from, goal, position.footing) {
            return self.step(unit, from, to);
        }
        (self.habits(unit).can_push).then(|| self.push_toward(unit, goal))?
    }

    /// Takes the adjacent square nearest the goal from which it can push its friends.
    #[inline(never)]
    fn push_toward(&mut self, unit: UnitId, goal: Square) -> Option<Tick> {
        let (from, field) = (self.square(unit), self.field());
        let leads = |&to: &Square| {
            to.distance_squared(goal) < from.distance_squared(goal) && field.touches(from, to)
        };
        let mut nearer: ArrayVec<Square, 8> = from.neighbours().filter(leads).collect();
        nearer.sort_by_key(|to| to.distance_squared(goal));
        let to = nearer
            .into_iter()
            .find(|&to| self.shove_way_into(unit, to))?;
        Some(self.step(unit, from, to)? + self.pause(unit))
    }

    #[inline]
    fn step_aside(&mut self, unit: UnitId, goal: Square) -> Option<Tick> {
        let (position, field) = (self.position(unit), self.field());
        let (dx, dy) = position
            .square
            .toward(field.waypoint(position.square, goal));
        let way = self.roll_way_aside();
        let aside = select_unpredictable(dx.abs() >= dy.abs(), (0, way), (way, 0));
        let to = position.square.offset(aside);
        if self.grid.has_room(to, position.footing) && field.touches(position.square, to) {
            self.step(unit, position.square, to)
        } else {
            None
        }
    }

    fn step(&mut self, unit: UnitId, from: Square, to: Square) -> Option<Tick> {
        let profile = self.profile(unit);
        if profile.has(Ability::Immobile) {
            return None;
        }
        // A diagonal step takes half as long again.
        let halves = 1 + from.distance_squared(to) as Tick;
        let ticks = profile.paced(profile.step_ticks() * halves / 2);
        self.relocate(unit, to, MoveKind::Walk, ticks);
        if self.is(unit, Condition::StoneCursed) {
            let weight = self.dice.die(4);
            self.tire(unit, weight, HarmSource::Condition(Condition::StoneCursed));
        }
        Some(ticks)
    }

    /// Pushes much smaller friends off a square until `unit` fits there.
    fn shove_way_into(&mut self, unit: UnitId, square: Square) -> bool {
        let (footing, largest) = (
            self.position(unit).footing,
            self.profile(unit).size() - PUSHING_SIZES,
        );
        if self.grid.holder(square) != Some(footing.side) || self.field().is_wall(square) {
            return false;
        }
        let pushable = |other: &UnitId| {
            self.profile(*other).size() <= largest && !self.has(*other, Ability::Immobile)
        };
        let small: ArrayVec<UnitId, 6> = self
            .grid
            .units(square)
            .iter()
            .copied()
            .filter(pushable)
            .collect();
        if self.grid.free(square)
            + small
                .iter()
                .map(|&other| self.position(other).footing.room)
                .sum::<u8>()
            < footing.room
        {
            return false;
        }
        small
            .into_iter()
            .any(|other| self.push_aside(other) && self.grid.fits(square, footing))
    }

    /// Pushes a unit to a random adjacent square with room.
    pub(super) fn push_aside(&mut self, unit: UnitId) -> bool {
        let Position {
            square, footing, ..
        } = self.position(unit);
        let open: ArrayVec<Square, 8> = square
            .neighbours()
            .filter(|&to| self.grid.has_room(to, footing))
            .collect();
        let to = self.dice.pick(&open).copied();
        to.inspect(|&to| self.relocate(unit, to, MoveKind::Pushed, SHOVE_TICKS))
            .is_some()
    }

    /// Pushes a unit to an adjacent square, or failing that to the nearest with room.
    pub(super) fn push_away(&mut self, unit: UnitId) {
        let Position {
            square, footing, ..
        } = self.position(unit);
        let suits = |fight: &Self, to: Square| to != square && fight.grid.has_room(to, footing);
        if !self.push_aside(unit)
            && let Some(to) =
                self.grid
                    .nearest_where(square, footing.side, self.field().length, |to| {
                        suits(self, to)
                    })
        {
            self.relocate(unit, to, MoveKind::Pushed, SHOVE_TICKS);
        }
    }

    /// Moves a standing unit to a square on which it fits.
    #[inline(always)]
    pub(super) fn relocate(&mut self, unit: UnitId, to: Square, how: MoveKind, ticks: Tick) {
        let position = self.position_mut(unit);
        let (from, footing) = (
            std::mem::replace(&mut position.square, to),
            position.footing,
        );
        self.grid.remove(unit, from, footing);
        self.grid.add(unit, to, footing);
        self.log_move(unit, to, how, ticks);
    }

    #[inline(always)]
    pub(super) fn log_move(&mut self, unit: UnitId, to: Square, how: MoveKind, ticks: Tick) {
        self.log(|| Event::Move {
            unit,
            to,
            how,
            ticks: ticks.try_into().unwrap_or(u16::MAX),
        });
    }

    /// Moves a unit at once to the square with room that is nearest to `near`.
    pub fn teleport(&mut self, unit: UnitId, near: Square) {
        let (field, footing) = (self.field(), self.position(unit).footing);
        if self.stands(unit)
            && let Some(to) = self
                .grid
                .nearest_room(field.clamp(near), footing, field.length)
        {
            self.relocate(unit, to, MoveKind::Blink, 0);
        }
    }

    /// Takes a unit off the grid, if it is on it.
    pub(super) fn lift(&mut self, unit: UnitId, presence: Presence) {
        let position = self.position(unit);
        if position.presence == Presence::Standing {
            self.grid.remove(unit, position.square, position.footing);
        }
        if position.presence.on_field() && !presence.on_field() {
            let squad = self.squad(unit);
            self.squads.quit(squad, unit);
        }
        match presence {
            Presence::Airborne => self.squads.airborne.insert(unit),
            _ => self.squads.airborne.remove(&unit),
        };
        self.position_mut(unit).presence = presence;
    }

    #[inline(always)]
    fn take_off(&mut self, unit: UnitId, goal: Square) -> Option<Tick> {
        let flies = self.habits(unit).flies
            && !self.has(unit, Ability::Immobile)
            && self.square(unit).distance(goal) > SHORT_HOP;
        flies.then(|| self.fly(unit, goal))
    }

    #[inline(never)]
    fn fly(&mut self, unit: UnitId, goal: Square) -> Tick {
        let profile = self.profile(unit);
        let (dx, dy) = self.square(unit).toward(goal);
        let mut effort = (dx.abs() + dy.abs()).min(20) * profile.stat(Stat::Encumbrance) / 20;
        if profile.has(Ability::Teleport) {
            effort = 0;
        } else if self.sky.is_wet() && !profile.ignores_storms() {
            effort *= 2;
        }
        if self.is(unit, Condition::StoneCursed) {
            effort += self.dice.die(6) + self.dice.die(6);
        }
        let ticks = self.paced(unit, ROUND / 2);
        self.lift(unit, Presence::Airborne);
        self.position_mut(unit).square = goal;
        self.log_move(unit, goal, MoveKind::Fly, ticks);
        self.tire(unit, effort, HarmSource::Ability(Ability::Flying));
        ticks
    }

    pub(super) fn come_down(&mut self, unit: UnitId) -> Tick {
        let position = self.position(unit);
        let Some(square) =
            self.grid
                .nearest_room(position.square, position.footing, self.field().length)
        else {
            return ROUND;
        };
        *self.position_mut(unit) = Position {
            square,
            presence: Presence::Standing,
            ..position
        };
        self.squads.airborne.remove(&unit);
        self.grid.add(unit, square, position.footing);
        self.log_move(unit, square, MoveKind::Land, SHOVE_TICKS);
        self.dice.below(1000) as Tick
    }

    /// Runs for its own edge, and steps off it.
    pub(super) fn flee(&mut self, unit: UnitId) -> Tick {
        let (from, side) = (self.square(unit), self.side(unit));
        let edge = Square::new(self.field().column(side, 0), from.y.into());
        if side == Side::Wild || self.has(unit, Ability::Immobile) {
            return ROUND;
        }
        if from == edge {
            self.leave(unit);
            return ROUND;
        }
        let ahead = from.offset((-side.forward(), 0));
        self.take_off(unit, edge)
            .or_else(|| self.step_toward(unit, edge))
            .or_else(|| {
                self.can_trample(unit, ahead)
                    .then(|| self.trample(unit, ahead))
            })
            .or_else(|| self.step_aside(unit, edge))
            .unwrap_or_else(|| self.pause(unit))
    }

    /// Takes a unit out of the battle alive, though its wounds may yet kill it.
    pub fn leave(&mut self, unit: UnitId) {
        if self.on_field(unit) {
            self.lift(unit, Presence::Fled);
            self.log(|| Event::Leave { unit });
            magic::on_gone(self, unit);
            self.play_out(unit);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::battle::tests::lab::Lab;

    #[test]
    fn a_stuck_unit_jostles_exactly_as_it_would_advance_on_any_goal() {
        let squad = |edits| format!(r#"(unit: "Man", count: 150, edits: ({edits}))"#);
        let squads = ["", "traits: [Flying]", "stats: {Size: 5}"]
            .map(squad)
            .join(", ");
        let army = format!(r#"(commanders: [(unit: "Post", squads: [{squads}])])"#);
        Lab::new(&format!("attacker: {army}, defender: {army}")).with(|fight| {
            let units = fight.unit_ids();
            let stuck: Vec<_> = units.filter(|&unit| fight.is_stuck(unit)).collect();
            assert!(!stuck.is_empty());
            for unit in stuck {
                let (square, goal) = (fight.square(unit), fight.random_square());
                let before = fight.dice.clone();
                let delay = fight.jostle(unit);
                let after = std::mem::replace(fight.dice, before);
                assert_eq!(fight.advance(unit, Some(goal)), delay);
                assert_eq!((fight.square(unit), &fight.dice.0), (square, &after.0));
            }
        });
    }
}
