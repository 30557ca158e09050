//! The share of a lead that will come to nothing. With no decay to end a game, the leader needs the
//! means to catch the King, and minions that promote to little are not always enough.

use super::role::Role;
use super::terms::{LEADS, Term};
use super::weights::Tally;
use super::{Survey, count};
use crate::chess::board::{Board, Calendar, Flat};

/// A doubt is out of this.
pub const DOUBT_SCALE: i32 = 1024;
/// A lead may count for a little more than usual, and always counts for something.
pub const MIN_DOUBT: i32 = -DOUBT_SCALE / 4;
pub const MAX_DOUBT: i32 = DOUBT_SCALE - 32;
/// Leads in might are told apart by steps of about half a Knight.
const MIGHT_STEP: i32 = 44;

/// What a doubt leaves of a score.
pub fn discounted(score: i32, doubt: i32) -> i32 {
    score * (DOUBT_SCALE - doubt.clamp(MIN_DOUBT, MAX_DOUBT)) / DOUBT_SCALE
}

impl Survey {
    /// The reasons to doubt the side that the mover's `score` favours.
    #[inline]
    pub(super) fn list_doubts(&self, board: &Flat, score: i32, tally: &mut impl Tally) {
        let mover = board.to_move();
        let leader = if score > 0 { mover } else { mover.other() };
        let (own, enemy) = (self.camp(leader), self.camp(leader.other()));
        if board.part::<Calendar>().decay || enemy.is_kingless {
            return;
        }
        let minions = own.minions.len().min(4);
        // The first step is for less might than the enemy's, and the second for as much.
        let lead = (own.might - enemy.might + MIGHT_STEP * 3 / 2) / MIGHT_STEP;
        let lead = lead.clamp(0, LEADS as i32 - 1) as usize;
        tally.add(Term::DoubtLead, minions * LEADS + lead, 1);
        if enemy.champions.is_empty() {
            let column = 2 * minions + usize::from(own.champions.is_empty());
            tally.add(Term::DoubtUndefended, column, 1);
        }
        if own.colours == !enemy.colours && !own.colours.is_empty() && !enemy.colours.is_empty() {
            let are_alone = (own.champions | enemy.champions).len() == 2;
            tally.add(Term::DoubtColours, are_alone.into(), 1);
        }
        let means = [
            count(own.passers).min(3),
            (count(own.minions.whole_files().beside()) / 8).min(6),
            own.has(Role::Straight).into(),
            own.has(Role::Heavy).into(),
            enemy.has(Role::Heavy).into(),
        ];
        for (column, amount) in means.into_iter().enumerate() {
            tally.add(Term::DoubtMeans, column, amount);
        }
    }
}
