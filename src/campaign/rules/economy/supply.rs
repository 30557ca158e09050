//! Food for armies, and what becomes of those who lack it.

use std::collections::BTreeSet;

use super::forts::fortification;
use super::product::Product;
use super::sites::plus_sites;
use super::yields::{self, by_bands};
use crate::battle::magic::Path;
use crate::battle::{Affliction, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::event::{FamineLosses, FamineStage, News, RealmEvent};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, Deed, ProvinceId, RealmId, Soldier};

/// How many people feed one soldier, in each band of a population.
const PEOPLE_PER_SUPPLY: [(i32, i32); 2] = [(10_000, 25), (i32::MAX, 50)];
/// How many provinces away a fort sends food.
const FORT_RANGE: i32 = 4;
const MAX_HUNGER: i32 = 90;

/// The food that a realm and its allies have in a province.
pub fn supplies(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Sum {
    let sum = local_supplies(campaign, province, realm);
    match best_granary(campaign, province, realm) {
        Some((food, fort)) if !is_shut_in(campaign, province, realm) => {
            sum.plus(TermLabel::FromFort(campaign[fort].name.clone()), food)
        }
        _ => sum,
    }
}

/// The food that a realm and its allies need in a province.
pub fn supply_use(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Sum {
    let bodies = campaign.bodies_in(province);
    let friends = bodies.filter(|&(owner, _)| campaign.are_friends(owner, realm));
    food_for(campaign, friends.map(|(_, body)| body))
}

pub fn food_for<'a>(campaign: &Campaign, bodies: impl Iterator<Item = &'a Soldier>) -> Sum {
    let mut eaters = [0_i32; 6];
    let unit_types = bodies.map(|body| &campaign.rules[&body.kind]);
    for unit_type in unit_types.filter(|unit_type| unit_type.eats()) {
        eaters[unit_type.unit.size as usize - 1] += 1;
    }
    let by_size = (1..).zip(eaters).filter(|&(_, count)| count > 0);
    by_size.fold(Sum::default(), |sum, (size, count)| {
        let food = if size == 1 {
            count / 2
        } else {
            count * (size - 1)
        };
        sum.plus(TermLabel::Eaters { count, size }, food)
    })
}

/// Each of the realm's troops' chance to go hungry there, before its skill in foraging.
pub fn hunger(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Sum {
    let needed = supply_use(campaign, province, realm).total;
    // Most armies live off the land, and then there is no need to look for a fort.
    if needed == 0 || needed <= local_supplies(campaign, province, realm).total {
        return Sum::of(TermLabel::EnoughFood, 0);
    }
    let food = supplies(campaign, province, realm).total;
    if food <= 0 {
        return Sum::of(TermLabel::NoFood, MAX_HUNGER);
    }
    let short = (needed - food).max(0);
    let sum = Sum::of(
        TermLabel::ShortOfSupplies { short, food },
        short * 100 / food,
    );
    let capped = sum.total.min(MAX_HUNGER);
    sum.becomes(TermLabel::AtMost, capped)
}

fn is_shut_in(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> bool {
    campaign.is_besieged(province) && campaign.are_friends(campaign[province].holder(), realm)
}

fn local_supplies(campaign: &Campaign, province: ProvinceId, realm: RealmId) -> Sum {
    let land = &campaign[province];
    let sum = match land.fort.as_ref().zip(fortification(campaign, province)) {
        Some((fort, built)) if is_shut_in(campaign, province, realm) => {
            let months = fort.months_besieged.max(1);
            let label = TermLabel::Stores { months };
            Sum::of(label, built.stores / months)
        }
        _ => {
            let climate = yields::climate(campaign, province, realm);
            let harvest = by_bands(land.population, &PEOPLE_PER_SUPPLY);
            let harvest = Product::of(TermLabel::People, harvest, 1)
                .raised_by_all(&[climate.growth.at(10), climate.comfort.at(10)]);
            plus_sites(campaign, harvest.rounded(), province, |site| site.supplies)
        }
    };
    let (mut magic, mut carried) = (0, 0);
    let present = land.commanders().iter().copied();
    for id in present.filter(|&id| campaign.are_friends(campaign[id].realm, realm)) {
        carried += campaign.talents(id).of(TalentKind::SupplyBonus);
        if campaign[id].paths[Path::Nature] > 0 {
            magic += 10 * i32::from(units::paths(campaign, id)[Path::Nature]);
        }
    }
    sum.plus(TermLabel::NatureMagic, magic)
        .plus(TermLabel::Provisioners, carried)
}

/// The most food that any friendly fort sends here, and where that fort is.
fn best_granary(
    campaign: &Campaign,
    province: ProvinceId,
    realm: RealmId,
) -> Option<(i32, ProvinceId)> {
    let (mut seen, mut ring) = (BTreeSet::from([province]), vec![province]);
    let mut offers = Vec::new();
    for distance in 0..=FORT_RANGE {
        let is_open = |&id: &ProvinceId| {
            campaign.are_friends(campaign[id].holder(), realm) && !campaign.is_besieged(id)
        };
        offers.extend(ring.iter().copied().filter(is_open).filter_map(|id| {
            let administration = fortification(campaign, id)?.administration;
            Some((4 * administration / (distance + 1), id))
        }));
        let beyond = ring.iter().flat_map(|&id| campaign.linked_to(id));
        ring = beyond.filter(|&id| seen.insert(id)).collect();
    }
    offers.into_iter().max()
}

/// How one realm's troops in a province fared this month.
#[derive(Default)]
struct Famine {
    eaters: i32,
    already_starving: i32,
    newly_starving: i32,
    newly_sick: i32,
    hurt: i32,
    dead: i32,
}

impl Famine {
    /// Returns whether the soldier lives.
    fn strike(&mut self, campaign: &mut Campaign, soldier: &mut Soldier) -> bool {
        let was_starving = std::mem::replace(&mut soldier.is_starving, true);
        self.newly_starving += i32::from(!was_starving);
        if soldier.is_diseased() {
            let hp = units::stat(campaign, soldier, Stat::Hp);
            soldier.wounds += (hp + campaign.dice.range(0..=9)) / 10;
            self.hurt += 1;
            self.dead += i32::from(soldier.wounds >= hp);
            return soldier.wounds < hp;
        }
        let sickens = campaign.dice.chance(if was_starving { 50 } else { 10 });
        if sickens && campaign.rules[&soldier.kind].can_sicken() {
            soldier.afflict(Affliction::Diseased);
            self.newly_sick += 1;
        }
        true
    }

    fn stage(&self) -> Option<FamineStage> {
        Some(match (self.newly_starving, self.hurt) {
            (0, 0) => return None,
            (new @ 5.., 0) if self.eaters <= new + 2 => FamineStage::AllStarving,
            (_, 0) if self.already_starving == 0 => FamineStage::FirstHunger,
            (_, 0) => FamineStage::Spreading,
            (_, hurt @ 5..) if self.eaters < hurt + 2 => FamineStage::AllSick,
            _ => FamineStage::Sickness,
        })
    }

    fn losses(&self) -> FamineLosses {
        FamineLosses {
            starving: self.newly_starving,
            sick: self.newly_sick,
            wasted: self.hurt - self.dead,
            dead: self.dead,
        }
    }
}

pub fn starve(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        // Allies share one table, so every chance is known before anyone dies.
        let realms = campaign.realms_present(province).into_iter();
        let hungers: Vec<_> = realms
            .filter(|&realm| realm != RealmId::INDEPENDENTS)
            .map(|realm| (realm, hunger(campaign, province, realm).total))
            .collect();
        for (realm, chance) in hungers {
            feed(campaign, province, realm, chance);
        }
    }
}

fn feed(campaign: &mut Campaign, province: ProvinceId, realm: RealmId, chance: i32) {
    let mut famine = Famine::default();
    campaign.sift_troops(province, realm, |campaign, _, soldier| {
        if chance == 0 || !campaign.rules[&soldier.kind].eats() {
            soldier.is_starving = false;
            return true;
        }
        famine.eaters += 1;
        famine.already_starving += i32::from(soldier.is_starving);
        let forages = units::can_forage(campaign, &soldier.kind, province);
        let is_fed = campaign.dice.die(if forages { 400 } else { 100 }) > chance;
        is_fed || famine.strike(campaign, soldier)
    });
    if let Some(stage) = famine.stage() {
        campaign.tally.note(realm, Deed::Famine);
        let event = RealmEvent::Famine {
            province,
            stage,
            eaters: famine.eaters,
            chance,
            losses: famine.losses(),
        };
        reports::tell(campaign, realm, News::of(event).at(province));
    }
}
