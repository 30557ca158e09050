//! What the effects of a ritual are worth to the computer, where a spearman is 10.

use std::collections::BTreeMap;

use super::enchantments;
use super::imagined::Imagined;
use super::treasury::{GEM, Treasury};
use crate::battle::Affliction;
use crate::battle::magic::{Path, Paths};
use crate::campaign::ai::planner::AiPlanner;
use crate::campaign::content::{Character, Effect, Feature, UnitName};
use crate::campaign::rules::effects::{
    Consequence, EffectRoller, Outcome, ProvinceChange, UnitChanges, UnitRef,
};
use crate::campaign::rules::{economy, military, units};
use crate::campaign::state::{CommanderId, EffectContext, ProvinceId, RealmId};
use crate::dice::Dice;

/// Effects are rolled this often, or until they have taken so many steps.
const TRIALS: i64 = 12;
const MAX_STEPS: usize = 6_000;
pub const GOLD_PER_WORTH: i64 = 2;
pub const PROVINCE: i64 = 150;
/// People are worth the taxes that they would pay in twenty months.
const PEOPLE_PER_WORTH: i64 = 10;
const GOD: i64 = 400;
/// The months for which a new site is expected to yield.
const SITE_MONTHS: i64 = 30;
/// So much might of one kind of troop halves the worth of more, as an army needs a mixture.
const GLUT: i64 = 500;
/// For each level by which a summoned mage passes the realm's best, since it opens new rituals.
const NEW_LEVEL: i64 = 90;

pub struct Appraiser<'a> {
    pub planner: &'a AiPlanner,
    /// The ruler's view, with guesses in its blanks.
    pub world: &'a Imagined,
    pub treasury: &'a Treasury,
    /// Its commanders' highest level in each path.
    pub best_levels: Paths,
    /// The might that it has of each kind of troop. Those whom nobody leads count double.
    troops: BTreeMap<&'a UnitName, i64>,
}

/// How far a rival's loss counts as the realm's gain, in percent.
#[derive(Clone, Copy)]
pub struct Enmity(pub i64);

pub fn kind_might(world: &Imagined, kind: &UnitName) -> i64 {
    world.rules.might(kind).into()
}

fn magic_worth(paths: Paths) -> i64 {
    let levels = paths.iter().map(|(path, level)| match i64::from(level) {
        level if path == Path::Holy => 10 * level,
        level => level * (10 * level + 25),
    });
    levels.sum()
}

/// What it would cost a realm to lose a commander, without its troops.
pub fn commander_worth(world: &Imagined, id: CommanderId) -> i64 {
    let commander = &world[id];
    let is_god = (world.rules.data.god_forms).contains_key(&*commander.body.kind);
    2 * kind_might(world, &commander.body.kind)
        + magic_worth(commander.paths)
        + GOD * i64::from(is_god)
        + enchantments::upheld_by(world, id)
}

impl<'a> Appraiser<'a> {
    pub fn new(planner: &'a AiPlanner, world: &'a Imagined, treasury: &'a Treasury) -> Self {
        let (mut best_levels, mut troops) = (Paths::default(), BTreeMap::<_, i64>::new());
        for (actor, _) in planner.everyone() {
            for (path, level) in world[actor.id].paths.iter() {
                best_levels[path] = best_levels[path].max(level);
            }
            for soldier in world[actor.id].troops() {
                *troops.entry(&soldier.kind).or_default() += 1;
            }
        }
        let garrisons = world.provinces.iter();
        for soldier in garrisons
            .filter_map(|land| land.garrisons.get(&planner.realm))
            .flatten()
        {
            *troops.entry(&soldier.kind).or_default() += 2;
        }
        for (kind, count) in &mut troops {
            *count *= kind_might(world, kind);
        }
        Self {
            planner,
            world,
            treasury,
            best_levels,
            troops,
        }
    }

    pub fn character(&self) -> &Character {
        self.planner.view.character(self.planner.realm)
    }

    /// Towards a neighbour whom it has singled out.
    pub fn spite(&self) -> Enmity {
        Enmity(Character::scaled(100, self.character().spite).into())
    }

    /// What a gain for some realm is worth to this one. Harm to a partner in a pact counts against it.
    pub fn to_us(&self, realm: RealmId, gain: i64, enmity: Enmity) -> i64 {
        match realm {
            RealmId::INDEPENDENTS => 0,
            _ if self.planner.is_friend(realm) => gain,
            _ if self.planner.is_at_peace_with(realm) => gain.min(0) * enmity.0 / 100,
            _ => -gain * enmity.0 / 100,
        }
    }

    /// The mean of a few trials.
    pub fn of_effects(&self, effects: &[Effect], context: &EffectContext, enmity: Enmity) -> i64 {
        let (mut dice, mut sum, mut trials, mut steps) = (Dice::new(1), 0, 0, 0);
        while trials < TRIALS && steps < MAX_STEPS {
            let roller = EffectRoller::new(self.world, &mut dice, context.clone());
            let outcome = roller.roll_out(effects);
            sum += self.of_outcome(&outcome, context, enmity);
            (trials, steps) = (trials + 1, steps + outcome.steps);
        }
        sum / trials
    }

    fn of_outcome(&self, outcome: &Outcome, context: &EffectContext, enmity: Enmity) -> i64 {
        let newcomers = outcome.newcomers.iter().enumerate().map(|(place, one)| {
            let changes = outcome.unit_changes.get(&UnitRef::Newcomer(place));
            let loss = changes.map_or(0, |changes| self.percent_lost(&one.kind, changes));
            self.of_newcomer(&one.kind, one.leads) * (100 - loss) / 100
        });
        let changes = outcome.unit_changes.iter();
        let changes = changes.filter_map(|(&body, changes)| self.of_changes(body, changes, enmity));
        let consequences = outcome.consequences.iter();
        let consequences = consequences.map(|one| self.of_consequence(one, context, enmity));
        newcomers.chain(changes).chain(consequences).sum()
    }

    pub fn of_newcomer(&self, kind: &UnitName, leads: bool) -> i64 {
        let might = kind_might(self.world, kind);
        if !leads {
            return might * GLUT / (GLUT + self.troops.get(kind).unwrap_or(&0));
        }
        let paths = self.world.rules[kind].unit.paths;
        let sorcery = paths.iter().filter(|&(path, _)| path != Path::Holy);
        let new_levels = sorcery.map(|(path, level)| level.saturating_sub(self.best_levels[path]));
        might + magic_worth(paths) + NEW_LEVEL * i64::from(new_levels.max().unwrap_or(0))
    }

    pub fn of_unit(&self, body: UnitRef) -> Option<i64> {
        Some(match body {
            UnitRef::Commander(id) => commander_worth(self.world, id),
            _ => units::soldier_might(self.world, body.soldier(self.world)?).into(),
        })
    }

    fn of_changes(&self, body: UnitRef, changes: &UnitChanges, enmity: Enmity) -> Option<i64> {
        let (soldier, (_, realm)) = body.soldier(self.world).zip(body.place(self.world))?;
        let worth = self.of_unit(body)?;
        let mut gain = -worth * self.percent_lost(&soldier.kind, changes) / 100;
        if let Some(shape) = changes.shape.as_ref().filter(|_| changes.end.is_none()) {
            let is_young_again = changes.is_renewed && units::is_old(self.world, soldier);
            gain += kind_might(self.world, shape) - kind_might(self.world, &soldier.kind)
                + worth * i64::from(is_young_again) / 2;
        }
        // A horror seed goes on to kill others.
        gain -= 15 * i64::from(changes.seed);
        Some(self.to_us(realm, gain, enmity))
    }

    /// How much of a unit's worth these changes take. Wounds count for little, since they heal.
    fn percent_lost(&self, kind: &UnitName, changes: &UnitChanges) -> i64 {
        if changes.end.is_some() {
            return 100;
        }
        let afflictions = changes
            .afflictions
            .iter()
            .map(|affliction| match affliction {
                Affliction::Feebleminded | Affliction::Diseased => 60,
                _ => 15,
            });
        let lost = afflictions.sum::<i64>()
            + 5 * i64::from(changes.wounds > 0)
            + 5 * i64::from(changes.marks)
            + 100 * i64::from(changes.years) / i64::from(self.world.rules[kind].age.span.max(1));
        lost.clamp(0, 100)
    }

    fn of_consequence(&self, what: &Consequence, context: &EffectContext, enmity: Enmity) -> i64 {
        let world = self.world;
        match what {
            Consequence::Gold(gold) => i64::from(*gold) / GOLD_PER_WORTH,
            Consequence::Gems(path, gems) if self.best_levels[*path] > 0 => GEM * i64::from(*gems),
            Consequence::Gems(_, gems) => i64::from(*gems),
            Consequence::Item(item) => {
                let item = world.rules.roster.items.get(item);
                item.map_or(0, |item| item.gold.into())
            }
            Consequence::Work { at, work, .. } => self.of_work(*at, *work, enmity),
            Consequence::Fight(attack) => self.of_fight(attack, enmity),
            Consequence::Travel(to, party) => {
                (context.caster).map_or(0, |caster| self.of_journey(caster, *to, *party))
            }
            Consequence::Twiceborn(id, ..) if world.religion.second_births.contains_key(id) => 0,
            Consequence::Twiceborn(id, shape, _) => {
                let risk = if units::is_old(world, &world[*id].body) {
                    60
                } else {
                    25
                };
                (kind_might(world, shape) + magic_worth(world[*id].paths)) * risk / 100
            }
            Consequence::Resurrect(id, shape, _) => {
                2 * kind_might(world, shape) + magic_worth(world[*id].paths)
            }
        }
    }

    fn of_work(&self, at: ProvinceId, work: ProvinceChange, enmity: Enmity) -> i64 {
        let land = &self.world[at];
        let gain = match work {
            ProvinceChange::Change(Feature::Wall, by) => {
                return self.to_us(land.holder(), self.of_wall(at, by), enmity);
            }
            ProvinceChange::Change(Feature::Candles, by) => return 10 * i64::from(by),
            ProvinceChange::TempleCheck => return 4,
            ProvinceChange::Reveal(path, level) => return self.of_search(at, path, level),
            ProvinceChange::Change(feature, by) => self.of_change(at, feature, by),
            ProvinceChange::Kill(people, _) => -i64::from(people) / PEOPLE_PER_WORTH,
            ProvinceChange::Raze(_) | ProvinceChange::Free => -PROVINCE,
        };
        self.to_us(land.owner, gain, enmity)
    }

    /// To the province's owner.
    fn of_change(&self, at: ProvinceId, feature: Feature, by: i32) -> i64 {
        let land = &self.world[at];
        let people = i64::from(land.population);
        match feature {
            // Unrest eats taxes for a few months, and at a fort it stops recruits too.
            Feature::Unrest => {
                let weight = 1 + i64::from(land.fort.is_some());
                -i64::from(by.max(-land.unrest)) * people * weight / 5_000
            }
            Feature::Population => i64::from(by) / PEOPLE_PER_WORTH,
            Feature::Defence => 5 * i64::from(by),
            Feature::Order | Feature::Production | Feature::Growth | Feature::Luck => {
                i64::from(by) * people / 400
            }
            Feature::Heat
            | Feature::Magic
            | Feature::Corpses
            | Feature::Candles
            | Feature::Wall => 0,
        }
    }

    /// To the fort's owner. A wall matters only in a siege, and by the months that it buys.
    fn of_wall(&self, at: ProvinceId, by: i32) -> i64 {
        let (view, fort) = (&self.planner.view, self.world[at].fort.as_ref());
        let Some(fort) = fort.filter(|_| view.is_besieged(at)) else {
            return 0;
        };
        let by = by.min(fort.breach).max(-military::wall(view, at).total);
        PROVINCE * i64::from(by) / i64::from(military::siege_damage(view, at).total.max(100))
    }

    pub fn of_search(&self, at: ProvinceId, path: Path, level: u8) -> i64 {
        let paths = [(path, level)].into_iter().collect();
        let hundredths = economy::hidden_gems(&self.planner.view, self.planner.realm, at, paths);
        i64::from(hundredths) * GEM * SITE_MONTHS / 100
    }
}
