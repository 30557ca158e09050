//! The details that events carry.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Score;
use super::stored::by_name;
use crate::battle::magic::SpellId;
use crate::battle::{
    Ability, Condition, DamageKind, Effect, Id, Origin, ProfileId, Side, SquadId, Square, Stage,
    Tick, Unit, UnitId, Weapon,
};
use crate::set::Set;

/// What a blow, or fatigue, came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HarmSource {
    Weapon(Id<Weapon>),
    Spell(SpellId),
    Ability(#[serde(with = "by_name")] Ability),
    Condition(Condition),
    /// Fatigue beyond 200.
    Exhaustion,
    TurnLimit,
    /// It fled from an assassin or a falling fort.
    NoEscape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    pub by: Option<UnitId>,
    pub source: HarmSource,
}

/// An army at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArmyStrength {
    pub units: u32,
    /// Its hit points as the rout rule counts them, and what they are measured against.
    pub strength: i64,
    pub reference: i64,
    /// The mean over its units, counting none above 30 and those who rout as 0.
    pub morale_tenths: i32,
}

impl ArmyStrength {
    /// The share of its reference at which a whole army routs.
    pub const ROUT_PERCENT: i64 = 25;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub unit: UnitId,
    pub kind: Id<Unit>,
    pub profile: ProfileId,
    pub side: Side,
    pub squad: SquadId,
    pub commander: bool,
    pub origin: Origin,
    pub square: Square,
    pub hp: i16,
    /// Who called it up.
    pub by: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveKind {
    Walk,
    Pushed,
    /// It leaves the ground for `to`, and will land as near to it as there is room.
    Fly,
    Land,
    Blink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hit {
    Miss,
    Shield,
    Clean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Location {
    Head,
    Body,
    Arm,
    Leg,
}

/// A melee hit roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strike {
    pub attacker: UnitId,
    pub target: UnitId,
    pub weapon: Id<Weapon>,
    /// The attacker's and the target's.
    pub profiles: [ProfileId; 2],
    pub attack: Score,
    pub defence: Score,
    pub parry: i32,
    pub hit: Hit,
}

/// A projectile on its way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub by: UnitId,
    pub source: HarmSource,
    pub kinds: Set<DamageKind>,
    pub from: Square,
    pub aim: Square,
    pub to: Square,
    pub launched: Tick,
    pub lands: Tick,
    pub precision: i32,
    /// The d100 that spoils six shots in a hundred, and the steps by which it strayed. It is 0 for a
    /// spell that scatters by itself, whatever the precision.
    pub fumble_roll: u8,
    pub strays: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissileRoll {
    pub cause: Cause,
    pub target: UnitId,
    pub attack: Score,
    pub dodge: Score,
    pub parry: i32,
    pub behind_wall: bool,
    pub hit: Hit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    pub by: Option<UnitId>,
    pub source: HarmSource,
    pub kinds: Set<DamageKind>,
    pub squares: Vec<Square>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cloud {
    pub source: HarmSource,
    pub kinds: Set<DamageKind>,
    pub squares: Vec<Square>,
    pub until: Tick,
}

/// A contest that `unit` must win, other than a hit roll or a squad's morale check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub unit: UnitId,
    pub other: Option<UnitId>,
    #[serde(rename = "trial")]
    pub kind: ContestKind,
    pub own: Score,
    pub against: Score,
    pub passed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ContestKind {
    /// To get a longer weapon in first.
    Repel,
    /// To strike all the same, after being repelled.
    PressOn,
    Awe,
    Resist,
    /// To evade by defence alone.
    Evade,
    ShrugOff,
    Escape(Condition),
    GoBerserk,
    /// To keep a piece of armour whole.
    KeepArmour,
}

impl ContestKind {
    pub fn wins_ties(self) -> bool {
        matches!(self, Self::Repel | Self::Awe | Self::KeepArmour)
    }
}

/// What a d100 is rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chance {
    /// That the ability works.
    Ability(#[serde(with = "by_name")] Ability),
    Suffer(Condition),
    Recover(Condition),
    Affliction,
    MistformEnds,
    TooLarge,
    Idle,
    StrikeWildly,
    Dissolve,
    TakeShape,
    LostInStorm,
    /// That it comes to the battle with an affliction.
    OldInjury,
}

/// A damage roll, and what the pipeline made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wound {
    pub cause: Cause,
    pub target: UnitId,
    pub effect: Effect,
    pub location: Option<Location>,
    /// The target's.
    pub profile: ProfileId,
    pub damage: Score,
    pub protection: Score,
    /// Each thing that changed the amount after the roll, with the amount that it left.
    pub changes: Vec<(WoundChange, i32)>,
    pub dealt: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WoundChange {
    Kind(DamageKind),
    Ability(#[serde(with = "by_name")] Ability),
    Capped,
    ResistedByHalf,
    TooLargeToPoison,
    Overwhelming,
    Stage(#[serde(with = "by_name")] Stage),
}

/// Hit points are lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hurt {
    pub unit: UnitId,
    pub by: Option<UnitId>,
    pub source: HarmSource,
    pub kinds: Set<DamageKind>,
    pub amount: i32,
    /// What is left.
    pub hp: i16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoonChange {
    pub unit: UnitId,
    pub name: String,
    pub gained: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoraleCheck {
    pub squad: SquadId,
    pub trigger: MoraleTrigger,
    pub alive: u32,
    pub started: u32,
    pub morale: Score,
    pub against: Score,
}

/// Why a squad checks its morale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoraleTrigger {
    HeavyLosses,
    FewLeft,
    ArmyAtHalf,
    Fear,
    /// A commander was wounded or frightened.
    Troubled,
}

/// A squad turns to flee, or with no `squad` the whole army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rout {
    pub side: Side,
    pub squad: Option<SquadId>,
    pub cause: RoutCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoutCause {
    Morale {
        trigger: MoraleTrigger,
        total: i32,
        against: i32,
    },
    Ordered,
    /// No commander of its kind is left.
    Unled,
    ArmyBroken {
        strength: i64,
        reference: i64,
    },
    NoCommander,
    TurnLimit,
}
