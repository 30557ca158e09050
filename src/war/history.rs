//! The record of a war: its rounds, and taking them back.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::game::Session;
use super::gm::{ArmyRecord, CampaignProgress, Meters};
use super::play::TheftRoll;
use super::roll::sum;
use super::shared::Shared;
use super::terms::terms;
use super::{
    Battle, Calendar, ClassId, Die, Event, Id, Mode, Pair, PoolLine, Refusal, Role, Rolled, Sides,
    War, Weather,
};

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
    pub lines: Vec<PoolLine>,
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
    Fought(Box<RoundContext>),
    /// The JSON that it came as, which an export gives back unchanged.
    Imported(String),
}

/// The table around a round: enough to take the round back, and to export it in full.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Setting", default, deny_unknown_fields)]
pub struct RoundContext {
    pub origin: Origin,
    pub battle: Battle,
    pub calendar: Calendar,
    pub meters: Meters,
    pub campaign: CampaignProgress,
    /// The size, STR and record of the saved armies that took part.
    pub saved: Vec<(Id, u32, u32, ArmyRecord)>,
    pub weather_before: Weather,
    pub weather_used: Weather,
    pub weather_after: Weather,
    pub phenomenon_began: bool,
    pub primary: Sides<Die>,
    pub thefts: Vec<TheftRoll>,
}

impl Stop {
    /// `None` while both armies have some size.
    pub(super) fn by_defeat(size: Sides<u32>) -> Option<Self> {
        match (size.attacker, size.defender) {
            (0, 0) => Some(Self::MutualDestruction),
            (0, _) => Some(Self::AttackerDefeated),
            (_, 0) => Some(Self::DefenderDefeated),
            _ => None,
        }
    }
}

impl Round {
    /// How it ended the battle, if an army fell in it.
    pub fn defeat(&self) -> Option<Stop> {
        Stop::by_defeat(Sides::each(|role| self.sides[role].new_size))
    }

    pub fn context(&self) -> Option<&RoundContext> {
        match &self.provenance {
            Provenance::Fought(context) => Some(context),
            Provenance::Imported(_) => None,
        }
    }
}

pub fn local_time(time: Timestamp, format: &str) -> String {
    jiff::tz::TimeZone::system()
        .to_datetime(time)
        .strftime(format)
        .to_string()
}

impl War {
    /// The rounds that the two armies on the table have just fought, oldest first.
    pub fn current_rounds(&self) -> &[Shared<Round>] {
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

    pub fn has_fought(&self, army: &Id) -> bool {
        let mut rounds = self.history.iter();
        rounds.any(|round| {
            Role::BOTH
                .iter()
                .any(|&role| round.sides[role].army == *army)
        })
    }

    /// The place in the history of a round that can be taken back, with all that followed it.
    pub(super) fn take_back_place(&self, id: &Id) -> Result<usize, Refusal> {
        let mut rounds = self.history.iter();
        let place = rounds
            .rposition(|round| round.id == *id)
            .ok_or(Refusal::Gone)?;
        let is_ours = self.history[place..]
            .iter()
            .all(|round| round.context().is_some());
        is_ours.then_some(place).ok_or(Refusal::Imported)
    }

    /// Takes back a round and all that followed it, and puts the table as it was before.
    pub(super) fn take_back(&mut self, id: &Id) -> Result<Vec<Event>, Refusal> {
        let (place, mut events) = (self.take_back_place(id)?, Vec::new());
        let on_table = self.battle.clone();
        for round in self.history.split_off(place).iter().rev() {
            let before = round.context().ok_or(Refusal::Imported)?;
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

            events.push(Event::RoundTakenBack(round.clone()));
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
        Ok(events)
    }
}
