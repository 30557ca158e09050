//! The country that the road crosses: sky, ridges, ground and scenery, from `assets/scenery/roads.ron`.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock};

use bevy_egui::egui::mutex::Mutex;
use bevy_egui::egui::{
    self, Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, StrokeKind, TextureHandle,
    TextureOptions, Vec2, pos2, vec2,
};
use serde::Deserialize;
use tiny_skia::Transform;

use super::portrait::to_colour;
use crate::client::chess::board::translucent;
use crate::client::prelude::Look;
use crate::dice::Dice;
use crate::drawing::{self, Colours, Drawings, Sketch};
use crate::files::{Document, LoadError, Rgb, built_in};

/// Scenery is drawn at so many sizes to each doubling.
const SIZE_STEPS: f32 = 5.0;
/// With this many pictures held, they are dropped and drawn again as they are needed.
const MAX_SPRITES: usize = 600;
const PROP_SPACING: Vec2 = vec2(46.0, 30.0);
pub const ROAD_WIDTH: f32 = 15.0;

#[derive(Deserialize)]
#[serde(rename = "Roads", deny_unknown_fields)]
struct Roads {
    #[serde(rename = "version")]
    _version: u32,
    regions: Vec<Country>,
    #[serde(skip)]
    drawings: BTreeMap<String, Vec<drawing::Shape>>,
}

impl Document for Roads {
    const KIND: &'static str = "Roads";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Country {
    /// From the top down.
    sky: Vec<Rgb>,
    sun: String,
    /// From the farthest.
    ridges: Vec<Ridge>,
    /// Its darkest and its lightest.
    ground: (Rgb, Rgb),
    road: Rgb,
    inks: Colours,
    /// Drawings by name. One that is listed twice is twice as common.
    props: Vec<String>,
    landmarks: Vec<String>,
    tufts: Vec<String>,
    /// What stands behind the boss.
    stronghold: String,
    /// Multiplies its colours.
    stronghold_tint: Rgb,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ridge {
    top: Rgb,
    foot: Rgb,
    /// As a share of the sky's.
    height: f32,
    /// The points from one summit to the next.
    spacing: f32,
    is_jagged: bool,
}

impl Roads {
    fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Roads> =
            LazyLock::new(|| Roads::load().expect("a test reads the built-in roads"));
        &BUILT_IN
    }

    fn load() -> Result<Self, LoadError> {
        Ok(Self {
            drawings: Drawings::parse(&built_in("assets/scenery/drawings.ron")?)?.drawings,
            ..Self::parse(&built_in("assets/scenery/roads.ron")?)?
        })
    }
}

/// One region, fitted to a part of the window. The same seed always gives the same view.
pub struct Landscape {
    pub painter: Painter,
    pub rect: Rect,
    pub horizon: f32,
    region: u8,
    seed: u64,
    country: &'static Country,
}

type Sprites = HashMap<(u8, &'static str, i32), (TextureHandle, Vec2)>;

impl Landscape {
    /// Paints the sky, which takes `sky_share` of the height, and the bare ground.
    pub fn new(painter: &Painter, rect: Rect, region: u8, seed: u64, sky_share: f32) -> Self {
        let regions = &Roads::built_in().regions;
        let landscape = Self {
            painter: painter.with_clip_rect(rect),
            rect,
            horizon: rect.top() + rect.height() * sky_share,
            region,
            seed: seed ^ u64::from(region) << 32,
            country: &regions[usize::from(region).clamp(1, regions.len()) - 1],
        };
        landscape.paint_sky();
        landscape.paint_ground();
        landscape
    }

    /// From 0 to 1, and always the same for one cell of one layer.
    fn random(&self, layer: u64, x: i32, y: i32) -> f32 {
        let cell = (x as u64).wrapping_mul(0x9e37_79b9) ^ (y as u64) << 40 ^ layer << 56;
        Dice::new(self.seed ^ cell).below(1000) as f32 / 1000.0
    }

    fn noise(&self, layer: u64, at: Vec2) -> f32 {
        let (x, y, within) = (at.x.floor() as i32, at.y.floor() as i32, at - at.floor());
        let smooth = |share: f32| share * share * (3.0 - 2.0 * share);
        let row = |y| {
            egui::lerp(
                self.random(layer, x, y)..=self.random(layer, x + 1, y),
                smooth(within.x),
            )
        };
        egui::lerp(row(y)..=row(y + 1), smooth(within.y))
    }

    fn paint_sky(&self) {
        let sky = self.rect.with_max_y(self.horizon);
        gradient(
            &self.painter,
            sky,
            &Vec::from_iter(self.country.sky.iter().copied().map(to_colour)),
        );
        let sun = sky.lerp_inside(vec2(0.8, 0.42));
        self.paint_drawing(&self.country.sun, sun, 0.7);
        for (layer, ridge) in (0..).zip(&self.country.ridges) {
            let height_at = |x: f32| {
                let along = x / ridge.spacing;
                let summit = |n: i32| {
                    let centre = n as f32 + 0.7 * self.random(layer, n, 1);
                    0.55 + 0.45 * self.random(layer, n, 0) - 0.75 * (along - centre).abs()
                };
                let near = along as i32;
                match ridge.is_jagged {
                    true => {
                        (near - 1..=near + 1).map(summit).fold(0.1, f32::max)
                            + 0.07 * self.noise(layer, vec2(along * 9.0, 0.0))
                    }
                    false => 0.3 + 0.7 * self.noise(layer, vec2(along, 0.0)),
                }
            };
            let (mut mesh, mut crest) = (Mesh::default(), Vec::new());
            let [top, foot] = [ridge.top, ridge.foot].map(to_colour);
            for step in 0..=(sky.width() / 4.0) as u32 + 1 {
                let (x, share) = (sky.left() + 4.0 * step as f32, height_at(4.0 * step as f32));
                let summit = pos2(x, sky.bottom() - share * ridge.height * sky.height());
                mesh.colored_vertex(summit, foot.lerp_to_gamma(top, share.min(1.0)));
                mesh.colored_vertex(pos2(x, sky.bottom() + 1.0), foot);
                crest.push(summit);
            }
            join_strip(&mut mesh);
            self.painter.add(mesh);
            // A mesh has no smooth edge of its own.
            self.painter
                .line(crest, (1.2, foot.lerp_to_gamma(top, 0.85)));
        }
    }

    fn paint_ground(&self) {
        const CELL: Vec2 = vec2(22.0, 12.0);
        let ground = self.rect.with_min_y(self.horizon);
        let [dark, light] = [self.country.ground.0, self.country.ground.1].map(to_colour);
        let haze = self
            .country
            .ridges
            .last()
            .map_or(light, |it| to_colour(it.foot));
        let [columns, rows] = <[f32; 2]>::from(ground.size() / CELL).map(|count| count as u32 + 2);
        let mut mesh = Mesh::default();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |it| (row, it))) {
            let cell = vec2(column as f32, row as f32);
            let shade = 0.65 * self.noise(10, cell / 7.0) + 0.35 * self.noise(11, cell / 2.0);
            let distance = (1.0 - cell.y / 7.0).max(0.0);
            let colour = dark
                .lerp_to_gamma(light, shade)
                .lerp_to_gamma(haze, 0.55 * distance);
            mesh.colored_vertex(ground.min + cell * CELL, colour);
            if row > 0 && column > 0 {
                let corner = row * columns + column;
                mesh.add_triangle(corner, corner - 1, corner - columns);
                mesh.add_triangle(corner - 1, corner - columns, corner - columns - 1);
            }
        }
        self.painter.add(mesh);
    }

    /// Roads that meet run into each other, so they are painted together.
    pub fn paint_roads(&self, roads: &[Vec<Pos2>], clearings: &[(Pos2, f32)]) {
        let earth = self.country.road;
        for (extra, colour) in [
            (4.0, earth.darker(0.3)),
            (0.0, earth),
            (-9.0, earth.lighter(0.14)),
        ] {
            let colour = to_colour(colour);
            for road in roads {
                self.painter
                    .line(road.clone(), (ROAD_WIDTH + extra, colour));
            }
            for &(centre, radius) in clearings {
                let radii = vec2(radius, radius * 0.42) + Vec2::splat(extra / 2.0);
                self.painter
                    .add(Shape::ellipse_filled(centre, radii, colour));
            }
        }
    }

    /// Fills the ground with scenery, wherever what it would cover `is_clear`.
    pub fn paint_scenery(&self, is_clear: impl Fn(Rect) -> bool) {
        let ground = self.rect.with_min_y(self.horizon);
        let [columns, rows] =
            <[f32; 2]>::from(ground.size() / PROP_SPACING).map(|it| it as i32 + 2);
        let pick = |names: &'static [String], layer, x, y| {
            &names[(self.random(layer, x, y) * names.len() as f32) as usize]
        };
        for x in 0..columns * 3 {
            let feet = pos2(
                ground.left() + (x as f32 + self.random(20, x, 0)) * PROP_SPACING.x / 3.0,
                ground.top() + 5.0,
            );
            if self.noise(21, vec2(x as f32 / 6.0, 0.0)) > 0.35 {
                self.paint_drawing(pick(&self.country.props, 22, x, 0), feet, 0.1);
            }
        }
        let (mut props, mut landmarks) = (Vec::new(), self.country.landmarks.iter());
        let mut taken: Vec<Rect> = Vec::new();
        for (y, x) in (0..rows).flat_map(|y| (0..columns).map(move |x| (y, x))) {
            let cell = vec2(
                x as f32 + self.random(23, x, y),
                y as f32 + 0.6 + self.random(24, x, y),
            );
            let feet = ground.min + (cell - vec2(0.5, 0.0)) * PROP_SPACING;
            let scale = 0.15 + 0.09 * ((feet.y - ground.top()) / ground.height()).min(1.0);
            let covered = |size: Vec2| Rect::from_min_size(feet - size * vec2(0.5, 1.0), size);
            let (small, large) = (
                covered(vec2(110.0, 210.0) * scale),
                covered(vec2(280.0, 230.0) * scale),
            );
            let is_free =
                |area: Rect| is_clear(area) && taken.iter().all(|it| !it.intersects(area));
            let suits_landmark = self.random(25, x, y) < 0.07 && self.rect.contains_rect(large);
            if suits_landmark
                && is_free(large)
                && let Some(name) = landmarks.next()
            {
                props.push((feet, name, scale));
                taken.push(large);
            } else if self.noise(26, cell / 3.0) > 0.42 && is_free(small) {
                props.push((feet, pick(&self.country.props, 27, x, y), scale));
            } else if is_clear(covered(Vec2::splat(6.0))) {
                self.paint_drawing(pick(&self.country.tufts, 28, x, y), feet, 2.4 * scale);
            }
        }
        props.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
        for (feet, name, scale) in props {
            self.paint_drawing(name, feet, scale);
        }
    }

    pub fn paint_stronghold(&self, feet: Pos2, scale: f32) {
        let tint = to_colour(self.country.stronghold_tint);
        self.paint_tinted(&self.country.stronghold, feet, scale, tint);
    }

    /// Rounds the picture's corners off with the window's own colour. Call it last.
    pub fn round_corners(&self) {
        let frame = (6.0, self.painter.ctx().palette().background);
        self.painter
            .rect_stroke(self.rect, 10, frame, StrokeKind::Outside);
    }

    fn paint_drawing(&self, name: &'static str, feet: Pos2, scale: f32) {
        self.paint_tinted(name, feet, scale, Color32::WHITE);
    }

    /// `scale` is in points to a unit of the drawing, of which a man is 100.
    fn paint_tinted(&self, name: &'static str, feet: Pos2, scale: f32, tint: Color32) {
        let context = self.painter.ctx();
        let step = ((scale * context.pixels_per_point()).log2() * SIZE_STEPS).round();
        let sprites: Arc<Mutex<Sprites>> =
            context.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::NULL)));
        let mut sprites = sprites.lock();
        if sprites.len() > MAX_SPRITES {
            sprites.clear();
        }
        let (texture, origin) = sprites
            .entry((self.region, name, step as i32))
            .or_insert_with(|| {
                let pixels = (step / SIZE_STEPS).exp2();
                let mut sketch = Sketch::new(0.75 * context.pixels_per_point());
                let shapes = Roads::built_in()
                    .drawings
                    .get(name)
                    .map_or(&[][..], Vec::as_slice);
                sketch.add(
                    shapes,
                    Transform::from_scale(pixels, pixels),
                    &self.country.inks,
                );
                let picture = sketch.picture();
                let size =
                    [picture.pixmap.width(), picture.pixmap.height()].map(|side| side as usize);
                // Otherwise a glow would darken the sky around it.
                let pixels = picture.pixmap.pixels().iter().map(|pixel| {
                    let plain = pixel.demultiply();
                    let colour = Color32::from_rgb(plain.red(), plain.green(), plain.blue());
                    translucent(colour, f32::from(plain.alpha()) / 255.0)
                });
                let image = ColorImage::new(size, pixels.collect());
                (
                    context.load_texture(name, image, TextureOptions::LINEAR),
                    Vec2::from(picture.feet),
                )
            });
        let per_point = context.pixels_per_point();
        let corner = (feet * per_point - *origin).round() / per_point;
        let area = Rect::from_min_size(corner, texture.size_vec2() / per_point);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.painter.image(texture.id(), area, whole, tint);
    }
}

/// Fills a rectangle with colours that run from its top to its bottom.
pub fn gradient(painter: &Painter, rect: Rect, colours: &[Color32]) {
    let mut mesh = Mesh::default();
    for (index, &colour) in colours.iter().enumerate() {
        let y = egui::lerp(rect.y_range(), index as f32 / (colours.len() - 1) as f32);
        mesh.colored_vertex(pos2(rect.left(), y), colour);
        mesh.colored_vertex(pos2(rect.right(), y), colour);
    }
    join_strip(&mut mesh);
    painter.add(mesh);
}

/// Makes a triangle of each three vertices in a row.
fn join_strip(mesh: &mut Mesh) {
    for last in 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(last - 2, last - 1, last);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::conquest::Rules;

    #[test]
    fn every_region_has_a_country_whose_drawings_exist() {
        let roads = Roads::load().unwrap();
        assert_eq!(roads.regions.len(), Rules::built_in().regions.len());
        for it in &roads.regions {
            let lists = [&it.props, &it.landmarks, &it.tufts].into_iter().flatten();
            for name in lists.chain([&it.sun, &it.stronghold]) {
                assert!(roads.drawings.contains_key(name), "{name}");
            }
        }
    }
}
