//! The ground itself, from the skyline to the bottom of the view.

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, lerp, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::air::Ambience;
use super::mesh::{self, Tint, sheer, solid, vertex};
use super::noise::{ramp, swell};
use super::place::Place;
use super::textures;
use crate::client::battle::field::Viewport;
use crate::client::battle::field::canvas::{Canvas, Layer, Texture};
use crate::client::battle::field::viewport::extent;

/// The squares that the floor's texture covers each way, and that the grain's does.
const TILE: f32 = 24.0;
const GRAIN_TILE: f32 = 2.6;
/// The grain fades in as the floor's texture is drawn this many points wide.
const GRAIN_FROM: [f32; 2] = [1500.0, 2300.0];
/// Enough that a flat texture follows the perspective.
const CELLS: [u32; 2] = [24, 24];
const SHADE: Tint = Tint::new(0.76, 0.81, 0.85);
const WET: Tint = Tint::new(0.85, 0.9, 0.92);

#[derive(Serialize, Deserialize)]
pub struct Floor {
    texture: Texture,
    grain: Texture,
    fresh_snow: Texture,
}

impl Floor {
    pub fn new(place: &Place) -> Self {
        Self {
            texture: textures::floor(place),
            grain: textures::grain(),
            fresh_snow: textures::fresh_snow(place),
        }
    }

    pub fn paint(&self, canvas: &mut Canvas, place: &Place, ambience: &Ambience) {
        let viewport = canvas.viewport;
        let wet = Tint::ONE.lerp(WET, ambience.wetness);
        let floor = cover(viewport, |point, at| {
            let light = shading(place, at) * wet * vignette(viewport.view, point);
            (tiling(place, at), solid(light))
        });
        canvas.mesh(Layer::Ground, Some(&self.texture), floor);
        let snow = ambience.snowfall * (1.0 - place.snow);
        if snow > 0.1 && !place.is_frozen() {
            let drifts = cover(viewport, |_, at| {
                (tiling(place, at) * 2.0, sheer(shading(place, at), snow))
            });
            canvas.mesh(Layer::Ground, Some(&self.fresh_snow), drifts);
        }
        if ambience.has_extras {
            let grain = cover(viewport, |_, at| {
                let tile = viewport.scale(at) * TILE * place.enlargement();
                let strength = ramp(tile, GRAIN_FROM[0], GRAIN_FROM[1]) * (1.0 - 0.6 * place.snow);
                (at / GRAIN_TILE, sheer(Tint::ONE, strength))
            });
            canvas.mesh(Layer::Ground, Some(&self.grain), grain);
        }
    }

    /// The ground from above, over the whole view.
    pub fn paint_plan(&self, canvas: &mut Canvas, place: &Place, points_per_square: f32) {
        let view = canvas.viewport.view;
        let plan = mesh::sheet(CELLS, |across, down| {
            let offset = view.size() * vec2(across, down);
            let at = (offset / points_per_square).to_pos2();
            vertex(
                view.min + offset,
                tiling(place, at),
                solid(shading(place, at)),
            )
        });
        canvas.mesh(Layer::Ground, Some(&self.texture), plan);
    }
}

/// All the ground in view, given the texture's place and the colour for a point and the ground under it.
pub fn cover(viewport: Viewport, corner: impl Fn(Pos2, Pos2) -> (Pos2, Color32)) -> Mesh {
    let view = viewport.view;
    mesh::sheet(CELLS, |across, down| {
        // The perspective changes fastest near the skyline.
        let y = lerp(viewport.skyline()..=view.bottom(), down.powf(1.5));
        let point = pos2(lerp(view.x_range(), across), y);
        let (uv, colour) = corner(point, viewport.to_world(point));
        vertex(point, uv, colour)
    })
}

/// Slanted and bent, so that the eye finds no rows of tiles.
fn tiling(place: &Place, at: Pos2) -> Pos2 {
    let tiles = at / (TILE * place.enlargement());
    let bend = vec2(swell(tiles, 1), 0.4 * swell(tiles, 2));
    tiles + 0.22 * bend + vec2(0.3 * tiles.y, 0.0)
}

/// Light and shade over the whole land. It is darker beyond the edge, past which a unit is gone.
fn shading(place: &Place, at: Pos2) -> Tint {
    let sun = swell(
        (at.to_vec2() / vec2(17.0, 11.0) / place.enlargement()).to_pos2(),
        3,
    );
    let beyond = ramp(
        extent(place.field).distance_to_pos(at),
        0.0,
        2.0 * place.enlargement(),
    );
    SHADE.lerp(Tint::ONE, 0.25 + 0.75 * sun) * Tint::ONE.lerp(SHADE, 0.7 * beyond)
}

/// The corners are darker, which draws the eye to the middle.
pub fn vignette(view: Rect, point: Pos2) -> f32 {
    let out = ((point - view.center()) / view.size()).length();
    1.0 - 0.24 * ramp(out, 0.3, 0.75)
}

/// The air between the eye and the far ground.
pub fn paint_haze(canvas: &mut Canvas, colour: Tint, fog: f32) {
    let (view, skyline) = (canvas.viewport.view, canvas.viewport.skyline());
    let depth = (0.2 + 0.45 * fog) * view.height();
    let haze = mesh::sheet([8, 6], |across, down| {
        let point = pos2(lerp(view.x_range(), across), skyline + depth * down);
        let thickness = (0.26 + 0.6 * fog) * (1.0 - down).powi(2);
        vertex(
            point,
            Pos2::ZERO,
            sheer(colour * vignette(view, point), thickness),
        )
    });
    canvas.mesh(Layer::Scenery, None, haze);
}
