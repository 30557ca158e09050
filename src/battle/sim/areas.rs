//! What strikes squares rather than units: areas, bursts and clouds.

use arrayvec::ArrayVec;
use bevy::prelude::{Res, ResMut, Resource};

use super::{Blow, Clock, Contact, Delayed, EffectQueue, Fight, PULSE, ROUND, Tick, UnitId};
use crate::battle::{Blast, Cloud, Event, Grid, Square, Squares};

/// How often a cloud acts in a round.
pub const CLOUD_RATE: u32 = 3;
/// How many explosions may set each other off before the next waits a tick.
const MAX_BURST_CHAIN: u32 = 8;
/// How many squares of an area are found by walking. By then it is nearly round, and each walk long.
const MAX_WALKED: usize = 200;

#[derive(Clone, Debug)]
struct ActiveCloud {
    blow: Blow,
    squares: Vec<Square>,
    strikes_left: u32,
    next: Tick,
    every: Tick,
}

#[derive(Resource, Clone, Debug, Default)]
pub struct Clouds {
    active: Vec<ActiveCloud>,
    /// How many bursts are under way, one inside another.
    bursting: u32,
}

pub fn run_clouds(
    mut clouds: ResMut<Clouds>,
    clock: Res<Clock>,
    grid: Res<Grid>,
    mut queue: ResMut<EffectQueue>,
) {
    for cloud in clouds
        .active
        .iter_mut()
        .filter(|cloud| cloud.next <= clock.now)
    {
        for &square in &cloud.squares {
            queue.hit_all(grid.units(square), cloud.blow);
        }
        (cloud.strikes_left, cloud.next) = (cloud.strikes_left - 1, cloud.next + cloud.every);
    }
    clouds.active.retain(|cloud| cloud.strikes_left > 0);
}

impl Fight<'_> {
    /// The units on a square, in a list that outlives what happens to them.
    pub fn occupants(&self, square: Square) -> ArrayVec<UnitId, 6> {
        self.grid.units(square).iter().copied().collect()
    }

    /// The origin, then each square at which a random walk from it first leaves those already chosen.
    pub fn area(&mut self, origin: Square, count: i32) -> Vec<Square> {
        let field = self.field();
        let (origin, count) = (
            field.clamp(origin),
            count.clamp(1, field.length * field.width) as usize,
        );
        let mut squares = vec![origin];
        if count > 1 {
            let mut chosen = Squares::new(field);
            chosen.insert(origin);
            while squares.len() < count.min(MAX_WALKED) {
                let mut square = origin;
                while chosen.has(square) {
                    square = field.clamp(square.offset(Square::STEPS[self.dice.below(8)]));
                }
                chosen.insert(square);
                squares.push(square);
            }
            if count > MAX_WALKED {
                // Wide enough for a quarter circle in a corner.
                let near = origin.block(2 * count.isqrt() as i32);
                let mut rest: Vec<_> = near
                    .filter(|&square| field.contains(square) && !chosen.has(square))
                    .collect();
                rest.sort_by_cached_key(|&square| origin.distance_squared(square));
                squares.extend(rest.into_iter().take(count - MAX_WALKED));
            }
        }
        squares
    }

    /// A line of squares that ends on `to`, or runs on past it if `from` is too close.
    pub fn beam(&self, from: Square, to: Square, count: i32) -> Vec<Square> {
        let (dx, dy) = from.toward(to);
        let steps = dx.abs().max(dy.abs()).max(1);
        let first = (steps - count).max(0) + 1;
        let along = |step: i32| from.offset((dx * step / steps, dy * step / steps));
        let mut squares: Vec<_> = (first..first + count)
            .map(along)
            .filter(|&square| self.field().contains(square))
            .collect();
        squares.dedup();
        squares
    }

    /// Shows a blow striking squares, and lists the units on them.
    pub fn units_in_blast(&mut self, blow: &Blow, squares: &[Square]) -> Vec<UnitId> {
        let Blow {
            by, source, kinds, ..
        } = *blow;
        self.log(|| {
            Event::Blast(Box::new(Blast {
                by,
                source,
                kinds,
                squares: squares.to_vec(),
            }))
        });
        squares
            .iter()
            .flat_map(|&square| self.grid.units(square))
            .copied()
            .collect()
    }

    /// Hits everyone on the squares, with no hit roll or shield.
    pub fn blast(&mut self, blow: &Blow, squares: &[Square]) {
        for unit in self.units_in_blast(blow, squares) {
            self.hit(blow, unit, Contact::AREA);
        }
    }

    /// An explosion, which may set off others.
    pub(super) fn burst(&mut self, blow: &Blow, origin: Square, area: i32) {
        if self.clouds.bursting == MAX_BURST_CHAIN {
            return self.clock.schedule(
                1,
                Delayed::Burst {
                    blow: *blow,
                    origin,
                    area,
                },
            );
        }
        self.clouds.bursting += 1;
        let squares = self.area(origin, area);
        self.blast(blow, &squares);
        self.clouds.bursting -= 1;
    }

    /// A cloud strikes three times a round.
    pub fn add_cloud(&mut self, blow: Blow, squares: Vec<Square>, rounds: u32) {
        self.linger(
            blow.thinned_to_cloud(),
            squares,
            rounds * CLOUD_RATE,
            ROUND / CLOUD_RATE,
        );
    }

    /// Lingering heat deals its whole blow on each of the next two pulses.
    pub fn add_lingering(&mut self, blow: Blow, squares: Vec<Square>) {
        self.linger(blow, squares, 2, PULSE);
    }

    fn linger(&mut self, blow: Blow, squares: Vec<Square>, strikes_left: u32, every: Tick) {
        let (next, until) = (self.now() + 1, self.now() + strikes_left * every);
        if strikes_left > 0 {
            self.log(|| {
                Event::Cloud(Box::new(Cloud {
                    source: blow.source,
                    kinds: blow.kinds,
                    squares: squares.clone(),
                    until,
                }))
            });
            self.clouds.active.push(ActiveCloud {
                blow,
                squares,
                strikes_left,
                next,
                every,
            });
        }
    }
}
