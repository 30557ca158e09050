//! What the mad preach, and what it does to the candles.

use super::dominion;
use crate::battle::magic::Path;
use crate::campaign::content::TraditionKind;
use crate::campaign::event::{FaithEvent, News};
use crate::campaign::explain::{Check, Forecast, Outlook, RollLabel, Sum, TermLabel};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{Actor, Campaign, InsaneOrder, Order, RealmId, ReligiousOrder};

/// What a mad sermon may do to the candles where it is given.
enum Sermon {
    Lights(RealmId, Sum),
    PutsOut(Sum),
}

fn sermon(campaign: &Campaign, order: InsaneOrder, actor: Actor) -> Option<Sermon> {
    let level = |path| i32::from(units::paths(campaign, actor.id)[path]);
    let (tradition, force) = match order {
        InsaneOrder::StareAtNothing => return None,
        InsaneOrder::MournTheLiving => (TraditionKind::CultOfTheDead, level(Path::Death) + 3),
        InsaneOrder::PreachTheVoid => (TraditionKind::CultOfTheVoid, 2 * level(Path::Holy) + 2),
    };
    let is_cult = |&realm: &RealmId| {
        campaign[realm].fell.is_none() && campaign.traditions(realm).has(tradition)
    };
    let cult = campaign.players().filter(is_cult).last();
    let dominion = campaign[actor.at].dominion;
    let candles = dominion.map_or(0, |dominion| dominion.candles);
    let is_welcome = |&cult: &RealmId| {
        candles < force && dominion.is_none_or(|dominion| dominion.god == campaign.god_of(cult))
    };
    let chance = |per_point| Sum::of(TermLabel::Sermon { force }, per_point * force);
    match cult.filter(is_welcome) {
        Some(cult) => Some(Sermon::Lights(cult, chance(15))),
        None => dominion.map(|_| Sermon::PutsOut(chance(5).plus(TermLabel::Candles, -5 * candles))),
    }
}

pub(super) fn forecast(campaign: &Campaign, order: InsaneOrder, actor: Actor) -> Forecast {
    let (chance, outlook) = match sermon(campaign, order, actor) {
        Some(Sermon::Lights(cult, chance)) => (
            Some(chance),
            Outlook::LightCandle {
                nation: campaign[cult].nation.clone(),
            },
        ),
        Some(Sermon::PutsOut(chance)) => (Some(chance), Outlook::PutOutCandle),
        None => (None, Outlook::Futile),
    };
    Forecast {
        chance,
        outlook,
        ..Forecast::default()
    }
}

pub(super) fn preach_madly(campaign: &mut Campaign) {
    let is_raving = |order: &ReligiousOrder| matches!(order, ReligiousOrder::Rave(_));
    orders::carry_out(campaign, is_raving, |campaign, actor| {
        let Order::Religious(ReligiousOrder::Rave(raving)) = campaign[actor.id].order else {
            return;
        };
        let Some(sermon) = sermon(campaign, raving, actor) else {
            return;
        };
        let (Sermon::Lights(_, chance) | Sermon::PutsOut(chance)) = &sermon;
        let check = Check::chance(&mut campaign.dice, RollLabel::MadSermon, chance.total);
        let (commander, province) = (actor.id, actor.at);
        let event = match sermon {
            _ if !check.passed() => FaithEvent::RavingIgnored {
                commander,
                province,
            },
            Sermon::Lights(cult, _) => {
                dominion::add_candle(campaign, actor.at, cult);
                FaithEvent::RavingLitCandle {
                    commander,
                    province,
                    realm: cult,
                }
            }
            Sermon::PutsOut(_) => {
                dominion::remove_candle(campaign, actor.at);
                FaithEvent::RavingPutOutCandle {
                    commander,
                    province,
                }
            }
        };

        let news = News::of(event).at(actor.at).after([check]);
        reports::tell(campaign, campaign[actor.id].realm, news);
    });
}
