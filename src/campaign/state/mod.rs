//! Everything that a save holds.

mod buildings;
mod chronicle;
mod commanders;
mod diplomacy;
mod economy;
mod effects;
mod fight;
mod forces;
mod graphs;
mod ids;
mod land;
mod lesson;
mod magic;
mod military;
mod order;
mod phase;
mod province;
mod realm;
mod record;
mod religion;
mod report;
mod sight;
mod tally;
pub(super) mod whole;

pub use buildings::{Building, Construction};
pub use chronicle::{Chronicle, Holding, MapChange, Milestone, MilestoneKind};
pub use diplomacy::{
    Betrayal, DISGRACE_MONTHS, Departure, DiplomacyState, Envoy, Errand, NOTICE_MONTHS, Offer,
    TRUCE_MONTHS, Treaty, TreatyKind,
};
pub use economy::{Bid, Contract, Gift};
pub use effects::{EffectContext, FightEffects};
pub use fight::{
    Ambush, Attackers, DuelSoFar, Engagement, Fight, FightId, FollowUp, Host, HostFate, NOWHERE,
    RaisedHost,
};
pub use forces::{Commander, Rank, Script, Soldier, Squad, Tactics, Whereabouts};
pub use graphs::{Measure, Standing};
pub use ids::{CommanderId, ProvinceId, RealmId};
pub use land::MAX_UNREST;
pub use lesson::Lesson;
pub use magic::{Enchantment, EnchantmentSource, MagicState};
pub use military::{MilitaryState, Stragglers, Tournament};
pub use order::{
    Actor, Casting, EconomyOrder, InsaneOrder, Intrigue, MilitaryOrder, Order, OrderFamily,
    ReligiousOrder,
};
pub use phase::{Phase, Stage};
pub use province::{
    Border, Corpses, Dominion, Effort, Fort, MAX_DEFENCE, MAX_QUEUE, Province, Rally, Recruit,
    Recruitment, Site, Throne,
};
pub use realm::{Difficulty, FightPreference, MAX_GOLD, Realm, Ruler, Team};
pub use record::{
    DiceRound, FightDetails, FightRecord, FightResult, FighterRole, SideLosses, UnitLosses,
};
pub use religion::{Cult, PendingReturn, ReligionState, ReturnKind, SecondBirth};
pub use report::{CheckRecord, Glance, Report, Tone, Topic};
pub use sight::{Fog, ForcesSnapshot, Sight};
pub use tally::{Deed, Tally};
pub use whole::Whole;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::battle::Season;
use crate::campaign::content::Rules;
use crate::dice::Dice;
use crate::files::is_default;
use economy::EconomyState;

/// No number in a save is further from 0 than this, so a percentage of one cannot overflow.
pub const MAX_STORED_NUMBER: i32 = 10_000_000;

/// A whole game. Index it by [`ProvinceId`], [`RealmId`] or [`CommanderId`].
///
/// It is plain data so that a copy can be stripped down to what one ruler knows.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub name: String,
    /// The month being planned or resolved, from 1.
    pub turn: u32,
    pub stage: Stage,
    /// As it was chosen at set-up. Each realm may choose otherwise for itself.
    #[serde(rename = "settling")]
    pub fight_preference: FightPreference,
    pub dice: Dice,
    /// The independents first, then the players.
    pub realms: Vec<Realm>,
    pub provinces: Vec<Province>,
    pub(in crate::campaign) commanders: BTreeMap<CommanderId, Commander>,
    pub(in crate::campaign) next_commander: CommanderId,
    #[serde(rename = "land")]
    pub economy: EconomyState,
    #[serde(rename = "faith")]
    pub religion: ReligionState,
    #[serde(rename = "war")]
    pub military: MilitaryState,
    pub magic: MagicState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub diplomacy: DiplomacyState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chronicle: Chronicle,
    pub rules: Arc<Rules>,
    #[serde(skip)]
    pub tally: Tally,
    /// Only in a copy that `fog::seen_by` made.
    #[serde(skip)]
    pub(in crate::campaign) fog: Option<Fog>,
}

impl Campaign {
    /// A first month with nobody on the map. `players` become realms 1 and up.
    pub fn new(
        name: String,
        rules: Arc<Rules>,
        provinces: Vec<Province>,
        players: Vec<Realm>,
        seed: u64,
    ) -> Self {
        Self {
            name,
            turn: 1,
            stage: Stage::Orders,
            fight_preference: FightPreference::default(),
            dice: Dice::new(seed),
            realms: [Realm::independents()].into_iter().chain(players).collect(),
            provinces,
            commanders: BTreeMap::new(),
            next_commander: CommanderId(1),
            economy: EconomyState::new(seed),
            religion: ReligionState::default(),
            military: MilitaryState::default(),
            magic: MagicState::default(),
            diplomacy: DiplomacyState::default(),
            chronicle: Chronicle::default(),
            rules,
            tally: Tally::default(),
            fog: None,
        }
    }

    pub fn province_ids(&self) -> impl Iterator<Item = ProvinceId> + use<> {
        (0..self.provinces.len() as u16).map(ProvinceId)
    }

    /// Every realm but the independents, fallen or not.
    pub fn players(&self) -> impl Iterator<Item = RealmId> + use<> {
        (1..self.realms.len() as u8).map(RealmId)
    }

    /// Whether two realms are one, or on one team.
    pub fn are_friends(&self, one: RealmId, other: RealmId) -> bool {
        self[one].team == self[other].team
    }

    /// Whether `other` is a player who is not on the realm's team.
    pub fn is_rival(&self, other: RealmId, realm: RealmId) -> bool {
        other != RealmId::INDEPENDENTS && !self.are_friends(other, realm)
    }

    /// A province's candles as a realm feels them: negative if they are hostile.
    pub fn candles_for(&self, province: ProvinceId, realm: RealmId) -> i32 {
        match self[province].dominion {
            Some(dominion) if self.are_friends(dominion.god, realm) => dominion.candles,
            Some(dominion) => -dominion.candles,
            None => 0,
        }
    }

    /// Whether a fort is held against the province's owner.
    pub fn is_besieged(&self, province: ProvinceId) -> bool {
        let province = &self[province];
        !self.are_friends(province.holder(), province.owner)
    }

    pub fn season(&self) -> Season {
        Season::VARIANTS[self.turn.saturating_sub(1) as usize / 3 % 4]
    }
}
