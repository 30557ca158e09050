//! What a realm is told of the month that has passed.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Campaign;
use super::fight::FightId;
use super::ids::{ProvinceId, RealmId};
use crate::campaign::explain::Check;
use crate::files::is_default;

/// It holds its words, so that it still says what happened after the rules have changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub topic: Topic,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub province: Option<ProvinceId>,
    /// The rolls that decided it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<Check>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fight: Option<FightId>,
}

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
pub enum Topic {
    /// Something that all the world hears of.
    Proclamation,
    Battle,
    Siege,
    Intrigue,
    Magic,
    Faith,
    Event,
    Realm,
    /// An order that could not be carried out.
    DroppedOrder,
}

impl Report {
    pub fn new(topic: Topic, text: impl Into<String>) -> Self {
        Self {
            topic,
            text: text.into(),
            province: None,
            checks: Vec::new(),
            fight: None,
        }
    }

    pub fn at(mut self, province: ProvinceId) -> Self {
        self.province = Some(province);
        self
    }

    pub fn after(mut self, checks: impl IntoIterator<Item = Check>) -> Self {
        self.checks.extend(checks);
        self
    }
}

impl Campaign {
    pub fn tell(&mut self, realm: RealmId, report: Report) {
        if realm != RealmId::INDEPENDENTS {
            self[realm].reports.push(report);
        }
    }

    pub fn tell_everyone(&mut self, report: &Report) {
        for realm in self.players() {
            self.tell(realm, report.clone());
        }
    }
}
