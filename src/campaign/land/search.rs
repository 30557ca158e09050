//! Looking for hidden sites.

use super::sites::MOST_SITES;
use super::{Labour, SiteKind};
use crate::battle::magic::{Path, Paths};
use crate::campaign::{
    Actor, Campaign, Forecast, Order, ProvinceId, RealmId, Refusal, Report, Sum, Topic,
};

/// No site is hidden deeper.
pub(super) const DEEPEST: u8 = 4;

impl SiteKind {
    fn is_seen_with(&self, paths: Paths) -> bool {
        self.hidden.is_none_or(|(path, level)| paths[path] >= level)
    }
}

impl Campaign {
    /// How deep a realm has searched a province in each path.
    pub fn searched(&self, realm: RealmId, province: ProvinceId) -> Paths {
        let searched = self[realm].searched.get(&province);
        searched.copied().unwrap_or_default()
    }

    /// The chance that a search here finds anything, from the ground and the realm's earlier searches.
    pub fn search_chance(&self, actor: Actor) -> Sum {
        const WHOLE: i64 = 1_000_000;
        let land = &self[actor.at];
        let (before, paths) = (
            self.searched(self[actor.id].realm, actor.at),
            self.paths(actor.id),
        );
        let (mut all, mut ruled_out, mut in_reach) = (0, 0, 0);
        for site in self.rules.lore.sites.values() {
            let weight = i64::from(site.habitat.weight_in(land));
            all += weight;
            if site.is_seen_with(before) {
                ruled_out += weight;
            } else if site.is_seen_with(paths) {
                in_reach += weight;
            }
        }
        // A place with no known site is empty, or holds one that no search so far could see.
        let filled = i64::from(self.site_chance(actor.at));
        let each = WHOLE * filled * in_reach / (100 * all - filled * ruled_out).max(1);
        let places = MOST_SITES.saturating_sub(self.known_sites(actor.at).count());
        let misses = (0..places).fold(WHOLE, |misses, _| misses * (WHOLE - each) / WHOLE);
        let percent = ((WHOLE - misses) * 100 + WHOLE / 2) / WHOLE;
        Sum::of(
            "Sites that such ground hides from all your searches so far",
            percent as i32,
        )
    }

    /// Reveals the province's sites of one path up to a level, and tells the realm of each.
    /// Returns how many there were.
    pub fn reveal_sites(
        &mut self,
        realm: RealmId,
        province: ProvinceId,
        path: Path,
        level: u8,
    ) -> usize {
        self.uncover(
            realm,
            province,
            [(path, level)].into_iter().collect(),
            "Your magic",
        )
    }

    fn uncover(
        &mut self,
        realm: RealmId,
        province: ProvinceId,
        paths: Paths,
        finder: &str,
    ) -> usize {
        let searched = self[realm].searched.entry(province).or_default();
        for (path, level) in paths.iter() {
            searched[path] = searched[path].max(level.min(DEEPEST));
        }
        let (rules, place) = (self.rules.clone(), self[province].name.clone());
        let mut news = Vec::new();
        for site in self[province].sites.iter_mut().filter(|site| !site.found) {
            let kind = rules.lore.sites.get(&site.name);
            if let Some(kind) = kind.filter(|kind| kind.is_seen_with(paths)) {
                site.found = true;
                let (name, summary) = (&site.name, kind.summary());
                news.push(format!(
                    "{finder} found a site in {place}. {name}: {summary}."
                ));
            }
        }
        for text in &news {
            self.tell(realm, Report::new(Topic::Magic, text).at(province));
        }
        news.len()
    }
}

pub(super) fn can_search(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let is_gifted = !campaign.paths(actor.id).is_empty();
    Refusal::unless(is_gifted, "Only a mage or a priest can search for sites.")?;
    campaign.can_roam(actor)
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let before = campaign.searched(campaign[actor.id].realm, actor.at);
    let mut text = format!(
        "Finds every site here that {} can sense.",
        campaign.paths(actor.id)
    );
    if !before.is_empty() {
        text += &format!(" Already searched with {before}.");
    }
    Forecast {
        chance: Some(campaign.search_chance(actor)),
        text,
        figures: Vec::new(),
    }
}

pub fn search_for_sites(campaign: &mut Campaign) {
    let searches = |order: &Order| *order == Order::Labour(Labour::Search);
    campaign.carry_out(searches, |campaign, actor| {
        let (realm, name) = (campaign[actor.id].realm, campaign[actor.id].name.clone());
        let paths = campaign.paths(actor.id);
        if campaign.uncover(realm, actor.at, paths, &name) == 0 {
            let place = &campaign[actor.at].name;
            let text = format!("{name} searched {place} with {paths}, and found nothing new.");
            campaign.tell(realm, Report::new(Topic::Magic, text).at(actor.at));
        }
        campaign[actor.id].order = Order::Defend;
    });
}
