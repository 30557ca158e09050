//! The ground: squares, the field's size, zones and wall, and who stands where.

mod gaps;
mod grid;
mod squares;

use std::ops::RangeInclusive;

pub use grid::{Footing, Grid};
use serde::{Deserialize, Serialize};
pub use squares::Squares;

use super::Side;
use crate::dice::Dice;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Square {
    pub x: i16,
    pub y: i16,
}

impl Square {
    /// The eight steps to an adjacent square, the straight ones first.
    pub const STEPS: [(i32, i32); 8] = [
        (0, -1),
        (0, 1),
        (-1, 0),
        (1, 0),
        (-1, -1),
        (1, -1),
        (-1, 1),
        (1, 1),
    ];

    #[inline]
    pub fn new(x: i32, y: i32) -> Self {
        Self {
            x: x as i16,
            y: y as i16,
        }
    }

    #[inline]
    pub fn xy(self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }

    #[must_use]
    #[inline]
    pub fn offset(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(i32::from(self.x) + dx, i32::from(self.y) + dy)
    }

    /// The offset that leads to `other`.
    #[inline]
    pub fn toward(self, other: Self) -> (i32, i32) {
        (
            i32::from(other.x) - i32::from(self.x),
            i32::from(other.y) - i32::from(self.y),
        )
    }

    #[inline]
    pub fn distance_squared(self, other: Self) -> i32 {
        let (dx, dy) = self.toward(other);
        dx * dx + dy * dy
    }

    /// The straight line, rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        self.distance_squared(other).isqrt()
    }

    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Self::STEPS.into_iter().map(move |step| self.offset(step))
    }

    /// The squares at most `reach` off on both axes, this one among them.
    pub fn block(self, reach: i32) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |dx| (-reach..=reach).map(move |dy| self.offset((dx, dy))))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub length: i32,
    pub width: i32,
    /// The column of a fort's wall.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wall: Option<i32>,
}

impl Field {
    /// The usual field, and the one on which levels give their positions.
    pub const STANDARD: Self = Self {
        length: 80,
        width: 40,
        wall: None,
    };
    /// The field of an arena, and of another plane.
    pub const SMALL: Self = Self {
        length: 40,
        width: 20,
        wall: None,
    };
    /// The most that either side of a field measures.
    pub const MAX_SIDE: i32 = 198;
    /// Size points in one square.
    pub const ROOM: i32 = 6;
    const GATE_WIDTH: i32 = 4;

    /// What a unit of this size counts towards the size of the field.
    pub fn bulk(size: i32) -> i32 {
        if size >= 4 { 6 } else { size }
    }

    /// The field for armies of this much [`bulk`](Self::bulk) together.
    pub fn for_bulk(bulk: i32) -> Self {
        if bulk <= 4800 {
            return Self::STANDARD;
        }
        Self {
            length: (80 + (bulk - 4800) / 260).min(Self::MAX_SIDE),
            width: (40 + (bulk - 4400) / 260).min(Self::MAX_SIDE),
            wall: None,
        }
    }

    /// The field of an assassination, given the roll of a d12.
    pub fn for_assassination(bulk: i32, d12: i32) -> Self {
        if bulk < 200 {
            Self {
                length: 21 + d12,
                width: 16,
                wall: None,
            }
        } else {
            Self::for_bulk(bulk)
        }
    }

    #[must_use]
    pub fn walled(self) -> Self {
        Self {
            wall: Some(3 * self.length / 5 - 1),
            ..self
        }
    }

    pub fn contains(self, square: Square) -> bool {
        let (x, y) = square.xy();
        (0..self.length).contains(&x) && (0..self.width).contains(&y)
    }

    pub fn random_square(self, dice: &mut Dice) -> Square {
        Square::new(
            dice.range(0..=self.length - 1),
            dice.range(0..=self.width - 1),
        )
    }

    /// The nearest square on the field.
    pub fn clamp(self, square: Square) -> Square {
        let (x, y) = square.xy();
        Square::new(x.clamp(0, self.length - 1), y.clamp(0, self.width - 1))
    }

    /// Turns a column counted from a side's own edge into one counted from the left, and back.
    #[inline]
    pub fn column(self, side: Side, x: i32) -> i32 {
        if side == Side::Attacker {
            x
        } else {
            self.length - 1 - x
        }
    }

    /// The columns and rows in which a side deploys.
    pub fn zone(self, side: Side) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        let (back, front) = (
            self.column(side, self.length / 8),
            self.column(side, self.front()),
        );
        (
            back.min(front)..=back.max(front),
            self.width / 10..=self.width - 1 - self.width / 10,
        )
    }

    /// The zone's foremost column, counted from its own edge.
    pub fn front(self) -> i32 {
        2 * self.length / 5 - 1
    }

    /// How many columns a side's half has. A wall narrows the defender's.
    pub fn half(self, side: Side) -> i32 {
        match self.wall {
            Some(wall) if side == Side::Defender => self.length - 1 - wall,
            _ => self.length / 2,
        }
    }

    /// The square that a level's `at` stands for.
    pub fn anchor(self, side: Side, (x, y): (i32, i32)) -> Square {
        let scale = |value: i32, to: i32, from: i32| (2 * value + 1) * to / (2 * from);
        let x = scale(x, self.length, Self::STANDARD.length);
        Square::new(
            self.column(side, x),
            scale(y, self.width, Self::STANDARD.width),
        )
    }

    /// The `at` that stands for a square.
    pub fn at(self, side: Side, square: Square) -> (i32, i32) {
        let (x, y) = square.xy();
        let scale = |value: i32, to: i32, from: i32| (2 * value + 1) * to / (2 * from);
        (
            scale(self.column(side, x), Self::STANDARD.length, self.length),
            scale(y, Self::STANDARD.width, self.width),
        )
    }

    /// The rows of the gap in the wall.
    pub fn gate(self) -> RangeInclusive<i32> {
        let first = (self.width - Self::GATE_WIDTH) / 2;
        first..=first + Self::GATE_WIDTH - 1
    }

    #[inline]
    pub fn is_wall(self, square: Square) -> bool {
        self.wall == Some(square.x.into()) && !self.gate().contains(&square.y.into())
    }

    /// Whether units on two adjacent squares can fight. The wall is out of reach from outside.
    #[inline]
    pub fn touches(self, a: Square, b: Square) -> bool {
        let from_below = |low: Square, high: Square| low.x < high.x && self.is_wall(high);
        !from_below(a, b) && !from_below(b, a)
    }

    /// Where a walker must head to reach `goal`: the gate, if the wall is in the way.
    #[inline]
    pub fn waypoint(self, from: Square, goal: Square) -> Square {
        let Some(wall) = self.wall else { return goal };
        let outside = |square: Square| i32::from(square.x) < wall;
        let in_gate = i32::from(from.x) == wall && !self.is_wall(from);
        if in_gate && self.is_wall(goal) {
            return goal.offset((1, 0));
        }
        if in_gate || outside(from) == outside(goal) {
            return goal;
        }
        let gate = self.gate();
        Square::new(wall, i32::from(from.y).clamp(*gate.start(), *gate.end()))
    }
}
