//! Battle content and levels as plain data: what files hold and editors change.

mod abilities;
mod army;
mod condition;
mod effect;
mod gear;
mod level;
mod roster;
mod scenery;
mod traits;
mod unit;

pub(crate) use abilities::abilities;
pub use abilities::with_value;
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
pub use traits::{Abilities, Ability, Boon, Trait};
pub use unit::{Age, ItemSlots, Retinue, Shapes, Stat, Unit};

fn is_one(value: &i32) -> bool {
    *value == 1
}
