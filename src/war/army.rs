//! An army, its doctrines, and what its size and STR are worth in dice.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::gm::ArmyRecord;
use super::rules::{Quality, RULES};
use super::terms::{UnknownName, terms};
use super::{ClassId, Doctrine, Element, Term};

/// The largest size or STR. It keeps every sum of dice far from overflowing.
pub const MAX_STAT: u32 = 1_000_000_000;
pub const SIZE_PER_DIE: u32 = 50;
pub const STR_PER_DIE: u32 = 10;

pub fn total_dice(size: u32, str: u32) -> u32 {
    size / SIZE_PER_DIE + str / STR_PER_DIE
}

/// Rounded. Anything above 0 is 100% of an original of 0.
pub fn percentage(now: u32, original: u32) -> u64 {
    match u64::from(original) {
        0 if now > 0 => 100,
        0 => 0,
        original => (200 * u64::from(now) + original) / (2 * original),
    }
}

/// What names are compared by: two that differ only in letter case are one name.
pub fn name_key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// An opaque id. Ours have the shape of a UUID, as Fantasy War Sim's do.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub String);

impl Id {
    pub fn fresh() -> Self {
        let hex = format!("{:032x}", rand::random::<u128>());
        Self(
            [
                &hex[..8],
                &hex[8..12],
                &hex[12..16],
                &hex[16..20],
                &hex[20..],
            ]
            .join("-"),
        )
    }
}

terms! {
    /// How much of an army the players' view shows.
    Reveal as "reveal" {
        IfAllied "if_allied" "Known if allied",
        Hidden "hidden" "Hidden",
        Sighted "sighted" "Sighted",
        Scouted "scouted" "Scouted",
        Known "known" "Known",
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Army {
    pub id: Id,
    pub name: String,
    pub class: ClassId,
    pub size: u32,
    pub str: u32,
    pub original_size: u32,
    pub original_str: u32,
    /// Empty for an unaligned army.
    pub faction: String,
    pub notes: String,
    pub doctrines: Vec<ArmyDoctrine>,
    pub reveal: Reveal,
    pub record: ArmyRecord,
    pub created: Timestamp,
    pub updated: Timestamp,
}

impl Army {
    pub fn new(name: &str, class: ClassId, size: u32, str: u32) -> Self {
        let now = Timestamp::now();
        Self {
            id: Id::fresh(),
            name: name.into(),
            class,
            size,
            str,
            original_size: size,
            original_str: str,
            created: now,
            updated: now,
            ..Self::default()
        }
    }

    /// An army for the GM to fill in.
    pub fn blank(name: &str) -> Self {
        Self::new(name, ClassId::default(), 100, 60)
    }

    /// Takes the size and STR as the originals.
    pub fn mark_full_strength(&mut self) {
        (self.original_size, self.original_str) = (self.size, self.str);
    }

    /// Takes over the fields in which `new` differs from `old`.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        macro_rules! carry {
            ($($field:ident)+) => {
                $(if new.$field != old.$field { self.$field.clone_from(&new.$field); })+
            };
        }
        carry!(name class size str original_size original_str faction notes doctrines);
    }

    /// The same for a copy on the table, which keeps its losses and whatever else is its own.
    pub fn follow_saved(&mut self, old: &Self, new: &Self) {
        let own = self.clone();
        self.take_changes(old, new);
        self.take_changes(old, &own);
    }

    pub fn total_dice(&self) -> u32 {
        total_dice(self.size, self.str)
    }

    pub fn is_defeated(&self) -> bool {
        self.size == 0
    }

    pub fn quality(&self) -> Option<&'static Quality> {
        let reached = |quality: &&Quality| quality.from <= self.total_dice();
        RULES
            .battle
            .qualities
            .iter()
            .rfind(reached)
            .filter(|_| !self.is_defeated())
    }

    pub fn has(&self, doctrine: Doctrine) -> bool {
        self.doctrines
            .iter()
            .any(|training| training.doctrine == doctrine)
    }

    /// Size and STR as rounded percentages of the originals.
    pub fn percentages(&self) -> (u64, u64) {
        (
            percentage(self.size, self.original_size),
            percentage(self.str, self.original_str),
        )
    }
}

/// A doctrine as an army has it: Elemental Ammunition comes with its element.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Training", deny_unknown_fields)]
pub struct ArmyDoctrine {
    pub doctrine: Doctrine,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub element: Option<Element>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DoctrineError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("elemental_ammunition needs a damage type, as in elemental_ammunition:fire")]
    NoElement,
    #[error("{} takes no value after it", .0.id())]
    StrayValue(Doctrine),
    #[error("{} is listed twice", .0.id())]
    Twice(Doctrine),
}

impl ArmyDoctrine {
    /// The element is kept only if the doctrine takes one.
    pub fn of(doctrine: Doctrine, element: Element) -> Self {
        Self {
            doctrine,
            element: Some(element).filter(|_| doctrine == Doctrine::ElementalAmmunition),
        }
    }

    /// Reads items such as `anti_air` and `elemental_ammunition:fire`, skipping blank ones.
    pub fn parse_all<'a>(items: impl Iterator<Item = &'a str>) -> Result<Vec<Self>, DoctrineError> {
        let mut all: Vec<Self> = Vec::new();
        for item in items.map(str::trim).filter(|item| !item.is_empty()) {
            all.push(Self::parse(item, &all)?);
        }
        Ok(all)
    }

    /// Reads one item of a list that has the `earlier` ones.
    pub fn parse(item: &str, earlier: &[Self]) -> Result<Self, DoctrineError> {
        let (name, value) = item.split_once([':', '(']).unwrap_or((item, ""));
        let doctrine = Doctrine::parse(name.trim())?;
        let element = match (doctrine, value.trim()) {
            (Doctrine::ElementalAmmunition, "") => return Err(DoctrineError::NoElement),
            (Doctrine::ElementalAmmunition, value) => Some(Element::parse(value)?),
            (_, "") => None,
            _ => return Err(DoctrineError::StrayValue(doctrine)),
        };
        if earlier.iter().any(|other| other.doctrine == doctrine) {
            return Err(DoctrineError::Twice(doctrine));
        }
        Ok(Self { doctrine, element })
    }

    /// The spelling that [`Self::parse_all`] reads.
    pub fn id(self) -> String {
        match self.element {
            Some(element) => format!("{}:{}", self.doctrine.id(), element.id()),
            None => self.doctrine.id().into(),
        }
    }
}

impl fmt::Display for ArmyDoctrine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.element {
            Some(element) => write!(f, "{} ({element})", self.doctrine),
            None => self.doctrine.fmt(f),
        }
    }
}
