//! What a unit does with its turn. Each action returns the ticks until the next.

use super::{Fight, Presence, ROUND, Tick, UnitId};
use crate::battle::{
    Ability, Chance, CommanderOrder, Condition, Event, Order, RoutCause, Side, SquadId, Square,
    Step, Target, magic,
};

/// How long the holding orders hold.
const HOLD: Tick = 2 * ROUND;
/// The distances that the orders keep, in squares.
const KEPT_DISTANCE: i32 = 6;
const GUARD_POST: i32 = 2;
const GUARD_WATCH: i32 = 3;
const BEHIND_THE_REAR: i32 = 10;
const BEHIND_THE_FRONT: i32 = 3;

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn act(&mut self, unit: UnitId) -> Tick {
        let conditions = self.conditions(unit);
        if self.position(unit).presence == Presence::Airborne {
            return self.come_down(unit);
        }
        if conditions.has(Condition::Casting)
            && let Some(recovery) = magic::resume(self, unit)
        {
            return recovery;
        }
        if conditions.any(Condition::helpless()) {
            return self.clock.until_next_pulse();
        }
        if let Some(delay) = self.act_erratically(unit) {
            return delay;
        }
        let squad = self.squad(unit);
        let plan = &self.squads[squad].plan;
        let (order, is_commander) = (plan.order, plan.is_commander);
        if conditions.has(Condition::Routing) {
            self.flee(unit)
        } else if conditions.has(Condition::Dissolving) {
            self.fight_adjacent(unit).unwrap_or(ROUND / 4)
        } else if conditions.has(Condition::Berserk) {
            self.fight_adjacent(unit)
                .unwrap_or_else(|| self.advance(unit, self.closest_enemy(unit)))
        } else if magic::is_passive(self, unit) {
            ROUND
        } else if is_commander {
            self.command(unit, squad)
        } else if order == Order::Retreat {
            self.retreat(unit, squad)
        } else {
            match self.fight_adjacent(unit) {
                Some(delay) => delay,
                None => self.obey(unit, squad, order),
            }
        }
    }

    /// Rage, dementia, confusion and stupidity, each of which may take the turn.
    #[inline(always)]
    fn act_erratically(&mut self, unit: UnitId) -> Option<Tick> {
        let (conditions, habits) = (self.conditions(unit), self.habits(unit));
        let mut lapse = |applies: bool, idle, pause, wild| {
            applies.then(|| self.lapse(unit, idle, pause, wild))?
        };
        lapse(conditions.has(Condition::Enraged), 0, 0, 50)
            .or_else(|| lapse(habits.is_demented, 25, 3650, 0))
            .or_else(|| lapse(conditions.has(Condition::Confused), 30, ROUND / 2, 20))
            .or_else(|| lapse(habits.is_stupid, 10, ROUND / 2, 10))
    }

    /// Spends `idle` percent of turns in a `pause`, and `wild` percent striking wildly.
    #[cold]
    fn lapse(&mut self, unit: UnitId, idle: i32, pause: Tick, wild: i32) -> Option<Tick> {
        let roll = self.dice.die(100);
        // One die settles both, and is recorded against the band that it fell in.
        let (of, percent) = if roll <= idle || wild == 0 {
            (Chance::Idle, idle)
        } else {
            (Chance::StrikeWildly, idle + wild)
        };
        self.log(|| Event::Chance {
            unit,
            of,
            percent: percent as u8,
            roll: roll as u8,
        });
        if roll <= idle {
            return Some(pause);
        }
        (roll <= idle + wild).then(|| {
            let step = Square::STEPS[self.dice.below(8)];
            self.melee(unit, self.square(unit).offset(step))
        })
    }

    #[inline(always)]
    fn obey(&mut self, unit: UnitId, squad: SquadId, order: Order) -> Tick {
        match order {
            Order::HoldAndAttack if self.now() < HOLD => self
                .shoot_at_target(unit)
                .unwrap_or_else(|| self.pause(unit)),
            Order::HoldAndFire if self.now() < HOLD => {
                HOLD.min(self.now() + self.pause(unit)) - self.now()
            }
            Order::Attack | Order::HoldAndAttack | Order::Retreat => self.attack(unit),
            Order::Fire | Order::HoldAndFire => self.fire(unit),
            Order::FireAndKeepDistance => {
                self.keep_distance(unit).unwrap_or_else(|| self.fire(unit))
            }
            Order::GuardCommander => self.guard(unit, squad),
        }
    }

    fn retreat(&mut self, unit: UnitId, squad: SquadId) -> Tick {
        self.rout(squad, RoutCause::Ordered);
        // The mindless never rout, but they do leave when told to.
        self.inflict(unit, Condition::Routing);
        self.flee(unit)
    }

    fn attack(&mut self, unit: UnitId) -> Tick {
        let (chosen, may_throw) = (self.chosen_square(unit), self.has_missile(unit));
        // Most of a great army is stuck in the press, where any goal gives the same turn.
        if !may_throw && self.is_stuck(unit) && self.grid.has_enemy(self.side(unit)) {
            return self.jostle(unit);
        }
        self.close_in(unit, chosen, may_throw)
    }

    /// Kept apart, so that the turn of a unit that is stuck stays short.
    #[inline(never)]
    fn close_in(&mut self, unit: UnitId, chosen: Option<Square>, may_throw: bool) -> Tick {
        let target_square = chosen.or_else(|| self.closest_enemy(unit));
        let thrown = (target_square.filter(|_| may_throw))
            .and_then(|square| self.shoot(unit, square, Order::LONG_RANGE - 1));
        thrown.unwrap_or_else(|| self.advance(unit, target_square))
    }

    fn shoot_at_target(&mut self, unit: UnitId) -> Option<Tick> {
        self.missiles(unit).next()?;
        let target_square = self.target_square(unit)?;
        self.shoot(unit, target_square, i32::MAX)
    }

    fn fire(&mut self, unit: UnitId) -> Tick {
        if !self.has_missile(unit) {
            return self.attack(unit);
        }
        let Some(target_square) = self.target_square(unit) else {
            return self.pause(unit);
        };
        match self.shoot(unit, target_square, i32::MAX) {
            Some(reload) => reload,
            // The wall is worth more than a few squares of range.
            None if self.field().is_wall(self.square(unit)) => self.pause(unit),
            None => self.walk(unit, target_square),
        }
    }

    fn keep_distance(&mut self, unit: UnitId) -> Option<Tick> {
        let (from, side) = (self.square(unit), self.side(unit));
        self.missiles(unit).next()?;
        self.grid
            .nearest_enemy(from, side)
            .filter(|&enemy| from.distance(enemy) <= KEPT_DISTANCE)?;
        self.step_toward(
            unit,
            Square::new(self.field().column(side, 0), from.y.into()),
        )
    }

    fn guard(&mut self, unit: UnitId, squad: SquadId) -> Tick {
        let leader = self.squads[squad]
            .plan
            .leader
            .map(|index| &self.squads[SquadId(index as u32)]);
        let Some(&commander) = leader.and_then(|state| state.members.first()) else {
            return self.attack(unit);
        };
        let post = self.square(commander);
        match self.grid.nearest_enemy(post, self.side(unit)) {
            Some(enemy) if post.distance(enemy) <= GUARD_WATCH => self.advance(unit, Some(enemy)),
            _ if self.square(unit).distance(post) > GUARD_POST => self.advance(unit, Some(post)),
            _ => self.pause(unit),
        }
    }

    fn command(&mut self, unit: UnitId, squad: SquadId) -> Tick {
        let surprised = self.setup().level.assassination && self.side(unit) == Side::Defender;
        let script = self
            .commander(unit)
            .filter(|_| !surprised)
            .map_or(&[][..], |commander| &commander.script);
        let progress = self.script(unit);
        let attacking = self.now() < progress.attacks_until;
        let step = script
            .get(usize::from(progress.step))
            .filter(|_| !attacking);
        if let Some(Step::Cast(spell)) = step {
            self.script_mut(unit).step += 1;
            // An innate caster casts its script on its own beats, and is free meanwhile.
            if self.has(unit, Ability::InnateCaster) {
                return self.command(unit, squad);
            }
            return magic::cast(self, unit, Some(spell))
                .or_else(|| self.fight_adjacent(unit))
                .unwrap_or(ROUND);
        }
        let command = self.squads[squad].plan.command;
        if step.is_none() && !attacking && command == CommanderOrder::Retreat {
            return self.retreat(unit, squad);
        }
        if let Some(delay) = self.fight_adjacent(unit) {
            return delay;
        }
        match step {
            _ if attacking => self.attack(unit),
            Some(step) => self.take_step(unit, step),
            None => self.follow_general_order(unit, squad, command),
        }
    }

    fn take_step(&mut self, unit: UnitId, step: &Step) -> Tick {
        self.script_mut(unit).step += 1;
        match step {
            Step::Hold | Step::Cast(_) => ROUND,
            Step::HoldOrFire => self.shoot_at_target(unit).unwrap_or(ROUND),
            Step::HoldOrCast => magic::cast(self, unit, None).unwrap_or(ROUND),
            Step::AttackOneTurn => {
                self.script_mut(unit).attacks_until = self.now() + ROUND;
                self.pick_target(unit, Target::Any);
                self.attack(unit)
            }
        }
    }

    fn follow_general_order(
        &mut self,
        unit: UnitId,
        squad: SquadId,
        command: CommanderOrder,
    ) -> Tick {
        // The random enemy of a step that attacked is no concern of the general order.
        if std::mem::take(&mut self.script_mut(unit).attacks_until) > 0 {
            self.squads[squad].target = None;
        }
        let (from, side) = (self.square(unit), self.side(unit));
        let lines = self.squads.lines[side as usize];
        let (column, gap) = match (command, lines) {
            (CommanderOrder::Attack, _) => return self.attack(unit),
            (CommanderOrder::StayBehindTroops, Some((rear, _))) => (rear, BEHIND_THE_REAR),
            (CommanderOrder::AdvanceAndCast, Some((_, front))) => (front, BEHIND_THE_FRONT),
            _ => (from.x.into(), 0),
        };
        if (column - i32::from(from.x)) * side.forward() > gap
            && let Some(delay) = self.step_toward(unit, Square::new(column, from.y.into()))
        {
            return delay;
        }
        let casts = !self.profile(unit).paths.is_empty();
        let acted = magic::cast(self, unit, None).or_else(|| self.shoot_at_target(unit));
        match acted {
            Some(delay) => delay,
            // In an ambush there may be no troops to stay behind.
            None if lines.is_none() && !casts && self.setup().level.assassination => {
                self.attack(unit)
            }
            None if casts => ROUND,
            None => self.pause(unit),
        }
    }
}
