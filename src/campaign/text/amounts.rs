//! Counts, gems and gifts in words.

use crate::battle::magic::Path;
use crate::campaign::state::{Campaign, Gift};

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

/// A count with its noun: "1 month", "3 months".
pub fn counted(count: i32, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "Fire gems", "blood slave".
pub fn gem_noun(path: Path, count: i32) -> String {
    let plural = if count == 1 { "" } else { "s" };
    match path {
        Path::Blood => format!("blood slave{plural}"),
        path => format!("{path} gem{plural}"),
    }
}
