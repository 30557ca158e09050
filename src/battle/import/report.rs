//! What an import brought in, what it could not model, and what it found wrong.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::battle::Roster;
use crate::files::LoadError;

/// Further warnings are only counted.
const MOST_WARNINGS_KEPT: usize = 1_000;
const EXAMPLES_OF_A_GAP: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub nations: usize,
    pub armours: usize,
    pub units: Tally,
    pub weapons: Tally,
    pub items: Tally,
    /// Those that a mage can learn, without the ones that only items and units cast.
    pub spells: Tally,
    pub mods: Vec<ModSummary>,
    /// By subject, and then the most common first.
    pub unmodelled: Vec<Gap>,
    pub warnings: Warnings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub imported: usize,
    /// Those with nothing left out.
    pub working: usize,
}

/// How many blocks of each kind a mod had.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ModSummary {
    pub name: String,
    pub version: Option<String>,
    pub units: usize,
    pub weapons: usize,
    pub armours: usize,
    pub spells: usize,
    /// Items, sites, nations, events and the like.
    pub skipped: usize,
}

/// Something that Dominions has and our rules do not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    pub subject: Subject,
    pub what: String,
    pub count: usize,
    pub examples: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Units,
    Weapons,
    Spells,
    Items,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Warnings {
    pub count: usize,
    /// The first of them, each with its file and line.
    pub listed: Vec<String>,
}

impl Warnings {
    pub(super) fn push(&mut self, warning: LoadError) {
        self.count += 1;
        if self.listed.len() < MOST_WARNINGS_KEPT {
            self.listed.push(warning.to_string());
        }
    }
}

/// The key of something in the roster, and what was left out of it.
type Entry<'a> = (&'a String, &'a Vec<String>);

impl Report {
    pub(super) fn new(roster: &Roster, mods: Vec<ModSummary>, warnings: Warnings) -> Self {
        let mut unmodelled = Vec::new();
        let mut count = |subject, entries: &mut dyn Iterator<Item = Entry>| {
            tally(subject, entries, &mut unmodelled)
        };
        let (units, weapons, items) = (&roster.units, &roster.weapons, &roster.items);
        let learnt = roster
            .spells
            .iter()
            .filter(|(_, spell)| spell.school.is_some());
        Self {
            nations: roster.nations.len(),
            armours: roster.armour.len(),
            units: count(
                Subject::Units,
                &mut units.iter().map(|(key, it)| (key, &it.unmodelled)),
            ),
            weapons: count(
                Subject::Weapons,
                &mut weapons.iter().map(|(key, it)| (key, &it.unmodelled)),
            ),
            spells: count(
                Subject::Spells,
                &mut learnt.map(|(key, it)| (key, &it.unmodelled)),
            ),
            items: count(
                Subject::Items,
                &mut items.iter().map(|(key, it)| (key, &it.unmodelled)),
            ),
            mods,
            unmodelled,
            warnings,
        }
    }

    pub fn tallies(&self) -> [(Subject, Tally); 4] {
        [
            (Subject::Units, self.units),
            (Subject::Weapons, self.weapons),
            (Subject::Spells, self.spells),
            (Subject::Items, self.items),
        ]
    }
}

fn tally(subject: Subject, entries: &mut dyn Iterator<Item = Entry>, gaps: &mut Vec<Gap>) -> Tally {
    let mut tally = Tally::default();
    let mut touched = BTreeMap::<&String, Vec<&String>>::new();
    for (key, unmodelled) in entries {
        tally.imported += 1;
        tally.working += usize::from(unmodelled.is_empty());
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
    tally
}

impl Tally {
    /// Rounded down, so that 100 means all.
    pub fn percent_working(self) -> usize {
        (self.working * 100)
            .checked_div(self.imported)
            .unwrap_or(100)
    }
}

impl fmt::Display for ModSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            units,
            weapons,
            armours,
            spells,
            skipped,
            ..
        } = self;
        write!(f, "{name}")?;
        if let Some(version) = &self.version {
            write!(f, " (version {version})")?;
        }
        write!(
            f,
            ": units {units}, weapons {weapons}, armours {armours}, spells {spells}, \
             other blocks skipped {skipped}"
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (subject, tally) in self.tallies() {
            let (Tally { imported, working }, percent) = (tally, tally.percent_working());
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
