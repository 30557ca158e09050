//! A guess at how good a position is: a weighted sum of terms that make sense for any unit.

use strum::EnumCount;

use super::profile::{Profile, ProfileCache};
use super::weights::{FULL_BOARD, Term, TermAmounts};
use crate::chess::board::{Board, Calendar, Flat, Marks, Morale, Tag, Unit};
use crate::chess::rules::{DECAY_AFTER, Judge, KING_DRAIN};
use crate::chess::{Class, MarkKind, Side, Square, Squares, Status};

/// Champions from this cost up avoid those below it.
const COSTLY: i32 = 12;

/// Where a side's units could do away with an enemy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strikes {
    pub any: Squares,
    pub twice: Squares,
    pub by_minion: Squares,
    /// By a minion or a cheap champion.
    pub by_light: Squares,
}

/// What the evaluation saw, which the search also uses to order and prune moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// For the side to move.
    pub score: i32,
    pub own: Strikes,
    pub enemy: Strikes,
    pub has_champion: bool,
}

/// One side, as far as it has been looked at.
#[derive(Default)]
struct SideSurvey {
    strikes: Strikes,
    minions: Squares,
    champions: Squares,
    costly: Squares,
    king: Option<Square>,
    /// The squares beside and before the King.
    court: Squares,
    /// The enemy's strikes on them.
    siege: i32,
    /// Morale that is as good as lost.
    written_off: i32,
}

struct Evaluator<'a> {
    judge: Judge<'a, Flat>,
    profiles: &'a mut ProfileCache,
    mover: Side,
    sides: [SideSurvey; 2],
    amounts: [[i32; Term::COUNT]; 2],
    fullness: i32,
}

pub fn survey(judge: Judge<Flat>, profiles: &mut ProfileCache) -> Survey {
    let evaluator = Evaluator::run(judge, profiles);
    let (own, enemy) = (
        evaluator.side(evaluator.mover),
        evaluator.side(evaluator.mover.other()),
    );
    Survey {
        score: evaluator.term_amounts().score(),
        own: own.strikes,
        enemy: enemy.strikes,
        has_champion: !own.champions.is_empty(),
    }
}

pub fn term_amounts(judge: Judge<Flat>, profiles: &mut ProfileCache) -> TermAmounts {
    Evaluator::run(judge, profiles).term_amounts()
}

/// From 0 in a corner to 6 in the centre.
fn centrality(at: Square) -> i32 {
    let inward = |line: u8| i32::from(line.min(7 - line));
    inward(at.file()) + inward(at.rank())
}

fn count(squares: Squares) -> i32 {
    squares.len() as i32
}

impl<'a> Evaluator<'a> {
    #[inline]
    fn run(judge: Judge<'a, Flat>, profiles: &'a mut ProfileCache) -> Self {
        let (board, mover) = (judge.board, judge.board.to_move());
        let amounts = [[0; Term::COUNT]; 2];
        let mut this = Self {
            judge,
            profiles,
            mover,
            sides: Default::default(),
            amounts,
            fullness: 0,
        };
        for side in Side::BOTH {
            let camp = &mut this.sides[side as usize];
            camp.minions = board.tagged(Tag::Minion) & board.side(side);
            camp.king = board.kings(side).first();
            let king = camp.king.map_or(Squares::NONE, Squares::only);
            camp.court = (king | king.advanced(side)).widened(1);
        }
        // Minions go first, because the squares that they strike are no use to enemy champions.
        for side in Side::BOTH {
            this.side(side)
                .minions
                .for_each(|at| this.minion(&board.unit(at)));
            this.ranks(side);
        }
        for side in Side::BOTH {
            (board.side(side) - this.side(side).minions)
                .for_each(|at| this.officer(&board.unit(at)));
        }
        this.pending();
        for side in Side::BOTH {
            this.threats(side);
            this.king(side);
            this.morale(side);
        }
        this.add(mover, Term::Tempo, 1);
        this
    }

    #[inline]
    fn term_amounts(&self) -> TermAmounts {
        let (own, other) = (
            &self.amounts[self.mover as usize],
            &self.amounts[self.mover.other() as usize],
        );
        TermAmounts {
            amounts: std::array::from_fn(|term| own[term] - other[term]),
            fullness: self.fullness.min(FULL_BOARD),
        }
    }

    fn side(&self, side: Side) -> &SideSurvey {
        &self.sides[side as usize]
    }

    #[inline(always)]
    fn add(&mut self, side: Side, term: Term, amount: i32) {
        self.amounts[side as usize][term as usize] += amount;
    }

    /// Counts what every unit has, and returns its profile, where it can go and where it strikes.
    #[inline(always)]
    fn unit(&mut self, unit: &Unit) -> (Profile, Squares, Squares) {
        let (Judge { rules, board }, side) = (self.judge, unit.side);
        let profile = *self.profiles.of(unit, rules);
        self.add(side, Term::of_class(profile.class), 1);
        self.add(side, Term::Cost, profile.cost);
        let (power, targets) = self.profiles.map_summary(unit, rules);
        for (term, amount) in power.terms() {
            self.amounts[side as usize][term as usize] += amount;
        }

        let enemies = board.side(side.other());
        let mut open = !targets.lined;
        if !targets.lined.is_empty() {
            open |= targets.lined.in_sight_of(unit.at, self.judge.blockers());
        }
        if unit.is_held() {
            open = Squares::NONE;
        }
        let (strides, mut strikes) = (targets.strides & open, targets.strikes & open);
        if !(targets.hexes & enemies).is_empty() {
            self.add(
                side,
                Term::HexTargets,
                count(targets.hexes & open & enemies),
            );
        }
        if profile.is_irregular {
            let on_enemies = self.profiles.legal_strikes(self.judge, unit, enemies);
            strikes = on_enemies | ((strikes & Squares::adjacent_to(unit.at)) - enemies);
        }

        let own = &mut self.sides[side as usize].strikes;
        own.twice |= own.any & strikes;
        own.any |= strikes;
        (
            profile,
            (strides - board.occupied()) | (strikes & enemies),
            strikes,
        )
    }

    #[inline(always)]
    fn minion(&mut self, unit: &Unit) {
        let (at, side) = (unit.at, unit.side);
        let (profile, options, strikes) = self.unit(unit);
        let own = &mut self.sides[side as usize].strikes;
        own.by_minion |= strikes;
        own.by_light |= strikes;
        self.add(side, Term::MinionMobility, (!options.is_empty()).into());
        self.add(side, Term::MinionCentre, centrality(at));

        let rank = i32::from(at.rank_of(side));
        let progress = rank * rank * profile.prospect;
        self.add(side, Term::Advance, progress);
        let ahead = Squares::ahead_of(at, side);
        if progress > 0 && ((ahead | ahead.beside()) & self.side(side.other()).minions).is_empty() {
            self.add(side, Term::Passed, progress);
            if (ahead & self.judge.board.occupied()).is_empty() {
                self.add(side, Term::FreePassed, progress);
            }
            let distance = |side| {
                self.side(side)
                    .king
                    .map_or(4, |king| i32::from((king - at).range()))
            };
            self.add(
                side,
                Term::PassedKings,
                (distance(side.other()) - distance(side)) * (rank - 1).max(0),
            );
        }
    }

    /// How a side's minions stand together.
    fn ranks(&mut self, side: Side) {
        let &SideSurvey {
            minions, strikes, ..
        } = self.side(side);
        let files = minions.whole_files();
        self.add(side, Term::Chained, count(minions & strikes.by_minion));
        self.add(side, Term::Abreast, count(minions & minions.beside()));
        self.add(side, Term::Doubled, count(minions) - count(files) / 8);
        self.add(side, Term::Isolated, count(minions - files.beside()));
    }

    /// Any unit but a minion.
    #[inline(always)]
    fn officer(&mut self, unit: &Unit) {
        /// The use of having so many squares to choose from.
        const FREEDOM: [i32; 16] = [0, 4, 7, 10, 12, 14, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26];

        let (at, side) = (unit.at, unit.side);
        let (profile, options, strikes) = self.unit(unit);
        if profile.class != Class::Champion {
            return;
        }
        let enemy = &mut self.sides[side.other() as usize];
        let besieged = strikes & enemy.court;
        if !besieged.is_empty() {
            enemy.siege += 1 + count(besieged);
        }
        let safe = options - enemy.strikes.by_minion;
        self.add(
            side,
            Term::Mobility,
            FREEDOM[safe.len().min(FREEDOM.len() - 1)],
        );
        self.fullness += profile.cost;

        let own = &mut self.sides[side as usize];
        own.champions.insert(at);
        let ahead = Squares::ahead_of(at, side);
        let is_open = (ahead & own.minions).is_empty() && !(ahead & strikes).is_empty();
        if profile.cost >= COSTLY {
            own.costly.insert(at);
            self.add(side, Term::HeavyOut, at.rank_of(side).into());
        } else {
            own.strikes.by_light |= strikes;
            self.add(side, Term::BackRank, (at.rank_of(side) == 0).into());
        }
        self.add(side, Term::OpenFile, is_open.into());
        let centre = if profile.is_short_ranged {
            Term::ShortCentre
        } else {
            Term::Centre
        };
        self.add(side, centre, centrality(at));
    }

    /// What is already on its way: statuses, and marks.
    fn pending(&mut self) {
        let Judge { rules, board } = self.judge;
        for unit in board.tagged(Tag::Afflicted).map(|at| board.unit(at)) {
            let profile = *self.profiles.of(&unit, rules);
            let (side, worth) = (unit.side, profile.worth(&unit) / 100);
            let left = |status| i32::from(unit.timers.left(status));
            if left(Status::Poisoned) > 0 {
                self.add(side, Term::Poisoned, worth);
                self.sides[side as usize].written_off += i32::from(unit.value) + profile.penalty;
            } else {
                self.add(
                    side,
                    Term::Held,
                    worth * left(Status::Frozen).max(left(Status::Petrified)).min(10),
                );
                self.add(
                    side,
                    Term::Compelled,
                    worth * left(Status::Compelled).min(1),
                );
            }
        }
        for unit in board.tagged(Tag::Enchanted).map(|at| board.unit(at)) {
            self.add(unit.side, Term::Enchanted, unit.enchanted.min(5).into());
        }
        for mark in board.part::<Marks>().iter() {
            let is_butterfly = mark.kind == MarkKind::Butterfly;
            if is_butterfly {
                self.add(mark.side, Term::Butterflies, 1);
            }
            if let Some(unit) = board
                .occupant(mark.at)
                .filter(|unit| !is_butterfly || unit.side != mark.side)
            {
                let plies = mark.due.saturating_sub(board.ply()).clamp(1, 64) as i32;
                // A unit that cannot get out of the way is as good as poisoned.
                let held = unit
                    .timers
                    .left(Status::Frozen)
                    .max(unit.timers.left(Status::Petrified));
                let is_stuck = i32::from(held) + 1 >= plies && held > 0
                    || self.profiles.map_summary(&unit, rules).0.stride == 0 && !is_butterfly;
                let worth = self.profiles.worth(&unit, rules) / 100;
                match is_stuck {
                    true => self.add(unit.side, Term::Poisoned, worth),
                    false => self.add(unit.side, Term::UnderMark, worth * 4 / (plies + 3)),
                }
            }
        }
    }

    fn threats(&mut self, side: Side) {
        let strikes = self.side(side).strikes;
        let &SideSurvey {
            champions,
            costly,
            minions,
            strikes: cover,
            ..
        } = self.side(side.other());
        self.add(
            side,
            Term::MinionThreat,
            count(champions & strikes.by_minion),
        );
        self.add(side, Term::LightThreat, count(costly & strikes.by_light));
        self.add(
            side,
            Term::Hanging,
            count(((champions | minions) & strikes.any) - cover.any),
        );
    }

    fn king(&mut self, side: Side) {
        let &SideSurvey {
            king: Some(at),
            court,
            minions,
            siege,
            ..
        } = self.side(side)
        else {
            return self.add(side, Term::Kingless, 1);
        };
        let near = Squares::only(at).widened(1);
        self.add(side, Term::KingCentre, centrality(at));
        self.add(side, Term::KingRank, at.rank_of(side).min(4).into());
        self.add(
            side,
            Term::Shelter,
            count(minions & court & near.advanced(side)).min(3),
        );
        let lines = Squares::ALL.in_sight_of(at, minions) - Squares::last_rank_of(side.other());
        self.add(side, Term::KingExposure, count(lines - minions));
        self.add(
            side,
            Term::KingRing,
            count(near & self.side(side.other()).strikes.any),
        );
        self.add(side, Term::KingSiege, siege.min(16).pow(2));
    }

    fn morale(&mut self, side: Side) {
        let (board, camp) = (self.judge.board, self.side(side));
        let &Calendar {
            decay, king_drain, ..
        } = board.part();
        let morale = board.part::<Morale>()[side]
            .saturating_sub(camp.written_off)
            .clamp(0, 10_000_000);
        let lasting = if king_drain && camp.king.is_none() {
            morale / (KING_DRAIN + 1)
        } else {
            morale
        };
        let lasting = lasting.min(10_000);
        self.add(side, Term::Morale, morale);
        self.add(side, Term::Stamina, 256 * lasting / (lasting + 8));
        if decay {
            let nearness = board.moves_complete().min(DECAY_AFTER).pow(2) as i32;
            self.add(
                side,
                Term::MoraleInDecay,
                lasting * nearness / DECAY_AFTER.pow(2) as i32,
            );
        }
    }
}
