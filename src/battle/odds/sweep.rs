//! The odds at several sizes of one squad, to find how many are enough.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use super::{Chance, KeepGoing, Odds, Spread, Trial, Unmodelled};
use crate::battle::{Level, Setup, Side, Squad};

/// A squad by its place in its army, counting from 1 through each commander's and then the unled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SquadNumber {
    pub side: Side,
    pub number: usize,
}

impl SquadNumber {
    /// Every squad of a level.
    pub fn all(level: &Level) -> impl Iterator<Item = (Self, &Squad)> {
        Side::ARMIES.into_iter().flat_map(|side| {
            let numbered = (1..).zip(level.army(side).all_squads());
            numbered.map(move |(number, squad)| (Self { side, number }, squad))
        })
    }

    pub fn find(self, level: &Level) -> Option<&Squad> {
        level
            .army(self.side)
            .all_squads()
            .nth(self.number.checked_sub(1)?)
    }

    fn find_mut(self, level: &mut Level) -> Option<&mut Squad> {
        let army = level.army_mut(self.side);
        let led = army
            .commanders
            .iter_mut()
            .flat_map(|commander| &mut commander.squads);
        led.chain(&mut army.squads).nth(self.number.checked_sub(1)?)
    }
}

impl fmt::Display for SquadNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.side.key(), self.number)
    }
}

impl FromStr for SquadNumber {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (side, number) = text.split_once(':')?;
            let is_named = |&known: &Side| known.key().eq_ignore_ascii_case(side);
            Some(Self {
                side: Side::ARMIES.into_iter().find(is_named)?,
                number: number.parse().ok()?,
            })
        };
        parse().ok_or("write a side and a squad's number, such as attacker:1")
    }
}

/// The sizes to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SquadSizes {
    pub from: u32,
    pub to: u32,
    pub step: u32,
}

impl SquadSizes {
    pub const MAX_SIZES: usize = 100;

    /// About seven sizes, from half the squad to double.
    pub fn around(count: u32) -> Self {
        let step = count.div_ceil(4).max(1);
        Self {
            from: count.saturating_sub(2 * step).max(1),
            to: count.saturating_mul(2),
            step,
        }
    }

    pub fn list(self) -> Result<Vec<u32>, String> {
        if self.from == 0 || self.step == 0 || self.from > self.to {
            return Err("a sweep runs upwards from at least 1, in steps of at least 1".to_owned());
        }
        let counts = (self.from..=self.to).step_by(self.step as usize);
        let counts: Vec<_> = counts.take(Self::MAX_SIZES + 1).collect();
        if counts.len() > Self::MAX_SIZES {
            return Err(format!(
                "a sweep tries at most {} sizes; take longer steps",
                Self::MAX_SIZES
            ));
        }
        Ok(counts)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepPoint {
    pub count: u32,
    pub runs: usize,
    /// Both for the swept squad's army.
    pub wins: Chance,
    pub dead: Spread,
}

/// A size at which the battle cannot be fought, as when its commander cannot lead so many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefusedSize {
    pub count: u32,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub squad: SquadNumber,
    pub unit: String,
    pub points: Vec<SweepPoint>,
    pub refused: Vec<RefusedSize>,
    #[serde(skip)]
    pub unmodelled: Unmodelled,
}

impl Sweep {
    /// Runs the trial, on the same seeds, at each count.
    pub fn gather(
        setup: &Setup,
        squad: SquadNumber,
        counts: &[u32],
        trial: Trial,
        keep_going: KeepGoing,
    ) -> Self {
        let mut sweep = Self {
            squad,
            unit: squad
                .find(&setup.level)
                .map(|squad| squad.unit.clone())
                .unwrap_or_default(),
            points: Vec::new(),
            refused: Vec::new(),
            unmodelled: setup.unmodelled().into_iter().collect(),
        };
        let stopped = AtomicBool::new(false);
        let note_stop = || {
            stopped.fetch_or(!keep_going(), Ordering::Relaxed);
            !stopped.load(Ordering::Relaxed)
        };
        let mut level = setup.level.clone();
        for &count in counts
            .iter()
            .take_while(|_| !stopped.load(Ordering::Relaxed))
        {
            let Some(resized) = squad.find_mut(&mut level) else {
                break;
            };
            resized.count = count;
            match Setup::new(&level, &setup.roster) {
                Ok(setup) => {
                    let odds = Odds::gather(&Arc::new(setup), trial, &note_stop);
                    sweep.unmodelled.extend(odds.unmodelled());
                    let summary = odds.summary();
                    let army = summary.of(squad.side);
                    sweep.points.push(SweepPoint {
                        count,
                        runs: summary.runs,
                        wins: army.wins,
                        dead: army.dead,
                    });
                }
                Err(problem) => sweep.refused.push(RefusedSize {
                    count,
                    cause: problem.cause,
                }),
            }
        }
        sweep
    }

    /// The smallest count that wins `percent` of its runs, with no larger count winning less.
    pub fn enough(&self, percent: u8) -> Option<u32> {
        let suffices = |point: &&SweepPoint| {
            point.wins.count as usize * 100 >= point.runs * usize::from(percent)
        };
        let sufficient = self.points.iter().rev().take_while(suffices);
        sufficient.last().map(|point| point.count)
    }

    pub fn verdict(&self, percent: u8) -> String {
        match self.enough(percent) {
            Some(count) => format!(
                "{count} × {} is enough to win {percent}% of the time.",
                self.unit
            ),
            None => format!(
                "No number of {} that was tried is enough to win {percent}% of the time.",
                self.unit
            ),
        }
    }
}
