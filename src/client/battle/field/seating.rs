//! Shares out each square among those who stand on it.

use bevy_egui::egui::{Vec2, vec2};

use crate::battle::{Field, Square};

/// The size points that a square holds. Each is a strip of it, from the far side to the near.
const STRIPS: u8 = 6;
/// How far to the left and right of the middle its two files stand, in squares.
const FILE: f32 = 0.24;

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
        let (x, y) = self.field.clamp(square).xy();
        let taken = &mut self.taken[(y * self.field.length + x) as usize];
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

/// How much larger than life figures can be drawn before this one is left out to make room.
///
/// From afar a few larger soldiers stand for many. Those that remain were deployed on a lattice, so
/// they still stand in ranks.
pub(super) fn prominence(home: Square, seat: Seat) -> f32 {
    let (x, y) = home.xy();
    match () {
        () if seat.strip > 0 => 1.4,
        () if x % 2 != 0 => 2.0,
        () if y % 2 != 0 => 3.2,
        () if x % 4 != 0 => 5.0,
        () => f32::INFINITY,
    }
}
