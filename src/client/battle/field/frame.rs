//! A canvas cut into triangles, in the order in which they are drawn.

use std::ops::Range;
use std::sync::Arc;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Color32, Mesh, Pos2, Vec2};

use super::sprite::{Bitmap, Texture};
use super::stamp::Stamp;

/// Factors for red, green and blue.
pub(super) type Tint = bevy::math::Vec3;

pub(super) fn tint_of(colour: Color32) -> Tint {
    Tint::new(colour.r().into(), colour.g().into(), colour.b().into()) / 255.0
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Vertex {
    pub at: Pos2,
    pub uv: Pos2,
    /// Premultiplied, so that one with no alpha adds light.
    pub tint: [f32; 4],
    /// A colour and its share.
    pub wash: [f32; 4],
}

pub(super) enum Source {
    Sprite(Arc<Bitmap>),
    Texture(Texture),
    /// Only the vertices' own colours.
    Plain,
}

/// Triangles that are cut from one picture.
pub(super) struct Part {
    pub source: Source,
    pub vertices: Range<usize>,
    pub indices: Range<usize>,
}

pub(super) struct Frame {
    pub backdrop: Color32,
    pub vertices: Vec<Vertex>,
    /// Each counts from the first vertex of its part.
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
}

impl Frame {
    pub fn new(backdrop: Color32, stamps: usize) -> Self {
        Self {
            backdrop,
            vertices: Vec::with_capacity(4 * stamps),
            indices: Vec::with_capacity(6 * stamps),
            parts: Vec::with_capacity(stamps),
        }
    }

    pub fn stamp(&mut self, stamp: &Stamp, light: Tint, pixels_per_point: f32) {
        let sprite = stamp.sprite;
        let magnification = (stamp.size.abs() / sprite.size()).max_elem() * pixels_per_point;
        let cutting = sprite.copy_for(magnification);
        let anchor = sprite.anchor() / sprite.size();
        let turn = if stamp.angle == 0.0 {
            Rot2::IDENTITY
        } else {
            Rot2::from_angle(stamp.angle)
        };
        let tint = tint_of(stamp.colour) * light * stamp.brightness * stamp.opacity;
        let tint = tint.extend(stamp.opacity * (1.0 - stamp.glow)).to_array();
        let wash = tint_of(stamp.wash.0).extend(stamp.wash.1).to_array();
        let corner = |corner: Vec2| Vertex {
            at: stamp.at
                + turn * ((cutting.area.lerp_inside(corner).to_vec2() - anchor) * stamp.size),
            uv: cutting.uv.lerp_inside(corner),
            tint,
            wash,
        };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::splat(1.0)].map(corner);
        let source = Source::Sprite(cutting.bitmap.clone());
        self.push(source, corners, &[0, 1, 2, 2, 1, 3]);
    }

    pub fn mesh(&mut self, texture: Option<&Texture>, mesh: &Mesh, light: Tint) {
        let vertices = mesh.vertices.iter().map(|vertex| {
            let alpha = f32::from(vertex.color.a()) / 255.0;
            Vertex {
                at: vertex.pos,
                uv: vertex.uv,
                tint: (tint_of(vertex.color) * light).extend(alpha).to_array(),
                wash: [0.0; 4],
            }
        });
        let source = texture.cloned().map_or(Source::Plain, Source::Texture);
        self.push(source, vertices, &mesh.indices);
    }

    fn push(
        &mut self,
        source: Source,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: &[u32],
    ) {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.vertices.extend(vertices);
        self.indices.extend_from_slice(indices);
        self.parts.push(Part {
            source,
            vertices: first_vertex..self.vertices.len(),
            indices: first_index..self.indices.len(),
        });
    }
}
