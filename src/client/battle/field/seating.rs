//! Shares out each square among those who stand on it.

use bevy_egui::egui::{Vec2, vec2};

use crate::battle::{Field, Presence, Scene, Side, Square, UnitView};

/// The size points that a square holds. Each is a strip of it, from the far side to the near.
const STRIPS: u8 = 6;
/// How far to the left and right of the middle its two files stand, in squares.
const FILE: f32 = 0.26;
/// In a battle of fewer units, all are drawn from any distance.
const MIN_HOST: usize = 600;

pub(super) struct Seating {
    field: Field,
    /// For each square, a bit for each strip that is taken.
    taken: Vec<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Seat {
    /// The first of its strips.
    pub strip: u8,
    /// From the middle of the square.
    pub offset: Vec2,
}

impl Seating {
    pub fn new(field: Field) -> Self {
        Self {
            field,
            taken: vec![0; (field.length * field.width) as usize],
        }
    }

    /// Seats a unit of this size at its `usual` strip if that is free, so that it keeps its place
    /// in the ranks as they march.
    pub fn take(&mut self, square: Square, size: i32, usual: u8) -> Seat {
        let size = size.clamp(1, STRIPS.into()) as u8;
        let y = i32::from(square.y);
        let taken = &mut self.taken[cell(self.field, square)];
        let strips = |first: u8| ((1 << size) - 1_u8) << first;
        let (last, usual) = (STRIPS - size, usual.min(STRIPS - size));
        let mut choices = [usual]
            .into_iter()
            .chain((0..=last).step_by(size.into()))
            .chain(0..=last);
        let strip = (choices.find(|&first| *taken & strips(first) == 0)).unwrap_or(last - usual);
        *taken |= strips(strip);
        // They stand in a zigzag, which runs on from the square beyond, so that none hides another.
        let across = match STRIPS / size {
            1 => 0.0,
            seats if (i32::from(strip / size) + y * i32::from(seats)) % 2 == 0 => -FILE,
            _ => FILE,
        };
        let down = (f32::from(strip) + f32::from(size) / 2.0) / f32::from(STRIPS) - 0.5;
        Seat {
            strip,
            offset: vec2(across, down),
        }
    }
}

/// Which side stands on each square.
pub(super) struct Fronts {
    field: Field,
    holders: Vec<Option<Side>>,
}

impl Fronts {
    pub fn of(field: Field, scene: &Scene) -> Self {
        let mut holders = vec![None; (field.length * field.width) as usize];
        for unit in (scene.units.iter()).filter(|unit| unit.presence == Presence::Standing) {
            holders[cell(field, unit.square)] = Some(unit.side);
        }
        Self { field, holders }
    }

    /// The way from an enemy that is right before or behind a unit: 1 to the right, or 0.
    pub fn away(&self, unit: &UnitView) -> f32 {
        let is_enemy = |step| {
            let holder = self.holders[cell(self.field, unit.square.offset((step, 0)))];
            f32::from(holder.is_some_and(|side| side != unit.side))
        };
        is_enemy(-1) - is_enemy(1)
    }
}

fn cell(field: Field, square: Square) -> usize {
    let (x, y) = field.clamp(square).xy();
    (y * field.length + x) as usize
}

/// How much larger than life figures can be drawn before this one is left out to make room.
///
/// From afar a few larger soldiers stand for many. Those that remain were deployed on a lattice, so
/// they still stand in ranks, with ground to be seen between them.
pub(super) fn prominence(home: Square, seat: Seat, units: usize) -> f32 {
    let (x, y) = home.xy();
    match () {
        () if units < MIN_HOST => f32::INFINITY,
        () if seat.strip > 0 => 1.8,
        () if x % 2 != 0 => 2.7,
        () if y % 2 != 0 => 3.4,
        () if x % 4 != 0 => 4.2,
        () if y % 4 != 0 => 7.5,
        () => f32::INFINITY,
    }
}
