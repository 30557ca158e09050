//! Fields that many kinds of stored file have.

use serde::{Deserialize, Serialize};

/// The version of a file's format. Whichever was read, the newest is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Version<const NEWEST: u32 = 1>(());

impl<const NEWEST: u32> From<u32> for Version<NEWEST> {
    fn from(_: u32) -> Self {
        Self(())
    }
}

impl<const NEWEST: u32> From<Version<NEWEST>> for u32 {
    fn from(_: Version<NEWEST>) -> Self {
        NEWEST
    }
}

/// For `skip_serializing_if`, which keeps written files short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
