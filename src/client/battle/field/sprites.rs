//! Shows a canvas with a pool of sprites, and makes the textures that they need.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, VisibilitySystems};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::{EguiPostUpdateSet, PrimaryEguiContext};
use strum::VariantArray;

use super::Canvas;
use super::canvas::{Glyph, Shape, Stamp};
use crate::client::battle::BattleScreen;
use crate::client::prelude::*;

/// Within a layer, sprites are ordered by texture, so that each texture is one draw call.
const PAGES_IN_LAYER: f32 = 120.0;
/// Idle sprites beyond this many are given up.
const MOST_SPARE: usize = 512;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sheets>().init_resource::<Pool>();
    // Sprites are placed in the egui pass, so that they never lag behind the words drawn over them.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::EndPass
            .before(TransformSystems::Propagate)
            .before(VisibilitySystems::VisibilityPropagate),
    );
    app.add_systems(OnExit(BattleScreen::Viewer), |mut sprites: Sprites| {
        sprites.clear()
    });
}

#[derive(Clone)]
struct Cell {
    page: usize,
    image: Handle<Image>,
    rect: Option<Rect>,
}

/// Textures, each made when it is first needed.
#[derive(Resource, Default)]
struct Sheets {
    shapes: Vec<Cell>,
    icons: HashMap<String, Cell>,
    pages: usize,
}

impl Sheets {
    fn cell(&mut self, glyph: Glyph, images: &mut Assets<Image>) -> &Cell {
        match glyph {
            Glyph::Shape(shape) => {
                if self.shapes.is_empty() {
                    let cell = |(page, &shape)| Cell {
                        page,
                        image: images.add(texture(shape)),
                        rect: None,
                    };
                    self.shapes = Shape::VARIANTS.iter().enumerate().map(cell).collect();
                }
                &self.shapes[shape as usize]
            }
            Glyph::Icon(icon) => {
                if !self.icons.contains_key(icon.0) {
                    self.add_page(&[icon], images);
                }
                &self.icons[icon.0]
            }
        }
    }

    fn add_page(&mut self, icons: &[Icon], images: &mut Assets<Image>) {
        let (image, layout) = widgets::sprite_sheet(icons);
        let (image, page) = (images.add(image), Shape::VARIANTS.len() + self.pages);
        self.pages += 1;
        for (icon, rect) in icons.iter().zip(layout.textures) {
            let cell = Cell {
                page,
                image: image.clone(),
                rect: Some(rect.as_rect()),
            };
            self.icons.insert(icon.0.to_owned(), cell);
        }
    }
}

/// A white shape, with smaller copies for drawing it small.
fn texture(shape: Shape) -> Image {
    let (size, levels) = match shape {
        Shape::Block => (UVec2::ONE, 1),
        Shape::Streak => (UVec2::new(16, 4), 1),
        Shape::Glow => (UVec2::splat(64), 1),
        Shape::Disc | Shape::Ring => (UVec2::splat(128), 5),
    };
    let level = |level: u32| {
        let size = size >> level;
        (0..size.x * size.y).flat_map(move |pixel| {
            let at = (UVec2::new(pixel % size.x, pixel / size.x).as_vec2() + 0.5) / size.as_vec2()
                * 2.0
                - 1.0;
            let sharpness = size.x as f32 / 2.0;
            let opacity = match shape {
                Shape::Block => 1.0,
                Shape::Streak => f32::from(at.y.abs() < 0.5) * (0.85 + 0.6 * at.x),
                Shape::Glow => (1.0 - at.length_squared()).max(0.0).powi(2),
                Shape::Disc => (1.0 - at.length()) * sharpness,
                Shape::Ring => (0.05 - (at.length() - 0.9).abs()) * sharpness + 0.5,
            };
            [u8::MAX, u8::MAX, u8::MAX, (opacity * 255.0) as u8]
        })
    };
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        extent,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.data = Some((0..levels).flat_map(level).collect());
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = widgets::crisp_sampler();
    image
}

#[derive(Resource, Default)]
pub struct Pool {
    sprites: Vec<Entity>,
    /// How many of them the last frame used.
    pub shown: usize,
}

#[derive(SystemParam)]
pub struct Sprites<'w, 's> {
    commands: Commands<'w, 's>,
    pool: ResMut<'w, Pool>,
    sheets: ResMut<'w, Sheets>,
    images: ResMut<'w, Assets<Image>>,
    sprites: Query<
        'w,
        's,
        (
            &'static mut Sprite,
            &'static mut Transform,
            &'static mut Visibility,
        ),
    >,
    camera: Single<'w, 's, &'static mut Camera, With<PrimaryEguiContext>>,
}

impl Sprites<'_, '_> {
    /// Puts the armies' icons on one texture, so that a nearer unit can stand in front of any other.
    pub fn prepare<'a>(&mut self, icons: impl Iterator<Item = &'a str>) {
        let mut names: Vec<_> = icons.collect();
        names.sort_unstable();
        names.dedup();
        *self.sheets = Sheets::default();
        let icons: Vec<_> = names.into_iter().map(Icon).collect();
        self.sheets.add_page(&icons, &mut self.images);
    }

    pub fn show(&mut self, canvas: &Canvas, context: &egui::Context) {
        self.camera.clear_color = widgets::to_bevy(canvas.backdrop).into();
        let (window, zoom) = (context.viewport_rect(), context.zoom_factor());
        for (place, stamp) in canvas.stamps.iter().enumerate() {
            let cell = self.sheets.cell(stamp.glyph, &mut self.images);
            let placed = transform(stamp, cell, window, zoom);
            let Some(&entity) = self.pool.sprites.get(place) else {
                let mut sprite = Sprite::sized(Vec2::ONE);
                dress(&mut sprite, stamp, cell);
                // The canvas has already left out whatever is out of view.
                self.pool
                    .sprites
                    .push(self.commands.spawn((sprite, placed, NoFrustumCulling)).id());
                continue;
            };
            if let Ok((mut sprite, mut transform, mut visibility)) = self.sprites.get_mut(entity) {
                dress(&mut sprite, stamp, cell);
                transform.set_if_neq(placed);
                visibility.set_if_neq(Visibility::Inherited);
            }
        }
        self.pool.shown = canvas.stamps.len();
        self.keep(canvas.stamps.len() + MOST_SPARE);
        for &idle in &self.pool.sprites[canvas.stamps.len()..] {
            if let Ok((_, _, mut visibility)) = self.sprites.get_mut(idle) {
                visibility.set_if_neq(Visibility::Hidden);
            }
        }
    }

    pub fn clear(&mut self) {
        self.camera.clear_color = ClearColorConfig::Default;
        self.keep(0);
    }

    fn keep(&mut self, count: usize) {
        let kept = count.min(self.pool.sprites.len());
        for entity in self.pool.sprites.drain(kept..) {
            self.commands.entity(entity).despawn();
        }
    }
}

fn dress(sprite: &mut Sprite, stamp: &Stamp, cell: &Cell) {
    if sprite.image != cell.image {
        sprite.image = cell.image.clone();
    }
    let [red, green, blue, _] = stamp.colour.to_normalized_gamma_f32();
    sprite.color = Color::srgba(red, green, blue, stamp.opacity.min(1.0));
    sprite.rect = cell.rect;
    sprite.flip_x = stamp.size.x < 0.0;
}

/// The camera never moves: its origin is the middle of the window, and its y runs upwards.
fn transform(stamp: &Stamp, cell: &Cell, window: egui::Rect, zoom: f32) -> Transform {
    let at = (stamp.at - window.center()) * zoom;
    let nearness = (stamp.at.y / window.height()).clamp(0.0, 1.0) / 2.0;
    let page = (cell.page as f32).min(PAGES_IN_LAYER - 1.0);
    let size = stamp.size.abs() * zoom;
    Transform {
        translation: Vec3::new(
            at.x,
            -at.y,
            f32::from(stamp.layer as u8) * PAGES_IN_LAYER + page + nearness,
        ),
        rotation: if stamp.angle == 0.0 {
            Quat::IDENTITY
        } else {
            Quat::from_rotation_z(-stamp.angle)
        },
        scale: Vec3::new(size.x, size.y, 1.0),
    }
}
