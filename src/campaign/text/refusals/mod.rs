//! Refusals in words: a sentence for each.

mod diplomacy;
mod economy;
mod magic;
mod military;
mod religion;
mod setup;

use std::fmt;

use crate::campaign::refusal::CommandRefusal;

impl fmt::Display for CommandRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resolving => f.write_str("The month is being resolved."),
            Self::TurnEnded => f.write_str("Your turn has ended."),
            Self::Raving => f.write_str("The mad take no orders."),
            Self::NotYourCommander => f.write_str("That commander is not yours to command."),
        }
    }
}
