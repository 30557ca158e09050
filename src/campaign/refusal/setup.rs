//! Why a game cannot start as it is set up.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupRefusal {
    UnknownRuler,
    /// A name that the rules lack, in words that suggest the nearest.
    Unknown(String),
    RealmCount {
        min: usize,
        max: usize,
    },
    NoFirstArmy {
        nation: String,
    },
    NationTwice {
        nation: String,
    },
    TeamZero,
    OneTeam,
    NeedsOneGod {
        team: u8,
    },
    IndependentsOutOfRange,
    NotAHumansGod,
    UnknownFormOrBlessing,
    GodOutOfRange,
    UnnamedHuman,
}
