//! Seas and grounds, in the same numbers for every home.

use super::{Draft, distance_squared};
use crate::campaign::content::Ground;
use crate::dice::Dice;

/// The share of the smallest home's outlands that is sea.
const SEA_PERCENT: usize = 20;
/// Round each capital, from the lowest land to the highest. `None` is a plain.
const HEARTLAND: [Option<Ground>; 6] = [
    Some(Ground::Farm),
    None,
    None,
    Some(Ground::Forest),
    Some(Ground::Forest),
    Some(Ground::Highland),
];

/// A smooth field of random heights, which changes over about three provinces.
struct Noise(u64);

impl Noise {
    const SPAN: i32 = 320;

    fn at(&self, (x, y): (i32, i32)) -> i32 {
        let corner = |across: i32, down: i32| {
            let [column, row] = [(x, across), (y, down)]
                .map(|(along, step)| u64::from((along.div_euclid(Self::SPAN) + step) as u32));
            Dice::new(self.0 ^ (column << 32 | row)).die(1_000)
        };
        let blend = |from: i32, to: i32, along: i32| {
            from + (to - from) * along.rem_euclid(Self::SPAN) / Self::SPAN
        };
        let [top, bottom] = [0, 1].map(|down| blend(corner(0, down), corner(1, down), x));
        blend(top, bottom, y)
    }
}

impl Draft {
    pub(super) fn roll_field(&mut self) -> Vec<i32> {
        let noise = Noise(self.dice.bits());
        self.cells.iter().map(|cell| noise.at(cell.at)).collect()
    }

    /// Floods the lowest land until all homes have as much left, and never cuts the land in two.
    pub(super) fn flood_seas(&mut self) {
        let mut heights = self.roll_field();
        // The middle stays dry, so that the great throne can stand as far from everyone.
        for (height, cell) in heights.iter_mut().zip(&self.cells) {
            *height += 1_000 * i32::from(distance_squared(cell.at, (0, 0)) < 130 * 130);
        }
        let homes = 0..self.capitals.len();
        let smallest = homes.clone().map(|home| self.outlands(home).len()).min();
        let kept = smallest.unwrap_or(0) * (100 - SEA_PERCENT) / 100;
        for home in homes {
            let mut land = self.outlands(home);
            while land.len() > kept {
                // Water spreads from water.
                land.sort_by_cached_key(|&cell| {
                    let is_coast = self.neighbours(cell).any(|other| !self.is_land(other));
                    heights[cell] - 150 * i32::from(is_coast)
                });
                let Some(lowest) = land.iter().position(|&cell| self.try_flooding(cell)) else {
                    break;
                };
                land.remove(lowest);
            }
        }
        for cell in 0..self.cells.len() {
            if !self.is_land(cell) && self.neighbours(cell).all(|other| !self.is_land(other)) {
                self.cells[cell].ground.insert(Ground::Deep);
            }
        }
    }

    fn try_flooding(&mut self, cell: usize) -> bool {
        self.cells[cell].ground.insert(Ground::Sea);
        let marches = self.marches_from(self.capitals[0], |_| true);
        let is_joined = |other: usize| !self.is_land(other) || marches[other].is_some();
        let is_whole = self.neighbours(cell).all(is_joined);
        if !is_whole {
            self.cells[cell].ground.remove(Ground::Sea);
        }
        is_whole
    }

    pub(super) fn deal_grounds(&mut self) {
        let (heights, rains) = (self.roll_field(), self.roll_field());
        for home in 0..self.capitals.len() {
            let mut ring: Vec<_> = self.neighbours(self.capitals[home]).collect();
            ring.sort_by_key(|&cell| heights[cell]);
            for (cell, ground) in ring.into_iter().zip(HEARTLAND) {
                self.cells[cell].ground = ground.into_iter().collect();
            }
            let mut land = self.outlands(home);
            let whole = land.len();
            // Each ground in turn takes its percentage from the top of what is left.
            for (field, is_highest, ground, percent) in [
                (&heights, true, Ground::Mountain, 14),
                (&heights, true, Ground::Cave, 3),
                (&heights, true, Ground::Highland, 10),
                (&rains, false, Ground::Waste, 9),
                (&rains, true, Ground::Swamp, 8),
                (&rains, true, Ground::Forest, 17),
                (&heights, false, Ground::Farm, 14),
            ] {
                land.sort_by_key(|&cell| {
                    if is_highest {
                        -field[cell]
                    } else {
                        field[cell]
                    }
                });
                let share = ((whole * percent + 60) / 100).min(land.len());
                for cell in land.drain(..share) {
                    self.cells[cell].ground.insert(ground);
                }
            }
        }
    }
}
