//! Domes and global enchantments in force, and how the world feels them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Campaign;
use super::effects::EffectContext;
use super::forces::Whereabouts;
use super::ids::{CommanderId, ProvinceId, RealmId};
use crate::battle::Scales;
use crate::campaign::content::{Ground, Ritual, ScaleShift, WorldEffect};
use crate::files::is_default;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MagicState {
    /// How many rituals have been cast in the whole game.
    pub cast: u32,
    /// The oldest first.
    pub(in crate::campaign) globals: Vec<Enchantment>,
    pub(in crate::campaign) domes: BTreeMap<ProvinceId, Vec<Enchantment>>,
    /// The provinces at which an enemy of their owner aimed a ritual last month.
    pub(in crate::campaign) beset: BTreeSet<ProvinceId>,
}

/// A dome or a global that is in force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enchantment {
    pub ritual: String,
    pub realm: RealmId,
    /// The turn on which it was cast.
    pub since: u32,
    /// Hidden from other teams.
    pub source: Option<EnchantmentSource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnchantmentSource {
    pub caster: CommanderId,
    pub province: ProvinceId,
    /// A global's against dispelling. A timed dome lasts so many months after the one of its casting.
    pub strength: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memory: BTreeMap<String, i32>,
}

impl MagicState {
    /// The global whose effects are rolled in this context.
    pub fn global_of(&mut self, context: &EffectContext) -> Option<&mut EnchantmentSource> {
        let mut globals = self.globals.iter_mut();
        let source = globals
            .find(|one| one.ritual == context.title)?
            .source
            .as_mut()?;
        (Some(source.caster) == context.caster).then_some(source)
    }
}

impl Enchantment {
    /// Where its effects are rolled, for those who know.
    pub fn context(&self, ritual: &Ritual) -> Option<EffectContext> {
        let source = self.source.as_ref()?;
        Some(EffectContext {
            title: self.ritual.clone(),
            caster: Some(source.caster),
            path: Some(ritual.path),
            names: source.memory.clone(),
            ..EffectContext::new(self.realm, source.province)
        })
    }

    /// Whether its caster lives, and still serves the realm.
    pub fn is_upheld(&self, campaign: &Campaign) -> bool {
        let source = self.source.as_ref();
        let caster = source.and_then(|source| campaign.commander(source.caster));
        caster.is_some_and(|one| one.realm == self.realm && one.whereabouts() != Whereabouts::Dead)
    }

    fn shift(
        &self,
        shift: &ScaleShift,
        campaign: &Campaign,
        province: ProvinceId,
        scales: &mut Scales,
    ) {
        let months = campaign.turn.saturating_sub(self.since).min(1_000) as i32;
        let times = shift.every.map_or(1, |every| months / i32::from(every));
        let is_felt = !shift.at_home || campaign[province].owner == self.realm;
        if let Some(steps) = shift.scale.among(scales).filter(|_| is_felt) {
            *steps += i32::from(shift.by) * times;
        }
    }
}

impl Campaign {
    pub fn globals(&self) -> impl Iterator<Item = (&Enchantment, &Ritual)> {
        self.with_rituals(&self.magic.globals)
    }

    /// In the order in which they are tried.
    pub fn domes(&self, province: ProvinceId) -> impl Iterator<Item = (&Enchantment, &Ritual)> {
        self.with_rituals(self.magic.domes.get(&province).map_or(&[], Vec::as_slice))
    }

    fn with_rituals<'a>(
        &'a self,
        enchantments: &'a [Enchantment],
    ) -> impl Iterator<Item = (&'a Enchantment, &'a Ritual)> {
        let rituals = &self.rules.data.rituals;
        (enchantments.iter()).filter_map(|one| Some((one, rituals.get(&one.ritual)?)))
    }

    pub fn is_under(&self, world_effect: WorldEffect) -> bool {
        let mut globals = self
            .globals()
            .filter_map(|(_, ritual)| ritual.global.as_ref());
        globals.any(|global| global.world_effect == Some(world_effect))
    }

    /// Whether an endless storm rages there: it reaches neither seas nor caves.
    pub fn is_stormy(&self, province: ProvinceId) -> bool {
        self.is_under(WorldEffect::EndlessStorm)
            && !self[province].ground.any([Ground::Sea, Ground::Cave])
    }

    /// A province's scales as they are felt, with enchantments.
    pub fn scales(&self, province: ProvinceId) -> Scales {
        let mut scales = self[province].scales;
        for (enchantment, ritual) in self.globals().chain(self.domes(province)) {
            let of_global = ritual.global.iter().flat_map(|global| &global.scales);
            let of_dome = ritual.dome.iter().flat_map(|dome| &dome.scales);
            for shift in of_global.chain(of_dome) {
                enchantment.shift(shift, self, province, &mut scales);
            }
        }
        let Scales {
            order,
            production,
            heat,
            growth,
            luck,
            magic,
        } = &mut scales;
        for steps in [order, production, heat, growth, luck, magic] {
            *steps = (*steps).clamp(-3, 3);
        }
        scales
    }
}
