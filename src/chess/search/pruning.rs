//! The nodes and moves that are searched less deeply, or not at all.

use std::sync::LazyLock;

use super::alpha_beta::Window;
use super::exchange::KING_LOSS;
use super::ordering::{Candidate, MoveClass, Wanted, take_best};
use super::score::DECIDED;
use super::transpositions::Hint;
use super::worker::{Halt, Worker};
use crate::chess::Move;
use crate::chess::board::Board;

/// The most that one quiet ply is expected to change the score.
const SWING: i32 = 80;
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

fn share(applies: bool, sixteenths: i32) -> i32 {
    i32::from(applies) * sixteenths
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
        if depth <= 3 && guess + SWING * (2 + 3 * depth) <= window.alpha {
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

    /// Gives up on a deep node if a kill beats its window by a wide margin in a shallow search.
    pub(super) fn cut_by_kill(
        &mut self,
        height: usize,
        window: Window,
        hint: Hint,
    ) -> Result<Option<i32>, Halt> {
        const PLIES_SAVED: i32 = 3;

        let margin = 3 * SWING - SWING / 2 * i32::from(self.is_improving(height));
        let test = Window {
            depth: window.depth - PLIES_SAVED,
            ..window.against(window.beta + margin)
        };
        let is_hopeless = hint.stored.is_some_and(|it| it.score < test.beta);
        if test.depth < 2 || is_hopeless || window.beta.abs() + margin >= DECIDED {
            return Ok(None);
        }
        let (sorter, candidates) = self.sorter(height);
        sorter.list_hits(candidates);
        let needed = test.beta - self.memory.frames[height].guess;
        while let Some(kill) =
            take_best(&mut self.memory.frames[height].candidates, MoveClass::Gain)
        {
            if kill.net_gain(self.appraiser(height)) < needed {
                continue;
            }
            self.make(height, Some(kill.choice))?;
            if -self.quiesce(height + 1, test.reply(1))? < test.beta {
                continue;
            }
            let score = -self.search(height + 1, test.reply(1))?;
            if score >= test.beta {
                let key = self.memory.frames[height].key;
                (self.table).store(key, height, Some(kill.choice.into()), test.stored(score));
                return Ok(Some(score - margin * i32::from(score < DECIDED)));
            }
        }
        Ok(None)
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
            && frame.guess + SWING * 7 / 8 * (3 + 2 * plies) / 2 <= alpha
            && alpha < DECIDED
    }

    /// Whether so many moves have failed that no quiet one is likely to do better.
    fn is_late(&self, height: usize, depth: i32, tried: usize) -> bool {
        let enough = (6 + depth * depth) / (2 - i32::from(self.is_improving(height)));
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
                return loss() - i32::from(candidate.gain) > SWING * 3 / 2 * plies;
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
        plies <= 3 && merit < -5000 * depth && !frame.glance.in_danger
            || candidate.is_exposed && loss() > SWING / 3 * plies * plies
    }

    /// Late moves deserve less if the stored move is a kill, and more on what was the main line.
    pub(super) fn haste(&self, height: usize, window: Window, hint: Hint) -> i32 {
        let board = &self.memory.frames[height].board;
        let enemies = board.side(board.to_move().other());
        let kills = matches!(hint.best, Some(Move::Act { to, .. }) if enemies.contains(to));
        let was_main = !window.is_wide() && hint.stored.is_some_and(|it| it.was_main);
        share(kills, 12) - share(was_main, PLY)
    }

    pub(super) fn reduction(
        &self,
        height: usize,
        window: Window,
        candidate: &Candidate,
        tried: usize,
    ) -> i32 {
        let is_gain = candidate.class == MoveClass::Gain;
        if window.depth < 3 || is_gain && window.is_wide() {
            return 0;
        }
        let frames = &self.memory.frames;
        let reduction = lateness(window.depth, tried)
            + frames[height].haste
            + share(height > 0 && frames[height + 1].cuts > 3, 10)
            + share(!self.is_improving(height), 8)
            + share(window.expects_cut, 16)
            + share(candidate.is_exposed && candidate.is_quiet(), 10)
            - share(window.is_wide(), PLY)
            - share(candidate.class != MoveClass::Quiet, PLY)
            - share(is_gain, PLY / 2)
            - share(candidate.is_sharp, 10)
            - share(frames[height].glance.in_danger, PLY)
            - i32::from(candidate.merit) / 320;
        (reduction / PLY).clamp(0, window.depth - 2)
    }
}
