//! Rolls in words.

use std::fmt;

use crate::campaign::explain::{Check, HuntHurdle, RollLabel, Throw};
use crate::campaign::state::CheckRecord;
use crate::text::{Label, capitalised};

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
        let verdict = if self.passed() { "passed" } else { "failed" };
        match self {
            Self::Chance {
                what,
                percent,
                rolled,
            } => {
                write!(f, "{what}: rolled {rolled} against {percent}%, {verdict}")
            }
            Self::Contest {
                what, ours, theirs, ..
            } => write!(
                f,
                "{what}: {} + {} rolled against {} + {} rolled, {verdict}",
                ours.0, ours.1, theirs.0, theirs.1
            ),
            Self::Amount { what, dice, rolled } => write!(f, "{what}: {dice} gave {rolled}"),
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
            Self::TargetRealm { nation } => write!(f, "The lot of {nation}"),
            Self::Feature(feature) => write!(f, "{}", feature.label()),
            Self::People => f.write_str("People"),
            Self::Search => f.write_str("Search"),
            Self::Named(name) => write!(f, "{name}"),
            Self::Variable(name) => write!(f, "{}", capitalised(name.replace('_', " "))),
            Self::HorrorMarks => f.write_str("Horror marks"),
            Self::HorrorSeed => f.write_str("Horror seed"),
            Self::Gold => f.write_str("Gold"),
            Self::Gems => f.write_str("Gems"),
            Self::Table => f.write_str("Table"),
            Self::OfUnit(label, kind) => write!(f, "{label} ({kind})"),
            Self::Chance => f.write_str("Chance"),
            Self::Number => f.write_str("Number"),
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
            Self::AgainstGlobal { ritual } => write!(f, "Against {ritual}, on open d20s"),
            Self::Storm => f.write_str("The storm blows it astray"),

            // Intrigue
            Self::LureAgainstResistance => f.write_str("The lure against magic resistance"),
            Self::LureAgainstMorale => f.write_str("The lure against morale"),
            Self::Web => f.write_str("The web against strength"),
            Self::Infiltration => f.write_str("Infiltration"),
            Self::Dream => f.write_str("The dream against magic resistance"),
            Self::Charm => f.write_str("Charm against morale"),

            // Marches, plunder and retreats
            Self::SlippingPast => f.write_str("Slipping past needs more than our worth"),
            Self::Pushing => {
                f.write_str("A tenth of each army's worth, and an open die of all of it")
            }
            Self::Chase => f.write_str("Added to the patrols' chase"),
            Self::Evasion => f.write_str("Evading a patrol"),
            Self::Daring => f.write_str("Daring"),
            Self::TensKilled => f.write_str("Tens killed"),
            Self::MaxUnrest => f.write_str("Most unrest"),
            Self::MaxForce => f.write_str("Most force"),
            Self::GoldSpilt => f.write_str("Gold spilt"),
            Self::PresenceOfMind { name } => write!(f, "{name}, presence of mind"),
            Self::Morale { name } => write!(f, "{name}, morale"),
            Self::Survival { name } => write!(f, "{name}, survival"),
            Self::Stealth => f.write_str("Stealth against the watch"),

            // Gods, priests and luck
            Self::Waking { turn } => write!(f, "Wakes on less than {turn}"),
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
            Self::Die(faces) => write!(f, "d{faces}"),
            Self::DiePlus(faces, plus) => write!(f, "d{faces} + {plus}"),
            Self::DieMinus(faces, minus) => write!(f, "d{faces} - {minus}"),
            Self::Dice(count, faces) => write!(f, "{count}d{faces}"),
            Self::OpenDie(faces) => write!(f, "open d{faces}"),
            Self::OpenDiePlus(faces, plus) => write!(f, "open d{faces} + {plus}"),
            Self::OpenDice(count, faces) => write!(f, "open {count}d{faces}"),
            Self::PerCommander => f.write_str("(d100 + 49) × its commanders"),
            Self::Formula(formula) => write!(f, "{}", formula.in_words()),
            Self::Blow {
                force,
                blow,
                protection,
                guard,
            } => write!(
                f,
                "{force} + {blow} rolled against {protection} + {guard} rolled"
            ),
            Self::UpTo(most) => write!(f, "0 to {most}"),
            Self::PlusOpenDie(plus, faces) => write!(f, "{plus} + open d{faces}"),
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
