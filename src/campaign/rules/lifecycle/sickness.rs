//! Healing, disease and other wasting, and the plagues and miasmas that spread it.

use std::collections::BTreeMap;

use super::visit::{self, Survival, VisitedUnit};
use crate::battle::{Ability, Affliction, Unit};
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::event::{CauseOfAffliction, CauseOfDeath, Contagion, News, RealmEvent};
use crate::campaign::explain::{Check, Forecast, Outlook, RollLabel, Sum, TermLabel, Throw};
use crate::campaign::rules::reports;
use crate::campaign::state::{
    Actor, Campaign, Dominion, Order, ProvinceId, ReligiousOrder, Soldier,
};

/// The chance in percent that recuperation rids a unit of an affliction in a month.
const RECUPERATION_CHANCE: i32 = 15;
/// A miasma sickens as many in this number as there are candles.
const MIASMA_ODDS: i32 = 75;

/// The value of a trait that a unit is born with.
fn innate(unit: &Unit, ability: Ability) -> i32 {
    let held = unit.traits.iter().map(|one| one.parts());
    held.filter(|&(one, _)| one == ability)
        .map(|(_, value)| i32::from(value))
        .sum()
}

/// A month's healing, unless something is wasting the body away.
pub(super) fn mend_or_waste(
    campaign: &mut Campaign,
    mut body: VisitedUnit,
    at: ProvinceId,
) -> Survival {
    recuperate(campaign, &mut body);
    let unit_type = &campaign.rules[&body.soldier.kind];
    let is_infected = body
        .items(campaign)
        .any(|item| item.afflictions.contains(&Affliction::Diseased));
    if unit_type.can_sicken() && is_infected {
        body.soldier.afflict(Affliction::Diseased);
    }
    let hardship = hardship(campaign, &body, at);
    let is_diseased = body.soldier.is_diseased();
    if hardship.is_none() && !is_diseased {
        body.soldier.wounds = 0;
        return Survival::Lives;
    }

    let max_hp = body.max_hp(campaign);
    let mut harm = hardship.map_or(0, |(percent, _)| (max_hp * percent.min(100) + 99) / 100);
    if is_diseased {
        let regenerates = body.regenerates(campaign);
        if !regenerates {
            harm += (campaign.dice.die(10) - 1 + max_hp) / 10;
        }
        let curse = if body.talent(campaign, TalentKind::Cursed) > 0 {
            50
        } else {
            0
        };
        let chance = curse + if regenerates { 10 } else { 15 };
        if campaign.dice.chance(chance) {
            let is_major = campaign.dice.chance(chance);
            suffer(
                campaign,
                &mut body,
                at,
                is_major,
                CauseOfAffliction::Disease,
            );
        }
    }
    body.soldier.wounds = body.soldier.wounds.saturating_add(harm);
    if body.soldier.wounds < max_hp {
        Survival::Lives
    } else {
        Survival::Dies(hardship.map_or(CauseOfDeath::Disease, |(_, cause)| cause))
    }
}

/// The percentage of its hit points that a body loses by being where it is, and why.
fn hardship(
    campaign: &Campaign,
    body: &VisitedUnit,
    at: ProvinceId,
) -> Option<(i32, CauseOfDeath)> {
    let unit = &campaign.rules[&body.soldier.kind].unit;
    let element = if campaign[at].is_sea() {
        (innate(unit, Ability::WaterDamage), CauseOfDeath::Water)
    } else {
        (innate(unit, Ability::LandDamage), CauseOfDeath::DryAir)
    };
    let is_away = campaign[body.realm].capital.is_some_and(|home| home != at);
    let longing = if is_away {
        body.talent(campaign, TalentKind::Homesick)
    } else {
        0
    };
    let (worst, cause) = element.max((longing, CauseOfDeath::Homesickness));
    (worst > 0).then_some((element.0.max(0) + longing.max(0), cause))
}

fn recuperate(campaign: &mut Campaign, body: &mut VisitedUnit) {
    let is_curable = |&place: &usize| body.soldier.afflictions[place] != Affliction::Cursed;
    let curable: Vec<_> = (0..body.soldier.afflictions.len())
        .filter(is_curable)
        .collect();
    if !curable.is_empty()
        && body.talent(campaign, TalentKind::Recuperation) > 0
        && campaign.dice.chance(RECUPERATION_CHANCE)
    {
        body.soldier
            .afflictions
            .remove(curable[campaign.dice.below(curable.len())]);
    }
}

/// Gives a body an affliction at random. A commander's realm hears of it.
pub(super) fn suffer(
    campaign: &mut Campaign,
    body: &mut VisitedUnit,
    at: ProvinceId,
    is_major: bool,
    cause: CauseOfAffliction,
) {
    let choices: &[_] = if is_major {
        &Affliction::MAJOR
    } else {
        &Affliction::MINOR
    };
    let affliction = choices[campaign.dice.below(choices.len())];
    let can_sicken = campaign.rules[&body.soldier.kind].can_sicken();
    if (can_sicken || affliction != Affliction::Diseased)
        && body.soldier.afflict(affliction)
        && let Some(id) = body.commander
    {
        let event = RealmEvent::Afflicted {
            cause,
            commander: id,
            affliction,
        };
        reports::tell(campaign, body.realm, News::of(event).at(at));
    }
}

/// How much plague a province has in it.
#[derive(Default)]
struct Plague {
    total: i32,
    /// The part that comes from the owner's own reapers, which its units are safe from.
    tame: i32,
}

fn plague_in(campaign: &Campaign, at: ProvinceId) -> Plague {
    let mut plague = Plague::default();
    let mut add = |realm, reaping: i32, doctoring: i32| {
        plague.total = plague.total.saturating_add(reaping + doctoring);
        if campaign.are_friends(realm, campaign[at].owner) {
            plague.tame = plague.tame.saturating_add(reaping);
        }
    };
    let reaping = |troop: &Soldier| campaign.rules[&troop.kind].talents.of(TalentKind::Reaper);
    for &id in campaign[at].commanders() {
        let (commander, talents) = (&campaign[id], campaign.talents(id));
        let is_working = commander.order == Order::Religious(ReligiousOrder::SpreadPlague);
        let doctoring = talents.of(TalentKind::PlagueDoctor) * i32::from(is_working);
        add(commander.realm, talents.of(TalentKind::Reaper), doctoring);
        commander
            .troops()
            .for_each(|troop| add(commander.realm, reaping(troop), 0));
    }
    for (&realm, troops) in &campaign[at].garrisons {
        troops
            .iter()
            .for_each(|troop| add(realm, reaping(troop), 0));
    }
    plague
}

pub fn forecast_plague(campaign: &Campaign, doctor: Actor) -> Forecast {
    let skill = campaign.talents(doctor.id).of(TalentKind::PlagueDoctor);
    Forecast {
        chance: Some(Sum::of(TermLabel::PlagueDoctor, skill)),
        outlook: Outlook::SpreadPlague {
            skill,
            deaths: skill / 2,
        },
        ..Forecast::default()
    }
}

/// Reapers and plague doctors sicken the owner's units, and kill its people.
pub(super) fn spread_plague(campaign: &mut Campaign, at: ProvinceId) {
    let Plague { total, tame } = plague_in(campaign, at);
    if total <= 0 {
        return;
    }
    let (owner, chance) = (campaign[at].owner, total.saturating_sub(tame));
    infect(
        campaign,
        at,
        Contagion::Plague { chance },
        |campaign, body| campaign.are_friends(body.realm, owner) && campaign.dice.chance(chance),
    );
    let unrest = campaign.dice.open_die(total);
    campaign.add_unrest(at, unrest);
    let doomed = i64::from(campaign[at].population) * i64::from((total / 2).min(100)) / 100;
    let killed = campaign.kill_people(at, doomed as i32, None);
    let province = &mut campaign[at];
    let corpses = killed / 10 - killed / 10 / 2;
    province.corpses.unarmed = province.corpses.unarmed.saturating_add(corpses);
    let event = RealmEvent::PlagueKilled {
        killed,
        province: at,
    };
    let roll = Check::Amount {
        what: RollLabel::Unrest,
        dice: Throw::OpenDie(total),
        rolled: unrest,
    };
    reports::tell(campaign, owner, News::of(event).at(at).after([roll]));
}

/// The dominion of some gods sickens the warm-blooded and unblessed who stand in it.
pub(super) fn spread_miasma(campaign: &mut Campaign, at: ProvinceId) {
    let dominion = campaign[at].dominion.filter(|_| !campaign[at].is_sea());
    let is_foul =
        |dominion: &Dominion| campaign.traditions(dominion.god).has(TraditionKind::Miasma);
    let Some(Dominion { candles, .. }) = dominion.filter(is_foul) else {
        return;
    };
    let cause = Contagion::Miasma {
        candles,
        odds: MIASMA_ODDS,
    };
    infect(campaign, at, cause, |campaign, body| {
        let unit = &campaign.rules[&body.soldier.kind].unit;
        let wards = [
            Ability::Sacred,
            Ability::Divine,
            Ability::SwampSurvival,
            Ability::ColdBlooded,
        ];
        let is_spared = wards.iter().any(|&ward| unit.has(ward))
            || body
                .commander
                .is_some_and(|id| !campaign.rank_traits(id).is_empty());
        !is_spared && campaign.dice.die(MIASMA_ODDS) <= candles
    });
}

/// Diseases each healthy body that `catches` it, and tells each realm how many of its own did.
fn infect(
    campaign: &mut Campaign,
    at: ProvinceId,
    cause: Contagion,
    mut catches: impl FnMut(&mut Campaign, &VisitedUnit) -> bool,
) {
    let mut cases = BTreeMap::<_, usize>::new();
    visit::each_unit(campaign, at, |campaign, body| {
        let is_at_risk =
            campaign.rules[&body.soldier.kind].can_sicken() && !body.soldier.is_diseased();
        if is_at_risk && catches(campaign, &body) {
            body.soldier.afflict(Affliction::Diseased);
            *cases.entry(body.realm).or_default() += 1;
        }
        Survival::Lives
    });
    for (realm, count) in cases {
        let event = RealmEvent::Infected {
            cause,
            count,
            province: at,
        };
        reports::tell(campaign, realm, News::of(event).at(at));
    }
}
