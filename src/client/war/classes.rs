//! The Classes page: each class's rules at a glance, and the GM's own names and classes.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Button, Color32, Rect, Sense, Ui, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::fields::Fields;
use super::typing;
use crate::client::prelude::{Form, Icon, Look, Menus, Widgets, widgets};
use crate::client::widgets::sans;
use crate::war::{
    Class, ClassId, Classes, Command, Doctrine, Event, Group, Hours, Matchup, RULES, Tag, Term,
    WeatherPreference, unused_name,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassesPage {
    selected: ClassId,
}

impl ClassesPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        let class = war.classes.get(&self.selected);
        widgets::left_panel(ui, "classes", 400.0, |ui| {
            widgets::scrolling(ui, "classes", |ui| self.gallery(ui, &war.classes))
        });
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| {
                self.heading(ui, controller, class);
                let mut edited = Class::clone(class);
                widgets::scrolling(ui, "class", |ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    rules(ui, &war.classes, &mut edited);
                });
                if edited != **class {
                    controller.send(Command::EditClass(Arc::new(edited)));
                }
            });
        });
    }

    fn gallery(&mut self, ui: &mut Ui, classes: &Classes) {
        let palette = ui.palette();
        for &group in Group::ALL
            .iter()
            .filter(|&&group| classes.all().any(|class| class.group == group))
        {
            ui.section(group.label());
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                for class in classes.all().filter(|class| class.group == group) {
                    let (tile, response) = ui.allocate_exact_size(vec2(86.0, 60.0), Sense::click());
                    let (painter, chosen) = (
                        ui.painter().with_clip_rect(tile.intersect(ui.clip_rect())),
                        class.id == self.selected,
                    );
                    let fill = if chosen {
                        palette.tinted(palette.accent)
                    } else if response.hovered() {
                        palette.line
                    } else {
                        palette.raised
                    };
                    painter.rect_filled(tile, 6, fill);
                    let face =
                        Rect::from_center_size(tile.center() - vec2(0.0, 8.0), Vec2::splat(34.0));
                    Icon(&class.icon).paint(
                        &painter,
                        face,
                        if chosen { palette.accent } else { palette.text },
                    );
                    painter.text(
                        tile.center_bottom() - vec2(0.0, 3.0),
                        Align2::CENTER_BOTTOM,
                        classes.name(&class.id),
                        sans(10.5),
                        palette.text,
                    );
                    widgets::focus_ring(ui, &response);
                    if response.clicked() {
                        self.selected = class.id.clone();
                    }
                }
            });
        }
    }

    fn heading(&mut self, ui: &mut Ui, controller: &mut Controller, class: &Class) {
        let war = controller.war();
        let name = war.classes.name(&class.id);
        ui.horizontal(|ui| {
            Icon(&class.icon).show(ui, 68.0, ui.palette().accent);
            ui.vertical(|ui| {
                ui.row_from_right(|ui| {
                    if class.like.is_some() && ui.icon_button(Icon("trash-can"), "Delete this class").clicked() {
                        controller.send(Command::DeleteClass(class.id.clone()));
                    }
                    if ui.button("Make a class like this").clicked() {
                        let name = unused_name(&format!("New {name}"), |name| war.classes.parse(name).is_ok());
                        let added = controller.send(Command::AddClass { name, like: class.id.clone() });
                        self.selected = match added.as_deref() {
                            Some([Event::ClassAdded(id)]) => id.clone(),
                            _ => ClassId::default(),
                        };
                        typing::focus(ui, self.selected.as_str());
                    }
                    if let Some(name) = ui.committed(class.id.as_str(), name, "Name", 1) {
                        controller.send(Command::RenameClass { class: class.id.clone(), name });
                    }
                });
                ui.caption(match &class.like {
                    Some(like) => format!("Your own class. Other classes' rules, and Fantasy War Sim, take it for {}.", war.classes.name(like)),
                    None => format!("Type over the name to rename it. Files still call it {}.", class.id.as_str()),
                });
            });
        });
    }
}

/// Only a GM's class can be changed.
fn rules(ui: &mut Ui, classes: &Classes, class: &mut Class) {
    let (palette, own) = (ui.palette(), class.like.is_some());
    if own {
        basics(ui, class);
    } else {
        let ceiling = class.ceiling.map_or("no ceiling".into(), |ceiling| {
            format!("a ceiling of {ceiling} Total dice")
        });
        ui.label(format!("Rolls {}s, with {ceiling}.", class.die));
    }
    ui.part("Matchups");
    let enemies: Vec<_> = classes
        .all()
        .map(|enemy| (enemy.id.clone(), classes.name(&enemy.id).to_owned()))
        .collect();
    for &matchup in Matchup::ALL {
        let name = |id: &ClassId| {
            if id.is_wildcard() {
                "Everyone".into()
            } else {
                classes.name(id).to_owned()
            }
        };
        let mut listed = class.matchups.get(&matchup).cloned().unwrap_or_default();
        let colour = if matchup.dice() > 0 {
            palette.good
        } else {
            palette.bad
        };
        if chips(
            ui,
            &format!("{matchup} {:+}", matchup.dice()),
            colour,
            &mut listed,
            name,
            own.then_some(&enemies),
        ) {
            class.matchups.insert(matchup, listed);
        }
    }
    let doctrines: Vec<_> = Doctrine::ALL
        .iter()
        .map(|&doctrine| (doctrine, doctrine.to_string()))
        .collect();
    chips(
        ui,
        "Doctrines -3",
        palette.bad,
        &mut class.deadly_doctrines,
        Doctrine::to_string,
        own.then_some(&doctrines),
    );

    ui.part("Weather");
    let preferences = [
        WeatherPreference(None, Hours::Day),
        WeatherPreference(None, Hours::Dark),
    ]
    .into_iter()
    .chain(
        Tag::ALL
            .iter()
            .map(|&tag| WeatherPreference(Some(tag), Hours::Always)),
    );
    let preferences: Vec<_> = preferences
        .map(|preference| (preference, preference.to_string()))
        .collect();
    chips(
        ui,
        "Prefers",
        palette.good,
        &mut class.preferred,
        WeatherPreference::to_string,
        own.then_some(&preferences),
    );
    chips(
        ui,
        "Dislikes",
        palette.bad,
        &mut class.undesired,
        WeatherPreference::to_string,
        own.then_some(&preferences),
    );
    let mut elements: Vec<_> = class
        .marks
        .keys()
        .map(|&element| format!("{element} {:+}", class.element_score(element)))
        .collect();
    chips(
        ui,
        "Elements",
        palette.magic,
        &mut elements,
        String::clone,
        None,
    );

    if !class.specials.is_empty() || !class.gifts.is_empty() {
        ui.part("Special rules");
    }
    for rule in class
        .gifts
        .iter()
        .map(|ability| ability.describe(classes))
        .chain(
            class
                .specials
                .iter()
                .map(|special| special.describe(classes)),
        )
    {
        ui.label(rule);
    }
    if !class.on_the_map.is_empty() {
        ui.part("On the map");
        ui.label(&class.on_the_map);
        ui.caption("This needs your map, so it is yours to apply.");
    }
}

fn basics(ui: &mut Ui, class: &mut Class) {
    ui.horizontal_wrapped(|ui| {
        for other in &RULES.classes {
            if ui.icon_button(Icon(&other.icon), "Use this icon").clicked() {
                class.icon.clone_from(&other.icon);
            }
        }
    });
    ui.terms(&mut class.die);
    let mut ceiling = class.ceiling.unwrap_or(0);
    ui.stepper(
        "Ceiling in Total dice, or 0 for none",
        &mut ceiling,
        0..=999,
    );
    class.ceiling = Some(ceiling).filter(|&ceiling| ceiling > 0);
}

/// A titled row of chips. With `options` it can be added to, and a click removes a chip.
fn chips<T: Clone + PartialEq + std::fmt::Debug>(
    ui: &mut Ui,
    title: &str,
    colour: Color32,
    items: &mut Vec<T>,
    name: impl Fn(&T) -> String,
    options: Option<&Vec<(T, String)>>,
) -> bool {
    let before = items.len();
    ui.horizontal_wrapped(|ui| {
        let (title_area, _) = ui.allocate_exact_size(vec2(104.0, 22.0), Sense::hover());
        ui.painter().text(
            title_area.left_center(),
            Align2::LEFT_CENTER,
            title,
            sans(14.0),
            ui.palette().dim,
        );
        let Some(options) = options else {
            if items.is_empty() {
                ui.caption("none");
            }
            items
                .iter()
                .for_each(|item| _ = ui.chip(name(item), colour));
            return;
        };
        items.retain(|item| {
            !ui.add(Button::new(format!("{} ×", name(item))).fill(ui.palette().tinted(colour)))
                .clicked()
        });
        let unused = options
            .iter()
            .filter(|(item, _)| !items.contains(item))
            .map(|(item, name)| (Some(item.clone()), name.as_str()));
        let mut picked = None;
        ui.select(
            "add",
            80.0,
            &mut picked,
            [(None, "Add")].into_iter().chain(unused),
        );
        items.extend(picked);
    });
    items.len() != before
}
