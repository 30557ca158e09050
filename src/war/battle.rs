//! What stands on the table: two armies, and the GM's orders for each.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::gm::Situation;
use super::{Army, Die, Doctrine, Flag, Id, Nearby, NearbyList, Role, SideOverride, Sides};

pub const MAX_ADVANTAGE: u8 = 5;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Battle {
    pub sides: Sides<Side>,
    /// Whether the defender has structures.
    pub structures: bool,
    /// Whether the players' view is kept from the rolls.
    pub secret: bool,
    /// Whether the defender has had its roll to escape since the last round.
    pub retreat_tried: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Side {
    /// A copy. Rounds change it, and the saved army only when the GM writes it back.
    pub army: Option<Army>,
    pub orders: Orders,
    /// Dice lost in the next round only.
    pub fatigue: u8,
    pub siege_prep: bool,
    /// Its size before its first round of this turn, which is what survivors are rolled on.
    pub opening_size: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Orders {
    pub flags: BTreeSet<Flag>,
    /// Doctrines switched on for the next round.
    pub toggles: BTreeSet<Doctrine>,
    pub assist: Vec<Nearby>,
    pub hinder: Vec<Nearby>,
    pub manual_dice: i16,
    pub die: Option<Die>,
    pub cap_override: bool,
    /// Without a number, the side rolls all that it may.
    pub dice_to_roll: Option<u32>,
    pub advantage: u8,
    pub disadvantage: u8,
    pub situation: Situation,
}

impl Side {
    /// The values set by hand, of those that the journal records, in which it differs from `old`.
    pub fn overrides_since(&self, old: &Self) -> impl Iterator<Item = SideOverride> + use<> {
        let pairs = self.overrides().into_iter().zip(old.overrides());
        pairs.filter(|(new, old)| new != old).map(|(new, _)| new)
    }

    fn overrides(&self) -> [SideOverride; 8] {
        let (army, orders) = (self.army.as_ref(), &self.orders);
        [
            SideOverride::Size(army.map_or(0, |army| army.size)),
            SideOverride::Str(army.map_or(0, |army| army.str)),
            SideOverride::ManualDice(orders.manual_dice),
            SideOverride::Die(orders.die),
            SideOverride::CapsLifted(orders.cap_override),
            SideOverride::DiceToRoll(orders.dice_to_roll),
            SideOverride::Advantage(orders.advantage),
            SideOverride::Disadvantage(orders.disadvantage),
        ]
    }
}

impl Orders {
    pub fn nearby(&self, list: NearbyList) -> &Vec<Nearby> {
        match list {
            NearbyList::Assist => &self.assist,
            NearbyList::Hinder => &self.hinder,
        }
    }

    pub fn nearby_mut(&mut self, list: NearbyList) -> &mut Vec<Nearby> {
        match list {
            NearbyList::Assist => &mut self.assist,
            NearbyList::Hinder => &mut self.hinder,
        }
    }

    /// Drops the orders that are good for one round.
    pub fn expire(&mut self) {
        self.toggles.clear();
        self.situation.boosts.clear();
    }
}

impl Battle {
    /// Puts an army on one side, with none of the last one's orders.
    pub fn load(&mut self, role: Role, army: Army) {
        // An army cannot fight itself.
        if self.sides[role.other()]
            .army
            .as_ref()
            .is_some_and(|other| other.id == army.id)
        {
            self.sides[role.other()] = Side::default();
        }
        self.sides[role] = Side {
            army: Some(army),
            ..Side::default()
        };
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.sides.attacker, &mut self.sides.defender);
    }

    pub fn clear(&mut self) {
        *self = Self {
            secret: self.secret,
            ..Self::default()
        };
    }

    pub fn armies_mut(&mut self) -> impl Iterator<Item = &mut Army> {
        let Sides { attacker, defender } = &mut self.sides;
        attacker.army.iter_mut().chain(&mut defender.army)
    }

    pub fn army(&self, id: &Id) -> Option<&Army> {
        let mut armies = Role::BOTH
            .into_iter()
            .filter_map(|role| self.sides[role].army.as_ref());
        armies.find(|army| army.id == *id)
    }
}
