//! A spell's number that grows with the skill of its caster.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Written as `30` (fixed), `(30, 5)` (5 more a level) or `(3, 1, 2)` (1 more every 2 levels).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    /// The value for a caster of exactly the required level.
    pub base: u16,
    pub gain: u16,
    /// How many levels earn one `gain`.
    pub every: u16,
}

impl Growth {
    pub const fn fixed(base: u16) -> Self {
        Self::per_level(base, 0)
    }

    pub const fn per_level(base: u16, gain: u16) -> Self {
        Self {
            base,
            gain,
            every: 1,
        }
    }

    /// The value at a caster's `level`, for a spell that needs `required`.
    pub fn at(self, level: u8, required: u8) -> i32 {
        let earned = |level: u8| i32::from(level) / i32::from(self.every.max(1));
        i32::from(self.base) + i32::from(self.gain) * (earned(level) - earned(required)).max(0)
    }
}

impl Default for Growth {
    fn default() -> Self {
        Self::fixed(0)
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { base, gain, every } = self;
        match (gain, every) {
            (0, _) => write!(f, "{base}"),
            (_, 1) => write!(f, "{base} (+{gain} a level)"),
            _ => write!(f, "{base} (+{gain} every {every} levels)"),
        }
    }
}

impl Serialize for Growth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.gain, self.every) {
            (0, _) => self.base.serialize(serializer),
            (_, 1) => (self.base, self.gain).serialize(serializer),
            _ => (self.base, self.gain, self.every).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GrowthVisitor)
    }
}

struct GrowthVisitor;

impl<'de> Visitor<'de> for GrowthVisitor {
    type Value = Growth;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number from 0 to 65535, or (number, gain for each further level)")
    }

    fn visit_u64<E: de::Error>(self, base: u64) -> Result<Growth, E> {
        u16::try_from(base)
            .map(Growth::fixed)
            .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(base), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Growth, A::Error> {
        let missing = |found| de::Error::invalid_length(found, &self);
        let base = parts.next_element()?.ok_or_else(|| missing(0))?;
        let gain = parts.next_element()?.ok_or_else(|| missing(1))?;
        match parts.next_element()?.unwrap_or(1) {
            0 => Err(de::Error::custom("a gain cannot come every 0 levels")),
            every => Ok(Growth { base, gain, every }),
        }
    }
}
