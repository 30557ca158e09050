//! Rolling the effects of rituals, enchantments and events, without changing the campaign.
//!
//! An [`EffectRoller`] gives an [`Outcome`]. `rules::magic` applies and reports that, and
//! [`ExpectedYields`] counts many of them to say what to expect.

mod choose;
mod expected;
mod outcome;
mod provinces;
mod reading;
mod roll;
mod units;

pub use expected::ExpectedYields;
pub use outcome::{
    Consequence, Outcome, PendingAttack, ProvinceChange, Removal, UnitChanges, UnitRef,
};
pub use reading::{fixed_value_of, ritual_price, value_of};
pub use roll::{EffectRoller, MAX_CHECKS};
