//! How the computer uses rituals. It knows none by name: it rolls their effects, and weighs what
//! comes of them against their gems.
//!
//! Each month every ritual within reach becomes a few [`Prospect`]s. From the most profitable
//! down, each is cast if it can be, or else saved and prepared for. They also steer research.

mod enchantments;
mod fights;
mod imagined;
mod prospects;
mod schools;
mod targets;
mod treasury;
mod worth;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::planner::{AiPlanner, CommanderRole};
use crate::campaign::content::Purpose;
use crate::campaign::rules::economy::RealmCommand;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::state::{Actor, CommanderId, EconomyOrder, Order, Rank};
use prospects::Prospect;
use treasury::Treasury;
use worth::Appraiser;
pub(super) use worth::commander_worth;

/// It saves for a ritual only if its income will get there within so many months.
const PATIENCE: i32 = 18;
/// An army will not wait as long to be struck.
const PATIENCE_FOR_A_TARGET: i32 = 4;
/// So many months ahead, the caster is called in and made ready.
const NOTICE: i32 = 3;
const RESEARCH: Order = Order::Economy(EconomyOrder::Research);

impl AiPlanner {
    /// Sets the research queue, and gives tasks to the mages whom rituals need.
    pub fn cast_rituals(&mut self) {
        // Last month's orders must not hold on to gems.
        for actor in self.idle() {
            if matches!(self.view[actor.id].order, Order::Ritual(_)) {
                self.withdraw(actor.id);
            }
        }
        let mut treasury = Treasury::of(self);
        let mut prospects = Vec::new();
        if self.settings.is_learned {
            let world = imagined::world(&self.view, self.realm);
            prospects = Appraiser::new(self, &world, &treasury).prospects();
        }
        let research_queue = schools::wanted(self, &prospects);
        self.realm_command(RealmCommand::ResearchQueue(research_queue));

        prospects.sort_by_key(|prospect| Reverse(prospect.profit));
        let mut settled = BTreeSet::new();
        for prospect in &prospects {
            if settled.contains(&prospect.rivalry) {
                continue;
            }
            if self.cast(prospect, &mut treasury) || self.prepare(prospect, &mut treasury) {
                settled.insert(&prospect.rivalry);
            }
        }
        self.saved_gems = treasury.savings;
        self.shelter_upholders();
    }

    fn cast(&mut self, prospect: &Prospect, treasury: &mut Treasury) -> bool {
        let spare = treasury.spare(prospect.path);
        if !prospect.is_ready() || prospect.gems > spare {
            return false;
        }
        let mut casting = prospect.casting.clone();
        if prospect.purpose == Purpose::Global {
            // What is left over makes it harder to dispel.
            casting.extra_gems += (spare - prospect.gems).min(prospect.gems / 3);
        }
        let gems = prospect.gems + casting.extra_gems - prospect.casting.extra_gems;
        let mut casters = self.casters_for(prospect).into_iter();
        let is_cast = casters.any(|id| self.order(id, Order::Ritual(casting.clone())));
        if is_cast {
            treasury.spend(prospect.path, gems);
        }
        is_cast
    }

    /// The one for whom it was weighed, and then any mage beside it.
    fn casters_for(&self, prospect: &Prospect) -> Vec<CommanderId> {
        let is_personal = matches!(prospect.purpose, Purpose::Travel | Purpose::Change);
        let mut casters = self.idle_in(prospect.caster.at);
        casters.retain(|&id| {
            let is_spare = self.role(id) == CommanderRole::Mage && !self.has_troops(id);
            let has_path = self.view[id].paths[prospect.path] > 0;
            id == prospect.caster.id || is_spare && has_path && !is_personal
        });
        casters.sort_by_key(|&id| {
            let level = self.view[id].paths[prospect.path];
            (id != prospect.caster.id, Reverse(level))
        });
        casters
    }

    /// Saves for a ritual that cannot be cast yet, unless its path's gems are being saved already.
    fn prepare(&mut self, prospect: &Prospect, treasury: &mut Treasury) -> bool {
        let (path, training) = (prospect.path, &prospect.training);
        let gems = prospect.gems + training.gems;
        let months_to_save = treasury.months_to_save(path, gems);
        let patience = match prospect.purpose {
            Purpose::Travel => 0,
            Purpose::Attack | Purpose::Boon | Purpose::Search => PATIENCE_FOR_A_TARGET,
            _ => PATIENCE,
        };
        let wait = months_to_save.max(prospect.months_of_research);
        // What comes in during the research need not be kept back now.
        let to_keep = gems - treasury.income(path) * prospect.months_of_research;
        let lacks_only_a_mage = prospect.is_ready() && wait == 0;
        let is_in_sight = wait <= patience && schools::are_queued(self, &prospect.research);
        if treasury.is_saving(path) || !is_in_sight || to_keep <= 0 || lacks_only_a_mage {
            return false;
        }
        let caster = self.view.actor(prospect.caster.id);
        if let Some(caster) = caster.filter(|caster| self.is_free(caster.id) && wait <= NOTICE) {
            self.make_ready(caster, prospect);
        }
        treasury.save(path, to_keep);
        true
    }

    /// Brings the caster to its laboratory and keeps it there, with a level more if it needs one.
    fn make_ready(&mut self, caster: Actor, prospect: &Prospect) {
        if caster != prospect.caster {
            self.send_toward(caster, RESEARCH, |_, id| id == prospect.caster.at);
            return;
        }
        for item in &prospect.training.boosters {
            if !self.arrange(ArmyCommand::Equip(caster.id, item.clone())) {
                let forging = Order::Economy(EconomyOrder::Forge(item.clone()));
                let mut smiths = self
                    .idle_of(CommanderRole::Mage)
                    .into_iter()
                    .chain([caster]);
                _ = smiths
                    .any(|smith| self.is_free(smith.id) && self.order(smith.id, forging.clone()));
            }
        }
        if self.is_free(caster.id) {
            let empowering = Order::Economy(EconomyOrder::Empower(prospect.path));
            let is_empowered =
                prospect.training.empowerments > 0 && self.order(caster.id, empowering);
            _ = is_empowered || self.order(caster.id, RESEARCH);
        }
    }

    /// An enchantment dies with its caster, so a mage who holds one stays at its books.
    fn shelter_upholders(&mut self) {
        for actor in self.idle_of(CommanderRole::Mage) {
            let is_god = self.view[actor.id].rank == Rank::God;
            if !is_god && enchantments::upheld_by(&self.view, actor.id) > 0 {
                self.send_toward(actor, RESEARCH, |planner, id| planner.view[id].laboratory);
            }
        }
    }
}
