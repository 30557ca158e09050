//! What a dome stops.

use super::*;
use crate::battle::Affliction::Feebleminded;
use crate::campaign::fog;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{economy, military};
use crate::campaign::turn::{self, Progress};

const PROBE: &str = "Sowing Quarrels";

/// Blue has raised these over its border province, and a red mage has been told to cast at it.
fn domed(rituals: &[&str]) -> (Campaign, CommanderId) {
    ordered(PROBE, |land, mage| {
        land[mage].body.kind = "Chained Smith".into();
        for ritual in rituals {
            let warden = land.adept(BLUE, ABROAD, ritual);
            land.cast_now(warden, Casting::of(ritual));
        }
        land[BLUE].reports.clear();
    })
}

fn is_stopped(run: &Campaign) -> bool {
    run[ABROAD].unrest == 0
}

#[test]
fn each_dome_stops_its_share_and_the_gems_are_lost() {
    let shares = [
        ("Embers", 0.0),
        ("Rime", 30.0),
        ("Whispers", 75.0),
        ("Stars", 50.0),
        ("Glass", 80.0),
        ("Boughs", 30.0),
    ];
    let vaults = shares.map(|(kind, percent)| (format!("Vault of {kind}"), percent));
    // Its own two steps of luck.
    for (ritual, percent) in vaults
        .into_iter()
        .chain([("The Bow of Promise".into(), 20.0)])
    {
        let runs = many(&domed(&[&ritual]).0, Phase::Rituals, 400);
        assert_often(&runs, percent, is_stopped);
        assert_eq!(
            span(&runs, |run| run[RED].gems_of(Path::Fire)),
            (GEMS - 6, GEMS - 6)
        );
    }
}

#[test]
fn domes_are_tried_in_their_order_until_one_stops_it() {
    let order = [
        "The Bow of Promise",
        "Vault of Embers",
        "Vault of Rime",
        "Vault of Whispers",
        "Vault of Stars",
        "Vault of Glass",
        "Vault of Boughs",
    ];
    let mut raised = order;
    raised.reverse();
    let runs = many(&domed(&raised).0, Phase::Rituals, 400);
    for run in &runs {
        let tried = run[BLUE]
            .reports
            .iter()
            .filter_map(|one| one.text.split_once(" over "));
        let (names, verdicts): (Vec<_>, Vec<_>) = tried.unzip();
        assert_eq!(names, order[..names.len()]);
        assert!(
            verdicts
                .iter()
                .rev()
                .skip(1)
                .all(|verdict| verdict.contains("let pass"))
        );
    }
    assert!(
        runs.iter()
            .any(|run| run.has_heard(BLUE, "Vault of Boughs"))
    );
}

#[test]
fn domes_strike_back_at_the_caster() {
    let (campaign, _) = domed(&["Vault of Embers"]);
    let runs = many(&campaign, Phase::Rituals, 1_500);
    assert_eq!(span(&runs, |run| run.amount_of(RED, "Damage: ")), (2, 40));
    assert_often(&runs, 25.0, |run| !run[HOME].laboratory);

    let runs = many(&domed(&["Vault of Rime"]).0, Phase::Rituals, 300);
    assert_eq!(span(&runs, |run| run.amount_of(RED, "Damage: ")), (1, 15));

    // 11 ties or beats resistance 18 in 10.80%.
    let (campaign, mage) = domed(&["Vault of Whispers"]);
    let runs = many(&campaign, Phase::Rituals, 800);
    assert_often(&runs, 10.8, |run| {
        run[mage].body.afflictions.contains(&Feebleminded)
    });
}

#[test]
fn whispers_raise_the_magic_scale_and_mark_the_mages_beneath() {
    let (campaign, mage) = enchanted("Vault of Whispers", |_, _| {});
    assert_eq!(
        (campaign.scales(HOME).magic, campaign.scales(ABROAD).magic),
        (2, 0)
    );
    let runs = many(&campaign, Phase::Globals, 1_500);
    assert_often(&runs, 5.0, |run| run[mage].body.horror_marks == 1);
}

#[test]
fn glass_breaks_when_pierced_and_boughs_may_burn_when_they_stop_fire() {
    let has_fallen = |run: &Campaign| run.domes(ABROAD).next().is_none();
    let runs = many(&domed(&["Vault of Glass"]).0, Phase::Rituals, 100);
    assert!(runs.iter().all(|run| has_fallen(run) != is_stopped(run)));
    let runs = many(&domed(&["Vault of Boughs"]).0, Phase::Rituals, 800);
    assert_often(&runs, 15.0, has_fallen);
    assert!(runs.iter().all(|run| is_stopped(run) || !has_fallen(run)));
}

#[test]
fn a_timed_dome_lasts_a_month_and_one_for_each_extra_gem() {
    let (mut campaign, mage) = able("Vault of Stars");
    campaign.give(
        mage,
        Order::Ritual(Casting {
            extra_gems: 2,
            ..Casting::of("Vault of Stars")
        }),
    );
    let standing = [(); 4].map(|()| {
        turn::resolve(&mut campaign);
        campaign.domes(HOME).count()
    });
    assert_eq!(standing, [1, 1, 1, 0]);
}

#[test]
fn domes_end_with_their_caster_and_all_but_whispers_with_their_province() {
    let (mut campaign, _) = domed(&["Vault of Boughs", "Vault of Whispers"]);
    assert_eq!(fog::seen_by(&campaign, RED).domes(ABROAD).count(), 0);
    military::change_hands(&mut campaign, ABROAD, RED);
    turn::run_phase(&mut campaign, Phase::Enchantments);
    let left: Vec<_> = campaign
        .domes(ABROAD)
        .map(|(dome, _)| dome.clone())
        .collect();
    assert!(matches!(&left[..], [only] if only.ritual == "Vault of Whispers"));
    lifecycle::kill(
        &mut campaign,
        left[0].source.as_ref().unwrap().caster,
        Death::Slain,
    );
    turn::run_phase(&mut campaign, Phase::Enchantments);
    assert_eq!(campaign.domes(ABROAD).count(), 0);
}

#[test]
fn a_dome_stops_friends_from_outside_but_the_rainbow_does_not() {
    let (mut campaign, _) = enchanted("The Bow of Promise", |_, _| {});
    let warden = campaign.adept(RED, HOME, "Vault of Stars");
    campaign.cast_now(warden, Casting::of("Vault of Stars"));
    let casting = aimed("A Kind Year", HOME);
    let chances = [ProvinceId(0), HOME].map(|at| {
        let mage = campaign.adept(RED, at, "A Kind Year");
        let forecast = casting.forecast(&campaign, campaign.actor(mage).unwrap());
        forecast.chance.map(|chance| chance.total)
    });
    assert_eq!(chances, [Some(50), None]);
}

#[test]
fn a_hedge_of_flame_meets_those_who_storm_the_fort() {
    let (mut campaign, _) = enchanted("Hedge of Flame", |land, _| {
        economy::raise_fort(land, HOME, RED, 0)
    });
    let stormer = campaign.army(BLUE, HOME.0, "Emir", &[("Dune Guard", 5)]);
    campaign[HOME].owner = BLUE;
    campaign[HOME].fort.as_mut().unwrap().breach =
        economy::fortification(&campaign, HOME).unwrap().wall;
    campaign.give(stormer, Order::Military(MilitaryOrder::Storm));
    assert_eq!(turn::advance(&mut campaign), Progress::Fight);
    assert_eq!(
        military::fight_level(&campaign)
            .unwrap()
            .defender
            .enchantments,
        ["Ring of Fire"]
    );
}
