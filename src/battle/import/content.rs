//! Dominions content in its own terms, as the tables give it and the mods change it.

use std::collections::BTreeMap;

use super::catalogue::{Catalogue, Id, Link};

#[derive(Default)]
pub struct Content {
    pub monsters: Catalogue<Monster>,
    pub weapons: Catalogue<Weapon>,
    pub armours: Catalogue<Armour>,
    pub spells: Catalogue<Spell>,
    pub items: Catalogue<Item>,
    pub nations: Catalogue<Nation>,
    /// Every column of the unit table, since each is also a command that a mod may use.
    pub monster_columns: Vec<String>,
}

/// Numbers by the name of their column, in lower case. Zero and absent are the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(BTreeMap<String, i64>);

impl Values {
    pub fn get(&self, column: &str) -> i64 {
        self.0.get(column).copied().unwrap_or(0)
    }

    pub fn has(&self, column: &str) -> bool {
        self.0.contains_key(column)
    }

    pub fn set(&mut self, column: &str, value: i64) {
        if value == 0 {
            self.0.remove(column);
        } else {
            self.0.insert(column.to_owned(), value);
        }
    }

    pub fn add(&mut self, column: &str, value: i64) {
        self.set(column, self.get(column).saturating_add(value));
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|column, _| keep(column));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.0.iter().map(|(name, &value)| (name.as_str(), value))
    }
}

/// The columns of the nine magic paths, in the order that spells and mods number them.
pub const PATH_COLUMNS: [&str; 9] = ["f", "a", "w", "e", "s", "d", "n", "b", "h"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Monster {
    pub values: Values,
    pub weapons: Vec<Id>,
    pub armour: Vec<Id>,
    /// Other shapes, retinues and the opening spell, by column.
    pub links: BTreeMap<String, Link>,
    pub has_random_magic: bool,
}

/// What a weapon or a spell does, and how far it reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    pub kind: i64,
    /// Damage, a mask or an id, by kind.
    pub argument: i64,
    pub modifiers: Mask,
    pub is_ritual: bool,
    pub cloud_rounds: i64,
    pub range: i64,
    pub range_per_level: i64,
    pub strength_divisor: i64,
    pub area: i64,
    pub area_per_level: i64,
    pub percent_of_field: i64,
}

impl Effect {
    /// The thousands of an effect's number tell a cloud's rounds, or from ten up a ritual.
    pub fn set_number(&mut self, number: i64) {
        self.is_ritual = number >= 10_000;
        self.cloud_rounds = if self.is_ritual { 0 } else { number / 1000 };
        self.kind = number % 1000;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mask(pub i64);

impl Mask {
    pub fn has(self, bit: u32) -> bool {
        self.0 >> bit & 1 == 1
    }

    pub fn set(&mut self, bit: u32, on: bool) {
        self.0 = self.0 & !(1 << bit) | i64::from(on) << bit;
    }

    pub fn bits(self) -> impl Iterator<Item = u32> {
        (0..i64::BITS).filter(move |&bit| self.has(bit))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    pub attack: i64,
    pub defence: i64,
    pub length: i64,
    /// Negative for one shot every so many rounds.
    pub attacks: i64,
    pub ammunition: i64,
    pub resources: i64,
    pub is_iron: bool,
    pub needs_horns: bool,
    pub effect: Effect,
    pub on_damage: Option<Link>,
    pub on_hit: Option<Link>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArmourKind {
    Shield,
    #[default]
    Body,
    Helmet,
    Other,
}

impl ArmourKind {
    pub fn from_number(number: i64) -> Self {
        match number {
            4 => Self::Shield,
            5 => Self::Body,
            6 => Self::Helmet,
            _ => Self::Other,
        }
    }
}

/// Protection by where it applies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Zones {
    pub head: i64,
    pub torso: i64,
    pub limbs: [i64; 2],
    pub shield: i64,
    pub everywhere: i64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Armour {
    pub kind: ArmourKind,
    pub defence: i64,
    pub encumbrance: i64,
    pub resources: i64,
    pub zones: Zones,
    pub is_iron: bool,
    pub is_magical: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spell {
    /// Negative for a spell that cannot be cast directly.
    pub school: i64,
    pub research: i64,
    /// The primary path and the secondary; negative for none.
    pub paths: [i64; 2],
    pub levels: [i64; 2],
    pub count: i64,
    pub precision: i64,
    /// As listed: with 100 for each gem.
    pub fatigue: i64,
    pub gems: i64,
    pub casting_time: i64,
    pub nations: Vec<Id>,
    pub needs_sky: bool,
    pub needs_spellsinger: bool,
    /// The steps that it strays however well it is aimed.
    pub scatter: i64,
    /// The heat that stays on the squares that it struck.
    pub lingering_heat: i64,
    pub effect: Effect,
    /// A unit that a mod named instead of giving the effect's argument.
    pub summons: Option<Link>,
    pub next: Option<Link>,
}

impl Spell {
    pub fn is_for_battle(&self) -> bool {
        self.school >= 0 && !self.effect.is_ritual
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// The slot, as the table words it.
    pub slot: String,
    pub values: Values,
    /// The level needed in each path that forges it.
    pub forging: [i64; 2],
    /// The spells that it casts, by column.
    pub spells: BTreeMap<String, Id>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nation {
    pub epithet: String,
    pub era: i64,
    pub troops: Vec<Id>,
    pub commanders: Vec<Id>,
}
