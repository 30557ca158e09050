//! Elo ratings, for people and for the levels of the computer.

use super::Finish;
use crate::chess::Strength;

pub const FIRST_RATING: i32 = 1200;
/// The most that one game can move a rating.
const STAKE: f64 = 32.0;

/// These never move. Club is where a new player starts, and a gap of 350 is a score of 88%.
pub fn computer_rating(strength: Strength) -> i32 {
    match strength {
        Strength::Novice => 500,
        Strength::Casual => 850,
        Strength::Club => FIRST_RATING,
        Strength::Expert => 1550,
        Strength::Master => 1900,
        Strength::Champion => 2100,
    }
}

/// The points that a game gives a player who was `lead` points ahead of the opponent.
pub fn gain(lead: i32, finish: Finish) -> i32 {
    match finish {
        Finish::Won => prize(lead),
        Finish::Drawn => -lead.signum(),
        Finish::Lost => -prize(lead.saturating_neg()),
    }
}

fn prize(winners_lead: i32) -> i32 {
    (STAKE / (1.0 + 10_f64.powf(f64::from(winners_lead) / 400.0))).round() as i32
}
