//! A sentence about an event, and the labelled lines that account for it.

use std::fmt::Display;

use super::{Score, ScoreLabel};
use crate::text::{Label, capitalised};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    /// One sentence.
    pub text: String,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub label: String,
    pub value: String,
    /// 1 for a part of the line above.
    pub depth: u8,
}

/// A score's first part, told in more detail.
pub(super) type Parts = Vec<(String, i32)>;

impl Explanation {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: capitalised(text.into()),
            lines: Vec::new(),
        }
    }

    #[must_use]
    pub fn line(self, label: impl Into<String>, value: impl Display) -> Self {
        self.at_depth(0, label, value)
    }

    #[must_use]
    pub fn part(self, label: impl Into<String>, value: impl Display) -> Self {
        self.at_depth(1, label, value)
    }

    fn at_depth(mut self, depth: u8, label: impl Into<String>, value: impl Display) -> Self {
        self.lines.push(Line {
            label: label.into(),
            value: value.to_string(),
            depth,
        });
        self
    }

    /// "Attack 11 + roll 9 … 20: hit", then what made the 11 and the 9.
    pub(super) fn score(mut self, score: &Score, mut parts: Parts, verdict: &str) -> Self {
        let Some(&(base, value)) = score.parts.first() else {
            return self;
        };
        let roll = score
            .roll
            .map(|roll| format!(" + roll {}", roll.total()))
            .unwrap_or_default();
        let verdict = if verdict.is_empty() {
            String::new()
        } else {
            format!(": {verdict}")
        };
        self = self.line(
            format!("{} {}{roll}", base.label(), score.value()),
            format!("{}{verdict}", score.total()),
        );
        // What the details leave unexplained is the floor of zero, or else a bless that is kept secret.
        let rest = value - parts.iter().map(|(_, value)| value).sum::<i32>();
        parts.push((
            if parts.is_empty() {
                "Base".into()
            } else if value == 0 {
                ScoreLabel::Limit.label()
            } else {
                "Other".into()
            },
            rest,
        ));
        parts.extend(
            score.parts[1..]
                .iter()
                .map(|(why, value)| (why.label(), *value)),
        );
        parts.retain(|(_, value)| *value != 0);
        if parts.len() > 1 {
            for (place, (label, value)) in parts.into_iter().enumerate() {
                self = self.part(
                    label,
                    if place == 0 {
                        value.to_string()
                    } else {
                        format!("{value:+}")
                    },
                );
            }
        }
        score
            .roll
            .into_iter()
            .fold(self, |explanation, roll| explanation.part("Dice", roll))
    }

    pub(super) fn help(self, what: impl Label, help: Option<&str>) -> Self {
        self.line(
            format!("{}: {}", what.label(), help.unwrap_or_default().trim()),
            "",
        )
    }
}
