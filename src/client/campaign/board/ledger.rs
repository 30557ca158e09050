//! The figures that take the whole map to work out, asked for once for each view.

use std::sync::{Arc, OnceLock};

use super::parts;
use crate::battle::magic::Path;
use crate::campaign::land::Lesson;
use crate::campaign::{Actor, Campaign, RealmId, Sum};

pub struct Ledger {
    view: Arc<Campaign>,
    /// The realm's, province by province.
    pub commanders: Vec<Actor>,
    pub balance: Sum,
    pub upkeep: Sum,
    pub gems: Vec<(Path, Sum)>,
    pub research: Sum,
    pub lessons: Vec<Lesson>,
    pub thrones: Sum,
    pub dominion: Sum,
    incomes: OnceLock<Vec<Sum>>,
}

impl Ledger {
    pub fn new(view: &Arc<Campaign>, realm: RealmId) -> Self {
        let provinces = view.province_ids();
        let commanders = provinces.flat_map(|at| {
            view.commanders_of(realm, at)
                .map(move |id| Actor { id, at })
        });
        Self {
            view: view.clone(),
            commanders: commanders.collect(),
            balance: view.balance(realm),
            upkeep: view.upkeep(realm),
            gems: parts::arcane_paths()
                .map(|path| (path, view.gem_income(realm, path)))
                .collect(),
            research: view.research_points(realm),
            lessons: view.research_schedule(realm),
            thrones: view.throne_points(realm),
            dominion: view.dominion_strength(realm),
            incomes: OnceLock::new(),
        }
    }

    pub fn is_of(&self, view: &Arc<Campaign>) -> bool {
        Arc::ptr_eq(&self.view, view)
    }

    /// By province.
    pub fn incomes(&self) -> &[Sum] {
        self.incomes.get_or_init(|| self.view.incomes())
    }
}
