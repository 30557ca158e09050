//! Why a command is turned down. `text::refusals` has the words.

mod diplomacy;
mod economy;
mod magic;
mod military;
mod religion;
mod setup;

pub use diplomacy::DiplomacyRefusal;
pub use economy::{EconomyRefusal, GiftRefusal, RecruitRefusal};
pub use magic::{RitualRefusal, Shortfall};
pub use military::{ArmyRefusal, MarchRefusal, MilitaryRefusal};
pub use religion::{DesignRefusal, ReligionRefusal};
pub use setup::SetupRefusal;

/// Why something cannot be done, by the family of rules that says so.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Command(#[from] CommandRefusal),
    #[error(transparent)]
    Economy(#[from] EconomyRefusal),
    #[error(transparent)]
    Recruit(#[from] RecruitRefusal),
    #[error(transparent)]
    Gift(#[from] GiftRefusal),
    #[error(transparent)]
    Army(#[from] ArmyRefusal),
    #[error(transparent)]
    March(#[from] MarchRefusal),
    #[error(transparent)]
    Military(#[from] MilitaryRefusal),
    #[error(transparent)]
    Ritual(#[from] RitualRefusal),
    #[error(transparent)]
    Religion(#[from] ReligionRefusal),
    #[error(transparent)]
    Diplomacy(#[from] DiplomacyRefusal),
    #[error(transparent)]
    Design(#[from] DesignRefusal),
    #[error(transparent)]
    Setup(#[from] SetupRefusal),
}

impl Refusal {
    pub fn unless(holds: bool, why: impl Into<Self>) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(why.into()) }
    }
}

/// Why a ruler cannot command just now, or cannot command that commander.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandRefusal {
    Resolving,
    TurnEnded,
    Raving,
    NotYourCommander,
}
