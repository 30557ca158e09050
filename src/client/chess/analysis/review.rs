//! The review of the main line: each side's accuracy, the game's course and its turning points.

use std::sync::Arc;

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui, vec2};

use super::controls::AnalysisCommand;
use super::graph;
use crate::chess::{GameTree, Move, Review, Score, Severity, Side, TurningPoint, review};
use crate::client::chess::board::side_colour;
use crate::client::chess::layout;
use crate::client::chess::stage::Advice;
use crate::client::prelude::*;
use crate::text::counted;

enum ReviewStage {
    Working(Job<Option<Review>>),
    /// With each turning point's better move in words.
    Done(Review, Vec<String>),
    Failed,
}

pub struct ReviewPanel {
    /// The main line when the review began.
    moves: Vec<Move>,
    stage: ReviewStage,
}

fn sign(severity: Severity) -> &'static str {
    match severity {
        Severity::Inaccuracy => "?!",
        Severity::Mistake => "?",
        Severity::Blunder => "??",
    }
}

/// The move that should have been played, in words.
pub fn better_move(tree: &GameTree, point: &TurningPoint) -> String {
    let before = tree.analysis(tree.main_line()[point.turn - 1]);
    let better = before.preview(point.better);
    better.map_or_else(|_| point.better.to_string(), |turn| turn.describe())
}

impl ReviewPanel {
    pub fn start(tree: &GameTree) -> Self {
        let game = tree.main_game();
        let input = (Arc::clone(game.catalogue()), game.turns().to_vec());
        let job = Job::spawn(input, |(catalogue, turns), progress| {
            review(&catalogue, &turns, progress.stop_flag(), |done| {
                progress.set_done(done as u64)
            })
        });
        Self {
            moves: game.moves().collect(),
            stage: ReviewStage::Working(job),
        }
    }

    /// Whether the main line still begins with the moves that were reviewed.
    pub fn covers(&self, tree: &GameTree) -> bool {
        let main_line = tree
            .main_line()
            .into_iter()
            .filter_map(|id| tree.move_to(id));
        main_line
            .take(self.moves.len())
            .eq(self.moves.iter().copied())
    }

    pub fn is_working(&self) -> bool {
        matches!(self.stage, ReviewStage::Working(_))
    }

    pub fn findings(&self) -> Option<&Review> {
        match &self.stage {
            ReviewStage::Done(review, _) => Some(review),
            ReviewStage::Working(_) | ReviewStage::Failed => None,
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

    /// Takes in the review when it is ready. Call it in every frame.
    pub fn update(&mut self, context: &egui::Context, tree: &GameTree) {
        if let ReviewStage::Working(job) = &mut self.stage
            && let Some(result) = job.poll(context)
        {
            self.stage = result.ok().flatten().map_or(ReviewStage::Failed, |review| {
                let better = review
                    .turning_points
                    .iter()
                    .map(|point| better_move(tree, point))
                    .collect();
                ReviewStage::Done(review, better)
            });
        }
    }

    /// Takes the rest of `ui`. `viewed` is the turn in view, unless a variation is.
    pub fn show(
        &self,
        ui: &mut Ui,
        tree: &GameTree,
        viewed: Option<usize>,
    ) -> Option<AnalysisCommand> {
        match &self.stage {
            ReviewStage::Working(job) => {
                ui.section("Reviewing…");
                let share = job.done() as f32 / (self.moves.len() + 1) as f32;
                ui.meter(vec2(ui.available_width(), 10.0), share, ui.palette().accent);
                None
            }
            ReviewStage::Failed => {
                ui.label("The review could not be finished.");
                None
            }
            ReviewStage::Done(review, better) => {
                let retried = ui.columns_const(|[white, black]| {
                    summary(white, tree, review, Side::White).or(summary(
                        black,
                        tree,
                        review,
                        Side::Black,
                    ))
                });
                let on_graph = graph::show(ui, review, viewed);
                ui.section("Turning points");
                let in_list = ScrollArea::vertical()
                    .id_salt("turning points")
                    .auto_shrink(false)
                    .show(ui, |ui| turning_points(ui, tree, review, better, viewed));
                retried.or(on_graph.or(in_list.inner).map(AnalysisCommand::GoToTurn))
            }
        }
    }
}

/// One side's accuracy, its mistakes, and the button that retries them.
fn summary(ui: &mut Ui, tree: &GameTree, review: &Review, side: Side) -> Option<AnalysisCommand> {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let colour = side_colour(&ui.palette(), side);
    ui.add(Label::new(RichText::new(tree.options().name(side)).color(colour)).truncate());
    let accuracy = review.accuracy[side].map_or("–".to_owned(), |percent| format!("{percent}%"));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new(accuracy).font(widgets::bold(22.0)));
        ui.caption("accuracy")
            .on_hover_text("100% if every move was as good as the computer’s choice.");
    });
    let own = || {
        review
            .turning_points
            .iter()
            .filter(|point| point.side == side)
    };
    for severity in [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder] {
        let count = own().filter(|point| point.severity == severity).count();
        ui.caption(counted(count, &severity.to_string().to_lowercase()));
    }
    ui.add_space(6.0);
    let label = if tree.options().lone_person() == Some(side) {
        "Retry my mistakes"
    } else {
        "Retry mistakes"
    };
    let button = Button::new(RichText::new(label).font(widgets::sans(13.0)));
    let size = vec2(ui.available_width(), 28.0);
    let button = ui
        .add_enabled_ui(own().next().is_some(), |ui| ui.add_sized(size, button))
        .inner;
    let is_asked = button.named(format_args!("retry:{}", side.key())).clicked();
    is_asked.then_some(AnalysisCommand::Retry(side))
}

/// Returns the turn that the player wants to see.
fn turning_points(
    ui: &mut Ui,
    tree: &GameTree,
    review: &Review,
    better: &[String],
    viewed: Option<usize>,
) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 2.0;
    if review.turning_points.is_empty() {
        ui.weak("None: neither side threw anything away.");
    }
    let (main_line, mut wanted) = (tree.main_line(), None);
    for (point, better) in review.turning_points.iter().zip(better) {
        let (before, turn) = (point.turn - 1, tree.turn(main_line[point.turn]));
        let played = format!(
            "{} {}{}",
            turn.number(),
            turn.describe(),
            sign(point.severity)
        );
        let icon = (Icon("hazard-sign"), side_colour(&ui.palette(), point.side));
        let row = layout::entry(
            ui,
            Some(before) == viewed,
            icon,
            &played,
            &format!("Better: {better}"),
        );
        let verdict = format!(
            "{}’s {}. For White it went from {} to {}.",
            point.side,
            point.severity.to_string().to_lowercase(),
            point.before,
            point.after
        );
        if row
            .named(format_args!("turning-point:{before}"))
            .on_hover_text(verdict)
            .clicked()
        {
            wanted = Some(before);
        }
    }
    wanted
}
