//! Wages, and the desertion of the unpaid.

use crate::battle::Ability;
use crate::campaign::content::{TraditionKind, UnitName};
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::rules::reports;
use crate::campaign::state::{Campaign, Rank, RealmId, Recruit, Soldier};

const MAX_DESERTION: i64 = 10;

/// A month's wage, in thirtieths of a gold piece.
fn wage(campaign: &Campaign, kind: &UnitName, has_cheap_dead: bool) -> i64 {
    let unit = &campaign.rules[kind].unit;
    let is_frugal = unit.has(Ability::Sacred) || has_cheap_dead && unit.has(Ability::Undead);
    i64::from(unit.gold) * if is_frugal { 1 } else { 2 }
}

fn in_gold(thirtieths: i64) -> i32 {
    i32::try_from(thirtieths / 30).unwrap_or(i32::MAX)
}

/// Gods, prophets, heroes, mercenaries and those off the map draw no wage.
pub fn upkeep(campaign: &Campaign, realm: RealmId) -> Sum {
    upkeep_with(campaign, realm, &[])
}

pub(super) fn upkeep_with(campaign: &Campaign, realm: RealmId, recruits: &[&Recruit]) -> Sum {
    let has_cheap_dead = campaign.traditions(realm).has(TraditionKind::CheapDead);
    let new_wages = recruits
        .iter()
        .map(|one| wage(campaign, &one.kind, has_cheap_dead));
    let (mut commanders, mut troops) = (0, new_wages.sum::<i64>());
    let wage = |body: &Soldier| wage(campaign, &body.kind, has_cheap_dead);
    for (id, commander) in campaign.commanders() {
        if commander.realm == realm && commander.province().is_some() && !campaign.is_mercenary(id)
        {
            if commander.rank == Rank::Common {
                commanders += wage(&commander.body);
            }
            troops += commander.troops().map(wage).sum::<i64>();
        }
    }
    let garrisons = campaign
        .provinces
        .iter()
        .filter_map(|land| land.garrisons.get(&realm));
    troops += garrisons.flatten().map(wage).sum::<i64>();
    // The odd thirtieths of both are summed before they are dropped.
    let whole = in_gold(troops + commanders);
    Sum::of(TermLabel::Troops, in_gold(troops)).plus(TermLabel::Commanders, whole - in_gold(troops))
}

/// What one such unit costs a realm in a year, to the nearest gold piece.
pub fn yearly_upkeep(campaign: &Campaign, realm: RealmId, kind: &UnitName) -> i32 {
    let has_cheap_dead = campaign.traditions(realm).has(TraditionKind::CheapDead);
    in_gold(wage(campaign, kind, has_cheap_dead) * 12 + 14)
}

pub fn pay_upkeep(campaign: &mut Campaign) {
    for realm in campaign.players() {
        let upkeep = upkeep(campaign, realm).total;
        let left = campaign[realm].gold.saturating_sub(upkeep);
        campaign[realm].gold = left.max(0);
        if left < 0 && upkeep > 0 {
            go_unpaid(campaign, realm, upkeep, -left);
        }
    }
}

fn go_unpaid(campaign: &mut Campaign, realm: RealmId, upkeep: i32, short: i32) {
    let chance = (i64::from(short) * 25 / i64::from(upkeep)).min(MAX_DESERTION) as i32;
    let deserters = (chance != 0).then(|| desert(campaign, realm, chance));
    let event = RealmEvent::Unpaid {
        short,
        upkeep,
        chance,
        deserters,
    };
    reports::tell(campaign, realm, News::of(event));
}

fn desert(campaign: &mut Campaign, realm: RealmId, chance: i32) -> i32 {
    let mut deserters = 0;
    for province in campaign.province_ids() {
        campaign.sift_troops(province, realm, |campaign, leader, soldier| {
            let unit = &campaign.rules[&soldier.kind].unit;
            let is_loyal = unit.gold == 0
                || unit.has(Ability::Sacred)
                || leader.is_some_and(|id| campaign.is_mercenary(id));
            let deserts = !is_loyal && campaign.dice.chance(chance);
            deserters += i32::from(deserts);
            !deserts
        });
    }
    deserters
}
