//! The last look before a turn ends: attacks that are likely to fail, and idle commanders.

use bevy_egui::egui::{self, RichText, ScrollArea, Ui, vec2};

use super::attack_odds::Odds;
use super::context::BoardContext;
use super::sheets::Sheet;
use super::{Request, parts};
use crate::campaign::rules::military::{self, Attack, AttackKind, Danger, TRIAL_BATTLES};
use crate::campaign::state::CommanderId;
use crate::client::prelude::*;
use crate::text::{counted, plural};

const WIDTH: f32 = 460.0;

/// Ends the turn, by way of the dialog if there may be something to warn of.
pub fn begin(board: &mut BoardContext) {
    if board.idle().next().is_some() || !attacks(board).is_empty() {
        board.focus.sheet = Some(Sheet::EndTurn);
    } else {
        board.requests.push(Request::EndTurn);
    }
}

/// Raiders mean to avoid their fight.
fn attacks(board: &BoardContext) -> Vec<Attack> {
    let mut attacks = military::attacks(board.view, board.realm, &[]);
    attacks.retain(|attack| !matches!(attack.objective.kind, AttackKind::Raid(_)));
    attacks
}

/// Returns whether it stays open.
pub fn show(context: &egui::Context, board: &mut BoardContext) -> bool {
    let (view, mut dangers, mut is_weighed) = (board.view, Vec::new(), true);
    for attack in attacks(board) {
        let outlook = match board.focus.attack_odds.of(context, view, &attack) {
            Odds::Known(outlook) => Some(outlook),
            Odds::Unknown => None,
            Odds::Pending => {
                is_weighed = false;
                continue;
            }
        };
        dangers
            .extend(military::attack_danger(view, &attack, outlook).map(|danger| (attack, danger)));
    }
    let idle: Vec<_> = board.idle().collect();
    if is_weighed && dangers.is_empty() && idle.is_empty() {
        board.requests.push(Request::EndTurn);
        return false;
    }
    let shown = widgets::dialog(context, "End the turn?", WIDTH, |ui| {
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if !dangers.is_empty() {
                let words = format!("{} may well fail.", counted(dangers.len(), "attack"));
                ui.label(RichText::new(words).color(ui.palette().bad));
                for (attack, danger) in &dangers {
                    warning(ui, board, attack, *danger);
                }
                ui.add_space(8.0);
            }
            if !idle.is_empty() {
                let verb = plural(idle.len(), "is");
                let count = counted(idle.len(), "commander");
                ui.label(format!("{count} {verb} idle."));
                ui.caption("One that you order to defend is not listed again.");
            }
            for actor in &idle {
                let commander = &view[actor.id];
                let detail = format!("{} in {}", commander.body.kind, view[actor.at].name);
                row(ui, board, actor.id, &commander.name, &detail);
            }
        });
        ui.add_space(10.0);
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(WIDTH, 28.0), layout, |ui| {
            let (end, hint) = if is_weighed {
                (
                    ui.primary_button("End turn anyway")
                        .named("end-turn-anyway"),
                    "Click a row to go to it.",
                )
            } else {
                (ui.button("Do not wait"), "Trying your attacks…")
            };
            if end.clicked() {
                board.requests.push(Request::EndTurn);
            }
            if ui.button("Go back").named("back").clicked() || end.clicked() {
                ui.close();
            }
            ui.caption(hint);
        });
    });
    shown.is_some()
}

fn warning(ui: &mut Ui, board: &mut BoardContext, attack: &Attack, danger: Danger) {
    let (view, first) = (board.view, attack.commanders[0]);
    let who = match attack.commanders.len() - 1 {
        0 => view[first].name.clone(),
        more => format!("{} and {more} more", view[first].name),
    };
    let place = &view[attack.objective.province].name;
    let deed = match attack.objective.kind {
        AttackKind::Storm => format!("{who}, storming {place}"),
        AttackKind::Assassination(_) => format!("{who}, assassinating in {place}"),
        AttackKind::Field | AttackKind::Raid(_) => format!("{who}, attacking {place}"),
    };
    let mut why = match danger {
        Danger::Hopeless { wins } => format!("Won {wins} of {TRIAL_BATTLES} trial battles"),
        Danger::Unescorted => "No troops, against defenders that you cannot see".to_owned(),
    };
    if let months @ 1.. = attack.objective.delay {
        why += &format!(" · {} from now", counted(months, "month"));
    }
    row(ui, board, first, &deed, &why);
}

fn row(ui: &mut Ui, board: &mut BoardContext, commander: CommanderId, name: &str, detail: &str) {
    let view = board.view;
    let row = ui.list_row(false, |ui| {
        parts::unit_figure(view, &view[commander].body.kind).show(ui, 28.0, board.colour);
        parts::two_lines(ui, name, detail);
    });
    if row.clicked() {
        board.go_to(commander);
        ui.close();
    }
}
