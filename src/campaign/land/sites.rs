//! Places of power: where they lie, and what they do to a province.

use strum::VariantArray;

use super::lore::draw;
use super::{SiteKind, counted, gems};
use crate::battle::Affliction;
use crate::campaign::faith::Scale;
use crate::campaign::{Campaign, ProvinceId, RealmId, Report, Site, Soldier, Sum, Topic};

/// The places for a site that a province has.
pub const MOST_SITES: usize = 8;
/// The monthly chance that a site moves a scale by a step.
const TILT: i32 = 30;

impl SiteKind {
    /// A phrase for each thing that it does.
    pub fn boons(&self) -> Vec<String> {
        let gems = self.gems.iter();
        let mut boons: Vec<_> = gems
            .map(|(path, count)| format!("{} a month", gems::named(path, count.into())))
            .collect();
        let amounts = [
            (self.gold, "gold a month"),
            (self.resources, "resources"),
            (self.supplies, "supplies"),
            (self.unrest, "unrest a month"),
            (self.research, "research for each mage"),
            (self.conflict, "against hostile dominion"),
        ];
        let felt = amounts.into_iter().filter(|&(amount, _)| amount != 0);
        boons.extend(felt.map(|(amount, what)| format!("{amount:+} {what}")));
        for scale in Scale::VARIANTS {
            let steps = scale.of(self.scales);
            boons.extend(
                (steps != 0).then(|| format!("draws the land to {}", scale.describe(steps))),
            );
        }
        let chances = [
            (self.disease, "of units fall sick each month"),
            (self.slow_ageing, "slower ageing"),
        ];
        let felt = chances.into_iter().filter(|&(percent, _)| percent != 0);
        boons.extend(felt.map(|(percent, what)| format!("{percent}% {what}")));
        boons.extend(self.volcano.then(|| "may erupt".into()));
        let recruits = self.troops.iter().chain(&self.commanders);
        boons.extend(recruits.map(|name| format!("recruits {name}")));
        boons
    }

    pub fn summary(&self) -> String {
        self.boons().join(", ")
    }
}

impl Campaign {
    /// All of a province's sites, found or not.
    pub fn site_kinds(&self, province: ProvinceId) -> impl Iterator<Item = &SiteKind> {
        let sites = self[province].sites.iter();
        sites.filter_map(|site| self.rules.lore.sites.get(&site.name))
    }

    /// Those that have been found, with their names.
    pub fn known_sites(&self, province: ProvinceId) -> impl Iterator<Item = (&String, &SiteKind)> {
        let found = self[province].sites.iter().filter(|site| site.found);
        found.filter_map(|site| self.rules.lore.sites.get_key_value(&site.name))
    }

    pub(super) fn plus_sites(
        &self,
        sum: Sum,
        province: ProvinceId,
        amount: fn(&SiteKind) -> i32,
    ) -> Sum {
        let sites = self
            .known_sites(province)
            .filter(|(_, site)| amount(site) != 0);
        sites.fold(sum, |sum, (name, site)| {
            sum.plus(name.clone(), amount(site))
        })
    }

    /// Rolls for each of a new province's empty places.
    pub fn scatter_sites(&mut self, province: ProvinceId) {
        let (rules, chance) = (self.rules.clone(), self.site_chance(province));
        for _ in self[province].sites.len()..MOST_SITES {
            if !self.dice.chance(chance) {
                continue;
            }
            let land = &self.provinces[usize::from(province.0)];
            let drawn = draw(&mut self.dice, &rules.lore.sites, |site| {
                site.habitat.weight_in(land)
            });
            self[province].sites.extend(drawn.map(|(name, site)| Site {
                name: name.clone(),
                found: site.hidden.is_none(),
            }));
        }
    }

    /// Puts a nation's own sites in its capital, in plain sight and ahead of any others.
    pub fn place_home_sites(&mut self, realm: RealmId) {
        let Some(capital) = self[realm].capital else {
            return;
        };
        let sites = self.rules.lore.sites.iter();
        let own = sites.filter(|(_, site)| site.home_of.as_ref() == Some(&self[realm].nation));
        let found = |(name, _): (&String, _)| Site {
            name: name.clone(),
            found: true,
        };
        let mut sites: Vec<_> = own.map(found).collect();
        sites.append(&mut self[capital].sites);
        sites.truncate(MOST_SITES);
        self[capital].sites = sites;
    }

    /// The chance that each of the province's places holds a site.
    pub(super) fn site_chance(&self, province: ProvinceId) -> i32 {
        let economy = &self.rules.lore.economy;
        let grounds = self[province].ground.iter();
        let chances = grounds.filter_map(|ground| economy.sites.get(&ground).copied());
        chances.max().unwrap_or(economy.plain_sites)
    }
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
            let (place, sick) = (&campaign[province].name, counted(sick, "unit"));
            let text = format!("The air of {place} is unwholesome: {sick} fell sick.");
            campaign.tell(realm, Report::new(Topic::Realm, text).at(province));
        }
    }
}
