//! The changes that rules are made of. Each keeps morale in step with value, and reports itself.

use super::legality::{enchant_actions, prolongs};
use super::{Origin, Referee, Sink};
use crate::chess::board::{
    Board, Calendar, Graves, Index, MapId, Mark, MarkKind, Marks, Morale, Status, Unit, UnitId,
};
use crate::chess::units::{Kind, Passive, Rewrite, Trait};
use crate::chess::{Cause, Effect, Offset, Phase, Side, Square};

impl<B: Board, S: Sink> Referee<'_, B, S> {
    #[inline]
    fn lift(&mut self, at: Square) -> Unit {
        let unit = self.board.unit(at);
        self.board.lift(at);
        self.board.part_mut::<Index>().remove(at);
        unit
    }

    /// Changes a unit without a report, and returns it as it now is.
    #[inline]
    pub(super) fn edit(&mut self, at: Square, change: impl FnOnce(&mut Unit)) -> Unit {
        let mut unit = self.lift(at);
        change(&mut unit);
        self.rules.place(self.board, unit);
        unit
    }

    fn credit(&mut self, side: Side, amount: i32) {
        let morale = &mut self.board.part_mut::<Morale>()[side];
        *morale = morale.saturating_add(amount);
    }

    /// Takes a unit and its value out of the game, without a report.
    #[inline]
    pub(super) fn remove(&mut self, at: Square) -> Unit {
        let unit = self.lift(at);
        self.board.discard(unit.id);
        self.credit(unit.side, -i32::from(unit.value));
        unit
    }

    fn create(&mut self, kind: &Kind, side: Side, at: Square, value: u16) -> Unit {
        let mut unit = Unit {
            kind: kind.id,
            map: MapId(kind.id.0),
            at,
            side,
            value,
            moved: true,
            ..Unit::default()
        };
        // The counter wraps, so in an endless game it could come round to a unit that still lives.
        loop {
            let calendar = self.board.part_mut::<Calendar>();
            unit.id = UnitId(calendar.next_id);
            calendar.next_id = calendar.next_id.wrapping_add(1);
            if self.board.find(unit).is_none() {
                break;
            }
        }
        self.rules.place(self.board, unit);
        self.credit(side, value.into());
        unit
    }

    /// A payment, penalty or reward, on top of the value of units.
    #[inline]
    pub(super) fn add_morale(&mut self, side: Side, amount: i32, origin: Origin) {
        if amount != 0 {
            self.credit(side, amount);
            self.report(origin, |_| Effect::Morale { side, amount });
        }
    }

    /// Moves a unit to an empty square.
    #[inline]
    pub(super) fn shift(&mut self, from: Square, to: Square, origin: Origin) -> Unit {
        let moved = self.edit(from, |unit| (unit.at, unit.moved) = (to, true));
        self.report(origin, |rules| Effect::Moved {
            unit: rules.actor(&Unit { at: from, ..moved }),
            to,
        });
        moved
    }

    pub(super) fn swap(&mut self, first: Square, second: Square, origin: Origin) {
        let (unit, other) = (self.lift(first), self.lift(second));
        self.rules.place(
            self.board,
            Unit {
                at: second,
                moved: true,
                ..unit
            },
        );
        self.rules.place(
            self.board,
            Unit {
                at: first,
                moved: true,
                ..other
            },
        );
        self.report(origin, |rules| Effect::Swapped {
            unit: rules.actor(&unit),
            other: rules.actor(&other),
        });
    }

    /// Slides a unit as far as it can be pushed, and returns where it stops.
    pub(super) fn push(
        &mut self,
        at: Square,
        direction: Offset,
        distance: u8,
        origin: Origin,
    ) -> Square {
        let stop = self.judge().slide(at, direction, distance);
        if stop == at || self.judge().check_movable(&self.board.unit(at)).is_err() {
            return at;
        }
        self.shift(at, stop, origin).at
    }

    /// Puts a fresh unit on a square, if it is empty.
    pub(super) fn summon(&mut self, kind: &Kind, side: Side, at: Square, origin: Origin) {
        self.summon_worth(kind, kind.cost, side, at, origin);
    }

    pub(super) fn summon_worth(
        &mut self,
        kind: &Kind,
        value: u16,
        side: Side,
        at: Square,
        origin: Origin,
    ) {
        if self.board.is_empty(at) {
            let unit = self.create(kind, side, at, value);
            self.report(origin, |rules| Effect::Summoned {
                unit: rules.actor(&unit),
            });
        }
    }

    /// Replaces a unit with a fresh one of `side`, and returns the old one.
    pub(super) fn transform(
        &mut self,
        at: Square,
        into: &Kind,
        side: Side,
        origin: Origin,
    ) -> Unit {
        let old = self.remove(at);
        let new = self.create(into, side, at, into.cost);
        self.report(origin, |rules| Effect::Transformed {
            unit: rules.actor(&old),
            into: rules.actor(&new),
        });
        old
    }

    /// The transformation that one of a unit's own passives names.
    pub(super) fn evolve(&mut self, unit: &Unit, passive: &Passive) {
        if let Some(name) = passive.names() {
            self.transform(
                unit.at,
                self.rules.named(name),
                unit.side,
                Origin::passive(passive, unit),
            );
        }
    }

    /// What the old unit's side pays for a transformation by action.
    pub(super) fn pay_for_transformation(&mut self, old: &Unit) {
        self.pay_death_penalty(old);
        self.leave_death_square(old);
    }

    pub(super) fn transform_by_action(
        &mut self,
        at: Square,
        into: &Kind,
        side: Side,
        origin: Origin,
    ) {
        let old = self.transform(at, into, side, origin);
        self.pay_for_transformation(&old);
    }

    pub(super) fn pay_death_penalty(&mut self, unit: &Unit) {
        for passive in &self.rules.kind(unit).passives {
            if let &Passive::DeathPenalty { morale } = passive {
                self.add_morale(
                    unit.side,
                    -i32::from(morale),
                    Origin::passive(passive, unit),
                );
            }
        }
    }

    pub(super) fn leave_death_square(&mut self, &Unit { side, at, .. }: &Unit) {
        let graves = self.board.part_mut::<Graves>();
        graves.has_lost[side] = true;
        if !graves.squares[side].contains(at) {
            graves.squares[side].insert(at);
            self.report(Origin::rule(Cause::Death), |_| Effect::DeathSquare {
                side,
                at,
            });
        }
    }

    pub(super) fn change_sides(&mut self, at: Square, origin: Origin) {
        let old = self.board.unit(at);
        self.edit(at, |unit| {
            (unit.side, unit.moved, unit.original_king) = (old.side.other(), true, false);
            // An enchant ends after an action of its owner, which is now one ply later.
            unit.enchanted = unit.enchanted.saturating_add((unit.enchanted > 0).into());
        });
        self.credit(old.side, -i32::from(old.value));
        self.credit(old.side.other(), old.value.into());
        self.report(origin, |rules| Effect::ChangedSides {
            unit: rules.actor(&old),
        });
    }

    /// Changes a unit's value, within what a unit can be worth, and returns the unit.
    pub(super) fn add_value(&mut self, at: Square, amount: i32, origin: Origin) -> Unit {
        let old = self.board.unit(at);
        let caps = self
            .rules
            .kind(&old)
            .passives
            .iter()
            .filter_map(|passive| match *passive {
                Passive::MaxValue { value } => Some(value.max(old.value)),
                _ => None,
            });
        let most = caps.min().unwrap_or(u16::MAX);
        let to = (i32::from(old.value) + amount).clamp(0, most.into()) as u16;
        if to == old.value {
            return old;
        }
        let unit = self.edit(at, |unit| unit.value = to);
        self.credit(unit.side, i32::from(to) - i32::from(old.value));
        self.report(origin, |rules| Effect::Value {
            unit: rules.actor(&unit),
            from: old.value,
            to,
        });
        unit
    }

    /// Starts a status on a unit that is not immune to it, unless it has a longer one.
    pub(super) fn afflict(&mut self, at: Square, status: Status, turns: u8, origin: Origin) {
        self.afflict_heading(at, status, turns, None, origin);
    }

    pub(super) fn afflict_heading(
        &mut self,
        at: Square,
        status: Status,
        turns: u8,
        heading: Option<Offset>,
        origin: Origin,
    ) {
        let unit = self.board.unit(at);
        let acted_last = (unit.side == self.board.to_move()) == (self.phase == Phase::Action);
        // A unit of the side that has just acted must still miss all of `turns`.
        let extra = acted_last && status != Status::Poisoned;
        let plies = turns.saturating_mul(2).saturating_add(extra.into());
        let turned = heading.is_some_and(|heading| heading != unit.heading);
        if self.rules.resists(&unit, status) || !(turned || prolongs(&unit, status, plies)) {
            return;
        }
        let plies = plies.max(unit.timers.left(status));
        self.edit(at, |unit| {
            unit.timers.set(status, Some(plies));
            unit.heading = heading.unwrap_or(unit.heading);
        });
        self.report(origin, |rules| Effect::Afflicted {
            unit: rules.actor(&unit),
            status,
            plies,
        });
    }

    pub(super) fn end_status(&mut self, at: Square, status: Status, origin: Origin) {
        let unit = self.edit(at, |unit| unit.end_status(status));
        self.report(origin, |rules| Effect::Recovered {
            unit: rules.actor(&unit),
            status,
        });
    }

    pub(super) fn enchant(&mut self, at: Square, turns: u8, origin: Origin) {
        let unit = self.board.unit(at);
        let actions = enchant_actions(turns, unit.side == self.board.to_move());
        if actions > unit.enchanted {
            self.edit(at, |unit| unit.enchanted = actions);
            self.report(origin, |rules| Effect::Enchanted {
                unit: rules.actor(&unit),
                turns,
            });
        }
    }

    /// A push away from `centre` and then a freeze, each as far as it can work.
    pub(super) fn splash(
        &mut self,
        at: Square,
        centre: Square,
        distance: u8,
        turns: u8,
        origin: Origin,
    ) {
        if !self.rules.has(&self.board.unit(at), Trait::MagicImmune) {
            let stop = self.push(at, (at - centre).direction(), distance, origin);
            self.afflict(stop, Status::Frozen, turns, origin);
        }
    }

    /// Rewrites a unit's move map, without a report.
    pub(super) fn rewrite_map(&mut self, at: Square, rewrite: Rewrite<MapId>) -> Unit {
        let rules = self.rules;
        self.edit(at, |unit| unit.map = rules.rewrite(unit.map, rewrite))
    }

    /// Marks a square, unless it has a mark of this kind.
    pub(super) fn place_mark(&mut self, kind: MarkKind, at: Square, caster: &Unit, origin: Origin) {
        if !self.board.part::<Marks>().squares(kind).contains(at) {
            let (due, tier) = (
                self.board.ply() + kind.delay(),
                self.rules.kind(caster).tier,
            );
            let mark = Mark {
                at,
                kind,
                due,
                side: caster.side,
                tier,
            };
            self.board.part_mut::<Marks>().add(mark);
            self.report(origin, |_| Effect::Marked { mark });
        }
    }
}
