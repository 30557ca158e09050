//! A fort's wall, towers and gate, on the squares where the rules have them.

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::air::Ambience;
use super::block::{Block, MASONRY_TILE, OUTLINE};
use super::mesh::{self, Tint, sheer, vertex};
use super::noise::ramp;
use super::place::Place;
use super::sprites::{DetailLevel, Prop};
use super::textures;
use crate::battle::{Field, Square};
use crate::client::battle::field::Viewport;
use crate::client::battle::field::canvas::{Canvas, Layer, Texture};
use crate::client::battle::field::viewport::VERGE;

/// In squares.
const WALL_HEIGHT: f32 = 0.95;
const TOWER_HEIGHT: f32 = 1.7;
const ARCH_HEIGHT: f32 = 1.42;
const MERLON_HEIGHT: f32 = 0.24;
/// A tower takes two rows of the wall. One stands on each side of the gate, and then one in so many.
const TOWER_ROWS: i32 = 2;
const TOWER_SPACING: i32 = 11;
const TORCHLIGHT: Color32 = Color32::from_rgb(0xff, 0xb0, 0x58);
/// The beam over the gate is of wood, so that it is not taken for more wall.
const TIMBER: Color32 = Color32::from_rgb(0xe0, 0x98, 0x58);

/// How solid masonry is drawn. What looms in the foreground is seen through, so as not to hide the fight.
fn solidity(viewport: Viewport, at: Pos2) -> f32 {
    let scale = viewport.scale(at);
    1.0 - 0.7 * ramp(scale, 80.0, 115.0) * ramp(scale / viewport.zoom, 1.0, 1.25)
}

fn multiply(mesh: &mut Mesh, colour: Color32) {
    for vertex in &mut mesh.vertices {
        vertex.color = vertex.color * colour;
    }
}

/// The height of a fort's masonry in a row, which goes on beyond the field. It is 0 in the gate.
fn height(field: Field, row: i32) -> f32 {
    let gate = field.gate();
    let from_gate = (gate.start() - 1 - row).max(row - gate.end() - 1);
    match from_gate {
        ..0 => 0.0,
        rows if rows % TOWER_SPACING < TOWER_ROWS => TOWER_HEIGHT,
        _ => WALL_HEIGHT,
    }
}

/// How many squares above the ground a unit stands at `position`.
pub fn elevation(field: Field, position: Pos2) -> f32 {
    let (column, row) = (position.x.floor() as i32, position.y.floor() as i32);
    if field.wall == Some(column) {
        height(field, row)
    } else {
        0.0
    }
}

pub fn wall_squares(field: Field) -> impl Iterator<Item = Square> {
    let column = move |x| (0..field.width).map(move |y| Square::new(x, y));
    (field.wall.into_iter().flat_map(column)).filter(move |&square| field.is_wall(square))
}

#[derive(Serialize, Deserialize)]
pub struct Fort {
    field: Field,
    /// The column of the wall.
    wall: f32,
    masonry: Texture,
    flagpole: Prop,
    flag: Prop,
    gate: Prop,
    brazier: Prop,
}

impl Fort {
    pub fn new(place: &Place) -> Option<Self> {
        let draw = |drawing| Prop::draw(place, drawing, DetailLevel::Small);
        place.field.wall.map(|wall| Self {
            field: place.field,
            wall: wall as f32,
            masonry: textures::masonry(place),
            flagpole: draw("flagpole"),
            flag: draw("flag"),
            gate: draw("gate"),
            brazier: draw("brazier"),
        })
    }

    /// `cloth` is the defender's colour.
    pub fn paint<'a>(&'a self, canvas: &mut Canvas<'a>, ambience: &Ambience, cloth: Color32) {
        let nearest = canvas.viewport.visible().bottom() + TOWER_HEIGHT;
        for row in -VERGE as i32..=nearest as i32 {
            self.paint_row(canvas, row);
        }
        self.paint_gate(canvas, ambience, cloth);
    }

    /// One square of the wall, with its battlements and its shadow.
    fn paint_row(&self, canvas: &mut Canvas, row: i32) {
        let (viewport, corner) = (canvas.viewport, pos2(self.wall, row as f32));
        let [farther, top, nearer] = [row - 1, row, row + 1].map(|row| height(self.field, row));
        let square = Rect::from_min_size(corner, vec2(1.0, 1.0));
        if top == 0.0 {
            let paving = mesh::sheet([1, 1], |across, down| {
                let at = square
                    .expand2(vec2(0.15, 0.0))
                    .lerp_inside(vec2(across, down));
                vertex(
                    viewport.to_window(at),
                    at / MASONRY_TILE,
                    sheer(Tint::splat(0.8), 0.8),
                )
            });
            canvas.mesh(Layer::Scenery, Some(&self.masonry), paving);
            return self.paint_arch(canvas, square);
        }
        let shadow = mesh::grid([3, 1], |across, down| {
            let (x, darkness) = [(-0.5, 0.0), (0.0, 0.35), (1.7, 0.3), (2.2, 0.0)][across as usize];
            let point = viewport.to_window(corner + vec2(x, down as f32));
            vertex(
                point,
                Pos2::ZERO,
                sheer(Tint::new(0.05, 0.05, 0.15), darkness),
            )
        });
        canvas.mesh(Layer::Scenery, None, shadow);

        let is_tower = top > WALL_HEIGHT;
        let ground = square.expand2(vec2(if is_tower { 0.2 } else { 0.0 }, 0.0));
        let mut mesh = Mesh::default();
        let body = Block {
            joins_farther: farther >= top,
            joins_nearer: nearer >= top,
            ..Block::new(ground, 0.0..=top)
        };
        body.add_to(&mut mesh, viewport);
        let edges = [ground.left(), ground.right() - 0.24];
        for x in edges.into_iter().take(if is_tower { 2 } else { 1 }) {
            for y in [0.0, 0.5] {
                // A tower has a merlon on each corner.
                let y = corner.y + y + if is_tower && nearer < top { 0.2 } else { 0.0 };
                let merlon = Rect::from_min_size(pos2(x, y), vec2(0.24, 0.3));
                Block::new(merlon, top..=top + MERLON_HEIGHT).add_to(&mut mesh, viewport);
            }
        }
        let solidity = solidity(viewport, square.center());
        multiply(&mut mesh, Color32::WHITE.gamma_multiply(solidity));
        canvas.mesh_sorted(viewport.to_window(corner).y, Some(&self.masonry), mesh);
    }

    /// The beam over one square of the gate, and the teeth of the raised portcullis.
    fn paint_arch(&self, canvas: &mut Canvas, square: Rect) {
        let (viewport, mut mesh) = (canvas.viewport, Mesh::default());
        let ground = square.shrink2(vec2(0.34, 0.0));
        for share in [0.125, 0.375, 0.625, 0.875] {
            let at = ground.lerp_inside(vec2(0.0, share));
            let tooth = [ARCH_HEIGHT, ARCH_HEIGHT - 0.3].map(|height| viewport.above(at, height));
            mesh.append(mesh::line(tooth, viewport.scale(at) / 16.0, OUTLINE));
        }
        let beam = Block {
            joins_farther: true,
            joins_nearer: true,
            ..Block::new(ground, ARCH_HEIGHT..=TOWER_HEIGHT)
        };
        beam.add_to(&mut mesh, viewport);
        let solidity = solidity(viewport, square.center());
        multiply(&mut mesh, TIMBER.gamma_multiply(solidity));
        canvas.mesh_sorted(
            viewport.to_window(square.max).y - 1.0,
            Some(&self.masonry),
            mesh,
        );
    }

    /// The open gate, and a flag and a fire on each of its towers.
    fn paint_gate<'a>(&'a self, canvas: &mut Canvas<'a>, ambience: &Ambience, cloth: Color32) {
        let (viewport, field, wall) = (canvas.viewport, self.field, self.wall);
        let [far, near] = [*field.gate().start(), field.gate().end() + 1].map(|row| row as f32);
        canvas.add(
            self.gate
                .stamp(Layer::Units, viewport, pos2(wall + 0.5, far + 0.02), 0.78),
        );
        for tower in [far - 2.0, near] {
            let on_top = |prop: &'a Prop, at: Pos2| {
                let mut stamp = prop.stamp(Layer::Units, viewport, at, 1.0);
                stamp.at = viewport.above(at, TOWER_HEIGHT + MERLON_HEIGHT);
                stamp.faded(solidity(viewport, at))
            };
            let pole = pos2(wall + 1.08, tower + 0.2);
            canvas.add(on_top(&self.flagpole, pole));
            let mut flag = on_top(&self.flag, pole);
            flag.colour = cloth;
            canvas.add(flag.stretched(0.93 + 0.07 * (5.0 * ambience.seconds + tower).sin(), 1.0));
            let fire = on_top(&self.brazier, pos2(wall - 0.08, tower + 1.85));
            canvas.add(fire);
            let flicker = 0.9 + 0.1 * (9.0 * ambience.seconds + tower).sin();
            canvas.shine(
                fire.at,
                4.0 * viewport.scale(pole),
                TORCHLIGHT,
                ambience.darkness() * flicker,
            );
        }
    }
}
