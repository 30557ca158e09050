//! How a commander or a squad differs from its type: experience, afflictions, stats and traits.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use crate::battle::{Ability, Affliction, Edits, Stat, Unit};
use crate::client::battle::card;
use crate::client::widgets::{Form, MenuItem, Menus};
use crate::text::Label;

const MAX_STARS: u8 = 5;

pub fn form(ui: &mut Ui, unit: &Unit, edits: &mut Edits) {
    let is_veteran = edits.stars > 0 || !edits.afflictions.is_empty();
    ui.foldable("Experience and wounds", is_veteran, |ui| {
        ui.form_row("Stars", |ui| ui.number(&mut edits.stars, 0..=MAX_STARS));
        ui.removable(&mut edits.afflictions, |wound| {
            (wound.label(), card::help(wound).to_owned())
        });
        edits
            .afflictions
            .extend(ui.offer("Add an affliction…", MenuItem::<Affliction>::variants));
    });
    let is_changed = !edits.stats.is_empty() || !edits.traits.is_empty();
    ui.foldable("Stats and traits", is_changed, |ui| {
        stats(ui, unit, edits);
        traits(ui, edits);
    });
}

fn stats(ui: &mut Ui, unit: &Unit, edits: &mut Edits) {
    ui.number_grid(Stat::VARIANTS.iter().copied(), |ui, stat| {
        let usual = unit.stat(stat);
        let mut value = edits.stats.get(&stat).copied().unwrap_or(usual);
        let label = format!(
            "{}{}",
            short_name(stat),
            if value == usual { "" } else { " *" }
        );
        let field = ui.grid_number(&label, &mut value, stat.range());
        if field
            .on_hover_text(format!("{}: usually {usual}", stat.label()))
            .changed()
        {
            edits.stats.insert(stat, value);
            edits.stats.retain(|&stat, value| *value != unit.stat(stat));
        }
    });
    if !edits.stats.is_empty() && ui.button("Reset the stats").clicked() {
        edits.stats.clear();
    }
}

fn short_name(stat: Stat) -> String {
    match stat {
        Stat::Hp => "Hit points".into(),
        Stat::MagicResistance => "Resistance".into(),
        Stat::Encumbrance => "Encumbr.".into(),
        Stat::UndeadLeadership => "Undead ldr.".into(),
        Stat::MagicLeadership => "Magic ldr.".into(),
        _ => stat.label(),
    }
}

fn traits(ui: &mut Ui, edits: &mut Edits) {
    edits.traits.retain_mut(|held| {
        let (ability, mut value) = held.parts();
        let row = ui.horizontal(|ui| {
            let is_kept = !ui.button("×").on_hover_text("Remove this trait").clicked();
            if !ability.is_flag() {
                ui.number(&mut value, -999..=999);
            }
            ui.label(ability.label()).on_hover_text(held.help());
            is_kept
        });
        *held = ability.at(value);
        row.inner
    });
    let choices = || {
        let choice = |&ability: &Ability| {
            MenuItem::new(ability.at(1), ability.label()).with_help(ability.help())
        };
        let mut choices: Vec<_> = Ability::VARIANTS.iter().map(choice).collect();
        choices.sort_by(|a, b| a.label.cmp(&b.label));
        choices
    };
    edits.traits.extend(ui.offer("Add a trait…", choices));
}
