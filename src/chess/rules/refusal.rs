//! Why a move is not allowed: one variant a rule, each with a sentence for the player.

use crate::chess::board::{MarkKind, Status};
use crate::chess::units::Action;
use crate::chess::{MAX_MOVES, Side, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("The game is over.")]
    GameOver,
    #[error("A game can have at most {MAX_MOVES} moves.")]
    GameTooLong,
    #[error("A side can pass only when it has no legal action.")]
    MustAct,
    #[error("There is no unit on {0}.")]
    NoUnit(Square),
    #[error("It is {0}'s turn.")]
    NotYourTurn(Side),
    #[error("That square is not on the unit's move map.")]
    OutOfReach,
    #[error("{} works by itself, and cannot be chosen.", .0.label())]
    NotChosen(Action),
    #[error("A frozen or petrified unit cannot act.")]
    Held,
    #[error("It neither moves nor attacks until its side has lost a unit.")]
    WaitsForFirstLoss,
    #[error("Only a unit that has not yet moved can go there.")]
    HasMoved,
    #[error("Another unit stands in the way.")]
    Blocked,
    #[error("{} needs a unit to act on, and that square is empty.", .0.label())]
    NotOnEmpty(Action),
    #[error("{} does not work on a square that holds an ally.", .0.label())]
    NotOnAlly(Action),
    #[error("{} does not work on a square that holds an enemy.", .0.label())]
    NotOnEnemy(Action),
    #[error("White cannot attack or target an enemy on the first ply.")]
    FirstPly,
    #[error("The target is immune to magic.")]
    MagicImmune,
    #[error("The target is immune to ranged actions.")]
    RangedImmune,
    #[error("The target is immune to triggers.")]
    TriggerImmune,
    #[error("That unit cannot be moved by others.")]
    DisplacementImmune,
    #[error("The target cannot be {0}.")]
    StatusImmune(Status),
    #[error("Minions cannot target that unit.")]
    MinionProof,
    #[error("An enchanted unit cannot target a King.")]
    EnchantedActor,
    #[error("An enchanted unit cannot be attacked in melee.")]
    EnchantedTarget,
    #[error("It cannot attack until {0} full moves are complete.")]
    TooEarly(u16),
    #[error("It does not attack a unit of lower value than its own.")]
    LowerValue,
    #[error("It attacks only within its own half of the board.")]
    EnemyHalf,
    #[error("It cannot target a petrified unit.")]
    PetrifiedTarget,
    #[error("The target must be a minion.")]
    NotMinion,
    #[error("The King castles only with a champion.")]
    NotChampion,
    #[error("Of its allies, it can raise only a Skeleton below the highest tier.")]
    NotSkeleton,
    #[error("A leap needs an empty square right behind its victim.")]
    NoLanding,
    #[error("The target has no room to move that way.")]
    NoRoom,
    #[error("The target is already {0} for at least as long.")]
    AlreadyAfflicted(Status),
    #[error("The action would change nothing.")]
    NoChange,
    #[error("That square already has a {0} mark.")]
    AlreadyMarked(MarkKind),
    #[error("No fallen champion costs at most twice this unit's value.")]
    NobodyToRevive,
    #[error("Its side has no King to call.")]
    NoKing,
    #[error("Its anchor is off the board.")]
    NoAnchor,
    #[error("Its anchor is occupied.")]
    AnchorOccupied,
    #[error("There is no unit on its anchor.")]
    AnchorEmpty,
    #[error("The target shares no rank, file or diagonal with the anchor.")]
    OffAnchorLine,
}
