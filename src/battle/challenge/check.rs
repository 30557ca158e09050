//! Reading a challenge: what makes its file unplayable, and whether it is a fair one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Attempt, BATTLES, Challenge, Goal, MAX_STARS};
use crate::battle::{Place, Problem, Roster, Setup, Side, locate};
use crate::files::{Checker, Document, Home, Keys, LoadError, Notice, Source, unknown_name};

const BUDGETS: RangeInclusive<i64> = 1..=20_000;
/// An attempt fights the battle many times while the player waits.
const MAX_ENEMIES: u32 = 2000;
/// In each list of the offer.
const MAX_OFFERED: usize = 100;
/// An unthinking army should win less than this share of its battles, in percent.
pub(super) const MAX_UNTHINKING_PERCENT: u32 = 30;

impl Challenge {
    /// The challenge and the battle of its known solution, or the first thing that is wrong.
    pub fn open(source: &Source, roster: &Roster, home: &Home) -> Result<(Self, Setup), LoadError> {
        let challenge = Self::parse(source)?;
        let level = challenge.battle_with(&challenge.battle.attacker);
        let roster = roster
            .for_level(&level, home)
            .map_err(|error| source.error_near(&["roster"], error))?;
        let blame = |problem: Problem| locate(&problem, source, Some(&level));
        let solution = Setup::new(&level, &roster).map_err(blame)?;
        Checker::first_problem((), |check| challenge.check_terms(check, &solution))
            .map_err(|problem| problem.locate(source))?;
        if let Some(refusal) = challenge.refusals(&solution).first() {
            let cause = format!("the solution breaks the challenge's rules: {refusal}");
            return Err(blame(Problem::at(Place::Party(refusal.party()), cause)));
        }
        Ok((challenge, solution))
    }

    fn check_terms(&self, check: &mut Checker<Keys>, solution: &Setup) {
        check.within("budget", self.budget, BUDGETS);
        check.at("stars", |check| {
            check.within("thrift", self.stars.thrift, 1..=self.budget);
        });
        check.at("battle", |check| {
            let enemies = solution.deployment.count(Side::Defender);
            let cause = format!("the enemy has {enemies} units, and the limit is {MAX_ENEMIES}");
            check.require(enemies <= MAX_ENEMIES, cause);
        });
        check.at("offer", |check| self.check_offer(check, &solution.roster));
        check.at("goal", |check| self.check_goal(check));
    }

    fn check_offer(&self, check: &mut Checker<Keys>, roster: &Roster) {
        let offer = &self.offer;
        check.require(
            !offer.commanders.is_empty(),
            "it needs at least one commander",
        );
        check_list(
            check,
            "commanders",
            &offer.commanders,
            "unit",
            &roster.units,
        );
        check_list(check, "troops", &offer.troops, "unit", &roster.units);
        check_list(check, "items", &offer.items, "item", &roster.items);
    }

    fn check_goal(&self, check: &mut Checker<Keys>) {
        check.require(self.goal != Goal::WinBy(0), "the first round is round 1");
        let Some((side, name)) = self.goal.subject() else {
            return;
        };
        let commanders = self.battle.army(side).commanders.iter();
        let names = commanders.map(|commander| &commander.name);
        let names = names.filter(|name| !name.is_empty());
        match names.clone().filter(|other| *other == name).count() {
            0 => check.refuse(format_args!(
                "among the {}'s names, {}",
                side.key(),
                unknown_name("commander", name, names)
            )),
            1 => {}
            _ => check.refuse(format_args!("more than one commander is called \"{name}\"")),
        }
    }
}

fn check_list<T>(
    check: &mut Checker<Keys>,
    list: &str,
    names: &[String],
    what: &str,
    known: &BTreeMap<String, T>,
) {
    check.at(list, |check| {
        let too_many = format!("there are more than {MAX_OFFERED}");
        if check.require(names.len() <= MAX_OFFERED, too_many) {
            for name in names {
                check.known(what, name, known);
            }
        }
    });
}

/// For `omenfall check`: fights the solution and an unthinking army, and says how each does.
pub fn check(
    source: &Source,
    home: &Home,
    notices: &mut Vec<Notice>,
) -> Option<Result<String, LoadError>> {
    (source.kind()? == Challenge::KIND).then(|| {
        let (challenge, solution) = Challenge::open(source, &Roster::load(home, notices)?, home)?;
        Ok(judge(&challenge, solution))
    })
}

fn judge(challenge: &Challenge, solution: Setup) -> String {
    let mut warnings: Vec<_> = solution.warnings.iter().map(Problem::to_string).collect();
    let unthinking = challenge.battle_with(&challenge.unthinking_army(&solution.roster));
    let unthinking = Setup::new(&unthinking, &solution.roster).ok();
    let fight = |setup: Setup| Attempt::fight(challenge, &Arc::new(setup), &|| true);
    let mut verdict = "a challenge".to_owned();
    if let Some(attempt) = fight(solution) {
        let (wins, stars) = (attempt.wins(), attempt.star_count());
        let Attempt { cost, dead, .. } = attempt;
        verdict += &format!(
            "\n  the solution wins {wins} of {BATTLES}, costs {cost} and has {dead} dead: \
             {stars} of {MAX_STARS} stars"
        );
        if stars < MAX_STARS {
            warnings.push("the solution does not earn every star".to_owned());
        }
    }
    if let Some(wins) = unthinking.and_then(fight).map(|attempt| attempt.wins()) {
        verdict += &format!("\n  an unthinking army wins {wins} of {BATTLES}");
        if wins * 100 >= MAX_UNTHINKING_PERCENT * BATTLES {
            warnings.push("it can be won without an idea".to_owned());
        }
    }
    for warning in warnings {
        verdict += &format!("\n  warning: {warning}");
    }
    verdict
}
