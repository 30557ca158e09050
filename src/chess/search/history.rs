//! What a search learns as it goes: which moves prove good, and where the evaluation proves wrong.

use super::evaluation::{KIND_SLOTS, Survey};
use crate::chess::board::{Board, Flat, Unit, mix};
use crate::chess::{Choice, Side, Square};

/// The sorts of move whose squares are remembered apart: four quiet ones, and kills.
const SORTS: usize = 5;
const BY_SQUARES: usize = 2 * SORTS * 64 * 64;
/// Rows start anywhere among this many entries, and overlap, so that any kinds of unit fit.
const ROW_STARTS: usize = 1 << 17;
const MAX_MERIT: i32 = 8192;

const CORRECTIONS: usize = 1 << 15;
const MAX_CORRECTION: i32 = 1024;

/// The nearer an entry is to its limit, the less an amount moves it.
fn nudge(entry: &mut i16, amount: i32, limit: i32) {
    *entry += (amount - i32::from(*entry) * amount.abs() / limit) as i16;
}

/// A circumstance in which moves are remembered, such as the move before them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row(u32);

impl Row {
    /// After a unit has acted on a square.
    #[inline]
    pub fn after(unit: &Unit, to: Square) -> Self {
        let who = u64::from(unit.kind.0) << 1 | unit.side as u64;
        Self(mix(who, to.index() as u64) as u32)
    }

    pub fn after_pass(side: Side) -> Self {
        Self(mix(side as u64, u64::MAX) as u32)
    }

    /// The same circumstance, one ply further back.
    #[inline]
    pub fn earlier(self) -> Self {
        Self(self.0.rotate_left(15))
    }

    #[inline]
    pub fn killing(victim: &Unit) -> Self {
        Self(Self::after(victim, Square::default()).0.rotate_left(7))
    }
}

/// The entries that a move's merit is kept in.
#[derive(Clone, Copy, Debug)]
pub struct Entries([u32; 3]);

impl Entries {
    /// The sort of a kill. That of a quiet move tells which of its two squares are struck.
    pub const KILL: usize = SORTS - 1;

    #[inline(always)]
    pub fn of(side: Side, slot: usize, choice: Choice, sort: usize, rows: [Row; 2]) -> Self {
        let (from, to) = (choice.from.index(), choice.to.index());
        let by_squares = ((side as usize * SORTS + sort) * 64 + from) * 64 + to;
        let in_row = |Row(row)| BY_SQUARES + row as usize % ROW_STARTS + slot * 64 + to;
        Self([by_squares, in_row(rows[0]), in_row(rows[1])].map(|entry| entry as u32))
    }
}

/// How often each move has proved good.
pub struct History(Vec<i16>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; BY_SQUARES + ROW_STARTS + KIND_SLOTS * 64])
    }

    #[inline(always)]
    pub fn merit(&self, Entries(entries): Entries) -> i32 {
        let merits = entries.map(|entry| i32::from(self.0[entry as usize]));
        merits.into_iter().sum()
    }

    pub fn reward(&mut self, Entries(entries): Entries, amount: i32) {
        for entry in entries {
            nudge(&mut self.0[entry as usize], amount, MAX_MERIT);
        }
    }

    /// The same for the move's squares alone, whatever came before it.
    pub fn reward_squares(&mut self, Entries([by_squares, ..]): Entries, amount: i32) {
        nudge(&mut self.0[by_squares as usize], amount, MAX_MERIT);
    }
}

/// What a position shares with others: its minions, each side's other units, and its forces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Likeness([u16; 4]);

impl Likeness {
    #[inline]
    pub fn of(board: &Flat, survey: &Survey) -> Self {
        let [white, black] = Side::BOTH.map(|side| survey.camp(side));
        let officers = |side| (board.side(side) - survey.camp(side).minions).0;
        let digests = [
            mix(white.minions.0, black.minions.0),
            mix(officers(Side::White), 1),
            mix(officers(Side::Black), 2),
            mix(white.force as u64, !(black.force as u64)),
        ];
        let mover = board.to_move() as usize;
        Self(digests.map(|digest| ((digest as usize ^ mover) % CORRECTIONS) as u16))
    }

    /// Its entries in the corrections, with one for the latest two moves.
    #[inline]
    fn entries(self, [Row(latest), Row(before)]: [Row; 2]) -> [usize; 5] {
        let [minions, white, black, forces] = self.0.map(usize::from);
        let moves = (latest ^ before) as usize % CORRECTIONS;
        [minions, white, black, forces, moves]
    }
}

/// By how much searches have differed from the evaluation, in positions that are alike. It matters
/// most for a unit whose worth the evaluation misjudges.
pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![0; CORRECTIONS])
    }

    #[inline]
    pub fn of(&self, likeness: Likeness, rows: [Row; 2]) -> i32 {
        let errors = likeness.entries(rows).map(|entry| i32::from(self.0[entry]));
        errors.into_iter().sum::<i32>() / 22
    }

    pub fn learn(&mut self, likeness: Likeness, rows: [Row; 2], error: i32, depth: i32) {
        let amount = (error * depth / 4).clamp(-MAX_CORRECTION / 4, MAX_CORRECTION / 4);
        for entry in likeness.entries(rows) {
            nudge(&mut self.0[entry], amount, MAX_CORRECTION);
        }
    }
}
