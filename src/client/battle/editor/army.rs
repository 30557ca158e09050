//! The Army tab: what a side has besides its units, and whole armies to raise, save and load.

use std::path::PathBuf;

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::Workbench;
use crate::battle::magic::{Blessing, MAX_RESEARCH, Path, School, paths_needed};
use crate::battle::workshop::{ARMY_FOLDER, Edit, SavedArmy};
use crate::battle::{Army, Level, Roster, Side, generate, magic};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::dice::fresh_seed;
use crate::files::{Document, file_stem, unused_path};
use crate::text::listed;

const NO_NATION: &str = "None";

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    let (setup, mut army) = (bench.draft.setup().clone(), bench.army().clone());
    let roster = &setup.roster;
    if !bench.has_budget() {
        ui.form_row("Name", |ui| {
            ui.text_field(&mut army.name, "The army’s name")
        });
    }
    nation(ui, &mut army, roster, bench.has_budget());
    let whole_armies = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        save(ui, bench, shell);
        load(ui, bench, shell)
    });
    if whole_armies.inner {
        return;
    }
    ui.section("The computer");
    computer(ui, bench, &mut army, roster);
    ui.section("Research");
    research(ui, &mut army);
    ui.section("Bless");
    bless(ui, &mut army, roster);
    god_path(ui, &mut army, roster);
    if !bench.has_budget() {
        ui.section("Province");
        province(ui, &mut army);
    }
    if army != *bench.army() {
        bench.apply(Edit::SetArmy(bench.side, army));
    }
}

fn nation(ui: &mut Ui, army: &mut Army, roster: &Roster, is_required: bool) {
    let choices = || {
        let nations = roster.nations.iter();
        let nations = nations
            .filter(|(_, nation)| !is_required || !nation.commanders.is_empty())
            .map(|(name, nation)| MenuItem::new(Some(name.clone()), name).with_help(&nation.about));
        (!is_required)
            .then(|| MenuItem::new(None, NO_NATION))
            .into_iter()
            .chain(nations)
            .collect()
    };
    let current = army.nation.clone().unwrap_or_else(|| NO_NATION.to_owned());
    if let Some(chosen) = ui.form_row("Nation", |ui| ui.drop_down("nation", &current, choices)) {
        army.nation = chosen;
    }
}

fn save(ui: &mut Ui, bench: &Workbench, shell: &mut Shell) {
    let button = ui
        .add_enabled(!bench.is_secret, egui::Button::new("Save army"))
        .named("save-army");
    let button = button
        .on_hover_text("Keep this army for other battles and duels")
        .on_disabled_hover_text(
            "The other player could load it. You can save it when the duel is over.",
        );
    if button.clicked() {
        save_army(bench.draft.level(), bench.side, shell);
    }
}

/// Never overwrites, since two armies may well have the same name.
pub fn save_army(level: &Level, side: Side, shell: &mut Shell) {
    let name = Some(&*level.army(side).name).filter(|name| !name.is_empty());
    let stem = file_stem(name.unwrap_or(side.key()));
    let path = unused_path(&shell.home.data(ARMY_FOLDER), &stem, "ron");
    if shell
        .or_warn(SavedArmy::of(level, side).save(&path))
        .is_some()
    {
        shell.say(format!("Saved the army as {}", path.display()));
    }
}

/// Returns whether an army was loaded.
fn load(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) -> bool {
    let choices = || {
        let choice = |path: PathBuf| {
            MenuItem::new(
                path.clone(),
                path.file_stem().unwrap_or_default().to_string_lossy(),
            )
        };
        shell
            .home
            .ron_files(ARMY_FOLDER)
            .into_iter()
            .map(choice)
            .collect()
    };
    let chosen = ui.offer("Load army…", choices);
    let Some(saved) = chosen.and_then(|path| shell.or_warn(SavedArmy::read(&path))) else {
        return false;
    };
    bench.apply(match bench.has_budget() {
        // Units that a player made up have no place in a duel.
        true => Edit::SetArmy(
            bench.side,
            Army {
                name: bench.army().name.clone(),
                candles: 0,
                province_defence: 0,
                home: false,
                ..saved.army
            },
        ),
        false => Edit::SetLevel(Box::new(saved.fielded(bench.draft.level(), bench.side))),
    });
    bench.selection.clear();
    true
}

fn computer(ui: &mut Ui, bench: &mut Workbench, army: &mut Army, roster: &Roster) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let raise = ui
            .add_enabled(army.nation.is_some(), egui::Button::new("Raise an army"))
            .named("raise-army");
        let raise = raise.on_hover_text("Replace this army with one of the same nation");
        if let Some(nation) = army.nation.clone().filter(|_| raise.clicked()) {
            let raised = generate::army(
                roster,
                &nation,
                bench.budget.unwrap_or(bench.raising_budget),
                fresh_seed(),
            );
            *army = Army {
                name: army.name.clone(),
                ..raised
            };
            bench.selection.clear();
        }
        raise.on_disabled_hover_text("Choose a nation first");
        if !bench.has_budget() {
            ui.caption("for");
            ui.number(&mut bench.raising_budget, 200..=50_000);
            ui.caption("points");
        }
    });
    if ui
        .button("Write its orders")
        .on_hover_text("Keep these units, and give them orders and scripts")
        .clicked()
    {
        generate::script(army, roster, fresh_seed());
    }
}

fn research(ui: &mut Ui, army: &mut Army) {
    let schools = School::iter().filter(|&school| school != School::Divine);
    ui.number_grid(schools, |ui, school| {
        let mut level = army.research.level(school);
        if ui
            .grid_number(&school.to_string(), &mut level, 0..=MAX_RESEARCH)
            .changed()
        {
            army.research.0.insert(school, level);
            army.research.0.retain(|_, level| *level > 0);
        }
    });
}

fn bless(ui: &mut Ui, army: &mut Army, roster: &Roster) {
    let help = |name: &String| {
        roster
            .blessings
            .get(name)
            .map(Blessing::describe)
            .unwrap_or_default()
    };
    ui.removable(&mut army.bless, |name| (name.clone(), help(name)));
    let choices = || {
        let blessings = roster.blessings.iter();
        blessings
            .map(|(name, blessing)| {
                let (path, points) = blessing.cost;
                MenuItem::new(name.clone(), name)
                    .with_note(format!("{path} {points}"))
                    .with_help(help(name))
            })
            .collect()
    };
    ui.horizontal(|ui| {
        army.bless.extend(ui.offer("Add an effect…", choices));
        let god = paths_needed(
            army.bless
                .iter()
                .filter_map(|name| roster.blessings.get(name)),
        );
        if !god.is_empty() {
            ui.caption(format!("A god of {god}"));
        }
    });
}

/// It decides which banishment and smite the army's priests know.
fn god_path(ui: &mut Ui, army: &mut Army, roster: &Roster) {
    let name = |path: Path| match path {
        Path::Holy => "No path".to_owned(),
        path => path.to_string(),
    };
    let by_bless = Army {
        bless: army.bless.clone(),
        ..Army::default()
    };
    let usual = magic::god_path(&by_bless, roster).map_or_else(
        || "Not set".to_owned(),
        |path| format!("By the bless ({path})"),
    );
    let current = army.god_path.map_or_else(|| usual.clone(), name);
    let choices = || {
        let choice = |path: Path| {
            let taught =
                (roster.spells.iter()).filter(|(_, spell)| spell.god_paths.contains(&path));
            let taught = listed(taught.map(|(key, _)| key));
            let help = match taught.is_empty() {
                true => "No spell of this roster depends on it.".to_owned(),
                false => format!("Its priests know {taught}."),
            };
            MenuItem::new(Some(path), name(path)).with_help(help)
        };
        std::iter::once(MenuItem::new(None, &usual))
            .chain(Path::iter().map(choice))
            .collect()
    };
    let chosen = ui.form_row("God’s path", |ui| {
        ui.drop_down("god-path", &current, choices)
    });
    army.god_path = chosen.unwrap_or(army.god_path);
}

fn province(ui: &mut Ui, army: &mut Army) {
    let figures = [
        (
            "Candles",
            &mut army.candles,
            10,
            "Its god’s dominion here. Only one side can have any.",
        ),
        (
            "Defence",
            &mut army.province_defence,
            100,
            "Province defence: its nation’s militia joins the battle",
        ),
    ];
    ui.number_grid(figures, |ui, (name, value, most, help)| {
        ui.grid_number(name, value, 0..=most).on_hover_text(help);
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut army.home, "At home")
            .on_hover_text("Morale +1");
        ui.checkbox(&mut army.starving, "Starving")
            .on_hover_text("Morale -4");
    });
}
