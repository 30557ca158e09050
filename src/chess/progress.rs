//! Which puzzles and lessons the player has finished.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::files::{Document, Home, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Solved {
    /// After a hint or a wrong move.
    WithHelp,
    Clean,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "ChessProgress", deny_unknown_fields)]
pub struct Progress {
    version: u32,
    #[serde(default)]
    puzzles: BTreeMap<String, Solved>,
    #[serde(default)]
    lessons: BTreeSet<String>,
}

impl Document for Progress {
    const KIND: &'static str = "ChessProgress";
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            puzzles: BTreeMap::new(),
            lessons: BTreeSet::new(),
        }
    }
}

impl Progress {
    pub fn store(home: &Home) -> Store<Self> {
        Store::at(home.data("chess-progress.ron"))
    }

    pub fn puzzle(&self, id: &str) -> Option<Solved> {
        self.puzzles.get(id).copied()
    }

    /// The better result stands.
    pub fn record_puzzle(&mut self, id: &str, clean: bool) {
        let solved = if clean {
            Solved::Clean
        } else {
            Solved::WithHelp
        };
        let best = self.puzzles.entry(id.to_owned()).or_insert(solved);
        *best = solved.max(*best);
    }

    pub fn has_lesson(&self, id: &str) -> bool {
        self.lessons.contains(id)
    }

    pub fn record_lesson(&mut self, id: &str) {
        self.lessons.insert(id.to_owned());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_of_version_1_opens_and_only_improves() {
        let folder = tempfile::tempdir().unwrap();
        let fixture = include_str!("../../tests/fixtures/chess/progress-1.ron");
        std::fs::write(folder.path().join("chess-progress.ron"), fixture).unwrap();
        let (store, mut notices) = (Progress::store(&Home::at(folder.path())), Vec::new());
        let record = |progress: &mut Progress| {
            progress.record_puzzle("first", false);
            progress.record_puzzle("second", true);
            progress.record_lesson("armour");
        };
        store.update(&mut notices, record).unwrap();

        let progress = store.load(&mut notices);
        let solved = ["first", "second", "third", "fourth"].map(|id| progress.puzzle(id));
        assert_eq!(
            solved,
            [
                Some(Solved::Clean),
                Some(Solved::Clean),
                Some(Solved::WithHelp),
                None
            ]
        );
        assert!(progress.has_lesson("morale") && progress.has_lesson("armour"));
        assert_eq!(notices, []);
    }
}
