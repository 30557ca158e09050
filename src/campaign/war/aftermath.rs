//! What a settled fight does to the map: the dead, the hurt and the fled, the ground, and the news.

use super::forces::Force;
use super::homecoming::Homecoming;
use super::settle::{Lot, Settlement};
use super::spoils::Spoils;
use super::{Engagement, Fight, FightId, Record, Toll, Verdict};
use crate::battle::{Ability, Side, UnitEnd};
use crate::campaign::*;

impl Campaign {
    pub(super) fn conclude(&mut self, fight: &Fight, forces: &[Force; 2], settlement: Settlement) {
        let Settlement {
            winner,
            mut lots,
            account,
        } = settlement;
        let [attackers, defenders] = Side::ARMIES.map(|side| {
            let (force, lots) = (&forces[side as usize], &mut lots[side as usize]);
            seal_fates(fight.engagement, side, side == winner, lots);
            force.toll(self, lots.iter().map(|lot| lot.end))
        });
        if fight.engagement.is_on_the_map() {
            let fallen = self.fallen_in_arms(&forces[0], &lots[0])
                + self.fallen_in_arms(&forces[1], &lots[1]);
            let armed = &mut self[fight.province].corpses.armed;
            *armed = armed.saturating_add(fallen);
        }
        // The ground goes first, so that magic sends nobody home to a capital that has just fallen.
        let conquest = match winner {
            Side::Attacker => self.award_ground(fight),
            _ => None,
        };
        let (mut spoils, mut news) = (Spoils::default(), Vec::new());
        let homecomings = Side::ARMIES.map(|side| {
            let (force, enemy) = (&forces[side as usize], &forces[side.enemy() as usize]);
            Homecoming::begin(self, force, enemy, std::mem::take(&mut lots[side as usize]))
        });
        for mut homecoming in homecomings {
            homecoming.see_to_all(self, &mut spoils, &mut news);
        }
        news.extend(conquest.map(String::from));
        self.war.fought += 1;
        let record = Record {
            id: FightId(self.war.fought),
            province: fight.province,
            engagement: fight.engagement,
            winner,
            attackers,
            defenders,
            account,
        };
        self.announce(&record, &news.concat());
        self.share_spoils(spoils, &forces[winner as usize], fight);
        let lives = |&id: &CommanderId| {
            let commander = self.commander(id);
            commander.is_some_and(|commander| commander.whereabouts() != Whereabouts::Dead)
        };
        let verdict = Verdict {
            fight: Some(record.id),
            province: fight.province,
            attacker: fight.attacker,
            defender: fight.defender,
            has_attacker_won: winner == Side::Attacker,
            attackers: record.attackers.clone(),
            defenders: record.defenders.clone(),
            survivors: forces[0].commanders.iter().copied().filter(lives).collect(),
        };
        self.war.records.push(record);
        self.follow_up(fight, &forces[0], &verdict);
    }

    /// How many of a side's dead leave a body that could be raised in arms.
    fn fallen_in_arms(&self, force: &Force, lots: &[Lot]) -> i32 {
        let fighters = force.fighters(self);
        let corpses = fighters.iter().zip(lots).filter(|(fighter, lot)| {
            matches!(lot.end, Some(UnitEnd::Slain | UnitEnd::Annihilated))
                && self.rules[fighter.kind(self)].leaves_a_corpse()
        });
        corpses.count() as i32
    }

    fn announce(&mut self, record: &Record, news: &str) {
        let (attackers, defenders) = (&record.attackers, &record.defenders);
        let title = record.engagement.title();
        let scene = self.scene_of(record.engagement, record.province);
        let result = match record.winner {
            Side::Attacker => "and won",
            _ => "and was beaten",
        };
        let deed = format!("{} attacked {} {result}.", attackers.name, defenders.name);
        let losses = |toll: &Toll| format!("{} of {}", toll.dead(), toll.started());
        for side in Side::ARMIES {
            let (ours, theirs) = (record.toll(side), record.toll(side.enemy()));
            let verdict = if side == record.winner {
                "victory"
            } else {
                "defeat"
            };
            let (lost, slain) = (losses(ours), losses(theirs));
            let text = format!(
                "{title} {scene}: {verdict}. {deed} We lost {lost}, and they lost {slain}.{news}"
            );
            let report = Report {
                province: Some(record.province).filter(|_| record.engagement.is_on_the_map()),
                fight: Some(record.id),
                ..Report::new(Topic::Battle, text)
            };
            for &realm in &ours.realms {
                self.tell(realm, report.clone());
            }
        }
    }

    /// Leaves a commander's troops where it stands.
    pub(in crate::campaign) fn leave_troops(&mut self, id: CommanderId) {
        let (realm, squads) = (self[id].realm, std::mem::take(&mut self[id].squads));
        if let Some(province) = self[id].province() {
            let troops = squads.into_iter().flat_map(|squad| squad.soldiers);
            troops.for_each(|soldier| self.garrison(realm, province, soldier));
        }
    }

    pub(super) fn garrison(&mut self, realm: RealmId, province: ProvinceId, soldier: Soldier) {
        self[province]
            .garrisons
            .entry(realm)
            .or_default()
            .push(soldier);
    }

    /// Makes a commander another realm's, with its items and without its troops.
    pub(super) fn win_over(&mut self, id: CommanderId, realm: RealmId) {
        self.leave_troops(id);
        let commander = &mut self[id];
        (commander.realm, commander.order) = (realm, Order::Defend);
        commander.is_sentry = false;
        (commander.script, commander.is_hidden) = (Script::default(), false);
    }
}

/// Makes the loser's reserves flee with it, and kills those who flee with nowhere to go.
fn seal_fates(engagement: Engagement, side: Side, has_won: bool, lots: &mut [Lot]) {
    let fort_fell = engagement == Engagement::Storm && side == Side::Defender && !has_won;
    for lot in lots {
        if !has_won && !engagement.is_to_the_death() && lot.end.is_none() {
            lot.end = Some(UnitEnd::Fled);
        }
        if (fort_fell || engagement.is_to_the_death()) && lot.end == Some(UnitEnd::Fled) {
            lot.end = Some(UnitEnd::Slain);
        }
    }
}

impl Breed {
    /// Whether its body could be raised in arms.
    pub fn leaves_a_corpse(&self) -> bool {
        use Ability::*;
        let mut unfit = [Animal, Undead, Ethereal, Inanimate].into_iter();
        !self.talents.has(Knack::NeedNotEat) && !unfit.any(|nature| self.unit.has(nature))
    }
}
