//! The War Room: how the war stands, the four meters, and the calendar.

use super::desk::Memo;
use super::page::*;
use super::sky::{self, Scenery};
use crate::war::gm::Meter;
use crate::war::overview::{Overview, Showing, Signal};

#[derive(Default)]
pub struct Room {
    overview: Memo<u64, Overview>,
}

impl Room {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let war = desk.war();
        let overview = self.overview.get(desk.version(), || Overview::of(&war));
        widgets::left_panel(ui, "meters", 290.0, |ui| {
            signal(ui, overview);
            ui.scrolling("meters", |ui| meters(ui, desk));
        });
        widgets::right_panel(ui, "calendar", 290.0, |ui| calendar(ui, desk));
        widgets::centre(ui, |ui| {
            ui.full_card(|ui| {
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
                            .for_each(|showing| ally(ui, desk, &war, showing));
                    },
                );
            });
        });
    }
}

const ALLY_HEIGHT: f32 = 74.0;

fn signal(ui: &mut Ui, overview: &Overview) {
    let palette = ui.palette();
    let (icon, colour) = match overview.signal() {
        Signal::Winning => (Icon("laurel-crown"), palette.good),
        Signal::Contested => (Icon("crossed-swords"), palette.accent),
        Signal::Losing => (Icon("tattered-banner"), palette.bad),
    };
    ui.horizontal(|ui| {
        icon.show(ui, 52.0, colour);
        ui.vertical(|ui| {
            ui.title(overview.signal().label());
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

pub fn meters(ui: &mut Ui, desk: &mut Desk) {
    let (war, palette) = (desk.war(), ui.palette());
    ui.part("Meters");
    for &meter in Meter::ALL {
        let mut value = war.meters[meter];
        if ui
            .number(meter.label(), &mut value, meter.range())
            .changed()
        {
            desk.adjust(&format!("Move {meter}"), |war, _| {
                war.meters[meter] = value;
                war.note_override(meter.label(), value);
            });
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

fn ally(ui: &mut Ui, desk: &mut Desk, war: &War, showing: &Showing) {
    let (army, palette) = (&war.armies[showing.army], ui.palette());
    let row = ui.list_row(false, |ui| {
        ui.set_height(ALLY_HEIGHT);
        ui.emblem(war, army, 48.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            ui.row_from_right(|ui| {
                ui.standing_chips(war, army);
                ui.rest(|ui| ui.line(RichText::new(&army.name).font(serif(19.0))));
            });
            let record = format!(
                "{} · {} Total dice · rounds won {}, lost {}",
                army.faction,
                army.total_dice(),
                showing.wins,
                showing.losses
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
        (desk.page, desk.selected) = (Page::Armies, Some(army.id.clone()));
    }
}

fn calendar(ui: &mut Ui, desk: &mut Desk) {
    let war = desk.war();
    let (picture, _) = ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
    Scenery::of(&war, &war.weather).paint(ui, picture, 0.8);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(picture.shrink(10.0)));
    inside.horizontal(|ui| sky::heading(ui, &war.weather, &war.calendar));
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        ui.stat_tile(width, war.calendar.season, war.calendar.climate.label());
        ui.stat_tile(width, war.session.turn, "Battle turn");
        ui.stat_tile(width, war.calendar.turn, "Weather turn");
    });
    ui.horizontal(|ui| {
        if ui.primary_button("Next turn").clicked() {
            desk.advance_turn();
        }
        sky::change_button(ui, desk);
    });
    ui.footer("session", |ui| {
        ui.caption(war.session.label());
        if ui.button("New session").clicked() {
            desk.ask("Start a new session?", "The table is cleared, and the turns and weather start afresh. Armies and history stay.", "Start", |desk| {
                desk.vacate(&Role::BOTH, |desk| desk.adjust("New session", War::new_session));
            });
        }
    });
    ui.part("Recent weather");
    if war.recent_weather.is_empty() {
        ui.caption("Each new turn's weather is listed here.");
    }
    ui.scrolling("recent weather", |ui| {
        for past in &war.recent_weather {
            ui.horizontal(|ui| {
                sky::icon(ui, &past.weather, 22.0);
                ui.fact(format!("Turn {}", past.battle_turn), past.weather.name())
                    .on_hover_text(past.weather.to_string());
            });
        }
    });
}
