//! The steps of upkeep in which units act or move by themselves.

use arrayvec::ArrayVec;

use super::{Origin, Referee, Sink};
use crate::chess::board::{Board, Status, Tag, Unit, UnitId};
use crate::chess::units::{Action, Trait};
use crate::chess::{Cause, Offset, PerSide, Side, Square, Squares};

impl<B: Board, S: Sink> Referee<'_, B, S> {
    /// Hands `fire` each square that the mover's units have for `actions`, in scan order.
    ///
    /// The units are listed first, and each is visited wherever it has gone since. The rest of a
    /// unit's squares lapse once it moves, dies or is frozen.
    #[inline]
    fn scan_triggers(
        &mut self,
        actions: &[Action],
        mut fire: impl FnMut(&mut Self, &Unit, Action, Square),
    ) {
        let armed = self.board.tagged(Tag::Triggers) & self.board.side(self.board.to_move());
        if armed.is_empty() {
            return;
        }
        let listed: ArrayVec<Unit, 64> = armed.map(|at| self.board.unit(at)).collect();
        for unit in listed {
            let Some(unit) = self.board.find(unit) else {
                continue;
            };
            let reaches = self.rules.map(&unit).reaches(unit.at, unit.side);
            let squares = reaches.filter(|(action, _)| actions.contains(action));
            for to in squares.fold(Squares::NONE, |all, (_, squares)| all | squares) {
                let stands = |now: &Unit| now.id == unit.id && !now.is_held();
                let Some(unit) = self.board.occupant(unit.at).filter(stands) else {
                    break;
                };
                if let Some(action) = self.judge().listed_action(&unit, to) {
                    fire(self, &unit, action, to);
                }
            }
        }
    }

    /// The enemy that a trigger reaches on a square, if it can fire there and nothing stops it.
    fn trigger_on(&mut self, unit: &Unit, action: Action, to: Square) -> Option<Unit> {
        let legal = !self.board.is_empty(to) && self.judge().verdict(unit, action, to).is_ok();
        legal.then(|| self.get_through(unit, action, to)).flatten()
    }

    #[inline]
    pub(super) fn pull_enemies(&mut self) {
        let mut pulled = ArrayVec::<UnitId, 64>::new();
        self.scan_triggers(&[Action::AutoPull], |this, unit, action, to| {
            let is_new = |target: &Unit| !pulled.contains(&target.id);
            if this
                .board
                .occupant(to)
                .is_some_and(|target| is_new(&target))
                && let Some(target) = this.trigger_on(unit, action, to).filter(is_new)
            {
                pulled.push(target.id);
                this.act_on_unit(unit, action, &target);
            }
        });
    }

    #[inline]
    pub(super) fn attack_and_cure(&mut self) {
        self.scan_triggers(
            &[Action::AutoAttack, Action::AutoCure],
            |this, unit, action, to| {
                if action == Action::AutoCure {
                    this.cure(unit, to);
                } else if let Some(target) = this.trigger_on(unit, action, to) {
                    this.act_on_unit(unit, action, &target);
                }
            },
        );
    }

    fn cure(&mut self, healer: &Unit, at: Square) {
        if (self.board.tagged(Tag::Afflicted) & self.board.side(healer.side)).contains(at) {
            let origin = Origin::action(Action::AutoCure, healer);
            let timers = self.board.unit(at).timers;
            for status in Status::ALL
                .into_iter()
                .filter(|&status| timers.is_running(status))
            {
                self.end_status(at, status, origin);
            }
            self.add_morale(healer.side, -Action::AutoCure.pay(), origin);
        }
    }

    #[inline]
    pub(super) fn step_compelled(&mut self) {
        for at in self.board.tagged(Tag::Afflicted) & self.board.side(self.board.to_move()) {
            let unit = self.board.unit(at);
            if unit.timers.is_running(Status::Compelled)
                && let Some(to) = self.judge().free_step(at, unit.heading)
            {
                self.shift(at, to, Origin::rule(Cause::Status(Status::Compelled)));
            }
        }
    }

    #[inline]
    pub(super) fn advance_doves(&mut self) {
        loop {
            let owing = self
                .board
                .tagged(Tag::Mourns)
                .such_that(|at| self.board.unit(at).owed > 0);
            if owing.is_empty() {
                return;
            }
            self.dove_round(owing);
        }
    }

    /// Each Dove spends one step. The foremost goes first, so that a column moves together.
    fn dove_round(&mut self, owing: Squares) {
        let mut doves: ArrayVec<Unit, 64> = owing
            .map(|at| self.edit(at, |dove| dove.owed -= 1))
            .collect();
        doves.retain(|dove| !dove.is_held());
        doves.sort_by_key(|dove| std::cmp::Reverse(dove.at.rank_of(dove.side)));
        let ahead = |dove: &Unit| dove.at.step(Offset::FORWARD.facing(dove.side));
        let aims: PerSide<Squares> = PerSide::from_fn(|side| {
            doves
                .iter()
                .filter(|dove| dove.side == side)
                .filter_map(ahead)
                .collect()
        });
        let contested = aims[Side::White] & aims[Side::Black];
        for dove in &doves {
            if let Some(to) =
                ahead(dove).filter(|&to| self.board.is_empty(to) && !contested.contains(to))
            {
                self.shift(
                    dove.at,
                    to,
                    Origin::passive(Trait::EnemyDeathAdvances, dove),
                );
            }
        }
    }
}
