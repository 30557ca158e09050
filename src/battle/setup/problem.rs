//! What is wrong with a level or a roster, and where.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::look_up;
use crate::battle::{Level, Side};
use crate::files::{LoadError, Source, unknown_name};

/// A commander, a squad or a whole army, by its place in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Party {
    pub side: Side,
    pub commander: Option<usize>,
    /// Among its commander's squads, or with no commander among the army's own.
    pub squad: Option<usize>,
}

impl Party {
    /// An army as a whole, and whoever fights for it without being listed.
    pub fn army(side: Side) -> Self {
        Self {
            side,
            commander: None,
            squad: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A field of the level.
    Level(&'static str),
    /// A unit, weapon or other definition, by its list and name.
    Entry {
        list: &'static str,
        name: String,
    },
    Party(Party),
    /// A piece of scenery, by its place in the list.
    Scenery(usize),
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(field) => write!(f, "{field}"),
            Self::Entry { list, name } => write!(f, "{} \"{name}\"", list.trim_end_matches('s')),
            Self::Scenery(index) => write!(f, "scenery, piece {}", index + 1),
            Self::Party(party) => {
                write!(f, "{}", party.side.key())?;
                party
                    .commander
                    .iter()
                    .try_for_each(|n| write!(f, ", commander {}", n + 1))?;
                party
                    .squad
                    .iter()
                    .try_for_each(|n| write!(f, ", squad {}", n + 1))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct Problem {
    pub place: Place,
    pub cause: String,
    /// Whether it stops the battle from being fought.
    pub severe: bool,
    /// The name that nothing has, if that is what is wrong.
    pub unknown_name: Option<String>,
}

impl Problem {
    /// The problem as an error on its line of the file that `level` was read from.
    pub fn blame(&self, source: &Source, level: Option<&Level>) -> LoadError {
        let mut trail: Vec<&str> = match &self.place {
            Place::Level(field) => vec![field],
            Place::Entry { list, name } => vec![list, name],
            Place::Party(party) => level.map_or_else(Vec::new, |level| trail_to(*party, level)),
            Place::Scenery(index) => {
                let pieces = level.into_iter().flat_map(|level| &level.scenery);
                let kinds = pieces.take(index + 1).map(<&str>::from);
                std::iter::once("scenery").chain(kinds).collect()
            }
        };
        if matches!(self.place, Place::Entry { .. }) {
            trail.extend(self.unknown_name.as_deref());
        }
        source.error_near(&trail, self)
    }
}

/// Every commander and squad has one `unit` field, so counting those finds it.
fn trail_to(party: Party, level: &Level) -> Vec<&'static str> {
    let commanders = &level.army(party.side).commanders;
    let own = party.squad.map_or(0, |squad| squad + 1);
    let (list, units) = match party.commander {
        Some(n) => (
            "commanders",
            commanders[..n]
                .iter()
                .map(|leader| 1 + leader.squads.len())
                .sum::<usize>()
                + 1
                + own,
        ),
        None if own > 0 => ("squads", own),
        None => return vec![party.side.key()],
    };
    let led = commanders
        .iter()
        .filter(|leader| list == "squads" && !leader.squads.is_empty());
    let mut trail = vec![party.side.key()];
    trail.extend(
        std::iter::repeat_n(list, led.count() + 1).chain(std::iter::repeat_n("unit", units)),
    );
    trail
}

/// Collects the problems of one place.
pub struct Checker<'a> {
    pub place: Place,
    pub problems: &'a mut Vec<Problem>,
}

impl Checker<'_> {
    /// Guessing at a misspelt name is slow, and nobody reads more problems than this.
    const MAX_GUESSES: usize = 100;

    fn report(&mut self, cause: impl Display, severe: bool) {
        self.problems.push(Problem {
            place: self.place.clone(),
            cause: cause.to_string(),
            severe,
            unknown_name: None,
        });
    }

    pub fn refuse(&mut self, cause: impl Display) {
        self.report(cause, true);
    }

    pub fn warn(&mut self, cause: impl Display) {
        self.report(cause, false);
    }

    /// Refuses a number outside its range, and says whether it was inside.
    pub fn within<N: PartialOrd + Display>(
        &mut self,
        field: &str,
        value: N,
        range: RangeInclusive<N>,
    ) -> bool {
        let inside = range.contains(&value);
        if !inside {
            self.refuse(format!(
                "{field} is {value}, but must be from {} to {}",
                range.start(),
                range.end()
            ));
        }
        inside
    }

    /// Refuses a name that `named` lacks.
    pub fn known<'b, T>(
        &mut self,
        what: &str,
        name: &str,
        named: &'b BTreeMap<String, T>,
    ) -> Option<&'b T> {
        let found = look_up(named, name);
        if found.is_none() {
            self.refuse_unknown(what, name, named.keys());
        }
        found
    }

    /// Refuses a name, and suggests the nearest of those that are `known`.
    pub fn refuse_unknown<'b>(
        &mut self,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'b String>,
    ) {
        let guesses = if self.problems.len() < Self::MAX_GUESSES {
            usize::MAX
        } else {
            0
        };
        self.problems.push(Problem {
            place: self.place.clone(),
            cause: unknown_name(what, name, known.take(guesses)).to_string(),
            severe: true,
            unknown_name: Some(name.to_owned()),
        });
    }
}
