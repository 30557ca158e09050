//! Where each unit stands within its square, and where it has got to on its way there.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use super::lens::middle;
use super::{Lens, scatter};
use crate::battle::{Condition, Field, Presence, Scene, Square, Tick, UnitId, UnitView};

/// How long units take to shuffle up when their square gains or loses one.
const SHUFFLE_TICKS: f32 = 900.0;
/// How near, in squares or else in points, a click must be to a unit.
const REACH: (f32, f32) = (0.8, 10.0);

/// How many may be left out of view on each side, to show the rest larger.
const MOST_STRAGGLERS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Pos2,
    /// Its place among those who share its square.
    rank: u8,
    seat: Vec2,
}

#[derive(Default)]
pub struct Crowd {
    /// By unit number.
    pub spots: Vec<Spot>,
    tick: Tick,
}

impl Crowd {
    pub fn update(&mut self, scene: &Scene, field: Field, still: bool) {
        let elapsed = scene.tick.checked_sub(self.tick).filter(|_| !still);
        let shuffled = elapsed.map_or(1.0, |ticks| (ticks as f32 / SHUFFLE_TICKS).min(1.0));
        self.tick = scene.tick;
        let known = self.spots.len();
        self.spots.resize(
            scene.units.len(),
            Spot {
                at: Pos2::ZERO,
                rank: 0,
                seat: Vec2::ZERO,
            },
        );

        let mut counts = vec![0_u8; (field.length * field.width) as usize];
        let cell = |unit: &UnitView| {
            let (x, y) = unit.square.xy();
            (unit.presence == Presence::Standing && field.contains(unit.square))
                .then(|| (y * field.length + x) as usize)
        };
        for (unit, spot) in scene.units.iter().zip(&mut self.spots) {
            spot.rank = cell(unit).map_or(0, |cell| {
                counts[cell] = counts[cell].saturating_add(1);
                counts[cell] - 1
            });
        }
        for ((number, unit), spot) in (0..).zip(&scene.units).zip(&mut self.spots) {
            let goal = match cell(unit) {
                Some(cell) => {
                    seat(unit.square, spot.rank, counts[cell]) + scatter(number, 0) * 0.08
                }
                None => scatter(number, 0) * 0.8,
            };
            spot.seat += (goal - spot.seat)
                * if (number as usize) < known {
                    shuffled
                } else {
                    1.0
                };
            let progress = if still { 1.0 } else { stride(unit, scene.tick) };
            spot.at = middle(unit.from).lerp(middle(unit.square), progress) + spot.seat;
        }
    }

    pub fn at(&self, unit: UnitId) -> Option<Pos2> {
        self.spots.get(unit.0 as usize).map(|spot| spot.at)
    }

    /// The unit under a point of the window. The living come before the dead.
    pub fn unit_at(&self, scene: &Scene, lens: Lens, point: Pos2) -> Option<UnitId> {
        let reach = (REACH.0 * lens.zoom).max(REACH.1);
        let units = (0..).map(UnitId).zip(&scene.units).zip(&self.spots);
        let near = units.filter_map(|((id, unit), spot)| {
            let distance = lens.to_window(spot.at).distance(point);
            let key = (unit.presence == Presence::Dead, (distance * 16.0) as u32);
            (unit.presence != Presence::Fled && distance <= reach).then_some((key, id))
        });
        near.min_by_key(|&(key, _)| key).map(|(_, id)| id)
    }

    /// The ground that holds those who are still in the fight, but for a few stragglers.
    pub fn action(&self, scene: &Scene) -> Option<Rect> {
        let units = scene.units.iter().zip(&self.spots);
        let fighting = units.filter(|(unit, _)| {
            unit.presence.on_field() && !unit.conditions.has(Condition::Routing)
        });
        let mut places: Vec<_> = fighting.map(|(_, spot)| spot.at).collect();
        let last = places.len().checked_sub(1)?;
        let stragglers = (places.len() / 30).min(MOST_STRAGGLERS);
        let mut nth = |rank, axis: usize| {
            places
                .select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis]))
                .1[axis]
        };
        let [min, max] =
            [stragglers, last - stragglers].map(|rank| Pos2::new(nth(rank, 0), nth(rank, 1)));
        Some(Rect { min, max })
    }
}

/// How much of its last move a unit has made, from 0 to 1.
pub fn stride(unit: &UnitView, tick: Tick) -> f32 {
    if !unit.presence.on_field() || unit.move_ticks == 0 {
        return 1.0;
    }
    (tick.saturating_sub(unit.moved_at) as f32 / f32::from(unit.move_ticks)).min(1.0)
}

/// Those who share a square stand in a zigzag, so that none hides another.
pub(super) fn seat(square: Square, rank: u8, count: u8) -> Vec2 {
    if count == 1 {
        return Vec2::ZERO;
    }
    // The zigzag runs on from the square above.
    let across = if (i32::from(rank) + i32::from(square.y) * i32::from(count)) % 2 == 0 {
        -0.25
    } else {
        0.25
    };
    vec2(across, (f32::from(rank) + 0.5) / f32::from(count) - 0.5)
}
