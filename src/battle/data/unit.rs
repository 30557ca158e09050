//! A type of unit, before equipment, wounds and magic change it.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{Ability, Affliction, Trait};
use crate::battle::look::Look;
use crate::battle::magic::{Path, Paths, RandomPath};
use crate::files::is_default;
use crate::text::joined;

/// Left-out fields are those of an ordinary human.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Unit {
    /// The name to show, where it differs from the roster's key.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Its number in the tables that it was imported from.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub about: String,
    /// Stored by rosters of version 1. It is kept, but the figure is what is shown.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: String,
    /// What its figure has, beyond what follows from the rest of its data.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<Box<Look>>,
    pub size: i32,
    pub hp: i32,
    pub strength: i32,
    pub attack: i32,
    pub defence: i32,
    pub precision: i32,
    /// 30 is fearless and 50 mindless.
    pub morale: i32,
    pub magic_resistance: i32,
    /// Natural protection.
    pub protection: i32,
    pub encumbrance: i32,
    pub speed: i32,
    pub leadership: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub undead_leadership: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub magic_leadership: i32,
    pub weapons: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(skip_serializing_if = "is_default")]
    pub paths: Paths,
    /// More levels, which a commander rolls for in each battle.
    #[serde(skip_serializing_if = "is_default")]
    pub random_paths: Vec<RandomPath>,
    /// What every unit of this type suffers from.
    #[serde(skip_serializing_if = "is_default")]
    pub afflictions: Vec<Affliction>,
    /// A spell that it casts as the battle starts.
    #[serde(skip_serializing_if = "is_default")]
    pub opening_spell: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub slots: ItemSlots,
    #[serde(skip_serializing_if = "is_default")]
    pub age: Age,
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Shapes,
    /// Units that appear beside it in every battle.
    #[serde(skip_serializing_if = "is_default")]
    pub retinue: Vec<Retinue>,
    /// 0 for a unit that is only summoned.
    pub gold: i32,
    /// Resources before equipment.
    #[serde(skip_serializing_if = "is_default")]
    pub resources: i32,
    /// The size that its equipment is priced for, where that is not its own: a rider's, say.
    #[serde(skip_serializing_if = "is_default")]
    pub gear_size: Option<i32>,
    /// What an import could not carry over.
    #[serde(skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
}

impl Default for Unit {
    fn default() -> Self {
        Self {
            name: String::new(),
            id: None,
            about: String::new(),
            icon: String::new(),
            look: None,
            size: 2,
            hp: 10,
            strength: 10,
            attack: 10,
            defence: 10,
            precision: 10,
            morale: 10,
            magic_resistance: 10,
            protection: 0,
            encumbrance: 3,
            speed: 12,
            leadership: 40,
            undead_leadership: 0,
            magic_leadership: 0,
            weapons: Vec::new(),
            armour: Vec::new(),
            traits: Vec::new(),
            paths: Paths::default(),
            random_paths: Vec::new(),
            afflictions: Vec::new(),
            opening_spell: None,
            slots: ItemSlots::default(),
            age: Age::default(),
            shapes: Shapes::default(),
            retinue: Vec::new(),
            gold: 0,
            resources: 0,
            gear_size: None,
            unmodelled: Vec::new(),
        }
    }
}

/// Gives the reading and the writing of a stat one table of fields.
macro_rules! stats {
    ($($stat:ident => $field:ident in $range:expr,)+) => {
        /// A number on a unit's card.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[derive(EnumCount, IntoStaticStr, VariantArray)]
        pub enum Stat {
            $($stat,)+
        }

        impl Stat {
            /// Its field in a file.
            pub fn field(self) -> &'static str {
                match self {
                    $(Self::$stat => stringify!($field),)+
                }
            }

            /// The values that a file may give it.
            pub fn range(self) -> std::ops::RangeInclusive<i32> {
                match self {
                    $(Self::$stat => $range,)+
                }
            }
        }

        impl Unit {
            pub fn stat(&self, stat: Stat) -> i32 {
                match stat {
                    $(Stat::$stat => self.$field,)+
                }
            }

            pub fn stat_mut(&mut self, stat: Stat) -> &mut i32 {
                match stat {
                    $(Stat::$stat => &mut self.$field,)+
                }
            }
        }
    };
}

stats! {
    Size => size in 1..=6,
    Hp => hp in 1..=9999,
    Strength => strength in 0..=999,
    Attack => attack in 0..=999,
    Defence => defence in 0..=999,
    Precision => precision in 0..=999,
    Morale => morale in 0..=99,
    MagicResistance => magic_resistance in 0..=999,
    Protection => protection in 0..=999,
    Encumbrance => encumbrance in 0..=999,
    Speed => speed in 0..=999,
    Leadership => leadership in 0..=9999,
    UndeadLeadership => undead_leadership in 0..=9999,
    MagicLeadership => magic_leadership in 0..=9999,
}

impl Unit {
    /// The morale that marks a unit as mindless.
    pub const MINDLESS: i32 = 50;

    pub fn is_mindless(&self) -> bool {
        self.morale == Self::MINDLESS
    }

    /// Whether it has any magic, or may roll some.
    pub fn may_have_magic(&self) -> bool {
        !self.paths.is_empty() || !self.random_paths.is_empty()
    }

    /// Its level in a path if every random pick falls there.
    pub fn highest_level(&self, path: Path) -> u8 {
        let random = self
            .random_paths
            .iter()
            .filter(|random| random.from.contains(&path));
        random.fold(self.paths[path], |level, random| {
            level.saturating_add(random.levels.saturating_mul(random.picks))
        })
    }

    /// Whether it is born with the ability.
    pub fn has(&self, ability: Ability) -> bool {
        self.traits.iter().any(|held| held.ability() == ability)
    }

    /// The kind of leadership that commands it.
    pub fn led_by(&self) -> Stat {
        if self.has(Ability::Undead) || self.has(Ability::Demon) {
            Stat::UndeadLeadership
        } else if self.has(Ability::MagicBeing) {
            Stat::MagicLeadership
        } else {
            Stat::Leadership
        }
    }
}

/// Where a commander can wear items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Slots", default, deny_unknown_fields)]
pub struct ItemSlots {
    pub hands: u8,
    pub head: u8,
    pub body: u8,
    pub feet: u8,
    pub misc: u8,
    /// Whether its head takes a crown but no helmet.
    pub crown_only: bool,
}

impl Default for ItemSlots {
    fn default() -> Self {
        Self {
            hands: 2,
            head: 1,
            body: 1,
            feet: 1,
            misc: 2,
            crown_only: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Age {
    pub years: i32,
    /// The age from which it is old.
    pub span: i32,
}

impl Age {
    /// The most years, and the longest span, that a file may give.
    pub const MAX_YEARS: i32 = 99_999;

    /// How far old age has gone, from 0 to 6.
    pub fn old_age_steps(self) -> i32 {
        if self.years < self.span {
            return 0;
        }
        (1 + 4 * (self.years - self.span) / self.span).min(6)
    }
}

impl Default for Age {
    fn default() -> Self {
        Self {
            years: 22,
            span: 50,
        }
    }
}

/// The other units that this one can turn into.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shapes {
    /// What takes the field in its place. A squad is shared out among several, in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub first: Vec<String>,
    /// What it fights as on land, and under water.
    #[serde(skip_serializing_if = "is_default")]
    pub on_land: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub in_water: Option<String>,
    /// What it becomes instead of dying.
    #[serde(skip_serializing_if = "is_default")]
    pub second: Option<String>,
    /// What it becomes at so many hit points or fewer.
    #[serde(skip_serializing_if = "is_default")]
    pub shrinks: Option<(i32, String)>,
    /// What it becomes at so many hit points or more.
    #[serde(skip_serializing_if = "is_default")]
    pub grows: Option<(i32, String)>,
    /// What its corpse rises as, where that is not the roster's usual one. An empty name says
    /// that it does not rise.
    #[serde(skip_serializing_if = "is_default")]
    pub rises_as: Option<String>,
}

impl Shapes {
    /// All that it can become while it lives.
    pub fn alive(&self) -> impl Iterator<Item = &String> {
        let by_hit_points = self.shrinks.iter().chain(&self.grows).map(|(_, name)| name);
        let others = [&self.on_land, &self.in_water, &self.second];
        (self.first.iter().chain(others.into_iter().flatten())).chain(by_hit_points)
    }

    /// A phrase for each of those, for a card.
    pub fn describe(&self) -> Vec<String> {
        let mut first: Vec<_> = self.first.iter().collect();
        first.dedup();
        let when = |name: &Option<String>, when| Some(format!("{} {when}", name.as_ref()?));
        let phrases = [
            (!first.is_empty()).then(|| format!("{} from the start", joined(first, " or "))),
            when(&self.on_land, "on land"),
            when(&self.in_water, "under water"),
            when(&self.second, "instead of dying"),
            (self.shrinks.as_ref()).map(|(hp, name)| format!("{name} at {hp} hit points or fewer")),
            (self.grows.as_ref()).map(|(hp, name)| format!("{name} at {hp} hit points or more")),
        ];
        phrases.into_iter().flatten().collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Retinue {
    pub unit: String,
    /// Each follower is drawn from `unit` and these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u8,
    /// As many more as this many d6 show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: u8,
}

impl Retinue {
    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.unit).chain(&self.or)
    }
}
