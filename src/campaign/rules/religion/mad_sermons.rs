//! What the mad preach, and what it does to the candles.

use super::dominion;
use crate::battle::magic::Path;
use crate::campaign::content::TraditionKind;
use crate::campaign::explain::{Check, Forecast, Sum};
use crate::campaign::rules::{orders, units};
use crate::campaign::state::{
    Actor, Campaign, InsaneOrder, Order, RealmId, ReligiousOrder, Report, Topic,
};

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
    let chance = |per_point| Sum::of(format!("A sermon of force {force}"), per_point * force);
    match cult.filter(is_welcome) {
        Some(cult) => Some(Sermon::Lights(cult, chance(15))),
        None => dominion.map(|_| Sermon::PutsOut(chance(5).plus("Candles", -5 * candles))),
    }
}

pub(super) fn forecast(campaign: &Campaign, order: InsaneOrder, actor: Actor) -> Forecast {
    let (chance, text) = match sermon(campaign, order, actor) {
        Some(Sermon::Lights(cult, chance)) => (
            Some(chance),
            format!("May light a candle here for {}.", campaign[cult].nation),
        ),
        Some(Sermon::PutsOut(chance)) => (Some(chance), "May put out a candle here.".into()),
        None => (None, "Nothing will come of it.".into()),
    };
    Forecast {
        chance,
        text,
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
        let check = Check::chance(&mut campaign.dice, "A mad sermon", chance.total);
        let outcome = match sermon {
            _ if !check.passed() => "nobody listened".into(),
            Sermon::Lights(cult, _) => {
                dominion::add_candle(campaign, actor.at, cult);
                format!("a candle was lit for {}", campaign[cult].nation)
            }
            Sermon::PutsOut(_) => {
                dominion::remove_candle(campaign, actor.at);
                "a candle went out".into()
            }
        };
        let text = format!(
            "{} raved in {}, and {outcome}.",
            campaign[actor.id].name, campaign[actor.at].name
        );
        let report = Report::new(Topic::Faith, text).at(actor.at).after([check]);
        campaign.tell(campaign[actor.id].realm, report);
    });
}
