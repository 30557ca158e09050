//! The ground, by terrain and temperature, with its scenery, its edges and any wall.

use bevy_egui::egui::{Color32, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use super::canvas::{Canvas, Layer, Shape, Stamp};
use super::lens::{extent, middle};
use super::{noise, scatter};
use crate::battle::{Field, Level, Scales, Square, Terrain};
use crate::client::look::Icon;

pub const WALL: Color32 = Color32::from_rgb(0x8c, 0x88, 0x80);
const FROST: Color32 = Color32::from_rgb(0x6c, 0x78, 0x88);
const SCORCH: Color32 = Color32::from_rgb(0x5e, 0x4c, 0x32);
/// Below this many points a square, small scenery would only be speckle.
const SCENERY_ZOOM: f32 = 7.0;

struct Land {
    ground: Color32,
    /// Lighter patches: dry grass, pools, sand.
    patches: Color32,
    /// What grows or lies underfoot.
    small: Icon<'static>,
    /// What stands around the field.
    large: Icon<'static>,
    /// The share of the border that it covers.
    thickness: f32,
}

fn land(terrain: Terrain) -> Land {
    use super::looks::rgb;
    let (ground, patches, small, large, thickness) = match terrain {
        Terrain::Plain => (0x3e5336, 0x4d613b, Icon("high-grass"), Icon("oak"), 0.12),
        Terrain::Farm => (0x52562f, 0x6a6434, Icon("wheat"), Icon("oak"), 0.08),
        Terrain::Forest => (0x2b432e, 0x3a5232, Icon("fern"), Icon("pine-tree"), 0.85),
        Terrain::Mountain => (0x4b4f4d, 0x5c5f58, Icon("stone-pile"), Icon("peaks"), 0.45),
        Terrain::Swamp => (0x37432f, 0x2f5050, Icon("reed"), Icon("dead-wood"), 0.3),
        Terrain::Waste => (
            0x504634,
            0x60543d,
            Icon("desert-skull"),
            Icon("cactus"),
            0.12,
        ),
        Terrain::Cave => (
            0x48414a,
            0x59505a,
            Icon("mushrooms"),
            Icon("crystal-growth"),
            0.6,
        ),
        Terrain::Sea => (0x1b4856, 0x295d66, Icon("algae"), Icon("coral"), 0.4),
        Terrain::DeepSea => (0x1d3a58, 0x27496b, Icon("algae"), Icon("coral"), 0.25),
    };
    Land {
        ground: rgb(ground),
        patches: rgb(patches),
        small,
        large,
        thickness,
    }
}

/// Cold frosts the open ground and heat scorches it, more with each step.
fn weathered(colour: Color32, terrain: Terrain, scales: Scales) -> Color32 {
    let steps = if terrain.has_sky() {
        scales.heat as f32
    } else {
        0.0
    };
    if steps < 0.0 {
        colour.lerp_to_gamma(FROST, -0.28 * steps - 0.1)
    } else {
        colour.lerp_to_gamma(SCORCH, 0.22 * steps)
    }
}

pub fn colour(terrain: Terrain, scales: Scales) -> Color32 {
    weathered(land(terrain).ground, terrain, scales)
}

pub fn wall_squares(field: Field) -> impl Iterator<Item = Square> {
    let column = field
        .wall
        .into_iter()
        .flat_map(move |x| (0..field.width).map(move |y| Square::new(x, y)));
    column.filter(move |&square| field.is_wall(square))
}

pub(super) fn paint(canvas: &mut Canvas, level: &Level, field: Field) {
    let land = land(level.terrain);
    let ground = colour(level.terrain, level.scales);
    let light = weathered(land.patches, level.terrain, level.scales);
    canvas.fill(ground);
    patches(
        canvas,
        [light, light, ground.lerp_to_gamma(Color32::BLACK, 0.16)],
    );
    if canvas.lens.zoom >= SCENERY_ZOOM {
        scenery(canvas, &land, light, field);
    }
    margins(canvas, field);
    wall(canvas, field);
}

/// One place in each tile of `size` squares that is in view, with a number that is the tile's own.
fn places(visible: Rect, size: Vec2) -> impl Iterator<Item = (u32, Pos2)> {
    let tiles =
        |span: Rangef, size: f32| (span.min / size) as i32 - 2..=(span.max / size) as i32 + 1;
    tiles(visible.y_range(), size.y).flat_map(move |row| {
        tiles(visible.x_range(), size.x).map(move |column| {
            let tile = (row * 4099 + column).cast_unsigned();
            let corner = vec2(column as f32 + 0.5, row as f32 + 0.5) + scatter(tile, 0);
            (tile, (corner * size).to_pos2())
        })
    })
}

fn patches(canvas: &mut Canvas, colours: [Color32; 3]) {
    let lens = canvas.lens;
    let size = if lens.zoom < SCENERY_ZOOM { 26.0 } else { 5.0 };
    for (tile, at) in places(lens.visible(), vec2(size * 1.15, size * 0.55)) {
        let colour = colours[tile as usize % colours.len()];
        let length = lens.zoom * size * (0.35 + 0.8 * noise(tile, 1));
        let patch = Stamp::new(
            Layer::Ground,
            Shape::Disc,
            lens.to_window(at),
            length,
            colour,
        );
        canvas.add(
            patch
                .stretched(1.0, 0.2 + 0.2 * noise(tile, 2))
                .faded(0.2 + 0.35 * noise(tile, 3)),
        );
    }
}

fn scenery(canvas: &mut Canvas, land: &Land, colour: Color32, field: Field) {
    let lens = canvas.lens;
    let bright = colour.lerp_to_gamma(Color32::WHITE, 0.16);
    for (tile, at) in places(lens.visible(), vec2(3.0, 2.2)) {
        let stamp = |icon, size: f32| {
            Stamp::new(
                Layer::Scenery,
                icon,
                lens.to_window(at),
                size * lens.zoom,
                bright,
            )
        };
        let size = 0.7 + 0.6 * noise(tile, 4);
        let is_outside = !extent(field).expand(1.0).contains(at);
        // On the field they are few and faint, since they hinder nobody.
        let (share, opacity) = if is_outside {
            (1.0, 0.8)
        } else {
            (0.1 * land.thickness, 0.4)
        };
        if noise(tile, 5) < share * land.thickness {
            canvas.add(stamp(land.large, 2.4 * size).faded(opacity));
        } else if noise(tile, 6) < 0.16 {
            canvas.add(stamp(land.small, 0.8 * size).faded(0.45));
        }
    }
}

/// A line around the field, past which a fleeing unit is gone.
fn margins(canvas: &mut Canvas, field: Field) {
    let lens = canvas.lens;
    let area = Rect::from_min_max(
        lens.to_window(Pos2::ZERO),
        lens.to_window(extent(field).max),
    );
    let corners = [
        area.left_top(),
        area.right_top(),
        area.right_bottom(),
        area.left_bottom(),
        area.left_top(),
    ];
    for side in corners.windows(2) {
        canvas.add(
            Stamp::block(
                Layer::Scenery,
                Rect::from_points(side).expand(1.0),
                Color32::BLACK,
            )
            .faded(0.3),
        );
    }
}

pub(super) fn grid(canvas: &mut Canvas, field: Field) {
    let lens = canvas.lens;
    let far = extent(field).max;
    let step = if lens.zoom < SCENERY_ZOOM { 10 } else { 1 };
    let columns = (0..field.length)
        .step_by(step)
        .map(|x| [pos2(x as f32, 0.0), pos2(x as f32, far.y)]);
    let rows = (0..field.width)
        .step_by(step)
        .map(|y| [pos2(0.0, y as f32), pos2(far.x, y as f32)]);
    for ends in columns.chain(rows) {
        let line = Rect::from_points(&ends.map(|end| lens.to_window(end))).expand(0.5);
        canvas.add(Stamp::block(Layer::Scenery, line, Color32::BLACK).faded(0.35));
    }
}

/// Courses of stone with battlements towards the attacker, and a tower on each side of the gate.
fn wall(canvas: &mut Canvas, field: Field) {
    let (lens, size) = (canvas.lens, canvas.lens.square());
    for square in wall_squares(field) {
        let at = lens.to_window(middle(square));
        let part = |layer, offset: Vec2, share: Vec2, colour| {
            Stamp::block(
                layer,
                Rect::from_center_size(at + offset * size, share * size),
                colour,
            )
        };
        let stone = WALL.lerp_to_gamma(
            Color32::BLACK,
            0.1 + 0.15 * noise(square.y.cast_unsigned().into(), 0),
        );
        canvas.add(
            part(
                Layer::Scenery,
                vec2(-0.2, 0.0),
                vec2(1.5, 1.0),
                Color32::BLACK,
            )
            .faded(0.55),
        );
        canvas.add(part(Layer::Fallen, Vec2::ZERO, vec2(1.0, 0.95), stone));
        for merlon in [-0.25, 0.25] {
            canvas.add(part(
                Layer::Underfoot,
                vec2(-0.42, merlon),
                vec2(0.36, 0.3),
                WALL,
            ));
        }
        let is_open = |step: i32| {
            let y = i32::from(square.y) + step;
            (0..field.width).contains(&y) && !field.is_wall(Square::new(square.x.into(), y))
        };
        if is_open(-1) || is_open(1) {
            canvas.add(Stamp::new(
                Layer::Underfoot,
                Icon("stone-tower"),
                at - vec2(0.0, 0.4) * size,
                2.2 * size.x,
                WALL,
            ));
        }
    }
}
