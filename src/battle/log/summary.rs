//! What is gathered from a battle's events as they come: its cast, its report and its key moments.

use std::sync::Arc;

use super::blame::Blame;
use super::cues::Cues;
use super::{ArmyStrength, Cause, Entry, Event, HarmSource, Marks, Scene};
use crate::battle::{
    Id, Origin, Presence, ROUND, Setup, Side, SquadId, SquadPlan, Square, Tick, Unit, UnitId,
};

/// The most lesser moments that one round marks, so that a great battle's timeline stays readable.
const MOMENTS_A_ROUND: usize = 3;
/// The fewest deaths from one blow that are worth a mention.
const MIN_KILLS_TO_MARK: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub types: Vec<TypeRow>,
    pub damage: Vec<DamageRow>,
    /// Both armies at the start of each round, and at the end.
    pub course: Vec<(Tick, [ArmyStrength; 2])>,
}

/// One type of unit on one side. One that changes sides counts as dead.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeRow {
    pub side: Side,
    pub kind: Id<Unit>,
    pub started: u32,
    pub summoned: u32,
    pub dead: u32,
    pub fled: u32,
    pub kills: u32,
}

/// The hit points that one source took for one side, from its enemies and from its friends.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageRow {
    pub side: Side,
    pub source: HarmSource,
    pub dealt: i64,
    pub friendly: i64,
    pub kills: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub tick: Tick,
    pub side: Option<Side>,
    pub square: Option<Square>,
    pub text: String,
}

/// A key moment that has yet to be put in words.
#[derive(Clone, Debug)]
pub(super) struct Highlight {
    pub entry: Entry,
    pub side: Option<Side>,
    pub square: Option<Square>,
    /// For a death, how many fell to the same blow.
    pub kills: u32,
}

/// A unit as it arrived.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitRecord {
    pub squad: SquadId,
    pub kind: Id<Unit>,
    /// Its row in the report.
    row: usize,
    turned: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BattleSummary {
    pub cast: Vec<UnitRecord>,
    pub squads: Vec<Arc<SquadPlan>>,
    pub report: Report,
    pub highlights: Vec<Highlight>,
    blame: Blame,
    pub marks: Marks,
    pub cues: Cues,
    lines_have_met: bool,
    lesser_this_round: usize,
    /// The latest deaths that share a tick and a cause, and the most that ever have.
    streak: Option<(Tick, Cause, u32)>,
    worst_streak: u32,
}

impl BattleSummary {
    /// Takes in an entry, before `scene` does.
    pub fn note(&mut self, entry: &Entry, scene: &Scene, setup: &Setup) {
        self.marks.note(entry, scene, setup);
        self.count(entry, scene, setup);
        self.blame.note(entry, scene);
        self.highlight(entry, scene);
        self.cues.note(entry, scene, setup);
    }

    fn count(&mut self, entry: &Entry, scene: &Scene, setup: &Setup) {
        let view = |unit: UnitId| scene.units[unit.0 as usize];
        match &entry.event {
            Event::Round(armies) | Event::End { armies, .. } => {
                self.report.course.push((entry.tick, **armies))
            }
            Event::Muster(plan) => self.squads.push(Arc::new(SquadPlan::clone(plan))),
            Event::Arrive(arrival) => {
                let row = self.type_row(arrival.side, arrival.kind, setup);
                self.cast.push(UnitRecord {
                    squad: arrival.squad,
                    kind: arrival.kind,
                    row,
                    turned: false,
                });
                let row = &mut self.report.types[row];
                *if arrival.origin == Origin::Summoned {
                    &mut row.summoned
                } else {
                    &mut row.started
                } += 1;
            }
            Event::Hurt(hurt) => {
                let victim = view(hurt.unit);
                let lost = i64::from(hurt.amount.min(victim.hp.max(0).into()));
                let cause = Cause {
                    by: hurt.by,
                    source: hurt.source,
                };
                let side = self.blame.for_harm(hurt.unit, cause, entry.tick, scene);
                let row = self.damage_row(side, hurt.source);
                *if row.side == victim.side {
                    &mut row.friendly
                } else {
                    &mut row.dealt
                } += lost;
            }
            Event::Leave { unit } => self
                .own_row(*unit)
                .into_iter()
                .for_each(|row| row.fled += 1),
            Event::Turned { unit, .. } => {
                self.own_row(*unit)
                    .into_iter()
                    .for_each(|row| row.dead += 1);
                self.cast[unit.0 as usize].turned = true;
            }
            Event::Death { unit, cause } => {
                let victim = view(*unit);
                if let Some(row) = self.own_row(*unit) {
                    row.dead += 1;
                    row.fled -= u32::from(victim.presence == Presence::Fled);
                }
                let side = self.blame.for_death(*unit, **cause, entry.tick, scene);
                if side != victim.side {
                    self.damage_row(side, cause.source).kills += 1;
                    cause
                        .by
                        .and_then(|by| self.own_row(by))
                        .into_iter()
                        .for_each(|row| row.kills += 1);
                }
            }
            _ => {}
        }
    }

    /// The row of a unit that still fights for its first side.
    fn own_row(&mut self, unit: UnitId) -> Option<&mut TypeRow> {
        let record = self.cast[unit.0 as usize];
        (!record.turned).then(|| &mut self.report.types[record.row])
    }

    /// Edited and equipped units share the row of their name.
    fn type_row(&mut self, side: Side, kind: Id<Unit>, setup: &Setup) -> usize {
        let rows = &mut self.report.types;
        let same = |row: &TypeRow| {
            row.side == side
                && (row.kind == kind || setup.units[row.kind].name == setup.units[kind].name)
        };
        rows.iter().rposition(same).unwrap_or_else(|| {
            rows.push(TypeRow {
                side,
                kind,
                started: 0,
                summoned: 0,
                dead: 0,
                fled: 0,
                kills: 0,
            });
            rows.len() - 1
        })
    }

    fn damage_row(&mut self, side: Side, source: HarmSource) -> &mut DamageRow {
        let rows = &mut self.report.damage;
        let place = rows
            .binary_search_by_key(&(side, source), |row| (row.side, row.source))
            .unwrap_or_else(|place| {
                rows.insert(
                    place,
                    DamageRow {
                        side,
                        source,
                        dealt: 0,
                        friendly: 0,
                        kills: 0,
                    },
                );
                place
            });
        &mut rows[place]
    }

    fn highlight(&mut self, entry: &Entry, scene: &Scene) {
        let view = |unit: UnitId| scene.units[unit.0 as usize];
        let about = |unit: UnitId| (Some(view(unit).side), Some(view(unit).square));
        let (mut kills, mut lesser) = (1, true);
        let (side, square) = match &entry.event {
            Event::Round(_) => return self.lesser_this_round = 0,
            Event::Strike(strike) if !std::mem::replace(&mut self.lines_have_met, true) => {
                lesser = false;
                (None, Some(view(strike.target).square))
            }
            Event::Rout(rout)
                if rout.squad.is_none() || self.lesser_this_round < MOMENTS_A_ROUND =>
            {
                lesser = rout.squad.is_some();
                let member = scene
                    .units
                    .iter()
                    .find(|view| Some(view.squad) == rout.squad && view.presence.on_field());
                (Some(rout.side), member.map(|view| view.square))
            }
            Event::Death { unit, cause } => {
                kills = self.extend_streak(entry.tick, **cause);
                if kills >= MIN_KILLS_TO_MARK && kills > self.worst_streak && cause.by.is_some() {
                    self.worst_streak = kills;
                    self.highlights
                        .pop_if(|last| last.kills > 1 && last.entry.tick == entry.tick);
                    lesser = false;
                } else if view(*unit).commander {
                    kills = 1;
                } else {
                    return;
                }
                about(*unit)
            }
            Event::Turned { unit, .. } if view(*unit).commander => about(*unit),
            Event::Magic(event) if event.is_key_moment() => {
                event.units()[0].map_or((None, None), about)
            }
            Event::End { winner, .. } => {
                lesser = false;
                (Some(*winner), None)
            }
            _ => return,
        };
        self.lesser_this_round += usize::from(lesser);
        if !lesser || self.lesser_this_round <= MOMENTS_A_ROUND {
            self.highlights.push(Highlight {
                entry: entry.clone(),
                side,
                square,
                kills,
            });
        }
    }

    fn extend_streak(&mut self, tick: Tick, cause: Cause) -> u32 {
        let so_far = self
            .streak
            .filter(|streak| (streak.0, streak.1) == (tick, cause))
            .map_or(0, |streak| streak.2);
        self.streak = Some((tick, cause, so_far + 1));
        so_far + 1
    }
}

impl Entry {
    /// The round that it falls in, from 1.
    pub fn round(&self) -> u32 {
        self.tick / ROUND + 1
    }
}
