//! The people who play at this computer, and how far each has come in every mode.

mod earlier;
mod player;
mod rating;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::chess::{PerSide, Side, is_same_name};
use crate::files::{Document, Home, LoadError, Notice, SaveError, Source, Store};
pub use player::{Finish, GameRecord, Profile, RunEnding, RunRecord, Solved, Stars};
pub use rating::computer_rating;

pub const MAX_NAME_LENGTH: usize = 24;
/// What the first player is called until they choose a name.
const FIRST_NAME: &str = "Player";

/// Every player's profile. One that has been loaded has at least one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Profiles", deny_unknown_fields)]
pub struct Profiles {
    version: u32,
    /// The name of the player for whom lessons, puzzles, challenges and runs count.
    #[serde(default)]
    current: String,
    players: Vec<Profile>,
}

impl Document for Profiles {
    const KIND: &'static str = "Profiles";
    const LINE_DEPTH: usize = 4;
}

impl Default for Profiles {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            current: String::new(),
            players: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameRefusal {
    #[error("A player needs a name.")]
    Empty,
    #[error("There is already a player called {0}.")]
    Taken(String),
}

impl Profiles {
    fn store(home: &Home) -> Store<Self> {
        Store::at(home.data("profiles.ron"))
    }

    /// A damaged file is set aside. Without a file, the first release's progress and ratings are read.
    pub fn load(home: &Home, notices: &mut Vec<Notice>) -> Self {
        let mut profiles = Self::store(home).load(notices);
        profiles.begin_if_empty(home, notices);
        profiles
    }

    /// Applies `change` to what is stored now, and returns what was saved.
    pub fn update(
        home: &Home,
        notices: &mut Vec<Notice>,
        change: impl FnOnce(&mut Self),
    ) -> Result<Self, SaveError> {
        let mut earlier_notices = Vec::new();
        let saved = Self::store(home).update(notices, |profiles| {
            profiles.begin_if_empty(home, &mut earlier_notices);
            change(profiles);
        });
        notices.append(&mut earlier_notices);
        saved
    }

    fn begin_if_empty(&mut self, home: &Home, notices: &mut Vec<Notice>) {
        if self.players.is_empty() {
            self.players = earlier::carry_over(home, notices);
            self.current = self.current().name.clone();
        }
    }

    pub fn players(&self) -> &[Profile] {
        &self.players
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let mut players = self.players.iter();
        players.position(|player| is_same_name(&player.name, name))
    }

    pub fn current(&self) -> &Profile {
        &self.players[self.index_of(&self.current).unwrap_or(0)]
    }

    pub fn current_mut(&mut self) -> &mut Profile {
        let index = self.index_of(&self.current).unwrap_or(0);
        &mut self.players[index]
    }

    pub fn named(&self, name: &str) -> Option<&Profile> {
        self.index_of(name).map(|index| &self.players[index])
    }

    /// The player of this name, who is added if new.
    pub fn named_mut(&mut self, name: &str) -> &mut Profile {
        match self.index_of(name) {
            Some(index) => &mut self.players[index],
            None => self.players.push_mut(Profile::new(name)),
        }
    }

    /// The player whose run under way has this id.
    pub fn playing_run(&mut self, id: u64) -> Option<&mut Profile> {
        let mut players = self.players.iter_mut();
        players.find(|player| player.current_run == Some(id))
    }

    /// The player of a seat: the one of that name, or the current one if it has none.
    pub fn seated(&self, name: &str) -> String {
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        name.unwrap_or(&self.current().name).to_owned()
    }

    /// Makes this the current player, who is added if new.
    pub fn switch_to(&mut self, name: &str) {
        self.current = self.named_mut(name).name.clone();
    }

    /// Whether a new player may have this name.
    pub fn check_name(&self, name: &str) -> Result<(), NameRefusal> {
        match self.named(name) {
            _ if name.trim().is_empty() => Err(NameRefusal::Empty),
            Some(other) => Err(NameRefusal::Taken(other.name.clone())),
            None => Ok(()),
        }
    }

    pub fn rename_current(&mut self, name: &str) -> Result<(), NameRefusal> {
        if !is_same_name(&self.current().name, name) {
            self.check_name(name)?;
        }
        name.trim().clone_into(&mut self.current_mut().name);
        name.trim().clone_into(&mut self.current);
        Ok(())
    }

    /// A player's rating, or the one that a new player starts with.
    pub fn rating(&self, name: &str) -> i32 {
        let known = self.named(name);
        known.map_or(rating::FIRST_RATING, |player| player.rating)
    }

    /// Enters a rated game between two people, and returns the points that each has won by it.
    pub fn rate_game(&mut self, names: &PerSide<String>, winner: Option<Side>) -> PerSide<i32> {
        let before = PerSide::from_fn(|side| self.rating(&names[side]));
        PerSide::from_fn(|side| {
            let player = self.named_mut(&names[side]);
            player.rate(before[side.other()], Finish::of(side, winner))
        })
    }
}

/// What a profile file is, for `omenfall check`; `None` for any other file.
pub fn check(source: &Source) -> Option<Result<String, LoadError>> {
    Profiles::check_syntax(source, "players' profiles").or_else(|| earlier::check(source))
}
