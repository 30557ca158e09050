//! Why a priest's order or a god's design is refused.

use crate::battle::magic::Path;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReligionRefusal {
    PreacherNotPriest,
    CallerNotPriest,
    NoDeadGod,
    NotPlagueDoctor,
    NotMad,
    NoThrone,
    CannotClaim,
    ThroneNotHeld,
    ThroneClaimed,
    GodAsProphet,
    MindlessProphet,
    MercenaryProphet,
    HasDisciples,
    HasProphet,
}

/// About the design of a god.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DesignRefusal {
    BadName { max: usize },
    NoSuchForm { nation: String, form: String },
    Overspent { points: i32 },
    HolyBought,
    ScaleOutOfRange,
    PathOutOfRange { path: Path, min: u8, max: u8 },
    DominionOutOfRange { min: i32, max: i32 },
    NoSuchBlessing(String),
    BlessTooDear { path: Path, min_level: u8 },
}
