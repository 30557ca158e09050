//! Adding each realm's standing to its graphs.

use strum::{EnumCount, IntoEnumIterator};

use crate::battle::magic::Path;
use crate::campaign::rules::economy;
use crate::campaign::state::{Campaign, Dominion, MAX_STORED_NUMBER, Measure, RealmId, Standing};

/// The most that the graphs of armies and dominion show.
const CEILING: i64 = 65_000;

/// Adds this month to each realm's graphs.
pub fn record_standings(campaign: &mut Campaign) {
    let mut totals = vec![[0_i64; Measure::COUNT]; campaign.realms.len()];
    let mut add = |realm: RealmId, measure: Measure, amount: i32| {
        totals[usize::from(realm.0)][measure as usize] += i64::from(amount);
    };
    for (id, income) in campaign.province_ids().zip(economy::incomes(campaign)) {
        let province = &campaign[id];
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
        for (realm, body) in campaign.bodies_in(id) {
            add(
                realm,
                Measure::ArmySize,
                campaign.rules[&body.kind].unit.size,
            );
        }
    }
    for realm in campaign.players() {
        for path in Path::iter() {
            add(
                realm,
                Measure::GemIncome,
                economy::gem_income(campaign, realm, path).total,
            );
        }
        for &level in campaign[realm].research.0.values() {
            add(realm, Measure::Research, level.into());
        }
    }
    for realm in campaign.players() {
        let mut sums = totals[usize::from(realm.0)];
        for (measure, divisor) in [(Measure::Dominion, 2), (Measure::ArmySize, 4)] {
            sums[measure as usize] = (sums[measure as usize] / divisor).min(CEILING);
        }
        let standing = sums.map(|total| total.clamp(0, MAX_STORED_NUMBER.into()) as i32);
        campaign[realm].standings.push(Standing(standing));
    }
}
