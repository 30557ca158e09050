//! The map, as a widget. It shows any campaign, whole or as one ruler sees it, and gives no orders.

mod arrows;
mod cells;
mod ink;
mod land;

mod noise;
mod overlay;
mod placing;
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
use signs::{Plot, Signs};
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
    /// The banners of the viewer’s armies, as they were last drawn.
    armies: Vec<(ProvinceId, Rect)>,
    /// The land as it was last drawn.
    sheet: Option<(Viewport, Vec<Shape>)>,
}

/// What a screen wants shown on top of the campaign itself.
#[derive(Default)]
pub struct Marks {
    pub selected: Option<ProvinceId>,
    /// If given, all other provinces are dimmed.
    pub reach: Option<BTreeSet<ProvinceId>>,
    /// Laid over whole provinces.
    pub tints: Vec<(ProvinceId, Color32)>,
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
            armies: Vec::new(),
            sheet: None,
        }
    }
}

impl Map {
    /// Brings a province into view, unless it is well in view already.
    pub fn look_at(&mut self, province: ProvinceId) {
        self.goal = Some(province);
    }

    /// Where the middle of a province was last drawn, in the window.
    pub fn place_of(&self, province: ProvinceId) -> Option<Pos2> {
        let (viewport, _) = self.sheet.as_ref()?;
        Some(viewport.to_window(self.cells[province].hub))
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
            self.armies.clear();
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
        let pointer = pointer.filter(|_| !response.dragged());
        // A banner may stand over a neighbour's land.
        let is_pointed_at =
            |banner: Rect| pointer.is_some_and(|at| banner.expand(2.0).contains(at));
        let army = self
            .armies
            .iter()
            .find(|&&(_, banner)| is_pointed_at(banner));
        let army = army.map(|&(id, _)| id).filter(|_| self.cursor.is_none());
        let hovered = army.or_else(|| self.cells.at(viewport.to_world(pointer?)));
        let painter = ui.painter_at(rect);
        self.draw_land(&painter, campaign, viewport);
        self.draw_marks(&painter, viewport, marks, hovered);
        self.armies = self.draw_signs(&painter, campaign, viewport, marks);
        painter.rect_stroke(rect, 0, (1.0, ui.palette().line), StrokeKind::Inside);
        report::rect(ui, "map", rect);
        let is_picked = self.cursor.is_some() && ui.pressed(Hotkey::PickProvince);
        MapResponse {
            rect,
            hovered,
            pointer: pointer.unwrap_or(rect.center()),
            clicked: hovered.filter(|_| response.clicked_by(PointerButton::Primary) || is_picked),
            right_clicked: hovered.filter(|_| response.secondary_clicked()),
            is_on_army: army.is_some(),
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
        for &(id, tint) in &marks.tints {
            ink.veil(&self.cells[id], tint);
        }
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

    /// Returns the places of the viewer's armies.
    fn draw_signs(
        &self,
        painter: &Painter,
        campaign: &View,
        viewport: Viewport,
        marks: &Marks,
    ) -> Vec<(ProvinceId, Rect)> {
        let (Some(summary), palette) = (&self.summary, painter.ctx().palette()) else {
            return Vec::new();
        };
        let signs = Signs {
            painter,
            palette,
            campaign,
            zoom: viewport.zoom,
        };
        let in_view = self.cells.within(viewport.visible().expand(20.0));
        let plots = in_view.map(|(id, cell)| Plot {
            id,
            summary: &summary[id],
            hub: viewport.to_window(cell.hub),
            width: cell.bounds.width() * viewport.zoom,
        });
        let plots: Vec<_> = plots.collect();
        for plot in &plots {
            let hub = Rect::from_pos(plot.hub).expand(4.0);
            report::rect(painter.ctx(), format_args!("province:{}", plot.id.0), hub);
        }
        let armies = signs.draw(&plots);
        for &(id, banner) in &armies {
            if marks.waiting.contains(&id) {
                painter.circle(
                    banner.right_top() + vec2(2.0, 1.0),
                    4.0,
                    palette.accent,
                    (1.5, INK),
                );
            }
            report::rect(painter.ctx(), format_args!("banner:{}", id.0), banner);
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
        armies
    }
}
