//! A number and the lines that led to it.

use super::term_label::TermLabel;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub total: i32,
    pub lines: Vec<(TermLabel, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Start(i32),
    Add(i32),
    /// A factor of so many in a hundred.
    Percent(i32),
    /// A floor, a ceiling or a rule that sets the number outright.
    Becomes(i32),
}

impl Sum {
    pub fn of(label: TermLabel, start: i32) -> Self {
        Self {
            total: start,
            lines: vec![(label, Term::Start(start))],
        }
    }

    /// A line that adds nothing is left out.
    pub fn plus(mut self, label: TermLabel, amount: i32) -> Self {
        if amount != 0 {
            self.total = self.total.saturating_add(amount);
            self.lines.push((label, Term::Add(amount)));
        }
        self
    }

    /// Rounds towards zero at once.
    pub fn times(mut self, label: TermLabel, percent: i32) -> Self {
        if percent != 100 {
            let product = i64::from(self.total) * i64::from(percent) / 100;
            self.total = product.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            self.lines.push((label, Term::Percent(percent)));
        }
        self
    }

    /// A line only if that changes it.
    pub fn becomes(mut self, label: TermLabel, total: i32) -> Self {
        if total != self.total {
            self.total = total;
            self.lines.push((label, Term::Becomes(total)));
        }
        self
    }
}
