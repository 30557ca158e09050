//! The computer as opponent and as adviser: its moves, hints and the evaluation bar.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::PlayScreen;
use crate::chess::{BestLine, Computer, Limits, Move, Position, Score, Side, Strength, Style};
use crate::client::chess::background_search::Question;
use crate::client::chess::stage::Advice;
use crate::client::prelude::*;

const ADVICE_TIME: Duration = Duration::from_millis(500);
const DRAW_NODES: u64 = 50_000;
/// The computer takes a draw when it thinks that it is this far behind.
const DRAW_MARGIN: Score = Score(-200);

/// Asks for the move that an opponent would play.
#[derive(Serialize, Deserialize)]
struct MoveWanted {
    /// Those that led to the position.
    moves: Vec<Move>,
    strength: Strength,
    style: Option<Style>,
    seed: u64,
    time_left: Option<Duration>,
}

impl Question for MoveWanted {
    type Answer = BestLine;

    fn answer(
        self,
        computer: &mut Computer,
        position: &Position,
        stop: &AtomicBool,
    ) -> Option<BestLine> {
        computer.set_style(self.style);
        computer.choose(
            position,
            &self.moves,
            self.strength,
            self.seed,
            self.time_left,
            stop,
        )
    }
}

impl PlayScreen {
    /// The computer's move, when it is its turn and it has found one.
    pub(super) fn computers_move(&mut self, context: &egui::Context) -> Option<Move> {
        let (game, options) = (&self.contest.game, &self.contest.options);
        let mover = self
            .contest
            .mover()
            .filter(|_| !self.stage.playback.has_news(game))
            .filter(|_| !self.contest.is_waiting && self.draw_offer.is_none());
        let Some((side, strength)) = mover.and_then(|side| Some((side, options.computers[side]?)))
        else {
            self.opponent.interrupt();
            return None;
        };
        let wanted = MoveWanted {
            moves: game.moves().collect(),
            strength,
            style: self.rival.as_ref().map(|rival| rival.place.opponent.style),
            seed: options.seed,
            time_left: self.contest.clock.as_ref().map(|clock| clock.left(side)),
        };
        let best_line = self.opponent.ask(context, game, game.position(), wanted);
        Some(best_line?.best)
    }

    /// The computer looks at the position afresh, so its answer does not hang on its last move.
    pub(super) fn answer_draw_offer(&mut self, shell: &mut Shell) {
        let (game, options) = (&self.contest.game, &self.contest.options);
        let Some((background_search, person)) = self.draw_offer.as_mut().zip(options.lone_person())
        else {
            return;
        };
        let position = game.position();
        let best_line =
            background_search.ask(&shell.context(), game, position, Limits::nodes(DRAW_NODES));
        let Some(best_line) = best_line else { return };
        let score = best_line
            .score
            .for_white(position.to_move())
            .for_white(person.other());
        self.draw_offer = None;
        if score <= DRAW_MARGIN {
            self.contest.game.agree_draw();
            self.note_change(shell);
        } else {
            shell.say("The computer declines: it does not think that it is clearly behind.");
        }
    }

    /// The hint that was asked for, and the evaluation if it is on show.
    pub(super) fn advice(&mut self, context: &egui::Context) -> (Option<Advice>, Option<Score>) {
        let (game, turn) = (&self.contest.game, self.stage.playback.turn());
        let position = &game.turns()[turn].after;
        self.hinted = self.hinted.take().filter(|hinted| hinted == position);
        let ended = position
            .outcome
            .map(|outcome| Score::of_outcome(outcome, Side::White, 0));
        let known = ended.filter(|_| self.shows_evaluation);
        let wants_score = self.shows_evaluation && known.is_none() && self.aids().hints;
        if !(wants_score || self.hinted.is_some()) {
            self.adviser.interrupt();
            return (None, known);
        }
        let limits = Limits::time(ADVICE_TIME);
        let best_line = self.adviser.ask(context, game, position, limits);
        let hint = best_line
            .filter(|_| self.hinted.is_some())
            .map(|best_line| Advice::Best(best_line.best));
        // The bar holds the last score until the next is in.
        let latest = self
            .adviser
            .latest()
            .map_or(Score(0), |(position, best_line)| {
                best_line.score.for_white(position.to_move())
            });
        (hint, known.or(wants_score.then_some(latest)))
    }
}
