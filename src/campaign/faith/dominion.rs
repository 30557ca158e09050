//! Candles, and the temple checks that spread them.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{Scale, scales, thrones};
use crate::battle::Scales;
use crate::campaign::*;

pub const MOST_CANDLES: i32 = 10;
/// So many temples, for each realm that shares the god, add 1 to its strength.
const TEMPLES_PER_STRENGTH: i32 = 5;
/// Strength beyond this is no help against hostile candles.
const MOST_CONFLICT_STRENGTH: i32 = 20;
/// How many provinces a success may wander through.
const LONGEST_WALK: usize = 1500;
/// With no more candles than this, a realm is warned.
const FEW_CANDLES: i32 = 3;

/// A god's power over candles, which takes a look at the whole map to work out.
struct Sway {
    god: RealmId,
    strength: i32,
    conflict_bonus: i32,
}

/// What a month's temple checks came to.
#[derive(Default)]
struct Tally {
    successes: usize,
    lit: usize,
    put_out: usize,
}

impl Campaign {
    pub fn dominion_strength(&self, realm: RealmId) -> Sum {
        let members: Vec<_> = self.congregation(realm).collect();
        let is_ours =
            |province: &&Province| province.temple && members.contains(&province.holder());
        let temples = self.provinces.iter().filter(is_ours).count() as i32;
        let needed = TEMPLES_PER_STRENGTH * members.len().max(1) as i32;
        let strength = Sum::of("The god", self[self.god_of(realm)].god.dominion).plus(
            format!("{temples} temples, 1 for each {needed}"),
            temples / needed,
        );
        self.thrones_of(realm)
            .fold(strength, |strength, (name, seat)| {
                strength.plus(name.to_owned(), seat.dominion)
            })
    }

    /// The scales that the realm's dominion brings: its god's, and its thrones'.
    pub fn ideal_scales(&self, realm: RealmId) -> Scales {
        let mut ideal = self[self.god_of(realm)].god.scales;
        for (_, seat) in self.thrones_of(realm) {
            for scale in Scale::VARIANTS {
                scale.shift(&mut ideal, scale.of(seat.scales));
            }
        }
        ideal
    }

    /// All the candles on the map that are friendly to a realm.
    pub fn total_candles(&self, realm: RealmId) -> i32 {
        self.province_ids()
            .map(|id| self.candles_for(id, realm).max(0))
            .sum()
    }

    /// A temple check for the realm's god from each of these provinces.
    pub fn temple_checks(&mut self, realm: RealmId, sources: &[ProvinceId]) {
        self.sway(realm).check(self, sources, &mut Tally::default());
    }

    /// One temple check for the realm's god, starting here.
    pub fn temple_check(&mut self, realm: RealmId, province: ProvinceId) {
        self.temple_checks(realm, &[province]);
    }

    /// Puts out a hostile candle, or else lights one for the realm's god.
    pub fn kindle(&mut self, province: ProvinceId, realm: RealmId) {
        if self.candles_for(province, realm) < 0 {
            return self.snuff(province);
        }
        let god = self.god_of(realm);
        let dominion = self[province]
            .dominion
            .get_or_insert(Dominion { god, candles: 0 });
        dominion.candles = (dominion.candles + 1).min(MOST_CANDLES);
    }

    /// Puts out a candle, whoever's it is.
    pub fn snuff(&mut self, province: ProvinceId) {
        let dominion = &mut self[province].dominion;
        *dominion = dominion.filter(|lit| lit.candles > 1).map(|lit| Dominion {
            candles: lit.candles - 1,
            ..lit
        });
    }

    fn sway(&self, realm: RealmId) -> Sway {
        let god = self.god_of(realm);
        let thrones: i32 = self
            .thrones_of(god)
            .map(|(_, seat)| seat.conflict_bonus)
            .sum();
        let held = self
            .province_ids()
            .filter(|&id| self.are_friends(self[id].holder(), god));
        let sites: i32 = held
            .flat_map(|id| self.site_kinds(id))
            .map(|site| site.conflict)
            .sum();
        Sway {
            god,
            strength: self.dominion_strength(god).total,
            conflict_bonus: self.traditions(god).of(Way::ConflictBonus) + thrones + sites,
        }
    }
}

impl Sway {
    /// A temple check's chance in percent.
    fn chance(&self) -> i32 {
        50 + 5 * self.strength.clamp(0, 10)
    }

    fn check(&self, campaign: &mut Campaign, sources: &[ProvinceId], tally: &mut Tally) {
        for &source in sources {
            if campaign.dice.chance(self.chance()) {
                tally.successes += 1;
                self.spread(campaign, source, tally);
            }
        }
    }

    /// Walks a success from its source until it lights a candle or meets a hostile one.
    fn spread(&self, campaign: &mut Campaign, mut at: ProvinceId, tally: &mut Tally) {
        for _ in 0..LONGEST_WALK {
            let candles = campaign.candles_for(at, self.god);
            if candles < 0 {
                let force = self.conflict_bonus + self.strength.clamp(0, MOST_CONFLICT_STRENGTH);
                if campaign.dice.chance(50 + 5 * (force + candles)) {
                    campaign.snuff(at);
                    tally.put_out += 1;
                }
                return;
            }
            let room = MOST_CANDLES - candles;
            if candles == 0 || (candles < self.strength && campaign.dice.chance(3 * room)) {
                campaign.kindle(at, self.god);
                tally.lit += 1;
                return;
            }
            let borders = &campaign.provinces[usize::from(at.0)].borders;
            match campaign.dice.pick(borders) {
                Some(border) => at = border.to,
                None => return,
            }
        }
    }
}

pub fn spread_dominion(campaign: &mut Campaign) {
    thrones::end_void_claims(campaign);
    let realms = campaign.worshippers();
    // No realm always has the last word on a contested candle.
    let mut in_turn = realms.clone();
    campaign.dice.shuffle(&mut in_turn);
    for realm in in_turn {
        worship(campaign, realm);
        if campaign.traditions(realm).has(Way::Zealous) {
            push_with_zeal(campaign, realm);
        }
    }

    let ideal = |&realm| (campaign.god_of(realm), campaign.ideal_scales(realm));
    let ideals: BTreeMap<_, _> = realms.iter().map(ideal).collect();
    for province in campaign.province_ids() {
        if let Some(Dominion { god, candles }) = campaign[province].dominion
            && let Some(&ideal) = ideals.get(&god)
        {
            scales::drift(campaign, province, candles, ideal);
        }
    }

    for realm in realms {
        let candles = campaign.total_candles(realm);
        if (1..=FEW_CANDLES).contains(&candles) && campaign.turn > 3 {
            let text = format!(
                "Your faith is down to {candles} in candles, and with the last one the realm falls. Preach, or build temples."
            );
            campaign.tell(realm, Report::new(Topic::Faith, text));
        }
    }
}

/// Makes all of one realm's temple checks.
fn worship(campaign: &mut Campaign, realm: RealmId) {
    let (sway, mut tally) = (campaign.sway(realm), Tally::default());
    let mut sources = Vec::from_iter(campaign.held_capital(realm));
    for id in campaign
        .province_ids()
        .filter(|&id| campaign[id].holder() == realm)
    {
        let throne = campaign.claimed_throne(id).map_or(0, |seat| seat.checks);
        let checks = usize::from(campaign[id].temple) + throne;
        sources.extend(std::iter::repeat_n(id, checks));
    }
    sources.extend(
        campaign
            .prophet(realm)
            .and_then(|id| campaign[id].province()),
    );
    let presence = campaign
        .god_bodies(realm)
        .find_map(|(_, body)| body.province());
    sources.extend(presence);
    if let Some(at) = presence.filter(|_| !campaign[realm].god.is_disciple) {
        sources.push(at);
        sway.spread(campaign, at, &mut tally);
    }
    sway.check(campaign, &sources, &mut tally);

    let text = format!(
        "Temple checks at {}%: {} of {} succeeded. Candles lit: {}. Hostile candles put out: {}.",
        sway.chance(),
        tally.successes,
        sources.len(),
        tally.lit,
        tally.put_out
    );
    campaign.tell(realm, Report::new(Topic::Faith, text));
}

/// A zealous people preaches to itself, and twice as well with a temple.
fn push_with_zeal(campaign: &mut Campaign, realm: RealmId) {
    for id in campaign.province_ids() {
        let province = &campaign[id];
        if province.owner != realm && province.holder() != realm {
            continue;
        }
        let zeal = 1 + i32::from(campaign.has_temple(id, realm));
        let chance = match campaign.candles_for(id, realm) {
            ..0 => 30 * zeal,
            candles if candles < zeal => 20 * zeal,
            _ => continue,
        };
        if campaign.dice.chance(chance) {
            campaign.kindle(id, realm);
        }
    }
}
