//! Thrones, and how a game is won.

use super::*;
use crate::battle::magic::Path;
use crate::campaign::rules::{economy, religion};
use crate::campaign::tests::believers::*;

const STATUTES: &str = "Throne of Statutes";

/// Red's god stands at a throne of level 2, and each realm has a candle.
fn at_a_throne() -> Campaign {
    let mut campaign = believers(4, awake);
    light(&mut campaign, 0, RED, 1);
    light(&mut campaign, 3, BLUE, 1);
    religion::place_throne(&mut campaign, STATUTES, HOME);
    campaign
}

fn claim(campaign: &mut Campaign) {
    let id = god(campaign);
    devote(campaign, id, ReligiousOrder::ClaimThrone);
    turn::run_phase(campaign, Phase::ThroneClaims);
}

#[test]
fn a_throne_is_claimed_by_a_god_or_a_priest_of_level_three() {
    let mut campaign = at_a_throne();
    let [bishop, saint] = ["Bishop", "Barefoot Saint"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(refusal(&mut campaign, bishop, ReligiousOrder::ClaimThrone).contains("level 3"));
    devote(&mut campaign, saint, ReligiousOrder::ClaimThrone);
    turn::run_phase(&mut campaign, Phase::ThroneClaims);
    assert_eq!(religion::throne_points(&campaign, RED).total, 2);
    assert!(was_told(
        &campaign,
        BLUE,
        "has claimed the Throne of Statutes"
    ));
    assert!(refusal(&mut campaign, saint, ReligiousOrder::ClaimThrone).contains("already"));
}

#[test]
fn a_claimed_throne_gives_its_boons() {
    let mut campaign = at_a_throne();
    religion::place_throne(&mut campaign, "Throne of the Zenith", HOME);
    campaign[HOME].fort = Some(Fort {
        owner: RED,
        ..Fort::default()
    });
    let boons = |campaign: &Campaign| {
        [
            religion::dominion_strength(campaign, RED).total,
            religion::ideal_scales(campaign, RED).magic,
            income_of(campaign, HOME),
            economy::gem_income(campaign, RED, Path::Astral).total,
        ]
    };
    let [strength, magic, gold, gems] = boons(&campaign);
    claim(&mut campaign);
    assert_eq!(
        boons(&campaign),
        [strength + 1, magic + 1, gold + 100, gems + 3]
    );
}

#[test]
fn a_throne_that_changes_hands_must_be_claimed_anew() {
    let mut campaign = at_a_throne();
    claim(&mut campaign);
    campaign[HOME].owner = BLUE;
    turn::run_phase(&mut campaign, Phase::Victory);
    campaign[HOME].owner = RED;
    assert_eq!(
        religion::throne_points(&campaign, RED).total
            + religion::throne_points(&campaign, BLUE).total,
        0
    );
}

#[test]
fn a_throne_in_the_wild_has_guards() {
    let mut campaign = believers(4, |_| {});
    campaign[ProvinceId(1)].owner = RealmId::INDEPENDENTS;
    religion::place_throne(&mut campaign, STATUTES, ProvinceId(1));
    assert_eq!(campaign.bodies_in(ProvinceId(1)).count(), 2 + 20 + 10 + 15);
}

#[test]
fn enough_thrones_win() {
    for (needed, winner) in [(0, None), (2, Some(RED)), (3, None)] {
        let mut campaign = at_a_throne();
        campaign.religion.thrones_to_win = needed;
        claim(&mut campaign);
        turn::run_phase(&mut campaign, Phase::Victory);
        assert_eq!(campaign.religion.winner, winner);
    }
}

#[test]
fn a_realm_with_no_candle_falls_and_the_last_one_wins() {
    let mut campaign = at_a_throne();
    let captain = campaign.army(BLUE, 2, "Captain", &[("Levy", 5)]);
    campaign[ProvinceId(3)].dominion = None;
    turn::run_phase(&mut campaign, Phase::Victory);
    assert_eq!(
        (campaign[BLUE].fell, campaign.religion.winner),
        (Some(1), Some(RED))
    );
    assert!(campaign.commander(captain).is_none());
    assert_eq!(campaign[ProvinceId(2)].owner, RealmId::INDEPENDENTS);
}

#[test]
fn a_realm_with_no_land_falls_unless_a_fort_holds_out() {
    let mut campaign = at_a_throne();
    campaign
        .provinces
        .iter_mut()
        .for_each(|one| one.owner = RED);
    campaign[ProvinceId(3)].fort = Some(Fort {
        owner: BLUE,
        ..Fort::default()
    });
    turn::run_phase(&mut campaign, Phase::Victory);
    assert_eq!(campaign[BLUE].fell, None);
    campaign[ProvinceId(3)].fort = None;
    turn::run_phase(&mut campaign, Phase::Victory);
    assert_eq!(
        (campaign[BLUE].fell, campaign[ProvinceId(3)].dominion),
        (Some(1), None)
    );
}

#[test]
fn the_last_realms_never_fall_together_and_one_team_alone_has_not_won() {
    for mut campaign in [believers(4, awake), team(Awakening::Awake)] {
        turn::run_phase(&mut campaign, Phase::Victory);
        assert_eq!(
            (
                campaign[RED].fell,
                campaign[BLUE].fell,
                campaign.religion.winner
            ),
            (None, None, None)
        );
    }
}
