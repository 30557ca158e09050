//! Bringing the next fight to the table: raising its host, and seeing that it still has two sides.

use super::follow_up;
use crate::battle::{Commander, UnitEnd};
use crate::campaign::content::UnitName;
use crate::campaign::event::{BattleEvent, News};
use crate::campaign::rules::military::{self, Force};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{
    Attackers, Campaign, CommanderId, Engagement, Fight, FightResult, Host, HostFate, RaisedHost,
    RealmId, SideLosses, Squad, Whereabouts,
};
use crate::campaign::text;

/// Of each kind in a host.
const MAX_STRANGERS: usize = 5000;

/// Settles or drops the waiting fights that lack a side, and says whether one is left to settle.
pub fn find_next_fight(campaign: &mut Campaign) -> bool {
    while let Some(mut fight) = campaign.military.waiting.pop_front() {
        if prepare(campaign, &mut fight) {
            campaign.military.waiting.push_front(fight);
            return true;
        }
    }
    false
}

fn prepare(campaign: &mut Campaign, fight: &mut Fight) -> bool {
    if fight.seed.is_none() {
        if fight.engagement.is_on_the_map() {
            military::drown(campaign, fight.province);
        }
        if military::defenders(campaign, fight).is_none() {
            return false;
        }
        raise_host(campaign, fight);
        find_independents_a_leader(campaign, fight);
    }
    let Some([attackers, defenders]) = military::both_sides(campaign, fight) else {
        return false;
    };
    fight.defender = defenders.realm;
    let are_friends = campaign.are_friends(fight.attacker, fight.defender);
    let is_pointless = match fight.engagement {
        Engagement::Arena(_) => false,
        Engagement::Ambush(_) => are_friends && attackers.strangers.is_none(),
        _ => are_friends,
    };
    if attackers.commanders.is_empty() || is_pointless {
        send_away(campaign, &attackers);
        return false;
    }
    if defenders.is_empty() {
        walk_over(campaign, fight, [attackers, defenders]);
        return false;
    }
    fight.seed.get_or_insert_with(|| campaign.dice.bits());
    true
}

/// Who stands on each side of the next fight.
pub fn next_fight_sides(campaign: &Campaign) -> Option<[SideLosses; 2]> {
    let forces = military::both_sides(campaign, campaign.next_fight()?)?;
    Some(forces.map(|force| unharmed(campaign, &force)))
}

fn unharmed(campaign: &Campaign, force: &Force) -> SideLosses {
    force.side_losses(campaign, std::iter::repeat(Some(UnitEnd::Standing)))
}

fn raise_host(campaign: &mut Campaign, fight: &mut Fight) {
    let Attackers::Host(host) = &fight.attackers else {
        return;
    };
    let Host {
        name,
        realm,
        mut leaders,
        mut troops,
        afterwards,
    } = host.clone();
    let is_under_water = military::surroundings(campaign, fight)
        .terrain
        .is_under_water();
    let breathes = |kind: &UnitName| campaign.rules.card(kind, 0).can_breathe(is_under_water);
    leaders.retain(breathes);
    troops.retain(|(kind, count)| breathes(kind) && *count > 0);
    if let (true, Some((kind, count))) = (leaders.is_empty(), troops.first_mut()) {
        leaders.push(kind.clone());
        *count -= 1;
    }
    let raise = |kind| units::raise_commander(campaign, realm, kind, fight.whereabouts());
    let commanders: Vec<_> = leaders.iter().take(MAX_STRANGERS).map(raise).collect();
    commanders.iter().for_each(|&id| fit_out(campaign, id));
    troops.retain(|&(_, count)| count > 0);
    for ((kind, count), &leader) in troops.iter().zip(commanders.iter().cycle()) {
        let soldiers = vec![campaign.new_soldier(kind); MAX_STRANGERS.min(*count)];
        let squads = &mut campaign[leader].squads;
        match squads.get_mut(Commander::MAX_SQUADS - 1) {
            Some(last) => last.soldiers.extend(soldiers),
            None => squads.push(Squad {
                soldiers,
                ..Squad::default()
            }),
        }
    }
    campaign.military.in_the_field.extend(&commanders);
    let name = Some(name).filter(|name| !name.is_empty());
    fight.attackers = Attackers::Strangers(RaisedHost {
        name: name.unwrap_or_else(|| text::NAMELESS_HOST.into()),
        commanders,
        afterwards,
    });
}

/// Gives a host's leader what its type brings.
fn fit_out(campaign: &mut Campaign, id: CommanderId) {
    let nature = campaign.rules.data.natures.get(&*campaign[id].body.kind);
    let Some(outfit) = nature.map(|nature| nature.outfit.clone()) else {
        return;
    };
    let leader = &mut campaign[id];
    (leader.items, leader.gems) = (outfit.items, outfit.gems);
    (leader.script.then, leader.script.target) = (outfit.order, outfit.target);
}

/// Independents who have lost their commanders follow one of their own.
fn find_independents_a_leader(campaign: &mut Campaign, fight: &Fight) {
    let is_leaderless = |force: &Force| force.commanders.is_empty();
    let defenders = military::defenders(campaign, fight).filter(is_leaderless);
    if defenders.is_none_or(|force| force.garrisons != [RealmId::INDEPENDENTS]) {
        return;
    }
    let garrison = campaign[fight.province]
        .garrisons
        .get_mut(&RealmId::INDEPENDENTS);
    if let Some(body) = garrison.and_then(Vec::pop) {
        let at = Whereabouts::In(fight.province);
        let id = units::raise_commander(campaign, RealmId::INDEPENDENTS, &body.kind, at);
        campaign[id].body = body;
    }
}

fn walk_over(campaign: &mut Campaign, fight: &Fight, forces: [Force; 2]) {
    let [attackers, defenders] = forces.each_ref().map(|force| unharmed(campaign, force));
    let province = fight.province;
    let event = BattleEvent::Unopposed {
        attackers: attackers.name.clone(),
        engagement: fight.engagement,
        province,
        conquest: military::award_ground(campaign, fight),
    };
    for &realm in attackers.realms.iter().chain(&defenders.realms) {
        reports::tell(campaign, realm, News::of(event.clone()).at(province));
    }
    let result = FightResult {
        fight: None,
        province,
        attacker: fight.attacker,
        defender: fight.defender,
        has_attacker_won: true,
        attackers,
        defenders,
        survivors: forces[0].commanders.clone(),
    };
    finish(campaign, fight, &forces[0], &result);
}

/// Lets a fight have its follow-up, and then its host vanish.
pub(super) fn finish(
    campaign: &mut Campaign,
    fight: &Fight,
    attackers: &Force,
    result: &FightResult,
) {
    if let Some(follow_up) = fight.follow_up.clone() {
        follow_up::apply(campaign, follow_up, result);
    }
    send_away(campaign, attackers);
}

fn send_away(campaign: &mut Campaign, force: &Force) {
    let Some(afterwards) = force.strangers else {
        return;
    };
    for id in &force.commanders {
        campaign.military.in_the_field.remove(id);
        let Some(commander) = campaign.commander(*id) else {
            continue;
        };
        let is_lost = matches!(commander.whereabouts(), Whereabouts::Banished(_));
        if afterwards == HostFate::Vanish || is_lost {
            campaign.remove_commander(*id);
        }
    }
}
