//! One round's events as bytes that compress well.
//!
//! Most events are steps, so those are taken apart into columns of small, repetitive numbers. The rest
//! are written whole, by postcard.

use serde::{Deserialize, Serialize};

use super::archive::Error;
use crate::battle::{Entry, Event, MoveKind, Scene, Square, Tick, UnitId};

#[derive(Serialize, Deserialize)]
struct Columns<E> {
    /// For each event, the ticks since the one before.
    delays: Vec<Tick>,
    /// For each event, how its unit moves, if it is a step.
    gaits: Vec<Option<MoveKind>>,
    /// For each step: how far its unit's number is from that of the step before, how far it goes, and
    /// how long it takes.
    movers: Vec<i32>,
    offsets: Vec<(i16, i16)>,
    durations: Vec<u16>,
    others: Vec<E>,
}

/// What a step is counted from.
struct Cursor {
    tick: Tick,
    mover: u32,
    squares: Vec<Square>,
}

impl Cursor {
    fn at(start: &Scene) -> Self {
        Self {
            tick: 0,
            mover: 0,
            squares: start.units.iter().map(|unit| unit.square).collect(),
        }
    }

    /// One who arrived in this round is counted from the corner.
    fn square(&self, unit: UnitId) -> Square {
        let square = self.squares.get(unit.0 as usize);
        square.copied().unwrap_or_default()
    }

    fn step(&mut self, unit: UnitId, to: Square) {
        self.mover = unit.0;
        if let Some(square) = self.squares.get_mut(unit.0 as usize) {
            *square = to;
        }
    }
}

/// `start` is the field as the round begins.
pub fn pack(start: &Scene, entries: &[Entry]) -> Result<Vec<u8>, Error> {
    let mut cursor = Cursor::at(start);
    let mut columns = Columns {
        delays: Vec::new(),
        gaits: Vec::new(),
        movers: Vec::new(),
        offsets: Vec::new(),
        durations: Vec::new(),
        others: Vec::new(),
    };
    for Entry { tick, event } in entries {
        columns.delays.push(tick.wrapping_sub(cursor.tick));
        cursor.tick = *tick;
        let &Event::Move {
            unit,
            to,
            how,
            ticks,
        } = event
        else {
            columns.gaits.push(None);
            columns.others.push(event);
            continue;
        };
        let from = cursor.square(unit);
        columns.gaits.push(Some(how));
        columns
            .movers
            .push(unit.0.wrapping_sub(cursor.mover).cast_signed());
        columns
            .offsets
            .push((to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y)));
        columns.durations.push(ticks);
        cursor.step(unit, to);
    }
    Ok(postcard::to_stdvec(&columns)?)
}

pub fn unpack(start: &Scene, bytes: &[u8]) -> Result<Vec<Entry>, Error> {
    let columns: Columns<Event> = postcard::from_bytes(bytes)?;
    let mut steps = (columns.movers.into_iter().zip(columns.offsets)).zip(columns.durations);
    let count = columns.delays.len();
    if count != columns.gaits.len() || count != steps.len() + columns.others.len() {
        return Err(UNEVEN.into());
    }
    let (mut cursor, mut others) = (Cursor::at(start), columns.others.into_iter());
    let mut entries = Vec::with_capacity(count);
    for (delay, gait) in columns.delays.into_iter().zip(columns.gaits) {
        let event = match gait {
            None => others.next().ok_or(UNEVEN)?,
            Some(how) => {
                let ((mover, (dx, dy)), ticks) = steps.next().ok_or(UNEVEN)?;
                let unit = UnitId(cursor.mover.wrapping_add_signed(mover));
                let to = cursor.square(unit).offset((dx.into(), dy.into()));
                cursor.step(unit, to);
                Event::Move {
                    unit,
                    to,
                    how,
                    ticks,
                }
            }
        };
        cursor.tick = cursor.tick.wrapping_add(delay);
        entries.push(Entry {
            tick: cursor.tick,
            event,
        });
    }
    Ok(entries)
}

const UNEVEN: &str = "its columns do not match";
