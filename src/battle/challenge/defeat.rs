//! What went wrong in a lost battle, read from its log.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Goal;
use crate::battle::{
    Cause, Entry, Event, Fate, Kill, Killer, Kills, Origin, Playback, RoutCause, Scene, Side,
    UnitView,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Defeat {
    /// In the order in which they happened.
    pub setbacks: Vec<Setback>,
    /// The deadliest first. Summoned units are not counted among their kills.
    pub killers: Vec<Killer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    /// The commander who was to be protected.
    WardDied {
        name: String,
        round: u32,
    },
    /// The first of the player's squads to lose its nerve.
    SquadFled {
        unit: String,
        round: u32,
    },
    LostLeaders {
        round: u32,
    },
    ArmyBroke {
        round: u32,
    },
    OutOfTime {
        round: u32,
    },
    /// The commander who was to be killed.
    TargetLived {
        name: String,
        has_fled: bool,
    },
    TooSlow {
        round: u32,
        limit: u32,
    },
}

impl Defeat {
    /// `playback` is a whole battle in which the attacker missed `goal`.
    pub fn of(goal: &Goal, playback: &Playback) -> Self {
        let mut scene = playback.opening();
        playback.seek(&mut scene, playback.ready_until());
        let mut reader = LogReader {
            goal,
            playback,
            scene: &scene,
            setbacks: Vec::new(),
            kills: Kills::default(),
        };
        playback.visit(0..playback.ready_until() + 1, |entry| reader.read(entry));

        let killers = reader.kills.killers(playback.setup(), Side::Attacker);
        let mut setbacks = reader.setbacks;
        setbacks.extend(missed_at_the_end(goal, playback));
        Self { setbacks, killers }
    }
}

struct LogReader<'a> {
    goal: &'a Goal,
    playback: &'a Playback,
    /// The battle's last, which has every unit.
    scene: &'a Scene,
    setbacks: Vec<Setback>,
    kills: Kills,
}

impl LogReader<'_> {
    fn read(&mut self, entry: &Entry) {
        let round = entry.round();
        match &entry.event {
            Event::Death { unit, cause } => {
                self.note_death(self.scene.units[unit.0 as usize], **cause, round)
            }
            Event::Rout(rout) if rout.side == Side::Attacker => {
                let setback = match (rout.squad, &rout.cause) {
                    (None, RoutCause::NoCommander) => Setback::LostLeaders { round },
                    (None, RoutCause::ArmyBroken { .. }) => Setback::ArmyBroke { round },
                    (None, RoutCause::TurnLimit) => Setback::OutOfTime { round },
                    (Some(squad), RoutCause::Morale { .. }) => {
                        let plan = self.playback.squad(squad);
                        let is_flight = |one: &Setback| matches!(one, Setback::SquadFled { .. });
                        if plan.is_commander || self.setbacks.iter().any(is_flight) {
                            return;
                        }
                        let unit = plan.name.clone();
                        Setback::SquadFled { unit, round }
                    }
                    _ => return,
                };
                self.setbacks.push(setback);
            }
            _ => {}
        }
    }

    fn note_death(&mut self, victim: UnitView, cause: Cause, round: u32) {
        if victim.side != Side::Attacker || victim.origin == Origin::Summoned {
            return;
        }
        let killer = cause.by.map(|by| self.scene.units[by.0 as usize]);
        let by = killer.map(|killer| (killer.side, killer.kind));
        self.kills.add(
            Kill {
                victim: victim.side,
                by,
                source: Some(cause.source),
            },
            1,
        );

        let party = self.playback.squad(victim.squad).party;
        let subject = self.goal.subject_in(&self.playback.setup().level);
        if let Goal::Protect(name) = self.goal
            && victim.commander
            && subject == party.commander.map(|place| (party.side, place))
        {
            let name = name.clone();
            self.setbacks.push(Setback::WardDied { name, round });
        }
    }
}

fn missed_at_the_end(goal: &Goal, playback: &Playback) -> Option<Setback> {
    let outcome = playback.outcome()?;
    match goal {
        Goal::Win | Goal::Protect(_) => None,
        &Goal::WinBy(limit) => {
            let round = outcome.rounds;
            (outcome.winner == Side::Attacker).then_some(Setback::TooSlow { round, limit })
        }
        Goal::Kill(name) => {
            let (side, place) = goal.subject_in(&playback.setup().level)?;
            Some(Setback::TargetLived {
                name: name.clone(),
                has_fled: outcome.of(side).commanders.get(place)?.fate == Fate::Fled,
            })
        }
    }
}

impl fmt::Display for Setback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WardDied { name, round } => write!(f, "{name} was killed in round {round}."),
            Self::SquadFled { unit, round } => {
                write!(
                    f,
                    "Your {unit} squad was the first to run, in round {round}."
                )
            }
            Self::LostLeaders { round } => write!(
                f,
                "With no commander left on the field, your army fled in round {round}."
            ),
            Self::ArmyBroke { round } => write!(
                f,
                "Down to a quarter of its strength, your army fled in round {round}."
            ),
            Self::OutOfTime { round } => {
                write!(f, "Time ran out, and your army withdrew in round {round}.")
            }
            Self::TargetLived {
                name,
                has_fled: true,
            } => write!(f, "{name} ran from the field alive."),
            Self::TargetLived { name, .. } => write!(f, "{name} was still standing at the end."),
            Self::TooSlow { round, limit } => write!(
                f,
                "You won the field in round {round}, but had only until round {limit}."
            ),
        }
    }
}
