//! Land and money: yields, recruitment, buildings, unrest, supply, research and gems.
//!
//! A commander works the land by a [`Labour`], and a ruler spends the treasury by a [`Decree`].

mod audit;
mod blood;
mod building;
mod decree;
mod defence;
mod forging;
mod forts;
mod gems;
mod gifts;
mod income;
mod labour;
mod lore;
mod mercenaries;
mod peoples;
mod population;
mod product;
mod recruitment;
mod recruits;
mod research;
mod search;
mod sites;
mod supply;
mod troops;
mod unrest;
mod upkeep;
mod yields;

use std::collections::BTreeMap;

pub use audit::{audit_lore, audit_save};
pub use blood::hunt_for_blood;
pub use building::{Building, Works, build};
pub use decree::Decree;
pub use defence::*;
pub use forging::forge;
pub use gems::empower;
pub use gifts::*;
pub use income::collect_income;
pub use labour::Labour;
pub use lore::*;
pub use mercenaries::*;
pub use population::reanimate;
pub use recruitment::{Effort, recruit, repeat_recruitment};
pub use recruits::{Price, magic_levels, usual_worth};
pub use research::{Lesson, research};
pub use search::search_for_sites;
use serde::{Deserialize, Serialize};
pub use sites::MOST_SITES;
pub use supply::starve;
pub use unrest::settle_unrest;
pub use upkeep::pay_upkeep;

use strum::VariantArray;

use super::Campaign;
use crate::battle::{Label, Season};
use crate::dice::Dice;

/// What all the world knows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    /// Drawn once for a world. With a province's number, it says which wild allies live there.
    pub is_odd_world: bool,
    /// The mercenary bands that are about, each with its contract if it has one.
    pub bands: BTreeMap<String, Option<Contract>>,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            is_odd_world: Dice::new(seed).chance(50),
            bands: BTreeMap::new(),
        }
    }
}

impl Campaign {
    /// "Early spring, year 1".
    pub fn date(&self) -> String {
        let month = self.turn.saturating_sub(1) as usize;
        let part = ["Early ", "Mid-", "Late "][month % 3];
        let season = self.season().label().to_lowercase();
        format!("{part}{season}, year {}", month / 12 + 1)
    }

    pub fn season(&self) -> Season {
        Season::VARIANTS[self.turn.saturating_sub(1) as usize / 3 % 4]
    }
}

/// The slow changes of the land: corpses rot, people are born, sites do their work and ice melts.
pub fn pass_season(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        population::rot_corpses(campaign, province);
        population::grow(campaign, province);
        population::blight(campaign, province);
        sites::tilt_scales(campaign, province);
        sites::spread_sickness(campaign, province);
        forts::melt(campaign, province);
    }
}

/// A count with its noun: "1 month", "3 months".
fn counted(count: i32, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
