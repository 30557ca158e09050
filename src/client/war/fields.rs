//! The controls for terms, armies and dice that the war table's pages share.

use std::fmt::Debug;
use std::hash::Hash;

use bevy_egui::egui::{self, Color32, ComboBox, Response, RichText, ScrollArea, Ui};

use super::typing;
use crate::client::prelude::{Form, Icon, Look, Menus, Palette, Widgets};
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

pub trait Fields: Menus {
    fn terms<T: Term + Debug>(&mut self, current: &mut T) -> bool {
        self.choice(
            "term",
            current,
            T::ALL.iter().map(|&term| (term, term.label())),
        )
    }

    fn term_menu<T: Term + Debug>(&mut self, name: &str, width: f32, current: &mut T) -> bool {
        self.select(
            name,
            width,
            current,
            T::ALL.iter().map(|&term| (term, term.label())),
        )
    }

    /// A text field whose new value is returned once, when the GM leaves it or presses Enter.
    fn committed(
        &mut self,
        id: impl Debug,
        current: &str,
        hint: &str,
        rows: usize,
    ) -> Option<String> {
        typing::field(self.ui(), id, current, hint, rows)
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
        id: impl Hash + Debug,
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
