//! Where effects are rolled, and what the rolling comes to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Aftermath, Company, Edifice, Feature};
use crate::battle::magic::{Path, Paths};
use crate::battle::{Affliction, is_default};
use crate::campaign::war::Host;
use crate::campaign::{Check, CommanderId, Kind, ProvinceId, RealmId};

/// For whom effects work, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub realm: RealmId,
    pub province: ProvinceId,
    /// What reports call the cause. For a global enchantment, its ritual's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub caster: Option<CommanderId>,
    /// The ritual's path, and the level that it needs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<(Path, u8)>,
    /// The unit that is chosen at the start, if not the caster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subject: Option<CommanderId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: BTreeMap<String, i32>,
}

impl Scene {
    pub fn new(realm: RealmId, province: ProvinceId) -> Self {
        Self {
            realm,
            province,
            title: String::new(),
            caster: None,
            path: None,
            subject: None,
            names: BTreeMap::new(),
        }
    }
}

/// A unit by its place, which holds until the outcome is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Body {
    Commander(CommanderId),
    /// Its leader, its squad and its place in that.
    Troop(CommanderId, usize, usize),
    Garrison(ProvinceId, RealmId, usize),
    /// Among [`Outcome::newcomers`].
    Newcomer(usize),
}

#[derive(Debug, Default)]
pub(super) struct Outcome {
    pub deeds: Vec<Deed>,
    pub fates: BTreeMap<Body, Fate>,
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
pub(super) enum Deed {
    Gold(i32),
    Gems(Path, i32),
    Item(String),
    /// A work that is done to all the world is not reported province by province.
    Work {
        at: ProvinceId,
        work: Work,
        is_reported: bool,
    },
    Fight(Box<Onslaught>),
    Travel(ProvinceId, Company),
    Twiceborn(CommanderId, Kind, ProvinceId),
    Resurrect(CommanderId, Kind, ProvinceId),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    Change(Feature, i32),
    Kill(i32, Option<u16>),
    Raze(Edifice),
    Reveal(Path, u8),
    TempleCheck,
    Free,
}

#[derive(Debug)]
pub(super) struct Onslaught {
    pub at: ProvinceId,
    pub host: Host,
    pub victim: Option<Body>,
    pub aftermath: Option<Aftermath>,
}

/// All that befalls one unit.
#[derive(Debug, Default)]
pub(super) struct Fate {
    pub wounds: i32,
    pub end: Option<End>,
    pub afflictions: Vec<Affliction>,
    pub marks: i32,
    pub seed: i32,
    pub years: i32,
    pub shape: Option<Kind>,
    pub is_renewed: bool,
    pub paths: Option<Paths>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Died,
    Defected,
}

#[derive(Debug)]
pub(super) struct Newcomer {
    pub kind: Kind,
    pub at: ProvinceId,
    pub leads: bool,
}
