//! Checking data, maps and saves, so that the rules can trust every name and number in them.

mod economy;
mod effects;
mod magic;
mod military;
mod religion;
mod start;

pub use economy::check_economy;
pub use magic::check_magic;
pub use military::check_military;
pub use religion::check_religion;
pub use start::{check_characters, check_first_armies, check_place_names};

use super::Rules;
use crate::files::{self, Keys};

pub type Problem = files::Problem<Keys>;
pub type Checker<'a, 'rules> = files::Checker<'a, Keys, &'rules Rules>;

/// Refuses a unit that the roster lacks, and says whether it is there. Names must be exact, since
/// the rules index by them.
pub fn check_unit(checker: &mut Checker, name: &str) -> bool {
    let units = &checker.rules.roster.units;
    checker.known_exactly("unit", name, units).is_some()
}

pub fn check_item(checker: &mut Checker, name: &str) -> bool {
    let items = &checker.rules.roster.items;
    checker.known_exactly("item", name, items).is_some()
}

pub fn check_nation(checker: &mut Checker, name: &str) -> bool {
    let nations = &checker.rules.roster.nations;
    checker.known_exactly("nation", name, nations).is_some()
}
