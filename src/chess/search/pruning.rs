//! The nodes and moves that are searched less deeply, or not at all.

use std::sync::LazyLock;

use super::alpha_beta::Window;
use super::exchange::KING_LOSS;
use super::ordering::{Candidate, MoveClass, Wanted};
use super::score::DECIDED;
use super::worker::{Halt, Worker};

/// The most that one quiet ply is expected to change the score.
const SWING: i32 = 90;
/// No margin is trusted over more plies than this.
const MAX_PRUNED_DEPTH: i32 = 7;
/// Reductions are worked out in sixteenths of a ply.
const PLY: i32 = 16;

/// How much shallower a late move is searched, by depth and by its place in the order.
static REDUCTIONS: LazyLock<[[u8; 64]; 64]> = LazyLock::new(|| {
    // Whole-number logarithms, in sixteenths, keep the search the same on every machine.
    let logs: [u32; 64] = std::array::from_fn(|n| (n.max(1) as u128).pow(16).ilog2());
    logs.map(|depth| logs.map(|tried| (depth * tried / 75 + 12) as u8))
});

fn lateness(depth: i32, tried: usize) -> i32 {
    REDUCTIONS[(depth as usize).min(63)][tried.min(63)].into()
}

impl Worker<'_> {
    /// Gives up on a node that is beyond hope for its mover, or so good that even a pass would do.
    pub(super) fn cut_short(
        &mut self,
        height: usize,
        window: Window,
        guess: i32,
    ) -> Result<Option<i32>, Halt> {
        let depth = window.depth;
        if window.beta.abs() >= DECIDED {
            return Ok(None);
        }
        if depth <= 3 && guess + SWING * (2 + 2 * depth) <= window.alpha {
            let score = self.quiesce(height, window)?;
            return Ok((score <= window.alpha).then_some(score));
        }
        if guess < window.beta {
            return Ok(None);
        }
        let frame = &self.memory.frames[height];
        let margin = SWING * depth - SWING * 2 / 3 * i32::from(self.is_improving(height));
        // No lead is safe while one move may trap the King.
        let is_safe = !frame.glance.is_cornered || depth == 1;
        if depth <= MAX_PRUNED_DEPTH && is_safe && guess - margin >= window.beta {
            return Ok(Some(guess.midpoint(window.beta)));
        }
        if depth < 2 || frame.came_by.is_none() || !frame.glance.has_champion {
            return Ok(None);
        }
        self.make(height, None)?;
        let shallower = 4 + depth / 3 + ((guess - window.beta) / (2 * SWING)).min(3);
        let score = -self.search(height + 1, window.reply(shallower))?;
        Ok((score >= window.beta).then_some(if score < DECIDED { score } else { window.beta }))
    }

    fn is_improving(&self, height: usize) -> bool {
        let frames = &self.memory.frames;
        height < 2
            || frames[height - 2].glance.in_danger
            || frames[height].guess > frames[height - 2].guess
    }

    /// Whether no ordinary quiet move can lift a node to `alpha`, with so many plies after it.
    fn is_futile(&self, height: usize, alpha: i32, plies: i32) -> bool {
        let frame = &self.memory.frames[height];
        !frame.glance.in_danger
            && plies <= MAX_PRUNED_DEPTH
            && frame.guess + SWING * (3 + 2 * plies) / 2 <= alpha
            && alpha < DECIDED
    }

    /// Whether so many moves have failed that no quiet one is likely to do better.
    fn is_late(&self, height: usize, depth: i32, tried: usize) -> bool {
        let enough = (3 + depth * depth) / (2 - i32::from(self.is_improving(height)));
        tried as i32 > enough && !self.memory.frames[height].glance.in_danger
    }

    /// Whether the best move so far loses the King or as much, so that any other is worth a look.
    fn is_desperate(&self, height: usize, best_score: i32) -> bool {
        best_score < self.memory.frames[height].guess - KING_LOSS / 3
    }

    /// The quiet moves that would not all be pruned.
    pub(super) fn wanted(
        &self,
        height: usize,
        window: Window,
        tried: usize,
        best_score: i32,
    ) -> Wanted {
        let is_lost_cause = self.is_late(height, window.depth, tried)
            || self.is_futile(height, window.alpha, window.depth - 1);
        if is_lost_cause && !self.is_desperate(height, best_score) {
            Wanted::Checks
        } else {
            Wanted::All
        }
    }

    /// Whether a move is too unpromising to search. If the other quiet ones are too, it drops them.
    pub(super) fn prunes(
        &mut self,
        height: usize,
        window: Window,
        candidate: &Candidate,
        tried: usize,
        best_score: i32,
    ) -> bool {
        let (depth, frame) = (window.depth, &self.memory.frames[height]);
        let loss = || self.appraiser(height).loss(candidate.choice);
        let is_desperate = self.is_desperate(height, best_score);
        match candidate.class {
            // A side whose King is lost whatever it does may as well take something.
            MoveClass::Reckless => return candidate.is_quiet() || !is_desperate,
            MoveClass::Gain => return false,
            _ if is_desperate || candidate.is_check && candidate.is_quiet() => return false,
            // An exchange knows little of passives, so the main line does not trust it.
            MoveClass::Costly if window.is_wide() => return false,
            MoveClass::Costly => {
                let plies = depth + 2 * i32::from(candidate.is_check);
                return loss() - i32::from(candidate.gain) > SWING * plies;
            }
            MoveClass::Quiet | MoveClass::Refutation => {}
        }
        let merit = i32::from(candidate.merit);
        let plies = (depth - 1 - lateness(depth, tried) / PLY + merit / 6000).max(0);
        let is_late = self.is_late(height, depth, tried);
        if is_late || !candidate.is_sharp && self.is_futile(height, window.alpha, plies) {
            let candidates = &mut self.memory.frames[height].candidates;
            candidates
                .retain(|other| !other.is_quiet() || other.is_check || other.is_sharp && !is_late);
            return true;
        }
        plies <= 3 && merit < -2500 * depth && !frame.glance.in_danger
            || candidate.is_exposed && loss() > SWING / 4 * plies * plies
    }

    pub(super) fn reduction(
        &self,
        height: usize,
        window: Window,
        candidate: &Candidate,
        tried: usize,
    ) -> i32 {
        if window.depth < 3 || candidate.class == MoveClass::Gain {
            return 0;
        }
        let share = |applies: bool, sixteenths: i32| i32::from(applies) * sixteenths;
        let reduction = lateness(window.depth, tried)
            + share(!self.is_improving(height), 10)
            + share(window.expects_cut, 20)
            + share(candidate.is_exposed && candidate.is_quiet(), 10)
            - share(window.is_wide(), PLY)
            - share(candidate.class != MoveClass::Quiet, PLY)
            - share(candidate.is_sharp, PLY)
            - share(self.memory.frames[height].glance.in_danger, PLY)
            - i32::from(candidate.merit) / 400;
        (reduction / PLY).clamp(0, window.depth - 2)
    }
}
