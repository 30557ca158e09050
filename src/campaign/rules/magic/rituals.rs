//! The phase in which rituals are cast.

use std::collections::{BTreeMap, BTreeSet};

use super::apply::apply_effects;
use super::casting;
use super::domes::{self, pierces_domes, raise_dome};
use super::globals::{self, end_lapsed_enchantments, lapse_globals, raise_global};
use super::mage::Mage;
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::event::{CastingNote, MagicEvent, News};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::{orders, reports};
use crate::campaign::state::{
    Actor, Campaign, Casting, Deed, Enchantment, EnchantmentSource, Order, ProvinceId, RealmId,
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
    pub log: CastingLog,
    /// The guards that it has met. They strike back afterwards, so that it works at the caster's full level.
    pub met: Vec<Enchantment>,
}

/// What a ritual met on its way, for its caster's report.
#[derive(Default)]
pub(super) struct CastingLog {
    pub notes: Vec<CastingNote>,
    pub checks: Vec<Check>,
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
    campaign.tally.note_cast(name);

    let mut active = ActiveCasting {
        caster,
        realm,
        ritual,
        target,
        log: CastingLog::default(),
        met: Vec::new(),
    };
    let mut works = takes_hold(campaign, &mut active, casting);
    if works && ritual.once_a_month && !struck.insert((name.clone(), target)) {
        active.log.notes.push(CastingNote::AlreadyWorked);
        works = false;
    }
    let event = MagicEvent::Cast {
        commander: caster.id,
        ritual: name.clone(),
        province: target,
        is_aimed: ritual.range > 0,
        notes: active.log.notes,
    };
    let news = News::of(event).at(target).after(active.log.checks);
    if works {
        apply_effects(campaign, &ritual.does, context, Some(&news));
    } else {
        reports::tell(campaign, realm, news);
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
            &mut active.log,
        )
    } else if active.ritual.dome.is_some() {
        raise_dome(
            campaign,
            active.target,
            enchantment(casting::dome_months(casting).total, BTreeMap::new()),
        );
        campaign.tally.note(active.realm, Deed::Dome);
        true
    } else if let Some(against) = &casting.against {
        globals::challenge(campaign, against, strength, &mut active.log)
    } else {
        active.target == active.caster.at
            || (weathers_storm(campaign, active) && pierces_domes(campaign, active))
    }
}

fn weathers_storm(campaign: &mut Campaign, active: &mut ActiveCasting) -> bool {
    if !is_blown_about(campaign, active.ritual, active.target) {
        return true;
    }
    let miss = Check::chance(&mut campaign.dice, RollLabel::Storm, STORM_MISS);
    let has_missed = miss.passed();
    active.log.checks.push(miss);
    if has_missed {
        active.log.notes.push(CastingNote::BlownAstray);
    }
    !has_missed
}
