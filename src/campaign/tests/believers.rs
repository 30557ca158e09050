//! Realms with gods, and many futures of one game, for the tests of religion, lives and the world.

use super::*;
use crate::campaign::command::{self, Command};
use crate::campaign::rules::religion;
use crate::dice::Dice;

pub const HOME: ProvinceId = ProvinceId(0);
pub const TRIALS: u64 = 3000;

/// Plains with no candles, whose two realms have no tradition that bears on faith. Each has a god of
/// dominion 4, Earth 1 and Astral 1 that is still imprisoned, unless `design` changes red's.
pub fn believers(length: u16, design: impl FnOnce(&mut God)) -> Campaign {
    let mut campaign = plains(length, 1);
    for realm in [RED, BLUE] {
        campaign[realm].nation = "Hrimgard".into();
        let god = &mut campaign[realm].god;
        (god.name, god.awakening) = ("Stone".into(), Awakening::Imprisoned);
        god.take_form(&RULES, "Speaking Stone");
    }
    design(&mut campaign[RED].god);
    religion::place_god(&mut campaign, RED);
    religion::place_god(&mut campaign, BLUE);
    campaign
        .provinces
        .iter_mut()
        .for_each(|one| one.dominion = None);
    campaign
}

/// The same, with blue as the disciple of red's god.
pub fn team(awakening: Awakening) -> Campaign {
    let mut campaign = plains(20, 1);
    for realm in [RED, BLUE] {
        (campaign[realm].nation, campaign[realm].team) = ("Hrimgard".into(), Team(1));
        campaign[realm].god.take_form(&RULES, "Speaking Stone");
    }
    campaign[RED].god.awakening = awakening;
    campaign[BLUE].god.is_disciple = true;
    religion::place_god(&mut campaign, BLUE);
    religion::place_god(&mut campaign, RED);
    campaign
}

pub fn awake(god: &mut God) {
    god.awakening = Awakening::Awake;
}

pub fn god(campaign: &Campaign) -> CommanderId {
    campaign[RED].cult.bodies[0]
}

pub fn light(campaign: &mut Campaign, at: u16, god: RealmId, candles: i32) {
    campaign[ProvinceId(at)].dominion = Some(Dominion { god, candles });
}

pub fn candles(campaign: &Campaign, at: u16) -> i32 {
    campaign.candles_for(ProvinceId(at), RED)
}

pub fn site(name: &str) -> Site {
    Site {
        name: name.into(),
        found: false,
    }
}

pub fn devote(campaign: &mut Campaign, id: CommanderId, religious_order: ReligiousOrder) {
    campaign.give(id, Order::Religious(religious_order));
}

#[track_caller]
pub fn refusal(
    campaign: &mut Campaign,
    id: CommanderId,
    religious_order: ReligiousOrder,
) -> String {
    let command = Command::Order(id, Order::Religious(religious_order));
    command::apply(campaign, campaign[id].realm, &command)
        .unwrap_err()
        .to_string()
}

pub fn was_told(campaign: &Campaign, realm: RealmId, words: &str) -> bool {
    campaign[realm]
        .reports
        .iter()
        .any(|report| report.text.contains(words))
}

/// What one start comes to under many different dice.
pub struct Futures(pub Vec<Campaign>);

impl Futures {
    pub fn of(start: &Campaign, phase: Phase) -> Self {
        Self::after(start, |campaign| turn::run_phase(campaign, phase))
    }

    pub fn after(start: &Campaign, change: impl Fn(&mut Campaign)) -> Self {
        let future = |seed| {
            let mut campaign = start.clone();
            campaign.dice = Dice::new(seed);
            change(&mut campaign);
            campaign
        };
        Self((0..TRIALS).map(future).collect())
    }

    /// Allows four standard errors, which is nothing at all for 0% and 100%.
    #[track_caller]
    pub fn chance(&self, percent: f64, holds: impl Fn(&Campaign) -> bool) -> &Self {
        let found = self.0.iter().filter(|one| holds(one)).count() as f64 * 100.0 / TRIALS as f64;
        let error = (percent * (100.0 - percent) / TRIALS as f64).sqrt();
        assert!(
            (found - percent).abs() <= 4.0 * error,
            "{found}%, not {percent}%"
        );
        self
    }

    #[track_caller]
    pub fn mean(&self, expected: f64, value: impl Fn(&Campaign) -> i32) -> &Self {
        let values: Vec<f64> = self.0.iter().map(|one| value(one).into()).collect();
        let mean = values.iter().sum::<f64>() / TRIALS as f64;
        let spread: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let error = spread.sqrt() / TRIALS as f64;
        assert!(
            (mean - expected).abs() <= 4.0 * error,
            "{mean}, not {expected}"
        );
        self
    }
}
