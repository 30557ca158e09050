//! Refusals of gold, gems, buildings, recruits and gifts, in words.

use std::fmt;

use crate::campaign::refusal::{EconomyRefusal, GiftRefusal, RecruitRefusal};
use crate::campaign::text::amounts::gems;
use crate::campaign::text::phrases::when;

impl fmt::Display for EconomyRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSlavesAtSea => f.write_str("There are no blood slaves under the sea."),
            Self::AllysPeople => f.write_str("An ally's people are not your prey."),
            Self::NobodyLivesHere => f.write_str("Nobody lives here."),
            Self::BuilderNotSacred => f.write_str("Only a sacred commander can build a temple."),
            Self::BuilderNotMage => f.write_str("Only a mage can build a laboratory."),
            Self::NotYourBuildings => f.write_str("The buildings here are not yours."),
            Self::FortHalfMelted => f.write_str("A half melted fort must be demolished first."),
            Self::NoGreaterFort => f.write_str("No fort is greater than this one."),
            Self::BuiltAlready(building) => {
                write!(f, "There is a {} here already.", building.noun())
            }
            Self::NoSuchBuilding(building) => write!(f, "There is no {} here.", building.noun()),
            Self::MilitiaUnderSiege => f.write_str("No militia can be raised during a siege."),
            Self::NotYourProvince => f.write_str("That province is not yours."),
            Self::TooMuchDefence => f.write_str("Province defence is at most 100."),
            Self::DefenceNotNew => {
                f.write_str("Only the levels bought this month can be given up.")
            }
            Self::NeedsPath(path, level) => write!(f, "It takes a mage of {path} {level}."),
            Self::NeedsConstruction(level) => write!(f, "It takes Construction {level}."),
            Self::UnknownRecipe => f.write_str("Nobody knows how to forge that."),
            Self::TooFewGems {
                path,
                cost,
                held,
                pledged,
            } => write!(
                f,
                "That takes {}, and you have {held}{}.",
                gems(*path, *cost),
                when(
                    *pledged != 0,
                    format_args!(", of which other orders need {pledged}")
                )
            ),
            Self::HolyEmpowerment => f.write_str("No gem buys holiness."),
            Self::FullyEmpowered => f.write_str("Empowerment ends at level 10."),
            Self::Besieged => f.write_str("That province is under siege."),
            Self::BandCannotBreathe => f.write_str("The band could not breathe there."),
            Self::NotForHire => f.write_str("That band is not for hire."),
            Self::BidTooLow { least } => write!(f, "They ask at least {least} gold."),
            Self::NotReanimator => f.write_str("Only a reanimator can raise the dead."),
            Self::DivineResearch => f.write_str("Divine magic needs no research."),
            Self::ResearcherNotMage => f.write_str("Only a mage can research."),
            Self::NothingToLearn => f.write_str("There is nothing left to learn."),
            Self::SchoolEnds { school, max } => write!(f, "{school} ends at level {max}."),
            Self::CannotSearch => f.write_str("Only a mage or a priest can search for sites."),
            Self::NotHeld => f.write_str("You do not hold that province."),
            Self::TooLittleGold { cost, held } => {
                write!(f, "That takes {cost} gold, and you have {held}.")
            }
            Self::NeedsLaboratory => f.write_str("That needs a friendly laboratory."),
            Self::HostileLand => f.write_str("The land here is in hostile hands."),
        }
    }
}

impl fmt::Display for RecruitRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOffered { kind, has_fort } => write!(
                f,
                "No {kind} can be recruited here.{}",
                when(!has_fort, " A nation's own units need a fort.")
            ),
            Self::QueueFull { max } => write!(f, "A queue holds at most {max} recruits."),
            Self::RallyAtHome => f.write_str("A province cannot be its own rally point."),
            Self::RallyInHostileLand => {
                f.write_str("A rally point must be in your land or an ally's.")
            }
            Self::NotInQueue => f.write_str("The queue has no such entry."),
            Self::Besieged => f.write_str("Nobody enlists under siege."),
            Self::Rioting => f.write_str("Nobody enlists while unrest is 100 or more."),
            Self::NeedsLaboratory => f.write_str("A mage needs a laboratory."),
            Self::NeedsTemple => f.write_str("A sacred unit needs a temple."),
        }
    }
}

impl fmt::Display for GiftRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EmptyMessage => f.write_str("The message is empty."),
            Self::LongMessage => f.write_str("A message has at most 500 characters."),
            Self::Worthless => f.write_str("That is no gift at all."),
            Self::NotInVault => f.write_str("That item is not in your vault."),
            Self::Promised => f.write_str("That province is promised already."),
            Self::LandToAlliesOnly => f.write_str("Only an ally can be given land."),
            Self::Capital => f.write_str("A capital cannot be given away."),
            Self::NoSuchRealm => f.write_str("There is no such realm to send it to."),
            Self::TooMany => f.write_str("At most 50 gifts and messages can be sent in a month."),
            Self::NotWaiting => f.write_str("No such gift is waiting."),
        }
    }
}
