//! The rows, lists and menus that the editor's forms are made of.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, Align, Button, DragValue, Layout, Popup, PopupCloseBehavior, Response, RichText,
    ScrollArea, Ui, emath::Numeric, vec2,
};
use strum::{EnumMessage, VariantArray};

use crate::client::battle::card;
use crate::client::prelude::*;
use crate::text::Label;

const LABEL_WIDTH: f32 = 92.0;
const ROW_HEIGHT: f32 = 28.0;
const MENU_WIDTH: f32 = 330.0;
const MENU_HEIGHT: f32 = 300.0;
/// A shorter menu is quicker to read than to search.
const MIN_SEARCHED: usize = 13;

/// A dim label with its control beside it.
pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let line = ui.horizontal(|ui| {
        let layout = Layout::left_to_right(Align::Center);
        ui.allocate_ui_with_layout(vec2(LABEL_WIDTH, ROW_HEIGHT), layout, |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(egui::Label::new(RichText::new(label).weak()).truncate());
        });
        control(ui)
    });
    line.inner
}

/// A number to drag or type. A value that a file put out of range stays until it is touched.
pub fn number<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let span = range.end().to_f64() - range.start().to_f64();
    let field = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false);
    let response = ui.add_sized(
        [40.0, 28.0],
        field.speed(if span > 30.0 { 0.25 } else { 0.05 }),
    );
    report::rect(ui, name, response.rect);
    response
}

/// Labelled numbers, two to a line.
pub fn number_grid<T>(
    ui: &mut Ui,
    cells: impl IntoIterator<Item = T>,
    mut cell: impl FnMut(&mut Ui, T),
) {
    let mut cells = cells.into_iter().peekable();
    while cells.peek().is_some() {
        ui.columns(2, |columns| {
            for (ui, item) in columns.iter_mut().zip(cells.by_ref()) {
                let size = vec2(ui.available_width(), ROW_HEIGHT);
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 4.0;
                ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                    cell(ui, item)
                });
            }
        });
    }
}

/// One cell of a [`number_grid`].
pub fn grid_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let response = number(ui, label, value, range);
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(label).size(13.0).weak()).truncate());
    });
    response
}

/// One line of a menu.
pub struct Choice<T> {
    pub value: T,
    pub label: String,
    /// Dim text on the right.
    pub note: String,
    pub help: String,
    /// Whether it is dimmed, as something that would not work. It can still be chosen.
    pub is_doubtful: bool,
}

impl<T> Choice<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self {
            value,
            label: label.into(),
            note: String::new(),
            help: String::new(),
            is_doubtful: false,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: help.into(),
            ..self
        }
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Choice<U> {
        let Self {
            value,
            label,
            note,
            help,
            is_doubtful,
        } = self;
        Choice {
            value: change(value),
            label,
            note,
            help,
            is_doubtful,
        }
    }
}

/// Every variant of a rule's enum, with its help.
pub fn variants<T: VariantArray + Label + EnumMessage + Copy>() -> Vec<Choice<T>> {
    let choice =
        |variant: &T| Choice::new(*variant, variant.label()).with_help(card::help(variant));
    T::VARIANTS.iter().map(choice).collect()
}

/// A row that sets a rule's enum.
pub fn pick<T: VariantArray + Label + EnumMessage + Copy + Debug>(
    ui: &mut Ui,
    label: &str,
    current: &mut T,
) {
    let chosen = row(ui, label, |ui| {
        drop_down(ui, label, &current.label(), variants)
    });
    *current = chosen.unwrap_or(*current);
}

/// The same for one that may be left to the game, which `unset` then names.
pub fn pick_optional<T>(ui: &mut Ui, label: &str, current: &mut Option<T>, unset: &str)
where
    T: VariantArray + Label + EnumMessage + Copy + Debug,
{
    let shown = current.map_or_else(|| unset.to_owned(), |value| value.label());
    let choices = || {
        let set = variants().into_iter().map(|choice| choice.map(Some));
        std::iter::once(Choice::new(None, unset))
            .chain(set)
            .collect()
    };
    *current = row(ui, label, |ui| drop_down(ui, label, &shown, choices)).unwrap_or(*current);
}

/// A button as wide as there is room for, which shows `current` and opens a menu.
pub fn drop_down<T: Debug>(
    ui: &mut Ui,
    name: &str,
    current: &str,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    let face = Button::new(current).right_text("   ").truncate();
    let button = ui.add(face.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    let tip = button.rect.right_center() + vec2(-14.0, 3.0);
    let arrow = vec![tip + vec2(-4.5, -5.5), tip + vec2(4.5, -5.5), tip];
    ui.painter().add(egui::Shape::convex_polygon(
        arrow,
        ui.palette().dim,
        egui::Stroke::NONE,
    ));
    report::rect(ui, name, button.rect);
    menu(&button, choices)
}

/// A small button that opens a menu of things to add.
pub fn adder<T: Debug>(
    ui: &mut Ui,
    label: &str,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    menu(&ui.button(label), choices)
}

fn menu<T: Debug>(button: &Response, choices: impl FnOnce() -> Vec<Choice<T>>) -> Option<T> {
    let search_id = button.id.with("search");
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let mut choices = choices();
        let is_long = choices.len() >= MIN_SEARCHED;
        ui.set_width(if is_long {
            MENU_WIDTH
        } else {
            button.rect.width().max(210.0)
        });
        let mut is_entered = false;
        if is_long {
            let kept = ui.data(|data| data.get_temp::<String>(search_id));
            let mut search = kept.filter(|_| !button.clicked()).unwrap_or_default();
            let field = ui.text_field(&mut search, "Type to search");
            is_entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if ui.memory(|memory| memory.focused().is_none_or(|focused| focused == button.id)) {
                field.request_focus();
            }
            let wanted = search.to_lowercase();
            choices.retain(|choice| choice.label.to_lowercase().contains(wanted.trim()));
            ui.data_mut(|data| data.insert_temp(search_id, search));
        }
        let first = (is_entered && !choices.is_empty()).then_some(0);
        let chosen = list(ui, &choices, is_long).or(first)?;
        ui.close();
        Some(choices.swap_remove(chosen).value)
    });
    shown?.inner
}

fn list<T: Debug>(ui: &mut Ui, choices: &[Choice<T>], is_long: bool) -> Option<usize> {
    if choices.is_empty() {
        ui.caption("There is nothing to choose.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut chosen = None;
    let mut lines = |ui: &mut Ui, range: std::ops::Range<usize>| {
        for (index, choice) in choices.iter().enumerate().take(range.end).skip(range.start) {
            let label = RichText::new(&choice.label);
            let face = Button::new(if choice.is_doubtful {
                label.weak()
            } else {
                label
            })
            .right_text(RichText::new(&choice.note).small().weak())
            .truncate();
            let mut line = ui
                .add(face.min_size(vec2(ui.available_width(), ROW_HEIGHT)))
                .named(format_args!("option:{:?}", choice.value));
            if !choice.help.is_empty() {
                line = line.on_hover_text(&choice.help);
            }
            chosen = chosen.or(line.clicked().then_some(index));
        }
    };
    if is_long {
        let area = ScrollArea::vertical()
            .min_scrolled_height(MENU_HEIGHT)
            .max_height(MENU_HEIGHT);
        area.auto_shrink(false)
            .show_rows(ui, ROW_HEIGHT, choices.len(), lines);
    } else {
        lines(ui, 0..choices.len());
    }
    chosen
}

/// A list whose entries are removed by a click. `describe` gives each one's name and help.
pub fn removable<T>(ui: &mut Ui, entries: &mut Vec<T>, describe: impl Fn(&T) -> (String, String)) {
    if entries.is_empty() {
        return;
    }
    let mut removed = None;
    card::chips(ui, |ui| {
        for (index, entry) in entries.iter().enumerate() {
            let (name, help) = describe(entry);
            let chip = Button::new(RichText::new(format!("{name}  ×")).small()).corner_radius(11);
            let chip = ui.add(chip.wrap_mode(egui::TextWrapMode::Extend));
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

/// A part of a form that can be folded away.
pub fn fold(ui: &mut Ui, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
    let heading = RichText::new(title).heading().color(ui.palette().accent);
    let header = egui::CollapsingHeader::new(heading).default_open(is_open);
    header.show_unindented(ui, content);
}
