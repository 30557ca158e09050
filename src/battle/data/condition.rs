//! What can befall a unit: conditions, which pass, and afflictions, which stay.

use serde::{Deserialize, Serialize};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::set::{Set, members};

/// A state that ends with the battle at the latest. Each comment is the players' help.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
pub enum Condition {
    /// Runs for its own edge, with defence -4, and never rallies.
    Routing,
    /// Mindless and leaderless: stands still, and may fall apart each round.
    Dissolving,
    /// Helpless until its fatigue is below 100.
    Unconscious,
    /// Attacks the closest enemy and never routs, but tires.
    Berserk,
    /// Has its god's bless.
    Blessed,
    /// Preparing a spell, which a wound may interrupt.
    Casting,
    /// Acts ten times as fast as the world around it.
    OutOfTime,
    /// Loses a tenth of the poison in it as hit points each round.
    Poisoned,
    /// Takes fire damage each round until the flames go out.
    Burning,
    /// Attack and defence -3, half speed, and tires each round until it thaws.
    Frozen,
    /// Loses hit points and tires each round until the wound closes.
    Bleeding,
    /// Helpless for a round, with a quarter of its defence.
    Stunned,
    /// Helpless, with no defence.
    Paralysed,
    /// Helpless, with no defence, until it is hurt or wakes.
    Asleep,
    /// Helpless stone for a few rounds; then it must resist or die.
    Petrified,
    /// Helpless in ice, which protects and chills it, until it breaks out.
    Encased,
    /// Helpless, with a quarter of its defence, until strength + roll beats 22.
    Webbed,
    /// Helpless, with a quarter of its defence, until strength + roll beats 20.
    Netted,
    /// Helpless in vines, with a quarter of its defence, until strength + roll beats 19 or so.
    Entangled,
    /// Helpless, with a quarter of its defence, until strength + roll beats 23.
    EarthGripped,
    /// Helpless, with a quarter of its defence, until morale + roll beats 21. Breaking out burns.
    FireBound,
    /// Helpless, with a quarter of its defence, until magic resistance + roll beats 20.
    Fettered,
    /// Attack and defence -2 and half speed, until strength + roll beats 22.
    Slimed,
    /// Acts half as fast, with attack and defence -2.
    Slowed,
    /// Half the time it strikes a random square beside it, friend or foe.
    Enraged,
    /// Idles 30% of the time, and strikes at random 20%.
    Confused,
    /// Ages five years a round, and past its span loses a hit point each round.
    Decaying,
    /// Loses 1 or 2 hit points and tires each round.
    Plagued,
    /// Takes 1 damage a round until it passes; the undead take 2, to the end.
    Festering,
    /// Gains 2d8 fatigue each round until magic resistance + roll beats 22.
    Desiccated,
    /// Speed -25% and encumbrance +3, and every step tires it.
    StoneCursed,
    /// Luck and twist fate fail it.
    LuckCursed,
    /// Its iron armour and weapons may be damaged by any hit.
    Rusty,
    /// Its armour protects a fifth less.
    ArmourDamaged,
    /// Its iron weapons deal 2 less damage, or 1 if blunt.
    WeaponDamaged,
    /// Its shield protects a fifth less.
    ShieldDamaged,
    /// Its shield protects half as much.
    ShieldBroken,
}

impl Condition {
    /// The bonds and the daze that leave a unit a quarter of its defence.
    pub const HELD: [Self; 7] = [
        Self::Webbed,
        Self::Netted,
        Self::Entangled,
        Self::EarthGripped,
        Self::FireBound,
        Self::Fettered,
        Self::Stunned,
    ];
    /// The states that leave a unit no defence at all.
    pub const DEFENCELESS: [Self; 5] = [
        Self::Unconscious,
        Self::Paralysed,
        Self::Asleep,
        Self::Petrified,
        Self::Encased,
    ];

    /// Those in which a unit can do nothing.
    #[inline]
    pub fn helpless() -> Set<Self> {
        Set::from(Self::HELD).union(Self::DEFENCELESS)
    }
}

/// A lasting injury. Each comment is the players' help.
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
pub enum Affliction {
    /// Attack and defence -2, precision -3; blind when no eye is left.
    LostEye,
    /// Attack, defence and precision -9.
    Blind,
    /// Leadership -75%, and magic levels halved.
    Mute,
    /// No magic and no leadership; magic resistance -5.
    Feebleminded,
    /// Idles one action in four.
    Dementia,
    /// One head fewer; death, if it was the last.
    LostHead,
    /// Encumbrance +5, strength -1.
    ChestWound,
    /// Maximum hit points -20%.
    NeverHealingWound,
    /// Will waste away after the battle.
    Diseased,
    /// Strength -4.
    Weakened,
    /// Loses its shield, or else a weapon.
    LostArm,
    /// Half speed; attack and defence -1.
    Limp,
    /// Speed 2; attack and defence -4.
    Crippled,
    /// Morale -5.
    BattleFright,
    /// Each wound is 15% likelier to afflict it.
    Cursed,
    /// Size -1, hit points -30%, strength -3 and defence +1.
    Shrunk,
}

impl Affliction {
    /// The two grades of those that a wound or a sickness can bring.
    pub const MINOR: [Self; 7] = [
        Self::LostEye,
        Self::Mute,
        Self::ChestWound,
        Self::NeverHealingWound,
        Self::Weakened,
        Self::Limp,
        Self::BattleFright,
    ];
    pub const MAJOR: [Self; 6] = [
        Self::Blind,
        Self::Feebleminded,
        Self::Dementia,
        Self::Diseased,
        Self::LostArm,
        Self::Crippled,
    ];

    /// Whether a unit can suffer it more than once.
    pub fn repeats(self) -> bool {
        matches!(self, Self::LostEye | Self::LostArm | Self::LostHead)
    }
}

members!(Condition, Affliction);
