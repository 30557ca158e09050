//! Writing each fighter's result back to the map.

use super::settlement::FighterResult;
use super::spoils::Spoils;
use crate::battle::{Affliction, LastingEffects, Stat, UnitEnd, magic};
use crate::campaign::content::{Plane, TalentKind, UnitName};
use crate::campaign::event::Fate;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::military::Force;
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, CommanderId, Order, RealmId, Soldier, Stragglers};

/// The experience of a fight, for those who live through it.
const EXPERIENCE: i32 = 4;

/// One side's way back from a fight.
pub(super) struct SideAftermath<'a> {
    force: &'a Force,
    /// Who gets those who changed sides. Nobody, if that was a host which vanishes.
    captor: Option<RealmId>,
    results: std::vec::IntoIter<FighterResult>,
    garrisons: Vec<(RealmId, Vec<Soldier>)>,
}

impl<'a> SideAftermath<'a> {
    /// Lifts the force's garrisons off the map. Both sides do so before either is seen to, or
    /// captives and the leaderless who join a garrison would be dealt the results of others.
    pub fn begin(
        campaign: &mut Campaign,
        force: &'a Force,
        enemy: &Force,
        results: Vec<FighterResult>,
    ) -> Self {
        let garrisons = (force.garrisons.iter())
            .filter_map(|realm| campaign[force.province].garrisons.remove_entry(realm))
            .collect();
        Self {
            force,
            captor: Some(enemy.realm).filter(|_| !enemy.vanishes()),
            results: results.into_iter(),
            garrisons,
        }
    }

    pub fn see_to_all(
        &mut self,
        campaign: &mut Campaign,
        spoils: &mut Spoils,
        fates: &mut Vec<(String, Fate)>,
    ) {
        let force = self.force;
        for &id in &force.commanders {
            let result = self.results.next().unwrap_or_default();
            if force.has_squads {
                self.see_to_squads(campaign, id, result.end);
            }
            fates.extend(self.see_to_commander(campaign, id, result, spoils));
        }
        for (realm, troops) in std::mem::take(&mut self.garrisons) {
            for mut soldier in troops {
                let end = self.mark(campaign, &mut soldier);
                self.send_on(campaign, realm, soldier, end);
            }
        }
    }

    fn mark(&mut self, campaign: &Campaign, soldier: &mut Soldier) -> UnitEnd {
        let result = self.results.next().unwrap_or_default();
        if result.end.is_some() {
            apply_scars(campaign, soldier, result.scars);
        }
        result.end.unwrap_or(UnitEnd::Standing)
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
            (UnitEnd::Turned { .. }, Some(captor)) => {
                campaign.add_to_garrison(captor, province, soldier)
            }
            _ if self.force.vanishes() => {}
            (UnitEnd::Standing, _) => campaign.add_to_garrison(realm, province, soldier),
            (UnitEnd::Fled, _) => {
                Stragglers::join(&mut campaign.military.stragglers, realm, province, soldier)
            }
            (UnitEnd::SentHome, _) => {
                if let Some(capital) = campaign.held_capital(realm) {
                    campaign.add_to_garrison(realm, capital, soldier);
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
        result: FighterResult,
        spoils: &mut Spoils,
    ) -> Option<(String, Fate)> {
        let (end, name) = (result.end?, campaign[id].name.clone());
        let is_dead = matches!(end, UnitEnd::Slain | UnitEnd::Annihilated);
        let kills = result.scars.as_ref().map_or(0, |scars| scars.kills);
        campaign[id].kills = campaign[id].kills.saturating_add(kills as i32);
        let mut body = campaign[id].body.clone();
        // The dead come back, if they do, in the shape that they had.
        let scars = result.scars.map(|scars| LastingEffects {
            shape: scars.shape.filter(|_| !is_dead),
            ..scars
        });
        apply_scars(campaign, &mut body, scars);
        lift_item_afflictions(campaign, id, &mut body);
        campaign[id].body = body;
        spoils.gather_misfits(campaign, id);
        for (path, spent) in result.gems_spent.iter() {
            campaign[id].gems[path] -= spent;
        }
        if self.force.vanishes() {
            if is_dead {
                spoils.gather(campaign, id);
            }
            if end != UnitEnd::Standing {
                campaign.remove_commander(id);
            }
            return None;
        }
        let captor = self.captor.filter(|_| self.force.is_on_the_map);
        let fate = match (end, captor) {
            (UnitEnd::Standing, _) => return None,
            (UnitEnd::Fled, _) => {
                campaign[id].order = Order::Defend;
                campaign.military.fleeing.insert(id);
                return None;
            }
            (UnitEnd::SentHome, _) => {
                campaign.military.in_the_field.remove(&id);
                if lifecycle::send_home(campaign, id) {
                    return None;
                }
                lifecycle::kill(campaign, id, Death::Slain);
                Fate::DiedAtLostCapital
            }
            (UnitEnd::Banished(path), _) => {
                lifecycle::banish(campaign, id, Plane::opened_by(path));
                Fate::Banished
            }
            (UnitEnd::Turned { keeps_rank: true }, Some(captor)) => {
                campaign.change_realm(id, captor);
                Fate::Turned
            }
            (UnitEnd::Turned { .. }, Some(captor)) => {
                spoils.gather(campaign, id);
                campaign.leave_troops(id);
                campaign.add_to_garrison(captor, self.force.province, campaign[id].body.clone());
                campaign.remove_commander(id);
                Fate::Enslaved
            }
            _ => {
                spoils.gather(campaign, id);
                let is_gone = end == UnitEnd::Annihilated;
                lifecycle::kill(
                    campaign,
                    id,
                    if is_gone {
                        Death::Annihilated
                    } else {
                        Death::Slain
                    },
                );
                Fate::Fell
            }
        };
        Some((name, fate))
    }
}

/// Gives a survivor what the fight left it with.
fn apply_scars(campaign: &Campaign, soldier: &mut Soldier, scars: Option<LastingEffects>) {
    soldier.experience = soldier.experience.saturating_add(EXPERIENCE);
    let Some(scars) = scars else { return };
    soldier.afflictions = scars.afflictions;
    soldier.age = soldier.age.saturating_add(scars.years);
    soldier.horror_marks = soldier.horror_marks.saturating_add(scars.horror_marks);
    let lasts = |shape: &UnitName| {
        !campaign.rules[&soldier.kind]
            .talents
            .has(TalentKind::RegainsShape)
            && campaign.rules[shape].unit.shapes.grows.is_none()
    };
    if let Some(shape) = scars.shape.as_deref().map(UnitName::from).filter(lasts) {
        soldier.kind = shape;
    }
    // In battle, magic or dominion may have given it more hit points to lose.
    soldier.wounds = scars
        .wounds
        .min(units::stat(campaign, soldier, Stat::Hp) - 1);
}

/// Takes off a commander's new body the afflictions that its items lent it for the fight.
fn lift_item_afflictions(campaign: &Campaign, id: CommanderId, body: &mut Soldier) {
    let before = &campaign[id].body.afflictions;
    let items = magic::distinct(&campaign[id].items, &campaign.rules.roster);
    for lent in items.flat_map(|(_, item)| &item.afflictions) {
        let count = |all: &[Affliction]| all.iter().filter(|&one| one == lent).count();
        if count(&body.afflictions) > count(before)
            && let Some(place) = body.afflictions.iter().position(|one| one == lent)
        {
            body.afflictions.remove(place);
        }
    }
}
