//! Dying, and who comes back.

use super::*;
use crate::battle::Affliction;
use crate::battle::magic::Path;
use crate::campaign::fog;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::tests::believers::*;

/// Ends months until the commander stands on the map again, and says which month that was.
fn month_of_return(campaign: &mut Campaign, id: CommanderId) -> Option<u32> {
    (campaign.turn..campaign.turn + 10).find(|&turn| {
        campaign.turn = turn;
        turn::run_phase(campaign, Phase::Immortals);
        campaign.actor(id).is_some()
    })
}

fn slain(kind: &str, candles: RealmId, death: Death) -> (Campaign, CommanderId) {
    let mut campaign = plains(4, 1);
    light(&mut campaign, 2, candles, 1);
    let id = campaign.army(RED, 2, kind, &[]);
    campaign[id].items.push("Gill Charm".into());
    lifecycle::kill(&mut campaign, id, death);
    (campaign, id)
}

#[test]
fn an_immortal_returns_home_in_three_months_if_it_died_in_its_dominion() {
    for (kind, candles, death, month) in [
        ("Lich", RED, Death::Slain, Some(4)),
        ("Lich", BLUE, Death::Slain, None),
        ("Lich", RED, Death::Annihilated, None),
        ("Deathless Emperor", BLUE, Death::Slain, Some(4)),
        ("Antlered Lord", RED, Death::Slain, Some(7)),
    ] {
        let (mut campaign, id) = slain(kind, candles, death);
        assert_eq!(month_of_return(&mut campaign, id), month, "{kind}");
        let returned = campaign
            .commander(id)
            .map(|one| (one.province(), one.items.len()));
        assert_eq!(returned, month.map(|_| (Some(HOME), 0)));
    }
}

#[test]
fn an_immortal_whose_home_has_fallen_is_gone() {
    let (mut campaign, id) = slain("Lich", RED, Death::Slain);
    campaign[HOME].owner = BLUE;
    assert_eq!(month_of_return(&mut campaign, id), None);
    assert!(campaign.commander(id).is_none());
}

#[test]
fn the_grave_heals_three_afflictions_in_four_and_loosens_horror_marks() {
    let (mut campaign, id) = slain("Lich", RED, Death::Slain);
    campaign[id].body.afflictions = vec![Affliction::LostHead, Affliction::Limp];
    campaign[id].body.horror_marks = 22;
    Futures::after(&campaign, |campaign| _ = month_of_return(campaign, id))
        .chance(75.0, |after| after[id].body.afflictions.is_empty())
        .chance(100.0, |after| after[id].body.horror_marks == 22 - 2 - 2 - 1);
}

#[test]
fn a_mummy_keeps_its_name_and_magic() {
    let (mut campaign, id) = slain("Embalmer King", BLUE, Death::Slain);
    let name = campaign[id].name.clone();
    assert_eq!(month_of_return(&mut campaign, id), Some(2));
    let mummy = &campaign[id];
    assert_eq!((&*mummy.body.kind, &mummy.name), ("Linen King", &name));
    assert_eq!(mummy.paths.to_string(), "F1 D2 H2");
}

#[test]
fn a_saint_may_be_born_again_as_a_young_sacred_commander() {
    let mut campaign = plains(4, 1);
    let saint = campaign.army(RED, 1, "Barefoot Saint", &[]);
    let born = |after: &Campaign, kind: &str| {
        after
            .bodies_in(HOME)
            .any(|(_, one)| &*one.kind == kind && one.age < 30)
    };
    Futures::after(&campaign, |campaign| {
        lifecycle::kill(campaign, saint, Death::Slain);
        campaign.turn += 1;
        turn::run_phase(campaign, Phase::Immortals);
    })
    .chance(75.0, |after| after[HOME].commanders().len() == 1)
    .chance(75.0 / 2.0, |after| born(after, "Bishop"));
}

#[test]
fn the_twice_born_rises_once_where_it_was_promised() {
    let mut campaign = plains(4, 1);
    let id = campaign.army(RED, 3, "Necromancer", &[]);
    lifecycle::promise_rebirth(
        &mut campaign,
        id,
        SecondBirth {
            at: ProvinceId(1),
            kind: "Barrow Wight".into(),
        },
    );
    lifecycle::kill(&mut campaign, id, Death::Slain);
    assert_eq!(month_of_return(&mut campaign, id), Some(1));
    assert_eq!(
        (campaign[id].province(), &*campaign[id].body.kind),
        (Some(ProvinceId(1)), "Barrow Wight")
    );
    lifecycle::kill(&mut campaign, id, Death::Slain);
    assert!(campaign.commander(id).is_none());
}

#[test]
fn the_hall_of_fame_keeps_its_dead_until_ten_outshine_them() {
    let mut campaign = plains(2, 1);
    let veteran = |campaign: &mut Campaign, experience, kills| {
        let id = campaign.army(RED, 0, "Captain", &[]);
        (campaign[id].body.experience, campaign[id].kills) = (experience, kills);
        id
    };
    let (lesser, greater) = (
        veteran(&mut campaign, 30, 0),
        veteran(&mut campaign, 20, 20),
    );
    lifecycle::kill(&mut campaign, lesser, Death::Slain);
    lifecycle::kill(&mut campaign, greater, Death::Wasted);
    assert_eq!(lifecycle::dead_heroes(&campaign, RED), [greater, lesser]);
    (0..9).for_each(|_| _ = veteran(&mut campaign, 35, 0));
    turn::run_phase(&mut campaign, Phase::Immortals);
    assert_eq!(
        (
            lifecycle::dead_heroes(&campaign, RED),
            lifecycle::hall_of_fame(&campaign)[0]
        ),
        (vec![greater], greater)
    );
    assert!(campaign.commander(lesser).is_none());
}

#[test]
fn a_risen_prophet_keeps_its_level_but_yields_to_its_successor() {
    let mut campaign = plains(2, 1);
    let [first, second] = [(); 2].map(|()| campaign.army(RED, 0, "Captain", &[]));
    campaign[first].kills = 50;
    devote(&mut campaign, first, ReligiousOrder::BecomeProphet);
    turn::run_phase(&mut campaign, Phase::Prophets);
    lifecycle::kill(&mut campaign, first, Death::Slain);
    devote(&mut campaign, second, ReligiousOrder::BecomeProphet);
    turn::run_phase(&mut campaign, Phase::Prophets);
    lifecycle::resurrect(&mut campaign, first, &"Linen King".into(), HOME);
    assert_eq!(
        (campaign[first].rank, campaign[first].paths[Path::Holy]),
        (Rank::Common, 3)
    );
    assert_eq!(
        (
            campaign.prophet(RED),
            lifecycle::dead_heroes(&campaign, RED)
        ),
        (Some(second), vec![])
    );
}

#[test]
fn an_enemy_knows_nothing_of_who_will_return() {
    let (campaign, id) = slain("Lich", RED, Death::Slain);
    assert!(
        fog::seen_by(&campaign, RED)
            .religion
            .returning
            .contains_key(&id)
    );
    assert!(fog::seen_by(&campaign, BLUE).religion.returning.is_empty());
}

#[test]
fn a_key_helps_only_out_of_its_own_plane() {
    let chance = |plane| {
        let mut campaign = plains(4, 1);
        let id = campaign.army(RED, 0, "Captain", &[]);
        campaign[id].items.push("Cinder Key".into());
        lifecycle::banish(&mut campaign, id, plane);
        lifecycle::escape_chance(&campaign, id).total
    };
    assert_eq!(
        [Plane::Inferno, Plane::FrozenHell, Plane::Void].map(chance),
        [5 + 50, 5, 5]
    );
}
