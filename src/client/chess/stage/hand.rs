//! Turns the squares that a player picks, by mouse or keyboard, into a move.

use super::insight::Insight;
use crate::chess::{Action, Move, Side, Square};

/// What the player may do with the board just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Act for the side to move. With `confirm`, a target must be picked twice.
    Move {
        confirm: bool,
    },
    /// Act for the side to move, in whichever position is in view.
    Explore,
    /// Queue a move for this side while the other thinks.
    Premove(Side),
    Look,
}

/// Why a unit cannot act on a square.
pub struct Objection {
    pub at: Square,
    pub text: String,
}

#[derive(Default)]
pub struct Hand {
    /// A unit of either side. An enemy only shows its moves.
    pub selected: Option<Square>,
    /// A target that waits for its second pick.
    pub armed: Option<Square>,
    pub premove: Option<(Square, Square)>,
    pub objection: Option<Objection>,
}

impl Control {
    /// Whether the unit on a square is the player's to move.
    pub fn commands(self, square: Square, insight: &Insight) -> bool {
        let own = match self {
            Self::Move { .. } | Self::Explore => insight.position.to_move(),
            Self::Premove(side) => side,
            Self::Look => return false,
        };
        insight
            .position
            .piece(square)
            .is_some_and(|piece| piece.side == own)
    }
}

impl Hand {
    pub fn is_empty(&self) -> bool {
        self.selected.is_none() && self.premove.is_none() && self.objection.is_none()
    }

    /// Returns a move once the picks make a legal one.
    pub fn pick(&mut self, square: Square, insight: &Insight, control: Control) -> Option<Move> {
        let Self {
            selected, armed, ..
        } = std::mem::take(self);
        if selected == Some(square) {
            return None;
        }
        self.selected = insight.position.piece(square).map(|piece| piece.at);
        let from = selected.filter(|&from| control.commands(from, insight))?;
        let is_ally = control.commands(square, insight);
        let mapped = insight.mapped_action(from, square);
        match (control, insight.analysis.explain(from, square)) {
            (Control::Move { confirm: true }, Ok(_)) if armed != Some(square) => {
                (self.selected, self.armed) = (Some(from), Some(square));
            }
            (Control::Move { .. } | Control::Explore, Ok(_)) => {
                self.selected = None;
                return Some(Move::new(from, square));
            }
            // A premove need not be legal yet: it may well be a recapture.
            (Control::Premove(_), verdict) if verdict.is_ok() || mapped.is_some() => {
                (self.selected, self.premove) = (None, Some((from, square)));
            }
            (_, Err(refusal)) if !is_ally || mapped.is_some_and(Action::works_on_ally) => {
                self.object(square, refusal)
            }
            _ => {}
        }
        None
    }

    /// The queued move, now that its turn has come, if it has turned out to be legal.
    pub fn release_premove(&mut self, insight: &Insight) -> Option<Move> {
        let (from, to) = self.premove.take()?;
        let checked = insight.analysis.check(Move::new(from, to));
        let checked = checked
            .map_err(|refusal| self.object(to, format!("Your premove is dropped. {refusal}")));
        checked.ok().map(|_| Move::new(from, to))
    }

    pub fn object(&mut self, at: Square, reason: impl ToString) {
        self.objection = Some(Objection {
            at,
            text: reason.to_string(),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Refusal;
    use crate::client::chess::testing::{game, square};

    const AT_ONCE: Control = Control::Move { confirm: false };

    fn picks(hand: &mut Hand, names: &str, control: Control) -> Option<Move> {
        let insight = Insight::new(
            &game("e1 King, a1 Rook, a3 Pawn", "e8 King, h8 Rook, h5 Pawn"),
            0,
        );
        let moves: Vec<_> = names
            .split(' ')
            .map(|name| hand.pick(square(name), &insight, control))
            .collect();
        moves[moves.len() - 1]
    }

    #[test]
    fn a_unit_and_then_its_target_make_a_move() {
        assert_eq!(
            picks(&mut Hand::default(), "a3 a1 c1", AT_ONCE),
            "a1c1".parse().ok()
        );
    }

    #[test]
    fn a_forbidden_square_gives_the_reason_and_no_move() {
        let mut hand = Hand::default();
        assert_eq!(picks(&mut hand, "a1 a5", AT_ONCE), None);
        assert_eq!(hand.objection.unwrap().text, Refusal::Blocked.to_string());
    }

    #[test]
    fn an_enemy_can_be_selected_but_not_moved() {
        let mut hand = Hand::default();
        picks(&mut hand, "h8", AT_ONCE);
        assert_eq!(hand.selected, Some(square("h8")));
        assert_eq!(picks(&mut hand, "h7", AT_ONCE), None);
    }

    #[test]
    fn with_confirmation_a_target_is_picked_twice() {
        let (mut hand, control) = (Hand::default(), Control::Move { confirm: true });
        assert_eq!(picks(&mut hand, "a1 b1 c1", control), None);
        assert_eq!(picks(&mut hand, "c1", control), "a1c1".parse().ok());
    }

    #[test]
    fn a_premove_is_played_only_if_it_has_become_legal() {
        let after = |white_move: &str| {
            let mut hand = Hand::default();
            let mut game = game("e1 King, a5 Rook", "e8 King, h8 Rook, h5 Pawn");
            for name in ["h8", "h5"] {
                hand.pick(
                    square(name),
                    &Insight::new(&game, 0),
                    Control::Premove(Side::Black),
                );
            }
            game.play(white_move.parse().unwrap()).unwrap();
            hand.release_premove(&Insight::new(&game, 1))
        };
        assert_eq!(after("a5h5"), "h8h5".parse().ok());
        assert_eq!(after("a5a6"), None);
    }
}
