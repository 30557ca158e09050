//! Weapons and armour.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{DamageKind, Effect, Flag, is_one};
use crate::files::is_default;
use crate::set::Set;
use crate::text::{Label, joined};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// The name to show, where it differs from the roster's key.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    pub damage: i32,
    /// Added to attack, or for a missile to precision.
    pub attack: i32,
    pub defence: i32,
    /// 0 to 5; -1 for a claw or fist, which not even a giant's reach lengthens.
    pub length: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Set<DamageKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub strength: StrengthShare,
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Effect,
    #[serde(skip_serializing_if = "is_default")]
    pub flags: Set<Flag>,
    /// Strikes or projectiles in one action.
    #[serde(skip_serializing_if = "is_one")]
    pub attacks: i32,
    /// Rounds that one volley takes.
    #[serde(skip_serializing_if = "is_one")]
    pub reload: i32,
    /// Volleys, or hits for a melee weapon; 0 is no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: i32,
    /// A weapon with a range is a missile.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<Range>,
    /// Squares struck; 0 is one target.
    #[serde(skip_serializing_if = "is_default")]
    pub area: i32,
    /// Rounds for which it lingers on those squares as a cloud.
    #[serde(skip_serializing_if = "is_default")]
    pub cloud: i32,
    /// How many of the weapons after it are left out of a melee action in which it is used.
    #[serde(skip_serializing_if = "is_default")]
    pub skips: u8,
    /// A weapon that follows a hit which dealt damage.
    #[serde(skip_serializing_if = "is_default")]
    pub on_damage: Option<String>,
    /// A weapon that follows any hit.
    #[serde(skip_serializing_if = "is_default")]
    pub on_hit: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: i32,
    /// What an import could not carry over.
    #[serde(skip_serializing_if = "is_default")]
    pub unmodelled: Vec<String>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            name: String::new(),
            damage: 0,
            attack: 0,
            defence: 0,
            length: 0,
            kinds: Set::EMPTY,
            strength: StrengthShare::Full,
            effect: Effect::Damage,
            flags: Set::EMPTY,
            attacks: 1,
            reload: 1,
            ammo: 0,
            range: None,
            area: 0,
            cloud: 0,
            skips: 0,
            on_damage: None,
            on_hit: None,
            resources: 0,
            unmodelled: Vec::new(),
        }
    }
}

impl Weapon {
    /// A weapon and the four follow-ups after which a chain stops.
    pub const MAX_CHAIN: usize = 5;

    pub fn is_missile(&self) -> bool {
        self.range.is_some()
    }

    /// Whether it is a melee weapon that takes a hand.
    pub fn is_held(&self) -> bool {
        !self.is_missile() && !self.flags.has(Flag::Intrinsic)
    }

    /// The name of the weapon that follows its hits. An import never gives it one of each kind.
    pub fn follow_up(&self) -> Option<&String> {
        self.on_hit.as_ref().or(self.on_damage.as_ref())
    }

    /// What a hit does: "damage 12", "fatigue 15" or "netted".
    pub fn harm_in_words(&self, amount: impl Display) -> String {
        let words = match self.effect {
            Effect::Inflict(conditions) => joined(conditions.iter().map(|it| it.label()), ", "),
            Effect::Afflict(afflictions) => joined(afflictions.iter().map(|it| it.label()), ", "),
            Effect::Fear | Effect::Enslave | Effect::Charm => self.effect.label(),
            effect => format!("{} {amount}", effect.label()),
        };
        words.to_lowercase()
    }

    /// Its kinds of damage and its flags.
    pub fn rules_in_words(&self) -> impl Iterator<Item = String> {
        let kinds = self.kinds.iter().map(|kind| kind.label());
        let flags = self.flags.iter().map(|flag| flag.label());
        kinds.chain(flags).map(|rule| rule.to_lowercase())
    }

    pub fn can_rust(&self) -> bool {
        self.flags.has(Flag::Iron) && !self.flags.has(Flag::Magic)
    }

    /// Its damage in the hands of a unit of this strength.
    pub fn damage_with(&self, strength: i32) -> i32 {
        let two_handed = self.flags.has(Flag::TwoHanded) && !self.is_missile();
        self.damage
            + match self.strength {
                StrengthShare::Nothing => 0,
                StrengthShare::Third => strength / 3,
                StrengthShare::Half => strength / 2,
                StrengthShare::Full if two_handed => strength * 5 / 4,
                StrengthShare::Full => strength,
            }
    }
}

/// How much of its wielder's strength a weapon adds to its damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StrengthShare {
    Nothing,
    Third,
    Half,
    #[default]
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Range {
    Squares(i32),
    /// The thrower's strength, divided by this.
    Thrown(i32),
}

impl Range {
    pub fn squares(self, strength: i32) -> i32 {
        match self {
            Self::Squares(squares) => squares,
            Self::Thrown(divisor) => strength / divisor,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    /// The name to show, where it differs from the roster's key.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    pub slot: ArmourSlot,
    /// Of the part that its slot covers.
    pub protection: i32,
    /// Body armour that covers the head too gives it this much.
    #[serde(skip_serializing_if = "is_default")]
    pub hood: i32,
    /// Added to defence. A shield takes off its encumbrance instead.
    #[serde(skip_serializing_if = "is_default")]
    pub defence: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub parry: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub encumbrance: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub resources: i32,
    /// Whether it can rust.
    #[serde(skip_serializing_if = "is_default")]
    pub iron: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magic: bool,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
pub enum ArmourSlot {
    #[default]
    Body,
    Helmet,
    Shield,
    /// Adds to the best body armour and to the best helmet.
    Everywhere,
}
