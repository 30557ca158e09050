//! What a report says at a glance: whether it is good or bad for its reader, and its main points.

use crate::battle::Side;
use crate::campaign::content::EventTrigger;
use crate::campaign::event::{
    BattleEvent, Conquest, DiplomacyEvent, Event, FaithEvent, FightSummary, FortuneEvent,
    MagicEvent, Proclamation, RealmEvent, SiegeEvent,
};
use crate::campaign::state::{Campaign, Glance, RealmId, Tone, Treaty};
use crate::campaign::text::game::engagement_place;
use crate::campaign::text::treaties::treaty_noun;
use crate::text::capitalised;

pub(super) fn glance(campaign: &Campaign, reader: RealmId, event: &Event) -> Glance {
    let toned = |tone| Glance {
        tone,
        ..Glance::default()
    };
    match event {
        Event::Proclamation(event) => proclamation(campaign, reader, event),
        Event::Diplomacy(event) => diplomacy(campaign, reader, event),
        Event::Battle(BattleEvent::Fought(summary)) => fight(campaign, summary),
        Event::Battle(BattleEvent::Unopposed {
            province,
            conquest: Some(conquest),
            ..
        }) => {
            let is_ours = campaign.are_friends(campaign[*province].owner, reader);
            let (place, gain) = (&campaign[*province].name, gain(*conquest, is_ours));
            headed(
                Tone::of(is_ours),
                format!("{place}: {gain} without a fight"),
            )
        }
        Event::Siege(SiegeEvent::Battered {
            province, left: 0, ..
        }) => {
            let is_ours = campaign.are_friends(campaign[*province].holder(), reader);
            let advice = match is_ours {
                true => "They can storm it this month",
                false => "You can storm it this month",
            };
            let headline = format!("The wall of {} is breached", campaign[*province].name);
            Glance {
                points: vec![(Tone::of(!is_ours), advice.into())],
                ..headed(Tone::of(!is_ours), headline)
            }
        }
        Event::Magic(MagicEvent::Researched {
            school,
            level,
            unlocked,
            ..
        }) => Glance {
            points: (unlocked.iter().map(|name| (Tone::Plain, name.clone()))).collect(),
            ..headed(
                Tone::Good,
                match unlocked.is_empty() {
                    true => format!("{school} {level} is mastered"),
                    false => format!("{school} {level} is mastered, and unlocks"),
                },
            )
        },
        Event::Faith(FaithEvent::GodDied { commander }) => {
            let is_ours = campaign.are_friends(campaign[*commander].realm, reader);
            let headline = format!("{} is dead", campaign[*commander].name);
            headed(Tone::of(!is_ours), headline)
        }
        Event::Fortune(FortuneEvent::Random { name, .. }) => {
            match campaign.rules.data.events.get(name).map(|it| &it.trigger) {
                Some(EventTrigger::Good(_)) => toned(Tone::Good),
                Some(EventTrigger::Bad(_)) => toned(Tone::Bad),
                _ => Glance::default(),
            }
        }
        Event::Effects(effects) => (effects.opening.as_ref())
            .map_or_else(Glance::default, |opening| glance(campaign, reader, opening)),
        Event::Battle(BattleEvent::OurRaid { .. } | BattleEvent::EnemyRaidRepelled { .. })
        | Event::Magic(MagicEvent::SiteFound { .. } | MagicEvent::Forged { .. })
        | Event::Faith(FaithEvent::GodWoke { .. } | FaithEvent::GodRecalled { .. })
        | Event::Fortune(FortuneEvent::HeroCame { .. })
        | Event::Realm(RealmEvent::Built { .. } | RealmEvent::BandHired { .. }) => {
            toned(Tone::Good)
        }
        Event::Battle(
            BattleEvent::EnemyRaid { .. }
            | BattleEvent::OurRaidRepelled { .. }
            | BattleEvent::Drowned { .. },
        )
        | Event::Magic(MagicEvent::HorrorCame { .. } | MagicEvent::Banished { .. })
        | Event::Faith(FaithEvent::FewCandles { .. })
        | Event::Realm(
            RealmEvent::Famine { .. }
            | RealmEvent::Unpaid { .. }
            | RealmEvent::TroopsDied { .. }
            | RealmEvent::CommanderDied { .. },
        )
        | Event::DroppedOrder(_) => toned(Tone::Bad),
        _ => Glance::default(),
    }
}

fn headed(tone: Tone, headline: String) -> Glance {
    Glance {
        tone,
        headline,
        points: Vec::new(),
    }
}

fn fight(campaign: &Campaign, summary: &FightSummary) -> Glance {
    let has_won = summary.side == summary.winner;
    let verdict = if has_won { "Victory" } else { "Defeat" };
    let place = engagement_place(campaign, summary.engagement, summary.province);
    let (ours, theirs) = match summary.side {
        Side::Attacker => (&summary.attackers, &summary.defenders),
        _ => (&summary.defenders, &summary.attackers),
    };
    let mut points = vec![
        (
            Tone::Plain,
            format!("We lost {} of {}", ours.dead(), ours.started()),
        ),
        (
            Tone::Plain,
            format!(
                "{} lost {} of {}",
                theirs.name,
                theirs.dead(),
                theirs.started()
            ),
        ),
    ];
    let conquest = summary.conquest.map(|it| capitalised(gain(it, has_won)));
    points.extend(conquest.map(|words| (Tone::of(has_won), words)));
    for (side, name, fate) in &summary.fates {
        let is_ours = *side == summary.side;
        let whose = if is_ours { "Our" } else { "Their" };
        points.push((
            Tone::of(!is_ours),
            format!("{whose} commander {name} {fate}"),
        ));
    }
    Glance {
        points,
        ..headed(Tone::of(has_won), format!("{verdict} {place}"))
    }
}

fn gain(conquest: Conquest, is_ours: bool) -> &'static str {
    match (conquest, is_ours) {
        (Conquest::SiegeLifted, true) => "siege lifted",
        (Conquest::SiegeLifted, false) => "our siege broken",
        (Conquest::FortBesieged, true) => "their fort besieged",
        (Conquest::FortBesieged, false) => "our fort besieged",
        (Conquest::ChangedHands, true) => "province taken",
        (Conquest::ChangedHands, false) => "province lost",
        (Conquest::FortFell, true) => "fort taken",
        (Conquest::FortFell, false) => "fort lost",
    }
}

fn proclamation(campaign: &Campaign, reader: RealmId, event: &Proclamation) -> Glance {
    let (realm, is_gain, deed) = match event {
        Proclamation::ThroneClaimed { realm, .. } => (realm, true, "claims a throne"),
        Proclamation::ThroneLost { realm, .. } => (realm, false, "loses a throne"),
        Proclamation::RealmFell { realm, .. } => (realm, false, "has fallen"),
        Proclamation::GameWon { realm, .. } => (realm, true, "has won"),
        _ => return Glance::default(),
    };
    let tone = Tone::of(campaign.are_friends(*realm, reader) == is_gain);
    headed(tone, format!("{} {deed}", campaign[*realm].nation))
}

fn diplomacy(campaign: &Campaign, reader: RealmId, event: &DiplomacyEvent) -> Glance {
    let nation = |realm: RealmId| &campaign[realm].nation;
    let is_ours = |realm| campaign.are_friends(realm, reader);
    let of_ours = |treaty: &Treaty, tone, news: &str| match treaty.parties {
        [us, them] | [them, us] if is_ours(us) => {
            let noun = capitalised(treaty_noun(treaty.kind));
            headed(tone, format!("{noun} with {} {news}", nation(them)))
        }
        _ => Glance::default(),
    };
    match event {
        DiplomacyEvent::Offered(offer) => {
            let (from, noun) = (nation(offer.from), treaty_noun(offer.kind));
            headed(Tone::Plain, format!("{from} offers a {noun}"))
        }
        DiplomacyEvent::Signed(treaty) => of_ours(treaty, Tone::Good, "signed"),
        DiplomacyEvent::NoticeGiven { by, treaty } if !is_ours(*by) => {
            of_ours(treaty, Tone::Bad, "is to end")
        }
        DiplomacyEvent::Ended(treaty) => of_ours(treaty, Tone::Plain, "has ended"),
        DiplomacyEvent::Broken(betrayal) if is_ours(betrayal.against) => {
            headed(Tone::Bad, format!("Betrayed by {}", nation(betrayal.by)))
        }
        _ => Glance::default(),
    }
}
