//! A challenge's enemy, who can be studied but not changed.

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};

use super::army_list;
use crate::battle::{Party, Setup, Side};
use crate::client::battle::{card as unit_card, side_colour};
use crate::client::prelude::*;

const PORTRAIT: f32 = 30.0;
/// Of the panel, so that the player's own army has room under it.
const MAX_SHARE_OF_HEIGHT: f32 = 0.42;

/// Each commander and squad, with its card on hover.
pub fn list(ui: &mut Ui, setup: &Setup) {
    let colour = side_colour(&ui.palette(), Side::Defender);
    ui.label(RichText::new("The enemy").heading().color(colour));
    ui.caption("Point at one to see its weapons and orders.");
    let area = ScrollArea::vertical().id_salt("enemy");
    let area = area.max_height(ui.available_height() * MAX_SHARE_OF_HEIGHT);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for party in setup.level.parties(Side::Defender) {
            let Some(member) = setup.level.member(party) else {
                continue;
            };
            let size = egui::vec2(ui.available_width(), PORTRAIT);
            let row =
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.add_space(if party.squad.is_some() { 24.0 } else { 6.0 });
                    if let Some(kind) = setup.units.id(member.unit()) {
                        unit_card::portrait(ui, setup, kind, PORTRAIT, colour);
                    }
                    ui.add(egui::Label::new(army_list::name(setup, member)).truncate());
                });
            let row = row.response.named(format_args!("enemy:{}", member.unit()));
            unit_card::beside(&row, |ui| card(ui, setup, party));
        }
    });
    ui.add_space(8.0);
}

/// An enemy's card, headed by its orders.
pub fn card(ui: &mut Ui, setup: &Setup, party: Party) {
    if let Some(profile) = setup.card(party) {
        ui.set_width(unit_card::WIDTH);
        let colour = side_colour(&ui.palette(), party.side);
        unit_card::show(
            ui,
            setup,
            &profile,
            colour,
            &army_list::orders(setup, party),
        );
    }
}
