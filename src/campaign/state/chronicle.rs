//! The history of the whole war, for its ending. No ruler sees it before then.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::ids::{ProvinceId, RealmId};
use crate::files::is_default;

/// Its lists are shared, so that a copy of the game does not copy them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chronicle {
    /// Each change to the map, in order of turn. All land begins independent, with no fort.
    pub changes: Arc<Vec<MapChange>>,
    /// In order of turn.
    pub milestones: Arc<Vec<Milestone>>,
    /// The fight in which most died, with their number.
    #[serde(skip_serializing_if = "is_default")]
    pub bloodiest: Option<(u32, Milestone)>,
}

/// How a province stood as a turn opened, where that was not as before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapChange {
    pub turn: u32,
    pub province: ProvinceId,
    pub now: Holding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Holding {
    pub owner: RealmId,
    /// Who held its fort, and the fort's tier.
    #[serde(skip_serializing_if = "is_default")]
    pub fort: Option<(RealmId, usize)>,
    /// Who had claimed its throne.
    #[serde(skip_serializing_if = "is_default")]
    pub claimant: Option<RealmId>,
}

impl Holding {
    pub fn holder(self) -> RealmId {
        self.fort.map_or(self.owner, |(holder, _)| holder)
    }
}

/// Something that turned the war. Like a report, it holds its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    /// The turn whose month it happened in.
    pub turn: u32,
    pub kind: MilestoneKind,
    /// Whom it is about.
    pub realm: RealmId,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub province: Option<ProvinceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MilestoneKind {
    Throne,
    Capital,
    Treaty,
    Betrayal,
    Battle,
    Fall,
    Victory,
}

impl Chronicle {
    /// The first turn that it knows of, which is later than 1 in a game from an old save.
    pub fn first_turn(&self) -> Option<u32> {
        self.changes.first().map(|change| change.turn)
    }
}

impl Campaign {
    /// How each province stood as a turn opened.
    pub fn holdings_at(&self, turn: u32) -> Vec<Holding> {
        let mut holdings = vec![Holding::default(); self.provinces.len()];
        for change in self
            .chronicle
            .changes
            .iter()
            .take_while(|it| it.turn <= turn)
        {
            holdings[usize::from(change.province.0)] = change.now;
        }
        holdings
    }
}
