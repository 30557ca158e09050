//! How an attempt went: the battles won, the stars, and after a loss what killed the army.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Align2, Button, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use super::parts;
use crate::battle::challenge::{Attempt, BATTLES, Challenge, Defeat, MAX_STARS, Star, WINS_NEEDED};
use crate::battle::{Killer, Setup, Side};
use crate::client::battle::{card, page, side_colour};
use crate::client::prelude::*;
use crate::files::LevelInfo;
use crate::text::thousands;

const PAGE_WIDTH: f32 = 820.0;
const WIN_HEIGHT: f32 = 450.0;
const LOSS_HEIGHT: f32 = 580.0;
const BUTTON_HEIGHT: f32 = 38.0;
const PIP: f32 = 26.0;
const PIP_GAP: f32 = 6.0;
const MAX_KILLERS_SHOWN: usize = 4;

/// An attempt with the battle that it fought.
#[derive(Serialize, Deserialize)]
pub struct Fought {
    pub setup: Arc<Setup>,
    pub attempt: Attempt,
    /// Of the typical battle, if the attempt failed.
    pub defeat: Option<Defeat>,
}

pub enum NextStep {
    TryAgain,
    WatchAgain,
    /// Another challenge, by its name.
    Play(String),
    List,
}

/// While the battles are fought. Returns whether the player has called them off.
pub fn progress(ui: &mut Ui, done: u64) -> bool {
    page(ui, vec2(420.0, 260.0), |ui| {
        let centred = ui.vertical_centered(|ui| {
            let accent = ui.palette().accent;
            Icon("crossed-swords").show(ui, 64.0, accent);
            ui.title(format!("Fighting {BATTLES} battles"));
            ui.meter(vec2(280.0, 8.0), done as f32 / BATTLES as f32, accent);
            ui.add_space(10.0);
            ui.button("Cancel").clicked()
        });
        centred.inner
    })
}

pub fn show(
    ui: &mut Ui,
    challenge: &Challenge,
    fought: &Fought,
    following: Option<&LevelInfo>,
    shows_hint: &mut bool,
) -> Option<NextStep> {
    let attempt = &fought.attempt;
    let height = if attempt.is_won() {
        WIN_HEIGHT
    } else {
        LOSS_HEIGHT
    };
    let room = ui.available_size() - Vec2::splat(2.0 * f32::from(widgets::GAP));
    page(ui, vec2(PAGE_WIDTH, height).min(room), |ui| {
        let step = widgets::footer(ui, |ui| buttons(ui, attempt, following));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.vertical_centered(|ui| {
                headline(ui, challenge, attempt);
                battles(ui, attempt);
            });
            ui.add_space(14.0);
            match &fought.defeat {
                None => stars(ui, challenge, attempt),
                Some(defeat) => ui.columns(2, |columns| {
                    killers(&mut columns[0], &fought.setup, defeat);
                    // A column would justify its text.
                    columns[1].vertical(|ui| {
                        setbacks(ui, defeat);
                        ui.add_space(8.0);
                        parts::hint(ui, challenge, shows_hint);
                    });
                }),
            }
        });
        step
    })
}

fn headline(ui: &mut Ui, challenge: &Challenge, attempt: &Attempt) {
    let palette = ui.palette();
    let (words, colour) = match (attempt.star_count(), attempt.wins()) {
        (MAX_STARS, _) => ("A perfect victory", palette.accent),
        (1.., _) => ("Victory", palette.accent),
        (0, wins) if 2 * wins >= BATTLES => ("Not reliably enough", palette.text),
        (0, _) => ("Defeat", palette.text),
    };
    if !attempt.is_won() {
        Icon("tattered-banner").show(ui, 64.0, palette.bad);
    }
    ui.label(
        RichText::new(words)
            .font(widgets::serif(38.0))
            .color(colour),
    );
    let wins = attempt.wins();
    let mut line = format!("{}: done in {wins} of {BATTLES} battles.", challenge.goal);
    if !attempt.is_won() {
        line += &format!(" You need {}.", WINS_NEEDED);
    }
    ui.label(line);
    ui.add_space(4.0);
}

/// A mark for each battle. The one that was shown has a ring.
fn battles(ui: &mut Ui, attempt: &Attempt) {
    let width = (PIP + PIP_GAP) * BATTLES as f32 - PIP_GAP;
    let (row, response) = ui.allocate_exact_size(vec2(width, PIP + 6.0), Sense::hover());
    let (palette, painter) = (ui.palette(), ui.painter());
    for (seed, &is_met) in (1_u8..).zip(&attempt.battles) {
        let along = (PIP + PIP_GAP) * f32::from(seed - 1) + PIP / 2.0;
        let centre = row.left_center() + vec2(along, 0.0);
        let (icon, colour) = match is_met {
            true => (Icon("check-mark"), palette.good),
            false => (Icon("death-skull"), palette.bad),
        };
        painter.circle_filled(centre, PIP / 2.0, palette.tinted(colour));
        icon.paint(
            painter,
            Rect::from_center_size(centre, Vec2::splat(15.0)),
            colour,
        );
        if u64::from(seed) == attempt.typical_seed {
            painter.circle_stroke(centre, PIP / 2.0 + 1.0, (2.0, palette.text));
        }
    }
    response.on_hover_text("The same armies, with other dice. You watched the one with the ring.");
}

fn stars(ui: &mut Ui, challenge: &Challenge, attempt: &Attempt) {
    let palette = ui.palette();
    ui.columns(Star::ALL.len(), |columns| {
        for (ui, star) in columns.iter_mut().zip(Star::ALL) {
            let is_earned = attempt.stars.contains(&star);
            let done = match star {
                Star::Victory => format!("{} of {BATTLES}", attempt.wins()),
                Star::Thrift => format!("{} points spent", thousands(attempt.cost)),
                Star::FewLosses => format!("{} killed", attempt.dead),
            };
            widgets::inset(ui).inner_margin(16).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    parts::STAR.show(ui, 84.0, parts::star_colour(&palette, is_earned));
                    let name = RichText::new(parts::star_name(star)).font(widgets::serif(24.0));
                    ui.label(name.color(if is_earned {
                        palette.accent
                    } else {
                        palette.dim
                    }));
                    ui.label(if is_earned {
                        done
                    } else {
                        format!("Missed: {done}")
                    });
                    ui.caption(parts::star_terms(challenge, star));
                });
            });
        }
    });
}

fn killers(ui: &mut Ui, setup: &Setup, defeat: &Defeat) {
    ui.section("What killed you");
    let Some(most) = defeat.killers.first().map(|killer| killer.kills) else {
        ui.label("Nobody of yours was killed.");
        return;
    };
    for killer in defeat.killers.iter().take(MAX_KILLERS_SHOWN) {
        killer_row(ui, setup, killer, most);
    }
    let rest = defeat.killers.iter().skip(MAX_KILLERS_SHOWN);
    if let others @ 1.. = rest.map(|killer| killer.kills).sum::<u64>() {
        ui.caption(format!("And {others} more, in other ways."));
    }
}

fn killer_row(ui: &mut Ui, setup: &Setup, killer: &Killer, most: u64) {
    const HEIGHT: f32 = 44.0;
    let palette = ui.palette();
    let (row, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - 16.0, HEIGHT), Sense::hover());
    let side = killer.by.map_or(Side::Defender, |(side, _)| side);
    let (painter, colour) = (ui.painter_at(row), side_colour(&palette, side));
    let bar = row.with_max_x(row.left() + row.width() * killer.kills as f32 / most as f32);
    painter.rect_filled(row, 6, palette.raised);
    painter.rect_filled(bar, 6, palette.tinted(colour));
    let face = Rect::from_min_size(row.min, Vec2::splat(HEIGHT)).shrink(3.0);
    let (name, detail) = match killer.by {
        Some((side, kind)) => {
            card::figure(setup, kind, false).paint_in(&painter, face, colour);
            let own = if side == Side::Attacker {
                "Your own "
            } else {
                ""
            };
            (
                format!("{own}{}", setup.units[kind].name),
                killer.means.as_str(),
            )
        }
        None => {
            Icon("death-skull").paint(&painter, face.shrink(5.0), palette.dim);
            (killer.means.clone(), "")
        }
    };
    let start = row.left_center() + vec2(HEIGHT + 6.0, 0.0);
    let rise = vec2(0.0, if detail.is_empty() { 0.0 } else { 8.0 });
    painter.text(
        start - rise,
        Align2::LEFT_CENTER,
        name,
        widgets::sans(14.0),
        palette.text,
    );
    painter.text(
        start + rise * 1.2,
        Align2::LEFT_CENTER,
        detail,
        widgets::sans(12.0),
        palette.text,
    );
    let (end, count) = (
        row.right_center() - vec2(12.0, 0.0),
        format!("{} killed", killer.kills),
    );
    painter.text(
        end,
        Align2::RIGHT_CENTER,
        count,
        widgets::bold(14.0),
        palette.text,
    );
}

fn setbacks(ui: &mut Ui, defeat: &Defeat) {
    ui.section("How it was lost");
    for setback in &defeat.setbacks {
        ui.add(Label::new(setback.to_string()).wrap());
    }
    if defeat.setbacks.is_empty() {
        ui.label("Your army fought until nobody was left on the field.");
    }
}

/// The first is the one that the result calls for.
fn buttons(ui: &mut Ui, attempt: &Attempt, following: Option<&LevelInfo>) -> Option<NextStep> {
    let mut steps = Vec::new();
    if let Some(level) = following {
        let label = format!("Next: {}", level.title);
        steps.push(("next", label, NextStep::Play(level.name.clone())));
    }
    let again = match attempt.star_count() {
        0 => "Try again",
        MAX_STARS => "Change the army",
        _ => "Try for more stars",
    };
    steps.push(("try-again", again.to_owned(), NextStep::TryAgain));
    steps.push((
        "watch-again",
        "Watch again".to_owned(),
        NextStep::WatchAgain,
    ));
    steps.push(("challenges", "All challenges".to_owned(), NextStep::List));

    let (row, mut chosen) = (vec2(ui.available_width(), BUTTON_HEIGHT), None);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        for (place, (name, label, step)) in steps.into_iter().enumerate() {
            let button = if place == 0 {
                widgets::primary(ui, label)
            } else {
                Button::new(label)
            };
            let button = ui.add(button.truncate().min_size(vec2(130.0, BUTTON_HEIGHT)));
            if button.named(name).clicked() {
                chosen = Some(step);
            }
        }
    });
    chosen
}
