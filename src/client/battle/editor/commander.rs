//! A commander's form: its script and orders, its magic and gems, and its items.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::{Workbench, script};
use crate::battle::challenge::Offer;
use crate::battle::magic::{MAX_GEMS, MAX_LEVELS, Path, fit, path_outcomes};
use crate::battle::workshop::Script;
use crate::battle::{Commander, CommanderOrder, Party, Setup, Stat, Unit};
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::files::find_name;
use crate::text::{Label, joined};

pub fn form(
    ui: &mut Ui,
    setup: &Setup,
    party: Party,
    commander: &mut Commander,
    bench: &mut Workbench,
    shell: &mut Shell,
) {
    ui.form_row("Name", |ui| {
        ui.text_field(&mut commander.name, "A name of its own")
    });
    following(ui, setup, party, commander);
    let Some(unit) = setup.units.get(&commander.unit) else {
        return;
    };
    let is_caster = commander
        .paths
        .map_or(unit.may_have_magic(), |paths| !paths.is_empty());
    if !unit.random_paths.is_empty() && !bench.has_budget() {
        random_paths(ui, unit, commander);
    }
    ui.foldable("Script", true, |ui| {
        if let Some(given) = bench.script_presets(ui, shell, Some(&Script::of(commander))) {
            given.give_to(commander);
        }
        script::form(ui, setup, party, commander);
        let plan = setup
            .deployment
            .squads
            .iter()
            .find(|plan| plan.party == party);
        let usual = match plan.filter(|_| commander.order.is_none()) {
            Some(plan) => format!("None ({})", plan.command.label().to_lowercase()),
            None => "None".to_owned(),
        };
        ui.pick_optional("after-that", "After that", &mut commander.order, &usual);
        if commander.order == Some(CommanderOrder::Attack) {
            ui.pick("target", "Target", &mut commander.target);
        }
        if is_caster || !commander.forbidden.is_empty() {
            script::forbidden(ui, setup, party, commander);
        }
    });
    let offer = bench.offer();
    if is_caster && offer.is_none_or(|offer| offer.gems) {
        ui.foldable("Gems", true, |ui| gems(ui, unit, commander));
    }
    if offer.is_none_or(|offer| !offer.items.is_empty()) {
        ui.foldable("Items", true, |ui| items(ui, setup, unit, commander, offer));
    }
    if !bench.has_budget() {
        ui.foldable(
            "Paths of magic",
            commander.paths.is_some() && unit.random_paths.is_empty(),
            |ui| paths(ui, unit, commander),
        );
    }
}

/// How much of each kind of leadership is in use.
fn following(ui: &mut Ui, setup: &Setup, party: Party, commander: &Commander) {
    let Some(profile) = setup.card(party) else {
        return;
    };
    let kinds = [
        (Stat::Leadership, "troops"),
        (Stat::UndeadLeadership, "undead"),
        (Stat::MagicLeadership, "magic beings"),
    ];
    let shares = kinds.into_iter().filter_map(|(stat, whom)| {
        let (led, most) = (setup.led_by(&commander.squads, stat), profile.stat(stat));
        (led > 0 || most > 0).then(|| format!("{led} of {most} {whom}"))
    });
    let shares: Vec<_> = shares.collect();
    ui.caption(if shares.is_empty() {
        "It can lead nobody.".to_owned()
    } else {
        format!("Leads {}.", shares.join(", "))
    });
}

fn gems(ui: &mut Ui, unit: &Unit, commander: &mut Commander) {
    let possible = Path::iter()
        .map(|path| (path, unit.highest_level(path)))
        .collect();
    let (known, carried) = (commander.paths.unwrap_or(possible), commander.gems);
    let usable =
        Path::iter().filter(|&path| path != Path::Holy && known[path].max(carried[path]) > 0);
    let usable: Vec<_> = usable.collect();
    if usable.is_empty() {
        ui.caption("Priests use no gems.");
        return;
    }
    ui.number_grid(usable, |ui, path| {
        let name = if path == Path::Blood {
            "Blood slaves".to_owned()
        } else {
            format!("{path} gems")
        };
        ui.grid_number(&name, &mut commander.gems[path], 0..=MAX_GEMS);
    });
    ui.checkbox(
        &mut commander.conserve_gems,
        "Spend them only on the script",
    );
}

/// Leaves them to be rolled, or fixes them to one of the ways in which they can fall.
fn random_paths(ui: &mut Ui, unit: &Unit, commander: &mut Commander) {
    const ROLLED: &str = "Rolled for each run";
    let current = commander
        .paths
        .map_or_else(|| ROLLED.to_owned(), card::paths_name);
    let choices = || {
        let outcomes = path_outcomes(unit).into_iter().enumerate();
        let fixed = outcomes.map(|(place, (paths, chance))| {
            MenuItem::new(Some(place), card::paths_name(paths)).with_note(card::path_chance(chance))
        });
        let help = joined(&unit.random_paths, "\n");
        std::iter::once(MenuItem::new(None, ROLLED).with_help(help))
            .chain(fixed)
            .collect()
    };
    if let Some(chosen) = ui.form_row("Paths", |ui| ui.drop_down("paths", &current, choices)) {
        commander.paths = chosen.map(|place| path_outcomes(unit)[place].0);
    }
}

fn paths(ui: &mut Ui, unit: &Unit, commander: &mut Commander) {
    let mut paths = commander.paths.unwrap_or(unit.paths);
    ui.number_grid(Path::iter(), |ui, path| {
        if ui
            .grid_number(&path.to_string(), &mut paths[path], 0..=MAX_LEVELS)
            .changed()
        {
            let is_fixed = paths != unit.paths || !unit.random_paths.is_empty();
            commander.paths = is_fixed.then_some(paths);
        }
    });
}

fn items(
    ui: &mut Ui,
    setup: &Setup,
    unit: &Unit,
    commander: &mut Commander,
    offer: Option<&Offer>,
) {
    let roster = &setup.roster;
    let help = |name: &String| {
        let item = roster.items.get(name).into_iter();
        item.flat_map(|item| item.describe())
            .collect::<Vec<_>>()
            .join("\n")
    };
    ui.removable(&mut commander.items, |name| (name.clone(), help(name)));
    let choices = || {
        let fits = |name: &String| {
            fit(
                unit,
                &[&commander.items[..], std::slice::from_ref(name)].concat(),
                roster,
            )
            .is_ok()
        };
        let is_offered =
            |name: &String| offer.is_none_or(|offer| find_name(name, &offer.items).is_some());
        let fitting = roster
            .items
            .iter()
            .filter(|(name, _)| is_offered(name) && fits(name));
        fitting
            .map(|(name, item)| {
                let note = format!("{} · {} points", item.worn.place(), item.gold);
                MenuItem::new(name.clone(), name)
                    .with_note(note)
                    .with_help(help(name))
            })
            .collect()
    };
    let added = ui.offer("Add an item…", choices);
    commander.items.extend(added);
}
