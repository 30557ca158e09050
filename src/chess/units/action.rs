//! What a square of a move map can do, and the numbers that go with it.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumIter, FromRepr};

/// The names are those of the unit files.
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
    EnumCount,
    EnumIter,
    FromRepr,
)]
#[repr(u8)]
pub enum Action {
    // Moving and melee
    Move,
    MoveFromStart,
    Teleport,
    TeleportFromStart,
    TeleportSwap,
    Attack,
    MoveAttack,
    ArmorMoveAttack,
    JumpAttack,
    JumpAttackOnly,
    JumpAttackMinion,
    JumpAttackSwap,
    PathAttackStraight,
    PathAttackDiagonal,
    LeapAttack,
    Rush,
    // Ranged
    RangedDestroy,
    Petrify,
    RangedPush,
    Compel,
    SplitTwins,
    Void,
    // Magic
    MagicDestroy,
    Poison,
    Freeze,
    Splash,
    MagicPush,
    FreezeStrike,
    PillarOrPetrify,
    Enchant,
    CharmMinion,
    Nullify,
    PlantSapling,
    MakeGhost,
    Necromancy,
    CopyEnemy,
    SummonSkeleton,
    ReviveChampion,
    CallKing,
    BringToAnchor,
    DragToAnchor,
    MarkThunder,
    MarkMeteor,
    MarkButterfly,
    // Special actions and markers
    SendFromAnchor,
    BatFlight,
    Castle,
    Anchor,
    Spikes,
    // Triggers
    AutoAttack,
    AutoPull,
    AutoCure,
    GuardSwap,
    SpawnSlime,
    ReviveSelf,
    DeathFreezeMinions,
    /// A leftover of the original game, which is never legal.
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionKind {
    Move,
    Melee,
    Ranged,
    Magic,
    Special,
    /// Fires by itself.
    Trigger,
    /// Only labels a square.
    Marker,
    Unused,
}

/// What may stand on the chosen square.
const EMPTY: u8 = 1;
const ALLY: u8 = 2;
const ENEMY: u8 = 4;

#[derive(Clone, Copy)]
struct Spec {
    label: &'static str,
    kind: ActionKind,
    aims: u8,
    needs_line: bool,
    pay: u8,
    turns: u8,
    distance: u8,
}

const fn spec(label: &'static str, kind: ActionKind, aims: u8) -> Spec {
    Spec {
        label,
        kind,
        aims,
        needs_line: false,
        pay: 0,
        turns: 0,
        distance: 0,
    }
}

impl Spec {
    const fn line(self) -> Self {
        Self {
            needs_line: true,
            ..self
        }
    }

    const fn pay(self, pay: u8) -> Self {
        Self { pay, ..self }
    }

    const fn turns(self, turns: u8) -> Self {
        Self { turns, ..self }
    }

    const fn distance(self, distance: u8) -> Self {
        Self { distance, ..self }
    }
}

static SPECS: [Spec; Action::COUNT] = {
    let mut specs = [Action::Unused.define(); Action::COUNT];
    let mut index = 0;
    while let Some(action) = Action::from_repr(index) {
        specs[index as usize] = action.define();
        index += 1;
    }
    specs
};

impl Action {
    #[rustfmt::skip]
    const fn define(self) -> Spec {
        use ActionKind as K;
        match self {
            Self::Move => spec("Move", K::Move, EMPTY).line(),
            Self::MoveFromStart => spec("Opening move", K::Move, EMPTY).line(),
            Self::Teleport => spec("Teleport", K::Move, EMPTY),
            Self::TeleportFromStart => spec("Opening teleport", K::Move, EMPTY),
            Self::TeleportSwap => spec("Teleport or swap", K::Move, EMPTY | ALLY),
            Self::Attack => spec("Attack", K::Melee, ENEMY).line(),
            Self::MoveAttack => spec("Move or attack", K::Melee, EMPTY | ENEMY).line(),
            Self::ArmorMoveAttack => spec("Armour", K::Melee, EMPTY | ENEMY).line(),
            Self::JumpAttack => spec("Jump or attack", K::Melee, EMPTY | ENEMY),
            Self::JumpAttackOnly => spec("Jump attack", K::Melee, ENEMY),
            Self::JumpAttackMinion => spec("Jump on a minion", K::Melee, ENEMY),
            Self::JumpAttackSwap => spec("Jump, attack or swap", K::Melee, EMPTY | ALLY | ENEMY),
            Self::PathAttackStraight => spec("Bent attack, then straight", K::Melee, ENEMY).line(),
            Self::PathAttackDiagonal => spec("Bent attack, then diagonal", K::Melee, ENEMY).line(),
            Self::LeapAttack => spec("Leap attack", K::Melee, EMPTY | ENEMY),
            Self::Rush => spec("Rush", K::Melee, ENEMY).line().distance(3),
            Self::RangedDestroy => spec("Ranged destroy", K::Ranged, ENEMY).line(),
            Self::Petrify => spec("Petrify", K::Ranged, ENEMY).line().turns(5),
            Self::RangedPush => spec("Ranged push", K::Ranged, ALLY | ENEMY).line().pay(1).distance(3),
            Self::Compel => spec("Compel", K::Ranged, ENEMY).line().turns(3),
            Self::SplitTwins => spec("Split into twins", K::Ranged, EMPTY).line().pay(4),
            Self::Void => spec("Void", K::Ranged, ENEMY).line().pay(2),
            Self::MagicDestroy => spec("Magic destroy", K::Magic, ENEMY),
            Self::Poison => spec("Poison", K::Magic, ENEMY).turns(3),
            Self::Freeze => spec("Freeze", K::Magic, ENEMY).turns(3),
            Self::Splash => spec("Splash", K::Magic, ENEMY).turns(2).distance(1),
            Self::MagicPush => spec("Magic push", K::Magic, ALLY | ENEMY).pay(1).distance(3),
            Self::FreezeStrike => spec("Freeze strike", K::Magic, ENEMY).turns(3),
            Self::PillarOrPetrify => spec("Pillar or petrify", K::Magic, EMPTY | ENEMY).pay(1).turns(4),
            Self::Enchant => spec("Enchant", K::Magic, ALLY).turns(2),
            Self::CharmMinion => spec("Charm a minion", K::Magic, ENEMY),
            Self::Nullify => spec("Nullify", K::Magic, ENEMY),
            Self::PlantSapling => spec("Plant a Sapling", K::Magic, EMPTY | ENEMY).pay(1),
            Self::MakeGhost => spec("Make a Ghost", K::Magic, ENEMY).pay(1),
            Self::Necromancy => spec("Necromancy", K::Magic, ALLY | ENEMY).pay(2),
            Self::CopyEnemy => spec("Copy an enemy", K::Magic, ENEMY),
            Self::SummonSkeleton => spec("Summon a Skeleton", K::Magic, EMPTY).pay(4),
            Self::ReviveChampion => spec("Revive a champion", K::Magic, EMPTY),
            Self::CallKing => spec("Call the King", K::Magic, EMPTY),
            Self::BringToAnchor => spec("Bring to the anchor", K::Magic, ALLY | ENEMY),
            Self::DragToAnchor => spec("Drag to the anchor", K::Magic, ALLY | ENEMY).pay(1),
            Self::MarkThunder => spec("Thunder mark", K::Magic, EMPTY | ALLY | ENEMY).pay(1),
            Self::MarkMeteor => spec("Meteor mark", K::Magic, EMPTY | ALLY | ENEMY).pay(2),
            Self::MarkButterfly => spec("Butterfly mark", K::Magic, EMPTY | ALLY | ENEMY).turns(2),
            Self::SendFromAnchor => spec("Send from the anchor", K::Special, EMPTY),
            Self::BatFlight => spec("Bat flight", K::Special, EMPTY),
            Self::Castle => spec("Castle", K::Special, ALLY).line(),
            Self::Anchor => spec("Anchor", K::Marker, 0),
            Self::Spikes => spec("Spikes", K::Marker, 0),
            Self::AutoAttack => spec("Automatic attack", K::Trigger, ENEMY).line(),
            Self::AutoPull => spec("Automatic pull", K::Trigger, ENEMY).line(),
            Self::AutoCure => spec("Automatic cure", K::Trigger, ALLY).pay(1),
            Self::GuardSwap => spec("Guard swap", K::Trigger, ALLY),
            Self::SpawnSlime => spec("Spawn a Slime", K::Trigger, EMPTY),
            Self::ReviveSelf => spec("Second life", K::Trigger, EMPTY),
            Self::DeathFreezeMinions => spec("Freeze minions on death", K::Trigger, ENEMY).turns(3),
            Self::Unused => spec("Unused", K::Unused, 0),
        }
    }

    fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }

    pub fn label(self) -> &'static str {
        self.spec().label
    }

    pub fn kind(self) -> ActionKind {
        self.spec().kind
    }

    /// Whether the squares on the way must be clear.
    pub fn needs_line(self) -> bool {
        self.spec().needs_line
    }

    /// The morale that each use costs.
    pub fn pay(self) -> i32 {
        self.spec().pay.into()
    }

    /// How long the status or enchant that it gives lasts.
    pub fn turns(self) -> u8 {
        self.spec().turns
    }

    /// How far it pushes.
    pub fn distance(self) -> u8 {
        self.spec().distance
    }

    pub fn works_on_empty(self) -> bool {
        self.spec().aims & EMPTY != 0
    }

    pub fn works_on_ally(self) -> bool {
        self.spec().aims & ALLY != 0
    }

    pub fn works_on_enemy(self) -> bool {
        self.spec().aims & ENEMY != 0
    }

    /// Whether a player can choose it.
    pub fn is_chosen(self) -> bool {
        !matches!(
            self.kind(),
            ActionKind::Trigger | ActionKind::Marker | ActionKind::Unused
        )
    }

    /// Whether, used on an enemy, it is a melee attack.
    pub fn is_melee(self) -> bool {
        self.kind() == ActionKind::Melee || self == Self::AutoAttack
    }

    pub fn is_destroy(self) -> bool {
        matches!(self, Self::RangedDestroy | Self::MagicDestroy)
    }

    /// The attacks that need a line are the ones that armour stops, except for the rush.
    pub fn is_stopped_by_armour(self) -> bool {
        self.is_melee() && self.needs_line() && self != Self::Rush
    }

    /// Whether its line is bent.
    pub fn follows_path(self) -> bool {
        matches!(self, Self::PathAttackStraight | Self::PathAttackDiagonal)
    }
}
