//! Writing each body's lot back to the map.

use super::forces::Force;
use super::retreat::Stragglers;
use super::settle::Lot;
use super::spoils::Spoils;
use crate::battle::{Affliction, LastingEffects, Stat, UnitEnd, magic};
use crate::campaign::faith::Death;
use crate::campaign::{Campaign, CommanderId, Kind, Knack, Order, Plane, RealmId, Soldier};

/// The experience of a fight, for those who live through it.
const EXPERIENCE: i32 = 4;

/// One side's way back from a fight.
pub(super) struct Homecoming<'a> {
    force: &'a Force,
    /// Who gets those who changed sides. Nobody, if that was a host which vanishes.
    captor: Option<RealmId>,
    lots: std::vec::IntoIter<Lot>,
    garrisons: Vec<(RealmId, Vec<Soldier>)>,
}

impl<'a> Homecoming<'a> {
    /// Lifts the force's garrisons off the map. Both sides do so before either is seen to, or
    /// captives and the leaderless who join a garrison would be dealt the lots of others.
    pub fn begin(campaign: &mut Campaign, force: &'a Force, enemy: &Force, lots: Vec<Lot>) -> Self {
        let garrisons = (force.garrisons.iter())
            .filter_map(|realm| campaign[force.province].garrisons.remove_entry(realm))
            .collect();
        Self {
            force,
            captor: Some(enemy.realm).filter(|_| !enemy.vanishes()),
            lots: lots.into_iter(),
            garrisons,
        }
    }

    pub fn see_to_all(
        &mut self,
        campaign: &mut Campaign,
        spoils: &mut Spoils,
        news: &mut Vec<String>,
    ) {
        let force = self.force;
        for &id in &force.commanders {
            let lot = self.lots.next().unwrap_or_default();
            if force.has_squads {
                self.see_to_squads(campaign, id, lot.end);
            }
            news.extend(self.see_to_commander(campaign, id, lot, spoils));
        }
        for (realm, troops) in std::mem::take(&mut self.garrisons) {
            for mut soldier in troops {
                let end = self.mark(campaign, &mut soldier);
                self.send_on(campaign, realm, soldier, end);
            }
        }
    }

    fn mark(&mut self, campaign: &Campaign, soldier: &mut Soldier) -> UnitEnd {
        let lot = self.lots.next().unwrap_or_default();
        if lot.end.is_some() {
            campaign.scar(soldier, lot.scars);
        }
        lot.end.unwrap_or(UnitEnd::Standing)
    }

    /// Troops stay with their commander only if they stood or fled as it did.
    fn see_to_squads(&mut self, campaign: &mut Campaign, id: CommanderId, led: Option<UnitEnd>) {
        let (realm, led) = (campaign[id].realm, led.unwrap_or(UnitEnd::Standing));
        let mut squads = std::mem::take(&mut campaign[id].squads);
        for squad in &mut squads {
            for mut soldier in std::mem::take(&mut squad.soldiers) {
                match self.mark(campaign, &mut soldier) {
                    end @ (UnitEnd::Standing | UnitEnd::Fled) if end == led => {
                        squad.soldiers.push(soldier)
                    }
                    end => self.send_on(campaign, realm, soldier, end),
                }
            }
        }
        squads.retain(|squad| !squad.soldiers.is_empty());
        campaign[id].squads = squads;
    }

    /// Finds a place for a soldier whom nobody leads.
    fn send_on(&self, campaign: &mut Campaign, realm: RealmId, soldier: Soldier, end: UnitEnd) {
        let province = self.force.province;
        match (end, self.captor) {
            _ if !self.force.is_on_the_map => {}
            (UnitEnd::Turned { .. }, Some(captor)) => campaign.garrison(captor, province, soldier),
            _ if self.force.vanishes() => {}
            (UnitEnd::Standing, _) => campaign.garrison(realm, province, soldier),
            (UnitEnd::Fled, _) => {
                Stragglers::join(&mut campaign.war.stragglers, realm, province, soldier)
            }
            (UnitEnd::SentHome, _) => {
                if let Some(capital) = campaign.held_capital(realm) {
                    campaign.garrison(realm, capital, soldier);
                }
            }
            _ => {}
        }
    }

    /// Returns a sentence if the commander is lost.
    fn see_to_commander(
        &self,
        campaign: &mut Campaign,
        id: CommanderId,
        lot: Lot,
        spoils: &mut Spoils,
    ) -> Option<String> {
        let (end, name) = (lot.end?, campaign[id].name.clone());
        let is_dead = matches!(end, UnitEnd::Slain | UnitEnd::Annihilated);
        let kills = lot.scars.as_ref().map_or(0, |scars| scars.kills);
        campaign[id].kills = campaign[id].kills.saturating_add(kills as i32);
        let mut body = campaign[id].body.clone();
        // The dead come back, if they do, in the shape that they had.
        let scars = lot.scars.map(|scars| LastingEffects {
            shape: scars.shape.filter(|_| !is_dead),
            ..scars
        });
        campaign.scar(&mut body, scars);
        campaign.lift_item_afflictions(id, &mut body);
        campaign[id].body = body;
        spoils.gather_misfits(campaign, id);
        for (path, spent) in lot.gems_spent.iter() {
            campaign[id].gems[path] -= spent;
        }
        if self.force.vanishes() {
            if is_dead {
                spoils.gather(campaign, id);
            }
            if end != UnitEnd::Standing {
                campaign.strike_off(id);
            }
            return None;
        }
        let captor = self.captor.filter(|_| self.force.is_on_the_map);
        let fate = match (end, captor) {
            (UnitEnd::Standing, _) => return None,
            (UnitEnd::Fled, _) => {
                campaign[id].order = Order::Defend;
                campaign.war.fleeing.insert(id);
                return None;
            }
            (UnitEnd::SentHome, _) => {
                campaign.war.in_the_field.remove(&id);
                if campaign.send_home(id) {
                    return None;
                }
                campaign.slay(id, Death::Slain);
                "was drawn home to a capital that is lost, and died there"
            }
            (UnitEnd::Banished(path), _) => {
                campaign.banish(id, Plane::opened_by(path));
                "was banished"
            }
            (UnitEnd::Turned { keeps_rank: true }, Some(captor)) => {
                campaign.win_over(id, captor);
                "changed sides"
            }
            (UnitEnd::Turned { .. }, Some(captor)) => {
                spoils.gather(campaign, id);
                campaign.leave_troops(id);
                campaign.garrison(captor, self.force.province, campaign[id].body.clone());
                campaign.strike_off(id);
                "was enslaved"
            }
            _ => {
                spoils.gather(campaign, id);
                let is_gone = end == UnitEnd::Annihilated;
                campaign.slay(
                    id,
                    if is_gone {
                        Death::Annihilated
                    } else {
                        Death::Slain
                    },
                );
                "fell"
            }
        };
        Some(format!(" {name} {fate}."))
    }
}

impl Campaign {
    /// Gives a survivor what the fight left it with.
    fn scar(&self, soldier: &mut Soldier, scars: Option<LastingEffects>) {
        soldier.experience = soldier.experience.saturating_add(EXPERIENCE);
        let Some(scars) = scars else { return };
        soldier.afflictions = scars.afflictions;
        soldier.age = soldier.age.saturating_add(scars.years);
        soldier.horror_marks = soldier.horror_marks.saturating_add(scars.horror_marks);
        let lasts = |shape: &Kind| {
            !self.rules[&soldier.kind].talents.has(Knack::RegainsShape)
                && self.rules[shape].unit.shapes.grows.is_none()
        };
        if let Some(shape) = scars.shape.as_deref().map(Kind::from).filter(lasts) {
            soldier.kind = shape;
        }
        // In battle, magic or dominion may have given it more hit points to lose.
        soldier.wounds = scars.wounds.min(self.stat(soldier, Stat::Hp) - 1);
    }

    /// Takes off a commander's new body the afflictions that its items lent it for the fight.
    fn lift_item_afflictions(&self, id: CommanderId, body: &mut Soldier) {
        let before = &self[id].body.afflictions;
        let items = magic::distinct(&self[id].items, &self.rules.roster);
        for lent in items.flat_map(|(_, item)| &item.afflictions) {
            let count = |all: &[Affliction]| all.iter().filter(|&one| one == lent).count();
            if count(&body.afflictions) > count(before)
                && let Some(place) = body.afflictions.iter().position(|one| one == lent)
            {
                body.afflictions.remove(place);
            }
        }
    }
}
