//! The colours, signs and rows that the campaign's screens share.

use std::fmt::Display;

use bevy_egui::egui::{Color32, Label, Response, RichText, Ui, vec2};
use strum::{IntoEnumIterator, VariantArray};

use crate::battle::Scales;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{Scale, UnitName};
use crate::campaign::explain::{Forecast, Sum};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::orders;
use crate::campaign::state::{Campaign, CommanderId, Order, RealmId};
use crate::campaign::text::order_name;
use crate::client::figure::Figure;
use crate::client::prelude::*;
use crate::text::times;

pub fn realm_colour(context: &egui::Context, realm: RealmId) -> Color32 {
    context.palette().realm(realm.0)
}

pub fn emblem(campaign: &Campaign, realm: RealmId) -> Icon<'_> {
    let nation = campaign.rules.roster.nations.get(&campaign[realm].nation);
    nation.map_or(Icon("shield"), |nation| Icon(&nation.icon))
}

pub fn unit_figure(campaign: &Campaign, kind: &UnitName) -> Figure {
    let rules = &campaign.rules;
    Figure::named(kind, &rules.roster)
        .unwrap_or_else(|| Figure::of(&rules[kind].unit, &rules.roster))
}

/// A commander's order, or what it does for want of one.
pub fn doing(campaign: &Campaign, id: CommanderId) -> String {
    match &campaign[id].order {
        _ if orders::is_idle(campaign, id) => "Idle".into(),
        Order::Defend if campaign.is_besieging(id) => "Besieging".into(),
        order => order_name(campaign, order),
    }
}

/// Those that have gems, rituals and blessings: all but Holy.
pub fn arcane_paths() -> impl Iterator<Item = Path> {
    Path::iter().filter(|&path| path != Path::Holy)
}

pub fn path_colour(path: Path) -> Color32 {
    let [red, green, blue] = match path {
        Path::Fire => [255, 128, 74],
        Path::Air => [190, 226, 250],
        Path::Water => [92, 156, 255],
        Path::Earth => [204, 160, 96],
        Path::Astral => [232, 220, 255],
        Path::Death => [176, 140, 214],
        Path::Nature => [112, 204, 104],
        Path::Blood => [240, 90, 100],
        Path::Holy => [246, 216, 110],
    };
    Color32::from_rgb(red, green, blue)
}

pub fn path_icon(path: Path) -> Icon<'static> {
    match path {
        Path::Fire => Icon("small-fire"),
        Path::Air => Icon("tornado"),
        Path::Water => Icon("big-wave"),
        Path::Earth => Icon("stone-block"),
        Path::Astral => Icon("round-star"),
        Path::Death => Icon("death-skull"),
        Path::Nature => Icon("oak-leaf"),
        Path::Blood => Icon("drop"),
        Path::Holy => Icon("sun"),
    }
}

/// "Fire gems", or "Blood slaves".
pub fn gem_name(path: Path) -> String {
    format!(
        "{path} {}",
        if path == Path::Blood {
            "slaves"
        } else {
            "gems"
        }
    )
}

/// Each path's sign and level, in a row that is already begun.
pub fn paths(ui: &mut Ui, paths: Paths) {
    let mut paths: Vec<_> = paths.iter().collect();
    if ui.layout().prefer_right_to_left() {
        paths.reverse();
    }
    for (path, level) in paths {
        amount(ui, path_icon(path), path_colour(path), level)
            .on_hover_text(format!("{path} {level}"));
    }
}

/// Whether a mage has every level of `needed`, for sorting and dimming lists.
pub fn covers(skill: Paths, needed: Paths) -> bool {
    needed.iter().all(|(path, level)| skill[path] >= level)
}

/// A chip for each scale that is tipped.
pub fn scales(ui: &mut Ui, scales: Scales) {
    let sides = ui.palette().sides;
    ui.chips(|ui| {
        for &scale in Scale::VARIANTS.iter().filter(|scale| scale.of(scales) != 0) {
            let steps = scale.of(scales);
            ui.chip(scale.describe(steps), sides[usize::from(steps > 0)])
                .on_hover_text(scale.help());
        }
    });
}

/// A small sign and a number.
pub fn amount(ui: &mut Ui, icon: Icon, colour: Color32, number: impl ToString) -> Response {
    const SIGN: f32 = 15.0;
    let text = ui.palette().text;
    let words = ui
        .painter()
        .layout_no_wrap(number.to_string(), widgets::sans(13.0), text);
    let size = vec2(SIGN + 2.0 + words.size().x, 18.0);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    let sign = egui::Align2::LEFT_CENTER.align_size_within_rect(egui::Vec2::splat(SIGN), rect);
    icon.paint(ui.painter(), sign, colour);
    let corner = rect.right_center() - words.size() * vec2(1.0, 0.5);
    ui.painter().galley(corner, words, text);
    response
}

/// A number with the lines that led to it, as the body of a tooltip.
pub fn sum(ui: &mut Ui, title: &str, sum: &Sum) {
    const MAX_LINES: usize = 22;
    ui.set_width(270.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.section(title);
    for (label, term) in sum.lines.iter().take(MAX_LINES) {
        ui.fact(label.to_string(), term.to_string());
    }
    if sum.lines.len() > MAX_LINES {
        ui.caption(format!("and {} more", sum.lines.len() - MAX_LINES));
    }
    ui.separator();
    ui.fact(
        "In all",
        RichText::new(sum.total.to_string()).font(widgets::bold(14.0)),
    );
}

/// A labelled number whose tooltip adds it up.
pub fn figure(ui: &mut Ui, label: &str, figure: &Sum) -> Response {
    ui.fact(label, figure.total.to_string())
        .on_hover_ui(|ui| sum(ui, label, figure))
}

pub fn forecast(ui: &mut Ui, forecast: &Forecast) {
    let outlook = forecast.outlook.to_string();
    if !outlook.is_empty() {
        note(ui, &outlook);
    }
    if let Some(chance) = &forecast.chance {
        ui.fact("Chance", format!("{}%", chance.total))
            .on_hover_ui(|ui| sum(ui, "Chance, in percent", chance));
    }
    for (label, amount) in &forecast.figures {
        figure(ui, &label.to_string(), amount);
    }
}

/// Small text that wraps.
pub fn note(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).size(13.0)).wrap())
}

pub fn refusal(ui: &mut Ui, refusal: &Refusal) {
    warning(ui, &refusal.to_string());
}

/// A note in red.
pub fn warning(ui: &mut Ui, text: &str) {
    let text = RichText::new(text).size(13.0);
    ui.add(Label::new(text.color(ui.palette().bad)).wrap());
}

/// A name over a dim line. Both wrap.
pub fn two_lines(ui: &mut Ui, name: impl Into<RichText>, detail: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(name.into()).wrap());
        ui.add(Label::new(RichText::new(detail).small().weak()).wrap());
    });
}

/// A name over the signs of its magic, which a dim remark may follow.
pub fn name_over_paths(ui: &mut Ui, name: &str, magic: Paths, remark: &str) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.add(Label::new(name).wrap());
        ui.horizontal_wrapped(|ui| {
            paths(ui, magic);
            if !remark.is_empty() {
                ui.label(RichText::new(remark).small().weak());
            }
        });
    });
}

/// A unit's figure and a count of it, to go among chips.
pub fn unit_chip(
    ui: &mut Ui,
    campaign: &Campaign,
    kind: &UnitName,
    count: impl Display,
    colour: Color32,
) -> Response {
    let palette = ui.palette();
    let words = ui
        .painter()
        .layout_no_wrap(times(count, kind), widgets::sans(12.5), palette.text);
    let (rect, response) =
        ui.allocate_exact_size(vec2(words.size().x + 38.0, 26.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 6, palette.raised);
    let sign = egui::Rect::from_min_size(rect.min + vec2(4.0, 2.0), egui::Vec2::splat(22.0));
    unit_figure(campaign, kind).paint_in(ui.painter(), sign, colour);
    let corner = sign.right_center() + vec2(5.0, -words.size().y / 2.0);
    ui.painter().galley(corner, words, colour);
    response
}

/// Level with a dialog's title, so it comes first in the dialog.
pub fn close_button(ui: &mut Ui) {
    let corner = egui::Align2::RIGHT_TOP.align_size_within_rect(vec2(72.0, 28.0), ui.min_rect());
    let button = ui.place(corner, egui::Button::new("Close")).named("close");
    if button.on_hover_text(ui.keys_of(Hotkey::Cancel)).clicked() {
        ui.close();
    }
}

/// A tooltip to the left of a row of the side panel, where it hides none of the other rows.
pub fn beside(row: &Response, content: impl FnOnce(&mut Ui)) {
    let mut tooltip = egui::Tooltip::for_enabled(row).gap(20.0).width(600.0);
    tooltip.popup = (tooltip.popup)
        .align(egui::RectAlign::LEFT)
        .align_alternatives(&[]);
    tooltip.show(content);
}

/// A number with its lines under it in small type, for where no tooltip can be reached.
pub fn brief_sum(ui: &mut Ui, label: &str, sum: &Sum) {
    ui.set_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(4.0);
    ui.fact(
        label,
        RichText::new(sum.total.to_string()).font(widgets::bold(14.0)),
    );
    for (label, term) in sum.lines.iter().filter(|_| sum.lines.len() > 1) {
        let small = |text: String| RichText::new(text).small().weak();
        let size = vec2(ui.available_width(), 15.0);
        ui.allocate_ui(size, |ui| {
            let name = Label::new(small(format!("    {label}"))).truncate();
            ui.split(
                |ui| _ = ui.label(small(term.to_string())),
                |ui| _ = ui.add(name),
            );
        });
    }
}
