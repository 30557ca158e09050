//! The stands of an arena, with their crowd.

use bevy_egui::egui::{Mesh, Pos2, Rect, pos2, vec2};

use super::super::Viewport;
use super::super::canvas::{Canvas, Layer, Texture};
use super::super::noise;
use super::super::viewport::extent;
use super::block::Block;
use super::noise::cell;
use super::place::Place;
use super::recipe::Setting;
use super::sky::Ambience;
use super::sprites::{Grade, Prop};
use super::textures;
use crate::battle::Field;

pub struct Stands {
    masonry: Texture,
    crowds: Vec<Prop>,
}

impl Stands {
    pub fn new(place: &Place) -> Option<Self> {
        let crowd = |variant| Prop::draw(place, "spectators", Grade::Large(variant));
        (place.setting == Setting::Arena).then(|| Self {
            masonry: textures::masonry(place),
            crowds: (0..place.leaves().len()).map(crowd).collect(),
        })
    }

    /// Tiers that climb away from the field on three sides, and a low wall on the near one.
    pub fn paint<'a>(&'a self, canvas: &mut Canvas<'a>, field: Field, ambience: &Ambience) {
        const TIERS: u8 = 3;
        const STEP: f32 = 0.85;
        let viewport = canvas.viewport;
        let floor = extent(field).expand2(vec2(1.0, 0.45));
        let top = |tier: f32| 1.2 + 0.7 * tier;
        let mut seat = |ground: Rect, tier: f32, joins: bool, spectators: &[Pos2]| {
            let mut mesh = Mesh::default();
            let block = Block {
                joins_farther: joins,
                joins_nearer: joins && ground.bottom() < floor.bottom(),
                ..Block::new(ground, 0.0..=top(tier))
            };
            block.add_to(&mut mesh, viewport);
            canvas.mesh(Layer::Scenery, Some(&self.masonry), mesh);
            for &at in spectators {
                let number = cell((3.0 * at.x) as i32, (3.0 * at.y) as i32);
                let own = |aspect| noise(number, aspect);
                let crowd = &self.crowds[(own(0) * self.crowds.len() as f32) as usize];
                let cheer = 0.07 * (6.0 * ambience.seconds + 9.0 * own(1)).sin().max(0.0);
                let mut stamp = crowd.stamp(Layer::Scenery, viewport, at, 0.9 + 0.2 * own(2));
                stamp.at = viewport.above(at, top(tier) + cheer);
                canvas.add(stamp.stretched(if own(3) < 0.5 { -1.0 } else { 1.0 }, 1.0));
            }
        };
        let outer = floor.expand2(vec2(2.0 * f32::from(TIERS + 2), 0.0));
        for tier in (0..TIERS).rev().map(f32::from) {
            let front = floor.top() - STEP * tier;
            let seats = (0..(outer.width() / 1.6) as u8).map(|place| {
                pos2(
                    outer.left() + 1.0 + 1.6 * f32::from(place) + 0.3 * tier,
                    front - 0.3,
                )
            });
            let ground = Rect::from_x_y_ranges(outer.x_range(), front - STEP..=front);
            seat(ground, tier, false, &seats.collect::<Vec<_>>());
        }
        for row in 0..=field.width {
            let y = floor.top() + row as f32;
            for tier in (0..TIERS + 2).rev().map(f32::from) {
                for x in [
                    floor.left() - 2.0 * (tier + 1.0),
                    floor.right() + 2.0 * tier,
                ] {
                    let ground = Rect::from_min_size(pos2(x, y), vec2(2.0, 1.0));
                    if is_in_view(viewport, ground) {
                        seat(ground, 0.55 * tier, true, &[ground.center()]);
                    }
                }
            }
        }
        let near = floor.bottom() + 0.9;
        seat(
            Rect::from_x_y_ranges(outer.x_range(), near..=near + 0.6),
            -0.6,
            false,
            &[],
        );
    }
}

fn is_in_view(viewport: Viewport, ground: Rect) -> bool {
    let reach = 4.0 * viewport.scale(ground.center());
    (viewport.view.expand(reach)).contains(viewport.to_window(ground.center()))
}
