//! One side's panel on the Battle page: its army, its breakdown and the GM's overrides.

use bevy_egui::egui::{self, Button, RichText, Ui};
use serde::{Deserialize, Serialize};

use super::controller::{Controller, Page};
use super::fields::{Fields, colour_of};
use super::unsaved::FollowUp;
use super::{doctrines, surroundings};
use crate::client::prelude::{Form, Icon, Look, Menus, Widgets, widgets};
use crate::client::widgets::{bold, serif};
use crate::war::{
    Army, Command, Die, MAX_ADVANTAGE, MAX_STAT, Orders, Pool, PreparedFight, Reveal, Role, Side,
    Term, War,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Dice,
    Override,
    Army,
    Field,
    Nearby,
}

pub fn show(
    ui: &mut Ui,
    controller: &mut Controller,
    role: Role,
    prepared: Option<&PreparedFight>,
    tab: &mut Tab,
) {
    let war = controller.war();
    header(ui, controller, role);
    let mut side = war.battle.sides[role].clone();
    let Side {
        army: Some(army),
        orders,
        ..
    } = &mut side
    else {
        return ui.nothing_here(
            Icon("uncertainty"),
            "No army yet",
            "Load a saved army, or make a new one.",
        );
    };
    widgets::footer(ui, |ui| save_button(ui, controller, role));
    identity(ui, &war, role, army);
    let pool = prepared.map(|prepared| prepared.preview()[role].clone());
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        let figure = |count: fn(&Pool) -> u32| {
            pool.as_ref()
                .map_or("–".into(), |pool| count(pool).to_string())
        };
        ui.stat_tile(
            width,
            pool.as_ref().map_or(army.total_dice(), |pool| pool.total),
            "Total dice",
        )
        .on_hover_text("From size and STR alone. The lines below turn them into Usable dice.");
        ui.stat_tile(width, figure(|pool| pool.usable.count()), "Usable dice");
        ui.stat_tile(width, figure(|pool| pool.to_roll.count()), "Dice to roll");
    });
    let shown = *tab;
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 6.5;
        let names = [
            (Tab::Dice, "Dice"),
            (Tab::Override, "Override"),
            (Tab::Army, "Army"),
            (Tab::Field, "Field"),
            (Tab::Nearby, "Nearby"),
        ];
        ui.choice(format_args!("{}-tab", role.id()), tab, names);
    });
    widgets::scrolling(ui, (role, shown as u8), |ui| match shown {
        Tab::Dice => dice_tab(ui, army, orders, pool.as_ref()),
        Tab::Override => override_tab(ui, orders, role, pool.as_ref()),
        Tab::Army => army_tab(ui, controller, army),
        Tab::Field => surroundings::field(ui, &war, role, army, orders),
        Tab::Nearby => surroundings::nearby(ui, &war, role, orders, prepared),
    });
    commit(controller, role, &war.battle.sides[role], side);
}

/// Saves what the GM did to a side in this frame, and journals the overrides among it.
pub fn commit(controller: &mut Controller, role: Role, before: &Side, after: Side) {
    if *before != after {
        controller.send(Command::EditSide {
            role,
            old: before.clone().into(),
            edited: after.into(),
        });
    }
}

fn header(ui: &mut Ui, controller: &mut Controller, role: Role) {
    ui.row_from_right(|ui| {
        if ui.button("New").clicked() {
            let army = Box::new(Army::blank_for(role));
            let then = FollowUp::FocusName(role, army.id.clone());
            controller.replace_armies(Command::PlaceArmy { role, army }, then);
        }
        if let Some(army) = ui.army_picker("Load", &controller.war(), |_| true) {
            controller.replace_armies(
                Command::LoadArmy {
                    role,
                    army: army.id,
                },
                FollowUp::Nothing,
            );
        }
        ui.rest(|ui| {
            ui.label(
                RichText::new(role.label())
                    .font(serif(24.0))
                    .color(colour_of(&ui.palette(), role)),
            )
        });
    });
}

fn identity(ui: &mut Ui, war: &War, role: Role, army: &mut Army) {
    ui.horizontal(|ui| {
        Icon(&war.classes.get(&army.class).icon).show(ui, 60.0, colour_of(&ui.palette(), role));
        ui.vertical(|ui| {
            if let Some(name) = ui
                .committed((role, &army.id), &army.name, "Name", 1)
                .filter(|name| !name.trim().is_empty())
            {
                army.name = name;
            }
            ui.class_menu(
                (role, "class"),
                ui.available_width(),
                &war.classes,
                &mut army.class,
            );
        });
    });
    ui.horizontal(|ui| {
        for (name, value) in [("Size", &mut army.size), ("STR", &mut army.str)] {
            ui.label(RichText::new(name).weak());
            let field = egui::DragValue::new(value).range(0..=MAX_STAT).speed(0.5);
            ui.add_sized([106.0, 26.0], field)
                .on_hover_text("Drag, or click to type");
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(28.0);
        ui.status_chips(war, army);
    });
}

pub fn save_button(ui: &mut Ui, controller: &mut Controller, role: Role) {
    let war = controller.war();
    let Some(army) = &war.battle.sides[role].army else {
        return;
    };
    let text = match (war.army(&army.id), war.unwritten(role)) {
        (None, _) if war.army_named(&army.name).is_some() => "Replace the saved army".into(),
        (None, _) => "Save as an army".into(),
        (Some(_), Some(saved)) if saved.size != army.size => {
            format!("Write back: size {} to {}", saved.size, army.size)
        }
        (Some(_), _) => "Update the saved army".into(),
    };
    let fill = war
        .unwritten(role)
        .map_or(ui.visuals().widgets.inactive.weak_bg_fill, |_| {
            ui.palette().tinted(ui.palette().accent)
        });
    let button = ui.add_sized([ui.available_width(), 28.0], Button::new(text).fill(fill));
    if button
        .on_hover_text("Rounds change the army on the table, and never the saved one.")
        .clicked()
    {
        controller.order(Command::WriteBack(vec![role]));
    }
}

fn dice_tab(ui: &mut Ui, army: &Army, orders: &mut Orders, pool: Option<&Pool>) {
    // Above the lines, so that a switch does not move when it adds one.
    for doctrine in army
        .doctrines
        .iter()
        .map(|training| training.doctrine)
        .filter(|doctrine| doctrine.rules().toggle.is_some())
    {
        ui.member(
            &mut orders.toggles,
            doctrine,
            &format!("Use {doctrine} this round"),
        )
        .on_hover_text(&doctrine.rules().about);
    }
    let Some(pool) = pool else {
        ui.caption("The breakdown appears once both sides have an army.");
        return;
    };
    ui.breakdown(&pool.lines);
    ui.separator();
    ui.fact("Usable dice", pool.usable.to_string());
    if pool.max_to_roll < pool.usable.count() {
        ui.fact("Most that it may roll", pool.max_to_roll.to_string());
    }
    ui.fact(
        "It rolls",
        RichText::new(pool.to_roll.to_string()).font(bold(14.0)),
    );
}

fn override_tab(ui: &mut Ui, orders: &mut Orders, role: Role, pool: Option<&Pool>) {
    if let Some(pool) = pool {
        dice_to_roll(ui, orders, role, pool);
    }
    ui.stepper("Manual dice", &mut orders.manual_dice, -999..=999);
    ui.stepper("Advantage", &mut orders.advantage, 0..=MAX_ADVANTAGE);
    ui.stepper("Disadvantage", &mut orders.disadvantage, 0..=MAX_ADVANTAGE);
    let dice = [(None, "By the rules")]
        .into_iter()
        .chain(Die::ALL.iter().map(|&die| (Some(die), die.label())));
    ui.labelled("Die", |ui| {
        ui.select(
            format_args!("die:{}", role.id()),
            132.0,
            &mut orders.die,
            dice,
        )
    });
    ui.checkbox(&mut orders.cap_override, "Lift both caps")
        .on_hover_text("It also lets an attacker open with fewer than 5 dice.");
}

pub fn dice_to_roll(ui: &mut Ui, orders: &mut Orders, role: Role, pool: &Pool) {
    let mut count = pool.to_roll.count();
    if ui
        .stepper(
            "Dice to roll",
            &mut count,
            u32::from(role == Role::Defender).min(pool.max_to_roll)..=pool.max_to_roll,
        )
        .changed()
    {
        // Back at the most, it follows the pool again.
        orders.dice_to_roll = Some(count).filter(|&count| count < pool.max_to_roll);
    }
}

fn army_tab(ui: &mut Ui, controller: &mut Controller, army: &mut Army) {
    let war = controller.war();
    if let Some(faction) = ui.committed((&army.id, "table faction"), &army.faction, "Faction", 1) {
        army.faction = faction.trim().into();
    }
    reveal(ui, controller, army);
    if war.army(&army.id).is_some()
        && ui
            .button("Open in Armies")
            .on_hover_text("For its notes and campaign orders")
            .clicked()
    {
        (controller.page, controller.selected) = (Page::Armies, Some(army.id.clone()));
    }
    doctrines::show(ui, &war, army);
}

/// Sets how much the players see, of the saved army and the table's copy at once.
pub fn reveal(ui: &mut Ui, controller: &mut Controller, army: &Army) {
    let mut reveal = army.reveal;
    let levels = [
        "All, if it is allied",
        "Nothing",
        "Name and class",
        "Also its quality",
        "Every number",
    ];
    if ui.labelled("Players see", |ui| {
        ui.select(
            "reveal",
            150.0,
            &mut reveal,
            Reveal::ALL.iter().copied().zip(levels),
        )
    }) {
        controller.send(Command::SetReveal {
            army: army.id.clone(),
            reveal,
        });
    }
}
