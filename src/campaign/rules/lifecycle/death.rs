//! The death of commanders, the hall of fame, and the ways back.

use std::cmp::Reverse;
use std::mem::take;

use super::horrors;
use crate::battle::magic::Gems;
use crate::battle::{Ability, Affliction};
use crate::campaign::content::{TalentKind, UnitName};
use crate::campaign::event::{FaithEvent, News};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Campaign, Commander, CommanderId, Deed, Order, PendingReturn, ProvinceId, Rank, RealmId,
    ReturnKind, SecondBirth, Soldier, Whereabouts,
};

const HALL_SIZE: usize = 10;
/// How long an immortal takes to return, before its talents.
const REFORMING_MONTHS: i32 = 3;
/// The chance in percent for each affliction to be left in the grave.
const GRAVE_HEALING: i32 = 75;

/// How a commander died, which decides what becomes of it and of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// The fight shares out its items.
    Slain,
    /// By sickness, age or a spell's cost: its items go to a laboratory.
    Wasted,
    /// Nothing brings it back but, if it is a god, its priests.
    Annihilated,
}

/// The only way that a commander dies. Its troops join the garrison.
pub fn kill(campaign: &mut Campaign, id: CommanderId, death: Death) {
    if campaign
        .commander(id)
        .is_none_or(|one| one.whereabouts() == Whereabouts::Dead)
    {
        return;
    }
    if campaign[id].rank == Rank::God {
        campaign.tally.note(campaign[id].realm, Deed::GodDied);
    }
    let has_a_soul = death != Death::Annihilated;
    let second_birth = campaign.religion.second_births.remove(&id);
    let way_back = has_a_soul
        .then(|| way_back(campaign, id, second_birth))
        .flatten();
    bury(campaign, id, death);
    let realm = campaign[id].realm;
    if let Some(due) = way_back {
        let event = FaithEvent::WillReturn {
            commander: id,
            turn: due.turn,
        };
        reports::tell(campaign, realm, News::of(event));
        campaign.religion.returning.insert(id, due);
    } else if has_a_soul || campaign[id].rank == Rank::God {
        lay_to_rest(campaign, id);
    } else {
        forget(campaign, id);
    }
}

/// Has a commander's next death end in another body.
pub fn promise_rebirth(campaign: &mut Campaign, id: CommanderId, birth: SecondBirth) {
    campaign.religion.second_births.insert(id, birth);
}

fn way_back(
    campaign: &mut Campaign,
    id: CommanderId,
    second_birth: Option<SecondBirth>,
) -> Option<PendingReturn> {
    let (commander, talents) = (&campaign[id], campaign.talents(id));
    let capital = campaign[commander.realm].capital;
    // No soul finds its way home from another plane.
    let candles = campaign.candles_for(commander.province()?, commander.realm);
    let is_immortal =
        talents.has(TalentKind::Deathless) || (talents.has(TalentKind::Immortal) && candles > 0);
    let mummy = campaign
        .rules
        .data
        .mummies
        .get(&*commander.body.kind)
        .zip(capital);
    let (months, way) = if is_immortal && capital.is_some() {
        let months = REFORMING_MONTHS + talents.of(TalentKind::ReformTime);
        (months.max(0).unsigned_abs(), ReturnKind::Immortality)
    } else if let Some(birth) = second_birth {
        (0, ReturnKind::Reborn(birth))
    } else if commander.rank == Rank::God {
        return None;
    } else if let Some((kind, at)) = mummy {
        (
            1,
            ReturnKind::Reborn(SecondBirth {
                at,
                kind: kind.as_str().into(),
            }),
        )
    } else if talents.has(TalentKind::Reincarnation)
        && campaign.dice.chance(talents.of(TalentKind::Reincarnation))
    {
        (1, ReturnKind::Reincarnation)
    } else {
        return None;
    };
    let turn = campaign.turn.saturating_add(months);
    Some(PendingReturn { turn, way })
}

/// Ends a commander's order, and leaves its troops to the garrison where it stands.
pub(super) fn leave_post(campaign: &mut Campaign, id: CommanderId) {
    let leaver = &mut campaign[id];
    (leaver.order, leaver.is_hidden, leaver.is_raving) = (Order::Defend, false, false);
    leaver.is_sentry = false;
    campaign.leave_troops(id);
}

/// Takes a commander off the map, and from it all that the dead cannot keep.
fn bury(campaign: &mut Campaign, id: CommanderId, death: Death) {
    leave_post(campaign, id);
    let dead = &mut campaign[id];
    let (realm, items) = (dead.realm, take(&mut dead.items));
    dead.gems = Gems::default();
    if death == Death::Wasted && realm != RealmId::INDEPENDENTS {
        campaign[realm].vault.extend(items);
    }
    campaign.place(id, Whereabouts::Dead);
}

/// Keeps the dead who will not return by themselves only if somebody could bring them back.
fn lay_to_rest(campaign: &mut Campaign, id: CommanderId) {
    if campaign[id].rank == Rank::God {
        let event = FaithEvent::GodDied { commander: id };
        return reports::tell(campaign, campaign[id].realm, News::of(event));
    }
    if !campaign[id].is_famous() {
        return forget(campaign, id);
    }
    campaign.religion.honoured.push(id);
    if campaign.religion.honoured.len() > HALL_SIZE {
        let honoured = campaign.religion.honoured.iter().copied();
        let fame = |&id: &CommanderId| (campaign.commander(id).map(Commander::fame), Reverse(id));
        if let Some(least) = honoured.min_by_key(fame) {
            forget(campaign, least);
        }
    }
}

/// Takes a commander out of the game, and out of every list of those who might return.
pub fn forget(campaign: &mut Campaign, id: CommanderId) {
    campaign.religion.honoured.retain(|&other| other != id);
    campaign.religion.returning.remove(&id);
    campaign.religion.second_births.remove(&id);
    if campaign.commander(id).is_some() {
        campaign.remove_commander(id);
    }
}

/// The ten most famous commanders, living or dead, the greatest first.
pub fn hall_of_fame(campaign: &Campaign) -> Vec<CommanderId> {
    let famous = campaign.commanders().filter(|(_, one)| one.is_famous());
    let mut hall: Vec<_> = famous.map(|(id, one)| (Reverse(one.fame()), id)).collect();
    hall.sort_unstable();
    hall.into_iter().take(HALL_SIZE).map(|(_, id)| id).collect()
}

/// A realm's dead in the hall of fame, the greatest first.
pub fn dead_heroes(campaign: &Campaign, realm: RealmId) -> Vec<CommanderId> {
    let mut heroes = campaign.religion.honoured.clone();
    heroes.retain(|&id| {
        campaign
            .commander(id)
            .is_some_and(|hero| hero.realm == realm)
    });
    heroes.sort_by_key(|&id| (Reverse(campaign[id].fame()), id));
    heroes
}

/// Raises a dead commander in a new body, with its name, magic and experience.
pub fn resurrect(campaign: &mut Campaign, id: CommanderId, kind: &UnitName, at: ProvinceId) {
    let Soldier {
        experience,
        horror_marks,
        ..
    } = campaign[id].body;
    campaign[id].body = Soldier {
        experience,
        horror_marks,
        ..campaign.new_soldier(kind)
    };
    revive(campaign, id, at);
}

/// Puts a dead commander back on the map, healed of most of what ailed it.
pub fn revive(campaign: &mut Campaign, id: CommanderId, at: ProvinceId) {
    campaign.religion.honoured.retain(|&other| other != id);
    let mut afflictions = take(&mut campaign[id].body.afflictions);
    afflictions.retain(|&affliction| match affliction {
        Affliction::Cursed => true,
        Affliction::LostHead => false,
        _ => !campaign.dice.chance(GRAVE_HEALING),
    });
    let body = &mut campaign[id].body;
    (body.afflictions, body.wounds, body.is_starving) = (afflictions, 0, false);
    body.horror_seed = 0;
    let realm = campaign[id].realm;
    if campaign[id].rank == Rank::Prophet {
        match campaign.prophet(realm) {
            Some(_) => campaign[id].rank = Rank::Common,
            None => campaign[realm].cult.prophet = Some(id),
        }
    }
    campaign.place(id, Whereabouts::In(at));
}

pub fn return_immortals(campaign: &mut Campaign) {
    for (id, due) in take(&mut campaign.religion.returning) {
        if campaign.commander(id).is_none() {
            continue;
        }
        if due.turn <= campaign.turn {
            come_back(campaign, id, &due.way);
        } else {
            campaign.religion.returning.insert(id, due);
        }
    }
    if !campaign.religion.honoured.is_empty() {
        let hall = hall_of_fame(campaign);
        for id in campaign.religion.honoured.clone() {
            if !hall.contains(&id) {
                forget(campaign, id);
            }
        }
    }
    horrors::fade_marks_of_the_dead(campaign);
}

fn come_back(campaign: &mut Campaign, id: CommanderId, way: &ReturnKind) {
    let (realm, name) = (campaign[id].realm, campaign[id].name.clone());
    let cradle = match way {
        ReturnKind::Reborn(birth) => Some(birth.at),
        _ => campaign[realm].capital,
    };
    let Some(at) = cradle.filter(|&at| campaign.are_friends(campaign[at].holder(), realm)) else {
        let event = FaithEvent::CannotReturn { commander: id };
        reports::tell(campaign, realm, News::of(event));
        return lay_to_rest(campaign, id);
    };
    let event = match way {
        ReturnKind::Immortality => {
            revive(campaign, id, at);
            FaithEvent::Reformed {
                commander: id,
                province: at,
            }
        }
        ReturnKind::Reborn(SecondBirth { kind, .. }) => {
            resurrect(campaign, id, kind, at);
            FaithEvent::Risen {
                commander: id,
                kind: kind.clone(),
                province: at,
            }
        }
        ReturnKind::Reincarnation => {
            let kind =
                sacred_kind(campaign, realm).unwrap_or_else(|| campaign[id].body.kind.clone());
            forget(campaign, id);
            let child = units::raise_commander(campaign, realm, &kind, Whereabouts::In(at));
            campaign[child].name.clone_from(&name);
            campaign[child].body.age = campaign.rules[&kind].age.years;
            FaithEvent::Reincarnated {
                commander: child,
                kind,
                province: at,
            }
        }
    };

    reports::tell(campaign, realm, News::of(event).at(at));
}

/// One of the sacred commanders of a realm's nation, at random.
fn sacred_kind(campaign: &mut Campaign, realm: RealmId) -> Option<UnitName> {
    let roster = &campaign.rules.roster;
    let commanders = &roster.nations.get(&campaign[realm].nation)?.commanders;
    let is_sacred = |name: &&String| {
        let unit = roster.units.get(*name);
        unit.is_some_and(|unit| unit.has(Ability::Sacred) && !unit.has(Ability::Divine))
    };
    let sacred: Vec<_> = commanders.iter().filter(is_sacred).collect();
    campaign.dice.pick(&sacred).map(|name| name.as_str().into())
}
