//! Checking data, maps and saves, so that the rules can trust every name and number in them.

mod economy;
mod effects;
mod magic;
mod military;
mod religion;
mod start;

pub use economy::check_economy;
pub use magic::check_magic;
pub use military::check_military;
pub use religion::check_religion;
pub use start::{check_first_armies, check_place_names};

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Rules;
use crate::files::{LoadError, Source, unknown_name};

/// What is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The fields and names that lead to it.
    place: Vec<String>,
    /// The word at fault, if the file spells it out.
    culprit: Option<String>,
    cause: String,
}

impl Problem {
    /// The problem as an error on its line of `source`.
    pub fn blame(&self, source: &Source) -> LoadError {
        let trail: Vec<_> = self.place.iter().chain(&self.culprit).collect();
        source.error_under(&trail, self)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place.join(", "))?;
        }
        f.write_str(&self.cause)
    }
}

/// Looks things over and keeps the first problem. Names must be exact, since the rules index by them.
pub struct Audit<'a> {
    pub rules: &'a Rules,
    place: Vec<String>,
    problem: Option<Problem>,
}

impl<'a> Audit<'a> {
    pub fn run(rules: &'a Rules, check: impl FnOnce(&mut Self)) -> Result<(), Problem> {
        let mut audit = Self {
            rules,
            place: Vec::new(),
            problem: None,
        };
        check(&mut audit);
        audit.problem.map_or(Ok(()), Err)
    }

    /// Checks what stands under a field or a name. Once there is a problem it does nothing, so `check`
    /// may rely on all that was checked before it.
    pub fn at(&mut self, step: impl Display, check: impl FnOnce(&mut Self)) {
        if self.problem.is_none() {
            self.place.push(step.to_string());
            check(self);
            self.place.pop();
        }
    }

    /// Checks each entry of a section.
    pub fn each<T>(
        &mut self,
        section: &str,
        entries: &BTreeMap<String, T>,
        mut check: impl FnMut(&mut Self, &T),
    ) {
        self.each_named(section, entries, |audit, _, entry| check(audit, entry));
    }

    /// The same, for a section whose keys must be checked too.
    pub fn each_named<T>(
        &mut self,
        section: &str,
        entries: &BTreeMap<String, T>,
        mut check: impl FnMut(&mut Self, &str, &T),
    ) {
        self.at(section, |audit| {
            for (name, entry) in entries {
                audit.at(name, |audit| check(audit, name, entry));
            }
        });
    }

    pub fn refuse(&mut self, cause: impl Display) {
        self.record_problem(None, || cause.to_string());
    }

    /// Refuses unless something holds, and says whether it did.
    pub fn require(&mut self, holds: bool, cause: impl Display) -> bool {
        if !holds {
            self.refuse(cause);
        }
        holds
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
            let (least, most) = range.into_inner();
            self.record_problem(Some(field), || {
                format!("{field} is {value}, but must be from {least} to {most}")
            });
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
        let found = named.get(name);
        if found.is_none() {
            self.record_problem(Some(name), || unknown_name(what, name, named.keys()));
        }
        found
    }

    pub fn unit(&mut self, name: &str) -> bool {
        self.known("unit", name, &self.rules.roster.units).is_some()
    }

    pub fn item(&mut self, name: &str) -> bool {
        self.known("item", name, &self.rules.roster.items).is_some()
    }

    pub fn nation(&mut self, name: &str) -> bool {
        self.known("nation", name, &self.rules.roster.nations)
            .is_some()
    }

    fn record_problem(&mut self, culprit: Option<&str>, cause: impl FnOnce() -> String) {
        if self.problem.is_none() {
            self.problem = Some(Problem {
                place: self.place.clone(),
                culprit: culprit.map(str::to_owned),
                cause: cause(),
            });
        }
    }
}
