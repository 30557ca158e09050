//! A guess at how good a position is: a weighted sum of terms that make sense for any unit.

mod doubt;
mod formation;
mod king;
mod morale;
mod passers;
mod posts;
mod power;
mod profile;
mod role;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
mod tuning;
mod units;
mod weights;

pub use power::MapSummary;
pub use profile::{KIND_SLOTS, Profile, ProfileCache};
pub use role::Role;
pub use tuning::Samples;

use super::score::DECIDED;
use crate::chess::board::{Board, Flat, Tag};
use crate::chess::rules::Judge;
use crate::chess::{Side, Square, Squares};
use terms::Term;
use weights::{FULL_BOARD, Sum, Tally};

/// Where a side's units could do away with an enemy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strikes {
    pub any: Squares,
    pub twice: Squares,
    pub by_minion: Squares,
    /// By a minion or a cheap champion.
    pub by_light: Squares,
    /// By a unit that stays where it is.
    pub by_shot: Squares,
}

/// What has been seen of one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camp {
    pub strikes: Strikes,
    /// Where it could do something else to an enemy.
    pub hexes: Squares,
    pub minions: Squares,
    footmen: Squares,
    passers: Squares,
    /// Where its minions could promote, and the most that one of them would gain.
    crownings: Squares,
    prospect: i32,
    pub champions: Squares,
    /// Those of them that keep out of the way of cheap ones.
    pub costly: Squares,
    /// The cost of all the champions, and their power to strike.
    pub force: i32,
    might: i32,
    /// A bit for each of their roles.
    roles: u16,
    /// The squares of each colour that one of them keeps to.
    colours: Squares,
    pub king: Option<Square>,
    /// The squares that see the King.
    pub sight: Squares,
    /// The squares beside and before him.
    pub court: Squares,
    /// The enemies that strike those.
    besiegers: Squares,
    /// The enemies that could move to where they strike him.
    pub checkers: Squares,
    /// Its units that alone screen him from an enemy, and the squares up to and on those enemies.
    pub pinned: Squares,
    pub pin_lines: Squares,
    /// The same for enemies that screen him, and so check him by stepping aside.
    pub masks: Squares,
    pub mask_lines: Squares,
    /// Whether the enemy has a move that strikes him and is safe.
    pub can_be_checked: bool,
    /// Whether he then has at most one square to flee to.
    pub is_cornered: bool,
    /// Whether he is gone, or as good as gone.
    is_kingless: bool,
    /// Morale that is as good as lost.
    written_off: i32,
}

impl Camp {
    /// Whether it has a champion with a role.
    #[inline(always)]
    fn has(&self, role: Role) -> bool {
        self.roles >> role as u16 & 1 == 1
    }

    /// Its units that would bare their King by going to a square.
    #[inline]
    pub fn kept_from(&self, to: Square) -> Squares {
        self.pinned & Squares::all_if(!self.pin_lines.contains(to))
    }
}

/// The squares that one unit strikes, and those that it has to choose from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aim {
    pub open: Squares,
    /// With those that it would strike if its lines were clear.
    pub all: Squares,
    /// Where it can go, and the enemies that it can kill or hex.
    pub options: Squares,
    /// Those from which it would strike the enemy's King, if it is one of his `checkers`.
    checks: Squares,
}

/// What the evaluation saw, which the search also uses to order and prune moves.
#[derive(Clone, Debug)]
pub struct Survey {
    /// From 0 to `FULL_BOARD`.
    pub fullness: i32,
    camps: [Camp; 2],
    /// By square. That of an empty square is stale.
    pub aims: [Aim; 64],
    roles: [Role; 64],
}

impl Survey {
    pub fn empty() -> Self {
        Self {
            fullness: 0,
            camps: Default::default(),
            aims: [Aim::default(); 64],
            roles: [Role::Token; 64],
        }
    }

    #[inline(always)]
    pub fn camp(&self, side: Side) -> &Camp {
        &self.camps[side as usize]
    }

    #[inline(always)]
    fn camp_mut(&mut self, side: Side) -> &mut Camp {
        &mut self.camps[side as usize]
    }

    #[inline(always)]
    fn role_on(&self, at: Square) -> Role {
        self.roles[at.index()]
    }

    /// Surveys a board, and returns its score for the side to move.
    #[inline]
    pub fn evaluate(&mut self, judge: Judge<Flat>, profiles: &ProfileCache) -> i32 {
        let lead = self.lead(judge, profiles);
        let doubt = Sum::of(|sum| self.list_doubts(judge.board, lead, sum));
        doubt::discounted(lead, doubt.score(self.fullness)).clamp(-DECIDED / 2, DECIDED / 2)
    }

    /// The same, before any doubt that the lead can be turned into a win.
    pub fn lead(&mut self, judge: Judge<Flat>, profiles: &ProfileCache) -> i32 {
        let sum = Evaluator::run(judge, profiles, self, Sum::new());
        sum.total.score(self.fullness).clamp(-DECIDED, DECIDED)
    }
}

struct Evaluator<'a, T> {
    judge: Judge<'a, Flat>,
    profiles: &'a ProfileCache,
    survey: &'a mut Survey,
    tally: T,
}

#[inline(always)]
fn count(squares: Squares) -> i32 {
    squares.len() as i32
}

#[inline(always)]
fn range(from: Square, to: Square) -> i32 {
    static RANGES: [[u8; 64]; 64] = {
        let (mut ranges, mut pair) = ([[0; 64]; 64], 0);
        while pair < 64 * 64 {
            let (from, to) = (Square::from_index(pair / 64), Square::from_index(pair));
            let (files, ranks) = (
                from.file().abs_diff(to.file()),
                from.rank().abs_diff(to.rank()),
            );
            ranges[from.index()][to.index()] = if files > ranks { files } else { ranks };
            pair += 1;
        }
        ranges
    };
    RANGES[to.index()][from.index()].into()
}

impl<'a, T: Tally> Evaluator<'a, T> {
    #[inline(always)]
    fn run(
        judge: Judge<'a, Flat>,
        profiles: &'a ProfileCache,
        survey: &'a mut Survey,
        tally: T,
    ) -> T {
        let board = judge.board;
        for side in Side::BOTH {
            let king = board.kings(side).first();
            let throne = king.map_or(Squares::NONE, Squares::only);
            *survey.camp_mut(side) = Camp {
                minions: board.tagged(Tag::Minion) & board.side(side),
                king,
                is_kingless: king.is_none(),
                sight: king.map_or(Squares::NONE, |at| {
                    Squares::ALL.in_sight_of(at, judge.blockers())
                }),
                court: (throne | throne.advanced(side)).widened(1),
                ..Camp::default()
            };
        }
        let mut this = Self {
            judge,
            profiles,
            survey,
            tally,
        };
        // Minions go first, because the squares that they strike are no use to enemy champions.
        this.for_both(Self::minions);
        let formations = &profiles.formations;
        formations.count(&this.survey.camps, board.to_move(), &mut this.tally);
        this.for_both(Self::officers);
        let [white, black] = &this.survey.camps;
        this.survey.fullness = (white.force + black.force).min(FULL_BOARD);
        this.for_both(|this, side| {
            this.posts(side);
            this.passers(side);
            this.threats(side);
            this.pending(side);
            this.king(side);
        });
        this.morale();
        this.tally.add(Term::Tempo, 0, 1);
        this.tally
    }

    /// Counts something for the mover, and then against it for the other side.
    #[inline(always)]
    fn for_both(&mut self, mut count: impl FnMut(&mut Self, Side)) {
        let mover = self.judge.board.to_move();
        for side in [mover, mover.other()] {
            count(self, side);
            self.tally.switch_sides();
        }
    }
}
