//! The throne race, the chronicle, and what reports say at a glance.

use super::*;
use crate::battle::magic::School;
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
