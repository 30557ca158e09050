//! Insanity, horrors and other planes.

use super::*;
use crate::battle::Affliction;
use crate::campaign::command::{self, Command};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::tests::believers::*;
use crate::campaign::turn;

fn lone(kind: &str) -> (Campaign, CommanderId) {
    let mut campaign = plains(4, 1);
    campaign[BLUE].nation = "Hrimgard".into();
    let id = campaign.army(RED, 0, kind, &[]);
    (campaign, id)
}

fn raving(raving: InsaneOrder) -> Order {
    Order::Religious(ReligiousOrder::Rave(raving))
}

fn host(campaign: &Campaign) -> Option<&Host> {
    match &campaign.next_fight()?.attackers {
        Attackers::Host(host) => Some(host),
        _ => None,
    }
}

#[test]
fn the_insane_do_a_task_of_their_own_or_idle_or_rave() {
    let (mut campaign, id) = lone("Bishop");
    campaign[id].insanity = 40;
    Futures::of(&campaign, Phase::Insanity)
        .chance(40.0, |after| after[id].is_raving)
        .chance(10.0, |after| {
            after[id].order == raving(InsaneOrder::StareAtNothing)
        })
        .chance(10.0, |after| {
            after[id].order == raving(InsaneOrder::PreachTheVoid)
        });

    let (mut campaign, id) = lone("Deep Seer");
    assert_eq!(lifecycle::add_insanity(&mut campaign, id, 41), 20);
    Futures::of(&campaign, Phase::Insanity).chance(10.0, |after| after[id].is_raving);
}

#[test]
fn a_shattered_soul_idles_pillages_or_mourns() {
    let (campaign, id) = lone("Broken Titan");
    Futures::of(&campaign, Phase::Insanity)
        .chance(25.0, |after| after[id].is_raving)
        .chance(25.0 / 3.0, |after| {
            after[id].order == raving(InsaneOrder::MournTheLiving)
        })
        .chance(25.0 / 3.0, |after| {
            after[id].order == Order::Military(MilitaryOrder::Pillage)
        });
}

#[test]
fn a_fit_locks_the_order_for_one_month_and_nobody_can_order_one() {
    let (mut campaign, id) = lone("Captain");
    assert!(
        refusal(
            &mut campaign,
            id,
            ReligiousOrder::Rave(InsaneOrder::PreachTheVoid)
        )
        .contains("Only the mad")
    );
    campaign[id].insanity = 100;
    turn::run_phase(&mut campaign, Phase::Insanity);
    assert!(command::apply(&mut campaign, RED, &Command::Order(id, Order::Defend)).is_err());
    campaign[id].insanity = 0;
    turn::run_phase(&mut campaign, Phase::Insanity);
    assert_eq!(
        (campaign[id].is_raving, &campaign[id].order),
        (false, &Order::Defend)
    );
}

#[test]
fn mad_sermons_light_their_cults_candles_and_put_out_others() {
    use InsaneOrder::*;
    // A necromancer's force is Death 2 + 3, and a bishop's is twice Holy 2, + 2. Blue's candles are negative.
    for (kind, sermon, blue, before, after, chance) in [
        ("Necromancer", MournTheLiving, "Ossuary", 0, -1, 75.0),
        ("Necromancer", MournTheLiving, "Ossuary", -4, -5, 75.0),
        ("Necromancer", MournTheLiving, "Ossuary", -5, -5, 100.0),
        ("Necromancer", MournTheLiving, "Ossuary", 2, 1, 15.0),
        ("Necromancer", MournTheLiving, "Nerith", 0, 0, 100.0),
        ("Necromancer", MournTheLiving, "Nerith", -1, 0, 20.0),
        ("Bishop", PreachTheVoid, "Nerith", -5, -6, 90.0),
        ("Bishop", PreachTheVoid, "Ossuary", 1, 0, 25.0),
    ] {
        let (mut campaign, id) = lone(kind);
        campaign[BLUE].nation = blue.into();
        if before != 0 {
            light(
                &mut campaign,
                0,
                if before > 0 { RED } else { BLUE },
                i32::abs(before),
            );
        }
        (campaign[id].is_raving, campaign[id].order) = (true, raving(sermon));
        Futures::of(&campaign, Phase::Heresy).chance(chance, |future| candles(future, 0) == after);
    }
}

#[test]
fn marks_draw_horrors_and_twice_as_often_to_the_cursed() {
    let (mut campaign, id) = lone("Captain");
    Futures::of(&campaign, Phase::Horrors).chance(0.0, |after| host(after).is_some());
    campaign[id].body.horror_marks = 30;
    (campaign[HOME].scales.magic, campaign[HOME].scales.luck) = (3, -3);
    Futures::of(&campaign, Phase::Horrors).chance(15.7, |after| host(after).is_some());

    // 615 in 1000 come as a greater one, and of those 61 in 1000 as the greatest.
    campaign[id].body.afflict(Affliction::Cursed);
    let is =
        |after: &Campaign, kind: &str| host(after).is_some_and(|host| &*host.leaders[0] == kind);
    Futures::of(&campaign, Phase::Horrors)
        .chance(30.7 * 0.385, |after| is(after, "Lurking Horror"))
        .chance(30.7 * 0.615 * 0.061, |after| is(after, "The Unblinking"));
}

#[test]
fn horrors_ignore_the_mindless_and_tainted_items_mark_their_bearers() {
    let (mut campaign, id) = lone("Soulless");
    campaign[id].body.horror_marks = 500;
    campaign[id].items.push("Whispering Mask".into());
    Futures::of(&campaign, Phase::Horrors)
        .chance(0.0, |after| host(after).is_some())
        .chance(10.0, |after| after[id].body.horror_marks == 501);
}

#[test]
fn the_banished_come_back_one_month_in_twenty_or_sooner_with_a_thread() {
    let (mut campaign, id) = lone("Captain");
    lifecycle::banish(&mut campaign, id, Plane::Inferno);
    assert!(command::apply(&mut campaign, RED, &Command::Order(id, Order::Defend)).is_err());
    let is_in = |after: &Campaign, at| after[id].province() == Some(ProvinceId(at));
    Futures::of(&campaign, Phase::Planes).chance(5.0, |after| is_in(after, 0) || is_in(after, 1));
    campaign[id].items.push("Thread of Return".into());
    Futures::of(&campaign, Phase::Planes).chance(15.0, |after| is_in(after, 1));
}

#[test]
fn the_banished_come_back_only_where_they_can_breathe() {
    for (kind, home) in [("Captain", 0), ("Merrow Lancer", 1)] {
        let (mut campaign, id) = lone(kind);
        campaign[ProvinceId(1)].ground.insert(Ground::Sea);
        lifecycle::banish(&mut campaign, id, Plane::Inferno);
        Futures::of(&campaign, Phase::Planes)
            .chance(5.0, |after| after[id].province() == Some(ProvinceId(home)));
    }
}

#[test]
fn hell_attacks_every_month_and_the_void_maddens() {
    let attackers = |after: &Campaign| host(after).map_or(0, |host| 1 + host.troops[0].1 as i32);
    let (mut campaign, id) = lone("Captain");
    lifecycle::banish(&mut campaign, id, Plane::FrozenHell);
    Futures::of(&campaign, Phase::Planes).mean(0.95 * 5.0, attackers);
    lifecycle::banish(&mut campaign, id, Plane::Void);
    Futures::of(&campaign, Phase::Planes)
        .chance(0.95 * 15.0, |after| attackers(after) == 5)
        .mean(0.95 * 4.0, |after| after[id].insanity);
}

#[test]
fn the_way_home_leads_into_the_void_seven_times_in_a_hundred() {
    let mut campaign = plains(4, 1);
    let id = campaign.army(RED, 3, "Captain", &[("Levy", 2)]);
    Futures::after(&campaign, |campaign| _ = lifecycle::send_home(campaign, id))
        .chance(7.0, |after| {
            after[id].whereabouts() == Whereabouts::Banished(Plane::Void)
        })
        .chance(93.0, |after| after[id].province() == Some(HOME))
        .chance(100.0, |after| {
            after[ProvinceId(3)].garrisons[&RED].len() == 2
        });
    campaign[HOME].owner = BLUE;
    assert!(!lifecycle::send_home(&mut campaign, id));
}

#[test]
fn a_mortal_does_not_outlast_a_horror_or_the_inferno() {
    for plane in [None, Some(Plane::Inferno), Some(Plane::FrozenHell)] {
        let (mut campaign, id) = lone("Levy");
        match plane {
            Some(plane) => lifecycle::banish(&mut campaign, id, plane),
            None => campaign[id].body.horror_marks = 200,
        }
        turn::resolve(&mut campaign);
        assert_eq!(campaign.military.fought, 1, "{plane:?}");
        // The attackers are gone too, and took no land.
        assert_eq!(
            (campaign.commanders().count(), campaign[HOME].owner),
            (0, RED)
        );
    }
}

#[test]
fn a_god_who_dies_on_another_plane_can_be_called_back() {
    let mut campaign = believers(2, |god| {
        (god.form, god.awakening) = ("Deathless Emperor".into(), Awakening::Awake)
    });
    let (id, bishop) = (god(&campaign), campaign.army(RED, 0, "Bishop", &[]));
    lifecycle::banish(&mut campaign, id, Plane::Void);
    assert!(refusal(&mut campaign, bishop, ReligiousOrder::RecallGod).contains("No god"));
    lifecycle::kill(&mut campaign, id, Death::Slain);
    assert!(campaign.religion.returning.is_empty());
    devote(&mut campaign, bishop, ReligiousOrder::RecallGod);
}
