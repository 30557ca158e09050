//! The chosen commanders: what they are doing, and all else that they could do.

mod magic_menus;
mod untargeted;

use std::collections::BTreeSet;

use bevy_egui::egui::{Button, RichText, Ui};

use super::aim::Aim;
use super::army::ArmySheet;
use super::context::BoardContext;
use super::sheets::Sheet;
use super::{attack_odds, cards, group, parts};
use crate::campaign::rules::military;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, EconomyOrder, Order};
use crate::client::prelude::*;
use crate::text::{counted, joined, times};

#[derive(Clone, Copy)]
enum Action {
    March { is_sneaking: bool },
    TakeTroops,
    SetUp,
}

pub fn show(ui: &mut Ui, board: &mut BoardContext) {
    let chosen = board.chosen();
    match chosen[..] {
        [] => {
            ui.caption("Select one of your commanders, under the map, to give it an order.");
            return;
        }
        [actor] => current(ui, board, actor),
        _ => company(ui, board, &chosen),
    }
    board.focus.refused.show_briefly(ui);
    actions(ui, board, &chosen);
    let alone = (chosen.len() == 1).then(|| chosen[0]);
    if let Some(mage) = alone.filter(|actor| units::is_a_mage(board.view, actor.id)) {
        magic_menus::for_mage(ui, board, mage);
    }
    untargeted::show(ui, board, &chosen);
    if let Some(layman) = alone.filter(|actor| !units::is_a_mage(board.view, actor.id)) {
        ui.add_space(6.0);
        magic_menus::empower(ui, board, layman);
    }
}

fn current(ui: &mut Ui, board: &mut BoardContext, actor: Actor) {
    let (view, commander) = (board.view, &board.view[actor.id]);
    widgets::inset(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            parts::unit_figure(view, &commander.body.kind).show(ui, 36.0, board.colour);
            let name = RichText::new(&commander.name).font(widgets::serif(19.0));
            let detail = match commander.troops().count() {
                0 => cards::title(view, actor.id),
                troops => format!("{} · leads {troops}", cards::title(view, actor.id)),
            };
            ui.split(
                |ui| parts::paths(ui, units::paths(view, actor.id)),
                |ui| parts::two_lines(ui, name, &detail),
            );
        });
        ui.label(
            RichText::new(board.doing(actor.id))
                .font(widgets::bold(14.0))
                .color(ui.palette().accent),
        );
        match commander.order.check(view, actor) {
            _ if commander.is_raving => {
                _ = parts::note(ui, "It is out of its mind this month, and heeds no order.")
            }
            Ok(()) => parts::forecast(ui, &commander.order.forecast(view, actor)),
            Err(refusal) => parts::refusal(ui, &refusal),
        }
        if let Order::Economy(EconomyOrder::Forge(item)) = &commander.order {
            ui.caption(cards::item_help(view, item));
        }
        standing_odds(ui, board, actor);
    });
}

fn company(ui: &mut Ui, board: &mut BoardContext, chosen: &[Actor]) {
    let view = board.view;
    let party = || chosen.iter().flat_map(|actor| view[actor.id].party());
    let kinds = cards::by_kind(party());
    ui.section(format!(
        "{} commanders, {}",
        chosen.len(),
        counted(party().count() - chosen.len(), "troop")
    ));
    let places: BTreeSet<_> = chosen.iter().map(|actor| actor.at).collect();
    if places.len() > 1 {
        ui.caption(format!("They stand in {} provinces.", places.len()));
    }
    let summary = format!(
        "{} of unit. Point here for the list.",
        counted(kinds.len(), "kind")
    );
    let lines = kinds.iter().map(|(kind, count)| times(count, kind));
    ui.caption(summary).on_hover_text(joined(lines, "\n"));
    let standing: Vec<_> = chosen
        .iter()
        .map(|&actor| (actor, &view[actor.id].order))
        .collect();
    attack_odds::show(ui, board, &standing);
}

fn standing_odds(ui: &mut Ui, board: &mut BoardContext, actor: Actor) {
    let view = board.view;
    attack_odds::show(ui, board, &[(actor, &view[actor.id].order)]);
}

/// A row of those buttons that suit the chosen.
fn actions(ui: &mut Ui, board: &mut BoardContext, chosen: &[Actor]) {
    let view = board.view;
    let has_garrison = chosen
        .iter()
        .any(|actor| !board.garrison(actor.at).is_empty());
    let is_stealthy = chosen
        .iter()
        .all(|actor| military::is_stealthy(view, actor.id));
    let actions = [
        Some((Action::March { is_sneaking: false }, "March", Hotkey::March)),
        is_stealthy.then_some((Action::March { is_sneaking: true }, "Sneak", Hotkey::Sneak)),
        has_garrison.then_some((Action::TakeTroops, "Take troops", Hotkey::TakeTroops)),
        Some((Action::SetUp, "Army…", Hotkey::ArmySetUp)),
    ];
    let actions: Vec<_> = actions.into_iter().flatten().collect();
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.columns(actions.len(), |columns| {
        for (ui, (action, name, key)) in columns.iter_mut().zip(actions) {
            ui.spacing_mut().button_padding.x = 0.0;
            let is_lit = matches!(action, Action::March { is_sneaking } if board.focus.is_picking() && board.focus.aim == Some(Aim::March { is_sneaking }));
            let face = Button::new(RichText::new(name).size(13.0)).selected(is_lit);
            let button = ui.add_sized([ui.available_width(), 28.0], face).named_for(key);
            if button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key) {
                act(board, action, chosen);
            }
        }
    });
}

fn act(board: &mut BoardContext, action: Action, chosen: &[Actor]) {
    match action {
        Action::March { is_sneaking } => board.focus.pick_target(Aim::March { is_sneaking }),
        Action::SetUp => board.focus.sheet = Some(Sheet::Army(ArmySheet::new(chosen[0]))),
        Action::TakeTroops => group::take_troops(board, chosen),
    }
}
