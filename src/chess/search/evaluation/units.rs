//! The terms of each unit by itself: what it is, where it stands, and where it can go and strike.

use super::power::MapSummary;
use super::profile::{Profile, grade_of, spot};
use super::role::Role;
use super::terms::{SPOTS, Term};
use super::weights::Tally;
use super::{Aim, Evaluator, Strikes};
use crate::chess::board::Board;
use crate::chess::{Side, Square, Squares};

/// Champions from this cost up avoid those below it.
const COSTLY: i32 = 12;
/// The range to the enemy's King counts from this, so that it adds nothing to an ordinary unit.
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
        self.survey.roles[at.index()] = profile.role;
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
        let mut liners = Squares::NONE;
        for at in self.judge.board.side(side) - own.minions {
            let seen = self.unit(at, view, &mut strikes);
            let (profile, role, power) = (seen.profile, seen.profile.role, seen.summary.power);
            if matches!(role, Role::King | Role::Token) {
                continue;
            }
            let only_if = |applies| Squares::only(at) & Squares::all_if(applies);
            let own = self.survey.camp_mut(side);
            self.tally
                .add(Term::Twin, role as usize, own.has(role).into());
            own.champions.insert(at);
            own.roles |= 1 << role as u16;
            own.force += profile.cost;
            own.might += power.strike + power.shot;
            own.costly |= only_if(profile.cost >= COSTLY);
            if profile.keeps_to_one_colour {
                own.colours |= Squares::coloured_like(at);
            }
            strikes.by_light |= seen.aim.open & Squares::all_if(profile.cost < COSTLY);
            liners |= only_if(matches!(
                role,
                Role::Diagonal | Role::Straight | Role::Heavy
            ));
            self.freedom(profile, seen.aim.options - barred);
            self.besiege(at, side, &seen);
        }
        self.survey.camp_mut(side).strikes = strikes;
        self.batteries(side, liners, view.blockers);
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
        let role = seen.profile.role;
        let (files, ranks) = (
            at.file().abs_diff(king.file()),
            at.rank().abs_diff(king.rank()),
        );
        let menace = i32::from(files.max(ranks)) - USUAL_MENACE;
        self.tally.add(Term::Menace, role as usize, menace);
        let bearing = usize::from(files.min(3) * 8 + ranks) % SPOTS;
        self.tally
            .add(Term::Bearing, role.column(SPOTS, bearing), 1);
        let checks = seen.aim.options & seen.summary.posts_against(king, enemy.sight, side);
        let only_if = |squares: Squares| Squares::only(at) & Squares::all_if(!squares.is_empty());
        enemy.besiegers |= only_if(seen.aim.open & enemy.court);
        enemy.checkers |= only_if(checks);
        self.survey.aims[at.index()].checks = checks;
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
        let enemy = self.survey.camp_mut(side.other());
        if unit.side == side {
            enemy.masks.insert(screen);
            enemy.mask_lines |= line;
            return self.tally.add(Term::Discovery, 0, 1);
        }
        let pinned = self.profiles.of(unit, self.judge.rules).role;
        self.tally.add(Term::Pin, pinned as usize, 1);
        enemy.pinned.insert(screen);
        enemy.pin_lines |= line | Squares::only(at);
    }
}
