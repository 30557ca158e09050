//! Each kind of ground's colour, and the trees, peaks and reeds that are scattered over it.

use bevy_egui::egui::{Color32, Pos2, pos2, vec2};

use super::cells::Cell;
use super::ink::MeshBuilder;
use super::noise::scatter;
use crate::campaign::content::Ground;
use crate::campaign::state::Province;

pub const SNOW: Color32 = Color32::from_rgb(214, 224, 232);
pub const WATER: Color32 = Color32::from_rgb(86, 148, 184);
const PLAIN: Color32 = Color32::from_rgb(122, 134, 82);
/// From further out than this, scenery would only be specks.
pub const FARTHEST: f32 = 0.33;
const GAP: f32 = 15.0;

fn tone(ground: Ground) -> Option<Color32> {
    let [red, green, blue] = match ground {
        Ground::Farm => [164, 150, 80],
        Ground::Forest => [70, 108, 66],
        Ground::Highland => [138, 122, 88],
        Ground::Mountain => [126, 120, 116],
        Ground::Swamp => [82, 102, 86],
        Ground::Waste => [184, 146, 98],
        Ground::Cave => [84, 74, 92],
        Ground::Sea => [44, 88, 120],
        Ground::Deep => [24, 48, 88],
        Ground::FreshWater => return None,
    };
    Some(Color32::from_rgb(red, green, blue))
}

/// A blend of all its grounds.
pub fn colour(province: &Province) -> Color32 {
    let is_seen =
        |ground: &Ground| !province.is_sea() || matches!(ground, Ground::Sea | Ground::Deep);
    let tones = province.ground.iter().filter(is_seen).filter_map(tone);
    let blend = tones.reduce(|one, other| one.lerp_to_gamma(other, 0.5));
    blend.unwrap_or(PLAIN)
}

/// Strews a cell of this `colour` with the signs of its grounds, from the back to the front.
pub fn strew(
    ink: &mut MeshBuilder,
    cell: &Cell,
    province: &Province,
    colour: Color32,
    is_snowy: bool,
) {
    let grounds = province
        .ground
        .iter()
        .filter(|&ground| tone(ground).is_some());
    let grounds: Vec<_> = grounds.collect();
    let (first, last) = (cell.bounds.min / GAP, cell.bounds.max / GAP);
    for row in first.y as i32..=last.y as i32 {
        for column in first.x as i32..=last.x as i32 {
            let chance = |salt| scatter(column, row, salt);
            let stagger = if row % 2 == 0 { 0.0 } else { 0.5 };
            let at = pos2(column as f32 + stagger, row as f32) + vec2(chance(1), chance(2)) * 0.3;
            let at = at * GAP;
            let pick = (chance(3).abs() * 97.0) as usize;
            let ground = match province.is_sea() {
                true => Some(Ground::Sea),
                false => grounds.get(pick % grounds.len().max(1)).copied(),
            };
            let off = at - cell.hub;
            let is_under_name =
                (off / vec2(34.0, 13.0) * ink.viewport.zoom.max(1.0)).length() < 1.0;
            let is_inside = || cell.contains(at + off.normalized() * 8.0);
            if chance(4).abs() < density(ground) && !is_under_name && is_inside() {
                let size = 1.0 + 0.22 * chance(5);
                SceneryPainter {
                    ink,
                    at,
                    size,
                    colour,
                    is_snowy,
                }
                .draw(ground);
            }
        }
    }
}

fn density(ground: Option<Ground>) -> f32 {
    match ground {
        Some(Ground::Forest) => 0.95,
        Some(Ground::Mountain) => 0.7,
        Some(Ground::Farm | Ground::Swamp | Ground::Highland) => 0.55,
        Some(Ground::Cave | Ground::Waste) => 0.4,
        _ => 0.25,
    }
}

/// One sign, drawn in shades of the ground that it stands on.
pub struct SceneryPainter<'a> {
    pub ink: &'a mut MeshBuilder,
    pub at: Pos2,
    pub size: f32,
    pub colour: Color32,
    pub is_snowy: bool,
}

impl SceneryPainter<'_> {
    fn draw(&mut self, ground: Option<Ground>) {
        match ground {
            Some(Ground::Forest) => self.tree(),
            Some(Ground::Mountain) => self.peak(),
            Some(Ground::Highland) => self.hill(),
            Some(Ground::Farm) => self.field(),
            Some(Ground::Swamp) => self.reeds(),
            Some(Ground::Waste) => self.dune(),
            Some(Ground::Cave) => self.cave(),
            Some(Ground::Sea | Ground::Deep | Ground::FreshWater) => self.wave(),
            None => self.tuft(-0.25),
        }
    }

    pub fn peak(&mut self) {
        let (left, top, right, foot) = ((-10.0, 5.0), (0.0, -10.0), (10.0, 5.0), (2.0, 6.0));
        self.patch(&[left, top, foot], 0.18);
        self.patch(&[top, right, foot], -0.36);
        let cap = if self.is_snowy { 0.85 } else { 0.55 };
        self.patch(&[(-3.4, -5.0), top, (2.6, -6.0), (0.2, -3.8)], cap);
        self.line(&[left, top, right], -0.6);
    }

    fn tree(&mut self) {
        let light = if self.is_snowy { 0.3 } else { -0.14 };
        self.line(&[(0.0, 3.0), (0.0, 6.5)], -0.6);
        for (top, foot, width) in [(-5.0, 4.0, 5.2), (-9.0, -0.5, 3.9)] {
            self.patch(&[(-width, foot), (0.0, top), (width, foot)], -0.5);
            self.patch(
                &[
                    (1.0 - width, foot - 0.7),
                    (0.0, top + 1.0),
                    (0.0, foot - 0.7),
                ],
                light,
            );
        }
    }

    fn hill(&mut self) {
        let brow = [
            (-9.0, 3.0),
            (-5.5, -1.5),
            (-2.0, -4.0),
            (1.5, -4.0),
            (5.5, -1.0),
            (9.0, 3.0),
        ];
        self.patch(&brow, 0.1);
        self.patch(&[brow[3], brow[4], brow[5], (3.0, 3.0)], -0.22);
        self.line(&brow, -0.48);
    }

    fn field(&mut self) {
        self.patch(&[(-7.5, 4.0), (-4.0, -4.0), (7.5, -4.0), (4.0, 4.0)], 0.12);
        for x in [-3.6, 0.0, 3.6] {
            self.line(&[(x - 1.4, 3.2), (x + 1.4, -3.2)], -0.26);
        }
    }

    fn reeds(&mut self) {
        self.line(&[(-7.0, 3.0), (7.0, 3.0)], 0.22);
        self.line(&[(-3.0, 5.5), (4.0, 5.5)], 0.22);
        self.size *= 1.4;
        self.tuft(-0.5);
    }

    fn tuft(&mut self, shade: f32) {
        for (x, height) in [(-1.0, 1.5), (0.0, 3.0), (1.0, 1.5)] {
            self.line(&[(x, 1.5), (2.6 * x, -height)], shade);
        }
    }

    fn dune(&mut self) {
        self.patch(&[(0.0, -2.5), (8.0, 2.0), (1.5, 2.0)], -0.17);
        self.line(&[(-9.0, 2.0), (-4.0, 0.5), (0.0, -2.5), (8.0, 2.0)], -0.36);
    }

    fn cave(&mut self) {
        let arch = [
            (-7.0, 4.0),
            (-5.5, -2.0),
            (-1.5, -6.0),
            (4.0, -4.0),
            (7.0, 4.0),
        ];
        self.patch(&arch, 0.16);
        self.patch(&arch.map(|(x, y)| (0.5 * x, 0.6 * y + 1.6)), -0.75);
    }

    fn wave(&mut self) {
        let crests = [
            (-7.0, 1.0),
            (-4.8, 0.4),
            (-3.2, -1.2),
            (-1.6, 0.6),
            (1.0, 0.6),
            (3.2, -1.2),
            (4.8, 0.4),
            (7.0, 1.0),
        ];
        self.line(&crests, 0.2);
    }

    fn patch(&mut self, corners: &[(f32, f32)], shade: f32) {
        self.ink.patch(self.places(corners), self.shaded(shade));
    }

    fn line(&mut self, corners: &[(f32, f32)], shade: f32) {
        self.ink.line(self.places(corners), 1.0, self.shaded(shade));
    }

    fn places<'a>(&self, corners: &'a [(f32, f32)]) -> impl Iterator<Item = Pos2> + use<'a> {
        let (at, size) = (self.at, self.size);
        corners.iter().map(move |&(x, y)| at + vec2(x, y) * size)
    }

    /// From black at -1 to white at 1.
    fn shaded(&self, shade: f32) -> Color32 {
        let goal = if shade < 0.0 { Color32::BLACK } else { SNOW };
        self.colour.lerp_to_gamma(goal, shade.abs())
    }
}
