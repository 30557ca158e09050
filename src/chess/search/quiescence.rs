//! The search beyond its depth, which goes on until the position is calm.

use super::alpha_beta::Window;
use super::exchange::KING_LOSS;
use super::ordering::{MoveClass, Wanted, is_fair, take_best};
use super::worker::{Frame, Halt, MAX_HEIGHT, Worker};
use crate::chess::Move;
use crate::chess::board::{Board, Tag};

/// The longest run of kills that is followed beyond the depth.
const MAX_EXCHANGE: i32 = 10;
/// After this many, a kill must take back or take a King, or a crowded board would never calm down.
const OPEN_EXCHANGE: i32 = 4;
/// Once one exchange has taken this many nodes, each side only takes back, with its best unit.
const MAX_EXCHANGE_NODES: u64 = 200;

/// The quiet checks that are tried where an exchange begins. Most fantasy games turn on one.
const MAX_CHECKS: i32 = 3;
/// Against a cornered King they are tried for this many plies more.
const CORNERED_PLIES: i32 = 2;
/// How much more than its victim a kill may turn out to be worth.
const KILL_MARGIN: i32 = 180;
/// The same for a whole exchange.
const EXCHANGE_MARGIN: i32 = 280;
/// One quiet escape that costs no more than this is enough to judge a position by.
const ESCAPE_MARGIN: i32 = 260;

impl Worker<'_> {
    /// Follows kills, checks and escapes of the King, until the position is calm enough to be judged.
    pub(super) fn quiesce(&mut self, height: usize, window: Window) -> Result<i32, Halt> {
        let budget = if self.is_swamped() {
            0
        } else {
            MAX_EXCHANGE_NODES
        };
        self.exchange(height, Window { depth: 0, ..window }, self.visited + budget)
    }

    /// From the node `narrows_at` on it follows a single line, so no board can make it explode.
    fn exchange(&mut self, height: usize, window: Window, narrows_at: u64) -> Result<i32, Halt> {
        if let Some(score) = self.ending(height) {
            return Ok(score);
        }
        let is_hasty = self.is_hurried || self.control.weakness.careless;
        if height >= MAX_HEIGHT || window.depth <= -MAX_EXCHANGE || is_hasty {
            return Ok(self.look(height));
        }
        let key = self.memory.frames[height].key;
        let hint = self.table.probe(key, height);
        if let Some(found) = hint.stored
            && !window.is_wide()
            && found.settles(window.alpha, window.beta)
        {
            return Ok(found.score);
        }
        let guess = self.look(height);
        let standing = if window.is_wide() {
            guess
        } else {
            hint.refine(guess)
        };
        let (score, best) = self.try_kills(height, window, standing, narrows_at)?;
        if !self.is_hurried && score != standing {
            self.table.store(key, height, best, window.stored(score));
        }
        Ok(score)
    }

    fn try_kills(
        &mut self,
        height: usize,
        mut window: Window,
        guess: i32,
        narrows_at: u64,
    ) -> Result<(i32, Option<Move>), Halt> {
        let is_narrow = self.visited >= narrows_at;
        // One line is too few to find a King's escape, so it is taken to have one.
        let in_danger = self.memory.frames[height].glance.in_danger && !is_narrow;
        // Standing still is no option for a side that would lose its King by it.
        let mut best_score = if in_danger { guess - KING_LOSS } else { guess };
        if best_score >= window.beta {
            return Ok((best_score, None));
        }
        // The lower levels search no deeper than this, and are meant to miss checks.
        let is_deep = self.iteration > 1 && self.last_depth() > 2;
        let Frame { board, survey, .. } = self.survey(height);
        let enemy = survey.camp(board.to_move().other());
        let may_check = enemy.can_be_checked && window.depth == 0
            || enemy.is_cornered && window.depth >= -CORNERED_PLIES;
        let mut checks_left = MAX_CHECKS * i32::from(may_check && is_deep && !is_narrow);
        let (sorter, candidates) = self.sorter(height);
        sorter.list_hits(candidates);
        if in_danger {
            sorter.add_rest(candidates, Wanted::Escapes);
        } else if checks_left > 0 {
            sorter.add_rest(candidates, Wanted::Checks);
        }

        let frame = &mut self.memory.frames[height];
        if is_narrow || window.depth <= -OPEN_EXCHANGE && !in_danger {
            let latest = frame.came_by.map(|choice| choice.to);
            let kings = frame.board.tagged(Tag::King);
            frame
                .candidates
                .retain(|it| Some(it.choice.to) == latest || kings.contains(it.choice.to));
        }

        let mut least = match () {
            () if in_danger => MoveClass::Costly,
            () if checks_left > 0 => MoveClass::Quiet,
            () => MoveClass::Gain,
        };
        let mut best = None;
        while let Some(candidate) = take_best(&mut self.memory.frames[height].candidates, least) {
            window.alpha = window.alpha.max(best_score);
            if !in_danger && candidate.is_quiet() {
                if !candidate.is_check || checks_left == 0 {
                    continue;
                }
                checks_left -= 1;
            }
            let hope = guess + i32::from(candidate.gain) * 5 / 4 + KILL_MARGIN;
            let is_forcing = in_danger || (candidate.is_check && is_deep);
            if !is_forcing && hope <= window.alpha {
                best_score = best_score.max(hope);
                continue;
            }
            if !in_danger && !candidate.is_quiet() {
                let net_gain = candidate.net_gain(self.appraiser(height));
                let hope = guess + net_gain * 5 / 4 + EXCHANGE_MARGIN;
                if !is_fair(net_gain) {
                    continue;
                } else if !is_forcing && hope <= window.alpha {
                    best_score = best_score.max(hope);
                    continue;
                }
            }
            self.make(height, Some(candidate.choice))?;
            let score = -self.exchange(height + 1, window.reply(1), narrows_at)?;
            if score > window.alpha {
                best = Some(candidate.choice.into());
            }
            best_score = best_score.max(score);
            if score >= window.beta || is_narrow {
                break;
            }
            if in_danger && candidate.is_quiet() && score > guess - ESCAPE_MARGIN {
                least = MoveClass::Gain;
            }
        }
        Ok((best_score, best))
    }
}
