//! The War Room: how the war stands, the four meters, and the calendar.

use bevy_egui::egui::{self, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::controller::{Controller, Memo, Page};
use super::fields::Fields;
use super::weather::{self, Scenery};
use crate::client::prelude::{Form, Icon, Look, Widgets, widgets};
use crate::client::widgets::serif;
use crate::war::gm::Meter;
use crate::war::overview::{ArmyResults, Outlook, Overview};
use crate::war::{Command, Relation, Term, War};

#[derive(Default)]
pub struct OverviewPage {
    overview: Memo<u64, Overview>,
}

impl OverviewPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        let war = controller.war();
        let overview = self
            .overview
            .get(controller.version(), || Overview::of(&war));
        widgets::left_panel(ui, "meters", 290.0, |ui| {
            outlook(ui, overview);
            widgets::scrolling(ui, "meters", |ui| meters(ui, controller));
        });
        widgets::right_panel(ui, "calendar", 290.0, |ui| calendar(ui, controller));
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| {
                ui.section("Allied armies");
                if overview.allies.is_empty() {
                    return ui.nothing_here(
                        Icon("tattered-banner"),
                        "No allies yet",
                        "Mark a faction as an ally, and its armies appear here.",
                    );
                }
                ScrollArea::vertical().auto_shrink(false).show_rows(
                    ui,
                    ALLY_HEIGHT + 8.0,
                    overview.allies.len(),
                    |ui, rows| {
                        overview.allies[rows]
                            .iter()
                            .for_each(|results| ally(ui, controller, &war, results));
                    },
                );
            });
        });
    }
}

const ALLY_HEIGHT: f32 = 74.0;

fn outlook(ui: &mut Ui, overview: &Overview) {
    let palette = ui.palette();
    let (icon, colour) = match overview.outlook() {
        Outlook::Winning => (Icon("laurel-crown"), palette.good),
        Outlook::Contested => (Icon("crossed-swords"), palette.accent),
        Outlook::Losing => (Icon("tattered-banner"), palette.bad),
    };
    ui.horizontal(|ui| {
        icon.show(ui, 52.0, colour);
        ui.vertical(|ui| {
            ui.title(overview.outlook().label());
            ui.caption("By the share of armies defeated");
        });
    });
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        for (relation, name) in [
            (Relation::Ally, "Allies"),
            (Relation::Neutral, "Neutrals"),
            (Relation::Enemy, "Enemies"),
        ] {
            let strength = overview.strength(relation);
            let figure = format!(
                "{} of {}",
                strength.armies - strength.defeated,
                strength.armies
            );
            ui.stat_tile(width, figure, name)
                .on_hover_text(format!("Still standing; {} defeated", strength.defeated));
        }
    });
}

pub fn meters(ui: &mut Ui, controller: &mut Controller) {
    let (war, palette) = (controller.war(), ui.palette());
    ui.part("Meters");
    for &meter in Meter::ALL {
        let mut value = war.meters[meter];
        if ui
            .stepper(meter.label(), &mut value, meter.range())
            .changed()
        {
            controller.send(Command::SetMeter { meter, value });
        }
        // One pip for each step, lit from 0 out to the value.
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
        for (place, step) in meter.range().filter(|&step| step != 0).enumerate() {
            let pip = Rect::from_min_size(
                row.min + vec2(place as f32 * row.width() / 10.0, 0.0),
                vec2(row.width() / 10.0 - 3.0, 8.0),
            );
            let lit = if meter == Meter::Cp {
                palette.accent
            } else if step > 0 {
                palette.good
            } else {
                palette.bad
            };
            ui.painter().rect_filled(
                pip,
                3,
                if (value.min(0)..=value.max(0)).contains(&step) {
                    lit
                } else {
                    palette.raised
                },
            );
        }
        ui.caption(war.tier(meter).map_or_else(
            || meter.word(value).into(),
            |tier| format!("{}. {}", tier.name, tier.about),
        ));
        ui.add_space(4.0);
    }
}

fn ally(ui: &mut Ui, controller: &mut Controller, war: &War, results: &ArmyResults) {
    let (army, palette) = (&war.armies[results.army], ui.palette());
    let row = ui.list_row(false, |ui| {
        ui.set_height(ALLY_HEIGHT);
        ui.emblem(war, army, 48.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.row_from_right(|ui| {
                ui.status_chips(war, army);
                ui.rest(|ui| ui.line(RichText::new(&army.name).font(serif(19.0))));
            });
            let record = format!(
                "{} · {} Total dice · rounds won {}, lost {}",
                army.faction,
                army.total_dice(),
                results.wins,
                results.losses
            );
            ui.line(RichText::new(record).small().weak());
            ui.horizontal(|ui| {
                let ((size, str), width) = (army.percentages(), ui.available_width() / 2.0 - 84.0);
                for (name, percent, colour) in
                    [("Size", size, palette.good), ("STR", str, palette.accent)]
                {
                    ui.add_sized(
                        [64.0, 18.0],
                        egui::Label::new(RichText::new(format!("{name} {percent}%")).small())
                            .truncate(),
                    );
                    ui.meter(vec2(width, 7.0), percent as f32 / 100.0, colour);
                }
            });
        });
    });
    if row.clicked() {
        (controller.page, controller.selected) = (Page::Armies, Some(army.id.clone()));
    }
}

fn calendar(ui: &mut Ui, controller: &mut Controller) {
    let war = controller.war();
    let (picture, _) = ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
    Scenery::of(&war, &war.weather).paint(ui, picture, 0.8);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(picture.shrink(10.0)));
    inside.horizontal(|ui| weather::heading(ui, &war.weather, &war.calendar));
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        ui.stat_tile(width, war.calendar.season, war.calendar.climate.label());
        ui.stat_tile(width, war.session.turn, "Battle turn");
        ui.stat_tile(width, war.calendar.turn, "Weather turn");
    });
    ui.horizontal(|ui| {
        if ui.primary_button("Next turn").clicked() {
            controller.order(Command::NextTurn);
        }
        weather::change_button(ui, controller);
    });
    widgets::footer(ui, |ui| {
        ui.caption(war.session.label());
        if ui.button("New session").clicked() {
            let detail = "The table is cleared, and the turns and weather start afresh. Armies and history stay.";
            controller.ask("Start a new session?", detail, "Start", Command::NewSession);
        }
    });
    ui.part("Recent weather");
    if war.recent_weather.is_empty() {
        ui.caption("Each new turn's weather is listed here.");
    }
    widgets::scrolling(ui, "recent weather", |ui| {
        for past in &war.recent_weather {
            ui.horizontal(|ui| {
                weather::icon(ui, &past.weather, 22.0);
                ui.fact(format!("Turn {}", past.battle_turn), past.weather.name())
                    .on_hover_text(past.weather.to_string());
            });
        }
    });
}
