//! Looking for hidden sites.

use super::sites::{self, site_chance};
use super::workplace;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{MAX_SITE_LEVEL, MAX_SITES, SiteKind};
use crate::campaign::event::{MagicEvent, News};
use crate::campaign::explain::{Forecast, Outlook, Sum, TermLabel};
use crate::campaign::refusal::{EconomyRefusal, Refusal};
use crate::campaign::rules::{orders, reports, units};
use crate::campaign::state::{
    Actor, Campaign, CommanderId, EconomyOrder, Order, ProvinceId, RealmId,
};

const WHOLE: i64 = 1_000_000;

/// The province's places that hold no known site, and the mean `measure` of what a search would
/// find in each, in parts of [`WHOLE`]. It follows from the ground and the realm's earlier searches.
fn likely_finds(
    campaign: &Campaign,
    realm: RealmId,
    province: ProvinceId,
    paths: Paths,
    measure: impl Fn(&SiteKind) -> i64,
) -> (usize, i64) {
    let before = campaign.searched(realm, province);
    let (mut all, mut ruled_out, mut in_reach) = (0, 0, 0);
    for site in campaign.rules.data.sites.values() {
        let weight = i64::from(sites::habitat_weight(site.habitat, &campaign[province]));
        all += weight;
        if site.is_seen_with(before) {
            ruled_out += weight;
        } else if site.is_seen_with(paths) {
            in_reach += weight * measure(site);
        }
    }
    // A place with no known site is empty, or holds one that no search so far could see.
    let filled = i64::from(site_chance(campaign, province));
    let each = WHOLE * filled * in_reach / (100 * all - filled * ruled_out).max(1);
    let places = MAX_SITES.saturating_sub(campaign.known_sites(province).count());
    (places, each)
}

/// The chance that a search here finds anything.
fn search_chance(campaign: &Campaign, actor: Actor) -> Sum {
    let (realm, paths) = (campaign[actor.id].realm, units::paths(campaign, actor.id));
    let (places, each) = likely_finds(campaign, realm, actor.at, paths, |_| 1);
    let misses = (0..places).fold(WHOLE, |misses, _| misses * (WHOLE - each) / WHOLE);
    let percent = ((WHOLE - misses) * 100 + WHOLE / 2) / WHOLE;
    Sum::of(TermLabel::HiddenSites, percent as i32)
}

/// The gems a month, in hundredths, that a search with these paths can be expected to find.
pub fn hidden_gems(campaign: &Campaign, realm: RealmId, province: ProvinceId, paths: Paths) -> i32 {
    let gems = |site: &SiteKind| site.gems.iter().map(|(_, gems)| i64::from(gems)).sum();
    let (places, each) = likely_finds(campaign, realm, province, paths, gems);
    (places as i64 * each * 100 / WHOLE) as i32
}

/// Reveals the province's sites of one path up to a level, and tells the realm of each.
/// Returns how many there were.
pub fn reveal_sites(
    campaign: &mut Campaign,
    realm: RealmId,
    province: ProvinceId,
    path: Path,
    level: u8,
) -> usize {
    uncover(
        campaign,
        realm,
        province,
        [(path, level)].into_iter().collect(),
        None,
    )
}

fn uncover(
    campaign: &mut Campaign,
    realm: RealmId,
    province: ProvinceId,
    paths: Paths,
    finder: Option<CommanderId>,
) -> usize {
    let searched = campaign[realm].searched.entry(province).or_default();
    for (path, level) in paths.iter() {
        searched[path] = searched[path].max(level.min(MAX_SITE_LEVEL));
    }
    let rules = campaign.rules.clone();
    let mut news = Vec::new();
    for site in campaign[province]
        .sites
        .iter_mut()
        .filter(|site| !site.found)
    {
        let kind = rules.data.sites.get(&site.name);
        if kind.is_some_and(|kind| kind.is_seen_with(paths)) {
            site.found = true;

            news.push(MagicEvent::SiteFound {
                finder,
                province,
                site: site.name.clone(),
            });
        }
    }
    let found = news.len();
    for event in news {
        reports::tell(campaign, realm, News::of(event).at(province));
    }
    found
}

pub(super) fn can_search(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let is_gifted = !units::paths(campaign, actor.id).is_empty();
    Refusal::unless(is_gifted, EconomyRefusal::CannotSearch)?;
    workplace::needs_friendly_land(campaign, actor)
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let before = campaign.searched(campaign[actor.id].realm, actor.at);
    let outlook = Outlook::Search {
        paths: units::paths(campaign, actor.id),
        before,
    };
    Forecast {
        chance: Some(search_chance(campaign, actor)),
        outlook,
        figures: Vec::new(),
    }
}

pub fn search_for_sites(campaign: &mut Campaign) {
    let searches = |order: &EconomyOrder| *order == EconomyOrder::Search;
    orders::carry_out(campaign, searches, |campaign, actor| {
        let realm = campaign[actor.id].realm;
        let paths = units::paths(campaign, actor.id);
        if uncover(campaign, realm, actor.at, paths, Some(actor.id)) == 0 {
            let event = MagicEvent::FoundNoSite {
                commander: actor.id,
                province: actor.at,
                paths,
            };
            reports::tell(campaign, realm, News::of(event).at(actor.at));
        }
        campaign[actor.id].order = Order::Defend;
    });
}
