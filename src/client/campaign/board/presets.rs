//! Copying scripts and formations between commanders, and from those that are saved.

use bevy_egui::egui::Ui;

use super::context::BoardContext;
use crate::battle::workshop;
use crate::campaign::command::Command;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::save::PartyFormation;
use crate::campaign::state::{CommanderId, Script};
use crate::client::prelude::*;
use crate::client::presets::{Audience, Presets};

#[derive(Default)]
pub struct BoardPresets {
    scripts: Presets<workshop::Script>,
    formations: Presets<PartyFormation>,
}

fn audience(board: &BoardContext) -> Audience {
    let mut others = board.view.players().filter(|&realm| realm != board.realm);
    match others.any(|realm| board.view.is_human(realm)) {
        true => Audience::OtherRulers,
        false => Audience::Nobody,
    }
}

/// A row of buttons for the script of these commanders. That of one alone can be copied and saved.
pub fn scripts(ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext, group: &[CommanderId]) {
    let own = match *group {
        [id] => Some(shareable(&board.view[id].script)),
        _ => None,
    };
    let audience = audience(board);
    if let Some(script) = board
        .focus
        .presets
        .scripts
        .show(ui, shell, own.as_ref(), audience)
    {
        give_script(board, group, &script);
    }
}

/// The same for how they draw up their squads.
pub fn formations(ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext, group: &[CommanderId]) {
    let view = board.view;
    let own = match *group {
        [id] => Some(PartyFormation::of(&view[id])),
        _ => None,
    };
    let audience = audience(board);
    if let Some(formation) = board
        .focus
        .presets
        .formations
        .show(ui, shell, own.as_ref(), audience)
    {
        let commands = group.iter().flat_map(|&id| {
            let commands = formation.commands(id, &view[id]).into_iter();
            commands.map(move |command| (view[id].name.as_str(), command))
        });
        board.command_each(commands);
    }
}

/// A button that gives a commander's script to the others of its kind in its province, if there are any.
pub fn share_script(
    ui: &mut Ui,
    board: &mut BoardContext,
    id: CommanderId,
    present: &[CommanderId],
) {
    let (view, commander) = (board.view, &board.view[id]);
    let is_peer =
        |&other: &CommanderId| other != id && view[other].body.kind == commander.body.kind;
    let peers: Vec<_> = present.iter().copied().filter(is_peer).collect();
    if peers.is_empty() {
        return;
    }
    let script = shareable(&commander.script);
    let is_new = peers
        .iter()
        .any(|&peer| shareable(&view[peer].script) != script);
    let face = egui::Button::new(format!("Give it to every {} here", commander.body.kind));
    let button = ui.add_enabled(is_new, face).named("share-script");
    if button
        .on_disabled_hover_text("They all have this script.")
        .clicked()
    {
        give_script(board, &peers, &script);
    }
}

fn shareable(script: &Script) -> workshop::Script {
    workshop::Script {
        steps: script.steps.clone(),
        order: script.then,
        target: script.target,
        conserve_gems: script.conserves_gems,
        forbidden: Vec::new(),
    }
}

/// Each keeps its place on the field.
fn give_script(board: &mut BoardContext, group: &[CommanderId], given: &workshop::Script) {
    let view = board.view;
    board.command_each(group.iter().map(|&id| {
        let script = Script {
            at: view[id].script.at,
            steps: given.steps.clone(),
            then: given.order,
            target: given.target,
            conserves_gems: given.conserve_gems,
        };
        (
            view[id].name.as_str(),
            Command::Army(ArmyCommand::Script(id, script)),
        )
    }));
}
