//! Minions that no enemy minion can keep from promotion.

use super::role::Role;
use super::terms::Term;
use super::weights::Tally;
use super::{Evaluator, range};
use crate::chess::board::{Board, Tag};
use crate::chess::{Side, Squares};

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn passers(&mut self, side: Side) {
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (tally, board) = (&mut self.tally, self.judge.board);
        let watched = enemy.minions.advanced(side.other()).swept(side.other());
        let passers = (own.minions & board.tagged(Tag::Promotes)) - watched - watched.beside();
        for at in passers {
            let path = Squares::ahead_of(at, side);
            let (Some(next), Some(goal)) = (path.nearest_to(side), path.nearest_to(side.other()))
            else {
                continue;
            };
            let profile = self.profiles.of(board.unit_on(at), self.judge.rules);
            let moves = profile.moves_to_promote(at.rank_of(side));
            let row = usize::from(profile.role != Role::Footman);
            let hazards = board.occupied() | enemy.strikes.any;
            tally.add(Term::Passed, row * 8 + moves, 1);
            tally.add(Term::PassedProspect, moves, profile.prospect);
            tally.add(Term::PassedFree, moves, board.is_empty(next).into());
            tally.add(Term::PassedSafe, moves, (!hazards.contains(next)).into());
            tally.add(Term::PassedClear, moves, (path & hazards).is_empty().into());
            tally.add(
                Term::PassedCovered,
                moves,
                own.strikes.any.contains(at).into(),
            );
            let is_linked = !(Squares::adjacent_to(at) & passers).is_empty();
            tally.add(Term::PassedLinked, moves, is_linked.into());
            tally.add(
                Term::PassedUnwatched,
                moves,
                (enemy.champions.len() <= 1).into(),
            );
            tally.add(Term::PassedFile, at.file().min(7 - at.file()).into(), 1);
            for (term, king) in [
                (Term::PassedEscort, own.king),
                (Term::PassedPursuit, enemy.king),
            ] {
                tally.add(
                    term,
                    moves,
                    king.map_or(0, |king| range(king, next).min(5) - 3),
                );
            }
            if enemy.champions.is_empty() && (path & board.occupied()).is_empty() {
                let reach = moves as i32 + i32::from(board.to_move() != side);
                let escapes = enemy.king.is_none_or(|king| range(king, goal) > reach);
                tally.add(Term::Unstoppable, 0, escapes.into());
            }
        }
        self.survey.camp_mut(side).passers = passers;
    }
}
