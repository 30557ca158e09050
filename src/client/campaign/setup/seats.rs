//! One realm at set-up: its nation, its ruler, and whose god it serves.

use bevy_egui::egui::{ComboBox, TextEdit, Ui};
use strum::VariantArray;

use crate::campaign::content::Rules;
use crate::campaign::setup::GameSetup;
use crate::campaign::state::{Difficulty, RealmId, Ruler};
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::Label;

const LIST_WIDTH: f32 = 140.0;
const MAX_NAME_LENGTH: usize = 20;

pub fn human(seat: usize) -> Ruler {
    Ruler::Human(format!("Player {}", seat + 1))
}

pub fn show(ui: &mut Ui, setup: &mut GameSetup, seat: usize, rules: &Rules) {
    let nation = rules.roster.nations.get(&setup.players[seat].nation);
    let (icon, about) = nation.map_or(("shield", ""), |nation| (&nation.icon, &nation.about));
    let colour = parts::realm_colour(ui, RealmId(seat as u8 + 1));
    let frame = widgets::inset(ui).fill(ui.palette().background);
    frame.inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 24.0;
        (ui.style_mut().text_styles).insert(egui::TextStyle::Button, widgets::sans(12.5));
        ui.horizontal(|ui| {
            Icon(icon).show(ui, 34.0, colour).on_hover_text(about);
            ui.vertical(|ui| {
                nations(ui, setup, seat, rules);
                loyalty(ui, setup, seat);
            });
            ui.vertical(|ui| {
                ruler(ui, &mut setup.players[seat].ruler, seat);
                characters(ui, setup, seat, rules);
            });
        });
        if let Some(name) = computers_character(setup, seat, rules) {
            parts::note(ui, &rules.data.characters[&name].about);
        }
    });
}

fn list(ui: &mut Ui, name: String, chosen: &str, options: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(&name).width(LIST_WIDTH);
    let shown = list.selected_text(chosen).show_ui(ui, options);
    report::rect(ui, name, shown.response.rect);
}

fn nations(ui: &mut Ui, setup: &mut GameSetup, seat: usize, rules: &Rules) {
    let current = setup.players[seat].nation.clone();
    list(ui, format!("nation:{}", seat + 1), &current, |ui| {
        for nation in rules.realm_nations() {
            let option = ui.selectable_label(*nation == current, nation);
            if option
                .on_hover_text(&rules.roster.nations[nation].about)
                .clicked()
            {
                setup.give_nation(seat, nation);
            }
        }
    });
}

fn loyalty(ui: &mut Ui, setup: &mut GameSetup, seat: usize) {
    let words = |master: Option<usize>| match master {
        Some(master) => format!("Serves {}", setup.players[master].nation),
        None => "Its own god".to_owned(),
    };
    let (current, mut chosen) = (setup.master_of(seat), setup.master_of(seat));
    list(ui, format!("team:{}", seat + 1), &words(current), |ui| {
        ui.selectable_value(&mut chosen, None, words(None));
        let others = (0..setup.players.len()).filter(|&other| other != seat);
        for master in others.filter(|&other| !setup.players[other].is_disciple) {
            ui.selectable_value(&mut chosen, Some(master), words(Some(master)))
                .on_hover_text(
                    "As a disciple on that god's team: they share dominion, sight and victory",
                );
        }
    });
    if chosen != current {
        setup.serve(seat, chosen);
    }
}

fn ruler(ui: &mut Ui, ruler: &mut Ruler, seat: usize) {
    let computer = |difficulty: Difficulty| format!("{} computer", difficulty.label());
    let current = match *ruler {
        Ruler::Computer(difficulty) => computer(difficulty),
        _ => "Human".to_owned(),
    };
    list(ui, format!("ruler:{}", seat + 1), &current, |ui| {
        let is_human = matches!(ruler, Ruler::Human(_));
        if ui
            .selectable_label(is_human, "Human")
            .named("human")
            .clicked()
            && !is_human
        {
            *ruler = human(seat);
        }
        for &difficulty in Difficulty::VARIANTS {
            let choice = Ruler::Computer(difficulty);
            let bounty = format!(
                "It has {}% of the usual gold and resources.",
                100 + choice.difficulty_bonus()
            );
            ui.selectable_value(ruler, choice, computer(difficulty))
                .on_hover_text(bounty);
        }
    });
    if let Ruler::Human(name) = ruler {
        let field = TextEdit::singleline(name).char_limit(MAX_NAME_LENGTH);
        let field = ui.add(
            field
                .hint_text("Name")
                .background_color(ui.palette().raised)
                .desired_width(LIST_WIDTH - 8.0),
        );
        report::rect(ui, format_args!("name:{}", seat + 1), field.rect);
    }
}

fn computers_character(setup: &GameSetup, seat: usize, rules: &Rules) -> Option<String> {
    let is_computer = matches!(setup.players[seat].ruler, Ruler::Computer(_));
    setup.character(seat, rules).filter(|_| is_computer)
}

fn characters(ui: &mut Ui, setup: &mut GameSetup, seat: usize, rules: &Rules) {
    let Some(current) = computers_character(setup, seat, rules) else {
        return;
    };
    list(ui, format!("character:{}", seat + 1), &current, |ui| {
        for (name, character) in &rules.data.characters {
            let option = ui.selectable_label(*name == current, name);
            let option = option.named(format_args!("option:{name}"));
            if option.on_hover_text(&character.about).clicked() {
                setup.players[seat].character = Some(name.clone());
            }
        }
    });
}
