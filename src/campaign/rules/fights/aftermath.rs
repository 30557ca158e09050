//! What a settled fight does to the map: the dead, the hurt and the fled, the ground, and the news.

use super::queue;
use super::settlement::{FighterResult, Settlement};
use super::spoils::{Spoils, share_spoils};
use super::survivors::SideAftermath;
use crate::battle::{Side, UnitEnd};
use crate::campaign::event::{BattleEvent, Conquest, Fate, FightSummary, News};
use crate::campaign::rules::military::{self, Force};
use crate::campaign::rules::reports;
use crate::campaign::state::{
    Campaign, CommanderId, Engagement, Fight, FightId, FightRecord, FightResult, Whereabouts,
};

pub(super) fn conclude(
    campaign: &mut Campaign,
    fight: &Fight,
    forces: &[Force; 2],
    settlement: Settlement,
) {
    let Settlement {
        winner,
        mut results,
        account,
    } = settlement;
    let [attackers, defenders] = Side::ARMIES.map(|side| {
        let (force, results) = (&forces[side as usize], &mut results[side as usize]);
        settle_fugitives(fight.engagement, side, side == winner, results);
        force.side_losses(campaign, results.iter().map(|result| result.end))
    });
    if fight.engagement.is_on_the_map() {
        let fallen = fallen_in_arms(campaign, &forces[0], &results[0])
            + fallen_in_arms(campaign, &forces[1], &results[1]);
        let armed = &mut campaign[fight.province].corpses.armed;
        *armed = armed.saturating_add(fallen);
    }
    // The ground goes first, so that magic sends nobody home to a capital that has just fallen.
    let conquest = match winner {
        Side::Attacker => military::award_ground(campaign, fight),
        _ => None,
    };
    let (mut spoils, mut fates) = (Spoils::default(), Vec::new());
    let sides = Side::ARMIES.map(|side| {
        let (force, enemy) = (&forces[side as usize], &forces[side.enemy() as usize]);
        SideAftermath::begin(
            campaign,
            force,
            enemy,
            std::mem::take(&mut results[side as usize]),
        )
    });
    for (side, mut aftermath) in Side::ARMIES.into_iter().zip(sides) {
        let mut lost = Vec::new();
        aftermath.see_to_all(campaign, &mut spoils, &mut lost);
        fates.extend(lost.into_iter().map(|(name, fate)| (side, name, fate)));
    }

    campaign.military.fought += 1;
    let record = FightRecord {
        id: FightId(campaign.military.fought),
        province: fight.province,
        engagement: fight.engagement,
        winner,
        attackers,
        defenders,
        account,
    };
    announce(campaign, &record, &fates, conquest);
    share_spoils(campaign, spoils, &forces[winner as usize], fight);
    let lives = |&id: &CommanderId| {
        let commander = campaign.commander(id);
        commander.is_some_and(|commander| commander.whereabouts() != Whereabouts::Dead)
    };
    let result = FightResult {
        fight: Some(record.id),
        province: fight.province,
        attacker: fight.attacker,
        defender: fight.defender,
        has_attacker_won: winner == Side::Attacker,
        attackers: record.attackers.clone(),
        defenders: record.defenders.clone(),
        survivors: forces[0].commanders.iter().copied().filter(lives).collect(),
    };
    campaign.military.records.push(record);
    queue::finish(campaign, fight, &forces[0], &result);
}

/// How many of a side's dead leave a body that could be raised in arms.
fn fallen_in_arms(campaign: &Campaign, force: &Force, results: &[FighterResult]) -> i32 {
    let fighters = force.fighters(campaign);
    let corpses = fighters.iter().zip(results).filter(|(fighter, result)| {
        matches!(result.end, Some(UnitEnd::Slain | UnitEnd::Annihilated))
            && campaign.rules[fighter.kind(campaign)].leaves_a_corpse()
    });
    corpses.count() as i32
}

fn announce(
    campaign: &mut Campaign,
    record: &FightRecord,
    fates: &[(Side, String, Fate)],
    conquest: Option<Conquest>,
) {
    for side in Side::ARMIES {
        let event = BattleEvent::Fought(Box::new(FightSummary {
            engagement: record.engagement,
            province: record.province,
            side,
            winner: record.winner,
            attackers: record.attackers.clone(),
            defenders: record.defenders.clone(),
            fates: fates.to_vec(),
            conquest,
        }));
        let news = News {
            province: Some(record.province).filter(|_| record.engagement.is_on_the_map()),
            fight: Some(record.id),
            ..News::of(event)
        };
        for &realm in &record.side_losses(side).realms {
            reports::tell(campaign, realm, news.clone());
        }
    }
}

/// Makes the loser's reserves flee with it, and kills those who flee with nowhere to go.
fn settle_fugitives(
    engagement: Engagement,
    side: Side,
    has_won: bool,
    results: &mut [FighterResult],
) {
    let fort_fell = engagement == Engagement::Storm && side == Side::Defender && !has_won;
    for result in results {
        if !has_won && !engagement.is_to_the_death() && result.end.is_none() {
            result.end = Some(UnitEnd::Fled);
        }
        if (fort_fell || engagement.is_to_the_death()) && result.end == Some(UnitEnd::Fled) {
            result.end = Some(UnitEnd::Slain);
        }
    }
}
