//! Draws a frame on the GPU, as one of egui's shapes.
//!
//! Bevy's sprites cannot add light, and take a draw call for each change of texture. Here every
//! sprite is in one atlas, so a whole army, sorted from back to front, is one call.

mod packer;
mod pipelines;

use std::ops::Range;
use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use bevy::prelude::{LinearRgba, Resource, World, default};
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BufferUsages, IndexFormat, LoadOp, Operations, RawBufferVec, RenderPassColorAttachment,
    RenderPassDescriptor, StoreOp, TextureFormat,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;
use bevy_egui::egui::epaint::PaintCallback;
use bevy_egui::egui::{Color32, PaintCallbackInfo, Pos2, Rect, Vec2, vec2};
use bevy_egui::render::{EguiBevyPaintCallback, EguiBevyPaintCallbackImpl, EguiPipelineKey};

use super::frame::{Frame, Part, Source, tint_of};
use super::sprite::{Bitmap, Texture, Wrap};
use packer::AtlasPacker;
use pipelines::{GpuVertex, Picture, Pipelines};

/// The atlas is 64 MB, whatever the battle. When it is full it is emptied and filled again.
pub(super) const ATLAS_SIDE: u32 = 4096;
/// How many canvases one window can show at once.
const MAX_TARGETS: usize = 3;

pub(super) fn shape(view: Rect, frame: Frame) -> PaintCallback {
    EguiBevyPaintCallback::new_paint_callback(view, frame)
}

/// The left, top, width and height of a canvas, in the window's pixels.
fn place(info: &PaintCallbackInfo) -> [i32; 4] {
    // `viewport_in_pixels` is no use, since `update` is told that the window has no size.
    let view = info.viewport * info.pixels_per_point;
    let [left, top, right, bottom] =
        [view.left(), view.top(), view.right(), view.bottom()].map(|edge| edge.round() as i32);
    [left, top, right - left, bottom - top]
}

impl EguiBevyPaintCallbackImpl for Frame {
    fn update(
        &self,
        info: PaintCallbackInfo,
        _: RenderEntity,
        key: EguiPipelineKey,
        world: &mut World,
    ) {
        if !world.contains_resource::<Renderer>() {
            let renderer = Renderer::new(world, key.target_format);
            world.insert_resource(renderer);
        }
        let place = place(&info);
        if place[2] > 0 && place[3] > 0 {
            (world.resource_mut::<Renderer>()).draw(self, place, info.pixels_per_point);
        }
    }

    fn render<'pass>(
        &self,
        info: PaintCallbackInfo,
        pass: &mut TrackedRenderPass<'pass>,
        _: RenderEntity,
        _: EguiPipelineKey,
        world: &'pass World,
    ) {
        let renderer = world.resource::<Renderer>();
        let place = place(&info);
        if let Some((_, target)) = renderer.targets.iter().find(|target| target.0 == place) {
            pass.set_render_pipeline(&renderer.pipelines.copy);
            pass.set_bind_group(0, &target.binding, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

#[derive(Resource)]
struct Renderer {
    device: RenderDevice,
    queue: RenderQueue,
    pipelines: Pipelines,
    atlas: Picture,
    packer: AtlasPacker,
    /// Where each bitmap is in the atlas.
    corners: HashMap<u64, Vec2>,
    textures: HashMap<u64, (Weak<[Bitmap]>, Picture)>,
    /// Each canvas's own picture by its place, the latest first.
    targets: Vec<([i32; 4], Picture)>,
    vertices: RawBufferVec<GpuVertex>,
    indices: RawBufferVec<u32>,
    /// Runs of indices that are filled alike.
    calls: Vec<(Fill, Range<u32>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fill {
    Atlas,
    Texture(u64),
    Plain,
}

impl Renderer {
    fn new(world: &World, window_format: TextureFormat) -> Self {
        let device = world.resource::<RenderDevice>().clone();
        let pipelines = Pipelines::new(&device, window_format);
        Self {
            atlas: pipelines.picture(&device, [ATLAS_SIDE; 2], 1, Wrap::Clamp),
            queue: world.resource::<RenderQueue>().clone(),
            device,
            pipelines,
            packer: AtlasPacker::new(ATLAS_SIDE),
            corners: default(),
            textures: default(),
            targets: Vec::new(),
            vertices: RawBufferVec::new(BufferUsages::VERTEX),
            indices: RawBufferVec::new(BufferUsages::INDEX),
            calls: Vec::new(),
        }
    }

    fn draw(&mut self, frame: &Frame, place: [i32; 4], pixels_per_point: f32) {
        self.textures.retain(|_, (own, _)| own.strong_count() > 0);
        self.aim_at(place);
        let [left, top, width, height] = place.map(|pixels| pixels as f32 / pixels_per_point);
        let to_clip = |at: Pos2| {
            vec2(
                2.0 * (at.x - left) / width - 1.0,
                1.0 - 2.0 * (at.y - top) / height,
            )
        };
        let mut backdrop = Some(frame.backdrop);
        for part in &frame.parts {
            if self.queue_part(frame, part, to_clip).is_none() {
                self.submit(backdrop.take());
                self.packer = AtlasPacker::new(ATLAS_SIDE);
                self.corners.clear();
                self.queue_part(frame, part, to_clip);
            }
        }
        self.submit(backdrop);
    }

    /// Puts the picture for a place first among the targets.
    fn aim_at(&mut self, place: [i32; 4]) {
        let target = match self.targets.iter().position(|target| target.0 == place) {
            Some(known) => self.targets.remove(known).1,
            None => {
                let size = [place[2], place[3]].map(i32::cast_unsigned);
                self.pipelines.picture(&self.device, size, 1, Wrap::Clamp)
            }
        };
        self.targets.insert(0, (place, target));
        self.targets.truncate(MAX_TARGETS);
    }

    /// `None` if the atlas has no room for it.
    fn queue_part(
        &mut self,
        frame: &Frame,
        part: &Part,
        to_clip: impl Fn(Pos2) -> Vec2,
    ) -> Option<()> {
        let (fill, corner, size) = match &part.source {
            Source::Texture(texture) => (
                Fill::Texture(self.load(texture)),
                Vec2::ZERO,
                Vec2::splat(1.0),
            ),
            Source::Sprite(bitmap) => (Fill::Atlas, self.pack(bitmap)?, in_atlas(bitmap.size)),
            Source::Plain => (Fill::Plain, Vec2::ZERO, Vec2::ZERO),
        };
        let (first_vertex, first_index) = (self.vertices.len() as u32, self.indices.len() as u32);
        let vertices = frame.vertices[part.vertices.clone()].iter();
        self.vertices.extend(vertices.map(|vertex| {
            let (at, uv) = (to_clip(vertex.at), corner + vertex.uv.to_vec2() * size);
            [[at.x, at.y, uv.x, uv.y], vertex.tint, vertex.wash]
        }));
        let indices = frame.indices[part.indices.clone()].iter();
        (self.indices).extend(indices.map(|index| first_vertex + index));
        let end = self.indices.len() as u32;
        match self.calls.last_mut() {
            Some((last, run)) if *last == fill => run.end = end,
            _ => self.calls.push((fill, first_index..end)),
        }
        Some(())
    }

    fn pack(&mut self, bitmap: &Bitmap) -> Option<Vec2> {
        if let Some(&corner) = self.corners.get(&bitmap.id) {
            return Some(corner);
        }
        let corner = self.packer.take(bitmap.size)?;
        self.atlas.write(&self.queue, bitmap, corner, 0);
        self.corners.insert(bitmap.id, in_atlas(corner));
        Some(in_atlas(corner))
    }

    fn load(&mut self, texture: &Texture) -> u64 {
        let levels = &texture.levels;
        self.textures.entry(levels[0].id).or_insert_with(|| {
            let count = levels.len() as u32;
            let picture =
                (self.pipelines).picture(&self.device, levels[0].size, count, texture.wrap);
            for (level, bitmap) in (0..).zip(levels.iter()) {
                picture.write(&self.queue, bitmap, [0, 0], level);
            }
            (Arc::downgrade(levels), picture)
        });
        levels[0].id
    }

    /// Draws what is queued, on a fresh backdrop or else over what is there.
    fn submit(&mut self, backdrop: Option<Color32>) {
        (self.vertices).reserve(self.vertices.len().next_power_of_two(), &self.device);
        (self.indices).reserve(self.indices.len().next_power_of_two(), &self.device);
        self.vertices.write_buffer(&self.device, &self.queue);
        self.indices.write_buffer(&self.device, &self.queue);
        let load = backdrop.map_or(LoadOp::Load, |colour| {
            let [red, green, blue] = tint_of(colour).to_array();
            LoadOp::Clear(LinearRgba::rgb(red, green, blue).into())
        });
        let mut encoder = self.device.create_command_encoder(&default());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("canvas"),
            color_attachments: &[Some(RenderPassColorAttachment {
                view: &self.targets[0].1.view,
                depth_slice: None,
                resolve_target: None,
                ops: Operations {
                    load,
                    store: StoreOp::Store,
                },
            })],
            ..default()
        });
        if let (Some(vertices), Some(indices)) = (self.vertices.buffer(), self.indices.buffer()) {
            pass.set_vertex_buffer(0, *vertices.slice(..));
            pass.set_index_buffer(*indices.slice(..), IndexFormat::Uint32);
            for (fill, run) in self.calls.drain(..) {
                let (pipeline, picture) = match fill {
                    Fill::Atlas => (&self.pipelines.paint, &self.atlas),
                    Fill::Texture(id) => (&self.pipelines.paint_texture, &self.textures[&id].1),
                    Fill::Plain => (&self.pipelines.paint_plain, &self.atlas),
                };
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &*picture.binding, &[]);
                pass.draw_indexed(run, 0, 0..1);
            }
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.vertices.clear();
        self.indices.clear();
    }
}

/// Pixels as a share of the atlas.
fn in_atlas([x, y]: [u32; 2]) -> Vec2 {
    vec2(x as f32, y as f32) / ATLAS_SIDE as f32
}
