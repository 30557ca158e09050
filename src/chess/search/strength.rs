//! The six levels of the computer.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Limits, Style, Weakness};

/// Each is the same search, with less of it and much noise at the lower levels.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Strength {
    Novice,
    #[default]
    Casual,
    Club,
    Expert,
    Master,
    Champion,
}

impl Strength {
    pub const ALL: [Self; 6] = [
        Self::Novice,
        Self::Casual,
        Self::Club,
        Self::Expert,
        Self::Master,
        Self::Champion,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Casual => "Casual",
            Self::Club => "Club",
            Self::Expert => "Expert",
            Self::Master => "Master",
            Self::Champion => "Champion",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Novice => "Looks no further than its own move, and often wanders.",
            Self::Casual => "Sees your reply, but misjudges longer exchanges.",
            Self::Club => "Counts exchanges, and never walks into a loss in one move.",
            Self::Expert => "Plans two or three moves ahead, with the odd slip.",
            Self::Master => "Plans several moves ahead, and punishes mistakes.",
            Self::Champion => "Full strength: two seconds a move, on several cores.",
        }
    }

    pub(super) fn limits(self, clock_left: Option<Duration>) -> Limits {
        /// It spends its clock as if this many moves were always left.
        const MOVES_TO_GO: u32 = 30;

        let depth = |depth| Limits {
            depth: Some(depth),
            ..Limits::default()
        };
        let limits = match self {
            Self::Novice => depth(1),
            Self::Casual | Self::Club => Limits {
                nodes: Some(50_000),
                ..depth(2)
            },
            Self::Expert => Limits::nodes(6_000),
            Self::Master => Limits::nodes(50_000),
            Self::Champion => {
                // One core is left to the window.
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                Limits {
                    threads: (cores - 1).clamp(1, 4),
                    ..Limits::time(Duration::from_secs(2))
                }
            }
        };
        let allowance = clock_left.map(|left| left / MOVES_TO_GO);
        Limits {
            time: limits.time.into_iter().chain(allowance).min(),
            ..limits
        }
    }

    pub(super) fn weakness(self, seed: u64, style: Option<Style>) -> Weakness {
        let noise = match self {
            Self::Novice => 810,
            // It errs enough by stopping in the middle of an exchange.
            Self::Casual => 320,
            Self::Club => 410,
            Self::Expert => 55,
            Self::Master => 20,
            Self::Champion => 8,
        };
        Weakness {
            seed,
            noise,
            style,
            careless: self < Self::Club,
        }
    }
}
