use super::*;

const STATUTES: &str = "Throne of Statutes";

/// Red's god stands at a throne of level 2, and each realm has a candle.
fn at_a_throne() -> Campaign {
    let mut campaign = believers(4, awake);
    light(&mut campaign, 0, RED, 1);
    light(&mut campaign, 3, BLUE, 1);
    campaign.place_throne(STATUTES, HOME);
    campaign
}

fn claim(campaign: &mut Campaign) {
    let id = god(campaign);
    devote(campaign, id, Devotion::ClaimThrone);
    Phase::ThroneClaims.run(campaign);
}

#[test]
fn a_throne_is_claimed_by_a_god_or_a_priest_of_level_three() {
    let mut campaign = at_a_throne();
    let [bishop, saint] = ["Bishop", "Barefoot Saint"].map(|kind| campaign.army(RED, 0, kind, &[]));
    assert!(refusal(&mut campaign, bishop, Devotion::ClaimThrone).contains("level 3"));
    devote(&mut campaign, saint, Devotion::ClaimThrone);
    Phase::ThroneClaims.run(&mut campaign);
    assert_eq!(campaign.throne_points(RED).total, 2);
    assert!(was_told(
        &campaign,
        BLUE,
        "has claimed the Throne of Statutes"
    ));
    assert!(refusal(&mut campaign, saint, Devotion::ClaimThrone).contains("already"));
}

#[test]
fn a_claimed_throne_gives_its_boons() {
    let mut campaign = at_a_throne();
    campaign.place_throne("Throne of the Zenith", HOME);
    campaign[HOME].fort = Some(Fort {
        owner: RED,
        ..Fort::default()
    });
    let boons = |campaign: &Campaign| {
        [
            campaign.dominion_strength(RED).total,
            campaign.ideal_scales(RED).magic,
            campaign.income(HOME).total,
            campaign.gem_income(RED, Path::Astral).total,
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
    Phase::Victory.run(&mut campaign);
    campaign[HOME].owner = RED;
    assert_eq!(
        campaign.throne_points(RED).total + campaign.throne_points(BLUE).total,
        0
    );
}

#[test]
fn a_throne_in_the_wild_has_guards() {
    let mut campaign = believers(4, |_| {});
    campaign[ProvinceId(1)].owner = RealmId::INDEPENDENTS;
    campaign.place_throne(STATUTES, ProvinceId(1));
    assert_eq!(campaign.bodies_in(ProvinceId(1)).count(), 2 + 20 + 10 + 15);
}

#[test]
fn enough_thrones_win() {
    for (needed, winner) in [(0, None), (2, Some(RED)), (3, None)] {
        let mut campaign = at_a_throne();
        campaign.faith.thrones_to_win = needed;
        claim(&mut campaign);
        Phase::Victory.run(&mut campaign);
        assert_eq!(campaign.faith.winner, winner);
    }
}

#[test]
fn a_realm_with_no_candle_falls_and_the_last_one_wins() {
    let mut campaign = at_a_throne();
    let captain = campaign.army(BLUE, 2, "Captain", &[("Levy", 5)]);
    campaign[ProvinceId(3)].dominion = None;
    Phase::Victory.run(&mut campaign);
    assert_eq!(
        (campaign[BLUE].fell, campaign.faith.winner),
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
    Phase::Victory.run(&mut campaign);
    assert_eq!(campaign[BLUE].fell, None);
    campaign[ProvinceId(3)].fort = None;
    Phase::Victory.run(&mut campaign);
    assert_eq!(
        (campaign[BLUE].fell, campaign[ProvinceId(3)].dominion),
        (Some(1), None)
    );
}

#[test]
fn the_last_realms_never_fall_together_and_one_team_alone_has_not_won() {
    for mut campaign in [believers(4, awake), team(Awakening::Awake)] {
        Phase::Victory.run(&mut campaign);
        assert_eq!(
            (
                campaign[RED].fell,
                campaign[BLUE].fell,
                campaign.faith.winner
            ),
            (None, None, None)
        );
    }
}
