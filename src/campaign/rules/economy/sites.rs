//! Places of power: where they lie, and what they do to a province.

use std::collections::BTreeMap;

use strum::VariantArray;

use crate::battle::Affliction;
use crate::campaign::content::{Ground, Habitat, MAX_SITES, Scale, SiteKind};
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::reports;
use crate::campaign::state::{Campaign, Province, ProvinceId, RealmId, Site, Soldier};
use crate::dice::Dice;

/// The monthly chance that a site moves a scale by a step.
const TILT: i32 = 30;

pub(super) fn plus_sites(
    campaign: &Campaign,
    sum: Sum,
    province: ProvinceId,
    amount: fn(&SiteKind) -> i32,
) -> Sum {
    let sites = campaign
        .known_sites(province)
        .filter(|(_, site)| amount(site) != 0);
    sites.fold(sum, |sum, (name, site)| {
        sum.plus(TermLabel::Named(name.clone()), amount(site))
    })
}

/// Rolls for each of a new province's empty places.
pub fn scatter_sites(campaign: &mut Campaign, province: ProvinceId) {
    let (rules, chance) = (campaign.rules.clone(), site_chance(campaign, province));
    for _ in campaign[province].sites.len()..MAX_SITES {
        if !campaign.dice.chance(chance) {
            continue;
        }
        let land = &campaign.provinces[usize::from(province.0)];
        let drawn = draw_weighted(&mut campaign.dice, &rules.data.sites, |site| {
            habitat_weight(site.habitat, land)
        });
        campaign[province]
            .sites
            .extend(drawn.map(|(name, site)| Site {
                name: name.clone(),
                found: site.hidden.is_none(),
            }));
    }
}

/// Puts a nation's own sites in its capital, in plain sight and ahead of any others.
pub fn place_home_sites(campaign: &mut Campaign, realm: RealmId) {
    let Some(capital) = campaign[realm].capital else {
        return;
    };
    let sites = campaign.rules.data.sites.iter();
    let own = sites.filter(|(_, site)| site.home_of.as_ref() == Some(&campaign[realm].nation));
    let found = |(name, _): (&String, _)| Site {
        name: name.clone(),
        found: true,
    };
    let mut sites: Vec<_> = own.map(found).collect();
    sites.append(&mut campaign[capital].sites);
    sites.truncate(MAX_SITES);
    campaign[capital].sites = sites;
}

/// The chance that each of the province's places holds a site.
pub(super) fn site_chance(campaign: &Campaign, province: ProvinceId) -> i32 {
    let economy = &campaign.rules.data.economy;
    let grounds = campaign[province].ground.iter();
    let chances = grounds.filter_map(|ground| economy.sites.get(&ground).copied());
    chances.max().unwrap_or(economy.plain_sites)
}

pub(super) fn tilt_scales(campaign: &mut Campaign, province: ProvinceId) {
    let pulls: Vec<_> = campaign
        .site_kinds(province)
        .map(|site| site.scales)
        .collect();
    for pull in pulls {
        for scale in Scale::VARIANTS {
            let (wanted, now) = (scale.of(pull), scale.of(campaign[province].scales));
            let falls_short = wanted != 0 && (wanted - now).signum() == wanted.signum();
            if falls_short && campaign.dice.chance(TILT) {
                scale.set(&mut campaign[province].scales, now + wanted.signum());
            }
        }
    }
}

/// The independents grew up beside it, and are spared.
pub(super) fn spread_sickness(campaign: &mut Campaign, province: ProvinceId) {
    let chance: i32 = campaign.site_kinds(province).map(|site| site.disease).sum();
    if chance == 0 {
        return;
    }
    for realm in campaign.realms_present(province) {
        if realm == RealmId::INDEPENDENTS {
            continue;
        }
        let mut sick = 0;
        let mut expose = |campaign: &mut Campaign, body: &mut Soldier| {
            if campaign.rules[&body.kind].can_sicken() && campaign.dice.chance(chance) {
                sick += i32::from(body.afflict(Affliction::Diseased));
            }
        };
        for id in campaign.commanders_of(realm, province).collect::<Vec<_>>() {
            let mut body = campaign[id].body.clone();
            expose(campaign, &mut body);
            campaign[id].body = body;
        }
        campaign.sift_troops(province, realm, |campaign, _, soldier| {
            expose(campaign, soldier);
            true
        });
        if sick > 0 {
            let event = RealmEvent::BadAir { province, sick };
            reports::tell(campaign, realm, News::of(event).at(province));
        }
    }
}

pub(super) fn habitat_weight(habitat: Habitat, province: &Province) -> i32 {
    let is_marine = habitat.ground.any([Ground::Sea, Ground::Deep]);
    let suits = habitat.ground.is_empty() || habitat.ground.any(province.ground);
    if suits && is_marine == province.is_sea() {
        habitat.frequency
    } else {
        0
    }
}

/// One of the named entries, each as likely as its weight.
pub(super) fn draw_weighted<'a, T>(
    dice: &mut Dice,
    entries: &'a BTreeMap<String, T>,
    weight: impl Fn(&T) -> i32,
) -> Option<(&'a String, &'a T)> {
    let mut left = dice.die(entries.values().map(&weight).sum());
    entries.iter().find(|(_, entry)| {
        left -= weight(entry);
        left <= 0 && weight(entry) > 0
    })
}
