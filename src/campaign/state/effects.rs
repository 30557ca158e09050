//! What effects need to remember while a fight waits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::battle::magic::Path;
use crate::campaign::content::Ritual;
use crate::campaign::content::{Effects, HostAttack};
use crate::files::is_default;

/// What is to follow a fight that effects began.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightEffects {
    #[serde(rename = "scene")]
    pub(in crate::campaign) context: EffectContext,
    pub(in crate::campaign) won: Effects,
    pub(in crate::campaign) lost: Effects,
}

impl FightEffects {
    pub fn of(attack: &HostAttack, context: &EffectContext) -> Option<Self> {
        (!attack.won.is_empty() || !attack.lost.is_empty()).then(|| Self {
            context: context.clone(),
            won: attack.won.clone(),
            lost: attack.lost.clone(),
        })
    }
}

/// For whom effects work, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectContext {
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

impl EffectContext {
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

    /// For a ritual that a realm's commander aims at a province.
    pub fn of_casting(
        realm: RealmId,
        caster: CommanderId,
        name: &str,
        ritual: &Ritual,
        at: ProvinceId,
    ) -> Self {
        Self {
            title: name.to_owned(),
            caster: Some(caster),
            path: Some(ritual.path),
            ..Self::new(realm, at)
        }
    }
}
