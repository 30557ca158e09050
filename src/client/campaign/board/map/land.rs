//! The part of the map that changes only with the game or the viewport: coast, ground and borders.

use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{
    self, Color32, ColorImage, Mesh, Pos2, Shape, TextureHandle, TextureOptions, pos2,
};

use super::cells::{Cell, Cells, Side, stride};
use super::ink::{MeshBuilder, rounded};
use super::noise::{rolling, scatter};
use super::scenery::{self, SceneryPainter, WATER};
use super::summary::MapSummary;
use crate::campaign::content::Crossing;
use crate::campaign::fog::View;
use crate::campaign::state::ProvinceId;
use crate::client::widgets::Viewport;

/// What lies beyond the edge of the world.
pub const OUTSIDE: Color32 = Color32::from_rgb(17, 23, 33);
pub const INK: Color32 = Color32::from_rgb(18, 17, 20);
const SHORE: Color32 = Color32::from_rgb(206, 190, 142);
const TRACK: Color32 = Color32::from_rgb(232, 212, 160);
/// Deeper than the first realm’s blue, so that it is not taken for a frontier.
const RIVER: Color32 = Color32::from_rgb(52, 124, 160);
const ROCK: Color32 = Color32::from_rgb(112, 102, 98);
/// How far a frontier's colour, or a shore's, runs into a cell.
const BLEED: f32 = 13.0;
/// From further out, the darker rim of each cell is border enough, at half the cost.
const FINE_LINES: f32 = 0.22;
/// The side of a tile of paper, in pixels and on the map.
const PAPER: usize = 256;

/// The grain that mottles the ground. It tiles.
pub fn paper(context: &egui::Context) -> TextureHandle {
    let pixel = |index: usize| {
        let place = pos2((index % PAPER) as f32, (index / PAPER) as f32);
        let octave = |(wavelength, depth): (usize, f32)| {
            let waves = (PAPER / wavelength) as i32;
            let at = |x, y| scatter(x % waves, y % waves, wavelength as u32);
            depth * rolling(place / wavelength as f32, at)
        };
        let grain: f32 = [(32, 12.0), (8, 7.0), (2, 6.0)]
            .into_iter()
            .map(octave)
            .sum();
        Color32::from_gray((230.0 + grain) as u8)
    };
    let image = ColorImage::new([PAPER; 2], (0..PAPER * PAPER).map(pixel).collect());
    context.load_texture("paper", image, TextureOptions::LINEAR_REPEAT)
}

pub struct Land<'a> {
    pub campaign: &'a View,
    pub cells: &'a Cells,
    pub summary: &'a MapSummary,
    pub viewport: Viewport,
}

impl Land<'_> {
    pub fn shapes(&self, context: &egui::Context, paper: &TextureHandle) -> Vec<Shape> {
        let (mut coast, mut ink) = (
            MeshBuilder::new(context, self.viewport),
            MeshBuilder::new(context, self.viewport),
        );
        let mut ground = Mesh::with_texture(paper.id());
        self.ripples(&mut coast);
        for (id, cell) in self.in_view() {
            self.fill(&mut ground, id, cell);
            if self.viewport.zoom >= scenery::FARTHEST {
                let plot = &self.summary[id];
                scenery::strew(
                    &mut ink,
                    cell,
                    &self.campaign[id],
                    plot.colour,
                    plot.is_snowy,
                );
            }
        }
        for draw in [Self::borders, Self::frontiers, Self::crossings] {
            for (id, cell) in self.in_view() {
                draw(self, &mut ink, id, cell);
            }
        }
        vec![coast.finish(), Shape::mesh(ground), ink.finish()]
    }

    fn in_view(&self) -> impl Iterator<Item = (ProvinceId, &Cell)> + Clone {
        self.cells.within(self.viewport.visible().expand(40.0))
    }

    /// Lines that follow the coast, as on an engraved chart. Each cell's band hides the others' lines.
    fn ripples(&self, ink: &mut MeshBuilder) {
        let is_outer = |cell: &&Cell| cell.sides.iter().any(|side| side.beyond.is_none());
        let outer = self.in_view().map(|(_, cell)| cell).filter(is_outer);
        let step = stride(self.viewport.zoom).max(2);
        for (distance, strength) in [(22.0, 0.035), (12.0, 0.08), (5.0, 0.15)] {
            let band = |cell: &Cell| {
                let grown = |point: Pos2| point + (point - cell.hub).normalized() * distance;
                cell.rim(step).map(grown).collect::<Vec<_>>()
            };
            for cell in outer.clone() {
                ink.ring(
                    band(cell),
                    1.8,
                    OUTSIDE.lerp_to_gamma(WATER, 0.08 + 1.6 * strength),
                );
            }
            for cell in outer.clone() {
                ink.fan(cell.hub, band(cell), OUTSIDE.lerp_to_gamma(WATER, strength));
            }
        }
    }

    /// The colour that a side lends to the ground beside it, if any.
    fn fringe(&self, id: ProvinceId, side: &Side) -> Option<Color32> {
        let plot = &self.summary[id];
        let is_shore = side
            .beyond
            .is_some_and(|other| !self.campaign[other].is_sea());
        match self.frontier(id, side) {
            Some(colour) => Some(plot.colour.lerp_to_gamma(colour, 0.62)),
            None => (self.campaign[id].is_sea() && is_shore)
                .then(|| plot.colour.lerp_to_gamma(WATER, 0.45)),
        }
    }

    /// The colour of the realm whose land ends at this side.
    fn frontier(&self, id: ProvinceId, side: &Side) -> Option<Color32> {
        let banner = self.summary[id].banner;
        let beyond = side.beyond.and_then(|other| self.summary[other].banner);
        banner.filter(|_| banner != beyond)
    }

    /// A fan of the ground's colour, inside a band that shades into the fringes.
    fn fill(&self, mesh: &mut Mesh, id: ProvinceId, cell: &Cell) {
        let colour = self.summary[id].colour;
        let plain = colour.lerp_to_gamma(Color32::BLACK, 0.12);
        let fringes: Vec<_> = cell
            .sides
            .iter()
            .map(|side| self.fringe(id, side))
            .collect();
        let vertex = |place: Pos2, color| Vertex {
            pos: self.viewport.to_window(place),
            uv: place / PAPER as f32,
            color,
        };
        let hub = mesh.vertices.len() as u32;
        let lit = colour.lerp_to_gamma(Color32::WHITE, 0.05);
        mesh.vertices.push(vertex(cell.hub, lit));
        let count = fringes.len();
        for (index, side) in cell.sides.iter().enumerate() {
            // A fringe fades round the corner, so that it meets the next cell's.
            let corners = [(index + count - 1, 0.0), (index + 1, 1.0)]
                .map(|(next, end)| Some((fringes[next % count]?, side.along(end))));
            for place in side.line(stride(self.viewport.zoom)).skip(1) {
                let fade = |edge: Color32, &(fringe, corner): &(Color32, Pos2)| {
                    fringe.lerp_to_gamma(edge, (corner.distance(place) / BLEED).min(1.0))
                };
                let edge =
                    fringes[index].unwrap_or_else(|| corners.iter().flatten().fold(plain, fade));
                let inner = place.lerp(cell.hub, (BLEED / place.distance(cell.hub)).min(0.5));
                mesh.vertices
                    .extend([vertex(inner, colour), vertex(place, edge)]);
            }
        }
        let steps = (mesh.vertices.len() as u32 - hub) / 2;
        for step in 0..steps {
            let [here, next] = [step, (step + 1) % steps].map(|step| hub + 1 + 2 * step);
            let triangles = [
                [hub, here, next],
                [here, here + 1, next],
                [next, here + 1, next + 1],
            ];
            mesh.indices.extend(triangles.as_flattened());
        }
    }

    fn borders(&self, ink: &mut MeshBuilder, id: ProvinceId, cell: &Cell) {
        let province = &self.campaign[id];
        for side in &cell.sides {
            let line = side.line(stride(self.viewport.zoom));
            match side.beyond {
                Some(other) if other < id => {}
                None if province.is_sea() => ink.line(line, 1.2, WATER.gamma_multiply(0.5)),
                None => ink.line(line, 1.6, SHORE.gamma_multiply(0.6)),
                Some(other) if province.border_to(other).is_none() => ink.line(line, 3.5, INK),
                Some(other) => match (province.is_sea(), self.campaign[other].is_sea()) {
                    (one, other) if one == other && self.viewport.zoom < FINE_LINES => {}
                    (true, true) => ink.dashes(line, 1.1, WATER.gamma_multiply(0.7)),
                    (false, false) => ink.line(line, 1.3, INK.gamma_multiply(0.6)),
                    _ => ink.line(line, 1.6, SHORE.gamma_multiply(0.8)),
                },
            }
        }
    }

    /// Drawn just inside the cell, so that both realms' colours show where they meet.
    fn frontiers(&self, ink: &mut MeshBuilder, id: ProvinceId, cell: &Cell) {
        let inset = ink.pen(1.5, INK).width / self.viewport.zoom;
        for side in &cell.sides {
            if let Some(colour) = self.frontier(id, side) {
                let inside = |place: Pos2| place + (cell.hub - place).normalized() * inset;
                ink.line(
                    side.line(stride(self.viewport.zoom)).map(inside),
                    2.0,
                    colour,
                );
            }
        }
    }

    fn crossings(&self, ink: &mut MeshBuilder, id: ProvinceId, cell: &Cell) {
        let visible = self.viewport.visible().expand(40.0);
        for border in &self.campaign[id].borders {
            let other = &self.cells[border.to];
            if border.to < id && other.bounds.intersects(visible) {
                continue;
            }
            let Some(side) = cell.side_towards(border.to) else {
                link(ink, cell.hub, other.hub, border.crossing);
                continue;
            };
            let track = |share: f32| {
                let gate = side.along(0.5);
                rounded(vec![
                    gate.lerp(cell.hub, share),
                    gate,
                    gate.lerp(other.hub, share),
                ])
            };
            match border.crossing {
                Crossing::Open => {}
                Crossing::Road => {
                    ink.line(track(0.62), 3.6, INK.gamma_multiply(0.35));
                    ink.dashes(track(0.62), 1.7, TRACK);
                }
                Crossing::River => {
                    let line = side.line(stride(self.viewport.zoom));
                    ink.line(line.clone(), 5.2, WATER.lerp_to_gamma(INK, 0.6));
                    ink.line(line, 3.2, RIVER);
                }
                Crossing::Pass => {
                    ridge(ink, side, 11.0);
                    ink.dashes(track(0.3), 1.7, TRACK);
                }
                Crossing::Impassable => ridge(ink, side, 0.0),
            }
        }
    }
}

/// A row of peaks, but none within `gap` of the middle.
fn ridge(ink: &mut MeshBuilder, side: &Side, gap: f32) {
    let is_rock = |place: &Pos2| place.distance(side.along(0.5)) >= gap;
    if gap == 0.0 || ink.viewport.zoom < scenery::FARTHEST {
        ink.line(
            side.line(stride(ink.viewport.zoom)),
            3.5,
            INK.gamma_multiply(0.8),
        );
    }
    if ink.viewport.zoom < scenery::FARTHEST {
        return;
    }
    let count = (side.length() / 8.5).ceil();
    let places = (0..count as u32).map(|peak| side.along((peak as f32 + 0.5) / count));
    let mut places: Vec<_> = places.filter(is_rock).collect();
    places.sort_by(|one, other| one.y.total_cmp(&other.y));
    for at in places {
        let size = 0.72 + 0.14 * scatter(at.x as i32, at.y as i32, 0);
        SceneryPainter {
            ink,
            at,
            size,
            colour: ROCK,
            is_snowy: false,
        }
        .peak();
    }
}

/// A border between cells that do not touch, or barely do.
fn link(ink: &mut MeshBuilder, from: Pos2, to: Pos2, crossing: Crossing) {
    let colour = match crossing {
        Crossing::Impassable => return,
        Crossing::Open => TRACK.gamma_multiply(0.55),
        Crossing::Road => TRACK,
        Crossing::River => RIVER,
        Crossing::Pass => INK,
    };
    let clear = (to - from).normalized() * (0.3 * from.distance(to)).min(40.0);
    let ends = [from + clear, to - clear];
    ink.dashes(ends, 1.4, colour);
    for end in ends {
        let corner =
            |n: u8| end + egui::Vec2::angled(f32::from(n) * std::f32::consts::FRAC_PI_2) * 2.6;
        ink.patch((0..4).map(corner), colour);
    }
}
