//! Every casting that would be worth its cost, with what it would take to get there.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::schools;
use super::worth::Appraiser;
use crate::battle::magic::{Path, School};
use crate::campaign::ai::planner::CommanderRole;
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::refusal::Shortfall;
use crate::campaign::rules::magic::Mage;
use crate::campaign::rules::{economy, military};
use crate::campaign::state::{Actor, Casting, ProvinceId, Rank};

/// What a mage's month of research is worth.
const MONTH: i64 = 15;
/// A month's thought is bounded, whatever the size of the realm.
const MAX_LABORATORIES: usize = 3;
/// It looks no further ahead than this many levels of a path, and months of research.
const MAX_TRAINING: u8 = 3;
const MAX_RESEARCH_MONTHS: i32 = 24;
/// The most times that it casts one summons in a month, and counts on casting any ritual.
const MAX_USES: i64 = 4;

pub struct Prospect {
    pub casting: Casting,
    pub purpose: Purpose,
    pub path: Path,
    /// Where it would cast, which may not be where it is.
    pub caster: Actor,
    pub is_caster_there: bool,
    /// With the extra ones.
    pub gems: i32,
    pub training: Training,
    /// The levels that it and its training need, and that are not yet known.
    pub research: Vec<(School, u8)>,
    pub months_of_research: i32,
    /// Its worth, in percent of its cost.
    pub profit: i64,
    /// What all its uses would bring, less their cost.
    pub gain: i64,
    /// Of the prospects that share this, one at most is taken up in a month.
    pub rivalry: Rivalry,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rivalry {
    /// Raising or dispelling it.
    Global(String),
    Dome(ProvinceId),
    Journey(Option<ProvinceId>),
    /// A ritual, its target, and how often it has been cast already.
    Casting(String, Option<ProvinceId>, i64),
}

/// How a mage gains the levels that it lacks.
#[derive(Clone, Default)]
pub struct Training {
    pub boosters: Vec<String>,
    pub empowerments: u8,
    pub gems: i32,
    /// The level of Construction that the boosters need.
    construction: u8,
}

impl Training {
    fn months(&self) -> i64 {
        self.boosters.len() as i64 + i64::from(self.empowerments)
    }
}

impl Prospect {
    /// Whether it lacks nothing but perhaps gems.
    pub fn is_ready(&self) -> bool {
        self.is_caster_there && self.research.is_empty() && self.training.months() == 0
    }
}

impl Appraiser<'_> {
    pub fn prospects(&self) -> Vec<Prospect> {
        let everyone = self.planner.everyone().map(|(actor, _)| actor);
        let mages = everyone.filter(|actor| !self.world[actor.id].paths.is_empty());
        let mut mages: Vec<_> = mages.map(|actor| Mage::of(self.world, actor)).collect();
        let mut prospects = Vec::new();
        for (name, ritual) in &self.world.rules.data.rituals {
            let path = ritual.path.0;
            if schools::months_to(self.planner, &[ritual.school]) > MAX_RESEARCH_MONTHS
                || self.treasury.spare(path) + self.treasury.income(path) <= 0
            {
                continue;
            }
            mages.sort_by_key(|mage| (Reverse(mage.paths[path]), mage.actor.id));
            for (mage, training) in self.casters(&mages, ritual) {
                for casting in self.castings(&mage, name, ritual) {
                    self.weigh(&mage, ritual, casting, &training, &mut prospects);
                }
            }
        }
        prospects
    }

    /// The best in each of a few laboratories who could cast it now, or else the one who is nearest
    /// to that.
    fn casters<'m>(&self, mages: &[Mage<'m>], ritual: &Ritual) -> Vec<(Mage<'m>, Training)> {
        let (planner, world) = (self.planner, self.world);
        let ((path, level), purpose) = (ritual.path, ritual.purpose());
        let can_be_spared = |mage: &&Mage| {
            let id = mage.actor.id;
            let is_a_scholar = planner.role(id) == CommanderRole::Mage && !planner.has_troops(id);
            let has_second = (ritual.second).is_none_or(|(path, level)| mage.paths[path] >= level);
            let is_worth_a_general = matches!(purpose, Purpose::Global | Purpose::Travel);
            has_second && !world.is_mercenary(id) && (is_a_scholar || is_worth_a_general)
        };
        let suits = |mage: &Mage| {
            let mut lacks = mage.lacks(ritual, 0).into_iter();
            lacks.all(|lack| {
                matches!(
                    lack,
                    Shortfall::Path(..) | Shortfall::Research(..) | Shortfall::Gems(..)
                )
            })
        };
        let mut seen = BTreeSet::new();
        let ready = mages.iter().filter(can_be_spared).filter(|mage| {
            mage.paths[path] >= level
                && planner.is_free(mage.actor.id)
                && world.has_laboratory(mage.actor)
                && suits(mage)
                && seen.insert(mage.actor.at)
        });
        let is_known = world[planner.realm].research.level(ritual.school.0) >= ritual.school.1;
        let ready = ready.take(if is_known { MAX_LABORATORIES } else { 1 });
        let ready: Vec<_> = ready
            .map(|mage| (mage.clone(), Training::default()))
            .collect();
        if !ready.is_empty() || purpose == Purpose::Travel {
            return ready;
        }
        let nearest = mages.iter().filter(can_be_spared).min_by_key(|mage| {
            let is_god = world[mage.actor.id].rank == Rank::God;
            let is_away = !world.has_laboratory(mage.actor);
            (level.saturating_sub(mage.paths[path]), is_away, is_god)
        });
        let trained = nearest.and_then(|mage| {
            let training = self.training(mage, path, level)?;
            let laboratories = planner
                .analysis
                .home
                .iter()
                .filter(|&&at| world[at].laboratory);
            let mut moved = [&mage.actor.at]
                .into_iter()
                .chain(laboratories)
                .map(|&at| Mage {
                    actor: Actor { at, ..mage.actor },
                    ..mage.clone()
                });
            Some((moved.find(|mage| suits(mage))?, training))
        });
        Vec::from_iter(trained)
    }

    /// Items first, since they are cheaper than empowerment.
    fn training(&self, mage: &Mage, path: Path, level: u8) -> Option<Training> {
        let (world, id) = (self.world, mage.actor.id);
        let (mut training, mut short) =
            (Training::default(), level.saturating_sub(mage.paths[path]));
        if short > MAX_TRAINING {
            return None;
        }
        let mut recipes = Vec::from_iter(world.rules.data.recipes.iter().filter(|_| short > 0));
        let vault = &world[mage.realm].vault;
        recipes.sort_by_key(|(name, recipe)| (!vault.contains(name), recipe.level));
        for (name, recipe) in recipes {
            let boost = world
                .rules
                .roster
                .items
                .get(name)
                .map_or(0, |item| item.boost[path]);
            let is_usable = short > 0
                && boost > 0
                && recipe
                    .paths
                    .iter()
                    .all(|(path, level)| mage.paths[path] >= level)
                && !world[id].items.contains(name)
                && military::can_bear(world, id, name).is_ok()
                && schools::months_to(self.planner, &[(School::Construction, recipe.level)])
                    <= MAX_RESEARCH_MONTHS;
            if !is_usable {
                continue;
            }
            if !vault.contains(name) {
                let costs = economy::forging_cost(world, id, name).into_iter();
                training.gems += costs.map(|(_, cost)| cost.total).sum::<i32>();
                training.construction = training.construction.max(recipe.level);
            }
            training.boosters.push(name.clone());
            short = short.saturating_sub(boost);
        }
        let own = world[id].paths[path];
        let prices = (1..=short).map(|step| economy::empowerment_price(world, own + step).total);
        training.gems += prices.sum::<i32>();
        training.empowerments = short;
        Some(training)
    }

    /// Adds it to `prospects` if it would pay, and again for each further casting of a summons.
    fn weigh(
        &self,
        mage: &Mage,
        ritual: &Ritual,
        casting: Casting,
        training: &Training,
        prospects: &mut Vec<Prospect>,
    ) {
        let (treasury, path, purpose) = (self.treasury, ritual.path.0, ritual.purpose());
        let gems = mage.price(ritual) + casting.extra_gems;
        let worth = self.of_casting(mage, ritual, &casting);
        let is_caster_there = self.world.actor(mage.actor.id) == Some(mage.actor);
        let cost = treasury.worth(path, gems) + MONTH;
        // Half of its training is charged to this ritual, since the mage keeps the levels.
        let outlay = treasury.worth(path, training.gems) / 2
            + MONTH * (training.months() + 3 * i64::from(!is_caster_there));
        let in_a_year = treasury.spare(path) + 12 * treasury.income(path) - training.gems;
        let uses = match purpose {
            Purpose::Summons | Purpose::Attack | Purpose::Search => {
                i64::from(in_a_year / gems).clamp(1, MAX_USES)
            }
            _ => 1,
        };
        let known = &self.world[mage.realm].research;
        let mut research = vec![ritual.school, (School::Construction, training.construction)];
        research.retain(|&(school, level)| known.level(school) < level);
        let repeats = if purpose == Purpose::Summons && outlay == 0 {
            uses
        } else {
            1
        };
        for repeat in 0..repeats {
            let worth = worth * 6 / (6 + repeat);
            let gain = uses * (worth - cost) - outlay;
            if gain <= 0 {
                return;
            }
            let rivalry = match purpose {
                Purpose::Global | Purpose::Dispel => {
                    Rivalry::Global(casting.against.as_ref().unwrap_or(&casting.ritual).clone())
                }
                Purpose::Dome => Rivalry::Dome(mage.actor.at),
                Purpose::Travel => Rivalry::Journey(casting.target),
                _ => Rivalry::Casting(casting.ritual.clone(), casting.target, repeat),
            };
            prospects.push(Prospect {
                casting: casting.clone(),
                purpose,
                path,
                caster: mage.actor,
                is_caster_there,
                gems,
                training: training.clone(),
                months_of_research: schools::months_to(self.planner, &research),
                research: research.clone(),
                profit: 100 * uses * worth / (uses * cost + outlay),
                gain,
                rivalry,
            });
        }
    }
}
