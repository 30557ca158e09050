//! The columns of the unit and item tables that are traits of ours.

use super::gaps::Gaps;
use crate::battle::import::commands::{self, Meaning, Section};
use crate::battle::import::content::Values;
use crate::battle::{Ability, Trait};

/// The traits among a unit's or an item's `values`. Those that we lack are noted.
pub fn traits(section: Section, values: &Values, gaps: &mut Gaps) -> Vec<Trait> {
    gaps.note_words(section, values);
    let held = |(name, value): (&str, i64)| match commands::look_up(section, name).meaning? {
        Meaning::Trait(ability) if ability.is_flag() => Some(ability.at(1)),
        // It is a percentage, and more than all is all.
        Meaning::Trait(Ability::Darkvision) if value > 100 => Some(Trait::Darkvision(100)),
        Meaning::Trait(ability) => Some(ability.at(gaps.fit(name, value, -999..=999))),
        _ => None,
    };
    values.iter().filter_map(held).collect()
}
