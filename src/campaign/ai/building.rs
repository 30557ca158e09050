//! Forts, temples and laboratories.

use super::planner::{AiPlanner, CommanderRole};
use crate::battle::magic::Path;
use crate::campaign::content::{Character, TraditionKind};
use crate::campaign::rules::economy;
use crate::campaign::state::{Actor, Building, EconomyOrder, Order, ProvinceId, Rank};

/// A commander with more troops has better things to do than build.
const BUILDERS_ESCORT: usize = 8;
const PROVINCES_PER_TEMPLE: usize = 5;
/// With this much gold to spare, it builds more than it needs.
const PLENTY: i32 = 900;

fn order_for(building: Building) -> Order {
    Order::Economy(EconomyOrder::Build(building))
}

impl AiPlanner {
    pub fn keep_building(&mut self) {
        for actor in self.idle() {
            if let Order::Economy(EconomyOrder::Build(building)) = self.view[actor.id].order {
                self.order(actor.id, order_for(building));
            }
        }
    }

    /// Starts what it can pay for, and saves for the first thing that it cannot.
    pub fn plan_construction(&mut self) {
        if self.view.turn < self.settings.first_works && self.gold() < 3 * PLENTY {
            return;
        }
        for (building, site) in self.wanted_construction() {
            let cost = economy::building_cost(&self.view, site, self.realm, building);
            let is_paid = self.view.construction_of(site, building).is_some();
            let cost = cost.filter(|_| !is_paid).map_or(0, |cost| cost.total);
            let can_pay = self.gold() - self.savings >= cost;
            let builders = self
                .idle()
                .into_iter()
                .filter(|&actor| self.could_build(actor, building));
            match self.nearest_to(site, builders) {
                Some((actor, way)) if can_pay && way.is_empty() => {
                    self.order(actor.id, order_for(building));
                    continue;
                }
                // A leader who is raised on the spot is there as soon as any who walks.
                Some((actor, way))
                    if way.is_empty()
                        || building != Building::Fort
                        || self.view[site].people.is_none() =>
                {
                    self.dispatch(actor.id, way, Order::Defend);
                }
                _ => {
                    let fort = self.analysis.forts.first().copied().unwrap_or(site);
                    self.vacancies.insert(match building {
                        Building::Fort => (site, CommanderRole::Leader),
                        Building::Temple => (fort, CommanderRole::Priest),
                        Building::Laboratory => (fort, CommanderRole::Mage),
                    });
                }
            }
            self.savings += cost;
            if !can_pay {
                break;
            }
        }
    }

    fn could_build(&self, actor: Actor, building: Building) -> bool {
        let (commander, role) = (&self.view[actor.id], self.role(actor.id));
        let is_spare = commander.rank == Rank::Common && !self.view.is_mercenary(actor.id);
        let is_suited = match building {
            Building::Fort => role != CommanderRole::Mage,
            Building::Temple => commander.paths[Path::Holy] > 0,
            Building::Laboratory => role == CommanderRole::Mage,
        };
        is_spare && is_suited && commander.troops().count() <= BUILDERS_ESCORT
    }

    /// From the most wanted.
    fn wanted_construction(&self) -> Vec<(Building, ProvinceId)> {
        let (view, home, forts) = (&self.view, &self.analysis.home, &self.analysis.forts);
        let count = |has: &dyn Fn(ProvinceId) -> bool| home.iter().filter(|&&id| has(id)).count();
        let spare = (self.gold() / PLENTY) as usize;
        let mut wanted = Vec::new();
        let is_abandoned = |&id: &ProvinceId| self.is_fort_rising(id) && !self.has_mason(id);
        let abandoned = home.iter().copied().filter(is_abandoned);
        wanted.extend(abandoned.map(|id| (Building::Fort, id)));

        let is_faith_failing = count(&|id| view.candles_for(id, self.realm) > 0) * 3 < home.len();
        let parishes = Character::scaled(home.len() as i32, self.character().piety) as usize;
        let temples_due = parishes / PROVINCES_PER_TEMPLE + spare + usize::from(is_faith_failing);
        let temple = self
            .temple_site()
            .filter(|_| count(&|id| view[id].temple) < temples_due)
            .map(|id| (Building::Temple, id));
        wanted.extend(temple.filter(|_| is_faith_failing));

        let forts_due = 1 + home.len() / self.settings.provinces_per_fort + spare;
        if forts.len() + count(&|id| self.is_fort_rising(id)) < forts_due {
            wanted.extend(self.fort_site().map(|id| (Building::Fort, id)));
        }
        let unlettered = forts.iter().find(|&&id| !view[id].laboratory);
        wanted.extend(unlettered.map(|&id| (Building::Laboratory, id)));
        wanted.extend(temple.filter(|_| !is_faith_failing));
        if spare > 0 {
            wanted.extend(self.fort_to_enlarge().map(|id| (Building::Fort, id)));
        }
        wanted
    }

    /// Whether a province's first fort has been paid for, and is not finished.
    fn is_fort_rising(&self, id: ProvinceId) -> bool {
        self.view[id].fort.is_none() && self.view.construction_of(id, Building::Fort).is_some()
    }

    /// Whether anyone there has the order to build a fort.
    fn has_mason(&self, id: ProvinceId) -> bool {
        let mut present = self.view.commanders_of(self.realm, id);
        present.any(|one| self.view[one].order == order_for(Building::Fort))
    }

    fn temple_site(&self) -> Option<ProvinceId> {
        let home = self.analysis.home.iter().copied();
        let sites = home.filter(|&id| !self.view[id].temple && self.is_quiet(id));
        sites.max_by_key(|&id| {
            let land = &self.view[id];
            (land.fort.is_some(), self.is_inland(id), land.population)
        })
    }

    fn fort_site(&self) -> Option<ProvinceId> {
        let view = &self.view;
        let is_clear = |id: ProvinceId| view[id].fort.is_none() && !self.is_fort_rising(id);
        let would_melt = |id| {
            view.traditions(self.realm).has(TraditionKind::IceForts) && view.scales(id).heat >= 0
        };
        let is_fit = |&id: &ProvinceId| {
            is_clear(id) && !would_melt(id) && !view[id].is_sea() && self.analysis.is_safe(id, 0)
        };
        let sites = self.analysis.home.iter().copied().filter(is_fit);
        sites.max_by_key(|&id| self.promise(id))
    }

    /// The weakest that can still be built on.
    fn fort_to_enlarge(&self) -> Option<ProvinceId> {
        let view = &self.view;
        let can_grow = |&id: &ProvinceId| {
            !self.has_mason(id)
                && economy::building_cost(view, id, self.realm, Building::Fort).is_some()
        };
        let forts = self.analysis.forts.iter().copied().filter(can_grow);
        forts.min_by_key(|&id| view[id].fort.as_ref().map(|fort| fort.tier))
    }

    fn is_inland(&self, id: ProvinceId) -> bool {
        let mut neighbours = self.view[id].neighbours();
        neighbours.all(|next| self.is_friend(self.view[next].owner))
    }

    /// How good a place a province is for a fort.
    fn promise(&self, id: ProvinceId) -> i32 {
        let land = &self.view[id];
        let around = land.neighbours().filter(|&next| self.is_home(next));
        let drawn: i32 = around.map(|next| self.view[next].resources / 5).sum();
        let beside = |has: &dyn Fn(ProvinceId) -> bool| {
            land.neighbours().filter(|&next| has(next)).count() as i32
        };
        let has_builder = (self.idle_in(id).into_iter())
            .any(|one| self.could_build(Actor { id: one, at: id }, Building::Fort));
        land.resources + drawn + land.population / 200
            + 60 * i32::from(land.throne.is_some())
            + 50 * i32::from(has_builder)
            // Forts side by side draw on the same land.
            - 60 * beside(&|next| self.view[next].fort.is_some() || self.is_fort_rising(next))
            - 15 * beside(&|next| self.is_rival(self.view[next].owner))
    }
}
