//! The search below the root: principal variation search, with its reductions and pruning.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::ordering::{Candidate, Sort, take_best};
use super::score::{DECIDED, WIN};
use super::table::{Bound, Finding, Key};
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
pub struct Probe {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
}

impl Probe {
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

    fn finding(self, score: i32) -> Finding {
        let bound = match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        Finding {
            score,
            bound,
            depth: self.depth.max(0),
        }
    }
}

impl Worker<'_> {
    /// The score of the frame at `height`, for its mover.
    pub(super) fn search(&mut self, height: usize, mut probe: Probe) -> Result<i32, Halt> {
        if probe.depth <= 0 || height >= MAX_HEIGHT {
            return self.quiesce(height, Probe { depth: 0, ..probe });
        }
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        // No line from here can beat a quicker win that is already known.
        if probe.alpha >= WIN - height as i32 - 1 {
            return Ok(probe.alpha);
        }
        let key = Key::of(&self.memory.frames[height].board);
        let hint = self.table.probe(key, height);
        if let Some(found) = hint.finding
            && !probe.is_wide()
            && found.depth >= probe.depth
            && found.settles(probe.alpha, probe.beta)
        {
            return Ok(found.score);
        }

        let guess = self.look(height);
        if self.memory.frames[height].in_danger {
            probe.depth += i32::from(height < MAX_HEIGHT / 3 && !self.control.temper.careless);
        } else if !probe.is_wide()
            && let Some(score) = self.cut_short(height, probe, guess)?
        {
            return Ok(score);
        }
        // A node that was never worth storing is unlikely to be worth its full depth.
        probe.depth -= i32::from(hint.best.is_none() && probe.depth >= 4);

        let (score, best) = self.try_moves(height, probe, hint.best)?;
        self.table
            .store(key, height, best.map(Move::from), probe.finding(score));
        Ok(score)
    }

    /// Gives up on a node that is so good for its mover that even a pass would do.
    fn cut_short(&mut self, height: usize, probe: Probe, guess: i32) -> Result<Option<i32>, Halt> {
        let frame = &self.memory.frames[height];
        if probe.beta.abs() >= DECIDED || guess < probe.beta {
            return Ok(None);
        }
        if probe.depth <= 6 && guess - SWING * probe.depth >= probe.beta {
            return Ok(Some(guess));
        }
        if probe.depth < 2 || frame.came_by.is_none() || !frame.survey.has_champion {
            return Ok(None);
        }
        self.make(height, None)?;
        let shallower = 4 + probe.depth / 4 + ((guess - probe.beta) / (2 * SWING)).min(2);
        let score = -self.search(height + 1, probe.reply(shallower))?;
        Ok((score >= probe.beta).then_some(score.min(DECIDED - 1)))
    }

    fn try_moves(
        &mut self,
        height: usize,
        mut probe: Probe,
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
            if best_score > -DECIDED && self.prunes(height, probe, &candidate, tried) {
                continue;
            }
            self.make(height, Some(candidate.choice))?;
            let score = match tried {
                0 => -self.search(height + 1, probe.reply(1))?,
                _ => self.search_later(
                    height,
                    probe,
                    self.reduction(height, probe, &candidate, tried),
                )?,
            };
            tried += 1;
            best_score = best_score.max(score);
            if score > probe.alpha {
                (probe.alpha, best) = (score, Some(candidate.choice));
            }
            if score >= probe.beta {
                self.learn(height, probe.depth, &candidate, &failures);
                break;
            }
            if candidate.is_quiet() {
                _ = failures.try_push(candidate.choice);
            }
        }
        if tried == 0 {
            self.make(height, None)?;
            best_score = -self.search(height + 1, probe.reply(1))?;
        }
        Ok((best_score, best))
    }

    /// Searches a move that has been made and is expected to fail, more fully each time it does not.
    pub(super) fn search_later(
        &mut self,
        height: usize,
        probe: Probe,
        reduction: i32,
    ) -> Result<i32, Halt> {
        let mut score = -self.search(height + 1, probe.narrowed().reply(1 + reduction))?;
        if score > probe.alpha && reduction > 0 {
            score = -self.search(height + 1, probe.narrowed().reply(1))?;
        }
        if score > probe.alpha && score < probe.beta {
            score = -self.search(height + 1, probe.reply(1))?;
        }
        Ok(score)
    }

    fn is_improving(&self, height: usize) -> bool {
        let frames = &self.memory.frames;
        height < 2 || frames[height].survey.score > frames[height - 2].survey.score
    }

    /// Whether a move is too unpromising to search. If the other quiet ones are too, it drops them.
    fn prunes(&mut self, height: usize, probe: Probe, candidate: &Candidate, tried: usize) -> bool {
        let depth = probe.depth;
        let enough = (3 + depth * depth) / (2 - i32::from(self.is_improving(height)));
        let frame = &mut self.memory.frames[height];
        let is_hopeless = depth <= 6 && frame.survey.score + SWING * (depth + 1) <= probe.alpha;
        match candidate.sort {
            Sort::Reckless => true,
            _ if frame.in_danger => false,
            Sort::Gain | Sort::Refutation => false,
            Sort::Costly => depth <= 2,
            Sort::Exposed | Sort::Quiet if is_hopeless || tried as i32 > enough => {
                frame.candidates.retain(|other| !other.is_quiet());
                true
            }
            Sort::Exposed => depth <= 2,
            Sort::Quiet => false,
        }
    }

    pub(super) fn reduction(
        &self,
        height: usize,
        probe: Probe,
        candidate: &Candidate,
        tried: usize,
    ) -> i32 {
        let frame = &self.memory.frames[height];
        if probe.depth < 3 || candidate.sort == Sort::Gain || frame.in_danger {
            return 0;
        }
        let merit =
            self.memory
                .history
                .of(frame.board.to_move(), self.lead(height), candidate.choice);
        let reduction = i32::from(REDUCTIONS[(probe.depth as usize).min(63)][tried.min(63)])
            + i32::from(!self.is_improving(height))
            + i32::from(candidate.sort == Sort::Exposed)
            - i32::from(probe.is_wide())
            - i32::from(candidate.sort == Sort::Refutation)
            - merit / 5000;
        reduction.clamp(0, probe.depth - 2)
    }

    /// Remembers a quiet move that settled its node, and those that failed before it.
    fn learn(&mut self, height: usize, depth: i32, winner: &Candidate, failures: &[Choice]) {
        if !winner.is_quiet() {
            return;
        }
        let (lead, reward) = (self.lead(height), (140 * depth - 60).min(1400));
        let Memory {
            frames, history, ..
        } = &mut *self.memory;
        let Frame {
            board, refutations, ..
        } = &mut frames[height];
        if refutations[0] != Some(winner.choice) {
            *refutations = [Some(winner.choice), refutations[0]];
        }
        history.reward(board.to_move(), lead, winner.choice, reward);
        for &failure in failures {
            history.reward(board.to_move(), lead, failure, -reward);
        }
    }
}
