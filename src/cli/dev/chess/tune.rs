//! Self-play, to gather the positions that the evaluation is fitted to.

use super::matches::{NEVER, classic, opening, random_armies};
use crate::chess::{Computer, Game, Limits, Move, Samples, Side};
use crate::cli::{Context, Outcome};

const MAX_PLIES: usize = 260;
/// How far a position is judged by its game's result, and not by the search.
const HINDSIGHT: f32 = 0.5;

pub fn run(games: u64, nodes: u64, first_seed: u64, context: &mut Context) -> Outcome {
    let (mut samples, progress) = (Samples::default(), context.progress(games));
    let mut computer = None;
    for seed in first_seed..first_seed + games {
        let game = match seed % 2 {
            0 => opening(&classic()?, 8, seed)?,
            _ => opening(&random_armies(seed), 2, seed)?,
        };
        let computer = computer.get_or_insert_with(|| Computer::new(game.catalogue()));
        play(&game, computer, Limits::nodes(nodes), &mut samples)?;
        progress.inc(1);
    }
    drop(progress);
    context.say(samples.fit())
}

fn play(game: &Game, computer: &mut Computer, limits: Limits, samples: &mut Samples) -> Outcome {
    let (mut now, mut calm) = (game.analysis(), Vec::new());
    for _ in 0..MAX_PLIES {
        let position = now.position();
        let Some(best_line) = computer.think(&position, limits, &NEVER) else {
            break;
        };
        let next = now.after(best_line.best)?;
        // The evaluation is asked only about positions in which no kill is pending.
        let is_quiet =
            matches!(best_line.best, Move::Act { to, .. } if position.piece(to).is_none());
        if is_quiet && best_line.score.plies_to_end().is_none() {
            calm.push((now, best_line.score.share()));
        }
        now = next;
    }
    let winner = now.outcome().and_then(|outcome| outcome.winner);
    let result = |side: Side| winner.map_or(0.5, |winner| f32::from(winner == side));
    samples.add_game(calm.iter().map(|(position, share)| {
        (
            position,
            HINDSIGHT * result(position.to_move()) + (1.0 - HINDSIGHT) * share,
        )
    }));
    Ok(())
}
