//! The top of the search: ever deeper iterations over the moves that can really be played.

use super::alpha_beta::Probe;
use super::ordering::{Candidate, take_best};
use super::score::{DECIDED, WIN};
use super::table::Key;
use super::worker::{Halt, Worker};
use super::{MAX_DEPTH, Score, Verdict};
use crate::chess::rules::Judge;
use crate::chess::{Choice, Move, Squares};
use crate::dice::Dice;

struct RootMove {
    /// `None` for a forced pass.
    candidate: Option<Candidate>,
    /// What the computer's temper adds to its score.
    favour: i32,
    /// Whether the opponent has a reply that wins on the spot, once that has been looked into.
    loses_at_once: Option<bool>,
}

impl RootMove {
    fn choice(&self) -> Option<Choice> {
        self.candidate.map(|candidate| candidate.choice)
    }
}

/// The moves, best first, and the best one's score with its favour.
struct Root {
    moves: Vec<RootMove>,
    score: i32,
}

/// No whim makes a forced end sooner or later.
fn favoured(score: i32, favour: i32) -> i32 {
    if score.abs() >= DECIDED {
        score
    } else {
        (score + favour).clamp(1 - DECIDED, DECIDED - 1)
    }
}

impl Worker<'_> {
    /// Searches one ply deeper at a time, `stride` at first, until it reaches a limit.
    pub(super) fn deepen(&mut self, stride: u8) -> Verdict {
        let mut root = self.list_root();
        let last = self
            .control
            .limits
            .depth
            .unwrap_or(MAX_DEPTH)
            .clamp(1, MAX_DEPTH);
        let mut completed = 0;
        for depth in stride.min(last)..=last {
            if self.aspire(&mut root, depth.into()).is_err() {
                break;
            }
            (completed, self.has_answer) = (depth, true);
            let is_proved = Score(root.score)
                .plies_to_end()
                .is_some_and(|plies| 2 * plies.abs() + 2 <= depth.into());
            let is_forced = root.moves.len() == 1 && depth >= 4;
            if self.control.limits.depth.is_none() && (is_proved || is_forced) {
                break;
            }
        }
        self.count_nodes();
        let best = &root.moves[0];
        Verdict {
            best: best.choice().map_or(Move::Pass, Move::from),
            score: Score(favoured(root.score, -best.favour)),
            depth: completed,
            nodes: 0,
            line: self.expected_line(best.choice(), completed),
        }
    }

    fn list_root(&mut self) -> Root {
        let score = self.look(0);
        let temper = self.control.temper;
        let mut dice = Dice::new(temper.seed ^ self.judge(0).board.hash());
        let (mut sorter, candidates) = self.sorter(0);
        sorter.list_all(candidates);
        let mut candidates: Vec<_> = std::iter::from_fn(|| take_best(candidates))
            .map(Some)
            .collect();
        if candidates.is_empty() {
            candidates.push(None);
        }
        let moves = candidates.into_iter().map(|candidate| RootMove {
            candidate,
            favour: (dice.bits() % (temper.whim as u64 + 1)) as i32,
            loses_at_once: None,
        });
        Root {
            moves: moves.collect(),
            score,
        }
    }

    /// One iteration, in a narrow window round the latest score that widens until the score is in it.
    fn aspire(&mut self, root: &mut Root, depth: i32) -> Result<(), Halt> {
        let mut margin = if depth < 4 { 2 * WIN } else { 35 };
        let around = |score: i32, margin: i32| (score + margin).clamp(-WIN, WIN);
        let mut probe = Probe {
            alpha: around(root.score, -margin),
            beta: around(root.score, margin),
            depth,
        };
        loop {
            let score = self.search_root(root, probe)?;
            margin *= 3;
            if score <= probe.alpha {
                probe.alpha = around(score, -margin);
            } else if score >= probe.beta {
                probe.beta = around(score, margin);
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, root: &mut Root, mut probe: Probe) -> Result<i32, Halt> {
        let mut best_score = -WIN;
        for tried in 0..root.moves.len() {
            let score = self.search_root_move(&mut root.moves[tried], probe, tried)?;
            best_score = best_score.max(score);
            if score > probe.alpha {
                root.moves[..=tried].rotate_right(1);
                (root.score, probe.alpha) = (score, score);
                self.has_answer |= score > -DECIDED;
            }
            if score >= probe.beta {
                break;
            }
        }
        Ok(best_score)
    }

    fn search_root_move(
        &mut self,
        root_move: &mut RootMove,
        probe: Probe,
        tried: usize,
    ) -> Result<i32, Halt> {
        let favour = root_move.favour;
        let fair = Probe {
            alpha: favoured(probe.alpha, -favour),
            beta: favoured(probe.beta, -favour),
            ..probe
        };
        self.make(0, root_move.choice())?;
        let score = match &root_move.candidate {
            Some(candidate) if tried > 0 => {
                let reduction = (self.reduction(0, fair, candidate, tried) - 1).max(0);
                self.search_later(0, fair, reduction)?
            }
            _ => -self.search(1, fair.reply(1))?,
        };
        // Pruning could overlook a quiet move that ends the game, so a new favourite is checked in full.
        if score > fair.alpha && !self.control.temper.careless {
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
