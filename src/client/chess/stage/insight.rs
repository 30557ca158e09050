//! What the rules say about the position in view, asked once and kept until it changes.

use std::sync::Arc;

use crate::chess::{
    Action, Analysis, Catalogue, Choice, Effect, Game, Move, PerSide, Position, Square, Turn,
};

pub struct Insight {
    pub position: Position,
    pub analysis: Analysis,
    /// What each side could do to the other's units.
    pub threats: PerSide<Vec<Choice>>,
    /// Each guarded champion, with the guard that will swap with it.
    pub guards: Vec<(Square, Square)>,
    preview: Option<(Move, Option<Turn>)>,
    /// The answers to the previewed move that would kill a unit which is safe as things stand.
    pub risks: Vec<Choice>,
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
            risks: Vec::new(),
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
            self.risks = candidate
                .and_then(|tried| self.risks_of(tried))
                .unwrap_or_default();
        }
    }

    fn risks_of(&self, tried: Move) -> Option<Vec<Choice>> {
        let (after, enemy) = (
            self.analysis.after(tried).ok()?,
            self.position.to_move().other(),
        );
        let is_new = |risk: &Choice| self.threats[enemy].iter().all(|old| old.to != risk.to);
        // Armour and guards can stop an attack, so each is played out.
        let kills = |risk: &Choice| {
            after
                .preview(Move::new(risk.from, risk.to))
                .is_ok_and(|turn| {
                    let mut effects = turn.events.iter().map(|event| &event.effect);
                    effects.any(
                        |effect| matches!(effect, Effect::Died { unit, .. } if unit.at == risk.to),
                    )
                })
        };
        let mut risks = after.threats(enemy);
        risks.retain(|risk| is_new(risk) && kills(risk));
        Some(risks)
    }

    pub fn preview(&self) -> Option<&Turn> {
        self.preview.as_ref()?.1.as_ref()
    }
}
