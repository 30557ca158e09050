//! The terms of each unit by itself: what it is, where it stands, and where it can go and strike.

use super::power::MapSummary;
use super::profile::{Profile, grade_of, spot};
use super::role::Role;
use super::terms::Term;
use super::weights::Tally;
use super::{Aim, Evaluator, Strikes, count, range};
use crate::chess::board::Board;
use crate::chess::rules::Judge;
use crate::chess::{Side, Square, Squares};

/// Champions from this cost up avoid those below it.
const COSTLY: i32 = 12;
/// Terms of company and of range count from these, so that they add nothing to an ordinary unit.
const USUAL_MINIONS: i32 = 5;
const USUAL_ESCORT: i32 = 3;
const USUAL_MENACE: i32 = 5;

/// What the units of one side all see.
#[derive(Clone, Copy)]
struct View {
    side: Side,
    blockers: Squares,
    empty: Squares,
    enemies: Squares,
}

/// A unit that has been looked at.
struct Seen<'a> {
    profile: &'a Profile,
    summary: &'a MapSummary,
    aim: Aim,
}

impl<'a, T: Tally> Evaluator<'a, T> {
    #[inline(always)]
    fn view(&self, side: Side) -> View {
        let board = self.judge.board;
        View {
            side,
            // A King blocks no line that is aimed at him, since he cannot flee along it.
            blockers: self.judge.blockers() - board.kings(side.other()),
            empty: !board.occupied(),
            enemies: board.side(side.other()),
        }
    }

    /// Counts what every unit has, and adds its strikes to those of its side.
    #[inline(always)]
    fn unit(&mut self, at: Square, view: View, strikes: &mut Strikes) -> Seen<'a> {
        let (rules, unit, side) = (self.judge.rules, self.judge.board.unit_on(at), view.side);
        let profile = self.profiles.of(unit, rules);
        let summary = self.profiles.map_summary(unit, rules);
        let sum = profile.on(at, side) + summary.weight;
        self.tally.add_known(sum, |tally| {
            profile.body.tell(tally);
            profile.list_spot(spot(at, side), tally);
            summary.terms.tell(tally);
        });

        let outlook = summary.outlook(at, side);
        let (mut all, mut hidden) = (outlook.strikes, outlook.lined);
        if !hidden.is_empty() {
            hidden -= hidden.in_sight_of(at, view.blockers);
        }
        if profile.is_irregular || !unit.timers.is_clear() {
            (all, hidden) = self.profiles.limited(self.judge, unit, all, hidden);
        }
        let open = all - hidden;
        let strides = outlook.strides - hidden;
        let mut options = (strides & view.empty) | (open & view.enemies);
        strikes.twice |= strikes.any & open;
        strikes.any |= open;
        if summary.casts {
            let hexes = outlook.hexes - hidden;
            strikes.by_shot |= summary.shots.around(at, side) & open;
            self.survey.camp_mut(side).hexes |= hexes;
            options |= hexes & view.enemies;
        }
        let aim = &mut self.survey.aims[at.index()];
        (aim.open, aim.all, aim.options) = (open, all, options);
        Seen {
            profile,
            summary,
            aim: *aim,
        }
    }

    #[inline(always)]
    pub(super) fn minions(&mut self, side: Side) {
        let (view, mut strikes) = (self.view(side), Strikes::default());
        let (mut footmen, abroad) = (self.survey.camp(side).minions, !Squares::half_of(side));
        for at in footmen {
            let seen = self.unit(at, view, &mut strikes);
            let (role, options) = (seen.profile.role, seen.aim.options);
            if options.is_empty() {
                self.tally.add(Term::Stuck, role as usize, 1);
            }
            if role != Role::Footman {
                footmen.remove(at);
                self.freedom(seen.profile, options);
                if !(options & abroad).is_empty() {
                    self.besiege(at, side, &seen);
                }
            }
            let crownings = options & Squares::last_rank_of(side);
            if !crownings.is_empty() && seen.profile.prospect > 0 {
                let own = self.survey.camp_mut(side);
                own.crownings |= crownings;
                own.prospect = own.prospect.max(seen.profile.prospect);
            }
        }
        (strikes.by_minion, strikes.by_light) = (strikes.any, strikes.any);
        let own = self.survey.camp_mut(side);
        (own.footmen, own.strikes) = (footmen, strikes);
    }

    /// Every unit but the minions.
    #[inline(always)]
    pub(super) fn officers(&mut self, side: Side) {
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let (view, barred, mut strikes) = (self.view(side), enemy.strikes.by_minion, own.strikes);
        let (own_king, company) = (own.king, count(own.minions) - USUAL_MINIONS);
        let mut champions = self.judge.board.side(side) - own.minions;
        let (mut costly, mut colours, mut force) = (Squares::NONE, Squares::NONE, 0);
        for at in champions {
            let seen = self.unit(at, view, &mut strikes);
            let (profile, role) = (seen.profile, seen.profile.role);
            if matches!(role, Role::King | Role::Token) {
                champions.remove(at);
                continue;
            }
            self.freedom(profile, seen.aim.options - barred);
            self.tally.add(Term::Company, role as usize, company);
            if let Some(king) = own_king {
                let distance = range(at, king) - USUAL_ESCORT;
                self.tally.add(Term::Escort, role as usize, distance);
            }
            if profile.keeps_to_one_colour {
                colours |= Squares::coloured_like(at);
            }
            force += profile.cost;
            if profile.cost >= COSTLY {
                costly.insert(at);
            } else {
                strikes.by_light |= seen.aim.open;
            }
            self.besiege(at, side, &seen);
        }
        let has_both = colours == Squares::ALL;
        self.tally.add(Term::BothColours, 0, has_both.into());
        let own = self.survey.camp_mut(side);
        (own.strikes, own.champions, own.costly, own.force) = (strikes, champions, costly, force);
        self.posts(side);
    }

    /// How a side's champions stand with the minions.
    #[inline(always)]
    fn posts(&mut self, side: Side) {
        let (own, enemy) = (self.survey.camp(side), self.survey.camp(side.other()));
        let Judge { rules, board } = self.judge;
        let role_on = |at| self.profiles.of(board.unit_on(at), rules).role;
        let opposed = enemy.minions.swept(side.other());
        for at in own.champions - own.minions.swept(side.other()) {
            let column = role_on(at).column(2, (!opposed.contains(at)).into());
            self.tally.add(Term::OpenFile, column, 1);
        }
        let outposts = (own.strikes.by_minion - opposed.advanced(side.other()).beside())
            & Squares::half_of(side.other()).widened(1);
        for at in own.champions & outposts {
            self.tally.add(Term::Outpost, role_on(at) as usize, 1);
        }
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
        let role = seen.profile.role as usize;
        self.tally
            .add(Term::Menace, role, range(at, king) - USUAL_MENACE);
        let checks = seen.aim.options & seen.summary.posts_against(king, enemy.sight, side);
        let besieged = seen.aim.open & enemy.court;
        if !besieged.is_empty() {
            enemy.siege += 1 + count(besieged);
            self.tally.add(Term::Siege, role, count(besieged));
        }
        if !checks.is_empty() {
            enemy.checkers.insert(at);
            self.survey.aims[at.index()].checks = checks;
        }
        if (seen.aim.all - seen.aim.open).contains(king) {
            self.screen(at, side, king);
        }
    }

    /// Looks for a lone unit between a line of `side` from `at` and the enemy's King.
    #[inline(always)]
    fn screen(&mut self, at: Square, side: Side, king: Square) {
        let line = Squares::between(at, king);
        let mut screens = line & self.judge.blockers();
        let (Some(screen), None) = (screens.next(), screens.next()) else {
            return;
        };
        let unit = self.judge.board.unit_on(screen);
        if unit.side == side {
            return self.tally.add(Term::Discovery, 0, 1);
        }
        let pinned = self.profiles.of(unit, self.judge.rules).role;
        self.tally.add(Term::Pin, pinned as usize, 1);
        let enemy = self.survey.camp_mut(side.other());
        enemy.pinned.insert(screen);
        enemy.pin_lines |= line | Squares::only(at);
    }
}
