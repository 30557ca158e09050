//! Who stands on each square, and the searches for room and for enemies.

use arrayvec::ArrayVec;
use bevy::prelude::Resource;

use super::{Field, Square, Squares};
use crate::battle::{Side, UnitId};

/// How a unit fills its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    pub side: Side,
    /// Size points.
    pub room: u8,
    /// Whether it is not routing, which makes it the preferred target.
    pub steady: bool,
}

/// What every step asks about a square, kept small so that the whole field stays in cache.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    side: Option<Side>,
    free: u8,
    steady: u8,
}

#[derive(Resource, Clone, Debug)]
pub struct Grid {
    field: Field,
    /// With one more that has no room, for all that lies beyond the field.
    cells: Vec<Cell>,
    units: Vec<ArrayVec<UnitId, { Field::ROOM as usize }>>,
    /// By side, the squares that hold a steady unit, and those that hold any.
    steady: [Squares; 3],
    held: [Squares; 3],
}

impl Grid {
    pub fn new(field: Field) -> Self {
        let count = (field.length * field.width) as usize + 1;
        let mut grid = Self {
            field,
            cells: vec![Cell::default(); count],
            units: vec![ArrayVec::new(); count],
            steady: Side::ALL.map(|_| Squares::new(field)),
            held: Side::ALL.map(|_| Squares::new(field)),
        };
        grid.cells[..count - 1]
            .iter_mut()
            .for_each(|cell| cell.free = Field::ROOM as u8);
        grid
    }

    pub fn field(&self) -> Field {
        self.field
    }

    /// Every square beyond the field maps to the last cell.
    #[inline]
    fn index(&self, square: Square) -> usize {
        let (x, y) = (square.x as usize, square.y as usize);
        let (length, width) = (self.field.length as usize, self.field.width as usize);
        if x < length && y < width {
            x * width + y
        } else {
            length * width
        }
    }

    /// The units on a square, in the order in which they came.
    pub fn units(&self, square: Square) -> &[UnitId] {
        &self.units[self.index(square)]
    }

    #[inline]
    pub fn holder(&self, square: Square) -> Option<Side> {
        self.cells[self.index(square)].side
    }

    /// The squares on which a side has units.
    pub fn held_by(&self, side: Side) -> impl Iterator<Item = Square> {
        self.held[side as usize].iter()
    }

    /// The size points left on a square.
    pub fn free(&self, square: Square) -> u8 {
        self.cells[self.index(square)].free
    }

    /// Whether a unit would fit on a square, wall or not.
    #[inline]
    pub fn fits(&self, square: Square, footing: Footing) -> bool {
        let cell = self.cells[self.index(square)];
        cell.free >= footing.room && cell.side.is_none_or(|side| side == footing.side)
    }

    /// Whether a unit can move onto a square.
    #[inline]
    pub fn has_room(&self, square: Square, footing: Footing) -> bool {
        self.fits(square, footing) && !self.field.is_wall(square)
    }

    /// Puts a unit on a square that it [`fits`](Self::fits).
    pub fn add(&mut self, unit: UnitId, square: Square, footing: Footing) {
        let index = self.index(square);
        self.units[index].push(unit);
        let cell = &mut self.cells[index];
        cell.side = Some(footing.side);
        cell.free -= footing.room;
        cell.steady += u8::from(footing.steady);
        self.note(square, footing.side);
    }

    pub fn remove(&mut self, unit: UnitId, square: Square, footing: Footing) {
        let index = self.index(square);
        self.units[index].retain(|other| *other != unit);
        let cell = &mut self.cells[index];
        cell.free += footing.room;
        cell.steady -= u8::from(footing.steady);
        cell.side = cell.side.filter(|_| !self.units[index].is_empty());
        self.note(square, footing.side);
    }

    fn note(&mut self, square: Square, side: Side) {
        let cell = self.cells[self.index(square)];
        self.held[side as usize].set(square, cell.side.is_some());
        self.steady[side as usize].set(square, cell.steady > 0);
    }

    /// Whether `side` has an enemy to fight from this square. Most units have none, and ask often.
    pub fn is_engaged(&self, square: Square, side: Side) -> bool {
        let mut hostile = Side::ALL.into_iter().filter(|&other| other != side);
        hostile.any(|other| self.held[other as usize].is_near(square))
            && self.enemies_beside(square, side).next().is_some()
    }

    /// The adjacent squares on which `side` has an enemy to fight.
    pub fn enemies_beside(&self, square: Square, side: Side) -> impl Iterator<Item = Square> {
        let hostile =
            move |other: &Square| self.holder(*other).is_some_and(|holder| holder != side);
        square
            .neighbours()
            .filter(hostile)
            .filter(move |&other| self.field.touches(square, other))
    }

    /// The nearest square with an enemy of `side`: a routing one only if there is no other.
    pub fn nearest_enemy(&self, from: Square, side: Side) -> Option<Square> {
        let among = |sets: &[Squares; 3]| {
            let hostile = Side::ALL
                .into_iter()
                .filter(|&other| other != side)
                .map(|other| &sets[other as usize]);
            let found = hostile
                .filter(|set| !set.is_empty())
                .filter_map(|set| set.nearest(from));
            found.min_by_key(|&square| from.distance_squared(square))
        };
        among(&self.steady).or_else(|| among(&self.held))
    }

    /// The nearest square on which `side` has a unit.
    pub fn nearest_held(&self, from: Square, side: Side) -> Option<Square> {
        self.held[side as usize].nearest(from)
    }

    /// The square with room that is nearest to `near` and at most `reach` off on both axes.
    pub fn nearest_room(&self, near: Square, footing: Footing, reach: i32) -> Option<Square> {
        self.nearest_where(near, footing.side, reach, |square| {
            self.has_room(square, footing)
        })
    }

    /// Searches ring by ring. Ties go to the square farther from the enemy, then to the lower row.
    pub fn nearest_where(
        &self,
        near: Square,
        side: Side,
        reach: i32,
        suits: impl Fn(Square) -> bool,
    ) -> Option<Square> {
        let rank = |square: Square| {
            (
                near.distance_squared(square),
                i32::from(square.x) * side.forward(),
                square.y,
            )
        };
        let mut best: Option<Square> = None;
        for ring in 0..=reach {
            if best.is_some_and(|best| near.distance_squared(best) < ring * ring) {
                break;
            }
            let rim = (-ring..=ring)
                .flat_map(|along| [(along, -ring), (along, ring), (-ring, along), (ring, along)]);
            let found = rim
                .map(|offset| near.offset(offset))
                .filter(|&square| suits(square));
            best = found.chain(best).min_by_key(|&square| rank(square));
        }
        best
    }
}
