//! The statistics against published figures, and the runs against single battles.

use std::sync::atomic::AtomicU32;

use super::*;
use crate::battle::{Level, Roster};
use crate::files::{Document, Source};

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
    let carry_on = || done.fetch_add(1, Ordering::Relaxed) < 5;
    let odds = Odds::gather(&drill(3, "Red"), trial(0, MAX_RUNS, 3), &carry_on);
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
            Comparison::of_counts(pairs, 9, 1),
            Comparison::of_counts(pairs, 2, 8),
        );
        assert_close(clear.p_value, 22.0 / 1024.0);
        assert_close(unclear.p_value, 112.0 / 1024.0);
        assert!(clear.significant && !unclear.significant);
    }
    assert_close(Comparison::of_counts(100, 0, 0).p_value, 1.0);
    // 100,000 tosses have a standard deviation of 158, so 310 from even is the edge of 95%.
    assert!(Comparison::of_counts(MAX_RUNS, 50_330, 49_670).significant);
    assert!(!Comparison::of_counts(MAX_RUNS, 50_290, 49_710).significant);
}

#[test]
fn a_far_larger_army_is_more_than_noise_and_the_same_army_is_not() {
    let [few, many] = [2, 24].map(|count| gather(&drill(count, "Red"), trial(1, 16, 2)));
    let better = Comparison::between(&many, &few);
    assert!(better.significant && better.low > 0.0);
    assert!(better.verdict("Red", "Blue").contains("better for Red"));
    assert!(
        Comparison::between(&few, &many)
            .verdict("Red", "Blue")
            .contains("better for Blue")
    );
    assert!(!Comparison::between(&few, &few).significant);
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
                .filter(|run| run.toll(side).dead.cmp(&typical.toll(side).dead) == order);
            assert!(beyond.count() <= wins.len() / 2);
        }
    }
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
    let list = |from, to, step| Counts { from, to, step }.list();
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
