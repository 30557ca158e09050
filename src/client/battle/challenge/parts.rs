//! What the challenges' screens have in common: stars, the goal and the hint.

use bevy_egui::egui::{Color32, Label, RichText, Ui};

use crate::battle::challenge::{BATTLES, Challenge, Goal, MAX_STARS, Star, WINS_NEEDED};
use crate::client::prelude::*;
use crate::text::thousands;

pub const STAR: Icon<'static> = Icon("round-star");

pub fn star_colour(palette: &Palette, is_lit: bool) -> Color32 {
    if is_lit { palette.accent } else { palette.line }
}

/// All the stars, with `earned` of them lit from the left, whichever way the row runs.
pub fn stars(ui: &mut Ui, earned: u8, size: f32) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_reversed = ui.layout().prefer_right_to_left();
        for step in 0..MAX_STARS {
            let place = if is_reversed {
                MAX_STARS - 1 - step
            } else {
                step
            };
            STAR.show(ui, size, star_colour(&ui.palette(), place < earned));
        }
    });
}

pub fn star_name(star: Star) -> &'static str {
    match star {
        Star::Victory => "Victory",
        Star::Thrift => "Thrift",
        Star::FewLosses => "Few losses",
    }
}

/// What a star asks for.
pub fn star_terms(challenge: &Challenge, star: Star) -> String {
    match (star, challenge.stars.losses) {
        (Star::Victory, _) => format!("Succeed in {WINS_NEEDED} of {BATTLES} battles"),
        (Star::Thrift, _) => format!("Spend at most {} points", thousands(challenge.stars.thrift)),
        (Star::FewLosses, 0) => "Lose nobody".to_owned(),
        (Star::FewLosses, dead) => format!("Have at most {dead} killed"),
    }
}

/// The goal, and under it the terms of each star.
pub fn goal(ui: &mut Ui, challenge: &Challenge) {
    let palette = ui.palette();
    let icon = match challenge.goal {
        Goal::Win => Icon("laurels"),
        Goal::WinBy(_) => Icon("hourglass"),
        Goal::Kill(_) => Icon("crowned-skull"),
        Goal::Protect(_) => Icon("templar-shield"),
    };
    widgets::inset(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal(|ui| {
            icon.show(ui, 22.0, palette.accent);
            let words = RichText::new(challenge.goal.to_string()).font(widgets::bold(15.0));
            ui.add(Label::new(words).wrap());
        });
        for star in Star::ALL {
            ui.horizontal(|ui| {
                ui.add_space(4.0);
                STAR.show(ui, 14.0, palette.dim);
                ui.add_space(4.0);
                ui.caption(star_terms(challenge, star));
            });
        }
    });
}

/// A button that gives way to the hint.
pub fn hint(ui: &mut Ui, challenge: &Challenge, is_shown: &mut bool) {
    if challenge.hint.is_empty() {
        return;
    }
    if !*is_shown {
        *is_shown = ui.button("Show a hint").named("hint").clicked();
        return;
    }
    let palette = ui.palette();
    let frame = widgets::inset(ui).fill(palette.tinted(palette.magic));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(&challenge.hint).size(13.0)).wrap());
    });
}
