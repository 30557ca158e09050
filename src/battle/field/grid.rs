//! Who stands on each square, and the searches for room and for enemies.

use std::hint::select_unpredictable;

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

/// What every step asks about a square, in one byte so that the whole field stays in cache: the size
/// points in use, and above them a bit for the side that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell(u8);

impl Cell {
    const EMPTY: Self = Self(0);
    const RIM: Self = Self(Field::ROOM as u8);
    const USED: u8 = 0b111;

    #[inline]
    fn bit(side: Side) -> u8 {
        (Self::USED + 1) << side as u8
    }

    #[inline]
    fn used(self) -> u8 {
        self.0 & Self::USED
    }

    #[inline]
    fn holder(self) -> Option<Side> {
        let bit = (self.0 / (Self::USED + 1)).trailing_zeros();
        Side::ALL.get(bit as usize).copied()
    }

    #[inline]
    fn is_hostile_to(self, side: Side) -> bool {
        self.0 & !Self::bit(side) > Self::USED
    }

    /// Another side's bit outweighs any room.
    #[inline]
    fn takes(self, footing: Footing) -> bool {
        (self.0 & !Self::bit(footing.side)) + footing.room <= Field::ROOM as u8
    }
}

/// How many units stand on a square, and how many of them are steady.
#[derive(Clone, Copy, Debug, Default)]
struct HeadCount {
    all: u8,
    steady: u8,
}

#[derive(Resource, Clone, Debug)]
pub struct Grid {
    field: Field,
    /// By column, within a rim of cells that have no room, so that every square has eight neighbours.
    cells: Vec<Cell>,
    /// Apart from `units`, so that a step does not wait for that far larger table.
    counts: Vec<HeadCount>,
    units: Vec<[UnitId; Field::ROOM as usize]>,
    /// By side, the squares that hold a steady unit, and those that hold any.
    steady: [Squares; 3],
    held: [Squares; 3],
}

impl Grid {
    pub fn new(field: Field) -> Self {
        let count = ((field.length + 2) * (field.width + 2)) as usize;
        let mut grid = Self {
            field,
            cells: vec![Cell::RIM; count],
            counts: vec![HeadCount::default(); count],
            units: vec![[UnitId(0); _]; count],
            steady: Side::ALL.map(|_| Squares::for_searching(field)),
            held: Side::ALL.map(|_| Squares::for_searching(field)),
        };
        for x in 0..field.length {
            let top = grid.index(Square::new(x, 0));
            grid.cells[top..][..field.width as usize].fill(Cell::EMPTY);
        }
        grid
    }

    #[inline]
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

    /// The cells beside a square on the field, in the order of [`Square::STEPS`].
    #[inline(always)]
    fn around(&self, square: Square) -> [Cell; 8] {
        let height = self.field.width as usize + 2;
        let corner = square.x as usize * height + square.y as usize;
        let block = &self.cells[corner..][..2 * height + 3];
        let columns = [&block[..3], &block[height..][..3], &block[2 * height..]];
        let mut cells = [Cell::EMPTY; 8];
        for (cell, &(x, y)) in cells.iter_mut().zip(&Square::STEPS) {
            *cell = columns[(x + 1) as usize][(y + 1) as usize];
        }
        cells
    }

    /// The units on a square, in the order in which they came.
    #[inline]
    pub fn units(&self, square: Square) -> &[UnitId] {
        let index = self.index(square);
        &self.units[index][..self.counts[index].all.into()]
    }

    #[inline]
    pub fn holder(&self, square: Square) -> Option<Side> {
        self.cells[self.index(square)].holder()
    }

    /// The squares on which a side has units.
    pub fn held_by(&self, side: Side) -> impl Iterator<Item = Square> {
        self.held[side as usize].iter()
    }

    /// The size points left on a square.
    pub fn free(&self, square: Square) -> u8 {
        Field::ROOM as u8 - self.cells[self.index(square)].used()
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

    /// Whether a unit would fit on none of the adjacent squares.
    #[inline(always)]
    pub fn is_hemmed_in(&self, square: Square, footing: Footing) -> bool {
        let cells = self.around(square);
        !(cells.iter()).fold(false, |any, cell| any | cell.takes(footing))
    }

    /// The adjacent square that a unit can step to and that is nearest the goal, if any is nearer than
    /// its own. Of two, the earlier in [`Square::STEPS`].
    #[inline]
    pub fn best_step(&self, from: Square, goal: Square, footing: Footing) -> Option<Square> {
        if from == goal {
            return None;
        }
        let (mut cells, (dx, dy)) = (self.around(from), from.toward(goal));
        if (self.field.wall).is_some_and(|wall| wall.abs_diff(from.x.into()) <= 1) {
            cells = self.walled_off(from, cells);
        }
        // Which square is free cannot be predicted, so all are ranked and none is branched on.
        let mut best = 0;
        for (place, &(x, y)) in Square::STEPS.iter().enumerate() {
            let change_in_distance_squared = x * x + y * y - 2 * (x * dx + y * dy);
            let rank = 8 * change_in_distance_squared + place as i32;
            best = best.min(select_unpredictable(cells[place].takes(footing), rank, 0));
        }
        (best < 0).then(|| from.offset(Square::STEPS[best.rem_euclid(8) as usize]))
    }

    /// The cells around a square, with no room in those that the wall keeps it from.
    #[cold]
    fn walled_off(&self, from: Square, mut cells: [Cell; 8]) -> [Cell; 8] {
        for (cell, to) in cells.iter_mut().zip(from.neighbours()) {
            if self.field.is_wall(to) || !self.field.touches(from, to) {
                *cell = Cell::RIM;
            }
        }
        cells
    }

    /// Puts a unit on a square that it [`fits`](Self::fits).
    #[inline(always)]
    pub fn add(&mut self, unit: UnitId, square: Square, footing: Footing) {
        debug_assert!(self.fits(square, footing));
        let (index, side) = (self.index(square), footing.side as usize);
        let (cell, count) = (&mut self.cells[index], &mut self.counts[index]);
        *cell = Cell(Cell::bit(footing.side) + cell.used() + footing.room);
        self.units[index][usize::from(count.all)] = unit;
        count.all += 1;
        count.steady += u8::from(footing.steady);
        if count.all == 1 {
            self.held[side].insert(square);
        }
        if footing.steady && count.steady == 1 {
            self.steady[side].insert(square);
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, unit: UnitId, square: Square, footing: Footing) {
        let (index, side) = (self.index(square), footing.side as usize);
        let (cell, count) = (&mut self.cells[index], &mut self.counts[index]);
        // Those who came after it move up.
        let (units, mut has_passed) = (&mut self.units[index], false);
        for place in 1..units.len() {
            has_passed |= units[place - 1] == unit;
            units[place - 1] = select_unpredictable(has_passed, units[place], units[place - 1]);
        }
        cell.0 -= footing.room;
        count.all -= 1;
        count.steady -= u8::from(footing.steady);
        if count.all == 0 {
            *cell = Cell::EMPTY;
            self.held[side].remove(square);
        }
        if footing.steady && count.steady == 0 {
            self.steady[side].remove(square);
        }
    }

    /// The first and the last column in which a unit passes `test`, on the squares with a side's steady units.
    pub fn span_where(&self, side: Side, test: impl Fn(UnitId) -> bool) -> Option<(i32, i32)> {
        let passes = |square| self.units(square).iter().any(|&unit| test(unit));
        self.steady[side as usize].span_where(passes)
    }

    /// Whether `side` has an enemy to fight from this square. Most units have none, and ask often.
    #[inline(always)]
    pub fn is_engaged(&self, square: Square, side: Side) -> bool {
        let together = (self.around(square).iter()).fold(0, |all, cell| all | cell.0);
        Cell(together).is_hostile_to(side)
            && (self.field.wall.is_none() || self.reaches_enemy(square, side))
    }

    #[inline(never)]
    fn reaches_enemy(&self, square: Square, side: Side) -> bool {
        self.enemies_beside(square, side).next().is_some()
    }

    /// The adjacent squares on which `side` has an enemy to fight.
    #[inline]
    pub fn enemies_beside(&self, square: Square, side: Side) -> impl Iterator<Item = Square> {
        let mut hostile = 0_u8;
        for (place, cell) in self.around(square).iter().enumerate() {
            hostile |= u8::from(cell.is_hostile_to(side)) << place;
        }
        let squares = std::iter::from_fn(move || {
            let step = *Square::STEPS.get(hostile.trailing_zeros() as usize)?;
            hostile &= hostile - 1;
            Some(square.offset(step))
        });
        squares.filter(move |&other| self.field.touches(square, other))
    }

    /// Whether any enemy of `side` stands on the grid.
    #[inline(always)]
    pub fn has_enemy(&self, side: Side) -> bool {
        let [one, other] = hostile_to(side);
        !self.held[one as usize].is_empty() || !self.held[other as usize].is_empty()
    }

    /// The nearest square with an enemy of `side`: a routing one only if there is no other.
    #[inline]
    pub fn nearest_enemy(&self, from: Square, side: Side) -> Option<Square> {
        let among = |sets: &[Squares; 3]| {
            let nearest = |side: Side| sets[side as usize].nearest(from);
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
