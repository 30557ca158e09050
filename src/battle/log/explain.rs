//! Puts any event in words.

use std::fmt::Display;

use strum::EnumMessage;

use super::{ArmyStrength, Cause, Entry, Event, Explanation, MoveKind, Playback};
use crate::battle::{Condition, Origin, Side, UnitId};
use crate::text::{Label, counted};

impl Playback {
    pub fn explain(&self, entry: &Entry) -> Explanation {
        let of = |unit: &UnitId, what: &dyn Display| {
            Explanation::new(format!("{} {what}.", self.unit_name(*unit)))
        };
        match &entry.event {
            Event::Round(armies) => self.armies(format!("Round {} begins.", entry.round()), armies),
            Event::End { winner, armies } => self.armies(
                format!("The field goes to {}.", self.army_mid_sentence(*winner)),
                armies,
            ),
            Event::Sky { weather, light } => Explanation::new(
                format!("The sky: {}, {}.", weather.label(), light.label()).to_lowercase(),
            )
            .help(*weather, weather.get_documentation())
            .help(*light, light.get_documentation()),
            Event::Muster(plan) => Explanation::new(format!("A squad of {} forms.", plan.name)),
            Event::Arrive(arrival) => match (arrival.origin, arrival.by) {
                (_, Some(by)) => of(
                    &arrival.unit,
                    &format!("appears, called by {}", self.unit_name(by)),
                ),
                (Origin::Summoned, None) => of(&arrival.unit, &"appears"),
                _ => of(&arrival.unit, &"takes the field"),
            },
            Event::NotPlaced { by, kind, count } => of(
                by,
                &format!(
                    "calls {count} more {}, but the field has no place for them",
                    self.setup().units[*kind].name
                ),
            ),
            Event::Target { squad, target } => Explanation::new(format!(
                "{} goes for {}.",
                self.squad_name(*squad),
                self.squad_name(*target)
            )),
            Event::Move { unit, to, how, .. } => {
                let verb = match how {
                    MoveKind::Walk => "steps to",
                    MoveKind::Pushed => "is pushed to",
                    MoveKind::Fly => "flies toward",
                    MoveKind::Land => "lands on",
                    MoveKind::Blink => "reappears on",
                };
                of(unit, &format!("{verb} ({}, {})", to.x, to.y))
            }
            Event::Strike(strike) => self.strike(strike),
            Event::Launch(flight) => self.launch(flight),
            Event::MissileRoll(roll) => self.missile(roll),
            Event::Blast(blast) => {
                let cause = self.cause_name(Cause {
                    by: blast.by,
                    source: blast.source,
                });
                Explanation::new(format!(
                    "{cause} strikes {}.",
                    counted(blast.squares.len(), "square")
                ))
            }
            Event::Cloud(cloud) => Explanation::new(format!(
                "{} lingers over {}.",
                self.source_name(cloud.source),
                counted(cloud.squares.len(), "square")
            )),
            Event::Contest(contest) => self.contest(contest),
            Event::Chance {
                unit,
                of: chance,
                percent,
                roll,
            } => of(unit, &chance.words()[usize::from(roll > percent)])
                .line(format!("Chance {percent}%"), format!("rolled {roll}")),
            Event::Wound(wound) => self.wound(wound),
            Event::Hurt(hurt) => {
                let cause = self.cause_name(Cause {
                    by: hurt.by,
                    source: hurt.source,
                });
                of(
                    &hurt.unit,
                    &format!(
                        "takes {} damage from {cause}, and has {} left",
                        hurt.amount,
                        hurt.hp.max(0)
                    ),
                )
            }
            Event::Heal { unit, amount, hp } => of(unit, &format!("heals {amount}, to {hp}")),
            Event::Fatigue {
                unit,
                change,
                now,
                source: Some(source),
            } => of(
                unit,
                &format!(
                    "tires by {change}, to {now} ({})",
                    self.source_name(*source)
                ),
            ),
            Event::Fatigue {
                unit,
                change,
                now,
                source: None,
            } => of(unit, &format!("recovers {} fatigue, to {now}", -change)),
            Event::Condition {
                unit,
                condition,
                gained,
            } => of(unit, &condition_words(*condition, *gained))
                .help(*condition, condition.get_documentation()),
            Event::Afflicted { unit, affliction } => of(
                unit,
                &format!("is afflicted: {}", affliction.label().to_lowercase()),
            )
            .help(*affliction, affliction.get_documentation()),
            Event::Frightened { unit } => of(
                unit,
                &"is frightened: morale -1, to at most -5, and its squad is troubled",
            ),
            Event::Boon(boon) => of(
                &boon.unit,
                &format!(
                    "{} {}",
                    if boon.gained { "gains" } else { "loses" },
                    boon.name
                ),
            ),
            Event::Triggered { unit, ability } => of(
                unit,
                &format!("is acted on by its {}", ability.label().to_lowercase()),
            )
            .help(*ability, Some(&ability.help())),
            Event::Changed { unit, .. } => of(unit, &"has new stats"),
            Event::Shape { unit, kind } => of(
                unit,
                &format!("turns into {}", self.setup().units[*kind].name),
            ),
            Event::Turned { unit, squad } => of(
                unit,
                &format!(
                    "goes over to {}",
                    self.army_mid_sentence(self.squad(*squad).party.side)
                ),
            ),
            Event::Morale(check) => self.morale_check(check),
            Event::Rout(rout) => {
                let who = rout.squad.map_or_else(
                    || format!("the whole army of {}", self.army_mid_sentence(rout.side)),
                    |squad| self.squad_name(squad),
                );
                Explanation::new(format!("{who} {}.", rout.cause.words()))
            }
            Event::Leave { unit } => of(unit, &"leaves the field"),
            Event::Death { unit, cause } => {
                of(unit, &format!("is killed by {}", self.cause_name(**cause)))
            }
            Event::Magic(event) => event.explain(self),
        }
    }

    fn armies(&self, text: String, armies: &[ArmyStrength; 2]) -> Explanation {
        Side::ARMIES.into_iter().zip(armies).fold(
            Explanation::new(text),
            |explanation, (side, army)| {
                explanation.line(
                    self.army_name(side),
                    format!(
                        "{} units, {} of {} hit points",
                        army.units, army.strength, army.reference
                    ),
                )
            },
        )
    }
}

fn condition_words(condition: Condition, gained: bool) -> String {
    let name = condition.label().to_lowercase();
    match condition {
        Condition::ArmourDamaged
        | Condition::WeaponDamaged
        | Condition::ShieldDamaged
        | Condition::ShieldBroken => format!("has its {name}"),
        Condition::Rusty => "finds its iron rusting".into(),
        _ if gained => format!("is {name}"),
        _ => format!("is no longer {name}"),
    }
}
