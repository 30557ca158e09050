//! Fights, raids, retreats and sieges in words.

use std::collections::BTreeMap;
use std::fmt;

use crate::battle::Side;
use crate::campaign::event::{BattleEvent, Conquest, Fate, FightSummary, SiegeEvent};
use crate::campaign::state::{Campaign, Engagement, ProvinceId};
use crate::campaign::text::amounts::{part_of, people};
use crate::campaign::text::game::engagement_place;
use crate::campaign::text::phrases::{each, sentences, when};
use crate::text::listed;

pub(super) fn battle_event(campaign: &Campaign, event: &BattleEvent) -> String {
    match event {
        BattleEvent::Fought(summary) => fight(campaign, summary),
        BattleEvent::Unopposed {
            attackers,
            engagement,
            province,
            conquest,
        } => format!(
            "{attackers} {} {} unopposed.{}",
            entry(*engagement),
            campaign[*province].name,
            sentences(conquest)
        ),
        BattleEvent::ItemTaken { commander, item } => format!(
            "{} took up {item} from the fallen.",
            campaign[*commander].name
        ),
        BattleEvent::ItemLeft { commander, item } => format!(
            "{} found {item} among the fallen, but could not bear it.",
            campaign[*commander].name
        ),
        BattleEvent::Drowned { count, province } => format!(
            "{count} of ours could not breathe in {}, and died.",
            campaign[*province].name
        ),
        BattleEvent::Clashed {
            commander,
            has_pushed,
        } => format!(
            "{} met an enemy army on the march{}, and {}.",
            campaign[*commander].name,
            campaign[*commander]
                .province()
                .map_or_else(String::new, |at| format!(" from {}", campaign[at].name)),
            if *has_pushed {
                "pushed it back"
            } else {
                "was pushed back"
            }
        ),
        BattleEvent::RaiderCaught {
            commander,
            province,
        } => format!(
            "Patrols caught {} raiding {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        BattleEvent::OurRaidRepelled {
            province,
            commander,
            killed,
        } => format!(
            "The people of {} drove off {}'s raid, though {killed} of them died.",
            campaign[*province].name, campaign[*commander].name
        ),
        BattleEvent::EnemyRaidRepelled { province, killed } => format!(
            "The people of {} drove off a raid, though {killed} of them died.",
            campaign[*province].name
        ),
        BattleEvent::OurRaid {
            commander,
            province,
            killed: 0,
            gold: 0,
        } => format!(
            "{} raided {}, and came back with nothing.",
            campaign[*commander].name, campaign[*province].name
        ),
        BattleEvent::OurRaid {
            commander,
            province,
            killed,
            gold,
        } => format!(
            "{} raided {}, killing {} and bringing back {gold} gold.",
            campaign[*commander].name,
            campaign[*province].name,
            people(*killed)
        ),
        BattleEvent::EnemyRaid {
            province,
            killed,
            unrest,
        } => format!(
            "Raiders struck {}. They killed {}{}.",
            campaign[*province].name,
            people(*killed),
            when(*unrest > 0, format_args!(", and unrest rose by {unrest}"))
        ),
        BattleEvent::Retreated {
            province,
            arrived,
            lost,
            fallen,
        } => format!(
            "Of ours who fled from the fight in {}, {}.{}",
            campaign[*province].name,
            flights(campaign, *province, arrived, *lost),
            when(
                !fallen.is_empty(),
                format_args!(" {} did not escape.", listed(fallen))
            )
        ),
    }
}

pub(super) fn siege_event(campaign: &Campaign, event: &SiegeEvent) -> String {
    match event {
        SiegeEvent::Abandoned { province } => format!(
            "Nobody is left to besiege the fort of {}.",
            campaign[*province].name
        ),
        SiegeEvent::Battered {
            province,
            damage,
            repair,
            left,
            whole,
        } => format!(
            "The besiegers of {} did {damage} damage, and the garrison mended {repair}. {}",
            campaign[*province].name,
            wall(*left, *whole)
        ),
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DiedAtLostCapital => {
                f.write_str("was drawn home to a capital that is lost, and died there")
            }
            Self::Banished => f.write_str("was banished"),
            Self::Turned => f.write_str("changed sides"),
            Self::Enslaved => f.write_str("was enslaved"),
            Self::Fell => f.write_str("fell"),
        }
    }
}

impl fmt::Display for Conquest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SiegeLifted => f.write_str("The siege is lifted."),
            Self::FortBesieged => f.write_str("The fort is under siege."),
            Self::ChangedHands => f.write_str("The province has changed hands."),
            Self::FortFell => f.write_str("The fort has fallen."),
        }
    }
}

fn fight(campaign: &Campaign, summary: &FightSummary) -> String {
    let FightSummary {
        attackers,
        defenders,
        side,
        winner,
        ..
    } = summary;
    let title = summary.engagement.title();
    let place = engagement_place(campaign, summary.engagement, summary.province);
    let verdict = if side == winner { "victory" } else { "defeat" };
    let result = match winner {
        Side::Attacker => "and won",
        _ => "and was beaten",
    };
    let deed = format!("{} attacked {} {result}.", attackers.name, defenders.name);
    let [lost, slain] = match side {
        Side::Attacker => [attackers, defenders],
        _ => [defenders, attackers],
    }
    .map(|side| part_of(side.dead(), side.started()));
    let fates = each(&summary.fates, |(whose, name, fate)| {
        let whose = if whose == side { "Our" } else { "Their" };
        format!(" {whose} commander {name} {fate}.")
    });
    let conquest = sentences(summary.conquest);
    format!(
        "{title} {place}: {verdict}. {deed} We lost {lost}, and they lost {slain}.{fates}{conquest}"
    )
}

fn entry(engagement: Engagement) -> &'static str {
    match engagement {
        Engagement::Storm => "entered the fort of",
        Engagement::Skirmish => "swept through",
        _ => "marched into",
    }
}

fn flights(
    campaign: &Campaign,
    from: ProvinceId,
    arrived: &BTreeMap<ProvinceId, u32>,
    lost: u32,
) -> String {
    let reached = arrived
        .iter()
        .map(|(&province, count)| match province == from {
            true => format!("{count} reached the fort"),
            false => format!("{count} reached {}", campaign[province].name),
        });
    let lost = (lost > 0).then(|| format!("{lost} died on the way"));
    listed(reached.chain(lost))
}

fn wall(left: i32, whole: i32) -> String {
    match left {
        0 => "The wall is breached, and the fort can be stormed.".into(),
        _ => format!("The wall still stands, at {left} of {whole}."),
    }
}
