//! The review of a finished game: a graph of its course, and its turning points.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use bevy_egui::egui::{Mesh, Rect, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use crate::chess::{Game, Review, Score, Severity, Side, TurningPoint, review};
use crate::client::chess::board::side_colour;
use crate::client::chess::layout;
use crate::client::chess::stage::{Advice, Playback, describe, move_number};
use crate::client::prelude::*;

const GRAPH_HEIGHT: f32 = 92.0;

pub enum Reviewing {
    Working(Job<Option<Review>>),
    /// With each turning point's better move in words.
    Done(Review, Vec<String>),
    Failed,
}

fn sign(severity: Severity) -> &'static str {
    match severity {
        Severity::Inaccuracy => "?!",
        Severity::Mistake => "?",
        Severity::Blunder => "??",
    }
}

impl Reviewing {
    pub fn start(game: &Game) -> Self {
        let (catalogue, turns) = (Arc::clone(game.catalogue()), game.turns().to_vec());
        Self::Working(Job::spawn(move |progress| {
            review(&catalogue, &turns, &progress.stop, |done| {
                progress.done.store(done as u64, Ordering::Relaxed)
            })
        }))
    }

    fn findings(&self) -> Option<&Review> {
        match self {
            Self::Working(_) | Self::Failed => None,
            Self::Done(review, _) => Some(review),
        }
    }

    fn turning_point(&self, turn: usize) -> Option<&TurningPoint> {
        self.findings()?
            .turning_points
            .iter()
            .find(|point| point.turn == turn)
    }

    pub fn score(&self, turn: usize) -> Option<Score> {
        self.findings()?.scores.get(turn).copied()
    }

    pub fn sign(&self, turn: usize) -> &'static str {
        self.turning_point(turn)
            .map_or("", |point| sign(point.severity))
    }

    /// In the position before a turning point: the move that was played, and the better one.
    pub fn advice(&self, turn: usize) -> impl Iterator<Item = Advice> {
        let point = self.turning_point(turn + 1).into_iter();
        point.flat_map(|point| [Advice::Mistake(point.played), Advice::Best(point.better)])
    }

    /// Takes the rest of `ui`.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, playback: &mut Playback) {
        match self {
            Self::Working(job) => {
                ui.section("Reviewing…");
                ui.meter(
                    vec2(ui.available_width(), 10.0),
                    job.done() as f32 / game.turns().len() as f32,
                    ui.palette().accent,
                );
                let Some(result) = job.poll(ui) else { return };
                *self = Self::Failed;
                if let Ok(Some(review)) = result {
                    let words = |point: &TurningPoint| {
                        let better = game.analysis_at(point.turn - 1).preview(point.better);
                        better.map_or_else(|_| point.better.to_string(), |turn| describe(&turn))
                    };
                    let better = review.turning_points.iter().map(words).collect();
                    *self = Self::Done(review, better);
                }
            }
            Self::Failed => _ = ui.label("The review could not be finished."),
            Self::Done(review, better) => {
                let on_graph = graph(ui, review, playback.turn());
                ui.section("Turning points");
                let in_list = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    turning_points(ui, game, review, better, playback.turn())
                });
                if let Some(turn) = on_graph.or(in_list.inner) {
                    playback.jump(game, turn);
                }
            }
        }
    }
}

/// Returns the turn that the player wants to see.
fn turning_points(
    ui: &mut Ui,
    game: &Game,
    review: &Review,
    better: &[String],
    viewed: usize,
) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 2.0;
    if review.turning_points.is_empty() {
        ui.weak("None: neither side threw anything away.");
    }
    let mut wanted = None;
    for (point, better) in review.turning_points.iter().zip(better) {
        let (before, turn) = (point.turn - 1, &game.turns()[point.turn]);
        let played = format!(
            "{}. {}{}",
            move_number(game.turns()[before].after.ply),
            describe(turn),
            sign(point.severity)
        );
        let icon = (Icon("hazard-sign"), side_colour(&ui.palette(), point.side));
        let row = layout::entry(
            ui,
            before == viewed,
            icon,
            &played,
            &format!("Better: {better}"),
        )
        .named(format_args!("turning-point:{before}"));
        let verdict = format!(
            "{}’s {}. For White it went from {} to {}.",
            point.side,
            point.severity.to_string().to_lowercase(),
            point.before,
            point.after
        );
        if row.on_hover_text(verdict).clicked() {
            wanted = Some(before);
        }
    }
    wanted
}

/// White's chances through the game, above the middle line when it leads. Returns the turn picked.
fn graph(ui: &mut Ui, review: &Review, viewed: usize) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), GRAPH_HEIGHT),
        Sense::CLICK | Sense::DRAG,
    );
    let (painter, palette, plot) = (ui.painter(), ui.palette(), rect.shrink(6.0));
    report::rect(ui, "graph", rect);
    let last = review.scores.len().saturating_sub(1).max(1) as f32;
    let place = |(turn, score): (usize, &Score)| {
        plot.lerp_inside([turn as f32 / last, 1.0 - score.share()])
    };
    let points: Vec<_> = review.scores.iter().enumerate().map(place).collect();
    painter.rect_filled(rect, 6, palette.raised);
    let (above, below) = rect.split_top_bottom_at_fraction(0.5);
    for (side, half, edge) in [
        (Side::White, above, rect.bottom()),
        (Side::Black, below, rect.top()),
    ] {
        // Filled to the far edge and cut at the middle, so that a crossing needs no point of its own.
        let mut area = Mesh::default();
        for (point, index) in points.iter().zip((0..).step_by(2)) {
            for corner in [*point, pos2(point.x, edge)] {
                area.colored_vertex(
                    corner,
                    palette
                        .raised
                        .lerp_to_gamma(side_colour(&palette, side), 0.7),
                );
            }
            if index > 0 {
                area.add_triangle(index - 2, index - 1, index);
                area.add_triangle(index - 1, index, index + 1);
            }
        }
        painter.with_clip_rect(half).add(area);
    }
    painter.hline(plot.x_range(), plot.center().y, (1.0, palette.dim));
    painter.line(points.clone(), Stroke::new(1.5, palette.text));
    if let Some(point) = points.get(viewed) {
        painter.rect_filled(
            Rect::from_x_y_ranges(point.x - 1.0..=point.x + 1.0, rect.y_range()),
            0,
            palette.accent,
        );
    }
    for point in review
        .turning_points
        .iter()
        .filter_map(|point| points.get(point.turn))
    {
        painter.circle(*point, 4.0, palette.bad, (1.0, palette.background));
    }
    let pointer = response
        .on_hover_text("White leads above the line, and Black below it.")
        .interact_pointer_pos()?;
    Some((((pointer.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * last).round() as usize)
}
