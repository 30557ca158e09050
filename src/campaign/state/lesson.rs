//! What the guide teaches after a ruler's first turn.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::set::members;

/// When several matter at once, the earliest is taught first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Lesson {
    Storming,
    Besieging,
    Besieged,
    TakingTroops,
    Thrones,
    Prophet,
    ProvinceDefence,
    Rituals,
    GroupOrders,
    RallyPoints,
}

members!(Lesson);
