//! Rivers and passes, and the thrones with the roads that lead to them.

use std::cmp::Reverse;

use super::{Draft, distance_squared};
use crate::campaign::content::{Crossing, Ground};

const OUTLANDS_PER_RIVER: usize = 12;
const MAX_RIVER: usize = 6;
const OUTLANDS_PER_THRONE: usize = 25;
const MAX_THRONES_AT_HOME: usize = 3;
const MANY_REALMS: usize = 5;

impl Draft {
    fn set_crossing(&mut self, one: usize, other: usize, crossing: Crossing) {
        self.cells[one].borders.insert(other, crossing);
        self.cells[other].borders.insert(one, crossing);
    }

    /// Whether a barrier may run between two neighbours. A heartland is left whole.
    fn may_part(&self, one: usize, other: usize) -> bool {
        let is_within_heartland = self.is_heartland(one)
            && self.is_heartland(other)
            && self.cells[one].home == self.cells[other].home;
        self.is_land(one)
            && self.is_land(other)
            && !is_within_heartland
            && self.cells[one].borders[&other] == Crossing::Open
    }

    pub(super) fn raise_barriers(&mut self) {
        for one in 0..self.cells.len() {
            for other in self.neighbours(one).collect::<Vec<_>>() {
                let has = |cell: usize, ground| self.cells[cell].ground.has(ground);
                if !has(one, Ground::Mountain) || !self.may_part(one, other) {
                    continue;
                }
                if has(other, Ground::Mountain) && self.dice.chance(20) {
                    self.set_crossing(one, other, Crossing::Impassable);
                } else if self.cells[other]
                    .ground
                    .any([Ground::Mountain, Ground::Highland])
                    && self.dice.chance(50)
                {
                    self.set_crossing(one, other, Crossing::Pass);
                }
            }
        }
        let heights = self.roll_field();
        for home in 0..self.capitals.len() {
            let mut land = self.outlands(home);
            self.dice.shuffle(&mut land);
            // Rivers are traced upstream, from a coast where there is one.
            land.sort_by_key(|&cell| self.neighbours(cell).all(|other| self.is_land(other)));
            for &mouth in &land[..land.len().div_ceil(OUTLANDS_PER_RIVER)] {
                self.trace_river(mouth, &heights);
            }
        }
    }

    /// A river runs between two banks. Where a third province stands in its way, that one takes the
    /// place of the lower bank.
    fn trace_river(&mut self, mouth: usize, heights: &[i32]) {
        let is_coast = |cell| self.neighbours(cell).any(|other| !self.is_land(other));
        let facing = self
            .neighbours(mouth)
            .filter(|&other| self.may_part(mouth, other));
        let Some(facing) = facing.max_by_key(|&other| is_coast(other)) else {
            return;
        };
        let (mut banks, mut passed) = ([mouth, facing], vec![mouth, facing]);
        for _ in 0..MAX_RIVER {
            self.set_crossing(banks[0], banks[1], Crossing::River);
            banks.sort_by_key(|&bank| Reverse(heights[bank]));
            let ahead = self.neighbours(banks[0]).find(|&cell| {
                self.cells[cell].borders.contains_key(&banks[1])
                    && self.is_land(cell)
                    && !passed.contains(&cell)
            });
            let Some(ahead) = ahead else { return };
            let Some(kept) = banks.into_iter().find(|&bank| self.may_part(bank, ahead)) else {
                return;
            };
            banks = [kept, ahead];
            passed.push(ahead);
        }
    }

    /// Each home has thrones at the same marches from its capital, on the side of its rivals, and the
    /// middle of the map has a greater one.
    pub(super) fn seat_thrones(&mut self) {
        let from = |&capital: &usize| self.marches_from(capital, |_| true);
        let marches: Vec<_> = self.capitals.iter().map(from).collect();
        let outlands = |home| self.outlands(home);
        let homes: Vec<_> = (0..self.capitals.len()).map(outlands).collect();
        let middle = homes.iter().flatten().copied().min_by_key(|&cell| {
            let all = marches.iter().filter_map(|marches| marches[cell]);
            let spread = all.clone().max().unwrap_or(0) - all.min().unwrap_or(0);
            (spread, distance_squared(self.cells[cell].at, (0, 0)))
        });
        if let Some(middle) = middle {
            // With many rivals, few can take more than a neighbour's throne and this one.
            let is_crowded = self.capitals.len() >= MANY_REALMS;
            self.cells[middle].throne = Some(2 + i32::from(is_crowded));
        }
        let each = (1 + homes[0].len() / OUTLANDS_PER_THRONE).min(MAX_THRONES_AT_HOME);
        let first = 2 + u32::from(homes[0].len() > 12);
        for far in (first..).take(each) {
            for (home, land) in homes.iter().enumerate() {
                let is_free = |&&cell: &&usize| self.cells[cell].throne.is_none();
                let seat = land.iter().filter(is_free).min_by_key(|&&cell| {
                    let rivals = marches
                        .iter()
                        .enumerate()
                        .filter(|(other, _)| *other != home);
                    let nearest_rival = rivals.filter_map(|(_, marches)| marches[cell]).min();
                    let is_crowded =
                        (self.neighbours(cell)).any(|other| self.cells[other].throne.is_some());
                    let off = marches[home][cell].unwrap_or(0).abs_diff(far);
                    (
                        off,
                        nearest_rival.unwrap_or(0).abs_diff(far + 1),
                        is_crowded,
                    )
                });
                if let Some(&seat) = seat {
                    self.cells[seat].throne = Some(1);
                    self.lay_road(seat, &marches[home]);
                }
            }
        }
    }

    /// By a shortest way, to where `marches` are counted from.
    fn lay_road(&mut self, mut cell: usize, marches: &[Option<u32>]) {
        loop {
            let is_nearer =
                |&next: &usize| marches[next].is_some() && marches[next] < marches[cell];
            let Some(next) = self.neighbours(cell).find(is_nearer) else {
                return;
            };
            self.set_crossing(cell, next, Crossing::Road);
            cell = next;
        }
    }

    /// Lays roads over barriers until any army can walk to all the land, in any weather.
    pub(super) fn bridge_barriers(&mut self) {
        loop {
            let marches = self.marches_from(self.capitals[0], Crossing::is_walkable);
            let mut reached = (0..self.cells.len()).filter(|&cell| marches[cell].is_some());
            let barrier = reached.find_map(|cell| {
                let is_cut_off = |&other: &usize| self.is_land(other) && marches[other].is_none();
                Some((cell, self.neighbours(cell).find(is_cut_off)?))
            });
            match barrier {
                Some((one, other)) => self.set_crossing(one, other, Crossing::Road),
                None => return,
            }
        }
    }
}
