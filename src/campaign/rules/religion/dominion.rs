//! Candles, and the temple checks that spread them.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::thrones;
use crate::battle::Scales;
use crate::campaign::content::{Scale, TraditionKind};
use crate::campaign::event::{FaithEvent, News};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::reports;
use crate::campaign::state::{Campaign, Dominion, Province, ProvinceId, RealmId};

pub(super) const MAX_CANDLES: i32 = 10;
/// So many temples, for each realm that shares the god, add 1 to its strength.
const TEMPLES_PER_STRENGTH: i32 = 5;
/// Strength beyond this is no help against hostile candles.
const MAX_CONFLICT_STRENGTH: i32 = 20;
/// How many provinces a success may wander through.
const MAX_WALK: usize = 1500;
/// With no more candles than this, a realm is warned.
const FEW_CANDLES: i32 = 3;
/// A scale's chance in percent, for each candle, to move a step in a month.
const DRIFT_PER_CANDLE: i32 = 10;

/// A god's power over candles, which takes a look at the whole map to work out.
struct DominionPower {
    god: RealmId,
    strength: i32,
    conflict_bonus: i32,
}

/// What a month's temple checks came to.
#[derive(Default)]
struct CheckCounts {
    successes: usize,
    lit: usize,
    put_out: usize,
}

pub fn dominion_strength(campaign: &Campaign, realm: RealmId) -> Sum {
    let members: Vec<_> = campaign.realms_sharing_god(realm).collect();
    let is_ours = |province: &&Province| province.temple && members.contains(&province.holder());
    let temples = campaign.provinces.iter().filter(is_ours).count() as i32;
    let needed = TEMPLES_PER_STRENGTH * members.len().max(1) as i32;
    let strength = Sum::of(
        TermLabel::God,
        campaign[campaign.god_of(realm)].god.dominion,
    )
    .plus(TermLabel::Temples { temples, needed }, temples / needed);
    campaign
        .thrones_of(realm)
        .fold(strength, |strength, (name, throne_kind)| {
            strength.plus(TermLabel::Named(name.to_owned()), throne_kind.dominion)
        })
}

/// The scales that the realm's dominion brings: its god's, and its thrones'.
pub fn ideal_scales(campaign: &Campaign, realm: RealmId) -> Scales {
    let mut ideal = campaign[campaign.god_of(realm)].god.scales;
    for (_, throne_kind) in campaign.thrones_of(realm) {
        for scale in Scale::VARIANTS {
            scale.shift(&mut ideal, scale.of(throne_kind.scales));
        }
    }
    ideal
}

/// A temple check for the realm's god from each of these provinces.
pub fn temple_checks(campaign: &mut Campaign, realm: RealmId, sources: &[ProvinceId]) {
    dominion_power(campaign, realm).check(campaign, sources, &mut CheckCounts::default());
}

/// One temple check for the realm's god, starting here.
pub fn temple_check(campaign: &mut Campaign, realm: RealmId, province: ProvinceId) {
    temple_checks(campaign, realm, &[province]);
}

/// Puts out a hostile candle, or else lights one for the realm's god.
pub(super) fn add_candle(campaign: &mut Campaign, province: ProvinceId, realm: RealmId) {
    if campaign.candles_for(province, realm) < 0 {
        return remove_candle(campaign, province);
    }
    let god = campaign.god_of(realm);
    let dominion = campaign[province]
        .dominion
        .get_or_insert(Dominion { god, candles: 0 });
    dominion.candles = (dominion.candles + 1).min(MAX_CANDLES);
}

/// Puts out a candle, whoever's it is.
pub(super) fn remove_candle(campaign: &mut Campaign, province: ProvinceId) {
    let dominion = &mut campaign[province].dominion;
    *dominion = dominion.filter(|lit| lit.candles > 1).map(|lit| Dominion {
        candles: lit.candles - 1,
        ..lit
    });
}

fn dominion_power(campaign: &Campaign, realm: RealmId) -> DominionPower {
    let god = campaign.god_of(realm);
    let thrones: i32 = campaign
        .thrones_of(god)
        .map(|(_, throne_kind)| throne_kind.conflict_bonus)
        .sum();
    let held = campaign
        .province_ids()
        .filter(|&id| campaign.are_friends(campaign[id].holder(), god));
    let sites: i32 = held
        .flat_map(|id| campaign.site_kinds(id))
        .map(|site| site.conflict)
        .sum();
    DominionPower {
        god,
        strength: dominion_strength(campaign, god).total,
        conflict_bonus: campaign.traditions(god).of(TraditionKind::ConflictBonus) + thrones + sites,
    }
}

impl DominionPower {
    /// A temple check's chance in percent.
    fn chance(&self) -> i32 {
        50 + 5 * self.strength.clamp(0, 10)
    }

    fn check(&self, campaign: &mut Campaign, sources: &[ProvinceId], counts: &mut CheckCounts) {
        for &source in sources {
            if campaign.dice.chance(self.chance()) {
                counts.successes += 1;
                self.spread(campaign, source, counts);
            }
        }
    }

    /// Walks a success from its source until it lights a candle or meets a hostile one.
    fn spread(&self, campaign: &mut Campaign, mut at: ProvinceId, counts: &mut CheckCounts) {
        for _ in 0..MAX_WALK {
            let candles = campaign.candles_for(at, self.god);
            if candles < 0 {
                let force = self.conflict_bonus + self.strength.clamp(0, MAX_CONFLICT_STRENGTH);
                if campaign.dice.chance(50 + 5 * (force + candles)) {
                    remove_candle(campaign, at);
                    counts.put_out += 1;
                }
                return;
            }
            let room = MAX_CANDLES - candles;
            if candles == 0 || (candles < self.strength && campaign.dice.chance(3 * room)) {
                add_candle(campaign, at, self.god);
                counts.lit += 1;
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
        make_temple_checks(campaign, realm);
        if campaign.traditions(realm).has(TraditionKind::Zealous) {
            spread_by_zeal(campaign, realm);
        }
    }

    let ideal = |&realm| (campaign.god_of(realm), ideal_scales(campaign, realm));
    let ideals: BTreeMap<_, _> = realms.iter().map(ideal).collect();
    for province in campaign.province_ids() {
        if let Some(Dominion { god, candles }) = campaign[province].dominion
            && let Some(&ideal) = ideals.get(&god)
        {
            drift_scales(campaign, province, candles, ideal);
        }
    }

    for realm in realms {
        let candles = campaign.total_candles(realm);
        if (1..=FEW_CANDLES).contains(&candles) && campaign.turn > 3 {
            let event = FaithEvent::FewCandles { candles };
            reports::tell(campaign, realm, News::of(event));
        }
    }
}

/// Makes all of one realm's temple checks.
fn make_temple_checks(campaign: &mut Campaign, realm: RealmId) {
    let (power, mut counts) = (dominion_power(campaign, realm), CheckCounts::default());
    let mut sources = Vec::from_iter(campaign.held_capital(realm));
    for id in campaign
        .province_ids()
        .filter(|&id| campaign[id].holder() == realm)
    {
        let throne = campaign
            .claimed_throne(id)
            .map_or(0, |throne_kind| throne_kind.checks);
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
        power.spread(campaign, at, &mut counts);
    }
    power.check(campaign, &sources, &mut counts);

    let event = FaithEvent::TempleChecks {
        chance: power.chance(),
        successes: counts.successes,
        checks: sources.len(),
        lit: counts.lit,
        put_out: counts.put_out,
    };
    reports::tell(campaign, realm, News::of(event));
}

/// A zealous people preaches to itself, and twice as well with a temple.
fn spread_by_zeal(campaign: &mut Campaign, realm: RealmId) {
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
            add_candle(campaign, id, realm);
        }
    }
}

/// Gives each of a province's scales its chance to move towards `ideal`.
fn drift_scales(campaign: &mut Campaign, province: ProvinceId, candles: i32, ideal: Scales) {
    for &scale in Scale::VARIANTS {
        let step = (scale.of(ideal) - scale.of(campaign[province].scales)).signum();
        if step != 0 && campaign.dice.chance(DRIFT_PER_CANDLE * candles) {
            scale.shift(&mut campaign[province].scales, step);
        }
    }
}
