//! Sieges, sallies and storms.

use super::*;
use crate::campaign::rules::{economy, fights, military};
use crate::campaign::turn;

/// Red has just won the field before blue's palisades in province 2, whose wall is 200.
fn siege(outside: &[(&str, usize)], inside: &[(&str, usize)]) -> (Campaign, [CommanderId; 2]) {
    let mut campaign = land(4);
    economy::raise_fort(&mut campaign, P[2], BLUE, 0);
    campaign[P[2]].temple = true;
    let red = campaign.army(RED, 1, "Chief", &[]);
    let blue = campaign.army(BLUE, 2, "Chief", inside);
    campaign.march_to(red, &[2]);
    campaign.make_war();
    for &(kind, count) in outside {
        campaign.raise_troops(RED, &kind.into(), count, P[2]);
    }
    (campaign, [red, blue])
}

fn breach(campaign: &mut Campaign) {
    campaign[P[2]].fort.as_mut().unwrap().breach = 200;
}

#[test]
fn winning_the_field_only_lays_a_siege() {
    let (campaign, [red, blue]) = siege(&[], &[("Man", 50)]);
    let province = &campaign[P[2]];
    assert_eq!(
        (province.owner, province.holder(), province.temple),
        (RED, BLUE, true)
    );
    assert_eq!(campaign.military.fought, 0);
    assert!(!campaign.may(red, MilitaryOrder::Storm) && !campaign.may(red, MilitaryOrder::Pillage));
    assert!(!campaign.may(blue, MilitaryOrder::Move(vec![P[3]])));
}

#[test]
fn a_patrol_meets_attackers_in_the_field() {
    let mut campaign = land(4);
    economy::raise_fort(&mut campaign, P[2], BLUE, 0);
    let red = campaign.army(RED, 1, "Chief", &[]);
    let patrol = campaign.army(BLUE, 2, "Chief", &[("Man", 2)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 9)]);
    campaign.order_to(patrol, MilitaryOrder::Patrol);
    campaign.march_to(red, &[2]);
    campaign.march_out();
    assert_eq!(fights::next_fight_sides(&campaign).unwrap()[1].started(), 3);
}

#[test]
fn the_wall_loses_damage_less_repair() {
    let (mut campaign, _) = siege(&[("Man", 79)], &[("Man", 39)]);
    for wall in [200 - (80 - 20), 200 - 2 * 60, 200 - 3 * 60, 0] {
        campaign.play(&[Phase::Sieges]);
        assert_eq!(military::wall(&campaign, P[2]).total, wall);
    }
    assert_eq!(campaign[P[2]].fort.as_ref().unwrap().months_besieged, 4);
    assert!(campaign.was_told(BLUE, "breached"));
}

#[test]
fn fliers_count_double_and_the_mindless_and_unruly_mend_little() {
    let square = |kind: &str| DRILL[&UnitName::from(kind)].unit.strength.pow(2);
    let (campaign, _) = siege(&[("Sprite", 100)], &[("Skeleton", 1600)]);
    assert_eq!(
        military::siege_damage(&campaign, P[2]).total,
        1 + 2 * square("Sprite")
    );
    assert_eq!(
        military::siege_repair(&campaign, P[2]).total,
        square("Skeleton")
    );
    let (campaign, _) = siege(&[("Siege Crab", 100)], &[("Raider", 400)]);
    assert_eq!(
        military::siege_damage(&campaign, P[2]).total,
        1 + square("Siege Crab") + 100 * 10
    );
    assert_eq!(
        military::siege_repair(&campaign, P[2]).total,
        square("Raider")
    );
}

#[test]
fn a_storm_takes_the_fort_and_spares_nobody() {
    let (mut campaign, _) = siege(&[], &[("Man", 10)]);
    let colossus = campaign.army(RED, 2, "Colossus", &[]);
    campaign[colossus].script.then = Some(battle::CommanderOrder::Attack);
    breach(&mut campaign);
    campaign.order_to(colossus, MilitaryOrder::Storm);
    campaign.make_war();
    assert!(
        matches!(&campaign.last_record().account, FightDetails::Battle { level, .. } if level.fort)
    );
    assert_eq!(
        (campaign[P[2]].holder(), campaign[P[2]].temple),
        (RED, false)
    );
    assert_eq!((campaign.heads(BLUE, 2), campaign.heads(BLUE, 3)), (0, 0));
    campaign.play(&[Phase::Sieges]);
    assert_eq!(military::wall(&campaign, P[2]).total, 200);
}

#[test]
fn a_sally_and_a_relief_fight_together_and_lift_the_siege() {
    let (mut campaign, [red, blue]) = siege(&[], &[("Man", 10)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 30)]);
    let relief = campaign.army(BLUE, 3, "Colossus", &[]);
    breach(&mut campaign);
    campaign.order_to(red, MilitaryOrder::Storm);
    campaign.order_to(blue, MilitaryOrder::Sally);
    campaign.march_to(relief, &[2]);
    campaign.make_war();
    assert_eq!(
        (
            campaign.military.fought,
            campaign.last_record().attackers.started()
        ),
        (1, 12)
    );
    assert_eq!((campaign[P[2]].owner, campaign[P[2]].temple), (BLUE, true));
}

#[test]
fn a_siege_ends_when_the_besiegers_leave() {
    let (mut campaign, [red, _]) = siege(&[], &[]);
    breach(&mut campaign);
    campaign.march_to(red, &[1]);
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign[P[2]].owner, military::wall(&campaign, P[2]).total),
        (BLUE, 200)
    );
}

#[test]
fn a_month_in_the_wrong_element_kills() {
    let mut campaign = land(4);
    campaign[P[1]].ground.insert(Ground::Sea);
    for at in [P[0], P[1]] {
        campaign.raise_troops(RED, &"Man".into(), 2, at);
        campaign.raise_troops(RED, &"Merrow Lancer".into(), 3, at);
    }
    campaign.play(&[Phase::Sieges]);
    assert_eq!((campaign.heads(RED, 0), campaign.heads(RED, 1)), (2, 3));
}
