//! A god's body and name, and the ready designs.

use bevy_egui::egui::{Color32, Label, RichText, ScrollArea, Ui};

use super::Draft;
use crate::battle::{Profile, Setup};
use crate::campaign::content::God;
use crate::client::battle::card;
use crate::client::campaign::board::parts;
use crate::client::figure::Figure;
use crate::client::prelude::*;

pub fn show(ui: &mut Ui, draft: &mut Draft, cards: &Setup) {
    let (rules, nation) = (draft.rules, &draft.player.nation);
    widgets::footer(ui, |ui| {
        let clear = widgets::wide_button(ui, "Start from nothing").named("clear");
        if clear
            .on_hover_text("Keeps only the name and the form")
            .clicked()
        {
            let old = std::mem::take(draft.god);
            (draft.god.name, draft.god.is_disciple) = (old.name, old.is_disciple);
            draft.god.take_form(rules, &old.form);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ready_designs(ui, draft);
        ui.section("Forms");
        for (name, form) in God::forms(rules, nation) {
            let Some(figure) = Figure::named(name, &rules.roster) else {
                continue;
            };
            let detail = format!("{} points · dominion {}", form.cost, form.dominion);
            let row = widgets::entry(
                ui,
                *name == draft.god.form,
                (figure, draft.colour),
                name,
                &detail,
            );
            let row = row.on_hover_ui(|ui| {
                let subtitle = format!("A new path costs {} points", form.new_path);
                form_card(ui, cards, name, draft.colour, &subtitle);
            });
            if row.clicked() {
                draft.god.take_form(rules, name);
            }
        }
    });
}

/// The body of a tooltip.
fn form_card(ui: &mut Ui, cards: &Setup, form: &str, colour: Color32, subtitle: &str) {
    ui.set_width(290.0);
    if let Some(kind) = cards.units.id(form) {
        card::show(ui, cards, &Profile::of_type(cards, kind), colour, subtitle);
    }
}

fn ready_designs(ui: &mut Ui, draft: &mut Draft) {
    if draft.god.is_disciple {
        return;
    }
    ui.section("Ready designs");
    let designs = draft.rules.data.god_designs.iter();
    for (name, design) in designs.filter(|(_, design)| design.nation == draft.player.nation) {
        let Some(figure) = Figure::named(&design.god.form, &draft.rules.roster) else {
            continue;
        };
        let row = widgets::entry(
            ui,
            design.god == *draft.god,
            (figure, draft.colour),
            name,
            &design.about,
        );
        if row.clicked() {
            draft.god.clone_from(&design.god);
        }
    }
    ui.add_space(6.0);
}

pub fn heading(ui: &mut Ui, draft: &mut Draft, cards: &Setup) {
    let Some(kind) = cards.units.id(&draft.god.form) else {
        return;
    };
    let unit = &cards.units[kind];
    ui.horizontal(|ui| {
        let portrait = card::figure(cards, kind, false).show(ui, 96.0, draft.colour);
        portrait.on_hover_ui(|ui| {
            form_card(
                ui,
                cards,
                &draft.god.form,
                draft.colour,
                "Without its magic",
            );
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            let name = egui::TextEdit::singleline(&mut draft.god.name).hint_text("Name");
            let name = ui.add(name.font(widgets::serif(24.0)).desired_width(f32::INFINITY));
            report::rect(ui, "god-name", name.rect);
            let facts = format!(
                "{} · size {} · {} hit points",
                unit.name, unit.size, unit.hp
            );
            ui.add(Label::new(RichText::new(facts).weak()).truncate());
            parts::note(ui, &unit.about);
        });
    });
    ui.separator();
}
