//! The map as a ruler works it: clicks become selections and orders, under a row of overlays.

use bevy_egui::egui::{
    Align, Align2, Area, Frame, Layout, Margin, Rect, RichText, Sense, Ui, UiBuilder, vec2,
};
use strum::VariantArray;

use super::aim::{self, Aim};
use super::desk::Desk;
use super::map::{MapResponse, Marks, Overlay};
use super::{Request, advice, attack_odds, parts, province};
use crate::battle::Label;
use crate::campaign::faith::Scale;
use crate::campaign::{Actor, Errand, ProvinceId};
use crate::client::battle::card;
use crate::client::prelude::*;

const MARGIN: f32 = 8.0;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    // The marks are drawn with the map, so they go by where the pointer was a frame ago.
    let marks = marks(&ui.palette(), desk, desk.focus.hovered);
    let seen = desk.map.show(ui, desk.view, &marks);
    if seen.hovered != desk.focus.hovered {
        desk.focus.hovered = seen.hovered;
        ui.request_repaint();
    }
    let inside = seen.rect.shrink(MARGIN);
    floating(ui, inside, Align2::LEFT_TOP, |ui| overlays(ui, desk));
    if desk.map.overlay == Overlay::Scales {
        floating(
            ui,
            inside.with_min_y(inside.top() + 36.0),
            Align2::LEFT_TOP,
            |ui| scales(ui, desk),
        );
    }
    floating(ui, inside, Align2::RIGHT_TOP, |ui| camera(ui, desk));
    globals(ui, desk, inside.with_min_y(inside.top() + 38.0));
    footer(ui, desk, inside, seen.hovered);
    if let Some(to) = seen.hovered.filter(|&to| !is_home(desk, to)) {
        outlook(ui, desk, to, &seen);
    }
    obey_clicks(desk, &seen);
    if !desk.focus.commanders.is_empty() && ui.pressed(Hotkey::Cancel) {
        desk.focus.let_go();
    }
}

/// Whether aiming at a province would only be staying put.
fn is_home(desk: &Desk, province: ProvinceId) -> bool {
    desk.focus.province == Some(province) && !matches!(desk.focus.aim, Some(Aim::Ritual(..)))
}

fn marks(palette: &Palette, desk: &Desk, hovered: Option<ProvinceId>) -> Marks {
    let (view, chosen) = (desk.view, desk.chosen());
    let aimed = desk
        .focus
        .aim
        .as_ref()
        .zip(hovered.filter(|&to| !is_home(desk, to)));
    let planned = aimed.and_then(|(aim, to)| aim.orders(view, &chosen, to).ok());
    let standing = || {
        chosen
            .iter()
            .map(|actor| (actor.id, view[actor.id].order.clone()))
            .collect()
    };
    let in_hand = planned.unwrap_or_else(standing);
    let others = desk
        .ledger
        .commanders
        .iter()
        .filter(|actor| !chosen.contains(actor));
    let mut arrows: Vec<_> = others
        .filter_map(|actor| aim::arrow(palette, desk.colour, actor.at, &view[actor.id].order))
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
        selected: desk.focus.province,
        reach: desk.focus.aim.as_ref().map(|aim| aim.reach(view, &chosen)),
        arrows,
        waiting: desk.idle().map(|actor| actor.at).collect(),
        stops: stops
            .filter(|stops| stops.len() > 1)
            .max_by_key(Vec::len)
            .unwrap_or_default(),
    }
}

fn obey_clicks(desk: &mut Desk, seen: &MapResponse) {
    let Some(to) = seen.clicked.or(seen.right_clicked) else {
        return;
    };
    let chosen = desk.chosen();
    let is_sneaking = chosen.iter().all(|actor| desk.view[actor.id].is_hidden);
    let march = (!chosen.is_empty()).then_some(Aim::March { is_sneaking });
    let is_order = seen.right_clicked.is_some() || desk.focus.is_picking();
    match desk
        .focus
        .aim
        .clone()
        .or(march)
        .filter(|_| is_order && !is_home(desk, to))
    {
        Some(aim) => match aim.orders(desk.view, &chosen, to) {
            Ok(orders) => desk.order(orders),
            Err(refusal) => desk.requests.push(Request::Refuse(refusal.to_string())),
        },
        None => {
            desk.focus.pick_province(to);
            if seen.is_on_army {
                choose_army(desk);
            }
        }
    }
}

/// Those who lead troops, or if none does, the first commander.
fn choose_army(desk: &mut Desk) {
    let present = desk.present();
    let leaders = present
        .iter()
        .copied()
        .filter(|&id| desk.view[id].troops().next().is_some());
    let mut chosen: Vec<_> = leaders.collect();
    if chosen.is_empty() {
        chosen.extend(present.first());
    }
    desk.choose(chosen);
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

fn overlays(ui: &mut Ui, desk: &mut Desk) {
    for &overlay in Overlay::VARIANTS {
        let help = format!("{}\n{}", ui.keys_of(overlay.key()), card::help(&overlay));
        let button = switch(ui, overlay.label(), desk.map.overlay == overlay);
        if button.on_hover_text(help).clicked() || ui.pressed(overlay.key()) {
            desk.map.overlay = overlay;
        }
    }
}

fn scales(ui: &mut Ui, desk: &mut Desk) {
    for &scale in Scale::VARIANTS {
        let button = switch(ui, scale.label(), desk.map.scale == scale);
        if button.on_hover_text(scale.help()).clicked() {
            desk.map.scale = scale;
        }
    }
}

fn camera(ui: &mut Ui, desk: &mut Desk) {
    let mut fired = |name: &str, key| {
        let button = switch(ui, name.to_owned(), false);
        button.on_hover_text(ui.keys_of(key)).clicked() || ui.pressed(key)
    };
    if fired("Whole map", Hotkey::FitMap) {
        desk.map.fit();
    }
    if let Some(capital) = desk.view[desk.realm].capital
        && fired("Capital", Hotkey::Capital)
    {
        desk.go_to_province(capital);
    }
}

/// The enchantments that hang over the whole world, down the right edge.
fn globals(ui: &mut Ui, desk: &Desk, mut area: Rect) {
    for (global, ritual) in desk.view.globals() {
        floating(ui, area, Align2::RIGHT_TOP, |ui| {
            let help = format!(
                "Cast by {}.\n{}",
                desk.view[global.realm].nation, ritual.about
            );
            parts::emblem(desk.view, global.realm).show(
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
fn footer(ui: &mut Ui, desk: &mut Desk, area: Rect, hovered: Option<ProvinceId>) {
    let is_picking = desk.focus.is_picking();
    if let Some(prompt) = (desk.focus.aim.as_ref()).map(|aim| aim.prompt(is_picking)) {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            ui.label(RichText::new(prompt).size(13.0).color(ui.palette().accent));
            if ui
                .button("Let go")
                .named("let-go")
                .on_hover_text(ui.keys_of(Hotkey::Cancel))
                .clicked()
            {
                desk.focus.let_go();
            }
        });
    } else if desk.map.overlay != Overlay::Realms {
        let key = card::help(&desk.map.overlay);
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            _ = ui.label(RichText::new(key).size(13.0))
        });
    } else if let Some(step) = advice::next(desk) {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| step.show(ui, desk));
    } else if let Some(id) = hovered {
        floating(ui, area, Align2::LEFT_BOTTOM, |ui| {
            ui.label(RichText::new(&desk.view[id].name).font(widgets::serif(16.0)));
            ui.caption(province::subtitle(desk.view, id));
        });
    }
}

/// What the order being aimed would come to, beside the pointer.
fn outlook(ui: &Ui, desk: &mut Desk, to: ProvinceId, seen: &MapResponse) {
    let (Some(aim), view) = (desk.focus.aim.clone(), desk.view) else {
        return;
    };
    let chosen = desk.chosen();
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
            ui.section(order.label(view));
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
                    parts::count(chosen.len(), "commander")
                ));
            }
            let mut forecast = order.forecast(view, actor);
            // No tooltip can be reached from here to explain them. The panel has them once the order is given.
            forecast.figures.retain(|_| matches!(aim, Aim::Ritual(..)));
            parts::forecast(ui, &forecast);
            attack_odds::show(ui, desk, &planned.collect::<Vec<_>>());
            let click = if desk.focus.is_picking() {
                "Click"
            } else {
                "Right-click"
            };
            let hint = RichText::new(format!("{click} to {}", aim.verb()));
            ui.label(hint.size(13.0).color(ui.palette().accent));
        });
    });
}
