//! Looking up and changing a province's people, sites and unrest.

use super::Campaign;
use super::ids::{ProvinceId, RealmId};
use super::province::{Corpses, Recruitment};
use crate::battle::magic::Paths;
use crate::campaign::content::{Crossing, People, SiteKind};

pub const MAX_UNREST: i32 = 500;

impl Campaign {
    /// The neighbours that any army can march to, in any weather.
    pub fn walks_from(&self, province: ProvinceId) -> impl Iterator<Item = ProvinceId> {
        let borders = self[province].borders.iter();
        let open = borders.filter(|border| border.crossing.is_walkable());
        open.map(|border| border.to)
            .filter(|&next| !self[next].is_sea())
    }

    pub fn people_of(&self, province: ProvinceId) -> Option<&People> {
        self.rules.data.peoples.get(self[province].people.as_ref()?)
    }

    /// Kills up to `count` people, who leave one corpse for every so many. Returns how many died.
    pub fn kill_people(
        &mut self,
        province: ProvinceId,
        count: i32,
        people_per_corpse: Option<i32>,
    ) -> i32 {
        let land = &mut self[province];
        let dead = count.min(land.population).max(0);
        land.population -= dead;
        let corpses = people_per_corpse.and_then(|people| dead.checked_div(people));
        land.corpses.unarmed = land.corpses.unarmed.saturating_add(corpses.unwrap_or(0));
        dead
    }

    /// Uses up as many as `count` corpses, the armed ones first.
    pub fn take_corpses(&mut self, province: ProvinceId, count: i32) -> Corpses {
        let corpses = &mut self[province].corpses;
        let armed = count.min(corpses.armed).max(0);
        let unarmed = (count - armed).min(corpses.unarmed).max(0);
        corpses.armed -= armed;
        corpses.unarmed -= unarmed;
        Corpses { armed, unarmed }
    }

    /// Forgets all that the province's last holder had ordered and paid for there.
    pub fn forfeit_orders(&mut self, province: ProvinceId) {
        self[province].recruitment = Recruitment::default();
        self[province].construction.clear();
    }

    /// How deep a realm has searched a province in each path.
    pub fn searched(&self, realm: RealmId, province: ProvinceId) -> Paths {
        let searched = self[realm].searched.get(&province);
        searched.copied().unwrap_or_default()
    }

    /// All of a province's sites, found or not.
    pub fn site_kinds(&self, province: ProvinceId) -> impl Iterator<Item = &SiteKind> {
        let sites = self[province].sites.iter();
        sites.filter_map(|site| self.rules.data.sites.get(&site.name))
    }

    /// Those that have been found, with their names.
    pub fn known_sites(&self, province: ProvinceId) -> impl Iterator<Item = (&String, &SiteKind)> {
        let found = self[province].sites.iter().filter(|site| site.found);
        found.filter_map(|site| self.rules.data.sites.get_key_value(&site.name))
    }

    /// Calms the province, if `amount` is negative.
    pub fn add_unrest(&mut self, province: ProvinceId, amount: i32) {
        let unrest = &mut self[province].unrest;
        *unrest = unrest.saturating_add(amount).clamp(0, MAX_UNREST);
    }

    /// The neighbours that carts and tax collectors can reach.
    pub fn linked_to(&self, province: ProvinceId) -> impl Iterator<Item = ProvinceId> {
        let borders = self[province].borders.iter();
        let open = borders.filter(|border| border.crossing != Crossing::Impassable);
        open.map(|border| border.to)
    }
}
