//! Looking up a name as a person typed it, and guessing what they meant when it is wrong.

use std::collections::BTreeMap;

use super::one_line;

/// Longer text is no misspelt name, and comparing it to every known one would be slow.
const MAX_GUESSED_LENGTH: usize = 64;

/// The position of `wanted` among `known`: the exact name, or else the same in another letter case.
pub fn find_name<S: AsRef<str>>(wanted: &str, known: impl IntoIterator<Item = S>) -> Option<usize> {
    let wanted = wanted.trim();
    let folded = |name: &str| {
        name.chars()
            .flat_map(char::to_lowercase)
            .collect::<String>()
    };
    let mut near = None;
    for (position, name) in known.into_iter().enumerate() {
        let name = name.as_ref();
        if name == wanted {
            return Some(position);
        }
        if near.is_none() && name.len() == wanted.len() && folded(name) == folded(wanted) {
            near = Some(position);
        }
    }
    near
}

/// What `named` holds under a name, in whichever letter case.
pub fn look_up<'a, T>(named: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    named
        .get(name)
        .or_else(|| named.values().nth(find_name(name, named.keys())?))
}

/// `unknown unit "Wyvren"; did you mean "Wyvern"?`
pub fn unknown_name<S: AsRef<str>>(
    what: &str,
    wanted: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let wanted = one_line(wanted);
    if wanted.chars().nth(MAX_GUESSED_LENGTH).is_some() {
        let start: String = wanted.chars().take(MAX_GUESSED_LENGTH).collect();
        return format!("unknown {what} \"{start}…\"");
    }
    match closest_name(&wanted, known) {
        Some(name) => format!(
            "unknown {what} \"{wanted}\"; did you mean \"{}\"?",
            one_line(name.as_ref())
        ),
        None => format!("unknown {what} \"{wanted}\""),
    }
}

/// The known name that `wanted` is most likely a misspelling of.
pub fn closest_name<S: AsRef<str>>(wanted: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    if wanted.chars().nth(MAX_GUESSED_LENGTH).is_some() {
        return None;
    }
    let lower = wanted.to_lowercase();
    let tolerance = (lower.chars().count() / 3).max(1) + 1;
    let closest = known
        .into_iter()
        .map(|name| {
            (
                strsim::osa_distance(&lower, &name.as_ref().to_lowercase()),
                name,
            )
        })
        .filter(|&(distance, _)| distance <= tolerance && distance < lower.chars().count())
        .min_by_key(|&(distance, _)| distance);
    closest.map(|(_, name)| name)
}
