//! The right-hand panel: the chosen commander or squad, the unit in hand, or the army's roll.

use bevy_egui::egui::{ScrollArea, Ui};

use super::palette::MAX_SQUAD_SIZE;
use super::{Workbench, army_list, commander, enemy, group, veteran};
use crate::battle::challenge::Offer;
use crate::battle::workshop::{ArmyMember, Edit, unit_notes};
use crate::battle::{Order, Party, Profile, Setup, Squad};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::text::Label;

const HOW_TO_SELECT: &str =
    "Click one to give it orders. Hold Shift to choose several, here or on the field.";

pub fn show(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    let setup = bench.draft.setup().clone();
    let colour = side_colour(&ui.palette(), bench.side);
    let in_hand = bench
        .brush
        .clone()
        .and_then(|brush| setup.units.id(&brush.unit).map(|kind| (brush, kind)));
    let area = ScrollArea::vertical()
        .id_salt(bench.only_selected())
        .auto_shrink(false);
    if let Some(party) = bench.only_selected() {
        commands(ui, bench);
        area.show(ui, |ui| selection(ui, bench, shell, &setup, party));
        return;
    }
    // At the foot, so that the list above stays under the pointer while more are picked from it.
    if !bench.selection.is_empty() {
        widgets::footer(ui, |ui| group::form(ui, bench, shell));
    }
    if let Some((brush, kind)) = in_hand.filter(|_| bench.selection.is_empty()) {
        let profile = Profile::of_type(&setup, kind);
        area.show(ui, |ui| {
            card::show(
                ui,
                &setup,
                &profile,
                colour,
                &brush.caption(&setup, bench.has_budget()),
            )
        });
    } else if bench.challenge.is_some() {
        enemy::list(ui, &setup);
        ui.section("Your army");
        ui.caption(HOW_TO_SELECT);
        army_list::roll(ui, bench);
    } else if bench.draft.level().parties(bench.side).next().is_none() {
        guide(ui);
    } else {
        ui.section("Order of battle");
        ui.caption(HOW_TO_SELECT);
        army_list::roll(ui, bench);
    }
}

fn guide(ui: &mut Ui) {
    ui.section("How to begin");
    for (step, detail) in [
        (
            "Pick a unit",
            "Commanders are marked in gold. Every squad needs one.",
        ),
        (
            "Place it",
            "Click to put down a squad, or drag to paint one as large as you like. Drag it to move it, and right-click to remove it. Shift-drag a box to choose several.",
        ),
        (
            "Give orders",
            "Click a squad for its formation and target, or a commander for its script, gems and items.",
        ),
        (
            "Or leave it to the computer",
            "The Army tab can raise and script a whole army, or load one that you saved.",
        ),
    ] {
        ui.add_space(6.0);
        ui.label(step);
        ui.caption(detail);
    }
}

pub fn commands(ui: &mut Ui, bench: &mut Workbench) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui
            .button("Back")
            .on_hover_text("Show the whole army")
            .clicked()
        {
            bench.put_down();
        }
        if ui.key_button("Duplicate", Hotkey::Duplicate, true) {
            bench.apply(Edit::Duplicate(bench.selection.clone()));
        }
        if ui.key_button("Remove", Hotkey::Remove, true) {
            bench.apply(Edit::Remove(bench.selection.clone()));
        }
    });
}

fn selection(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell, setup: &Setup, party: Party) {
    // A command above may have just changed the level, and `setup` is the one from before it.
    let Some(member) = setup
        .level
        .member(party)
        .filter(|_| bench.only_selected() == Some(party))
    else {
        return;
    };
    let (unit, colour) = (
        setup.units.get(member.unit()),
        side_colour(&ui.palette(), party.side),
    );
    let rank = if party.squad.is_some() {
        "Squad"
    } else {
        "Commander"
    };
    let subtitle = format!("{rank} of {}", setup.army_name_in_sentence(party.side));
    match setup.units.id(member.unit()) {
        Some(kind) => {
            let figure = card::figure(setup, kind, party.squad.is_none());
            card::heading(ui, figure, colour, &setup.units[kind].name, &subtitle);
        }
        None => card::heading(ui, Icon("uncertainty"), colour, member.unit(), &subtitle),
    }
    for problem in bench.problems_of(party) {
        ui.horizontal(|ui| {
            army_list::sign(ui, problem.severe);
            let text = egui::RichText::new(army_list::sentence(&problem.cause)).small();
            ui.add(egui::Label::new(text).wrap());
        });
    }
    let has_budget = bench.has_budget();
    match member {
        ArmyMember::Commander(original) => {
            let mut changed = original.clone();
            commander::form(ui, setup, party, &mut changed, bench, shell);
            if let Some(unit) = unit.filter(|_| !has_budget) {
                veteran::form(ui, unit, &mut changed.edits);
            }
            if changed != *original {
                bench.apply(Edit::SetCommander(party, changed));
            }
        }
        ArmyMember::Squad(original) => {
            let mut changed = original.clone();
            let leader = squad_form(ui, setup, party, &mut changed, bench.offer());
            if let Some(unit) = unit.filter(|_| !has_budget) {
                veteran::form(ui, unit, &mut changed.edits);
            }
            if changed != *original {
                bench.apply(Edit::SetSquad(party, changed));
            } else if leader != party.commander {
                bench.apply(Edit::Assign(party, leader));
            }
        }
    }
    if let Some(profile) = setup.card(party) {
        ui.foldable("As it takes the field", true, |ui| {
            card::stats(ui, &profile);
            card::details(ui, setup, &profile);
        });
    }
}

/// Returns the commander that the squad is to serve under.
fn squad_form(
    ui: &mut Ui,
    setup: &Setup,
    party: Party,
    squad: &mut Squad,
    offer: Option<&Offer>,
) -> Option<usize> {
    ui.form_row("Count", |ui| {
        ui.number(&mut squad.count, 1..=MAX_SQUAD_SIZE);
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, step) in [("−5", -5), ("+5", 5)] {
            if ui.button(label).clicked() {
                squad.count = squad.count.saturating_add_signed(step).max(1);
            }
        }
    });
    if squad.size() != squad.count {
        ui.caption(format!(
            "{} in all, with its veterans and the units mixed in.",
            squad.size()
        ));
    }
    let leader = ui.form_row("Leader", |ui| leader_menu(ui, setup, party));
    ui.pick("formation", "Formation", &mut squad.formation);
    let plan = setup
        .deployment
        .squads
        .iter()
        .find(|plan| plan.party == party);
    let usual = match plan.filter(|_| squad.order.is_none()) {
        Some(plan) => format!("None ({})", plan.order.label().to_lowercase()),
        None => "None".to_owned(),
    };
    ui.pick_optional("order", "Order", &mut squad.order, &usual);
    if !matches!(squad.order, Some(Order::GuardCommander | Order::Retreat)) {
        ui.pick("target", "Target", &mut squad.target);
    }
    companions(ui, setup, party, squad, offer);
    leader.unwrap_or(party.commander)
}

fn leader_menu(ui: &mut Ui, setup: &Setup, party: Party) -> Option<Option<usize>> {
    let commanders = &setup.level.army(party.side).commanders;
    let label = |leader: Option<usize>| match leader {
        Some(index) => format!(
            "{}. {}",
            index + 1,
            army_list::name(setup, ArmyMember::Commander(&commanders[index]))
        ),
        None => "Nobody".to_owned(),
    };
    let choices = || {
        let leaders = (0..commanders.len()).map(Some).chain([None]);
        leaders
            .map(|leader| MenuItem::new(leader, label(leader)))
            .collect()
    };
    ui.drop_down("leader", &label(party.commander), choices)
}

/// Other units in the same squad, such as a standard bearer.
fn companions(ui: &mut Ui, setup: &Setup, party: Party, squad: &mut Squad, offer: Option<&Offer>) {
    squad.with.retain_mut(|(unit, count)| {
        ui.form_row(unit, |ui| {
            ui.number(count, 1..=MAX_SQUAD_SIZE);
            !ui.button("×")
                .on_hover_text("Take them out of the squad")
                .clicked()
        })
    });
    let nation = setup
        .level
        .army(party.side)
        .nation
        .as_ref()
        .and_then(|name| setup.roster.nations.get(name));
    let choices = || {
        let troops = (offer.map(|offer| &offer.troops)).or(nation.map(|nation| &nation.troops));
        let units = troops.map_or_else(
            || setup.roster.units.keys().collect::<Vec<_>>(),
            |troops| troops.iter().collect(),
        );
        let others = units
            .into_iter()
            .filter(|unit| squad.members().all(|(member, _)| member != *unit));
        let keys: Vec<_> = others.map(String::as_str).collect();
        (keys.iter().zip(unit_notes(&setup.roster, &keys)))
            .map(|(&unit, note)| MenuItem::new(unit.to_owned(), unit).with_help(note))
            .collect()
    };
    let added = ui.offer("Mix in another unit…", choices);
    squad.with.extend(added.map(|unit| (unit, 1)));
}
