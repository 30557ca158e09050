//! What the player chose last time, such as a set-up, for screens to start from.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, Home, Notice, SaveKey, Saver, Store};

#[derive(bevy::prelude::Resource)]
pub struct Choices {
    store: Store<StoredChoices>,
    key: SaveKey,
    known: BTreeMap<String, Value>,
    /// Only these are written, so that those of another open copy of the game stay.
    changed: BTreeMap<String, Value>,
}

/// Each screen has a type of its own for its choice, so the file holds plain values.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Choices", deny_unknown_fields)]
pub struct StoredChoices {
    version: u32,
    choices: BTreeMap<String, Value>,
}

impl Document for StoredChoices {
    const KIND: &'static str = "Choices";
}

impl Default for StoredChoices {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            choices: BTreeMap::new(),
        }
    }
}

impl Choices {
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Self {
        let store = Store::<StoredChoices>::at(home.settings("choices.ron"));
        Self {
            known: store.load(notices).choices,
            store,
            key: SaveKey::new(),
            changed: BTreeMap::new(),
        }
    }

    /// `None` if the choice was never made, or is no longer one that can be made.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.known.get(name)?).ok()
    }

    pub fn set(&mut self, name: &str, choice: &impl Serialize, saver: &Saver) {
        let value = serde_json::to_value(choice).ok();
        let Some(value) = value.filter(|value| self.known.get(name) != Some(value)) else {
            return;
        };
        self.known.insert(name.to_owned(), value.clone());
        self.changed.insert(name.to_owned(), value);
        let (store, changed) = (self.store.clone(), self.changed.clone());
        saver.submit(self.key, None, move || {
            let merge = |stored: &mut StoredChoices| stored.choices.extend(changed.clone());
            store.update(&mut Vec::new(), merge).map(drop)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Clock {
        Off,
        Timed { minutes: u8, bonus: Option<f32> },
    }

    #[test]
    fn the_choices_of_two_open_copies_are_both_there_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let (home, saver) = (Home::at(folder.path()), Saver::start(|_| {}));
        let load = || Choices::load(&home, &mut Vec::new());
        let (mut first, mut second) = (load(), load());
        let timed = |bonus| Clock::Timed { minutes: 5, bonus };
        let clocks = vec![Clock::Off, timed(None), timed(Some(0.1))];
        first.set("clocks", &clocks, &saver);
        second.set("seed", &(u64::MAX, -1, "x"), &saver);
        saver.flush();
        assert_eq!(load().get("clocks"), Some(clocks));
        assert_eq!(load().get("seed"), Some((u64::MAX, -1, "x".to_owned())));
        assert_eq!(load().get::<Clock>("seed"), None);
    }
}
