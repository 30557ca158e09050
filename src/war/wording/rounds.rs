//! Rounds in words, and the log of a whole war.

use std::fmt;

use crate::text::joined;
use crate::war::gm::MoraleCheck;
use crate::war::history::local_time;
use crate::war::settle::{Consequence, SOUL_ROLL};
use crate::war::{Mode, Pair, Role, Rolled, Round, Sides, Term, War};

impl Round {
    pub fn headline(&self) -> &'static str {
        match (self.defeat(), self.winner) {
            (Some(defeat), _) => defeat.label(),
            (None, Role::Attacker) => "Attacker victory",
            (None, Role::Defender) => "Defender holds",
        }
    }

    pub fn summary(&self) -> String {
        let Sides { attacker, defender } = &self.sides;
        let losses = format!(
            "The attacker loses {} and the defender {}.",
            attacker.loss, defender.loss
        );
        match self.mode {
            Mode::Quick => format!("{} against {}. {losses}", attacker.sum(), defender.sum()),
            Mode::Compare => losses,
        }
    }
}

impl Pair {
    pub fn verdict(self) -> String {
        match self.loss {
            Sides {
                attacker: 0,
                defender,
            } => format!("Defender loses {defender}"),
            Sides { attacker, .. } => format!("Attacker loses {attacker}"),
        }
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.removed, self.was) {
            (true, _) => write!(f, "{} ({}, removed)", self.value, self.die),
            (_, Some(was)) => write!(f, "{} ({}, was {was})", self.value, self.die),
            _ => write!(f, "{} ({})", self.value, self.die),
        }
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "Turn {}, round {}: {}. {}",
            self.session.turn,
            self.number,
            self.headline(),
            self.summary()
        )?;
        writeln!(f, "  Weather: {}; then {}", self.weather, self.next_weather)?;
        for role in Role::BOTH {
            let side = &self.sides[role];
            writeln!(
                f,
                "  {role}: {}, size {} to {}, STR {}",
                side.name, side.size, side.new_size, side.str
            )?;
            writeln!(
                f,
                "    Pool of {}: {}",
                side.pool,
                joined(&side.lines, "; ")
            )?;
            writeln!(f, "    Rolled: {}", joined(&side.dice, ", "))?;
            side.effects
                .iter()
                .try_for_each(|effect| writeln!(f, "    {effect}"))?;
        }
        for pair in &self.pairs {
            writeln!(
                f,
                "  {} against {}: {}",
                pair.values.attacker,
                pair.values.defender,
                pair.verdict()
            )?;
        }
        self.stop
            .map_or(Ok(()), |stop| writeln!(f, "  Stop: {stop}"))
    }
}

impl fmt::Display for Consequence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RealDice => f.write_str("Rolled with real dice."),
            Self::Morale(check) => check.fmt(f),
            Self::Medal { victories } => {
                write!(f, "Victory number {victories} earns them a medal.")
            }
            Self::SoulsBound => f.write_str("Their Soul-Binders earn 1 CP."),
            Self::StrLost(str) => write!(f, "The sun burns away {str} STR for good."),
            Self::LossDoubled => f.write_str("The victor shows no mercy: the loss is doubled."),
            Self::Raised(size) => write!(f, "{size} of the fallen rise and join them."),
            Self::SoulRoll(Some(size)) => {
                write!(
                    f,
                    "They roll a {SOUL_ROLL} for souls, and take {size} size from the enemy."
                )
            }
            Self::SoulRoll(None) => write!(f, "They roll for souls, but get no {SOUL_ROLL}."),
            Self::Fatigued(dice) => {
                write!(
                    f,
                    "Fatigue will cost them {dice} of their dice in the next round."
                )
            }
            Self::Exhausted(levels) => {
                write!(f, "Attacking again adds {levels} to their exhaustion.")
            }
        }
    }
}

impl fmt::Display for MoraleCheck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Morale is {}: they roll {}, and ", self.tier, self.roll)?;
        match self.deserters {
            0 if self.flees => f.write_str("they retreat."),
            0 => f.write_str("they hold."),
            deserters => write!(f, "{deserters} desert."),
        }
    }
}

impl War {
    /// The rounds and the journal as one text, oldest first.
    pub fn log(&self) -> String {
        let rounds = self
            .history
            .iter()
            .map(|round| (round.at, round.to_string()));
        let notes = self
            .journal
            .iter()
            .map(|note| (note.at, format!("{}\n", note.text)));
        let mut entries: Vec<_> = rounds.chain(notes).collect();
        entries.sort_by_key(|&(at, _)| at);
        let stamped = entries
            .iter()
            .map(|(at, text)| format!("\n[{}] {text}", local_time(*at, "%F %T")));
        std::iter::once(format!("{}\n", self.name))
            .chain(stamped)
            .collect()
    }

    /// Whether a text is what [`Self::log`] wrote, of any war that had begun or of this one.
    pub fn is_log(&self, text: &str) -> bool {
        let is_stamped = |line: &str| {
            let stamp = line
                .strip_prefix('[')
                .and_then(|rest| rest.split_once("] "));
            stamp.is_some_and(|(stamp, _)| jiff::civil::DateTime::strptime("%F %T", stamp).is_ok())
        };
        match text.lines().take(3).collect::<Vec<_>>()[..] {
            [name] => name == self.name,
            [_, "", first] => is_stamped(first),
            _ => false,
        }
    }
}
