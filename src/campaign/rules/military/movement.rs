//! Marching: first among friends, then against enemies, and the field battles that come of it.

use std::collections::BTreeMap;

use super::march::March;
use super::odds::total;
use super::{command, forces, sailing};
use crate::campaign::event::{BattleEvent, DiplomacyEvent, News};
use crate::campaign::explain::{Check, RollLabel, Throw};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Actor, Campaign, CommanderId, Fight, MilitaryOrder, Order, ProvinceId, RealmId, Team,
    Whereabouts,
};

/// Armies that march into each other miss each other if both are worth less than a roll up to this.
const MAX_MISS: i32 = 349;

/// Armies by where they start, where they are bound, and their team.
type Columns = BTreeMap<(ProvinceId, ProvinceId, Team), Vec<CommanderId>>;

/// Each party goes as far as it can without a fight, and one that reaches an enemy waits on its border.
pub fn move_among_friends(campaign: &mut Campaign) {
    let marches = |order: &Order| matches!(order, Order::Military(it) if it.route().is_some());
    let mut marchers = campaign.ordered_to(marches);
    for &id in &marchers {
        command::shed_surplus(campaign, id);
    }
    // Captains go last, so that their passengers find them where the month began.
    marchers.sort_by_cached_key(|&id| sailing::is_captain(campaign, id));
    for id in marchers {
        if let Some(actor) = orders::confirm::<MilitaryOrder>(campaign, id) {
            march(campaign, actor);
        }
    }
}

pub fn move_to_attack(campaign: &mut Campaign) {
    let mut columns = Columns::new();
    for (id, to) in std::mem::take(&mut campaign.military.advances) {
        if let Some(Actor { at, .. }) = campaign.actor(id) {
            let team = campaign[campaign[id].realm].team;
            columns.entry((at, to, team)).or_default().push(id);
        }
    }
    let marchers: Vec<_> = columns.values().flatten().copied().collect();
    give_way(campaign, &mut columns);
    collide(campaign, &mut columns);
    for ((_, to, _), ids) in columns {
        for id in ids {
            arrive(campaign, id, to);
            campaign.military.in_the_field.insert(id);
        }
    }
    // One who was stopped on leaving a treaty partner's land goes back into hiding there.
    for id in marchers {
        if campaign
            .actor(id)
            .is_some_and(|actor| campaign.is_barred(campaign[id].realm, actor.at))
        {
            campaign[id].is_hidden = true;
        }
    }
    let comes_out =
        |order: &MilitaryOrder| matches!(order, MilitaryOrder::Sally | MilitaryOrder::Attack);
    orders::carry_out(campaign, comes_out, |campaign, actor| {
        campaign.military.in_the_field.insert(actor.id);
        (campaign[actor.id].order, campaign[actor.id].is_hidden) = (Order::Defend, false);
    });
}

/// Each team that stands in a hostile province attacks whoever owns it when its turn comes.
pub fn join_battle(campaign: &mut Campaign) {
    let mut fights = Vec::new();
    for province in campaign.province_ids() {
        let mut invaders = BTreeMap::<Team, BTreeMap<RealmId, i64>>::new();
        for &id in campaign[province].commanders() {
            let realm = campaign[id].realm;
            if !campaign.are_friends(realm, campaign[province].owner)
                && forces::is_in_the_open(campaign, id)
                && !forces::is_behind_walls(campaign, id)
            {
                let team = invaders.entry(campaign[realm].team).or_default();
                *team.entry(realm).or_default() += i64::from(units::party_might(campaign, id));
            }
        }
        let leaders = invaders.into_values().filter_map(|team| {
            let strongest = team.into_iter().max_by_key(|&(_, might)| might);
            strongest.map(|(realm, _)| Fight::invasion(province, realm))
        });
        fights.extend(leaders);
    }
    campaign.dice.shuffle(&mut fights);
    campaign.military.waiting.extend(fights);
}

fn march(campaign: &mut Campaign, actor: Actor) {
    let Order::Military(military_order) = campaign[actor.id].order.clone() else {
        return;
    };
    let Some((route, is_sneaking)) = military_order.route() else {
        return;
    };
    let Ok(march) = March::of(campaign, actor, is_sneaking) else {
        return;
    };
    let stops = match march.leg(actor.at, route) {
        Ok(voyage @ [_, _, ..]) => &voyage[voyage.len() - 1..],
        _ => &route[..march.stages(route).first().copied().unwrap_or(0)],
    };
    campaign[actor.id].is_hidden = is_sneaking;
    for &to in stops {
        if is_sneaking || campaign.are_friends(campaign[to].owner, campaign[actor.id].realm) {
            arrive(campaign, actor.id, to);
        } else {
            campaign.military.advances.push((actor.id, to));
        }
    }
}

/// Moves a party to the next province of its route, or over the seas to it.
fn arrive(campaign: &mut Campaign, id: CommanderId, at: ProvinceId) {
    campaign.place(id, Whereabouts::In(at));
    let is_at_home = campaign.are_friends(campaign[at].holder(), campaign[id].realm);
    let commander = &mut campaign[id];
    if let Order::Military(MilitaryOrder::Move(route) | MilitaryOrder::Sneak(route)) =
        &mut commander.order
    {
        let place = route.iter().position(|&next| next == at);
        route.drain(..place.map_or(0, |place| place + 1));
        if route.is_empty() {
            commander.is_hidden &= !is_at_home;
            commander.order = match commander.is_hidden {
                true => Order::Military(MilitaryOrder::Hide),
                false => Order::Defend,
            };
        }
    }
}

/// Of treaty partners who are bound for one province, the weaker halts, so that they do not fight.
fn give_way(campaign: &mut Campaign, columns: &mut Columns) {
    let mut hosts = BTreeMap::<(ProvinceId, Team), (i64, RealmId)>::new();
    for (&(_, to, team), ids) in columns.iter() {
        let host = hosts
            .entry((to, team))
            .or_insert((0, campaign[ids[0]].realm));
        let strengths = ids.iter().map(|&id| units::party_might(campaign, id));
        host.0 += strengths.map(i64::from).sum::<i64>();
    }
    columns.retain(|&(from, province, team), ids| {
        let ours = hosts[&(province, team)];
        let mut others = hosts.range((province, Team(0))..=(province, Team(u8::MAX)));
        let is_first = |host: &(i64, RealmId)| *host > ours && campaign.is_bound(ours.1, host.1);
        let Some((_, &(_, partner))) = others.find(|(_, host)| is_first(host)) else {
            return true;
        };
        for &commander in ids.iter() {
            campaign[commander].order = Order::Defend;
            let event = DiplomacyEvent::GaveWay {
                commander,
                province,
                partner,
            };
            reports::tell(
                campaign,
                campaign[commander].realm,
                News::of(event).at(from),
            );
        }
        false
    });
}

/// Takes out the armies that are stopped by others marching the opposite way.
fn collide(campaign: &mut Campaign, columns: &mut Columns) {
    let keys: Vec<_> = columns.keys().copied().collect();
    for &key @ (from, to, team) in keys.iter().filter(|(from, to, _)| from > to) {
        let opposite = columns.range((to, from, Team(0))..=(to, from, Team(u8::MAX)));
        let enemies: Vec<_> = opposite
            .map(|(&key, _)| key)
            .filter(|key| key.2 != team)
            .collect();
        for other in enemies {
            let Some(armies) = columns.get(&key).zip(columns.get(&other)) else {
                continue;
            };
            if let Some(has_pushed) = clash(campaign, [armies.0, armies.1]) {
                let stopped = columns.remove(if has_pushed { &other } else { &key });
                campaign
                    .military
                    .in_the_field
                    .extend(stopped.into_iter().flatten());
            }
        }
    }
}

/// Whether the first army, which has a tie, pushes the second back. `None` if they miss each other.
fn clash(campaign: &mut Campaign, armies: [&[CommanderId]; 2]) -> Option<bool> {
    let worth = armies.map(|army| {
        let bodies = army.iter().flat_map(|&id| campaign[id].party());
        let values = bodies.map(|body| match &campaign.rules[&body.kind].unit {
            unit if unit.gold > 0 => unit.gold,
            unit => unit.hp,
        });
        values.fold(0, i32::saturating_add)
    });
    let gaps = worth.map(|_| campaign.dice.range(0..=MAX_MISS));
    if worth[0] < gaps[0] && worth[1] < gaps[1] {
        return None;
    }
    let pushes = worth.map(|worth| (worth / 10, campaign.dice.open_die(worth)));
    let has_pushed = total(pushes[0]) >= total(pushes[1]);
    for (n, army) in armies.into_iter().enumerate() {
        let (leader, won) = (&campaign[army[0]], has_pushed == (n == 0));

        let event = BattleEvent::Clashed {
            commander: army[0],
            has_pushed: won,
        };
        let checks = [
            Check::amount(
                RollLabel::SlippingPast { worth: worth[n] },
                Throw::UpTo(MAX_MISS),
                gaps[n],
            ),
            Check::Contest {
                what: RollLabel::Pushing,
                ours: pushes[n],
                theirs: pushes[1 - n],
                won,
            },
        ];
        let mut news = News::of(event).after(checks);
        news.province = leader.province();
        reports::tell(campaign, leader.realm, news);
    }
    Some(has_pushed)
}
