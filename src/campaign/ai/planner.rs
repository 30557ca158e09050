//! A ruler at work: its view, the commands given so far, and who is still without a task.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::{self, MapAnalysis};
use super::settings::AiSettings;
use crate::battle::Unit;
use crate::battle::magic::{Path, Paths};
use crate::campaign::command::{self, Command};
use crate::campaign::content::{Character, TalentKind, UnitType, magic_levels};
use crate::campaign::fog::View;
use crate::campaign::rules::economy::RealmCommand;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::state::{Actor, CommanderId, Order, ProvinceId, Rank, RealmId};

/// A commander who can lead fewer is no general.
const GENERAL: i32 = 40;

pub(super) struct AiPlanner {
    /// Each command is tried on it, so it always shows what is left to spend.
    pub view: View,
    pub realm: RealmId,
    pub settings: AiSettings,
    pub analysis: MapAnalysis,
    pub commands: Vec<Command>,
    /// Gold that is kept back for a building.
    pub savings: i32,
    /// Gems that are kept back for a ritual.
    pub saved_gems: BTreeMap<Path, i32>,
    /// The commanders that it has found itself short of, and where.
    pub vacancies: BTreeSet<(ProvinceId, CommanderRole)>,
    /// The provinces that its god is taking alone this month.
    pub gods_conquests: Vec<ProvinceId>,
    free: BTreeSet<CommanderId>,
    roll: Vec<(Actor, CommanderRole)>,
}

/// What a commander is best used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CommanderRole {
    Leader,
    Mage,
    Priest,
    /// A scout, a spy or an assassin.
    Agent,
}

/// How many troops a unit can lead, of the living or else of the dead.
pub(super) fn leadership(unit: &Unit) -> i32 {
    unit.leadership.max(unit.undead_leadership)
}

impl CommanderRole {
    pub fn of(unit_type: &UnitType, paths: Paths) -> Self {
        let is_general = leadership(&unit_type.unit) >= GENERAL;
        match magic_levels(paths) {
            2.. => Self::Mage,
            _ if is_general => Self::Leader,
            1 => Self::Mage,
            _ if paths[Path::Holy] > 0 => Self::Priest,
            _ if unit_type.talents.has(TalentKind::Stealthy) => Self::Agent,
            _ => Self::Leader,
        }
    }
}

impl AiPlanner {
    /// `None` unless `view` is some realm's view.
    pub fn new(view: View, settings: AiSettings) -> Option<Self> {
        let realm = view.viewer()?;
        let subjects = view.commanders().filter(|(_, one)| one.realm == realm);
        let roll: Vec<_> = subjects
            .filter_map(|(id, _)| Some((view.actor(id)?, role_of(&view, id))))
            .collect();
        let ids = roll.iter().map(|(actor, _)| actor.id);
        Some(Self {
            realm,
            settings: settings.in_character(view.character(realm)),
            analysis: MapAnalysis::of(&view, realm),
            commands: Vec::new(),
            savings: 0,
            saved_gems: BTreeMap::new(),
            vacancies: BTreeSet::new(),
            gods_conquests: Vec::new(),
            free: ids.filter(|&id| !view[id].is_raving).collect(),
            roll,
            view,
        })
    }

    /// Whether the command was taken.
    pub fn give(&mut self, command: Command) -> bool {
        let is_taken = command::apply_to_view(&mut self.view, self.realm, &command).is_ok();
        if is_taken {
            if let Command::Order(id, _) = command {
                self.free.remove(&id);
            }
            self.commands.push(command);
        }
        is_taken
    }

    pub fn order(&mut self, id: CommanderId, order: Order) -> bool {
        self.give(Command::Order(id, order))
    }

    /// Takes back a commander's order, and leaves it free.
    pub fn withdraw(&mut self, id: CommanderId) {
        if self.order(id, Order::Defend) {
            self.free.insert(id);
        }
    }

    pub fn realm_command(&mut self, realm_command: RealmCommand) -> bool {
        self.give(Command::Realm(realm_command))
    }

    pub fn arrange(&mut self, army_command: ArmyCommand) -> bool {
        self.give(Command::Army(army_command))
    }

    pub fn is_free(&self, id: CommanderId) -> bool {
        self.free.contains(&id)
    }

    pub fn is_friend(&self, realm: RealmId) -> bool {
        self.view.are_friends(realm, self.realm)
    }

    /// Whether it will neither attack that realm nor be attacked by it.
    pub fn is_at_peace_with(&self, realm: RealmId) -> bool {
        analysis::is_at_peace(&self.view, self.realm, realm)
    }

    pub fn is_rival(&self, realm: RealmId) -> bool {
        self.view.is_rival(realm, self.realm)
    }

    pub fn is_home(&self, province: ProvinceId) -> bool {
        self.analysis.home.binary_search(&province).is_ok()
    }

    /// Whether someone with no army can work there in peace.
    pub fn is_quiet(&self, province: ProvinceId) -> bool {
        self.view[province].fort.is_some() || self.analysis.is_safe(province, 0)
    }

    /// Whether a province is worth a guard.
    pub fn is_prized(&self, province: ProvinceId) -> bool {
        self.view[province].fort.is_some() || self.view[province].throne.is_some()
    }

    pub fn character(&self) -> &Character {
        self.view.character(self.realm)
    }

    pub fn gold(&self) -> i32 {
        self.view[self.realm].gold
    }

    /// All the realm's commanders on the map, in order of id.
    pub fn everyone(&self) -> impl Iterator<Item = (Actor, CommanderRole)> {
        self.roll.iter().copied()
    }

    pub fn count(&self, role: CommanderRole) -> usize {
        self.everyone().filter(|&(_, its)| its == role).count()
    }

    /// Those without a task.
    pub fn idle(&self) -> Vec<Actor> {
        let actors = self.everyone().map(|(actor, _)| actor);
        actors.filter(|actor| self.is_free(actor.id)).collect()
    }

    pub fn idle_of(&self, role: CommanderRole) -> Vec<Actor> {
        let mut idle = self.idle();
        idle.retain(|actor| self.role(actor.id) == role);
        idle
    }

    /// Those without a task in one province.
    pub fn idle_in(&self, province: ProvinceId) -> Vec<CommanderId> {
        let present = self.view.commanders_of(self.realm, province);
        present.filter(|&id| self.is_free(id)).collect()
    }

    pub fn role(&self, id: CommanderId) -> CommanderRole {
        let place = self.roll.partition_point(|(actor, _)| actor.id < id);
        self.roll[place].1
    }

    /// A commander's highest path but Holy.
    pub fn best_path(&self, id: CommanderId) -> Option<(Path, u8)> {
        let paths = self.view[id].paths.iter();
        let sorcery = paths.filter(|&(path, _)| path != Path::Holy);
        sorcery.max_by_key(|&(_, level)| level)
    }

    pub fn has_troops(&self, id: CommanderId) -> bool {
        self.view[id].troops().next().is_some()
    }

    /// Clears the orders that those with nothing to do still have from last month.
    pub fn stand_down(&mut self) {
        for actor in self.idle() {
            self.order(actor.id, Order::Defend);
        }
    }
}

fn role_of(view: &View, id: CommanderId) -> CommanderRole {
    let commander = &view[id];
    match CommanderRole::of(&view.rules[&commander.body.kind], commander.paths) {
        _ if commander.rank == Rank::God => CommanderRole::Mage,
        _ if view.is_mercenary(id) => CommanderRole::Leader,
        role => role,
    }
}
