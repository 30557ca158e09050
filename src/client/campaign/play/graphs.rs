//! How the realms have fared, month by month. A view holds only the lines that its ruler may see.

use bevy_egui::egui::{RichText, Ui};
use egui_plot::{Corner, Legend, Line, LineStyle, MarkerShape, Points};
use strum::VariantArray;

use crate::campaign::fog::View;
use crate::campaign::state::{Measure, RealmId, Standing};
use crate::client::battle::card;
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::Label;

/// So that colour alone does not tell the lines apart.
const STYLES: [LineStyle; 6] = [
    LineStyle::Solid,
    LineStyle::Dashed { length: 12.0 },
    LineStyle::Dotted { spacing: 6.0 },
    LineStyle::Dashed { length: 5.0 },
    LineStyle::Dashed { length: 24.0 },
    LineStyle::Dotted { spacing: 12.0 },
];

pub struct Graphs {
    measure: Measure,
}

impl Default for Graphs {
    fn default() -> Self {
        Self {
            measure: Measure::Provinces,
        }
    }
}

impl Graphs {
    pub fn show(&mut self, ui: &mut Ui, view: &View) {
        let measures = Measure::VARIANTS.iter().map(|&one| (one, one.label()));
        ui.choice("measure", &mut self.measure, measures);
        ui.weak(card::help(&self.measure));
        ui.horizontal_wrapped(|ui| {
            for realm in view.players() {
                self.key(ui, view, realm);
            }
        });
        let context = ui.ctx().clone();
        let chart = widgets::plot(ui, "annals", "turn")
            .include_x(1.0)
            .include_x(5.0);
        let chart = chart.legend(Legend::default().position(Corner::LeftTop));
        report::rect(ui, "graph", ui.available_rect_before_wrap());
        chart.show(ui, |plot| {
            for (realm, style) in view.players().zip(STYLES) {
                let point = |(turn, standing): (u32, &Standing)| {
                    [turn.into(), standing[self.measure].into()]
                };
                let points: Vec<[f64; 2]> = (1..).zip(&view[realm].standings).map(point).collect();
                let (name, colour) = (&view[realm].nation, parts::realm_colour(&context, realm));
                if let Some(&last) = points.last() {
                    plot.line(
                        Line::new(name, points)
                            .color(colour)
                            .width(2.4)
                            .style(style),
                    );
                    plot.points(
                        Points::new(name, vec![last])
                            .color(colour)
                            .radius(4.0)
                            .shape(MarkerShape::Circle),
                    );
                }
            }
        });
    }

    fn key(&self, ui: &mut Ui, view: &View, realm: RealmId) {
        parts::emblem(view, realm).show(ui, 22.0, parts::realm_colour(ui, realm));
        let nation = &view[realm].nation;
        match view[realm].standings.last() {
            Some(standing) => ui.label(format!("{nation} {}", standing[self.measure])),
            None => ui
                .label(RichText::new(format!("{nation} unknown")).weak())
                .on_hover_text("A spy who infiltrates its capital reveals its graphs"),
        };
        ui.add_space(12.0);
    }
}
