//! How a god and a fort of ice stand, in words.

use std::fmt;

use crate::campaign::explain::{GodPresence, GodStatus, Thaw};

impl fmt::Display for GodStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}.", self.name, self.presence)
    }
}

impl fmt::Display for Thaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ruined { melt, gone_at } => write!(
                f,
                "Half melted for good. Its melting is at {melt}, and at {gone_at} it is gone."
            ),
            Self::Frozen => f.write_str("It is of ice, and melts unless the province is cold."),
            Self::Melting { melt, ruined_at } => write!(
                f,
                "Its melting is at {melt}, and at {ruined_at} it is ruined. Cold mends it."
            ),
        }
    }
}

impl fmt::Display for GodPresence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::In { province } => write!(f, "is in {province}"),
            Self::Lost(plane) => write!(f, "is lost in {}", plane.name()),
            Self::Asleep { months, faces } => write!(
                f,
                "wakes after month {months}, and usually within {faces} more"
            ),
            Self::Reforming { turn } => write!(f, "takes shape again in month {turn}"),
            Self::Dead { prayers, needed } => write!(
                f,
                "is dead: priests have offered {prayers} of {needed} prayers"
            ),
        }
    }
}
