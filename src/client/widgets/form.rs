//! The rows and controls from which forms are made.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    Align, Button, CollapsingHeader, DragValue, Label, Layout, Response, RichText, TextWrapMode,
    Ui, Vec2, WidgetText, vec2,
};

use super::Widgets;
use crate::client::look::Look;
use crate::client::shell::report::Named;

pub(super) const ROW_HEIGHT: f32 = 28.0;
const LABEL_WIDTH: f32 = 92.0;

pub trait Form: Widgets {
    /// A dim label in a column of its own, and then a control that may fill the rest.
    fn form_row<R>(&mut self, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
        let row = self.ui().horizontal(|ui| {
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), layout, |ui| {
                ui.set_min_width(LABEL_WIDTH);
                ui.line(RichText::new(label).weak());
            });
            control(ui)
        });
        row.inner
    }

    /// A dim label of any length on the left, and a small control on the right.
    fn labelled<R>(&mut self, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
        self.row_from_right(|ui| {
            let result = control(ui);
            ui.rest(|ui| ui.line(RichText::new(label).weak()));
            result
        })
    }

    /// A row that fills from the right. End it with [`Self::rest`].
    fn row_from_right<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let ui = self.ui();
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), content)
            .inner
    }

    /// What is left of such a row, filled from the left.
    fn rest<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui()
            .with_layout(Layout::left_to_right(Align::Center), content)
            .inner
    }

    /// In a row that is already begun: `right` is laid out first, and `left` gets what remains.
    fn split(&mut self, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
        self.ui()
            .with_layout(Layout::right_to_left(Align::Center), |ui| {
                right(ui);
                ui.rest(left);
            });
    }

    /// Text that is cut short rather than wrapped.
    fn line(&mut self, text: impl Into<WidgetText>) -> Response {
        self.ui().add(Label::new(text).truncate())
    }

    /// A heading with room above it.
    fn part(&mut self, title: impl Into<String>) {
        self.ui().add_space(8.0);
        self.section(title);
    }

    /// A part that can be folded away.
    fn foldable(&mut self, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
        let ui = self.ui();
        let heading = RichText::new(title).heading().color(ui.palette().accent);
        CollapsingHeader::new(heading)
            .default_open(is_open)
            .show_unindented(ui, content);
    }

    /// A button small enough to sit in a row of a list.
    fn row_button(&mut self, text: &str, is_enabled: bool) -> Response {
        let button = self.ui().scope(|ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 2.0);
            ui.spacing_mut().interact_size.y = 22.0;
            let face = Button::new(RichText::new(text).size(13.0)).min_size(vec2(24.0, 22.0));
            ui.add_enabled(is_enabled, face.wrap_mode(TextWrapMode::Extend))
        });
        button.inner
    }

    /// A number to drag or type. A value that a file put out of range stays until it is touched.
    fn number<N: Numeric>(&mut self, value: &mut N, range: RangeInclusive<N>) -> Response {
        self.ui()
            .add_sized([40.0, ROW_HEIGHT], drag_value(value, range))
    }

    /// A labelled number, between buttons that step it.
    fn stepper<N: Numeric>(
        &mut self,
        label: &str,
        value: &mut N,
        range: RangeInclusive<N>,
    ) -> Response {
        let before = *value;
        let mut field = self.labelled(label, |ui| {
            let field = |ui: &mut Ui, value: &mut N| {
                ui.spacing_mut().button_padding.x = 4.0;
                ui.add_sized([56.0, 26.0], drag_value(value, range.clone()))
            };
            let [_, field, _] = between_steps(ui, value, &range, field);
            field
        });
        if *value != before {
            field.mark_changed();
        }
        field
    }

    /// The same for a number that is shown as `words`. Its buttons are `name:+1` and `name:-1`.
    fn worded_stepper<N: Numeric>(
        &mut self,
        name: impl Display,
        label: &str,
        value: &mut N,
        range: RangeInclusive<N>,
        words: impl Fn(N) -> String,
    ) {
        self.labelled(label, |ui| {
            let shown = |ui: &mut Ui, value: &mut N| {
                ui.add_sized([92.0, 22.0], Label::new(words(*value)).truncate())
            };
            let [more, _, less] = between_steps(ui, value, &range, shown);
            more.named(format_args!("{name}:+1"));
            less.named(format_args!("{name}:-1"));
        });
    }

    /// Labelled numbers, two to a line.
    fn number_grid<T>(
        &mut self,
        cells: impl IntoIterator<Item = T>,
        mut cell: impl FnMut(&mut Ui, T),
    ) {
        let mut cells = cells.into_iter().peekable();
        while cells.peek().is_some() {
            self.ui().columns(2, |columns| {
                for (ui, item) in columns.iter_mut().zip(cells.by_ref()) {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    ui.spacing_mut().button_padding.x = 4.0;
                    ui.row_from_right(|ui| cell(ui, item));
                }
            });
        }
    }

    /// One cell of a [`Self::number_grid`].
    fn grid_number<N: Numeric>(
        &mut self,
        label: &str,
        value: &mut N,
        range: RangeInclusive<N>,
    ) -> Response {
        let field = self.number(value, range);
        self.rest(|ui| ui.line(RichText::new(label).size(13.0).weak()));
        field
    }

    /// A checkbox for whether a set holds an item.
    fn member<T: Ord>(&mut self, set: &mut BTreeSet<T>, item: T, text: &str) -> Response {
        let mut is_held = set.contains(&item);
        let response = self.ui().checkbox(&mut is_held, text);
        _ = if is_held {
            set.insert(item)
        } else {
            set.remove(&item)
        };
        response
    }

    /// A row of chips that wraps.
    fn chips(&mut self, content: impl FnOnce(&mut Ui)) {
        self.ui().scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            ui.spacing_mut().interact_size.y = 0.0;
            let layout = Layout::left_to_right(Align::Min).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, content);
        });
    }

    /// A list whose entries are removed by a click. `describe` gives each one's name and help.
    fn removable<T>(&mut self, entries: &mut Vec<T>, describe: impl Fn(&T) -> (String, String)) {
        if entries.is_empty() {
            return;
        }
        let mut removed = None;
        self.chips(|ui| {
            for (index, entry) in entries.iter().enumerate() {
                let (name, help) = describe(entry);
                let chip =
                    Button::new(RichText::new(format!("{name}  ×")).small()).corner_radius(11);
                let chip = ui.add(chip.wrap_mode(TextWrapMode::Extend));
                if chip
                    .on_hover_text(format!("{help}\nClick to remove.").trim())
                    .clicked()
                {
                    removed = Some(index);
                }
            }
        });
        if let Some(index) = removed {
            entries.remove(index);
        }
    }
}

impl Form for Ui {}

fn drag_value<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    let span = range.end().to_f64() - range.start().to_f64();
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(if span > 30.0 { 0.25 } else { 0.05 })
}

/// From right to left: a plus button, `middle` and a minus button.
fn between_steps<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: &RangeInclusive<N>,
    middle: impl FnOnce(&mut Ui, &mut N) -> Response,
) -> [Response; 3] {
    ui.spacing_mut().item_spacing.x = 4.0;
    let step = |ui: &mut Ui, value: &mut N, sign: &str, by: f64| {
        let to = value.to_f64() + by;
        let is_allowed = (range.start().to_f64()..=range.end().to_f64()).contains(&to);
        let button = ui.row_button(sign, is_allowed);
        if button.clicked() {
            *value = N::from_f64(to);
        }
        button
    };
    [
        step(ui, value, "+", 1.0),
        middle(ui, value),
        step(ui, value, "−", -1.0),
    ]
}
