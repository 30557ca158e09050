//! What a province adds to the look of its battles.

use crate::battle::{Landmark, Scenery};
use crate::campaign::content::Ground;
use crate::campaign::state::{Province, ProvinceId};
use crate::dice::Dice;

/// From so many people, a province has a road and a village in sight.
const SETTLED: i32 = 7000;

/// It is the same in every battle there, for as long as the province is.
pub(super) fn of_province(id: ProvinceId, province: &Province) -> Vec<Scenery> {
    if province.is_sea() || province.ground.has(Ground::Cave) {
        return Vec::new();
    }
    let mut dice = Dice::new(id.0.into());
    let is_farmed = province.ground.has(Ground::Farm);
    let road = Scenery::Road {
        width: 2,
        through: [0, 26, 47, 79].map(|x| (x, 16 + dice.die(7))).into(),
    };
    // It runs behind the attacker's front, and so never under a fort's wall.
    let river = Scenery::River {
        width: 2,
        through: [0, 13, 26, 39].map(|y| (27 + dice.die(6), y)).into(),
    };
    let mut landmark = |kind, from| Scenery::Landmark {
        kind,
        x: from + dice.die(4),
    };
    let is_settled = province.population >= SETTLED;
    let pieces = [
        (is_settled, road),
        (province.ground.has(Ground::FreshWater), river),
        (is_settled, landmark(Landmark::Village, 14)),
        (is_farmed, landmark(Landmark::Windmill, 37)),
    ];
    (pieces.into_iter())
        .filter_map(|(is_there, piece)| is_there.then_some(piece))
        .collect()
}
