//! What the rules say about the position in view, asked once and kept until it changes.

use std::sync::Arc;

use crate::chess::{
    Action, Analysis, Catalogue, Choice, Game, Move, PerSide, Position, Square, Turn,
};

pub struct Insight {
    pub position: Position,
    pub analysis: Analysis,
    /// What each side could do to the other's units.
    pub threats: PerSide<Vec<Choice>>,
    /// Each guarded champion, with the guard that will swap with it.
    pub guards: Vec<(Square, Square)>,
    preview: Option<(Move, Option<Turn>)>,
    catalogue: Arc<Catalogue>,
}

impl Insight {
    pub fn new(game: &Game, turn: usize) -> Self {
        let (position, analysis) = (game.turns()[turn].after.clone(), game.analysis_at(turn));
        let guard_of = |at| Some((at, analysis.guard_of(at)?));
        Self {
            threats: PerSide::from_fn(|side| analysis.threats(side)),
            guards: position
                .pieces
                .iter()
                .filter_map(|piece| guard_of(piece.at))
                .collect(),
            position,
            analysis,
            preview: None,
            catalogue: Arc::clone(game.catalogue()),
        }
    }

    /// The action that a unit's move map has for a square, whether or not it is legal there.
    pub fn mapped_action(&self, from: Square, to: Square) -> Option<Action> {
        let piece = self.position.piece(from)?;
        let moves = piece.move_map(self.catalogue.get(&piece.kind)?);
        moves
            .at((to - from).facing(piece.side))
            .filter(|action| action.is_chosen())
    }

    /// Plays a move on a copy, or forgets the last one that was.
    pub fn try_out(&mut self, candidate: Option<Move>) {
        if self.preview.as_ref().map(|(tried, _)| *tried) != candidate {
            self.preview = candidate.map(|tried| (tried, self.analysis.preview(tried).ok()));
        }
    }

    pub fn preview(&self) -> Option<&Turn> {
        self.preview.as_ref()?.1.as_ref()
    }
}
