//! Above the field: the two armies with their cost and their chances, and the commands that change them whole.

use bevy_egui::egui::{self, Align, Layout, RichText, Ui};

use super::Workbench;
use crate::battle::Side;
use crate::battle::workshop::Edit;
use crate::client::battle::side_colour;
use crate::client::prelude::*;
use crate::text::{Label, counted, thousands};

const POINTS: &str =
    "Points are gold and resources, with the worth of items, gems, research and bless";

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
            banner(ui, bench, side);
        }
    });
    // In a duel or a challenge, judging the fight is the game.
    if !bench.has_budget() {
        bench.odds.show(ui, bench.draft.ready().ok());
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui.key_button("Undo", Hotkey::Undo, bench.draft.can_undo()) {
            bench.draft.undo();
            bench.selection.clear();
        }
        if ui.key_button("Redo", Hotkey::Redo, bench.draft.can_redo()) {
            bench.draft.redo();
            bench.selection.clear();
        }
        let side = bench.side;
        let mut commands = vec![
            (
                "Flip",
                "Swap this army’s left wing with its right",
                Edit::Flip(side),
            ),
            (
                "Clear",
                "Remove all of this army’s commanders and squads",
                Edit::Clear(side),
            ),
        ];
        let start = bench
            .challenge
            .as_ref()
            .map(|challenge| challenge.starting_army());
        // An army cannot do without the commander whom it has to protect.
        commands.retain(|(.., edit)| start.is_none() || !matches!(edit, Edit::Clear(_)));
        if !bench.has_budget() {
            commands.insert(
                0,
                (
                    "Mirror",
                    "Give the other side a copy of this army",
                    Edit::Mirror(side),
                ),
            );
            commands.insert(
                0,
                ("Swap sides", "Let the defender attack", Edit::SwapSides),
            );
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(start) = start {
                let button = ui.button("Start over").named("start-over");
                if button
                    .on_hover_text("Go back to the army that you began with")
                    .clicked()
                {
                    bench.apply(Edit::SetArmy(side, start));
                    bench.selection.clear();
                }
            }
            for (label, help, edit) in commands.into_iter().rev() {
                if ui
                    .button(label)
                    .named(format_args!("edit:{edit:?}"))
                    .on_hover_text(help)
                    .clicked()
                {
                    bench.apply(edit);
                }
            }
        });
    });
}

fn banner(ui: &mut Ui, bench: &mut Workbench, side: Side) {
    let (palette, setup) = (ui.palette(), bench.draft.setup().clone());
    let (colour, is_open) = (side_colour(&palette, side), bench.may_change(side));
    let squads = setup
        .deployment
        .squads
        .iter()
        .filter(|squad| squad.party.side == side);
    let units: u32 = squads.map(|squad| squad.count()).sum();
    let points = bench.points(side);
    let summary = match bench.budget {
        _ if !is_open && bench.challenge.is_some() => counted(units, "unit"),
        _ if !is_open && units == 0 => "Deploys unseen".to_owned(),
        _ if !is_open => "As it stood in the last round".to_owned(),
        None if units == 0 => "No units yet".to_owned(),
        Some(budget) => format!(
            "{} · {} of {} points",
            counted(units, "unit"),
            thousands(points),
            thousands(budget)
        ),
        None => {
            let gold = thousands(setup.cost(side).gold);
            format!(
                "{} units · {gold} gold · {} points",
                thousands(units),
                thousands(points)
            )
        }
    };
    let is_over = is_open && bench.budget.is_some_and(|budget| points > budget);
    let frame = egui::Frame::new().fill(palette.panel).corner_radius(6);
    let row = frame.show(ui, |ui| {
        ui.list_row(side == bench.side, |ui| {
            let icon = if side == Side::Attacker {
                Icon("crossed-swords")
            } else {
                Icon("shield")
            };
            icon.show(ui, 30.0, colour).on_hover_text(side.label());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let name = RichText::new(setup.army_name(side)).heading().color(colour);
                ui.add(egui::Label::new(name).truncate());
                let summary = RichText::new(summary).small();
                let summary = if is_over {
                    summary.color(palette.bad)
                } else {
                    summary.weak()
                };
                ui.add(egui::Label::new(summary).truncate())
                    .on_hover_text(POINTS);
            });
        })
    });
    report::rect(ui, format_args!("side:{side:?}"), row.inner.rect);
    if row.inner.clicked() && is_open {
        bench.side = side;
        bench.put_down();
    }
}
