//! The stands of an arena, with their crowd.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Mesh, Pos2, Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::block::Block;
use super::noise::cell;
use super::place::Place;
use super::recipe::Setting;
use super::sprites::{DetailLevel, Prop};
use super::textures;
use crate::battle::Field;
use crate::client::battle::field::canvas::{Canvas, Layer, Texture};
use crate::client::battle::field::noise;
use crate::client::battle::field::viewport::extent;

const FAR_TIERS: u8 = 3;
const SIDE_TIERS: u8 = 5;
/// How deep a tier is and how far it rises, in squares.
const FAR_TIER: Vec2 = vec2(0.85, 0.7);
const SIDE_TIER: Vec2 = vec2(2.0, 0.38);
const BARRIER_HEIGHT: f32 = 1.2;
const SEAT_LENGTH: f32 = 1.6;

#[derive(Serialize, Deserialize)]
pub struct Stands {
    masonry: Texture,
    crowds: Vec<Prop>,
}

impl Stands {
    pub fn new(place: &Place) -> Option<Self> {
        let crowd = |variant| Prop::draw(place, "spectators", DetailLevel::Large(variant));
        (place.setting == Setting::Arena).then(|| Self {
            masonry: textures::masonry(place),
            crowds: (0..place.leaves().len()).map(crowd).collect(),
        })
    }

    /// Tiers that climb away from the field on three sides, and a low wall on the near one.
    pub fn paint<'a>(&'a self, canvas: &mut Canvas<'a>, field: Field, seconds: f32) {
        let floor = extent(field).expand2(vec2(1.0, 0.45));
        let whole_length = floor.x_range().expand(SIDE_TIER.x * f32::from(SIDE_TIERS));
        for tier in (0..FAR_TIERS).rev() {
            let front = floor.top() - FAR_TIER.x * f32::from(tier);
            let ground = Rect::from_x_y_ranges(whole_length, front - FAR_TIER.x..=front);
            let block = Block::new(ground, heights(tier, FAR_TIER.y));
            self.paint_block(canvas, &block);
            let first = ground.left_center() + vec2(1.0 + 0.3 * f32::from(tier), 0.1);
            for seat in 0..(ground.width() / SEAT_LENGTH) as u16 {
                let at = first + vec2(SEAT_LENGTH * f32::from(seat), 0.0);
                self.paint_crowd(canvas, at, *block.heights.end(), seconds);
            }
        }
        for row in 0..=field.width {
            for tier in (0..SIDE_TIERS).rev() {
                let out = SIDE_TIER.x * f32::from(tier);
                for x in [floor.left() - out - SIDE_TIER.x, floor.right() + out] {
                    let corner = pos2(x, floor.top() + row as f32);
                    let ground = Rect::from_min_size(corner, vec2(SIDE_TIER.x, 1.0));
                    let mut block = Block::new(ground, heights(tier, SIDE_TIER.y));
                    (block.joins_farther, block.joins_nearer) = (true, row < field.width);
                    if !block.joins_nearer {
                        block.heights = 0.0..=*block.heights.end();
                    }
                    self.paint_block(canvas, &block);
                    self.paint_crowd(canvas, ground.center(), *block.heights.end(), seconds);
                }
            }
        }
        let near = Rect::from_x_y_ranges(whole_length, floor.bottom() + 0.9..=floor.bottom() + 1.5);
        self.paint_block(canvas, &Block::new(near, 0.0..=0.8));
    }

    fn paint_block(&self, canvas: &mut Canvas, block: &Block) {
        let (viewport, ground) = (canvas.viewport, block.ground);
        let reach = (ground.width() + *block.heights.end()) * viewport.scale(ground.center());
        if canvas.shows(viewport.to_window(ground.center()), reach) {
            let mut mesh = Mesh::default();
            block.add_to(&mut mesh, viewport);
            canvas.mesh(Layer::Scenery, Some(&self.masonry), mesh);
        }
    }

    fn paint_crowd<'a>(&'a self, canvas: &mut Canvas<'a>, at: Pos2, height: f32, seconds: f32) {
        let own = |aspect| noise(cell((3.0 * at.x) as i32, (3.0 * at.y) as i32), aspect);
        let crowd = &self.crowds[(own(0) * self.crowds.len() as f32) as usize];
        let cheer = 0.07 * (6.0 * seconds + 9.0 * own(1)).sin().max(0.0);
        let mut stamp = crowd.stamp(Layer::Scenery, canvas.viewport, at, 0.9 + 0.2 * own(2));
        stamp.at = canvas.viewport.above(at, height + cheer);
        canvas.add(stamp.stretched(if own(3) < 0.5 { -1.0 } else { 1.0 }, 1.0));
    }
}

/// The part of a tier that shows above the one in front of it.
fn heights(tier: u8, rise: f32) -> RangeInclusive<f32> {
    let top = BARRIER_HEIGHT + rise * f32::from(tier);
    let base = if tier == 0 { 0.0 } else { top - rise };
    base..=top
}
