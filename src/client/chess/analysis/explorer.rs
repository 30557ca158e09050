//! A tree of variations, the place in it that is in view, and the changes that can be undone.

use std::mem;

use crate::chess::{Game, GameTree, Move, NodeId, Position, Side, TreeRefusal};
use crate::client::chess::stage::Stage;
use crate::client::prelude::Shell;
use crate::undo::UndoStack;

const MAX_UNDO_STEPS: usize = 100;

pub struct Explorer {
    pub tree: GameTree,
    /// From the root through the move in view, to the end of its line.
    line: Vec<NodeId>,
    /// That line, as the stage shows it.
    pub game: Game,
    pub stage: Stage,
    history: UndoStack<(GameTree, NodeId)>,
    /// Set by each change to the tree, until that has been saved.
    pub has_changed: bool,
}

impl Explorer {
    /// At the end of the main line.
    pub fn new(tree: GameTree) -> Self {
        let game = tree.main_game();
        let bottom = tree.options().lone_person().unwrap_or(Side::White);
        Self {
            line: tree.main_line(),
            stage: Stage::new(&game, bottom),
            game,
            tree,
            history: UndoStack::new(MAX_UNDO_STEPS),
            has_changed: false,
        }
    }

    pub fn current(&self) -> NodeId {
        self.line[self.stage.playback.turn()]
    }

    pub fn position(&self) -> &Position {
        self.tree.position(self.current())
    }

    /// The number of moves to the position in view, if that is on the main line.
    pub fn main_line_turn(&self) -> Option<usize> {
        let is_main = self.tree.variation_start(self.current()).is_none();
        is_main.then(|| self.stage.playback.turn())
    }

    /// Call it first in each frame.
    pub fn update(&mut self, shell: &mut Shell) {
        // After a step back out of a variation, the way forward is the main one again.
        self.follow(self.current());
        self.stage.update(shell, &self.game);
    }

    fn follow(&mut self, node: NodeId) {
        let line = self.tree.line_through(node);
        if line != self.line {
            self.game = self.tree.game_to(line.last().copied().unwrap_or(node));
            self.line = line;
        }
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.follow(node);
        self.stage.playback.jump(&self.game, self.tree.depth(node));
    }

    /// Shows the position after so many moves of the main line.
    pub fn go_to_main_line(&mut self, turn: usize) {
        self.follow(NodeId::ROOT);
        self.stage.playback.jump(&self.game, turn);
    }

    /// Follows moves from the position in view, adding those that are new, and plays the last one's effects.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), TreeRefusal> {
        let mut tree = self.tree.clone();
        let end = moves
            .iter()
            .try_fold(self.current(), |node, &mv| tree.play(node, mv))?;
        if tree.move_count() > self.tree.move_count() {
            self.remember();
            self.tree = tree;
        }
        self.follow(end);
        self.stage
            .playback
            .jump(&self.game, self.tree.depth(end).saturating_sub(1));
        self.stage.playback.forward(&self.game);
        Ok(())
    }

    /// Makes the changes that follow one step to undo.
    pub fn remember(&mut self) {
        self.history.push((self.tree.clone(), self.current()));
        self.has_changed = true;
    }

    /// Reorders the lines, and shows `node`.
    pub fn rearrange(&mut self, node: NodeId, change: fn(&mut GameTree, NodeId)) {
        self.remember();
        change(&mut self.tree, node);
        self.go_to(node);
    }

    /// Removes a move and all that follows it. Returns how many moves that was.
    pub fn delete(&mut self, node: NodeId) -> usize {
        let Some(parent) = self.tree.parent(node) else {
            return 0;
        };
        self.remember();
        let is_in_view = self.line[..=self.stage.playback.turn()].contains(&node);
        let shown = if is_in_view { parent } else { self.current() };
        let count = self.tree.delete(node);
        self.go_to(shown);
        count
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.swap_with(UndoStack::undo);
    }

    pub fn redo(&mut self) {
        self.swap_with(UndoStack::redo);
    }

    fn swap_with(
        &mut self,
        step: fn(&mut UndoStack<(GameTree, NodeId)>) -> Option<&mut (GameTree, NodeId)>,
    ) {
        let current = self.current();
        if let Some((tree, node)) = step(&mut self.history) {
            mem::swap(tree, &mut self.tree);
            let shown = mem::replace(node, current);
            self.go_to(shown);
            self.has_changed = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::MatchOptions;
    use crate::client::chess::testing::game;

    fn moves(text: &str) -> Vec<Move> {
        text.split(' ').map(|mv| mv.parse().unwrap()).collect()
    }

    #[test]
    fn a_deleted_variation_comes_back_with_undo_and_the_view_follows() {
        let tree = GameTree::new(
            game("e1 King, a1 Rook", "e8 King, h8 Rook"),
            MatchOptions::default(),
        );
        let mut explorer = Explorer::new(tree);
        explorer.play(&moves("a1a2 h8h7")).unwrap();
        explorer.go_to_main_line(0);
        explorer.play(&moves("a1b1 h8g8")).unwrap();
        assert_eq!(explorer.main_line_turn(), None);

        let start = explorer.tree.variation_start(explorer.current()).unwrap();
        assert_eq!(explorer.delete(start), 2);
        assert_eq!(explorer.current(), NodeId::ROOT);
        explorer.undo();
        assert_eq!(
            explorer.game.moves().collect::<Vec<_>>(),
            moves("a1b1 h8g8")
        );
        assert_eq!(explorer.stage.playback.turn(), 2);
        explorer.redo();
        assert_eq!(
            explorer.game.moves().collect::<Vec<_>>(),
            moves("a1a2 h8h7")
        );
    }

    #[test]
    fn a_line_with_an_illegal_move_adds_nothing() {
        let tree = GameTree::new(
            game("e1 King, a1 Rook", "e8 King, h8 Rook"),
            MatchOptions::default(),
        );
        let mut explorer = Explorer::new(tree);
        assert!(explorer.play(&moves("a1a2 h8a1")).is_err());
        assert!(explorer.tree.move_count() == 0 && !explorer.has_changed);
    }
}
