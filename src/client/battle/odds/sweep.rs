//! A sweep's chart and table.

use bevy_egui::egui::{Grid, Ui};
use egui_plot::{HLine, Line, LineStyle, Points};

use super::results::panel;
use crate::battle::odds::{Sweep, SweepPoint};
use crate::client::battle::{percent_plot, side_colour};
use crate::client::prelude::*;
use crate::text::thousands;

pub(super) fn show(ui: &mut Ui, sweep: &Sweep, target: u8) {
    panel(ui, |ui| {
        ui.title(sweep.verdict(target));
        chart(ui, sweep, target);
    });
    panel(ui, |ui| {
        Grid::new("sweep")
            .striped(true)
            .min_col_width(130.0)
            .min_row_height(20.0)
            .show(ui, |ui| {
                for heading in ["Count", "Wins", "95% interval", "Runs", "Dead"] {
                    ui.weak(heading);
                }
                ui.end_row();
                for point in &sweep.points {
                    let runs = thousands(point.runs as i64);
                    for cell in [
                        thousands(point.count),
                        point.wins.percent(),
                        point.wins.interval(),
                        runs,
                        point.dead.to_string(),
                    ] {
                        ui.label(cell);
                    }
                    ui.end_row();
                }
            });
        for refused in &sweep.refused {
            ui.caption(format!(
                "{} cannot be fought: {}",
                refused.count, refused.cause
            ));
        }
    });
}

fn chart(ui: &mut Ui, sweep: &Sweep, target: u8) {
    let palette = ui.palette();
    let colour = side_colour(&palette, sweep.squad.side);
    let at = |point: &SweepPoint, share: f64| [f64::from(point.count), 100.0 * share];
    let wins: Vec<_> = sweep
        .points
        .iter()
        .map(|point| at(point, point.wins.share))
        .collect();
    percent_plot(ui, "wins by count", &sweep.unit)
        .include_x(0.0)
        .height(280.0)
        .show(ui, |plot| {
            plot.hline(
                HLine::new("Enough", target)
                    .color(palette.accent)
                    .style(LineStyle::dashed_loose()),
            );
            for point in &sweep.points {
                let interval = vec![at(point, point.wins.low), at(point, point.wins.high)];
                plot.line(
                    Line::new("95% interval", interval)
                        .color(colour.gamma_multiply(0.45))
                        .width(6.0),
                );
            }
            plot.line(Line::new("Wins", wins.clone()).color(colour).width(2.0));
            plot.points(Points::new("Wins", wins).color(colour).radius(4.0));
        });
}
