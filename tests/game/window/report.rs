//! Reading what `--report` says is on screen.

use serde_json::Value;

/// `[left, top, right, bottom]` in pixels.
pub type Rect = [i64; 4];

pub fn texts(report: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    report["texts"].as_array().into_iter().flatten()
}

pub fn shows(report: &Value, part: &str) -> bool {
    texts(report).any(|drawn| {
        drawn["text"]
            .as_str()
            .is_some_and(|text| text.contains(part))
    })
}

pub fn find(report: &Value, name: &str) -> Option<Rect> {
    serde_json::from_value(report["rects"].get(name)?.clone()).ok()
}

/// Lower-case words joined by hyphens, and then perhaps a colon and an id.
pub fn is_a_name(name: &str) -> bool {
    let words = name.split_once(':').map_or(name, |(words, _)| words);
    words
        .chars()
        .all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-'))
}
