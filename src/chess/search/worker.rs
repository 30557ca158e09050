//! What one thread of a search works with: its line of boards, its limits and what it has learnt.

use std::sync::atomic::Ordering::Relaxed;

use super::Control;
use super::evaluation::{ProfileCache, Survey};
use super::exchange::Appraiser;
use super::glance::{Glance, Glances};
use super::history::{Corrections, History, Likeness, Row};
use super::ordering::{Candidate, Sorter};
use super::score::Score;
use super::transpositions::{Key, TranspositionTable};
use crate::chess::board::{Board, Calendar, Flat, Marks, Morale};
use crate::chess::rules::{Judge, Rulebook};
use crate::chess::{Analysis, Choice, Side, Squares};

/// The furthest from the root that any line goes.
pub const MAX_HEIGHT: usize = 96;
/// The clock and the other threads are consulted once in this many nodes.
const BATCH: u64 = 256;
/// A search that needs more nodes than this to reach depth 2 has a crowded board, and cuts corners.
const MAX_EARLY_NODES: u64 = 15_000;
/// A point of morale counts for no more than this in an exchange, however close the race.
const MAX_MORALE_WORTH: i32 = 60;

/// One ply of the line being searched.
pub struct Frame {
    pub board: Flat,
    pub key: Key,
    /// The move that led here.
    pub came_by: Option<Choice>,
    /// Those of the latest two moves, newest first.
    pub rows: [Row; 2],
    /// Whether the next two fields are those of this board.
    pub is_looked_at: bool,
    pub glance: Glance,
    /// The evaluation, once corrected.
    pub guess: i32,
    /// The same for the next two.
    is_surveyed: bool,
    pub survey: Survey,
    /// The squares from each unit that can strike the mover's King to his own. With none, all.
    rescues: Squares,
    pub candidates: Vec<Candidate>,
    pub refutations: [Option<Choice>; 2],
    /// What the table says that its late moves should be reduced by, in sixteenths of a ply.
    pub haste: i32,
    /// How many nodes at this height have been cut, since the line two plies up last changed.
    pub cuts: u32,
}

impl Frame {
    fn empty() -> Self {
        Self {
            board: Flat::empty(),
            key: Key::default(),
            came_by: None,
            rows: Default::default(),
            is_looked_at: false,
            glance: Glance::default(),
            guess: 0,
            is_surveyed: false,
            survey: Survey::empty(),
            rescues: Squares::ALL,
            candidates: Vec::new(),
            refutations: [None; 2],
            haste: 0,
            cuts: 0,
        }
    }

    /// Takes note that its board has changed.
    #[inline]
    fn renew(&mut self) {
        self.key = Key::of(&self.board);
        (self.is_looked_at, self.is_surveyed) = (false, false);
    }

    fn evaluate(&mut self, rules: &Rulebook, profiles: &ProfileCache) {
        let (board, survey) = (&self.board, &mut self.survey);
        let (judge, mover) = (Judge { rules, board }, board.to_move());
        let score = survey.evaluate(judge, profiles);
        let struck = board.kings(mover) & survey.camp(mover.other()).strikes.any;
        let mut rescues = Squares::NONE;
        for at in board.side(mover.other()) & Squares::all_if(!struck.is_empty()) {
            if !(survey.aims[at.index()].open & struck).is_empty() {
                for king in profiles.legal_strikes(judge, board.unit_on(at), struck) {
                    // An ally may be able to swap with him.
                    rescues |= Squares::only(at) | Squares::between(at, king) | Squares::only(king);
                }
            }
        }
        self.glance = Glance {
            score: score as i16,
            likeness: Likeness::of(board, survey),
            in_danger: !rescues.is_empty(),
            is_cornered: survey.camp(mover).is_cornered,
            has_champion: !survey.camp(mover).champions.is_empty(),
        };
        self.rescues = rescues | Squares::all_if(rescues.is_empty());
        self.is_surveyed = true;
    }
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub frames: Vec<Frame>,
    profiles: ProfileCache,
    glances: Glances,
    pub history: History,
    pub corrections: Corrections,
}

impl Memory {
    pub fn new(rules: &Rulebook) -> Self {
        Self {
            frames: (0..=MAX_HEIGHT + 1).map(|_| Frame::empty()).collect(),
            profiles: ProfileCache::new(rules),
            glances: Glances::new(),
            history: History::new(),
            corrections: Corrections::new(),
        }
    }

    /// What a point of morale is worth on a board, by what a few of them would change.
    fn morale_worth(&mut self, rules: &Rulebook, board: &Flat) -> i32 {
        const POINTS: i32 = 4;

        let Frame {
            board: changed,
            survey,
            ..
        } = &mut self.frames[1];
        let [white, black] = Side::BOTH.map(|side| {
            changed.copy_from(board);
            let morale = &mut changed.part_mut::<Morale>()[side];
            *morale = morale.saturating_add(POINTS);
            survey.lead(
                Judge {
                    rules,
                    board: changed,
                },
                &self.profiles,
            )
        });
        ((white - black).abs() / (2 * POINTS)).min(MAX_MORALE_WORTH)
    }
}

/// The search has reached a limit, and the scores on its way back mean nothing.
pub struct Halt;

pub struct Worker<'a> {
    pub rules: &'a Rulebook,
    pub table: &'a TranspositionTable,
    pub control: &'a Control<'a>,
    pub memory: &'a mut Memory,
    morale_worth: i32,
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
        memory.frames[0].renew();
        memory.frames[1].refutations = [None; 2];
        Self {
            rules: &root.rules,
            table,
            control,
            morale_worth: memory.morale_worth(&root.rules, &root.board),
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
        if self.visited % BATCH == BATCH - 1 && self.must_stop()
            || self.is_hurried && self.has_answer
        {
            return Err(Halt);
        }
        // A pass is no move, and other engines do not count it as a node.
        self.uncounted += u64::from(choice.is_some());
        self.visited += 1;
        if let [parent, child, ..] = &mut self.memory.frames[height..] {
            child.board.copy_from(&parent.board);
            child.board.advance(self.rules, choice);
            child.renew();
            child.came_by = choice;
            let row = match choice {
                Some(Choice { from, to, .. }) => Row::after(parent.board.unit_on(from), to),
                None => Row::after_pass(parent.board.to_move()),
            };
            child.rows = [row, parent.rows[0].earlier()];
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

    /// Whether the line has come back to a position, in a game in which that gains neither side anything.
    #[inline]
    pub fn goes_round(&self, height: usize) -> bool {
        let (earlier, [frame, ..]) = self.memory.frames.split_at(height) else {
            return false;
        };
        if frame.board.part::<Calendar>().decay || !frame.board.part::<Marks>().is_empty() {
            return false;
        }
        let mut came_by = frame.came_by;
        for earlier in earlier.iter().rev() {
            if came_by.is_none() {
                return false;
            }
            if earlier.key.hash == frame.key.hash {
                return true;
            }
            came_by = earlier.came_by;
        }
        self.control.met.contains(&frame.key.hash)
    }

    /// A frame's corrected evaluation. It leaves the frame with its glance, but maybe no survey.
    #[inline]
    pub fn look(&mut self, height: usize) -> i32 {
        let memory = &mut *self.memory;
        let frame = &mut memory.frames[height];
        if !std::mem::replace(&mut frame.is_looked_at, true) {
            if let Some(glance) = memory.glances.get(frame.key) {
                frame.glance = glance;
            } else {
                frame.evaluate(self.rules, &memory.profiles);
                memory.glances.keep(frame.key, frame.glance);
            }
            let correction = memory.corrections.of(frame.glance.likeness, frame.rows);
            frame.guess = i32::from(frame.glance.score) + correction;
        }
        frame.guess
    }

    /// A frame with its survey, which is needed to list its moves.
    #[inline]
    pub fn survey(&mut self, height: usize) -> &Frame {
        let frame = &mut self.memory.frames[height];
        if !frame.is_surveyed {
            frame.evaluate(self.rules, &self.memory.profiles);
        }
        frame
    }

    #[inline]
    pub fn appraiser(&self, height: usize) -> Appraiser<'_> {
        Appraiser {
            judge: self.judge(height),
            profiles: &self.memory.profiles,
            survey: &self.memory.frames[height].survey,
            morale_worth: self.morale_worth,
        }
    }

    #[inline]
    pub fn sorter(&mut self, height: usize) -> (Sorter<'_>, &mut Vec<Candidate>) {
        self.survey(height);
        let frame = &mut self.memory.frames[height];
        let appraiser = Appraiser {
            judge: Judge {
                rules: self.rules,
                board: &frame.board,
            },
            profiles: &self.memory.profiles,
            survey: &frame.survey,
            morale_worth: self.morale_worth,
        };
        let sorter = Sorter {
            appraiser,
            history: &self.memory.history,
            rows: frame.rows,
            refutations: frame.refutations,
            rescues: frame.rescues,
        };
        (sorter, &mut frame.candidates)
    }
}
