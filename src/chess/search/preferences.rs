//! What a level of the computer adds to each move's score before it chooses: noise, which makes it
//! fallible, and a dislike of aimless moves, which a search of a few plies cannot tell from a plan.

use super::Weakness;
use super::evaluation::Survey;
use super::ordering::Candidate;
use super::style::FULL_APPEAL;
use crate::chess::board::{Board, Flat, Tag};
use crate::chess::{Action, ActionKind, Choice, Move, Square, Squares};
use crate::dice::Dice;

/// How many of its own moves it remembers.
const REMEMBERED_MOVES: usize = 6;
/// The aimlessness of a move that takes a unit back to where it has just been.
const MAX_AIMLESSNESS: i32 = 4;
/// What such a move costs on top of all the noise, so that no luck makes it the favourite.
const AIMLESS_COST: i32 = 30;
/// What a move in its style is worth, on top of half the noise.
const STYLE_WORTH: i32 = 80;
/// With more units than this on the board, a King belongs at home.
const CROWD: usize = 16;

pub struct Preferences<'a> {
    board: &'a Flat,
    /// Where the enemy can strike.
    struck: Squares,
    weakness: Weakness,
    moves_so_far: &'a [Move],
}

impl<'a> Preferences<'a> {
    pub fn new(
        board: &'a Flat,
        survey: &Survey,
        weakness: Weakness,
        moves_so_far: &'a [Move],
    ) -> Self {
        Self {
            board,
            struck: survey.camp(board.to_move().other()).strikes.any,
            weakness,
            moves_so_far,
        }
    }

    pub fn favour(&self, candidate: &Candidate) -> i32 {
        let (noise, Choice { from, to, .. }) = (self.weakness.noise, candidate.choice);
        if noise == 0 {
            return 0;
        }
        // Were each move drawn for alone, the unit with the most moves would win most draws.
        let (unit, target) = (from.index() as u64, 1 + to.index() as u64);
        let luck = self.draw(unit, noise) + self.draw(unit + 64 * target, noise / 2);
        let style = self.weakness.style;
        let appeal = style.map_or(0, |style| style.appeal(self.board, candidate.choice));
        luck + (noise / 2 + STYLE_WORTH) * appeal / FULL_APPEAL
            - (noise + noise / 2 + AIMLESS_COST) * self.aimlessness(candidate) / MAX_AIMLESSNESS
    }

    /// From 0 to `max`, and always the same for one seed, position and `subject`.
    fn draw(&self, subject: u64, max: i32) -> i32 {
        let position = Dice::new(self.weakness.seed ^ self.board.hash()).bits();
        (Dice::new(position ^ subject).bits() % (max as u64 + 1)) as i32
    }

    /// From 0 to `MAX_AIMLESSNESS`. A kill or a spell has an aim, and so has a minion's advance.
    fn aimlessness(&self, candidate: &Candidate) -> i32 {
        let Choice { from, to, action } = candidate.choice;
        let side = self.board.to_move();
        let is = |tag| self.board.tagged(tag).contains(from);
        let (old_rank, new_rank) = (from.rank_of(side), to.rank_of(side));
        let is_step = matches!(action.kind(), ActionKind::Move | ActionKind::Melee)
            && action != Action::Castle
            && !self.board.side(side.other()).contains(to);
        if !is_step || !candidate.is_quiet() || is(Tag::Minion) && new_rank > old_rank {
            return 0;
        }
        let trail = self.trail(from);
        let goes_back = trail.contains(&to);
        if self.struck.contains(from) {
            return goes_back.into();
        }
        if goes_back {
            return MAX_AIMLESSNESS;
        }
        let king_wanders = is(Tag::King) && self.board.occupied().len() > CROWD;
        let sum = trail.len() as i32 + i32::from(new_rank < old_rank) + 2 * i32::from(king_wanders);
        sum.min(MAX_AIMLESSNESS - 1)
    }

    /// The squares that the unit on `at` has left in its side's latest moves.
    fn trail(&self, mut at: Square) -> Vec<Square> {
        let own_moves = self.moves_so_far.iter().rev().skip(1).step_by(2);
        let mut trail = Vec::new();
        for &played in own_moves.take(REMEMBERED_MOVES) {
            if let Move::Act { from, to } = played
                && to == at
            {
                trail.push(from);
                at = from;
            }
        }
        trail
    }
}
