//! Rolling effects. Nothing here changes the campaign, so formulas read it as it was at the start.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::choose::Search;
use super::outcome::{Consequence, Outcome, ProvinceChange, UnitRef};
use crate::battle::magic::Path;
use crate::campaign::content::{Chance, Contest, Effect, Formula};
use crate::campaign::explain::{Check, RollLabel, Throw};
use crate::campaign::state::{Campaign, EffectContext, ProvinceId};
use crate::dice::Dice;

/// The most rolls that are kept for a province's report.
pub const MAX_CHECKS: usize = 24;
const MAX_STEPS: usize = 200_000;
const STEPS_A_PROVINCE: usize = 2_000;

/// Why the effects that follow are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Loop,
    All,
}

pub type Flow = ControlFlow<Exit>;

pub(super) const ON: Flow = Flow::Continue(());

pub struct EffectRoller<'a> {
    pub campaign: &'a Campaign,
    pub dice: &'a mut Dice,
    /// Its province is the chosen one.
    pub context: EffectContext,
    pub body: Option<UnitRef>,
    pub outcome: Outcome,
    pub search: Search,
    /// People who have been killed so far, so that none dies twice.
    pub killed: BTreeMap<ProvinceId, i32>,
    /// Whether the same is being done to every province.
    pub is_sweeping: bool,
    max_steps: usize,
    pub fights_left: usize,
}

impl<'a> EffectRoller<'a> {
    pub fn new(campaign: &'a Campaign, dice: &'a mut Dice, context: EffectContext) -> Self {
        let chosen = context.subject.or(context.caster);
        Self {
            body: (chosen.filter(|&id| campaign.commander(id).is_some())).map(UnitRef::Commander),
            campaign,
            dice,
            context,
            outcome: Outcome::default(),
            search: Search::default(),
            killed: BTreeMap::new(),
            is_sweeping: false,
            max_steps: MAX_STEPS,
            fights_left: 20 + campaign.provinces.len() / 20,
        }
    }

    pub fn roll_out(mut self, effects: &[Effect]) -> Outcome {
        _ = self.all(effects);
        self.outcome.names = self.context.names;
        self.outcome
    }

    /// Counts work against the limit that keeps any file from stalling a month.
    pub fn spend(&mut self, steps: usize) {
        self.outcome.steps += steps;
    }

    /// Effects that range over the whole map may take longer on a larger one.
    pub fn range_widely(&mut self) {
        self.max_steps = MAX_STEPS + STEPS_A_PROVINCE * self.campaign.provinces.len();
    }

    pub fn step(&mut self) -> Flow {
        self.spend(1);
        if self.outcome.steps <= self.max_steps {
            return ON;
        }
        self.outcome.is_spent = true;
        Flow::Break(Exit::All)
    }

    pub fn all(&mut self, effects: &[Effect]) -> Flow {
        self.step()?;
        effects.iter().try_for_each(|effect| self.one(effect))
    }

    /// Runs a loop, then chooses again whatever was chosen before it.
    pub fn looping(&mut self, rounds: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let before = (self.context.province, self.context.path, self.body);
        let flow = rounds(self);
        (self.context.province, self.context.path, self.body) = before;
        match flow {
            Flow::Break(Exit::Loop) => ON,
            other => other,
        }
    }

    fn one(&mut self, effect: &Effect) -> Flow {
        self.step()?;
        match effect {
            Effect::Let(name, formula) => {
                let value = self.amount(RollLabel::Variable(name.clone()), formula);
                self.context.names.insert(name.clone(), value);
            }
            Effect::If(condition, then) if self.holds(condition) => self.all(then)?,
            Effect::If(..) => {}
            Effect::Cases(cases) => {
                self.spend(cases.len());
                if let Some((_, then)) = cases.iter().find(|(condition, _)| self.holds(condition)) {
                    self.all(then)?;
                }
            }
            Effect::Table(rows) => self.table(rows)?,
            Effect::Chance(chance) => self.chance(chance)?,
            Effect::Contest(contest) => self.contest(contest)?,
            Effect::Repeat(times, then) => {
                let times = self.value(times);
                self.looping(|run| (0..times).try_for_each(|_| run.all(then)))?;
            }
            Effect::EachPath(then) => self.each_path(then)?,
            Effect::Stop => return Flow::Break(Exit::Loop),
            Effect::End => {
                self.outcome.has_ended = true;
                return Flow::Break(Exit::All);
            }

            Effect::Provinces(choice) => self.provinces(choice)?,
            Effect::Seek(seek) => self.seek(seek)?,
            Effect::Units(choice) => self.units(choice)?,

            Effect::Summon(summons) => self.summon(summons)?,
            Effect::Locals(count) => self.summon_locals(count)?,
            Effect::Attack(attack) => self.fight(attack, None)?,
            Effect::Ambush(attack) if self.body.is_some() => self.fight(attack, self.body)?,
            Effect::Ambush(_) => {}
            Effect::Defect => self.defect(),

            Effect::Wound(wound) => self.wound(wound),
            Effect::Unresisted(bonus, then) if self.overcomes(bonus) => self.all(then)?,
            Effect::Unresisted(..) => {}
            Effect::Slay => self.slay(),
            Effect::Afflict(afflictions) => {
                let affliction = self.dice.pick(afflictions);
                self.change_unit(|changes| changes.afflictions.extend(affliction));
            }
            Effect::Mark(marks) => {
                let marks = self.amount(RollLabel::HorrorMarks, marks);
                self.change_unit(|changes| changes.marks = changes.marks.saturating_add(marks));
            }
            Effect::Seed(seed) => {
                let seed = self.amount(RollLabel::HorrorSeed, seed);
                self.change_unit(|changes| changes.seed = changes.seed.max(seed));
            }
            Effect::Age(years) => {
                let years = self.value(years);
                self.change_unit(|changes| changes.years = changes.years.saturating_add(years));
            }
            Effect::Become(transformation) => self.transform(transformation),
            Effect::Twiceborn(shapes) => self.raise(shapes, true, Consequence::Twiceborn),
            Effect::Resurrect(shapes) => self.raise(shapes, false, Consequence::Resurrect),
            Effect::Travel(company) => {
                self.consequence(Consequence::Travel(self.context.province, *company))
            }

            Effect::Gold(gold) => {
                let gold = self.amount(RollLabel::Gold, gold);
                self.consequence(Consequence::Gold(gold));
            }
            Effect::Gems(path, gems) => {
                let gems = self.amount(RollLabel::Gems, gems);
                self.consequence(Consequence::Gems(*path, gems));
            }
            Effect::Item(items) => {
                // Items are kept one by one, so each counts for much.
                self.spend(10_000);
                if let Some(item) = self.dice.pick(items) {
                    self.consequence(Consequence::Item(item.clone()));
                }
            }
            Effect::Change(feature, by) => self.change(*feature, by),
            Effect::Kill(killing) => self.kill(&killing.people, killing.corpses),
            Effect::Raze(target) => self.work(ProvinceChange::Raze(*target)),
            Effect::Reveal(level) => self.reveal(level),
            Effect::TempleCheck => {
                self.spend(200);
                self.work(ProvinceChange::TempleCheck);
            }
            Effect::Free => self.work(ProvinceChange::Free),
        }
        ON
    }

    pub fn value(&mut self, formula: &Formula) -> i32 {
        formula.work_out(self)
    }

    pub fn holds(&mut self, condition: &Formula) -> bool {
        self.value(condition) > 0
    }

    /// A value whose dice, if it has any, go into the report.
    pub fn amount(&mut self, what: RollLabel, formula: &Formula) -> i32 {
        let rolled = self.value(formula);
        if formula.has_dice() {
            self.note(|| Check::Amount {
                what,
                dice: Throw::Formula(formula.clone()),
                rolled,
            });
        }
        rolled
    }

    pub fn note(&mut self, check: impl FnOnce() -> Check) {
        if !self.is_sweeping && !self.is_unseen() {
            let checks = self
                .outcome
                .checks
                .entry(self.context.province)
                .or_default();
            if checks.len() < MAX_CHECKS {
                checks.push(check());
            }
        }
    }

    /// Whether the chosen unit is in hiding, so that a report of its rolls would give it away.
    fn is_unseen(&self) -> bool {
        let Some(UnitRef::Commander(id) | UnitRef::Troop(id, ..)) = self.body else {
            return false;
        };
        self.campaign[id].is_hidden && self.context.subject.or(self.context.caster) != Some(id)
    }

    pub fn passes(&mut self, what: RollLabel, percent: i32) -> bool {
        let rolled = self.dice.die(100);
        if (1..100).contains(&percent) {
            self.note(|| Check::Chance {
                what,
                percent,
                rolled,
            });
        }
        rolled <= percent
    }

    /// Notes a contest about the chosen unit, each side a number and its dice. Ours wins a tie.
    pub fn wins(&mut self, what: RollLabel, ours: (i32, i32), theirs: (i32, i32)) -> bool {
        let won = ours.0 + ours.1 >= theirs.0 + theirs.1;
        let kind = self.kind();
        self.note(|| Check::Contest {
            what: match kind {
                Some(kind) => RollLabel::OfUnit(Box::new(what), kind),
                None => what,
            },
            ours,
            theirs,
            won,
        });
        won
    }

    fn table(&mut self, rows: &[(u16, Vec<Effect>)]) -> Flow {
        let total: i32 = rows.iter().map(|(weight, _)| i32::from(*weight)).sum();
        let rolled = self.dice.die(total);
        self.spend(rows.len());
        self.note(|| Check::Amount {
            what: RollLabel::Table,
            dice: Throw::Die(total),
            rolled,
        });
        let mut left = rolled;
        let drawn = rows.iter().find(|(weight, _)| {
            left -= i32::from(*weight);
            left <= 0
        });
        drawn.map_or(ON, |(_, then)| self.all(then))
    }

    fn chance(&mut self, chance: &Chance) -> Flow {
        let percent = self.value(&chance.percent);
        let what = match &*chance.what {
            "" => RollLabel::Chance,
            what => RollLabel::Named(what.into()),
        };
        if self.passes(what, percent) {
            self.all(&chance.then)
        } else {
            self.all(&chance.otherwise)
        }
    }

    fn contest(&mut self, contest: &Contest) -> Flow {
        let [ours, theirs] = [&contest.ours, &contest.theirs].map(|side| {
            let rolled = match &contest.dice {
                Some(dice) => self.value(dice),
                None => self.dice.drn().total(),
            };
            (self.value(side), rolled)
        });
        if self.wins(RollLabel::Named(contest.what.clone()), ours, theirs) {
            self.all(&contest.won)
        } else {
            self.all(&contest.lost)
        }
    }

    fn each_path(&mut self, then: &[Effect]) -> Flow {
        let paths = self.caster_paths();
        self.looping(|run| {
            let mut paths = paths.iter().filter(|&(path, _)| path != Path::Holy);
            paths.try_for_each(|(path, _)| {
                run.context.path = Some((path, 0));
                run.all(then)
            })
        })
    }
}
