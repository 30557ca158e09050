//! The report that ends a battle: losses by unit type, damage by source, and how the armies held up.

use bevy_egui::egui::{
    Align, Align2, Color32, Layout, RichText, ScrollArea, Sense, Ui, Vec2, pos2, vec2,
};
use egui_plot::{HLine, Line, LineStyle};

use super::{Viewer, Watch, details};
use crate::battle::{ArmyStrength, Outcome, Playback, ROUND, Side};
use crate::client::battle::{percent_plot, plot, side_colour};
use crate::client::figure::Figure;
use crate::client::menu;
use crate::client::prelude::*;
use crate::text::thousands;

/// The share of its strength at which a whole army routs.
pub(super) const BREAKING_POINT: f64 = ArmyStrength::ROUT_PERCENT as f64 / 100.0;
const CELL_WIDTH: f32 = 55.0;
const PORTRAIT: f32 = 30.0;
const CHART_HEIGHT: f32 = 170.0;

pub(super) fn strength(army: &ArmyStrength) -> f64 {
    (army.strength as f64 / army.reference.max(1) as f64).min(1.0)
}

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer, shell: &mut Shell) {
    let Some(outcome) = viewer.playback.outcome().cloned() else {
        return;
    };
    widgets::card(ui).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, viewer, shell);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    verdict(ui, &viewer.playback, &outcome)
                });
            });
        });
        let playback = &viewer.playback;
        if !viewer.is_binding() {
            widgets::footer(ui, |ui| {
                let row = vec2(ui.available_width(), 30.0);
                ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                    details::next_steps(ui, playback, shell);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.set_max_width(220.0);
                        menu::next_step_button(ui, shell, Screen::Battle);
                    });
                });
            });
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(28.0, 2.0);
            both_armies(ui, |ui, side| losses(ui, playback, &outcome, side));
            ui.add_space(10.0);
            ui.columns(2, |columns| {
                strength_chart(&mut columns[0], playback);
                morale_chart(&mut columns[1], playback);
            });
            ui.add_space(6.0);
            both_armies(ui, |ui, side| damage(ui, playback, side));
        });
    });
}

fn both_armies(ui: &mut Ui, content: impl Fn(&mut Ui, Side)) {
    ui.columns(2, |columns| {
        columns
            .iter_mut()
            .zip(Side::ARMIES)
            .for_each(|(ui, side)| content(ui, side))
    });
}

fn verdict(ui: &mut Ui, playback: &Playback, outcome: &Outcome) {
    let colour = side_colour(&ui.palette(), outcome.winner);
    Icon("laurels").show(ui, 46.0, colour);
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let text = RichText::new(format!(
            "Victory for {}",
            playback.setup().army_name(outcome.winner)
        ));
        ui.add(egui::Label::new(text.font(widgets::serif(28.0))).truncate());
        let reason = playback.reason_for_victory();
        let reason = reason.map_or(String::new(), |reason| format!(" · {reason}"));
        ui.caption(format!(
            "After {} rounds · seed {}{reason}",
            outcome.rounds, outcome.seed
        ));
    });
}

fn buttons(ui: &mut Ui, viewer: &mut Viewer, shell: &mut Shell) {
    if viewer.is_binding() {
        viewer.leaving |= ui.primary_button("Continue").named("go-on").clicked();
    } else if ui
        .button("Fight again")
        .on_hover_text("The same armies, with other dice")
        .clicked()
    {
        shell
            .commands
            .queue(Watch::new(viewer.playback.setup().clone()));
    }
    viewer.report_hidden |= ui.button("See the field").clicked();
}

/// A line of a table: a name, with a unit's picture if it has one, and numbers flush right.
fn line<const N: usize>(
    ui: &mut Ui,
    portrait: Option<(Figure, Color32)>,
    name: &str,
    cells: [String; N],
    colour: Color32,
) {
    let height = if portrait.is_some() { PORTRAIT } else { 21.0 };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (painter, font) = (ui.painter(), widgets::sans(13.0));
    let figures = rect.right() - CELL_WIDTH * N as f32;
    for (place, cell) in (1_u8..).zip(cells) {
        let at = pos2(figures + CELL_WIDTH * f32::from(place), rect.center().y);
        painter.text(at, Align2::RIGHT_CENTER, cell, font.clone(), colour);
    }
    let mut start = rect.left_center();
    if let Some((figure, cloth)) = portrait {
        let area = Align2::LEFT_CENTER.anchor_size(start, Vec2::splat(PORTRAIT));
        figure.paint_in(painter, area, cloth);
        start.x += PORTRAIT + 6.0;
    }
    ui.painter_at(rect.with_max_x(figures))
        .text(start, Align2::LEFT_CENTER, name, font, colour);
}

fn cell(number: impl Into<i64>) -> String {
    match number.into() {
        0 => "·".to_owned(),
        number => thousands(number),
    }
}

fn losses(ui: &mut Ui, playback: &Playback, outcome: &Outcome, side: Side) {
    let (palette, setup, lost) = (ui.palette(), playback.setup(), outcome.of(side));
    let colour = side_colour(&palette, side);
    ui.add_space(6.0);
    ui.label(RichText::new(setup.army_name(side)).heading().color(colour));
    let [dead, started, fled] = [lost.dead, lost.started, lost.fled].map(thousands);
    ui.caption(format!(
        "{dead} of {started} dead · {fled} fled · {} gold lost · {} gems spent",
        thousands(lost.gold_lost),
        lost.gems_spent
    ));
    if lost.not_placed > 0 {
        ui.caption(format!(
            "{} more were called, but the field had no place for them.",
            thousands(lost.not_placed)
        ));
    }
    line(
        ui,
        None,
        "Unit",
        ["Began", "Joined", "Dead", "Fled", "Kills"].map(String::from),
        palette.dim,
    );
    for row in playback
        .report()
        .types
        .iter()
        .filter(|row| row.side == side)
    {
        let unit = &setup.units[row.kind];
        let figures = [row.started, row.summoned, row.dead, row.fled, row.kills].map(cell);
        line(
            ui,
            Some((Figure::of(unit, &setup.roster), colour)),
            &unit.name,
            figures,
            palette.text,
        );
    }
}

fn damage(ui: &mut Ui, playback: &Playback, side: Side) {
    let palette = ui.palette();
    ui.section(format!(
        "Damage dealt by {}",
        playback.setup().army_name_in_sentence(side)
    ));
    line(
        ui,
        None,
        "Source",
        ["To foes", "To own", "Kills"].map(String::from),
        palette.dim,
    );
    let mut rows: Vec<_> = playback
        .report()
        .damage
        .iter()
        .filter(|row| row.side == side)
        .collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.dealt));
    let most = rows.first().map_or(1.0, |row| row.dealt.max(1) as f32);
    for row in rows {
        let length = (ui.available_width() - 3.0 * CELL_WIDTH) * row.dealt as f32 / most;
        let bar = egui::Rect::from_min_size(ui.cursor().min, vec2(length, 21.0));
        ui.painter()
            .rect_filled(bar, 3, palette.tinted(side_colour(&palette, side)));
        let name = format!(" {}", playback.source_name(row.source));
        line(
            ui,
            None,
            &name,
            [cell(row.dealt), cell(row.friendly), cell(row.kills)],
            palette.text,
        );
    }
}

/// Each army's line through the battle. The defender's is dashed, for those who cannot tell the colours.
fn lines<'a>(
    ui: &Ui,
    playback: &Playback,
    value: fn(&ArmyStrength) -> Option<f64>,
) -> [Line<'a>; 2] {
    Side::ARMIES.map(|side| {
        let course = playback.report().course.iter();
        let points = course.filter_map(|(tick, armies)| {
            Some([
                1.0 + f64::from(*tick) / f64::from(ROUND),
                value(&armies[side as usize])?,
            ])
        });
        let style = if side == Side::Attacker {
            LineStyle::Solid
        } else {
            LineStyle::Dashed { length: 9.0 }
        };
        let line = Line::new(playback.setup().army_name(side), points.collect::<Vec<_>>());
        line.color(side_colour(&ui.palette(), side))
            .width(2.2)
            .style(style)
    })
}

fn strength_chart(ui: &mut Ui, playback: &Playback) {
    ui.section("Strength")
        .on_hover_text("Hit points on the field, as a share of the army’s full strength");
    let lines = lines(ui, playback, |army| Some(100.0 * strength(army)));
    let breaking = HLine::new("The army routs", 100.0 * BREAKING_POINT).color(ui.palette().dim);
    percent_plot(ui, "strength", "round")
        .height(CHART_HEIGHT)
        .show(ui, |plot| {
            plot.hline(breaking.style(LineStyle::dotted_dense()));
            lines.into_iter().for_each(|line| plot.line(line));
        });
}

fn morale_chart(ui: &mut Ui, playback: &Playback) {
    ui.section("Morale")
        .on_hover_text("The mean morale of those on the field");
    let lines = lines(ui, playback, |army| {
        (army.units > 0).then(|| f64::from(army.morale_tenths) / 10.0)
    });
    let chart = plot(ui, "morale", "round").height(CHART_HEIGHT);
    chart.show(ui, |plot| {
        lines.into_iter().for_each(|line| plot.line(line))
    });
}
