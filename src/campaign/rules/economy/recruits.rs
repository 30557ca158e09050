//! Who can be recruited where, and at what price.

use super::treasury;
use crate::battle::Ability;
use crate::campaign::content::{
    Ground, TalentKind, TraditionKind, UnitName, UnitType, WildTerrain, magic_levels, usual_worth,
};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::{RecruitRefusal, Refusal};
use crate::campaign::state::{Campaign, ProvinceId, Recruit};

/// Fixed points beyond these are ignored, for a troop and for a commander.
const MAX_FIXED: (i32, i32) = (499, 6);
/// A mage with so many levels is a great one.
const GREAT_MAGE: i32 = 5;
/// At this much unrest, nobody enlists.
const RIOT: i32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Price {
    pub gold: i32,
    pub resources: i32,
    /// Commander points for a commander, and recruitment points for a troop.
    pub points: Sum,
}

fn fixed_points(unit_type: &UnitType, most: i32) -> Option<Sum> {
    let points = unit_type.talents.of(TalentKind::FixedPoints);
    (1..=most)
        .contains(&points)
        .then(|| Sum::of(TermLabel::Fixed, points))
}

fn troop_point_cost(unit_type: &UnitType) -> Sum {
    if let Some(fixed) = fixed_points(unit_type, MAX_FIXED.0) {
        return fixed;
    }
    let unit = &unit_type.unit;
    let worth = usual_worth(&unit_type.talents);
    let most = if unit.has(Ability::Standard) { 50 } else { 100 };
    let dearness = ((unit.gold - worth) * 100 / worth).min(most);
    let mut sum = Sum::of(TermLabel::AnyTroop, 1)
        .plus(
            TermLabel::YearsToGrowUp,
            (unit_type.age.years.max(0) * 4).isqrt(),
        )
        .plus(TermLabel::Rare, unit_type.talents.of(TalentKind::Rare))
        .plus(TermLabel::PriceInGold, dearness * 20 / 100);
    if unit.has(Ability::Undisciplined) {
        sum = sum.times(TermLabel::Undisciplined, 50);
    } else if unit.has(Ability::Slave) {
        let quarter = sum.total / 4;
        sum = sum.plus(TermLabel::Slave, -quarter);
    }
    if unit.has(Ability::Mounted) {
        sum = sum.plus(TermLabel::Mounted, 15);
    }
    let sum = slowed(unit_type, sum);
    let floored = sum.total.max(2);
    sum.becomes(TermLabel::AtLeast, floored)
}

fn commander_point_cost(unit_type: &UnitType) -> Sum {
    if let Some(fixed) = fixed_points(unit_type, MAX_FIXED.1) {
        return fixed;
    }
    slowed(
        unit_type,
        match magic_levels(unit_type.unit.paths) {
            0 => Sum::of(TermLabel::Leader, 1),
            GREAT_MAGE.. => Sum::of(TermLabel::GreatMage, 4),
            _ => Sum::of(TermLabel::Mage, 2),
        },
    )
}

fn slowed(unit_type: &UnitType, sum: Sum) -> Sum {
    let is_slow = unit_type.talents.has(TalentKind::SlowToRecruit);
    sum.times(TermLabel::SlowToRecruit, if is_slow { 200 } else { 100 })
}

pub fn recruit_price(campaign: &Campaign, recruit: &Recruit) -> Price {
    let unit_type = &campaign.rules[&recruit.kind];
    Price {
        gold: unit_type.unit.gold,
        resources: i32::try_from(unit_type.cost.resources).unwrap_or(i32::MAX),
        points: if recruit.as_commander {
            commander_point_cost(unit_type)
        } else {
            troop_point_cost(unit_type)
        },
    }
}

/// All that the province's holder could recruit there, each with any reason why not just now.
pub fn recruitable(
    campaign: &Campaign,
    province: ProvinceId,
) -> Vec<(Recruit, Result<(), Refusal>)> {
    let with_verdict = |recruit| {
        let verdict = can_order(campaign, province, &recruit);
        (recruit, verdict)
    };
    let volunteers = volunteers(campaign, province).into_iter();
    volunteers.map(with_verdict).collect()
}

/// For one of the province's volunteers.
pub(super) fn can_order(
    campaign: &Campaign,
    province: ProvinceId,
    recruit: &Recruit,
) -> Result<(), Refusal> {
    is_recruiting(campaign, province)?;
    can_train(campaign, province, &recruit.kind)?;
    treasury::can_pay(
        &campaign[campaign[province].holder()],
        campaign.rules[&recruit.kind].unit.gold,
    )
}

pub(super) fn is_recruiting(campaign: &Campaign, province: ProvinceId) -> Result<(), Refusal> {
    Refusal::unless(!campaign.is_besieged(province), RecruitRefusal::Besieged)?;
    let is_calm = campaign[province].unrest < RIOT;
    Refusal::unless(is_calm, RecruitRefusal::Rioting)
}

pub(super) fn can_train(
    campaign: &Campaign,
    province: ProvinceId,
    kind: &UnitName,
) -> Result<(), Refusal> {
    let (land, unit) = (&campaign[province], &campaign.rules[kind].unit);
    let is_taught = land.laboratory || magic_levels(unit.paths) == 0;
    Refusal::unless(is_taught, RecruitRefusal::NeedsLaboratory)?;
    let is_ordained = land.temple || !unit.has(Ability::Sacred);
    Refusal::unless(is_ordained, RecruitRefusal::NeedsTemple)
}

/// The nation's own units, its wild allies, the local people and those of the sites, in that order.
pub(super) fn volunteers(campaign: &Campaign, province: ProvinceId) -> Vec<Recruit> {
    let (land, data) = (&campaign[province], &campaign.rules.data);
    let realm = &campaign[land.holder()];
    let extras = |name: &String| {
        data.extra_commanders
            .get(name)
            .map_or(&[][..], Vec::as_slice)
    };
    let mut lists: Vec<(&[String], bool)> = Vec::new();
    let nation = campaign.rules.roster.nations.get(&realm.nation);
    if let Some(nation) = nation.filter(|_| land.fort.is_some()) {
        lists.extend([
            (&nation.troops[..], false),
            (&nation.commanders[..], true),
            (extras(&realm.nation), true),
        ]);
    }
    let wilds = wild_terrain(campaign, province);
    for (name, people) in &data.peoples {
        let is_allied = wilds.is_some() && people.allied_in == wilds;
        if is_allied || land.people.as_ref() == Some(name) {
            lists.extend([
                (&people.troops[..], false),
                (&people.leaders[..], true),
                (&people.mages[..], true),
                (extras(name), true),
            ]);
        }
    }
    for (_, site) in campaign.known_sites(province) {
        lists.extend([(&site.troops[..], false), (&site.commanders[..], true)]);
    }
    let mut volunteers = Vec::new();
    for (names, as_commander) in lists {
        for name in names {
            let kind = UnitName::from(name.as_str());
            let unit_type = &campaign.rules[&kind];
            let comes = unit_type.can_live(land.is_sea())
                && !unit_type.unit.has(Ability::Divine)
                && (realm.capital == Some(province)
                    || !unit_type.talents.has(TalentKind::CapitalOnly));
            let recruit = Recruit { kind, as_commander };
            if comes && !volunteers.contains(&recruit) {
                volunteers.push(recruit);
            }
        }
    }
    volunteers
}

/// The country from which wild allies come to this province's fort, if any do.
fn wild_terrain(campaign: &Campaign, province: ProvinceId) -> Option<WildTerrain> {
    let land = &campaign[province];
    let realm = land.fort.as_ref()?.owner;
    if !campaign.traditions(realm).has(TraditionKind::WildAllies)
        || campaign[realm].capital == Some(province)
        || land.is_sea()
    {
        return None;
    }
    let number = province.0 / 3 + province.0 / 23 + u16::from(campaign.economy.is_odd_world);
    let is_even = number.is_multiple_of(2);
    let by_ground = [
        (land.ground.has(Ground::Cave), Some(WildTerrain::Hills)),
        (land.ground.has(Ground::Swamp), None),
        (land.ground.has(Ground::Waste), Some(WildTerrain::Wastes)),
        (land.ground.has(Ground::Forest), Some(WildTerrain::Forests)),
        (land.ground.has(Ground::Highland), Some(WildTerrain::Hills)),
        (
            land.ground.has(Ground::Mountain) && is_even,
            Some(WildTerrain::Hills),
        ),
        (is_even, Some(WildTerrain::EvenLands)),
    ];
    let first = by_ground.into_iter().find(|&(applies, _)| applies);
    first.map_or(Some(WildTerrain::OddLands), |(_, wilds)| wilds)
}
