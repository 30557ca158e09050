//! Who can be recruited where, and at what price.

use super::Wilds;
use crate::battle::Ability;
use crate::battle::magic::{Path, Paths};
use crate::campaign::{
    Breed, Campaign, Ground, Kind, Knack, ProvinceId, Recruit, Refusal, Sum, Talents, Way,
};

/// The gold that a body is usually worth, unless its talents say otherwise.
const USUAL_WORTH: i32 = 10;
/// Fixed points beyond these are ignored, for a troop and for a commander.
const MOST_FIXED: (i32, i32) = (499, 6);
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

/// The sum of the levels that make a mage, which Holy does not.
pub fn magic_levels(paths: Paths) -> i32 {
    let magic = paths.iter().filter(|&(path, _)| path != Path::Holy);
    magic.map(|(_, level)| i32::from(level)).sum()
}

/// What a plain troop of a unit's people costs in gold.
pub fn usual_worth(talents: &Talents) -> i32 {
    match talents.of(Knack::UsualWorth) {
        ..=0 => USUAL_WORTH,
        worth => worth,
    }
}

impl Breed {
    pub fn can_live(&self, is_sea: bool) -> bool {
        let breathes = [Ability::Aquatic, Ability::Amphibian, Ability::PoorAmphibian];
        if is_sea {
            breathes.into_iter().any(|ability| self.unit.has(ability))
        } else {
            !self.unit.has(Ability::Aquatic)
        }
    }

    fn fixed_points(&self, most: i32) -> Option<Sum> {
        let points = self.talents.of(Knack::FixedPoints);
        (1..=most)
            .contains(&points)
            .then(|| Sum::of("Fixed", points))
    }

    fn recruitment_points(&self) -> Sum {
        if let Some(fixed) = self.fixed_points(MOST_FIXED.0) {
            return fixed;
        }
        let unit = &self.unit;
        let worth = usual_worth(&self.talents);
        let most = if unit.has(Ability::Standard) { 50 } else { 100 };
        let dearness = ((unit.gold - worth) * 100 / worth).min(most);
        let mut sum = Sum::of("Any troop", 1)
            .plus("Years to grow up", (self.age.years.max(0) * 4).isqrt())
            .plus("Rare", self.talents.of(Knack::Rare))
            .plus("Its price in gold", dearness * 20 / 100);
        if unit.has(Ability::Undisciplined) {
            sum = sum.times("Undisciplined", 50);
        } else if unit.has(Ability::Slave) {
            let quarter = sum.total / 4;
            sum = sum.plus("Slave", -quarter);
        }
        if unit.has(Ability::Mounted) {
            sum = sum.plus("Mounted", 15);
        }
        let sum = self.slowed(sum);
        let floored = sum.total.max(2);
        sum.becomes("At least", floored)
    }

    fn commander_points(&self) -> Sum {
        if let Some(fixed) = self.fixed_points(MOST_FIXED.1) {
            return fixed;
        }
        self.slowed(match magic_levels(self.unit.paths) {
            0 => Sum::of("A leader", 1),
            GREAT_MAGE.. => Sum::of("A great mage", 4),
            _ => Sum::of("A mage", 2),
        })
    }

    fn slowed(&self, sum: Sum) -> Sum {
        let is_slow = self.talents.has(Knack::SlowToRecruit);
        sum.times("Slow to recruit", if is_slow { 200 } else { 100 })
    }
}

impl Campaign {
    pub fn price(&self, recruit: &Recruit) -> Price {
        let breed = &self.rules[&recruit.kind];
        Price {
            gold: breed.unit.gold,
            resources: i32::try_from(breed.cost.resources).unwrap_or(i32::MAX),
            points: if recruit.as_commander {
                breed.commander_points()
            } else {
                breed.recruitment_points()
            },
        }
    }

    /// All that the province's holder could recruit there, each with any reason why not just now.
    pub fn recruitable(&self, province: ProvinceId) -> Vec<(Recruit, Result<(), Refusal>)> {
        let with_verdict = |recruit| {
            let verdict = self.can_order(province, &recruit);
            (recruit, verdict)
        };
        let volunteers = self.volunteers(province).into_iter();
        volunteers.map(with_verdict).collect()
    }

    /// For one of the province's volunteers.
    pub(super) fn can_order(&self, province: ProvinceId, recruit: &Recruit) -> Result<(), Refusal> {
        self.is_recruiting(province)?;
        self.can_train(province, &recruit.kind)?;
        self[self[province].holder()].can_pay(self.rules[&recruit.kind].unit.gold)
    }

    pub(super) fn is_recruiting(&self, province: ProvinceId) -> Result<(), Refusal> {
        Refusal::unless(!self.is_besieged(province), "Nobody enlists under siege.")?;
        let is_calm = self[province].unrest < RIOT;
        Refusal::unless(is_calm, "Nobody enlists while unrest is 100 or more.")
    }

    pub(super) fn can_train(&self, province: ProvinceId, kind: &Kind) -> Result<(), Refusal> {
        let (land, unit) = (&self[province], &self.rules[kind].unit);
        let is_taught = land.laboratory || magic_levels(unit.paths) == 0;
        Refusal::unless(is_taught, "A mage needs a laboratory.")?;
        let is_ordained = land.temple || !unit.has(Ability::Sacred);
        Refusal::unless(is_ordained, "A sacred unit needs a temple.")
    }

    /// The nation's own units, its wild allies, the local people and those of the sites, in that order.
    pub(super) fn volunteers(&self, province: ProvinceId) -> Vec<Recruit> {
        let (land, lore) = (&self[province], &self.rules.lore);
        let realm = &self[land.holder()];
        let extras = |name: &String| {
            lore.extra_commanders
                .get(name)
                .map_or(&[][..], Vec::as_slice)
        };
        let mut lists: Vec<(&[String], bool)> = Vec::new();
        let nation = self.rules.roster.nations.get(&realm.nation);
        if let Some(nation) = nation.filter(|_| land.fort.is_some()) {
            lists.extend([
                (&nation.troops[..], false),
                (&nation.commanders[..], true),
                (extras(&realm.nation), true),
            ]);
        }
        let wilds = self.wilds(province);
        for (name, people) in &lore.peoples {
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
        for (_, site) in self.known_sites(province) {
            lists.extend([(&site.troops[..], false), (&site.commanders[..], true)]);
        }
        let mut volunteers = Vec::new();
        for (names, as_commander) in lists {
            for name in names {
                let kind = Kind::from(name.as_str());
                let breed = &self.rules[&kind];
                let comes = breed.can_live(land.is_sea())
                    && !breed.unit.has(Ability::Divine)
                    && (realm.capital == Some(province) || !breed.talents.has(Knack::CapitalOnly));
                let recruit = Recruit { kind, as_commander };
                if comes && !volunteers.contains(&recruit) {
                    volunteers.push(recruit);
                }
            }
        }
        volunteers
    }

    /// The country from which wild allies come to this province's fort, if any do.
    fn wilds(&self, province: ProvinceId) -> Option<Wilds> {
        let land = &self[province];
        let realm = land.fort.as_ref()?.owner;
        if !self.traditions(realm).has(Way::WildAllies)
            || self[realm].capital == Some(province)
            || land.is_sea()
        {
            return None;
        }
        let number = province.0 / 3 + province.0 / 23 + u16::from(self.land.is_odd_world);
        let is_even = number.is_multiple_of(2);
        let by_ground = [
            (land.ground.has(Ground::Cave), Some(Wilds::Hills)),
            (land.ground.has(Ground::Swamp), None),
            (land.ground.has(Ground::Waste), Some(Wilds::Wastes)),
            (land.ground.has(Ground::Forest), Some(Wilds::Forests)),
            (land.ground.has(Ground::Highland), Some(Wilds::Hills)),
            (
                land.ground.has(Ground::Mountain) && is_even,
                Some(Wilds::Hills),
            ),
            (is_even, Some(Wilds::EvenLands)),
        ];
        let first = by_ground.into_iter().find(|&(applies, _)| applies);
        first.map_or(Some(Wilds::OddLands), |(_, wilds)| wilds)
    }
}
