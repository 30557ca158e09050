//! Priests who light candles, and heretics who put them out.

use super::dominion::{self, MAX_CANDLES};
use super::mad_sermons;
use crate::campaign::content::TalentKind;
use crate::campaign::explain::{Check, Forecast, Sum};
use crate::campaign::rules::{orders, units};
use crate::campaign::state::{Actor, Campaign, ReligiousOrder, Report, Topic};

/// No sermon is hopeless.
const MIN_PREACHING_CHANCE: i32 = 5;
/// A heretic's chance in percent for each point of its talent.
const HERESY_CHANCE: i32 = 20;

/// The candles to which a priest can raise its province.
fn candle_limit(campaign: &Campaign, priest: Actor) -> Sum {
    let level = units::priest_level(campaign, priest.id);
    let limit = Sum::of(format!("Priest of level {level}"), 2 * level).plus(
        "Temple",
        campaign
            .has_temple(priest.at, campaign[priest.id].realm)
            .into(),
    );
    let capped = limit.total.min(MAX_CANDLES);
    limit.becomes("The most there can be", capped)
}

fn success_chance(campaign: &Campaign, priest: Actor) -> Sum {
    let (realm, level) = (
        campaign[priest.id].realm,
        units::priest_level(campaign, priest.id),
    );
    let candles = campaign.candles_for(priest.at, realm);
    let chance = Sum::of(format!("Priest of level {level}"), 30 * level)
        .plus(
            "Temple",
            15 * i32::from(campaign.has_temple(priest.at, realm)),
        )
        .plus("Hostile candles", 5 * candles.min(0));
    if candles >= candle_limit(campaign, priest).total {
        return chance.becomes("The candles are at this priest's limit", 0);
    }
    let bounded = chance.total.clamp(MIN_PREACHING_CHANCE, 100);
    chance.becomes("From 5% to 100%", bounded)
}

pub(super) fn forecast(campaign: &Campaign, priest: Actor) -> Forecast {
    Forecast {
        chance: Some(success_chance(campaign, priest)),
        text: "Puts out a hostile candle here, or else lights one of yours.".into(),
        figures: vec![("Most candles", candle_limit(campaign, priest))],
    }
}

pub fn preach(campaign: &mut Campaign) {
    let preaches = |order: &ReligiousOrder| *order == ReligiousOrder::Preach;
    orders::carry_out(campaign, preaches, |campaign, priest| {
        let (realm, chance) = (campaign[priest.id].realm, success_chance(campaign, priest));
        let sermon = Check::chance(&mut campaign.dice, "Preaching", chance.total);
        let outcome = match campaign.candles_for(priest.at, realm) {
            _ if chance.total == 0 => "but can raise the faith there no higher",
            _ if !sermon.passed() => "and moved nobody",
            ..0 => "and put out a hostile candle",
            _ => "and lit a candle",
        };
        if sermon.passed() {
            dominion::add_candle(campaign, priest.at, realm);
        }
        let (name, place) = (&campaign[priest.id].name, &campaign[priest.at].name);
        let report = Report::new(
            Topic::Faith,
            format!("{name} preached in {place}, {outcome}."),
        );
        campaign.tell(realm, report.at(priest.at).after([sermon]));
    });
}

/// Heretics wear away any god's dominion, whatever their orders, and then the mad have their say.
pub fn spread_heresy(campaign: &mut Campaign) {
    for at in campaign.province_ids() {
        for id in campaign[at].commanders().to_vec() {
            let chance = HERESY_CHANCE * campaign.talents(id).of(TalentKind::Heretic);
            if chance <= 0 || campaign[at].dominion.is_none() {
                continue;
            }
            let heresy = Check::chance(&mut campaign.dice, "Heresy", chance.min(100));
            if heresy.passed() {
                dominion::remove_candle(campaign, at);
                let (name, place) = (&campaign[id].name, &campaign[at].name);
                let text = format!("The doubts that {name} sows put out a candle in {place}.");
                let report = Report::new(Topic::Faith, text).at(at).after([heresy]);
                campaign.tell(campaign[id].realm, report);
            }
        }
    }
    mad_sermons::preach_madly(campaign);
}
