//! Refusals of armies, marches and intrigue, in words.

use std::fmt;

use crate::campaign::refusal::{ArmyRefusal, MarchRefusal, MilitaryRefusal};
use crate::text::Label;

impl fmt::Display for ArmyRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeedsLaboratory => f.write_str("That needs a laboratory of yours."),
            Self::NoTroopsToTake => f.write_str("There are no troops here that it can take."),
            Self::NoSuchSquad => f.write_str("There is no such squad."),
            Self::LongScript => f.write_str("A script has at most five steps."),
            Self::OffTheField => f.write_str("That square is outside your half of the field."),
            Self::TooLittleLeadership {
                needed,
                name,
                leadership,
            } => write!(
                f,
                "That formation needs leadership {needed}, and {name} has {leadership}."
            ),
            Self::NoSuchSpell(name) => write!(f, "There is no spell \"{name}\"."),
            Self::HolyGems => f.write_str("There are no Holy gems."),
            Self::TooManyGems => f.write_str("A commander carries at most 60 of a kind."),
            Self::TooFewGems => f.write_str("The treasury has too few."),
            Self::TooManyItems => f.write_str("It can bear no more."),
            Self::NotInVault => f.write_str("The vault has no such item."),
            Self::NotBorne => f.write_str("It bears no such item."),
            Self::Cursed => f.write_str("That item will not come off."),
            Self::WouldDrown => f.write_str("It would drown without that."),
            Self::Misfit(misfit) => write!(f, "It cannot bear that: {misfit}."),
            Self::DifferentProvinces => f.write_str("They are in different provinces."),
            Self::AlreadyThere => f.write_str("They are there already."),
            Self::NoSuchTroops => f.write_str("There are no such troops there."),
            Self::Mercenaries => f.write_str("Mercenaries keep to their own captain."),
            Self::NoSuchProvince => f.write_str("There is no such province."),
            Self::TooManySquads => f.write_str("A commander leads at most five squads."),
            Self::LeftInHostileLand => f.write_str("Troops cannot be left in hostile land."),
            Self::JoinInHostileLand => {
                f.write_str("Only stealthy troops can join a party in hostile land.")
            }
            Self::NoRoom { name, limit } => write!(
                f,
                "{name} has no {} to spare.",
                limit.label().to_lowercase()
            ),
        }
    }
}

impl fmt::Display for MarchRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotStealthy => f.write_str("Not all of the party are stealthy."),
            Self::Immobile => f.write_str("Some of the party cannot move."),
            Self::Besieged => f.write_str("Only the stealthy can leave a besieged fort."),
            Self::SkipsProvince => f.write_str("The route skips a province."),
            Self::AlreadyThere => f.write_str("The party is there already."),
            Self::Treaty => {
                f.write_str("A treaty with that province's ruler forbids it. See Realms.")
            }
            Self::NoWay => f.write_str("No way there is open to this party."),
            Self::EmptyRoute => f.write_str("The route leads nowhere."),
            Self::LongRoute => f.write_str("The route is too long."),
            Self::CannotDive => f.write_str("Not all of the party can breathe water."),
            Self::CannotWalk => f.write_str("Not all of the party can live on land."),
            Self::SeaFrozen => f.write_str("The sea is shut under ice."),
            Self::ShipsFull { load, room } => write!(
                f,
                "The party is of {load} size points, and the ships have room for {room}."
            ),
            Self::TooLargeToSail { hold } => {
                write!(f, "The ships take nobody above size {hold}.")
            }
            Self::TooStormyToSail => f.write_str("No ship can sail in the endless storm."),
            Self::NoLanding { seas } => {
                write!(f, "Ships must land on a shore, at most {seas} seas away.")
            }
            Self::Impassable => f.write_str("That border is impassable."),
            Self::FearsRivers => f.write_str("Some of the party cannot cross running water."),
            Self::River => f.write_str("The river can be crossed only when both banks are cold."),
            Self::Pass => f.write_str("The pass is open only when both sides are warm and calm."),
        }
    }
}

impl fmt::Display for MilitaryRefusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ArenaShut => f.write_str("The arena is shut this month."),
            Self::HasChampion { name } => write!(f, "{name} is your champion already."),
            Self::LureAtSea => f.write_str("Nobody here can drown."),
            Self::LureInWaste => f.write_str("A waste has no pools."),
            Self::LureNeedsCoast => f.write_str("The song needs a coast."),
            Self::NoTalent => f.write_str("It has no talent for that."),
            Self::NotAmongEnemies => f.write_str("It must be among enemies first."),
            Self::NotHostile => f.write_str("This land is not hostile."),
            Self::NotInCapital => f.write_str("It must be in an enemy's capital."),
            Self::Infiltrated => f.write_str("That realm is infiltrated already."),
            Self::EnemyHoldsLand => f.write_str("An enemy holds this land."),
            Self::NotBesieging => f.write_str("You besiege no fort here."),
            Self::WallStands => f.write_str("The wall still stands."),
            Self::NotBesieged => f.write_str("It is in no besieged fort."),
            Self::PeopleShelter => f.write_str("The people shelter in the enemy's fort."),
            Self::AllysLand => f.write_str("An ally's land cannot be pillaged."),
            Self::NotPillager => f.write_str("Only a pillager can lead a raid."),
            Self::RaidOnFriend => f.write_str("Only an enemy's land can be raided."),
        }
    }
}
