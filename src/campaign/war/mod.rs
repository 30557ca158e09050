//! Armies on the map: musters, marches, fights and retreats, sieges, raids and intrigue.
//!
//! A phase only queues a [`Fight`]. When its turn comes, [`queue`] sees that it still has two
//! [`forces`], one of the ways in [`settle`] says what befalls each body, and [`aftermath`] writes
//! that back to the map.

mod aftermath;
mod arena;
mod army;
mod attack;
mod cards;
mod conquest;
mod fight;
mod forces;
mod gait;
mod gear;
mod homecoming;
mod intrigue;
mod level;
mod manoeuvre;
mod movement;
mod muster;
mod odds;
mod plunder;
mod queue;
mod record;
mod retreat;
mod route;
mod scenery;
mod sequel;
mod settle;
mod siege;
mod spoils;
mod stealth;
mod strength;

use std::collections::{BTreeSet, VecDeque};

pub use arena::{Tournament, hold_arena};
pub use attack::{Attack, AttackKind, Danger, Outlook, TRIAL_BATTLES};
pub use cards::Cards;
pub use fight::*;
pub use intrigue::{Intrigue, intrigue};
pub use manoeuvre::Manoeuvre;
pub use movement::{join_battle, move_among_friends, move_to_attack};
pub use muster::{Muster, Post};
pub use plunder::{pillage, raid};
pub use queue::find_next_fight;
pub use record::*;
pub use retreat::{Stragglers, retreat};
pub use route::March;
pub use sequel::*;
use serde::{Deserialize, Serialize};
pub use settle::{Arm, Method};
pub use siege::{besiege, storm_forts};
pub use stealth::discover_sneaks;

use super::{Audit, Campaign, CommanderId, ProvinceId, RealmId, Unmustered};
use crate::battle::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct State {
    /// Those still to be settled in this phase.
    pub waiting: VecDeque<Fight>,
    /// How many fights have been settled in the whole game.
    pub fought: u32,
    /// The fights of the past month, in order of id.
    pub records: Vec<Record>,
    /// The provinces that were pillaged in the past month.
    #[serde(skip_serializing_if = "is_default")]
    pub pillaged: BTreeSet<ProvinceId>,
    #[serde(skip_serializing_if = "is_default")]
    pub tournament: Option<Tournament>,
    /// Each realm that has a spy at another's court, with that other.
    #[serde(skip_serializing_if = "is_default")]
    infiltrated: BTreeSet<(RealmId, RealmId)>,
    /// Parties on the border of the hostile province that they are about to enter.
    #[serde(skip_serializing_if = "is_default")]
    advances: Vec<(CommanderId, ProvinceId)>,
    /// Those who are outside the walls until the next retreat, whoever holds the fort.
    #[serde(skip_serializing_if = "is_default")]
    in_the_field: BTreeSet<CommanderId>,
    /// Those who have left a field with their squads, and wait for the next retreat.
    #[serde(skip_serializing_if = "is_default")]
    fleeing: BTreeSet<CommanderId>,
    #[serde(skip_serializing_if = "is_default")]
    stragglers: Vec<Stragglers>,
    /// What other rulers still see of the forces that have been rearranged this month.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unmustered: Vec<Unmustered>,
}

impl State {
    /// Whether a realm may see another's graphs.
    pub fn has_infiltrated(&self, realm: RealmId, target: RealmId) -> bool {
        self.infiltrated.contains(&(realm, target))
    }

    /// What a ruler knows of it, given the provinces that it sees.
    pub fn seen_by(&self, viewer: RealmId, sees: impl Fn(ProvinceId) -> bool) -> Self {
        let own_spies = self
            .infiltrated
            .iter()
            .filter(|(realm, _)| *realm == viewer);
        Self {
            waiting: VecDeque::new(),
            fought: 0,
            records: (self.records.iter())
                .filter_map(|record| record.seen_by(viewer))
                .collect(),
            pillaged: self
                .pillaged
                .iter()
                .copied()
                .filter(|&at| sees(at))
                .collect(),
            tournament: self.tournament.as_ref().map(|tournament| Tournament {
                prize: tournament.prize.clone(),
                champions: Vec::new(),
            }),
            infiltrated: own_spies.copied().collect(),
            advances: Vec::new(),
            in_the_field: BTreeSet::new(),
            fleeing: BTreeSet::new(),
            stragglers: Vec::new(),
            unmustered: Vec::new(),
        }
    }
}

/// Forgets the last month, as the orders for this one close.
pub fn open_month(campaign: &mut Campaign) {
    campaign.war.records.clear();
    campaign.war.pillaged.clear();
    campaign.war.unmustered.clear();
    stealth::take_cover(campaign);
}

pub fn audit_lore(audit: &mut Audit) {
    let rules = audit.rules;
    audit.each_named(
        "armour_burdens",
        &rules.lore.armour_burdens,
        |audit, name, &burden| {
            audit.known("armour", name, &rules.roster.armour);
            audit.within("the burden", burden, 0..=99);
        },
    );
    audit.each_named("dice_classes", &rules.lore.dice_classes, |audit, id, _| {
        let mut classes = crate::war::RULES.classes.iter();
        let is_known = classes.any(|class| class.id.as_str() == id);
        audit.require(is_known, "the war table has no class with this id");
    });
}
