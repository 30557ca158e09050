//! The map as a ruler works it: clicks become selections and orders, under a row of overlays.

use bevy_egui::egui::{
    Align, Align2, Area, Frame, Layout, Margin, Rect, RichText, Sense, Ui, UiBuilder, vec2,
};
use strum::VariantArray;

use super::aim::{self, Aim};
use super::context::BoardContext;
use super::map::{MapResponse, Marks, Overlay};
use super::{Request, advice, attack_odds, guide, parts, province, rally};
use crate::campaign::content::Scale;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, CommanderId, MilitaryOrder, Order, ProvinceId};
use crate::campaign::text::order_name;
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::text::{Label, counted, joined, listed};

const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 30.0;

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
    guide::update(board);
    footer(ui, board, inside, seen.hovered);
    guide::show(ui, board, inside.shrink2(vec2(0.0, ROW_HEIGHT + 6.0)));
    if let Some(to) = seen.hovered.filter(|&to| !is_home(board, to)) {
        outlook(ui, board, to, &seen);
    }
    obey_clicks(board, &seen);
    let is_holding = !board.focus.commanders.is_empty() || !board.focus.rallying.is_empty();
    if is_holding && ui.pressed(Hotkey::Cancel) {
        board.focus.let_go();
    }
}

/// Whether aiming at a province would only be staying put.
fn is_home(board: &BoardContext, province: ProvinceId) -> bool {
    board.chosen().iter().all(|actor| actor.at == province)
        && !matches!(board.focus.aim, Some(Aim::Ritual(..)))
}

fn marks(palette: &Palette, board: &BoardContext, hovered: Option<ProvinceId>) -> Marks {
    let (view, chosen) = (board.view, board.chosen());
    let aimed = board
        .focus
        .aim
        .as_ref()
        .zip(hovered.filter(|&to| !is_home(board, to)));
    let planned = aimed.map(|(aim, to)| aim.plan(view, &chosen, to).orders);
    let standing = || {
        chosen
            .iter()
            .map(|&actor| (actor, view[actor.id].order.clone()))
            .collect()
    };
    let in_hand = planned
        .filter(|orders| !orders.is_empty())
        .unwrap_or_else(standing);
    let others = board
        .ledger
        .commanders
        .iter()
        .filter(|actor| !chosen.contains(actor));
    let mut arrows: Vec<_> = others
        .filter_map(|actor| aim::arrow(palette, board.colour, actor.at, &view[actor.id].order))
        .collect();
    let in_hand = || in_hand.iter().map(|(actor, order)| (*actor, order));
    arrows.extend(
        in_hand().filter_map(|(actor, order)| aim::arrow(palette, palette.accent, actor.at, order)),
    );
    arrows.dedup();
    arrows.extend(rally::arrows(palette, board, hovered));
    let stops = in_hand().map(|(actor, order)| aim::stops(view, actor, order));
    Marks {
        selected: board.focus.province,
        reach: rally::reach(board).or_else(|| Some(board.focus.aim.as_ref()?.reach(view, &chosen))),
        tints: Vec::new(),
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
    if !board.focus.rallying.is_empty() {
        return rally::set(board, to);
    }
    let chosen = board.chosen();
    let is_sneaking = chosen.iter().all(|actor| board.view[actor.id].is_hidden);
    let is_order = seen.right_clicked.is_some() || board.focus.is_picking();
    if is_order && !chosen.is_empty() && !is_home(board, to) {
        let aim = board
            .focus
            .aim
            .clone()
            .unwrap_or(Aim::March { is_sneaking });
        let plan = aim.plan(board.view, &chosen, to);
        if plan.orders.is_empty() {
            return board
                .requests
                .push(Request::Refuse(joined(plan.refused.lines(), "\n")));
        }
        board.order(
            plan.orders
                .into_iter()
                .map(|(actor, order)| (actor.id, order)),
        );
        board.focus.refused = plan.refused;
    } else {
        let before = board.focus.commanders.clone();
        board.focus.pick_province(to);
        if seen.is_on_army {
            choose_army(board, &before);
        }
    }
}

/// All but those who hide or have work here. A second click takes them too.
fn choose_army(board: &mut BoardContext, before: &[CommanderId]) {
    let marches_with_it = |&id: &CommanderId| {
        let commander = &board.view[id];
        let is_under_arms = matches!(commander.order, Order::Defend | Order::Military(_))
            && !matches!(
                commander.order,
                Order::Military(MilitaryOrder::Sneak(_) | MilitaryOrder::Hide)
            );
        is_under_arms || commander.troops().next().is_some()
    };
    let present = board.present();
    let army: Vec<_> = present.iter().copied().filter(marches_with_it).collect();
    board.choose(if army.is_empty() || army == before {
        present
    } else {
        army
    });
}

/// A row on a dark ground in a corner of `area`. It keeps the pointer from the map.
fn floating(ui: &mut Ui, area: Rect, corner: Align2, content: impl FnOnce(&mut Ui)) {
    let row = corner.align_size_within_rect(vec2(area.width(), ROW_HEIGHT), area);
    let layout = match corner.x() {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    let builder = UiBuilder::new()
        .max_rect(row)
        .layout(layout)
        .sense(Sense::CLICK | Sense::DRAG);
    let ground = Frame::new()
        .fill(ui.palette().background)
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
    let aiming = board.focus.aim.as_ref().map(|aim| aim.prompt(is_picking));
    if let Some(prompt) = rally::prompt(board).or(aiming) {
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

/// Names the sieges that these marches would leave none of the ruler's commanders to keep up.
fn sieges_left(ui: &mut Ui, board: &BoardContext, orders: &[(Actor, &Order)]) {
    let view = board.view;
    let is_march = |order: &Order| aim::route(order).is_some();
    let is_sent = |actor: Actor| {
        orders
            .iter()
            .any(|&(sent, order)| sent == actor && is_march(order))
    };
    let besiegers = board.ledger.commanders.iter().copied();
    let besiegers: Vec<_> = besiegers
        .filter(|actor| view.is_besieging(actor.id))
        .collect();
    for host in besiegers.chunk_by(|one, other| one.at == other.at) {
        let leaves = |&actor: &Actor| is_sent(actor) || is_march(&view[actor.id].order);
        if host.iter().all(leaves) && host.iter().copied().any(is_sent) {
            let place = &view[host[0].at].name;
            parts::warning(
                ui,
                &format!("That leaves no commander of yours to keep up the siege of {place}."),
            );
        }
    }
}

/// Names the land that these marches must fight through before they reach `to`.
fn hostile_stops(ui: &mut Ui, board: &BoardContext, orders: &[(Actor, &Order)], to: ProvinceId) {
    let view = board.view;
    let mut hostile = Vec::new();
    for &(actor, order) in orders {
        if !matches!(order, Order::Military(MilitaryOrder::Move(_))) {
            continue;
        }
        for at in aim::stops(view, actor, order) {
            if at != to && !view.are_friends(view[at].owner, board.realm) && !hostile.contains(&at)
            {
                hostile.push(at);
            }
        }
    }
    if !hostile.is_empty() {
        parts::warning(
            ui,
            &format!(
                "The way leads through hostile land: {}. The odds are for the first fight only.",
                listed(hostile.iter().map(|&at| &view[at].name))
            ),
        );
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
            let plan = aim.plan(view, &chosen, to);
            let planned = plan.orders.iter().map(|(actor, order)| (*actor, order));
            let months = |&(actor, order): &(Actor, _)| aim::stops(view, actor, order).len();
            let Some(slowest @ (actor, order)) = planned.clone().max_by_key(months) else {
                ui.section(&view[to].name);
                return plan.refused.show(ui);
            };
            ui.section(order_name(view, order));
            if plan.orders.len() > 1 {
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
                    counted(plan.orders.len(), "commander")
                ));
            }
            let mut forecast = order.forecast(view, actor);
            // No tooltip can be reached from here to explain them. The panel has them once the order is given.
            forecast.figures.retain(|_| matches!(aim, Aim::Ritual(..)));
            parts::forecast(ui, &forecast);
            let planned: Vec<_> = planned.collect();
            sieges_left(ui, board, &planned);
            hostile_stops(ui, board, &planned, to);
            attack_odds::show(ui, board, &planned);
            if !plan.refused.is_empty() {
                ui.label("These would stay behind:");
                plan.refused.show(ui);
            }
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
