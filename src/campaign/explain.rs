//! Numbers that remember how they came about. Rules work with these, so a tooltip never works one
//! out again.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;

/// A number and the lines that led to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub total: i32,
    pub lines: Vec<(Cow<'static, str>, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Start(i32),
    Add(i32),
    /// A factor of so many in a hundred.
    Percent(i32),
    /// A floor, a ceiling or a rule that sets the number outright.
    Becomes(i32),
}

impl Sum {
    pub fn of(label: impl Into<Cow<'static, str>>, start: i32) -> Self {
        Self {
            total: start,
            lines: vec![(label.into(), Term::Start(start))],
        }
    }

    /// A line that adds nothing is left out.
    pub fn plus(mut self, label: impl Into<Cow<'static, str>>, amount: i32) -> Self {
        if amount != 0 {
            self.total = self.total.saturating_add(amount);
            self.lines.push((label.into(), Term::Add(amount)));
        }
        self
    }

    /// Rounds towards zero at once.
    pub fn times(mut self, label: impl Into<Cow<'static, str>>, percent: i32) -> Self {
        if percent != 100 {
            let product = i64::from(self.total) * i64::from(percent) / 100;
            self.total = product.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            self.lines.push((label.into(), Term::Percent(percent)));
        }
        self
    }

    /// A line only if that changes it.
    pub fn becomes(mut self, label: impl Into<Cow<'static, str>>, total: i32) -> Self {
        if total != self.total {
            self.total = total;
            self.lines.push((label.into(), Term::Becomes(total)));
        }
        self
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(value) => write!(f, "{value}"),
            Self::Add(amount) => write!(f, "{amount:+}"),
            Self::Percent(percent) => write!(f, "× {percent}%"),
            Self::Becomes(value) => write!(f, "= {value}"),
        }
    }
}

/// What an order is likely to bring, for showing before it is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// In percent, for an order that can fail.
    pub chance: Option<Sum>,
    pub text: String,
    /// The amounts behind the text, each with its name.
    pub figures: Vec<(&'static str, Sum)>,
}

/// A roll that a report shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    /// A d100 that passes at or under `percent`.
    Chance {
        what: String,
        percent: i32,
        rolled: i32,
    },
    /// Two sides, each a number and its dice.
    Contest {
        what: String,
        ours: (i32, i32),
        theirs: (i32, i32),
        won: bool,
    },
    /// An amount, with its dice in words: "open d20".
    Amount {
        what: String,
        dice: String,
        rolled: i32,
    },
}

impl Check {
    pub fn chance(dice: &mut Dice, what: impl Into<String>, percent: i32) -> Self {
        Self::Chance {
            what: what.into(),
            percent,
            rolled: dice.die(100),
        }
    }

    pub fn passed(&self) -> bool {
        match *self {
            Self::Chance {
                percent, rolled, ..
            } => rolled <= percent,
            Self::Contest { won, .. } => won,
            Self::Amount { .. } => true,
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed() { "passed" } else { "failed" };
        match self {
            Self::Chance {
                what,
                percent,
                rolled,
            } => {
                write!(f, "{what}: rolled {rolled} against {percent}%, {verdict}")
            }
            Self::Contest {
                what, ours, theirs, ..
            } => write!(
                f,
                "{what}: {} + {} rolled against {} + {} rolled, {verdict}",
                ours.0, ours.1, theirs.0, theirs.1
            ),
            Self::Amount { what, dice, rolled } => write!(f, "{what}: {dice} gave {rolled}"),
        }
    }
}
