//! The statistics against published figures, and the runs against single battles.

use std::sync::atomic::AtomicU32;

use super::*;
use crate::battle::{Level, Roster, WinKind, fight};
use crate::files::{Document, Source};
use crate::jobs::message::sent;

fn drill(attackers: u32, name: &str) -> Arc<Setup> {
    let text = format!(
        r#"Battle(version: 1, name: "Drill", weather: Clear,
            weapons: {{"Stick": (damage: 3, length: 1, kinds: [Blunt])}},
            units: {{"Recruit": (weapons: ["Stick"], leadership: 40)}},
            attacker: (name: {name:?}, commanders: [(unit: "Recruit", squads: [(unit: "Recruit", count: {attackers})])]),
            defender: (name: "Blue", commanders: [(unit: "Recruit", squads: [(unit: "Recruit", count: 6)])]))"#
    );
    let level = Level::parse(&Source::new("drill", text)).unwrap();
    Arc::new(Setup::new(&level, &Roster::default()).unwrap())
}

fn trial(first_seed: u64, runs: u32, threads: usize) -> Trial {
    let threads = threads.try_into().unwrap();
    Trial {
        first_seed,
        runs,
        threads,
    }
}

fn gather(setup: &Arc<Setup>, trial: Trial) -> Odds {
    Odds::gather(setup, trial, &|| true)
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn a_live_count_ends_at_the_odds_and_counts_no_battle_that_it_broke_off() {
    let (setup, trial) = (drill(6, "Red"), trial(1, 30, 2));
    let count = |keep_going: KeepGoing| {
        let wins = Mutex::new(WinCount::default());
        WinCount::gather(&setup, trial, keep_going, |winner| {
            wins.lock().unwrap().add(winner)
        });
        wins.into_inner().unwrap()
    };
    let whole = count(&|| true);
    let odds = gather(&setup, trial);
    assert_eq!(
        whole.so_far(),
        Some(Side::ARMIES.map(|side| odds.wins(side)))
    );

    // The armies cannot even meet in one round.
    let rounds = AtomicU32::new(0);
    let stopped = count(&|| rounds.fetch_add(1, Ordering::Relaxed) < 1);
    assert_eq!(stopped.so_far(), None);
}

#[test]
fn a_worker_fights_the_same_runs_and_its_odds_arrive_whole() {
    let (setup, trial) = (drill(6, "Red"), trial(1, 8, 1));
    let (here, there) = (
        gather(&setup, trial),
        sent(&gather(&sent(&setup), sent(&trial))),
    );
    assert_eq!((&there.runs, &there.causes), (&here.runs, &here.causes));
    let summary = |odds: &Odds| serde_json::to_value(odds.summary()).unwrap();
    assert_eq!(summary(&there), summary(&here));
}

#[test]
fn run_i_is_the_battle_with_seed_s_plus_i_on_any_number_of_threads() {
    let setup = drill(6, "Red");
    let singly: Vec<_> = (40..52)
        .map(|seed| Run::new(&fight(&setup, seed)))
        .collect();
    for threads in [1, 2, 5, 64] {
        assert_eq!(gather(&setup, trial(40, 12, threads)).runs, singly);
    }
}

#[test]
fn seeds_wrap_past_the_largest() {
    let odds = gather(&drill(2, "Red"), trial(u64::MAX, 3, 2));
    let seeds: Vec<_> = odds.runs.iter().map(|run| run.seed).collect();
    assert_eq!(seeds, [u64::MAX, 0, 1]);
}

#[test]
fn a_cancelled_trial_keeps_its_first_runs_without_gaps() {
    let done = AtomicU32::new(0);
    let keep_going = || done.fetch_add(1, Ordering::Relaxed) < 5;
    let odds = Odds::gather(&drill(3, "Red"), trial(0, MAX_RUNS, 3), &keep_going);
    assert!((6..=8).contains(&odds.runs.len()));
    assert!(
        odds.runs
            .iter()
            .zip(0..)
            .all(|(run, seed)| run.seed == seed)
    );
}

#[test]
fn the_interval_is_wilsons() {
    // The worked examples of Newcombe (1998), Statistics in Medicine 17, 857-872.
    for (count, runs, low, high) in [
        (81, 263, 0.2553, 0.3662),
        (0, 20, 0.0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ] {
        let chance = Chance::new(count, runs);
        assert_close(chance.low, low);
        assert_close(chance.high, high);
    }
}

#[test]
fn a_spread_gives_the_mean_and_the_nearest_ranks() {
    let expected = Spread {
        mean: 10.5,
        least: 1,
        low: 2,
        median: 10,
        high: 18,
        most: 20,
    };
    assert_eq!(Spread::of((1..=20).rev()), expected);
}

#[test]
fn the_paired_test_counts_only_seeds_whose_winner_changes() {
    // Ten tosses fall 9 to 1 or worse in 2 * (1 + 10) of 1,024 ways, and 8 to 2 in 2 * (1 + 10 + 45).
    for pairs in [10, 1000] {
        let (clear, unclear) = (
            Comparison::of_counts(pairs, 9, 1, Stopping::Fixed),
            Comparison::of_counts(pairs, 2, 8, Stopping::Fixed),
        );
        assert_close(clear.p_value, 22.0 / 1024.0);
        assert_close(unclear.p_value, 112.0 / 1024.0);
        assert!(clear.significant && !unclear.significant);
    }
    assert_close(
        Comparison::of_counts(100, 0, 0, Stopping::Fixed).p_value,
        1.0,
    );
    // 100,000 tosses have a standard deviation of 158, so 310 from even is the edge of 95%.
    assert!(Comparison::of_counts(MAX_RUNS, 50_330, 49_670, Stopping::Fixed).significant);
    assert!(!Comparison::of_counts(MAX_RUNS, 50_290, 49_710, Stopping::Fixed).significant);
}

#[test]
fn a_far_larger_army_is_more_than_noise_and_the_same_army_is_not() {
    let [few, many] = [2, 24].map(|count| gather(&drill(count, "Red"), trial(1, 16, 2)));
    let better = Comparison::between(&many, &few, Stopping::Fixed);
    assert!(better.significant && better.low > 0.0);
    assert!(better.verdict("Red", "Blue").contains("better for Red"));
    assert!(
        Comparison::between(&few, &many, Stopping::Fixed)
            .verdict("Red", "Blue")
            .contains("better for Blue")
    );
    assert!(!Comparison::between(&few, &few, Stopping::Fixed).significant);
}

#[test]
fn a_typical_win_is_a_win_with_median_losses() {
    let odds = gather(&drill(6, "Red"), trial(0, 40, 2));
    for side in Side::ARMIES {
        let typical = &odds.runs[odds.typical_win(side).unwrap() as usize];
        assert_eq!(typical.winner, side);
        let wins: Vec<_> = odds.runs.iter().filter(|run| run.winner == side).collect();
        for order in [std::cmp::Ordering::Less, std::cmp::Ordering::Greater] {
            let beyond = wins
                .iter()
                .filter(|run| run.losses(side).dead.cmp(&typical.losses(side).dead) == order);
            assert!(beyond.count() <= wins.len() / 2);
        }
    }
}

#[test]
fn commanders_of_one_name_are_told_apart_by_their_places() {
    let names = ["Smith", "Lord", "Smith"].map(String::from);
    assert_eq!(
        [0, 1, 2].map(|place| commander_label(&names, place)),
        ["Smith (commander 1)", "Lord", "Smith (commander 3)"]
    );
}

#[test]
fn a_commander_lives_in_the_runs_in_which_it_stands_or_flees() {
    let setup = drill(24, "Red");
    let died = |seed: &u64| fight(&setup, *seed).defender.commanders[0].fate == Fate::Dead;
    let summary = gather(&setup, trial(0, 10, 2)).summary();
    let lives = summary.of(Side::Defender).commanders[0].lives;
    assert_eq!(lives.count as usize, 10 - (0..10).filter(died).count());
}

#[test]
fn a_sweep_finds_how_many_are_enough_and_names_the_sizes_that_cannot_be_led() {
    let squad = "Attacker:1".parse().unwrap();
    let sweep = Sweep::gather(
        &drill(6, "Red"),
        squad,
        &[1, 24, 30, 41],
        trial(0, 10, 2),
        &|| true,
    );
    assert_eq!(sweep.enough(90), Some(24));
    assert_eq!(sweep.points.len(), 3);
    assert_eq!(sweep.refused[0].count, 41);
}

#[test]
fn a_sweep_refuses_counts_that_make_no_sense() {
    let list = |from, to, step| SquadSizes { from, to, step }.list();
    assert_eq!(list(10, 35, 10).unwrap(), [10, 20, 30]);
    for refused in [
        list(0, 5, 1),
        list(5, 4, 1),
        list(1, 5, 0),
        list(1, u32::MAX, 1),
    ] {
        assert!(refused.is_err());
    }
}

#[test]
fn a_name_that_looks_like_a_formula_is_exported_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odds.csv");
    let odds = gather(&drill(3, "=SUM(A1), \"Red\""), trial(7, 2, 1));
    Odds::save_csv(&[("@home;=1+1", &odds)], &path).unwrap();
    let mut table = csv::Reader::from_path(&path).unwrap();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 2);
    assert_eq!(
        [&rows[1][0], &rows[1][1], &rows[1][4]],
        ["'@home;'=1+1", "8", "'=SUM(A1), \"Red\""]
    );
}

fn battle(armies: &str) -> Arc<Setup> {
    let text = format!(
        r#"Battle(version: 1, weather: Clear,
            weapons: {{
                "Stick": (damage: 3, length: 1, kinds: [Blunt]),
                "Maul": (damage: 90, attack: 30, length: 1, kinds: [Blunt]),
            }},
            units: {{
                "Recruit": (weapons: ["Stick"], leadership: 40),
                "Giant": (weapons: ["Maul"], hp: 500, protection: 40, morale: 30, leadership: 40),
            }},
            {armies})"#
    );
    let level = Level::parse(&Source::new("battle", text)).unwrap();
    Arc::new(Setup::new(&level, &Roster::default()).unwrap())
}

#[test]
fn kills_add_up_to_the_dead_and_ways_of_winning_to_the_wins_on_any_number_of_threads() {
    let [one, many] =
        [1, 4].map(|threads| gather(&drill(6, "Red"), trial(3, 24, threads)).summary());
    assert_eq!(one, many);
    for army in Side::ARMIES.map(|side| one.of(side)) {
        let causes = &army.causes;
        assert_close(
            causes.killed_by.iter().map(|kill| kill.mean).sum(),
            army.dead.mean,
        );
        assert_eq!(causes.killed_by[0].label(), "Stick (Recruit)");
        assert_eq!(
            causes.wins_by.iter().map(|win| win.count).sum::<u32>(),
            army.wins.count
        );
        // A stick strikes only enemies.
        assert_eq!(causes.killed_by_own_side, 0.0);
    }
}

#[test]
fn a_lone_enemy_who_is_killed_is_destroyed_by_the_weapon_that_did_it() {
    let setup = battle(
        r#"attacker: (commanders: [(unit: "Giant", order: Attack)]),
           defender: (commanders: [(unit: "Recruit", order: Attack, edits: (stats: {Morale: 30}))])"#,
    );
    let summary = gather(&setup, trial(0, 4, 1)).summary();
    let (winner, loser) = (&summary.attacker.causes, &summary.defender.causes);
    let [win] = &winner.wins_by[..] else { panic!() };
    assert_eq!(
        (win.how, win.count, win.mean_standing),
        (WinKind::EnemyDestroyed, 4, 1.0)
    );
    let [kill] = &loser.killed_by[..] else {
        panic!()
    };
    assert_eq!((kill.label().as_str(), kill.mean), ("Maul (Giant)", 1.0));
    assert_eq!((winner.firm_wins.count, winner.routs.count), (4, 0));
}

#[test]
fn an_army_without_a_commander_routs_first_and_a_winner_without_one_has_no_firm_win() {
    // The defender starts far from its edge, so the attacker is always gone first.
    let unled = |x| {
        format!(r#"(squads: [(unit: "Recruit", count: 3, at: ({x}, 20), order: HoldAndAttack)])"#)
    };
    let led = r#"(commanders: [(unit: "Recruit", at: (2, 20))])"#;
    let summary = |defender: &str| {
        let setup = battle(&format!("attacker: {}, defender: {defender}", unled(2)));
        gather(&setup, trial(0, 4, 1)).summary()
    };
    let one = summary(led);
    assert_eq!(one.attacker.causes.routs_first.count, 4);
    assert_eq!(one.defender.causes.wins_by[0].how, WinKind::EnemyLeaderless);
    assert_eq!(one.defender.causes.firm_wins.count, 4);

    let both = summary(&unled(28));
    assert_eq!(
        (both.defender_wins, both.defender.causes.firm_wins.count),
        (4, 0)
    );
    assert_eq!(both.defender.causes.hollow_wins().unwrap().count, 4);
    for army in [&both.attacker, &both.defender] {
        assert_eq!(
            (army.causes.routs.count, army.causes.routs_first.count),
            (4, 0)
        );
    }
}

#[test]
fn each_look_of_a_sequential_comparison_gets_a_fifth_of_the_false_alarms() {
    // 9 to 1 has a chance of 22 in 1,024, which is under 5% and over 1%. 10 to 0 has 2.
    let sequential = |gained, lost| Comparison::of_counts(100, gained, lost, Stopping::Sequential);
    assert!(!sequential(9, 1).significant && sequential(10, 0).significant);
    assert_eq!(Stopping::Sequential.max_runs(1000), 16_000);
    assert_eq!(Stopping::Sequential.max_runs(MAX_RUNS), MAX_RUNS);
    assert_eq!(Stopping::Fixed.max_runs(1000), 1000);
}

#[test]
fn a_comparison_goes_on_until_it_can_tell_unless_its_runs_are_fixed() {
    let (few, many) = (drill(1, "Red"), drill(30, "Red"));
    let compare =
        |versions, stopping| Comparison::gather(versions, trial(1, 2, 2), stopping, &|| true);
    // Every seed flips. That has a chance of 2 in 4, 2 in 16, and then 2 in 256, which is under 1%.
    let (clear, [odds, _]) = compare([&many, &few], Stopping::Sequential);
    assert_eq!((clear.pairs, clear.gained, clear.significant), (8, 8, true));
    assert_eq!(odds.summary(), gather(&many, trial(1, 8, 1)).summary());
    let (fixed, _) = compare([&many, &few], Stopping::Fixed);
    assert!(fixed.pairs == 2 && !fixed.significant && fixed.runs_needed.is_some());
    assert_eq!(compare([&few, &few], Stopping::Sequential).0.pairs, 32);
}

#[test]
fn a_comparison_that_cannot_tell_says_how_many_runs_would() {
    // (1.96 √0.4 + 0.8416 √(0.4 - 0.02²))² / 0.02² is 7,847.
    let unclear = Comparison::of_counts(1000, 210, 190, Stopping::Fixed);
    assert_eq!(unclear.runs_needed, Some(7900));
    assert!(
        unclear
            .advice()
            .unwrap()
            .contains("2.0 points from noise would take about 7,900 runs")
    );
    let same = Comparison::of_counts(1000, 0, 0, Stopping::Sequential);
    assert!(same.negligible && same.runs_needed.is_none());
}

#[test]
fn a_change_in_a_figure_is_clear_from_3_29_standard_errors() {
    // Changes of shift ± 1 over 100 runs have a standard error of 0.1005.
    let judge = |runs: u32, shift: f64| {
        let pairs = (0..runs).map(|run| (shift + f64::from(run % 2 * 2), 1.0));
        differences::paired_change(String::new(), pairs).significant
    };
    assert_eq!(
        [judge(100, 0.34), judge(100, 0.32), judge(10, 9.0)],
        [Some(true), Some(false), None]
    );
}

#[test]
fn the_levels_differ_only_in_what_was_changed_though_the_list_has_moved_up() {
    let version = |commanders: &str, more: &str| {
        battle(&format!(
            r#"{more} attacker: (name: "Red", commanders: [{commanders}]), defender: (commanders: [(unit: "Recruit")])"#
        ))
    };
    let other = version(
        r#"(unit: "Giant"), (unit: "Recruit", squads: [(unit: "Recruit", count: 6)])"#,
        "",
    );
    let this = version(
        r#"(unit: "Recruit", script: [Hold], squads: [(unit: "Giant", count: 2), (unit: "Recruit", count: 9)])"#,
        "terrain: Forest,",
    );
    let changes = differences::level_changes(&this, &other);
    assert_eq!(
        changes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "Battlefield, terrain: Forest here, not set in the other",
            "Red, Recruit (no. 1), script: [Hold] here, not set in the other",
            "Red, Giant (no. 1): absent here, present in the other",
            "Red, Giant squad: 2 units here, absent in the other",
            "Red, Recruit squad, count: 9 here, 6 in the other",
        ]
    );
    assert_eq!(differences::level_changes(&this, &this), []);
}
