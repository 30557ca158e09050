//! The duel's turns, secrets and limits.

use super::*;
use crate::battle::Side::{Attacker, Defender};
use crate::battle::{Stat, Terrain};

fn between_people() -> Duel {
    let players = ["Left", "Right"].map(|name| Player::new(name, "Marsh", false));
    Duel::new(players, 500, Terrain::Plain, 7, &roster())
}

fn army(duel: &Duel, side: Side, pikes: u32) -> Army {
    let general = Commander {
        squads: vec![squad("Pike", pikes, (28, 20))],
        ..commander("General", (20, 20))
    };
    Army {
        commanders: vec![general],
        ..duel.player(side).army.clone()
    }
}

fn take_turn(duel: &mut Duel, side: Side, pikes: u32) -> Result<(), String> {
    duel.deploy(side, army(duel, side, pikes));
    duel.lock_in(side, &roster())
}

#[test]
fn two_wins_of_three_take_the_duel() {
    let mut duel = between_people();
    for (round, winner) in (1..).zip([Defender, Attacker, Defender]) {
        assert_eq!(
            (duel.round(), duel.stage()),
            (round, Stage::Deploy(Attacker))
        );
        take_turn(&mut duel, Attacker, 10).unwrap();
        assert_eq!(duel.stage(), Stage::Deploy(Defender));
        take_turn(&mut duel, Defender, 10).unwrap();
        assert_eq!(
            (duel.stage(), duel.seed()),
            (Stage::Fight, 6 + round as u64)
        );
        duel.record(winner, &roster());
    }
    assert_eq!(duel.stage(), Stage::WonBy(Defender));
}

#[test]
fn a_player_sees_the_other_army_only_as_it_last_fought() {
    let mut duel = between_people();
    take_turn(&mut duel, Attacker, 10).unwrap();
    assert_eq!(
        duel.view(Defender).attacker,
        Army {
            name: "Left".into(),
            ..Army::default()
        }
    );
    take_turn(&mut duel, Defender, 20).unwrap();
    duel.record(Defender, &roster());
    take_turn(&mut duel, Attacker, 30).unwrap();
    assert_eq!(duel.view(Defender).attacker, army(&duel, Attacker, 10));
    assert_eq!(duel.level().attacker, army(&duel, Attacker, 30));
}

#[test]
fn an_army_must_keep_to_the_budget() {
    let mut duel = between_people();
    assert_eq!(
        take_turn(&mut duel, Attacker, 44),
        Err("The army is 10 points over the budget.".into())
    );
    assert_eq!(take_turn(&mut duel, Attacker, 43), Ok(()));
}

#[test]
fn foreigners_edited_stats_and_empty_armies_may_not_fight() {
    let mut duel = between_people();
    assert!(
        duel.lock_in(Attacker, &roster())
            .unwrap_err()
            .contains("empty")
    );
    let mut cheat = army(&duel, Attacker, 5);
    cheat.commanders[0].squads[0]
        .edits
        .stats
        .insert(Stat::Hp, 99);
    cheat.commanders.push(commander("Stranger", (20, 10)));
    duel.deploy(Attacker, cheat);
    assert_eq!(
        duel.breaches(Attacker, &roster()),
        [
            "Pike has edited stats, which a duel does not allow.",
            "Stranger is not among this nation’s commanders."
        ]
    );
}

#[test]
fn the_computer_fields_a_legal_army_for_every_nation() {
    let roster = Roster::built_in().unwrap();
    for (seed, nation) in (0..).zip(roster.nations.keys()) {
        for budget in [*Duel::BUDGETS.start(), 4000] {
            let players = ["One", "Two"].map(|name| Player::new(name, nation, true));
            let mut duel = Duel::new(players, budget, Terrain::Plain, seed, &roster);
            assert_eq!(duel.stage(), Stage::Fight);
            assert_eq!(duel.lock_in(Defender, &roster), Ok(()), "{nation}");
            assert_eq!(duel.player(Defender).army.name, "Two");
        }
    }
}

#[test]
fn a_computer_keeps_a_winning_army_and_changes_a_losing_one() {
    let roster = Roster::built_in().unwrap();
    let nation = roster.nations.keys().next().unwrap();
    let mut duel = Duel::new(
        ["One", "Two"].map(|name| Player::new(name, nation, true)),
        4000,
        Terrain::Plain,
        1,
        &roster,
    );
    let before = duel.level();
    duel.record(Attacker, &roster);
    assert_eq!(duel.level().attacker, before.attacker);
    assert_ne!(duel.level().defender, before.defender);
}

#[test]
fn a_saved_duel_goes_on_where_it_stopped() {
    let mut duel = between_people();
    take_turn(&mut duel, Attacker, 10).unwrap();
    assert_eq!(
        Duel::open(&Source::new("duel.ron", duel.to_ron().unwrap())),
        Ok(duel)
    );
}

#[test]
fn a_duel_that_would_not_open_is_not_saved() {
    let players = ["Left", "Right"].map(|name| Player::new(name, "Marsh", false));
    let duel = Duel::new(players, 1, Terrain::Plain, 7, &roster());
    let error = duel.to_checked_ron("duel.ron".as_ref()).unwrap_err();
    assert!(error.cause.contains("the budget must be"), "{error}");
}

#[test]
fn a_players_scripts_stay_secret_after_the_round() {
    let mut duel = between_people();
    let mut scripted = army(&duel, Attacker, 10);
    scripted.commanders[0].script = vec![crate::battle::Step::Hold];
    duel.deploy(Attacker, scripted.clone());
    duel.lock_in(Attacker, &roster()).unwrap();
    take_turn(&mut duel, Defender, 10).unwrap();
    let unscripted = army(&duel, Attacker, 10);
    assert_eq!(
        duel.secrets().withhold_from(&duel.level()).attacker,
        unscripted
    );
    duel.record(Defender, &roster());
    assert_eq!(duel.view(Defender).attacker, unscripted);
    assert_eq!(duel.view(Attacker).attacker, scripted);
}
