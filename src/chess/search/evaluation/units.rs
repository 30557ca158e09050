//! The terms of each unit by itself: what it is, where it stands, and where it can go and strike.

use super::power::{MapSummary, list_map};
use super::profile::{Profile, grade_of, spot};
use super::role::Role;
use super::terms::Term;
use super::weights::Tally;
use super::{Aim, Evaluator, count, range};
use crate::chess::board::{Board, Unit};
use crate::chess::{Side, Square, Squares};

/// Champions from this cost up avoid those below it.
const COSTLY: i32 = 12;
/// Terms of company and of range count from these, so that they add nothing to an ordinary unit.
const USUAL_MINIONS: i32 = 5;
const USUAL_ESCORT: i32 = 3;
const USUAL_MENACE: i32 = 5;

/// A unit that has been looked at.
struct Seen<'a> {
    profile: &'a Profile,
    summary: &'a MapSummary,
    /// The squares that it can go to or kill on.
    options: Squares,
    aim: Aim,
}

impl<'a, T: Tally> Evaluator<'a, T> {
    /// Counts what every unit has.
    #[inline(always)]
    fn unit(&mut self, unit: &Unit, side: Side, blockers: Squares) -> Seen<'a> {
        let (rules, board, at) = (self.judge.rules, self.judge.board, unit.at);
        let profile = self.profiles.of(unit, rules);
        let summary = self.profiles.map_summary(unit, rules);
        let spot = spot(at, side);
        let sum = profile.by_spot[spot] + summary.weight;
        self.tally.add_known(sum, |tally| {
            profile.list_body(rules.kind(unit), tally);
            profile.list_spot(spot, tally);
            list_map(rules.map(unit), tally);
        });

        let enemies = board.side(side.other());
        let free = Squares::all_if(unit.timers.is_clear() || !unit.is_held());
        let mut open = free;
        if summary.has_lines {
            let lined = summary.lined.around(at, side);
            open -= lined - lined.in_sight_of(at, blockers);
        }
        let all = summary.strikes.around(at, side) & free;
        let mut aim = Aim {
            open: all & open,
            all,
        };
        if profile.is_irregular {
            let on_enemies = self.profiles.legal_strikes(self.judge, unit, enemies);
            aim.open = on_enemies | ((aim.open & Squares::adjacent_to(at)) - enemies);
            aim.all = aim.open;
        }
        self.survey.aims[at.index()] = aim;
        let own = self.survey.camp_mut(side);
        own.strikes.twice |= own.strikes.any & aim.open;
        own.strikes.any |= aim.open;
        if summary.casts {
            own.strikes.by_shot |= summary.shots.around(at, side) & aim.open;
            own.hexes |= summary.hexes.around(at, side) & open;
        }
        let strides = summary.strides.around(at, side) & open;
        Seen {
            profile,
            summary,
            options: (strides - board.occupied()) | (aim.open & enemies),
            aim,
        }
    }

    /// A King blocks no line that is aimed at him, since he cannot flee along it.
    #[inline(always)]
    fn blockers_for(&self, side: Side) -> Squares {
        self.judge.blockers() - self.judge.board.kings(side.other())
    }

    #[inline(always)]
    pub(super) fn minions(&mut self, side: Side) {
        let (blockers, mut footmen) = (self.blockers_for(side), Squares::NONE);
        for at in self.survey.camp(side).minions {
            let seen = self.unit(self.judge.board.unit_on(at), side, blockers);
            let role = seen.profile.role;
            let is_stuck = seen.options.is_empty();
            self.tally.add(Term::Stuck, role as usize, is_stuck.into());
            if role == Role::Footman {
                footmen.insert(at);
            } else {
                self.freedom(seen.profile, seen.options);
                if !(seen.options - Squares::half_of(side)).is_empty() {
                    self.besiege(at, side, &seen);
                }
            }
            let crownings = seen.options & Squares::last_rank_of(side);
            if !crownings.is_empty() && seen.profile.prospect > 0 {
                let own = self.survey.camp_mut(side);
                own.crownings |= crownings;
                own.prospect = own.prospect.max(seen.profile.prospect);
            }
        }
        let own = self.survey.camp_mut(side);
        own.footmen = footmen;
        own.strikes.by_minion = own.strikes.any;
        own.strikes.by_light = own.strikes.any;
    }

    /// Every unit but the minions.
    #[inline(always)]
    pub(super) fn officers(&mut self, side: Side) {
        let (board, blockers) = (self.judge.board, self.blockers_for(side));
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (minions, footmen, barred) = (own.minions, own.footmen, enemy.strikes.by_minion);
        let (own_king, company) = (own.king, count(minions) - USUAL_MINIONS);
        let closed = minions.swept(side.other());
        let opposed = enemy.minions.swept(side.other());
        let outposts = (own.strikes.by_minion - opposed.advanced(side.other()).beside())
            & Squares::half_of(side.other()).widened(1);
        let sheltered = minions.advanced(side.other());
        let mut colours = Squares::NONE;
        for at in board.side(side) - minions {
            let seen = self.unit(board.unit_on(at), side, blockers);
            let (profile, role) = (seen.profile, seen.profile.role);
            if matches!(role, Role::King | Role::Token) {
                continue;
            }
            self.freedom(profile, seen.options - barred);
            let (tally, column) = (&mut self.tally, role as usize);
            let file = role.column(2, (!opposed.contains(at)).into());
            tally.add(Term::OpenFile, file, (!closed.contains(at)).into());
            tally.add(Term::Outpost, column, outposts.contains(at).into());
            tally.add(Term::BehindMinion, column, sheltered.contains(at).into());
            tally.add(Term::Company, column, company);
            if let Some(king) = own_king {
                tally.add(Term::Escort, column, range(at, king) - USUAL_ESCORT);
            }
            if profile.keeps_to_one_colour {
                let colour = Squares::coloured_like(at);
                tally.add(Term::SameColour, 0, count(footmen & colour));
                colours |= colour;
            }
            let own = self.survey.camp_mut(side);
            own.champions.insert(at);
            own.costly |= Squares::only(at) & Squares::all_if(profile.cost >= COSTLY);
            own.force += profile.cost;
            own.strikes.by_light |= seen.aim.open & Squares::all_if(profile.cost < COSTLY);
            self.besiege(at, side, &seen);
        }
        let has_both = colours == Squares::ALL;
        self.tally.add(Term::BothColours, 0, has_both.into());
    }

    #[inline(always)]
    fn freedom(&mut self, profile: &Profile, options: Squares) {
        let grade = grade_of(options.len());
        self.tally.add_known(profile.by_mobility[grade], |tally| {
            profile.list_mobility(grade, tally);
        });
    }

    /// What a unit means for the enemy's King.
    #[inline(always)]
    fn besiege(&mut self, at: Square, side: Side, seen: &Seen) {
        let enemy = self.survey.camp_mut(side.other());
        let Some(king) = enemy.king else {
            return;
        };
        let (board, role) = (self.judge.board, seen.profile.role as usize);
        let distance = range(at, king) - USUAL_MENACE;
        self.tally.add(Term::Menace, role, distance);
        let checks = seen.options & seen.summary.posts_against(king, enemy.sight, side);
        enemy.checks[role] |= checks;
        enemy.hard_checks |=
            checks & Squares::all_if(seen.summary.is_armoured | seen.profile.avenges);
        let besieged = seen.aim.open & enemy.court;
        if !besieged.is_empty() {
            enemy.siege += 1 + count(besieged);
            self.tally.add(Term::Siege, role, count(besieged));
        }
        if (seen.aim.all - seen.aim.open).contains(king) {
            let mut screens = Squares::between(at, king) & self.judge.blockers();
            if let (Some(screen), None) = (screens.next(), screens.next()) {
                let unit = board.unit_on(screen);
                if unit.side == side {
                    self.tally.add(Term::Discovery, 0, 1);
                } else {
                    let pinned = self.profiles.of(unit, self.judge.rules).role;
                    self.tally.add(Term::Pin, pinned as usize, 1);
                }
            }
        }
    }
}
