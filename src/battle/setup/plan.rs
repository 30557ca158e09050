//! A squad as it takes the field, with its names resolved and its orders settled.

use serde::{Deserialize, Serialize};

use super::{Party, Setup};
use crate::battle::{CommanderOrder, Formation, Loadout, Order, ScoreLabel, Target, Unit};

/// How a unit came to be in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Army,
    /// Province defence.
    Militia,
    /// Called up for this battle alone: a summons, a retinue or a risen corpse.
    Summoned,
}

/// A squad as it takes the field. Each commander is a squad of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquadPlan {
    pub party: Party,
    pub name: String,
    pub origin: Origin,
    pub is_commander: bool,
    /// The squad that is its commander.
    pub leader: Option<usize>,
    pub members: Vec<(Loadout, u32)>,
    pub at: Option<(i32, i32)>,
    pub formation: Formation,
    pub order: Order,
    /// What a commander does after its script.
    pub command: CommanderOrder,
    pub target: Target,
    /// What its commander, formation and make-up add to each member's morale.
    pub morale: Vec<(ScoreLabel, i32)>,
}

impl SquadPlan {
    /// A squad with the orders that these units follow when they are given none.
    pub fn new(
        setup: &Setup,
        party: Party,
        origin: Origin,
        is_commander: bool,
        members: Vec<(Loadout, u32)>,
    ) -> Self {
        let first = members
            .first()
            .map(|(loadout, _)| &setup.units[loadout.kind]);
        let shoots = |unit: &Unit| {
            let weapons = unit
                .weapons
                .iter()
                .filter_map(|name| setup.weapons.get(name));
            weapons
                .filter_map(|weapon| weapon.range)
                .any(|range| range.squares(unit.strength) >= Order::LONG_RANGE)
        };
        let count = |(_, count): &(Loadout, u32)| *count;
        let archers: u32 = members
            .iter()
            .filter(|(loadout, _)| shoots(&setup.units[loadout.kind]))
            .map(count)
            .sum();
        let casts = first.is_some_and(Unit::may_have_magic);
        Self {
            party,
            name: first.map(|unit| unit.name.clone()).unwrap_or_default(),
            origin,
            is_commander,
            leader: None,
            at: None,
            formation: Formation::Box,
            order: if 2 * archers > members.iter().map(count).sum() {
                Order::Fire
            } else {
                Order::Attack
            },
            command: if casts {
                CommanderOrder::CastSpells
            } else {
                CommanderOrder::StayBehindTroops
            },
            target: Target::Closest,
            morale: Vec::new(),
            members,
        }
    }

    pub fn count(&self) -> u32 {
        self.members.iter().map(|(_, count)| count).sum()
    }
}
