//! The silhouettes that stand for units, rules and commands.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{self, Color32, Mesh, Painter, Rect, Response, Sense, Ui, Vec2};
use serde::Deserialize;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Stroke, Transform};

use super::atlas;
use crate::drawing::parse_path;
use crate::files::built_in;

/// Names and SVG paths, sorted by name.
static SHAPES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Shape {
        path: String,
    }
    let file = built_in("assets/icons/game-icons.ron").expect("the icons are built in");
    let shapes: BTreeMap<String, Shape> = ron::from_str(&file.text).expect("the icons are sound");
    let shapes = shapes.into_iter();
    shapes.map(|(name, shape)| (name, shape.path)).collect()
});
/// The side of the square in which the paths are drawn.
const SHAPE_SIZE: f32 = 512.0;
const OUTLINE_WIDTH: f32 = 17.0;
const UNKNOWN: Icon = Icon("uncertainty");

/// An icon by its name. An unknown name, as a user's unit may have, draws a question mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon<'a>(pub &'a str);

/// The part of an icon that one colour covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Fill,
    /// The fill, grown on every side.
    Outline,
}

/// A position in [`SHAPES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShapeId(usize);

impl Icon<'_> {
    /// Takes a square of `size` points in a layout.
    pub fn show(self, ui: &mut Ui, size: f32, colour: Color32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint(ui.painter(), rect, colour);
        response
    }

    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        self.paint_turned(painter, rect, colour, 0.0);
    }

    /// Turned clockwise about its centre, by `angle` radians.
    pub fn paint_turned(self, painter: &Painter, rect: Rect, colour: Color32, angle: f32) {
        self.paint_layer(painter, rect, Layer::Fill, colour, angle, false);
    }

    /// As units are drawn, so that they read on any ground.
    pub fn paint_outlined(self, painter: &Painter, rect: Rect, fill: Color32, outline: Color32) {
        self.paint_facing(painter, rect, fill, outline, false);
    }

    /// The same, but `mirrored` for the side that faces the other way.
    pub fn paint_facing(
        self,
        painter: &Painter,
        rect: Rect,
        fill: Color32,
        outline: Color32,
        mirrored: bool,
    ) {
        self.paint_layer(painter, rect, Layer::Outline, outline, 0.0, mirrored);
        self.paint_layer(painter, rect, Layer::Fill, fill, 0.0, mirrored);
    }

    /// Outlined, and turned clockwise about its centre by `angle` radians.
    pub fn paint_outlined_turned(
        self,
        painter: &Painter,
        rect: Rect,
        fill: Color32,
        outline: Color32,
        angle: f32,
    ) {
        self.paint_layer(painter, rect, Layer::Outline, outline, angle, false);
        self.paint_layer(painter, rect, Layer::Fill, fill, angle, false);
    }

    fn paint_layer(
        self,
        painter: &Painter,
        rect: Rect,
        layer: Layer,
        colour: Color32,
        angle: f32,
        mirrored: bool,
    ) {
        if !painter.clip_rect().intersects(rect) || !rect.is_positive() {
            return;
        }
        let pixels = rect.size().max_elem() * painter.pixels_per_point();
        let (texture, mut uv) = atlas::cell(painter.ctx(), self.shape(), layer, pixels);
        if mirrored {
            std::mem::swap(&mut uv.min.x, &mut uv.max.x);
        }
        let mut mesh = Mesh::with_texture(texture);
        mesh.add_rect_with_uv(rect, uv, colour);
        mesh.rotate(Rot2::from_angle(angle), rect.center());
        painter.add(egui::Shape::mesh(mesh));
    }

    pub(super) fn shape(self) -> ShapeId {
        ShapeId(
            self.position()
                .or_else(|| UNKNOWN.position())
                .unwrap_or_default(),
        )
    }

    fn position(self) -> Option<usize> {
        SHAPES.binary_search_by_key(&self.0, |(name, _)| name).ok()
    }
}

impl ShapeId {
    /// How much of each pixel the layer covers, row by row, in a square of `size` pixels.
    pub(super) fn coverage(self, layer: Layer, size: u32) -> Vec<u8> {
        let (Some(mut mask), Some(path)) = (Mask::new(size, size), parse_path(&SHAPES[self.0].1))
        else {
            return vec![0; (size * size) as usize];
        };
        // Both layers leave room for the outline, so that they line up.
        let scale = size as f32 / (SHAPE_SIZE + 2.0 * OUTLINE_WIDTH);
        let fit = Transform::from_scale(scale, scale).pre_translate(OUTLINE_WIDTH, OUTLINE_WIDTH);
        mask.fill_path(&path, FillRule::Winding, true, fit);
        let pen = Stroke {
            width: 2.0 * OUTLINE_WIDTH,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if layer == Layer::Outline
            && let Some(border) = path.stroke(&pen, scale)
        {
            mask.fill_path(&border, FillRule::Winding, true, fit);
        }
        mask.data().to_vec()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    fn names_under(folder: &Path, names: &mut Vec<String>) {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                names_under(&path, names);
            } else if path
                .extension()
                .is_some_and(|kind| kind == "rs" || kind == "ron")
                && !path.to_string_lossy().contains("test")
            {
                let text = fs::read_to_string(&path).unwrap();
                for opening in [concat!("icon:", " \""), concat!("Icon", "(\"")] {
                    let quoted = text
                        .split(opening)
                        .skip(1)
                        .filter_map(|rest| rest.split('"').next());
                    names.extend(quoted.map(str::to_owned));
                }
            }
        }
    }

    #[test]
    fn every_icon_that_data_or_code_names_is_built_in() {
        let mut names = Vec::new();
        for folder in ["assets", "levels", "src"] {
            names_under(
                &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder),
                &mut names,
            );
        }
        assert!(!names.is_empty());
        names.retain(|name| Icon(name).position().is_none());
        assert_eq!(names, [""; 0], "add these to assets/icons/game-icons.ron");
    }
}
