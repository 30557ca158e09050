//! Counts, gems and gifts in words.

use crate::battle::magic::{Path, Paths};
use crate::campaign::state::{Campaign, Gift};
use crate::text::{listed, plural};

/// "1 Fire gem", "3 blood slaves".
pub fn gems(path: Path, count: i32) -> String {
    format!("{count} {}", gem_noun(path, count))
}

pub fn gift(campaign: &Campaign, gift: &Gift) -> String {
    match gift {
        Gift::Message(words) => format!("a message: \"{words}\""),
        Gift::Gold(gold) => format!("{gold} gold"),
        Gift::Gems(path, count) => gems(*path, *count),
        Gift::Item(item) => format!("the {item}"),
        Gift::Province(id) => format!("the province of {}", campaign[*id].name),
    }
}

/// "Fire gems", "blood slave".
pub fn gem_noun(path: Path, count: i32) -> String {
    match path {
        Path::Blood => plural(count, "blood slave"),
        path => plural(count, &format!("{path} gem")),
    }
}

/// "Fire 1 and Earth 2".
pub(super) fn levels(paths: Paths) -> String {
    listed(paths.iter().map(|(path, level)| format!("{path} {level}")))
}
