//! The War Room's figures. Nothing here affects the dice.

use std::collections::{BTreeMap, HashMap};

use super::terms::terms;
use super::{Id, Relation, Role, War, name_key};

terms! {
    Outlook as "war signal" {
        Contested "contested" "Contested",
        Winning "winning" "Winning",
        Losing "losing" "Losing",
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Strength {
    pub armies: u32,
    pub defeated: u32,
}

/// How one allied army has fared.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ArmyResults {
    /// Its place in the war's list of armies.
    pub army: usize,
    pub wins: u32,
    pub losses: u32,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overview {
    strengths: BTreeMap<Relation, Strength>,
    /// By faction.
    pub allies: Vec<ArmyResults>,
}

impl Overview {
    pub fn of(war: &War) -> Self {
        let mut overview = Self::default();
        let mut by_id: HashMap<&Id, usize> = HashMap::new();
        // A name that two armies share stands for neither.
        let mut by_name: HashMap<String, Option<usize>> = HashMap::new();
        let mut all_results: Vec<_> = (0..war.armies.len())
            .map(|army| ArmyResults {
                army,
                wins: 0,
                losses: 0,
            })
            .collect();
        for (place, army) in war.armies.iter().enumerate() {
            let strength = overview.strengths.entry(war.relation(army)).or_default();
            strength.armies += 1;
            strength.defeated += u32::from(army.is_defeated());
            by_id.insert(&army.id, place);
            by_name
                .entry(name_key(&army.name))
                .and_modify(|only| *only = None)
                .or_insert(Some(place));
        }
        for (round, role) in war
            .history
            .iter()
            .flat_map(|round| Role::BOTH.map(|role| (round, role)))
        {
            let side = &round.sides[role];
            let place = match side.army.0.as_str() {
                "" => by_name.get(&name_key(&side.name)).copied().flatten(),
                _ => by_id.get(&side.army).copied(),
            };
            match place {
                Some(place) if round.winner == role => all_results[place].wins += 1,
                Some(place) => all_results[place].losses += 1,
                None => {}
            }
        }
        all_results.retain(|results| war.relation(&war.armies[results.army]) == Relation::Ally);
        all_results.sort_by_cached_key(|results| name_key(&war.armies[results.army].faction));
        Self {
            allies: all_results,
            ..overview
        }
    }

    pub fn strength(&self, relation: Relation) -> Strength {
        self.strengths.get(&relation).copied().unwrap_or_default()
    }

    /// Winning once the defeated share of enemies is a fifth above that of allies.
    pub fn outlook(&self) -> Outlook {
        let [(enemies_lost, enemies), (allies_lost, allies)] = [Relation::Enemy, Relation::Ally]
            .map(|relation| {
                let strength = self.strength(relation);
                (
                    i64::from(strength.defeated),
                    i64::from(strength.armies.max(1)),
                )
            });
        let lead = 5 * (enemies_lost * allies - allies_lost * enemies);
        match lead / (enemies * allies) {
            1.. => Outlook::Winning,
            0 => Outlook::Contested,
            _ => Outlook::Losing,
        }
    }
}
