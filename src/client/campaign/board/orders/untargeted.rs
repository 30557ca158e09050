//! The orders that need no target, each with its chance or the reason why it cannot be given.

use bevy_egui::egui::{RichText, Ui};

use crate::campaign::explain::{Figure, Forecast};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, Order};
use crate::campaign::text::order_name;
use crate::client::campaign::board::context::{BoardContext, can_order};
use crate::client::campaign::board::group::{self, GroupOrder};
use crate::client::campaign::board::{attack_odds, parts};
use crate::client::prelude::*;

/// Each goes to those of the chosen who can take it.
pub fn show(ui: &mut Ui, board: &mut BoardContext, chosen: &[Actor]) {
    let view = board.view;
    ui.spacing_mut().item_spacing.y = 0.0;
    for GroupOrder { order, able } in group::orders(view, chosen) {
        let concerned = if able.is_empty() { chosen } else { &able[..] };
        let outlook_of =
            |actor| can_order(view, actor, &order).map(|()| order.forecast(view, actor));
        let (actor, outlook) = (concerned[0], outlook_of(concerned[0]));
        let mut label = order_name(view, &order);
        if (1..chosen.len()).contains(&able.len()) {
            label += &format!(" ({} of {})", able.len(), chosen.len());
        }
        let is_current = chosen
            .iter()
            .all(|actor| view[actor.id].order == order && !board.is_idle(actor.id));
        let planned: Vec<_> = able.iter().map(|&actor| (actor, &order)).collect();
        let odds = |ui: &mut Ui| attack_odds::show(ui, board, &planned);
        let differs = |&other: &Actor| gist(&outlook_of(other)) != gist(&outlook);
        let is_personal =
            (able.len() == 1 && chosen.len() > 1) || concerned[1..].iter().any(differs);
        let whose = is_personal.then_some(view[actor.id].name.as_str());
        let row = action(ui, &label, whose, &outlook, is_current, odds)
            .named(format_args!("order:{order:?}"));
        let is_keyed = order == Order::Defend && ui.pressed(Hotkey::Defend);
        if (row.clicked() || is_keyed) && !able.is_empty() {
            group::give(board, chosen, &order);
        }
    }
}

/// What an order's row says: its words and its chance.
fn gist(outlook: &Result<Forecast, Refusal>) -> (String, Option<i32>) {
    match outlook {
        Ok(forecast) => (
            forecast.outlook.to_string(),
            forecast.chance.as_ref().map(|chance| chance.total),
        ),
        Err(refusal) => (refusal.to_string(), None),
    }
}

/// `whose` names the commander that the outlook is for, unless it holds for the whole group.
fn action(
    ui: &mut Ui,
    label: &str,
    whose: Option<&str>,
    outlook: &Result<Forecast, Refusal>,
    is_current: bool,
    odds_of_a_fight: impl FnOnce(&mut Ui),
) -> egui::Response {
    let accent = ui.palette().accent;
    let (text, _) = gist(outlook);
    let text = match whose {
        Some(name) if !text.is_empty() => format!("For {name}: {text}"),
        _ => text,
    };
    let chance = outlook
        .as_ref()
        .ok()
        .and_then(|forecast| forecast.chance.as_ref());
    let row = ui.list_row(is_current, |ui| {
        let name = if outlook.is_ok() {
            RichText::new(label)
        } else {
            RichText::new(label).weak()
        };
        let odds = |ui: &mut Ui| {
            if let Some(chance) = chance {
                ui.label(
                    RichText::new(format!("{}%", chance.total))
                        .font(widgets::bold(15.0))
                        .color(accent),
                );
            }
        };
        ui.split(odds, |ui| parts::two_lines(ui, name, &text));
    });

    parts::beside(&row, |ui| {
        ui.set_width(250.0);
        ui.section(label);
        match outlook {
            Err(refusal) => parts::refusal(ui, refusal),
            Ok(forecast) => {
                parts::note(ui, &text);
                let chance = chance.map(|chance| (Figure::Chance, chance));
                for (name, sum) in chance
                    .into_iter()
                    .chain(forecast.figures.iter().map(|(name, sum)| (*name, sum)))
                {
                    parts::brief_sum(ui, &name.to_string(), sum);
                }
                odds_of_a_fight(ui);
            }
        }
    });
    row
}
