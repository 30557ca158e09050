//! What lies behind the odds: how each army wins, what kills it, and what differs between versions.

use bevy_egui::egui::{Color32, Frame, Grid, Label, Margin, RichText, Shape, Ui};

use super::results::panel;
use crate::battle::odds::{ArmySummary, Differences, Summary, mean_in_words};
use crate::battle::{Side, WinKind};
use crate::client::battle::side_colour;
use crate::client::prelude::*;
use crate::text::thousands;

const MAX_KILLERS: usize = 6;
const MAX_LEVEL_CHANGES: usize = 12;

/// A line of text over a bar that is filled to `share`.
fn bar(ui: &mut Ui, label: &str, figure: String, share: f64, colour: Color32) -> egui::Response {
    let palette = ui.palette();
    let [track, fill] = [(); 2].map(|()| ui.painter().add(Shape::Noop));
    let row = Frame::new()
        .inner_margin(Margin::symmetric(8, 3))
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 18.0;
            ui.row_from_right(|ui| {
                ui.label(figure);
                ui.rest(|ui| ui.line(RichText::new(label).size(13.0)));
            });
        });
    let rect = row.response.rect;
    let filled = rect.with_max_x(rect.left() + rect.width() * share as f32);
    let painter = ui.painter();
    painter.set(track, Shape::rect_filled(rect, 4, palette.raised));
    painter.set(fill, Shape::rect_filled(filled, 4, palette.tinted(colour)));
    row.response
}

/// Warns of the wins that a player would not count as such.
pub(super) fn hollow_wins(ui: &mut Ui, summary: &Summary) {
    for army in Side::ARMIES.map(|side| summary.of(side)) {
        if let Some(hollow) = army.causes.hollow_wins() {
            let text = format!(
                "{} had routed too in {} of {} wins. Without those, the chance is {}.",
                army.name,
                thousands(hollow.count),
                thousands(army.wins.count),
                army.causes.firm_wins.percent()
            );
            ui.label(RichText::new(text).size(13.0).color(ui.palette().accent));
        }
    }
}

pub(super) fn wins(ui: &mut Ui, army: &ArmySummary, side: Side) {
    let palette = ui.palette();
    ui.section(format!("How {} wins", army.name_in_sentence));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if army.causes.wins_by.is_empty() {
            ui.weak("It won no run.");
        }
        for win in &army.causes.wins_by {
            let colour = match win.how {
                WinKind::BothRouted => palette.accent,
                _ => side_colour(&palette, side),
            };
            let figure = format!(
                "{:.1}% · {:.0} of {} stand",
                win.share * 100.0,
                win.mean_standing,
                thousands(army.started)
            );
            bar(ui, win.how.describe(), figure, win.share, colour).on_hover_text(
                "The share of all runs, and how many are on the field at the end of such a win",
            );
        }
    });
    ui.caption(army.causes.routs_in_words().join(" "));
}

pub(super) fn killers(ui: &mut Ui, army: &ArmySummary, side: Side) {
    let (palette, causes) = (ui.palette(), &army.causes);
    ui.section(format!("What kills {}", army.name_in_sentence));
    let (top, rest) = causes.top_killers(MAX_KILLERS);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if top.is_empty() {
            ui.weak("Nobody was killed.");
        }
        for kill in top {
            let colour = side_colour(&palette, kill.side.unwrap_or(side.enemy()));
            let share = kill.mean / army.dead.mean;
            bar(ui, &kill.label(), mean_in_words(kill.mean), share, colour)
                .on_hover_text(format!("{:.1}% of its dead", share * 100.0));
        }
        if let Some(rest) = rest {
            let all = causes.killed_by.iter().skip(MAX_KILLERS);
            let lines = all.map(|kill| format!("{}: {}", kill.label(), mean_in_words(kill.mean)));
            bar(
                ui,
                "All else",
                mean_in_words(rest),
                rest / army.dead.mean,
                palette.dim,
            )
            .on_hover_text(lines.take(30).collect::<Vec<_>>().join("\n"));
        }
    });
    ui.caption(match causes.killed_by_own_side {
        0.0 => "Dead in an average run. Its own side killed none.".to_owned(),
        own => format!(
            "Dead in an average run. Its own side kills {} of them.",
            mean_in_words(own)
        ),
    });
}

pub(super) fn differences(ui: &mut Ui, differences: &Differences) {
    panel(ui, |ui| {
        ui.section("What differs");
        let widths = [0.46, 0.16, 0.16, 0.16].map(|share| share * ui.available_width());
        let row = |ui: &mut Ui, cells: [RichText; 4]| {
            for (cell, width) in cells.into_iter().zip(widths) {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.add(Label::new(cell.size(13.0)).wrap());
                });
            }
            ui.end_row();
        };
        let accent = ui.palette().accent;
        let headings = |what| {
            [what, "This version", "The other", ""].map(|text| RichText::new(text).color(accent))
        };
        let grid = Grid::new("differences").striped(true).min_row_height(18.0);
        grid.spacing([8.0, 3.0]).show(ui, |ui| {
            row(ui, headings("In the set-up"));
            let level = &differences.level;
            for change in level.iter().take(MAX_LEVEL_CHANGES) {
                row(
                    ui,
                    [&*change.what, &change.this, &change.other, ""].map(RichText::new),
                );
            }
            let more = match level.len().saturating_sub(MAX_LEVEL_CHANGES) {
                0 => level.is_empty().then(|| "Nothing".to_owned()),
                more => Some(format!("And {more} more")),
            };
            if let Some(more) = more {
                row(ui, [&*more, "", "", ""].map(RichText::new));
            }
            row(ui, headings("In an average run"));
            if differences.results.is_empty() {
                row(ui, ["Nothing", "", "", ""].map(RichText::new));
            }
            for change in &differences.results {
                let cells = [
                    change.what.clone(),
                    format!("{:.1}", change.this),
                    format!("{:.1}", change.other),
                    change.judgement().to_owned(),
                ];
                let is_clear = change.significant == Some(true);
                let style = |text: RichText| if is_clear { text } else { text.weak() };
                row(ui, cells.map(RichText::new).map(style));
            }
        });
    });
}
