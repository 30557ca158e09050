//! The orders that are picked from a long list: rituals, forging and empowerment.

use bevy_egui::egui::{Align, Layout, Ui};

use crate::campaign::fog::View;
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{Actor, EconomyOrder, Order};
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::{cards, parts, sheets};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;

pub fn for_mage(ui: &mut Ui, board: &mut BoardContext, mage: Actor) {
    let magic_menus = [ritual, forge, empower];
    ui.columns(magic_menus.len(), |columns| {
        for (ui, craft) in columns.iter_mut().zip(magic_menus) {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.with_layout(Layout::top_down_justified(Align::Center), |ui| {
                craft(ui, board, mage)
            });
        }
    });
}

fn ritual(ui: &mut Ui, board: &mut BoardContext, _: Actor) {
    if ui
        .button("Ritual…")
        .on_hover_text(ui.keys_of(Hotkey::SpellBook))
        .clicked()
    {
        sheets::open_spell_book(board);
    }
}

fn forge(ui: &mut Ui, board: &mut BoardContext, mage: Actor) {
    if let Some(economy_order) = ui.offer("Forge…", || forgings(board.view, mage)) {
        board.order(vec![(mage.id, Order::Economy(economy_order))]);
    }
}

pub fn empower(ui: &mut Ui, board: &mut BoardContext, actor: Actor) {
    if let Some(economy_order) = ui.offer("Empower…", || empowerments(board.view, actor)) {
        board.order(vec![(actor.id, Order::Economy(economy_order))]);
    }
}

fn forgings(view: &View, actor: Actor) -> Vec<MenuItem<EconomyOrder>> {
    let choice = |(name, verdict): (String, Result<(), Refusal>)| {
        let cost = economy::forging_cost(view, actor.id, &name);
        let cost: Vec<_> = cost
            .iter()
            .map(|(path, gems)| format!("{} {path}", gems.total))
            .collect();
        let mut help = vec![cards::item_help(view, &name)];
        help.extend(verdict.as_ref().err().map(Refusal::to_string));
        MenuItem {
            is_doubtful: verdict.is_err(),
            ..MenuItem::new(EconomyOrder::Forge(name.clone()), name)
                .with_note(cost.join(", "))
                .with_help(help.join("\n"))
        }
    };
    let (mut items, skill) = (
        economy::forgeable(view, actor),
        units::paths(view, actor.id),
    );
    items.sort_by_key(|(name, verdict)| {
        let recipe = view.rules.data.recipes.get(name);
        (
            verdict.is_err(),
            recipe.is_none_or(|recipe| !parts::covers(skill, recipe.paths)),
        )
    });
    items.into_iter().map(choice).collect()
}

fn empowerments(view: &View, actor: Actor) -> Vec<MenuItem<EconomyOrder>> {
    let choice = |path| {
        let economy_order = EconomyOrder::Empower(path);
        let verdict = economy_order.check(view, actor);
        let help = verdict.as_ref().map_or_else(Refusal::to_string, |()| {
            economy_order.forecast(view, actor).outlook.to_string()
        });
        let cost = format!(
            "{} {}",
            economy::empowerment_cost(view, actor.id, path).total,
            parts::gem_name(path)
        );
        MenuItem {
            is_doubtful: verdict.is_err(),
            ..MenuItem::new(economy_order, path.to_string())
                .with_note(cost)
                .with_help(help)
        }
    };
    parts::arcane_paths().map(choice).collect()
}
