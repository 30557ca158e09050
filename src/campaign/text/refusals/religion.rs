//! Refusals of priests' orders and gods' designs, in words.

use std::fmt;

use crate::campaign::refusal::{DesignRefusal, ReligionRefusal};

impl fmt::Display for ReligionRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PreacherNotPriest => f.write_str("Only a priest can preach."),
            Self::CallerNotPriest => f.write_str("Only a priest can call a god back."),
            Self::NoDeadGod => f.write_str("No god of yours waits to be called back."),
            Self::NotPlagueDoctor => f.write_str("Only a plague doctor can spread plague."),
            Self::NotMad => f.write_str("Only the mad do that."),
            Self::NoThrone => f.write_str("There is no throne here."),
            Self::CannotClaim => {
                f.write_str("Only a god, a disciple or a priest of level 3 can claim a throne.")
            }
            Self::ThroneNotHeld => f.write_str("The province and its fort must be taken first."),
            Self::ThroneClaimed => f.write_str("The throne is already claimed."),
            Self::GodAsProphet => f.write_str("A god cannot be its own prophet."),
            Self::MindlessProphet => f.write_str("A prophet needs a mind."),
            Self::MercenaryProphet => f.write_str("A mercenary's faith is not for hire."),
            Self::HasDisciples => f.write_str("A god with disciples has no prophets."),
            Self::HasProphet => f.write_str("The realm already has a prophet."),
        }
    }
}

impl fmt::Display for DesignRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadName { max } => write!(f, "A god needs a name of 1 to {max} letters."),
            Self::NoSuchForm { nation, form } => {
                write!(f, "{nation} has no god of the form \"{form}\".")
            }
            Self::Overspent { points } => write!(f, "The design costs {points} points too many."),
            Self::HolyBought => f.write_str("Holy levels cannot be bought."),
            Self::ScaleOutOfRange => f.write_str("A scale goes at most 3 steps either way."),
            Self::PathOutOfRange { path, min, max } => {
                write!(f, "{path} must be from {min} to {max} in this form.")
            }
            Self::DominionOutOfRange { min, max } => {
                write!(f, "Dominion must be from {min} to {max} in this form.")
            }
            Self::NoSuchBlessing(name) => write!(f, "There is no blessing called \"{name}\"."),
            Self::BlessTooDear { path, min_level } => write!(
                f,
                "The bless needs more {path}. A path gives a point a level, once it reaches \
                 {min_level}."
            ),
        }
    }
}
