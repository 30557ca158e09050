//! The rules of a run, its content and its files.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::*;
use crate::chess::profile::{Finish, Profile, RunEnding};
use crate::chess::{Catalogue, Game, Side, Square};
use crate::files::{Home, Notice};

const ANY_PORTRAIT: PortraitCheck = |_, _| Ok(());
const BANDIT: &str = r#"Opponents(
    version: 1,
    opponents: [
        (
            name: "Ann", region: 1, style: Hunter, fear: "Her Rooks.",
            champions: ["Rook"], minions: ["Pawn"], recruits: ["Knight"],
        ),
        (
            name: "Bandit",
            region: 2,
            style: Reckless,
            fear: "His Knights.",
            champions: ["knight", "Rook"],
            minions: ["Pawn"],
            recruits: ["Knight"],
            twist: "ambush",
        ),
    ],
)"#;

fn start(seed: u64, level: u8) -> Run {
    let start = Start {
        seed,
        level,
        army: &Rules::built_in().armies[0],
        day: None,
    };
    Run::new(1, start, &Opponents::built_in())
}

fn fight(run: &mut Run, finish: Finish) -> Vec<Event> {
    run.apply(Command::Fight(run.open_places()[0])).unwrap();
    run.apply(Command::Finish(finish)).unwrap()
}

fn at(name: &str) -> Square {
    name.parse().unwrap()
}

fn names(units: &[&str]) -> Vec<String> {
    units.iter().map(|&unit| unit.to_owned()).collect()
}

fn reopen(run: &Run, game: Option<&Game>) -> Result<(Run, Option<Game>), LoadError> {
    let text = SavedRun::of(run, game).to_ron().unwrap();
    SavedRun::open(&Source::new("run.ron", text))
}

#[test]
fn there_are_enough_opponents_and_no_two_look_or_fight_alike() {
    let all = Opponents::built_in();
    assert!(all.len() >= 24);
    for (index, one) in all.iter().enumerate() {
        for other in &all[..index] {
            let [a, b] = [one, other].map(|it| (&it.portrait.like, &it.portrait.parts));
            assert_ne!(a, b, "{} and {}", one.name, other.name);
            assert_ne!(one.champions, other.champions, "{}", one.name);
        }
    }
}

#[test]
fn a_road_has_twelve_stages_a_boss_after_each_third_and_no_opponent_twice() {
    for seed in 0..20 {
        let run = start(seed, 1);
        assert_eq!(run.road.len(), 12);
        let mut met = BTreeSet::new();
        for (index, stage) in run.road.iter().enumerate() {
            for (number, place) in stage.places.iter().enumerate() {
                assert_eq!(place.opponent.boss, index % 4 == 3);
                assert!(met.insert(&place.opponent.name));
                assert!(run.can_reach(index, number));
            }
        }
    }
}

#[test]
fn every_fight_of_every_level_can_begin_within_its_budget() {
    let rules = Rules::built_in();
    for (number, level) in (1..).zip(&rules.levels) {
        assert_eq!(level.strengths.len(), rules.stage_count());
        let run = start(number.into(), number);
        let plans = rules.regions.iter().flat_map(|region| &region.stages);
        for (stage, plan) in run.road.iter().zip(plans) {
            for place in &stage.places {
                let budget = u32::from(plan.budget) * u32::from(level.budget) / 100;
                assert!(place.army.cost() <= budget, "{}", place.opponent.name);
                let game = Game::new(&run.level_at(place), &Catalogue::built_in()).unwrap();
                assert_eq!(game.outcome(), None);
            }
        }
    }
}

#[test]
fn every_twist_changes_the_game_and_every_starting_army_fits_its_budget() {
    let (rules, run) = (Rules::built_in(), start(1, 1));
    let mut place = run.road[0].places[0].clone();
    let plain = run.level_at(&place);
    for twist in &rules.twists {
        place.twist = Some(twist.clone());
        let level = run.level_at(&place);
        assert_ne!(level, plain, "{}", twist.name);
        Game::new(&level, &Catalogue::built_in()).unwrap();
    }
    for army in &rules.armies {
        let arranged = RunArmy::arranged(army.units.clone(), army.budget.into());
        arranged.check().unwrap();
        assert_eq!(arranged.reserve, [""; 0], "{}", army.name);
    }
}

#[test]
fn the_first_opponents_bring_at_most_three_kinds_of_unit_besides_pawns() {
    let plan = Rules::built_in().regions[0].stages[0];
    let opponents = Opponents::built_in();
    for opponent in opponents.iter().filter(|it| it.region == 1 && !it.boss) {
        let units = opponent.army(plan.budget.into(), plan.minions).units();
        let mut families = BTreeSet::from_iter(units.iter().map(|it| it.trim_end_matches('+')));
        families.remove("Pawn");
        assert!(families.len() <= 3, "{}: {families:?}", opponent.name);
    }
}

#[test]
fn a_seed_or_a_date_gives_one_run() {
    assert_eq!(start(7, 1), start(7, 1));
    assert_ne!(start(7, 1).road, start(8, 1).road);
    let day = Start::of_day(2026, 3, 9);
    assert_eq!((day.seed, day.level), (20_260_309, 1));
    assert_eq!(day.day.as_deref(), Some("2026-03-09"));
    assert_ne!(day.army.name, Start::of_day(2026, 3, 10).army.name);
}

#[test]
fn a_win_raises_the_budget_and_offers_the_losers_recruits_among_three() {
    let mut run = start(1, 1);
    let (budget, units) = (run.budget, run.army.units().len());
    let opponent = run.road[0].places[0].opponent.clone();
    let raise = Rules::built_in().regions[0].raise.into();
    let won = Event::Won {
        opponent: opponent.name,
        raise,
    };
    assert_eq!(fight(&mut run, Finish::Won), [won]);
    assert_eq!(run.budget, budget + raise);
    let RunPhase::Reward(offer) = run.phase.clone() else {
        panic!("{:?}", run.phase);
    };
    assert!(matches!(
        offer[..],
        [_, Reward::Recruits(_), Reward::Upgrade { .. }]
    ));
    assert_eq!(offer[0], Reward::Recruits(opponent.recruits.clone()));
    assert_eq!(run.apply(Command::Fight(0)), Err(Refusal::RewardWaiting));
    assert_eq!(run.apply(Command::Take(3)), Err(Refusal::NoSuchReward));
    run.apply(Command::Take(0)).unwrap();
    assert_eq!(run.army.units().len(), units + opponent.recruits.len());
}

#[test]
fn an_upgrade_raises_every_unit_of_its_kind() {
    let mut run = start(1, 1);
    let upgrade = Reward::Upgrade {
        from: "Pawn".to_owned(),
        to: "Pawn++".to_owned(),
        count: 4,
    };
    // A Pawn costs 0 and a Pawn++ costs 2.
    assert_eq!(
        (upgrade.cost(), upgrade.to_string()),
        (8, "4 × Pawn++".to_owned())
    );
    (run.phase, run.budget) = (RunPhase::Reward(vec![upgrade]), 100);
    run.apply(Command::Take(0)).unwrap();
    let minions = run.army.placed.iter().filter(|(at, _)| at.rank() == 1);
    assert_eq!(Vec::from_iter(minions.map(|(_, unit)| unit)), ["Pawn++"; 4]);
}

#[test]
fn the_cheapest_unit_that_makes_room_for_a_reward_goes_into_reserve() {
    let mut run = start(1, 1);
    // A Bishop and two Knights cost 22, and a Rook makes that 34.
    run.phase = RunPhase::Reward(vec![Reward::Recruits(names(&["Rook"]))]);
    run.budget = 30;
    let events = run.apply(Command::Take(0)).unwrap();
    assert_eq!(events[1..], [Event::SentToReserve("Knight".to_owned())]);
    assert_eq!(run.army.cost(), 28);
}

#[test]
fn the_road_leads_only_onwards_from_the_place_that_was_beaten() {
    let mut run = start(1, 1);
    assert_eq!(run.open_places(), [0, 1]);
    run.apply(Command::Fight(1)).unwrap();
    assert_eq!(run.apply(Command::Arrange), Err(Refusal::Fighting));
    run.apply(Command::Finish(Finish::Won)).unwrap();
    run.apply(Command::Take(0)).unwrap();
    assert_eq!(run.open_places(), [1, 2]);
    let before = run.clone();
    assert_eq!(run.apply(Command::Fight(0)), Err(Refusal::NoRoad));
    assert_eq!(
        run.apply(Command::Finish(Finish::Won)),
        Err(Refusal::NotFighting)
    );
    assert_eq!(run, before);
}

#[test]
fn three_losses_end_a_run_and_a_draw_costs_nothing() {
    let mut run = start(1, 1);
    let first_seed = run.game_seed();
    assert_eq!(fight(&mut run, Finish::Drawn), [Event::Drawn]);
    assert_ne!(run.game_seed(), first_seed);
    assert_eq!(
        fight(&mut run, Finish::Lost),
        [Event::Lost { lives_left: 2 }]
    );
    fight(&mut run, Finish::Lost);
    assert_eq!(run.record(), None);
    let last = [Event::Lost { lives_left: 0 }, Event::Ended(RunEnding::Lost)];
    assert_eq!(fight(&mut run, Finish::Lost), last);
    assert_eq!(run.apply(Command::Fight(0)), Err(Refusal::Over));
}

#[test]
fn twelve_wins_open_the_next_level_and_more_armies_and_every_step_can_be_saved() {
    let (mut run, mut player) = (start(3, 1), Profile::new("Ada"));
    assert_eq!(Rules::built_in().open_to(&player), ["Squire", "The Levy"]);
    for wins in 0..11 {
        fight(&mut run, Finish::Won);
        assert_eq!(reopen(&run, None).unwrap().0, run);
        run.apply(Command::Take(wins % 3)).unwrap();
        assert!(run.army.cost() <= run.budget);
    }
    assert_eq!(
        fight(&mut run, Finish::Won)[1],
        Event::Ended(RunEnding::Won)
    );
    player.record_run(run.record().unwrap());
    let open = [
        "Squire",
        "Captain",
        "The Levy",
        "The Foresters",
        "The Shield Wall",
        "The Coven",
    ];
    assert_eq!(Rules::built_in().open_to(&player), open);
}

#[test]
fn an_army_is_arranged_by_rank_and_within_its_budget() {
    let mut run = start(1, 1);
    let wrong_rank = Refusal::WrongRank("Pawn".to_owned());
    assert_eq!(
        run.apply(Command::Swap(at("e2"), at("a1"))),
        Err(wrong_rank)
    );
    assert_eq!(
        run.apply(Command::Withdraw(at("e1"))),
        Err(Refusal::KingMustFight)
    );
    run.apply(Command::Swap(at("e1"), at("d1"))).unwrap();
    assert_eq!(run.army.placed[&at("e1")], "Bishop");

    run.army.reserve.push("Rook".to_owned());
    let deploy = |square| Command::Deploy {
        reserve: 0,
        at: at(square),
    };
    let over = Refusal::OverBudget {
        cost: 34,
        budget: 24,
    };
    assert_eq!(run.apply(deploy("a1")), Err(over));
    run.apply(deploy("e1")).unwrap();
    assert_eq!(
        (run.army.cost(), &run.army.reserve),
        (24, &names(&["Bishop"]))
    );

    for square in ["c1", "e1", "f1"] {
        run.apply(Command::Withdraw(at(square))).unwrap();
    }
    assert_eq!(run.apply(Command::Fight(0)), Err(Refusal::NoMorale));
    run.apply(Command::Arrange).unwrap();
    assert_eq!(run.army.cost(), 24);
}

#[test]
fn an_opponent_takes_champions_in_order_and_spends_the_rest_on_upgrades() {
    let opponents = Opponents::from_source(&Source::new("own.ron", BANDIT), ANY_PORTRAIT).unwrap();
    let units = |budget| {
        let mut units = opponents[1].army(budget, 1).units();
        units.sort();
        units
    };
    // A Knight costs 6, 8 at its next tier, and a Rook 12.
    assert_eq!(units(6), ["Knight", "Pawn"]);
    assert_eq!(units(9), ["Knight+", "Pawn+"]);
    assert_eq!(units(18), ["Knight", "Pawn", "Rook"]);
}

#[test]
fn a_users_opponents_join_the_road_and_a_broken_file_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut notices) = (Home::at(folder.path()), Vec::new());
    fs::create_dir_all(home.data("assets/conquest")).unwrap();
    fs::write(home.data("assets/conquest/own.ron"), BANDIT).unwrap();
    fs::write(home.data("assets/conquest/torn.ron"), &BANDIT[..90]).unwrap();
    let all = Opponents::load(&home, ANY_PORTRAIT, &mut notices);
    assert!(matches!(&notices[..], [Notice::LeftOut(error)] if error.file.ends_with("torn.ron")));
    assert_eq!(all.len(), Opponents::built_in().len() + 2);

    let runs = (1..=9).map(|day| Run::new(1, Start::of_day(2026, 1, day), &all));
    let mut places = runs.flat_map(|run| run.road).flat_map(|stage| stage.places);
    let bandit = places.find(|it| it.opponent.name == "Bandit").unwrap();
    assert_eq!(bandit.twist.unwrap().name, "Ambush");
}

#[test]
fn a_broken_opponent_is_refused_with_its_line_and_cause() {
    for (good, bad, line, cause) in [
        ("\"knight\"", "\"Knigt\"", 13, "did you mean \"Knight\"?"),
        (
            "\"knight\"",
            "\"Pawn\"",
            13,
            "Pawn is not one of the champions",
        ),
        ("\"knight\"", "\"King\"", 13, "King cannot be recruited"),
        ("[\"knight\", \"Rook\"]", "[]", 13, "from 1 to 7 units"),
        ("region: 2", "region: 4", 10, "from 1 to 3"),
        ("Reckless", "Rekless", 11, "did you mean \"Reckless\"?"),
        ("\"ambush\"", "\"ambusk\"", 16, "did you mean \"Ambush\"?"),
        ("\"Bandit\"", "\"ann\"", 9, "two opponents called"),
        ("\"Bandit\"", "\" \"", 9, "from 1 to 30 letters"),
    ] {
        let source = Source::new("own.ron", BANDIT.replace(good, bad));
        let error = Opponents::from_source(&source, ANY_PORTRAIT).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(error.line, Some(line), "{error}");
    }
}

#[test]
fn a_run_that_could_not_have_happened_is_refused() {
    let damages: [(fn(&mut Run), &str); 6] = [
        (|run| run.path = vec![0, 2], "leaves the road"),
        (
            |run| run.phase = RunPhase::Fight(5),
            "cannot be in this phase",
        ),
        (|run| run.losses = 3, "cannot be in this phase"),
        (|run| run.road[3].places.clear(), "from 1 to 4 places"),
        (|run| run.army.placed.clear(), "exactly one King"),
        (|run| run.army.reserve.push("Nobody".into()), "unknown unit"),
    ];
    for (damage, cause) in damages {
        let mut run = start(1, 1);
        damage(&mut run);
        let error = reopen(&run, None).unwrap_err();
        assert!(
            error.cause.contains(cause) && error.line.is_some(),
            "{error}"
        );
    }
}

#[test]
fn a_run_of_version_1_opens_in_the_middle_of_its_game() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/chess/run-1.ron");
    let (mut run, game) = SavedRun::open(&Source::read(&path).unwrap()).unwrap();
    let game = game.unwrap();
    assert_eq!(
        (game.moves().count(), game.position().to_move()),
        (2, Side::White)
    );
    assert_eq!(run.fight().unwrap().opponent.name, game.level().name);
    run.apply(Command::Finish(Finish::Won)).unwrap();
    assert!(matches!(run.phase, RunPhase::Reward(_)));
}
