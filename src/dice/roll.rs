//! A roll of two open dice that remembers how it came about.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The result of [`Dice::drn`](super::Dice::drn), in two bytes because logs hold millions.
///
/// An open die's total tells every face that it showed: each six counts five, and the last face is
/// what remains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll([u8; 2]);

impl Roll {
    pub(super) fn new(first: i32, second: i32) -> Self {
        Self([first, second].map(|die| u8::try_from(die).unwrap_or(u8::MAX)))
    }

    #[inline]
    pub fn total(self) -> i32 {
        i32::from(self.0[0]) + i32::from(self.0[1])
    }
}

/// Spells the faces out: `2 and 6, 6, 4`.
impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let faces = |die: u8| {
            let sixes = die.saturating_sub(1) / 5;
            format!("{}{}", "6, ".repeat(sixes.into()), die - sixes * 5)
        };
        write!(f, "{} and {}", faces(self.0[0]), faces(self.0[1]))
    }
}
