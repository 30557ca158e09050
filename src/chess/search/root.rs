//! The top of the search: ever deeper iterations over the moves that can really be played.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::alpha_beta::Window;
use super::ordering::{Candidate, MoveClass, take_best};
use super::preferences::Preferences;
use super::score::{DECIDED, WIN};
use super::transpositions::Key;
use super::worker::{Halt, Worker};
use super::{BestLine, MAX_DEPTH, Score};
use crate::chess::rules::Judge;
use crate::chess::{Choice, Move, Squares};

struct RootMove {
    /// `None` for a forced pass.
    candidate: Option<Candidate>,
    /// What the computer's preferences add to its score.
    favour: i32,
    /// With its favour, as of the last time that it was the best.
    score: i32,
    /// Whether the opponent has a reply that wins on the spot, once that has been looked into.
    loses_at_once: Option<bool>,
    /// The nodes that it has taken. A move that is hard to refute is likely to be good.
    effort: u64,
}

impl RootMove {
    fn choice(&self) -> Option<Choice> {
        self.candidate.map(|candidate| candidate.choice)
    }

    /// Whether a search so deep leaves no doubt of how the game ends.
    fn is_proved(&self, depth: u8) -> bool {
        let plies = Score(self.score).plies_to_end();
        plies.is_some_and(|plies| 2 * plies.abs() + 2 <= depth.into())
    }
}

/// No noise makes a forced end sooner or later.
fn favoured(score: i32, favour: i32) -> i32 {
    if score.abs() >= DECIDED {
        score
    } else {
        (score + favour).clamp(1 - DECIDED, DECIDED - 1)
    }
}

impl Worker<'_> {
    /// Searches one ply deeper at a time, `stride` at first, until it reaches a limit.
    pub(super) fn deepen(&mut self, stride: u8) -> BestLine {
        let mut moves = self.list_root();
        for depth in stride.min(self.last_depth())..=self.last_depth() {
            if self.aspire(&mut moves, depth.into()).is_err() {
                break;
            }
            (self.completed_depth, self.has_answer) = (depth, true);
            let is_forced = moves.len() == 1 && depth >= 4;
            if self.control.limits.depth.is_none() && (moves[0].is_proved(depth) || is_forced) {
                break;
            }
        }
        self.count_nodes();
        self.best_line(&moves[0])
    }

    /// The same for the best `count` moves: each is the best of those that the others leave.
    pub(super) fn deepen_lines(&mut self, count: usize, mut report: impl FnMut(Vec<BestLine>)) {
        let mut moves = self.list_root();
        let count = count.min(moves.len());
        for depth in 1..=self.last_depth() {
            for place in 0..count {
                if self.aspire(&mut moves[place..], depth.into()).is_err() {
                    return;
                }
            }
            (self.completed_depth, self.has_answer) = (depth, true);
            let best = &mut moves[..count];
            best.sort_by_key(|it| -it.score);
            self.count_nodes();
            report(best.iter().map(|it| self.best_line(it)).collect());
            if best.iter().all(|it| it.is_proved(depth)) {
                return;
            }
        }
    }

    pub(super) fn last_depth(&self) -> u8 {
        let depth = self.control.limits.depth;
        depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    fn best_line(&self, first: &RootMove) -> BestLine {
        BestLine {
            best: first.choice().map_or(Move::Pass, Move::from),
            score: Score(favoured(first.score, -first.favour)),
            depth: self.completed_depth,
            nodes: self.control.nodes.load(Relaxed),
            line: self.expected_line(first.choice(), self.completed_depth),
        }
    }

    /// Never empty, and in the order in which they are tried.
    fn list_root(&mut self) -> Vec<RootMove> {
        let score = self.look(0);
        let (sorter, candidates) = self.sorter(0);
        sorter.list_all(candidates);
        let mut candidates: Vec<_> =
            std::iter::from_fn(|| take_best(candidates, MoveClass::Reckless))
                .map(Some)
                .collect();
        if candidates.is_empty() {
            candidates.push(None);
        }
        let (frame, control) = (&self.memory.frames[0], self.control);
        let preferences = Preferences::new(
            &frame.board,
            &frame.survey,
            control.weakness,
            control.moves_so_far,
        );
        let moves = candidates.into_iter().map(|candidate| {
            let favour = candidate.map_or(0, |candidate| preferences.favour(&candidate));
            RootMove {
                candidate,
                favour,
                score: favoured(score, favour),
                loses_at_once: None,
                effort: 0,
            }
        });
        moves.collect()
    }

    /// One iteration, in a narrow window round the latest score that widens until the score is in it.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) -> Result<(), Halt> {
        self.iteration = depth;
        if depth > 3 {
            moves[1..].sort_by_key(|it| Reverse(it.effort));
        }
        let mut margin = if depth < 4 { 2 * WIN } else { 36 };
        let around = |score: i32, margin: i32| (score + margin).clamp(-WIN, WIN);
        let mut window = Window {
            alpha: around(moves[0].score, -margin),
            beta: around(moves[0].score, margin),
            depth,
            expects_cut: false,
        };
        loop {
            let score = self.search_root(moves, window)?;
            margin += margin * 2 / 3;
            if score <= window.alpha {
                (window.alpha, window.depth) = (around(score, -margin), depth);
            } else if score >= window.beta {
                window.beta = around(score, margin);
                // How much better the move is matters less than getting on to the next depth.
                if score < DECIDED && self.control.limits.depth.is_none() {
                    window.depth = (window.depth - 1).max(depth - 2);
                }
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window) -> Result<i32, Halt> {
        let mut best_score = -WIN;
        for tried in 0..moves.len() {
            let before = self.visited;
            let score = self.search_root_move(&mut moves[tried], window, tried)?;
            moves[tried].effort += self.visited - before;
            best_score = best_score.max(score);
            if score > window.alpha {
                moves[..=tried].rotate_right(1);
                (moves[0].score, window.alpha) = (score, score);
                self.has_answer |= score > -DECIDED;
            }
            if score >= window.beta {
                break;
            }
        }
        Ok(best_score)
    }

    fn search_root_move(
        &mut self,
        root_move: &mut RootMove,
        window: Window,
        tried: usize,
    ) -> Result<i32, Halt> {
        let favour = root_move.favour;
        let fair = Window {
            alpha: favoured(window.alpha, -favour),
            beta: favoured(window.beta, -favour),
            ..window
        };
        self.make(0, root_move.choice())?;
        let score = match &root_move.candidate {
            Some(candidate) if tried > 0 => {
                let reduction = (self.reduction(0, fair, candidate, tried) - 1).max(0);
                self.search_later(0, fair, reduction, fair.alpha)?
            }
            _ => -self.search(1, fair.reply(1))?,
        };
        // Pruning could overlook a quiet move that ends the game, so a new favourite is checked in full.
        if score > fair.alpha && !self.control.weakness.careless {
            let known = root_move
                .loses_at_once
                .map_or_else(|| self.has_winning_reply(), Ok)?;
            if *root_move.loses_at_once.insert(known) {
                return Ok(2 - WIN);
            }
        }
        Ok(favoured(score, favour))
    }

    /// Whether the opponent can win at once after the root move that has been made.
    fn has_winning_reply(&mut self) -> Result<bool, Halt> {
        if self.ending(1).is_some() {
            return Ok(false);
        }
        let mut replies = Vec::new();
        self.judge(1)
            .each_choice(Squares::ALL, |choice| replies.push(Some(choice)));
        if replies.is_empty() {
            replies.push(None);
        }
        for reply in replies {
            self.make(1, reply)?;
            if self.ending(2).is_some_and(|score| score < 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The best move, and then the moves that the table has for what follows.
    fn expected_line(&self, first: Option<Choice>, depth: u8) -> Vec<Move> {
        let mut board = self.judge(0).board.clone();
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(choice) = next.filter(|_| line.len() < depth.max(1).into()) {
            line.push(choice.map_or(Move::Pass, Move::from));
            board.advance(self.rules, choice);
            let judge = Judge {
                rules: self.rules,
                board: &board,
            };
            next = self
                .table
                .probe(Key::of(&board), 0)
                .best
                .and_then(|mv| judge.check(mv).ok());
        }
        line
    }
}
