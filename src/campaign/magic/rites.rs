//! The phase in which rituals are cast.

use std::collections::{BTreeMap, BTreeSet};

use super::{Casting, Enchantment, Purpose, Ritual, Source, lapse};
use crate::campaign::*;

/// The percent chance that an endless storm blows an attack off its target.
pub(super) const STORM_MISS: i32 = 25;

/// A ritual while it is being cast.
pub(super) struct Rite<'a> {
    pub caster: Actor,
    pub realm: RealmId,
    pub ritual: &'a Ritual,
    pub target: ProvinceId,
    /// For the caster's realm.
    pub report: Report,
    /// The guards that it has met. They strike back afterwards, so that it works at the caster's full level.
    pub met: Vec<Enchantment>,
}

pub fn cast_rituals(campaign: &mut Campaign) {
    lapse(campaign);
    campaign.magic.beset.clear();
    let mut casters = campaign.ordered_to(|order| matches!(order, Order::Ritual(_)));
    campaign.dice.shuffle(&mut casters);
    let mut struck = BTreeSet::new();
    for id in casters {
        if let Some(caster) = campaign.confirm_order(id)
            && let Order::Ritual(casting) = campaign[id].order.clone()
        {
            if !casting.repeats {
                campaign[id].order = Order::Defend;
            }
            campaign.cast(caster, &casting, &mut struck);
            campaign.lapse_globals();
        }
    }
}

pub(super) fn is_blown_about(campaign: &Campaign, ritual: &Ritual, target: ProvinceId) -> bool {
    campaign.is_stormy(target) && ritual.purpose() == Purpose::Attack
}

impl Campaign {
    /// `struck` holds the rituals that have already worked on each province this month.
    fn cast(
        &mut self,
        caster: Actor,
        casting: &Casting,
        struck: &mut BTreeSet<(String, ProvinceId)>,
    ) {
        let rules = self.rules.clone();
        let (name, mage) = (&casting.ritual, self.mage(caster));
        let (ritual, realm) = (&rules.lore.rituals[name], mage.realm);
        let target = casting.target.unwrap_or(caster.at);
        let (scene, price) = (mage.scene(name, ritual, target), mage.price(ritual));
        self[realm].add_gems(ritual.path.0, -price - casting.extra_gems);
        self.magic.cast += 1;

        let (who, place) = (&self[caster.id].name, &self[target].name);
        let way = if ritual.range > 0 { "at" } else { "in" };
        let report =
            Report::new(Topic::Magic, format!("{who} cast {name} {way} {place}.")).at(target);
        let mut rite = Rite {
            caster,
            realm,
            ritual,
            target,
            report,
            met: Vec::new(),
        };
        if !self.takes_hold(&mut rite, casting) {
            self.tell(realm, rite.report);
        } else if ritual.once_a_month && !struck.insert((name.clone(), target)) {
            rite.report.text += " The same magic had already worked there this month.";
            self.tell(realm, rite.report);
        } else {
            self.enact(&ritual.does, scene, &rite.report);
        }
        for guard in &rite.met {
            self.retort(guard, caster);
        }
    }

    fn takes_hold(&mut self, rite: &mut Rite, casting: &Casting) -> bool {
        let strength = self.mage(rite.caster).strength(rite.ritual, casting).total;
        let enchantment = |strength, memory| Enchantment {
            ritual: casting.ritual.clone(),
            realm: rite.realm,
            since: self.turn,
            source: Some(Source {
                caster: rite.caster.id,
                province: rite.caster.at,
                strength,
                memory,
            }),
        };
        if let Some(global) = &rite.ritual.global {
            self.raise_global(
                enchantment(strength, global.memory.clone()),
                &mut rite.report,
            )
        } else if rite.ritual.dome.is_some() {
            self.raise_dome(
                rite.target,
                enchantment(casting.months().total, BTreeMap::new()),
            );
            true
        } else if let Some(against) = &casting.against {
            self.challenge(against, strength, &mut rite.report)
        } else {
            rite.target == rite.caster.at || (self.weathers_storm(rite) && self.pierces_domes(rite))
        }
    }

    fn weathers_storm(&mut self, rite: &mut Rite) -> bool {
        if !is_blown_about(self, rite.ritual, rite.target) {
            return true;
        }
        let miss = Check::chance(&mut self.dice, "The storm blows it astray", STORM_MISS);
        let has_missed = miss.passed();
        rite.report.checks.push(miss);
        if has_missed {
            rite.report.text += " The storm blew it astray.";
        }
        !has_missed
    }
}
