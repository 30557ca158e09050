//! The three ways to settle a fight, and their records.

use super::*;
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::military;
use crate::campaign::{fog, turn};
use crate::chess;

/// A waiting fight between a chief with so many men and another.
fn waiting(red: usize, blue: usize) -> Campaign {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, "Chief", &[("Man", red)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", blue)]);
    campaign.march_to(id, &[2]);
    campaign.march_out();
    campaign
}

#[test]
fn a_recorded_battle_is_fought_again_to_the_same_end() {
    let mut campaign = waiting(20, 20);
    fights::settle(&mut campaign, SettleMethod::Battle);
    let record = campaign
        .record(campaign[RED].reports[0].fight.unwrap())
        .unwrap();
    let FightDetails::Battle { level, seed } = &record.account else {
        panic!()
    };
    let again = battle::fight(&military::battle_setup(&campaign, level), *seed);
    assert_eq!(again.winner, record.winner);
    assert_eq!(
        (again.attacker.dead, again.defender.dead),
        (record.attackers.dead(), record.defenders.dead())
    );
    turn::resolve(&mut campaign);
    assert!(campaign.military.records.is_empty());
}

#[test]
fn saving_between_fights_changes_nothing() {
    let reloaded = |campaign: &Campaign| {
        let text = ron::to_string(&campaign.military).unwrap();
        let mut copy = campaign.clone();
        copy.military = ron::from_str(&text).unwrap();
        copy
    };
    let mut campaign = waiting(8, 3);
    let mut copy = reloaded(&campaign);
    fights::settle(&mut campaign, SettleMethod::Dice);
    fights::settle(&mut copy, SettleMethod::Dice);
    copy = reloaded(&copy);
    campaign.play(&[Phase::Retreats]);
    copy.play(&[Phase::Retreats]);
    assert_eq!(
        (&copy.provinces, &copy.military.records),
        (&campaign.provinces, &campaign.military.records)
    );
}

#[test]
fn a_duel_costs_its_winner_the_share_of_its_pieces_that_it_lost_and_its_loser_no_less() {
    let mut campaign = waiting(50, 50);
    let (mut game, mut dice) = (duel(), Dice::new(3));
    assert_eq!(SettleMethod::duel(&game), None);
    while game.outcome().is_none() && game.position().pieces.len() > 24 {
        game.play(*dice.pick(&game.legal_moves()).unwrap()).unwrap();
    }
    game.resign(chess::Side::Black);
    fights::settle(&mut campaign, SettleMethod::duel(&game).unwrap());
    let record = campaign.last_record();
    for (side, colour) in Side::ARMIES.into_iter().zip(chess::Side::BOTH) {
        let worth = |position: &chess::Position| {
            let own = position.pieces.iter().filter(|piece| piece.side == colour);
            own.map(|piece| f64::from(piece.value)).sum::<f64>()
        };
        let lost = (1.0 - worth(game.position()) / worth(game.start())).max(0.0);
        let beyond = f64::from(record.side_losses(side).by_unit[1].dead) - 50.0 * lost;
        assert!(beyond > -0.6 && (beyond < 0.6 || side != record.winner));
    }
    assert!(record.attackers.dead() + record.defenders.dead() > 0);
    let FightDetails::Duel { level, outcome } = &record.account else {
        panic!()
    };
    assert_eq!(level.moves, game.moves().collect::<Vec<_>>());
    assert_eq!(
        outcome.winner == Some(chess::Side::White),
        campaign[P[2]].owner == RED
    );
}

#[test]
fn a_drawn_duel_sends_the_attacker_back() {
    let mut campaign = waiting(10, 10);
    let mut game = duel();
    game.agree_draw();
    fights::settle(&mut campaign, SettleMethod::duel(&game).unwrap());
    assert_eq!(campaign[P[2]].owner, BLUE);
    let troops = &campaign.last_record().attackers.by_unit[1];
    assert_eq!(troops.fled, 10 - troops.dead);
}

/// What each side of a fight loses by battle, and by a duel that ends so before a move is made.
fn dead_by_battle_and_duel(red: usize, blue: usize, end: fn(&mut Game)) -> [[u32; 2]; 2] {
    let campaign = waiting(red, blue);
    let mut game = duel();
    end(&mut game);
    [SettleMethod::Battle, SettleMethod::duel(&game).unwrap()].map(|method| {
        let mut campaign = campaign.clone();
        fights::settle(&mut campaign, method);
        Side::ARMIES.map(|side| campaign.last_record().side_losses(side).dead())
    })
}

#[test]
fn resigning_a_duel_costs_what_the_rout_would() {
    let [battle, duel] = dead_by_battle_and_duel(22, 79, |game| game.resign(chess::Side::White));
    assert!(battle[0] > 0);
    assert_eq!(duel, [battle[0], 0]);
    let [battle, duel] = dead_by_battle_and_duel(79, 22, |game| game.resign(chess::Side::Black));
    assert!(battle[1] > 0);
    assert_eq!(duel, [0, battle[1]]);
}

#[test]
fn the_stronger_side_that_loses_a_duel_is_worn_down_to_a_quarter() {
    let [_, duel] = dead_by_battle_and_duel(80, 8, |game| game.resign(chess::Side::White));
    // 60 of its 80 troops, give or take the rounding of its pieces' worth, and perhaps its chief.
    assert!((60..=62).contains(&duel[0]), "{duel:?}");
}

#[test]
fn a_draw_is_no_escape_for_either_side() {
    let [battle, duel] = dead_by_battle_and_duel(22, 79, Game::agree_draw);
    assert_eq!(duel, battle);
    // The defender holds the field, and so keeps its chief.
    let [battle, duel] = dead_by_battle_and_duel(79, 22, Game::agree_draw);
    assert!(duel[0] == battle[0] && battle[1] - duel[1] <= 1 && duel[1] > 0);
}

#[test]
fn a_preview_on_a_rulers_view_can_be_fought() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, "Chief", &[("Man", 3)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 40)]);
    let view = fog::seen_by(&campaign, RED);
    let level = military::party_level(&view, &[id], P[2]);
    assert_eq!(
        battle::fight(&military::battle_setup(&view, &level), 1).winner,
        Side::Defender
    );
    assert_eq!(
        military::army_preview(&view, RED, P[1]).attacker.commanders[0].squads[0].count,
        3
    );
}
