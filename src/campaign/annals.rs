//! What the graphs plot: each realm's standing at the start of every month.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoEnumIterator, IntoStaticStr, VariantArray};

use super::*;
use crate::battle::magic::Path;

/// The most that the graphs of armies and dominion show.
const CEILING: i64 = 65_000;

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
pub struct Standing([i32; Measure::COUNT]);

impl std::ops::Index<Measure> for Standing {
    type Output = i32;

    fn index(&self, measure: Measure) -> &i32 {
        &self.0[measure as usize]
    }
}

impl Campaign {
    /// Adds this month to each realm's graphs.
    pub fn write_annals(&mut self) {
        let mut tallies = vec![[0_i64; Measure::COUNT]; self.realms.len()];
        let mut add = |realm: RealmId, measure: Measure, amount: i32| {
            tallies[usize::from(realm.0)][measure as usize] += i64::from(amount);
        };
        for (id, income) in self.province_ids().zip(self.incomes()) {
            let province = &self[id];
            add(province.owner, Measure::Provinces, 1);
            add(
                province.holder(),
                Measure::Forts,
                province.fort.is_some().into(),
            );
            add(province.owner, Measure::Income, income.total);
            if let Some(Dominion { god, candles }) = province.dominion {
                add(god, Measure::Dominion, candles + 10);
            }
            for (realm, body) in self.bodies_in(id) {
                add(realm, Measure::ArmySize, self.rules[&body.kind].unit.size);
            }
        }
        for realm in self.players() {
            for path in Path::iter() {
                add(
                    realm,
                    Measure::GemIncome,
                    self.gem_income(realm, path).total,
                );
            }
            for &level in self[realm].research.0.values() {
                add(realm, Measure::Research, level.into());
            }
        }
        for realm in self.players() {
            let mut tally = tallies[usize::from(realm.0)];
            for (measure, divisor) in [(Measure::Dominion, 2), (Measure::ArmySize, 4)] {
                tally[measure as usize] = (tally[measure as usize] / divisor).min(CEILING);
            }
            let standing = tally.map(|total| total.clamp(0, MOST_OF_ANYTHING.into()) as i32);
            self[realm].annals.push(Standing(standing));
        }
    }
}
