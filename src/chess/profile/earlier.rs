//! The two files that came before profiles. They are read, and never written or removed.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{FIRST_NAME, Profile, Solved};
use crate::files::{Document, Home, LoadError, Notice, Source, storage};

/// One record of puzzles and lessons, which all who played here shared.
#[derive(Default, Deserialize)]
#[serde(rename = "ChessProgress", deny_unknown_fields)]
struct Progress {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    puzzles: BTreeMap<String, Solved>,
    #[serde(default)]
    lessons: BTreeSet<String>,
}

impl Document for Progress {
    const KIND: &'static str = "ChessProgress";
}

#[derive(Default, Deserialize)]
#[serde(rename = "Ratings", deny_unknown_fields)]
struct Ratings {
    #[serde(rename = "version")]
    _version: u32,
    players: Vec<Standing>,
}

impl Document for Ratings {
    const KIND: &'static str = "Ratings";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Standing {
    name: String,
    rating: i32,
    games: u32,
}

/// A profile for each rated player, or else one. Nothing says who solved what, so each keeps it all.
pub fn carry_over(home: &Home, notices: &mut Vec<Notice>) -> Vec<Profile> {
    let progress: Progress = read(home, "chess-progress.ron", notices);
    let ratings: Ratings = read(home, "chess-ratings.ron", notices);
    let mut players = Vec::new();
    for standing in ratings.players {
        let player = players.push_mut(Profile::new(&standing.name));
        (player.rating, player.rated_games) = (standing.rating, standing.games);
    }
    if players.is_empty() {
        players.push(Profile::new(FIRST_NAME));
    }
    for player in &mut players {
        player.puzzles.clone_from(&progress.puzzles);
        player.lessons.clone_from(&progress.lessons);
    }
    // The first becomes the current player, and whoever has played most is the likeliest.
    players.sort_by_key(|player| std::cmp::Reverse(player.rated_games));
    players
}

fn read<T: Document + Default>(home: &Home, file: &str, notices: &mut Vec<Notice>) -> T {
    let path = home.data(file);
    if !storage::exists(&path) {
        return T::default();
    }
    T::read(&path).unwrap_or_else(|error| {
        notices.push(Notice::LeftOut(error));
        T::default()
    })
}

pub fn check(source: &Source) -> Option<Result<String, LoadError>> {
    Ratings::check_syntax(source, "chess ratings")
        .or_else(|| Progress::check_syntax(source, "progress in chess puzzles and lessons"))
}
