//! The six scales, one by one.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::battle::Scales;

/// One of [`Scales`]. Each comment is the players' help.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Scale {
    /// Each step: income and resources +3%, recruitment +10%, events -2%, and unrest dies sooner.
    Order,
    /// Each step: income +3% and resources +15%.
    Production,
    /// Each step away from the nation's liking: income -5% and supplies -10%.
    Heat,
    /// Each step: income +2%, supplies +10%, and 0.2% more people a month.
    Growth,
    /// Each step: events are 10% likelier to be good, and heroes 1% likelier. Either way, events +5%.
    Luck,
    /// Each step: research +1 for each mage, and spells tire 10% less.
    Magic,
}

impl Scale {
    /// How far a scale goes either way.
    pub const MAX: i32 = 3;

    pub fn of(self, mut scales: Scales) -> i32 {
        *self.field(&mut scales)
    }

    /// Keeps it within [`Self::MAX`].
    pub fn set(self, scales: &mut Scales, steps: i32) {
        *self.field(scales) = steps.clamp(-Self::MAX, Self::MAX);
    }

    pub fn shift(self, scales: &mut Scales, steps: i32) {
        self.set(scales, self.of(*scales).saturating_add(steps));
    }

    fn field(self, scales: &mut Scales) -> &mut i32 {
        match self {
            Self::Order => &mut scales.order,
            Self::Production => &mut scales.production,
            Self::Heat => &mut scales.heat,
            Self::Growth => &mut scales.growth,
            Self::Luck => &mut scales.luck,
            Self::Magic => &mut scales.magic,
        }
    }

    /// The names of its low end and its high end.
    pub fn ends(self) -> (&'static str, &'static str) {
        match self {
            Self::Order => ("Turmoil", "Order"),
            Self::Production => ("Sloth", "Production"),
            Self::Heat => ("Cold", "Heat"),
            Self::Growth => ("Death", "Growth"),
            Self::Luck => ("Misfortune", "Luck"),
            Self::Magic => ("Drain", "Magic"),
        }
    }

    /// "Turmoil 2", for -2 steps of order.
    pub fn describe(self, steps: i32) -> String {
        let (low, high) = self.ends();
        format!("{} {}", if steps < 0 { low } else { high }, steps.abs())
    }

    pub fn help(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}
