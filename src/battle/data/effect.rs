//! What a weapon, spell, aura or cloud does to a unit that it reaches.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{Ability, Affliction, Condition};
use crate::set::{Set, members};

/// What becomes of an attack's amount.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(EffectKind), derive(VariantArray))
)]
pub enum Effect {
    /// Rolled against protection and taken off hit points. 900 or more kills outright.
    #[default]
    Damage,
    /// Rolled as damage, and added to fatigue.
    Fatigue,
    /// Rolled as damage, and lost as hit points over the next rounds.
    Poison,
    /// Rolled as damage; the unit is paralysed for (damage - size) / 2 rounds.
    Paralyse,
    /// Rolled as damage, and taken off strength.
    Weaken,
    /// Damage that heals and refreshes the attacker.
    Drain,
    /// Damage whose first 5 points heal and refresh the attacker.
    PartialDrain,
    /// Damage to those who are vulnerable to salt, which may stun them.
    Salt,
    /// Lowers morale by 1 and troubles the squad.
    Fear,
    /// Adds its amount to the chance of interrupting a spell.
    Interrupt,
    /// Destroys each mundane piece of armour if amount + roll beats a roll.
    DestroyArmour,
    /// Restores its amount of hit points.
    Heal,
    /// Removes its amount of fatigue.
    Refresh,
    /// The unit changes sides; a commander becomes a troop.
    Enslave,
    /// The unit changes sides and keeps its rank.
    Charm,
    Inflict(Set<Condition>),
    Afflict(Set<Affliction>),
}

/// The nature of damage. Of several physical kinds each blow picks one.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum DamageKind {
    /// Deals a quarter more, and can sever.
    Slash,
    /// Ignores a fifth of protection.
    Pierce,
    /// Deals half as much again to the head.
    Blunt,
    /// Can set the victim burning.
    Fire,
    /// Can freeze the victim.
    Cold,
    /// Can stun the victim.
    Shock,
    /// Lessened by poison resistance.
    Poison,
    /// Can rust iron.
    Acid,
}

impl DamageKind {
    pub const PHYSICAL: [Self; 3] = [Self::Slash, Self::Pierce, Self::Blunt];

    /// The ability whose value is taken off damage of this kind.
    pub fn resisted_by(self) -> Option<Ability> {
        match self {
            Self::Fire => Some(Ability::FireResistance),
            Self::Cold => Some(Ability::ColdResistance),
            Self::Shock => Some(Ability::ShockResistance),
            Self::Poison => Some(Ability::PoisonResistance),
            _ => None,
        }
    }
}

/// A special rule of a weapon or spell. Each comment is the players' help.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Flag {
    /// Passes ethereal bodies and invulnerability, and ends mistform.
    Magic,
    /// Ignores half of protection.
    ArmourPiercing,
    /// Ignores all protection.
    ArmourNegating,
    /// Is taken as it is, with no roll and past most defences.
    True,
    /// Strikes the body from within, past shields and images.
    Internal,
    /// Cannot be dodged or parried as a missile.
    IgnoresShields,
    /// Deals at most 1.
    Capped,
    /// Its dead cannot be revived.
    SlaysSoul,
    /// Its living victims rise for the attacker's side.
    RaisesSlain,
    /// Three blows in four go for the head.
    FavoursHead,
    /// Magic resistance negates it.
    Resisted,
    /// Magic resistance negates it easily.
    EasilyResisted,
    /// Magic resistance negates it, with difficulty.
    HardToResist,
    /// Magic resistance halves it.
    ResistanceHalves,
    /// Three open dice below defence negate it.
    DefenceNegates,
    /// Size or strength can negate it.
    SizeNegates,
    /// Triple damage to undead and demons.
    TripleToUnholy,
    /// Double damage to demons.
    DoubleToDemons,
    /// Double damage to magic beings.
    DoubleToMagicBeings,
    /// Triple damage to units larger than the attacker.
    TripleToLarger,
    /// Double damage to units smaller than the attacker.
    DoubleToSmaller,
    /// Affects only undead and demons.
    OnlyUnholy,
    /// Affects only magic beings.
    OnlyMagicBeings,
    /// Affects only sacred units.
    OnlySacred,
    /// Affects only animals.
    OnlyAnimals,
    /// Affects only the inanimate.
    OnlyInanimate,
    /// Affects only those who cannot breathe under water.
    OnlyAirBreathers,
    /// Affects only enemies.
    OnlyEnemies,
    /// Affects only friends.
    OnlyFriends,
    /// Spares the mindless, ignores images and always finds the head.
    SparesMindless,
    /// Spares the undead.
    SparesUndead,
    /// Spares demons.
    SparesDemons,
    /// Spares the inanimate.
    SparesInanimate,
    /// Spares those who fly or float.
    SparesFliers,
    /// Spares those who keep their sanity in the Void.
    SparesVoidSane,
    /// Spares its user.
    SparesUser,
    /// Can be shot or cast under water.
    WorksUnderWater,
    /// Works only under water.
    OnlyUnderWater,
    /// Adds a quarter more strength in melee.
    TwoHanded,
    /// Part of the body or the mount: no penalty beside other weapons.
    Intrinsic,
    /// Attack +2 against shields; as a missile it cannot be parried.
    Flail,
    /// Its first strike adds damage for size and speed, up to half of strength.
    Charge,
    /// Its first strike adds damage for size and speed, up to all of strength.
    HeavyCharge,
    /// Never repels an attacker.
    CannotRepel,
    /// Cannot be repelled by a longer weapon.
    CannotBeRepelled,
    /// Is used in half of its wielder's attacks.
    HalfTheTime,
    /// A missile that is also shot in melee.
    UsableInMelee,
    /// A missile that is also shot in half of its wielder's melee attacks.
    SometimesInMelee,
    /// Its area runs in a line from the attacker to the target.
    Beam,
    /// Its wielder's penetration makes it harder to resist.
    Penetrating,
    /// A breath, a gaze or a touch: no bless or spell adds flames or thunder to it, and no item takes its place.
    Natural,
    /// No bless sets it aflame.
    Icy,
    /// Can rust.
    Iron,
    /// Cannot be used under a crown.
    NeedsHorns,
}

members!(DamageKind, Flag);
