//! Dominions content in its own terms, as the tables give it and the mods change it.

use std::collections::BTreeMap;

use super::catalogue::{Catalogue, Id, Link};
use super::codes::bit;
use super::commands::{Meaning, Rank, Word};

#[derive(Default)]
pub struct Content {
    pub monsters: Catalogue<Monster>,
    pub weapons: Catalogue<Weapon>,
    pub armours: Catalogue<Armour>,
    pub spells: Catalogue<Spell>,
    pub items: Catalogue<Item>,
    pub nations: Catalogue<Nation>,
    pub sites: Catalogue<Site>,
    /// Without it, a mod may rightly name a site that we do not have.
    pub has_site_table: bool,
}

impl Content {
    /// To the next mod, what this one created is as old as the rest.
    pub fn end_mod(&mut self) {
        self.monsters.end_mod();
        self.weapons.end_mod();
        self.armours.end_mod();
        self.spells.end_mod();
        self.items.end_mod();
        self.nations.end_mod();
        self.sites.end_mod();
    }
}

/// Numbers by the main name of their column, attribute or command. Zero and absent are the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(BTreeMap<String, i64>);

impl Values {
    pub fn get(&self, column: &str) -> i64 {
        self.0.get(column).copied().unwrap_or(0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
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

    /// Sets a value, unless its word is harmless. An unknown one stays even at 0, as that may mean anything.
    pub fn keep(&mut self, word: Word, value: i64) {
        if word.is_unknown() {
            self.set(word.name, 1);
        } else if !word.is_harmless() {
            self.set(word.name, value);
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

/// Other shapes, retinues, spells and items, each under the name of its column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Links(pub Vec<(String, Link)>);

impl Links {
    /// Retinues and items add up. Any other link replaces the last, and `None` removes them.
    pub fn set(&mut self, column: &str, link: Option<Link>) {
        let adds_up = column.starts_with("batstartsum") || column == "startitem";
        if link.is_none() || !adds_up {
            self.0.retain(|(other, _)| other != column);
        }
        self.0.extend(link.map(|link| (column.to_owned(), link)));
    }

    pub fn get(&self, column: &str) -> Option<Id> {
        let mut links = self.iter();
        links.find_map(|(other, id)| (other == column).then_some(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Id)> {
        let links = self.0.iter();
        links.filter_map(|(column, link)| Some((column.as_str(), link.id()?)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Monster {
    pub values: Values,
    pub weapons: Vec<Id>,
    pub armour: Vec<Id>,
    pub links: Links,
    pub random_magic: Vec<RandomMagic>,
    /// The realms whose nations may have it as their god.
    pub realms: Vec<i64>,
    pub lacks_head: bool,
    pub lacks_legs: bool,
    pub corpse: Corpse,
}

impl Monster {
    pub fn is_god(&self) -> bool {
        self.values.has("startdom")
    }
}

/// So many picks, each with a chance to add `levels` to one of the paths in `mask`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RandomMagic {
    pub picks: i64,
    pub chance: i64,
    pub levels: i64,
    pub mask: Mask,
}

impl RandomMagic {
    /// The bit of Fire in `mask`. The other paths follow it in order.
    pub const FIRST_BIT: u32 = 7;
}

/// What a unit's corpse rises as.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Corpse {
    #[default]
    Usual,
    Nothing,
    Unit(Id),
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
    /// Its attributes.
    pub values: Values,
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
    /// Its attributes.
    pub values: Values,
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
    pub nations: Vec<Id>,
    pub barred_nations: Vec<Id>,
    /// The paths of the gods whose priests know it; negative for a god with none.
    pub god_paths: Vec<i64>,
    /// Its other attributes.
    pub values: Values,
    /// Whether a number of its rows could not be read.
    pub is_garbled: bool,
    pub effect: Effect,
    /// A unit that a mod named instead of giving the effect's argument.
    pub summons: Option<Link>,
    pub next: Option<Link>,
}

impl Spell {
    /// A follow-up may have a school in the tables, but never a path.
    pub fn can_be_learnt(&self) -> bool {
        self.school >= 0 && self.paths[0] >= 0
    }

    /// The spells that follow the one with this `id`, and whether each needs it to have dealt damage.
    pub fn follow_ups(&self, id: Id) -> impl Iterator<Item = (Id, bool)> {
        let on_damage = self.effect.modifiers.has(bit::EXTRA_EFFECT_ON_DAMAGE);
        let has_extra = on_damage || self.effect.modifiers.has(bit::EXTRA_EFFECT);
        let extra = has_extra.then(|| (id.saturating_add(1), on_damage));
        let next = self.next.as_ref().and_then(Link::id);
        extra.into_iter().chain(next.map(|next| (next, false)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// The slot, as the table words it.
    pub slot: String,
    pub values: Values,
    pub links: Links,
    /// Whether it casts a spell that the tables do not have.
    pub lacks_spell: bool,
}

/// The units of a nation or of a site.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recruits(Vec<(Rank, Id)>);

impl Recruits {
    pub fn add(&mut self, rank: Rank, unit: Id) {
        self.0.push((rank, unit));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self, rank: Rank) {
        self.0.retain(|&(other, _)| other != rank);
    }

    pub fn of(&self, rank: Rank) -> impl Iterator<Item = Id> {
        let recruits = self.0.iter();
        recruits.filter_map(move |&(other, unit)| (other == rank).then_some(unit))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nation {
    pub epithet: String,
    pub era: i64,
    pub recruits: Recruits,
    /// By their places, such as `hero2`, so that a mod's hero takes the place of the one there.
    pub heroes: BTreeMap<String, Id>,
    /// Those of its capital.
    pub sites: Vec<Id>,
    pub realms: Vec<i64>,
    /// The gods of its realms that it may not have.
    pub barred_gods: Vec<Id>,
    /// Its other attributes.
    pub values: Values,
}

impl Nation {
    /// Takes in an attribute or a command whose argument is a number.
    pub fn set(&mut self, word: Word, value: i64) {
        match (word.name, word.meaning) {
            (place, Some(Meaning::Recruit(Rank::Hero))) => {
                self.heroes.insert(place.to_owned(), value);
            }
            (_, Some(&Meaning::Recruit(rank))) => self.recruits.add(rank, value),
            ("era", _) => self.era = value,
            ("startsite", _) => self.sites.push(value),
            ("homerealm", _) => self.realms.push(value),
            ("delgod", _) => self.barred_gods.push(value),
            _ => self.values.keep(word, value),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Site {
    pub recruits: Recruits,
}
