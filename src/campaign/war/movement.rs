//! Marching: first among friends, then against enemies, and the field battles that come of it.

use std::collections::BTreeMap;

use super::odds::{amount, total};
use super::route::March;
use super::{Fight, Manoeuvre};
use crate::campaign::*;

/// Armies that march into each other miss each other if both are worth less than a roll up to this.
const WIDEST_MISS: i32 = 349;

/// Armies by where they start, where they are bound, and their team.
type Columns = BTreeMap<(ProvinceId, ProvinceId, Team), Vec<CommanderId>>;

/// Each party goes as far as it can without a fight, and one that reaches an enemy waits on its border.
pub fn move_among_friends(campaign: &mut Campaign) {
    let marches = |order: &Order| matches!(order, Order::Manoeuvre(it) if it.route().is_some());
    for id in campaign.ordered_to(marches) {
        campaign.shed_surplus(id);
    }
    campaign.carry_out(marches, Campaign::march);
}

pub fn move_to_attack(campaign: &mut Campaign) {
    let mut columns = Columns::new();
    for (id, to) in std::mem::take(&mut campaign.war.advances) {
        if let Some(Actor { at, .. }) = campaign.actor(id) {
            let team = campaign[campaign[id].realm].team;
            columns.entry((at, to, team)).or_default().push(id);
        }
    }
    campaign.collide(&mut columns);
    for ((_, to, _), ids) in columns {
        for id in ids {
            campaign.arrive(id, to);
            campaign.war.in_the_field.insert(id);
        }
    }
    let comes_out = |order: &Order| {
        matches!(
            order,
            Order::Manoeuvre(Manoeuvre::Sally | Manoeuvre::Attack)
        )
    };
    campaign.carry_out(comes_out, |campaign, actor| {
        campaign.war.in_the_field.insert(actor.id);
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
                && campaign.is_in_the_open(id)
                && !campaign.is_behind_walls(id)
            {
                let team = invaders.entry(campaign[realm].team).or_default();
                *team.entry(realm).or_default() += i64::from(campaign.party_strength(id));
            }
        }
        let leaders = invaders.into_values().filter_map(|team| {
            let strongest = team.into_iter().max_by_key(|&(_, strength)| strength);
            strongest.map(|(realm, _)| Fight::invasion(province, realm))
        });
        fights.extend(leaders);
    }
    campaign.dice.shuffle(&mut fights);
    campaign.war.waiting.extend(fights);
}

impl Campaign {
    fn march(&mut self, actor: Actor) {
        let Order::Manoeuvre(manoeuvre) = self[actor.id].order.clone() else {
            return;
        };
        let Some((route, is_sneaking)) = manoeuvre.route() else {
            return;
        };
        let stages = March::of(self, actor, is_sneaking).map(|march| march.stages(route));
        let passed = stages.ok().and_then(|stages| stages.first().copied());
        self[actor.id].is_hidden = is_sneaking;
        for &to in &route[..passed.unwrap_or(0)] {
            if is_sneaking || self.are_friends(self[to].owner, self[actor.id].realm) {
                self.arrive(actor.id, to);
            } else {
                self.war.advances.push((actor.id, to));
            }
        }
    }

    /// Moves a party to the next province of its route.
    fn arrive(&mut self, id: CommanderId, at: ProvinceId) {
        self.place(id, Whereabouts::In(at));
        let is_at_home = self.are_friends(self[at].holder(), self[id].realm);
        let commander = &mut self[id];
        if let Order::Manoeuvre(Manoeuvre::Move(route) | Manoeuvre::Sneak(route)) =
            &mut commander.order
        {
            route.drain(..route.len().min(1));
            if route.is_empty() {
                commander.is_hidden &= !is_at_home;
                commander.order = match commander.is_hidden {
                    true => Order::Manoeuvre(Manoeuvre::Hide),
                    false => Order::Defend,
                };
            }
        }
    }

    /// Takes out the armies that are stopped by others marching the opposite way.
    fn collide(&mut self, columns: &mut Columns) {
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
                if let Some(has_pushed) = self.clash([armies.0, armies.1]) {
                    let stopped = columns.remove(if has_pushed { &other } else { &key });
                    self.war.in_the_field.extend(stopped.into_iter().flatten());
                }
            }
        }
    }

    /// Whether the first army, which has a tie, pushes the second back. `None` if they miss each other.
    fn clash(&mut self, armies: [&[CommanderId]; 2]) -> Option<bool> {
        let worth = armies.map(|army| {
            let bodies = army.iter().flat_map(|&id| self[id].party());
            let values = bodies.map(|body| match &self.rules[&body.kind].unit {
                unit if unit.gold > 0 => unit.gold,
                unit => unit.hp,
            });
            values.fold(0, i32::saturating_add)
        });
        let gaps = worth.map(|_| self.dice.range(0..=WIDEST_MISS));
        if worth[0] < gaps[0] && worth[1] < gaps[1] {
            return None;
        }
        let pushes = worth.map(|worth| (worth / 10, self.dice.open_die(worth)));
        let has_pushed = total(pushes[0]) >= total(pushes[1]);
        for (n, army) in armies.into_iter().enumerate() {
            let (leader, won) = (&self[army[0]], has_pushed == (n == 0));
            let result = if won {
                "pushed it back"
            } else {
                "was pushed back"
            };
            let text = format!(
                "{} met an enemy army on the march, and {result}.",
                leader.name
            );
            let checks = [
                amount(
                    "Slipping past needs more than our worth",
                    "0 to 349",
                    gaps[n],
                ),
                Check::Contest {
                    what: "A tenth of each army's worth, and an open die of all of it".into(),
                    ours: pushes[n],
                    theirs: pushes[1 - n],
                    won,
                },
            ];
            let mut report = Report::new(Topic::Battle, text).after(checks);
            report.province = leader.province();
            self.tell(leader.realm, report);
        }
        Some(has_pushed)
    }
}
