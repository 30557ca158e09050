//! How safe a King is.

use super::role::Role;
use super::terms::Term;
use super::weights::Tally;
use super::{Evaluator, count, range};
use crate::chess::board::{Board, Calendar};
use crate::chess::{Side, Square, Squares};

/// Threats to a King that come to more than this do no more harm.
pub const MAX_PERIL: i32 = 900;
/// The harm of a peril is its square over this, since threats that come together are the deadly ones.
pub const PERIL_SCALE: i32 = 512;

pub fn harm_of(peril: i32) -> i32 {
    peril.clamp(0, MAX_PERIL).pow(2) / PERIL_SCALE
}

/// A King, and the squares round him.
#[derive(Clone, Copy)]
struct Throne {
    at: Square,
    side: Side,
    ring: Squares,
    /// Those that he can flee to, up to three.
    flights: usize,
    /// 0 for the side to move, and 1 for the other.
    row: usize,
}

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn king(&mut self, side: Side) {
        let board = self.judge.board;
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (Some(at), false) = (own.king, own.is_kingless) else {
            let drains = board.part::<Calendar>().king_drain;
            return self.tally.add(Term::Kingless, drains.into(), 1);
        };
        if own.champions.is_empty()
            && !enemy.champions.is_empty()
            && let Some(hunter) = enemy.king
        {
            let outward = |line: u8| i32::from(line.max(7 - line)) - 4;
            let cornering = outward(at.file()) + outward(at.rank());
            self.tally.add(Term::Chase, 0, range(at, hunter) - 4);
            self.tally.add(Term::Chase, 1, cornering);
        }
        let ring = Squares::adjacent_to(at);
        let free = ring & Squares::all_if(!board.unit_on(at).is_held());
        let throne = Throne {
            at,
            side,
            ring,
            flights: (free - enemy.strikes.any - board.side(side)).len().min(3),
            row: usize::from(side != board.to_move()),
        };
        self.defences(throne);
        self.siege(throne);
        self.checks(throne);
        self.tally.settle_peril(self.survey.fullness);
    }

    #[inline(always)]
    fn defences(&mut self, throne: Throne) {
        let (Throne { at, side, .. }, tally) = (throne, &mut self.tally);
        let own = self.survey.camp(side);
        let unit = self.judge.board.unit_on(at);
        let castles = self.profiles.map_summary(unit, self.judge.rules).castles;
        let shield = own.minions & own.court;
        let guards = own.champions & own.court.widened(1);
        tally.add_peril(Term::PerilTurn, throne.row, 1);
        tally.add_peril(Term::PerilRank, at.rank_of(side).min(3).into(), 1);
        tally.add_peril(Term::PerilFile, at.file().min(7 - at.file()).into(), 1);
        tally.add_peril(Term::PerilFlights, throne.flights, 1);
        tally.add_peril(Term::PerilCover, 0, count(shield.whole_files()) / 8);
        tally.add_peril(Term::PerilCover, 1, count(guards));
        tally.add_peril(Term::PerilCover, 2, castles.into());
    }

    #[inline(always)]
    fn siege(&mut self, Throne { at, side, ring, .. }: Throne) {
        let (survey, tally) = (&*self.survey, &mut self.tally);
        let (own, enemy) = (survey.camp(side), survey.camp(side.other()));
        let struck = ring & enemy.strikes.any;
        let weak = struck - own.strikes.twice;
        let stormed = own.court & enemy.strikes.by_minion;
        for (column, squares) in [struck, weak, stormed].into_iter().enumerate() {
            tally.add(Term::KingRing, column, count(squares));
            tally.add_peril(Term::PerilRing, column, count(squares));
        }
        let outskirts = own.court.widened(1) & enemy.strikes.any;
        tally.add_peril(Term::PerilRing, 3, count(outskirts));
        tally.add(Term::KingHexed, 0, enemy.hexes.contains(at).into());
        for post in own.besiegers {
            let role = survey.role_on(post) as usize;
            let besieged = count(survey.aims[post.index()].open & own.court);
            tally.add(Term::Siege, role, besieged);
            tally.add_peril(Term::PerilBesieger, role, 1);
            tally.add_peril(Term::PerilSiege, role, besieged);
        }
        tally.add_peril(Term::PerilForce, 0, enemy.force.min(100) / 4);
        tally.add_peril(Term::PerilForce, 1, enemy.has(Role::Heavy).into());
        tally.add_peril(Term::PerilLine, 0, (!own.pinned.is_empty()).into());
        tally.add_peril(Term::PerilLine, 1, (!own.masks.is_empty()).into());
    }

    #[inline(always)]
    fn checks(&mut self, throne: Throne) {
        let Throne {
            side,
            ring,
            flights,
            row,
            ..
        } = throne;
        let (rules, board, tally) = (self.judge.rules, self.judge.board, &mut self.tally);
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        // The King cannot take on a square that a second enemy strikes.
        let safe = !own.strikes.any | ((ring & enemy.strikes.twice) - own.strikes.twice);
        let (mut can_be_checked, mut is_hard, mut is_trap) = (!own.masks.is_empty(), false, false);
        for post in own.checkers {
            let (unit, checks) = (board.unit_on(post), self.survey.aims[post.index()].checks);
            let profile = self.profiles.of(unit, rules);
            let role = profile.role as usize;
            let is_safe = !(checks & safe).is_empty();
            let is_unsafe = !(checks - safe).is_empty();
            let is_close = !(checks & safe & ring).is_empty();
            tally.add(Term::SafeCheck, role, is_safe.into());
            tally.add(Term::Check, role, is_unsafe.into());
            tally.add_peril(Term::PerilSafeCheck, 2 * role + row, is_safe.into());
            tally.add_peril(Term::PerilCloseCheck, role, is_close.into());
            tally.add_peril(Term::PerilCheck, role, is_unsafe.into());
            can_be_checked |= is_safe;
            is_hard |= profile.avenges | self.profiles.map_summary(unit, rules).is_armoured;
            is_trap |= !(checks & safe & (ring | !own.sight)).is_empty();
        }
        can_be_checked |= is_hard;
        tally.add(Term::HardCheck, row, is_hard.into());
        tally.add(Term::Trap, 4 * row + flights, is_trap.into());
        tally.add_peril(Term::PerilHardCheck, 0, is_hard.into());
        let urgency = if can_be_checked { 1 + row } else { 0 };
        tally.add(Term::Flights, 4 * urgency + flights, 1);

        let own = self.survey.camp_mut(side);
        own.can_be_checked = can_be_checked;
        own.is_cornered = can_be_checked && flights <= 1;
    }
}
