//! The orders that are picked from a long list: rituals, forging and empowerment.

use bevy_egui::egui::{Align, Layout, Ui};

use crate::campaign::fog::View;
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::economy;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, EconomyOrder, Order};
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::forge::Forge;
use crate::client::campaign::board::parts;
use crate::client::campaign::board::sheets::{self, Sheet};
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
    if ui.button("Forge…").named("forge").clicked() {
        board.focus.sheet = Some(Sheet::Forge(Forge::new(mage)));
    }
}

pub fn empower(ui: &mut Ui, board: &mut BoardContext, actor: Actor) {
    if let Some(economy_order) = ui.offer("Empower…", || empowerments(board.view, actor)) {
        board.order(vec![(actor.id, Order::Economy(economy_order))]);
    }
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
