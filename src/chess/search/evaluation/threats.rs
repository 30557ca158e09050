//! What a side threatens, and the harm that is already on its way to it.

use strum::EnumCount;

use super::role::Role;
use super::terms::Term;
use super::weights::Tally;
use super::{Evaluator, count};
use crate::chess::board::{Board, Marks, Tag, Unit};
use crate::chess::{MarkKind, Side, Squares, Status};

/// The plies for which a unit cannot act.
fn plies_held(unit: &Unit) -> i32 {
    let left = |status| unit.timers.left(status);
    left(Status::Frozen).max(left(Status::Petrified)).into()
}

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn threats(&mut self, side: Side) {
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (tally, board) = (&mut self.tally, self.judge.board);
        let (strikes, cover) = (own.strikes, enemy.strikes);
        // The mover can carry a threat out, and the other side must wait for its answer.
        let row = usize::from(side != board.to_move());
        let firm = cover.by_minion | cover.twice | (cover.any - strikes.twice);
        let mut grave = 0;
        for at in (enemy.minions | enemy.champions) & (strikes.any | own.hexes) {
            let unit = board.unit_on(at);
            if unit.timers.is_running(Status::Poisoned) {
                continue;
            }
            let profile = self.profiles.of(unit, self.judge.rules);
            let (column, stature) = (row * Role::COUNT + profile.role as usize, profile.stature);
            if !strikes.any.contains(at) {
                tally.add(Term::HexStature, row, stature);
                continue;
            }
            let is = |squares: Squares| i32::from(squares.contains(at));
            let striker = match () {
                () if strikes.by_minion.contains(at) => Term::ByMinion,
                () if strikes.by_light.contains(at) => Term::ByLight,
                () => Term::ByHeavy,
            };
            tally.add(striker, column, 1);
            tally.add(Term::Hanging, column, is(!firm));
            tally.add(Term::HangingStature, row, is(!cover.any) * stature);
            tally.add(Term::MinionStature, row, is(strikes.by_minion) * stature);
            let shot = if profile.is_warded {
                Term::WardedStature
            } else {
                Term::ShotStature
            };
            tally.add(shot, row, is(strikes.by_shot) * stature);
            tally.add(Term::HeldStature, row, i32::from(unit.is_held()) * stature);
            let is_shielded = profile.avenges
                | (unit.enchanted > 0)
                | self
                    .profiles
                    .map_summary(unit, self.judge.rules)
                    .is_armoured;
            tally.add(Term::ShieldedStature, row, i32::from(is_shielded) * stature);
            if enemy.champions.contains(at) {
                let refuges = self.survey.aims[at.index()].options - strikes.any;
                tally.add(
                    Term::TrappedStature,
                    row,
                    i32::from(refuges.is_empty()) * stature,
                );
            }
            grave += is(enemy.champions & (!cover.any | strikes.by_minion | strikes.by_shot));
        }
        tally.add(Term::Fork, row, (grave > 1).into());
        if !own.crownings.is_empty() {
            let is_safe = !(own.crownings - cover.any).is_empty();
            let term = if is_safe {
                Term::SafeCrowning
            } else {
                Term::Crowning
            };
            tally.add(term, row, own.prospect);
        }
        let movers = own.minions - (board.occupied() | cover.by_minion).advanced(side.other());
        let reach = strikes.by_minion & movers.widened(1);
        for _ in reach.advanced(side) & enemy.champions {
            tally.add(Term::Harried, 0, 1);
        }
        tally.add(Term::Loose, 0, count(own.champions - strikes.any));
        let beyond = Squares::half_of(side.other());
        tally.add(Term::Space, 0, count(strikes.any & beyond));
        let held = cover.by_minion | (cover.twice - strikes.twice);
        tally.add(Term::Contested, 0, count((strikes.any & cover.any) - held));
    }

    /// Statuses, and marks.
    #[inline(always)]
    pub(super) fn pending(&mut self, side: Side) {
        let board = self.judge.board;
        for at in board.tagged(Tag::Afflicted) & board.side(side) {
            self.statuses(board.unit_on(at));
        }
        for at in board.tagged(Tag::Enchanted) & board.side(side) {
            let actions = board.unit_on(at).enchanted.min(5);
            self.tally.add(Term::Enchanted, 0, actions.into());
        }
        if !board.part::<Marks>().is_empty() {
            self.marks(side);
        }
    }

    fn statuses(&mut self, unit: &Unit) {
        if unit.timers.is_running(Status::Poisoned) {
            return self.write_off(unit);
        }
        let stature = self.profiles.of(unit, self.judge.rules).stature;
        let is_compelled = unit.timers.is_running(Status::Compelled);
        let tally = &mut self.tally;
        tally.add(Term::Held, 0, stature * plies_held(unit).min(10));
        tally.add(Term::Compelled, 0, stature * i32::from(is_compelled));
    }

    fn marks(&mut self, side: Side) {
        let (rules, board) = (self.judge.rules, self.judge.board);
        for mark in board.part::<Marks>().iter() {
            let is_butterfly = mark.kind == MarkKind::Butterfly;
            if is_butterfly && mark.side == side {
                self.tally.add(Term::Butterflies, 0, 1);
            } else if board.side(side).contains(mark.at) {
                let unit = board.unit_on(mark.at);
                if unit.timers.is_running(Status::Poisoned) {
                    continue;
                }
                let plies = mark.due.saturating_sub(board.ply()).clamp(1, 64) as i32;
                // A unit that cannot get out of the way is as good as poisoned.
                let is_stuck = unit.is_held() && plies_held(unit) + 1 >= plies
                    || self.profiles.map_summary(unit, rules).power.stride == 0 && !is_butterfly;
                if is_stuck {
                    self.write_off(unit);
                } else {
                    let stature = self.profiles.of(unit, rules).stature;
                    self.tally
                        .add(Term::UnderMark, 0, stature * 8 / (plies + 3));
                }
            }
        }
    }

    fn write_off(&mut self, unit: &Unit) {
        let profile = self.profiles.of(unit, self.judge.rules);
        let camp = self.survey.camp_mut(unit.side);
        camp.written_off += i32::from(unit.value) + profile.penalty;
        if self.judge.board.kings(unit.side) == Squares::only(unit.at) {
            camp.is_kingless = true;
        } else {
            self.tally.add(Term::Doomed, profile.role as usize, 1);
            self.tally.add(Term::DoomedStature, 0, profile.stature);
        }
    }
}
