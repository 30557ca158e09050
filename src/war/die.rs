//! Dice, and ordered lists of them.

use std::fmt;

use super::terms::{Term, terms};

terms! {
    Die as "die" {
        D4 "d4" "d4",
        D6 "d6" "d6",
        D8 "d8" "d8",
        D10 "d10" "d10",
        D12 "d12" "d12",
    }
}

impl Die {
    pub fn faces(self) -> u8 {
        4 + 2 * self as u8
    }

    /// The next larger die; a d12 stays as it is.
    pub fn stepped_up(self) -> Self {
        Self::ALL.get(self as usize + 1).copied().unwrap_or(self)
    }
}

/// Dice in order. They are held as runs, because a pool with no caps can be millions long.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct DiceSet(Vec<(Die, u32)>);

impl DiceSet {
    pub fn of(count: u32, die: Die) -> Self {
        Self::from_iter([(die, count)])
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|&(_, count)| count).sum()
    }

    pub fn dice(&self) -> impl Iterator<Item = Die> {
        self.0
            .iter()
            .flat_map(|&(die, count)| std::iter::repeat_n(die, count as usize))
    }

    pub fn first(&self, mut wanted: u32) -> Self {
        let runs = self.0.iter().map(|&(die, count)| {
            let taken = count.min(wanted);
            wanted -= taken;
            (die, taken)
        });
        runs.collect()
    }

    /// Turns the first `wanted` dice of one size into another, and says how many it found.
    pub fn convert(&mut self, from: Die, to: Die, wanted: u32) -> u32 {
        let mut left = wanted;
        let runs = self.0.iter().flat_map(|&(die, count)| {
            let turned = if die == from { count.min(left) } else { 0 };
            left -= turned;
            [(to, turned), (die, count - turned)]
        });
        *self = runs.collect();
        wanted - left
    }
}

impl FromIterator<(Die, u32)> for DiceSet {
    fn from_iter<I: IntoIterator<Item = (Die, u32)>>(runs: I) -> Self {
        Self(runs.into_iter().filter(|&(_, count)| count > 0).collect())
    }
}

/// Smaller dice first, as in `3d6 + 7d10`.
impl fmt::Display for DiceSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |&size: &Die| {
            let runs = self.0.iter().filter(|(die, _)| *die == size);
            let count: u32 = runs.map(|&(_, count)| count).sum();
            (count > 0).then(|| format!("{count}{size}"))
        };
        let parts: Vec<String> = Die::ALL.iter().filter_map(part).collect();
        if parts.is_empty() {
            f.pad("0 dice")
        } else {
            f.pad(&parts.join(" + "))
        }
    }
}
