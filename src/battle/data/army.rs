//! One side of a battle as its player sets it up: commanders, squads, orders and scripts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Affliction, Age, Stat, Trait};
use crate::battle::magic::{Gems, Path, Paths, Research};
use crate::files::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Army {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub nation: Option<String>,
    pub commanders: Vec<Commander>,
    /// Troops that no commander leads.
    #[serde(skip_serializing_if = "is_default")]
    pub squads: Vec<Squad>,
    #[serde(skip_serializing_if = "is_default")]
    pub research: Research,
    /// The effects that its blessed units gain.
    #[serde(skip_serializing_if = "is_default")]
    pub bless: Vec<String>,
    /// Its god's best path, which decides its priests' spells. Left out, it follows from the bless.
    #[serde(skip_serializing_if = "is_default")]
    pub god_path: Option<Path>,
    /// Spells that hold the field for it all through the battle, for as long as it has a commander.
    #[serde(skip_serializing_if = "is_default")]
    pub enchantments: Vec<String>,
    /// Candles of its own god in the province, 0 to 10. Only one side can have any.
    #[serde(skip_serializing_if = "is_default")]
    pub candles: i32,
    /// The level of its nation's province defence, 0 to 100.
    #[serde(skip_serializing_if = "is_default")]
    pub province_defence: i32,
    /// Whether it fights in its home province.
    #[serde(skip_serializing_if = "is_default")]
    pub home: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub starving: bool,
}

impl Army {
    /// Province defence brings a commander of its own.
    pub fn is_led(&self) -> bool {
        !self.commanders.is_empty() || self.province_defence != 0
    }

    /// Every squad, led or not.
    pub fn all_squads(&self) -> impl Iterator<Item = &Squad> {
        self.commanders
            .iter()
            .flat_map(|commander| &commander.squads)
            .chain(&self.squads)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Commander {
    pub unit: String,
    /// Its personal name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its square, as if it attacked on an 80 by 40 field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<(i32, i32)>,
    /// Up to five steps, each taken once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Vec<Step>,
    /// What it does after its script. Left out, casters cast and others stay behind the troops.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<CommanderOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    /// Its levels of magic, in place of its unit's own and random ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub paths: Option<Paths>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gems: Gems,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conserve_gems: bool,
    /// Spells that it never picks for itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbidden: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: Edits,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squads: Vec<Squad>,
}

impl Commander {
    pub const MAX_SQUADS: usize = 5;
    pub const MAX_STEPS: usize = 5;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub unit: String,
    pub count: u32,
    /// Other units in the same squad, each with its count: a standard bearer, say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<(String, u32)>,
    /// Members with edits of their own, in place of the squad's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub veterans: Vec<Veterans>,
    /// The middle of its front rank, as if it attacked on an 80 by 40 field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<(i32, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Formation,
    /// Left out, archers fire and others attack.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<Order>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: Edits,
}

impl Squad {
    /// Each type of unit in it, with its count.
    pub fn members(&self) -> impl Iterator<Item = (&str, u32)> {
        self.edited_members().map(|(unit, count, _)| (unit, count))
    }

    /// The same, with the edits of each.
    pub fn edited_members(&self) -> impl Iterator<Item = (&str, u32, &Edits)> {
        let with = self.with.iter().map(|(unit, count)| (unit, *count));
        let alike = std::iter::once((&self.unit, self.count)).chain(with);
        let veterans = self.veterans.iter();
        alike
            .map(|(unit, count)| (unit.as_str(), count, &self.edits))
            .chain(veterans.map(|some| (some.unit.as_str(), some.count, &some.edits)))
    }

    /// How many stand in it, with its veterans and the units that are mixed in.
    pub fn size(&self) -> u32 {
        (self.members().map(|(_, count)| count)).fold(0, u32::saturating_add)
    }

    /// Such as "32 Pikeman", where `kind` is the name to show for its own type of unit.
    pub fn describe(&self, kind: &str) -> String {
        let is_mixed = self.members().any(|(unit, _)| unit != self.unit);
        let others = if is_mixed { " and others" } else { "" };
        format!("{} {kind}{others}", self.size())
    }
}

/// Some of a squad who differ from the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veterans {
    pub unit: String,
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: Edits,
}

/// How a commander, or every member of a squad, differs from its type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edits {
    /// Stars of experience, 0 to 5.
    #[serde(skip_serializing_if = "is_default")]
    pub stars: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub afflictions: Vec<Affliction>,
    /// Base stats in place of its type's.
    #[serde(skip_serializing_if = "is_default")]
    pub stats: BTreeMap<Stat, i32>,
    /// Traits on top of its type's.
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    /// In place of its type's.
    #[serde(skip_serializing_if = "is_default")]
    pub age: Option<Age>,
    /// Hit points that it starts without. It has at least one.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub starving: bool,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Formation {
    /// About as deep as it is wide.
    #[default]
    Box,
    /// One rank. Needs leadership 80.
    Line,
    /// Two ranks. Needs leadership 80.
    DoubleLine,
    /// One rank with gaps; morale -1. Needs leadership 80.
    SparseLine,
    /// Spread out like a chequerboard; morale -1.
    Skirmish,
}

impl Formation {
    /// The base leadership that its commander needs.
    pub fn leadership(self) -> i32 {
        match self {
            Self::Box | Self::Skirmish => 0,
            Self::Line | Self::DoubleLine | Self::SparseLine => 80,
        }
    }

    pub fn is_loose(self) -> bool {
        matches!(self, Self::SparseLine | Self::Skirmish)
    }
}

/// What a squad does.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Order {
    /// Advance on the target and fight, throwing any javelins on the way.
    Attack,
    /// Shoot, advancing only to get in range; attack once out of ammunition.
    Fire,
    /// Stand for two rounds, shooting if in range, then attack.
    HoldAndAttack,
    /// Stand for two rounds, then fire.
    HoldAndFire,
    /// Fire, but fall back from enemies within 6 squares.
    FireAndKeepDistance,
    /// Stay by the commander and fight whoever comes near.
    GuardCommander,
    /// Leave the field.
    Retreat,
}

impl Order {
    /// From this range a missile is for shooting from afar, not for throwing on the way in.
    pub const LONG_RANGE: i32 = 20;
}

/// What a commander does once its script is done.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum CommanderOrder {
    /// Cast or shoot from the back of the army.
    StayBehindTroops,
    /// Stand and cast.
    CastSpells,
    /// Keep just behind the front, and cast.
    AdvanceAndCast,
    /// Advance on the target and fight.
    Attack,
    /// Leave the field.
    Retreat,
}

/// One step of a commander's script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, EnumMessage, IntoStaticStr)]
pub enum Step {
    /// Wait one round.
    Hold,
    /// Shoot if possible, or wait one round.
    HoldOrFire,
    /// Cast any spell if possible, or wait one round.
    HoldOrCast,
    /// Cast this spell if possible, or else any.
    Cast(String),
    /// Advance on a random enemy for one round.
    AttackOneTurn,
}

impl Step {
    /// The spell that it names.
    pub fn spell(&self) -> Option<&String> {
        if let Self::Cast(name) = self {
            Some(name)
        } else {
            None
        }
    }
}

/// Whom an attack or a volley goes for. With no match, the closest.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Target {
    /// The nearest enemy.
    #[default]
    Closest,
    /// The squad of a random enemy.
    Any,
    /// A squad with missiles left.
    Archers,
    /// A mounted squad.
    Cavalry,
    /// A flying squad.
    Fliers,
    /// A squad of size 4 or more, or else of size 3.
    Large,
    /// A squad far back, though seldom the very last.
    Rearmost,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squad_counts_its_veterans_and_the_units_mixed_in() {
        let text = r#"(unit: "Pikeman", count: 1, veterans: [(unit: "Pikeman", count: 35)])"#;
        let mut squad: Squad = ron::from_str(text).unwrap();
        assert_eq!(squad.describe("Pikeman"), "36 Pikeman");
        squad.with.push(("Archer".to_owned(), 4));
        assert_eq!(squad.describe("Pikeman"), "40 Pikeman and others");
    }
}
