//! What the kills on one square come to, judged without playing them.

use super::evaluation::{ProfileCache, Role, Survey};
use crate::chess::board::{Board, Flat, Unit};
use crate::chess::rules::Judge;
use crate::chess::{Action, Choice, Side, Square, Squares, Status};

/// What a side is taken to lose with its King.
pub const KING_LOSS: i32 = 3000;
/// What the last few turns of a poisoned unit are worth.
const DYING_WORTH: i32 = 120;

/// Puts a price on units and exchanges, for ordering and pruning moves.
#[derive(Clone, Copy)]
pub struct Appraiser<'a> {
    pub judge: Judge<'a, Flat>,
    pub profiles: &'a ProfileCache,
    pub survey: &'a Survey,
    /// What a point of morale is worth in this game.
    pub morale_worth: i32,
}

/// The units that may still join an exchange.
#[derive(Clone, Copy)]
struct Fighters {
    ready: Squares,
    /// Those whose lines to the square were blocked when it began.
    screened: Squares,
    blockers: Squares,
}

impl Appraiser<'_> {
    /// Roughly what its side loses with a unit.
    #[inline]
    pub fn worth(&self, unit: &Unit) -> i32 {
        let profile = self.profiles.of(unit, self.judge.rules);
        if profile.role == Role::King {
            return KING_LOSS;
        }
        if unit.timers.is_running(Status::Poisoned) {
            return DYING_WORTH;
        }
        let morale = (i32::from(unit.value) + profile.penalty) * self.morale_worth;
        let usefulness = profile.on(unit.at, unit.side) + profile.usefulness;
        (usefulness.score(self.survey.fullness) + morale).clamp(20, KING_LOSS - 1)
    }

    /// What a unit that goes to a square stands to lose there, if each side kills while that pays.
    pub fn loss(&self, Choice { from, to, .. }: Choice) -> i32 {
        let board = self.judge.board;
        let (unit, enemy) = (board.unit_on(from), board.to_move().other());
        if !self.survey.camp(enemy).strikes.any.contains(to) {
            return 0;
        }
        let aim = |at: Square| &self.survey.aims[at.index()];
        let mut bystanders = Squares::only(from) | self.survey.camp(enemy).kept_from(to);
        for camp in Side::BOTH.map(|side| self.survey.camp(side)) {
            bystanders |= camp.minions & Squares::all_if(!camp.strikes.by_minion.contains(to));
        }
        let aiming = (board.occupied() - bystanders).such_that(|at| aim(at).all.contains(to));
        let ready = aiming.such_that(|at| aim(at).open.contains(to));
        let fighters = Fighters {
            ready,
            screened: aiming - ready,
            blockers: self.judge.blockers() - Squares::only(from),
        };
        self.reprisal(to, unit, self.worth(unit), fighters)
    }

    fn harms(&self, killer: &Unit, action: Action, victim: &Unit) -> bool {
        let is_armoured = self
            .profiles
            .map_summary(victim, self.judge.rules)
            .is_armoured;
        self.judge.check_target(killer, action, victim).is_ok()
            && !(is_armoured && self.judge.armour_stops(action, killer.at, victim))
    }

    /// What its enemies gain by the best kill of `victim`, which has come to `at` and is worth `prize`.
    fn reprisal(&self, at: Square, victim: &Unit, prize: i32, mut fighters: Fighters) -> i32 {
        let Judge { rules, board } = self.judge;
        let (enemies, victim) = (board.side(victim.side.other()), &Unit { at, ..*victim });
        let revealed = (fighters.screened & enemies).in_sight_of(at, fighters.blockers);
        let killers = ((fighters.ready & enemies) | revealed).map(|at| board.unit_on(at));
        let mut cheapest: Option<(i32, &Unit)> = None;
        for killer in killers {
            let action = self.judge.listed_action(killer, at);
            let Some(action) = action.filter(|&action| self.harms(killer, action, victim)) else {
                continue;
            };
            if !action.is_melee() && !self.profiles.of(killer, rules).is_spent_by_kill {
                // A poisoned unit has time to sell its life.
                return prize - prize / 3 * i32::from(action == Action::Poison);
            }
            let stake = self.worth(killer);
            if cheapest.is_none_or(|(least, _)| stake < least) {
                cheapest = Some((stake, killer));
            }
        }
        let Some((stake, killer)) = cheapest else {
            return 0;
        };
        if self.profiles.of(victim, rules).avenges
            || self.profiles.of(killer, rules).is_spent_by_kill
        {
            return (prize - stake).max(0);
        }
        fighters.ready.remove(killer.at);
        fighters.screened.remove(killer.at);
        fighters.blockers.remove(killer.at);
        (prize - self.reprisal(at, killer, stake, fighters)).max(0)
    }
}
