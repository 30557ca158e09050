//! A challenge's enemy, who can be studied but not changed.

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};

use super::army_list;
use crate::battle::workshop::ArmyMember;
use crate::battle::{Party, Setup, Side, Target};
use crate::client::battle::{card as unit_card, side_colour};
use crate::client::prelude::*;
use crate::text::Label;

const PORTRAIT: f32 = 30.0;
const CARD_WIDTH: f32 = 290.0;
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
            row.response
                .named(format_args!("enemy:{}", member.unit()))
                .on_hover_ui(|ui| card(ui, setup, party));
        }
    });
    ui.add_space(8.0);
}

/// An enemy's card, headed by its orders.
pub fn card(ui: &mut Ui, setup: &Setup, party: Party) {
    if let Some(profile) = setup.card(party) {
        ui.set_width(CARD_WIDTH);
        let colour = side_colour(&ui.palette(), party.side);
        unit_card::show(ui, setup, &profile, colour, &orders(setup, party));
    }
}

/// Such as "Hold and attack · target: rearmost", after a commander's spells.
fn orders(setup: &Setup, party: Party) -> String {
    let mut squads = setup.deployment.squads.iter();
    let Some(plan) = squads.find(|plan| plan.party == party) else {
        return String::new();
    };
    let mut words = Vec::new();
    if let Some(ArmyMember::Commander(commander)) = setup.level.member(party) {
        let steps = commander.script.iter();
        words.extend(steps.map(|step| step.spell().cloned().unwrap_or_else(|| step.label())));
        words.push(plan.command.label());
    } else {
        words.push(plan.order.label());
    }
    if plan.target != Target::Closest {
        words.push(format!("target: {}", plan.target.label().to_lowercase()));
    }
    words.join(" · ")
}
