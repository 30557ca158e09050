//! The road of one run, laid out from its seed: stages, each with a few opponents to choose from.

use serde::{Deserialize, Serialize};

use super::content::{Difficulty, Rules};
use super::{Opponent, RunArmy, Twist};
use crate::chess::Strength;
use crate::dice::Dice;

/// The first fights are plain ones.
const FIRST_TWISTED_STAGE: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// From 1.
    pub region: u8,
    /// What a win adds to the budget, and what an upgrade should be worth.
    pub raise: u16,
    pub upgrade: u16,
    /// From the top of the map down.
    pub places: Vec<Place>,
}

/// A fight that the road offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub opponent: Opponent,
    pub strength: Strength,
    pub army: RunArmy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twist: Option<Twist>,
}

impl Stage {
    /// Whether a road leads from one of its places to one of the `next` stage's.
    ///
    /// Each stage spreads its places over the map's height, and a road joins those that overlap.
    pub fn leads(&self, from: usize, next: &Self, to: usize) -> bool {
        let (here, there) = (self.places.len(), next.places.len());
        from * there < (to + 1) * here && to * here < (from + 1) * there
    }

    /// What a win at one of its places adds to the budget.
    pub fn raise_at(&self, place: &Place) -> u32 {
        let prize = place.twist.as_ref().map_or(0, |twist| twist.prize);
        u32::from(self.raise) + u32::from(prize)
    }
}

pub fn lay_out(level: &Difficulty, opponents: &[Opponent], dice: &mut Dice) -> Vec<Stage> {
    let rules = Rules::built_in();
    let mut road = Vec::new();
    let mut twists: Vec<_> = rules.twists.iter().collect();
    dice.shuffle(&mut twists);
    let mut twists = twists.into_iter().cycle();
    for (number, region) in (1..).zip(&rules.regions) {
        let [mut others, mut bosses] = [false, true].map(|boss| {
            let mut cast = cast(opponents, number, boss);
            dice.shuffle(&mut cast);
            cast.into_iter().cycle()
        });
        for (step, plan) in (1..).zip(&region.stages) {
            let is_boss = step == region.stages.len();
            let budget = u32::from(plan.budget) * u32::from(level.budget) / 100;
            let cast = if is_boss { &mut bosses } else { &mut others };
            let places = cast.take(plan.places).map(|opponent| {
                let may_twist = !is_boss && road.len() >= FIRST_TWISTED_STAGE;
                let twist = match &opponent.twist {
                    Some(name) => rules.twists.iter().find(|twist| twist.name == *name),
                    None if may_twist && dice.chance(level.twists.into()) => twists.next(),
                    None => None,
                };
                Place {
                    strength: level.strengths[road.len()],
                    army: opponent.army(budget, plan.minions),
                    twist: twist.cloned(),
                    opponent,
                }
            });
            let places = places.collect();
            road.push(Stage {
                region: number,
                raise: region.raise,
                upgrade: region.upgrade,
                places,
            });
        }
    }
    road
}

/// A region's bosses or its other opponents. If the user's files have moved them all elsewhere, the
/// built-in ones stand in.
fn cast(opponents: &[Opponent], region: u8, boss: bool) -> Vec<Opponent> {
    let among = |all: &[Opponent]| -> Vec<_> {
        let found = all
            .iter()
            .filter(|it| it.region == region && it.boss == boss);
        found.cloned().collect()
    };
    Some(among(opponents))
        .filter(|cast| !cast.is_empty())
        .unwrap_or_else(|| among(&super::Opponents::built_in()))
}
