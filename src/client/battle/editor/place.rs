//! The Battlefield tab: ground, weather, scales, and the roster that the battle draws on.

use bevy_egui::egui::Ui;

use super::controls;
use super::{ROSTER_CHOICE, Workbench};
use crate::battle::Level;
use crate::battle::workshop::Edit;
use crate::client::battle::import::roster_menu;
use crate::client::prelude::*;

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    let mut level = bench.draft.level().clone();
    controls::row(ui, "Name", |ui| {
        ui.text_field(&mut level.name, "The battle’s name")
    });
    controls::row(ui, "About", |ui| {
        ui.text_field(&mut level.about, "A line for the list")
    });
    roster(ui, &mut level, shell);
    ui.section("Ground and sky");
    controls::pick(ui, "Terrain", &mut level.terrain);
    controls::pick(ui, "Season", &mut level.season);
    controls::pick_optional(ui, "Weather", &mut level.weather, "Rolled from the scales");
    controls::pick(ui, "Light", &mut level.light);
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
    controls::number_grid(ui, scales, |ui, (name, opposite, steps)| {
        controls::grid_number(ui, name, steps, -3..=3)
            .on_hover_text(format!("From -3 to 3; below 0 is {opposite}"));
    });
    if level != *bench.draft.level() {
        bench.apply(Edit::SetLevel(Box::new(level)));
    }
}

fn roster(ui: &mut Ui, level: &mut Level, shell: &mut Shell) {
    let menu = |ui: &mut Ui| roster_menu(ui, level.roster.as_deref(), &shell.home);
    if let Some(chosen) = controls::row(ui, "Roster", menu) {
        shell.remember(ROSTER_CHOICE, &chosen);
        level.roster = chosen;
    }
}
