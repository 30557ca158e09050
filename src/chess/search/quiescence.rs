//! The search beyond its depth, which goes on until the position is calm.

use super::alpha_beta::Probe;
use super::ordering::{Sort, take_best};
use super::worker::{Halt, MAX_HEIGHT, Worker};
use crate::chess::board::{Board, Tag};

/// The longest run of kills that is followed beyond the depth.
const MAX_EXCHANGE: i32 = 10;
/// After this many, a kill must take back or take a King, or a crowded board would never calm down.
const OPEN_EXCHANGE: i32 = 4;

/// What a side is taken to lose with its King.
const KING_LOSS: i32 = 3000;
/// How much more than its victim a kill may turn out to be worth.
const KILL_MARGIN: i32 = 180;

impl Worker<'_> {
    /// Follows kills, and escapes of the King, until the position is calm enough to be judged.
    pub(super) fn quiesce(&mut self, height: usize, mut probe: Probe) -> Result<i32, Halt> {
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        let guess = self.look(height);
        let is_hasty = self.is_hurried || self.control.temper.careless;
        if height >= MAX_HEIGHT || probe.depth <= -MAX_EXCHANGE || is_hasty {
            return Ok(guess);
        }
        let in_danger = self.memory.frames[height].in_danger;
        // Standing still is no option for a side that would lose its King by it.
        let mut best_score = if in_danger { guess - KING_LOSS } else { guess };
        if best_score >= probe.beta {
            return Ok(best_score);
        }
        let (mut sorter, candidates) = self.sorter(height);
        if in_danger {
            sorter.list_all(candidates)
        } else {
            sorter.list_gains(candidates)
        }

        let frame = &mut self.memory.frames[height];
        if probe.depth <= -OPEN_EXCHANGE && !in_danger {
            let latest = frame.came_by.map(|choice| choice.to);
            let kings = frame.board.tagged(Tag::King);
            frame
                .candidates
                .retain(|it| Some(it.choice.to) == latest || kings.contains(it.choice.to));
        }

        let mut escapes = 0;
        while let Some(candidate) = take_best(&mut self.memory.frames[height].candidates) {
            probe.alpha = probe.alpha.max(best_score);
            if candidate.sort == Sort::Reckless || escapes >= 2 && candidate.is_quiet() {
                break;
            }
            if !in_danger && guess + i32::from(candidate.gain) * 3 / 2 + KILL_MARGIN <= probe.alpha
            {
                continue;
            }
            self.make(height, Some(candidate.choice))?;
            let score = -self.quiesce(height + 1, probe.reply(1))?;
            escapes += i32::from(score > guess - KING_LOSS / 3);
            best_score = best_score.max(score);
            if score >= probe.beta {
                break;
            }
        }
        Ok(best_score)
    }
}
