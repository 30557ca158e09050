//! A run: where it stands, and what each command does to it.

use serde::{Deserialize, Serialize};

use super::content::{Rules, StartingArmy};
use super::{Command, Event, Opponent, Place, Refusal, Reward, RunArmy, Stage, reward, road};
use crate::chess::profile::{Finish, RunEnding, RunRecord};
use crate::chess::{Level, Side};
use crate::dice::Dice;

/// The losses that end a run.
pub const LIVES: u8 = 3;
pub const PLAYER: Side = Side::White;

/// All that decides a run's road and first army.
#[derive(Clone, Debug)]
pub struct Start {
    pub seed: u64,
    /// From 1.
    pub level: u8,
    pub army: &'static StartingArmy,
    /// The date whose run of the day this is.
    pub day: Option<String>,
}

impl Start {
    /// It is on the first level, and the starting armies take turns, locked or not.
    pub fn of_day(year: i16, month: i8, day: i8) -> Self {
        let seed = u64::from(year.unsigned_abs()) * 10_000
            + u64::from(month.unsigned_abs()) * 100
            + u64::from(day.unsigned_abs());
        let armies = &Rules::built_in().armies;
        Self {
            seed,
            level: 1,
            army: &armies[(seed % armies.len() as u64) as usize],
            day: Some(format!("{year:04}-{month:02}-{day:02}")),
        }
    }

    pub fn of_today() -> Self {
        let today = jiff::ZonedDateTime::now().date();
        Self::of_day(today.year(), today.month(), today.day())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Phase")]
pub enum RunPhase {
    /// The player arranges the army and chooses the next fight.
    Road,
    /// Against this place of the next stage.
    Fight(usize),
    Reward(Vec<Reward>),
    Over(RunEnding),
}

/// It holds its whole road, so it does not change when the opponents' files do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub id: u64,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<String>,
    pub level: u8,
    pub starting_army: String,
    pub phase: RunPhase,
    /// The place beaten at each stage so far.
    pub path: Vec<usize>,
    pub losses: u8,
    pub draws: u32,
    pub budget: u32,
    pub army: RunArmy,
    pub road: Vec<Stage>,
}

impl Run {
    /// `id` tells it from the player's other runs. A level that there is not is taken as the first.
    pub fn new(id: u64, start: Start, opponents: &[Opponent]) -> Self {
        let rules = Rules::built_in();
        let level = rules.level(start.level).unwrap_or(&rules.levels[0]);
        let budget = start.army.budget.into();
        Self {
            id,
            seed: start.seed,
            day: start.day,
            level: start.level,
            starting_army: start.army.name.clone(),
            phase: RunPhase::Road,
            path: Vec::new(),
            losses: 0,
            draws: 0,
            budget,
            army: RunArmy::arranged(start.army.units.clone(), budget),
            road: road::lay_out(level, opponents, &mut Dice::new(start.seed)),
        }
    }

    /// A refused command changes nothing.
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        match (&self.phase, command) {
            (RunPhase::Over(_), _) => return Err(Refusal::Over),
            (_, Command::Abandon) => return Ok(vec![self.end(RunEnding::Abandoned)]),
            (&RunPhase::Fight(place), Command::Finish(finish)) => {
                return Ok(self.finish(place, finish));
            }
            (RunPhase::Fight(_), _) => return Err(Refusal::Fighting),
            (_, Command::Finish(_)) => return Err(Refusal::NotFighting),
            (RunPhase::Reward(offer), Command::Take(index)) => {
                let reward = offer.get(index).ok_or(Refusal::NoSuchReward)?.clone();
                return Ok(self.take(reward));
            }
            (RunPhase::Reward(_), _) => return Err(Refusal::RewardWaiting),
            (RunPhase::Road, Command::Take(_)) => return Err(Refusal::NoSuchReward),
            (RunPhase::Road, Command::Fight(place)) => {
                self.check_fight(place)?;
                self.phase = RunPhase::Fight(place);
            }
            (RunPhase::Road, Command::Swap(from, to)) => self.army.swap(from, to)?,
            (RunPhase::Road, Command::Withdraw(at)) => self.army.withdraw(at)?,
            (RunPhase::Road, Command::Deploy { reserve, at }) => {
                self.army.deploy(reserve, at, self.budget)?;
            }
            (RunPhase::Road, Command::Arrange) => {
                self.army = RunArmy::arranged(self.army.units(), self.budget);
            }
        }
        Ok(Vec::new())
    }

    /// Why a place of the next stage cannot be fought with the army as it stands.
    pub fn check_fight(&self, place: usize) -> Result<(), Refusal> {
        if !self.can_reach(self.path.len(), place) {
            Err(Refusal::NoRoad)
        } else if self.army.cost() == 0 {
            Err(Refusal::NoMorale)
        } else {
            Ok(())
        }
    }

    fn finish(&mut self, place: usize, finish: Finish) -> Vec<Event> {
        self.phase = RunPhase::Road;
        match finish {
            Finish::Won => self.win(place),
            Finish::Drawn => {
                self.draws = self.draws.saturating_add(1);
                vec![Event::Drawn]
            }
            Finish::Lost => {
                self.losses += 1;
                let lives_left = self.lives();
                let end = (lives_left == 0).then(|| self.end(RunEnding::Lost));
                [Event::Lost { lives_left }]
                    .into_iter()
                    .chain(end)
                    .collect()
            }
        }
    }

    fn win(&mut self, place: usize) -> Vec<Event> {
        let stage = &self.road[self.path.len()];
        let beaten = &stage.places[place];
        let opponent = beaten.opponent.name.clone();
        self.path.push(place);
        if self.path.len() == self.road.len() {
            return vec![Event::Won { opponent, raise: 0 }, self.end(RunEnding::Won)];
        }
        let raise = stage.raise_at(beaten);
        self.budget = self.budget.saturating_add(raise);
        // Losses do not enter into it, so two players who take one road meet the same offers.
        let mut dice = self.dice(self.path.len() as u64);
        self.phase = RunPhase::Reward(reward::offer(
            &self.road,
            (stage, beaten),
            &self.army,
            &mut dice,
        ));
        vec![Event::Won { opponent, raise }]
    }

    fn take(&mut self, reward: Reward) -> Vec<Event> {
        self.phase = RunPhase::Road;
        let mut left_out = reward.give(&mut self.army);
        left_out.extend(self.army.trim(self.budget));
        let reserved = left_out.into_iter().map(Event::SentToReserve);
        [Event::Took(reward)].into_iter().chain(reserved).collect()
    }

    fn end(&mut self, ending: RunEnding) -> Event {
        self.phase = RunPhase::Over(ending);
        Event::Ended(ending)
    }

    fn dice(&self, purpose: u64) -> Dice {
        Dice::new(Dice::new(self.seed).bits() ^ purpose)
    }

    pub fn lives(&self) -> u8 {
        LIVES.saturating_sub(self.losses)
    }

    /// Whether the road still leads to a place from where the player stands.
    pub fn can_reach(&self, stage: usize, place: usize) -> bool {
        let Some(here) = self.road.get(stage) else {
            return false;
        };
        if stage < self.path.len() || place >= here.places.len() {
            return false;
        }
        let Some(before) = stage.checked_sub(1) else {
            return true;
        };
        let leads = |from| self.road[before].leads(from, here, place);
        match self.path.get(before) {
            Some(&from) => leads(from),
            None => (0..self.road[before].places.len())
                .any(|from| leads(from) && self.can_reach(before, from)),
        }
    }

    /// The places of the next stage that can be fought.
    pub fn open_places(&self) -> Vec<usize> {
        let stage = self.path.len();
        let count = self.road.get(stage).map_or(0, |stage| stage.places.len());
        (0..count).filter(|&it| self.can_reach(stage, it)).collect()
    }

    /// The place that is being fought.
    pub fn fight(&self) -> Option<&Place> {
        match self.phase {
            RunPhase::Fight(place) => self.road.get(self.path.len())?.places.get(place),
            _ => None,
        }
    }

    /// The places that have been beaten, in order.
    pub fn beaten(&self) -> impl Iterator<Item = &Place> {
        let stages = self.road.iter().zip(&self.path);
        stages.map(|(stage, &place)| &stage.places[place])
    }

    /// The game that the army as it stands would play at a place.
    pub fn level_at(&self, place: &Place) -> Level {
        let mut level = Level {
            name: place.opponent.name.clone(),
            about: place.opponent.fear.clone(),
            ..Level::of_armies(&self.army.to_army(), &place.army.to_army())
        };
        if let Some(twist) = &place.twist {
            twist.apply(&mut level);
        }
        level
    }

    /// Varies the opponent's play from one attempt to the next.
    pub fn game_seed(&self) -> u64 {
        let games = self.path.len() as u64 + u64::from(self.losses) + u64::from(self.draws);
        self.dice(!games).bits()
    }

    /// What a profile keeps of it, once it is over.
    pub fn record(&self) -> Option<RunRecord> {
        let RunPhase::Over(ending) = self.phase else {
            return None;
        };
        Some(RunRecord {
            id: self.id,
            seed: self.seed,
            day: self.day.clone(),
            level: self.level,
            army: self.starting_army.clone(),
            wins: self.path.len().try_into().unwrap_or(u8::MAX),
            losses: self.losses,
            ending,
        })
    }
}
