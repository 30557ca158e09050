//! Thrones: claiming them, and what they give.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Devotion, Scale};
use crate::battle::Scales;
use crate::battle::magic::Gems;
use crate::campaign::*;

/// A throne as the lore describes it. Its boons begin when it is claimed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seat {
    pub about: String,
    pub icon: String,
    /// What it counts for towards victory.
    pub level: i32,
    /// Temple checks a month.
    pub checks: usize,
    pub gold: i32,
    pub gems: Gems,
    /// Added to the god's dominion strength.
    pub dominion: i32,
    pub conflict_bonus: i32,
    /// Added to the god's scales.
    pub scales: Scales,
    /// The independent commanders who hold it at first, each with its troops.
    pub guards: Vec<Guard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub leader: String,
    pub troops: Vec<(String, usize)>,
}

impl Seat {
    /// What it gives, a phrase for each thing.
    pub fn boons(&self) -> Vec<String> {
        let mut boons = vec![format!("Level {} towards victory", self.level)];
        let amounts = [
            ("Temple checks", self.checks as i32),
            ("Gold a month", self.gold),
            ("Dominion strength", self.dominion),
            ("Chance against hostile candles, %", 5 * self.conflict_bonus),
        ];
        let given = amounts.into_iter().filter(|&(_, amount)| amount != 0);
        boons.extend(given.map(|(what, amount)| format!("{what} {amount:+}")));
        boons.extend(
            self.gems
                .iter()
                .map(|(path, count)| format!("{path} gems a month {count:+}")),
        );
        let tipped = Scale::VARIANTS
            .iter()
            .filter(|scale| scale.of(self.scales) != 0);
        boons.extend(tipped.map(|scale| {
            format!(
                "{} in all its god's dominion",
                scale.describe(scale.of(self.scales))
            )
        }));
        boons
    }
}

impl Campaign {
    /// Sets a throne of the lore in a province, with its guards if the independents hold it.
    pub fn place_throne(&mut self, name: &str, province: ProvinceId) {
        self[province].throne = Some(Throne {
            name: name.into(),
            claimed_by: None,
        });
        let is_wild = self[province].owner == RealmId::INDEPENDENTS && !self[province].is_sea();
        let seat = self.throne_at(province).filter(|_| is_wild);
        for guard in seat.map(|seat| seat.guards.clone()).unwrap_or_default() {
            let (kind, here) = (guard.leader.as_str().into(), Whereabouts::In(province));
            let leader = self.raise_commander(RealmId::INDEPENDENTS, &kind, here);
            for (kind, count) in &guard.troops {
                let soldiers = vec![self.new_soldier(&kind.as_str().into()); *count];
                self[leader].squads.push(Squad {
                    soldiers,
                    ..Squad::default()
                });
            }
        }
    }

    pub fn throne_at(&self, province: ProvinceId) -> Option<&Seat> {
        self.rules
            .lore
            .thrones
            .get(&self[province].throne.as_ref()?.name)
    }

    pub fn claimant(&self, province: ProvinceId) -> Option<RealmId> {
        self[province].throne.as_ref()?.claimed_by
    }

    /// The throne here, if its claim stands. One is void as soon as another team holds the province.
    pub fn claimed_throne(&self, province: ProvinceId) -> Option<&Seat> {
        let stands = self.are_friends(self.claimant(province)?, self[province].holder());
        self.throne_at(province).filter(|_| stands)
    }

    /// The thrones that a realm's team has claimed. All the world knows of a claim.
    pub(super) fn thrones_of(&self, realm: RealmId) -> impl Iterator<Item = (&str, &Seat)> {
        self.provinces.iter().filter_map(move |province| {
            let throne = province.throne.as_ref()?;
            throne
                .claimed_by
                .filter(|&one| self.are_friends(one, realm))?;
            Some((
                throne.name.as_str(),
                self.rules.lore.thrones.get(&throne.name)?,
            ))
        })
    }

    /// The levels of the thrones that a realm's team has claimed.
    pub fn throne_points(&self, realm: RealmId) -> Sum {
        self.thrones_of(realm)
            .fold(Sum::default(), |points, (name, seat)| {
                points.plus(name.to_owned(), seat.level)
            })
    }
}

pub fn claim_thrones(campaign: &mut Campaign) {
    campaign.carry_out(Devotion::ClaimThrone.is_ordered(), |campaign, actor| {
        campaign[actor.id].order = Order::Defend;
        let realm = campaign[actor.id].realm;
        let Some(throne) = &mut campaign[actor.at].throne else {
            return;
        };
        throne.claimed_by = Some(realm);
        let name = throne.name.clone();
        let mut text = format!("{} has claimed the {name}.", campaign[realm].nation);
        if campaign.faith.thrones_to_win > 0 {
            let (held, needed) = (
                campaign.throne_points(realm).total,
                campaign.faith.thrones_to_win,
            );
            text += &format!(" Its thrones count for {held} of the {needed} levels that win.");
        }
        campaign.tell_everyone(&Report::new(Topic::Proclamation, text).at(actor.at));
    });
}

/// Ends the claims to thrones that have changed hands, so that each must be claimed anew.
pub(super) fn end_void_claims(campaign: &mut Campaign) {
    for province in campaign.province_ids() {
        if campaign.claimed_throne(province).is_none()
            && let Some(throne) = &mut campaign[province].throne
            && let Some(loser) = throne.claimed_by.take()
        {
            let name = throne.name.clone();
            let text = format!("{} has lost the {name}.", campaign[loser].nation);
            campaign.tell_everyone(&Report::new(Topic::Proclamation, text).at(province));
        }
    }
}
