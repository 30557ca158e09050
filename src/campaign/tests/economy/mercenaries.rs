//! Bids and contracts.

use super::*;
use crate::campaign::command::{self, Command};
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::Post;
use crate::campaign::{fog, turn};

/// A baron of 45 gold and twelve knights of 35.
const BAND: &str = "Disinherited";

fn market() -> Campaign {
    let mut campaign = bare(2);
    campaign.economy.bands.insert(BAND.into(), None);
    campaign
}

fn bid(campaign: &mut Campaign, realm: RealmId, gold: i32) -> Result<(), String> {
    let at = campaign[realm].capital.unwrap();
    realm_command(
        campaign,
        realm,
        RealmCommand::Bid(BAND.into(), Some(Bid { gold, at })),
    )
}

fn knights(campaign: &Campaign) -> [usize; 2] {
    [HOME, NEXT_DOOR].map(|province| count(campaign, province, "Hedge Knight"))
}

#[test]
fn the_highest_bid_from_half_the_bands_price_wins_and_the_others_are_paid_back() {
    let mut campaign = market();
    assert_eq!(
        bid(&mut campaign, RED, 231).unwrap_err(),
        "They ask at least 232 gold."
    );
    assert!(bid(&mut campaign, RED, 1_001).is_err());
    for (realm, gold) in [(RED, 900), (RED, 240), (BLUE, 239)] {
        bid(&mut campaign, realm, gold).unwrap();
    }
    assert!(fog::seen_by(&campaign, BLUE)[RED].bids.is_empty());
    turn::resolve(&mut campaign);
    assert_eq!(
        (knights(&campaign), campaign[RED].gold, campaign[BLUE].gold),
        ([12, 0], 760, 1_000)
    );
}

#[test]
fn a_band_serves_three_months_for_no_wage_and_keeps_its_troops() {
    let mut campaign = market();
    bid(&mut campaign, RED, 300).unwrap();
    turn::resolve(&mut campaign);
    let poach = ArmyCommand::Transfer {
        from: Post::Squad(campaign[HOME].commanders()[0], 0),
        to: Post::Garrison(HOME),
        kind: "Hedge Knight".into(),
        count: 1,
    };
    assert!(command::apply(&mut campaign, RED, &Command::Army(poach)).is_err());
    for month in 1..=3 {
        assert_eq!(knights(&campaign), [12, 0]);
        let is_offered = economy::bands_for_hire(&campaign)
            .iter()
            .any(|offer| offer.name == BAND);
        assert_eq!(is_offered, month == 3);
        turn::resolve(&mut campaign);
    }
    assert_eq!((knights(&campaign), campaign[RED].gold), ([0, 0], 700));
}

#[test]
fn in_the_last_month_the_employers_bid_counts_double() {
    for (rival, served) in [(599, [12, 0]), (601, [0, 12])] {
        let mut campaign = market();
        bid(&mut campaign, RED, 300).unwrap();
        (0..3).for_each(|_| turn::resolve(&mut campaign));
        bid(&mut campaign, RED, 300).unwrap();
        bid(&mut campaign, BLUE, rival).unwrap();
        turn::resolve(&mut campaign);
        assert_eq!(knights(&campaign), served);
    }
}

#[test]
fn up_to_three_bands_are_on_offer() {
    let mut campaign = bare(2);
    let offers = (0..30).map(|_| {
        turn::run_phase(&mut campaign, Phase::Mercenaries);
        economy::bands_for_hire(&campaign).len()
    });
    assert_eq!(offers.max(), Some(3));
}
