//! Insanity and shattered souls: the months in which a commander gives itself its orders.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Devotion;
use crate::battle::magic::Path;
use crate::campaign::land::Labour;
use crate::campaign::war::Manoeuvre;
use crate::campaign::*;

/// What the mad do that nobody would order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
pub enum Raving {
    StareAtNothing,
    /// A shattered soul's sermon, which serves a cult of the dead.
    MournTheLiving,
    /// A madman's sermon, which serves a cult of the void.
    PreachTheVoid,
}

/// What a mad sermon may do to the candles where it is given.
enum Sermon {
    Lights(RealmId, Sum),
    Snuffs(Sum),
}

impl Raving {
    fn sermon(self, campaign: &Campaign, actor: Actor) -> Option<Sermon> {
        let level = |path| i32::from(campaign.paths(actor.id)[path]);
        let (way, force) = match self {
            Self::StareAtNothing => return None,
            Self::MournTheLiving => (Way::CultOfTheDead, level(Path::Death) + 3),
            Self::PreachTheVoid => (Way::CultOfTheVoid, 2 * level(Path::Holy) + 2),
        };
        let is_cult = |&realm: &RealmId| {
            campaign[realm].fell.is_none() && campaign.traditions(realm).has(way)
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
            None => dominion.map(|_| Sermon::Snuffs(chance(5).plus("Candles", -5 * candles))),
        }
    }

    pub(super) fn forecast(self, campaign: &Campaign, actor: Actor) -> Forecast {
        let (chance, text) = match self.sermon(campaign, actor) {
            Some(Sermon::Lights(cult, chance)) => (
                Some(chance),
                format!("May light a candle here for {}.", campaign[cult].nation),
            ),
            Some(Sermon::Snuffs(chance)) => (Some(chance), "May put out a candle here.".into()),
            None => (None, "Nothing will come of it.".into()),
        };
        Forecast {
            chance,
            text,
            ..Forecast::default()
        }
    }
}

impl Campaign {
    /// Adds to a commander's insanity, less so if it is used to the void. Returns what it gained.
    pub fn madden(&mut self, id: CommanderId, amount: i32) -> i32 {
        let gained = amount / self.talents(id).of(Knack::VoidSanity).max(1);
        self[id].insanity = self[id].insanity.saturating_add(gained).clamp(0, 100);
        gained
    }

    /// The chance in percent that insanity takes a commander's next month.
    pub fn insanity_chance(&self, id: CommanderId) -> Sum {
        let talents = self.talents(id);
        let chance = Sum::of("Insanity", self[id].insanity)
            .plus("Its nature and items", talents.of(Knack::Insane));
        let eased = chance.total / talents.of(Knack::VoidSanity).max(1);
        chance.becomes("Void sanity", eased)
    }
}

/// Ends last month's fits, and rolls for the next month's.
pub fn lose_minds(campaign: &mut Campaign) {
    for id in campaign.ordered_to(|_| true) {
        if std::mem::take(&mut campaign[id].is_raving) {
            campaign[id].order = Order::Defend;
        }
        let is_subject = campaign[id].realm != RealmId::INDEPENDENTS;
        if let Some(actor) = campaign.actor(id).filter(|_| is_subject)
            && let Some((order, check)) = roll_for_a_fit(campaign, actor)
        {
            let text = format!(
                "{} is not of sound mind, and will take no order this month but its own: \"{}\".",
                campaign[id].name,
                order.label(campaign)
            );
            (campaign[id].order, campaign[id].is_raving) = (order, true);
            let report = Report::new(Topic::Realm, text).at(actor.at).after([check]);
            campaign.tell(campaign[id].realm, report);
        }
    }
}

fn roll_for_a_fit(campaign: &mut Campaign, actor: Actor) -> Option<(Order, Check)> {
    let raving = |raving| Order::Devotion(Devotion::Rave(raving));
    let is_possible = |campaign: &Campaign, order: &Order| order.check(campaign, actor).is_ok();
    let strikes = |campaign: &mut Campaign, what, chance: i32| {
        (chance > 0)
            .then(|| Check::chance(&mut campaign.dice, what, chance))
            .filter(Check::passed)
    };
    let insanity = campaign.insanity_chance(actor.id).total;
    let shattering = campaign.talents(actor.id).of(Knack::ShatteredSoul);

    let (order, check) = if let Some(check) = strikes(campaign, "Insanity", insanity) {
        let order = match campaign.dice.die(4) {
            1 => None,
            2 => Some(raving(Raving::PreachTheVoid)),
            _ => {
                let mut tasks = campaign.orders_for(actor);
                tasks.retain(|task| is_ordinary(task) && is_possible(campaign, task));
                campaign.dice.pick(&tasks).cloned()
            }
        };
        (order, check)
    } else {
        let check = strikes(campaign, "Shattered soul", shattering)?;
        let order = match campaign.dice.die(3) {
            1 => None,
            2 => Some(raving(Raving::MournTheLiving)),
            _ => Some(Order::Manoeuvre(Manoeuvre::Pillage))
                .filter(|task| is_possible(campaign, task)),
        };
        (order, check)
    };
    Some((order.unwrap_or(raving(Raving::StareAtNothing)), check))
}

/// The tasks that spend nothing, and that the next month can undo.
fn is_ordinary(task: &Order) -> bool {
    matches!(
        task,
        Order::Labour(Labour::Research | Labour::Search | Labour::BloodHunt)
            | Order::Manoeuvre(Manoeuvre::Patrol | Manoeuvre::Pillage | Manoeuvre::Hide)
            | Order::Devotion(Devotion::Preach)
    )
}

pub(super) fn rave(campaign: &mut Campaign) {
    let is_raving = |order: &Order| matches!(order, Order::Devotion(Devotion::Rave(_)));
    campaign.carry_out(is_raving, |campaign, actor| {
        let Order::Devotion(Devotion::Rave(raving)) = campaign[actor.id].order else {
            return;
        };
        let Some(sermon) = raving.sermon(campaign, actor) else {
            return;
        };
        let (Sermon::Lights(_, chance) | Sermon::Snuffs(chance)) = &sermon;
        let check = Check::chance(&mut campaign.dice, "A mad sermon", chance.total);
        let outcome = match sermon {
            _ if !check.passed() => "nobody listened".into(),
            Sermon::Lights(cult, _) => {
                campaign.kindle(actor.at, cult);
                format!("a candle was lit for {}", campaign[cult].nation)
            }
            Sermon::Snuffs(_) => {
                campaign.snuff(actor.at);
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
