//! The army that a player last built for each challenge.

use std::path::PathBuf;

use crate::battle::workshop::SavedArmy;
use crate::battle::{Army, Level, Side};
use crate::files::{Home, Notice, SaveError, Store, file_stem, storage};

const FOLDER: &str = "armies/challenges";

/// One player's folder, with a saved army for each challenge that they have begun.
#[derive(Clone, Debug)]
pub struct KeptArmies(PathBuf);

impl KeptArmies {
    pub fn of(player: &str, home: &Home) -> Self {
        Self(home.data(FOLDER).join(file_stem(player)))
    }

    /// `None` if there is none to go on with. A damaged file is set aside.
    pub fn load(&self, challenge: &str, notices: &mut Vec<Notice>) -> Option<Army> {
        let army = self.store(challenge).load(notices).army;
        (!army.commanders.is_empty() || !army.squads.is_empty()).then_some(army)
    }

    /// Keeps the attacker of `level`.
    pub fn save(&self, challenge: &str, level: &Level) -> Result<(), SaveError> {
        let replace = |kept: &mut SavedArmy| *kept = SavedArmy::of(level, Side::Attacker);
        let store = self.store(challenge);
        store.update(&mut Vec::new(), replace).map(drop)
    }

    /// For a player who takes another name. Armies that are kept under that name stay as they are.
    pub fn move_to(&self, other: &Self) -> Result<(), SaveError> {
        if !storage::exists(&self.0) || storage::exists(&other.0) {
            return Ok(());
        }
        storage::rename(&self.0, &other.0).map_err(|error| SaveError::from_io(&other.0, &error))
    }

    fn store(&self, challenge: &str) -> Store<SavedArmy> {
        Store::at(self.0.join(format!("{challenge}.ron")))
    }
}
