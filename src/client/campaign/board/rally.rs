//! Setting the rally points of provinces, and showing them.

use std::collections::BTreeSet;

use bevy_egui::egui::Ui;

use super::Request;
use super::context::BoardContext;
use super::map::Arrow;
use crate::campaign::command::Command;
use crate::campaign::rules::economy::RealmCommand;
use crate::campaign::state::{ProvinceId, Rally};
use crate::client::prelude::*;
use crate::text::{counted, joined};

pub const ICON: Icon = Icon("flying-flag");
const HELP: &str = "New commanders march there through friendly land, with the troops of the garrison. \
    Troops that are left go with an idle commander who leads none.";

/// A row for a province that the ruler holds.
pub fn controls(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let before = board.view[id].recruitment.rally;
    let mut rally = before;
    ui.row_from_right(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        if let Some(Rally { takes_mages, .. }) = &mut rally {
            let clear = ui.row_button("×", true).named("clear-rally");
            (ui.checkbox(takes_mages, "Mages").named("rally-mages"))
                .on_hover_text("New mages march too, instead of staying to research.");
            if clear.on_hover_text("Keep new recruits here").clicked() {
                rally = None;
            }
        }
        let goal = before.map(|rally| &board.view[rally.to].name);
        ui.rest(|ui| {
            let colour = if goal.is_some() {
                ui.palette().good
            } else {
                ui.palette().dim
            };
            ICON.show(ui, 18.0, colour);
            let label = goal.map_or("Set a rally point".into(), |name| format!("To {name}"));
            if ui
                .row_button(&label, true)
                .named("rally")
                .on_hover_text(HELP)
                .clicked()
            {
                board.focus.rallying = vec![id];
            }
        });
    });
    if rally != before {
        board.realm_command(RealmCommand::Rally(id, rally));
    }
}

pub fn prompt(board: &BoardContext) -> Option<String> {
    let whose = match board.focus.rallying[..] {
        [] => return None,
        [id] => board.view[id].name.clone(),
        ref several => counted(several.len(), "province"),
    };
    Some(format!(
        "Click a lit province to make it the rally point of {whose}."
    ))
}

pub fn reach(board: &BoardContext) -> Option<BTreeSet<ProvinceId>> {
    let view = board.view;
    let friendly = view
        .province_ids()
        .filter(|&id| view.are_friends(view[id].owner, board.realm));
    (!board.focus.rallying.is_empty()).then(|| friendly.collect())
}

/// Answers the click that [`prompt`] asks for.
pub fn set(board: &mut BoardContext, to: ProvinceId) {
    let (view, sources) = (board.view, board.focus.rallying.clone());
    let commands = sources.into_iter().map(|id| {
        let takes_mages = view[id]
            .recruitment
            .rally
            .is_some_and(|rally| rally.takes_mages);
        let command = RealmCommand::Rally(id, Some(Rally { to, takes_mages }));
        (view[id].name.as_str(), Command::Realm(command))
    });
    if board.command_each(commands) {
        board.focus.rallying.clear();
    }
    let refused = std::mem::take(&mut board.focus.refused);
    if !refused.is_empty() {
        board
            .requests
            .push(Request::Refuse(joined(refused.lines(), "\n")));
    }
}

/// To the rally point that is being picked, or else to that of the selected province.
pub fn arrows(palette: &Palette, board: &BoardContext, hovered: Option<ProvinceId>) -> Vec<Arrow> {
    let arrow = |from, to| Arrow {
        way: vec![from, to],
        colour: palette.good,
        is_dashed: true,
    };
    let standing = |from: ProvinceId| Some(arrow(from, board.view[from].recruitment.rally?.to));
    match (&board.focus.rallying[..], hovered) {
        (sources @ [_, ..], Some(to)) => sources.iter().map(|&from| arrow(from, to)).collect(),
        _ => board
            .focus
            .province
            .and_then(standing)
            .into_iter()
            .collect(),
    }
}
