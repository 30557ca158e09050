//! Battle content and levels as plain data: what files hold and editors change.

mod abilities;
mod army;
mod condition;
mod effect;
mod gear;
mod level;
mod roster;
mod scenery;
mod set;
mod traits;
mod unit;

pub(crate) use abilities::abilities;
pub use army::{
    Army, Commander, CommanderOrder, Edits, Formation, Order, Squad, Step, Target, Veterans,
};
pub use condition::{Affliction, Condition};
#[cfg(test)]
pub use effect::EffectKind;
pub use effect::{DamageKind, Effect, Flag};
pub use gear::{Armour, ArmourSlot, Range, StrengthShare, Weapon};
pub use level::{Level, Light, Scales, Side, Terrain, Venue, Weather};
pub use roster::{Cost, Doctrine, MilitiaSquad, Nation, Role, Roster, merge_entries};
#[cfg(feature = "client")]
pub use scenery::GroundCover;
pub use scenery::{Landmark, Scenery, Season};
pub(crate) use set::members;
pub use set::{Member, Set};
pub use traits::{Abilities, Ability, Boon, Trait};
pub use unit::{Age, ItemSlots, Retinue, Shapes, Stat, Unit};

/// The version of a file's format. Whichever was read, the newest is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Version<const NEWEST: u32 = 1>(());

impl<const NEWEST: u32> From<u32> for Version<NEWEST> {
    fn from(_: u32) -> Self {
        Self(())
    }
}

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(_: Version<NEWEST>) -> Self {
        NEWEST
    }
}

/// An enum's variant in words: `HoldAndAttack` is "Hold and attack".
pub trait Label {
    fn label(&self) -> String;
}

impl<T> Label for T
where
    for<'a> &'a T: Into<&'static str>,
{
    fn label(&self) -> String {
        let mut words = String::new();
        for letter in Into::<&str>::into(self).chars() {
            if letter.is_uppercase() && !words.is_empty() {
                words.extend([' ', letter.to_ascii_lowercase()]);
            } else {
                words.push(letter);
            }
        }
        words
    }
}

/// Keeps written files short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &i32) -> bool {
    *value == 1
}
