//! The names, heroes and first armies of each nation.

use serde::{Deserialize, Serialize};

use crate::files::is_default;

/// Stands in place of a nation for those who serve no player.
pub const INDEPENDENTS_NAME: &str = "Independents";

/// A hero, under its unit's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub nation: String,
    /// One with a name of its own comes once. One without is a kind, of which any number may come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The first month in which it can come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earliest: u32,
}

/// The names that one nation gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub men: Vec<String>,
    pub women: Vec<String>,
    /// What follows the first name: "the Bold", "of the Fens".
    pub bynames: Vec<String>,
}

/// What a nation has in its first month.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstArmy {
    pub gold: i32,
    pub leader: String,
    pub troops: Vec<(String, usize)>,
    /// Commanders who start with no troops.
    #[serde(default)]
    pub others: Vec<String>,
}
