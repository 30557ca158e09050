//! Random events: which befall a realm, and where. What each does is a list of [`Effects`].

use serde::{Deserialize, Serialize};

use super::Scale;
use crate::battle::is_default;
use crate::campaign::magic::{Effects, Formula, Scene};
use crate::campaign::*;
use crate::dice::Dice;

/// A realm's rolls for an event each month.
const ROLLS: usize = 4;
/// How far a limit on defence or troops strays each time that it is tested, in percent.
const VARIANCE: i32 = 25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// How its report opens. `{province}` stands for the place.
    pub text: String,
    pub omen: Omen,
    /// What must be true of its province.
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Formula>,
    /// Limits on the province's defence, and on the troops that its owner has there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub defence: Limits,
    #[serde(default, skip_serializing_if = "is_default")]
    pub troops: Limits,
    /// Whether it happens once in a game at most.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
    pub effects: Effects,
}

/// What brings an event about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Omen {
    /// Good luck or bad, with its weight among the events that could happen instead.
    Good(u16),
    Bad(u16),
    /// A roll of its own each month, with this chance in percent, wherever in the world it can happen.
    Fated(Formula),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    #[serde(skip_serializing_if = "is_default")]
    pub least: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<u16>,
}

impl Limits {
    /// The limits vary, so that no ruler can make an event impossible by meeting one exactly.
    fn admit(self, dice: &mut Dice, count: impl FnOnce() -> i32) -> bool {
        if self == Self::default() {
            return true;
        }
        let count = count();
        let mut varied = |limit| i32::from(limit) * (100 + dice.range(-VARIANCE..=VARIANCE)) / 100;
        self.least.is_none_or(|least| count >= varied(least))
            && self.most.is_none_or(|most| count <= varied(most))
    }
}

impl Campaign {
    /// The chance that a roll which falls on a province brings an event.
    pub fn event_chance(&self, province: ProvinceId) -> Sum {
        let scales = self.scales(province);
        Sum::of("Base", 20)
            .plus(Scale::Order.describe(scales.order), -2 * scales.order)
            .plus(Scale::Luck.describe(scales.luck), 5 * scales.luck.abs())
    }

    /// The chance that such an event is good.
    pub fn good_event_chance(&self, province: ProvinceId) -> Sum {
        let luck = self.scales(province).luck;
        let chance = Sum::of("Base", 50).plus(Scale::Luck.describe(luck), 10 * luck);
        if luck > 0 && self.candles_for(province, self[province].owner) < 0 {
            return chance.becomes("Hostile dominion", 50);
        }
        chance
    }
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
                try_luck(campaign, &rules, at);
            }
        }
    }
    for (name, event) in &rules.lore.events {
        if let Omen::Fated(chance) = &event.omen {
            tempt_fate(campaign, name, event, chance);
        }
    }
}

fn try_luck(campaign: &mut Campaign, rules: &Rules, at: ProvinceId) {
    let (chance, good_chance) = (campaign.event_chance(at), campaign.good_event_chance(at));
    let happens = Check::chance(&mut campaign.dice, "An event", chance.total);
    if !happens.passed() {
        return;
    }
    let is_good = Check::chance(&mut campaign.dice, "Good luck", good_chance.total);
    let mut lots = Vec::new();
    for (name, event) in &rules.lore.events {
        if let (&Omen::Good(weight), true) | (&Omen::Bad(weight), false) =
            (&event.omen, is_good.passed())
            && can_happen(campaign, name, event, at)
        {
            lots.extend(std::iter::repeat_n((name, event), weight.into()));
        }
    }
    if let Some(&(name, event)) = campaign.dice.pick(&lots) {
        befall(campaign, name, event, at, vec![happens, is_good]);
    }
}

fn tempt_fate(campaign: &mut Campaign, name: &str, event: &Event, chance: &Formula) {
    let mut places: Vec<_> = campaign.province_ids().collect();
    places.retain(|&at| can_happen(campaign, name, event, at));
    if let Some(&at) = campaign.dice.pick(&places) {
        let percent = reckon(campaign, chance, at);
        let happens = Check::chance(&mut campaign.dice, name, percent);
        if happens.passed() {
            befall(campaign, name, event, at, vec![happens]);
        }
    }
}

fn can_happen(campaign: &mut Campaign, name: &str, event: &Event, at: ProvinceId) -> bool {
    if campaign.faith.past_events.contains(name)
        || event
            .only
            .as_ref()
            .is_some_and(|only| reckon(campaign, only, at) <= 0)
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
    let is_within = event.defence.admit(&mut dice, || campaign[at].defence)
        && event.troops.admit(&mut dice, troops);
    campaign.dice = dice;
    is_within
}

fn reckon(campaign: &mut Campaign, formula: &Formula, at: ProvinceId) -> i32 {
    let mut dice = campaign.dice.clone();
    let value = formula.value(campaign, &Scene::new(campaign[at].owner, at), &mut dice);
    campaign.dice = dice;
    value
}

fn befall(campaign: &mut Campaign, name: &str, event: &Event, at: ProvinceId, checks: Vec<Check>) {
    if event.once {
        campaign.faith.past_events.insert(name.into());
    }
    let text = format!(
        "{name}. {}",
        event.text.replace("{province}", &campaign[at].name)
    );
    let opening = Report::new(Topic::Event, text).at(at).after(checks);
    let mut scene = Scene::new(campaign[at].owner, at);
    scene.title = name.into();
    campaign.enact(&event.effects, scene, &opening);
}
