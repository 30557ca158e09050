//! The order in which moves are tried. The sooner the best comes, the less is searched.

use super::evaluation::Survey;
use super::profile::ProfileCache;
use crate::chess::board::{Board, Flat, Tag};
use crate::chess::rules::Judge;
use crate::chess::{Action, Choice, Side, Squares};

/// About what a promotion gains.
const PROMOTION: i32 = 450;

/// The sorts of move, from last tried to first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveClass {
    /// It gives the King away.
    Reckless,
    /// A kill that costs more than it gains.
    Costly,
    /// A quiet move onto a square where the unit is lost.
    Exposed,
    Quiet,
    /// A quiet move that has refuted others.
    Refutation,
    /// A sound kill, or a promotion.
    Gain,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub choice: Choice,
    pub class: MoveClass,
    /// The worth that it wins at once.
    pub gain: i16,
    priority: i32,
}

impl Candidate {
    pub fn is_quiet(&self) -> bool {
        self.gain == 0
    }
}

/// Takes the most promising of the moves that are left.
#[inline]
pub fn take_best(candidates: &mut Vec<Candidate>) -> Option<Candidate> {
    let (mut best, mut highest) = (0, candidates.first()?.priority);
    for (place, candidate) in candidates.iter().enumerate() {
        if candidate.priority > highest {
            (best, highest) = (place, candidate.priority);
        }
    }
    Some(candidates.swap_remove(best))
}

/// How often each quiet move has proved good.
pub struct History {
    merit: Box<[[[i16; 64]; 64]; 2]>,
    /// By the square chosen one ply before, and two, and then by the square chosen now.
    follow_ups: Box<[[[[i16; 64]; 64]; 2]; 2]>,
}

/// The latest two moves, newest first.
pub type LatestMoves = [Option<Choice>; 2];

impl History {
    const MAX_MERIT: i32 = 8192;

    pub fn new() -> Self {
        Self {
            merit: Box::new([[[0; 64]; 64]; 2]),
            follow_ups: Box::new([[[[0; 64]; 64]; 2]; 2]),
        }
    }

    #[inline]
    pub fn of(&self, side: Side, latest: LatestMoves, Choice { from, to, .. }: Choice) -> i32 {
        let follow_ups = latest.iter().zip(&self.follow_ups[side as usize]);
        let follow_ups =
            follow_ups.filter_map(|(&earlier, table)| Some(table[earlier?.to.index()][to.index()]));
        i32::from(self.merit[side as usize][from.index()][to.index()])
            + follow_ups.map(i32::from).sum::<i32>() / 2
    }

    /// The nearer an entry is to its limit, the less a reward moves it.
    pub fn reward(
        &mut self,
        side: Side,
        latest: LatestMoves,
        Choice { from, to, .. }: Choice,
        amount: i32,
    ) {
        let nudge = |entry: &mut i16| {
            *entry += (amount - i32::from(*entry) * amount.abs() / Self::MAX_MERIT) as i16
        };
        nudge(&mut self.merit[side as usize][from.index()][to.index()]);
        for (earlier, table) in latest.into_iter().zip(&mut self.follow_ups[side as usize]) {
            if let Some(earlier) = earlier {
                nudge(&mut table[earlier.to.index()][to.index()]);
            }
        }
    }
}

/// Lists and rates the moves of one position.
pub struct Sorter<'a> {
    pub judge: Judge<'a, Flat>,
    pub profiles: &'a mut ProfileCache,
    pub history: &'a History,
    pub survey: &'a Survey,
    pub latest: LatestMoves,
    pub refutations: [Option<Choice>; 2],
    /// Whether the mover's King can be struck.
    pub in_danger: bool,
}

impl Sorter<'_> {
    pub fn list_all(&mut self, candidates: &mut Vec<Candidate>) {
        candidates.clear();
        let judge = self.judge;
        judge.each_choice(Squares::ALL, |choice| candidates.push(self.rate(choice)));
    }

    /// Only the sound kills and promotions.
    pub fn list_gains(&mut self, candidates: &mut Vec<Candidate>) {
        candidates.clear();
        let judge @ Judge { board, .. } = self.judge;
        let side = board.to_move();
        let (enemies, last_rank) = (board.side(side.other()), Squares::last_rank_of(side));
        for from in board.side(side) {
            let promotes = board.tagged(Tag::Promotes).contains(from);
            let within = enemies | last_rank & Squares::all_if(promotes);
            judge.each_action(&board.unit(from), within, |action, squares| {
                let rated = squares.map(|to| self.rate(Choice { from, to, action }));
                candidates.extend(rated.filter(|candidate| candidate.class == MoveClass::Gain));
            });
        }
    }

    #[inline(always)]
    pub fn rate(&mut self, choice @ Choice { from, to, action }: Choice) -> Candidate {
        let board = self.judge.board;
        let side = board.to_move();
        let is_enemy = board.side(side.other()).contains(to);
        let is_king = board.tagged(Tag::King).contains(from);
        let purpose = self.profiles.use_of(action);
        let strides = purpose.strides && board.is_empty(to);
        let takes_minion = matches!(
            action,
            Action::JumpAttackMinion | Action::CharmMinion | Action::Necromancy
        );
        let promotes = board.tagged(Tag::Promotes).contains(from) && to.rank_of(side) == 7;

        let (class, gain, merit) = if is_enemy && (purpose.strikes || takes_minion) {
            self.rate_kill(choice)
        } else if strides && promotes {
            (MoveClass::Gain, PROMOTION, 0)
        } else if strides && self.is_reckless(choice, is_king) {
            (MoveClass::Reckless, 0, 0)
        } else if self.refutations.contains(&Some(choice)) {
            (
                MoveClass::Refutation,
                0,
                i32::from(self.refutations[0] == Some(choice)),
            )
        } else {
            let class = if strides && self.is_exposed(choice) {
                MoveClass::Exposed
            } else {
                MoveClass::Quiet
            };
            let bonus = if is_enemy && purpose.hexes { 4000 } else { 0 };
            (class, 0, self.history.of(side, self.latest, choice) + bonus)
        };
        Candidate {
            choice,
            class,
            gain: gain as i16,
            priority: ((class as i32) << 20) + merit,
        }
    }

    fn rate_kill(&mut self, Choice { from, to, action }: Choice) -> (MoveClass, i32, i32) {
        let Judge { rules, board } = self.judge;
        let (victim, own, enemy) = (board.unit(to), self.survey.own, self.survey.enemy);
        let gain = self.profiles.worth(&victim, rules).max(1);
        let stake = self.profiles.worth(&board.unit(from), rules);
        let is_king = board.tagged(Tag::King).contains(from);
        // With more attackers than defenders, the defender falls in turn.
        let outnumbers =
            own.twice.contains(to) && !(enemy.twice | enemy.by_minion).contains(to) && !is_king;
        let is_avenged =
            enemy.any.contains(to) && !outnumbers || self.profiles.of(&victim, rules).avenges;
        let is_costly = action.is_melee() && is_avenged && stake > gain + gain / 3 + 40;
        (
            if is_costly {
                MoveClass::Costly
            } else {
                MoveClass::Gain
            },
            gain,
            gain * 16 - stake,
        )
    }

    /// Whether a quiet move puts the King under a strike, or does nothing about one.
    #[inline]
    fn is_reckless(&self, Choice { to, .. }: Choice, is_king: bool) -> bool {
        let (board, struck) = (self.judge.board, self.survey.enemy.any.contains(to));
        if is_king || !self.in_danger {
            return is_king && struck;
        }
        let is_seen = |king| {
            !Squares::only(to)
                .in_sight_of(king, board.occupied())
                .is_empty()
        };
        !(struck && board.kings(board.to_move()).any(is_seen))
    }

    #[inline]
    fn is_exposed(&self, Choice { from, to, .. }: Choice) -> bool {
        let Survey { own, enemy, .. } = self.survey;
        if self.judge.board.tagged(Tag::Minion).contains(from) {
            (enemy.any - own.any).contains(to)
        } else {
            (enemy.by_minion | (enemy.any - own.twice)).contains(to)
        }
    }
}
