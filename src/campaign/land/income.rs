//! Taxes, and the chain of friendly provinces that carries them to a fort.

use std::collections::{BTreeSet, VecDeque};

use super::gems;
use super::product::Product;
use crate::campaign::{Campaign, Ground, ProvinceId, Realm, RealmId, Refusal, Sum, Way};

/// A treasury holds no more.
pub(super) const MOST_GOLD: i32 = 1_000_000;

impl Realm {
    pub fn earn(&mut self, gold: i32) {
        self.gold = self.gold.saturating_add(gold).min(MOST_GOLD);
    }

    pub(super) fn can_pay(&self, gold: i32) -> Result<(), Refusal> {
        if gold > self.gold {
            let why = format!("That takes {gold} gold, and you have {}.", self.gold);
            return Err(Refusal::new(why));
        }
        Ok(())
    }

    pub(super) fn pay(&mut self, gold: i32) -> Result<(), Refusal> {
        self.can_pay(gold)?;
        self.gold -= gold;
        Ok(())
    }
}

impl Campaign {
    /// What the province's owner gets from it. For many provinces, [`Self::incomes`] is cheaper.
    pub fn income(&self, province: ProvinceId) -> Sum {
        self.owners_share(province, self.reaches_a_fort(province))
    }

    /// [`Self::income`] for every province, in order.
    pub fn incomes(&self) -> Vec<Sum> {
        let chained = self.province_ids().zip(self.chains());
        let incomes = chained.map(|(id, is_chained)| self.owners_share(id, is_chained));
        incomes.collect()
    }

    /// All the gold that a realm's land will bring this month.
    pub fn revenue(&self, realm: RealmId) -> Sum {
        self.revenue_along(realm, &self.chains())
    }

    /// How the treasury will change this month, if nothing else does.
    pub fn balance(&self, realm: RealmId) -> Sum {
        let (joining, repeated) = self.intake(realm);
        let prices = repeated.iter().map(|one| self.rules[&one.kind].unit.gold);
        let upkeep = self.upkeep(realm).total;
        self.revenue(realm)
            .plus("Upkeep", -upkeep)
            .plus(
                "Upkeep of new recruits",
                upkeep - self.upkeep_with(realm, &joining).total,
            )
            .plus("Repeated recruitment", -prices.fold(0, i32::saturating_add))
    }

    fn revenue_along(&self, realm: RealmId, chains: &[bool]) -> Sum {
        let (mut owned, mut besieged) = (0_i32, 0_i32);
        for (id, &is_chained) in self.province_ids().zip(chains) {
            if self[id].owner == realm {
                owned = owned.saturating_add(self.owners_share(id, is_chained).total);
            } else if self[id].holder() == realm && self.is_besieged(id) {
                besieged = besieged.saturating_add(self.share(id, realm).total);
            }
        }
        Sum::of("Provinces", owned).plus("Forts under siege", besieged)
    }

    fn owners_share(&self, province: ProvinceId, is_chained: bool) -> Sum {
        let owner = self[province].owner;
        let share = self.share(province, owner);
        // Free land shows what it would be worth to a conqueror.
        if is_chained || owner == RealmId::INDEPENDENTS {
            share
        } else {
            share.becomes("No chain of friendly provinces to a fort", 0)
        }
    }

    fn share(&self, province: ProvinceId, realm: RealmId) -> Sum {
        let land = &self[province];
        let (climate, ways) = (self.climate(province, realm), self.traditions(realm));
        let fort = self.fortification(province);
        let administration = fort.map_or(0, |fort| fort.administration);
        let is_by_the_sea = land.is_sea() || land.neighbours().any(|id| self[id].is_sea());
        let way = |way, applies: bool| if applies { ways.of(way) } else { 0 };
        let taxes = Product::of(format!("{} people", land.population), land.population, 100)
            .raised_by_all(&[
                climate.order.at(3),
                climate.production.at(3),
                climate.growth.at(2),
                climate.comfort.at(5),
            ])
            .raised_by_all(&[
                ("Trade", ways.of(Way::Trade)),
                ("Fisheries", way(Way::Fisheries, is_by_the_sea)),
                (
                    "Woodcraft",
                    way(Way::Woodcraft, land.ground.has(Ground::Forest)),
                ),
            ])
            .times(
                || format!("Administration {administration}"),
                200 + administration,
                200,
            )
            .raised("Difficulty", self[realm].ruler.bounty())
            .raised(
                "Endless storm",
                if self.is_stormy(province) { -20 } else { 0 },
            )
            .times(|| format!("Unrest {}", land.unrest), 50, 50 + land.unrest);
        let throne = self.claimed_throne(province).map_or(0, |seat| seat.gold);
        let whole = self
            .plus_sites(taxes.rounded(), province, |site| site.gold)
            .plus("Throne", throne);
        let kept = if self.is_besieged(province) { 50 } else { 100 };
        whole.times("Split by the siege", kept)
    }

    fn collects_taxes(&self, province: ProvinceId) -> bool {
        self[province].fort.is_some() && !self.is_besieged(province)
    }

    fn tax_roads(&self, from: ProvinceId) -> impl Iterator<Item = ProvinceId> {
        let owner = self[from].owner;
        let linked = self.linked_to(from);
        linked.filter(move |&to| self.are_friends(self[to].owner, owner))
    }

    fn reaches_a_fort(&self, province: ProvinceId) -> bool {
        let (mut seen, mut open) = (BTreeSet::from([province]), VecDeque::from([province]));
        while let Some(next) = open.pop_front() {
            if self.collects_taxes(next) {
                return true;
            }
            open.extend(self.tax_roads(next).filter(|&id| seen.insert(id)));
        }
        false
    }

    /// [`Self::reaches_a_fort`] for every province, by one walk outwards from all the forts.
    fn chains(&self) -> Vec<bool> {
        let forts = self.province_ids().filter(|&id| self.collects_taxes(id));
        let (mut chained, mut open) = (vec![false; self.provinces.len()], Vec::from_iter(forts));
        while let Some(next) = open.pop() {
            if !std::mem::replace(&mut chained[usize::from(next.0)], true) {
                open.extend(self.tax_roads(next));
            }
        }
        chained
    }
}

pub fn collect_income(campaign: &mut Campaign) {
    let chains = campaign.chains();
    for realm in campaign.players() {
        let revenue = campaign.revenue_along(realm, &chains);
        campaign[realm].earn(revenue.total);
        gems::collect(campaign, realm);
    }
    gems::restock_independents(campaign);
}
