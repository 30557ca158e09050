//! The odds against small fights worked by hand, and against real rounds.

use super::*;
use crate::jobs::message::sent;
use crate::war::odds::{Effort, EndOdds, Method, Odds};

fn odds(war: &War) -> Odds {
    // As a worker gets the fight and the page its odds.
    sent(&Odds::of(&sent(&war.fight().unwrap()), Effort::Live))
}

#[test]
fn a_duel_of_single_dice_is_worked_out_exactly() {
    // Each wins 15 times in 36. A tie takes half the attacker, and a second one the rest.
    let mut war = plain("grail:10/10", "grail:10/10");
    war.settings.mode = Mode::Quick;
    let end = odds(&war).end;
    assert_eq!(end.method, Method::Exact);
    assert!((end.destroyed.defender - 15.0 / 36.0 * (1.0 + 6.0 / 36.0)).abs() < 1e-12);
    assert!((end.rounds - (1.0 + 6.0 / 36.0)).abs() < 1e-12);
}

#[test]
fn a_refused_or_endless_fight_is_stalled() {
    assert_eq!(
        odds(&plain("grail:100/20", "grail:100/60")).end.stalled,
        1.0
    );
    let mut war = plain("grail:10/0", "grail:10/0");
    (war.settings.mode, war.settings.loss_preset) = (Mode::Quick, LossPreset::Flat);
    assert_eq!(
        (odds(&war).end.stalled, odds(&war).end.rounds),
        (1.0, 500.0)
    );
}

/// Fights to the end with real rounds, and compares the shares.
fn assert_agrees_with_play(war: &War, method_is_exact: bool) {
    const FIGHTS: usize = 1500;
    let (Odds { round, end }, mut dice) = (odds(war), Dice::new(9));
    assert_eq!(end.method == Method::Exact, method_is_exact);
    assert!(
        (end.destroyed.attacker + end.destroyed.defender + end.both + end.stalled - 1.0).abs()
            < 1e-6
    );
    let (mut first_wins, mut destroyed) = (0, Sides::new(0, 0));
    for _ in 0..FIGHTS {
        let mut war = war.clone();
        while fought(&mut war, &mut dice).is_ok() {}
        first_wins += usize::from(war.history[0].winner == Attacker);
        Role::BOTH
            .into_iter()
            .for_each(|role| destroyed[role] += usize::from(army(&mut war, role).size == 0));
    }
    assert_share(first_wins, FIGHTS, round.attacker_wins);
    Role::BOTH
        .into_iter()
        .for_each(|role| assert_share(destroyed[role], FIGHTS, end.destroyed[role] + end.both));
}

#[test]
fn exact_odds_agree_with_play_for_mixed_dice_and_class_rules() {
    assert_agrees_with_play(&plain("gunners:47/60", "fiends:83/60"), true);
    assert_agrees_with_play(&plain("undead:60/40", "pikes:90/70"), true);
    assert_agrees_with_play(&plain("swords:100/70", "hels-legion:55/60"), true);
}

#[test]
fn exact_odds_agree_with_play_when_dice_are_removed_and_toggles_tire() {
    let mut war = plain(
        "archers:70/80+armor_piercing",
        "grail:70/60+heavy_protection",
    );
    toggle(&mut war, Attacker, Doctrine::ArmorPiercing);
    nearby(
        &mut war,
        Attacker,
        "assassins:1/1",
        NearbyAction::AssassinRemoveHighest,
    )
    .hidden = true;
    nearby(
        &mut war,
        Defender,
        "spies:1/1",
        NearbyAction::SpyRemoveLowest,
    );
    assert_agrees_with_play(&war, true);
}

#[test]
fn rerolls_are_sampled_and_labelled_so() {
    let mut war = plain("grail:60/60", "grail:60/60");
    orders(&mut war, Attacker).advantage = 2;
    assert_agrees_with_play(&war, false);
}

#[test]
fn small_armies_match_a_count_of_every_roll() {
    let mut war = plain("gunners:15/20", "builders:25/30");
    orders(&mut war, Attacker).cap_override = true;
    let dice_sets = Role::BOTH.map(|role| pool(&war, role).to_roll);
    assert_eq!(
        dice_sets.each_ref().map(DiceSet::to_string),
        ["1d6 + 1d10", "3d4"]
    );
    let faces: Vec<u32> = dice_sets
        .iter()
        .flat_map(DiceSet::dice)
        .map(|die| die.faces().into())
        .collect();
    let (ways, mut total) = (faces.iter().product::<u32>(), (0, 0));
    for mut way in 0..ways {
        let mut digit = |faces: &u32| {
            let value = way % faces + 1;
            way /= faces;
            value as u8
        };
        let values: Vec<u8> = faces.iter().map(&mut digit).collect();
        let lost = losses(&rolled(&mut war.clone(), &values[..2], &values[2..]));
        total = (total.0 + lost.0, total.1 + lost.1);
    }
    let loss = odds(&war).round.loss;
    assert!((loss.attacker - f64::from(total.0) / f64::from(ways)).abs() < 1e-9);
    assert!((loss.defender - f64::from(total.1) / f64::from(ways)).abs() < 1e-9);
}

/// Presses Auto-battle on many copies of the table, and compares how they end with the odds.
fn assert_agrees_with_auto_battles(war: &War, limit: u32) -> EndOdds {
    const BATTLES: usize = 2000;
    let end = Odds::within(limit, &war.fight().unwrap(), Effort::Thorough).end;
    let (mut counts, mut dice) = ([0; 5], Dice::new(4));
    for _ in 0..BATTLES {
        let mut war = war.clone();
        let mut rounds = (0..limit).map(|fought| war.auto_round(fought, &mut dice));
        counts[match rounds.find(|round| *round != Ok(None)) {
            Some(Ok(Some(Stop::AttackerDefeated))) => 0,
            Some(Ok(Some(Stop::DefenderDefeated))) => 1,
            Some(Ok(Some(Stop::MutualDestruction))) => 2,
            Some(Ok(Some(Stop::Phenomenon))) => 3,
            _ => 4,
        }] += 1;
    }
    let Sides { attacker, defender } = end.destroyed;
    let shares = [attacker, defender, end.both, end.phenomenon, end.stalled];
    for (count, share) in counts.into_iter().zip(shares) {
        assert_share(count, BATTLES, share);
    }
    end
}

fn in_changing_weather(attacker: &str, defender: &str, weather: &str) -> War {
    let mut war = staged(attacker, defender, weather);
    war.calendar.auto_advance = true;
    war
}

#[test]
fn the_odds_see_a_defender_that_wins_once_night_falls() {
    // By day the defenders roll 2 dice against 10, and after dark 8 against 7 or fewer.
    let mut war = in_changing_weather("archers:100/50", "drow:100/60", "CLEAR 3 17");
    war.settings.mode = Mode::Quick;
    let end = assert_agrees_with_auto_battles(&war, MAX_ROUNDS);
    assert!(end.destroyed.attacker > 0.5 && end.method != Method::Exact);
    war.calendar.lock_weather = true;
    let end = assert_agrees_with_auto_battles(&war, MAX_ROUNDS);
    assert!(end.destroyed.attacker < 0.001 && end.method == Method::Exact);
}

#[test]
fn the_odds_stop_where_an_auto_battle_stops() {
    let war = in_changing_weather(
        "mages:120/90",
        "mutants:120/60",
        "ELEMENTAL_DISTURBANCE:Cryo 1 5",
    );
    assert!(assert_agrees_with_auto_battles(&war, MAX_ROUNDS).phenomenon > 0.2);
    let war = in_changing_weather("fire-cult:100/70", "vampires:100/90", "SNOW 2 4");
    assert_eq!(
        assert_agrees_with_auto_battles(&war, MAX_ROUNDS).phenomenon,
        0.0
    );
    assert_agrees_with_auto_battles(&war, 3);
    assert_agrees_with_auto_battles(&plain("grail:100/70", "swords:100/70"), 3);
}

#[test]
fn the_odds_count_armies_that_run_or_desert() {
    for morale in [-3, -5] {
        let mut war = plain("grail:100/80", "grail:100/70");
        army(&mut war, Attacker).faction = "Vale".into();
        war.factions.push(Faction {
            relation: Relation::Ally,
            ..Faction::named("Vale")
        });
        war.settings.gm_rules.insert(gm::GmRule::MeterTiers);
        war.meters.morale = morale;
        assert_ne!(
            assert_agrees_with_auto_battles(&war, MAX_ROUNDS).method,
            Method::Exact
        );
    }
}

#[test]
fn only_a_sure_thing_is_called_0_or_100_percent() {
    let shown = |method: Method| [0.0, 1e-6, 0.5, 1.0].map(|chance| method.percent(chance));
    assert_eq!(shown(Method::Exact), ["0.0%", "<0.1%", "50.0%", "100.0%"]);
    assert_eq!(
        shown(Method::Sampled(9)),
        ["<0.1%", "<0.1%", "50.0%", ">99.9%"]
    );
}
