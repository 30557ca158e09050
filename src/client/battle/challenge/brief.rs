//! The workbench's left panel in a challenge: the brief, what is left to spend, and the offer.

use bevy_egui::egui::{Align2, Label, RichText, ScrollArea, Ui, vec2};

use super::parts;
use crate::battle::challenge::Challenge;
use crate::battle::{Profile, Setup, Side, generate};
use crate::client::battle::editor::{Brush, Workbench, brush_controls};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::text::{joined, thousands};

/// One click puts down this many, or as many as the points that are left will buy.
const USUAL_SQUAD: u32 = 20;

#[derive(Default)]
pub struct BriefPanel {
    pub shows_hint: bool,
    /// The unit in hand and the points that were left when its squad's size was last suggested.
    sized_for: Option<(String, i64)>,
}

impl BriefPanel {
    pub fn show(&mut self, ui: &mut Ui, challenge: &Challenge, bench: &mut Workbench) {
        let spent = bench.points(Side::Attacker);
        self.suggest_size(bench, challenge.budget - spent);
        widgets::footer(ui, |ui| {
            budget(ui, challenge, spent);
            brush_controls(ui, bench);
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add(Label::new(RichText::new(&challenge.name).font(widgets::serif(24.0))).wrap());
            ui.add(Label::new(RichText::new(&challenge.about).size(13.0)).wrap());
            parts::goal(ui, challenge);
            parts::hint(ui, challenge, &mut self.shows_hint);
            offer(ui, challenge, bench);
        });
    }

    fn suggest_size(&mut self, bench: &mut Workbench, left: i64) {
        let wanted = bench.brush.as_ref().map(|brush| (brush.unit.clone(), left));
        if wanted == self.sized_for {
            return;
        }
        if let Some((unit, _)) = &wanted {
            let affordable = bench.affordable(unit).unwrap_or(USUAL_SQUAD);
            bench.squad_size = affordable.clamp(1, USUAL_SQUAD);
        }
        self.sized_for = wanted;
    }
}

fn price(setup: &Setup, unit: &str) -> i64 {
    let unit = setup.units.get(unit);
    unit.map_or(0, |unit| generate::unit_price(unit, &setup.roster))
}

/// A bar of the points spent, with a star where thrift ends.
fn budget(ui: &mut Ui, challenge: &Challenge, spent: i64) {
    let (palette, left) = (ui.palette(), challenge.budget - spent);
    let (words, colour) = match left {
        ..0 => (format!("{} too many", thousands(-left)), palette.bad),
        _ => (format!("{} left", thousands(left)), palette.text),
    };
    let label = format!(
        "{} of {} points",
        thousands(spent),
        thousands(challenge.budget)
    );
    ui.fact(label, RichText::new(words).color(colour));
    let share = |points: i64| points as f32 / challenge.budget as f32;
    let fill = if left < 0 {
        palette.bad
    } else {
        side_colour(&palette, Side::Attacker)
    };
    let bar = ui.meter(vec2(ui.available_width(), 10.0), share(spent), fill);
    let thrift = bar
        .rect
        .lerp_inside(vec2(share(challenge.stars.thrift), 0.5));
    let star = Align2::CENTER_CENTER.anchor_size(thrift, vec2(16.0, 16.0));
    ui.painter().circle_filled(thrift, 10.0, palette.panel);
    let is_thrifty = spent <= challenge.stars.thrift;
    parts::STAR.paint(ui.painter(), star, parts::star_colour(&palette, is_thrifty));
    bar.on_hover_text("A win that stays left of the star earns it");
}

/// Each unit on offer: the troops, and then the commanders.
pub fn offered(challenge: &Challenge) -> impl Iterator<Item = Brush> {
    let offer = &challenge.offer;
    let ranks = [(&offer.troops, false), (&offer.commanders, true)];
    ranks.into_iter().flat_map(|(units, is_commander)| {
        units.iter().map(move |unit| Brush {
            unit: unit.clone(),
            is_commander,
        })
    })
}

fn offer(ui: &mut Ui, challenge: &Challenge, bench: &mut Workbench) {
    let setup = bench.draft.setup().clone();
    let colour = side_colour(&ui.palette(), Side::Attacker);
    ui.section("On offer");
    ui.spacing_mut().item_spacing.y = 0.0;
    for brush in offered(challenge) {
        let Some(kind) = setup.units.id(&brush.unit) else {
            continue;
        };
        let (unit, profile) = (&setup.units[kind], Profile::of_type(&setup, kind));
        let role = match (brush.is_commander, unit.paths.is_empty()) {
            (true, true) => "commander".to_owned(),
            (true, false) => {
                let paths = unit
                    .paths
                    .iter()
                    .map(|(path, level)| format!("{path} {level}"));
                format!("commander · {}", paths.collect::<Vec<_>>().join(", "))
            }
            (false, _) => {
                let weapons = unit.weapons.iter().map(String::as_str);
                let shield = (profile.parry > 0).then_some("shield");
                joined(weapons.chain(shield), ", ").to_lowercase()
            }
        };
        let detail = format!("{} points · {role}", thousands(price(&setup, &brush.unit)));
        let is_in_hand = bench.brush.as_ref() == Some(&brush);
        let figure = (card::figure(&setup, kind, brush.is_commander), colour);
        let row = widgets::entry(ui, is_in_hand, figure, &unit.name, &detail)
            .named(format_args!("unit:{}", brush.unit));
        if !is_in_hand {
            card::beside(&row, |ui| {
                card::show(ui, &setup, &profile, colour, &detail);
            });
        }
        if row.clicked() {
            (bench.brush, bench.selection) = ((!is_in_hand).then_some(brush), Vec::new());
            ui.request_repaint();
        }
    }
    if let Some(extras) = extras(challenge) {
        ui.add_space(6.0);
        ui.add(Label::new(RichText::new(extras).small().weak()).wrap());
    }
}

/// What is bought or chosen on a commander's own form.
fn extras(challenge: &Challenge) -> Option<String> {
    let (offer, army) = (&challenge.offer, &challenge.battle.attacker);
    let mut lines = Vec::new();
    let research = army.research.0.iter();
    let research: Vec<_> = research
        .map(|(school, level)| format!("{school} {level}"))
        .collect();
    for (label, names) in [
        ("Research", &research),
        ("Bless", &army.bless),
        ("Items", &offer.items),
    ] {
        if !names.is_empty() {
            lines.push(format!("{label}: {}.", names.join(", ")));
        }
    }
    if offer.gems {
        lines.push("Mages can buy gems.".to_owned());
    }
    (!lines.is_empty()).then(|| lines.join(" "))
}
