//! The icon atlas. Like a font's, it is filled as icons are first drawn and at the size asked for,
//! so they are sharp at any scale and cost nothing at start-up.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::mutex::Mutex;
use bevy_egui::egui::{
    self, Color32, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2,
};

use super::icon::{Layer, ShapeId};

const PAGE_SIZE: usize = 1024;
/// With this many full the atlas starts afresh, which only a lot of resizing brings about.
const MAX_PAGES: usize = 24;
/// Close enough together that scaling one down to the size between does not blur it.
const CELL_SIZES: [usize; 13] = [16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 224, 320];

type Cell = (TextureId, Rect);

#[derive(Default)]
struct Atlas {
    pages: Vec<TextureHandle>,
    cells: HashMap<(ShapeId, Layer, usize), Cell>,
    /// For each cell size, the top left corner of the next cell in its row on the last page.
    rows: HashMap<usize, [usize; 2]>,
    /// Where the last page's unused part begins.
    free_top: usize,
}

/// The texture and texture coordinates of an icon that will be drawn `pixels` wide.
pub(super) fn cell(context: &egui::Context, shape: ShapeId, layer: Layer, pixels: f32) -> Cell {
    let largest = CELL_SIZES[CELL_SIZES.len() - 1];
    let size = CELL_SIZES
        .into_iter()
        .find(|&size| size as f32 >= pixels)
        .unwrap_or(largest);
    let atlas: Arc<Mutex<Atlas>> =
        context.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(egui::Id::NULL)));
    let mut atlas = atlas.lock();
    if let Some(&cell) = atlas.cells.get(&(shape, layer, size)) {
        return cell;
    }
    let pixels = shape
        .coverage(layer, size as u32)
        .into_iter()
        .map(Color32::from_white_alpha);
    let cell = atlas.add(context, ColorImage::new([size; 2], pixels.collect()));
    atlas.cells.insert((shape, layer, size), cell);
    cell
}

impl Atlas {
    fn add(&mut self, context: &egui::Context, image: ColorImage) -> Cell {
        let size = image.width();
        // A clear pixel between cells keeps one from bleeding into the next.
        let step = size + 1;
        let [x, y] = match self.rows.get(&size) {
            Some(&[x, y]) if x + step <= PAGE_SIZE => [x, y],
            _ => self.start_row(context, step),
        };
        self.rows.insert(size, [x + step, y]);
        let last = self.pages.len() - 1;
        self.pages[last].set_partial([x, y], image, TextureOptions::LINEAR);
        let area = Rect::from_min_size(pos2(x as f32, y as f32), Vec2::splat(size as f32));
        (self.pages[last].id(), area / PAGE_SIZE as f32)
    }

    fn start_row(&mut self, context: &egui::Context, height: usize) -> [usize; 2] {
        if self.pages.is_empty() || self.free_top + height > PAGE_SIZE {
            if self.pages.len() == MAX_PAGES {
                *self = Self::default();
            }
            let blank = ColorImage::filled([PAGE_SIZE; 2], Color32::TRANSPARENT);
            self.pages
                .push(context.load_texture("icons", blank, TextureOptions::LINEAR));
            self.rows.clear();
            self.free_top = 0;
        }
        self.free_top += height;
        [0, self.free_top - height]
    }
}
