//! The effects that a god's bless is made of.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Path, Paths};
use crate::battle::data::Trait;
use crate::battle::{Army, Roster};
use crate::files::{is_default, look_up};

/// A god has points to spend in a path only from this level, and then as many as its level.
pub const MIN_BLESSING_LEVEL: u8 = 4;
/// No god is greater than this in any path.
pub const MAX_GOD_LEVEL: u8 = 10;

/// One effect of a bless. An army may take it several times, and its values then add up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blessing {
    /// The path whose points buy it, and how many.
    pub cost: (Path, u8),
    pub traits: Vec<Trait>,
    /// Whether it fails once the army's god has fallen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub incarnate: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_undead: bool,
}

/// The best path of an army's god: the one that the army names, or else the one that its bless needs
/// most of.
pub fn god_path(army: &Army, roster: &Roster) -> Option<Path> {
    let by_bless = || {
        let needed = paths_needed(
            army.bless
                .iter()
                .filter_map(|name| look_up(&roster.blessings, name)),
        );
        let best = needed.iter().min_by_key(|&(_, level)| Reverse(level));
        best.map(|(path, _)| path)
    };
    army.god_path.or_else(by_bless)
}

/// The least skill of a god who grants all of these.
pub fn paths_needed<'a>(bless: impl IntoIterator<Item = &'a Blessing>) -> Paths {
    let mut points = Paths::default();
    for &Blessing {
        cost: (path, cost), ..
    } in bless
    {
        points[path] = points[path].saturating_add(cost);
    }
    points
        .iter()
        .map(|(path, spent)| (path, spent.max(MIN_BLESSING_LEVEL)))
        .collect()
}
