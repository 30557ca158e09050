//! The search below the root: principal variation search, with its extensions.

use arrayvec::ArrayVec;

use super::history::Entries;
use super::ordering::{Candidate, MoveClass, Wanted, take_best};
use super::score::{DECIDED, WIN};
use super::transpositions::{Bound, Hint, StoredScore};
use super::worker::{Halt, MAX_HEIGHT, Worker};
use crate::chess::{Choice, Move};

/// From this depth, a stored move is tested for being the only good one.
const SINGULAR_DEPTH: i32 = 5;
/// If no other comes within this much more of it, it is extended twice.
const OUTSTANDING: i32 = 30;
/// A reduced move that beats the best so far by the first is searched again less deeply, and one
/// that beats it by the second more deeply.
const NARROW_WIN: i32 = 12;
const CLEAR_WIN: i32 = 90;
/// About what the evaluation falls by when the turn passes to the other side.
const TURN_WORTH: i32 = 50;

/// The window and the depth of one node.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: i32,
    pub beta: i32,
    pub depth: i32,
    /// Whether one of its first moves is expected to reach `beta`.
    pub expects_cut: bool,
}

impl Window {
    /// The same question for the opponent, `plies` shallower.
    pub fn reply(self, plies: i32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth: self.depth - plies,
            expects_cut: !self.expects_cut && !self.is_wide(),
        }
    }

    /// Asks only whether the score is above `alpha`.
    pub fn narrowed(self) -> Self {
        self.against(self.alpha + 1)
    }

    /// Asks only whether the score is at least `bar`.
    pub fn against(self, bar: i32) -> Self {
        Self {
            alpha: bar - 1,
            beta: bar,
            ..self
        }
    }

    pub fn is_wide(self) -> bool {
        self.beta > self.alpha + 1
    }

    pub fn stored(self, score: i32) -> StoredScore {
        let bound = match score {
            _ if score >= self.beta => Bound::AtLeast,
            _ if score <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        StoredScore {
            score,
            bound,
            depth: self.depth.max(0),
            was_main: self.is_wide() && self.depth > 0,
        }
    }
}

/// The move that the table has for a node.
#[derive(Clone, Copy)]
enum Favourite {
    None,
    /// It is tried first, and so many plies deeper.
    First(Choice, i32),
    Barred(Choice),
}

/// Moves are listed only when those before them have failed to settle the node.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Favourite,
    Unlisted,
    Gains,
    Rest,
}

impl Worker<'_> {
    /// The score of the frame at `height`, for its mover.
    pub(super) fn search(&mut self, height: usize, mut window: Window) -> Result<i32, Halt> {
        if self.goes_round(height) {
            return Ok(0);
        }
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
        let key = self.memory.frames[height].key;
        let hint = self.table.probe(key, height);
        if let Some(found) = hint.stored
            && !window.is_wide()
            && found.depth >= window.depth
            && found.settles(window.alpha, window.beta)
        {
            return Ok(found.score);
        }

        let (guess, asked) = (self.look(height), window);
        self.memory.frames[height + 1].refutations = [None; 2];
        self.memory.frames[height + 2].cuts = 0;
        if self.memory.frames[height].glance.in_danger {
            window.depth += i32::from(self.may_extend(height));
        } else if !window.is_wide() {
            if let Some(score) = self.cut_short(height, window, hint.refine(guess))? {
                return Ok(score);
            }
            if let Some(score) = self.cut_by_kill(height, window, hint)? {
                return Ok(score);
            }
        }
        self.memory.frames[height].haste = self.haste(height, window, hint);
        let hinted = hint.best.and_then(|mv| self.judge(height).check(mv).ok()?);
        let favourite = match hinted {
            Some(choice) => match self.weigh_favourite(height, window, hint, choice)? {
                Ok(extension) => Favourite::First(choice, extension),
                Err(score) => return Ok(score),
            },
            None => {
                // A node that was never worth storing is unlikely to be worth its full depth.
                window.depth -= i32::from(window.depth >= 4);
                Favourite::None
            }
        };

        let (score, best) = self.try_moves(height, window, favourite)?;
        let stored = asked.stored(score);
        self.table
            .store(key, height, best.map(|it| Move::from(it.choice)), stored);
        let frame = &self.memory.frames[height];
        if !frame.glance.in_danger
            && best.is_none_or(|best| best.is_quiet())
            && stored.settles(guess, guess)
            && score.abs() < DECIDED
        {
            let (likeness, error) = (frame.glance.likeness, score - guess);
            (self.memory.corrections).learn(likeness, frame.rows, error, window.depth);
        }
        Ok(score)
    }

    /// Where the Kings threaten each other in turn, the extensions must still run out.
    fn may_extend(&self, height: usize) -> bool {
        height <= (2 * self.iteration as usize).min(MAX_HEIGHT / 2)
            && !self.is_swamped()
            && !self.control.weakness.careless
    }

    /// The plies to add to a stored move, by whether any other comes near it. If another settles the
    /// node as well, the error is its score.
    fn weigh_favourite(
        &mut self,
        height: usize,
        window: Window,
        hint: Hint,
        choice: Choice,
    ) -> Result<Result<i32, i32>, Halt> {
        let is_telling = |it: &StoredScore| {
            it.bound != Bound::AtMost && it.depth + 3 >= window.depth && it.score.abs() < DECIDED
        };
        let stored = hint.stored.filter(is_telling);
        let Some(stored) =
            stored.filter(|_| window.depth >= SINGULAR_DEPTH && self.may_extend(height))
        else {
            return Ok(Ok(0));
        };
        let bar = stored.score - 2 * window.depth;
        let test = Window {
            depth: (window.depth - 1) / 2,
            ..window.against(bar)
        };
        let (rival, _) = self.try_moves(height, test, Favourite::Barred(choice))?;
        let is_near_root = height as i32 <= self.iteration;
        Ok(match () {
            () if rival < bar - OUTSTANDING && !window.is_wide() && is_near_root => Ok(2),
            () if rival < bar => Ok(1),
            () if bar >= window.beta => Err(bar),
            () if stored.score >= window.beta && !window.is_wide() => Ok(-2),
            () => Ok(-i32::from(window.expects_cut)),
        })
    }

    #[inline]
    fn next_move(
        &mut self,
        height: usize,
        stage: &mut Stage,
        favourite: Favourite,
        wanted: Wanted,
    ) -> Option<Candidate> {
        let (sorter, candidates) = self.sorter(height);
        loop {
            let next = match *stage {
                Stage::Favourite => {
                    *stage = Stage::Unlisted;
                    match favourite {
                        Favourite::First(choice, _) => return Some(sorter.rate(choice)),
                        _ => continue,
                    }
                }
                Stage::Unlisted => {
                    *stage = Stage::Gains;
                    sorter.list_hits(candidates);
                    continue;
                }
                Stage::Gains => sorter.take_sound_gain(candidates),
                Stage::Rest => Some(take_best(candidates, MoveClass::Reckless)?),
            };
            match (next, favourite) {
                (Some(next), Favourite::First(known, _) | Favourite::Barred(known))
                    if next.choice == known => {}
                (Some(next), _) => return Some(next),
                (None, _) => {
                    *stage = Stage::Rest;
                    sorter.add_rest(candidates, wanted);
                }
            }
        }
    }

    fn try_moves(
        &mut self,
        height: usize,
        mut window: Window,
        favourite: Favourite,
    ) -> Result<(i32, Option<Candidate>), Halt> {
        let (mut best_score, mut best, mut tried) = (-WIN, None, 0);
        let (mut stage, mut wanted) = (Stage::Favourite, Wanted::All);
        let mut failures = ArrayVec::<(Entries, bool), 32>::new();
        while let Some(candidate) = self.next_move(height, &mut stage, favourite, wanted) {
            if best_score > -DECIDED && self.prunes(height, window, &candidate, tried, best_score) {
                continue;
            }
            let entries = self.sorter(height).0.entries(&candidate);
            self.make(height, Some(candidate.choice))?;
            let score = match (tried, favourite) {
                (0, Favourite::First(_, plies)) => {
                    -self.search(height + 1, window.reply(1 - plies))?
                }
                (0, _) => -self.search(height + 1, window.reply(1))?,
                _ => {
                    let reduction = self.reduction(height, window, &candidate, tried);
                    self.search_later(height, window, reduction, best_score)?
                }
            };
            tried += 1;
            if candidate.is_quiet() {
                self.note_first_impression(height, entries);
            }
            best_score = best_score.max(score);
            if score >= window.beta {
                let frame = &mut self.memory.frames[height];
                frame.cuts += 1;
                // A move that does what the evaluation did not foresee has more to teach.
                let depth = window.depth + i32::from(frame.guess <= window.alpha);
                self.learn(height, depth, &candidate, entries, &failures);
                return Ok((score, Some(candidate)));
            }
            if score > window.alpha {
                (window.alpha, best) = (score, Some(candidate));
            } else {
                _ = failures.try_push((entries, candidate.is_quiet()));
            }
            if best_score > -DECIDED && stage != Stage::Rest {
                wanted = self.wanted(height, window, tried, best_score);
            }
        }
        if let Some(best) = &best {
            let entries = self.sorter(height).0.entries(best);
            self.learn(height, window.depth, best, entries, &failures);
        }
        if tried == 0 && !matches!(favourite, Favourite::Barred(_)) {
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
        best_score: i32,
    ) -> Result<i32, Halt> {
        let mut glance = window.narrowed().reply(1 + reduction);
        glance.expects_cut |= reduction > 0;
        let mut score = -self.search(height + 1, glance)?;
        if score > window.alpha && reduction > 0 {
            let plies = match score - best_score {
                ..NARROW_WIN => 2,
                CLEAR_WIN.. if self.may_extend(height) => 0,
                _ => 1,
            };
            if plies <= reduction {
                score = -self.search(height + 1, window.narrowed().reply(plies))?;
            }
        }
        if score > window.alpha && score < window.beta {
            score = -self.search(height + 1, window.reply(1))?;
        }
        Ok(score)
    }

    /// Remembers how a quiet move changed the evaluation, which tells of it long before a cut does.
    #[inline]
    fn note_first_impression(&mut self, height: usize, entries: Entries) {
        if let [before, after, ..] = &self.memory.frames[height..]
            && after.is_looked_at
            && !before.glance.in_danger
            && !after.glance.in_danger
        {
            let gain = TURN_WORTH - after.guess - before.guess;
            let reward = (6 * gain).clamp(-600, 600);
            self.memory.history.reward_squares(entries, reward);
        }
    }

    /// Remembers a node's best move, and those that failed. Each has whether it was quiet.
    fn learn(
        &mut self,
        height: usize,
        depth: i32,
        winner: &Candidate,
        entries: Entries,
        failures: &[(Entries, bool)],
    ) {
        let (history, reward) = (&mut self.memory.history, (170 * depth - 70).min(1300));
        history.reward(entries, reward);
        for &(failure, is_quiet) in failures {
            if winner.is_quiet() || !is_quiet {
                history.reward(failure, -reward);
            }
        }
        let refutations = &mut self.memory.frames[height].refutations;
        if winner.is_quiet() && refutations[0] != Some(winner.choice) {
            *refutations = [Some(winner.choice), refutations[0]];
        }
    }
}
