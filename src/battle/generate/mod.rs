//! The computer as a player: from a nation, a budget and a seed, a deployed and scripted army.

mod orders;
mod price;
mod recruit;
mod spells;

pub use price::{army_cost, unit_price};

use super::{Army, Roster};
use crate::dice::Dice;
use crate::files::look_up;

/// A larger budget would buy more than the largest field holds.
const MAX_BUDGET: i64 = 150_000;

/// An army of `nation` for a battle on land, whose [`army_cost`] is within `budget`.
///
/// It has one commander even if the budget does not cover that. An unknown nation has no army.
pub fn army(roster: &Roster, nation: &str, budget: i64, seed: u64) -> Army {
    let mut army = Army {
        name: nation.to_owned(),
        nation: Some(nation.to_owned()),
        ..Army::default()
    };
    let Some(nation) = look_up(&roster.nations, nation) else {
        return army;
    };
    let mut dice = Dice::new(seed);
    let recruiter = recruit::Recruiter::new(roster, nation, budget.clamp(0, MAX_BUDGET));
    let troops = recruiter.choose_troops(&mut dice);
    recruiter.hire_casters(&mut army, &troops, &mut dice);
    spells::script(&mut army, roster, recruiter.gem_purse());
    recruiter.raise(&mut army, &troops);
    orders::give(&mut army, roster, &mut dice);
    army
}

/// Gives orders and scripts to an army that a player built, and places whatever is not yet placed.
/// Its cost stays the same.
pub fn script(army: &mut Army, roster: &Roster, seed: u64) {
    spells::script(army, roster, 0);
    orders::give(army, roster, &mut Dice::new(seed));
}
