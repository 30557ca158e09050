//! The transposition table, which threads share without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::DECIDED;
use crate::chess::board::{Board, Calendar, Flat, Marks};
use crate::chess::rules::DECAY_AFTER;
use crate::chess::{Move, Square};

/// 8 MB.
const MAX_SLOTS: usize = 1 << 20;
const MIN_SLOTS: usize = 1 << 14;
/// Decay that is more moves away than this is beyond any search.
const FORESIGHT: u32 = 12;

/// All that a rule reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub hash: u64,
    ply: u32,
    /// Whether nothing is about to fall due, so that the position is as good at any other ply.
    is_timeless: bool,
}

impl Key {
    #[inline]
    pub fn of(board: &Flat) -> Self {
        let decays = board.part::<Calendar>().decay;
        Self {
            hash: board.hash(),
            ply: board.ply(),
            is_timeless: board.part::<Marks>().is_empty()
                && !(decays && board.moves_complete() + FORESIGHT > DECAY_AFTER),
        }
    }

    /// Of the position at this very ply.
    #[inline]
    pub fn digest(self) -> u64 {
        self.hash.wrapping_add(self.ply.into())
    }

    fn check(self) -> u64 {
        self.hash >> (64 - CHECK.bits)
    }

    fn turn(self) -> u64 {
        u64::from(self.ply / 2) % (1 << TURN.bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredScore {
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// Whether the position has been on the main line.
    pub was_main: bool,
}

impl StoredScore {
    /// Whether it answers a search with this window.
    pub fn settles(self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    pub best: Option<Move>,
    pub stored: Option<StoredScore>,
}

impl Hint {
    /// The better informed of a guess and the stored score.
    pub fn refine(self, guess: i32) -> i32 {
        let is_telling = |it: &StoredScore| it.settles(guess, guess) && it.score.abs() < DECIDED;
        self.stored.filter(is_telling).map_or(guess, |it| it.score)
    }
}

/// Some bits of a slot. A slot is one word, so no two threads can tear it.
#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    bits: u32,
}

impl Field {
    const fn then(self, bits: u32) -> Self {
        Self {
            shift: self.shift + self.bits,
            bits,
        }
    }

    fn read(self, slot: u64) -> u64 {
        (slot >> self.shift) % (1 << self.bits)
    }

    fn write(self, value: u64) -> u64 {
        (value % (1 << self.bits)) << self.shift
    }
}

const SCORE: Field = Field { shift: 0, bits: 16 };
/// Two squares, which are equal for no move.
const MOVE: Field = SCORE.then(12);
const DEPTH: Field = MOVE.then(6);
/// 0 in an empty slot.
const BOUND: Field = DEPTH.then(2);
const AGE: Field = BOUND.then(2);
const TURN: Field = AGE.then(5);
const WAS_MAIN: Field = TURN.then(1);
const CHECK: Field = WAS_MAIN.then(20);

pub struct TranspositionTable {
    slots: Vec<AtomicU64>,
    /// The slots in use, which is a power of two.
    used: usize,
    /// Counts searches, so that entries of earlier ones give way.
    age: u64,
}

/// The distance to a forced end is stored from the position itself, and used from the root.
fn shift_end(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED {
        score + plies * score.signum()
    } else {
        score
    }
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            used: 0,
            age: 0,
        }
    }

    /// A short search keeps to part of the table, which then stays in the processor's cache.
    pub fn start_search(&mut self, max_nodes: u64) {
        let wanted = max_nodes.saturating_mul(2).min(MAX_SLOTS as u64) as usize;
        self.used = wanted.max(MIN_SLOTS).next_power_of_two();
        if self.slots.len() < self.used {
            self.slots.resize_with(self.used, AtomicU64::default);
        }
        self.age = (self.age + 1) % (1 << AGE.bits);
    }

    #[inline]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.slots[key.hash as usize & (self.used - 1)]
    }

    #[inline]
    pub fn probe(&self, key: Key, height: usize) -> Hint {
        let slot = self.slot(key).load(Relaxed);
        if CHECK.read(slot) != key.check() {
            return Hint::default();
        }
        let bound = match BOUND.read(slot) {
            0 => return Hint::default(),
            1 => Bound::AtMost,
            2 => Bound::AtLeast,
            _ => Bound::Exact,
        };
        let squares = MOVE.read(slot) as usize;
        let (from, to) = (
            Square::from_index(squares / 64),
            Square::from_index(squares),
        );
        let score = i32::from(SCORE.read(slot) as i16);
        // A few passives read the ply too, so a forced end is never taken from another.
        let holds = TURN.read(slot) == key.turn() || key.is_timeless && score.abs() < DECIDED;
        Hint {
            best: (from != to).then(|| Move::new(from, to)),
            stored: holds.then(|| StoredScore {
                score: shift_end(score, -(height as i32)),
                bound,
                depth: DEPTH.read(slot) as i32,
                was_main: WAS_MAIN.read(slot) == 1,
            }),
        }
    }

    #[inline]
    pub fn store(&self, key: Key, height: usize, best: Option<Move>, stored: StoredScore) {
        let old = self.slot(key).load(Relaxed);
        let is_same = CHECK.read(old) == key.check();
        if (AGE.read(old) == self.age || is_same)
            && stored.bound != Bound::Exact
            && DEPTH.read(old) as i32 > stored.depth + 2
        {
            return;
        }
        let squares = match best {
            Some(Move::Act { from, to }) => (from.index() * 64 + to.index()) as u64,
            _ if is_same => MOVE.read(old),
            _ => 0,
        };
        let slot = SCORE.write(shift_end(stored.score, height as i32) as u64)
            | MOVE.write(squares)
            | DEPTH.write(stored.depth.clamp(0, (1 << DEPTH.bits) - 1) as u64)
            | BOUND.write(stored.bound as u64)
            | AGE.write(self.age)
            | TURN.write(key.turn())
            | WAS_MAIN.write((stored.was_main || is_same && WAS_MAIN.read(old) == 1).into())
            | CHECK.write(key.check());
        self.slot(key).store(slot, Relaxed);
    }
}
