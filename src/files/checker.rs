//! Checking parsed data, so that the rules can trust every name and number in it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Keys, Problem, look_up, unknown_name};

/// Guessing at a misspelt name is slow, and nobody reads more problems than this.
const MAX_GUESSES: usize = 100;

/// Collects the problems of one place.
pub struct Checker<'a, Place, Rules = ()> {
    pub place: Place,
    pub problems: &'a mut Vec<Problem<Place>>,
    /// What the data is checked against.
    pub rules: Rules,
}

impl<'a, Place> Checker<'a, Place> {
    pub fn new(place: Place, problems: &'a mut Vec<Problem<Place>>) -> Self {
        Self {
            place,
            problems,
            rules: (),
        }
    }
}

impl<Place: Clone, Rules> Checker<'_, Place, Rules> {
    pub fn refuse(&mut self, cause: impl Display) {
        self.problems.push(Problem::at(self.place.clone(), cause));
    }

    pub fn warn(&mut self, cause: impl Display) {
        self.problems
            .push(Problem::warning(self.place.clone(), cause));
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
            let (min, max) = range.into_inner();
            let cause = format!("{field} is {value}, but must be from {min} to {max}");
            self.refuse_word(field, cause);
        }
        inside
    }

    /// Refuses a name that `named` lacks in every letter case.
    pub fn known<'b, T>(
        &mut self,
        what: &str,
        name: &str,
        named: &'b BTreeMap<String, T>,
    ) -> Option<&'b T> {
        look_up(named, name).or_else(|| self.known_exactly(what, name, named))
    }

    /// Refuses a name that is not a key of `named`, for rules that index by it.
    pub fn known_exactly<'b, T>(
        &mut self,
        what: &str,
        name: &str,
        named: &'b BTreeMap<String, T>,
    ) -> Option<&'b T> {
        let found = named.get(name);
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
        let is_worth_guessing = self.problems.len() < MAX_GUESSES;
        let guesses = known.take_while(|_| is_worth_guessing);
        self.refuse_word(name, unknown_name(what, name, guesses));
    }

    fn refuse_word(&mut self, word: &str, cause: String) {
        self.problems.push(Problem {
            word: Some(word.to_owned()),
            ..Problem::at(self.place.clone(), cause)
        });
    }
}

/// Walking nested data as far as its first problem.
impl<Rules> Checker<'_, Keys, Rules> {
    pub fn first_problem(
        rules: Rules,
        check: impl FnOnce(&mut Checker<Keys, Rules>),
    ) -> Result<(), Problem<Keys>> {
        let mut problems = Vec::new();
        check(&mut Checker {
            place: Keys::default(),
            problems: &mut problems,
            rules,
        });
        problems.into_iter().next().map_or(Ok(()), Err)
    }

    /// Checks what stands under a field or a name. Once there is a problem it does nothing, so
    /// `check` may rely on all that was checked before it.
    pub fn at(&mut self, key: impl Display, check: impl FnOnce(&mut Self)) {
        if self.problems.is_empty() {
            self.place.0.push(key.to_string());
            check(self);
            self.place.0.pop();
        }
    }

    /// Checks each entry of a section.
    pub fn each<T>(
        &mut self,
        section: &str,
        entries: &BTreeMap<String, T>,
        mut check: impl FnMut(&mut Self, &T),
    ) {
        self.each_named(section, entries, |checker, _, entry| check(checker, entry));
    }

    /// The same, for a section whose keys must be checked too.
    pub fn each_named<T>(
        &mut self,
        section: &str,
        entries: &BTreeMap<String, T>,
        mut check: impl FnMut(&mut Self, &str, &T),
    ) {
        self.at(section, |checker| {
            for (name, entry) in entries {
                checker.at(name, |checker| check(checker, name, entry));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::Checker;
    use crate::files::Source;

    #[test]
    fn the_first_problem_is_named_with_its_keys_and_found_on_its_line() {
        let text =
            "(units: {\n\"Archer\": (size: 2),\n\"Ogre\": (\nsize: 9),\n\"Troll\": (size: 8)})";
        let sizes = [("Archer", 2), ("Ogre", 9), ("Troll", 8)];
        let sizes = BTreeMap::from(sizes.map(|(name, size)| (name.to_owned(), size)));
        let problem = Checker::first_problem((), |check| {
            check.each("units", &sizes, |check, &size| {
                check.within("size", size, 1..=6);
            });
        });
        let error = problem.unwrap_err().locate(&Source::new("mine.ron", text));
        assert_eq!(
            error.to_string(),
            "mine.ron:4: units, Ogre: size is 9, but must be from 1 to 6"
        );
    }

    #[test]
    fn a_name_in_another_letter_case_is_known_but_not_exactly() {
        let named = BTreeMap::from([("Archer".to_owned(), 1)]);
        let mut problems = Vec::new();
        let mut check = Checker::new("army", &mut problems);
        assert_eq!(check.known("unit", "archer", &named), Some(&1));
        assert_eq!(check.known_exactly("unit", "archer", &named), None);
        assert_eq!(
            problems[0].to_string(),
            r#"army: unknown unit "archer"; did you mean "Archer"?"#
        );
    }
}
