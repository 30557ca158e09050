//! Fair maps from a seed.
//!
//! Each realm's home is the part of the map nearest to its capital. Every home is dealt the same
//! grounds, so fairness is exact, and smooth noise decides where they lie, so the land looks natural.

mod crossings;
mod grounds;
mod layout;
mod names;

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Capital, MAX_PROVINCES, MapProvince, ThroneChoice};
use crate::campaign::content::{Crossing, Ground, Rules};
use crate::dice::Dice;
use crate::files::is_default;
use crate::set::Set;

/// Most first drafts are fair already.
const MAX_REDRAFTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Recipe", deny_unknown_fields)]
pub struct MapRecipe {
    pub realms: usize,
    pub provinces: usize,
    /// Left out, each game has a map of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
}

/// A map in the making. Its cells are known by their places in the list.
struct Draft {
    cells: Vec<Cell>,
    capitals: Vec<usize>,
    dice: Dice,
}

#[derive(Default)]
struct Cell {
    at: (i32, i32),
    /// Whose capital is nearest.
    home: usize,
    ground: Set<Ground>,
    borders: BTreeMap<usize, Crossing>,
    throne: Option<i32>,
}

impl MapRecipe {
    /// The numbers of provinces that leave so many realms room.
    pub fn sizes(realms: usize) -> RangeInclusive<usize> {
        12 * realms..=MAX_PROVINCES
    }

    pub(super) fn draw(
        self,
        rules: &Rules,
        seed: u64,
    ) -> (Vec<Capital>, BTreeMap<String, MapProvince>) {
        let mut draft = Draft::new(self, Dice::new(seed));
        for _ in 0..MAX_REDRAFTS {
            if draft.is_fair() {
                break;
            }
            draft = Draft::new(self, draft.dice);
        }
        let names = draft.names(rules);
        let capital = |&cell: &usize| Capital {
            province: names[cell].clone(),
            nation: None,
        };
        let plot = |cell: &Cell| MapProvince {
            at: cell.at,
            ground: cell.ground,
            throne: cell.throne.map(ThroneChoice::Level),
            borders: (cell.borders.iter())
                .map(|(&other, &crossing)| (names[other].clone(), crossing))
                .collect(),
            ..MapProvince::default()
        };
        let plots = names.iter().cloned().zip(draft.cells.iter().map(plot));
        (
            draft.capitals.iter().map(capital).collect(),
            plots.collect(),
        )
    }
}

impl Draft {
    fn new(recipe: MapRecipe, dice: Dice) -> Self {
        let mut draft = Self::laid_out(recipe, dice);
        draft.flood_seas();
        draft.deal_grounds();
        draft.raise_barriers();
        draft.seat_thrones();
        draft.bridge_barriers();
        draft
    }

    /// Whether every realm has as much land, and as short a walk to its first throne.
    fn is_fair(&self) -> bool {
        let lot = |home: usize| {
            let marches = self.marches_from(self.capitals[home], Crossing::is_walkable);
            let seats = (self.cells.iter().zip(marches)).filter(|(cell, _)| cell.throne.is_some());
            (
                self.outlands(home).len(),
                seats.filter_map(|(_, far)| far).min(),
            )
        };
        (1..self.capitals.len()).all(|home| lot(home) == lot(0))
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.cells[cell].borders.keys().copied()
    }

    fn is_land(&self, cell: usize) -> bool {
        !self.cells[cell].ground.has(Ground::Sea)
    }

    /// Whether a cell is a capital or next to one.
    fn is_heartland(&self, cell: usize) -> bool {
        let capital = self.capitals[self.cells[cell].home];
        cell == capital || self.cells[cell].borders.contains_key(&capital)
    }

    /// The land of one home, beyond its heartland.
    fn outlands(&self, home: usize) -> Vec<usize> {
        let all = 0..self.cells.len();
        all.filter(|&cell| self.cells[cell].home == home)
            .filter(|&cell| self.is_land(cell) && !self.is_heartland(cell))
            .collect()
    }

    /// How many borders lie between `start` and each cell, over land and by the crossings allowed.
    fn marches_from(&self, start: usize, allowed: fn(Crossing) -> bool) -> Vec<Option<u32>> {
        let mut marches = vec![None; self.cells.len()];
        marches[start] = Some(0);
        let mut edge = VecDeque::from([(start, 0)]);
        while let Some((cell, far)) = edge.pop_front() {
            for (&next, &crossing) in &self.cells[cell].borders {
                if marches[next].is_none() && self.is_land(next) && allowed(crossing) {
                    marches[next] = Some(far + 1);
                    edge.push_back((next, far + 1));
                }
            }
        }
        marches
    }
}

fn distance_squared(one: (i32, i32), other: (i32, i32)) -> i64 {
    i64::from(one.0 - other.0).pow(2) + i64::from(one.1 - other.1).pow(2)
}
