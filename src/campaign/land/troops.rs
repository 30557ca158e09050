//! Going through a realm's troops in a province, for the rules that roll for each.

use std::collections::BTreeSet;
use std::mem::take;

use crate::campaign::{Campaign, CommanderId, ProvinceId, RealmId, Soldier};

impl Campaign {
    pub(super) fn realms_present(&self, province: ProvinceId) -> BTreeSet<RealmId> {
        let land = &self[province];
        let leading = land.commanders().iter().map(|&id| self[id].realm);
        leading.chain(land.garrisons.keys().copied()).collect()
    }

    /// Shows `stays` each troop with its commander, if any, and removes those that it turns down.
    pub(super) fn sift_troops(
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
}
