//! Class rules in words, made from the same data that applies them.

use std::fmt;

use crate::text::{joined, plural};
use crate::war::class::ClassAbility;
use crate::war::special::{Effect, Special, When};
use crate::war::{ClassId, Classes, Hours, IdleReason, Term, WeatherPreference};

impl Classes {
    pub fn names(&self, ids: &[ClassId]) -> String {
        joined(ids.iter().map(|id| self.name(id)), ", ")
    }
}

impl fmt::Display for WeatherPreference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hours = match self.1 {
            Hours::Always => "",
            Hours::Day => " by day",
            Hours::Dark => " in the dark",
        };
        write!(f, "{}{hours}", self.0.map_or("Any weather", Term::label))
    }
}

impl ClassAbility {
    pub fn describe(&self, classes: &Classes) -> String {
        match self {
            Self::Marksmen => "One d6 becomes a d10 for every 10 size.".into(),
            Self::Brute => "The first die is a d10.".into(),
            Self::BringsHeat => {
                "Any weather but clear or dry turns to scorching heat while they fight.".into()
            }
            Self::DoublesLosses => "When they win a round, the loser's loss is doubled.".into(),
            Self::Raises(ids) => format!(
                "When they win a round, they grow by the loss of: {}.",
                classes.names(ids)
            ),
            Self::StealsSouls { except } => {
                format!(
                    "After a loss, a 6 on a d6 takes 10 size from the enemy, except from: {}.",
                    classes.names(except)
                )
            }
        }
    }
}

impl Special {
    pub fn describe(&self, classes: &Classes) -> String {
        let dice = |count: i8| format!("{count:+} {}", plural(count, "die"));
        let effect = match self.effect {
            Effect::Dice(count) => dice(count),
            Effect::DicePerIntensity(count) => {
                format!("{} for each level of intensity", dice(count))
            }
            Effect::EnemyDice(count) => format!("{} for the enemy", dice(count)),
            Effect::Str(loss) => format!("-{loss} STR for the round"),
            Effect::LastingStr(loss) => format!("-{loss} STR for good"),
            Effect::Die(die) => format!("rolls {die}s"),
            Effect::StepUp => "the die steps up".into(),
        };
        let conditions: String = self
            .when
            .iter()
            .map(|when| format!(", {}", when.describe(classes)))
            .collect();
        format!("{}: {effect}{conditions}.", self.label)
    }
}

impl When {
    fn describe(&self, classes: &Classes) -> String {
        let each =
            |all: &[Self], between| joined(all.iter().map(|when| when.describe(classes)), between);
        match self {
            Self::Attacking => "attacking".into(),
            Self::Defending => "defending".into(),
            Self::Dark => "in the dark".into(),
            Self::Sunlight => "in sunlight".into(),
            Self::Weather(tags) => format!("under {}", joined(tags, " or ")),
            Self::Phenomenon(any) => format!("under {}", joined(any, " or ")),
            Self::AnyPhenomenon => "under any phenomenon".into(),
            Self::Flag(flag) => format!("with \"{flag}\""),
            Self::Structures => "when the defender has structures".into(),
            Self::Own(ids) => format!("for {}", classes.names(ids)),
            Self::Enemy(ids) => format!("against {}", classes.names(ids)),
            Self::EnemyNocturnal => "against a class of the night".into(),
            Self::EnemyHas(doctrine) => format!("against {doctrine}"),
            Self::EnemyMarked(element, mark) => {
                format!("against a class marked {mark:?} for {element}")
            }
            Self::Matchup(matchup) => format!("when the matchup is {matchup}"),
            Self::Not(when) => format!("not {}", when.describe(classes)),
            Self::Any(conditions) => each(conditions, " or "),
            Self::All(conditions) => each(conditions, " "),
        }
    }
}

impl fmt::Display for IdleReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoAction => "it has no action for this side",
            Self::WrongRange => "it is at the wrong range",
            Self::NotHidden => "it is not hidden",
            Self::AntiMagic => "Anti-Magic is near",
            Self::ConditionsUnmet => "its conditions are not met",
        })
    }
}
