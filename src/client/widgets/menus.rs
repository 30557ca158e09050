//! Buttons that open a list to choose from. A long list can be searched.

use std::fmt::{Debug, Display};
use std::ops::Range;

use bevy_egui::egui::{
    Button, Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, Shape, Stroke, Ui, vec2,
};
use strum::{EnumMessage, VariantArray};

use super::Widgets;
use super::form::{Form, ROW_HEIGHT};
use crate::client::look::Look;
use crate::client::shell::report::Named;
use crate::text::Label;

const LONG_MENU_WIDTH: f32 = 330.0;
const LONG_MENU_HEIGHT: f32 = 300.0;
/// A shorter menu is quicker to read than to search.
const MIN_SEARCHED: usize = 13;

/// One line of a menu. Tests find it by its value: `option:Value`.
pub struct MenuItem<T> {
    pub value: T,
    pub label: String,
    /// Dim text on the right.
    pub note: String,
    pub help: String,
    /// Whether it is dimmed, as something that would not work. It can still be chosen.
    pub is_doubtful: bool,
}

impl<T> MenuItem<T> {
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

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> MenuItem<U> {
        MenuItem {
            value: change(self.value),
            label: self.label,
            note: self.note,
            help: self.help,
            is_doubtful: self.is_doubtful,
        }
    }
}

/// An enum of the rules, whose doc comments are the players' help.
pub trait RuleEnum: VariantArray + Label + EnumMessage + Copy + Debug {}

impl<T: VariantArray + Label + EnumMessage + Copy + Debug> RuleEnum for T {}

impl<T: RuleEnum> MenuItem<T> {
    /// Every variant, with its help.
    pub fn variants() -> Vec<Self> {
        let item = |variant: &T| {
            let help = variant.get_documentation().unwrap_or_default();
            Self::new(*variant, variant.label()).with_help(help.trim())
        };
        T::VARIANTS.iter().map(item).collect()
    }

    /// The same, after a line for none of them, which `unset` names.
    pub fn optional_variants(unset: &str) -> Vec<MenuItem<Option<T>>> {
        let set = Self::variants().into_iter().map(|item| item.map(Some));
        std::iter::once(MenuItem::new(None, unset))
            .chain(set)
            .collect()
    }
}

/// `items` is called only while its menu is open.
pub trait Menus: Form {
    /// A button as wide as there is room for, which shows `current`. Returns what is chosen.
    fn drop_down<T: Debug>(
        &mut self,
        name: impl Display,
        current: &str,
        items: impl FnOnce() -> Vec<MenuItem<T>>,
    ) -> Option<T> {
        let ui = self.ui();
        let face = Button::new(current).right_text("   ").truncate();
        let button = ui
            .add(face.min_size(vec2(ui.available_width(), ROW_HEIGHT)))
            .named(name);
        let tip = button.rect.right_center() + vec2(-14.0, 3.0);
        let arrow = vec![tip + vec2(-4.5, -5.5), tip + vec2(4.5, -5.5), tip];
        ui.painter()
            .add(Shape::convex_polygon(arrow, ui.palette().dim, Stroke::NONE));
        menu(&button, Some(current), items)
    }

    /// A drop-down of `width` points that sets a value. Returns whether it changed.
    fn select<T: PartialEq + Debug, S: Into<String>>(
        &mut self,
        name: impl Display,
        width: f32,
        current: &mut T,
        options: impl IntoIterator<Item = (T, S)>,
    ) -> bool {
        let items: Vec<_> = options
            .into_iter()
            .map(|(value, text)| MenuItem::new(value, text))
            .collect();
        let shown = items.iter().find(|item| item.value == *current);
        let shown = shown.map_or("Choose…", |item| &item.label).to_owned();
        let chosen = self.ui().allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
            ui.drop_down(name, &shown, || items)
        });
        let changed = chosen.inner.filter(|chosen| chosen != current);
        changed.map(|chosen| *current = chosen).is_some()
    }

    /// A row of a form that sets one of the rules' enums.
    fn pick<T: RuleEnum>(&mut self, name: &str, label: &str, current: &mut T) {
        let chosen = self.form_row(label, |ui| {
            ui.drop_down(name, &current.label(), MenuItem::variants)
        });
        *current = chosen.unwrap_or(*current);
    }

    /// The same for one that may be left to the game, which `unset` then names.
    fn pick_optional<T: RuleEnum>(
        &mut self,
        name: &str,
        label: &str,
        current: &mut Option<T>,
        unset: &str,
    ) {
        let shown = current.map_or_else(|| unset.to_owned(), |value| value.label());
        let items = || MenuItem::optional_variants(unset);
        *current = self
            .form_row(label, |ui| ui.drop_down(name, &shown, items))
            .unwrap_or(*current);
    }

    /// A plain button that offers things to add, make or send.
    fn offer<T: Debug>(
        &mut self,
        label: &str,
        items: impl FnOnce() -> Vec<MenuItem<T>>,
    ) -> Option<T> {
        menu(&self.ui().button(label), None, items)
    }

    /// A button that opens a panel, which stays until a click lands outside it.
    fn popover<R>(
        &mut self,
        label: &str,
        width: f32,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> Option<R> {
        let button = self.ui().button(label);
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.width(width).gap(4.0).show(|ui| {
            ui.set_width(width);
            content(ui)
        });
        shown.map(|shown| shown.inner)
    }
}

impl Menus for Ui {}

fn menu<T: Debug>(
    button: &Response,
    current: Option<&str>,
    items: impl FnOnce() -> Vec<MenuItem<T>>,
) -> Option<T> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let mut items = items();
        let is_long = items.len() >= MIN_SEARCHED;
        ui.set_width(if is_long {
            LONG_MENU_WIDTH
        } else {
            button.rect.width().max(210.0)
        });
        let is_entered = is_long && search(ui, button, &mut items);
        let first = (is_entered && !items.is_empty()).then_some(0);
        let chosen = list(ui, &items, current, is_long).or(first)?;
        ui.close();
        Some(items.swap_remove(chosen).value)
    });
    shown?.inner
}

/// Keeps the items that match what is typed. Returns whether Enter was pressed.
fn search<T>(ui: &mut Ui, button: &Response, items: &mut Vec<MenuItem<T>>) -> bool {
    let id = button.id.with("search");
    let kept = ui.data(|data| data.get_temp::<String>(id));
    let mut typed = kept.filter(|_| !button.clicked()).unwrap_or_default();
    let field = ui.text_field(&mut typed, "Type to search");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none_or(|focused| focused == button.id)) {
        field.request_focus();
    }
    let wanted = typed.to_lowercase();
    items.retain(|item| item.label.to_lowercase().contains(wanted.trim()));
    ui.data_mut(|data| data.insert_temp(id, typed));
    is_entered
}

/// Returns the place of the line that was clicked.
fn list<T: Debug>(
    ui: &mut Ui,
    items: &[MenuItem<T>],
    current: Option<&str>,
    is_long: bool,
) -> Option<usize> {
    if items.is_empty() {
        ui.caption("There is nothing to choose.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut chosen = None;
    let mut lines = |ui: &mut Ui, range: Range<usize>| {
        for (index, item) in items.iter().enumerate().take(range.end).skip(range.start) {
            let label = RichText::new(&item.label);
            let face = Button::new(if item.is_doubtful {
                label.weak()
            } else {
                label
            })
            .right_text(RichText::new(&item.note).small().weak())
            .selected(current == Some(item.label.as_str()))
            .min_size(vec2(ui.available_width(), ROW_HEIGHT))
            .truncate();
            let mut line = ui.add(face).named(format_args!("option:{:?}", item.value));
            if !item.help.is_empty() {
                line = line.on_hover_text(&item.help);
            }
            chosen = chosen.or(line.clicked().then_some(index));
        }
    };
    if is_long {
        let area = ScrollArea::vertical()
            .min_scrolled_height(LONG_MENU_HEIGHT)
            .max_height(LONG_MENU_HEIGHT);
        area.auto_shrink(false)
            .show_rows(ui, ROW_HEIGHT, items.len(), lines);
    } else {
        lines(ui, 0..items.len());
    }
    chosen
}
