//! Refusals of a game's set-up, in words.

use std::fmt;

use crate::campaign::refusal::SetupRefusal;

impl fmt::Display for SetupRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownRuler => f.write_str("no ruler has that name"),
            Self::Unknown(words) => f.write_str(words),
            Self::RealmCount { min, max } if min == max => {
                write!(f, "This map takes {max} realms.")
            }
            Self::RealmCount { min, max } => {
                write!(f, "This map takes from {min} to {max} realms.")
            }
            Self::NoFirstArmy { nation } => {
                write!(f, "{nation} has no first army, so it cannot be played.")
            }
            Self::NationTwice { nation } => write!(f, "Two realms cannot both be {nation}."),
            Self::TeamZero => f.write_str("Teams are numbered from 1."),
            Self::OneTeam => f.write_str("A war needs at least two teams."),
            Self::NeedsOneGod { team } => write!(
                f,
                "Team {team} needs exactly one god, with any others as its disciples."
            ),
            Self::IndependentsOutOfRange => {
                f.write_str("The strength of the independents is out of range.")
            }
            Self::NotAHumansGod => f.write_str("The god being designed is no human's."),
            Self::UnknownFormOrBlessing => {
                f.write_str("The god has a form or a blessing that is unknown.")
            }
            Self::GodOutOfRange => {
                f.write_str("The god's magic, dominion or scales are out of range.")
            }
            Self::UnnamedHuman => f.write_str("Each human needs a name."),
        }
    }
}
