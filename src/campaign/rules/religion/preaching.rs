//! Priests who light candles, and heretics who put them out.

use super::dominion::{self, MAX_CANDLES};
use super::mad_sermons;
use crate::campaign::content::TalentKind;
use crate::campaign::event::{FaithEvent, News, SermonOutcome};
use crate::campaign::explain::{Check, Figure, Forecast, Outlook, RollLabel, Sum, TermLabel};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{Actor, Campaign, ReligiousOrder};

/// No sermon is hopeless.
const MIN_PREACHING_CHANCE: i32 = 5;
/// A heretic's chance in percent for each point of its talent.
const HERESY_CHANCE: i32 = 20;

/// The candles to which a priest can raise its province.
fn candle_limit(campaign: &Campaign, priest: Actor) -> Sum {
    let level = units::priest_level(campaign, priest.id);
    let limit = Sum::of(TermLabel::Priest { level }, 2 * level).plus(
        TermLabel::Temple,
        campaign
            .has_temple(priest.at, campaign[priest.id].realm)
            .into(),
    );
    let capped = limit.total.min(MAX_CANDLES);
    limit.becomes(TermLabel::MaxCandles, capped)
}

fn success_chance(campaign: &Campaign, priest: Actor) -> Sum {
    let (realm, level) = (
        campaign[priest.id].realm,
        units::priest_level(campaign, priest.id),
    );
    let candles = campaign.candles_for(priest.at, realm);
    let chance = Sum::of(TermLabel::Priest { level }, 30 * level)
        .plus(
            TermLabel::Temple,
            15 * i32::from(campaign.has_temple(priest.at, realm)),
        )
        .plus(TermLabel::HostileCandles, 5 * candles.min(0));
    if candles >= candle_limit(campaign, priest).total {
        return chance.becomes(TermLabel::AtPriestsLimit, 0);
    }
    let bounded = chance.total.clamp(MIN_PREACHING_CHANCE, 100);
    chance.becomes(TermLabel::PreachingBounds, bounded)
}

pub(super) fn forecast(campaign: &Campaign, priest: Actor) -> Forecast {
    Forecast {
        chance: Some(success_chance(campaign, priest)),
        outlook: Outlook::Preach,
        figures: vec![(Figure::MaxCandles, candle_limit(campaign, priest))],
    }
}

pub fn preach(campaign: &mut Campaign) {
    let preaches = |order: &ReligiousOrder| *order == ReligiousOrder::Preach;
    orders::carry_out(campaign, preaches, |campaign, priest| {
        let (realm, chance) = (campaign[priest.id].realm, success_chance(campaign, priest));
        let sermon = Check::chance(&mut campaign.dice, RollLabel::Preaching, chance.total);
        let outcome = match campaign.candles_for(priest.at, realm) {
            _ if chance.total == 0 => SermonOutcome::AtLimit,
            _ if !sermon.passed() => SermonOutcome::Ignored,
            ..0 => SermonOutcome::PutOutCandle,
            _ => SermonOutcome::LitCandle,
        };
        if sermon.passed() {
            dominion::add_candle(campaign, priest.at, realm);
        }
        let news = News::of(FaithEvent::Preached {
            commander: priest.id,
            province: priest.at,
            outcome,
        });
        reports::tell(campaign, realm, news.at(priest.at).after([sermon]));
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
            let heresy = Check::chance(&mut campaign.dice, RollLabel::Heresy, chance.min(100));
            if heresy.passed() {
                dominion::remove_candle(campaign, at);
                let event = FaithEvent::Heresy {
                    commander: id,
                    province: at,
                };
                let news = News::of(event).at(at).after([heresy]);
                reports::tell(campaign, campaign[id].realm, news);
            }
        }
    }
    mad_sermons::preach_madly(campaign);
}
