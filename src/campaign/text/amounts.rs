//! Counts, gems and gifts in words.

use crate::battle::magic::{Path, Paths};
use crate::campaign::state::{Campaign, Gift};
use crate::text::{listed, plural, thousands};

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

/// "1,200 people", "1 person", "nobody".
pub(super) fn people(count: i32) -> String {
    match count {
        0 => "nobody".into(),
        1 => "1 person".into(),
        _ => format!("{} people", thousands(count)),
    }
}

/// "3 of 20", "none of 20".
pub(super) fn part_of(part: impl Into<i64>, whole: impl Into<i64>) -> String {
    match part.into() {
        0 => format!("none of {}", thousands(whole)),
        part => format!("{} of {}", thousands(part), thousands(whole)),
    }
}

/// "Fire 1 and Earth 2".
pub fn levels(paths: Paths) -> String {
    listed(paths.iter().map(|(path, level)| format!("{path} {level}")))
}
