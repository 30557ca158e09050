//! The small controls that the war table's pages share.

use std::hash::Hash;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    self, Align, Button, Color32, ComboBox, DragValue, Label, Layout, Popup, PopupCloseBehavior,
    Response, RichText, ScrollArea, Ui, WidgetText, vec2,
};

use super::typing;
use crate::client::prelude::{Icon, Look, Palette, Widgets, widgets};
use crate::client::widgets::{bold, serif};
use crate::war::{Army, ClassId, Classes, LineSource, PoolLine, Relation, Role, Term, War};

pub fn colour_of(palette: &Palette, role: Role) -> Color32 {
    palette.sides[role as usize]
}

pub fn relation_colour(palette: &Palette, relation: Relation) -> Color32 {
    match relation {
        Relation::Ally => palette.good,
        Relation::Neutral => palette.dim,
        Relation::Enemy => palette.bad,
    }
}

pub trait Fields: Widgets {
    /// A row that fills from the right. End it with [`Self::rest`].
    fn row_from_right<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let ui = self.ui();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 28.0),
            Layout::right_to_left(Align::Center),
            content,
        )
        .inner
    }

    /// What is left of such a row, filled from the left.
    fn rest<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui()
            .with_layout(Layout::left_to_right(Align::Center), content)
            .inner
    }

    /// Text that is cut short rather than wrapped.
    fn line(&mut self, text: impl Into<WidgetText>) -> Response {
        self.ui().add(Label::new(text).truncate())
    }

    /// A name on the left, and a control on the right.
    fn labelled<R>(&mut self, name: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
        self.row_from_right(|ui| {
            let result = control(ui);
            ui.rest(|ui| ui.line(RichText::new(name).weak()));
            result
        })
    }

    /// A heading with room above it.
    fn part(&mut self, title: impl Into<String>) {
        self.ui().add_space(8.0);
        self.section(title);
    }

    /// A page of a panel, which scrolls.
    fn scrolling<R>(
        &mut self,
        id: impl Hash + std::fmt::Debug,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let clear_of_the_bar = egui::Frame::new().inner_margin(egui::Margin {
            right: 6,
            ..Default::default()
        });
        let area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
        area.show(self.ui(), |ui| clear_of_the_bar.show(ui, content).inner)
            .inner
    }

    /// A card that takes all the room that is left.
    fn full_card<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let ui = self.ui();
        let card = widgets::card(ui).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            content(ui)
        });
        card.inner
    }

    /// Along the bottom of a panel. Add it before what goes above it.
    fn footer<R>(&mut self, id: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 10,
            ..Default::default()
        });
        egui::Panel::bottom(id.to_owned())
            .frame(frame)
            .show_separator_line(false)
            .resizable(false)
            .show(self.ui(), content)
            .inner
    }

    /// A number to drag or type, between buttons that step it.
    fn number<N: Numeric>(
        &mut self,
        name: &str,
        value: &mut N,
        range: RangeInclusive<N>,
    ) -> Response {
        let before = value.to_f64();
        let (low, high) = (range.start().to_f64(), range.end().to_f64());
        let mut field = self.labelled(name, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let step = |ui: &mut Ui, value: &mut N, sign: &str, to: f64| {
                let button = ui.add_enabled(
                    (low..=high).contains(&to),
                    Button::new(sign).min_size(vec2(26.0, 26.0)),
                );

                if button.clicked() {
                    *value = N::from_f64(to);
                }
            };
            step(ui, value, "+", before + 1.0);
            let field = DragValue::new(value)
                .range(range)
                .clamp_existing_to_range(false)
                .speed(0.2);
            let field = ui.add_sized([56.0, 26.0], field);
            step(ui, value, "−", before - 1.0);
            field
        });
        if value.to_f64() != before {
            field.mark_changed();
        }
        field
    }

    fn terms<T: Term + std::fmt::Debug>(&mut self, current: &mut T) -> bool {
        self.choice(
            "term",
            current,
            T::ALL.iter().map(|&term| (term, term.label())),
        )
    }

    fn menu<T: PartialEq, S: Into<String>>(
        &mut self,
        id: impl Hash + std::fmt::Debug,
        width: f32,
        current: &mut T,
        options: impl IntoIterator<Item = (T, S)>,
    ) -> bool {
        let options: Vec<(T, String)> = options
            .into_iter()
            .map(|(value, text)| (value, text.into()))
            .collect();
        let shown = options
            .iter()
            .find(|(value, _)| value == current)
            .map_or("Choose…", |(_, text)| text)
            .to_owned();
        let list = ComboBox::from_id_salt(id)
            .width(width)
            .selected_text(shown)
            .show_ui(self.ui(), |ui| {
                options.into_iter().fold(false, |changed, (value, text)| {
                    ui.selectable_value(current, value, text).changed() || changed
                })
            });
        list.inner.unwrap_or(false)
    }

    fn term_menu<T: Term>(
        &mut self,
        id: impl Hash + std::fmt::Debug,
        width: f32,
        current: &mut T,
    ) -> bool {
        self.menu(
            id,
            width,
            current,
            T::ALL.iter().map(|&term| (term, term.label())),
        )
    }

    /// A checkbox for whether a set holds an item.
    fn member<T: Ord>(
        &mut self,
        set: &mut std::collections::BTreeSet<T>,
        item: T,
        text: &str,
    ) -> Response {
        let mut held = set.contains(&item);
        let response = self.ui().checkbox(&mut held, text);
        _ = if held {
            set.insert(item)
        } else {
            set.remove(&item)
        };
        response
    }

    /// A text field whose new value is returned once, when the GM leaves it or presses Enter.
    fn committed(
        &mut self,
        id: impl std::fmt::Debug,
        current: &str,
        hint: &str,
        rows: usize,
    ) -> Option<String> {
        typing::field(self.ui(), id, current, hint, rows)
    }

    /// A button that opens a panel, which stays until a click lands outside it.
    fn popover<R>(
        &mut self,
        text: &str,
        width: f32,
        content: impl FnOnce(&mut Ui) -> R,
    ) -> Option<R> {
        let button = self.ui().button(text);
        let popup = Popup::from_toggle_button_response(&button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.width(width).gap(4.0).show(|ui| {
            ui.set_width(width);
            content(ui)
        });
        shown.map(|shown| shown.inner)
    }

    /// A button that opens a searchable list of the saved armies that pass `allowed`.
    fn army_picker(
        &mut self,
        text: &str,
        war: &War,
        allowed: impl Fn(&Army) -> bool,
    ) -> Option<Army> {
        let picked = self.popover(text, 330.0, |ui| {
            let id = egui::Id::new("army search");
            let mut query: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            ui.text_field(&mut query, "Search by name, class or faction");
            let found: Vec<_> = war
                .search(&query)
                .filter(|(_, army)| allowed(army))
                .collect();
            ui.data_mut(|data| data.insert_temp(id, query));
            if found.is_empty() {
                ui.caption("No saved army fits. Make or import some on the Armies page.");
            }
            let mut picked = None;
            let height = (found.len() as f32 * 42.0).min(300.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show_rows(ui, 36.0, found.len(), |ui, rows| {
                    for &(_, army) in &found[rows] {
                        if ui.army_row(war, army, false).clicked() {
                            picked = Some(army.clone());
                            ui.close();
                        }
                    }
                });
            picked
        });
        picked.flatten()
    }

    /// 36 points high.
    fn army_row(&mut self, war: &War, army: &Army, selected: bool) -> Response {
        self.list_row(selected, |ui| {
            ui.row_from_right(|ui| {
                ui.caption(format!("{} / {}", army.size, army.str));
                ui.rest(|ui| {
                    ui.emblem(war, army, 24.0);
                    ui.line(&army.name);
                });
            });
        })
    }

    /// The icon of an army's class, in the colour of its allegiance.
    fn emblem(&mut self, war: &War, army: &Army, size: f32) -> Response {
        let ui = self.ui();
        let colour = relation_colour(&ui.palette(), war.relation(army));
        Icon(&war.classes.get(&army.class).icon).show(ui, size, colour)
    }

    fn class_menu(
        &mut self,
        id: impl Hash + std::fmt::Debug,
        width: f32,
        classes: &Classes,
        current: &mut ClassId,
    ) -> bool {
        let before = current.clone();
        ComboBox::from_id_salt(id)
            .width(width)
            .truncate()
            .selected_text(classes.name(current))
            .show_ui(self.ui(), |ui| {
                ui.set_min_width(200.0);
                for class in classes.all() {
                    ui.horizontal(|ui| {
                        Icon(&class.icon).show(ui, 22.0, ui.palette().dim);
                        ui.selectable_value(current, class.id.clone(), classes.name(&class.id));
                    });
                }
            });
        *current != before
    }

    /// Quality, and whatever the GM should be warned of.
    fn status_chips(&mut self, war: &War, army: &Army) {
        let ui = self.ui();
        let palette = ui.palette();
        if army.is_defeated() {
            ui.chip("Defeated", palette.bad);
        }
        if let Some(quality) = army.quality() {
            ui.chip(&quality.name, palette.accent);
            if let Some(strain) = &quality.strain {
                ui.chip(format!("Strain: {strain}"), palette.magic)
                    .on_hover_text("An army this fine is hard to supply. It changes no dice.");
            }
        }
        if let Some(ceiling) = war
            .classes
            .get(&army.class)
            .ceiling
            .filter(|&ceiling| army.total_dice() > ceiling)
        {
            ui.chip("Over its ceiling", palette.bad)
                .on_hover_text(format!(
                    "Its class brings at most {ceiling} Total dice to a round."
                ));
        }
    }

    /// The lines of a pool, each with its dice.
    fn breakdown(&mut self, lines: &[PoolLine]) {
        let ui = self.ui();
        let palette = ui.palette();
        for line in lines {
            let (text, colour) = match line.dice {
                0 => (String::new(), palette.text),
                dice if matches!(line.source, LineSource::Base | LineSource::Cap) => {
                    (format!("{dice:+}"), palette.text)
                }
                dice => (
                    format!("{dice:+}"),
                    if dice > 0 { palette.good } else { palette.bad },
                ),
            };
            if text.is_empty() {
                ui.label(RichText::new(&line.label).weak().italics());
            } else {
                ui.fact(
                    &line.label,
                    RichText::new(text).font(bold(14.0)).color(colour),
                )
                .on_hover_text(line.source.label());
            }
        }
    }

    /// An icon and two lines in the middle of an empty panel.
    fn nothing_here(&mut self, icon: Icon, title: &str, advice: &str) {
        let ui = self.ui();
        ui.add_space((ui.available_height() / 2.0 - 130.0).max(0.0));
        ui.vertical_centered(|ui| {
            icon.show(
                ui,
                84.0,
                ui.palette().line.lerp_to_gamma(ui.palette().dim, 0.3),
            );
            ui.label(RichText::new(title).font(serif(22.0)));
            ui.label(RichText::new(advice).weak());
        });
    }
}

impl Fields for Ui {}
