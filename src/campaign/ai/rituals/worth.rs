//! What a casting is worth to the computer.

use super::{GEM, RitualPlanner};
use crate::campaign::content::{Dome, DomeDuration, Feature, Global, Ritual, TraditionKind};
use crate::campaign::explain::Yield;
use crate::campaign::rules::effects::{self, ExpectedYields};
use crate::campaign::rules::magic::{self, Mage};
use crate::campaign::rules::{military, units};
use crate::campaign::state::{Casting, EffectContext, RealmId};

const TRIALS: i64 = 6;
/// The months over which a global is expected to pay for itself.
const REIGN: i64 = 20;

impl RitualPlanner<'_> {
    pub(super) fn worth(&self, mage: &Mage, ritual: &Ritual, casting: &Casting) -> i64 {
        let sure = if let Some(dome) = &ritual.dome {
            self.worth_of_dome(mage, dome, casting)
        } else if let Some(against) = &casting.against {
            // Its owner thought it worth its price, and the contest is likely harder than it looks.
            let hostile = self.view.rules.data.rituals.get(against);
            let price = hostile
                .and_then(|hostile| hostile.gems.constant())
                .unwrap_or(0);
            2 * GEM
                * i64::from(price)
                * i64::from(casting.extra_gems >= 10 || mage.strength(ritual, casting).total >= 10)
        } else {
            let rivals = magic::rival_globals(self.view, casting, ritual);
            if rivals.iter().any(|rival| !self.is_foe(rival.realm)) {
                return 0;
            }
            let yields = self.worth_of_yields(
                mage,
                casting,
                &magic::expected_yields(casting, mage, ritual, TRIALS),
            );
            match &ritual.global {
                Some(global) => REIGN * (yields + self.worth_of_presence(global)),
                None => yields,
            }
        };
        let chance =
            magic::casting_chance(casting, mage, ritual).map_or(100, |chance| chance.total);
        sure * i64::from(chance) / 100
    }

    /// A dome is for a province that hostile magic has just struck, or a capital late in the game.
    fn worth_of_dome(&self, mage: &Mage, dome: &Dome, casting: &Casting) -> i64 {
        let (view, at) = (self.view, mage.actor.at);
        let is_coveted = view[self.realm].capital == Some(at) && view.turn >= 24;
        let danger = match () {
            () if view.domes(at).next().is_some() => 0,
            () if view.magic.beset.contains(&at) => 5,
            () => is_coveted.into(),
        };
        let stops = effects::fixed_value_of(view, &dome.stops, &EffectContext::new(self.realm, at));
        let guard = stops + if dome.retort.is_empty() { 0 } else { 30 };
        let months = if dome.lasts == DomeDuration::Timed {
            magic::dome_months(casting).total
        } else {
            12
        };
        i64::from(danger * guard * months) / 3
    }

    /// What a global is worth each month merely by being in force.
    fn worth_of_presence(&self, global: &Global) -> i64 {
        let liking = self
            .view
            .traditions(self.realm)
            .of(TraditionKind::Heat)
            .signum();
        let shifts = global.scales.iter().map(|shift| match shift.scale {
            Feature::Heat => 50 * liking * i32::from(shift.by.signum()),
            _ if shift.at_home => 10 * i32::from(shift.by),
            _ => 0,
        });
        let is_at_home_in_it = global.world_effect.is_some() && liking < 0;
        i64::from(shifts.sum::<i32>() + 40 * i32::from(global.raises.is_some() || is_at_home_in_it))
    }

    fn worth_of_yields(&self, mage: &Mage, casting: &Casting, yields: &ExpectedYields) -> i64 {
        let view = self.view;
        let strength = |kind| i64::from(units::soldier_strength(view, &view.new_soldier(kind)));
        // A global's unrest and deaths fall on everyone, so they count for nothing.
        let side = casting
            .target
            .map_or(0, |at| if self.is_foe(view[at].owner) { -1 } else { 1 });
        let spite = casting
            .target
            .is_some_and(|at| view[at].owner != RealmId::INDEPENDENTS);
        let (mut worth, mut host) = (0, 0);
        for (what, mean) in yields.means() {
            worth +=
                mean * match what {
                    Yield::Troops(kind) => strength(kind),
                    Yield::Commanders(kind) => {
                        let levels = view.rules[kind].unit.paths.iter();
                        strength(kind)
                            + levels
                                .map(|(_, level)| 12 * i64::from(level).pow(2))
                                .sum::<i64>()
                    }
                    Yield::Attackers(kind) => {
                        host += mean * strength(kind) / 100;
                        0
                    }
                    Yield::FoesKilled(kind) => 2 * strength(kind),
                    Yield::FriendsKilled(kind) => -2 * strength(kind),
                    Yield::FoesHarmed => 2,
                    Yield::FriendsHarmed => -2,
                    Yield::CasterDies => {
                        -3 * i64::from(units::commander_strength(view, mage.actor.id)) - 200
                    }
                    Yield::Gems(_) => GEM,
                    Yield::TempleChecks => 4,
                    Yield::Searches if casting.target.is_some() => 8 * GEM,
                    Yield::Searches => GEM,
                    Yield::Change(Feature::Unrest) if spite => -2 * side,
                    _ => 0,
                } / 100;
            if *what == Yield::Gold {
                worth += mean / 200;
            }
        }
        worth
            + match casting.target {
                // A host that can beat the defenders is worth them, and more if it is ours to keep.
                Some(at) if host > 0 => {
                    let defence = i64::from(military::province_strength(view, at)) + 100;
                    if host * 2 > defence * 3 {
                        defence + host / 2
                    } else {
                        0
                    }
                }
                _ => host / 8,
            }
    }
}
