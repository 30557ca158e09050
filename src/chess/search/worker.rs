//! What one thread of a search works with: its line of boards, its limits and what it has learnt.

use std::sync::atomic::Ordering::Relaxed;

use super::Control;
use super::evaluation::{Survey, survey};
use super::ordering::{Candidate, History, LatestMoves, Sorter};
use super::profile::ProfileCache;
use super::score::Score;
use super::transpositions::TranspositionTable;
use crate::chess::board::{Board, Calendar, Flat};
use crate::chess::rules::{Judge, Rulebook};
use crate::chess::{Analysis, Choice, Squares};

/// The furthest from the root that any line goes.
pub const MAX_HEIGHT: usize = 96;
/// The clock and the other threads are consulted once in this many nodes.
const BATCH: u64 = 256;
/// A search that needs more nodes than this to reach depth 2 has a crowded board, and cuts corners.
const MAX_EARLY_NODES: u64 = 15_000;

/// One ply of the line being searched.
pub struct Frame {
    pub board: Flat,
    /// The move that led here.
    pub came_by: Option<Choice>,
    pub survey: Survey,
    pub in_danger: bool,
    pub candidates: Vec<Candidate>,
    pub refutations: [Option<Choice>; 2],
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub frames: Vec<Frame>,
    pub profiles: ProfileCache,
    pub history: History,
}

impl Memory {
    pub fn new(rules: &Rulebook) -> Self {
        let frame = || Frame {
            board: Flat::empty(),
            came_by: None,
            survey: Survey::default(),
            in_danger: false,
            candidates: Vec::new(),
            refutations: [None; 2],
        };
        Self {
            frames: std::iter::repeat_with(frame).take(MAX_HEIGHT + 1).collect(),
            profiles: ProfileCache::new(rules),
            history: History::new(),
        }
    }
}

/// The search has reached a limit, and the scores on its way back mean nothing.
pub struct Halt;

pub struct Worker<'a> {
    pub rules: &'a Rulebook,
    pub table: &'a TranspositionTable,
    pub control: &'a Control<'a>,
    pub memory: &'a mut Memory,
    /// Nodes that the shared count does not have yet.
    uncounted: u64,
    /// Every node of this thread's search.
    pub visited: u64,
    /// The depth that it is searching to.
    pub iteration: i32,
    pub completed_depth: u8,
    /// It goes on past its limits until it has a move that is safe to play.
    pub has_answer: bool,
    /// It is past its limits with no such move yet, so it follows no exchange.
    pub is_hurried: bool,
}

impl<'a> Worker<'a> {
    pub fn new(
        root: &'a Analysis,
        table: &'a TranspositionTable,
        control: &'a Control,
        memory: &'a mut Memory,
    ) -> Self {
        memory.frames[0].board.copy_from(&root.board);
        memory
            .frames
            .iter_mut()
            .for_each(|frame| frame.refutations = [None; 2]);
        Self {
            rules: &root.rules,
            table,
            control,
            memory,
            uncounted: 0,
            visited: 0,
            iteration: 0,
            completed_depth: 0,
            has_answer: false,
            is_hurried: false,
        }
    }

    pub fn judge(&self, height: usize) -> Judge<'_, Flat> {
        Judge {
            rules: self.rules,
            board: &self.memory.frames[height].board,
        }
    }

    /// Makes a move, or passes, from the frame at `height` into the next.
    #[inline]
    pub fn make(&mut self, height: usize, choice: Option<Choice>) -> Result<(), Halt> {
        let Control { limits, nodes, .. } = self.control;
        let is_spent = limits
            .nodes
            .is_some_and(|most| nodes.load(Relaxed) + self.uncounted >= most);
        self.is_hurried |= is_spent;
        if self.uncounted >= BATCH && self.must_stop() || self.is_hurried && self.has_answer {
            return Err(Halt);
        }
        self.uncounted += 1;
        self.visited += 1;
        if let [parent, child, ..] = &mut self.memory.frames[height..] {
            child.board.copy_from(&parent.board);
            child.board.advance(self.rules, choice);
            child.came_by = choice;
        }
        Ok(())
    }

    /// Whether the first two iterations are proving so dear that they must follow only the main lines.
    #[inline]
    pub fn is_swamped(&self) -> bool {
        self.iteration <= 2 && self.visited > MAX_EARLY_NODES
    }

    pub fn count_nodes(&mut self) {
        self.control
            .nodes
            .fetch_add(std::mem::take(&mut self.uncounted), Relaxed);
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.count_nodes();
        let Control {
            limits,
            started,
            stop,
            done,
            ..
        } = self.control;
        // However short the time, every move is looked at once.
        let is_late =
            self.completed_depth > 0 && limits.time.is_some_and(|time| started.elapsed() >= time);
        self.is_hurried |= is_late || self.rules.fullness() > 80;
        stop.load(Relaxed) || done.load(Relaxed)
    }

    /// The score of a finished game, for the side that would have moved.
    #[inline]
    pub fn ending(&self, height: usize) -> Option<i32> {
        let board = &self.memory.frames[height].board;
        Some(Score::of_outcome(board.part::<Calendar>().outcome?, board.to_move(), height).0)
    }

    /// Evaluates a frame, and notes whether its mover's King can be struck.
    #[inline]
    pub fn look(&mut self, height: usize) -> i32 {
        let Memory {
            frames, profiles, ..
        } = &mut *self.memory;
        let frame = &mut frames[height];
        let judge @ Judge { board, .. } = Judge {
            rules: self.rules,
            board: &frame.board,
        };
        frame.survey = survey(judge, profiles);
        let struck = board.kings(board.to_move()) & frame.survey.enemy.any;
        let mut enemies = board.side(board.to_move().other()) & Squares::all_if(!struck.is_empty());
        frame.in_danger = enemies.any(|at| {
            !profiles
                .legal_strikes(judge, &board.unit(at), struck)
                .is_empty()
        });
        frame.survey.score
    }

    pub fn latest(&self, height: usize) -> LatestMoves {
        let frames = &self.memory.frames;
        [
            frames[height].came_by,
            frames[height.saturating_sub(1)].came_by,
        ]
    }

    #[inline]
    pub fn sorter(&mut self, height: usize) -> (Sorter<'_>, &mut Vec<Candidate>) {
        let latest = self.latest(height);
        let Memory {
            frames,
            profiles,
            history,
        } = &mut *self.memory;
        let Frame {
            board,
            survey,
            in_danger,
            candidates,
            refutations,
            ..
        } = &mut frames[height];
        let judge = Judge {
            rules: self.rules,
            board,
        };
        let (refutations, in_danger) = (*refutations, *in_danger);
        (
            Sorter {
                judge,
                profiles,
                history,
                survey,
                latest,
                refutations,
                in_danger,
            },
            candidates,
        )
    }
}
