//! The challenges in the order of play: the game's own by chapter, and then the player's.

use serde::Deserialize;

use super::MAX_STARS;
use crate::files::{
    Document, Home, LevelInfo, LevelMode, Notice, Version, built_in, find_name, list_levels,
};

const ORDER_FILE: &str = "assets/challenges.ron";
const OWN_CHAPTER: &str = "Your challenges";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChallengeOrder {
    #[serde(rename = "version")]
    _version: Version,
    /// Each title, with the names of its levels.
    chapters: Vec<(String, Vec<String>)>,
}

impl Document for ChallengeOrder {
    const KIND: &'static str = "ChallengeOrder";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    pub title: String,
    pub challenges: Vec<LevelInfo>,
}

/// Only the head of each file is read. One that replaces a built-in challenge takes its place.
pub fn chapters(home: &Home, notices: &mut Vec<Notice>) -> Vec<Chapter> {
    let mut rest = list_levels(home, notices);
    rest.retain(|level| level.mode == LevelMode::Challenge);
    let order = built_in(ORDER_FILE).and_then(|source| ChallengeOrder::parse(&source));
    let order = order.map_err(|error| notices.push(Notice::LeftOut(error)));
    let mut chapters = Vec::new();
    for (title, names) in order.into_iter().flat_map(|order| order.chapters) {
        let take = |name: &String| {
            let place = find_name(name, rest.iter().map(|level| &level.name))?;
            Some(rest.remove(place))
        };
        let challenges = names.iter().filter_map(take).collect();
        chapters.push(Chapter { title, challenges });
    }
    chapters.push(Chapter {
        title: OWN_CHAPTER.to_owned(),
        challenges: rest,
    });
    chapters.retain(|chapter| !chapter.challenges.is_empty());
    chapters
}

/// The same without the chapters.
pub fn list(home: &Home, notices: &mut Vec<Notice>) -> Vec<LevelInfo> {
    let chapters = chapters(home, notices).into_iter();
    chapters.flat_map(|chapter| chapter.challenges).collect()
}

/// The first that has not been won, or else the first that still has a star to earn.
pub fn next(challenges: &[LevelInfo], stars: impl Fn(&str) -> u8) -> Option<&LevelInfo> {
    let short_of = |count| challenges.iter().find(|level| stars(&level.name) < count);
    short_of(1).or_else(|| short_of(MAX_STARS))
}
