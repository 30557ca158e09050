//! How a side's champions stand with the other units, once the strikes of both sides are known.

use super::terms::Term;
use super::weights::Tally;
use super::{Evaluator, count, range};
use crate::chess::board::Board;
use crate::chess::{Side, Squares};

/// Terms count from these, so that they add nothing to an ordinary unit.
const USUAL_MINIONS: i32 = 5;
const USUAL_LOCKS: i32 = 1;
const USUAL_RIVALS: i32 = 4;
const USUAL_ESCORT: i32 = 3;

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn posts(&mut self, side: Side) {
        let (survey, tally) = (&*self.survey, &mut self.tally);
        let (own, enemy) = (survey.camp(side), survey.camp(side.other()));
        let company = count(own.minions) - USUAL_MINIONS;
        let locks = count(own.minions.advanced(side) & enemy.minions) - USUAL_LOCKS;
        let rivals = count(enemy.champions).min(8) - USUAL_RIVALS;
        let perils = enemy.strikes.by_minion | (enemy.strikes.any - own.strikes.twice);
        for at in own.champions {
            let role = survey.role_on(at);
            tally.add(Term::Company, role as usize, company);
            tally.add(Term::Locks, role as usize, locks);
            tally.add(Term::Rivals, role as usize, rivals);
            if let Some(king) = own.king {
                tally.add(Term::Escort, role as usize, range(at, king) - USUAL_ESCORT);
            }
            let lesser = enemy.strikes.by_light & Squares::all_if(own.costly.contains(at));
            let refuges = survey.aims[at.index()].options - perils - lesser;
            tally.add(Term::Refuges, role.column(8, refuges.len().min(7)), 1);
        }

        let opposed = enemy.minions.swept(side.other());
        for at in own.champions - own.minions.swept(side.other()) {
            let column = survey.role_on(at).column(2, (!opposed.contains(at)).into());
            tally.add(Term::OpenFile, column, 1);
        }
        let outposts = (own.strikes.by_minion - opposed.advanced(side.other()).beside())
            & Squares::half_of(side.other()).widened(1);
        for at in own.champions & outposts {
            tally.add(Term::Outpost, survey.role_on(at) as usize, 1);
        }
        for at in own.champions & (own.minions | enemy.minions).advanced(side.other()) {
            tally.add(Term::Screened, survey.role_on(at) as usize, 1);
        }

        if !own.colours.is_empty() {
            let halted = self.judge.board.occupied().advanced(side.other());
            let in_the_way = own.footmen & own.colours;
            tally.add(Term::BothColours, 0, (own.colours == Squares::ALL).into());
            tally.add(Term::SameColour, 0, count(in_the_way) - USUAL_MINIONS / 2);
            tally.add(Term::SameColour, 1, count(in_the_way & halted));
        }
    }

    /// Where one champion strikes along a line, another behind it covers the same squares.
    #[inline(always)]
    pub(super) fn batteries(&mut self, side: Side, liners: Squares, blockers: Squares) {
        let mut backed = Squares::NONE;
        for rear in liners {
            let aim = self.survey.aims[rear.index()];
            for front in aim.open & liners {
                let shared = (aim.all - aim.open) & self.survey.aims[front.index()].open;
                backed |= shared.in_sight_of(rear, blockers - Squares::only(front));
            }
        }
        self.survey.camp_mut(side).strikes.twice |= backed;
        let abroad = backed & Squares::half_of(side.other());
        self.tally
            .add(Term::Battery, 0, (!abroad.is_empty()).into());
    }
}
