//! The pictures that a canvas draws with. They can be made on any thread, and are cheap to share.

use std::iter::successors;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use bevy_egui::egui::{Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;
use tiny_skia::Pixmap;

use crate::jobs::message::Bytes;

/// Pixels with premultiplied alpha, and a number by which the GPU's copy of them is found.
#[derive(Debug)]
pub(super) struct Bitmap {
    pub id: u64,
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

static PIXELS_HELD: AtomicUsize = AtomicUsize::new(0);

/// By all the bitmaps that exist.
pub(super) fn bytes_held() -> usize {
    4 * PIXELS_HELD.load(Ordering::Relaxed)
}

impl Drop for Bitmap {
    fn drop(&mut self) {
        PIXELS_HELD.fetch_sub(self.pixels.len(), Ordering::Relaxed);
    }
}

impl Bitmap {
    fn new([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self::of_pixels([width, height], pixels)
    }

    fn of_pixels(size: [u32; 2], pixels: Vec<[u8; 4]>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        PIXELS_HELD.fetch_add(pixels.len(), Ordering::Relaxed);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            size,
            pixels,
        }
    }

    fn of(pixmap: &Pixmap) -> Self {
        let (pixels, _) = pixmap.data().as_chunks();
        let width = pixmap.width();
        Self::new([width, pixmap.height()], |x, y| {
            pixels[(y * width + x) as usize]
        })
    }

    /// The nearest pixel to a place that may be past the right or bottom edge.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size;
        self.pixels[(y.min(height - 1) * width + x.min(width - 1)) as usize]
    }

    fn halved(&self) -> Self {
        Self::new(self.size.map(|side| (side / 2).max(1)), |x, y| {
            let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(right, down)| self.pixel(2 * x + right, 2 * y + down));
            [0, 1, 2, 3].map(|channel| {
                let sum: u16 = four.iter().map(|pixel| u16::from(pixel[channel])).sum();
                ((sum + 2) / 4) as u8
            })
        })
    }

    /// With a clear pixel all round, so that its neighbours in the atlas never show at its edges.
    fn bordered(&self) -> Self {
        let [width, height] = self.size;
        Self::new([width + 2, height + 2], |x, y| {
            if (1..=width).contains(&x) && (1..=height).contains(&y) {
                self.pixel(x - 1, y - 1)
            } else {
                [0; 4]
            }
        })
    }

    /// Itself, then each half-size copy until the longer side is down to `smallest`.
    fn with_halves(self, smallest: u32) -> impl Iterator<Item = Self> {
        successors(Some(self), move |larger| {
            (larger.size[0].max(larger.size[1]) > smallest).then(|| larger.halved())
        })
    }
}

/// For a job. It gets a new number where it arrives.
impl Serialize for Bitmap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.size, Bytes(self.pixels.concat())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bitmap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (size, Bytes(bytes)) = Deserialize::deserialize(deserializer)?;
        Ok(Self::of_pixels(size, bytes.as_chunks().0.to_vec()))
    }
}

/// Serialises egui's points and vectors, which have no way of their own.
pub(super) mod as_pair {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        point: &(impl Into<[f32; 2]> + Copy),
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        (*point).into().serialize(serializer)
    }

    pub fn deserialize<'de, T: From<[f32; 2]>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        <[f32; 2]>::deserialize(deserializer).map(T::from)
    }
}

/// A picture that is stamped. All sprites share one atlas, so they can be drawn in any order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sprite {
    /// Each is half the size of the one before, and has a border.
    copies: Arc<[Arc<Bitmap>]>,
    #[serde(with = "as_pair")]
    size: Vec2,
    #[serde(with = "as_pair")]
    anchor: Vec2,
    /// Whether its edges are hard, and not faded into its border.
    is_solid: bool,
}

impl Sprite {
    /// `anchor` is the point that is placed and turned about, in pixels from the top left.
    pub fn new(pixmap: Pixmap, anchor: Vec2) -> Self {
        Self::of(Bitmap::of(&pixmap), anchor, 8)
    }

    /// The same for a picture that will only be shown at about its own size.
    pub fn at_one_size(pixmap: &Pixmap, anchor: Vec2) -> Self {
        Self::of(Bitmap::of(pixmap), anchor, u32::MAX)
    }

    fn of(bitmap: Bitmap, anchor: Vec2, smallest: u32) -> Self {
        let size = vec2(bitmap.size[0] as f32, bitmap.size[1] as f32);
        let copies = bitmap.with_halves(smallest);
        Self {
            copies: copies.map(|copy| Arc::new(copy.bordered())).collect(),
            size,
            anchor,
            is_solid: false,
        }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn anchor(&self) -> Vec2 {
        self.anchor
    }

    pub fn bytes(&self) -> usize {
        self.copies.iter().map(|copy| 4 * copy.pixels.len()).sum()
    }

    /// The smallest copy that stays sharp at so many of the window's pixels to one of the sprite's.
    pub(super) fn copy_for(&self, magnification: f32) -> BitmapRegion<'_> {
        let mut level = 0;
        while level + 1 < self.copies.len() && magnification * ((2 << level) as f32) < 1.1 {
            level += 1;
        }
        let bitmap = &self.copies[level];
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let (area, uv) = if self.is_solid {
            (whole, whole.shrink(0.5))
        } else {
            let [width, height] = bitmap.size.map(|side| side as f32);
            let inside = vec2(0.5 / (width - 2.0), 0.5 / (height - 2.0));
            (
                whole.expand2(inside),
                whole.shrink2(vec2(0.5 / width, 0.5 / height)),
            )
        };
        BitmapRegion { bitmap, area, uv }
    }
}

/// The part of a bitmap that is drawn for a sprite.
pub(super) struct BitmapRegion<'a> {
    pub bitmap: &'a Arc<Bitmap>,
    /// What it covers, where the sprite itself reaches from 0 to 1.
    pub area: Rect,
    pub uv: Rect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    Repeat,
    Clamp,
}

/// A picture that is spread over a mesh. The GPU's copy is freed when the last clone is dropped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    /// Each is half the size of the one before.
    pub(super) levels: Arc<[Bitmap]>,
    pub(super) wrap: Wrap,
}

impl Texture {
    pub fn new(pixmap: &Pixmap, wrap: Wrap) -> Self {
        Self {
            levels: Bitmap::of(pixmap).with_halves(1).collect(),
            wrap,
        }
    }
}

/// Plain white sprites, anchored at their middles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    Block,
    Disc,
    /// A disc that fades from its middle.
    Glow,
    /// A disc with a soft edge.
    Shadow,
    Ring,
    /// A thin line that fades towards its tail.
    Streak,
    /// A line that fades from its middle to both sides.
    Beam,
}

impl Shape {
    pub fn sprite(self) -> &'static Sprite {
        static SPRITES: LazyLock<Vec<Sprite>> =
            LazyLock::new(|| Shape::VARIANTS.iter().map(|shape| shape.draw()).collect());
        &SPRITES[self as usize]
    }

    fn draw(self) -> Sprite {
        let (size, smallest) = match self {
            Self::Block => ([4, 4], 4),
            Self::Streak => ([16, 4], 16),
            Self::Beam => ([32, 16], 32),
            Self::Glow | Self::Shadow => ([64, 64], 16),
            Self::Disc | Self::Ring => ([128, 128], 8),
        };
        let half = vec2(size[0] as f32, size[1] as f32) / 2.0;
        let bitmap = Bitmap::new(size, |x, y| {
            let at = (vec2(x as f32 + 0.5, y as f32 + 0.5) - half) / half;
            let opacity = match self {
                Self::Block => 1.0,
                Self::Streak => f32::from(at.y.abs() < 0.5) * (0.85 + 0.6 * at.x),
                Self::Beam => (1.0 - at.y * at.y).powi(2),
                Self::Glow => (1.0 - at.length_sq()).max(0.0).powi(2),
                Self::Shadow => 3.0 * (1.0 - at.length()),
                Self::Disc => (1.0 - at.length()) * half.x,
                Self::Ring => (0.05 - (at.length() - 0.9).abs()) * half.x + 0.5,
            };
            [(opacity * 255.0) as u8; 4]
        });
        Sprite {
            is_solid: self == Self::Block,
            ..Sprite::of(bitmap, half, smallest)
        }
    }
}
