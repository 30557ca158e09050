//! What the runs showed: who wins, at what cost, and who lives.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Layout, Rect, RichText, Sense, Ui, pos2, vec2,
};

use super::{ComparedOdds, SummedOdds, causes};
use crate::battle::odds::{ArmySummary, Odds, Summary};
use crate::battle::{Setup, Side};
use crate::client::battle::{Watch, card, side_colour};
use crate::client::prelude::*;
use crate::text::thousands;

/// How many runs fell in each band of a figure, from 0 up.
pub(super) struct Histogram {
    band: u32,
    runs: Vec<u32>,
}

impl Histogram {
    const MAX_BANDS: u32 = 36;

    pub fn of_dead(odds: &Odds, side: Side) -> Self {
        let losses = || odds.runs.iter().map(|run| run.losses(side));
        let most = losses().map(|lost| lost.started).max().unwrap_or(0);
        let band = (most + 1).div_ceil(Self::MAX_BANDS);
        let mut runs = vec![0; (most / band + 1) as usize];
        losses().for_each(|lost| runs[(lost.dead / band) as usize] += 1);
        Self { band, runs }
    }

    fn show(&self, ui: &mut Ui, colour: Color32, started: u32) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::hover());
        let (palette, painter) = (ui.palette(), ui.painter());
        let floor = rect.bottom() - 18.0;
        let tallest = self.runs.iter().copied().max().unwrap_or(0).max(1) as f32;
        let width = rect.width() / self.runs.len() as f32;
        for (place, &runs) in (0..).zip(&self.runs).filter(|&(_, &runs)| runs > 0) {
            let left = rect.left() + width * place as f32;
            let column = Rect::from_x_y_ranges(left..=left + width - 1.5, rect.top()..=floor);
            painter.rect_filled(
                column.with_min_y(floor - (column.height() * runs as f32 / tallest).max(1.5)),
                2,
                colour,
            );
            let (least, most) = (place * self.band, (place + 1) * self.band - 1);
            let dead = if least == most {
                least.to_string()
            } else {
                format!("{least} to {most}")
            };
            ui.interact(column, ui.id().with(place), Sense::hover())
                .on_hover_text(format!("{dead} dead in {runs} runs"));
        }
        painter.hline(rect.x_range(), floor, (1.0, palette.line));
        let all = format!("all {}", thousands(started));
        for (anchor, text) in [
            (Align2::LEFT_BOTTOM, "none"),
            (Align2::CENTER_BOTTOM, "dead in a run"),
            (Align2::RIGHT_BOTTOM, &all),
        ] {
            painter.text(
                anchor.pos_in_rect(&rect),
                anchor,
                text,
                widgets::sans(12.0),
                palette.dim,
            );
        }
    }
}

pub(super) fn odds(ui: &mut Ui, setup: &Arc<Setup>, summed: &SummedOdds, shell: &mut Shell) {
    let summary = &summed.summary;
    panel(ui, |ui| {
        wins(ui, summary);
        causes::hollow_wins(ui, summary);
        ui.caption(format!(
            "{} runs from seed {}. The pale band is the 95% confidence interval. Rounds: {}.",
            thousands(summary.runs as i64),
            summary.seed,
            summary.rounds
        ));
        typical(ui, setup, summary, shell);
    });
    for part in [causes::wins, causes::killers] {
        ui.columns(2, |columns| {
            for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
                panel(ui, |ui| part(ui, summary.of(side), side));
            }
        });
    }
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(Side::ARMIES) {
            panel(ui, |ui| {
                let (army, colour) = (summary.of(side), side_colour(&ui.palette(), side));
                ui.section(format!("Losses of {}", army.name_in_sentence));
                summed.dead[side as usize].show(ui, colour, army.started);
                for (name, spread) in army.losses() {
                    let range = format!(
                        "From {} to {} in all; eight runs in ten lie from {} to {}.",
                        spread.least, spread.most, spread.low, spread.high
                    );
                    ui.fact(name, spread.to_string()).on_hover_text(range);
                }
                ui.add_space(4.0);
                commanders(ui, setup, side, army);
            });
        }
    });
}

pub(super) fn panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    widgets::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        // Columns would justify its text.
        ui.vertical(content);
    });
    ui.add_space(2.0);
}

/// Both armies' chances, over one bar that they share.
fn wins(ui: &mut Ui, summary: &Summary) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    let (palette, painter) = (ui.palette(), ui.painter());
    for (side, align) in Side::ARMIES.into_iter().zip([Align::Min, Align::Max]) {
        let (army, anchor) = (summary.of(side), Align2([align, Align::Min]));
        let lines = [
            (0.0, army.name.clone(), widgets::serif(20.0), palette.text),
            (
                24.0,
                army.wins.percent(),
                widgets::serif(40.0),
                side_colour(&palette, side),
            ),
            (
                68.0,
                format!("to win; {}", army.wins.interval()),
                widgets::sans(12.0),
                palette.dim,
            ),
        ];
        for (drop, text, font, colour) in lines {
            painter.text(
                anchor.pos_in_rect(&rect) + vec2(0.0, drop),
                anchor,
                text,
                font,
                colour,
            );
        }
    }
    let bar = rect
        .with_min_y(rect.bottom() - 20.0)
        .shrink2(vec2(0.0, 3.0));
    let (chance, x) = (summary.of(Side::Attacker).wins, |share: f64| {
        bar.left() + bar.width() * share as f32
    });
    painter.rect_filled(bar.with_max_x(x(chance.share)), 4, palette.sides[0]);
    painter.rect_filled(bar.with_min_x(x(chance.share)), 4, palette.sides[1]);
    let band = Rect::from_min_max(
        pos2(x(chance.low), bar.top() - 3.0),
        pos2(x(chance.high), bar.bottom() + 3.0),
    );
    painter.rect_filled(band, 3, palette.text.gamma_multiply(0.4));
    painter.vline(x(chance.share), band.y_range(), (2.0, palette.text));
    report::rect(ui, "win-bar", bar);
}

/// A win and a loss are the attacker's.
fn typical(ui: &mut Ui, setup: &Arc<Setup>, summary: &Summary, shell: &mut Shell) {
    ui.horizontal_wrapped(|ui| {
        for (side, label) in Side::ARMIES
            .into_iter()
            .zip(["Watch a typical win", "Watch a typical loss"])
        {
            let winner = summary.of(side);
            let button = ui
                .add_enabled(winner.typical_win.is_some(), Button::new(label))
                .named(format_args!("typical-win:{side:?}"))
                .on_hover_text(format!(
                    "A victory for {}, with middling losses",
                    winner.name_in_sentence
                ))
                .on_disabled_hover_text(format!("{} won no run", winner.name));
            if let Some(seed) = winner.typical_win.filter(|_| button.clicked()) {
                shell.commands.queue(Watch::new(setup.clone()).seed(seed));
            }
        }
        ui.weak(format!(
            "for {}",
            summary.of(Side::Attacker).name_in_sentence
        ));
    });
}

fn commanders(ui: &mut Ui, setup: &Setup, side: Side, army: &ArmySummary) {
    let (colour, deployment) = (side_colour(&ui.palette(), side), &setup.deployment);
    let leaders = deployment
        .squads
        .iter()
        .filter(|squad| squad.is_commander && squad.party.side == side);
    ui.section("Chance to live");
    ui.spacing_mut().interact_size.y = 28.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    for commander in &army.commanders {
        let squad = leaders.clone().find(|squad| squad.name == commander.name);
        let row = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_sized([52.0, 18.0], egui::Label::new(commander.lives.percent()));
                ui.meter(vec2(120.0, 8.0), commander.lives.share as f32, colour);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if let Some((loadout, _)) = squad.and_then(|squad| squad.members.first()) {
                        card::portrait(ui, setup, loadout.kind, 28.0, colour);
                    }
                    ui.add(egui::Label::new(RichText::new(&commander.label).weak()).truncate());
                });
            });
        });
        row.response.on_hover_text(format!(
            "With 95% confidence, {}",
            commander.lives.interval()
        ));
    }
}

pub(super) fn compared(
    ui: &mut Ui,
    setup: &Arc<Setup>,
    compared: &ComparedOdds,
    shell: &mut Shell,
) {
    panel(ui, |ui| {
        let [attacker, defender] = Side::ARMIES.map(|side| setup.army_name(side));
        ui.title(compared.comparison.verdict(&attacker, &defender));
        if let Some(advice) = compared.comparison.advice() {
            ui.label(RichText::new(advice).color(ui.palette().accent));
        }
        ui.caption(compared.comparison.evidence());
    });
    causes::differences(ui, &compared.differences);
    let versions = [
        ("This version", setup, &compared.this),
        (&compared.rival.name, &compared.rival.setup, &compared.other),
    ];
    ui.columns(2, |columns| {
        for (ui, (name, setup, summed)) in columns.iter_mut().zip(versions) {
            panel(ui, |ui| {
                ui.section(name);
                wins(ui, &summed.summary);
                causes::hollow_wins(ui, &summed.summary);
                typical(ui, setup, &summed.summary, shell);
                for side in Side::ARMIES {
                    let army = summed.summary.of(side);
                    ui.separator();
                    causes::wins(ui, army, side);
                    causes::killers(ui, army, side);
                    for (name, spread) in army.losses() {
                        ui.fact(name, spread.to_string());
                    }
                }
            });
        }
    });
}
