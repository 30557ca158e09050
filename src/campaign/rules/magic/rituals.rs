//! The phase in which rituals are cast.

use std::collections::{BTreeMap, BTreeSet};

use super::apply::apply_effects;
use super::casting;
use super::domes::{self, pierces_domes, raise_dome};
use super::globals::{self, end_lapsed_enchantments, lapse_globals, raise_global};
use super::mage::Mage;
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::explain::Check;
use crate::campaign::rules::orders;
use crate::campaign::state::{
    Actor, Campaign, Casting, Enchantment, EnchantmentSource, Order, ProvinceId, RealmId, Report,
    Topic,
};

/// The percent chance that an endless storm blows an attack off its target.
pub(super) const STORM_MISS: i32 = 25;

/// A ritual while it is being cast.
pub(super) struct ActiveCasting<'a> {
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
    end_lapsed_enchantments(campaign);
    campaign.magic.beset.clear();
    let mut casters = campaign.ordered_to(|order| matches!(order, Order::Ritual(_)));
    campaign.dice.shuffle(&mut casters);
    let mut struck = BTreeSet::new();
    for id in casters {
        if let Some(caster) = orders::confirm::<Casting>(campaign, id)
            && let Order::Ritual(casting) = campaign[id].order.clone()
        {
            if !casting.repeats {
                campaign[id].order = Order::Defend;
            }
            cast(campaign, caster, &casting, &mut struck);
            lapse_globals(campaign);
        }
    }
}

pub(super) fn is_blown_about(campaign: &Campaign, ritual: &Ritual, target: ProvinceId) -> bool {
    campaign.is_stormy(target) && ritual.purpose() == Purpose::Attack
}

/// `struck` holds the rituals that have already worked on each province this month.
fn cast(
    campaign: &mut Campaign,
    caster: Actor,
    casting: &Casting,
    struck: &mut BTreeSet<(String, ProvinceId)>,
) {
    let rules = campaign.rules.clone();
    let (name, mage) = (&casting.ritual, Mage::of(campaign, caster));
    let (ritual, realm) = (&rules.data.rituals[name], mage.realm);
    let target = casting.target.unwrap_or(caster.at);
    let (context, price) = (mage.context(name, ritual, target), mage.price(ritual));
    campaign[realm].add_gems(ritual.path.0, -price - casting.extra_gems);
    campaign.magic.cast += 1;

    let (who, place) = (&campaign[caster.id].name, &campaign[target].name);
    let way = if ritual.range > 0 { "at" } else { "in" };
    let report = Report::new(Topic::Magic, format!("{who} cast {name} {way} {place}.")).at(target);
    let mut active = ActiveCasting {
        caster,
        realm,
        ritual,
        target,
        report,
        met: Vec::new(),
    };
    if !takes_hold(campaign, &mut active, casting) {
        campaign.tell(realm, active.report);
    } else if ritual.once_a_month && !struck.insert((name.clone(), target)) {
        active.report.text += " The same magic had already worked there this month.";
        campaign.tell(realm, active.report);
    } else {
        apply_effects(campaign, &ritual.does, context, &active.report);
    }
    for guard in &active.met {
        domes::strike_back(campaign, guard, caster);
    }
}

fn takes_hold(campaign: &mut Campaign, active: &mut ActiveCasting, casting: &Casting) -> bool {
    let strength = Mage::of(campaign, active.caster)
        .strength(active.ritual, casting)
        .total;
    let enchantment = |strength, memory| Enchantment {
        ritual: casting.ritual.clone(),
        realm: active.realm,
        since: campaign.turn,
        source: Some(EnchantmentSource {
            caster: active.caster.id,
            province: active.caster.at,
            strength,
            memory,
        }),
    };
    if let Some(global) = &active.ritual.global {
        raise_global(
            campaign,
            enchantment(strength, global.memory.clone()),
            &mut active.report,
        )
    } else if active.ritual.dome.is_some() {
        raise_dome(
            campaign,
            active.target,
            enchantment(casting::dome_months(casting).total, BTreeMap::new()),
        );
        true
    } else if let Some(against) = &casting.against {
        globals::challenge(campaign, against, strength, &mut active.report)
    } else {
        active.target == active.caster.at
            || (weathers_storm(campaign, active) && pierces_domes(campaign, active))
    }
}

fn weathers_storm(campaign: &mut Campaign, active: &mut ActiveCasting) -> bool {
    if !is_blown_about(campaign, active.ritual, active.target) {
        return true;
    }
    let miss = Check::chance(&mut campaign.dice, "The storm blows it astray", STORM_MISS);
    let has_missed = miss.passed();
    active.report.checks.push(miss);
    if has_missed {
        active.report.text += " The storm blew it astray.";
    }
    !has_missed
}
