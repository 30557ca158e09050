//! A battle that is being designed: its level, its history, and all that is wrong with it.

use std::mem;
use std::sync::Arc;

use super::{Edit, Refusal};
use crate::battle::{Level, Party, Place, Problem, Roster, Setup, Side, Square};
use crate::undo::UndoStack;

const MAX_UNDOS: usize = 200;

pub struct Draft {
    level: Level,
    /// The level as it was last opened or saved, if it ever was.
    saved: Option<Level>,
    history: UndoStack<Level>,
    /// The drag or the typing that made the last edit.
    gesture: Option<u64>,
    roster: Arc<Roster>,
    setup: Arc<Setup>,
    problems: Vec<Problem>,
}

impl Draft {
    pub fn new(level: Level, roster: Arc<Roster>) -> Self {
        let (setup, problems) = review(&level, &roster);
        Self {
            saved: Some(level.clone()),
            level,
            history: UndoStack::new(MAX_UNDOS),
            gesture: None,
            roster,
            setup,
            problems,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// As much of the battle as can be set up.
    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// Those that stop the battle come first.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The battle, or the first reason why it cannot be fought.
    pub fn ready(&self) -> Result<Arc<Setup>, &Problem> {
        let severe = self.problems.iter().find(|problem| problem.severe);
        severe.map_or_else(|| Ok(self.setup.clone()), Err)
    }

    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.level)
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.level.clone());
    }

    /// For work that no file holds, though it has had no edit here.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Draws on another roster from now on. The level and its history stay.
    pub fn use_roster(&mut self, roster: Arc<Roster>) {
        self.roster = roster;
        self.refresh();
    }

    /// Carries out an edit, and returns the commanders and squads that it leaves in hand.
    ///
    /// Edits in a row with the same `gesture`, such as those of one drag, are undone as one.
    pub fn apply(&mut self, edit: Edit, gesture: Option<u64>) -> Result<Vec<Party>, Refusal> {
        let mut level = self.level.clone();
        let touched = edit.apply(&mut level, self)?;
        if level != self.level {
            let before = mem::replace(&mut self.level, level);
            if gesture.is_none() || gesture != self.gesture {
                self.history.push(before);
            }
            self.refresh();
            self.gesture = gesture;
        }
        Ok(touched)
    }

    /// The next edit starts a new step of the history, whatever its gesture.
    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.undo() {
            mem::swap(&mut self.level, earlier);
            self.refresh();
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.history.redo() {
            mem::swap(&mut self.level, later);
            self.refresh();
        }
    }

    /// The squares on which a party starts, one for each of its units.
    pub fn squares(&self, party: Party) -> impl Iterator<Item = Square> {
        let deployment = &self.setup.deployment;
        let squad = deployment
            .squads
            .iter()
            .position(|squad| squad.party == party);
        let units = deployment.units.iter();
        units
            .filter(move |unit| Some(unit.squad.0 as usize) == squad)
            .map(|unit| unit.square)
    }

    /// The middle of a party's front rank, whether the player or the game has placed it.
    pub fn anchor(&self, party: Party) -> Option<Square> {
        let forward = party.side.forward();
        let squares: Vec<_> = self.squares(party).map(Square::xy).collect();
        let front = squares.iter().map(|&(x, _)| x * forward).max()? * forward;
        let rows = || squares.iter().map(|&(_, y)| y);
        Some(Square::new(front, (rows().min()? + rows().max()? + 1) / 2))
    }

    fn refresh(&mut self) {
        self.gesture = None;
        (self.setup, self.problems) = review(&self.level, &self.roster);
    }
}

/// The set-up's own problems, and squads that were left without a leader by oversight.
fn review(level: &Level, roster: &Roster) -> (Arc<Setup>, Vec<Problem>) {
    let (setup, mut problems) = Setup::draft(level, roster);
    for party in Side::ARMIES
        .into_iter()
        .flat_map(|side| level.parties(side))
    {
        if party.commander.is_none() {
            problems.push(Problem::warning(
                Place::Party(party),
                "these troops have no leader",
            ));
        }
    }
    problems.sort_by_key(|problem| !problem.severe);
    (Arc::new(setup), problems)
}
