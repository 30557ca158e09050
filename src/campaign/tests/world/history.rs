//! The throne race, the chronicle, and what reports say at a glance.

use super::*;
use crate::battle::magic::School;
use crate::campaign::event::{BattleEvent, Conquest, Event, FaithEvent, News, SiegeEvent};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{religion, world};
use crate::campaign::{fog, text};

/// Red's 20 pikemen take blue's capital, plain 1, from a lone captain in the first month.
fn after_a_conquest() -> (Campaign, String) {
    let mut game = plains(2, 1);
    world::record_standings(&mut game);
    world::extend_chronicle(&mut game);
    let captain = game.army(RED, 0, "Captain", &[("Pikeman", 20)]);
    let defender = game.army(BLUE, 1, "Captain", &[]);
    let name = game[defender].name.clone();
    game.give(
        captain,
        Order::Military(MilitaryOrder::Move(vec![ProvinceId(1)])),
    );
    turn::resolve(&mut game);
    (game, name)
}

fn glance_of(game: &Campaign, realm: RealmId, topic: Topic) -> &Glance {
    let mut reports = game[realm].reports.iter();
    &reports.find(|report| report.topic == topic).unwrap().glance
}

#[test]
fn a_team_is_about_to_win_when_one_more_claim_would_be_enough() {
    let mut game = plains(6, 1);
    game.religion.thrones_to_win = 4;
    for at in [0, 4, 5] {
        religion::place_throne(&mut game, "Throne of Statutes", ProvinceId(at));
    }
    let on_the_brink = |game: &Campaign| {
        let race = world::throne_race(game).into_iter();
        Vec::from_iter(race.filter(|it| it.is_about_to_win()).map(|it| it.realm))
    };
    // Blue holds two thrones of level 2, which red cannot see.
    assert_eq!(on_the_brink(&game), [BLUE]);
    assert_eq!(on_the_brink(&fog::seen_by(&game, RED)), []);

    game[ProvinceId(5)].throne.as_mut().unwrap().claimed_by = Some(BLUE);
    let race = world::throne_race(&fog::seen_by(&game, RED));
    assert_eq!((race[0].realm, race[0].points), (BLUE, 2));
    assert_eq!(race[0].winning_claims, [0, 4].map(ProvinceId));
}

#[test]
fn the_chronicle_replays_the_map_and_is_kept_from_every_ruler() {
    let (game, _) = after_a_conquest();
    let owner = |turn| world::map_at(&game, turn)[ProvinceId(1)].owner;
    assert_eq!([1, 2].map(owner), [BLUE, RED]);
    let milestone = &game.chronicle.milestones[0];
    assert_eq!(
        (milestone.turn, milestone.kind),
        (1, MilestoneKind::Capital)
    );
    let story = text::career_story(&game, &world::career(&game, BLUE));
    assert!(
        story.contains("Its worst enemy was Aldmark, who took 1 province"),
        "{story}"
    );
    assert_eq!(world::career(&game, RED).largest_since, Some(2));
    assert_eq!(fog::seen_by(&game, RED).chronicle, Chronicle::default());
}

#[test]
fn each_side_sees_a_fight_as_its_own_victory_or_defeat() {
    let (game, defender) = after_a_conquest();
    let [ours, theirs] = [RED, BLUE].map(|realm| glance_of(&game, realm, Topic::Battle));
    assert_eq!(
        (ours.tone, &*ours.headline),
        (Tone::Good, "Victory in Plain 1")
    );
    assert_eq!(
        (theirs.tone, &*theirs.headline),
        (Tone::Bad, "Defeat in Plain 1")
    );
    assert!(theirs.points.contains(&(Tone::Bad, "Province lost".into())));
    // The captain either fell, or fled and had nowhere to go.
    let has_fallen = game.military.records[0].defenders.dead() == 1;
    let point = |tone, whose| (tone, format!("{whose} commander {defender} fell"));
    assert_eq!(theirs.points.contains(&point(Tone::Bad, "Our")), has_fallen);
    assert_eq!(
        ours.points.contains(&point(Tone::Good, "Their")),
        has_fallen
    );
}

#[test]
fn a_breached_wall_is_announced_to_both_sides() {
    let mut game = plains(4, 1);
    game[ProvinceId(1)].fort = Some(Fort {
        owner: BLUE,
        breach: 10_000,
        ..Fort::default()
    });
    game.army(RED, 1, "Captain", &[("Pikeman", 20)]);
    turn::run_phase(&mut game, Phase::Sieges);
    for (realm, tone) in [(RED, Tone::Good), (BLUE, Tone::Bad)] {
        let glance = glance_of(&game, realm, Topic::Siege);
        assert_eq!(
            (glance.tone, &*glance.headline),
            (tone, "The wall of Plain 1 is breached")
        );
    }
}

/// What red is told of an event.
fn told(game: &Campaign, event: Event) -> Report {
    text::report(game, RED, &News::of(event))
}

/// Red's captain stands before blue's fort, in plain 1.
fn at_a_siege() -> (Campaign, CommanderId) {
    let mut game = plains(4, 1);
    game[ProvinceId(1)].fort = Some(Fort {
        owner: BLUE,
        ..Fort::default()
    });
    let captain = game.army(RED, 1, "Captain", &[]);
    (game, captain)
}

#[test]
fn a_siege_says_when_the_wall_will_be_down() {
    let (game, _) = at_a_siege();
    for (repair, tone, pace) in [
        (10, Tone::Good, "Breached in 3 months at this rate"),
        (60, Tone::Bad, "Mended as fast as it is broken"),
    ] {
        let battered = SiegeEvent::Battered {
            province: ProvinceId(1),
            damage: 60,
            repair,
            left: 101,
            whole: 200,
        };
        let points = told(&game, Event::Siege(battered)).glance.points;
        assert_eq!(points[1], (tone, pace.into()));
    }
}

#[test]
fn a_besieger_is_not_told_that_the_fort_is_its_own() {
    let (mut game, captain) = at_a_siege();
    let forecast = Order::Defend.forecast(&game, game.actor(captain).unwrap());
    assert!(
        forecast
            .outlook
            .to_string()
            .starts_with("Keeps up the siege")
    );

    game[ProvinceId(1)].owner = RealmId::INDEPENDENTS;
    let displaced = BattleEvent::Unopposed {
        attackers: "Brigands".into(),
        engagement: Engagement::Field,
        province: ProvinceId(1),
        conquest: Some(Conquest::FortBesieged),
    };
    let headline = told(&game, Event::Battle(displaced)).glance.headline;
    assert_eq!(headline, "Plain 1: our siege taken over without a fight");
}

#[test]
fn commanders_who_die_in_flight_are_named_at_a_glance() {
    let flight = BattleEvent::Retreated {
        province: ProvinceId(1),
        arrived: [(ProvinceId(0), 4)].into(),
        lost: 3,
        fallen: vec!["Ann".into(), "Bo".into()],
    };
    let report = told(&plains(4, 1), Event::Battle(flight));
    let fell = |name| (Tone::Bad, format!("Our commander {name} fell"));
    assert_eq!(report.glance.points, ["Ann", "Bo"].map(fell));
    assert!(
        report
            .text
            .ends_with("4 reached Plain 0 and 3 died on the way. Ann and Bo did not escape.")
    );
}

#[test]
fn reports_count_in_words_where_there_is_nothing_to_count() {
    let (game, commander) = at_a_siege();
    let province = ProvinceId(2);
    let events = [
        Event::Battle(BattleEvent::OurRaid {
            commander,
            province,
            killed: 0,
            gold: 0,
        }),
        Event::Battle(BattleEvent::EnemyRaid {
            province,
            killed: 0,
            unrest: 0,
        }),
        Event::Faith(FaithEvent::TempleChecks {
            chance: 80,
            successes: 0,
            checks: 2,
            lit: 0,
            put_out: 0,
        }),
    ];
    for event in events {
        let words = told(&game, event).text;
        assert!(!words.contains(" 0"), "{words}");
    }
}

#[test]
fn a_level_of_research_names_what_it_unlocks() {
    let mut game = plains(4, 1);
    game[ProvinceId(0)].laboratory = true;
    let mage = game.army(RED, 0, "Captain", &[]);
    game[mage].paths[crate::battle::magic::Path::Fire] = 1;
    game[RED].research_queue = vec![School::Conjuration];
    let cost = crate::campaign::rules::economy::research_cost(&game, 1);
    game[RED].study.insert(School::Conjuration, cost - 1);
    game.give(mage, Order::Economy(EconomyOrder::Research));
    turn::run_phase(&mut game, Phase::Research);
    let named = &glance_of(&game, RED, Topic::Magic).points;
    for (name, ritual) in &RULES.data.rituals {
        let is_named = named.iter().any(|(_, point)| point == name);
        assert_eq!(
            is_named,
            ritual.school == (School::Conjuration, 1),
            "{name}"
        );
    }
    assert!(!named.is_empty());
}
