//! Insanity and shattered souls: the months in which a commander gives itself its orders.

use crate::campaign::content::TalentKind;
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{dispatch, lifecycle, reports};
use crate::campaign::state::{
    Actor, Campaign, EconomyOrder, InsaneOrder, MilitaryOrder, Order, RealmId, ReligiousOrder,
};

/// Ends last month's fits, and rolls for the next month's.
pub fn roll_insanity(campaign: &mut Campaign) {
    for id in campaign.ordered_to(|_| true) {
        if std::mem::take(&mut campaign[id].is_raving) {
            campaign[id].order = Order::Defend;
        }
        let is_subject = campaign[id].realm != RealmId::INDEPENDENTS;
        if let Some(actor) = campaign.actor(id).filter(|_| is_subject)
            && let Some((order, check)) = roll_for_a_fit(campaign, actor)
        {
            let event = RealmEvent::FitOfMadness {
                commander: id,
                order: order.clone(),
            };
            (campaign[id].order, campaign[id].is_raving) = (order, true);
            let news = News::of(event).at(actor.at).after([check]);
            reports::tell(campaign, campaign[id].realm, news);
        }
    }
}

fn roll_for_a_fit(campaign: &mut Campaign, actor: Actor) -> Option<(Order, Check)> {
    let raving = |raving| Order::Religious(ReligiousOrder::Rave(raving));
    let is_possible = |campaign: &Campaign, order: &Order| order.check(campaign, actor).is_ok();
    let strikes = |campaign: &mut Campaign, what, chance: i32| {
        (chance > 0)
            .then(|| Check::chance(&mut campaign.dice, what, chance))
            .filter(Check::passed)
    };
    let insanity = lifecycle::insanity_chance(campaign, actor.id).total;
    let shattering = campaign.talents(actor.id).of(TalentKind::ShatteredSoul);

    let (order, check) = if let Some(check) = strikes(campaign, RollLabel::Insanity, insanity) {
        let order = match campaign.dice.die(4) {
            1 => None,
            2 => Some(raving(InsaneOrder::PreachTheVoid)),
            _ => {
                let mut tasks = dispatch::orders_for(campaign, actor);
                tasks.retain(|task| is_ordinary(task) && is_possible(campaign, task));
                campaign.dice.pick(&tasks).cloned()
            }
        };
        (order, check)
    } else {
        let check = strikes(campaign, RollLabel::ShatteredSoul, shattering)?;
        let order = match campaign.dice.die(3) {
            1 => None,
            2 => Some(raving(InsaneOrder::MournTheLiving)),
            _ => Some(Order::Military(MilitaryOrder::Pillage))
                .filter(|task| is_possible(campaign, task)),
        };
        (order, check)
    };
    Some((order.unwrap_or(raving(InsaneOrder::StareAtNothing)), check))
}

/// The tasks that spend nothing, and that the next month can undo.
fn is_ordinary(task: &Order) -> bool {
    matches!(
        task,
        Order::Economy(EconomyOrder::Research | EconomyOrder::Search | EconomyOrder::BloodHunt)
            | Order::Military(MilitaryOrder::Patrol | MilitaryOrder::Pillage | MilitaryOrder::Hide)
            | Order::Religious(ReligiousOrder::Preach)
    )
}
