//! The computer opponent: an alpha-beta search that plays the real rules on the flat board.

mod alpha_beta;
mod evaluation;
mod exchange;
mod glance;
mod history;
mod ordering;
#[cfg(test)]
mod ordering_tests;
#[cfg(test)]
mod play_tests;
mod preferences;
mod pruning;
mod quiescence;
mod review;
mod root;
mod score;
mod strength;
mod style;
#[cfg(test)]
mod tests;
mod transpositions;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bevy::platform::time::Instant;
use serde::{Deserialize, Serialize};

pub use evaluation::Samples;
pub use review::{Review, Severity, TurningPoint, appraise, review};
pub use score::Score;
pub use strength::Strength;
pub use style::Style;

use super::board::Board;
use super::rules::Rulebook;
use super::{Analysis, Catalogue, Move, Position};
use transpositions::TranspositionTable;
use worker::{Memory, Worker};

pub const MAX_DEPTH: u8 = 64;
pub const MAX_THREADS: usize = 64;
/// How far back it knows a position again.
const REMEMBERED_PLIES: u32 = 24;

/// A search ends at the first of these that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub threads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            time: None,
            threads: 1,
        }
    }
}

impl Limits {
    pub fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::default()
        }
    }

    pub fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::default()
        }
    }

    /// About the most nodes that they allow.
    fn max_nodes(self) -> u64 {
        const NODES_A_MILLISECOND: u64 = 800;

        let rate = NODES_A_MILLISECOND * self.threads as u64;
        let in_time = |time: Duration| (time.as_millis() as u64).saturating_mul(rate);
        let most = self.time.map(in_time).into_iter().chain(self.nodes).min();
        most.unwrap_or(u64::MAX)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestLine {
    pub best: Move,
    /// For the side to move.
    pub score: Score,
    /// The deepest iteration that was completed.
    pub depth: u8,
    /// The positions reached by making a move.
    pub nodes: u64,
    /// The play that it expects, starting with `best`.
    pub line: Vec<Move>,
}

/// The ways in which a search departs from its best.
#[derive(Clone, Copy, Debug, Default)]
struct Weakness {
    seed: u64,
    /// Each move is overrated by a random amount up to this, so that play is varied and fallible.
    noise: i32,
    /// It stops at its depth even in the middle of an exchange, and does not look for a loss there.
    careless: bool,
    style: Option<Style>,
}

/// What the threads of one search share.
struct Control<'a> {
    limits: Limits,
    weakness: Weakness,
    /// The moves that led to the root, oldest first.
    moves_so_far: &'a [Move],
    /// The hashes of positions that the game has lately been through.
    met: Vec<u64>,
    started: Instant,
    stop: &'a AtomicBool,
    /// Set when the first thread has finished.
    done: AtomicBool,
    nodes: AtomicU64,
}

impl<'a> Control<'a> {
    fn new(
        limits: Limits,
        weakness: Weakness,
        moves_so_far: &'a [Move],
        stop: &'a AtomicBool,
    ) -> Self {
        Self {
            limits,
            weakness,
            moves_so_far,
            met: Vec::new(),
            started: Instant::now(),
            stop,
            done: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        }
    }
}

/// It remembers what it has learnt, so keep one for a whole game. A fresh one on one thread, with
/// no limit of time, always gives the same line.
pub struct Computer {
    rules: Arc<Rulebook>,
    table: TranspositionTable,
    /// One for each thread.
    memories: Vec<Memory>,
    style: Option<Style>,
    /// The ply and hash of the latest positions that it has moved from and to.
    met: Vec<(u32, u64)>,
}

impl Computer {
    pub fn new(catalogue: &Arc<Catalogue>) -> Self {
        Self {
            rules: Arc::new(Rulebook::new(catalogue)),
            table: TranspositionTable::new(),
            memories: Vec::new(),
            style: None,
            met: Vec::new(),
        }
    }

    /// Gives it a way of playing, which [`Self::choose`] follows and [`Self::think`] does not.
    pub fn set_style(&mut self, style: Option<Style>) {
        self.style = style;
    }

    /// The best move that it finds, or `None` in a finished game. Setting `stop` ends it at once.
    pub fn think(
        &mut self,
        position: &Position,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Option<BestLine> {
        self.search(position, &[], limits, Weakness::default(), stop)
    }

    /// The move that a player of some strength makes. Another seed gives another game.
    ///
    /// `moves_so_far` are those of both sides, oldest first. They keep it from undoing its own work.
    pub fn choose(
        &mut self,
        position: &Position,
        moves_so_far: &[Move],
        strength: Strength,
        seed: u64,
        clock_left: Option<Duration>,
        stop: &AtomicBool,
    ) -> Option<BestLine> {
        self.search(
            position,
            moves_so_far,
            strength.limits(clock_left),
            strength.weakness(seed, self.style),
            stop,
        )
    }

    /// The best `count` moves, best first, each with its score and the play that follows. It hands
    /// them to `report` after every iteration, and works on one thread.
    pub fn think_aloud(
        &mut self,
        position: &Position,
        count: usize,
        limits: Limits,
        stop: &AtomicBool,
        report: impl FnMut(Vec<BestLine>),
    ) {
        let control = Control::new(limits, Weakness::default(), &[], stop);
        if let Some(root) = self.prepare(
            position,
            Limits {
                threads: 1,
                ..limits
            },
        ) {
            Worker::new(&root, &self.table, &control, &mut self.memories[0])
                .deepen_lines(count, report);
        }
    }

    /// Makes ready to search. `None` if there is no move to look for.
    fn prepare(&mut self, position: &Position, limits: Limits) -> Option<Analysis> {
        if position.outcome.is_some() || position.check(self.rules.catalogue()).is_err() {
            return None;
        }
        // Gluttony makes new move maps in every search, and hashes are made of their numbers.
        if self.rules.fullness() > 40 {
            *self = Self {
                style: self.style,
                ..Self::new(&self.rules.catalogue().clone())
            };
        }
        while self.memories.len() < limits.threads {
            self.memories.push(Memory::new(&self.rules));
        }
        self.table.start_search(limits.max_nodes());
        Some(Analysis::of_checked(&self.rules, position))
    }

    fn search(
        &mut self,
        position: &Position,
        moves_so_far: &[Move],
        limits: Limits,
        weakness: Weakness,
        stop: &AtomicBool,
    ) -> Option<BestLine> {
        let mut control = Control::new(limits, weakness, moves_so_far, stop);
        let threads = limits.threads.clamp(1, MAX_THREADS);
        let root = self.prepare(position, Limits { threads, ..limits })?;
        let recent = position.ply.saturating_sub(REMEMBERED_PLIES)..position.ply;
        self.met.retain(|(ply, _)| recent.contains(ply));
        control.met = self.met.iter().map(|&(_, hash)| hash).collect();
        let mut workers = self.memories[..threads]
            .iter_mut()
            .map(|memory| Worker::new(&root, &self.table, &control, memory));
        let mut leader = workers.next()?;
        // Helpers search the same root, and help only through the table that they share.
        let best_line = std::thread::scope(|scope| {
            for (number, mut helper) in (1..).zip(workers) {
                let help = move || helper.deepen(1 + number % 2);
                // With no more threads to be had, fewer will do.
                _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            let best_line = leader.deepen(1);
            control.done.store(true, Relaxed);
            best_line
        });
        let boards = [root.after(best_line.best).ok()?.board, root.board];
        self.met
            .extend(boards.map(|board| (board.ply(), board.hash())));
        Some(BestLine {
            nodes: control.nodes.load(Relaxed),
            ..best_line
        })
    }
}
