//! Pieces of a sentence that are not always there.

use std::fmt;

/// The words, or nothing.
pub(super) fn when(holds: bool, words: impl fmt::Display) -> String {
    if holds {
        words.to_string()
    } else {
        String::new()
    }
}

/// The words for each item, run together. An `Option` is one item or none.
pub(super) fn each<T>(
    items: impl IntoIterator<Item = T>,
    words: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(words).collect()
}

/// Sentences to follow another: each comes after a space.
pub(super) fn sentences(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    each(items, |item| format!(" {item}"))
}
