//! Refusals of envoys, in words.

use std::fmt;

use crate::campaign::refusal::DiplomacyRefusal;

impl fmt::Display for DiplomacyRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchRival => {
                f.write_str("Treaties are made with rivals who are still in the war.")
            }
            Self::NotSpeaker(nation) => write!(f, "{nation} makes the treaties for your team."),
            Self::Siege => {
                f.write_str("No treaty can be made while one of you besieges the other.")
            }
            Self::PactStands => f.write_str("You already have a pact."),
            Self::NoOffer => f.write_str("That realm has offered you nothing."),
            Self::NoOpenPact => f.write_str("Only a pact that has no end yet needs notice."),
            Self::NoTreaty => f.write_str("You have no treaty with that realm."),
            Self::NoEnvoy => f.write_str("You have sent that realm no envoy this month."),
            Self::CannotLeave => f.write_str("You do not rule that realm."),
        }
    }
}
