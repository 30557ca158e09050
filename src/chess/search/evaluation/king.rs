//! How safe a King is.

use super::terms::{GRADES, Term};
use super::weights::Tally;
use super::{Evaluator, count, range};
use crate::chess::board::{Board, Calendar};
use crate::chess::{Side, Squares};

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn king(&mut self, side: Side) {
        let (rules, board) = (self.judge.rules, self.judge.board);
        let camp = self.survey.camp(side);
        let (Some(at), false) = (camp.king, camp.is_kingless) else {
            let drains = board.part::<Calendar>().king_drain;
            return self.tally.add(Term::Kingless, drains.into(), 1);
        };
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (tally, ring) = (&mut self.tally, Squares::adjacent_to(at));
        let row = usize::from(side != board.to_move());
        let struck = ring & enemy.strikes.any;
        let weak = count(struck - own.strikes.twice);
        let free = ring & Squares::all_if(!board.unit_on(at).is_held());
        let flights = (free - struck - board.side(side)).len().min(3);
        tally.add(Term::KingRing, 0, count(struck));
        tally.add(Term::KingRing, 1, weak);
        tally.add(
            Term::KingRing,
            2,
            count(own.court & enemy.strikes.by_minion),
        );
        tally.add(Term::KingHexed, 0, enemy.hexes.contains(at).into());

        // The King cannot take on a square that a second enemy strikes.
        let safe = !own.strikes.any | ((ring & enemy.strikes.twice) - own.strikes.twice);
        let gaps = 3 - count((own.minions & own.court).whole_files()) / 8;
        let (mut safe_checks, mut is_hard, mut is_trap) = (0, false, false);
        for post in own.checkers {
            let (unit, checks) = (board.unit_on(post), self.survey.aims[post.index()].checks);
            let profile = self.profiles.of(unit, rules);
            let is_safe = !(checks & safe).is_empty();
            let is_unsafe = !(checks - safe).is_empty();
            tally.add(Term::SafeCheck, profile.role as usize, is_safe.into());
            tally.add(Term::Check, profile.role as usize, is_unsafe.into());
            safe_checks += i32::from(is_safe);
            is_hard |= profile.avenges | self.profiles.map_summary(unit, rules).is_armoured;
            is_trap |= !(checks & safe & (ring | !own.sight)).is_empty();
        }
        safe_checks += i32::from(is_hard);
        tally.add(Term::HardCheck, row, is_hard.into());
        tally.add(Term::Trap, 4 * row + flights, is_trap.into());
        let urgency = if safe_checks > 0 { 1 + row } else { 0 };
        tally.add(Term::Flights, 4 * urgency + flights, 1);
        let peril = own.siege + 2 * weak + gaps + safe_checks * (5 - flights as i32);
        let peril = peril.min(2 * GRADES as i32 - 1);
        tally.add(Term::Peril, row, peril * peril / 4);
        tally.add(Term::PerilGrade, peril as usize / 2, 1);

        if own.champions.is_empty()
            && !enemy.champions.is_empty()
            && let Some(hunter) = enemy.king
        {
            let outward = |line: u8| i32::from(line.max(7 - line)) - 4;
            tally.add(Term::Chase, 0, range(at, hunter) - 4);
            tally.add(Term::Chase, 1, outward(at.file()) + outward(at.rank()));
        }
        let own = self.survey.camp_mut(side);
        own.can_be_checked = safe_checks > 0;
        own.is_cornered = safe_checks > 0 && flights <= 1;
    }
}
