//! Domes: raising them, trying them in their order, and their end.

use super::apply::apply_effects;
use super::rituals::ActiveCasting;
use crate::campaign::content::{Dome, DomeDuration};
use crate::campaign::event::{CastingNote, EnchantmentEnd, MagicEvent, News};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::{effects, reports};
use crate::campaign::state::{Actor, Campaign, EffectContext, Enchantment, ProvinceId, RealmId};

/// It takes the place of one of the same kind.
pub(super) fn raise_dome(campaign: &mut Campaign, province: ProvinceId, dome: Enchantment) {
    let rituals = &campaign.rules.data.rituals;
    let rank = |one: &Enchantment| Some(rituals.get(&one.ritual)?.dome.as_ref()?.rank);
    let domes = campaign.magic.domes.entry(province).or_default();
    domes.retain(|one| one.ritual != dome.ritual);
    domes.push(dome);
    domes.sort_by_key(rank);
}

/// The known guards that a realm's ritual would meet in a province, in order, each with its
/// chance in percent of stopping it.
pub(super) fn dome_guards(
    campaign: &Campaign,
    province: ProvinceId,
    against: RealmId,
) -> Vec<(&Enchantment, i32)> {
    let shields = campaign.globals().filter_map(|(global, ritual)| {
        let is_guarded = campaign[province].owner == global.realm
            && !campaign.are_friends(global.realm, against);
        Some((
            global,
            ritual
                .global
                .as_ref()?
                .shields
                .as_ref()
                .filter(|_| is_guarded)?,
        ))
    });
    let domes = campaign.domes(province);
    let domes = domes.filter_map(|(dome, ritual)| Some((dome, &ritual.dome.as_ref()?.stops)));
    let guards = shields.chain(domes).map(|(guard, stops)| {
        let context = EffectContext::new(guard.realm, province);
        (
            guard,
            effects::fixed_value_of(campaign, stops, &context).clamp(0, 100),
        )
    });
    guards.collect()
}

/// Tries each guard until one stops the ritual, and says whether it got through them all.
pub(super) fn pierces_domes(campaign: &mut Campaign, active: &mut ActiveCasting) -> bool {
    if !campaign.are_friends(active.realm, campaign[active.target].owner) {
        campaign.magic.beset.insert(active.target);
    }
    lapse_domes(campaign, active.target);
    let guards = dome_guards(campaign, active.target, active.realm).into_iter();
    let guards: Vec<_> = guards
        .map(|(guard, stops)| (guard.clone(), stops))
        .collect();
    guards
        .into_iter()
        .all(|(guard, stops)| passes_guard(campaign, active, guard, stops))
}

fn passes_guard(
    campaign: &mut Campaign,
    active: &mut ActiveCasting,
    guard: Enchantment,
    stops: i32,
) -> bool {
    let (name, at) = (&guard.ritual, active.target);
    let check = Check::chance(
        &mut campaign.dice,
        RollLabel::DomeStops { dome: name.clone() },
        stops,
    );
    let is_stopped = check.passed();
    let mut checks = Vec::from_iter((stops > 0).then_some(check));
    let has_fallen = match campaign.rules.data.rituals[name].dome {
        Some(Dome {
            weakness: Some((path, risk)),
            ..
        }) if is_stopped && path == active.ritual.path.0 => {
            let what = RollLabel::DomeFalls(path);
            checks.push(Check::chance(&mut campaign.dice, what, risk.into()));
            checks.last().is_some_and(Check::passed)
        }
        Some(Dome {
            lasts: DomeDuration::UntilPierced,
            ..
        }) => !is_stopped,
        _ => false,
    };
    let event = MagicEvent::DomeTested {
        dome: name.clone(),
        province: at,
        is_stopped,
        has_fallen,
    };
    if has_fallen {
        remove_dome(campaign, at, name);
    }
    if is_stopped {
        active
            .log
            .notes
            .push(CastingNote::Stopped { dome: name.clone() });
    }
    active.log.checks.extend(checks.clone());
    reports::tell(campaign, guard.realm, News::of(event).at(at).after(checks));
    active.met.push(guard);
    !is_stopped
}

/// Only the intruder's realm hears what came of it, since the dome's cannot see so far.
pub(super) fn strike_back(campaign: &mut Campaign, guard: &Enchantment, intruder: Actor) {
    let rules = campaign.rules.clone();
    let ritual = &rules.data.rituals[&guard.ritual];
    if let Some(dome) = ritual.dome.as_ref().filter(|dome| !dome.retort.is_empty())
        && let Some(context) = guard.context(ritual)
        && campaign.actor(intruder.id).is_some()
    {
        let event = MagicEvent::DomeStruckBack {
            dome: guard.ritual.clone(),
            commander: intruder.id,
        };
        let context = EffectContext {
            realm: campaign[intruder.id].realm,
            province: intruder.at,
            subject: Some(intruder.id),
            ..context
        };
        apply_effects(campaign, &dome.retort, context, Some(&News::of(event)));
    }
}

fn remove_dome(campaign: &mut Campaign, province: ProvinceId, ritual: &str) {
    let domes = campaign.magic.domes.entry(province).or_default();
    domes.retain(|one| one.ritual != ritual);
    if domes.is_empty() {
        campaign.magic.domes.remove(&province);
    }
}

fn end_dome(
    campaign: &mut Campaign,
    province: ProvinceId,
    dome: &Enchantment,
    how: EnchantmentEnd,
) {
    remove_dome(campaign, province, &dome.ritual);
    let event = MagicEvent::DomeEnded {
        dome: dome.ritual.clone(),
        province,
        how,
    };
    reports::tell(campaign, dome.realm, News::of(event).at(province));
}

pub(super) fn lapse_domes(campaign: &mut Campaign, province: ProvinceId) {
    let lapsed = campaign.domes(province).filter_map(|(dome, ritual)| {
        let is_lost = !campaign.are_friends(campaign[province].holder(), dome.realm);
        let how = match () {
            () if !dome.is_upheld(campaign) => EnchantmentEnd::CasterGone,
            () if is_lost && !ritual.dome.as_ref()?.outlasts_conquest => EnchantmentEnd::Conquered,
            () => return None,
        };
        Some((dome.clone(), how))
    });
    for (dome, how) in lapsed.collect::<Vec<_>>() {
        end_dome(campaign, province, &dome, how);
    }
}

/// The last month whose rituals a timed dome meets, for those who know.
pub fn last_month_of_dome(campaign: &Campaign, dome: &Enchantment) -> Option<u32> {
    let lasts = campaign
        .rules
        .data
        .rituals
        .get(&dome.ritual)?
        .dome
        .as_ref()?
        .lasts;
    let months = dome.source.as_ref()?.strength;
    (lasts == DomeDuration::Timed).then(|| dome.since.saturating_add_signed(months))
}

pub(super) fn work_domes(campaign: &mut Campaign) {
    let rules = campaign.rules.clone();
    for (province, domes) in campaign.magic.domes.clone() {
        for enchantment in domes {
            let ritual = rules.data.rituals.get(&enchantment.ritual);
            let work =
                ritual.and_then(|ritual| ritual.dome.as_ref().zip(enchantment.context(ritual)));
            if let Some((dome, context)) = work {
                apply_effects(campaign, &dome.monthly, context, None);
            }
            if last_month_of_dome(campaign, &enchantment).is_some_and(|last| last <= campaign.turn)
            {
                end_dome(campaign, province, &enchantment, EnchantmentEnd::Faded);
            }
        }
    }
}
