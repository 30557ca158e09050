//! The score: before each battle, and at the end.

use bevy_egui::egui::{RichText, Ui, vec2};

use crate::battle::Side;
use crate::battle::workshop::{Duel, Stage};
use crate::client::battle::page;
use crate::client::battle::side_colour;
use crate::client::prelude::*;

#[derive(Clone, Copy)]
pub enum NextStep {
    Fight,
    AnotherDuel,
    SaveArmy(Side),
}

pub fn show(ui: &mut Ui, duel: &Duel) -> Option<NextStep> {
    let (is_over, mut next) = (duel.stage() != Stage::Fight, None);
    let (palette, name) = (ui.palette(), |side| &duel.player(side).army.name);
    let (icon, colour, headline, button) = match duel.stage() {
        Stage::WonBy(side) => (
            Icon("laurels-trophy"),
            side_colour(&palette, side),
            format!("{} wins the duel", name(side)),
            "Another duel".to_owned(),
        ),
        _ => (
            Icon("crossed-swords"),
            palette.accent,
            "Both armies are ready".to_owned(),
            format!("Watch round {}", duel.round()),
        ),
    };
    page(ui, vec2(620.0, 530.0), |ui| {
        ui.vertical_centered(|ui| {
            icon.show(ui, 96.0, colour);
            ui.add(egui::Label::new(RichText::new(headline).font(widgets::serif(34.0))).truncate());
            ui.add_space(8.0);
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
                    ui.vertical_centered(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        let colour = side_colour(&palette, side);
                        ui.label(
                            RichText::new(duel.wins(side).to_string())
                                .font(widgets::serif(56.0))
                                .color(colour),
                        );
                        ui.add(
                            egui::Label::new(RichText::new(name(side)).heading().color(colour))
                                .truncate(),
                        );
                        ui.add_space(6.0);
                        if is_over && ui.button("Save this army").clicked() {
                            next = Some(NextStep::SaveArmy(side));
                        }
                    });
                }
            });
            ui.add_space(8.0);
            for (round, &winner) in (1..).zip(duel.winners()) {
                ui.caption(format!("Round {round} went to {}.", name(winner)));
            }
            ui.add_space((ui.available_height() - 40.0).max(0.0));
            let button = widgets::primary(ui, button).min_size(vec2(200.0, 38.0));
            if ui.add(button).named("go-on").clicked() {
                next = Some(if is_over {
                    NextStep::AnotherDuel
                } else {
                    NextStep::Fight
                });
            }
        });
    });
    next
}
