//! What the odds screen asks of a job, and what it gets back.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::results::Histogram;
use crate::battle::odds::{
    Comparison, Differences, KeepGoing, Odds, SquadNumber, Stopping, Summary, Sweep, Trial,
    Unmodelled,
};
use crate::battle::{Setup, Side};

#[derive(Serialize, Deserialize)]
pub enum Request {
    Odds,
    Compare(OtherVersion, Stopping),
    /// With the sizes to try.
    Sweep(SquadNumber, Vec<u32>),
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Odds(Box<SummedOdds>),
    Compare(Box<ComparedOdds>),
    /// A sweep's serialised form leaves out the rules that it could not model.
    Sweep(Sweep, Unmodelled),
}

/// Another version of the battle, by the name that the player knows it by.
#[derive(Clone, Serialize, Deserialize)]
pub struct OtherVersion {
    pub name: String,
    pub setup: Arc<Setup>,
}

/// Runs with what they add up to, which is too slow to work out in every frame. Only the runs are sent.
#[derive(Deserialize)]
#[serde(from = "Odds")]
pub struct SummedOdds {
    pub odds: Odds,
    pub summary: Summary,
    pub(super) dead: [Histogram; 2],
}

#[derive(Serialize, Deserialize)]
pub struct ComparedOdds {
    pub rival: OtherVersion,
    pub this: SummedOdds,
    pub other: SummedOdds,
    pub comparison: Comparison,
    pub differences: Differences,
}

impl Request {
    pub fn answer(self, setup: &Arc<Setup>, trial: Trial, keep_going: KeepGoing) -> Answer {
        match self {
            Self::Odds => Answer::Odds(Box::new(Odds::gather(setup, trial, keep_going).into())),
            Self::Compare(rival, stopping) => {
                let (comparison, odds) =
                    Comparison::gather([setup, &rival.setup], trial, stopping, keep_going);
                let [this, other] = odds.map(SummedOdds::from);
                Answer::Compare(Box::new(ComparedOdds {
                    differences: Differences::between(&this.odds, &other.odds),
                    rival,
                    this,
                    other,
                    comparison,
                }))
            }
            Self::Sweep(squad, counts) => {
                let sweep = Sweep::gather(setup, squad, &counts, trial, keep_going);
                let unmodelled = sweep.unmodelled.clone();
                Answer::Sweep(sweep, unmodelled)
            }
        }
    }
}

impl From<Odds> for SummedOdds {
    fn from(odds: Odds) -> Self {
        Self {
            summary: odds.summary(),
            dead: Side::ARMIES.map(|side| Histogram::of_dead(&odds, side)),
            odds,
        }
    }
}

impl Serialize for SummedOdds {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.odds.serialize(serializer)
    }
}
