//! A game with its variations and comments, as the analysis board holds it.

mod file;
#[cfg(test)]
mod tests;
mod text;

use std::iter::successors;
use std::sync::Arc;

use super::rules::Rulebook;
use super::{
    Analysis, Catalogue, Ending, Game, MAX_MOVES, MatchOptions, Move, Outcome, Position, Refusal,
    Turn,
};
pub use file::SavedAnalysis;

/// The moves of all lines together.
pub const MAX_TREE_MOVES: usize = 10_000;
pub const MAX_COMMENT_LETTERS: usize = 5000;

/// A move in a tree, and the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before any move.
    pub const ROOT: Self = Self(0);
}

/// What a person has written about a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// Such as `!?`.
    pub sign: String,
    pub comment: String,
}

#[derive(Clone)]
struct Node {
    parent: Option<NodeId>,
    /// The first goes on with the line, and the rest are variations.
    children: Vec<NodeId>,
    /// The number of moves that lead to it.
    depth: usize,
    /// Whether the game itself went this way.
    was_played: bool,
    turn: Arc<Turn>,
    annotation: Annotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeRefusal {
    #[error(transparent)]
    Rule(#[from] Refusal),
    #[error("A game and its variations can have at most {MAX_TREE_MOVES} moves.")]
    Full,
}

/// Moves that follow each other with no variation or comment between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// 0 for the main line, 1 for its variations, and so on.
    pub nesting: usize,
    /// Never empty.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone)]
pub struct GameTree {
    /// The game that it grew from, which nothing here changes.
    game: Arc<Game>,
    options: MatchOptions,
    rules: Arc<Rulebook>,
    /// A deleted node stays, unlinked, so that the others keep their ids.
    nodes: Vec<Node>,
    moves: usize,
}

/// A resignation, an agreement or a flag says nothing about the board, so play can go on.
fn left_open(turn: &Turn) -> Turn {
    let mut turn = turn.clone();
    turn.after.outcome.take_if(|it| it.reason != Ending::Morale);
    turn
}

impl GameTree {
    /// With the game's moves as its main line.
    pub fn new(game: Game, options: MatchOptions) -> Self {
        let mut tree = Self::bare(game, options);
        let (game, mut node) = (Arc::clone(&tree.game), NodeId::ROOT);
        for turn in &game.turns()[1..] {
            node = tree.attach(node, left_open(turn), true);
        }
        tree
    }

    fn bare(game: Game, options: MatchOptions) -> Self {
        let root = Node {
            parent: None,
            children: Vec::new(),
            depth: 0,
            was_played: true,
            turn: Arc::new(left_open(&game.turns()[0])),
            annotation: Annotation::default(),
        };
        Self {
            rules: game.analysis().rules,
            game: Arc::new(game),
            options: MatchOptions {
                rated: false,
                ..options
            },
            nodes: vec![root],
            moves: 0,
        }
    }

    /// The game as it was played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn options(&self) -> &MatchOptions {
        &self.options
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        self.game.catalogue()
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }

    pub fn turn(&self, id: NodeId) -> &Turn {
        &self.node(id).turn
    }

    pub fn position(&self, id: NodeId) -> &Position {
        &self.turn(id).after
    }

    pub fn analysis(&self, id: NodeId) -> Analysis {
        Analysis::of_checked(&self.rules, self.position(id))
    }

    /// `None` for the root.
    pub fn move_to(&self, id: NodeId) -> Option<Move> {
        Some(self.turn(id).played.as_ref()?.mv)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.node(id).parent
    }

    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.node(id).children
    }

    /// The number of moves that lead to it.
    pub fn depth(&self, id: NodeId) -> usize {
        self.node(id).depth
    }

    /// The moves of all its lines.
    pub fn move_count(&self) -> usize {
        self.moves
    }

    pub fn annotation(&self, id: NodeId) -> &Annotation {
        &self.node(id).annotation
    }

    pub fn annotation_mut(&mut self, id: NodeId) -> &mut Annotation {
        &mut self.nodes[id.0].annotation
    }

    /// The node that a move leads to, if the tree has it.
    pub fn find(&self, from: NodeId, mv: Move) -> Option<NodeId> {
        let mut children = self.children(from).iter().copied();
        children.find(|&child| self.move_to(child) == Some(mv))
    }

    /// Follows a move. A new one goes on with a line that has ended, and otherwise starts a variation.
    pub fn play(&mut self, from: NodeId, mv: Move) -> Result<NodeId, TreeRefusal> {
        if let Some(known) = self.find(from, mv) {
            return Ok(known);
        }
        let &Node {
            depth, was_played, ..
        } = self.node(from);
        if depth >= MAX_MOVES {
            return Err(Refusal::GameTooLong.into());
        }
        if self.moves >= MAX_TREE_MOVES {
            return Err(TreeRefusal::Full);
        }
        // The game's own turns stand even if the rules have been corrected since.
        let recorded = self.game.turns().get(depth + 1).filter(|turn| {
            was_played && turn.played.as_ref().is_some_and(|played| played.mv == mv)
        });
        let (turn, was_played) = match recorded {
            Some(turn) => (left_open(turn), true),
            None => (self.analysis(from).preview(mv)?, false),
        };
        Ok(self.attach(from, turn, was_played))
    }

    fn attach(&mut self, parent: NodeId, turn: Turn, was_played: bool) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node {
            parent: Some(parent),
            children: Vec::new(),
            depth: self.depth(parent) + 1,
            was_played,
            turn: Arc::new(turn),
            annotation: Annotation::default(),
        });
        self.nodes[parent.0].children.push(id);
        self.moves += 1;
        id
    }

    /// Removes a move and all that follows it. Returns how many moves that was.
    pub fn delete(&mut self, id: NodeId) -> usize {
        let Some(parent) = self.parent(id) else {
            return 0;
        };
        let count = self.subtree(id).len();
        self.nodes[parent.0].children.retain(|&child| child != id);
        self.moves -= count;
        count
    }

    /// A node and all that follows it. Each comes after its parent and its elder siblings.
    fn subtree(&self, top: NodeId) -> Vec<NodeId> {
        let (mut found, mut unseen) = (Vec::new(), vec![top]);
        while let Some(id) = unseen.pop() {
            found.push(id);
            unseen.extend(self.children(id).iter().rev());
        }
        found
    }

    /// From a node back to the root.
    fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self.parent(id))
    }

    /// The moves that could have been played in its place, itself among them.
    fn siblings(&self, id: NodeId) -> &[NodeId] {
        self.parent(id).map_or(&[], |parent| self.children(parent))
    }

    /// The first move of the innermost variation that it is in. `None` on the main line.
    pub fn variation_start(&self, id: NodeId) -> Option<NodeId> {
        self.ancestry(id).find(|&id| self.starts_variation(id))
    }

    /// Swaps the variation that a move is in with the line from which that branches.
    pub fn promote(&mut self, id: NodeId) {
        if let Some(start) = self.variation_start(id)
            && let Some(parent) = self.parent(start)
        {
            self.nodes[parent.0]
                .children
                .sort_by_key(|&child| child != start);
        }
    }

    pub fn make_main_line(&mut self, id: NodeId) {
        while self.variation_start(id).is_some() {
            self.promote(id);
        }
    }

    /// At the nearest fork, the move that comes so many places after the one that leads here.
    pub fn alternative(&self, id: NodeId, places: isize) -> Option<NodeId> {
        let taken = self.ancestry(id).find(|&id| self.siblings(id).len() > 1)?;
        let choices = self.siblings(taken);
        let place = choices.iter().position(|&choice| choice == taken)?;
        Some(choices[(place as isize + places).rem_euclid(choices.len() as isize) as usize])
    }

    /// From the root to a node, and on to the end of its line.
    pub fn line_through(&self, id: NodeId) -> Vec<NodeId> {
        let mut line: Vec<_> = self.ancestry(id).skip(1).collect();
        line.reverse();
        line.extend(successors(Some(id), |&id| {
            self.children(id).first().copied()
        }));
        line
    }

    /// With the root at its head.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.line_through(NodeId::ROOT)
    }

    /// The game that would have led to a node.
    pub fn game_to(&self, id: NodeId) -> Game {
        let mut turns: Vec<_> = self.ancestry(id).map(|id| self.turn(id).clone()).collect();
        turns.reverse();
        let (level, start) = (self.game.level().clone(), self.game.start().clone());
        let mut game = Game::resume(level, self.catalogue(), start, turns);
        game.earlier_rules.clone_from(&self.game.earlier_rules);
        game
    }

    /// The main line as a game.
    pub fn main_game(&self) -> Game {
        self.game_to(self.end_of_main_line())
    }

    pub fn end_of_main_line(&self) -> NodeId {
        self.main_line().pop().unwrap_or(NodeId::ROOT)
    }

    /// How the main line ends, if it does.
    pub fn outcome(&self) -> Option<Outcome> {
        let last = self.node(self.end_of_main_line());
        let is_the_game = last.was_played && last.depth + 1 == self.game.turns().len();
        last.turn
            .after
            .outcome
            .or(self.game.outcome().filter(|_| is_the_game))
    }

    /// Every move in reading order: a move, then the variations on it, and then the rest of its line.
    pub fn passages(&self) -> Vec<Passage> {
        let first = |id: NodeId| self.children(id).first().copied();
        let mut passages = Vec::new();
        let mut unread = Vec::from_iter(first(NodeId::ROOT).map(|id| (id, 0)));
        while let Some((mut id, nesting)) = unread.pop() {
            let mut nodes = vec![id];
            loop {
                let variations = match self.siblings(id) {
                    [main, others @ ..] if *main == id => others,
                    _ => &[],
                };
                let goes_on = variations.is_empty() && self.annotation(id).comment.is_empty();
                if let Some(next) = first(id).filter(|_| goes_on) {
                    id = next;
                    nodes.push(id);
                    continue;
                }
                unread.extend(first(id).map(|next| (next, nesting)));
                unread.extend(variations.iter().rev().map(|&other| (other, nesting + 1)));
                break;
            }
            passages.push(Passage { nesting, nodes });
        }
        passages
    }

    /// Whether a move is given as an alternative to another.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self.siblings(id).first().is_some_and(|&first| first != id)
    }
}
