//! One report in the list: its verdict at a glance, and all of it once it is selected.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use crate::campaign::state::{CheckRecord, Report, Tone, Topic};
use crate::client::prelude::*;
use crate::text::counted;

/// A report that is not selected shows no more of its points than this.
const FEW_POINTS: usize = 8;

pub fn heading(topic: Topic) -> (Icon<'static>, &'static str) {
    match topic {
        Topic::Proclamation => (Icon("hunting-horn"), "Proclamations"),
        Topic::Diplomacy => (Icon("shaking-hands"), "Treaties"),
        Topic::Battle => (Icon("crossed-swords"), "Fights"),
        Topic::Siege => (Icon("trebuchet"), "Sieges"),
        Topic::Intrigue => (Icon("cloak-dagger"), "Intrigue"),
        Topic::Magic => (Icon("magic-swirl"), "Magic"),
        Topic::Faith => (Icon("candle-light"), "Faith"),
        Topic::Event => (Icon("clover"), "Events"),
        Topic::Realm => (Icon("scroll-unfurled"), "The realm"),
        Topic::DroppedOrder => (Icon("hazard-sign"), "Orders not carried out"),
    }
}

/// Victory and defeat differ in shape as well as in colour.
pub fn verdict_icon(has_won: bool) -> Icon<'static> {
    if has_won {
        Icon("laurels")
    } else {
        Icon("broken-shield")
    }
}

fn colour(palette: &Palette, tone: Tone, plain: Color32) -> Color32 {
    match tone {
        Tone::Plain => plain,
        Tone::Good => palette.good,
        Tone::Bad => palette.bad,
    }
}

pub fn show(ui: &mut Ui, report: &Report, is_selected: bool) {
    let (palette, glance) = (ui.palette(), &report.glance);
    let has_headline = !glance.headline.is_empty();
    let icon = match report.topic {
        Topic::Battle if has_headline => verdict_icon(glance.tone == Tone::Good),
        topic => heading(topic).0,
    };
    ui.horizontal_top(|ui| {
        icon.show(ui, 24.0, colour(&palette, glance.tone, palette.dim));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            if has_headline {
                let headline = RichText::new(&glance.headline).font(widgets::bold(15.0));
                let tint = colour(&palette, glance.tone, palette.accent);
                ui.add(Label::new(headline.color(tint)).wrap());
            }
            points(ui, &glance.points, is_selected);
            // A fight's points and its own page say all that its text does.
            if glance.points.is_empty() || (is_selected && report.fight.is_none()) {
                ui.add(Label::new(RichText::new(&report.text).size(13.5)).wrap());
            }
            match report.checks.len() {
                0 => {}
                _ if is_selected => report.checks.iter().for_each(|check| roll(ui, check)),
                count => rolls_hint(ui, count),
            }
        });
    });
}

fn points(ui: &mut Ui, points: &[(Tone, String)], is_selected: bool) {
    if points.is_empty() {
        return;
    }
    let (palette, shown) = (
        ui.palette(),
        if is_selected { usize::MAX } else { FEW_POINTS },
    );
    ui.chips(|ui| {
        for (tone, words) in points.iter().take(shown) {
            ui.chip(words, colour(&palette, *tone, palette.dim));
        }
        if let more @ 1.. = points.len().saturating_sub(shown) {
            ui.chip(format!("and {more} more"), palette.line);
        }
    });
}

fn rolls_hint(ui: &mut Ui, count: usize) {
    with_dice(
        ui,
        RichText::new(format!("{}: click to see", counted(count, "roll"))).weak(),
    );
}

fn roll(ui: &mut Ui, check: &CheckRecord) {
    with_dice(ui, RichText::new(check.to_string()));
}

fn with_dice(ui: &mut Ui, words: RichText) {
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        Icon("rolling-dices").show(ui, 15.0, ui.palette().dim);
        ui.add(Label::new(words.small()).wrap());
    });
}
