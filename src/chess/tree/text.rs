//! A game and its variations as text for people to read.

use super::{GameTree, NodeId, Passage};
use crate::chess::Side;

/// Variations that are nested deeper than this are indented no further.
const MAX_INDENTS: usize = 12;

impl GameTree {
    /// The players, the moves with a line for each number, and the result.
    pub fn to_text(&self) -> String {
        let level = self.game().level();
        let mut lines = vec![
            self.options().title(),
            level.name.clone(),
            level.about.clone(),
        ];
        lines.retain(|line| !line.is_empty());
        lines.push(String::new());
        lines.extend(self.comment_line(NodeId::ROOT, ""));
        for Passage { nesting, nodes } in self.passages() {
            let indent = "    ".repeat(nesting.min(MAX_INDENTS));
            let is_white = |id: NodeId| self.turn(id).after.to_move() == Side::Black;
            for row in nodes.chunk_by(|&first, _| is_white(first)) {
                let moves: Vec<_> = row
                    .iter()
                    .map(|&id| self.turn(id).describe() + &self.annotation(id).sign)
                    .collect();
                let or = if self.starts_variation(row[0]) {
                    "or "
                } else {
                    ""
                };
                lines.push(format!(
                    "{indent}{or}{} {}",
                    self.turn(row[0]).number(),
                    moves.join(", ")
                ));
            }
            lines.extend(nodes.last().and_then(|&id| self.comment_line(id, &indent)));
        }
        lines.extend(self.outcome().map(|outcome| format!("\n{outcome}")));
        lines.join("\n").trim_end().to_owned()
    }

    fn comment_line(&self, id: NodeId, indent: &str) -> Option<String> {
        let comment = &self.annotation(id).comment;
        (!comment.is_empty()).then(|| format!("{indent}   ({comment})"))
    }
}
