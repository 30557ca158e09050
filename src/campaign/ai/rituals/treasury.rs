//! A realm's gems as the computer counts them: what it can spare, expects, and thinks them worth.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use crate::battle::magic::Path;
use crate::campaign::ai::planner::AiPlanner;
use crate::campaign::content::Effect;
use crate::campaign::rules::economy;

/// What a gem is usually worth, where a spearman is 10.
pub const GEM: i64 = 7;
/// Slaves can be hunted at need, and so are cheaper.
const SLAVE: i64 = 4;
/// A store of this many halves the worth of each.
const HOARD: i64 = 120;
/// The slaves that a realm takes in a month for each of its mages of Blood.
const CATCH: i32 = 2;

pub struct Treasury {
    stock: BTreeMap<Path, i32>,
    income: BTreeMap<Path, i32>,
    /// What is being kept back of each path.
    pub savings: BTreeMap<Path, i32>,
}

impl Treasury {
    pub fn of(planner: &AiPlanner) -> Self {
        let (view, realm) = (&planner.view, planner.realm);
        let mut stock = view[realm].gems.clone();
        for (_, path, gems) in economy::pledges(view, realm) {
            *stock.entry(path).or_default() -= gems;
        }
        let from_land = |path| (path, economy::gem_income(view, realm, path).total);
        let mut income: BTreeMap<_, _> = Path::iter().map(from_land).collect();
        let own = view.globals().filter(|(one, _)| one.realm == realm);
        let globals = own.filter_map(|(_, ritual)| ritual.global.as_ref());
        for effect in globals.flat_map(|global| &global.monthly) {
            if let Effect::Gems(path, gems) = effect {
                *income.entry(*path).or_default() += gems.constant().unwrap_or(0);
            }
        }
        let everyone = planner.everyone();
        let hunters = everyone.filter(|(actor, _)| view[actor.id].paths[Path::Blood] > 0);
        *income.entry(Path::Blood).or_default() += CATCH * hunters.count() as i32;
        Self {
            stock,
            income,
            savings: BTreeMap::new(),
        }
    }

    pub fn spare(&self, path: Path) -> i32 {
        let of = |gems: &BTreeMap<Path, i32>| gems.get(&path).copied().unwrap_or(0);
        (of(&self.stock) - of(&self.savings)).max(0)
    }

    pub fn income(&self, path: Path) -> i32 {
        self.income.get(&path).copied().unwrap_or(0)
    }

    /// What so many gems of a path are worth. Those that pile up unused are worth less.
    pub fn worth(&self, path: Path, gems: i32) -> i64 {
        let each = if path == Path::Blood { SLAVE } else { GEM };
        i64::from(gems) * each * HOARD / (HOARD + i64::from(self.spare(path)))
    }

    pub fn months_to_save(&self, path: Path, gems: i32) -> i32 {
        match (gems - self.spare(path), self.income(path)) {
            (..=0, _) => 0,
            (_, ..=0) => i32::MAX,
            (short, income) => (short - 1) / income + 1,
        }
    }

    pub fn spend(&mut self, path: Path, gems: i32) {
        *self.stock.entry(path).or_default() -= gems;
    }

    pub fn save(&mut self, path: Path, gems: i32) {
        self.savings.insert(path, gems);
    }

    pub fn is_saving(&self, path: Path) -> bool {
        self.savings.contains_key(&path)
    }
}
