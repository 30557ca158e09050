//! The Options page: this war's settings, which apply and are saved at once.

use bevy_egui::egui::Ui;

use super::controller::Controller;
use super::fields::Fields;
use crate::client::prelude::{Form, Widgets, widgets};
use crate::war::{
    Calendar, Command, MAX_NEARBY_CAP, MAX_PHENOMENA_CHANCE, MAX_PHENOMENA_LOCK, RULES, Settings,
};

pub fn show(ui: &mut Ui, controller: &mut Controller) {
    let war = controller.war();
    let (mut settings, mut calendar) = (war.settings.clone(), war.calendar.clone());
    let width = (ui.available_width() - 4.0 * f32::from(widgets::GAP)) / 3.0;
    widgets::left_panel(ui, "dice options", width, |ui| {
        widgets::scrolling(ui, "dice options", |ui| dice(ui, &mut settings))
    });
    widgets::right_panel(ui, "look options", width, |ui| {
        widgets::footer(ui, |ui| {
            if ui
                .button("Reset to the defaults")
                .on_hover_text("The season, the turn and the campaign rules stay as they are")
                .clicked()
            {
                settings = Settings {
                    gm_rules: settings.gm_rules.clone(),
                    gold_per_cp: settings.gold_per_cp,
                    ..Settings::default()
                };
                calendar = Calendar {
                    season: calendar.season,
                    turn: calendar.turn,
                    ..Calendar::default()
                };
            }
        });
        looks(ui, &mut settings);
    });
    widgets::centre(ui, |ui| {
        widgets::full_card(ui, |ui| {
            widgets::scrolling(ui, "weather options", |ui| weather(ui, &mut calendar))
        })
    });
    if (&settings, &calendar) != (&war.settings, &war.calendar) {
        controller.send(Command::SetOptions { settings, calendar });
    }
}

fn dice(ui: &mut Ui, settings: &mut Settings) {
    ui.section("Scoring");
    ui.terms(&mut settings.mode);
    ui.caption("Compare pairs the dice from the top. Quick adds them up.");
    ui.labelled("Losses in Quick", |ui| {
        ui.term_menu("preset", 160.0, &mut settings.loss_preset)
    });
    let losses = &RULES.battle.quick_losses[&settings.loss_preset];
    ui.caption(format!(
        "The loser loses {}. A tie costs the attacker {} and the defender {}.",
        losses.loser, losses.tie.attacker, losses.tie.defender
    ));
    ui.part("Pools");
    ui.terms(&mut settings.pool_mode);
    ui.caption("Three-pool caps size and STR before the modifiers. Legacy caps once, after them.");
    ui.checkbox(&mut settings.allow_over_cap, "Allow rolling over the cap");
    ui.checkbox(
        &mut settings.any_doctrine,
        "Any class may take any doctrine",
    );
    ui.part("Nearby armies");
    ui.checkbox(&mut settings.nearby, "They assist and hinder");
    ui.stepper(
        "Most dice from them",
        &mut settings.nearby_cap,
        0..=MAX_NEARBY_CAP,
    );
}

fn weather(ui: &mut Ui, calendar: &mut Calendar) {
    ui.section("Calendar");
    ui.labelled("Season", |ui| {
        ui.term_menu("season", 132.0, &mut calendar.season)
    });
    ui.labelled("Climate", |ui| {
        ui.term_menu("climate", 132.0, &mut calendar.climate)
    });
    ui.stepper("Turns in a season", &mut calendar.turns_per_season, 1..=20);
    ui.stepper("Weather turn", &mut calendar.turn, 1..=9999);
    ui.stepper("Day starts at", &mut calendar.day_start, 0..=23);
    ui.stepper("Night starts at", &mut calendar.night_start, 0..=23);
    ui.checkbox(&mut calendar.lock_season, "Lock the season");
    ui.part("Weather");
    ui.checkbox(&mut calendar.lock_weather, "Lock the weather");
    ui.checkbox(&mut calendar.auto_advance, "It moves on after each round");
    ui.labelled("Intensity", |ui| {
        ui.term_menu("drift", 132.0, &mut calendar.drift)
    });
    ui.checkbox(&mut calendar.phenomena, "Phenomena can begin");
    ui.stepper(
        "Base chance, in percent",
        &mut calendar.phenomena_chance,
        0..=MAX_PHENOMENA_CHANCE,
    );
    ui.stepper(
        "Extra rounds that they last",
        &mut calendar.phenomena_lock,
        0..=MAX_PHENOMENA_LOCK,
    );
}

fn looks(ui: &mut Ui, settings: &mut Settings) {
    ui.section("War report");
    ui.checkbox(
        &mut settings.stage_report,
        "Stage a round before it is rolled",
    );
    ui.caption("With this off, To battle rolls at once.");
    ui.part("The field's colours");
    ui.checkbox(&mut settings.weather_tint, "Follow the weather and season");
    ui.checkbox(&mut settings.phenomena_tint, "Follow phenomena");
    ui.checkbox(&mut settings.defeat_tint, "Redden when an army falls");
    ui.terms(&mut settings.tint_strength);
    ui.caption("These change no dice.");
}
