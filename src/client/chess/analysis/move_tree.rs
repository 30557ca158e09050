//! The list of moves: the main line in two columns, with its variations and comments between.

use bevy_egui::egui::{Align, Frame, Margin, Response, RichText, ScrollArea, Sense, Ui, vec2};

use super::controls::AnalysisCommand;
use super::review::ReviewPanel;
use crate::chess::{GameTree, NodeId, Passage, Side, move_number};
use crate::client::chess::stage::{MoveLabel, move_row};
use crate::client::prelude::*;

const INDENT: i8 = 10;
/// Variations that are nested deeper than this are indented no further.
const MAX_INDENTS: usize = 6;

pub struct MoveTree<'a> {
    pub tree: &'a GameTree,
    pub current: NodeId,
    pub review: Option<&'a ReviewPanel>,
    /// The move in view has changed, so the list must follow it.
    pub scrolls: bool,
    pub command: Option<AnalysisCommand>,
}

impl MoveTree<'_> {
    /// Takes the rest of `ui`.
    pub fn show(mut self, ui: &mut Ui) -> Option<AnalysisCommand> {
        let mut area = ScrollArea::vertical()
            .id_salt("move tree")
            .auto_shrink(false)
            .animated(false);
        if self.scrolls && self.current == NodeId::ROOT {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            self.comment(ui, NodeId::ROOT);
            let passages = self.tree.passages();
            if passages.is_empty() {
                ui.weak("None yet. Move a unit of either side in its turn.");
            }
            for passage in passages {
                match passage.nesting {
                    0 => self.main_line(ui, &passage.nodes),
                    _ => self.variation(ui, &passage),
                }
            }
            if let Some(outcome) = self.tree.outcome() {
                ui.add_space(4.0);
                ui.colored_label(ui.palette().accent, outcome.to_string());
            }
        });
        self.command
    }

    fn side(&self, node: NodeId) -> Side {
        self.tree.position(node).to_move().other()
    }

    fn main_line(&mut self, ui: &mut Ui, nodes: &[NodeId]) {
        let tree = self.tree;
        for row in nodes.chunk_by(|&first, _| tree.position(first).to_move() == Side::Black) {
            let cells = move_row(ui, move_number(tree.position(row[0]).ply - 1));
            for &node in row {
                let found = self
                    .review
                    .map_or("", |review| review.sign(tree.depth(node)));
                let written = &tree.annotation(node).sign;
                let label = MoveLabel {
                    sign: if written.is_empty() { found } else { written },
                    is_viewed: node == self.current,
                    ..MoveLabel::new(tree.turn(node), tree.catalogue())
                };
                let cell = ui.interact(cells[self.side(node)], ui.id().with(node), Sense::CLICK);
                self.respond(label.paint(ui, cell), node);
            }
        }
        self.comment(ui, nodes[nodes.len() - 1]);
    }

    fn variation(&mut self, ui: &mut Ui, Passage { nesting, nodes }: &Passage) {
        let (tree, indents) = (self.tree, (*nesting).min(MAX_INDENTS) as i8);
        let is_start = tree.starts_variation(nodes[0]);
        let margin = Margin {
            left: INDENT * indents + 6,
            ..Margin::ZERO
        };
        let shown = Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = MoveLabel::CHIP_HEIGHT;
            ui.horizontal_wrapped(|ui| {
                for &node in nodes {
                    let label = MoveLabel {
                        sign: &tree.annotation(node).sign,
                        is_viewed: node == self.current,
                        is_numbered: node == nodes[0] || self.side(node) == Side::White,
                        ..MoveLabel::new(tree.turn(node), tree.catalogue())
                    };
                    let chip = ui.allocate_response(label.chip_size(ui), Sense::CLICK);
                    self.respond(label.paint(ui, chip), node);
                }
            });
            self.comment(ui, nodes[nodes.len() - 1]);
        });
        // A rule for each level, and a twig where a variation begins.
        let (rect, stroke) = (shown.response.rect, (1.5, ui.palette().line));
        let x_of = |level: i8| rect.left() + f32::from(INDENT * level) - 4.0;
        for level in 1..=indents {
            ui.painter().vline(x_of(level), rect.y_range(), stroke);
        }
        if is_start {
            let y = rect.top() + MoveLabel::CHIP_HEIGHT / 2.0;
            ui.painter()
                .hline(x_of(indents)..=x_of(indents) + 9.0, y, stroke);
        }
    }

    fn comment(&self, ui: &mut Ui, node: NodeId) {
        let comment = &self.tree.annotation(node).comment;
        if !comment.is_empty() {
            Frame::new()
                .inner_margin(Margin::symmetric(4, 3))
                .show(ui, |ui| {
                    ui.label(RichText::new(comment).font(widgets::sans(12.5)).weak());
                });
        }
    }

    fn respond(&mut self, response: Response, node: NodeId) {
        let (tree, played) = (self.tree, self.tree.move_to(node).map(String::from));
        let response = response.named(format_args!(
            "move:{}-{}",
            tree.depth(node),
            played.unwrap_or_default()
        ));
        if self.scrolls && node == self.current {
            response.scroll_to_me(Some(Align::Center));
        }
        if response.clicked() {
            self.command = Some(AnalysisCommand::GoTo(node));
        }
        response.context_menu(|ui| {
            let is_variation = tree.variation_start(node).is_some();
            for (name, label, command, applies) in [
                (
                    "promote",
                    "Promote the variation",
                    AnalysisCommand::Promote(node),
                    is_variation,
                ),
                (
                    "make-main",
                    "Make it the main line",
                    AnalysisCommand::MakeMainLine(node),
                    is_variation,
                ),
                (
                    "delete-moves",
                    "Delete from here",
                    AnalysisCommand::Delete(node),
                    true,
                ),
            ] {
                if applies && ui.button(label).named(name).clicked() {
                    self.command = Some(command);
                }
            }
        });
    }
}
