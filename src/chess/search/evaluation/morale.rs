//! Morale, and who runs out of it first.

use super::Evaluator;
use super::terms::Term;
use super::weights::Tally;
use crate::chess::Side;
use crate::chess::board::{Board, Calendar, Morale};
use crate::chess::rules::{DECAY_AFTER, KING_DRAIN};

/// A greater lead than this counts for no more.
const MAX_LEAD: i32 = 2000;
/// A side with less morale than this may lose to one blow.
const LOW_MORALE: i32 = 12;
/// The turns that a side lasts if nothing drains it.
const FOR_EVER: i32 = 400;

impl<T: Tally> Evaluator<'_, T> {
    #[inline(always)]
    pub(super) fn morale(&mut self) {
        let board = self.judge.board;
        let (mover, decay) = (board.to_move(), board.part::<Calendar>().decay);
        let [own, enemy] = [mover, mover.other()].map(|side| {
            let written_off = self.survey.camp(side).written_off;
            board.part::<Morale>()[side]
                .saturating_sub(written_off)
                .max(0)
        });
        let lead = (own - enemy).clamp(-MAX_LEAD, MAX_LEAD);
        let (own, enemy) = (own.min(MAX_LEAD), enemy.min(MAX_LEAD));
        let (own_turns, enemy_turns) = (self.turns(mover, own), self.turns(mover.other(), enemy));

        let tally = &mut self.tally;
        let stamina = |morale: i32| 256 * morale / (morale + 16);
        let panic = |morale: i32| (LOW_MORALE - morale).max(0).pow(2);
        tally.add(Term::Morale, decay.into(), lead);
        tally.add(Term::Stamina, 0, stamina(own) - stamina(enemy));
        tally.add(Term::Panic, 0, panic(own) - panic(enemy));
        if decay {
            let nearness = board.moves_complete().min(DECAY_AFTER).pow(2) as i32;
            let amount = lead * nearness / DECAY_AFTER.pow(2) as i32;
            tally.add(Term::MoraleInDecay, 0, amount);
        }
        let end = own_turns.min(enemy_turns);
        if end < FOR_EVER {
            // In plies. The mover has had its upkeep, so a tie goes its way.
            let margin = 2 * (own_turns - enemy_turns) + 1;
            for (column, doubt) in [4, 32].into_iter().enumerate() {
                let amount = 8192 * margin / ((margin.abs() + doubt) * (end + 8));
                tally.add(Term::Race, column, amount);
            }
        }
    }

    /// About how many more upkeeps it takes to drain a side of its morale.
    #[inline(always)]
    fn turns(&self, side: Side, morale: i32) -> i32 {
        let board = self.judge.board;
        let calendar = board.part::<Calendar>();
        let is_next = side != board.to_move();
        let next_upkeep = (board.ply() + 1 - u32::from(is_next)) / 2;
        let grace = match calendar.decay {
            true => DECAY_AFTER.saturating_sub(next_upkeep) as i32,
            false => FOR_EVER,
        };
        if calendar.king_drain && self.survey.camp(side).is_kingless {
            (morale / KING_DRAIN).min((morale + grace) / (KING_DRAIN + 1))
        } else {
            (grace + morale).min(FOR_EVER)
        }
    }
}
