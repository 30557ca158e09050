//! Voyages: who can make one, how far, and what is told of it.

use super::*;
use crate::campaign::refusal::{MarchRefusal, Refusal};
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::{ai, fog};

/// Red's provinces 0 and 1, then so many seas, then the rest of ten provinces. All seas are blue's.
fn strait(seas: u16) -> Campaign {
    let mut campaign = land(10);
    for number in 2..10 {
        campaign[ProvinceId(number)].owner = BLUE;
    }
    for number in 2..2 + seas {
        campaign[ProvinceId(number)].ground.insert(Ground::Sea);
    }
    campaign
}

fn way(campaign: &Campaign, id: CommanderId, to: usize) -> Result<Vec<ProvinceId>, Refusal> {
    military::route(campaign, campaign.actor(id).unwrap(), P[to], false)
}

#[test]
fn ships_cross_two_seas_and_must_land() {
    let voyage = |seas, to| {
        let mut campaign = strait(seas);
        let jarl = campaign.army(RED, 1, "Jarl", &[("Man", 5)]);
        way(&campaign, jarl, to)
    };
    assert_eq!(voyage(1, 3), Ok(vec![P[2], P[3]]));
    assert_eq!(voyage(2, 4), Ok(vec![P[2], P[3], P[4]]));
    assert_eq!(voyage(3, 5), Err(MarchRefusal::NoWay.into()));
    assert_eq!(
        voyage(1, 2),
        Err(MarchRefusal::NoLanding { seas: 2 }.into())
    );
}

#[test]
fn ships_take_only_so_many_and_none_too_large() {
    let voyage = |leader, troop, count| {
        let mut campaign = strait(1);
        let id = campaign.army(RED, 1, leader, &[(troop, count)]);
        way(&campaign, id, 3).err()
    };
    // An emir is of size 3, and has room for 120.
    assert_eq!(voyage("Emir", "Man", 58), None);
    let (load, room) = (3 + 59 * 2, 120);
    assert_eq!(
        voyage("Emir", "Man", 59),
        Some(MarchRefusal::ShipsFull { load, room }.into())
    );
    assert_eq!(voyage("Jarl", "Frost Giant", 1), None);
    assert_eq!(
        voyage("Emir", "Frost Giant", 1),
        Some(MarchRefusal::TooLargeToSail { hold: 3 }.into())
    );
    assert_eq!(voyage("Chief", "Man", 1), Some(MarchRefusal::NoWay.into()));
}

#[test]
fn a_voyage_takes_a_month_of_its_own_and_fights_only_for_the_shore() {
    let mut campaign = strait(2);
    let jarl = campaign.army(RED, 0, "Jarl", &[("Man", 5)]);
    campaign.army(BLUE, 2, "Tide Lord", &[("Tide Guard", 40)]);
    campaign.march_to(jarl, &[1, 2, 3, 4]);
    for stop in [1, 4] {
        campaign.make_war();
        assert_eq!(campaign.where_is(jarl), Some(stop));
    }
    assert_eq!([2, 3, 4].map(|at| campaign[P[at]].owner), [BLUE, BLUE, RED]);
    assert_eq!(campaign[jarl].order, Order::Defend);
}

#[test]
fn a_captain_ferries_commanders_who_lead_no_troops() {
    let mut campaign = strait(1);
    campaign[P[3]].owner = RED;
    let jarl = campaign.army(RED, 1, "Jarl", &[]);
    let mage = campaign.army(RED, 1, "Storm Caller", &[]);
    let chief = campaign.army(RED, 1, "Chief", &[("Man", 1)]);
    let voyage = MilitaryOrder::Move(vec![P[2], P[3]]);
    assert!(!campaign.may(chief, voyage.clone()));
    campaign.order_to(jarl, voyage.clone());
    campaign.order_to(mage, voyage.clone());
    campaign.make_war();
    assert_eq!([jarl, mage].map(|id| campaign.where_is(id)), [Some(3); 2]);
    let latecomer = campaign.army(RED, 1, "Storm Caller", &[]);
    assert!(!campaign.may(latecomer, voyage));
}

#[test]
fn a_voyage_is_explained_and_its_shore_is_in_sight() {
    let mut campaign = strait(2);
    assert_eq!(fog::seen_by(&campaign, RED).sight(P[4]), Sight::Unknown);
    let chief = campaign.army(RED, 1, "Chief", &[]);
    campaign[chief].items.push("Folding Ship".into());
    let view = fog::seen_by(&campaign, RED);
    assert_eq!(view.sight(P[4]), Sight::Bordering);
    let voyage = MilitaryOrder::Move(vec![P[2], P[3], P[4]]);
    assert_eq!(
        (voyage.forecast(&view, view.actor(chief).unwrap()).outlook).to_string(),
        "Sails across Plain 2 and Plain 3. Arrives this month. It will fight for Plain 4."
    );
}

#[test]
fn a_ship_that_was_handed_out_this_month_shows_no_shore() {
    let mut campaign = strait(2);
    let chief = campaign.army(RED, 1, "Chief", &[]);
    let equip = ArmyCommand::Equip(chief, "Folding Ship".into());
    let before = fog::snapshot_before(&campaign, RED, &equip);
    campaign.military.snapshots.extend(before);
    campaign[chief].items.push("Folding Ship".into());
    assert_eq!(fog::seen_by(&campaign, RED).sight(P[4]), Sight::Unknown);
}

#[test]
fn the_computer_invades_over_the_sea() {
    let mut campaign = strait(1);
    let jarl = campaign.army(RED, 1, "Jarl", &[("Huscarl", 60)]);
    campaign[RED].cult.prophet = Some(jarl);
    ai::play_realm(&mut campaign, RED);
    assert_eq!(
        campaign[jarl].order,
        Order::Military(MilitaryOrder::Move(vec![P[2], P[3]]))
    );
}
