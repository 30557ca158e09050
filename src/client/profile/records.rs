//! The cards of a player's page: the rating, records by level and by army, runs, and stars.

use std::cmp::Reverse;

use bevy_egui::egui::{
    Align, Align2, Label, Layout, Rect, RichText, Sense, Ui, Vec2, lerp, pos2, vec2,
};

use crate::chess::Strength;
use crate::chess::conquest::Rules;
use crate::chess::profile::{GameRecord, Profile, RunEnding, RunRecord, Stars, computer_rating};
use crate::client::prelude::*;
use crate::files::LevelInfo;
use crate::text::counted;

const CARD_HEIGHT: f32 = 190.0;
const ROW_HEIGHT: f32 = 21.0;
const RECORD_KEY: &str = "won–drawn–lost";

pub fn show(ui: &mut Ui, player: &Profile, challenges: &[LevelInfo]) {
    ui.columns_const(|[left, middle, right]| {
        card(left, "Chess rating", "", |ui| rating(ui, player));
        card(middle, "Against each level", RECORD_KEY, |ui| {
            by_level(ui, player)
        });
        card(right, "With each army", RECORD_KEY, |ui| {
            by_army(ui, player)
        });
    });
    ui.columns_const(|[left, right]| {
        card(left, "Runs", "", |ui| runs(ui, player));
        card(right, "Stars", "", |ui| stars(ui, player, challenges));
    });
}

/// `key` explains its figures.
fn card(ui: &mut Ui, title: &str, key: &str, content: impl FnOnce(&mut Ui)) {
    widgets::card(ui).inner_margin(14).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.set_min_size(vec2(ui.available_width(), CARD_HEIGHT));
            ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
            let heading = ui.section(title).rect;
            let corner = pos2(ui.max_rect().right(), heading.bottom() - 3.0);
            let (font, colour) = (widgets::sans(11.5), ui.palette().dim);
            let key = ui.painter().layout_no_wrap(key.to_owned(), font, colour);
            let place = Align2::RIGHT_BOTTOM.anchor_size(corner, key.size());
            if !place.intersects(heading) {
                ui.painter().galley(place.min, key, colour);
            }
            let list = egui::ScrollArea::vertical()
                .id_salt(title)
                .auto_shrink(false);
            list.min_scrolled_height(CARD_HEIGHT - 30.0)
                .max_height(CARD_HEIGHT - 30.0)
                .show(ui, content);
        });
    });
}

fn rating(ui: &mut Ui, player: &Profile) {
    let palette = ui.palette();
    ui.horizontal(|ui| {
        ui.label(RichText::new(player.rating.to_string()).font(widgets::bold(30.0)));
        ui.weak(format!(
            "after {}",
            counted(player.rated_games, "rated game")
        ));
    });
    if player.past_ratings.is_empty() {
        ui.weak("Rated games count, against the computer or against each other.");
        return;
    }
    let history = player.past_ratings.iter().chain([&player.rating]);
    let history = Vec::from_iter(history.map(|&rating| rating as f32));
    let low = history.iter().copied().fold(f32::MAX, f32::min);
    let high = history.iter().copied().fold(low + 1.0, f32::max);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 104.0), Sense::hover());
    let graph = rect.shrink(8.0).with_min_x(rect.left() + 38.0);
    for (rating, y) in [(high, graph.top()), (low, graph.bottom())] {
        ui.painter().hline(graph.x_range(), y, (1.0, palette.line));
        ui.painter().text(
            pos2(rect.left(), y),
            Align2::LEFT_CENTER,
            rating,
            widgets::sans(11.5),
            palette.dim,
        );
    }
    let last = (history.len() - 1) as f32;
    let point = |(game, rating): (usize, &f32)| {
        graph.lerp_inside(vec2(game as f32 / last, (high - rating) / (high - low)))
    };
    let line = Vec::from_iter(history.iter().enumerate().map(point));
    ui.painter()
        .circle_filled(line[line.len() - 1], 4.0, palette.accent);
    ui.painter().line(line, (2.0, palette.accent));
}

fn by_level(ui: &mut Ui, player: &Profile) {
    for strength in Strength::ALL {
        let record = player.by_level.get(&strength).copied().unwrap_or_default();
        record_row(
            ui,
            &format!("{} · {}", strength.label(), computer_rating(strength)),
            record,
        );
    }
}

fn by_army(ui: &mut Ui, player: &Profile) {
    if player.by_army.is_empty() {
        ui.weak("Your rated games against the computer, and your fights in the conquest, are counted here.");
    }
    let mut armies = Vec::from_iter(&player.by_army);
    armies.sort_by_key(|(_, record)| Reverse(record.games()));
    for (army, &record) in armies {
        record_row(ui, army, record);
    }
}

/// A name, the wins, draws and losses, and a bar of their shares.
fn record_row(ui: &mut Ui, name: &str, record: GameRecord) {
    let (palette, GameRecord { won, drawn, lost }) = (ui.palette(), record);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let (bar, _) = ui.allocate_exact_size(vec2(56.0, 7.0), Sense::hover());
        ui.painter().rect_filled(bar, 0, palette.raised);
        let mut left = bar.left();
        for (count, colour) in [
            (won, palette.good),
            (drawn, palette.dim),
            (lost, palette.bad),
        ] {
            let right = left + bar.width() * count as f32 / record.games().max(1) as f32;
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(left..=right, bar.y_range()),
                0,
                colour,
            );
            left = right;
        }
        let colour = if record.games() > 0 {
            palette.text
        } else {
            palette.dim
        };
        ui.colored_label(colour, format!("{won}–{drawn}–{lost}"));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(name).color(colour)).truncate());
        });
    });
    row.response
        .on_hover_text(format!("Won {won}, drawn {drawn}, lost {lost}"));
}

fn runs(ui: &mut Ui, player: &Profile) {
    if player.current_run.is_some() {
        ui.label("A run is under way.");
    }
    if player.runs.is_empty() {
        ui.weak("Each run of the conquest is listed here when it ends.");
    }
    for run in player.runs.iter().rev() {
        run_row(ui, run);
    }
}

fn run_row(ui: &mut Ui, run: &RunRecord) {
    let (palette, stages) = (ui.palette(), Rules::built_in().stage_count());
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let (road, _) = ui.allocate_exact_size(vec2(10.0 * stages as f32, 10.0), Sense::hover());
        let won = if run.ending == RunEnding::Won {
            palette.accent
        } else {
            palette.sides[0]
        };
        for stage in 0..stages {
            let x = lerp(road.x_range(), (stage as f32 + 0.5) / stages as f32);
            let colour = if stage < run.wins.into() {
                won
            } else {
                palette.line
            };
            ui.painter()
                .circle_filled(pos2(x, road.center().y), 3.8, colour);
        }
        ui.label(match run.ending {
            RunEnding::Won => "Won".to_owned(),
            RunEnding::Lost | RunEnding::Abandoned => format!("{} of {stages}", run.wins),
        });
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let road = run
                .day
                .clone()
                .unwrap_or_else(|| format!("seed {}", run.seed));
            let text = format!("{} · level {} · {road}", run.army, run.level);
            ui.add(Label::new(RichText::new(text).size(13.0)).truncate());
        });
    });
}

fn stars(ui: &mut Ui, player: &Profile, challenges: &[LevelInfo]) {
    const STAR: f32 = 15.0;
    let palette = ui.palette();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(5.0);
        for (number, challenge) in (1..).zip(challenges) {
            let (tile, response) =
                ui.allocate_exact_size(vec2(3.0 * STAR + 14.0, 35.0), Sense::hover());
            ui.painter().rect_filled(tile, 5, palette.raised);
            ui.painter().text(
                tile.center_top() + vec2(0.0, 1.0),
                Align2::CENTER_TOP,
                number,
                widgets::sans(11.5),
                palette.dim,
            );
            for star in 0..Stars::MAX {
                let corner = tile.left_bottom() + vec2(7.0 + STAR * f32::from(star), -STAR - 3.0);
                let colour = if star < player.stars(&challenge.name) {
                    palette.accent
                } else {
                    palette.panel
                };
                Icon("round-star").paint(
                    ui.painter(),
                    Rect::from_min_size(corner, Vec2::splat(STAR)),
                    colour,
                );
            }
            response.on_hover_text(&challenge.title);
        }
    });
}
