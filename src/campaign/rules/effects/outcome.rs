//! What rolling effects comes to.

use std::collections::BTreeMap;

use crate::battle::Affliction;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{Feature, RazeTarget, TravelParty, UnitName};
use crate::campaign::explain::Check;
use crate::campaign::state::{
    Campaign, CommanderId, FightEffects, Host, ProvinceId, RealmId, Soldier,
};

/// A unit by its place, which holds until the outcome is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnitRef {
    Commander(CommanderId),
    /// Its leader, its squad and its place in that.
    Troop(CommanderId, usize, usize),
    Garrison(ProvinceId, RealmId, usize),
    /// Among [`Outcome::newcomers`].
    Newcomer(usize),
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub consequences: Vec<Consequence>,
    pub unit_changes: BTreeMap<UnitRef, UnitChanges>,
    pub newcomers: Vec<Newcomer>,
    /// Units summoned so far, for hosts too, and the commanders among them.
    pub summoned: (usize, usize),
    /// The first rolls in each province.
    pub checks: BTreeMap<ProvinceId, Vec<Check>>,
    /// The names as they stood at the end.
    pub names: BTreeMap<String, i32>,
    /// How much work it took.
    pub steps: usize,
    pub has_ended: bool,
    /// Whether a limit cut it short.
    pub is_spent: bool,
}

#[derive(Debug)]
pub enum Consequence {
    Gold(i32),
    Gems(Path, i32),
    Item(String),
    /// A work that is done to all the world is not reported province by province.
    Work {
        at: ProvinceId,
        work: ProvinceChange,
        is_reported: bool,
    },
    Fight(Box<PendingAttack>),
    Travel(ProvinceId, TravelParty),
    Twiceborn(CommanderId, UnitName, ProvinceId),
    Resurrect(CommanderId, UnitName, ProvinceId),
}

#[derive(Clone, Copy, Debug)]
pub enum ProvinceChange {
    Change(Feature, i32),
    Kill(i32, Option<u16>),
    Raze(RazeTarget),
    Reveal(Path, u8),
    TempleCheck,
    Free,
}

#[derive(Debug)]
pub struct PendingAttack {
    pub at: ProvinceId,
    pub host: Host,
    pub victim: Option<UnitRef>,
    pub aftermath: Option<FightEffects>,
}

/// All that befalls one unit.
#[derive(Debug, Default)]
pub struct UnitChanges {
    pub wounds: i32,
    pub end: Option<Removal>,
    pub afflictions: Vec<Affliction>,
    pub marks: i32,
    pub seed: i32,
    pub years: i32,
    pub shape: Option<UnitName>,
    pub is_renewed: bool,
    pub paths: Option<Paths>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Died,
    Defected,
}

#[derive(Debug)]
pub struct Newcomer {
    pub kind: UnitName,
    pub at: ProvinceId,
    pub leads: bool,
}

impl UnitRef {
    /// `None` for one that is yet to come, or a dead hero whom a greater has just put out of memory.
    pub fn soldier(self, campaign: &Campaign) -> Option<&Soldier> {
        match self {
            Self::Commander(id) => Some(&campaign.commander(id)?.body),
            Self::Troop(id, squad, place) => Some(&campaign[id].squads[squad].soldiers[place]),
            Self::Garrison(at, realm, place) => Some(&campaign[at].garrisons[&realm][place]),
            Self::Newcomer(_) => None,
        }
    }

    pub fn is_hidden(self, campaign: &Campaign) -> bool {
        match self {
            Self::Commander(id) | Self::Troop(id, ..) => {
                campaign.commander(id).is_some_and(|one| one.is_hidden)
            }
            Self::Garrison(..) | Self::Newcomer(_) => false,
        }
    }

    /// Where it stands and whom it serves, unless it is off the map.
    pub fn place(self, campaign: &Campaign) -> Option<(ProvinceId, RealmId)> {
        match self {
            Self::Commander(id) | Self::Troop(id, ..) => {
                Some((campaign[id].province()?, campaign[id].realm))
            }
            Self::Garrison(at, realm, _) => Some((at, realm)),
            Self::Newcomer(_) => None,
        }
    }
}
