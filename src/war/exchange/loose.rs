//! Reading JSON as loosely as Fantasy War Sim does: what is missing or unreadable takes its default.
//!
//! `json_unread` then names whatever was lost in that way.

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::war::terms::same_word;
use crate::war::{Id, Role, Sides, Term};

/// The key under which an object carries what only Omenfall knows. Fantasy War Sim passes over it.
pub const OUR_KEY: &str = "omenfall";

pub trait LooseValue {
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// A number, or a string that holds one.
    fn number(&self) -> Option<f64>;
    /// Truncated, and clamped to what `u32` holds.
    fn whole(&self) -> Option<u32> {
        self.number().map(|number| number as u32)
    }
    fn small(&self) -> Option<u8> {
        self.number().map(|number| number as u8)
    }
    fn term<T: Term>(&self) -> Option<T> {
        let text = self.text();
        let mut terms = T::ALL.iter().copied();
        terms.find(|term| same_word(term.id(), text))
    }
    fn time(&self) -> Option<Timestamp> {
        self.text().parse().ok()
    }
    fn id_or_fresh(&self) -> Id;
    fn typed<T: DeserializeOwned>(&self) -> Option<T>;
}

impl LooseValue for Value {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn number(&self) -> Option<f64> {
        self.as_f64()
            .or_else(|| self.text().parse().ok())
            .filter(|number| number.is_finite())
    }

    fn id_or_fresh(&self) -> Id {
        match self {
            Self::Number(number) => Id(number.to_string()),
            _ if self.text().is_empty() => Id::fresh(),
            _ => Id(self.text().into()),
        }
    }

    fn typed<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(self).ok()
    }
}

/// ISO 8601 in UTC, with milliseconds.
pub fn time(time: Timestamp) -> String {
    format!("{time:.3}")
}

pub fn now() -> String {
    time(Timestamp::now())
}

/// `{"attacker": …, "defender": …}`
pub fn both<T: serde::Serialize>(each: impl FnMut(Role) -> T) -> Value {
    json!(Sides::each(each))
}
