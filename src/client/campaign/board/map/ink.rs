//! Lines and patches in the map's own units, gathered into one mesh that can be kept.

use bevy_egui::egui::epaint::Tessellator;
use bevy_egui::egui::{self, Color32, Mesh, Pos2, Shape, Stroke};

use super::cells::{Cell, stride};
use crate::client::widgets::Viewport;

pub struct MeshBuilder {
    pub viewport: Viewport,
    tessellator: Tessellator,
    mesh: Mesh,
}

impl MeshBuilder {
    pub fn new(context: &egui::Context, viewport: Viewport) -> Self {
        let options = context.tessellation_options(|options| *options);
        Self {
            viewport,
            tessellator: Tessellator::new(context.pixels_per_point(), options, [1, 1], Vec::new()),
            mesh: Mesh::default(),
        }
    }

    pub fn finish(self) -> Shape {
        Shape::mesh(self.mesh)
    }

    /// A width that grows with the map, though more slowly.
    pub fn pen(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new(width * self.viewport.zoom.sqrt().clamp(0.45, 1.5), colour)
    }

    pub fn line(&mut self, places: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        self.add(Shape::line(self.points(places), self.pen(width, colour)));
    }

    pub fn ring(&mut self, places: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let pen = self.pen(width, colour);
        self.add(Shape::closed_line(self.points(places), pen));
    }

    pub fn dashes(&mut self, places: impl IntoIterator<Item = Pos2>, width: f32, colour: Color32) {
        let (points, pen) = (self.points(places), self.pen(width, colour));
        let dash = (5.0 * self.viewport.zoom).max(3.0);
        self.add(Shape::dashed_line(&points, pen, dash, 0.7 * dash).into());
    }

    /// A convex patch with smooth edges.
    pub fn patch(&mut self, places: impl IntoIterator<Item = Pos2>, colour: Color32) {
        let points = self.points(places);
        self.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// All that lies between a `hub` and a `rim` around it.
    pub fn fan(&mut self, hub: Pos2, rim: impl IntoIterator<Item = Pos2>, colour: Color32) {
        let (first, rim) = (self.mesh.vertices.len() as u32, self.points(rim));
        let count = rim.len() as u32;
        for point in [self.viewport.to_window(hub)].into_iter().chain(rim) {
            self.mesh.colored_vertex(point, colour);
        }
        for step in 0..count {
            let next = (step + 1) % count;
            self.mesh
                .add_triangle(first, first + 1 + step, first + 1 + next);
        }
    }

    pub fn veil(&mut self, cell: &Cell, colour: Color32) {
        self.fan(cell.hub, cell.rim(stride(self.viewport.zoom)), colour);
    }

    pub fn outline(&mut self, cell: &Cell, width: f32, colour: Color32) {
        self.ring(cell.rim(stride(self.viewport.zoom)), width, colour);
    }

    fn points(&self, places: impl IntoIterator<Item = Pos2>) -> Vec<Pos2> {
        let in_window = |place| self.viewport.to_window(place);
        places.into_iter().map(in_window).collect()
    }

    fn add(&mut self, shape: Shape) {
        self.tessellator.tessellate_shape(shape, &mut self.mesh);
    }
}

/// A line through the ends of `corners`, with the turns between them rounded off.
pub fn rounded(mut corners: Vec<Pos2>) -> Vec<Pos2> {
    for _ in 0..3 {
        let cuts = corners
            .windows(2)
            .flat_map(|pair| [0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
        let (first, last) = (corners.first().copied(), corners.last().copied());
        corners = first.into_iter().chain(cuts).chain(last).collect();
    }
    corners
}
