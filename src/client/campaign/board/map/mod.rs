//! The map, as a widget. It shows any campaign, whole or as one ruler sees it, and gives no orders.

mod arrows;
mod cells;
mod ink;
mod land;

mod noise;
mod overlay;
mod scenery;
mod signs;
mod summary;

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::{
    Color32, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, StrokeKind, TextureHandle,
    Ui, Vec2, vec2,
};

use crate::campaign::content::Scale;
use crate::campaign::fog::View;
use crate::campaign::state::ProvinceId;
use crate::client::prelude::*;
use crate::client::widgets::{Flat, ViewKeys, Viewport};
pub use arrows::Arrow;
use cells::Cells;
use ink::MeshBuilder;
use land::{INK, Land, OUTSIDE};

pub use overlay::Overlay;
use signs::Signs;
use summary::MapSummary;

/// A province is looked at from no further out than this, so that names and armies show.
const READING_ZOOM: f32 = 1.1;
/// In points a second.
const KEYS: ViewKeys = ViewKeys {
    left: Hotkey::MapLeft,
    right: Hotkey::MapRight,
    up: Hotkey::MapUp,
    down: Hotkey::MapDown,
    zoom_in: Hotkey::MapIn,
    zoom_out: Hotkey::MapOut,
};

pub struct Map {
    pub overlay: Overlay,
    /// The one that [`Overlay::Scales`] shows.
    pub scale: Scale,
    cells: Cells,
    /// `None` frames the whole map, whatever the size of the window.
    viewport: Option<Viewport>,
    /// To be brought into view in the next frame.
    goal: Option<ProvinceId>,
    /// What the keys point at, until the mouse moves.
    cursor: Option<ProvinceId>,
    paper: Option<TextureHandle>,
    summary: Option<MapSummary>,
    /// The land as it was last drawn.
    sheet: Option<(Viewport, Vec<Shape>)>,
}

/// What a screen wants shown on top of the campaign itself.
#[derive(Default)]
pub struct Marks {
    pub selected: Option<ProvinceId>,
    /// If given, all other provinces are dimmed.
    pub reach: Option<BTreeSet<ProvinceId>>,
    pub arrows: Vec<Arrow>,
    /// Where commanders wait for an order.
    pub waiting: BTreeSet<ProvinceId>,
    /// Numbered in order: where each month of a march ends.
    pub stops: Vec<ProvinceId>,
}

pub struct MapResponse {
    pub rect: Rect,
    /// By the mouse or the keys.
    pub hovered: Option<ProvinceId>,
    /// Where the hovered province is pointed at, in the window.
    pub pointer: Pos2,
    pub clicked: Option<ProvinceId>,
    pub right_clicked: Option<ProvinceId>,
    /// Whether the mouse is on the banner of the viewer's own army.
    pub is_on_army: bool,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            overlay: Overlay::default(),
            scale: Scale::Order,
            cells: Cells::default(),
            viewport: None,
            goal: None,
            cursor: None,
            paper: None,
            summary: None,
            sheet: None,
        }
    }
}

impl Map {
    /// Brings a province into view, unless it is well in view already.
    pub fn look_at(&mut self, province: ProvinceId) {
        self.goal = Some(province);
    }

    pub fn fit(&mut self) {
        (self.viewport, self.goal) = (None, None);
    }

    /// Fills the room that is left in `ui`.
    pub fn show(&mut self, ui: &mut Ui, campaign: &Arc<View>, marks: &Marks) -> MapResponse {
        let sense = Sense::CLICK | Sense::DRAG;
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), sense);
        if !self.cells.are_of(&campaign.provinces) {
            self.cells = Cells::new(&campaign.provinces);
            (self.viewport, self.cursor) = (None, None);
        }
        let mut viewport = match self.viewport {
            Some(viewport) => Viewport {
                view: rect,
                ..viewport
            },
            None => Flat::whole(rect, self.cells.bounds()),
        };
        self.move_cursor(ui, campaign, marks);
        self.steer(ui, &response, &mut viewport);
        let hub = |id| viewport.to_window(self.cells[id].hub);
        let pointer = self.cursor.map(hub).or(response.hover_pos());
        let hovered = pointer.filter(|_| !response.dragged());
        let hovered = hovered.and_then(|pointer| self.cells.at(viewport.to_world(pointer)));
        let painter = ui.painter_at(rect);
        self.draw_land(&painter, campaign, viewport);
        self.draw_marks(&painter, viewport, marks, hovered);
        let army = self.draw_signs(&painter, campaign, viewport, marks, hovered);
        painter.rect_stroke(rect, 0, (1.0, ui.palette().line), StrokeKind::Inside);
        report::rect(ui, "map", rect);
        let is_picked = self.cursor.is_some() && ui.pressed(Hotkey::PickProvince);
        MapResponse {
            rect,
            hovered,
            pointer: pointer.unwrap_or(rect.center()),
            clicked: hovered.filter(|_| response.clicked_by(PointerButton::Primary) || is_picked),
            right_clicked: hovered.filter(|_| response.secondary_clicked()),
            is_on_army: army
                .zip(pointer)
                .is_some_and(|(army, at)| army.expand(2.0).contains(at)),
        }
    }

    fn steer(&mut self, ui: &mut Ui, response: &Response, viewport: &mut Viewport) {
        let before = *viewport;
        if let Some(goal) = self.goal.take() {
            let hub = self.cells[goal].hub;
            let is_legible = viewport.zoom >= 0.8 * READING_ZOOM;
            if !is_legible || !viewport.visible().shrink(35.0).contains(hub) {
                (viewport.centre, viewport.zoom) = (
                    hub,
                    if is_legible {
                        viewport.zoom
                    } else {
                        READING_ZOOM
                    },
                );
            }
        }
        viewport.steer(ui, response, &KEYS);
        if *viewport != before {
            self.viewport = Some(*viewport);
        }
    }

    /// Steps to the neighbour that lies most nearly in the direction of a key.
    fn move_cursor(&mut self, ui: &mut Ui, campaign: &View, marks: &Marks) {
        if ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_down()) {
            self.cursor = None;
        }
        let steps = [
            (Hotkey::ProvinceLeft, Vec2::LEFT),
            (Hotkey::ProvinceRight, Vec2::RIGHT),
            (Hotkey::ProvinceUp, Vec2::UP),
            (Hotkey::ProvinceDown, Vec2::DOWN),
        ];
        for (key, way) in steps {
            if let Some(from) = self.cursor.or(marks.selected).filter(|_| ui.pressed(key)) {
                let aim = |to| {
                    (self.cells[to].hub - self.cells[from].hub)
                        .normalized()
                        .dot(way)
                };
                let ahead = campaign[from].neighbours().filter(|&to| aim(to) > 0.0);
                let best = ahead.max_by(|&one, &other| aim(one).total_cmp(&aim(other)));
                self.cursor = best.or(Some(from));
                self.goal = self.cursor;
            }
        }
    }

    fn draw_land(&mut self, painter: &Painter, campaign: &Arc<View>, viewport: Viewport) {
        let context = painter.ctx();
        let style = (self.overlay, self.scale, context.palette());
        self.summary
            .take_if(|summary| !summary.is_of(campaign, style));
        self.sheet
            .take_if(|(drawn, _)| *drawn != viewport || self.summary.is_none());
        let summary = (self.summary)
            .get_or_insert_with(|| MapSummary::new(context, campaign, self.overlay, self.scale));
        let paper = self.paper.get_or_insert_with(|| land::paper(context));
        let land = Land {
            campaign,
            cells: &self.cells,
            summary,
            viewport,
        };
        let (_, shapes) = self
            .sheet
            .get_or_insert_with(|| (viewport, land.shapes(context, paper)));
        painter.rect_filled(viewport.view, 0, OUTSIDE);
        painter.extend(shapes.iter().cloned());
    }

    fn draw_marks(
        &self,
        painter: &Painter,
        viewport: Viewport,
        marks: &Marks,
        hovered: Option<ProvinceId>,
    ) {
        let (mut ink, palette) = (
            MeshBuilder::new(painter.ctx(), viewport),
            painter.ctx().palette(),
        );
        if let Some(reach) = &marks.reach {
            for (id, cell) in self.cells.within(viewport.visible()) {
                if !reach.contains(&id) && marks.selected != Some(id) {
                    ink.veil(cell, OUTSIDE.gamma_multiply(0.5));
                }
            }
            for (_, cell) in self
                .cells
                .within(viewport.visible())
                .filter(|(id, _)| reach.contains(id))
            {
                ink.outline(cell, 1.4, palette.text.gamma_multiply(0.75));
            }
        }
        if let Some(id) = hovered {
            ink.veil(&self.cells[id], Color32::WHITE.gamma_multiply(0.09));
            ink.outline(&self.cells[id], 1.8, palette.text);
        }
        if let Some(id) = marks.selected {
            ink.outline(&self.cells[id], 5.4, INK);
            ink.outline(&self.cells[id], 3.0, palette.accent);
        }
        for arrow in &marks.arrows {
            arrow.draw(&mut ink, &self.cells);
        }
        painter.add(ink.finish());
    }

    /// Returns the place of the viewer's army in the hovered province.
    fn draw_signs(
        &self,
        painter: &Painter,
        campaign: &View,
        viewport: Viewport,
        marks: &Marks,
        hovered: Option<ProvinceId>,
    ) -> Option<Rect> {
        let (summary, palette) = (self.summary.as_ref()?, painter.ctx().palette());
        let signs = Signs {
            painter,
            palette,
            campaign,
            zoom: viewport.zoom,
        };
        let mut hovered_army = None;
        for (id, cell) in self.cells.within(viewport.visible().expand(20.0)) {
            let hub = viewport.to_window(cell.hub);
            signs.candles(id, &summary[id], hub);
            let army = signs.draw(id, &summary[id], hub, cell.bounds.width() * viewport.zoom);
            if let Some(army) = army.filter(|_| marks.waiting.contains(&id)) {
                painter.circle(
                    army.right_center() + vec2(3.0, 0.0),
                    4.0,
                    palette.accent,
                    (1.5, INK),
                );
            }
            hovered_army = hovered_army.or(army.filter(|_| hovered == Some(id)));
            report::rect(
                painter.ctx(),
                format_args!("province:{}", id.0),
                Rect::from_pos(hub).expand(4.0),
            );
        }
        for (month, &stop) in (1..).zip(&marks.stops) {
            let at = viewport.to_window(self.cells[stop].hub + vec2(30.0, -26.0));
            painter.circle(at, 10.0, palette.accent, (2.0, INK));
            painter.text(
                at,
                egui::Align2::CENTER_CENTER,
                month,
                widgets::bold(13.0),
                INK,
            );
        }
        hovered_army
    }
}
