//! The order in which moves are tried. The sooner the best comes, the less is searched.

use super::evaluation::{MapSummary, Profile, Role};
use super::exchange::{Appraiser, KING_LOSS};
use super::history::{Entries, History, Row};
use crate::chess::board::{Board, Morale, Tag, Unit};
use crate::chess::rules::Judge;
use crate::chess::{Action, Choice, Side, Square, Squares};

/// What a promotion gains for each point that it adds to a unit's cost.
const PROMOTION: i32 = 40;
/// A kill that loses no more than this still counts as sound.
const FAIR_TRADE: i32 = 110;
/// What it adds to a quiet move's merit that it threatens the King, or another unit.
const CHECK: i32 = 8000;
const THREAT: i32 = 2500;

/// The sorts of move, from last tried to first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveClass {
    /// It gives the King away.
    Reckless,
    /// A kill that costs more than it gains.
    Costly,
    Quiet,
    /// A quiet move that has refuted others.
    Refutation,
    /// A kill or a promotion, until its exchange shows it to be costly.
    Gain,
}

impl MoveClass {
    fn priority(self) -> i32 {
        (self as i32) << 20
    }
}

pub fn is_fair(net_gain: i32) -> bool {
    net_gain >= -FAIR_TRADE
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub choice: Choice,
    pub class: MoveClass,
    /// The worth that it wins at once.
    pub gain: i16,
    /// What the history says of it.
    pub merit: i16,
    /// Whether it threatens or hexes the King.
    pub is_check: bool,
    /// Whether it does that, or hexes or recruits a champion, or threatens two.
    pub is_sharp: bool,
    /// Whether it takes the unit to where it may be lost.
    pub is_exposed: bool,
    priority: i32,
}

impl Candidate {
    pub fn is_quiet(&self) -> bool {
        self.gain == 0
    }

    /// What it comes to once the exchange on its square is over.
    #[inline]
    pub fn net_gain(&self, appraiser: Appraiser) -> i32 {
        let loss = self.is_exposed.then(|| appraiser.loss(self.choice));
        i32::from(self.gain) - loss.unwrap_or(0)
    }

    /// Puts a gain in its true class. That is dear, and so is left until the move's turn has come.
    #[inline]
    fn weighed(self, appraiser: Appraiser) -> Self {
        let stake = || appraiser.worth(appraiser.judge.board.unit_on(self.choice.from));
        if self.class != MoveClass::Gain
            || !self.is_exposed
            || is_fair(i32::from(self.gain) - stake())
        {
            return self;
        }
        match self.net_gain(appraiser) {
            net if is_fair(net) => self,
            net => Self {
                class: MoveClass::Costly,
                priority: self.priority - MoveClass::Gain.priority()
                    + MoveClass::Costly.priority()
                    + 8 * net,
                ..self
            },
        }
    }
}

/// Takes the most promising of the moves that are left, unless it is of a class below `least`.
#[inline]
pub fn take_best(candidates: &mut Vec<Candidate>, least: MoveClass) -> Option<Candidate> {
    let (mut best, mut highest) = (0, candidates.first()?.priority);
    for (place, candidate) in candidates.iter().enumerate() {
        if candidate.priority > highest {
            (best, highest) = (place, candidate.priority);
        }
    }
    (candidates[best].class >= least).then(|| candidates.swap_remove(best))
}

/// Which of the moves that hit nothing are worth listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    Checks,
    /// Those that may save the King.
    Escapes,
}

/// Lists and rates the moves of one position.
pub struct Sorter<'a> {
    pub appraiser: Appraiser<'a>,
    pub history: &'a History,
    /// Those of the latest two moves, newest first.
    pub rows: [Row; 2],
    pub refutations: [Option<Choice>; 2],
    /// Where a unit must go to save the King: anywhere, unless he can be struck.
    pub rescues: Squares,
}

/// What all the moves of one unit share.
struct Mover<'a> {
    unit: &'a Unit,
    profile: &'a Profile,
    summary: &'a MapSummary,
    /// Where it would be struck by a lesser unit, or with no cover.
    perils: Squares,
    /// Where it cannot go without leaving its own King to be struck.
    follies: Squares,
    /// Where it would strike the enemy's King from, or let an ally strike him.
    checks: Squares,
    /// The champions that would have to answer its threat.
    prey: Squares,
    /// What it gains in the order of moves by getting out of those perils.
    relief: i32,
    /// The same for leaving its square, wherever it goes.
    unrest: i32,
}

impl<'a> Sorter<'a> {
    pub fn list_all(&self, candidates: &mut Vec<Candidate>) {
        self.list_hits(candidates);
        for candidate in candidates.iter_mut() {
            *candidate = candidate.weighed(self.appraiser);
        }
        self.add_rest(candidates, Wanted::All);
    }

    /// The moves that are likely to kill, hex or promote.
    pub fn list_hits(&self, candidates: &mut Vec<Candidate>) {
        candidates.clear();
        let board = self.appraiser.judge.board;
        for from in board.side(board.to_move()) {
            let within = self.hits(from);
            if !within.is_empty() {
                self.add(&self.mover(from), within, candidates);
            }
        }
    }

    /// Adds those that `list_hits` leaves.
    pub fn add_rest(&self, candidates: &mut Vec<Candidate>, wanted: Wanted) {
        let (board, survey) = (self.appraiser.judge.board, self.appraiser.survey);
        let side = board.to_move();
        let (own, enemy) = (survey.camp(side), survey.camp(side.other()));
        let movers = match wanted {
            // The survey does not look for the checks of every minion.
            Wanted::Checks => enemy.checkers | enemy.masks | (own.minions & enemy.court.widened(1)),
            _ => board.side(side),
        };
        for from in movers {
            let mover = self.mover(from);
            let within = match wanted {
                Wanted::Checks => mover.checks - mover.perils,
                Wanted::Escapes if mover.profile.role != Role::King => self.rescues,
                _ => Squares::ALL,
            };
            if !within.is_empty() {
                self.add(&mover, within - self.hits(from), candidates);
            }
        }
    }

    /// Takes the best of the gains that are not costly. Those that are stay, in their true class.
    #[inline]
    pub fn take_sound_gain(&self, candidates: &mut Vec<Candidate>) -> Option<Candidate> {
        loop {
            let gain = take_best(candidates, MoveClass::Gain)?.weighed(self.appraiser);
            if gain.class == MoveClass::Gain {
                return Some(gain);
            }
            candidates.push(gain);
        }
    }

    #[inline(always)]
    fn hits(&self, from: Square) -> Squares {
        let (board, survey) = (self.appraiser.judge.board, self.appraiser.survey);
        let side = board.to_move();
        let crowns = board.tagged(Tag::Promotes).contains(from);
        let goals = Squares::last_rank_of(side) & Squares::all_if(crowns);
        survey.aims[from.index()].options & (board.side(side.other()) | goals)
    }

    #[inline(always)]
    fn add(&self, mover: &Mover, within: Squares, candidates: &mut Vec<Candidate>) {
        let (judge, from) = (self.appraiser.judge, mover.unit.at);
        judge.each_action(mover.unit, within, |action, squares| {
            for to in squares {
                let choice = Choice { from, to, action };
                // Two pushes let the usual one be built in place.
                if self.gains(mover, choice) {
                    candidates.push(self.rate_gain(mover, choice));
                } else {
                    candidates.push(self.rate_quiet(mover, choice));
                }
            }
        });
    }

    #[inline(always)]
    fn mover(&self, at: Square) -> Mover<'a> {
        let Appraiser {
            judge: Judge { rules, board },
            profiles,
            survey,
            ..
        } = self.appraiser;
        let unit = board.unit_on(at);
        let profile = profiles.of(unit, rules);
        let (own, enemy) = (survey.camp(unit.side), survey.camp(unit.side.other()));
        let (summary, aimed) = (
            profiles.map_summary(unit, rules),
            survey.aims[at.index()].open,
        );
        let (lesser, greater) = match () {
            () if own.minions.contains(at) => (Squares::NONE, enemy.champions),
            () if own.costly.contains(at) => (enemy.strikes.by_light, Squares::NONE),
            () => (enemy.strikes.by_minion, enemy.costly),
        };
        let cover = own.strikes.twice | (own.strikes.any - aimed);
        let checks = |king| summary.posts_against(king, enemy.sight, unit.side);
        let unmaskings = !enemy.mask_lines & Squares::all_if(enemy.masks.contains(at));
        let checks = enemy.king.map_or(Squares::NONE, checks) | unmaskings;
        // A check that the King cannot answer by a kill is worth a try from anywhere.
        let dares = unmaskings | (checks & Squares::all_if(summary.is_armoured | profile.avenges));
        let perils = (lesser | enemy.strikes.by_shot | (enemy.strikes.any - cover)) - dares;
        let follies = match () {
            () if profile.role == Role::King => enemy.strikes.any,
            // A swap leaves an ally in its place.
            () if own.pinned.contains(at) => {
                !self.rescues | (!own.pin_lines - board.side(unit.side))
            }
            () => !self.rescues,
        };
        let relief = 2000 + 300 * profile.stature;
        Mover {
            unit,
            profile,
            summary,
            perils,
            follies,
            checks,
            prey: (greater | (enemy.champions - enemy.strikes.any)) - aimed,
            relief,
            unrest: relief * i32::from(perils.contains(at)) - self.appeal(profile, unit.side, at),
        }
    }

    /// How much the evaluation likes a unit on a square, on the scale of the history.
    #[inline(always)]
    fn appeal(&self, profile: &Profile, side: Side, at: Square) -> i32 {
        40 * profile.on(at, side).score(self.appraiser.survey.fullness)
    }

    pub fn rate(&self, choice: Choice) -> Candidate {
        let mover = self.mover(choice.from);
        if self.gains(&mover, choice) {
            self.rate_gain(&mover, choice)
        } else {
            self.rate_quiet(&mover, choice)
        }
    }

    /// Whether a move kills or promotes.
    #[inline(always)]
    fn gains(&self, mover: &Mover, Choice { from, to, action }: Choice) -> bool {
        let (judge, side) = (self.appraiser.judge, mover.unit.side);
        let purpose = self.appraiser.profiles.use_of(action);
        if judge.board.side(side.other()).contains(to) {
            purpose.takes && !judge.armour_stops(action, from, judge.board.unit_on(to))
        } else {
            mover.profile.prospect > 0 && to.rank_of(side) == 7 && purpose.travels
        }
    }

    #[inline(always)]
    fn rate_quiet(&self, mover: &Mover, choice @ Choice { to, action, .. }: Choice) -> Candidate {
        let (survey, side) = (self.appraiser.survey, mover.unit.side);
        let is_enemy = self.appraiser.judge.board.side(side.other()).contains(to);
        let purpose = self.appraiser.profiles.use_of(action);
        let travels = purpose.travels && !is_enemy;
        let merit = self
            .history
            .merit(self.quiet_entries(mover.profile, choice));
        let is_exposed = travels && mover.perils.contains(to);
        let (is_check, is_sharp, promise) = if is_exposed {
            (
                false,
                false,
                mover.unrest + self.appeal(mover.profile, side, to) - mover.relief,
            )
        } else if travels {
            let blockers = self.appraiser.judge.blockers();
            let mut prey = mover.summary.struck_from(to, side, mover.prey, blockers);
            let threats = i32::from(prey.next().is_some()) + i32::from(!prey.is_empty());
            let promise = mover.unrest + self.appeal(mover.profile, side, to) + THREAT * threats;
            (mover.checks.contains(to), threats > 1, promise)
        } else if purpose.recruits {
            (false, true, CHECK)
        } else {
            let enemy = survey.camp(side.other());
            let hexes = enemy.champions.contains(to) && action.pay() == 0;
            let promise = THREAT * (i32::from(is_enemy) + i32::from(hexes) - action.pay().min(1));
            (enemy.king == Some(to), hexes, promise)
        };
        let class = match () {
            () if travels && mover.follies.contains(to) => MoveClass::Reckless,
            () if self.refutations.contains(&Some(choice)) && !is_exposed => MoveClass::Refutation,
            () => MoveClass::Quiet,
        };
        Candidate {
            choice,
            class,
            gain: 0,
            merit: merit as i16,
            is_check,
            is_sharp: is_sharp || is_check,
            is_exposed,
            priority: class.priority() + merit + promise + CHECK * i32::from(is_check),
        }
    }

    fn rate_gain(&self, mover: &Mover, choice @ Choice { from, to, action }: Choice) -> Candidate {
        let appraiser @ Appraiser { judge, .. } = self.appraiser;
        let (side, stake) = (mover.unit.side, appraiser.worth(mover.unit));
        let lands = action.is_melee() || judge.board.is_empty(to);
        let promotes = lands && to.rank_of(side) == 7;
        let mut gain = PROMOTION * mover.profile.prospect * i32::from(promotes);
        let mut dies = mover.profile.is_spent_by_kill;
        if judge.board.side(side.other()).contains(to) {
            let victim = judge.board.unit_on(to);
            let profile = appraiser.profiles.of(victim, judge.rules);
            let morale = judge.board.part::<Morale>()[victim.side];
            let is_fatal = i32::from(victim.value) + profile.penalty >= morale;
            gain += appraiser.worth(victim) + KING_LOSS * i32::from(is_fatal);
            dies |= lands
                && (profile.avenges || judge.listed_action(victim, from) == Some(Action::Spikes));
        }
        let loss = stake * i32::from(dies && stake > gain);
        let follies = match () {
            () if lands => mover.follies,
            () if mover.profile.role == Role::King => Squares::NONE,
            () => !self.rescues,
        };
        let class = match () {
            () if gain < KING_LOSS && follies.contains(to) => MoveClass::Reckless,
            () if !is_fair(gain - loss) => MoveClass::Costly,
            () => MoveClass::Gain,
        };
        let is_check = lands && !dies && mover.checks.contains(to);
        let merit = self.history.merit(self.gain_entries(mover.profile, choice));
        Candidate {
            choice,
            class,
            gain: gain as i16,
            merit: merit as i16,
            is_check,
            is_sharp: is_check,
            is_exposed: lands && !dies && self.struck(side).contains(to),
            priority: class.priority() + 16 * gain - 8 * loss - stake / 2 + merit / 4,
        }
    }

    /// Where the enemies of a side strike.
    #[inline(always)]
    fn struck(&self, side: Side) -> Squares {
        self.appraiser.survey.camp(side.other()).strikes.any
    }

    pub fn entries(&self, candidate: &Candidate) -> Entries {
        let (judge, choice) = (self.appraiser.judge, candidate.choice);
        let profile = (self.appraiser.profiles).of(judge.board.unit_on(choice.from), judge.rules);
        if candidate.is_quiet() {
            self.quiet_entries(profile, choice)
        } else {
            self.gain_entries(profile, choice)
        }
    }

    #[inline(always)]
    fn quiet_entries(&self, profile: &Profile, choice: Choice) -> Entries {
        let side = self.appraiser.judge.board.to_move();
        let is_struck = |at| usize::from(self.struck(side).contains(at));
        let sort = 2 * is_struck(choice.from) + is_struck(choice.to);
        Entries::of(side, profile.slot, choice, sort, self.rows)
    }

    fn gain_entries(&self, profile: &Profile, choice: Choice) -> Entries {
        let board = self.appraiser.judge.board;
        let victim = board.occupant(choice.to);
        let row = victim.as_ref().map_or(Row::default(), Row::killing);
        let rows = [row, self.rows[0]];
        Entries::of(board.to_move(), profile.slot, choice, Entries::KILL, rows)
    }
}
