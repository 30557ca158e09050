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

impl Cell {
    #[inline]
    fn takes(self, footing: Footing) -> bool {
        (self.free >= footing.room) & (self.side.is_none() | (self.side == Some(footing.side)))
    }
}

#[derive(Resource, Clone, Debug)]
pub struct Grid {
    field: Field,
    /// By column, within a rim of cells that have no room, so that every square has eight neighbours.
    cells: Vec<Cell>,
    units: Vec<ArrayVec<UnitId, { Field::ROOM as usize }>>,
    /// By side, the squares that hold a steady unit, and those that hold any.
    steady: [Squares; 3],
    held: [Squares; 3],
}

impl Grid {
    pub fn new(field: Field) -> Self {
        let count = ((field.length + 2) * (field.width + 2)) as usize;
        let mut grid = Self {
            field,
            cells: vec![Cell::default(); count],
            units: vec![ArrayVec::new(); count],
            steady: Side::ALL.map(|_| Squares::new(field)),
            held: Side::ALL.map(|_| Squares::new(field)),
        };
        for x in 0..field.length {
            let top = grid.index(Square::new(x, 0));
            let column = &mut grid.cells[top..][..field.width as usize];
            column
                .iter_mut()
                .for_each(|cell| cell.free = Field::ROOM as u8);
        }
        grid
    }

    pub fn field(&self) -> Field {
        self.field
    }

    /// Every square beyond the field maps to a corner of the rim.
    #[inline]
    fn index(&self, square: Square) -> usize {
        let (x, y) = (square.x as usize, square.y as usize);
        let (length, width) = (self.field.length as usize, self.field.width as usize);
        if x < length && y < width {
            (x + 1) * (width + 2) + y + 1
        } else {
            0
        }
    }

    /// The units on a square, in the order in which they came.
    #[inline]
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
        self.cells[self.index(square)].takes(footing)
    }

    /// Whether a unit can move onto a square.
    #[inline]
    pub fn has_room(&self, square: Square, footing: Footing) -> bool {
        self.fits(square, footing) && !self.field.is_wall(square)
    }

    /// The adjacent square that a unit can step to and that is nearest the goal, if any is nearer than
    /// its own. Of two, the earlier in [`Square::STEPS`].
    #[inline]
    pub fn best_step(&self, from: Square, goal: Square, footing: Footing) -> Option<Square> {
        let (here, (dx, dy)) = (self.index(from) as i32, from.toward(goal));
        let is_by_wall = (self.field.wall).is_some_and(|wall| wall.abs_diff(from.x.into()) <= 1);
        // Which square is free cannot be predicted, so all are ranked and none is branched on.
        let mut best = 0;
        for (place, (x, y)) in (0..).zip(Square::STEPS) {
            let mut is_open =
                self.cells[(here + x * (self.field.width + 2) + y) as usize].takes(footing);
            if is_by_wall {
                let to = from.offset((x, y));
                is_open &= !self.field.is_wall(to) && self.field.touches(from, to);
            }
            let change_in_distance_squared = x * x + y * y - 2 * (x * dx + y * dy);
            best = best.min(i32::from(is_open) * (8 * change_in_distance_squared + place));
        }
        (best < 0).then(|| from.offset(Square::STEPS[best.rem_euclid(8) as usize]))
    }

    /// Puts a unit on a square that it [`fits`](Self::fits).
    #[inline]
    pub fn add(&mut self, unit: UnitId, square: Square, footing: Footing) {
        let (index, side) = (self.index(square), footing.side as usize);
        self.units[index].push(unit);
        let cell = &mut self.cells[index];
        cell.side = Some(footing.side);
        cell.free -= footing.room;
        self.held[side].insert(square);
        if footing.steady {
            cell.steady += 1;
            self.steady[side].insert(square);
        }
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId, square: Square, footing: Footing) {
        let (index, side) = (self.index(square), footing.side as usize);
        let (cell, units) = (&mut self.cells[index], &mut self.units[index]);
        // Those who came after it move up.
        let mut has_passed = false;
        for place in 1..units.len() {
            has_passed |= units[place - 1] == unit;
            units[place - 1] = units[place - usize::from(!has_passed)];
        }
        units.pop();
        cell.free += footing.room;
        cell.steady -= u8::from(footing.steady);
        if units.is_empty() {
            cell.side = None;
            self.held[side].remove(square);
        }
        if footing.steady && cell.steady == 0 {
            self.steady[side].remove(square);
        }
    }

    /// The first and the last column in which a unit passes `test`, on the squares with a side's steady units.
    pub fn span_where(&self, side: Side, test: impl Fn(UnitId) -> bool) -> Option<(i32, i32)> {
        let passes = |square| self.units(square).iter().any(|&unit| test(unit));
        self.steady[side as usize].span_where(passes)
    }

    /// Whether `side` has an enemy to fight from this square. Most units have none, and ask often.
    #[inline]
    pub fn is_engaged(&self, square: Square, side: Side) -> bool {
        let is_near = |other: Side| self.held[other as usize].is_near(square);
        let [one, other] = hostile_to(side);
        (is_near(one) || is_near(other)) && self.enemies_beside(square, side).next().is_some()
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
            let nearest = |side: Side| {
                let set = Some(&sets[side as usize]);
                set.filter(|set| !set.is_empty())?.nearest(from)
            };
            let [one, other] = hostile_to(side);
            match (nearest(one), nearest(other)) {
                (Some(a), Some(b)) if from.distance_squared(b) < from.distance_squared(a) => {
                    Some(b)
                }
                (a, b) => a.or(b),
            }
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
            for along in -ring..ring + 1 {
                for offset in [(along, -ring), (along, ring), (-ring, along), (ring, along)] {
                    let square = near.offset(offset);
                    if suits(square) && best.is_none_or(|best| rank(square) < rank(best)) {
                        best = Some(square);
                    }
                }
            }
        }
        best
    }
}

/// In the order of [`Side::ALL`].
#[inline]
fn hostile_to(side: Side) -> [Side; 2] {
    match side {
        Side::Attacker => [Side::Defender, Side::Wild],
        Side::Defender => [Side::Attacker, Side::Wild],
        Side::Wild => Side::ARMIES,
    }
}
