//! Contests of open dice: rolling them on the record, and their exact chances.

use std::sync::LazyLock;

use crate::campaign::explain::{Check, RollLabel};
use crate::dice::Dice;

/// A certainty, in the parts that chances are reckoned in.
pub(super) const SURE: u64 = 1 << 30;

/// Two open dice against two.
pub struct DiceContest {
    faces: i32,
    /// The chance of each sum of one side's dice.
    sums: LazyLock<Vec<u64>>,
}

pub(super) static DRN: DiceContest = DiceContest {
    faces: 6,
    sums: LazyLock::new(|| sums(6)),
};

pub(super) static SEARCH: DiceContest = DiceContest {
    faces: 25,
    sums: LazyLock::new(|| sums(25)),
};

/// Who has a tie.
#[derive(Clone, Copy)]
pub enum Tie {
    Theirs = 0,
    Ours = 1,
}

fn sums(faces: u64) -> Vec<u64> {
    let (mut die, mut chance) = (vec![0], SURE / faces);
    while chance > 0 {
        die.extend((1..faces).map(|_| chance));
        chance /= faces;
    }
    let mut sums = vec![0; 2 * die.len()];
    for (first, one) in die.iter().enumerate() {
        for (second, other) in die.iter().enumerate() {
            sums[first + second] += one * other;
        }
    }
    sums.into_iter().map(|sum| sum / SURE).collect()
}

impl DiceContest {
    pub fn roll(
        &self,
        dice: &mut Dice,
        what: RollLabel,
        ours: i32,
        theirs: i32,
        tie: Tie,
    ) -> Check {
        let ours = (ours, dice.open_dice(2, self.faces));
        let theirs = (theirs, dice.open_dice(2, self.faces));
        Check::Contest {
            what,
            won: total(ours) + tie as i64 > total(theirs),
            ours,
            theirs,
        }
    }

    /// The chance that [`Self::roll`] passes.
    pub fn chance(&self, ours: i32, theirs: i32, tie: Tie) -> u64 {
        let lead = i64::from(ours) - i64::from(theirs) + tie as i64;
        let (mut beaten, mut below, mut chance) = (0, 0, 0);
        for (sum, often) in (0..).zip(self.sums.iter()) {
            while below < self.sums.len() && (below as i64) < sum + lead {
                beaten += self.sums[below];
                below += 1;
            }
            chance += often * beaten;
        }
        chance / SURE
    }
}

/// One side of a contest: its number and its dice.
pub(super) fn total((number, rolled): (i32, i32)) -> i64 {
    i64::from(number) + i64::from(rolled)
}

/// To the nearest.
pub(super) fn percent(chance: u64) -> i32 {
    ((100 * chance + SURE / 2) / SURE) as i32
}
