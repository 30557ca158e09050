//! The figures that take the whole map to work out, asked for once for each view.

use std::sync::{Arc, OnceLock};

use super::parts;
use crate::battle::magic::Path;
use crate::campaign::explain::Sum;
use crate::campaign::fog::View;
use crate::campaign::rules::economy::{self, ResearchStep};
use crate::campaign::rules::magic::Mage;
use crate::campaign::rules::religion;
use crate::campaign::state::{Actor, CommanderId, RealmId};

pub struct Ledger {
    view: Arc<View>,
    /// The realm's, province by province.
    pub commanders: Vec<Actor>,
    pub balance: Sum,
    pub upkeep: Sum,
    pub gems: Vec<(Path, Sum)>,
    pub research: Sum,
    pub lessons: Vec<ResearchStep>,
    pub thrones: Sum,
    pub dominion: Sum,
    incomes: OnceLock<Vec<Sum>>,
    first_caster: OnceLock<Option<CommanderId>>,
}

impl Ledger {
    pub fn new(view: &Arc<View>, realm: RealmId) -> Self {
        let provinces = view.province_ids();
        let commanders = provinces.flat_map(|at| {
            view.commanders_of(realm, at)
                .map(move |id| Actor { id, at })
        });
        Self {
            view: view.clone(),
            commanders: commanders.collect(),
            balance: economy::balance(view, realm),
            upkeep: economy::upkeep(view, realm),
            gems: parts::arcane_paths()
                .map(|path| (path, economy::gem_income(view, realm, path)))
                .collect(),
            research: economy::research_points(view, realm),
            lessons: economy::research_schedule(view, realm),
            thrones: religion::throne_points(view, realm),
            dominion: religion::dominion_strength(view, realm),
            incomes: OnceLock::new(),
            first_caster: OnceLock::new(),
        }
    }

    pub fn is_of(&self, view: &Arc<View>) -> bool {
        Arc::ptr_eq(&self.view, view)
    }

    /// A mage who could cast some ritual this month.
    pub fn first_caster(&self) -> Option<CommanderId> {
        let can_cast = |actor: &&Actor| {
            let mage = Mage::of(&self.view, **actor);
            let mut rituals = self.view.rules.data.rituals.values();
            rituals.any(|ritual| {
                mage.lacks(ritual, self.view[mage.realm].gems_of(ritual.path.0))
                    .is_empty()
            })
        };
        *self
            .first_caster
            .get_or_init(|| self.commanders.iter().find(can_cast).map(|actor| actor.id))
    }

    /// By province.
    pub fn incomes(&self) -> &[Sum] {
        self.incomes.get_or_init(|| economy::incomes(&self.view))
    }
}
