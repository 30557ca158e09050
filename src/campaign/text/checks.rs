//! Rolls in words.

use std::fmt;

use crate::campaign::explain::{Check, HuntHurdle, RollLabel, Throw};
use crate::campaign::state::CheckRecord;
use crate::text::{Label, capitalised};

/// What makes a die open.
const OPEN: &str = "rolled again on its top face";

/// A roll as a report stores it.
pub(super) fn worded(check: &Check) -> CheckRecord {
    match *check {
        Check::Chance {
            ref what,
            percent,
            rolled,
        } => CheckRecord::Chance {
            what: what.to_string(),
            percent,
            rolled,
        },
        Check::Contest {
            ref what,
            ours,
            theirs,
            won,
        } => CheckRecord::Contest {
            what: what.to_string(),
            ours,
            theirs,
            won,
        },
        Check::Amount {
            ref what,
            ref dice,
            rolled,
        } => CheckRecord::Amount {
            what: what.to_string(),
            dice: dice.to_string(),
            rolled,
        },
    }
}

impl fmt::Display for CheckRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chance {
                what,
                percent,
                rolled,
            } => {
                let verdict = if self.passed() {
                    "came up"
                } else {
                    "did not come up"
                };
                write!(
                    f,
                    "{what}: a {percent}% chance, which {verdict} (rolled {rolled} out of 100, needing {percent} or less)"
                )
            }
            Self::Contest {
                what,
                ours,
                theirs,
                won,
            } => write!(
                f,
                "{what}: {}, {} to {} ({} plus a roll of {}, against {} plus a roll of {})",
                if *won { "won" } else { "lost" },
                ours.0 + ours.1,
                theirs.0 + theirs.1,
                ours.0,
                ours.1,
                theirs.0,
                theirs.1
            ),
            Self::Amount { what, dice, rolled } => write!(f, "{what}: {rolled} (from {dice})"),
        }
    }
}

impl fmt::Display for RollLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Blood hunts
            Self::Hurdle(hurdle) => write!(f, "{hurdle}"),
            Self::Slaves => f.write_str("Slaves"),
            Self::Unrest => f.write_str("Unrest"),

            // Effects
            Self::Targets => f.write_str("Targets"),
            Self::TargetRealm { nation } => write!(f, "The draw for {nation}"),
            Self::Feature(feature) => write!(f, "{}", feature.label()),
            Self::People => f.write_str("People"),
            Self::Search => f.write_str("Search"),
            Self::Named(name) => write!(f, "{name}"),
            Self::Variable(name) => write!(f, "{}", capitalised(name.replace('_', " "))),
            Self::HorrorMarks => f.write_str("Horror marks"),
            Self::HorrorSeed => f.write_str("Horror seed"),
            Self::Gold => f.write_str("Gold"),
            Self::Gems => f.write_str("Gems"),
            Self::Table => f.write_str("Which outcome"),
            Self::OfUnit(label, kind) => write!(f, "{label} ({kind})"),
            Self::Chance => f.write_str("Taking effect"),
            Self::Number => f.write_str("How many"),
            Self::Damage => f.write_str("Damage"),
            Self::Penetration => f.write_str("Magic against resistance"),
            Self::DamageTo(kind) => write!(f, "Damage to {}", kind.as_deref().unwrap_or_default()),
            Self::NewLevel(path) => write!(f, "A level of {path}"),

            // Spoils, heroes, horrors and planes
            Self::FindingItem => f.write_str("Finding an enemy's item"),
            Self::Hero => f.write_str("A hero"),
            Self::Horror { risk } => write!(f, "A horror comes on {risk} or less"),
            Self::WayBack => f.write_str("Finding the way back"),
            Self::Insanity => f.write_str("Insanity"),
            Self::Attack => f.write_str("An attack"),

            // Rituals
            Self::DomeStops { dome } => write!(f, "{dome} stops it"),
            Self::DomeFalls(path) => write!(f, "{path} destroys the dome"),
            Self::AgainstGlobal { ritual } => write!(f, "Its strength against {ritual}"),
            Self::Storm => f.write_str("The storm blows it astray"),

            // Intrigue
            Self::LureAgainstResistance => f.write_str("The lure against magic resistance"),
            Self::LureAgainstMorale => f.write_str("The lure against morale"),
            Self::Web => f.write_str("The web against strength"),
            Self::Infiltration => f.write_str("Infiltration"),
            Self::Dream => f.write_str("The dream against magic resistance"),
            Self::Charm => f.write_str("Charm against morale"),

            // Marches, plunder and retreats
            Self::SlippingPast { worth } => write!(
                f,
                "Two armies miss each other if each rolls above its worth in gold. Ours is worth {worth}, and rolled"
            ),
            Self::Pushing => f.write_str("Pushing through, which favours the dearer army"),
            Self::Chase => f.write_str("The patrols' luck in the chase"),
            Self::Evasion => f.write_str("Evading a patrol"),
            Self::Daring => f.write_str("Daring"),
            Self::TensKilled => f.write_str("People killed, in tens"),
            Self::MaxUnrest => f.write_str("The most unrest that it could cause"),
            Self::MaxForce => f.write_str("The most force that could count"),
            Self::GoldSpilt => f.write_str("Gold spilt"),
            Self::PresenceOfMind { name } => write!(f, "{name}, presence of mind"),
            Self::Morale { name } => write!(f, "{name}, morale"),
            Self::Survival { name } => write!(f, "{name}, survival"),
            Self::Stealth => f.write_str("Stealth against the watch"),

            // Gods, priests and luck
            Self::Waking { turn } => write!(f, "The god wakes on a roll under {turn}"),
            Self::MadSermon => f.write_str("A mad sermon"),
            Self::Preaching => f.write_str("Preaching"),
            Self::Heresy => f.write_str("Heresy"),
            Self::PaysWithMagic => f.write_str("Pays with magic"),
            Self::Event => f.write_str("An event"),
            Self::GoodLuck => f.write_str("Good luck"),
            Self::ShatteredSoul => f.write_str("Shattered soul"),
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Die(faces) => write!(f, "a {faces}-sided die"),
            Self::DiePlus(faces, plus) => write!(f, "a {faces}-sided die plus {plus}"),
            Self::DieMinus(faces, minus) => write!(f, "a {faces}-sided die less {minus}"),
            Self::Dice(count, faces) => write!(f, "{count} dice of {faces} sides"),
            Self::OpenDie(faces) => write!(f, "a {faces}-sided die, {OPEN}"),
            Self::OpenDiePlus(faces, plus) => write!(f, "{plus} plus a {faces}-sided die, {OPEN}"),
            Self::OpenDice(count, faces) => write!(f, "{count} dice of {faces} sides, each {OPEN}"),
            Self::PerCommander => f.write_str("a roll of 50 to 149, times its commanders"),
            Self::Formula(formula) => f.write_str(&formula.as_rolled()),
            Self::Blow {
                force,
                blow,
                protection,
                guard,
            } => write!(
                f,
                "{force} plus a roll of {blow}, against protection {protection} plus a roll of {guard}"
            ),
            Self::UpTo(most) => write!(f, "a roll of 0 to {most}"),
        }
    }
}

impl fmt::Display for HuntHurdle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill => f.write_str("The hunter's skill"),
            Self::People => f.write_str("Enough people"),
            Self::Calm => f.write_str("Little enough unrest"),
        }
    }
}
