//! Looking for hidden sites.

use super::sites::{self, site_chance};
use super::workplace;
use crate::battle::magic::{Path, Paths};
use crate::campaign::content::{MAX_SITE_LEVEL, MAX_SITES};
use crate::campaign::explain::{Forecast, Sum};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::{orders, units};
use crate::campaign::state::{
    Actor, Campaign, EconomyOrder, Order, ProvinceId, RealmId, Report, Topic,
};
use crate::campaign::text;

/// The chance that a search here finds anything, from the ground and the realm's earlier searches.
fn search_chance(campaign: &Campaign, actor: Actor) -> Sum {
    const WHOLE: i64 = 1_000_000;
    let land = &campaign[actor.at];
    let (before, paths) = (
        campaign.searched(campaign[actor.id].realm, actor.at),
        units::paths(campaign, actor.id),
    );
    let (mut all, mut ruled_out, mut in_reach) = (0, 0, 0);
    for site in campaign.rules.data.sites.values() {
        let weight = i64::from(sites::habitat_weight(site.habitat, land));
        all += weight;
        if site.is_seen_with(before) {
            ruled_out += weight;
        } else if site.is_seen_with(paths) {
            in_reach += weight;
        }
    }
    // A place with no known site is empty, or holds one that no search so far could see.
    let filled = i64::from(site_chance(campaign, actor.at));
    let each = WHOLE * filled * in_reach / (100 * all - filled * ruled_out).max(1);
    let places = MAX_SITES.saturating_sub(campaign.known_sites(actor.at).count());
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
        "Your magic",
    )
}

fn uncover(
    campaign: &mut Campaign,
    realm: RealmId,
    province: ProvinceId,
    paths: Paths,
    finder: &str,
) -> usize {
    let searched = campaign[realm].searched.entry(province).or_default();
    for (path, level) in paths.iter() {
        searched[path] = searched[path].max(level.min(MAX_SITE_LEVEL));
    }
    let (rules, place) = (campaign.rules.clone(), campaign[province].name.clone());
    let mut news = Vec::new();
    for site in campaign[province]
        .sites
        .iter_mut()
        .filter(|site| !site.found)
    {
        let kind = rules.data.sites.get(&site.name);
        if let Some(kind) = kind.filter(|kind| kind.is_seen_with(paths)) {
            site.found = true;
            let (name, summary) = (&site.name, text::site_summary(kind));
            news.push(format!(
                "{finder} found a site in {place}. {name}: {summary}."
            ));
        }
    }
    for text in &news {
        campaign.tell(realm, Report::new(Topic::Magic, text).at(province));
    }
    news.len()
}

pub(super) fn can_search(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let is_gifted = !units::paths(campaign, actor.id).is_empty();
    Refusal::unless(is_gifted, "Only a mage or a priest can search for sites.")?;
    workplace::needs_friendly_land(campaign, actor)
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let before = campaign.searched(campaign[actor.id].realm, actor.at);
    let mut text = format!(
        "Finds every site here that {} can sense.",
        units::paths(campaign, actor.id)
    );
    if !before.is_empty() {
        text += &format!(" Already searched with {before}.");
    }
    Forecast {
        chance: Some(search_chance(campaign, actor)),
        text,
        figures: Vec::new(),
    }
}

pub fn search_for_sites(campaign: &mut Campaign) {
    let searches = |order: &EconomyOrder| *order == EconomyOrder::Search;
    orders::carry_out(campaign, searches, |campaign, actor| {
        let (realm, name) = (campaign[actor.id].realm, campaign[actor.id].name.clone());
        let paths = units::paths(campaign, actor.id);
        if uncover(campaign, realm, actor.at, paths, &name) == 0 {
            let place = &campaign[actor.at].name;
            let text = format!("{name} searched {place} with {paths}, and found nothing new.");
            campaign.tell(realm, Report::new(Topic::Magic, text).at(actor.at));
        }
        campaign[actor.id].order = Order::Defend;
    });
}
