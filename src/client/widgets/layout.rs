//! Larger parts that the modes share: footers, wide buttons, rows of lists and charts.

use bevy_egui::egui::{
    Button, Color32, Frame, Label, Margin, Painter, Panel, PanelState, Rect, Response, RichText,
    Sense, StrokeKind, Ui, Vec2, vec2,
};

use super::{Widgets, primary};
use crate::client::figure::Figure;
use crate::client::look::{Icon, Look};
use crate::client::shell::report::Named;

/// The height of an [`entry`].
pub const ENTRY_HEIGHT: f32 = 44.0;
const BIG_BUTTON_HEIGHT: f32 = 38.0;

/// The picture at the head of a row or a card: an icon, or a unit's figure.
pub trait Thumbnail {
    fn fill(&self, painter: &Painter, area: Rect, colour: Color32);
}

impl Thumbnail for Icon<'_> {
    fn fill(&self, painter: &Painter, area: Rect, colour: Color32) {
        // A solid icon looks larger than a figure of its size.
        self.paint(painter, area.scale_from_center(0.78), colour);
    }
}

impl Thumbnail for Figure {
    fn fill(&self, painter: &Painter, area: Rect, colour: Color32) {
        self.paint_in(painter, area, colour);
    }
}

/// Keeps `content` at the foot of a panel. Add it before the rest.
pub fn footer<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().inner_margin(Margin {
        top: 10,
        ..Margin::ZERO
    });
    let id = ui.id().with("footer");
    let last_height = PanelState::load(ui, id).map(|state| state.outer_rect.height());
    let panel = Panel::bottom(id)
        .frame(frame)
        .default_size(frame.total_margin().sum().y + BIG_BUTTON_HEIGHT)
        .resizable(false);
    let shown = panel.show_separator_line(false).show(ui, content);
    // A panel is given its height of the frame before, and clips what does not fit.
    if last_height.is_none_or(|last| (last - shown.response.rect.height()).abs() > 1.0) {
        ui.request_repaint();
    }
    shown.inner
}

/// A screen's main button, across a panel.
pub fn big_button(ui: &mut Ui, name: &str, label: &str, enabled: bool) -> bool {
    let size = vec2(ui.available_width(), BIG_BUTTON_HEIGHT);
    let button = ui.add_enabled_ui(enabled, |ui| {
        ui.add_sized(size, primary(ui, label)).named(name)
    });
    if button.inner.has_focus() {
        // A panel clips the usual ring, which lies outside the button.
        let (rect, ring) = (
            button.inner.rect.shrink(3.0),
            (2.0, ui.palette().background),
        );
        ui.painter().rect_stroke(rect, 4, ring, StrokeKind::Inside);
    }
    button.inner.clicked()
}

pub fn wide_button(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized(vec2(ui.available_width(), 28.0), Button::new(label))
}

/// A row of a list: a picture, a name, and a dim line under that.
pub fn entry(
    ui: &mut Ui,
    selected: bool,
    (picture, colour): (impl Thumbnail, Color32),
    name: &str,
    detail: &str,
) -> Response {
    let row = ui.list_row(selected, |ui| {
        ui.set_height(ENTRY_HEIGHT - 8.0);
        let (area, _) = ui.allocate_exact_size(Vec2::splat(ENTRY_HEIGHT - 8.0), Sense::hover());
        picture.fill(ui.painter(), area, colour);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(name).truncate());
            ui.add(Label::new(RichText::new(detail).small().weak()).truncate());
        });
    });
    if row.gained_focus() {
        row.scroll_to_me(None);
    }
    row
}

/// A chart that stays put, from zero up.
pub fn plot<'a>(ui: &Ui, id: &str, across: &str) -> egui_plot::Plot<'a> {
    egui_plot::Plot::new(id)
        .include_y(0.0)
        .x_axis_label(across)
        .x_grid_spacer(egui_plot::log_grid_spacer(5))
        .grid_color(ui.palette().line)
        .show_background(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}
