//! The record of a war: its rounds, the GM's journal, and both as plain text.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::gm::{Campaign, Meters, Record};
use super::play::TheftRoll;
use super::roll::sum;
use super::shared::Shared;
use super::state::Session;
use super::terms::terms;
use super::*;

terms! {
    /// Why no further round follows by itself.
    Stop as "stop reason" {
        MutualDestruction "mutual_destruction" "Mutual destruction",
        AttackerDefeated "attacker_defeated" "Attacker defeated",
        DefenderDefeated "defender_defeated" "Defender defeated",
        Phenomenon "phenomena_triggered" "A phenomenon begins",
        SafetyLimit "safety_limit" "500 rounds have been fought",
        Retreat "retreat" "An army retreats",
    }
}

terms! {
    /// How the GM asked for a round.
    Origin as "source" {
        Button "battle-btn" "Battle",
        Report "war-report-single" "War report",
        Auto "war-report-auto" "Auto-battle",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub id: Id,
    pub at: Timestamp,
    pub session: Session,
    /// Its place in the session's turn, from 1.
    pub number: u32,
    pub sides: Sides<Account>,
    pub mode: Mode,
    pub winner: Role,
    pub stop: Option<Stop>,
    pub pairs: Vec<Pair>,
    pub weather: String,
    pub next_weather: String,
    /// Kept from the players' view.
    pub secret: bool,
    pub provenance: Provenance,
}

/// One side's part in a round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Account {
    pub army: Id,
    pub name: String,
    pub faction: String,
    pub class: ClassId,
    pub size: u32,
    pub str: u32,
    /// The Usable dice, as in `3d6 + 7d10`.
    pub pool: String,
    pub lines: Vec<Line>,
    pub dice: Vec<Rolled>,
    pub loss: u32,
    pub new_size: u32,
    /// What else happened to it, in sentences.
    pub effects: Vec<String>,
}

impl Account {
    pub fn sum(&self) -> u32 {
        sum(&self.dice)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Provenance {
    Fought(Box<Setting>),
    /// The JSON that it came as, which an export gives back unchanged.
    Imported(String),
}

/// The table around a round: enough to take the round back, and to export it in full.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    pub origin: Origin,
    pub battle: Battle,
    pub calendar: Calendar,
    pub meters: Meters,
    pub campaign: Campaign,
    /// The size, STR and record of the saved armies that took part.
    pub saved: Vec<(Id, u32, u32, Record)>,
    pub weather_before: Weather,
    pub weather_used: Weather,
    pub weather_after: Weather,
    pub phenomenon_began: bool,
    pub primary: Sides<Die>,
    pub thefts: Vec<TheftRoll>,
}

impl Round {
    pub fn headline(&self) -> &'static str {
        match (
            self.sides.attacker.new_size,
            self.sides.defender.new_size,
            self.winner,
        ) {
            (0, 0, _) => Stop::MutualDestruction.label(),
            (0, _, _) => Stop::AttackerDefeated.label(),
            (_, 0, _) => Stop::DefenderDefeated.label(),
            (_, _, Role::Attacker) => "Attacker victory",
            (_, _, Role::Defender) => "Defender holds",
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

    pub fn setting(&self) -> Option<&Setting> {
        match &self.provenance {
            Provenance::Fought(setting) => Some(setting),
            Provenance::Imported(_) => None,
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
                listed(&side.lines, "; ")
            )?;
            writeln!(f, "    Rolled: {}", listed(&side.dice, ", "))?;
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

pub fn listed(items: &[impl ToString], between: &str) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(between)
}

pub fn local_time(time: Timestamp, format: &str) -> String {
    jiff::tz::TimeZone::system()
        .to_datetime(time)
        .strftime(format)
        .to_string()
}

/// A line of the journal, which records all that happens outside rounds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub at: Timestamp,
    pub text: String,
    /// Shown in the players' view.
    #[serde(default)]
    pub public: bool,
}

impl Note {
    pub fn time(&self) -> String {
        local_time(self.at, "%-d %b, %H:%M")
    }
}

impl War {
    /// The rounds that the two armies on the table have just fought, oldest first.
    pub fn engagement(&self) -> &[Shared<Round>] {
        let fought_in = |round: &Round, role: Role| {
            self.battle.sides[role]
                .army
                .as_ref()
                .is_some_and(|army| army.id == round.sides[role].army)
        };
        let is_theirs = |round: &&Shared<Round>| {
            round.session == self.session && Role::BOTH.iter().all(|&role| fought_in(round, role))
        };
        &self.history
            [self.history.len() - self.history.iter().rev().take_while(is_theirs).count()..]
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.journal.push(
            Note {
                at: Timestamp::now(),
                text: text.into(),
                public: false,
            }
            .into(),
        );
    }

    /// Records a value that the GM set by hand. Dragging through many values leaves one line.
    pub fn note_override(&mut self, what: &str, value: impl fmt::Display) {
        let start = format!("The GM set {what} to ");
        let last_round = self.history.last().map(|round| round.at);
        self.journal
            .pop_if(|last| last.text.starts_with(&start) && Some(last.at) > last_round);
        self.note(format!("{start}{value}."));
    }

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

    pub fn has_fought(&self, army: &Id) -> bool {
        let mut rounds = self.history.iter();
        rounds.any(|round| {
            Role::BOTH
                .iter()
                .any(|&role| round.sides[role].army == *army)
        })
    }

    /// Takes back a round and all that followed it, and puts the table as it was before.
    pub fn rewind(&mut self, id: &Id) -> Result<(), Refusal> {
        let place = self
            .history
            .iter()
            .rposition(|round| round.id == *id)
            .ok_or(Refusal::Gone)?;
        let on_table = self.battle.clone();
        for round in self.history.split_off(place).iter().rev() {
            let before = round.setting().ok_or(Refusal::Imported)?;
            for (id, size, str, record) in &before.saved {
                self.edit_army(id, |army| {
                    (army.size, army.str, army.record) = (*size, *str, *record)
                });
            }
            self.battle = Battle {
                secret: self.battle.secret,
                ..before.battle.clone()
            };
            self.weather = before.weather_before.clone();
            (self.calendar.season, self.calendar.turn) =
                (before.calendar.season, before.calendar.turn);
            (self.meters, self.campaign) = (before.meters, before.campaign.clone());
            if self.session.id == round.session.id {
                self.session.turn = round.session.turn;
            }
            let Sides { attacker, defender } = &round.sides;
            self.note(format!(
                "Took back {} against {}: {}",
                attacker.name,
                defender.name,
                round.summary()
            ));
        }
        // Since then a class may have been deleted, and the GM may have hidden an army again.
        for role in Role::BOTH {
            let Some(mut army) = self.battle.sides[role].army.take() else {
                continue;
            };
            army.class = self.classes.get(&army.class).id.clone();
            army.reveal = self
                .army(&army.id)
                .or(on_table.army(&army.id))
                .map_or(army.reveal, |now| now.reveal);
            self.battle.sides[role].army = Some(army);
        }
        self.normalise();
        Ok(())
    }
}
