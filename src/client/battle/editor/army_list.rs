//! An army as a list, and the list of what is wrong with the battle.

use std::collections::{BTreeMap, BTreeSet};

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};

use super::Workbench;
use crate::battle::workshop::{ArmyMember, Script, unit_notes};
use crate::battle::{Commander, Party, Place, Problem, Setup, Side, Target};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::text::{Label, capitalised, joined};

const LINE_HEIGHT: f32 = 42.0;
/// It is always this high, so that the field does not move under the pointer.
const PROBLEMS_HEIGHT: f32 = 96.0;
const MAX_PROBLEMS_SHOWN: usize = 50;

/// A commander's own name or its type's, or a squad's count and type.
pub fn name(setup: &Setup, member: ArmyMember) -> String {
    let kind = setup
        .units
        .get(member.unit())
        .map_or(member.unit(), |unit| &unit.name);
    match member {
        ArmyMember::Commander(commander) if commander.name.is_empty() => kind.to_owned(),
        ArmyMember::Commander(commander) => format!("{}, {kind}", commander.name),
        ArmyMember::Squad(squad) => squad.describe(kind),
    }
}

/// What it has been told, with the game's own choice where it has been told nothing.
pub fn orders(setup: &Setup, party: Party) -> String {
    let mut squads = setup.deployment.squads.iter();
    let Some(plan) = squads.find(|plan| plan.party == party) else {
        return String::new();
    };
    match setup.level.member(party) {
        Some(ArmyMember::Commander(commander)) => Script {
            order: Some(plan.command),
            ..Script::of(commander)
        }
        .describe(),
        _ if plan.target == Target::Closest => plan.order.label(),
        _ => format!(
            "{} · target: {}",
            plan.order.label(),
            plan.target.label().to_lowercase()
        ),
    }
}

/// A note for each type of unit that shares its name with another of these.
fn namesakes<'a>(setup: &'a Setup, parties: &[Party]) -> BTreeMap<&'a str, String> {
    let members = parties
        .iter()
        .filter_map(|&party| setup.level.member(party));
    let keys: BTreeSet<_> = members.map(ArmyMember::unit).collect();
    let name = |key: &str| setup.units.get(key).map(|unit| &unit.name);
    let is_shared = |key: &&str| {
        keys.iter()
            .any(|other| other != key && name(other) == name(key))
    };
    let shared: Vec<_> = keys.iter().copied().filter(is_shared).collect();
    let notes = unit_notes(&setup.roster, &shared);
    shared.into_iter().zip(notes).collect()
}

/// Every commander with its squads under it, and their orders. A click selects one.
pub fn roll(ui: &mut Ui, bench: &mut Workbench) {
    let (setup, palette) = (bench.draft.setup().clone(), ui.palette());
    let parties: Vec<_> = bench.draft.level().parties(bench.side).collect();
    let notes = namesakes(&setup, &parties);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = LINE_HEIGHT - 8.0;
    let area = ScrollArea::vertical().auto_shrink(false);
    area.show_rows(ui, LINE_HEIGHT, parties.len(), |ui, visible| {
        for &party in &parties[visible] {
            let Some(member) = bench.draft.level().member(party) else {
                continue;
            };
            let worst = bench.problems_of(party).next();
            let note = match member {
                ArmyMember::Commander(Commander {
                    paths: Some(paths), ..
                }) => Some(card::paths_name(*paths)),
                _ => notes.get(member.unit()).cloned(),
            };
            let detail = joined(note.into_iter().chain([orders(&setup, party)]), " · ");
            let row = ui.list_row(bench.selection.contains(&party), |ui| {
                if party.commander.is_some() && party.squad.is_some() {
                    ui.add_space(18.0);
                }
                if let Some(kind) = setup.units.id(member.unit()) {
                    card::portrait(
                        ui,
                        &setup,
                        kind,
                        LINE_HEIGHT - 8.0,
                        side_colour(&palette, party.side),
                    );
                }
                if let Some(problem) = worst {
                    sign(ui, problem.severe).on_hover_text(sentence(&problem.cause));
                }
                ui.vertical(|ui| {
                    ui.line(name(&setup, member));
                    ui.line(RichText::new(detail).small().weak());
                });
            });
            let row = row.named(format_args!(
                "member:{:?}:{:?}",
                party.commander, party.squad
            ));
            if row.clicked() && ui.input(|input| input.modifiers.shift) {
                bench.toggle(party);
                bench.is_picking = true;
            } else if row.clicked() {
                bench.select(Some(party));
            }
        }
    });
}

/// The mark of a problem that stops the battle, or of a warning.
pub fn sign(ui: &mut Ui, is_severe: bool) -> egui::Response {
    let (icon, colour) = look(&ui.palette(), is_severe);
    icon.show(ui, 16.0, colour)
}

pub fn look(palette: &Palette, is_severe: bool) -> (Icon<'static>, egui::Color32) {
    match is_severe {
        true => (Icon("cancel"), palette.bad),
        false => (Icon("hazard-sign"), palette.accent),
    }
}

pub fn sentence(cause: &str) -> String {
    let stop = if cause.ends_with(['.', '?']) { "" } else { "." };
    capitalised(cause) + stop
}

/// Under the field. A click on a problem selects what it is about.
pub fn problems(ui: &mut Ui, bench: &mut Workbench, notes: &[String]) {
    let frame = widgets::card(ui)
        .inner_margin(8)
        .outer_margin(egui::Margin {
            top: 8,
            ..egui::Margin::ZERO
        });
    let panel = egui::Panel::bottom("problems")
        .exact_size(PROBLEMS_HEIGHT)
        .resizable(false);
    panel
        .frame(frame)
        .show_separator_line(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for side in Side::ARMIES {
                    leaderless(ui, bench, side);
                }
                for note in notes {
                    line(ui, true, note);
                }
                let problems: Vec<_> = bench.problems().take(MAX_PROBLEMS_SHOWN).cloned().collect();
                for problem in &problems {
                    let row = line(ui, problem.severe, &describe(bench, problem));
                    if let (true, Place::Party(party)) = (row.clicked(), &problem.place) {
                        bench.select(Some(*party));
                    }
                }
                if !problems.is_empty() || !notes.is_empty() {
                    return;
                }
                if bench.challenge.is_some() && bench.army().all_squads().next().is_none() {
                    line(
                        ui,
                        false,
                        "You have no troops. Pick some on the left, and click in your zone.",
                    );
                } else {
                    ui.list_row(false, |ui| {
                        Icon("check-mark").show(ui, 16.0, ui.palette().good);
                        ui.label("Ready for battle.");
                    });
                }
            });
        });
}

fn line(ui: &mut Ui, is_severe: bool, text: &str) -> egui::Response {
    ui.list_row(false, |ui| {
        sign(ui, is_severe);
        ui.add(egui::Label::new(RichText::new(text).small()).wrap());
    })
}

/// Offers the cure for the most common mistake.
fn leaderless(ui: &mut Ui, bench: &mut Workbench, side: Side) {
    if bench.draft.level().army(side).squads.is_empty() || !bench.may_change(side) {
        return;
    }
    let name = bench.draft.setup().army_name(side);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = "Put them under commanders who have room, and recruit more if need be";
            if ui
                .small_button("Appoint leaders")
                .named("appoint-leaders")
                .on_hover_text(help)
                .clicked()
            {
                bench.appoint_leaders(side);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(8.0);
                ui.add(egui::Label::new(format!("{name} has troops without a leader.")).truncate());
            });
        });
    });
}

fn describe(bench: &Workbench, problem: &Problem) -> String {
    let Place::Party(party) = problem.place else {
        return sentence(&problem.to_string());
    };
    format!("{}: {}", whom(bench, party), sentence(&problem.cause))
}

fn whom(bench: &Workbench, party: Party) -> String {
    let setup = bench.draft.setup();
    let army = setup.army_name(party.side);
    match bench.draft.level().member(party) {
        Some(member) => format!("{army}, {}", name(setup, member)),
        None => army,
    }
}
