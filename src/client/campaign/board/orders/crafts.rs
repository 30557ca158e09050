//! The orders that are picked from a long list: rituals, forging and empowerment.

use bevy_egui::egui::{Align, Layout, Ui};

use crate::campaign::land::Labour;
use crate::campaign::{Actor, Campaign, Errand, Order, Refusal};
use crate::client::battle::editor::controls::{self, Choice};
use crate::client::campaign::board::desk::Desk;
use crate::client::campaign::board::{cards, parts, sheets};
use crate::client::prelude::*;

pub fn for_mage(ui: &mut Ui, desk: &mut Desk, mage: Actor) {
    let crafts = [ritual, forge, empower];
    ui.columns(crafts.len(), |columns| {
        for (ui, craft) in columns.iter_mut().zip(crafts) {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
                craft(ui, desk, mage)
            });
        }
    });
}

fn ritual(ui: &mut Ui, desk: &mut Desk, _: Actor) {
    if ui
        .button("Ritual…")
        .on_hover_text(ui.keys_of(Hotkey::SpellBook))
        .clicked()
    {
        sheets::open_spell_book(desk);
    }
}

fn forge(ui: &mut Ui, desk: &mut Desk, mage: Actor) {
    if let Some(labour) = controls::adder(ui, "Forge…", || forgings(desk.view, mage)) {
        desk.order(vec![(mage.id, Order::Labour(labour))]);
    }
}

pub fn empower(ui: &mut Ui, desk: &mut Desk, actor: Actor) {
    if let Some(labour) = controls::adder(ui, "Empower…", || empowerments(desk.view, actor)) {
        desk.order(vec![(actor.id, Order::Labour(labour))]);
    }
}

fn forgings(view: &Campaign, actor: Actor) -> Vec<Choice<Labour>> {
    let choice = |(name, verdict): (String, Result<(), Refusal>)| {
        let cost = view.forging_cost(actor.id, &name);
        let cost: Vec<_> = cost
            .iter()
            .map(|(path, gems)| format!("{} {path}", gems.total))
            .collect();
        let mut help = vec![cards::item_help(view, &name)];
        help.extend(verdict.as_ref().err().map(Refusal::to_string));
        Choice {
            is_doubtful: verdict.is_err(),
            ..Choice::new(Labour::Forge(name.clone()), name)
                .with_note(cost.join(", "))
                .with_help(help.join("\n"))
        }
    };
    let (mut items, skill) = (view.forgeable(actor), view.paths(actor.id));
    items.sort_by_key(|(name, verdict)| {
        let recipe = view.rules.lore.recipes.get(name);
        (
            verdict.is_err(),
            recipe.is_none_or(|recipe| !parts::covers(skill, recipe.paths)),
        )
    });
    items.into_iter().map(choice).collect()
}

fn empowerments(view: &Campaign, actor: Actor) -> Vec<Choice<Labour>> {
    let choice = |path| {
        let labour = Labour::Empower(path);
        let verdict = labour.check(view, actor);
        let help = verdict
            .as_ref()
            .map_or_else(Refusal::to_string, |()| labour.forecast(view, actor).text);
        let cost = format!(
            "{} {}",
            view.empowerment_cost(actor.id, path).total,
            parts::gem_name(path)
        );
        Choice {
            is_doubtful: verdict.is_err(),
            ..Choice::new(labour, path.to_string())
                .with_note(cost)
                .with_help(help)
        }
    };
    parts::arcane_paths().map(choice).collect()
}
