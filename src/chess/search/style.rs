//! Ways of playing: the moves that an opponent likes for their own sake.

use serde::{Deserialize, Serialize};

use crate::chess::board::{Board, Flat, Tag};
use crate::chess::{ActionKind, Choice, Square};

/// The appeal of a move that is just what a style wants.
pub(super) const FULL_APPEAL: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Style {
    Reckless,
    Cautious,
    Hunter,
    Trader,
    Caster,
    Marcher,
    Flanker,
    Vain,
}

impl Style {
    pub fn about(self) -> &'static str {
        match self {
            Self::Reckless => "Throws its champions forward, and hates to retreat.",
            Self::Cautious => "Keeps to its own half, and waits for you to come.",
            Self::Hunter => "Closes in on your King.",
            Self::Trader => "Takes whatever it can, even at a small loss.",
            Self::Caster => "Shoots or casts whenever it has the chance.",
            Self::Marcher => "Advances its minions, and keeps its champions behind them.",
            Self::Flanker => "Comes at you down the edges of the board.",
            Self::Vain => "Its King leads from the front.",
        }
    }

    /// How much it likes a move of the side to move, as a rule up to `FULL_APPEAL` either way.
    pub(super) fn appeal(self, board: &Flat, Choice { from, to, action }: Choice) -> i32 {
        let side = board.to_move();
        let is = |tag| board.tagged(tag).contains(from);
        let (is_minion, is_king) = (is(Tag::Minion), is(Tag::King));
        let hits = board.side(side.other()).contains(to);
        let travels = matches!(action.kind(), ActionKind::Move | ActionKind::Melee);
        let rank = |at: Square| i32::from(at.rank_of(side));
        let advance = if travels { rank(to) - rank(from) } else { 0 };
        let from_edge = |at: Square| i32::from(at.file().min(7 - at.file()));
        let appeal = match self {
            Self::Reckless if travels && !is_minion && !is_king => 2 * advance + advance.signum(),
            Self::Cautious if travels && !hits && rank(to) >= 3 => -4 * advance.signum(),
            Self::Hunter if travels && !is_king => {
                let prey = board.kings(side.other()).first();
                let range = |at: Square| prey.map_or(0, |king| i32::from((king - at).range()));
                (range(from) - range(to)) * (8 - range(to)) / 2
            }
            Self::Trader if hits => FULL_APPEAL,
            Self::Caster if matches!(action.kind(), ActionKind::Ranged | ActionKind::Magic) => {
                FULL_APPEAL
            }
            Self::Marcher if is_minion => 3 * advance.signum(),
            Self::Flanker if travels && !is_king && advance > 0 => 4 - 2 * from_edge(to),
            // The evaluation and every level's habits keep a King at home, and this must outweigh both.
            Self::Vain if is_king && advance > 0 && rank(to) <= 3 => return 2 * FULL_APPEAL + 1,
            _ => 0,
        };
        appeal.clamp(-FULL_APPEAL, FULL_APPEAL)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::chess::{Catalogue, Computer, Game, Level, Strength};
    use crate::files::{Document, built_in};

    const STYLES: [Style; 8] = [
        Style::Reckless,
        Style::Cautious,
        Style::Hunter,
        Style::Trader,
        Style::Caster,
        Style::Marcher,
        Style::Flanker,
        Style::Vain,
    ];

    #[test]
    fn in_the_same_positions_each_style_plays_more_of_its_moves_than_no_style_does() {
        let level = Level::parse(&built_in("levels/chess/frost-and-fire.ron").unwrap()).unwrap();
        let mut game = Game::new(&level, &Catalogue::built_in()).unwrap();
        let (mut computer, never) = (Computer::new(game.catalogue()), AtomicBool::new(false));
        let mut gains = [0; STYLES.len()];
        while game.outcome().is_none() && game.position().ply < 60 {
            let (now, moves) = (game.analysis(), Vec::from_iter(game.moves()));
            let mut choose = |style| {
                computer.set_style(style);
                let line =
                    computer.choose(game.position(), &moves, Strength::Club, 1, None, &never);
                line.unwrap().best
            };
            let plain = choose(None);
            for (style, gain) in STYLES.into_iter().zip(&mut gains) {
                let appeal = |mv| {
                    now.check(mv)
                        .unwrap()
                        .map_or(0, |it| style.appeal(&now.board, it))
                };
                *gain += appeal(choose(Some(style))) - appeal(plain);
            }
            game.play(plain).unwrap();
        }
        for (style, gain) in STYLES.into_iter().zip(gains) {
            assert!(gain >= FULL_APPEAL, "{style}: {gains:?}");
        }
    }
}
