//! Each event as a sentence, for the screen and the journal.

use std::fmt;

use crate::text::joined;
use crate::war::event::PrisonerCost;
use crate::war::formula::{FormulaRoll, Working};
use crate::war::{Event, Override, SideOverride, Sides, Term};

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RoundFought { .. } => f.write_str("A round is fought."),
            Self::RoundTakenBack(round) => {
                let Sides { attacker, defender } = &round.sides;
                write!(
                    f,
                    "Took back {} against {}: {}",
                    attacker.name,
                    defender.name,
                    round.summary()
                )
            }
            Self::RetreatRolled {
                army,
                roll,
                escapes,
            } => {
                let result = if *escapes {
                    "escapes 2 spaces"
                } else {
                    "is still engaged"
                };
                write!(f, "{army} rolls {roll} to retreat, and {result}.")
            }
            Self::FormulaRolled { roll, .. } => write!(f, "Rolled {roll}"),
            Self::Overridden(set) => write!(f, "The GM set {} to {}.", set.name(), set.value()),
            Self::ArmyAdded(_) => f.write_str("An army is added."),
            Self::ArmySaved { army } => write!(f, "{army} is saved."),
            Self::ClassAdded(_) => f.write_str("A class is added."),

            Self::TurnBegan {
                turn,
                season,
                weather,
            } => write!(f, "Turn {turn} begins in {}: {weather}.", season.id()),
            Self::UnpaidArmiesExhausted => {
                f.write_str("Each unpaid army gains a level of exhaustion.")
            }
            Self::PolicyUpkeep {
                policy,
                fails,
                change,
            } => {
                let failing = if *fails { " is failing" } else { "" };
                write!(f, "{policy}{failing}: {}.", change.describe())
            }
            Self::InfluenceIncome { tier, cp } => write!(f, "Influence is {tier}: CP {cp:+}."),
            Self::NewEnemyRolled { roll, enters } => {
                let result = if *enters {
                    "a new enemy enters the war"
                } else {
                    "no new enemy stirs"
                };
                write!(f, "Such power draws eyes. The d6 shows {roll}: {result}.")
            }
            Self::SupplyCollapsed => {
                f.write_str("Supply is collapsing: every allied army loses a tenth.")
            }
            Self::SupplyFailed { army } => {
                write!(f, "{army} rolls 1 for supply, and loses a twentieth.")
            }
            Self::PrisonersGuarded {
                army,
                count,
                keep,
                roll,
                may_escape,
            } => {
                write!(f, "The prisoners, {count} of {army}: ")?;
                if let Some(PrisonerCost {
                    amount,
                    currency,
                    is_paid,
                }) = keep
                {
                    let paid = if *is_paid {
                        "is paid"
                    } else {
                        "cannot be paid"
                    };
                    write!(f, "their keep of {amount} {currency} {paid}, and ")?;
                }
                let escape = if *may_escape {
                    "some may escape"
                } else {
                    "none escape"
                };
                write!(f, "on a {roll} {escape}.")
            }
            Self::SurvivorsJoined { army, count } => {
                write!(f, "{count} of {army} join the army that beat them.")
            }
            Self::SurvivorsReachedHome { army, count } => {
                write!(f, "{count} of {army} reach home.")
            }

            Self::StageBegan(stage) => write!(f, "Next stage: {stage}."),
            Self::InvadersRolled(rolls) => {
                let order = rolls.iter().map(|(name, roll)| format!("{name} ({roll})"));
                write!(f, "The invaders go in this order: {}.", joined(order, ", "))
            }
            Self::Marched {
                army,
                spaces,
                tires,
            } => {
                let cost = if *tires {
                    ", and gains a level of exhaustion"
                } else {
                    ""
                };
                write!(f, "{army} marches up to {spaces} spaces{cost}.")
            }
            Self::Rested { army, exhaustion } => {
                write!(f, "{army} rests. Its exhaustion is now {exhaustion}.")
            }
            Self::Split {
                army,
                part,
                size,
                str,
            } => write!(
                f,
                "{part} splits off from {army}, with size {size} and STR {str}."
            ),
            Self::CommanderLost { army, str } => {
                write!(f, "{army} loses its commander, and {str} STR.")
            }
            Self::MedalTraded { army, reward } => write!(f, "{army} trades a medal: {reward}."),
            Self::DoctrineBought {
                army,
                training,
                price,
                currency,
                change,
            } => {
                write!(
                    f,
                    "{army} takes up {training} for {price} {currency}: {}.",
                    change.describe()
                )
            }
            Self::SurvivorsRolled { army, count, faces } => {
                write!(f, "{count} of {army} survive, on a d{faces}.")
            }
            Self::FateDecided {
                army,
                count,
                fate,
                price,
                currency,
            } => {
                write!(f, "{fate} {count} survivors of {army}")?;
                match price {
                    0 => f.write_str("."),
                    _ => write!(f, ": {:+} {currency}.", -price),
                }
            }
            Self::SurvivorsReleased { army, count } => write!(f, "{count} of {army} are let go."),
            Self::PlaceTaken {
                place,
                occupation,
                cp,
            } => write!(f, "{place} is {}: +{cp} CP.", occupation.id()),

            Self::Imported(summary) => f.write_str(&summary.totals().join("\n")),
            Self::BackedUp(path) => write!(f, "The war as it was is in {}", path.display()),
            Self::Undone(command) => write!(f, "Undid: {command}."),
            Self::Redone(command) => write!(f, "Redid: {command}."),
            Self::Reloaded => {
                f.write_str("This war was changed elsewhere, and has been read again.")
            }
            Self::Recovered { name } => write!(
                f,
                "The file was changed elsewhere. Your work goes on as \"{name}\"."
            ),
        }
    }
}

/// With every die, as in `2d6+3: [4 1] + 3 = 8`.
impl fmt::Display for FormulaRoll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: ", self.formula)?;
        for (place, term) in self.terms.iter().enumerate() {
            f.write_str(match (term.is_subtracted, place) {
                (true, _) => " - ",
                (false, 0) => "",
                (false, _) => " + ",
            })?;
            match &term.working {
                Working::Number(number) => f.write_str(number)?,
                Working::Dice { rolls, kept: None } => write!(f, "[{}]", joined(rolls, " "))?,
                Working::Dice {
                    rolls,
                    kept: Some(kept),
                } => {
                    write!(f, "[{}, keeping {}]", joined(rolls, " "), joined(kept, " "))?;
                }
            }
        }
        write!(f, " = {}", self.total())
    }
}

impl Override {
    /// What was set.
    pub fn name(&self) -> String {
        match self {
            Self::Side(role, value) => format!("the {}'s {}", role.id(), value.name()),
            Self::ArmySize { army, .. } => format!("the size of {army}"),
            Self::ArmyStr { army, .. } => format!("the STR of {army}"),
            Self::Meter(meter, _) => meter.to_string(),
            Self::Treasury { .. } => "the treasury".into(),
            Self::Weather(_) => "the weather".into(),
        }
    }

    fn value(&self) -> String {
        match self {
            Self::Side(_, value) => value.value(),
            Self::ArmySize { size: number, .. } | Self::ArmyStr { str: number, .. } => {
                number.to_string()
            }
            Self::Meter(_, value) => value.to_string(),
            Self::Treasury { gold, gold_per_cp } => {
                format!("{gold} gold, at {gold_per_cp} for a CP")
            }
            Self::Weather(weather) => weather.to_string(),
        }
    }
}

impl SideOverride {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Size(_) => "size",
            Self::Str(_) => "STR",
            Self::ManualDice(_) => "manual dice",
            Self::Die(_) => "die",
            Self::CapsLifted(_) => "caps",
            Self::DiceToRoll(_) => "dice to roll",
            Self::Advantage(_) => "advantage",
            Self::Disadvantage(_) => "disadvantage",
        }
    }

    fn value(self) -> String {
        match self {
            Self::Size(number) | Self::Str(number) | Self::DiceToRoll(Some(number)) => {
                number.to_string()
            }
            Self::ManualDice(dice) => dice.to_string(),
            Self::Die(Some(die)) => die.to_string(),
            Self::Die(None) | Self::CapsLifted(false) => "the usual".into(),
            Self::CapsLifted(true) => "lifted".into(),
            Self::DiceToRoll(None) => "the most".into(),
            Self::Advantage(level) | Self::Disadvantage(level) => level.to_string(),
        }
    }
}
