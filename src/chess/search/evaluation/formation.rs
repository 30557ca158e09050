//! How the minions stand with each other and before their Kings. Few moves change that, so its
//! sum is kept.

use std::cell::Cell;

use super::terms::Term;
use super::weights::{Sum, Tally, Weight};
use super::{Camp, range};
use crate::chess::board::mix;
use crate::chess::{Side, Square, Squares};

const KEPT: usize = 1 << 12;

/// The sums of the latest formations, each with its digest.
pub struct Formations(Box<[Cell<(u64, Weight)>]>);

impl Formations {
    pub fn new() -> Self {
        Self(vec![Cell::default(); KEPT].into())
    }

    /// Counts for `side`, and against the other. White's camp is the first.
    #[inline(always)]
    pub fn count(&self, camps: &[Camp; 2], side: Side, tally: &mut impl Tally) {
        let digest = camps.iter().fold(0, |digest, camp| {
            let king = camp.king.map_or(64, Square::index) as u64;
            let places = mix(camp.minions.0, camp.strikes.by_minion.0);
            mix(digest ^ places, mix(camp.footmen.0, king))
        });
        let kept = &self.0[digest as usize % KEPT];
        if kept.get().0 != digest {
            kept.set((digest, Sum::of(|sum| list(camps, Side::White, sum))));
        }
        let sign = if side == Side::White { 1 } else { -1 };
        tally.add_known(kept.get().1 * sign, |tally| list(camps, side, tally));
    }
}

#[inline(never)]
fn list(camps: &[Camp; 2], side: Side, tally: &mut impl Tally) {
    for side in [side, side.other()] {
        let (own, enemy) = (&camps[side as usize], &camps[side.other() as usize]);
        ranks(own, enemy, side, tally);
        for (row, king) in [own.king, enemy.king].into_iter().enumerate() {
            if let Some(king) = king {
                bearings(own, side, king, row, tally);
            }
        }
        if let Some(king) = own.king {
            shelter(king, [own.minions, enemy.minions], side, tally);
        }
        tally.switch_sides();
    }
}

/// Where a side's footmen stand from a King: their own in row 0, and the enemy's in row 1.
fn bearings(own: &Camp, side: Side, king: Square, row: usize, tally: &mut impl Tally) {
    let mirror = if king.file() < 4 { 0 } else { 7 };
    for at in own.footmen {
        let spot = usize::from((at.file() ^ mirror) * 8 + at.rank_of(side));
        tally.add(Term::Wing, row * 64 + spot, 1);
        let row = 2 * row + usize::from(own.strikes.by_minion.contains(at));
        tally.add(Term::Tended, row * 8 + range(at, king) as usize, 1);
    }
}

fn ranks(own: &Camp, enemy: &Camp, side: Side, tally: &mut impl Tally) {
    let footmen = own.footmen;
    tally.add(Term::Footmen, footmen.len().min(8), 1);
    for at in footmen & enemy.minions.advanced(side.other()) {
        tally.add(Term::Locked, at.rank_of(side).into(), 1);
    }
    for at in footmen & own.strikes.by_minion {
        tally.add(Term::Chained, at.rank_of(side).into(), 1);
    }
    for at in footmen & own.minions.beside() {
        tally.add(Term::Abreast, at.rank_of(side).into(), 1);
    }
    for _ in footmen & footmen.advanced(side).swept(side) {
        tally.add(Term::Doubled, 0, 1);
    }
    let unopposed = !enemy.minions.swept(side.other());
    for at in footmen & unopposed & (own.strikes.by_minion | own.minions.beside()) {
        tally.add(Term::Candidate, at.rank_of(side).into(), 1);
    }
    let isolated = footmen - own.minions.whole_files().beside();
    for at in isolated {
        tally.add(Term::Isolated, unopposed.contains(at).into(), 1);
    }
    let halted = (enemy.strikes.by_minion | enemy.minions).advanced(side.other());
    for at in (footmen & halted) - isolated - own.minions.swept(side).beside() {
        tally.add(Term::Backward, unopposed.contains(at).into(), 1);
    }
}

/// The minions on the three files round a King: his own, and the enemy's.
fn shelter(king: Square, minions: [Squares; 2], side: Side, tally: &mut impl Tally) {
    let middle = king.file().clamp(1, 6);
    for post in (middle - 1..middle + 2).filter_map(|file| Square::new(file, king.rank())) {
        let ahead = Squares::ahead_of(post, side) | Squares::only(post);
        let [shield, stormer] = minions.map(|minions| {
            let nearest = (minions & ahead).nearest_to(side);
            nearest.map_or(8, |at| usize::from(at.rank().abs_diff(king.rank())))
        });
        let file = usize::from(post.file().min(7 - post.file()));
        let is_blocked = usize::from(stormer == shield + 1);
        tally.add(Term::Shelter, file * 4 + shield.clamp(1, 4) - 1, 1);
        tally.add(Term::Storm, is_blocked * 6 + stormer.clamp(1, 6) - 1, 1);
    }
}
