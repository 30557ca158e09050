//! Applying the outcome of effects to the campaign.

use super::globals::end_global;
use super::reports::OutcomeReports;
use crate::battle::magic::Path;
use crate::campaign::content::{Effect, Feature, RazeTarget, TravelParty};
use crate::campaign::event::{EnchantmentEnd, News};
use crate::campaign::rules::effects::{
    Consequence, EffectRoller, Outcome, PendingAttack, ProvinceChange, Removal, UnitChanges,
    UnitRef,
};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::{economy, military, religion, reports, units};
use crate::campaign::state::{
    Actor, Campaign, CommanderId, Dominion, EffectContext, Fight, FightEffects, FollowUp,
    ProvinceId, RealmId, SecondBirth, Soldier, Squad, Whereabouts,
};

/// The most years, horror marks or horror seed that effects give a unit or take from it.
const MAX_AT_ONCE: i32 = 1_000;

pub fn apply_fight_effects(campaign: &mut Campaign, effects: FightEffects, has_host_won: bool) {
    let branch = if has_host_won {
        effects.won
    } else {
        effects.lost
    };
    apply_effects(campaign, &branch, effects.context, None);
}

/// Rolls effects and applies them. The context's realm gets `opening` with all that came of them,
/// unless that is nothing at all, and other realms hear of what befell their own.
pub fn apply_effects(
    campaign: &mut Campaign,
    effects: &[Effect],
    context: EffectContext,
    opening: Option<&News>,
) {
    apply_effects_in_each(campaign, effects, [context], opening);
}

/// The same in one context after another. They share one limit on what is summoned, so that
/// creatures who summon their own kind cannot multiply without end.
pub(super) fn apply_effects_in_each(
    campaign: &mut Campaign,
    effects: &[Effect],
    contexts: impl IntoIterator<Item = EffectContext>,
    opening: Option<&News>,
) {
    let mut summoned = (0, 0);
    for mut context in contexts {
        if let Some(source) = campaign.magic.global_of(&context) {
            context.names.extend(source.memory.clone());
        }
        let mut dice = campaign.dice.clone();
        let mut run = EffectRoller::new(campaign, &mut dice, context.clone());
        run.outcome.summoned = summoned;
        let outcome = run.roll_out(effects);
        (campaign.dice, summoned) = (dice, outcome.summoned);
        for (realm, news) in OutcomeReports::of(campaign, &context, &outcome).reports(opening) {
            reports::tell(campaign, realm, news);
        }
        apply_outcome(campaign, &context, outcome);
    }
}

fn apply_outcome(campaign: &mut Campaign, context: &EffectContext, mut outcome: Outcome) {
    add_newcomers(campaign, context.realm, &mut outcome);
    // From the last to the first, so that no removal moves a unit that is still to come.
    for (body, changes) in outcome.unit_changes.into_iter().rev() {
        change_unit(campaign, context, body, changes);
    }
    let mut shrines = Vec::new();
    for consequence in outcome.consequences {
        match consequence {
            Consequence::Work {
                at,
                work: ProvinceChange::TempleCheck,
                ..
            } => shrines.push(at),
            consequence => apply_consequence(campaign, context, consequence),
        }
    }
    if !shrines.is_empty() {
        religion::temple_checks(campaign, context.realm, &shrines);
    }
    if let Some(source) = campaign.magic.global_of(context) {
        for (name, value) in &mut source.memory {
            *value = outcome.names.get(name).copied().unwrap_or(*value);
        }
        if outcome.has_ended {
            end_global(campaign, &context.title, EnchantmentEnd::RanItsCourse);
        }
    }
}

/// Troops follow the last commander who came with them, if it can lead them.
fn add_newcomers(campaign: &mut Campaign, realm: RealmId, outcome: &mut Outcome) {
    let mut leader = None;
    for (place, newcomer) in outcome.newcomers.iter().enumerate() {
        let changes = outcome.unit_changes.remove(&UnitRef::Newcomer(place));
        let changes = changes.unwrap_or_default();
        if changes.end.is_some() {
            continue;
        }
        if newcomer.leads {
            let id = units::raise_commander(
                campaign,
                realm,
                &newcomer.kind,
                Whereabouts::In(newcomer.at),
            );
            campaign[id].body = changed(campaign, campaign[id].body.clone(), &changes);
            leader = Some(id);
            continue;
        }
        let soldier = changed(campaign, campaign.new_soldier(&newcomer.kind), &changes);
        let is_near = |&id: &CommanderId| campaign[id].province() == Some(newcomer.at);
        let has_room = |&id: &CommanderId| units::room_for(campaign, id, &soldier.kind) > 0;
        let ranks = match leader.filter(is_near).filter(has_room) {
            Some(id) => {
                campaign[id].squads.resize_with(1, Squad::default);
                &mut campaign[id].squads[0].soldiers
            }
            None => campaign[newcomer.at].garrisons.entry(realm).or_default(),
        };
        ranks.push(soldier);
    }
}

fn changed(campaign: &Campaign, mut soldier: Soldier, changes: &UnitChanges) -> Soldier {
    let bounded = |by: i32| by.clamp(-MAX_AT_ONCE, MAX_AT_ONCE);
    if let Some(shape) = &changes.shape {
        (soldier.kind, soldier.wounds) = (shape.clone(), 0);
    } else {
        soldier.wounds += changes.wounds;
    }
    if changes.is_renewed {
        soldier.age = campaign.new_soldier(&soldier.kind).age;
    }
    soldier.age = (soldier.age + bounded(changes.years)).max(0);
    soldier.horror_marks = (soldier.horror_marks + bounded(changes.marks)).max(0);
    soldier.horror_seed = soldier.horror_seed.max(bounded(changes.seed));
    for &affliction in &changes.afflictions {
        if affliction != crate::battle::Affliction::Diseased
            || campaign.rules[&soldier.kind].can_sicken()
        {
            soldier.afflict(affliction);
        }
    }
    soldier
}

fn change_unit(
    campaign: &mut Campaign,
    context: &EffectContext,
    body: UnitRef,
    changes: UnitChanges,
) {
    let Some(soldier) = body.soldier(campaign) else {
        return;
    };
    let soldier = changed(campaign, soldier.clone(), &changes);
    if let Some((at, _)) = body
        .place(campaign)
        .filter(|_| changes.end == Some(Removal::Died))
    {
        campaign[at].corpses.armed += i32::from(campaign.rules[&soldier.kind].leaves_a_corpse());
    }
    let (ranks, place) = match body {
        UnitRef::Troop(id, squad, place) => (&mut campaign[id].squads[squad].soldiers, place),
        UnitRef::Garrison(at, realm, place) => {
            (campaign[at].garrisons.entry(realm).or_default(), place)
        }
        UnitRef::Commander(id) => {
            campaign[id].body = soldier;
            campaign[id].paths = changes.paths.unwrap_or(campaign[id].paths);
            if changes.shape.is_some() {
                let items = std::mem::take(&mut campaign[id].items);
                let (borne, spare) = units::sort_items(campaign, &campaign[id].body.kind, items);
                let realm = campaign[id].realm;
                campaign[id].items = borne;
                campaign[realm].vault.extend(spare);
            }
            if changes.end.is_some() && campaign[id].whereabouts() != Whereabouts::Dead {
                let is_own_doing = context.caster == Some(id);
                lifecycle::kill(
                    campaign,
                    id,
                    if is_own_doing {
                        Death::Wasted
                    } else {
                        Death::Slain
                    },
                );
            }
            return;
        }
        UnitRef::Newcomer(_) => return,
    };
    match changes.end {
        Some(Removal::Died | Removal::Defected) => drop(ranks.remove(place)),
        None => ranks[place] = soldier,
    }
}

fn apply_consequence(campaign: &mut Campaign, context: &EffectContext, consequence: Consequence) {
    let realm = context.realm;
    match consequence {
        Consequence::Gold(gold) => campaign[realm].gold = within_reason(campaign[realm].gold, gold),
        Consequence::Gems(Path::Holy, _) => {}
        Consequence::Gems(path, gems) => {
            let held = within_reason(campaign[realm].gems_of(path), gems);
            campaign[realm].gems.insert(path, held);
        }
        Consequence::Item(item) => {
            let known = Some(item).filter(|item| campaign.rules.roster.items.contains_key(item));
            campaign[realm].vault.extend(known);
        }
        Consequence::Work { at, work, .. } => change_province(campaign, realm, at, work),
        Consequence::Fight(attack) => start_attack(campaign, *attack),
        Consequence::Travel(to, company) => {
            if let Some(caster) = context.caster.and_then(|id| campaign.actor(id)) {
                transport(campaign, caster, to, company);
                if to == context.province {
                    invade_at_once(campaign, to, campaign[caster.id].realm);
                }
            }
        }
        Consequence::Twiceborn(id, kind, at) if campaign.actor(id).is_some() => {
            lifecycle::promise_rebirth(campaign, id, SecondBirth { at, kind });
        }
        Consequence::Resurrect(id, kind, at)
            if (campaign.commander(id))
                .is_some_and(|one| one.whereabouts() == Whereabouts::Dead) =>
        {
            lifecycle::resurrect(campaign, id, &kind, at);
        }
        Consequence::Twiceborn(..) | Consequence::Resurrect(..) => {}
    }
}

fn start_attack(campaign: &mut Campaign, attack: PendingAttack) {
    let mut fight = match attack.victim {
        None => Fight::attack(attack.at, attack.host),
        Some(UnitRef::Commander(id) | UnitRef::Troop(id, ..)) => match campaign.actor(id) {
            Some(victim) => Fight::ambush(victim, attack.host),
            None => return,
        },
        Some(_) => return,
    };
    fight.follow_up = (attack.aftermath).map(|aftermath| FollowUp::Effects(Box::new(aftermath)));
    campaign.start_fight(fight);
}

fn transport(campaign: &mut Campaign, caster: Actor, to: ProvinceId, company: TravelParty) {
    let realm = campaign[caster.id].realm;
    if company == TravelParty::Alone {
        let squads = std::mem::take(&mut campaign[caster.id].squads);
        for squad in squads
            .into_iter()
            .filter(|squad| !squad.soldiers.is_empty())
        {
            let garrison = campaign[caster.at].garrisons.entry(realm).or_default();
            garrison.extend(squad.soldiers);
        }
    }
    campaign[caster.id].is_hidden = false;
    campaign.place(caster.id, Whereabouts::In(to));
}

fn invade_at_once(campaign: &mut Campaign, to: ProvinceId, realm: RealmId) {
    let invasion = Fight::invasion(to, realm);
    if !campaign.are_friends(realm, campaign[to].owner)
        && !campaign.military.waiting.contains(&invasion)
    {
        campaign.start_fight(invasion);
    }
}

fn change_province(campaign: &mut Campaign, realm: RealmId, at: ProvinceId, work: ProvinceChange) {
    match work {
        ProvinceChange::Change(feature, by) => change_feature(campaign, realm, at, feature, by),
        ProvinceChange::Kill(people, corpses) => {
            _ = campaign.kill_people(at, people, corpses.map(i32::from))
        }
        ProvinceChange::Raze(RazeTarget::Laboratory) => campaign[at].laboratory = false,
        ProvinceChange::Raze(RazeTarget::Temple) => campaign[at].temple = false,
        ProvinceChange::Reveal(path, level) => {
            _ = economy::reveal_sites(campaign, realm, at, path, level)
        }
        ProvinceChange::TempleCheck => religion::temple_check(campaign, realm, at),
        ProvinceChange::Free if campaign[at].owner == RealmId::INDEPENDENTS => {}
        ProvinceChange::Free => _ = military::take_the_field(campaign, at, RealmId::INDEPENDENTS),
    }
}

fn change_feature(
    campaign: &mut Campaign,
    realm: RealmId,
    at: ProvinceId,
    feature: Feature,
    by: i32,
) {
    let province = &mut campaign[at];
    match feature {
        Feature::Unrest => campaign.add_unrest(at, by),
        Feature::Population => province.population = within_reason(province.population, by),
        Feature::Defence => province.defence = (province.defence + by).clamp(0, 100),
        Feature::Corpses if by < 0 => _ = campaign.take_corpses(at, -by),
        Feature::Corpses => {
            province.corpses.unarmed = within_reason(province.corpses.unarmed, by);
        }
        Feature::Wall => {
            let wall = economy::fortification(campaign, at).map_or(0, |fort| fort.wall);
            if let Some(fort) = &mut campaign[at].fort {
                fort.breach = (fort.breach - by).clamp(0, wall);
            }
        }
        Feature::Candles => change_candles(campaign, realm, at, by),
        scale => {
            if let Some(steps) = scale.among(&mut province.scales) {
                *steps = (*steps + by).clamp(-3, 3);
            }
        }
    }
}

/// A loss puts out only the realm's own candles, and a gain first puts out hostile ones.
fn change_candles(campaign: &mut Campaign, realm: RealmId, at: ProvinceId, by: i32) {
    let before = campaign.candles_for(at, realm);
    let after = (before + by).clamp(before.min(0), 10);
    let god = match campaign[at].dominion {
        Some(dominion) if after < 0 => dominion.god,
        _ => campaign.god_of(realm),
    };
    let candles = after.abs();
    let has_god = god != RealmId::INDEPENDENTS;
    campaign[at].dominion = (candles > 0 && has_god).then_some(Dominion { god, candles });
}

/// A store after a change, kept far from where any sum of such could overflow.
fn within_reason(held: i32, change: i32) -> i32 {
    const MAX: i32 = 1_000_000;
    held.saturating_add(change)
        .clamp(held.min(0), held.max(MAX))
}
