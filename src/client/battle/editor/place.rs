//! The Battlefield tab: ground, weather, scales, and the roster that the battle draws on.

use bevy_egui::egui::Ui;

use super::{ROSTER_CHOICE, Workbench};
use crate::battle::Level;
use crate::battle::workshop::Edit;
use crate::client::battle::import::roster_menu;
use crate::client::prelude::*;

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    let mut level = bench.draft.level().clone();
    ui.form_row("Name", |ui| {
        ui.text_field(&mut level.name, "The battle’s name")
    });
    ui.form_row("About", |ui| {
        ui.text_field(&mut level.about, "A line for the list")
    });
    roster(ui, &mut level, shell);
    ui.section("Ground and sky");
    ui.pick("terrain", "Terrain", &mut level.terrain);
    ui.pick("season", "Season", &mut level.season);
    ui.pick_optional(
        "weather",
        "Weather",
        &mut level.weather,
        "Rolled from the scales",
    );
    ui.pick("light", "Light", &mut level.light);
    ui.checkbox(&mut level.fort, "The defender holds a fort")
        .on_hover_text("A wall with one gate stands before the defender’s zone");
    ui.checkbox(&mut level.assassination, "An assassination")
        .on_hover_text("The attacker meets only the first defending commander and its guards");
    ui.section("Scales");
    let scales = &mut level.scales;
    let scales = [
        ("Order", "turmoil", &mut scales.order),
        ("Production", "sloth", &mut scales.production),
        ("Heat", "cold", &mut scales.heat),
        ("Growth", "death", &mut scales.growth),
        ("Luck", "misfortune", &mut scales.luck),
        ("Magic", "drain", &mut scales.magic),
    ];
    ui.number_grid(scales, |ui, (name, opposite, steps)| {
        ui.grid_number(name, steps, -3..=3)
            .on_hover_text(format!("From -3 to 3; below 0 is {opposite}"));
    });
    if level != *bench.draft.level() {
        bench.apply(Edit::SetLevel(Box::new(level)));
    }
}

fn roster(ui: &mut Ui, level: &mut Level, shell: &mut Shell) {
    let menu = |ui: &mut Ui| roster_menu(ui, level.roster.as_deref(), &shell.home);
    if let Some(chosen) = ui.form_row("Roster", menu) {
        shell.remember(ROSTER_CHOICE, &chosen);
        level.roster = chosen;
    }
}
