//! What a province offers to its recruiters each month, and what its scales do to its yields.

use super::forts::fortification;
use super::product::Product;
use super::sites::plus_sites;
use crate::campaign::content::TraditionKind;
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::state::{Campaign, ProvinceId, RealmId};

/// How many people a recruitment point takes, in each band of a population.
const PEOPLE_PER_POINT: [(i32, i32); 5] = [
    (5_000, 100),
    (5_000, 200),
    (10_000, 300),
    (20_000, 400),
    (i32::MAX, 500),
];

/// The steps of a province's scales that count for a realm, each with the name of its side.
pub(super) struct Climate {
    pub order: Steps,
    pub production: Steps,
    pub growth: Steps,
    pub magic: Steps,
    /// From the warmth that the nation likes, so never above zero.
    pub comfort: Steps,
}

pub(super) struct Steps(pub TermLabel, pub i32);

impl Steps {
    fn of(steps: i32, above: TermLabel, below: TermLabel) -> Self {
        Self(if steps < 0 { below } else { above }, steps)
    }

    /// Its name and its effect, at so many percent a step.
    pub fn at(&self, percent: i32) -> (TermLabel, i32) {
        (self.0.clone(), self.1 * percent)
    }
}

/// Sums a yield that thins out: one for so many people in each band.
pub(super) fn by_bands(population: i32, bands: &[(i32, i32)]) -> i32 {
    let mut left = population;
    let yield_of = |&(width, people): &(i32, i32)| {
        let within = left.min(width);
        left -= within;
        within / people
    };
    bands.iter().map(yield_of).sum()
}

pub(super) fn climate(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Climate {
    let scales = campaign.scales(province);
    let is_hostile = campaign.candles_for(province, realm) < 0;
    let gain = |steps: i32| if is_hostile { steps.min(0) } else { steps };
    let warmth = scales.heat - campaign.traditions(realm).of(TraditionKind::Heat);
    Climate {
        order: Steps::of(gain(scales.order), TermLabel::Order, TermLabel::Turmoil),
        production: Steps::of(
            gain(scales.production),
            TermLabel::Productivity,
            TermLabel::Sloth,
        ),
        growth: Steps::of(scales.growth, TermLabel::Growth, TermLabel::Death),
        magic: Steps::of(gain(scales.magic), TermLabel::Magic, TermLabel::Drain),
        comfort: Steps(
            if warmth < 0 {
                TermLabel::TooCold
            } else {
                TermLabel::TooHot
            },
            -warmth.abs(),
        ),
    }
}

/// What the province's holder can spend on equipment this month.
pub fn resources(campaign: &Campaign, province: ProvinceId) -> Sum {
    let land = &campaign[province];
    let realm = land.holder();
    let mut sum = Sum::of(TermLabel::Land, land.resources);
    sum = plus_sites(campaign, sum, province, |site| site.resources);
    match fortification(campaign, province) {
        None => sum = sum.times(TermLabel::NoFort, 50),
        Some(fort) => {
            for id in campaign.linked_to(province) {
                let other = &campaign[id];
                let is_tributary = other.fort.is_none()
                    && other.is_sea() == land.is_sea()
                    && campaign.are_friends(other.owner, realm);
                if is_tributary {
                    let own = Sum::of(TermLabel::Land, other.resources);
                    let value = plus_sites(campaign, own, id, |site| site.resources);
                    let label = TermLabel::Administration(fort.administration);
                    let share = value.times(label, fort.administration).total;
                    sum = sum.plus(TermLabel::FromProvince(other.name.clone()), share);
                }
            }
        }
    }
    let climate = climate(campaign, province, realm);
    Product::from(sum)
        .raised_by_all(&[climate.order.at(3), climate.production.at(15)])
        .raised(
            TermLabel::Difficulty,
            campaign[realm].ruler.difficulty_bonus(),
        )
        .raised(
            TermLabel::Industry,
            campaign.traditions(realm).of(TraditionKind::Industry),
        )
        .times(TermLabel::UnrestOf(land.unrest), 100, 100 + land.unrest)
        .rounded()
}

/// What the province's holder can spend on enlisting troops this month.
pub fn recruitment_points(campaign: &Campaign, province: ProvinceId) -> Sum {
    let land = &campaign[province];
    let fort = fortification(campaign, province);
    let (fort, bonus) = fort.map_or(("", 0), |fort| (fort.name, fort.recruitment));
    let (order, percent) = climate(campaign, province, land.holder()).order.at(10);
    Sum::of(
        TermLabel::People,
        by_bands(land.population, &PEOPLE_PER_POINT),
    )
    .times(TermLabel::Named(fort.to_owned()), 100 + bonus)
    .times(order, 100 + percent)
    .times(TermLabel::Unrest, (100 - land.unrest).max(0))
}

/// What the province's holder can spend on commissioning commanders this month.
pub fn commander_points(campaign: &Campaign, province: ProvinceId) -> Sum {
    let sum = Sum::of(TermLabel::AnyProvince, 1);
    match fortification(campaign, province) {
        Some(fort) => sum.plus(
            TermLabel::Named(fort.name.to_owned()),
            fort.commander_points,
        ),
        None => sum,
    }
}
