//! Priests who light candles, and heretics who put them out.

use super::{Devotion, MOST_CANDLES, madness};
use crate::campaign::*;

/// No sermon is hopeless.
const LEAST_PREACHING_CHANCE: i32 = 5;
/// A heretic's chance in percent for each point of its talent.
const HERESY_CHANCE: i32 = 20;

impl Campaign {
    /// Whether a temple here is the realm's, or an ally's.
    pub(super) fn has_temple(&self, province: ProvinceId, realm: RealmId) -> bool {
        self[province].temple && self.are_friends(self[province].holder(), realm)
    }

    /// The candles to which a priest can raise its province.
    fn preaching_limit(&self, priest: Actor) -> Sum {
        let level = self.priest_level(priest.id);
        let limit = Sum::of(format!("Priest of level {level}"), 2 * level).plus(
            "Temple",
            self.has_temple(priest.at, self[priest.id].realm).into(),
        );
        let capped = limit.total.min(MOST_CANDLES);
        limit.becomes("The most there can be", capped)
    }

    fn preaching_chance(&self, priest: Actor) -> Sum {
        let (realm, level) = (self[priest.id].realm, self.priest_level(priest.id));
        let candles = self.candles_for(priest.at, realm);
        let chance = Sum::of(format!("Priest of level {level}"), 30 * level)
            .plus("Temple", 15 * i32::from(self.has_temple(priest.at, realm)))
            .plus("Hostile candles", 5 * candles.min(0));
        if candles >= self.preaching_limit(priest).total {
            return chance.becomes("The candles are at this priest's limit", 0);
        }
        let bounded = chance.total.clamp(LEAST_PREACHING_CHANCE, 100);
        chance.becomes("From 5% to 100%", bounded)
    }

    pub(super) fn forecast_preaching(&self, priest: Actor) -> Forecast {
        Forecast {
            chance: Some(self.preaching_chance(priest)),
            text: "Puts out a hostile candle here, or else lights one of yours.".into(),
            figures: vec![("Most candles", self.preaching_limit(priest))],
        }
    }
}

pub fn preach(campaign: &mut Campaign) {
    campaign.carry_out(Devotion::Preach.is_ordered(), |campaign, priest| {
        let (realm, chance) = (campaign[priest.id].realm, campaign.preaching_chance(priest));
        let sermon = Check::chance(&mut campaign.dice, "Preaching", chance.total);
        let outcome = match campaign.candles_for(priest.at, realm) {
            _ if chance.total == 0 => "but can raise the faith there no higher",
            _ if !sermon.passed() => "and moved nobody",
            ..0 => "and put out a hostile candle",
            _ => "and lit a candle",
        };
        if sermon.passed() {
            campaign.kindle(priest.at, realm);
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
            let chance = HERESY_CHANCE * campaign.talents(id).of(Knack::Heretic);
            if chance <= 0 || campaign[at].dominion.is_none() {
                continue;
            }
            let heresy = Check::chance(&mut campaign.dice, "Heresy", chance.min(100));
            if heresy.passed() {
                campaign.snuff(at);
                let (name, place) = (&campaign[id].name, &campaign[at].name);
                let text = format!("The doubts that {name} sows put out a candle in {place}.");
                let report = Report::new(Topic::Faith, text).at(at).after([heresy]);
                campaign.tell(campaign[id].realm, report);
            }
        }
    }
    madness::rave(campaign);
}
