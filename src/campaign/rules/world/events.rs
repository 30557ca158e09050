//! Random events: which befall a realm, and where. What each does is a list of [`Effects`].

use crate::campaign::content::{EventTrigger, Formula, Limits, RandomEvent, Rules, Scale};
use crate::campaign::event::{FortuneEvent, News};
use crate::campaign::explain::{Check, RollLabel, Sum, TermLabel};
use crate::campaign::rules::{effects, magic};
use crate::campaign::state::{Campaign, EffectContext, ProvinceId};
use crate::dice::Dice;

/// A realm's rolls for an event each month.
const ROLLS: usize = 4;
/// How far a limit on defence or troops strays each time that it is tested, in percent.
const VARIANCE: i32 = 25;

/// The limits vary, so that no ruler can make an event impossible by meeting one exactly.
fn is_within_limits(limits: Limits, dice: &mut Dice, count: impl FnOnce() -> i32) -> bool {
    if limits == Limits::default() {
        return true;
    }
    let count = count();
    let mut varied = |limit| i32::from(limit) * (100 + dice.range(-VARIANCE..=VARIANCE)) / 100;
    limits.least.is_none_or(|least| count >= varied(least))
        && limits.most.is_none_or(|most| count <= varied(most))
}

/// The chance that a roll which falls on a province brings an event.
pub fn event_chance(campaign: &Campaign, province: ProvinceId) -> Sum {
    let scales = campaign.scales(province);
    Sum::of(TermLabel::Base, 20)
        .plus(
            TermLabel::Scale(Scale::Order, scales.order),
            -2 * scales.order,
        )
        .plus(
            TermLabel::Scale(Scale::Luck, scales.luck),
            5 * scales.luck.abs(),
        )
}

/// The chance that such an event is good.
pub fn good_event_chance(campaign: &Campaign, province: ProvinceId) -> Sum {
    let luck = campaign.scales(province).luck;
    let chance = Sum::of(TermLabel::Base, 50).plus(TermLabel::Scale(Scale::Luck, luck), 10 * luck);
    if luck > 0 && campaign.candles_for(province, campaign[province].owner) < 0 {
        return chance.becomes(TermLabel::HostileDominion, 50);
    }
    chance
}

pub fn roll_events(campaign: &mut Campaign) {
    let realms = campaign.worshippers();
    if realms.is_empty() {
        return;
    }
    let rules = campaign.rules.clone();
    for realm in realms {
        let is_settled =
            |&id: &ProvinceId| campaign[id].owner == realm && !campaign.is_besieged(id);
        let provinces: Vec<_> = campaign.province_ids().filter(is_settled).collect();
        for _ in 0..ROLLS {
            if let Some(&at) = campaign.dice.pick(&provinces) {
                roll_lucky_event(campaign, &rules, at);
            }
        }
    }
    for (name, event) in &rules.data.events {
        if let EventTrigger::Fated(chance) = &event.trigger {
            roll_fated_event(campaign, name, event, chance);
        }
    }
}

fn roll_lucky_event(campaign: &mut Campaign, rules: &Rules, at: ProvinceId) {
    let (chance, good_chance) = (event_chance(campaign, at), good_event_chance(campaign, at));
    let happens = Check::chance(&mut campaign.dice, RollLabel::Event, chance.total);
    if !happens.passed() {
        return;
    }
    let is_good = Check::chance(&mut campaign.dice, RollLabel::GoodLuck, good_chance.total);
    let mut lots = Vec::new();
    for (name, event) in &rules.data.events {
        if let (&EventTrigger::Good(weight), true) | (&EventTrigger::Bad(weight), false) =
            (&event.trigger, is_good.passed())
            && can_happen(campaign, name, event, at)
        {
            lots.extend(std::iter::repeat_n((name, event), weight.into()));
        }
    }
    if let Some(&(name, event)) = campaign.dice.pick(&lots) {
        apply_event(campaign, name, event, at, vec![happens, is_good]);
    }
}

fn roll_fated_event(campaign: &mut Campaign, name: &str, event: &RandomEvent, chance: &Formula) {
    let mut places: Vec<_> = campaign.province_ids().collect();
    places.retain(|&at| can_happen(campaign, name, event, at));
    if let Some(&at) = campaign.dice.pick(&places) {
        let percent = evaluate(campaign, chance, at);
        let happens = Check::chance(&mut campaign.dice, RollLabel::Named(name.into()), percent);
        if happens.passed() {
            apply_event(campaign, name, event, at, vec![happens]);
        }
    }
}

fn can_happen(campaign: &mut Campaign, name: &str, event: &RandomEvent, at: ProvinceId) -> bool {
    if campaign.religion.past_events.contains(name)
        || event
            .only
            .as_ref()
            .is_some_and(|only| evaluate(campaign, only, at) <= 0)
    {
        return false;
    }
    let (owner, mut dice) = (campaign[at].owner, campaign.dice.clone());
    let troops = || {
        campaign
            .bodies_in(at)
            .filter(|&(realm, _)| realm == owner)
            .count() as i32
    };
    let is_within = is_within_limits(event.defence, &mut dice, || campaign[at].defence)
        && is_within_limits(event.troops, &mut dice, troops);
    campaign.dice = dice;
    is_within
}

fn evaluate(campaign: &mut Campaign, formula: &Formula, at: ProvinceId) -> i32 {
    let mut dice = campaign.dice.clone();
    let value = effects::value_of(
        campaign,
        formula,
        &EffectContext::new(campaign[at].owner, at),
        &mut dice,
    );
    campaign.dice = dice;
    value
}

fn apply_event(
    campaign: &mut Campaign,
    name: &str,
    event: &RandomEvent,
    at: ProvinceId,
    checks: Vec<Check>,
) {
    if event.once {
        campaign.religion.past_events.insert(name.into());
    }
    let fortune = FortuneEvent::Random {
        name: name.into(),
        story: event.text.clone(),
        province: at,
    };
    let opening = News::of(fortune).at(at).after(checks);
    let mut context = EffectContext::new(campaign[at].owner, at);
    context.title = name.into();
    magic::apply_effects(campaign, &event.effects, context, Some(&opening));
}
