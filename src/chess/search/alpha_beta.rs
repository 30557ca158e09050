//! The search below the root: principal variation search, with its reductions and pruning.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::ordering::{Candidate, MoveClass, take_best};
use super::score::{DECIDED, WIN};
use super::transpositions::{Bound, Key, StoredScore};
use super::worker::{Frame, Halt, MAX_HEIGHT, Memory, Worker};
use crate::chess::board::Board;
use crate::chess::{Choice, Move};

/// The most that one quiet ply is expected to change the score.
const SWING: i32 = 110;

/// How much shallower a late move is searched, by depth and by its place in the order.
static REDUCTIONS: LazyLock<[[u8; 64]; 64]> = LazyLock::new(|| {
    // Whole-number logarithms, in sixteenths, keep the search the same on every machine.
    let log = |n: usize| (n.max(1) as u128).pow(16).ilog2();
    std::array::from_fn(|depth| {
        std::array::from_fn(|tried| ((log(depth) * log(tried) + 900) / 1200) as u8)
    })
});

/// The window and the depth of one node.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
}

impl Window {
    /// The same question for the opponent, `plies` shallower.
    pub fn reply(self, plies: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth: self.depth - plies,
        }
    }

    /// Asks only whether the score is above `alpha`.
    pub fn narrowed(self) -> Self {
        Self {
            beta: self.alpha + 1,
            ..self
        }
    }

    fn is_wide(self) -> bool {
        self.beta > self.alpha + 1
    }

    fn stored(self, score: i32) -> StoredScore {
        let bound = match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        StoredScore {
            score,
            bound,
            depth: self.depth.max(0),
        }
    }
}

impl Worker<'_> {
    /// The score of the frame at `height`, for its mover.
    pub(super) fn search(&mut self, height: usize, mut window: Window) -> Result<i32, Halt> {
        if window.depth <= 0 || height >= MAX_HEIGHT {
            return self.quiesce(height, window);
        }
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        // No line from here can beat a quicker win that is already known.
        if window.alpha >= WIN - height as i32 - 1 {
            return Ok(window.alpha);
        }
        let key = Key::of(&self.memory.frames[height].board);
        let hint = self.table.probe(key, height);
        if let Some(found) = hint.stored
            && !window.is_wide()
            && found.depth >= window.depth
            && found.settles(window.alpha, window.beta)
        {
            return Ok(found.score);
        }

        let guess = self.look(height);
        if self.memory.frames[height].in_danger {
            // Where the Kings threaten each other in turn, the extensions must still run out.
            let is_near = height <= (2 * self.iteration as usize).min(MAX_HEIGHT / 3);
            window.depth +=
                i32::from(is_near && !self.is_swamped() && !self.control.weakness.careless);
        } else if !window.is_wide()
            && let Some(score) = self.cut_short(height, window, guess)?
        {
            return Ok(score);
        }
        // A node that was never worth storing is unlikely to be worth its full depth.
        window.depth -= i32::from(hint.best.is_none() && window.depth >= 4);

        let (score, best) = self.try_moves(height, window, hint.best)?;
        self.table
            .store(key, height, best.map(Move::from), window.stored(score));
        Ok(score)
    }

    /// Gives up on a node that is so good for its mover that even a pass would do.
    fn cut_short(
        &mut self,
        height: usize,
        window: Window,
        guess: i32,
    ) -> Result<Option<i32>, Halt> {
        let frame = &self.memory.frames[height];
        if window.beta.abs() >= DECIDED || guess < window.beta {
            return Ok(None);
        }
        if window.depth <= 6 && guess - SWING * window.depth >= window.beta {
            return Ok(Some(guess));
        }
        if window.depth < 2 || frame.came_by.is_none() || !frame.survey.has_champion {
            return Ok(None);
        }
        self.make(height, None)?;
        let shallower = 4 + window.depth / 4 + ((guess - window.beta) / (2 * SWING)).min(2);
        let score = -self.search(height + 1, window.reply(shallower))?;
        Ok((score >= window.beta).then_some(score.min(DECIDED - 1)))
    }

    fn try_moves(
        &mut self,
        height: usize,
        mut window: Window,
        hinted: Option<Move>,
    ) -> Result<(i32, Option<Choice>), Halt> {
        let hinted = hinted.and_then(|mv| self.judge(height).check(mv).ok().flatten());
        let mut first = hinted.map(|choice| self.sorter(height).0.rate(choice));
        let (mut best_score, mut best, mut tried, mut listed) = (-WIN, None, 0, false);
        let mut failures = ArrayVec::<Choice, 32>::new();
        loop {
            // The table's move often settles the node, and then no others need listing.
            if first.is_none() && !std::mem::replace(&mut listed, true) {
                let (mut sorter, candidates) = self.sorter(height);
                sorter.list_all(candidates);
                candidates.retain(|candidate| Some(candidate.choice) != hinted);
            }
            let candidates = &mut self.memory.frames[height].candidates;
            let Some(candidate) = first.take().or_else(|| take_best(candidates)) else {
                break;
            };
            if best_score > -DECIDED && self.prunes(height, window, &candidate, tried) {
                continue;
            }
            self.make(height, Some(candidate.choice))?;
            let score = match tried {
                0 => -self.search(height + 1, window.reply(1))?,
                _ => self.search_later(
                    height,
                    window,
                    self.reduction(height, window, &candidate, tried),
                )?,
            };
            tried += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best) = (score, Some(candidate.choice));
            }
            if score >= window.beta {
                self.learn(height, window.depth, &candidate, &failures);
                break;
            }
            if candidate.is_quiet() {
                _ = failures.try_push(candidate.choice);
            }
        }
        if tried == 0 {
            self.make(height, None)?;
            best_score = -self.search(height + 1, window.reply(1))?;
        }
        Ok((best_score, best))
    }

    /// Searches a move that has been made and is expected to fail, more fully each time it does not.
    pub(super) fn search_later(
        &mut self,
        height: usize,
        window: Window,
        reduction: i32,
    ) -> Result<i32, Halt> {
        let mut score = -self.search(height + 1, window.narrowed().reply(1 + reduction))?;
        if score > window.alpha && reduction > 0 {
            score = -self.search(height + 1, window.narrowed().reply(1))?;
        }
        if score > window.alpha && score < window.beta {
            score = -self.search(height + 1, window.reply(1))?;
        }
        Ok(score)
    }

    fn is_improving(&self, height: usize) -> bool {
        let frames = &self.memory.frames;
        height < 2 || frames[height].survey.score > frames[height - 2].survey.score
    }

    /// Whether a move is too unpromising to search. If the other quiet ones are too, it drops them.
    fn prunes(
        &mut self,
        height: usize,
        window: Window,
        candidate: &Candidate,
        tried: usize,
    ) -> bool {
        let depth = window.depth;
        let enough = (3 + depth * depth) / (2 - i32::from(self.is_improving(height)));
        let frame = &mut self.memory.frames[height];
        let is_hopeless = depth <= 6 && frame.survey.score + SWING * (depth + 1) <= window.alpha;
        match candidate.class {
            MoveClass::Reckless => true,
            _ if frame.in_danger => false,
            MoveClass::Gain | MoveClass::Refutation => false,
            MoveClass::Costly => depth <= 2,
            MoveClass::Exposed | MoveClass::Quiet if is_hopeless || tried as i32 > enough => {
                frame.candidates.retain(|other| !other.is_quiet());
                true
            }
            MoveClass::Exposed => depth <= 2,
            MoveClass::Quiet => false,
        }
    }

    pub(super) fn reduction(
        &self,
        height: usize,
        window: Window,
        candidate: &Candidate,
        tried: usize,
    ) -> i32 {
        let frame = &self.memory.frames[height];
        if window.depth < 3 || candidate.class == MoveClass::Gain || frame.in_danger {
            return 0;
        }
        let merit =
            self.memory
                .history
                .of(frame.board.to_move(), self.latest(height), candidate.choice);
        let reduction = i32::from(REDUCTIONS[(window.depth as usize).min(63)][tried.min(63)])
            + i32::from(!self.is_improving(height))
            + i32::from(candidate.class == MoveClass::Exposed)
            - i32::from(window.is_wide())
            - i32::from(candidate.class == MoveClass::Refutation)
            - merit / 5000;
        reduction.clamp(0, window.depth - 2)
    }

    /// Remembers a quiet move that settled its node, and those that failed before it.
    fn learn(&mut self, height: usize, depth: i32, winner: &Candidate, failures: &[Choice]) {
        if !winner.is_quiet() {
            return;
        }
        let (latest, reward) = (self.latest(height), (140 * depth - 60).min(1400));
        let Memory {
            frames, history, ..
        } = &mut *self.memory;
        let Frame {
            board, refutations, ..
        } = &mut frames[height];
        if refutations[0] != Some(winner.choice) {
            *refutations = [Some(winner.choice), refutations[0]];
        }
        history.reward(board.to_move(), latest, winner.choice, reward);
        for &failure in failures {
            history.reward(board.to_move(), latest, failure, -reward);
        }
    }
}
