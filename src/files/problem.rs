//! Something wrong in data that has already been parsed, and the way to its line in the file.

use std::fmt::{self, Display};

use super::{LoadError, Source};

/// Prints as `units, Archer: size is 9, but must be from 1 to 6`.
///
/// A mode may give its own kind of place, so that its editor can point at the spot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem<Place = Trail> {
    pub place: Place,
    /// The field or name that is wrong, if the file spells it out.
    pub word: Option<String>,
    pub cause: String,
    /// Whether it stops the data from being used.
    pub severe: bool,
}

impl<Place> Problem<Place> {
    pub fn at(place: Place, cause: impl Display) -> Self {
        Self {
            place,
            word: None,
            cause: cause.to_string(),
            severe: true,
        }
    }

    /// A problem that the player should hear of, though the data can be used.
    pub fn warning(place: Place, cause: impl Display) -> Self {
        Self {
            severe: false,
            ..Self::at(place, cause)
        }
    }
}

impl<Place: Display> Display for Problem<Place> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place.to_string() {
            place if place.is_empty() => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

impl<Place: Display + fmt::Debug> std::error::Error for Problem<Place> {}

/// Words that come one after another in a file, as [`Source::error_near`] follows them. They are
/// not printed, so the cause must say what it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail(Vec<String>);

impl Display for Trail {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        Ok(())
    }
}

impl Problem {
    pub fn new<S: Display>(trail: impl IntoIterator<Item = S>, cause: impl Display) -> Self {
        let words = trail.into_iter().map(|word| word.to_string());
        Self::at(Trail(words.collect()), cause)
    }

    /// The same problem, as seen from the field that holds the data.
    #[must_use]
    pub fn within(mut self, field: impl Display) -> Self {
        self.place.0.insert(0, field.to_string());
        self
    }

    /// Names the file and line.
    pub fn locate(&self, source: &Source) -> LoadError {
        source.error_near(&self.place.0, self)
    }
}

/// Fields and names, each inside the value of the one before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys(pub(super) Vec<String>);

impl Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

impl Problem<Keys> {
    /// Names the file and line.
    pub fn locate(&self, source: &Source) -> LoadError {
        let keys: Vec<_> = self.place.0.iter().chain(&self.word).collect();
        source.error_under(&keys, self)
    }
}
