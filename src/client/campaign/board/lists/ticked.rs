//! What can be done to all the rows that are ticked.

use bevy_egui::egui::Ui;

use super::Subject;
use crate::campaign::command::Command;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::state::{Actor, ProvinceId};
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::{group, presets};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;

const DEFENCE_LEVELS: [i32; 6] = [1, 5, 10, 15, 20, 30];

pub fn commands(ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext, ticked: &[Subject]) {
    let (mut actors, mut places) = (Vec::new(), Vec::new());
    for &subject in ticked {
        match subject {
            Subject::Commander(id) => actors.extend(board.view.actor(id)),
            Subject::Province(id) => places.push(id),
        }
    }
    if actors.is_empty() {
        for_provinces(ui, board, &places);
    } else {
        for_commanders(ui, shell, board, &actors);
    }
}

fn for_commanders(ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext, actors: &[Actor]) {
    let ids: Vec<_> = actors.iter().map(|actor| actor.id).collect();
    group::order_menu(ui, board, "Give an order…", actors);
    if ui.button("March…").named("march-group").clicked() {
        board.choose(ids.clone());
        if let Some(aim) = board.focus.aim.clone() {
            board.focus.pick_target(aim);
        }
        ui.close();
    }
    if ui.button("Take troops").named("arm-group").clicked() {
        group::take_troops(board, actors);
    }
    ui.separator();
    ui.caption("Script");
    presets::scripts(ui, shell, board, &ids);
    ui.separator();
    ui.caption("Formation");
    presets::formations(ui, shell, board, &ids);
}

fn for_provinces(ui: &mut Ui, board: &mut BoardContext, places: &[ProvinceId]) {
    let view = board.view;
    let named = |id: ProvinceId, command| (view[id].name.as_str(), Command::Realm(command));
    let below = |level| {
        places
            .iter()
            .copied()
            .filter(move |&id| view[id].defence < level)
    };
    let item = |level| {
        let gold: i32 = below(level)
            .map(|id| economy::defence_cost(view[id].defence, level))
            .sum();
        MenuItem::new(level, format!("Level {level}")).with_note(format!("{gold} gold"))
    };
    let menu = ui.scope(|ui| ui.offer("Raise defence to…", || DEFENCE_LEVELS.map(item).into()));
    report::rect(ui, "raise-defence", menu.response.rect);
    if let Some(level) = menu.inner {
        board.command_each(below(level).map(|id| named(id, RealmCommand::Defence(id, level))));
    }
    if ui
        .button("Set a rally point…")
        .named("rally-group")
        .clicked()
    {
        board.focus.let_go();
        board.focus.rallying = places.to_vec();
        ui.close();
    }
    let rallying = || {
        places
            .iter()
            .filter(|&&id| view[id].recruitment.rally.is_some())
    };
    let clear = egui::Button::new("Clear rally points");
    if ui.add_enabled(rallying().next().is_some(), clear).clicked() {
        board.command_each(rallying().map(|&id| named(id, RealmCommand::Rally(id, None))));
    }
}
