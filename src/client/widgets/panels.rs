//! The frame that screens share: rounded panels with a gap between them.

use bevy_egui::egui::{
    self, AsIdSalt, CentralPanel, Frame, LayerId, Margin, Panel, ScrollArea, Ui, UiBuilder,
};

use crate::client::look::Look;

/// Between panels, and between a panel and the edge of the window.
pub const GAP: i8 = 14;

pub fn whole_window(context: &egui::Context) -> Ui {
    let builder = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(context.viewport_rect());
    Ui::new(context.clone(), "window".into(), builder)
}

/// The rounded ground of a panel.
pub fn card(context: &egui::Context) -> Frame {
    Frame::new()
        .fill(context.palette().panel)
        .corner_radius(10)
        .inner_margin(16)
}

/// A lighter box inside a panel.
pub fn inset(context: &egui::Context) -> Frame {
    Frame::new()
        .fill(context.palette().raised)
        .corner_radius(8)
        .inner_margin(10)
}

/// A card of `width` points down the left of `ui`.
pub fn left_panel<R>(ui: &mut Ui, id: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    side(
        ui,
        Panel::left(id.to_owned()),
        Margin {
            right: 0,
            ..Margin::same(GAP)
        },
        width,
        content,
    )
}

pub fn right_panel<R>(ui: &mut Ui, id: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    side(
        ui,
        Panel::right(id.to_owned()),
        Margin {
            left: 0,
            ..Margin::same(GAP)
        },
        width,
        content,
    )
}

/// What the side panels leave, with no ground of its own. Add it after them.
pub fn centre<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::no_frame()
        .frame(Frame::new().inner_margin(GAP))
        .show(ui, content)
        .inner
}

/// A card that takes all the room that is left.
pub fn full_card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = card(ui).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        content(ui)
    });
    shown.inner
}

/// The rest of a panel, which scrolls, with its content clear of the bar.
pub fn scrolling<R>(ui: &mut Ui, id: impl AsIdSalt, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().inner_margin(Margin {
        right: 6,
        ..Margin::ZERO
    });
    let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    area.show(ui, |ui| frame.show(ui, content).inner).inner
}

fn side<R>(
    ui: &mut Ui,
    panel: Panel,
    gaps: Margin,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let panel = panel
        .exact_size(width + f32::from(GAP))
        .resizable(false)
        .show_separator_line(false);
    panel
        .frame(card(ui).outer_margin(gaps))
        .show(ui, content)
        .inner
}
