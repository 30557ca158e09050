//! A province's people, living and dead.

use super::{workplace, yields};
use crate::battle::Role;
use crate::campaign::content::{TalentKind, TraditionKind};
use crate::campaign::event::{MagicEvent, News};
use crate::campaign::explain::{Figure, Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports};
use crate::campaign::state::{Actor, Campaign, Corpses, EconomyOrder, ProvinceId};

const MAX_PEOPLE: i32 = 500_000;
/// What a step of growth adds in a month, in ten thousand.
const GROWTH: i32 = 20;
/// A plague or a disaster leaves one corpse for so many dead.
const PEOPLE_PER_CORPSE: i32 = 10;

/// The people that it gains each month, in ten thousand.
pub fn growth_rate(campaign: &Campaign, province: ProvinceId) -> Sum {
    births(campaign, province).plus(TermLabel::Blight, -blight_rate(campaign, province))
}

fn births(campaign: &Campaign, province: ProvinceId) -> Sum {
    let owner = campaign[province].owner;
    let (scale, rate) = yields::climate(campaign, province, owner).growth.at(GROWTH);
    let is_steady = campaign.traditions(owner).has(TraditionKind::SteadyPeople);
    Sum::of(scale, rate).times(TermLabel::SteadyPeople, if is_steady { 50 } else { 100 })
}

fn blight_rate(campaign: &Campaign, province: ProvinceId) -> i32 {
    campaign[province].dominion.map_or(0, |dominion| {
        dominion.candles * campaign.traditions(dominion.god).of(TraditionKind::Blight)
    })
}

/// So many in ten thousand of a population, in whole tens. The odd part of a ten is left to chance.
fn share_of(campaign: &mut Campaign, province: ProvinceId, rate: i32) -> i32 {
    let tens = i64::from(campaign[province].population / 10);
    let roll = i64::from(campaign.dice.die(10_000) - 1);
    (10 * ((roll + tens * i64::from(rate)) / 10_000)).min(MAX_PEOPLE.into()) as i32
}

pub(super) fn grow(campaign: &mut Campaign, province: ProvinceId) {
    let rate = births(campaign, province).total;
    if rate != 0 {
        let change = rate.signum() * share_of(campaign, province, rate.abs());
        let people = &mut campaign[province].population;
        *people = (*people + change).clamp(0, MAX_PEOPLE.max(*people));
    }
}

pub(super) fn blight(campaign: &mut Campaign, province: ProvinceId) {
    let rate = blight_rate(campaign, province);
    if rate > 0 {
        let dead = share_of(campaign, province, rate);
        campaign.kill_people(province, dead, Some(PEOPLE_PER_CORPSE));
    }
}

pub(super) fn rot_corpses(campaign: &mut Campaign, province: ProvinceId) {
    let Corpses { armed, unarmed } = &mut campaign[province].corpses;
    for count in [armed, unarmed] {
        *count = (i64::from(*count) * 80 / 100) as i32;
    }
}

pub(super) fn can_reanimate(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let is_able = campaign.talents(actor.id).has(TalentKind::Reanimator);
    Refusal::unless(is_able, EconomyRefusal::NotReanimator)?;
    workplace::needs_friendly_land(campaign, actor)
}

pub(super) fn forecast_reanimation(campaign: &Campaign, actor: Actor) -> Forecast {
    let Corpses { armed, unarmed } = campaign[actor.at].corpses;
    let risen = Sum::of(
        TermLabel::Reanimator,
        campaign.talents(actor.id).of(TalentKind::Reanimator),
    );
    let at_hand = risen.total.min(armed.saturating_add(unarmed));
    Forecast {
        chance: None,
        outlook: Outlook::Reanimate { corpses: at_hand },
        figures: vec![(
            Figure::CorpsesRaised,
            risen.becomes(TermLabel::CorpsesHere, at_hand),
        )],
    }
}

pub fn reanimate(campaign: &mut Campaign) {
    let wanted = |order: &EconomyOrder| *order == EconomyOrder::Reanimate;
    orders::carry_out(campaign, wanted, |campaign, actor| {
        let (rules, realm) = (campaign.rules.clone(), campaign[actor.id].realm);
        let most = campaign.talents(actor.id).of(TalentKind::Reanimator);
        let Corpses { armed, unarmed } = campaign.take_corpses(actor.at, most);
        let cast = |role| rules.roster.roles.get(&role);
        for (role, count) in [(Role::ArmedSoulless, armed), (Role::Soulless, unarmed)] {
            let kinds = cast(role).or(cast(Role::Soulless));
            if let Some(name) = kinds
                .filter(|_| count > 0)
                .and_then(|all| campaign.dice.pick(all))
            {
                campaign.raise_troops(realm, &name.as_str().into(), count as usize, actor.at);
            }
        }
        if armed + unarmed > 0 {
            let event = MagicEvent::Reanimated {
                commander: actor.id,
                corpses: armed + unarmed,
                province: actor.at,
            };
            reports::tell(campaign, realm, News::of(event).at(actor.at));
        }
    });
}
