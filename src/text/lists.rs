//! Several things in one phrase.

use std::fmt::Display;

/// The items with `between` between them: `rain or snow or hail`.
pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    words(items).join(between)
}

/// A count of something named in a file, which cannot be made plural: `15 × Crossbowman`.
pub fn times(count: impl Display, name: impl Display) -> String {
    format!("{count} × {name}")
}

/// The items as a sentence lists them: `Fire, Air and Water`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    match words(items).as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one_or_none => one_or_none.concat(),
    }
}

fn words(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::listed;

    #[test]
    fn the_last_of_several_follows_an_and() {
        let paths = ["Fire", "Air", "Water"];
        let phrases = [0, 1, 2, 3].map(|count| listed(&paths[..count]));
        assert_eq!(phrases, ["", "Fire", "Fire and Air", "Fire, Air and Water"]);
    }
}
