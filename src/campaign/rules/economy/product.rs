//! A chain of factors that is rounded only once.

use crate::campaign::explain::{Sum, TermLabel};

/// Each factor's line says how much it adds to the exact product, rounded down.
pub(super) struct Product {
    sum: Sum,
    over: i128,
    under: i128,
}

impl Product {
    pub fn of(label: TermLabel, over: i32, under: i32) -> Self {
        Self {
            sum: Sum::of(label, over / under),
            over: over.into(),
            under: under.into(),
        }
    }

    /// A factor below zero counts as zero.
    pub fn times(mut self, label: TermLabel, over: i32, under: i32) -> Self {
        if over != under {
            self.over = self.over.saturating_mul(over.max(0).into());
            self.under = self.under.saturating_mul(under.max(1).into());
            let total = i32::try_from(self.over / self.under).unwrap_or(i32::MAX);
            let change = total.saturating_sub(self.sum.total);
            self.sum = self.sum.plus(label, change);
        }
        self
    }

    /// A factor of `100 + percent` in a hundred.
    pub fn raised(self, label: TermLabel, percent: i32) -> Self {
        self.raised_by_all(&[(label, percent)])
    }

    /// One factor for several percentages, which add up.
    pub fn raised_by_all(self, parts: &[(TermLabel, i32)]) -> Self {
        let felt = parts.iter().filter(|(_, percent)| *percent != 0);
        let label = TermLabel::Percentages(felt.cloned().collect());
        let percent: i32 = parts.iter().map(|(_, percent)| percent).sum();
        self.times(label, 100 + percent, 100)
    }

    pub fn rounded(self) -> Sum {
        self.sum
    }
}

impl From<Sum> for Product {
    fn from(sum: Sum) -> Self {
        Self {
            over: sum.total.into(),
            under: 1,
            sum,
        }
    }
}
