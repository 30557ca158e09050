//! The map as a ruler works it: clicks become selections and orders, under a row of overlays.

use bevy_egui::egui::{
    Align, Align2, Area, Frame, Layout, Margin, Rect, RichText, Sense, Ui, UiBuilder, vec2,
};
use strum::VariantArray;

use super::aim::{self, Aim};
use super::context::BoardContext;
use super::map::{MapResponse, Marks, Overlay};
use super::{Request, advice, attack_odds, parts, province};
use crate::campaign::content::Scale;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, ProvinceId};
use crate::campaign::text::order_name;
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::text::{Label, counted};

const MARGIN: f32 = 8.0;

pub fn show(ui: &mut Ui, board: &mut BoardContext) {
    // The marks are drawn with the map, so they go by where the pointer was a frame ago.
    let marks = marks(&ui.palette(), board, board.focus.hovered);
    let seen = board.map.show(ui, board.view, &marks);
    if seen.hovered != board.focus.hovered {
        board.focus.hovered = seen.hovered;
        ui.request_repaint();
    }
    let inside = seen.rect.shrink(MARGIN);
    floating(ui, inside, Align2::LEFT_TOP, |ui| overlays(ui, board));
    if board.map.overlay == Overlay::Scales {
        floating(
            ui,
            inside.with_min_y(inside.top() + 36.0),
            Align2::LEFT_TOP,
            |ui| scales(ui, board),
        );
    }
    floating(ui, inside, Align2::RIGHT_TOP, |ui| camera(ui, board));
    globals(ui, board, inside.with_min_y(inside.top() + 38.0));
    footer(ui, board, inside, seen.hovered);
    if let Some(to) = seen.hovered.filter(|&to| !is_home(board, to)) {
        outlook(ui, board, to, &seen);
    }
    obey_clicks(board, &seen);
    if !board.focus.commanders.is_empty() && ui.pressed(Hotkey::Cancel) {
        board.focus.let_go();
    }
}

/// Whether aiming at a province would only be staying put.
fn is_home(board: &BoardContext, province: ProvinceId) -> bool {
    board.focus.province == Some(province) && !matches!(board.focus.aim, Some(Aim::Ritual(..)))
}

fn marks(palette: &Palette, board: &BoardContext, hovered: Option<ProvinceId>) -> Marks {
    let (view, chosen) = (board.view, board.chosen());
    let aimed = board
        .focus
        .aim
        .as_ref()
        .zip(hovered.filter(|&to| !is_home(board, to)));
    let planned = aimed.and_then(|(aim, to)| aim.orders(view, &chosen, to).ok());
    let standing = || {
        chosen
            .iter()
            .map(|actor| (actor.id, view[actor.id].order.clone()))
            .collect()
    };
    let in_hand = planned.unwrap_or_else(standing);
    let others = board
        .ledger
        .commanders
        .iter()
        .filter(|actor| !chosen.contains(actor));
    let mut arrows: Vec<_> = others
        .filter_map(|actor| aim::arrow(palette, board.colour, actor.at, &view[actor.id].order))
        .collect();
    let in_hand = || {
        chosen
            .iter()
            .zip(&in_hand)
            .map(|(&actor, (_, order))| (actor, order))
    };
    arrows.extend(
        in_hand().filter_map(|(actor, order)| aim::arrow(palette, palette.accent, actor.at, order)),
    );
    arrows.dedup();
    let stops = in_hand().map(|(actor, order)| aim::stops(view, actor, order));
    Marks {
        selected: board.focus.province,
        reach: board.focus.aim.as_ref().map(|aim| aim.reach(view, &chosen)),
        arrows,
        waiting: board.idle().map(|actor| actor.at).collect(),
        stops: stops
            .filter(|stops| stops.len() > 1)
            .max_by_key(Vec::len)
            .unwrap_or_default(),
    }
}

fn obey_clicks(board: &mut BoardContext, seen: &MapResponse) {
    let Some(to) = seen.clicked.or(seen.right_clicked) else {
        return;
    };
    let chosen = board.chosen();
    let is_sneaking = chosen.iter().all(|actor| board.view[actor.id].is_hidden);
    let march = (!chosen.is_empty()).then_some(Aim::March { is_sneaking });
    let is_order = seen.right_clicked.is_some() || board.focus.is_picking();
    match board
        .focus
        .aim
        .clone()
        .or(march)
        .filter(|_| is_order && !is_home(board, to))
    {
        Some(aim) => match aim.orders(board.view, &chosen, to) {
            Ok(orders) => board.order(orders),
            Err(refusal) => board.requests.push(Request::Refuse(refusal.to_string())),
        },
        None => {
            board.focus.pick_province(to);
            if seen.is_on_army {
                choose_army(board);
            }
        }
    }
}

/// Those who lead troops, or if none does, the first commander.
fn choose_army(board: &mut BoardContext) {
    let present = board.present();
    let leaders = present
        .iter()
        .copied()
        .filter(|&id| board.view[id].troops().next().is_some());
    let mut chosen: Vec<_> = leaders.collect();
    if chosen.is_empty() {
        chosen.extend(present.first());
    }
    board.choose(chosen);
}

/// A row on a dark ground in a corner of `area`. It keeps its clicks from the map.
fn floating(ui: &mut Ui, area: Rect, corner: Align2, content: impl FnOnce(&mut Ui)) {
    let row = corner.align_size_within_rect(vec2(area.width(), 30.0), area);
    let layout = match corner.x() {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    let builder = UiBuilder::new()
        .max_rect(row)
        .layout(layout)
        .sense(Sense::CLICK);
    let ground = Frame::new()
        .fill(ui.palette().background.gamma_multiply(0.9))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(6, 3));
    ui.scope_builder(builder, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        ground.show(ui, content);
    });
}

fn switch(ui: &mut Ui, name: String, is_on: bool) -> egui::Response {
    let face = egui::Button::new(RichText::new(name).small());
    ui.add(face.selected(is_on).frame_when_inactive(is_on))
}

fn overlays(ui: &mut Ui, board: &mut BoardContext) {
    for &overlay in Overlay::VARIANTS {
        let help = format!("{}\n{}", ui.keys_of(overlay.key()), card::help(&overlay));
        let button = switch(ui, overlay.label(), board.map.overlay == overlay);
        if button.on_hover_text(help).clicked() || ui.pressed(overlay.key()) {
            board.map.overlay = overlay;
        }
    }
}

fn scales(ui: &mut Ui, board: &mut BoardContext) {
    for &scale in Scale::VARIANTS {
        let button = switch(ui, scale.label(), board.map.scale == scale);
        if button.on_hover_text(scale.help()).clicked() {
            board.map.scale = scale;
        }
    }
}

fn camera(ui: &mut Ui, board: &mut BoardContext) {
    let mut fired = |name: &str, key| {
        let button = switch(ui, name.to_owned(), false);
        button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key)
    };
    if fired("Whole map", Hotkey::FitMap) {
        board.map.fit();
    }
    if let Some(capital) = board.view[board.realm].capital
        && fired("Capital", Hotkey::Capital)
    {
        board.go_to_province(capital);
    }
}

/// The enchantments that hang over the whole world, down the right edge.
fn globals(ui: &mut Ui, board: &BoardContext, mut area: Rect) {
    for (global, ritual) in board.view.globals() {
        floating(ui, area, Align2::RIGHT_TOP, |ui| {
            let help = format!(
                "Cast by {}.\n{}",
                board.view[global.realm].nation, ritual.about
            );
            parts::emblem(board.view, global.realm).show(
                ui,
                16.0,
                parts::realm_colour(ui, global.realm),
            );
            ui.label(RichText::new(&global.ritual).font(widgets::serif(15.0)))
                .on_hover_text(&help);
            Icon(&ritual.icon)
                .show(ui, 20.0, ui.palette().magic)
                .on_hover_text(&help);
        });
        area.min.y += 34.0;
    }
}

/// One line: what a click will do, what to do next, or what is under the pointer.
fn footer(ui: &mut Ui, board: &mut BoardContext, area: Rect, hovered: Option<ProvinceId>) {
    let is_picking = board.focus.is_picking();
    if let Some(prompt) = (board.focus.aim.as_ref()).map(|aim| aim.prompt(is_picking)) {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            ui.label(RichText::new(prompt).size(13.0).color(ui.palette().accent));
            if ui
                .button("Let go")
                .named("let-go")
                .on_hover_text(ui.keys_of(Hotkey::Cancel))
                .clicked()
            {
                board.focus.let_go();
            }
        });
    } else if board.map.overlay != Overlay::Realms {
        let key = card::help(&board.map.overlay);
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            _ = ui.label(RichText::new(key).size(13.0))
        });
    } else if let Some(step) = advice::next(board) {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| step.show(ui, board));
    } else if let Some(id) = hovered {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            ui.label(RichText::new(&board.view[id].name).font(widgets::serif(16.0)));
            ui.caption(province::subtitle(board.view, id));
        });
    }
}

/// What the order being aimed would come to, beside the pointer.
fn outlook(ui: &Ui, board: &mut BoardContext, to: ProvinceId, seen: &MapResponse) {
    let (Some(aim), view) = (board.focus.aim.clone(), board.view) else {
        return;
    };
    let chosen = board.chosen();
    // It lies away from the middle of the map, where the route is likelier to be.
    let offset = seen.rect.center() - seen.pointer;
    let towards = vec2(offset.x.signum(), offset.y.signum());
    let side = |sign: f32| if sign > 0.0 { Align::Max } else { Align::Min };
    let area = Area::new("outlook".into())
        .order(egui::Order::Tooltip)
        .interactable(false)
        .pivot(Align2([side(towards.x), side(towards.y)]))
        .fixed_pos(seen.pointer + towards * vec2(-24.0, -24.0));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(260.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            let orders = match aim.orders(view, &chosen, to) {
                Ok(orders) => orders,
                Err(refusal) => {
                    ui.section(&view[to].name);
                    return parts::refusal(ui, &refusal);
                }
            };
            let planned = chosen
                .iter()
                .zip(&orders)
                .map(|(&actor, (_, order))| (actor, order));
            let months = |&(actor, order): &(Actor, _)| aim::stops(view, actor, order).len();
            let Some(slowest @ (actor, order)) = planned.clone().max_by_key(months) else {
                return;
            };
            ui.section(order_name(view, order));
            if chosen.len() > 1 {
                let is_ragged = planned
                    .clone()
                    .any(|other| months(&other) != months(&slowest));
                let ending = if is_ragged {
                    " The others arrive sooner."
                } else {
                    ""
                };
                ui.caption(format!(
                    "For {}, of {}.{ending}",
                    view[actor.id].name,
                    counted(chosen.len(), "commander")
                ));
            }
            let mut forecast = order.forecast(view, actor);
            // No tooltip can be reached from here to explain them. The panel has them once the order is given.
            forecast.figures.retain(|_| matches!(aim, Aim::Ritual(..)));
            parts::forecast(ui, &forecast);
            attack_odds::show(ui, board, &planned.collect::<Vec<_>>());
            let click = if board.focus.is_picking() {
                "Click"
            } else {
                "Right-click"
            };
            let hint = RichText::new(format!("{click} to {}", aim.verb()));
            ui.label(hint.size(13.0).color(ui.palette().accent));
        });
    });
}
