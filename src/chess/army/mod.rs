//! Armies: what a player brings to a match, what it costs and whether it is legal.

mod library;
mod random;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use library::{Owner, SavedArmy};
use serde::{Deserialize, Serialize};

use super::{Catalogue, Class, Kind, Level, PerSide, Side, Square, UnknownUnit};
use crate::files::{Document, LoadError, Source};

/// What an army may cost in a match with no handicap.
pub const BUDGET: u32 = 100;
/// Stands between two armies' names in the name of their game.
const AGAINST: &str = " against ";

/// Units on the first two ranks, as White places them. One that is not yet legal is a draft.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
pub struct Army {
    pub version: u32,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    #[serde(deserialize_with = "super::level::by_square")]
    pub units: BTreeMap<Square, String>,
}

impl Document for Army {
    const KIND: &'static str = "Army";
}

impl Default for Army {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            name: String::new(),
            about: String::new(),
            units: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArmyProblem {
    #[error("{0} is empty; it needs a {needed}.", needed = if .0.rank() == 0 { "champion" } else { "minion" })]
    Empty(Square),
    #[error("{at}: {unknown}")]
    Unknown { at: Square, unknown: UnknownUnit },
    #[error("{0} is outside the army's two ranks.")]
    OutOfBounds(Square),
    #[error("{unit} on {at} cannot be recruited.")]
    NotForHire { at: Square, unit: String },
    #[error("{unit} on {at} belongs on the {rank} rank.", rank = if .at.rank() == 0 { "second" } else { "first" })]
    WrongRank { at: Square, unit: String },
    #[error("The army has no King.")]
    NoKing,
    #[error("There is a second King on {0}.")]
    SecondKing(Square),
    #[error("The army costs {cost}, which is {} over the budget of {budget}.", .cost - .budget)]
    OverBudget { cost: u32, budget: u32 },
}

impl ArmyProblem {
    pub fn square(&self) -> Option<Square> {
        match *self {
            Self::Empty(at)
            | Self::OutOfBounds(at)
            | Self::SecondKing(at)
            | Self::Unknown { at, .. }
            | Self::NotForHire { at, .. }
            | Self::WrongRank { at, .. } => Some(at),
            Self::NoKing | Self::OverBudget { .. } => None,
        }
    }
}

impl Army {
    /// The sixteen squares that an army fills.
    pub fn squares() -> impl Iterator<Item = Square> {
        Square::all().filter(|at| at.rank() < 2)
    }

    /// Whether a unit of this kind may stand there.
    pub fn fits(kind: &Kind, at: Square) -> bool {
        match (kind.class, at.rank()) {
            (Class::King, 0) => true,
            (Class::Champion, 0) | (Class::Minion, 1) => kind.recruitable,
            _ => false,
        }
    }

    pub fn cost(&self, catalogue: &Catalogue) -> u32 {
        self.kinds(catalogue)
            .map(|(_, kind)| u32::from(kind.cost))
            .sum()
    }

    /// Everything that keeps the army from being legal.
    pub fn problems(&self, catalogue: &Catalogue, budget: u32) -> Vec<ArmyProblem> {
        let mut problems: Vec<_> = Square::all()
            .filter_map(|at| self.problem_on(at, catalogue))
            .collect();
        let mut kings = self.kings(catalogue);
        if kings.next().is_none() {
            problems.push(ArmyProblem::NoKing);
        }
        problems.extend(kings.map(ArmyProblem::SecondKing));
        let cost = self.cost(catalogue);
        if cost > budget {
            problems.push(ArmyProblem::OverBudget { cost, budget });
        }
        problems
    }

    fn problem_on(&self, at: Square, catalogue: &Catalogue) -> Option<ArmyProblem> {
        let name = match (self.units.get(&at), at.rank() < 2) {
            (None, true) => return Some(ArmyProblem::Empty(at)),
            (None, false) => return None,
            (Some(_), false) => return Some(ArmyProblem::OutOfBounds(at)),
            (Some(name), true) => name,
        };
        let unit = name.clone();
        match catalogue.find(name) {
            Err(unknown) => Some(ArmyProblem::Unknown { at, unknown }),
            Ok(kind) if Self::fits(kind, at) => None,
            Ok(kind) if kind.recruitable || kind.class == Class::King => {
                Some(ArmyProblem::WrongRank { at, unit })
            }
            Ok(_) => Some(ArmyProblem::NotForHire { at, unit }),
        }
    }

    fn kinds<'a>(&self, catalogue: &'a Catalogue) -> impl Iterator<Item = (Square, &'a Kind)> {
        self.units
            .iter()
            .filter_map(|(&at, name)| Some((at, catalogue.find(name).ok()?)))
    }

    fn kings(&self, catalogue: &Catalogue) -> impl Iterator<Item = Square> {
        self.kinds(catalogue)
            .filter(|(_, kind)| kind.class == Class::King)
            .map(|(at, _)| at)
    }

    /// What `side` has on its first two ranks, which may be only a draft.
    pub fn of(level: &Level, side: Side) -> Self {
        let mut units = turned_for(side, level.army(side));
        units.retain(|at, _| at.rank() < 2);
        Self {
            name: format!("{side}'s army"),
            units,
            ..Self::default()
        }
    }

    /// Says what an army file holds. A draft is valid, but a unit that no army could hold is not.
    pub fn check(source: &Source, catalogue: &Catalogue) -> Result<String, LoadError> {
        let army = Self::parse(source)?;
        let problems = army.problems(catalogue, BUDGET);
        for problem in &problems {
            if let ArmyProblem::Unknown { at, .. } | ArmyProblem::OutOfBounds(at) = problem {
                return Err(source.error_near(&["units", &at.to_string()], problem));
            }
        }
        Ok(match problems.first() {
            None => format!("a chess army that costs {}", army.cost(catalogue)),
            Some(problem) => format!("a draft of a chess army. {problem}"),
        })
    }
}

impl Level {
    pub fn of_armies(white: &Army, black: &Army) -> Self {
        Self {
            name: [&*white.name, &black.name].join(AGAINST),
            white: white.units.clone(),
            black: turned_for(Side::Black, &black.units),
            ..Self::default()
        }
    }

    /// The name of a side's army, in a level that [`Self::of_armies`] has made.
    pub fn army_name(&self, side: Side) -> Option<&str> {
        let (white, black) = self.name.split_once(AGAINST)?;
        Some(PerSide { white, black }[side])
    }
}

/// Black sees the board from the other end, so a1 is its h8.
fn turned_for(side: Side, units: &BTreeMap<Square, String>) -> BTreeMap<Square, String> {
    let turn = |at: Square| match side {
        Side::White => at,
        Side::Black => Square::from_index(63 - at.index()),
    };
    units
        .iter()
        .map(|(&at, name)| (turn(at), name.clone()))
        .collect()
}
