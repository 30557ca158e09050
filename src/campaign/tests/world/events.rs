//! Random events.

use super::*;
use crate::campaign::tests::believers::*;
use crate::campaign::turn;
use crate::files::{Document, Source};

/// Believers whose only events are these, written as in a file. Red has one province.
fn with_events(events: &str) -> Campaign {
    let text = format!("Lore(version: 1, events: {{ {events} }})");
    with(
        CampaignData::parse(&Source::new("events.ron", text))
            .unwrap()
            .events,
    )
}

/// The same with one of the game's own, which is the only good or bad one that can happen.
fn with_only(name: &str) -> Campaign {
    with([(name.into(), RULES.data.events[name].clone())].into())
}

fn with(events: std::collections::BTreeMap<String, RandomEvent>) -> Campaign {
    let mut campaign = believers(2, |_| {});
    let data = CampaignData {
        events,
        ..RULES.data.clone()
    };
    campaign.rules = Arc::new(Rules::new(RULES.roster.clone(), data));
    campaign
}

/// Good events add 1 gold, and bad ones 1 unrest.
const COUNTERS: &str = r#"
    "Up": (text: "", omen: Good(1), effects: [Gold(1)]),
    "Down": (text: "", omen: Bad(1), effects: [Change(Unrest, 1)]),
"#;

fn windfalls(campaign: &Campaign) -> i32 {
    campaign[RED].gold - 1000
}

#[test]
fn four_rolls_a_month_bring_events_by_order_and_luck() {
    for (order, luck, god, chance, good) in [
        (0, 0, RED, 0.20, 0.5),
        (3, 0, RED, 0.14, 0.5),
        (-2, 2, RED, 0.34, 0.7),
        (0, -3, RED, 0.35, 0.2),
        (0, 3, BLUE, 0.35, 0.5),
    ] {
        let mut campaign = with_events(COUNTERS);
        (campaign[HOME].scales.order, campaign[HOME].scales.luck) = (order, luck);
        light(&mut campaign, 0, god, 1);
        Futures::of(&campaign, Phase::Events)
            .mean(4.0 * chance * good, windfalls)
            .mean(4.0 * chance * (1.0 - good), |after| after[HOME].unrest);
    }
}

#[test]
fn events_are_drawn_by_weight_from_those_that_can_happen() {
    let campaign = with_events(
        r#""Common": (text: "", omen: Good(3), effects: [Gold(1)]),
        "Rare": (text: "", omen: Good(1), effects: []),
        "Never": (text: "", omen: Good(100), only: "forest", effects: [Gold(1000)]),"#,
    );
    Futures::of(&campaign, Phase::Events).mean(0.4 * 0.75, windfalls);
}

#[test]
fn limits_on_defence_and_troops_vary_by_a_quarter() {
    // A limit of 100 is any of the 51 numbers from 75 to 125.
    for (limit, count, in_51) in [
        ("defence: (least: 100)", 74, 0.0),
        ("defence: (least: 100)", 91, 17.0),
        ("defence: (most: 100)", 75, 51.0),
        ("troops: (least: 100)", 125, 51.0),
        ("troops: (most: 100)", 109, 17.0),
        ("troops: (most: 100)", 126, 0.0),
    ] {
        let event = format!(
            r#""It": (text: "", omen: Fated(100), only: "nation('Aldmark')", {limit}, effects: [Gold(1)])"#
        );
        let mut campaign = with_events(&event);
        (campaign[RED].nation, campaign[HOME].defence) = ("Aldmark".into(), count);
        campaign.raise_troops(RED, &"Levy".into(), count as usize, HOME);
        Futures::of(&campaign, Phase::Events)
            .chance(100.0 * in_51 / 51.0, |after| windfalls(after) == 1);
    }
}

#[test]
fn the_mountain_burns_once_from_month_thirty() {
    let mut campaign = with_only("The mountain burns");
    campaign[HOME].sites.push(site("Smoking Peak"));
    let has_burnt = |after: &Campaign| {
        let land = &after[HOME];
        (land.population, land.unrest, land.corpses.unarmed) == (7000, 50, 300)
    };
    for (turn, chance) in [(29, 0.0), (30, 25.0), (65, 60.0)] {
        campaign.turn = turn;
        Futures::of(&campaign, Phase::Events).chance(chance, has_burnt);
    }
    (0..50).for_each(|_| turn::run_phase(&mut campaign, Phase::Events));
    assert!(has_burnt(&campaign) && was_told(&campaign, RED, "The peak above Plain 0"));
}

#[test]
fn a_plague_leaves_a_corpse_for_every_ten_dead() {
    let mut campaign = with_only("Plague");
    campaign.turn = 20;
    while campaign[HOME].population == 10_000 {
        turn::run_phase(&mut campaign, Phase::Events);
    }
    let dead = 10_000 - campaign[HOME].population;
    assert!([500, 1000, 1500, 2000].contains(&dead), "{dead}");
    assert_eq!(campaign[HOME].corpses.unarmed, dead / 10);
}

#[test]
fn what_follows_an_events_attack_is_filed_with_the_events() {
    let mut campaign = with_events(
        r#""Raiders": (text: "", omen: Fated("100"), effects: [
            Attack(name: "Raiders", by: Independents, host: [Summon(of: ["Captain"], leads: true)],
                won: [Gold(1)], lost: [Gold(1)]),
        ]),"#,
    );
    campaign.army(RED, 0, "Captain", &[("Spearman", 20)]);
    campaign.stage = Stage::After(Phase::Globals);
    turn::resolve(&mut campaign);
    let topics = campaign
        .players()
        .flat_map(|realm| &campaign[realm].reports);
    let topics: Vec<_> = topics.map(|report| report.topic).collect();
    // The attack, and then its aftermath.
    assert!(
        topics
            .iter()
            .filter(|&&topic| topic == Topic::Event)
            .count()
            >= 2
    );
    assert!(!topics.contains(&Topic::Magic));
}

#[test]
fn every_event_of_the_game_can_be_played_out_and_is_reported() {
    for (name, event) in &RULES.data.events {
        let trigger = EventTrigger::Fated("100".parse().unwrap());
        let (only, defence, troops) = Default::default();
        let certain = RandomEvent {
            trigger,
            only,
            defence,
            troops,
            ..event.clone()
        };
        let mut campaign = with([(name.clone(), certain)].into());
        for realm in [RED, BLUE] {
            campaign.army(realm, u16::from(realm.0) - 1, "Captain", &[("Spearman", 5)]);
        }
        campaign.stage = Stage::After(Phase::Globals);
        turn::resolve(&mut campaign);
        assert!(
            was_told(&campaign, RED, name) || was_told(&campaign, BLUE, name),
            "{name}"
        );
    }
}

#[test]
fn unsound_data_is_refused_with_its_place_and_cause() {
    for (section, complaint) in [
        (
            r#"events: {"It": (text: "", omen: Good(0), effects: [])}"#,
            "events, It: weight is 0",
        ),
        (
            r#"events: {"It": (text: "", omen: Bad(1), effects: [Summon(of: ["Wolff"])])}"#,
            "unknown unit \"Wolff\"",
        ),
        (
            r#"god_forms: {"Wolf": (cost: 1, dominion: 11, new_path: 10)}"#,
            "god_forms, Wolf: dominion is 11",
        ),
        (
            r#"thrones: {"Stool": (level: 4)}"#,
            "thrones, Stool: level is 4",
        ),
        (
            r#"heroes: {"Wolf": (nation: "Atlantis")}"#,
            "unknown nation \"Atlantis\"",
        ),
        (r#"planes: {"Limbo": ()}"#, "unknown plane \"Limbo\""),
        (r#"mummies: {"Wolf": "Dog"}"#, "unknown unit \"Dog\""),
    ] {
        let source = Source::new("mine.ron", format!("Lore(version: 1,\n{section})"));
        let error = Rules::clone(&RULES)
            .add_file(&source)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("mine.ron:2") && error.contains(complaint),
            "{error}"
        );
    }
}
