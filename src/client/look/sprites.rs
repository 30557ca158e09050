//! Icons as a sprite sheet, so that a whole army is drawn from one texture.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::Icon;
use super::icon::Layer;

const CELL_SIZE: u32 = 128;
/// Down to cells of 32 pixels. Smaller ones would only blur the outline away.
const MIP_LEVELS: u32 = 3;

/// White icons with a black outline, so that a sprite's colour tints only the fill.
///
/// Cell `i` of the layout is `icons[i]`.
pub fn sprite_sheet(icons: &[Icon]) -> (Image, TextureAtlasLayout) {
    let columns = (icons.len() as u32).isqrt() + 1;
    let side = columns * CELL_SIZE;
    let mut image = Image::new_uninit(
        Extent3d {
            width: side,
            height: side,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    image.data = Some(
        (0..MIP_LEVELS)
            .flat_map(|level| draw(icons, columns, CELL_SIZE >> level))
            .collect(),
    );
    image.texture_descriptor.mip_level_count = MIP_LEVELS;
    image.sampler = crisp_sampler();
    (
        image,
        TextureAtlasLayout::from_grid(UVec2::splat(CELL_SIZE), columns, columns, None, None),
    )
}

/// Reads only the nearest mip level, which is sharper than blending two and half the work.
pub fn crisp_sampler() -> ImageSampler {
    ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    })
}

fn draw(icons: &[Icon], columns: u32, size: u32) -> Vec<u8> {
    let side = columns * size;
    let mut pixels = vec![[0; 4]; (side * side) as usize];
    for (cell, icon) in (0..).zip(icons) {
        let corner = (cell / columns * side + cell % columns) * size;
        let [fill, outline] =
            [Layer::Fill, Layer::Outline].map(|layer| icon.shape().coverage(layer, size));
        for (pixel, (light, opacity)) in (0..).zip(fill.into_iter().zip(outline)) {
            // The texture is sRGB, in which a half-covered pixel must be well over half grey.
            let light = (u16::from(light) * 255).isqrt() as u8;
            pixels[(corner + pixel / size * side + pixel % size) as usize] =
                [light, light, light, opacity];
        }
    }
    pixels.into_flattened()
}
