//! The pieces from which every screen is built.

mod dialogs;
mod form;
mod layout;
mod menus;
mod panels;
mod saves;
mod table;
mod viewport;

use std::fmt::{Debug, Display};

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Frame, Label, Layout, Margin, Rect, Response, RichText, Sense,
    Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetText, vec2,
};

use super::look::{Icon, Look};
pub use super::look::{bold, flat_camera, sans, serif};
use super::settings::Hotkey;
use super::shell::report::Named;
pub use dialogs::{ask, confirm, dialog, hand_over};
pub use form::Form;
pub use layout::{ENTRY_HEIGHT, Thumbnail, big_button, entry, footer, plot, wide_button};
pub use menus::{MenuItem, Menus, RuleEnum};
pub use panels::{
    GAP, card, centre, full_card, inset, left_panel, right_panel, scrolling, whole_window,
};
pub use saves::{SaveFile, SaveList, SaveSummary};
pub use table::{Column, Row, Sort, SortKey, Table};
pub use viewport::{Flat, Projection, ViewKeys, Viewport};

pub trait Widgets {
    fn ui(&mut self) -> &mut Ui;

    /// The name of the thing on show, in large serif type.
    fn title(&mut self, text: impl Into<String>) -> Response {
        self.ui().label(RichText::new(text).font(serif(26.0)))
    }

    /// A heading in the accent colour.
    fn section(&mut self, text: impl Into<String>) -> Response {
        let ui = self.ui();
        ui.label(RichText::new(text).heading().color(ui.palette().accent))
    }

    /// Small, dim text.
    fn caption(&mut self, text: impl Into<String>) -> Response {
        self.ui().label(RichText::new(text).small().weak())
    }

    /// The one button that a screen most wants pressed.
    fn primary_button(&mut self, text: impl Into<String>) -> Response {
        let ui = self.ui();
        ui.add(primary(ui, text))
    }

    /// A button that also answers to a key, and says so in its tooltip. Returns whether it fired.
    fn key_button(&mut self, text: &str, key: Hotkey, enabled: bool) -> bool {
        let ui = self.ui();
        let button = ui
            .add_enabled(enabled, Button::new(text))
            .named_for(key)
            .on_hover_text(ui.keys_of(key));
        enabled && (button.clicked() || ui.pressed(key))
    }

    /// A square button with an icon for its face and `help` for its tooltip.
    fn icon_button(&mut self, icon: Icon, help: &str) -> Response {
        let ui = self.ui();
        let response = ui.add(Button::new("").min_size(Vec2::splat(28.0)));
        let face = Rect::from_center_size(response.rect.center(), Vec2::splat(18.0));
        icon.paint(ui.painter(), face, ui.palette().text);

        response.on_hover_text(help)
    }

    /// A row of buttons of which one is lit. Returns whether the choice changed.
    ///
    /// Each button is named for its value: `name:Value`.
    fn choice<T: PartialEq + Debug, S: Into<String>>(
        &mut self,
        name: impl Display,
        current: &mut T,
        options: impl IntoIterator<Item = (T, S)>,
    ) -> bool {
        let mut changed = false;
        self.ui().horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for (value, text) in options {
                let lit = *current == value;
                let button = if lit {
                    primary(ui, text)
                } else {
                    Button::new(text.into())
                };
                if ui
                    .add(button.wrap_mode(bevy_egui::egui::TextWrapMode::Extend))
                    .named(format_args!("{name}:{value:?}"))
                    .clicked()
                    && !lit
                {
                    (*current, changed) = (value, true);
                }
            }
        });
        changed
    }

    /// A text field as wide as there is room for.
    fn text_field(&mut self, text: &mut String, hint: &str) -> Response {
        let ui = self.ui();
        let field = TextEdit::singleline(text)
            .hint_text(hint)
            .margin(Margin::symmetric(8, 5));
        ui.add(field.desired_width(ui.available_width()))
    }

    /// A dim label on the left and its value on the right.
    fn fact(&mut self, label: impl Into<String>, value: impl Into<WidgetText>) -> Response {
        let ui = self.ui();
        let size = vec2(ui.available_width(), 18.0);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.label(value);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(label).weak()).truncate());
            });
        });
        row.response
    }

    /// A rounded bar, filled to `share` of its width.
    fn meter(&mut self, size: Vec2, share: f32, colour: Color32) -> Response {
        let ui = self.ui();
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let radius = size.y / 2.0;
        ui.painter().rect_filled(rect, radius, ui.palette().raised);
        if share > 0.0 {
            let width = (size.x * share.min(1.0)).max(size.y);
            ui.painter()
                .rect_filled(rect.with_max_x(rect.left() + width), radius, colour);
        }
        response
    }

    /// A figure over its name.
    fn stat_tile(&mut self, width: f32, figure: impl ToString, name: &str) -> Response {
        let ui = self.ui();
        let (rect, response) = ui.allocate_exact_size(vec2(width, 48.0), Sense::hover());
        let (painter, palette) = (ui.painter(), ui.palette());
        painter.rect_filled(rect, 6, palette.raised);
        painter.text(
            rect.center() - vec2(0.0, 8.0),
            Align2::CENTER_CENTER,
            figure,
            bold(16.0),
            palette.text,
        );
        painter.text(
            rect.center() + vec2(0.0, 12.0),
            Align2::CENTER_CENTER,
            name,
            sans(11.5),
            palette.dim,
        );
        response
    }

    /// A word in a pill, for a status or a trait. It wraps with its row.
    fn chip(&mut self, text: impl Into<String>, colour: Color32) -> Response {
        let ui = self.ui();
        let palette = ui.palette();
        let words = ui
            .painter()
            .layout_no_wrap(text.into(), sans(12.0), palette.text);
        let (rect, response) =
            ui.allocate_exact_size(vec2(words.size().x + 20.0, 22.0), Sense::hover());
        ui.painter().rect_filled(rect, 11, palette.tinted(colour));
        ui.painter()
            .galley(rect.center() - words.size() / 2.0, words, palette.text);
        response
    }

    /// A full-width row that can be clicked or focused, with anything inside.
    fn list_row(&mut self, selected: bool, content: impl FnOnce(&mut Ui)) -> Response {
        let ui = self.ui();
        let palette = ui.palette();
        let builder = bevy_egui::egui::UiBuilder::new().sense(Sense::click());
        let row = ui.scope_builder(builder, |ui| {
            let response = ui.response();
            let fill = match (selected, response.hovered()) {
                (true, _) => palette.tinted(palette.accent),
                (false, true) => palette.raised,
                (false, false) => Color32::TRANSPARENT,
            };
            Frame::new()
                .fill(fill)
                .corner_radius(6)
                .inner_margin(Margin::symmetric(8, 4))
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.horizontal(content);
                });
        });
        focus_ring(ui, &row.response);
        row.response
            .on_hover_cursor(bevy_egui::egui::CursorIcon::PointingHand)
    }

    /// Whether one of the hotkey's keys was pressed. The press is used up.
    fn pressed(&mut self, key: Hotkey) -> bool {
        key.take_press(self.ui())
    }

    /// A hotkey's name and keys, for a tooltip: `Undo (Ctrl+Z)`.
    fn keys_of(&mut self, key: Hotkey) -> String {
        key.tooltip(self.ui())
    }
}

impl Widgets for Ui {
    fn ui(&mut self) -> &mut Ui {
        self
    }
}

/// The accent button, for when it needs a size or may be disabled.
pub fn primary<'a>(ui: &Ui, text: impl Into<String>) -> Button<'a> {
    let palette = ui.palette();
    if !ui.is_enabled() {
        return Button::new(text.into());
    }
    Button::new(RichText::new(text).color(palette.background)).fill(palette.accent)
}

/// Shows keyboard focus on something that is drawn by hand.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let ring = Stroke::new(2.0, ui.palette().accent);
        ui.painter()
            .rect_stroke(response.rect, 6, ring, StrokeKind::Inside);
    }
}
