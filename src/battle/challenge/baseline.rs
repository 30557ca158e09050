//! The army of a player who has not thought, which a challenge worth the name defeats.

use super::Challenge;
use crate::battle::workshop::{Draft, Edit};
use crate::battle::{Army, Commander, Roster, Side, Squad, generate};
use crate::files::look_up;

impl Challenge {
    /// One of each commander on offer, and the rest of the budget spread evenly over the troops.
    /// The game places it, and it has no orders, scripts, items or gems.
    pub fn unthinking_army(&self, roster: &Roster) -> Army {
        let price = |unit: &str| {
            look_up(&roster.units, unit).map_or(1, |unit| generate::unit_price(unit, roster).max(1))
        };
        let mut army = self.starting_army();
        let mut left = self.budget - Self::cost(&army, roster);
        for unit in self.offer.commanders.iter().skip(1) {
            if price(unit) <= left {
                left -= price(unit);
                army.commanders.push(Commander {
                    unit: unit.clone(),
                    ..Commander::default()
                });
            }
        }
        let prices: Vec<_> = self.offer.troops.iter().map(|unit| price(unit)).collect();
        let troops = self.offer.troops.iter().zip(spread(left, &prices));

        let mut draft = Draft::new(self.battle_with(&army), roster.clone().into());
        for (unit, count) in troops.filter(|&(_, count)| count > 0) {
            let squad = Squad {
                unit: unit.clone(),
                count,
                ..Squad::default()
            };
            // Adding a squad is never refused: at worst it has no leader.
            _ = draft.apply(Edit::AddSquad(Side::Attacker, squad), None);
        }
        draft.level().attacker.clone()
    }
}

/// How many to buy at each price: always one more of what has had the least spent on it.
fn spread(mut points: i64, prices: &[i64]) -> Vec<u32> {
    let mut counts = vec![0; prices.len()];
    while let Some(next) = (0..prices.len())
        .filter(|&kind| prices[kind] <= points)
        .min_by_key(|&kind| i64::from(counts[kind]) * prices[kind])
    {
        counts[next] += 1_u32;
        points -= prices[next];
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn points_are_shared_evenly_and_the_change_buys_what_it_can() {
        assert_eq!(spread(200, &[10, 50]), [10, 2]);
        assert_eq!(spread(235, &[10, 50]), [13, 2]);
        assert_eq!(spread(9, &[10, 50]), [0, 0]);
    }
}
