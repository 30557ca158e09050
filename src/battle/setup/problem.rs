//! What is wrong with a level or a roster, and where.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::battle::{Level, Side};
use crate::files::{self, LoadError, Source};

pub type Problem = files::Problem<Place>;
pub type Checker<'a> = files::Checker<'a, Place>;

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

impl Place {
    /// The army that it is in, if any.
    pub fn side(&self) -> Option<Side> {
        match self {
            Self::Party(party) => Some(party.side),
            _ => None,
        }
    }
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

/// The problem as an error on its line of the file that `level` was read from.
pub fn locate(problem: &Problem, source: &Source, level: Option<&Level>) -> LoadError {
    let mut trail: Vec<&str> = match &problem.place {
        Place::Level(field) => vec![field],
        Place::Entry { list, name } => vec![list, name],
        Place::Party(party) => level.map_or_else(Vec::new, |level| trail_to(*party, level)),
        Place::Scenery(index) => {
            let pieces = level.into_iter().flat_map(|level| &level.scenery);
            let kinds = pieces.take(index + 1).map(<&str>::from);
            std::iter::once("scenery").chain(kinds).collect()
        }
    };
    if matches!(problem.place, Place::Entry { .. }) {
        trail.extend(problem.word.as_deref());
    }
    source.error_near(&trail, problem)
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

/// A checker for one definition in one of a roster's lists.
pub fn entry_checker<'a>(
    list: &'static str,
    name: &str,
    problems: &'a mut Vec<Problem>,
) -> Checker<'a> {
    let name = name.to_owned();
    Checker::new(Place::Entry { list, name }, problems)
}
