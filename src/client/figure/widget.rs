//! Figures in panels and lists. Each is drawn when it is first shown, at the size asked for.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::mutex::Mutex;
use bevy_egui::egui::{
    self, Color32, ColorImage, Painter, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions,
    Ui, Vec2, pos2, vec2,
};

use super::{Dress, Figure, MAN, Pose};
use crate::files::Rgb;

/// With this many pixels held, the pictures are dropped and drawn again as they are needed.
const MAX_PIXELS: usize = 8 << 20;
/// Sizes go up in steps of this ratio, so that zooming does not draw a picture for every frame.
const SIZE_STEP: f32 = 1.12;
/// With fewer pixels to a man, scaling would blur a figure, so it is shown pixel for pixel.
const MIN_SCALED: f32 = 48.0;

#[derive(Default)]
struct Pictures {
    textures: HashMap<(Figure, Pose, usize, Dress, i32), (TextureHandle, Vec2)>,
    /// What each covers as it stands, in men, measured from its feet.
    extents: HashMap<Figure, Rect>,
    pixels: usize,
}

fn pictures(context: &egui::Context) -> Arc<Mutex<Pictures>> {
    context.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::NULL)))
}

impl From<Color32> for Dress {
    fn from(cloth: Color32) -> Self {
        Self {
            cloth: Rgb([cloth.r(), cloth.g(), cloth.b()]),
            variant: 0,
        }
    }
}

/// A figure on the ground, in the window's points.
#[derive(Clone, Copy)]
pub struct FigurePlacement {
    pub feet: Pos2,
    pub points_per_man: f32,
    pub faces_left: bool,
    pub pose: Pose,
    pub frame: usize,
    pub dress: Dress,
    /// Multiplies its colours. White leaves them alone.
    pub tint: Color32,
}

impl FigurePlacement {
    /// Facing right.
    pub fn standing(feet: Pos2, points_per_man: f32, cloth: Color32) -> Self {
        Self {
            feet,
            points_per_man,
            faces_left: false,
            pose: Pose::Stand,
            frame: 0,
            dress: cloth.into(),
            tint: Color32::WHITE,
        }
    }
}

impl Figure {
    /// Adds it to a layout, standing in a square of this side.
    pub fn show(&self, ui: &mut Ui, side: f32, cloth: Color32) -> Response {
        let (area, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        if ui.is_rect_visible(area) {
            self.paint_in(ui.painter(), area, cloth);
        }
        response
    }

    /// Paints it standing, as large as fits. Only the tip of a very long weapon is cut off.
    pub fn paint_in(&self, painter: &Painter, area: Rect, cloth: Color32) {
        let extent = self.extent(painter.ctx());
        let points_per_man = (area.size() / extent.size()).min_elem();
        let feet = area.center() - extent.center().to_vec2() * points_per_man;
        let placing = FigurePlacement::standing(feet, points_per_man, cloth);
        self.paint(&painter.with_clip_rect(area), placing);
    }

    pub fn paint(&self, painter: &Painter, placing: FigurePlacement) {
        let context = painter.ctx();
        let wanted = (placing.points_per_man * context.pixels_per_point()).clamp(6.0, 600.0);
        let is_small = wanted < MIN_SCALED;
        let pixels_per_man = match is_small {
            true => wanted.round(),
            false => SIZE_STEP.powf(wanted.log(SIZE_STEP).ceil()).ceil(),
        };
        let pictures = pictures(context);
        let mut pictures = pictures.lock();
        if pictures.pixels > MAX_PIXELS {
            *pictures = Pictures::default();
        }
        let Pictures {
            textures, pixels, ..
        } = &mut *pictures;
        let FigurePlacement {
            pose, frame, dress, ..
        } = placing;
        let key = (self.clone(), pose, frame, dress, pixels_per_man as i32);
        let (texture, feet) = textures.entry(key).or_insert_with(|| {
            let picture = self.draw(pose, frame, dress, pixels_per_man);
            let size = [picture.pixmap.width(), picture.pixmap.height()].map(|side| side as usize);
            *pixels += size[0] * size[1];
            let image = ColorImage::from_rgba_premultiplied(size, picture.pixmap.data());
            let texture = context.load_texture("figure", image, TextureOptions::LINEAR);
            (texture, Vec2::from(picture.feet))
        });
        let across = if placing.faces_left { -1.0 } else { 1.0 };
        let drawn_at = if is_small { wanted } else { pixels_per_man };
        let scale = vec2(across, 1.0) * placing.points_per_man / drawn_at;
        let corner = (placing.feet - *feet * scale).round_to_pixels(context.pixels_per_point());
        let area = Rect::from_min_max(corner, corner + texture.size_vec2() * scale);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), area, whole, placing.tint);
    }

    fn extent(&self, context: &egui::Context) -> Rect {
        let measure = || {
            let bounds = self.sketch(Pose::Stand, 0, Dress::default(), MAN).bounds();
            let whole = bounds.map_or(Rect::from_min_size(Pos2::ZERO, Vec2::splat(MAN)), |area| {
                Rect::from_x_y_ranges(area.left()..=area.right(), area.top()..=area.bottom())
            }) / MAN;
            whole.with_min_y(whole.top().max(-1.62 * self.height()))
        };
        let pictures = pictures(context);
        let mut pictures = pictures.lock();
        *pictures.extents.entry(self.clone()).or_insert_with(measure)
    }
}
