//! The end of a battle: who has won, what the wounds still cost, and the count of losses.

use serde::{Deserialize, Serialize};

use super::{Fight, Presence, ROUND, UnitId};
use crate::battle::{
    Cause, Condition, Event, Field, HarmSource, Origin, Side, Venue, Weather, magic,
};
use crate::files::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub seed: u64,
    pub winner: Side,
    pub rounds: u32,
    #[serde(with = "lower_case")]
    pub weather: Weather,
    pub field: Field,
    pub attacker: Losses,
    pub defender: Losses,
}

/// Levels spell the weather `Rain`, and the command line's JSON `rain`.
mod lower_case {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use strum::VariantArray;

    use crate::battle::Weather;
    use crate::text::Label;

    pub fn serialize<S: Serializer>(weather: &Weather, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&weather.label().to_lowercase())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Weather, D::Error> {
        let name = String::deserialize(deserializer)?;
        let found = Weather::VARIANTS
            .iter()
            .find(|weather| weather.label().eq_ignore_ascii_case(&name));
        found
            .copied()
            .ok_or_else(|| D::Error::custom(format!("unknown weather \"{name}\"")))
    }
}

impl Outcome {
    pub fn of(&self, side: Side) -> &Losses {
        if side == Side::Attacker {
            &self.attacker
        } else {
            &self.defender
        }
    }
}

/// `dead`, `fled` and `standing` add up to `started`. A unit that changed sides counts as dead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub started: u32,
    pub dead: u32,
    pub fled: u32,
    pub standing: u32,
    pub summoned: u32,
    /// Followers and summons that found no room, or could not live on the field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_placed: u32,
    pub gold_lost: i64,
    pub gems_spent: u32,
    /// In the level's order.
    pub commanders: Vec<CommanderFate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommanderFate {
    pub name: String,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Standing,
    Fled,
    Dead,
}

impl Fight<'_> {
    pub(super) fn conclude(&mut self) {
        // The last events belong to the last round, not to one that never began.
        self.clock.now = self.now().min(self.round() * ROUND - 1);
        let timed_out = !self.squads.is_decided();
        let attacker_holds = !timed_out && self.squads.on_field[Side::Attacker as usize] > 0;
        let winner = if attacker_holds {
            Side::Attacker
        } else {
            Side::Defender
        };
        self.clock.winner = Some(winner);
        self.note_win(winner, timed_out);
        let level = &self.setup().level;
        let is_closed = level.assassination || level.venue != Venue::Province;
        for unit in self.unit_ids() {
            let fort_fell = level.fort && attacker_holds && self.side(unit) == Side::Defender;
            match self.position(unit).presence {
                Presence::Dead => {}
                Presence::Fled if (is_closed || fort_fell) && self.is(unit, Condition::Routing) => {
                    self.die(
                        unit,
                        Cause {
                            by: None,
                            source: HarmSource::NoEscape,
                        },
                    );
                }
                Presence::Fled => {}
                _ if timed_out => self.die(
                    unit,
                    Cause {
                        by: None,
                        source: HarmSource::TurnLimit,
                    },
                ),
                _ => self.play_out(unit),
            }
        }
        let armies = self.count_armies();
        self.log(|| Event::End {
            winner,
            armies: Box::new(armies),
        });
    }

    fn fate(&self, unit: UnitId) -> Fate {
        let first_side = self.squads[self.identity(unit).first_squad].plan.party.side;
        match self.position(unit).presence {
            _ if first_side != self.side(unit) => Fate::Dead,
            Presence::Standing | Presence::Airborne => Fate::Standing,
            Presence::Fled => Fate::Fled,
            Presence::Dead => Fate::Dead,
        }
    }

    pub(super) fn outcome(&self, seed: u64) -> Outcome {
        let mut sides = Side::ALL.map(|_| Losses::default());
        for unit in self.unit_ids() {
            let (identity, fate) = (self.identity(unit), self.fate(unit));
            let plan = &self.squads[identity.first_squad].plan;
            let losses = &mut sides[plan.party.side as usize];
            if identity.origin == Origin::Summoned {
                losses.summoned += 1;
                continue;
            }
            losses.started += 1;
            *match fate {
                Fate::Standing => &mut losses.standing,
                Fate::Fled => &mut losses.fled,
                Fate::Dead => &mut losses.dead,
            } += 1;
            if identity.origin == Origin::Army {
                losses.gold_lost += if fate == Fate::Dead {
                    self.setup().units[identity.first_kind].gold.into()
                } else {
                    0
                };
                losses
                    .commanders
                    .extend(plan.is_commander.then(|| CommanderFate {
                        name: plan.name.clone(),
                        fate,
                    }));
            }
        }
        for side in Side::ARMIES {
            sides[side as usize].not_placed = self.fate_notes.not_placed[side as usize];
            sides[side as usize].gems_spent = magic::gems_spent(self.magic, side);
        }
        let [attacker, defender, _] = sides;
        let (winner, rounds) = (self.clock.winner.unwrap_or(Side::Defender), self.round());
        Outcome {
            seed,
            winner,
            rounds,
            weather: *self.weather,
            field: self.field(),
            attacker,
            defender,
        }
    }
}
