//! What a report says at a glance: whether it is good or bad for its reader, and its main points.

use crate::battle::Side;
use crate::campaign::content::EventTrigger;
use crate::campaign::event::{
    BattleEvent, Conquest, DiplomacyEvent, Event, FaithEvent, FightSummary, FortuneEvent,
    IntrigueEvent, MagicEvent, PlotOutcome, Proclamation, RealmEvent, SiegeEvent,
};
use crate::campaign::state::{Campaign, Engagement, Glance, ProvinceId, RealmId, Tone, Treaty};
use crate::campaign::text::amounts::part_of;
use crate::campaign::text::game::engagement_place;
use crate::campaign::text::treaties::treaty_noun;
use crate::text::{capitalised, counted};

pub(super) fn glance(campaign: &Campaign, reader: RealmId, event: &Event) -> Glance {
    let toned = |tone| Glance {
        tone,
        ..Glance::default()
    };
    match event {
        Event::Proclamation(event) => proclamation(campaign, reader, event),
        Event::Diplomacy(event) => diplomacy(campaign, reader, event),
        Event::Battle(BattleEvent::Fought(summary)) => fight(campaign, reader, summary),
        Event::Battle(BattleEvent::Unopposed {
            province,
            conquest: Some(conquest),
            ..
        }) => {
            let is_ours = campaign.are_friends(campaign[*province].owner, reader);
            let place = &campaign[*province].name;
            let gain = gain(*conquest, is_ours, holds(campaign, reader, *province));
            headed(
                Tone::of(is_ours),
                format!("{place}: {gain} without a fight"),
            )
        }
        Event::Siege(SiegeEvent::Battered {
            province,
            damage,
            repair,
            left,
            whole,
        }) => {
            let (place, is_our_fort) = (
                &campaign[*province].name,
                holds(campaign, reader, *province),
            );
            siege(place, is_our_fort, *left, *whole, damage - repair)
        }
        Event::Battle(BattleEvent::Retreated {
            province, fallen, ..
        }) if !fallen.is_empty() => Glance {
            points: (fallen
                .iter()
                .map(|name| (Tone::Bad, format!("Our commander {name} fell"))))
            .collect(),
            ..headed(
                Tone::Bad,
                format!("Flight from {}", campaign[*province].name),
            )
        },
        Event::Intrigue(IntrigueEvent::Plot {
            victim, outcome, ..
        }) => plot(*outcome, &campaign[*victim].name),
        Event::Realm(RealmEvent::CommanderDied { commander, .. }) => headed(
            Tone::Bad,
            format!("Our commander {} is dead", campaign[*commander].name),
        ),
        Event::Realm(RealmEvent::Famine { province, .. }) => {
            headed(Tone::Bad, format!("Hunger in {}", campaign[*province].name))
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
        Event::Battle(
            BattleEvent::OurRaid { gold: 1.., .. } | BattleEvent::EnemyRaidRepelled { .. },
        )
        | Event::Magic(MagicEvent::SiteFound { .. } | MagicEvent::Forged { .. })
        | Event::Faith(FaithEvent::GodWoke { .. } | FaithEvent::GodRecalled { .. })
        | Event::Fortune(FortuneEvent::HeroCame { .. })
        | Event::Realm(RealmEvent::Built { .. } | RealmEvent::BandHired { .. }) => {
            toned(Tone::Good)
        }
        Event::Battle(
            BattleEvent::EnemyRaid { .. }
            | BattleEvent::OurRaidRepelled { .. }
            | BattleEvent::Retreated { lost: 1.., .. }
            | BattleEvent::Drowned { .. },
        )
        | Event::Magic(MagicEvent::HorrorCame { .. } | MagicEvent::Banished { .. })
        | Event::Faith(FaithEvent::FewCandles { .. })
        | Event::Realm(RealmEvent::Unpaid { .. } | RealmEvent::TroopsDied { .. })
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

/// Whether the reader's team has the fort of a province, or with no fort its land.
fn holds(campaign: &Campaign, reader: RealmId, province: ProvinceId) -> bool {
    campaign.are_friends(campaign[province].holder(), reader)
}

/// `worn` is what the wall lost this month, after its mending.
fn siege(place: &str, is_our_fort: bool, left: i32, whole: i32, worn: i32) -> Glance {
    let tone = Tone::of(!is_our_fort);
    if left == 0 {
        let who = if is_our_fort { "They" } else { "You" };
        return Glance {
            points: vec![(tone, format!("{who} can storm it this month"))],
            ..headed(tone, format!("The wall of {place} is breached"))
        };
    }
    let pace = match worn {
        ..=0 => (
            Tone::of(is_our_fort),
            "Mended as fast as it is broken".into(),
        ),
        _ => {
            let months = counted((left + worn - 1) / worn, "month");
            (tone, format!("Breached in {months} at this rate"))
        }
    };
    let heading = match is_our_fort {
        true => headed(Tone::Bad, format!("Our fort in {place} is besieged")),
        false => headed(Tone::Plain, format!("Siege of {place}")),
    };
    Glance {
        points: vec![(Tone::Plain, format!("Wall {left} of {whole}")), pace],
        ..heading
    }
}

fn plot(outcome: PlotOutcome, victim: &str) -> Glance {
    match outcome {
        PlotOutcome::Eloped => headed(Tone::Good, format!("{victim} is won over")),
        PlotOutcome::VictimDrowned => {
            headed(Tone::Good, format!("Their commander {victim} is drowned"))
        }
        PlotOutcome::Gone | PlotOutcome::GoneAfterStranger | PlotOutcome::GoneAfterSinging => {
            headed(Tone::Bad, format!("Our commander {victim} is gone"))
        }
        _ => Glance::default(),
    }
}

fn fight(campaign: &Campaign, reader: RealmId, summary: &FightSummary) -> Glance {
    let has_won = summary.side == summary.winner;
    let verdict = if has_won { "Victory" } else { "Defeat" };
    let occasion = match summary.engagement {
        Engagement::Field | Engagement::Arena(_) => "",
        Engagement::Skirmish => " in a skirmish",
        Engagement::Storm => " at the fort",
        Engagement::Ambush(_) => " in an ambush",
    };
    let place = engagement_place(campaign, summary.engagement, summary.province);
    let (ours, theirs) = match summary.side {
        Side::Attacker => (&summary.attackers, &summary.defenders),
        _ => (&summary.defenders, &summary.attackers),
    };
    let mut points = vec![
        (
            Tone::Plain,
            format!("We lost {}", part_of(ours.dead(), ours.started())),
        ),
        (
            Tone::Plain,
            format!(
                "{} lost {}",
                theirs.name,
                part_of(theirs.dead(), theirs.started())
            ),
        ),
    ];
    let is_our_fort = holds(campaign, reader, summary.province);
    let conquest = summary
        .conquest
        .map(|it| capitalised(gain(it, has_won, is_our_fort)));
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
        ..headed(Tone::of(has_won), format!("{verdict}{occasion} {place}"))
    }
}

fn gain(conquest: Conquest, is_ours: bool, is_our_fort: bool) -> &'static str {
    match (conquest, is_ours) {
        (Conquest::SiegeLifted, true) => "siege lifted",
        (Conquest::SiegeLifted, false) => "our siege broken",
        (Conquest::FortBesieged, true) => "their fort besieged",
        (Conquest::FortBesieged, false) if is_our_fort => "our fort besieged",
        (Conquest::FortBesieged, false) => "our siege taken over",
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
        Proclamation::GlobalCast { realm, ritual } => {
            return headed(
                Tone::Plain,
                format!("{} casts {ritual}", campaign[*realm].nation),
            );
        }
        Proclamation::ArenaOpens(_) => return headed(Tone::Plain, "The arena opens".into()),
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
        DiplomacyEvent::LastMonth(treaty) => of_ours(treaty, Tone::Plain, "ends after this month"),
        DiplomacyEvent::Ended(treaty) => of_ours(treaty, Tone::Plain, "has ended"),
        DiplomacyEvent::Broken(betrayal) if is_ours(betrayal.against) => {
            headed(Tone::Bad, format!("Betrayed by {}", nation(betrayal.by)))
        }
        DiplomacyEvent::Broken(betrayal) => {
            let (by, against) = (nation(betrayal.by), nation(betrayal.against));
            headed(Tone::Plain, format!("{by} betrays {against}"))
        }
        _ => Glance::default(),
    }
}
