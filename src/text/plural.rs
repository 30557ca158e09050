//! One or many, for the game's own nouns. A name from a file is never made plural.

use std::fmt::Display;

/// Whole words that take no ending. The verbs let a sentence agree with its count.
const IRREGULAR: &[(&str, &str)] = &[
    ("die", "dice"),
    ("has", "have"),
    ("hero", "heroes"),
    ("is", "are"),
    ("life", "lives"),
    ("man", "men"),
    ("was", "were"),
];

/// A count with its noun: `1 month`, `3 blood slaves`.
pub fn counted(count: impl Display + TryInto<i64> + Copy, noun: &str) -> String {
    format!("{count} {}", plural(count, noun))
}

/// The form of `noun` that goes with `count`. In a phrase, the last word changes.
pub fn plural(count: impl TryInto<i64>, noun: &str) -> String {
    if matches!(count.try_into(), Ok(1 | -1)) {
        return noun.to_owned();
    }
    let (before, word) = noun.split_at(noun.rfind(' ').map_or(0, |space| space + 1));
    if let Some((_, many)) = IRREGULAR.iter().find(|(one, _)| *one == word) {
        return format!("{before}{many}");
    }
    let takes_es = ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if takes_es => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::{counted, plural};

    #[test]
    fn only_one_of_a_thing_is_singular() {
        let phrases = [-1, 0, 1, 2].map(|count| counted(count, "month"));
        assert_eq!(phrases, ["-1 month", "0 months", "1 month", "2 months"]);
    }

    #[test]
    fn a_plural_follows_english_spelling() {
        let nouns = [
            "army",
            "day",
            "loss",
            "match",
            "extra die",
            "is",
            "blood slave",
        ];
        assert_eq!(
            nouns.map(|noun| plural(2_usize, noun)),
            [
                "armies",
                "days",
                "losses",
                "matches",
                "extra dice",
                "are",
                "blood slaves"
            ]
        );
    }
}
