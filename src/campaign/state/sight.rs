//! What marks a campaign as one ruler's view.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Campaign;
use super::forces::{Soldier, Squad};
use super::ids::{CommanderId, ProvinceId, RealmId};

/// How well a ruler sees a province. Each level shows all that those before it do.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
pub enum Sight {
    /// Its name, ground, borders and throne.
    Unknown,
    /// Under the ruler's candles, or a treaty partner's: its owner, dominion, scales, fort and temple.
    Dominion,
    /// Next to the ruler's land, or a voyage from one of its captains: a rough count of its forces.
    Bordering,
    /// With a commander of the ruler's in it: its people, its wealth, and a closer count.
    Scouted,
    /// With a spy in it: its unrest, defence and known sites.
    Spied,
    /// The ruler's or an ally's.
    Own,
}

/// What marks a `Campaign` as one ruler's view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fog {
    pub(in crate::campaign) viewer: RealmId,
    pub(in crate::campaign) sights: Vec<Sight>,
}

impl Campaign {
    /// Whose view this is, unless it is the game itself.
    pub fn viewer(&self) -> Option<RealmId> {
        self.fog.as_ref().map(|fog| fog.viewer)
    }

    /// How well this view sees a province. What it does not see reads as 0, empty or independent.
    pub fn sight(&self, province: ProvinceId) -> Sight {
        let seen = |fog: &Fog| fog.sights[usize::from(province.0)];
        self.fog.as_ref().map_or(Sight::Own, seen)
    }
}

/// A realm's forces in a province as the month opened, kept from its first army command there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForcesSnapshot {
    pub(in crate::campaign) realm: RealmId,
    pub(in crate::campaign) province: ProvinceId,
    pub(in crate::campaign) garrison: Vec<Soldier>,
    /// Each with its squads and its items.
    pub(in crate::campaign) commanders: Vec<(CommanderId, Vec<Squad>, Vec<String>)>,
}

impl Sight {
    /// By how many in a hundred a count of enemies may be out, or `None` if there is no count.
    pub fn error(self) -> Option<i32> {
        match self {
            Self::Unknown | Self::Dominion => None,
            Self::Bordering => Some(30),
            Self::Scouted | Self::Own => Some(15),
            Self::Spied => Some(5),
        }
    }
}
