//! The transposition table, which threads share without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::DECIDED;
use crate::chess::board::{Board, Flat};
use crate::chess::{Move, Square};

/// 16 MB.
const SLOTS: usize = 1 << 20;

/// All that a rule reads. A score holds only at its own ply, but a good move is worth trying at any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    hash: u64,
    ply: u32,
}

impl Key {
    #[inline]
    pub fn of(board: &Flat) -> Self {
        Self {
            hash: board.hash(),
            ply: board.ply(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredScore {
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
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

/// The hash is stored mixed with the data, so a slot that two threads tore matches nothing.
#[derive(Default)]
#[repr(align(16))]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

/// A slot's data, byte by byte.
#[derive(Clone, Copy)]
struct Entry {
    /// Equal squares stand for no move.
    from: u8,
    to: u8,
    score: i16,
    ply: u16,
    depth: u8,
    bound: u8,
    age: u8,
}

impl Entry {
    fn unpack(data: u64) -> Self {
        let [
            from,
            to,
            score_low,
            score_high,
            ply_low,
            ply_high,
            depth,
            rest,
        ] = data.to_le_bytes();
        let score = i16::from_le_bytes([score_low, score_high]);
        let ply = u16::from_le_bytes([ply_low, ply_high]);
        Self {
            from,
            to,
            score,
            ply,
            depth,
            bound: rest % 4,
            age: rest / 4,
        }
    }

    fn pack(self) -> u64 {
        let ([score_low, score_high], [ply_low, ply_high]) =
            (self.score.to_le_bytes(), self.ply.to_le_bytes());
        let rest = self.age * 4 + self.bound;
        u64::from_le_bytes([
            self.from, self.to, score_low, score_high, ply_low, ply_high, self.depth, rest,
        ])
    }
}

pub struct TranspositionTable {
    slots: Box<[Slot]>,
    /// Counts searches, so that entries of earlier ones give way.
    age: u8,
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
            slots: std::iter::repeat_with(Slot::default).take(SLOTS).collect(),
            age: 0,
        }
    }

    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 64;
    }

    #[inline]
    fn read(&self, key: Key) -> (&Slot, Entry, bool) {
        let slot = &self.slots[key.hash as usize % SLOTS];
        let data = slot.data.load(Relaxed);
        (
            slot,
            Entry::unpack(data),
            slot.check.load(Relaxed) ^ data == key.hash,
        )
    }

    #[inline]
    pub fn probe(&self, key: Key, height: usize) -> Hint {
        let (_, entry, true) = self.read(key) else {
            return Hint::default();
        };
        let square = |index: u8| Square::from_index(index.into());
        Hint {
            best: (entry.from != entry.to).then(|| Move::new(square(entry.from), square(entry.to))),
            stored: (entry.ply == key.ply as u16).then(|| StoredScore {
                score: shift_end(entry.score.into(), -(height as i32)),
                bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][usize::from(entry.bound % 3)],
                depth: entry.depth.into(),
            }),
        }
    }

    #[inline]
    pub fn store(&self, key: Key, height: usize, best: Option<Move>, stored: StoredScore) {
        let (slot, old, is_same) = self.read(key);
        if old.age == self.age
            && stored.bound != Bound::Exact
            && i32::from(old.depth) > stored.depth + 3
        {
            return;
        }
        let (from, to) = match best {
            Some(Move::Act { from, to }) => (from.index() as u8, to.index() as u8),
            _ if is_same => (old.from, old.to),
            _ => (0, 0),
        };
        let entry = Entry {
            from,
            to,
            score: shift_end(stored.score, height as i32) as i16,
            ply: key.ply as u16,
            depth: stored.depth as u8,
            bound: stored.bound as u8,
            age: self.age,
        };
        slot.data.store(entry.pack(), Relaxed);
        slot.check.store(entry.pack() ^ key.hash, Relaxed);
    }
}
