//! The pipelines of `canvas.wgsl`, and the pictures that they read.

use bevy::prelude::default;
use bevy::render::render_resource::binding_types::{sampler, texture_2d};
use bevy::render::render_resource::{
    AddressMode, BindGroup, BindGroupEntries, BindGroupLayout, BindGroupLayoutEntries, BlendState,
    ColorTargetState, ColorWrites, Extent3d, FilterMode, MipmapFilterMode, Origin3d,
    PipelineLayoutDescriptor, RawFragmentState, RawRenderPipelineDescriptor, RawVertexBufferLayout,
    RawVertexState, RenderPipeline, SamplerBindingType, SamplerDescriptor, ShaderModuleDescriptor,
    ShaderSource, ShaderStages, TexelCopyBufferLayout, TexelCopyTextureInfo, Texture,
    TextureDescriptor, TextureDimension, TextureFormat, TextureSampleType, TextureUsages,
    TextureView, VertexAttribute, VertexFormat, VertexStepMode,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};

use crate::client::battle::field::sprite::{Bitmap, Wrap};

/// Colours are blended as they are written, in sRGB, as a drawing program blends them.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Its place and its uv, its tint, and its wash.
pub(super) type GpuVertex = [[f32; 4]; 3];

pub(super) struct Pipelines {
    layout: BindGroupLayout,
    /// Draws triangles into a canvas's own picture.
    pub paint: RenderPipeline,
    /// The same with no wash, for the ground and the clouds, which cover the most pixels.
    pub paint_texture: RenderPipeline,
    /// The same with no texture, which spares the sky and the haze a look-up for each pixel.
    pub paint_plain: RenderPipeline,
    /// Draws that picture into the window.
    pub copy: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &RenderDevice, window_format: TextureFormat) -> Self {
        let shader = device.create_and_validate_shader_module(ShaderModuleDescriptor {
            label: Some("canvas"),
            source: ShaderSource::Wgsl(include_str!("canvas.wgsl").into()),
        });
        let entries = (
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
        let layout = device.create_bind_group_layout("canvas", &entries);
        let pipeline_layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&*layout)],
            ..default()
        });
        let pipeline = |[vertex, fragment]: [&str; 2],
                        buffers: &[RawVertexBufferLayout],
                        format: TextureFormat,
                        blend: Option<BlendState>| {
            device.create_render_pipeline(&RawRenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&pipeline_layout),
                vertex: RawVertexState {
                    module: &shader,
                    entry_point: Some(vertex),
                    compilation_options: default(),
                    buffers,
                },
                fragment: Some(RawFragmentState {
                    module: &shader,
                    entry_point: Some(fragment),
                    compilation_options: default(),
                    targets: &[Some(ColorTargetState {
                        format,
                        blend,
                        write_mask: ColorWrites::ALL,
                    })],
                }),
                primitive: default(),
                depth_stencil: None,
                multisample: default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let vertices = [RawVertexBufferLayout {
            array_stride: size_of::<GpuVertex>() as u64,
            step_mode: VertexStepMode::Vertex,
            attributes: &[0, 1, 2].map(|shader_location| VertexAttribute {
                format: VertexFormat::Float32x4,
                offset: u64::from(shader_location) * VertexFormat::Float32x4.size(),
                shader_location,
            }),
        }];
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        Self {
            paint: pipeline(["place", "paint"], &vertices, FORMAT, blend),
            paint_texture: pipeline(["place", "paint_texture"], &vertices, FORMAT, blend),
            paint_plain: pipeline(["place", "paint_plain"], &vertices, FORMAT, blend),
            copy: pipeline(["cover", "copy"], &[], window_format, None),
            layout,
        }
    }

    /// A clear picture, with room for so many levels of smaller copies.
    pub fn picture(
        &self,
        device: &RenderDevice,
        size: [u32; 2],
        levels: u32,
        wrap: Wrap,
    ) -> Picture {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("canvas"),
            size: extent(size),
            mip_level_count: levels,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_DST
                | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let address_mode = match wrap {
            Wrap::Repeat => AddressMode::Repeat,
            Wrap::Clamp => AddressMode::ClampToEdge,
        };
        let sampler = device.create_sampler(&SamplerDescriptor {
            address_mode_u: address_mode,
            address_mode_v: address_mode,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            // Sharper than blending two levels, and half the work.
            mipmap_filter: MipmapFilterMode::Nearest,
            ..default()
        });
        let view = texture.create_view(&default());
        let entries = BindGroupEntries::sequential((&view, &sampler));
        Picture {
            binding: device.create_bind_group("canvas", &self.layout, &entries),
            view,
            texture,
        }
    }
}

/// A texture on the GPU.
pub(super) struct Picture {
    texture: Texture,
    pub view: TextureView,
    pub binding: BindGroup,
}

impl Picture {
    pub fn write(&self, queue: &RenderQueue, bitmap: &Bitmap, [x, y]: [u32; 2], level: u32) {
        let place = TexelCopyTextureInfo {
            mip_level: level,
            origin: Origin3d { x, y, z: 0 },
            ..self.texture.as_image_copy()
        };
        let rows = TexelCopyBufferLayout {
            bytes_per_row: Some(4 * bitmap.size[0]),
            ..default()
        };
        queue.write_texture(
            place,
            bitmap.pixels.as_flattened(),
            rows,
            extent(bitmap.size),
        );
    }
}

fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}
