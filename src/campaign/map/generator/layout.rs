//! Where the provinces lie, and which of them touch: a honeycomb, shaken.

use delaunator::{EMPTY, Point, next_halfedge, prev_halfedge, triangulate};

use super::{Cell, Draft, MapRecipe, distance_squared};
use crate::campaign::content::Crossing;
use crate::dice::Dice;

const SPACING: i32 = 100;
const ROW_HEIGHT: i32 = 87;
/// How far a centre strays from the honeycomb, either way.
const STRAY: i32 = 24;
/// Near a capital it strays too little to change who its six neighbours are.
const HEARTLAND_STRAY: i32 = 9;
/// Capitals this far apart have heartlands that do not overlap, wherever they settle.
const CAPITALS_APART: i32 = 380;
/// How far a province reaches from its centre, at the edge of the world.
const REACH: f64 = 80.0;
/// Provinces that share less than this only meet at a corner.
const MIN_BORDER: f64 = 8.0;

impl Draft {
    pub(super) fn laid_out(recipe: MapRecipe, mut dice: Dice) -> Self {
        let (bearings, width) = compass(recipe.realms);
        let area = recipe.provinces as i32 * SPACING * ROW_HEIGHT;
        let radius = (area / width * 7 / 22 * 100).isqrt();
        let chord = distance_squared(bearings[0], bearings[1]).isqrt() as i32;
        let out = (radius * 62 / 100).max(CAPITALS_APART * 100 / chord);
        let mut spots = honeycomb(2 * radius + 2 * SPACING);
        let settle = |&(x, y): &(i32, i32)| {
            let wanted = (x * out / 100 * width / 100, y * out / 100);
            let nearest = (spots.iter()).min_by_key(|&&spot| distance_squared(spot, wanted));
            nearest.copied().unwrap_or(wanted)
        };
        let capitals: Vec<_> = bearings.iter().map(settle).collect();
        let home_of = |spot| {
            let away = capitals.iter().map(|&other| distance_squared(spot, other));
            away.zip(0..).min().unwrap_or_default()
        };
        // Heartlands first, and then outwards from the middle to a ragged coast.
        spots.sort_by_cached_key(|&spot| match home_of(spot) {
            (0, home) => (0, home as i64),
            (away, _) if away.isqrt() < i64::from(SPACING) * 3 / 2 => (1, 0),
            _ => {
                let out = distance_squared((spot.0 * 100 / width, spot.1), (0, 0)).isqrt();
                (2, out + i64::from(dice.die(SPACING / 2)))
            }
        });
        let cell = |&spot: &(i32, i32)| {
            let (away, _) = home_of(spot);
            let is_near = away.isqrt() < i64::from(SPACING) * 9 / 5;
            let stray = if is_near { HEARTLAND_STRAY } else { STRAY };
            let [x, y] = [spot.0, spot.1].map(|along| along + dice.range(-stray..=stray));
            Cell {
                at: (x, y),
                home: home_of((x, y)).1,
                ..Cell::default()
            }
        };
        let mut cells: Vec<_> = spots.iter().take(recipe.provinces).map(cell).collect();
        join_neighbours(&mut cells);
        Self {
            cells,
            capitals: (0..recipe.realms).collect(),
            dice,
        }
    }
}

/// Even bearings for the capitals, and the map's width, both in hundredths. Only two or four realms
/// can share an oval equally.
fn compass(realms: usize) -> (&'static [(i32, i32)], i32) {
    match realms {
        ..=2 => (&[(-100, 0), (100, 0)], 150),
        3 => (&[(0, -100), (87, 50), (-87, 50)], 100),
        4 => (&[(-71, -71), (71, -71), (71, 71), (-71, 71)], 120),
        5 => (
            &[(0, -100), (95, -31), (59, 81), (-59, 81), (-95, -31)],
            100,
        ),
        _ => (
            &[
                (-100, 0),
                (-50, -87),
                (50, -87),
                (100, 0),
                (50, 87),
                (-50, 87),
            ],
            100,
        ),
    }
}

fn honeycomb(extent: i32) -> Vec<(i32, i32)> {
    let count = extent / ROW_HEIGHT;
    let row = move |row: i32| {
        let shift = row.rem_euclid(2) * SPACING / 2;
        (-count..=count).map(move |column| (column * SPACING + shift, row * ROW_HEIGHT))
    };
    (-count..=count).flat_map(row).collect()
}

/// Opens a border wherever two cells of the Voronoi diagram meet, which is how the window draws them.
fn join_neighbours(cells: &mut [Cell]) {
    let point = |cell: &Cell| Point {
        x: cell.at.0.into(),
        y: cell.at.1.into(),
    };
    let points: Vec<_> = cells.iter().map(point).collect();
    let mesh = triangulate(&points);
    for (edge, &twin) in mesh.halfedges.iter().enumerate() {
        let (one, other) = (mesh.triangles[edge], mesh.triangles[next_halfedge(edge)]);
        let half = (distance_squared(cells[one].at, cells[other].at) as f64).sqrt() / 2.0;
        let longest = (REACH * REACH - half * half).max(0.0).sqrt();
        // From the middle of the edge to the centre of the circle round the triangle on one side.
        let run = |edge| {
            if edge == EMPTY {
                return longest;
            }
            let apex = &points[mesh.triangles[prev_halfedge(edge)]];
            let [a, b] = [one, other].map(|end| (points[end].x - apex.x, points[end].y - apex.y));
            let cotangent = (a.0 * b.0 + a.1 * b.1) / (a.0 * b.1 - a.1 * b.0).abs();
            (half * cotangent).min(longest)
        };
        if run(edge) + run(twin) >= MIN_BORDER {
            cells[one].borders.insert(other, Crossing::Open);
            cells[other].borders.insert(one, Crossing::Open);
        }
    }
}
