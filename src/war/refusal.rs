//! Why the table will not do what it was asked. A refusal changes nothing.

use super::gm::{Currency, GmRule, Policy};
use super::pool::MIN_ATTACK;
use super::roster::MAX_ARMIES;
use super::{Die, Role, Term};
use crate::files::SaveError;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The {} has no army yet.", .0.id())]
    NoArmy(Role),
    #[error("The {} is defeated: its size is 0.", .0.id())]
    Defeated(Role),
    #[error("The {} has {dice} Total dice, over its class's ceiling of {ceiling}. Split or reduce it.", .role.id())]
    OverCeiling { role: Role, dice: u32, ceiling: u32 },
    #[error(
        "In Compare the attacker must roll at least {MIN_ATTACK} dice, and it has {0}. Switch to Quick, or swap the sides."
    )]
    TooFewDice(u32),
    #[error("The {} rolls {needed} dice, but {given} values were typed.", .role.id())]
    TypedCount {
        role: Role,
        needed: u32,
        given: usize,
    },
    #[error("The {}'s die number {place} is a {die}, which cannot show {value}.", .role.id())]
    TypedValue {
        role: Role,
        place: usize,
        die: Die,
        value: u8,
    },
    #[error("\"{0}\" is not a face of a die. Type what each die shows, as in 6 2 4.")]
    NotAFace(String),
    #[error("The weather is locked, so the turn cannot advance. Unlock it under Options.")]
    WeatherLocked,
    #[error("It needs a name.")]
    NoName,
    #[error("The name \"{0}\" is taken.")]
    NameTaken(String),
    #[error("A war holds at most {MAX_ARMIES} armies.")]
    TooManyArmies,
    #[error("That is no longer there.")]
    Gone,
    #[error("Armies still have this class.")]
    ClassInUse,
    #[error("Only rounds that were fought at this table can be taken back.")]
    Imported,
    #[error("The rule \"{0}\" is switched off under Campaign.")]
    RuleOff(GmRule),
    #[error("That costs {needed} {currency}, and there is only {held}.")]
    TooPoor {
        needed: u64,
        held: u64,
        currency: Currency,
    },
    #[error("{0} forbids it.")]
    Forbidden(Policy),
    #[error("Roll for survivors first.")]
    NoSurvivorsRoll,
    #[error("Nobody retreats from this attacker.")]
    MercilessAttacker,
    #[error("The battle is over.")]
    BattleOver,
    #[error("The defender may try to retreat once after each round.")]
    NoRetreatRoll,
    #[error("Each part needs some size and at least one die.")]
    PartTooSmall,
    #[error("It has no medal to trade.")]
    NoMedal,
    #[error("An enemy's doctrines are not paid from your treasury.")]
    EnemyDoctrine,
    #[error("It has that doctrine already.")]
    HasDoctrine,
    #[error("Its class cannot take that doctrine.")]
    IneligibleDoctrine,
    #[error("No faction is an enemy yet.")]
    NoEnemyFaction,
    #[error(
        "Cannot read \"{0}\". Write dice as in 2d6+3, d20 or 4d6kh3, with up to 100 dice a term."
    )]
    Formula(String),
    #[error("Nothing was changed, because no backup could be made. {0}")]
    NoBackup(SaveError),
    #[error(transparent)]
    NotSaved(SaveError),
}
