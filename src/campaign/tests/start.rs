//! The first month of a game, the terms that it is started on, and the graphs.

use super::*;
use crate::campaign::command::{self, Command};
use crate::campaign::map::Map;
use crate::campaign::refusal::SetupRefusal;
use crate::campaign::rules::fights::SettleMethod;
use crate::campaign::rules::world;
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::turn::{self, Progress};
use crate::campaign::{fog, hot_seat};
use crate::files::built_in;

pub fn map(level: &str) -> Map {
    let source = built_in(&format!("levels/campaign/{level}.ron")).unwrap();
    Map::load(&source, &RULES).unwrap()
}

pub fn started(level: &str, seed: u64) -> Campaign {
    let map = map(level);
    setup::new_game(
        &map,
        &GameSetup::of_computers(&map, &RULES, seed),
        RULES.clone(),
    )
    .unwrap()
}

#[test]
fn a_capital_has_ten_times_2950_and_a_d100_people_and_78_and_a_d5_resources() {
    let (mut people, mut resources) = (Vec::new(), Vec::new());
    for seed in 0..40 {
        let game = started("borderlands", seed);
        for capital in game
            .players()
            .map(|realm| &game[game[realm].capital.unwrap()])
        {
            people.push(capital.population);
            resources.push(capital.resources);
        }
    }
    assert!(
        people
            .iter()
            .all(|&count| count % 10 == 0 && (29_510..=30_500).contains(&count))
    );
    assert!(
        people.iter().any(|&count| count < 29_600) && people.iter().any(|&count| count > 30_400)
    );
    resources.sort_unstable();
    resources.dedup();
    assert_eq!(resources, [79, 80, 81, 82, 83]);
}

#[test]
fn every_realm_starts_with_its_buildings_sites_army_and_candles() {
    let game = started("six-crowns", 1);
    for realm in game.players() {
        let (id, army) = (
            game[realm].capital.unwrap(),
            &RULES.data.first_armies[&game[realm].nation],
        );
        let capital = &game[id];
        assert!(capital.temple && capital.laboratory && capital.holder() == realm);
        assert!(capital.fort.is_some() && game.candles_for(id, realm) > 0);
        assert!(!capital.sites.is_empty() && capital.sites.iter().all(|site| site.found));
        let led: usize = (game
            .commanders_of(realm, id)
            .map(|one| game[one].troops().count()))
        .sum();
        assert_eq!(
            led,
            army.troops.iter().map(|(_, count)| count).sum::<usize>()
        );
        assert_eq!(game[realm].gold, 400);
    }
    let wild = game
        .province_ids()
        .filter(|&id| game[id].owner == RealmId::INDEPENDENTS);
    assert_eq!(
        wild.filter(|&id| game.bodies_in(id).count() > 0).count(),
        79 - 6
    );
    assert_eq!(
        (game.throne_levels(), game.religion.thrones_to_win),
        (6 * 2 + 3, 6)
    );
}

#[test]
fn fewer_realms_than_capitals_sit_apart_and_the_rest_is_independent() {
    let map = map("inner-sea");
    let mut setup = GameSetup::of_computers(&map, &RULES, 1);
    setup.seat(2, &map, &RULES);
    let game = setup::new_game(&map, &setup, RULES.clone()).unwrap();
    let owned = game.provinces.iter().filter(|one| one.fort.is_some());
    assert!(owned.map(|one| &*one.name).eq(["Bellgate", "Shirukat"]));
}

#[test]
fn a_team_has_one_god_and_a_war_two_teams() {
    let map = map("inner-sea");
    let mut setup = GameSetup::of_computers(&map, &RULES, 1);
    setup.serve(0, Some(3));
    setup.serve(1, Some(3));
    let game = setup::new_game(&map, &setup, RULES.clone()).unwrap();
    assert_eq!(game.god_of(RED), RealmId(4));
    assert!(game.are_friends(RED, BLUE) && !game.are_friends(RED, RealmId(3)));

    setup.serve(2, Some(3));
    assert_eq!(setup.check(&map, &RULES), Err(SetupRefusal::OneTeam.into()));
    setup.seat(3, &map, &RULES);
    assert!(setup.players.iter().all(|player| !player.is_disciple));
    setup.give_nation(0, "Sarkesh");
    assert_eq!(
        (&*setup.players[2].nation, setup.check(&map, &RULES)),
        ("Aldmark", Ok(()))
    );
}

#[test]
fn the_graphs_count_a_quarter_of_all_sizes_and_half_of_the_candles_with_ten_a_province() {
    let mut game = plains(4, 1);
    game.army(RED, 0, "Captain", &[("Spearman", 20), ("Knight", 3)]);
    for (province, candles) in [(0, 7), (3, 2)] {
        game[ProvinceId(province)].dominion = Some(Dominion { god: RED, candles });
    }
    world::record_standings(&mut game);
    let standing = game[RED].standings[0];
    assert_eq!(standing[Measure::ArmySize], (2 + 20 * 2 + 3 * 3) / 4);
    assert_eq!(standing[Measure::Dominion], (7 + 2 + 2 * 10) / 2);
    assert_eq!(standing[Measure::Provinces], 2);
    game.raise_troops(RED, &"Spearman".into(), 140_000, ProvinceId(0));
    world::record_standings(&mut game);
    assert_eq!(game[RED].standings[1][Measure::ArmySize], 65_000);
}

#[test]
fn each_month_adds_to_the_graphs_and_a_rival_does_not_see_them() {
    let mut game = started("borderlands", 1);
    turn::resolve(&mut game);
    let view = fog::seen_by(&game, RED);
    assert_eq!(
        (view[RED].standings.len(), view[BLUE].standings.len()),
        (2, 0)
    );
}

#[test]
fn humans_take_turns_in_order_and_one_who_falls_is_told_once() {
    let mut game = plains(4, 1);
    for realm in [RED, BLUE] {
        assert_eq!(
            (hot_seat::next_human(&game), hot_seat::can_advance(&game)),
            (Some(realm), false)
        );
        command::apply(&mut game, realm, &Command::EndTurn).unwrap();
    }
    assert_eq!(
        (hot_seat::next_human(&game), hot_seat::can_advance(&game)),
        (None, true)
    );
    game[RED].fell = Some(1);
    turn::resolve(&mut game);
    assert_eq!(hot_seat::next_human(&game), Some(RED));
    turn::resolve(&mut game);
    assert_eq!(hot_seat::next_human(&game), Some(BLUE));
}

#[test]
fn the_table_is_asked_only_about_the_fights_that_it_chose() {
    use FightPreference::{AlwaysAsk, AskForRivals, Battles};
    use SettleMethod::{Battle, Dice};
    let (human, computer) = (
        Ruler::Human("Ann".into()),
        Ruler::Computer(Difficulty::Easy),
    );
    for (fight_preference, ruler, foe, method) in [
        (AskForRivals, &human, BLUE, None),
        (AskForRivals, &human, RealmId::INDEPENDENTS, Some(Battle)),
        (AlwaysAsk, &human, RealmId::INDEPENDENTS, None),
        (AlwaysAsk, &computer, BLUE, Some(Battle)),
        (Battles, &human, BLUE, Some(Battle)),
        (FightPreference::Dice, &human, BLUE, Some(Dice)),
    ] {
        let mut game = plains(4, 1);
        (game.fight_preference, game[ProvinceId(2)].owner) = (fight_preference, foe);
        (game[RED].ruler, game[BLUE].ruler) = (ruler.clone(), computer.clone());
        game.army(foe, 2, "Emir", &[("Dune Guard", 5)]);
        let captain = game.army(RED, 1, "Captain", &[("Spearman", 5)]);
        game.give(
            captain,
            Order::Military(MilitaryOrder::Move(vec![ProvinceId(2)])),
        );
        assert_eq!(turn::advance(&mut game), Progress::Fight);
        assert_eq!(
            hot_seat::agreed_method(&game),
            method,
            "{fight_preference:?} {ruler:?} {foe:?}"
        );
    }
}

#[test]
fn a_ruler_has_the_character_chosen_for_it_or_else_one_that_no_other_was_dealt() {
    use crate::campaign::setup::SetupDraft;
    use crate::files::{Document, Source};

    let text = include_str!("../../../tests/fixtures/campaign/setup-2.ron");
    let load = |text: &str| SetupDraft::load(&Source::new("draft.ron", text.to_owned()), &RULES);
    let draft = load(text).unwrap();
    assert_eq!(load(&draft.to_ron().unwrap()).unwrap(), draft);
    let game = setup::new_game(&draft.map, &draft.setup, RULES.clone()).unwrap();
    assert_eq!(game.character(BLUE), &RULES.data.characters["Reaver"]);
    let refusal = load(&text.replace("Reaver", "Reever")).unwrap_err();
    assert!(refusal.to_string().contains("did you mean \"Reaver\""));

    let game = started("six-crowns", 1);
    let dealt = game.players().filter_map(|id| game[id].character.clone());
    assert_eq!(dealt.collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn a_map_asks_for_no_more_thrones_than_every_realm_can_march_to() {
    let needed = |thrones_to_win| {
        let map = Map {
            thrones_to_win,
            ..map("inner-sea")
        };
        let setup = GameSetup::of_computers(&map, &RULES, 1);
        let game = setup::new_game(&map, &setup, RULES.clone()).unwrap();
        game.religion.thrones_to_win
    };
    // Four thrones of level 2 stand on land, and one of level 3 lies under the sea.
    assert_eq!([Some(6), Some(11), None].map(needed), [6, 8, 8 / 2 + 1]);
}
