//! A type of unit: its name, and what is known of it.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::Deserialize;

use super::talents::{TalentKind, Talents};
use super::typed_id::serialize_with_type;
use crate::battle::magic::{Path, Paths};
use crate::battle::{Ability, Cost, Unit};

/// The gold that a body is usually worth, unless its talents say otherwise.
const USUAL_WORTH: i32 = 10;

/// What is known of a [`UnitName`], gathered once. Index `Rules` for it.
#[derive(Clone, Debug)]
pub struct UnitType {
    pub unit: Unit,
    pub talents: Talents,
    pub cost: Cost,
    /// A troop's starting age, and the age from which any of its kind is old.
    pub age: crate::battle::Age,
}

impl UnitType {
    pub fn can_sicken(&self) -> bool {
        let immunities = [Ability::Undead, Ability::Demon, Ability::Inanimate];
        !self.talents.has(TalentKind::Plagueproof)
            && !immunities.iter().any(|&one| self.unit.has(one))
    }

    pub fn can_live(&self, is_sea: bool) -> bool {
        let breathes = [Ability::Aquatic, Ability::Amphibian, Ability::PoorAmphibian];
        if is_sea {
            breathes.into_iter().any(|ability| self.unit.has(ability))
        } else {
            !self.unit.has(Ability::Aquatic)
        }
    }

    pub fn eats(&self) -> bool {
        let is_lifeless = self.unit.has(Ability::Undead) || self.unit.has(Ability::Inanimate);
        !is_lifeless && !self.talents.has(TalentKind::NeedNotEat)
    }

    /// Whether its body could be raised in arms.
    pub fn leaves_a_corpse(&self) -> bool {
        use Ability::{Animal, Ethereal, Inanimate, Undead};
        let mut unfit = [Animal, Undead, Ethereal, Inanimate].into_iter();
        !self.talents.has(TalentKind::NeedNotEat) && !unfit.any(|nature| self.unit.has(nature))
    }
}

/// The sum of the levels that make a mage, which Holy does not.
pub fn magic_levels(paths: Paths) -> i32 {
    let magic = paths.iter().filter(|&(path, _)| path != Path::Holy);
    magic.map(|(_, level)| i32::from(level)).sum()
}

/// What a plain troop of a unit's people costs in gold.
pub fn usual_worth(talents: &Talents) -> i32 {
    match talents.of(TalentKind::UsualWorth) {
        ..=0 => USUAL_WORTH,
        worth => worth,
    }
}

/// A type of unit, by its name in the roster. Cheap to copy, since every soldier has one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct UnitName(Arc<str>);

serialize_with_type!(UnitName);

impl From<&str> for UnitName {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Deref for UnitName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for UnitName {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
