//! A fault in data that has already been parsed, with the way to its place in the file.

use std::fmt::Display;

use crate::files::{LoadError, Source};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// The field names and keys that lead to it.
    trail: Vec<String>,
    cause: String,
}

impl Fault {
    pub fn new<S: Display>(trail: impl IntoIterator<Item = S>, cause: impl Display) -> Self {
        Self {
            trail: trail.into_iter().map(|step| step.to_string()).collect(),
            cause: cause.to_string(),
        }
    }

    /// The same fault, as seen from the field that holds the faulty data.
    #[must_use]
    pub fn within(mut self, field: impl Display) -> Self {
        self.trail.insert(0, field.to_string());
        self
    }

    /// Names the file and line.
    pub fn locate(&self, source: &Source) -> LoadError {
        source.error_near(&self.trail, &self.cause)
    }
}
