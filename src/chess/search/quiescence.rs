//! The search beyond its depth, which goes on until the position is calm.

use super::alpha_beta::Window;
use super::ordering::{MoveClass, take_best};
use super::worker::{Halt, MAX_HEIGHT, Worker};
use crate::chess::board::{Board, Tag};

/// The longest run of kills that is followed beyond the depth.
const MAX_EXCHANGE: i32 = 10;
/// After this many, a kill must take back or take a King, or a crowded board would never calm down.
const OPEN_EXCHANGE: i32 = 4;
/// Once one exchange has taken this many nodes, each side only takes back, with its best unit.
const MAX_EXCHANGE_NODES: u64 = 200;

/// What a side is taken to lose with its King.
const KING_LOSS: i32 = 3000;
/// How much more than its victim a kill may turn out to be worth.
const KILL_MARGIN: i32 = 180;

impl Worker<'_> {
    /// Follows kills, and escapes of the King, until the position is calm enough to be judged.
    pub(super) fn quiesce(&mut self, height: usize, window: Window) -> Result<i32, Halt> {
        let budget = if self.is_swamped() {
            0
        } else {
            MAX_EXCHANGE_NODES
        };
        self.exchange(height, Window { depth: 0, ..window }, self.visited + budget)
    }

    /// From the node `narrows_at` on it follows a single line, so no board can make it explode.
    fn exchange(
        &mut self,
        height: usize,
        mut window: Window,
        narrows_at: u64,
    ) -> Result<i32, Halt> {
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        let guess = self.look(height);
        let is_hasty = self.is_hurried || self.control.weakness.careless;
        if height >= MAX_HEIGHT || window.depth <= -MAX_EXCHANGE || is_hasty {
            return Ok(guess);
        }
        let is_narrow = self.visited >= narrows_at;
        // One line is too few to find a King's escape, so it is taken to have one.
        let in_danger = self.memory.frames[height].in_danger && !is_narrow;
        // Standing still is no option for a side that would lose its King by it.
        let mut best_score = if in_danger { guess - KING_LOSS } else { guess };
        if best_score >= window.beta {
            return Ok(best_score);
        }
        let (mut sorter, candidates) = self.sorter(height);
        if in_danger {
            sorter.list_all(candidates)
        } else {
            sorter.list_gains(candidates)
        }

        let frame = &mut self.memory.frames[height];
        if is_narrow || window.depth <= -OPEN_EXCHANGE && !in_danger {
            let latest = frame.came_by.map(|choice| choice.to);
            let kings = frame.board.tagged(Tag::King);
            frame
                .candidates
                .retain(|it| Some(it.choice.to) == latest || kings.contains(it.choice.to));
        }

        let mut escapes = 0;
        while let Some(candidate) = take_best(&mut self.memory.frames[height].candidates) {
            window.alpha = window.alpha.max(best_score);
            if candidate.class == MoveClass::Reckless || escapes >= 2 && candidate.is_quiet() {
                break;
            }
            if !in_danger && guess + i32::from(candidate.gain) * 3 / 2 + KILL_MARGIN <= window.alpha
            {
                continue;
            }
            self.make(height, Some(candidate.choice))?;
            let score = -self.exchange(height + 1, window.reply(1), narrows_at)?;
            escapes += i32::from(score > guess - KING_LOSS / 3);
            best_score = best_score.max(score);
            if score >= window.beta || is_narrow {
                break;
            }
        }
        Ok(best_score)
    }
}
