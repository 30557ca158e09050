//! The outline of each province, worked out from the centres alone.
//!
//! A province has the land that is nearer to its centre than to any other. Centres that belong to
//! nobody are scattered around the map to give it a coast.

use std::collections::BTreeMap;

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::noise::{scatter, swell, wander};
use crate::campaign::state::{Province, ProvinceId};

/// Every map is scaled so that its neighbours usually lie this far apart.
const SPACING: f32 = 100.0;
/// No cell reaches further than this from its centre.
const RADIUS: f32 = 1.3 * SPACING;
/// A side has a multiple of this many steps, so that a coarser line can skip some evenly.
pub const COARSEST: usize = 8;
const STEP: f32 = 4.0;
/// A shorter side could be taken for a corner.
const MIN_SIDE_SEEN: f32 = 11.0;

#[derive(Default)]
pub struct Cells {
    /// What they were made from.
    centres: Vec<(i32, i32)>,
    cells: Vec<Cell>,
}

pub struct Cell {
    /// The middle of its area, where its name goes.
    pub hub: Pos2,
    pub bounds: Rect,
    pub sides: Vec<Side>,
}

pub struct Side {
    /// `None` at the edge of the world.
    pub beyond: Option<ProvinceId>,
    /// From corner to corner, both included.
    pub points: Vec<Pos2>,
}

impl Cells {
    pub fn new(provinces: &[Province]) -> Self {
        let scale = SPACING / usual_spacing(provinces);
        let mut sites = Sites::default();
        let centres: Vec<_> = provinces.iter().map(|one| centre(one) * scale).collect();
        for (number, &at) in (0..).zip(&centres) {
            sites.add(at, Some(ProvinceId(number)));
        }
        for &at in &centres {
            sites.fence(at);
        }
        Self {
            centres: provinces.iter().map(|one| one.at).collect(),
            cells: centres.iter().map(|&at| sites.cell(at)).collect(),
        }
    }

    pub fn are_of(&self, provinces: &[Province]) -> bool {
        provinces.iter().map(|one| &one.at).eq(&self.centres)
    }

    pub fn bounds(&self) -> Rect {
        let all = self.cells.iter().map(|cell| cell.bounds);
        all.reduce(Rect::union).unwrap_or(Rect::ZERO)
    }

    /// Those that may show in `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (ProvinceId, &Cell)> + Clone {
        let all = (0..).map(ProvinceId).zip(&self.cells);
        all.filter(move |(_, cell)| cell.bounds.intersects(area))
    }

    pub fn at(&self, place: Pos2) -> Option<ProvinceId> {
        let mut near = self.within(Rect::from_pos(place));
        near.find(|(_, cell)| cell.contains(place))
            .map(|(id, _)| id)
    }
}

impl std::ops::Index<ProvinceId> for Cells {
    type Output = Cell;

    fn index(&self, id: ProvinceId) -> &Cell {
        &self.cells[usize::from(id.0)]
    }
}

impl Cell {
    /// Its outline, through every `stride`th point.
    pub fn rim(&self, stride: usize) -> impl Iterator<Item = Pos2> + Clone {
        self.sides
            .iter()
            .flat_map(move |side| side.line(stride).skip(1))
    }

    pub fn contains(&self, place: Pos2) -> bool {
        let steps = self.sides.iter().flat_map(|side| side.points.windows(2));
        let crossed = steps.filter(|step| {
            let (from, to) = (step[0], step[1]);
            (from.y > place.y) != (to.y > place.y)
                && place.x < from.x + (place.y - from.y) / (to.y - from.y) * (to.x - from.x)
        });
        crossed.count() % 2 == 1
    }

    /// The side that it shares with a province, if that is long enough to be seen.
    pub fn side_towards(&self, other: ProvinceId) -> Option<&Side> {
        let mut sides = self.sides.iter();
        sides.find(|side| side.beyond == Some(other) && side.length() >= MIN_SIDE_SEEN)
    }
}

impl Side {
    pub fn line(&self, stride: usize) -> impl Iterator<Item = Pos2> + Clone {
        self.points.iter().copied().step_by(stride)
    }

    /// The point that is a `share` of the way along it.
    pub fn along(&self, share: f32) -> Pos2 {
        self.points[((self.points.len() - 1) as f32 * share).round() as usize]
    }

    pub fn length(&self) -> f32 {
        self.along(0.0).distance(self.along(1.0))
    }
}

fn centre(province: &Province) -> Pos2 {
    pos2(province.at.0 as f32, province.at.1 as f32)
}

/// The median length of a border.
fn usual_spacing(provinces: &[Province]) -> f32 {
    let lengths = provinces.iter().flat_map(|province| {
        let others = province
            .neighbours()
            .map(|id| &provinces[usize::from(id.0)]);
        others.map(|other| centre(other).distance(centre(province)))
    });
    let mut lengths: Vec<_> = lengths.collect();
    lengths.sort_by(f32::total_cmp);
    lengths
        .get(lengths.len() / 2)
        .map_or(SPACING, |median| median.max(1.0))
}

/// A centre, and the province that it belongs to.
type Site = (Pos2, Option<ProvinceId>);

/// Centres, filed by the square that they lie in.
#[derive(Default)]
struct Sites(BTreeMap<(i32, i32), Vec<Site>>);

impl Sites {
    fn square(at: Pos2) -> (i32, i32) {
        let square = (at / (2.0 * RADIUS)).floor();
        (square.x as i32, square.y as i32)
    }

    fn add(&mut self, at: Pos2, province: Option<ProvinceId>) {
        let square = self.0.entry(Self::square(at)).or_default();
        square.push((at, province));
    }

    /// All that could bound the cell of a centre at `at`.
    fn near(&self, at: Pos2) -> impl Iterator<Item = Site> {
        let (x, y) = Self::square(at);
        let around = move |dx| {
            let column = x.saturating_add(dx);
            self.0
                .range((column, y.saturating_sub(1))..=(column, y.saturating_add(1)))
        };
        (-1..=1)
            .flat_map(around)
            .flat_map(|(_, sites)| sites)
            .copied()
    }

    /// Rings a centre with nobody's, wherever the land beside it is empty.
    fn fence(&mut self, centre: Pos2) {
        const POSTS: i32 = 14;
        for post in 0..POSTS {
            let turn = post as f32 + 0.4 * scatter(centre.x as i32, centre.y as i32, post as u32);
            let heading = Vec2::angled(turn / POSTS as f32 * std::f32::consts::TAU);
            let reach = 1.42 + 0.24 * swell(centre + heading * SPACING, 0.6 * SPACING, 9);
            let at = centre + heading * reach * SPACING;
            let is_clear = self.near(at).all(|(other, province)| {
                other.distance(at) > SPACING * if province.is_some() { 1.17 } else { 0.3 }
            });
            if is_clear {
                self.add(at, None);
            }
        }
    }

    fn cell(&self, centre: Pos2) -> Cell {
        let corner =
            |n: u8| centre + Vec2::angled(f32::from(n) * std::f32::consts::FRAC_PI_4) * RADIUS;
        let mut corners: Vec<Site> = (0..8).map(|n| (corner(n), None)).collect();
        for other in self.near(centre).filter(|&(at, _)| at != centre) {
            corners = cut(&corners, centre, other);
        }
        let ends = || corners.iter().zip(corners.iter().cycle().skip(1));
        let side = |(&(from, beyond), &(to, _)): (&Site, &Site)| {
            let steps = COARSEST * (from.distance(to) / STEP / COARSEST as f32).ceil() as usize;
            let points = (0..=steps).map(|step| wander(from.lerp(to, step as f32 / steps as f32)));
            Side {
                beyond,
                points: points.collect(),
            }
        };
        let sides = ends().filter(|(from, to)| from.0.distance(to.0) > 0.01);
        let sides: Vec<_> = sides.map(side).collect();
        let (mut area, mut moment) = (f32::EPSILON, Vec2::ZERO);
        for (from, to) in ends().map(|(from, to)| (from.0 - centre, to.0 - centre)) {
            let slice = from.dot(vec2(to.y, -to.x)).abs();
            (area, moment) = (area + slice, moment + (from + to) / 3.0 * slice);
        }
        let hub = wander(centre + moment / area);
        let mut bounds = Rect::from_pos(hub);
        for &point in sides.iter().flat_map(|side| &side.points) {
            bounds.extend_with(point);
        }
        Cell { hub, bounds, sides }
    }
}

/// The part of a polygon that is nearer to `centre` than to `other`. Each corner names what lies
/// beyond the side that begins at it.
fn cut(corners: &[Site], centre: Pos2, (other, province): Site) -> Vec<Site> {
    let excess = |point: Pos2| (point - centre.lerp(other, 0.5)).dot(other - centre);
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&(from, beyond), &(to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (start, end) = (excess(from), excess(to));
        if start <= 0.0 {
            kept.push((from, beyond));
        }
        if (start <= 0.0) != (end <= 0.0) {
            let crossing = from.lerp(to, start / (start - end));
            kept.push((crossing, if start <= 0.0 { province } else { beyond }));
        }
    }
    kept
}

/// How many points of an outline may be taken as one step at a zoom, and it still look smooth.
pub fn stride(zoom: f32) -> usize {
    ((0.7 / zoom).ceil() as usize)
        .clamp(1, COARSEST)
        .next_power_of_two()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn provinces(centres: &[(i32, i32)]) -> Vec<Province> {
        let province = |&at| Province::new(String::new(), at);
        centres.iter().map(province).collect()
    }

    #[test]
    fn neighbours_share_one_line_and_each_holds_its_own_middle() {
        let cells = Cells::new(&provinces(&[(0, 0), (100, 0), (50, 87), (150, 87)]));
        for (id, cell) in cells.within(Rect::EVERYTHING) {
            assert_eq!(cells.at(cell.hub), Some(id));
        }
        let [first, second, _, far] = [0, 1, 2, 3].map(ProvinceId);
        let ours = cells[first].side_towards(second).unwrap();
        let theirs = cells[second].side_towards(first).unwrap();
        for (one, other) in ours.points.iter().zip(theirs.points.iter().rev()) {
            assert!(one.distance(*other) < 0.01);
        }
        assert!(cells[first].side_towards(far).is_none());
        assert_eq!(cells.at(pos2(-200.0, 0.0)), None);
    }

    #[test]
    fn centres_that_coincide_or_lie_far_off_still_get_cells() {
        let cells = Cells::new(&provinces(&[(0, 0), (0, 0), (i32::MAX, i32::MIN)]));
        assert_eq!(cells.within(Rect::EVERYTHING).count(), 3);
        assert!(cells.bounds().is_finite());
    }
}
