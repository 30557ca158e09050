//! The arena.

use super::*;
use crate::campaign::rules::fights::{self, SettleMethod};

fn announced(prize: &str) -> Campaign {
    let mut campaign = land(4);
    campaign.military.tournament = Some(Tournament {
        prize: prize.into(),
        champions: Vec::new(),
    });
    campaign
}

#[test]
fn it_is_announced_in_four_months_of_a_hundred_from_the_tenth() {
    for (turn, percent) in [(9, 0.0), (10, 4.0)] {
        let mut campaign = land(4);
        campaign.turn = turn;
        assert_chance(&campaign, percent, |it| {
            it.play(&[Phase::Arena]);
            it.military.tournament.is_some() && it.was_told(BLUE, "arena")
        });
    }
}

#[test]
fn champions_fight_in_pairs_until_one_is_left_to_take_the_prize() {
    let mut campaign = announced("Victor's Trident");
    let third = campaign.add_player(3);
    let entrants = [
        (RED, 0, "Colossus"),
        (BLUE, 3, "Chief"),
        (third, 3, "Chief"),
    ];
    let [winner, first, second] = entrants.map(|(realm, at, kind)| {
        let id = campaign.army(realm, at, kind, &[("Man", 5)]);
        campaign.order_to(id, MilitaryOrder::EnterArena);
        id
    });
    campaign[P[3]].owner = BLUE;
    campaign[winner].items.push("Quarry Maul".into());
    let spare = campaign.army(RED, 0, "Chief", &[]);
    assert!(!campaign.may(spare, MilitaryOrder::EnterArena));
    campaign.play(&[Phase::Arena]);
    assert_eq!(
        [winner, first, second].map(|id| campaign.where_is(id)),
        [Some(0), None, None]
    );
    assert!(
        campaign
            .military
            .records
            .iter()
            .all(|record| record.attackers.started() == 1)
    );
    assert_eq!((campaign.military.fought, campaign.heads(BLUE, 3)), (2, 5));
    assert_eq!(
        (&campaign[winner].items[..], &campaign[RED].vault[..]),
        (
            &["Victor's Trident".to_owned()][..],
            &["Quarry Maul".to_owned()][..]
        )
    );
    assert!(campaign[winner].body.experience >= 100 + 4 && campaign.military.tournament.is_none());
}

#[test]
fn a_prize_enters_its_bearer_and_dice_leave_one_alive() {
    let mut campaign = announced("Victor's Helm");
    let ids = [(RED, 0), (BLUE, 3)].map(|(realm, at)| campaign.army(realm, at, "Chief", &[]));
    campaign[ids[0]].items.push("Victor's Chain".into());
    campaign.order_to(ids[1], MilitaryOrder::EnterArena);
    turn::run_phase(&mut campaign, Phase::Arena);
    fights::settle(&mut campaign, SettleMethod::Dice);
    assert_eq!(
        ids.into_iter()
            .filter_map(|id| campaign.where_is(id))
            .count(),
        1
    );
    assert!(campaign.was_told(RED, "has won the arena"));
}

#[test]
fn with_no_entrant_nothing_is_said() {
    let mut campaign = announced("Victor's Helm");
    campaign.play(&[Phase::Arena]);
    assert!(campaign.military.tournament.is_none() && campaign[RED].reports.is_empty());
}

#[test]
fn a_champion_who_is_taken_home_by_magic_is_out() {
    let mut campaign = announced("Victor's Helm");
    let [winner, fugitive] = [(RED, 0), (BLUE, 2)].map(|(realm, at)| {
        let id = campaign.army(realm, at, "Colossus", &[]);
        campaign.order_to(id, MilitaryOrder::EnterArena);
        id
    });
    campaign[fugitive].items.push("Homing Stone".into());
    campaign.play(&[Phase::Arena]);
    assert_eq!(campaign.military.fought, 1);
    assert_eq!(campaign[winner].items, ["Victor's Helm"]);
    assert_ne!(campaign[fugitive].whereabouts(), Whereabouts::Dead);
}
