//! The garrison, and each commander with its squads.

use bevy_egui::egui::{Label, ScrollArea, Ui};

use super::Member;
use crate::campaign::content::UnitName;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::{self, Post};
use crate::campaign::state::{ProvinceId, Squad};
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::{cards, parts};
use crate::client::prelude::*;
use crate::text::times;

pub fn show(ui: &mut Ui, board: &mut BoardContext, province: ProvinceId, chosen: &mut Member) {
    ui.section(format!("Garrison of {}", board.view[province].name));
    let area = ScrollArea::vertical().id_salt("garrison").max_height(190.0);
    area.show(ui, |ui| garrison(ui, board, province, *chosen));
    ui.add_space(4.0);
    ui.section("Commanders and squads");
    let view = board.view;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for commander in view.commanders_of(board.realm, province) {
            let squads = (0..view[commander].squads.len()).map(Some);
            for squad in [None].into_iter().chain(squads) {
                let member = Member { commander, squad };
                if ui
                    .list_row(*chosen == member, |ui| line(ui, board, member))
                    .named(format_args!("member:{}:{squad:?}", commander.0))
                    .clicked()
                {
                    *chosen = member;
                }
            }
        }
    });
}

fn line(ui: &mut Ui, board: &BoardContext, member: Member) {
    let (view, commander) = (board.view, &board.view[member.commander]);
    match member.squad.map(|squad| &commander.squads[squad]) {
        None => {
            parts::unit_figure(view, &commander.body.kind).show(ui, 30.0, board.colour);
            let paths = |ui: &mut Ui| parts::paths(ui, units::paths(view, member.commander));
            ui.split(paths, |ui| {
                parts::two_lines(ui, &commander.name, &cards::title(view, member.commander))
            });
        }
        Some(squad) => {
            ui.add_space(26.0);
            if let Some(first) = squad.soldiers.first() {
                parts::unit_figure(view, &first.kind).show(ui, 24.0, board.colour);
            }
            ui.add(Label::new(squad_name(squad)).wrap());
        }
    }
}

/// "20 Pikeman, 1 Standard Bearer".
fn squad_name(squad: &Squad) -> String {
    let kinds: Vec<_> = cards::by_kind(&squad.soldiers)
        .iter()
        .map(|(kind, count)| times(count, kind))
        .collect();
    kinds.join(", ")
}

fn garrison(ui: &mut Ui, board: &mut BoardContext, province: ProvinceId, chosen: Member) {
    let view = board.view;
    let troops = board.garrison(province);
    let commander = &view[chosen.commander];
    ui.caption(match chosen.squad {
        _ if troops.is_empty() => "It is empty. New recruits wait here for a commander.".to_owned(),
        Some(_) => "Add them to the selected squad.".to_owned(),
        None => format!("Give them to {} as a new squad.", commander.name),
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    for (kind, count) in cards::by_kind(troops) {
        let most = count.min(units::room_for(view, chosen.commander, kind));
        let why_not = format!("{} can lead no more of these.", commander.name);
        if let Some(count) = stack(ui, board, (kind, count), "+", most, &why_not) {
            board.army_command(ArmyCommand::Transfer {
                from: Post::Garrison(province),
                to: Post::Squad(
                    chosen.commander,
                    chosen.squad.unwrap_or(commander.squads.len()),
                ),
                kind: kind.clone(),
                count,
            });
        }
    }
    cards::ailments(ui, troops);
}

/// Soldiers of one kind, with buttons that move up to `most`. Returns how many are to move.
pub fn stack(
    ui: &mut Ui,
    board: &BoardContext,
    (kind, count): (&UnitName, usize),
    sign: &str,
    most: usize,
    why_not: &str,
) -> Option<usize> {
    let mut moved = None;
    ui.horizontal(|ui| {
        parts::unit_figure(board.view, kind).show(ui, 24.0, board.colour);
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (name, label, step) in [("all", "All", most), ("five", "5", 5), ("one", "1", 1)] {
                let button = ui.row_button(&format!("{sign}{label}"), most > 0);
                report::rect(ui, format_args!("move-{name}:{sign}{kind}"), button.rect);
                if button.on_disabled_hover_text(why_not).clicked() {
                    moved = Some(step.min(most));
                }
            }
        };
        ui.split(buttons, |ui| {
            ui.add(
                Label::new(times(count, kind))
                    .truncate()
                    .show_tooltip_when_elided(false),
            )
            .on_hover_ui(|ui| board.cards.show(ui, kind, board.colour, ""));
        });
    });
    moved
}
