//! What the graphs plot: each realm's standing at the start of a month.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumMessage, IntoStaticStr, VariantArray,
)]
pub enum Measure {
    /// The provinces that it owns.
    Provinces,
    /// The forts that it holds.
    Forts,
    /// The gold that its provinces yield in a month.
    Income,
    /// The gems and slaves that it gains in a month.
    GemIncome,
    /// The levels that it has researched, in all schools.
    Research,
    /// Half the sum of its god's candles, with 10 more for each province that has any.
    Dominion,
    /// A quarter of the sum of its units' natural sizes.
    ArmySize,
}

/// One realm in one month. Index it by [`Measure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Standing(pub [i32; Measure::COUNT]);

impl std::ops::Index<Measure> for Standing {
    type Output = i32;

    fn index(&self, measure: Measure) -> &i32 {
        &self.0[measure as usize]
    }
}
