//! The Elo ratings of the people who play at this computer.

use serde::{Deserialize, Serialize};

use super::{PerSide, Side};
use crate::files::{Document, Home, Store};

const FIRST_RATING: i32 = 1200;
/// The most that one game can move a rating.
const STAKE: f64 = 32.0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Ratings", deny_unknown_fields)]
pub struct Ratings {
    version: u32,
    /// The highest rated first.
    pub players: Vec<Standing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    pub name: String,
    pub rating: i32,
    pub games: u32,
}

impl Document for Ratings {
    const KIND: &'static str = "Ratings";
}

impl Default for Ratings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            players: Vec::new(),
        }
    }
}

/// Names are the same player whatever their letter case.
pub fn is_same_name(first: &str, second: &str) -> bool {
    first.trim().to_lowercase() == second.trim().to_lowercase()
}

impl Ratings {
    pub fn store(home: &Home) -> Store<Self> {
        Store::at(home.data("chess-ratings.ron"))
    }

    pub fn rating(&self, name: &str) -> i32 {
        let known = self
            .players
            .iter()
            .find(|player| is_same_name(&player.name, name));
        known.map_or(FIRST_RATING, |player| player.rating)
    }

    /// Enters a result, and returns the points that each player has won by it.
    pub fn record(&mut self, names: &PerSide<String>, winner: Option<Side>) -> PerSide<i32> {
        let lead = |side: Side| {
            self.rating(&names[side])
                .saturating_sub(self.rating(&names[side.other()]))
        };
        let gains = PerSide::from_fn(|side| match winner {
            None => -lead(side).signum(),
            Some(winner) if winner == side => prize(lead(winner)),
            Some(winner) => -prize(lead(winner)),
        });
        for side in Side::BOTH {
            let known = self
                .players
                .iter()
                .position(|player| is_same_name(&player.name, &names[side]));
            let player = match known {
                Some(index) => &mut self.players[index],
                None => self.players.push_mut(Standing {
                    name: names[side].trim().to_owned(),
                    rating: FIRST_RATING,
                    games: 0,
                }),
            };
            player.rating = player.rating.saturating_add(gains[side]);
            player.games = player.games.saturating_add(1);
        }
        self.players
            .sort_by_key(|player| std::cmp::Reverse(player.rating));
        gains
    }
}

/// What a win is worth to a player who was `lead` points ahead.
fn prize(lead: i32) -> i32 {
    (STAKE / (1.0 + 10_f64.powf(f64::from(lead) / 400.0))).round() as i32
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// Ada has 1400 and Bo has 1000.
    fn fixture() -> Ratings {
        Ratings::read(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/chess/ratings-1.ron"),
        )
        .unwrap()
    }

    fn names(white: &str, black: &str) -> PerSide<String> {
        PerSide {
            white: white.to_owned(),
            black: black.to_owned(),
        }
    }

    #[test]
    fn a_win_is_worth_more_the_less_it_was_expected() {
        let gains = |white, black| fixture().record(&names(white, black), Some(Side::White));
        assert_eq!(
            gains("New", "Newer"),
            PerSide {
                white: 16,
                black: -16
            }
        );
        // 400 points of difference make the odds 10 to 1: 32 / 11 and 320 / 11.
        assert_eq!(
            gains("Ada", "Bo"),
            PerSide {
                white: 3,
                black: -3
            }
        );
        assert_eq!(
            gains("Bo", "Ada"),
            PerSide {
                white: 29,
                black: -29
            }
        );
    }

    #[test]
    fn a_draw_moves_one_point_from_the_higher_to_the_lower() {
        let mut ratings = fixture();
        ratings.record(&names("bo ", "ADA"), None);
        assert_eq!(
            (
                ratings.rating("Ada"),
                ratings.rating("Bo"),
                ratings.players.len()
            ),
            (1399, 1001, 2)
        );
        assert_eq!(
            ratings.record(&names("New", "Newer"), None),
            PerSide::default()
        );
    }
}
