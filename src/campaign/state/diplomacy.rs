//! Truces and pacts: those that stand, those on offer, and those that were broken.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Campaign;
use super::ids::{ProvinceId, RealmId};
use crate::files::is_default;

/// How long a truce binds, with the month in which it is signed.
pub const TRUCE_MONTHS: u32 = 6;
/// How long a pact still binds after the month in which notice is given.
pub const NOTICE_MONTHS: u32 = 3;
/// How long a realm that breaks a treaty is known as an oathbreaker.
pub const DISGRACE_MONTHS: u32 = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiplomacyState {
    /// At most one between any two teams.
    #[serde(skip_serializing_if = "is_default")]
    pub treaties: Vec<Treaty>,
    /// Those that came last month, and lapse with this one.
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<Offer>,
    /// Those sent this month. Nobody else knows of them until it is resolved.
    #[serde(skip_serializing_if = "is_default")]
    pub envoys: Vec<Envoy>,
    /// In order of turn.
    #[serde(skip_serializing_if = "is_default")]
    pub betrayals: Vec<Betrayal>,
    /// The rulers who leave the war this month.
    #[serde(skip_serializing_if = "is_default")]
    pub departures: BTreeMap<RealmId, Departure>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum TreatyKind {
    /// It is secret, and runs out.
    Truce,
    /// It is proclaimed, and lasts until notice is given.
    Pact,
}

impl TreatyKind {
    /// The unrest that breaking one adds to each of the breaker's provinces.
    pub fn unrest(self) -> i32 {
        match self {
            Self::Truce => 10,
            Self::Pact => 20,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Treaty {
    pub kind: TreatyKind,
    /// Those who signed. It binds their allies too.
    pub parties: [RealmId; 2],
    pub since: u32,
    /// The last turn on which it binds. A pact has none until notice is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub from: RealmId,
    pub to: RealmId,
    pub kind: TreatyKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envoy {
    pub from: RealmId,
    pub to: RealmId,
    pub errand: Errand,
}

/// What an envoy is sent to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum Errand {
    Offer(TreatyKind),
    Accept,
    GiveNotice,
    /// It frees the sender's own orders at once.
    Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Betrayal {
    pub by: RealmId,
    pub against: RealmId,
    pub kind: TreatyKind,
    pub turn: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    /// The realm falls at the end of the month.
    Concession,
    /// The computer rules it from now on.
    HandOver,
}

impl Campaign {
    /// Whether `pair` is the teams of these two realms, in either order.
    pub fn is_between(&self, pair: [RealmId; 2], one: RealmId, other: RealmId) -> bool {
        let are = |[a, b]: [RealmId; 2]| self.are_friends(a, one) && self.are_friends(b, other);
        are(pair) || are([pair[1], pair[0]])
    }

    pub fn treaty(&self, one: RealmId, other: RealmId) -> Option<&Treaty> {
        let mut treaties = self.diplomacy.treaties.iter();
        treaties.find(|treaty| self.is_between(treaty.parties, one, other))
    }

    /// What one team has offered another, and waits for the answer to.
    pub fn offer(&self, from: RealmId, to: RealmId) -> Option<&Offer> {
        let mut offers = self.diplomacy.offers.iter();
        offers.find(|offer| self.are_friends(offer.from, from) && self.are_friends(offer.to, to))
    }

    /// What a realm is sending to another's team this month.
    pub fn errand(&self, from: RealmId, to: RealmId) -> Option<Errand> {
        let mut envoys = self.diplomacy.envoys.iter();
        let envoy = envoys.find(|envoy| envoy.from == from && self.are_friends(envoy.to, to));
        envoy.map(|envoy| envoy.errand)
    }

    /// Whether a treaty forbids a realm to attack another.
    pub fn is_bound(&self, realm: RealmId, other: RealmId) -> bool {
        self.treaty(realm, other).is_some() && self.errand(realm, other) != Some(Errand::Break)
    }

    /// Whether a treaty keeps a realm out of a province. It never does from its own land or forts.
    pub fn is_barred(&self, realm: RealmId, province: ProvinceId) -> bool {
        let holders = [self[province].owner, self[province].holder()];
        holders.iter().any(|&other| self.is_bound(realm, other))
            && !holders.iter().any(|&other| self.are_friends(realm, other))
    }

    /// The last turn on which a realm's team is known as an oathbreaker, if it is now.
    pub fn disgraced_until(&self, realm: RealmId) -> Option<u32> {
        let mut betrayals = self.diplomacy.betrayals.iter();
        let latest = betrayals.rfind(|betrayal| self.are_friends(betrayal.by, realm))?;
        Some(latest.turn + DISGRACE_MONTHS).filter(|&until| self.turn <= until)
    }

    /// The realm that treats for a team: its first living human, or else its first living realm.
    pub fn speaker(&self, realm: RealmId) -> Option<RealmId> {
        let team = self.players().filter(|&one| self.are_friends(one, realm));
        let living = team.filter(|&one| self[one].fell.is_none());
        living.min_by_key(|&one| !self.is_human(one))
    }

    /// One for each team that is still in the war.
    pub fn speakers(&self) -> impl Iterator<Item = RealmId> {
        self.players().filter(|&one| self.speaker(one) == Some(one))
    }
}
