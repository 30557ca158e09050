//! The chosen commanders: what they are doing, and all else that they could do.

mod crafts;
mod errands;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui};

use super::aim::Aim;
use super::army::ArmySheet;
use super::desk::Desk;
use super::sheets::Sheet;
use super::{attack_odds, cards, parts};
use crate::campaign::war::Muster;
use crate::campaign::{Actor, Command, Errand};
use crate::client::prelude::*;

#[derive(Clone, Copy)]
enum Action {
    March { is_sneaking: bool },
    TakeTroops,
    SetUp,
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let chosen = desk.chosen();
    match chosen[..] {
        [] => {
            ui.caption("Select one of your commanders, under the map, to give it an order.");
            return;
        }
        [actor] => current(ui, desk, actor),
        _ => company(ui, desk, &chosen),
    }
    actions(ui, desk, &chosen);
    let alone = (chosen.len() == 1).then(|| chosen[0]);
    if let Some(mage) = alone.filter(|actor| desk.view.is_a_mage(actor.id)) {
        crafts::for_mage(ui, desk, mage);
    }
    errands::show(ui, desk, &chosen);
    if let Some(layman) = alone.filter(|actor| !desk.view.is_a_mage(actor.id)) {
        ui.add_space(6.0);
        crafts::empower(ui, desk, layman);
    }
}

fn current(ui: &mut Ui, desk: &mut Desk, actor: Actor) {
    let (view, commander) = (desk.view, &desk.view[actor.id]);
    widgets::inset(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            parts::unit_figure(view, &commander.body.kind).show(ui, 36.0, desk.colour);
            let name = RichText::new(&commander.name).font(widgets::serif(19.0));
            let detail = match commander.troops().count() {
                0 => cards::title(view, actor.id),
                troops => format!("{} · leads {troops}", cards::title(view, actor.id)),
            };
            parts::split(
                ui,
                |ui| parts::paths(ui, view.paths(actor.id)),
                |ui| parts::two_lines(ui, name, &detail),
            );
        });
        ui.label(
            RichText::new(commander.order.label(view))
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
        standing_odds(ui, desk, actor);
    });
}

fn company(ui: &mut Ui, desk: &mut Desk, chosen: &[Actor]) {
    let party = || chosen.iter().flat_map(|actor| desk.view[actor.id].party());
    ui.section(format!(
        "{} commanders, {}",
        chosen.len(),
        parts::count(party().count() - chosen.len(), "troop")
    ));
    let host = ScrollArea::vertical().id_salt("host").max_height(100.0);
    host.show(ui, |ui| {
        cards::tally(ui, desk, cards::by_kind(party()), desk.colour)
    });
    standing_odds(ui, desk, chosen[0]);
}

fn standing_odds(ui: &mut Ui, desk: &mut Desk, actor: Actor) {
    let view = desk.view;
    attack_odds::show(ui, desk, &[(actor, &view[actor.id].order)]);
}

/// A row of those buttons that suit the chosen.
fn actions(ui: &mut Ui, desk: &mut Desk, chosen: &[Actor]) {
    let view = desk.view;
    let has_garrison = !desk.garrison(chosen[0].at).is_empty();
    let is_stealthy = chosen.iter().all(|actor| view.is_stealthy(actor.id));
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
            let is_lit = matches!(action, Action::March { is_sneaking } if desk.focus.is_picking() && desk.focus.aim == Some(Aim::March { is_sneaking }));
            let face = Button::new(RichText::new(name).size(13.0)).selected(is_lit);
            let button = ui.add_sized([ui.available_width(), 28.0], face).named_for(key);
            if button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key) {
                act(desk, action, chosen);
            }
        }
    });
}

fn act(desk: &mut Desk, action: Action, chosen: &[Actor]) {
    match action {
        Action::March { is_sneaking } => desk.focus.pick_target(Aim::March { is_sneaking }),
        Action::SetUp => desk.focus.sheet = Some(Sheet::Army(ArmySheet::new(chosen[0]))),
        Action::TakeTroops => {
            let takers = chosen.iter().map(|actor| Muster::TakeTroops(actor.id));
            desk.command_each(takers.map(Command::Muster));
        }
    }
}
