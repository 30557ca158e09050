//! The file in which the analysis board keeps a game's variations and comments.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Annotation, GameTree, MAX_COMMENT_LETTERS, NodeId};
use crate::chess::{Game, MatchOptions, Move, Save};
use crate::files::{Document, LoadError, Problem, Source, Version, is_default};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "ChessAnalysis", deny_unknown_fields)]
pub struct SavedAnalysis {
    version: Version,
    /// About the starting position.
    #[serde(default, skip_serializing_if = "is_default")]
    comment: String,
    /// Of those that follow one move, the first goes on with its line.
    moves: Vec<SavedMove>,
    game: Save,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMove {
    /// The place in the list of the move that it follows, counted from 1. 0 is the start.
    after: usize,
    #[serde(rename = "move")]
    mv: Move,
    #[serde(default, skip_serializing_if = "is_default")]
    sign: String,
    #[serde(default, skip_serializing_if = "is_default")]
    comment: String,
}

impl Document for SavedAnalysis {
    const KIND: &'static str = "ChessAnalysis";

    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::load(source).map(drop)
    }
}

impl SavedAnalysis {
    pub fn of(tree: &GameTree) -> Self {
        let nodes = tree.subtree(NodeId::ROOT);
        let places: HashMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let saved = |&id: &NodeId| {
            let Annotation { sign, comment } = tree.annotation(id).clone();
            Some(SavedMove {
                after: places[&tree.parent(id)?],
                mv: tree.move_to(id)?,
                sign,
                comment,
            })
        };
        Self {
            version: Version::default(),
            comment: tree.annotation(NodeId::ROOT).comment.clone(),
            moves: nodes.iter().filter_map(saved).collect(),
            game: Save::of(tree.game(), tree.options().clone()),
        }
    }

    pub fn load(source: &Source) -> Result<GameTree, LoadError> {
        let saved = Self::parse(source)?;
        let opened = saved.game.open().map_err(|problem| problem.within("game"));
        opened
            .and_then(|game| saved.add_to(GameTree::bare(game, saved.game.options.clone())))
            .map_err(|problem| problem.locate(source))
    }

    /// The same variations and comments, on a game that may have gone further since.
    /// `None` if it is another game.
    pub fn carried_over(&self, game: &Game, options: &MatchOptions) -> Option<GameTree> {
        let (earlier, old) = (self.game.open().ok()?, &self.game.options);
        // A seed tells a game from all others, even after moves were taken back.
        let has_grown = earlier.turns().len() > 1
            && earlier
                .moves()
                .eq(game.moves().take(earlier.turns().len() - 1));
        let is_same = earlier.start() == game.start()
            && (old.seed, &old.players) == (options.seed, &options.players)
            && (options.seed != 0 || has_grown);
        let tree = is_same.then(|| GameTree::new(game.clone(), options.clone()))?;
        self.add_to(tree).ok()
    }

    fn add_to(&self, mut tree: GameTree) -> Result<GameTree, Problem> {
        let is_long = |text: &str| text.chars().count() > MAX_COMMENT_LETTERS;
        let too_long = format!("a comment has at most {MAX_COMMENT_LETTERS} letters");
        if is_long(&self.comment) {
            return Err(Problem::new(["comment"], too_long));
        }
        tree.annotation_mut(NodeId::ROOT).comment = self.comment.clone();
        let mut nodes = vec![NodeId::ROOT];
        for (
            number,
            SavedMove {
                after,
                mv,
                sign,
                comment,
            },
        ) in (1..).zip(self.moves.iter().cloned())
        {
            let problem = |cause: String| {
                let trail = std::iter::repeat_n("after", number);
                Problem::new(trail, format!("move {number}, {mv}: {cause}"))
            };
            let Some(&parent) = nodes.get(after) else {
                return Err(problem(format!(
                    "it must follow an earlier move, and not move {after}"
                )));
            };
            if is_long(&comment) || is_long(&sign) {
                return Err(problem(too_long));
            }
            let id = tree
                .play(parent, mv)
                .map_err(|refusal| problem(refusal.to_string()))?;
            *tree.annotation_mut(id) = Annotation { sign, comment };
            nodes.push(id);
        }
        Ok(tree)
    }
}
