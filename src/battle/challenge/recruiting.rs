//! The player's army: what it starts as, what it costs, and what it may not hold.

use super::Challenge;
use crate::battle::workshop::ArmyMember;
use crate::battle::{Army, Commander, Edits, Field, Level, Party, Roster, Setup, Side, generate};
use crate::files::find_name;

/// Why a challenge turns an army down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the army costs {cost} points, and the budget is {budget}")]
    OverBudget { cost: i64, budget: i64 },
    #[error("{name}, the {unit}, must be in the army")]
    WardMissing { name: String, unit: String },
    #[error("{1} is not among the commanders on offer")]
    CommanderNotOffered(Party, String),
    #[error("{1} is not among the troops on offer")]
    TroopNotOffered(Party, String),
    #[error("{1} is not among the items on offer")]
    ItemNotOffered(Party, String),
    #[error("no gems are on offer")]
    GemsNotOffered(Party),
    #[error("a challenge allows no changes to the stats, experience or magic of {1}")]
    Edited(Party, String),
    #[error("{1} stands outside the attacker's zone")]
    OutsideZone(Party, String),
}

impl Refusal {
    /// The commander or squad that it is about, or else the whole army.
    pub fn party(&self) -> Party {
        match *self {
            Self::OverBudget { .. } | Self::WardMissing { .. } => Party::army(Side::Attacker),
            Self::CommanderNotOffered(party, _)
            | Self::TroopNotOffered(party, _)
            | Self::ItemNotOffered(party, _)
            | Self::GemsNotOffered(party)
            | Self::Edited(party, _)
            | Self::OutsideZone(party, _) => party,
        }
    }
}

impl Challenge {
    /// The battle with the commanders and squads of `army` in place of the solution's.
    pub fn battle_with(&self, army: &Army) -> Level {
        Level {
            name: self.name.clone(),
            about: self.about.clone(),
            attacker: Army {
                commanders: army.commanders.clone(),
                squads: army.squads.clone(),
                ..self.battle.attacker.clone()
            },
            ..self.battle.clone()
        }
    }

    /// The first commander on offer, and whoever is to be protected.
    pub fn starting_army(&self) -> Army {
        let leader = self.offer.commanders.first().map(|unit| Commander {
            unit: unit.clone(),
            ..Commander::default()
        });
        let army = Army {
            commanders: leader.into_iter().chain(self.ward()).collect(),
            ..Army::default()
        };
        self.battle_with(&army).attacker
    }

    /// The commander to be protected, with none of the solution's orders.
    pub(super) fn ward(&self) -> Option<Commander> {
        let (Side::Attacker, place) = self.goal.subject_in(&self.battle)? else {
            return None;
        };
        let solved = &self.battle.attacker.commanders[place];
        Some(Commander {
            unit: solved.unit.clone(),
            name: solved.name.clone(),
            ..Commander::default()
        })
    }

    /// What an army's commanders, squads, items and gems cost. The rest of it is free.
    pub fn cost(army: &Army, roster: &Roster) -> i64 {
        let paid = Army {
            commanders: army.commanders.clone(),
            squads: army.squads.clone(),
            ..Army::default()
        };
        generate::army_cost(&paid, roster)
    }

    /// The challenge's own rules that the attacker of `setup` breaks.
    pub fn refusals(&self, setup: &Setup) -> Vec<Refusal> {
        let (level, mut refusals) = (&setup.level, Vec::new());
        let (cost, budget) = (Self::cost(&level.attacker, &setup.roster), self.budget);
        if cost > budget {
            refusals.push(Refusal::OverBudget { cost, budget });
        }
        let mut ward_place = None;
        if let Some(Commander { name, unit, .. }) = self.ward() {
            let named = self.goal.subject_in(level).map(|(_, place)| place);
            ward_place = named.filter(|&place| level.attacker.commanders[place].unit == unit);
            if ward_place.is_none() {
                refusals.push(Refusal::WardMissing { name, unit });
            }
        }
        for party in level.parties(Side::Attacker) {
            let Some(member) = level.member(party) else {
                continue;
            };
            let is_ward = party.commander == ward_place;
            refusals.extend(self.beyond_offer(party, member, is_ward));
            refusals.extend(outside_zone(setup, party, member));
        }
        refusals
    }

    fn beyond_offer(&self, party: Party, member: ArmyMember, is_ward: bool) -> Option<Refusal> {
        let (offer, unit) = (&self.offer, member.unit().to_owned());
        let lacks = |list: &[String], name: &str| find_name(name, list).is_none();
        let is_edited = match member {
            ArmyMember::Squad(squad) => {
                let mut units = squad.members().map(|(unit, _)| unit);
                if let Some(other) = units.find(|unit| lacks(&offer.troops, unit)) {
                    return Some(Refusal::TroopNotOffered(party, other.to_owned()));
                }
                (squad.edited_members()).any(|(_, _, edits)| *edits != Edits::default())
            }
            ArmyMember::Commander(commander) => {
                if !is_ward && lacks(&offer.commanders, &unit) {
                    return Some(Refusal::CommanderNotOffered(party, unit));
                }
                let mut items = commander.items.iter();
                if let Some(item) = items.find(|item| lacks(&offer.items, item)) {
                    return Some(Refusal::ItemNotOffered(party, item.clone()));
                }
                if !offer.gems && !commander.gems.is_empty() {
                    return Some(Refusal::GemsNotOffered(party));
                }
                commander.edits != Edits::default() || commander.paths.is_some()
            }
        };
        is_edited.then_some(Refusal::Edited(party, unit))
    }
}

/// A file can put a unit where the editor cannot.
fn outside_zone(setup: &Setup, party: Party, member: ArmyMember) -> Option<Refusal> {
    let at = match member {
        ArmyMember::Commander(commander) => commander.at?,
        ArmyMember::Squad(squad) => squad.at?,
    };
    let field = setup.deployment.field;
    let Field { length, width, .. } = Field::STANDARD;
    let is_on_field = (0..length).contains(&at.0) && (0..width).contains(&at.1);
    let is_in_zone = is_on_field && {
        let square = field.anchor(party.side, at);
        field.nearest_in_zone(party.side, square) == square
    };
    (!is_in_zone).then(|| Refusal::OutsideZone(party, member.unit().to_owned()))
}
