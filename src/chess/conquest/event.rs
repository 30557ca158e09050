//! What a player can ask of a run, why it may be refused, and what comes of it.

use std::fmt;

use super::Reward;
use crate::chess::profile::{Finish, RunEnding};
use crate::chess::{Square, readable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Starts the game against one of the next stage's places.
    Fight(usize),
    /// Enters the result of that game.
    Finish(Finish),
    /// Takes one of the rewards on offer.
    Take(usize),
    /// Moves a placed unit, which changes places with any that stands there.
    Swap(Square, Square),
    Withdraw(Square),
    Deploy {
        reserve: usize,
        at: Square,
    },
    /// Fields as much of the army as the budget allows.
    Arrange,
    Abandon,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This run is over.")]
    Over,
    #[error("Finish the fight first.")]
    Fighting,
    #[error("No fight has begun.")]
    NotFighting,
    #[error("Choose your reward first.")]
    RewardWaiting,
    #[error("There is no such reward on offer.")]
    NoSuchReward,
    #[error("No road leads there from where you stand.")]
    NoRoad,
    #[error("Your army would start with no morale. Field a unit that costs something.")]
    NoMorale,
    #[error("There is no unit there.")]
    NoUnit,
    #[error("{} cannot stand there: minions take the second rank, and the rest the first.", readable(.0))]
    WrongRank(String),
    #[error("The King cannot go into reserve.")]
    KingMustFight,
    #[error("The army would cost {cost}, and your budget is {budget}.")]
    OverBudget { cost: u32, budget: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Won {
        opponent: String,
        raise: u32,
    },
    Drawn,
    Lost {
        lives_left: u8,
    },
    Took(Reward),
    /// The ranks or the budget have no room for a unit.
    SentToReserve(String),
    Ended(RunEnding),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { opponent, raise: 0 } => write!(f, "You beat {opponent}."),
            Self::Won { opponent, raise } => {
                write!(f, "You beat {opponent}, and your budget grows by {raise}.")
            }
            Self::Drawn => f.write_str("A draw costs no life, but the road is still barred."),
            Self::Lost { lives_left: 0 } => f.write_str("That was your last life."),
            Self::Lost { lives_left: 1 } => f.write_str("You lose a life. One is left."),
            Self::Lost { lives_left } => write!(f, "You lose a life. {lives_left} are left."),
            Self::Took(reward) => write!(f, "Your army gains {reward}."),
            Self::SentToReserve(unit) => write!(f, "{} waits in reserve.", readable(unit)),
            Self::Ended(RunEnding::Won) => f.write_str("The whole road is yours."),
            Self::Ended(RunEnding::Lost) => f.write_str("The run is over."),
            Self::Ended(RunEnding::Abandoned) => f.write_str("You gave up this run."),
        }
    }
}
