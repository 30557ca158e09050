//! Looking up commanders and troops, and moving them about.

use std::collections::BTreeSet;
use std::mem::take;

use super::Campaign;
use super::forces::{Commander, Rank, Script, Soldier, Whereabouts};
use super::ids::{CommanderId, ProvinceId, RealmId};
use super::order::{Actor, Order};
use crate::battle::Trait;
use crate::campaign::content::{Talents, UnitName};

impl Campaign {
    /// `None` for one that is gone for good.
    pub fn commander(&self, id: CommanderId) -> Option<&Commander> {
        self.commanders.get(&id)
    }

    /// All of them in order of id, on the map or not.
    pub fn commanders(&self) -> impl Iterator<Item = (CommanderId, &Commander)> {
        self.commanders
            .iter()
            .map(|(&id, commander)| (id, commander))
    }

    /// One realm's commanders in a province.
    pub fn commanders_of(
        &self,
        realm: RealmId,
        province: ProvinceId,
    ) -> impl Iterator<Item = CommanderId> {
        let present = self[province].commanders.iter().copied();
        present.filter(move |&id| self[id].realm == realm)
    }

    /// Every body in a province with its realm: commanders, their troops and the garrisons.
    pub fn bodies_in(&self, province: ProvinceId) -> impl Iterator<Item = (RealmId, &Soldier)> {
        let province = &self[province];
        let led = province.commanders.iter().flat_map(|&id| {
            let commander = &self[id];
            commander.party().map(|body| (commander.realm, body))
        });
        let garrisons = province.garrisons.iter();
        led.chain(garrisons.flat_map(|(&realm, troops)| troops.iter().map(move |one| (realm, one))))
    }

    pub fn new_soldier(&self, kind: &UnitName) -> Soldier {
        Soldier {
            kind: kind.clone(),
            age: self.rules[kind].age.years,
            experience: 0,
            wounds: 0,
            afflictions: Vec::new(),
            horror_marks: 0,
            horror_seed: 0,
            is_starving: false,
        }
    }

    /// Adds fresh troops to a realm's garrison.
    pub fn raise_troops(&mut self, realm: RealmId, kind: &UnitName, count: usize, at: ProvinceId) {
        let soldier = self.new_soldier(kind);
        let garrison = self[at].garrisons.entry(realm).or_default();
        garrison.extend(std::iter::repeat_n(soldier, count));
    }

    /// Puts a commander somewhere, with its squads.
    pub fn place(&mut self, id: CommanderId, to: Whereabouts) {
        if let Some(from) = self[id].province() {
            self[from].commanders.retain(|&other| other != id);
        }
        self[id].whereabouts = to;
        if let Whereabouts::In(province) = to {
            let present = &mut self[province].commanders;
            present.insert(present.partition_point(|&other| other < id), id);
        }
    }

    /// Takes a commander out of the game with all that it has. For a death, see `lifecycle::kill`.
    pub fn remove_commander(&mut self, id: CommanderId) {
        self.place(id, Whereabouts::Dead);
        self.commanders.remove(&id);
    }

    /// Lists each province's commanders, which a save leaves out.
    pub fn index_commanders(&mut self) {
        let everyone = self.commanders().map(|(id, one)| (id, one.whereabouts));
        for (id, whereabouts) in everyone.collect::<Vec<_>>() {
            self.place(id, whereabouts);
        }
    }

    /// A commander's talents, its items' included.
    pub fn talents(&self, id: CommanderId) -> Talents {
        self.talents_with(id, &self[id].items)
    }

    /// The same as the month opened. Sight goes by these, or an item and an undo would scout for free.
    pub fn talents_before_orders(&self, id: CommanderId) -> Talents {
        let snapshots = self.military.snapshots.iter();
        let mut kept = snapshots.flat_map(|snapshot| &snapshot.commanders);
        let before = kept.find_map(|(one, _, items)| (*one == id).then_some(items));
        self.talents_with(id, before.unwrap_or(&self[id].items))
    }

    fn talents_with(&self, id: CommanderId, items: &[String]) -> Talents {
        let (commander, items) = (&self[id], items.iter());
        let borne = items.filter_map(|item| self.rules.data.item_talents.get(item));
        let own = self.rules[&commander.body.kind].talents.iter();
        own.chain(borne.flatten().copied()).collect()
    }

    pub fn realms_present(&self, province: ProvinceId) -> BTreeSet<RealmId> {
        let land = &self[province];
        let leading = land.commanders().iter().map(|&id| self[id].realm);
        leading.chain(land.garrisons.keys().copied()).collect()
    }

    /// Shows `stays` each troop with its commander, if any, and removes those that it turns down.
    pub fn sift_troops(
        &mut self,
        province: ProvinceId,
        realm: RealmId,
        mut stays: impl FnMut(&mut Self, Option<CommanderId>, &mut Soldier) -> bool,
    ) {
        for id in self.commanders_of(realm, province).collect::<Vec<_>>() {
            let mut squads = take(&mut self[id].squads);
            squads.retain_mut(|squad| {
                squad.soldiers.retain_mut(|one| stays(self, Some(id), one));
                !squad.soldiers.is_empty()
            });
            self[id].squads = squads;
        }
        if let Some(mut garrison) = self[province].garrisons.remove(&realm) {
            garrison.retain_mut(|one| stays(self, None, one));
            if !garrison.is_empty() {
                self[province].garrisons.insert(realm, garrison);
            }
        }
    }

    /// What a commander's rank adds to its unit's traits.
    pub fn rank_traits(&self, id: CommanderId) -> &'static [Trait] {
        match self[id].rank {
            Rank::God | Rank::Prophet => &[Trait::Sacred, Trait::Divine],
            Rank::Common | Rank::Hero => &[],
        }
    }

    /// `None` for a commander who is gone or off the map.
    pub fn actor(&self, id: CommanderId) -> Option<Actor> {
        let at = self.commander(id)?.province()?;
        Some(Actor { id, at })
    }

    /// Whether a commander stands in the open before a hostile fort.
    pub fn is_besieging(&self, id: CommanderId) -> bool {
        let commander = &self[id];
        commander.province().is_some_and(|at| {
            self.is_besieged(at)
                && self.are_friends(self[at].owner, commander.realm)
                && !commander.is_hidden
        })
    }

    pub fn ordered_to(&self, wanted: impl Fn(&Order) -> bool) -> Vec<CommanderId> {
        let chosen = self.commanders().filter(|(_, one)| wanted(&one.order));
        chosen.map(|(id, _)| id).collect()
    }

    /// Leaves a commander's troops where it stands.
    pub fn leave_troops(&mut self, id: CommanderId) {
        let (realm, squads) = (self[id].realm, std::mem::take(&mut self[id].squads));
        if let Some(province) = self[id].province() {
            let troops = squads.into_iter().flat_map(|squad| squad.soldiers);
            troops.for_each(|soldier| self.add_to_garrison(realm, province, soldier));
        }
    }

    pub fn add_to_garrison(&mut self, realm: RealmId, province: ProvinceId, soldier: Soldier) {
        self[province]
            .garrisons
            .entry(realm)
            .or_default()
            .push(soldier);
    }

    /// Makes a commander another realm's, with its items and without its troops.
    pub fn change_realm(&mut self, id: CommanderId, realm: RealmId) {
        self.leave_troops(id);
        let commander = &mut self[id];
        (commander.realm, commander.order) = (realm, Order::Defend);
        commander.is_sentry = false;
        (commander.script, commander.is_hidden) = (Script::default(), false);
    }
}
