//! The computer's best lines for the position in view, which deepen off the frame thread.

use std::sync::Arc;

use bevy_egui::egui::{Align, Align2, Layout, Rect, Sense, TextStyle, Ui, UiBuilder, vec2};

use crate::chess::{
    Analysis, BestLine, Computer, GameTree, Limits, Move, NodeId, Position, Score, Side, Turn,
};
use crate::client::chess::board::side_colour;
use crate::client::chess::layout;
use crate::client::chess::stage::{Advice, MoveLabel};
use crate::client::prelude::*;
use crate::jobs::Kept;

const LINES: usize = 3;
const MAX_LINE_MOVES: usize = 8;
/// A few seconds' thought, after which the window can sleep.
const FIRST_NODES: u64 = 1_500_000;
/// Each press of Deeper multiplies the nodes by this.
const DEEPER: u64 = 6;
const SCORE_WIDTH: f32 = 48.0;
/// Each line has two rows of moves, whatever its length, so that nothing jumps as the lines change.
const LINE_HEIGHT: f32 = 2.0 * MoveLabel::CHIP_HEIGHT;

#[derive(Clone)]
struct Line {
    /// For White.
    score: Score,
    depth: u8,
    turns: Vec<Turn>,
}

impl Line {
    fn new(found: &BestLine, start: &Analysis) -> Self {
        let mut now = start.clone();
        let turns = found.line.iter().take(MAX_LINE_MOVES).map_while(|&mv| {
            let turn = now.preview(mv).ok()?;
            now = now.after(mv).ok()?;
            Some(turn)
        });
        Self {
            turns: turns.collect(),
            score: found.score.for_white(start.to_move()),
            depth: found.depth,
        }
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.turns
            .iter()
            .filter_map(|turn| Some(turn.played.as_ref()?.mv))
    }
}

struct Search {
    position: Position,
    nodes: u64,
    /// It sends its lines at each depth.
    job: Job<(), Vec<BestLine>>,
    lines: Vec<Line>,
}

pub struct Engine {
    pub is_on: bool,
    /// Made by the first search and kept, with what it has learnt, for the next.
    computer: Kept<Computer>,
    search: Option<Search>,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            is_on: true,
            computer: Kept::default(),
            search: None,
        }
    }
}

impl Engine {
    /// Calls the search off. It starts again when the lines are next shown.
    pub fn rest(&mut self) {
        self.search = None;
    }

    fn start(&self, tree: &GameTree, node: NodeId, nodes: u64) -> Search {
        let (computer, catalogue) = (self.computer.clone(), Arc::clone(tree.catalogue()));
        let input = (
            computer,
            catalogue,
            tree.analysis(node).position(),
            Limits::nodes(nodes),
        );
        let job = Job::spawn(
            input,
            |(computer, catalogue, position, limits), progress| {
                let think = |computer: &mut Computer| {
                    let tell = |found| progress.send(found);
                    computer.think_aloud(&position, LINES, limits, progress.stop_flag(), tell);
                };
                computer.with(|| Computer::new(&catalogue), think);
            },
        );
        Search {
            position: tree.position(node).clone(),
            nodes,
            job,
            lines: Vec::new(),
        }
    }

    fn update(&mut self, ui: &Ui, tree: &GameTree, node: NodeId, may_think: bool) {
        let position = tree.position(node);
        let is_wanted = self.is_on && may_think && position.outcome.is_none();
        self.search
            .take_if(|search| !is_wanted || search.position != *position);
        if is_wanted && self.search.is_none() {
            self.search = Some(self.start(tree, node, FIRST_NODES));
        }
        let Some(search) = &mut self.search else {
            return;
        };
        search.job.poll(ui);
        // A deeper search begins again from depth 1, and the old lines stand until it catches up.
        let depth = |lines: &[Line]| lines.first().map(|line| line.depth);
        let fresh = search.job.updates().last().map(|found| {
            let start = tree.analysis(node);
            Vec::from_iter(found.iter().map(|line| Line::new(line, &start)))
        });
        if let Some(lines) = fresh.filter(|lines| depth(lines) >= depth(&search.lines)) {
            search.lines = lines;
        }
    }

    fn lines(&self, position: &Position) -> &[Line] {
        let search = self
            .search
            .as_ref()
            .filter(|search| search.position == *position);
        search.map_or(&[], |search| &search.lines)
    }

    /// For White.
    pub fn score(&self, position: &Position) -> Option<Score> {
        Some(self.lines(position).first()?.score)
    }

    /// The best first.
    pub fn first_moves(&self, position: &Position) -> Vec<Move> {
        let lines = self.lines(position).iter();
        lines.filter_map(|line| line.moves().next()).collect()
    }

    pub fn advice(&self, position: &Position) -> impl Iterator<Item = Advice> {
        let mut moves = self.first_moves(position).into_iter();
        let best = moves.next().map(Advice::Best);
        moves.map(Advice::RunnerUp).chain(best)
    }

    /// Returns the moves of a line, up to the one that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tree: &GameTree,
        node: NodeId,
        may_think: bool,
    ) -> Option<Vec<Move>> {
        self.update(ui, tree, node, may_think);
        self.heading(ui, tree, node);
        if !self.is_on {
            return None;
        }
        let (position, mut chosen) = (tree.position(node), None);
        let size = vec2(ui.available_width(), LINES as f32 * (LINE_HEIGHT + 2.0));
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let lines = self.lines(position);
        if lines.is_empty() {
            let excuse = match position.outcome {
                Some(outcome) => outcome.to_string(),
                None if may_think => "Thinking…".to_owned(),
                None => "The review comes first.".to_owned(),
            };
            ui.new_child(UiBuilder::new().max_rect(area)).weak(excuse);
        }
        for (place, line) in lines.iter().enumerate() {
            let top = area.left_top() + vec2(0.0, place as f32 * (LINE_HEIGHT + 2.0));
            let rect = Rect::from_min_size(top, vec2(area.width(), LINE_HEIGHT));
            if let Some(count) = show_line(ui, rect, tree, line, place) {
                chosen = Some(line.moves().take(count).collect());
            }
        }
        chosen
    }

    fn heading(&mut self, ui: &mut Ui, tree: &GameTree, node: NodeId) {
        ui.horizontal(|ui| {
            ui.section("Best lines");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.spacing_mut().button_padding.x = 6.0;
                ui.style_mut().override_text_style = Some(TextStyle::Small);
                let was_on = self.is_on;
                layout::switch(
                    ui,
                    if was_on { "On" } else { "Off" },
                    Hotkey::Evaluation,
                    &mut self.is_on,
                );
                if self.is_on != was_on {
                    ui.request_repaint();
                }
                let Some(search) = &self.search else { return };
                let goes_deeper =
                    !search.job.is_running() && ui.button("Deeper").named("deeper").clicked();
                if let Some(line) = search.lines.first() {
                    ui.caption(format!(
                        "Depth {}{}",
                        line.depth,
                        if search.job.is_running() { "…" } else { "" }
                    ));
                }
                if goes_deeper {
                    let deeper = self.start(tree, node, search.nodes.saturating_mul(DEEPER));
                    self.search = Some(Search {
                        lines: search.lines.clone(),
                        ..deeper
                    });
                    ui.request_repaint();
                }
            });
        });
    }
}

/// Returns the number of moves up to the one that was clicked.
fn show_line(ui: &mut Ui, rect: Rect, tree: &GameTree, line: &Line, place: usize) -> Option<usize> {
    let palette = ui.palette();
    let pill = Rect::from_min_size(rect.min, vec2(SCORE_WIDTH, MoveLabel::CHIP_HEIGHT)).shrink(1.0);
    let leader = if line.score < Score(0) {
        Side::Black
    } else {
        Side::White
    };
    let (figure, meaning) = match line
        .score
        .plies_to_end()
        .map(|plies| plies.unsigned_abs().div_ceil(2))
    {
        Some(moves) => (format!("Win {moves}"), format!("{leader} wins in {moves}")),
        None => (
            line.score.to_string().replace('-', "−"),
            format!("For White: {}. A Pawn is about 1.", line.score),
        ),
    };
    ui.painter()
        .rect_filled(pill, 5, palette.tinted(side_colour(&palette, leader)));
    ui.painter().text(
        pill.center(),
        Align2::CENTER_CENTER,
        figure,
        widgets::bold(12.5),
        palette.text,
    );
    ui.interact(pill, ui.id().with(("score", place)), Sense::hover())
        .on_hover_text(meaning);

    let room = rect.with_min_x(pill.right() + 4.0);
    let mut next = room.min;
    let mut clicked = None;
    for (index, turn) in line.turns.iter().enumerate() {
        let label = MoveLabel {
            is_numbered: index == 0,
            ..MoveLabel::new(turn, tree.catalogue())
        };
        let size = label.chip_size(ui);
        if next.x + size.x > room.right() {
            next = egui::pos2(room.left(), next.y + size.y);
        }
        if next.y + size.y > room.bottom() + 0.5 {
            break;
        }
        let chip = ui.interact(
            Rect::from_min_size(next, size),
            ui.id().with((place, index)),
            Sense::CLICK,
        );
        let chip = label
            .paint(ui, chip)
            .named(format_args!("line:{place}-{index}"));
        clicked = clicked.or(chip.clicked().then_some(index + 1));
        next.x += size.x;
    }
    clicked
}
