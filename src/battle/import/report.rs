//! What an import brought in, what it could not model, and what it found wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::SelfCheck;
use super::convert::gaps;
use crate::battle::Roster;
use crate::files::LoadError;
use crate::text::{counted, listed};

/// Further warnings are only counted.
const MAX_WARNINGS_KEPT: usize = 1_000;
const EXAMPLES_OF_A_GAP: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub nations: usize,
    pub armours: usize,
    pub units: Coverage,
    pub weapons: Coverage,
    pub items: Coverage,
    /// Those that a mage can learn, without the ones that only items and units cast.
    pub spells: Coverage,
    pub mods: Vec<ModSummary>,
    /// By subject, and then the most common first.
    pub unmodelled: Vec<Gap>,
    pub warnings: Warnings,
    /// Optional tables that were not there, without which nations are not complete.
    pub missing_tables: Vec<String>,
    /// `None` until it has been asked for.
    pub self_check: Option<SelfCheck>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub imported: usize,
    /// Those with nothing left out.
    pub working: usize,
}

/// How many blocks of each kind a mod had.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModSummary {
    pub name: String,
    pub version: Option<String>,
    pub units: usize,
    pub weapons: usize,
    pub armours: usize,
    pub spells: usize,
    pub items: usize,
    pub nations: usize,
    pub sites: usize,
    /// Events, mercenaries and the like.
    pub skipped: usize,
}

/// Something that Dominions has and our rules do not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub subject: Subject,
    pub what: String,
    pub count: usize,
    pub examples: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Units,
    Weapons,
    Spells,
    Items,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Warnings {
    pub count: usize,
    /// The first of them, each with its file and line.
    pub listed: Vec<String>,
}

impl Warnings {
    pub(super) fn push(&mut self, warning: LoadError) {
        self.count += 1;
        if self.listed.len() < MAX_WARNINGS_KEPT {
            self.listed.push(warning.to_string());
        }
    }
}

/// The key of something in the roster, and what was left out of it.
type Entry<'a> = (&'a String, BTreeSet<&'a String>);

impl Report {
    pub(super) fn new(
        roster: &Roster,
        mods: Vec<ModSummary>,
        warnings: Warnings,
        missing_tables: Vec<&'static str>,
    ) -> Self {
        let mut report = Self {
            mods,
            warnings,
            missing_tables: missing_tables.into_iter().map(String::from).collect(),
            ..Self::default()
        };
        report.count(roster);
        report
    }

    /// A unit works in full only if its weapons do, and a weapon only if those that follow it do.
    pub(super) fn count(&mut self, roster: &Roster) {
        let units = roster.units.iter();
        let units = units.map(|(key, unit)| (key, gaps::of_unit(roster, unit).collect()));
        let weapons = roster.weapons.keys();
        let weapons = weapons.map(|key| (key, gaps::of_weapon(roster, key).collect()));
        let learnt = (roster.spells.iter()).filter(|(_, spell)| spell.school.is_some());
        let spells = learnt.map(|(key, spell)| (key, spell.unmodelled.iter().collect()));
        let items = roster.items.iter();
        let items = items.map(|(key, item)| (key, item.unmodelled.iter().collect()));
        let gaps = &mut self.unmodelled;
        gaps.clear();
        self.units = coverage(Subject::Units, units, gaps);
        self.weapons = coverage(Subject::Weapons, weapons, gaps);
        self.spells = coverage(Subject::Spells, spells, gaps);
        self.items = coverage(Subject::Items, items, gaps);
        (self.nations, self.armours) = (roster.nations.len(), roster.armour.len());
    }

    /// What to say of the optional tables that were not there, if any.
    pub fn missing_tables_note(&self) -> Option<String> {
        (!self.missing_tables.is_empty()).then(|| {
            format!(
                "Without {}, nations may lack their capitals' recruits and their gods.",
                listed(&self.missing_tables)
            )
        })
    }

    pub fn coverage(&self) -> [(Subject, Coverage); 4] {
        [
            (Subject::Units, self.units),
            (Subject::Weapons, self.weapons),
            (Subject::Spells, self.spells),
            (Subject::Items, self.items),
        ]
    }
}

fn coverage<'a>(
    subject: Subject,
    entries: impl Iterator<Item = Entry<'a>>,
    gaps: &mut Vec<Gap>,
) -> Coverage {
    let mut coverage = Coverage::default();
    let mut touched = BTreeMap::<&String, Vec<&String>>::new();
    for (key, unmodelled) in entries {
        coverage.imported += 1;
        coverage.working += usize::from(unmodelled.is_empty());
        for what in unmodelled {
            touched.entry(what).or_default().push(key);
        }
    }
    let first = gaps.len();
    gaps.extend(touched.into_iter().map(|(what, keys)| Gap {
        subject,
        what: what.clone(),
        count: keys.len(),
        examples: keys.into_iter().take(EXAMPLES_OF_A_GAP).cloned().collect(),
    }));
    gaps[first..].sort_by_key(|gap| std::cmp::Reverse(gap.count));
    coverage
}

impl Coverage {
    /// Rounded down, so that 100 means all.
    pub fn percent_working(self) -> usize {
        (self.working * 100)
            .checked_div(self.imported)
            .unwrap_or(100)
    }
}

impl fmt::Display for ModSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        if let Some(version) = &self.version {
            write!(f, " (version {version})")?;
        }
        let blocks = [
            (self.units, "unit"),
            (self.weapons, "weapon"),
            (self.armours, "armour"),
            (self.spells, "spell"),
            (self.items, "item"),
            (self.nations, "nation"),
            (self.sites, "site"),
        ];
        let changed = blocks.into_iter().filter(|&(count, _)| count > 0);
        match listed(changed.map(|(count, noun)| counted(count, noun))) {
            changed if changed.is_empty() => write!(f, ": nothing that bears on a battle")?,
            changed => write!(f, ": {changed}")?,
        }
        match self.skipped {
            0 => Ok(()),
            skipped => write!(f, "; {} skipped", counted(skipped, "other block")),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (subject, coverage) in self.coverage() {
            let (Coverage { imported, working }, percent) = (coverage, coverage.percent_working());
            writeln!(
                f,
                "{subject:<8}{imported:>6}, of which {working} work in full ({percent}%)"
            )?;
        }
        write!(
            f,
            "Armours {:>6}\nNations {:>6}",
            self.armours, self.nations
        )?;
        for summary in &self.mods {
            write!(f, "\nMod {summary}")?;
        }
        if let Some(note) = self.missing_tables_note() {
            write!(f, "\n{note}")?;
        }
        if let Some(check) = &self.self_check {
            write!(f, "\n\n{check}")?;
            for problem in &check.problems {
                write!(f, "\n  {problem}")?;
            }
        }
        for gaps in self.unmodelled.chunk_by(|a, b| a.subject == b.subject) {
            write!(
                f,
                "\n\n{} with something that is not modelled:",
                gaps[0].subject
            )?;
            for Gap {
                what,
                count,
                examples,
                ..
            } in gaps
            {
                write!(f, "\n{count:>6}  {what} ({})", examples.join(", "))?;
            }
        }
        Ok(())
    }
}
