//! Refusals of rituals, in words.

use std::fmt;

use crate::campaign::refusal::{RitualRefusal, Shortfall};
use crate::campaign::text::amounts::gem_noun;
use crate::text::listed;

impl fmt::Display for RitualRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeedsTarget => f.write_str("It needs a target."),
            Self::TakesNoTarget => f.write_str("It takes no target."),
            Self::OutOfRange => f.write_str("That is out of range."),
            Self::NoSuchGlobal => f.write_str("No such global enchantment is in force."),
            Self::DispelsNothing => f.write_str("It dispels nothing."),
            Self::NoSuchRitual => f.write_str("There is no such ritual."),
            Self::TooManyGems => f.write_str("It cannot take that many extra gems."),
            Self::Lacks(lacks) => write!(f, "It needs {}.", listed(lacks)),
            Self::AlreadyThere => f.write_str("The caster is there already."),
            Self::UnsuitedTarget(what) => write!(f, "The target must be {what}."),
            Self::NoTargetInRange => f.write_str("No province in range suits it."),
            Self::MageLacks { name, lacks } => write!(f, "{name} needs {}.", listed(lacks)),
        }
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path, level) => write!(f, "{path} {level}"),
            Self::Research(school, level) => write!(f, "{school} {level} researched"),
            Self::Laboratory => f.write_str("a laboratory"),
            Self::Need(what) => write!(f, "{what}"),
            Self::GlobalToDispel => f.write_str("a global enchantment to dispel"),
            Self::Gems(path, count) => write!(f, "{count} more {}", gem_noun(*path, *count)),
        }
    }
}
