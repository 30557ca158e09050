//! Plays one game of a match, and ends it early by rules that are the same for both players.

use super::players::{Answer, Player};
use crate::chess::{Class, Game, Move, Position, Side};
use crate::cli::Failure;
use crate::dice::Dice;

const LAST_PLY: u32 = 300;
/// A game is won once both players' scores have given one side this lead for so many plies.
const WINNING_LEAD: i32 = 800;
const WINNING_PLIES: usize = 6;
/// A game is drawn after this many plies with no kill and no minion's move.
const MAX_IDLE_PLIES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Ending {
    #[strum(to_string = "the rules")]
    Rules,
    Agreement,
    Repetition,
    Length,
}

pub struct Finished {
    pub winner: Option<Side>,
    pub ending: Ending,
    /// From the start of the level.
    pub moves: Vec<Move>,
    /// Each move that the players made, with its side.
    pub answers: Vec<(Side, Answer)>,
}

/// The positions since the latest move that cannot be undone, oldest first.
pub fn idle_positions(game: &Game) -> Vec<&Position> {
    let fixed = |position: &Position| {
        let is_minion = |kind| {
            let kind = game.catalogue().get(kind);
            kind.is_some_and(|kind| kind.class == Class::Minion)
        };
        let pieces = position.pieces.iter();
        let minions = pieces
            .clone()
            .filter(|it| is_minion(&it.kind))
            .map(|it| it.at);
        let rewritten = pieces.clone().filter(|it| it.moves.is_some());
        (pieces.len(), rewritten.count(), Vec::from_iter(minions))
    };
    let (now, positions) = (
        fixed(game.position()),
        game.turns().iter().map(|turn| &turn.after),
    );
    let mut idle = Vec::from_iter(positions.rev().take_while(|&it| fixed(it) == now));
    idle.reverse();
    idle
}

fn draw(game: &Game) -> Option<Ending> {
    let now = game.position();
    if now.ply >= LAST_PLY {
        return Some(Ending::Length);
    }
    let idle = idle_positions(game);
    let is_same = |it: &&&Position| it.pieces == now.pieces && it.to_move() == now.to_move();
    if idle.iter().filter(is_same).count() >= 3 {
        return Some(Ending::Repetition);
    }
    (idle.len() > MAX_IDLE_PLIES).then_some(Ending::Length)
}

fn agreed_winner(answers: &[(Side, Answer)]) -> Option<Side> {
    let latest = answers.last_chunk::<WINNING_PLIES>()?;
    Side::BOTH.into_iter().find(|&leader| {
        latest.iter().all(|&(side, answer)| {
            let sign = if side == leader { 1 } else { -1 };
            answer.score.is_some_and(|it| sign * it >= WINNING_LEAD)
        })
    })
}

/// Decay ends a game soon enough, so only one without it is cut short.
fn early_end(game: &Game, answers: &[(Side, Answer)]) -> Option<(Option<Side>, Ending)> {
    if game.position().decay && game.position().ply < LAST_PLY {
        return None;
    }
    let won = agreed_winner(answers).map(|winner| (Some(winner), Ending::Agreement));
    won.or_else(|| Some((None, draw(game)?)))
}

/// The first player has `first_side`.
pub fn play(
    mut game: Game,
    players: &mut [&mut dyn Player; 2],
    first_side: Side,
    mut dice: Dice,
) -> Result<Finished, Failure> {
    players.iter_mut().try_for_each(|it| it.sit_down())?;
    let mut answers = Vec::new();
    let (winner, ending) = loop {
        if let Some(outcome) = game.outcome() {
            break (outcome.winner, Ending::Rules);
        } else if let Some(end) = early_end(&game, &answers) {
            break end;
        }
        let side = game.position().to_move();
        let answer = players[usize::from(side != first_side)].choose(&game, &mut dice)?;
        game.play(answer.best)?;
        answers.push((side, answer));
    };
    Ok(Finished {
        winner,
        ending,
        moves: game.moves().collect(),
        answers,
    })
}

#[cfg(test)]
mod tests {
    use super::super::starts::king_hunt;
    use super::*;
    use crate::chess::Catalogue;

    #[test]
    fn a_game_is_won_early_only_if_both_players_say_so() {
        let answers = |white, black| {
            let answer = |score| Answer {
                best: Move::Pass,
                score,
                nodes: 0,
                ms: 0.0,
            };
            [(Side::White, answer(white)), (Side::Black, answer(black))].repeat(3)
        };
        assert_eq!(
            agreed_winner(&answers(Some(-800), Some(900))),
            Some(Side::Black)
        );
        assert_eq!(agreed_winner(&answers(Some(900), Some(-799))), None);
        assert_eq!(agreed_winner(&answers(Some(900), Some(900))), None);
        assert_eq!(agreed_winner(&answers(Some(900), None)), None);
        assert_eq!(agreed_winner(&answers(Some(900), Some(-900))[1..]), None);
    }

    #[test]
    fn a_position_met_three_times_is_a_draw() {
        let mut game = Game::new(&king_hunt().unwrap(), &Catalogue::built_in()).unwrap();
        for played in "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6".split(' ') {
            assert_eq!(draw(&game), None);
            game.play(played.parse().unwrap()).unwrap();
        }
        assert_eq!(draw(&game), Some(Ending::Repetition));
    }
}
