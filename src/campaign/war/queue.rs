//! Bringing the next fight to the table: raising its host, and seeing that it still has two sides.

use std::collections::BTreeMap;

use super::forces::Force;
use super::{Afterwards, Attackers, Engagement, Fight, Host, Strangers, Toll, Verdict};
use crate::battle::{Commander, UnitEnd};
use crate::campaign::faith::Death;
use crate::campaign::{
    Campaign, CommanderId, Kind, ProvinceId, RealmId, Report, Squad, Topic, Whereabouts,
};

/// Of each kind in a host.
const MOST_STRANGERS: usize = 5000;

/// Settles or drops the waiting fights that lack a side, and says whether one is left to settle.
pub fn find_next_fight(campaign: &mut Campaign) -> bool {
    while let Some(mut fight) = campaign.war.waiting.pop_front() {
        if campaign.ready(&mut fight) {
            campaign.war.waiting.push_front(fight);
            return true;
        }
    }
    false
}

impl Campaign {
    fn ready(&mut self, fight: &mut Fight) -> bool {
        if fight.seed.is_none() {
            if fight.engagement.is_on_the_map() {
                self.drown(fight.province);
            }
            if self.defenders(fight).is_none() {
                return false;
            }
            self.raise_host(fight);
            self.find_independents_a_leader(fight);
        }
        let Some([attackers, defenders]) = self.forces(fight) else {
            return false;
        };
        fight.defender = defenders.realm;
        let are_friends = self.are_friends(fight.attacker, fight.defender);
        let is_pointless = match fight.engagement {
            Engagement::Arena(_) => false,
            Engagement::Ambush(_) => are_friends && attackers.strangers.is_none(),
            _ => are_friends,
        };
        if attackers.commanders.is_empty() || is_pointless {
            self.send_away(&attackers);
            return false;
        }
        if defenders.is_empty() {
            self.walk_over(fight, [attackers, defenders]);
            return false;
        }
        fight.seed.get_or_insert_with(|| self.dice.bits());
        true
    }

    /// Who stands on each side of the next fight.
    pub fn fight_tolls(&self) -> Option<[Toll; 2]> {
        let forces = self.forces(self.next_fight()?)?;
        Some(forces.map(|force| self.unharmed(&force)))
    }

    fn unharmed(&self, force: &Force) -> Toll {
        force.toll(self, std::iter::repeat(Some(UnitEnd::Standing)))
    }

    fn raise_host(&mut self, fight: &mut Fight) {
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
        let is_under_water = self.surroundings(fight).terrain.is_under_water();
        let breathes = |kind: &Kind| self.rules.card(kind, 0).profile.can_breathe(is_under_water);
        leaders.retain(breathes);
        troops.retain(|(kind, count)| breathes(kind) && *count > 0);
        if let (true, Some((kind, count))) = (leaders.is_empty(), troops.first_mut()) {
            leaders.push(kind.clone());
            *count -= 1;
        }
        let raise = |kind| self.raise_commander(realm, kind, fight.whereabouts());
        let commanders: Vec<_> = leaders.iter().take(MOST_STRANGERS).map(raise).collect();
        commanders.iter().for_each(|&id| self.fit_out(id));
        troops.retain(|&(_, count)| count > 0);
        for ((kind, count), &leader) in troops.iter().zip(commanders.iter().cycle()) {
            let soldiers = vec![self.new_soldier(kind); MOST_STRANGERS.min(*count)];
            let squads = &mut self[leader].squads;
            match squads.get_mut(Commander::MAX_SQUADS - 1) {
                Some(last) => last.soldiers.extend(soldiers),
                None => squads.push(Squad {
                    soldiers,
                    ..Squad::default()
                }),
            }
        }
        self.war.in_the_field.extend(&commanders);
        let name = Some(name).filter(|name| !name.is_empty());
        fight.attackers = Attackers::Strangers(Strangers {
            name: name.unwrap_or_else(|| "A host".into()),
            commanders,
            afterwards,
        });
    }

    /// Gives a host's leader what its type brings.
    fn fit_out(&mut self, id: CommanderId) {
        let nature = self.rules.lore.natures.get(&*self[id].body.kind);
        let Some(outfit) = nature.map(|nature| nature.outfit.clone()) else {
            return;
        };
        let leader = &mut self[id];
        (leader.items, leader.gems) = (outfit.items, outfit.gems);
        (leader.script.then, leader.script.target) = (outfit.order, outfit.target);
    }

    /// Independents who have lost their commanders follow one of their own.
    fn find_independents_a_leader(&mut self, fight: &Fight) {
        let is_leaderless = |force: &Force| force.commanders.is_empty();
        let defenders = self.defenders(fight).filter(is_leaderless);
        if defenders.is_none_or(|force| force.garrisons != [RealmId::INDEPENDENTS]) {
            return;
        }
        let garrison = self[fight.province]
            .garrisons
            .get_mut(&RealmId::INDEPENDENTS);
        if let Some(body) = garrison.and_then(Vec::pop) {
            let at = Whereabouts::In(fight.province);
            let id = self.raise_commander(RealmId::INDEPENDENTS, &body.kind, at);
            self[id].body = body;
        }
    }

    /// Kills whoever cannot breathe in a province, as magic or a lost charm can leave them.
    pub(super) fn drown(&mut self, province: ProvinceId) {
        let (is_sea, rules) = (self[province].is_sea(), self.rules.clone());
        let breathes = |kind: &Kind| rules.card(kind, 0).profile.can_breathe(is_sea);
        let mut lost = BTreeMap::<RealmId, usize>::new();
        for id in self[province].commanders().to_vec() {
            let (realm, before) = (self[id].realm, self[id].party().count());
            for squad in &mut self[id].squads {
                squad.soldiers.retain(|soldier| breathes(&soldier.kind));
            }
            self[id].squads.retain(|squad| !squad.soldiers.is_empty());
            *lost.entry(realm).or_default() += before - self[id].party().count();
            if !breathes(&self[id].body.kind) && !self.commander_profile(id).can_breathe(is_sea) {
                *lost.entry(realm).or_default() += 1;
                self.slay(id, Death::Slain);
            }
        }
        for (&realm, troops) in &mut self[province].garrisons {
            let gone = troops.extract_if(.., |soldier| !breathes(&soldier.kind));
            *lost.entry(realm).or_default() += gone.count();
        }
        for (realm, count) in lost.into_iter().filter(|&(_, count)| count > 0) {
            let name = &self[province].name;
            let text = format!("{count} of ours could not breathe in {name}, and died.");
            self.tell(realm, Report::new(Topic::Battle, text).at(province));
        }
    }

    fn walk_over(&mut self, fight: &Fight, forces: [Force; 2]) {
        let [attackers, defenders] = forces.each_ref().map(|force| self.unharmed(force));
        let (province, name) = (fight.province, &self[fight.province].name);
        let deed = match fight.engagement {
            Engagement::Storm => format!("entered the fort of {name}"),
            Engagement::Skirmish => format!("swept through {name}"),
            _ => format!("marched into {name}"),
        };
        let mut text = format!("{} {deed} unopposed.", attackers.name);
        text.extend(self.award_ground(fight));
        for &realm in attackers.realms.iter().chain(&defenders.realms) {
            self.tell(realm, Report::new(Topic::Battle, text.clone()).at(province));
        }
        let verdict = Verdict {
            fight: None,
            province,
            attacker: fight.attacker,
            defender: fight.defender,
            has_attacker_won: true,
            attackers,
            defenders,
            survivors: forces[0].commanders.clone(),
        };
        self.follow_up(fight, &forces[0], &verdict);
    }

    /// Lets a fight have its sequel, and then its host vanish.
    pub(super) fn follow_up(&mut self, fight: &Fight, attackers: &Force, verdict: &Verdict) {
        if let Some(sequel) = fight.sequel.clone() {
            sequel.follow(self, verdict);
        }
        self.send_away(attackers);
    }

    fn send_away(&mut self, force: &Force) {
        let Some(afterwards) = force.strangers else {
            return;
        };
        for id in &force.commanders {
            self.war.in_the_field.remove(id);
            let Some(commander) = self.commander(*id) else {
                continue;
            };
            let is_lost = matches!(commander.whereabouts(), Whereabouts::Banished(_));
            if afterwards == Afterwards::Vanish || is_lost {
                self.strike_off(*id);
            }
        }
    }
}
