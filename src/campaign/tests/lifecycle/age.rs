//! How long units live, and what old age does to them.

use std::collections::BTreeSet;

use super::*;
use crate::campaign::content::natural_age;
use crate::campaign::rules::units;
use crate::campaign::tests::believers::*;

fn age_of(kind: &str) -> (i32, i32) {
    let age = RULES[&kind.into()].age;
    (age.years, age.span)
}

/// The youngest and the oldest of many new commanders.
fn ages(campaign: &mut Campaign, kind: &str) -> (i32, i32) {
    let raise = |_| {
        let id = campaign.army(RED, 0, kind, &[]);
        let age = campaign[id].body.age;
        campaign.remove_commander(id);
        age
    };
    let ages: BTreeSet<_> = (0..400).map(raise).collect();
    (*ages.first().unwrap(), *ages.last().unwrap())
}

#[test]
fn the_span_of_a_life_follows_from_its_nature() {
    for (kind, span) in [
        ("Spearman", 50),
        ("Imp", 1000),
        ("Shade", 1000),
        ("Skeleton", 500),
        ("Stone Guardian", 5 * 400),
        ("Void Drifter", 150),
        ("Wolf", 2 * 7),
        ("Ascended Magus", 500),
        ("Thunder Titan", 5000),
        ("Frost Giant", 200),
    ] {
        assert_eq!(age_of(kind).1, span, "{kind}");
    }
}

#[test]
fn rarer_natures_have_their_spans_too() {
    use crate::battle::{Trait, Unit};
    let span = |size, magic_resistance, traits: &[Trait], talents: &[Talent], form| {
        let unit = Unit {
            size,
            magic_resistance,
            traits: traits.into(),
            ..Unit::default()
        };
        natural_age(&unit, &talents.iter().copied().collect(), form).span
    };
    assert_eq!(span(2, 10, &[], &[Talent::Recuperation], None), 90);
    assert_eq!(span(3, 6, &[Trait::Animal], &[], None), 45);
    assert_eq!(
        span(4, 5, &[Trait::Animal, Trait::ColdBlooded], &[], None),
        42
    );
    assert_eq!(
        span(5, 10, &[], &[], RULES.data.god_forms.get("Ascended Magus")),
        1000
    );
}

#[test]
fn a_troop_starts_at_a_third_of_its_span_and_dearer_ones_later() {
    let years = [
        "Spearman",
        "Levy",
        "Pikeman",
        "Knight",
        "Toad",
        "Frost Giant",
    ]
    .map(|kind| age_of(kind).0);
    assert_eq!(years, [20, 17, 21, 25, 7 / 3 + 1, 60]);
}

#[test]
fn no_nations_troops_start_old() {
    for kind in RULES
        .roster
        .nations
        .values()
        .flat_map(|nation| &nation.troops)
    {
        let (years, span) = age_of(kind);
        assert!(years < span, "{kind}");
    }
}

#[test]
fn leading_and_magic_take_years_to_learn() {
    let mut campaign = plains(2, 1);
    for (kind, expected) in [
        ("Captain", (30, 30)),
        ("Emir", (40, 40)),
        // 160 leadership adds 50, and its talent takes off 28.
        ("Marshal", (42, 42)),
        // 50 * 3 / 7 = 21, and a d4 less 1.
        ("Pyromancer", (41, 44)),
        // 50 * 2 / 5 = 20 for Holy is more than the 7 for Fire.
        ("Sun Priest", (40, 43)),
        // A fifth of 35, and 10 for leading.
        ("Child of the Sun", (37, 37)),
        // 137 + 40 for leading, and quickness doubles 400 * 2 / 12.
        ("Quickling Prince", (309, 334)),
        ("Iron Magister", (58, 58)),
    ] {
        assert_eq!(ages(&mut campaign, kind), expected, "{kind}");
    }
    assert_eq!(
        units::start_age(&campaign, &"Pyromancer".into(), HOME).total,
        20 + 21 + 2
    );

    // Three quarters slower, the 21 years of study are 5.
    let keeper = campaign.army(RED, 0, "Captain", &[]);
    campaign[keeper].items.push("Cup of Slow Hours".into());
    assert_eq!(ages(&mut campaign, "Pyromancer"), (25, 25));
    campaign[keeper].items.clear();
    campaign[HOME].sites.push(site("Well of Slow Years"));
    assert_eq!(ages(&mut campaign, "Pyromancer"), (25, 25));
}

#[test]
fn some_are_older_by_chance() {
    let age = |kind: &'static str| {
        Futures::after(&plains(2, 1), move |campaign| {
            _ = campaign.army(RED, 0, kind, &[])
        })
    };
    let first = |after: &Campaign| after[CommanderId(1)].body.age;
    // 20, half of 21 with a d2 less 1, and an open d12 whose mean is 7.
    age("Rune Wanderer").mean(20.0 + 10.5 + 7.0, first);
    // 504, 750 * 7 / 12 = 437 with a d87 less 1, and 3.5 times 75 to 124, rounded down.
    age("Hag of the Ironwood").mean(504.0 + 437.0 + 43.0 + 348.0, first);
}

#[test]
fn each_month_heals_and_teaches_and_each_twelfth_ages() {
    let mut campaign = plains(2, 1);
    let captain = campaign.army(RED, 0, "Captain", &[("Spearman", 1)]);
    campaign.raise_troops(RED, &"Spearman".into(), 1, HOME);
    campaign[captain].squads[0].soldiers[0].wounds = 9;
    for turn in 1..=23 {
        campaign.turn = turn;
        turn::run_phase(&mut campaign, Phase::Ageing);
    }
    let bodies: Vec<_> = campaign
        .bodies_in(HOME)
        .map(|(_, one)| (one.age, one.experience, one.wounds))
        .collect();
    assert_eq!(bodies, [(31, 23, 0), (21, 23, 0), (21, 23, 0)]);
}

#[test]
fn slow_ageing_skips_years_and_old_age_brings_afflictions() {
    let mut campaign = plains(4, 1);
    campaign.turn = 12;
    let keeper = campaign.army(RED, 0, "Captain", &[]);
    campaign[keeper].items.push("Cup of Slow Hours".into());
    let [old, young] = ["Iron Magister", "Captain"].map(|kind| campaign.army(RED, 1, kind, &[]));
    Futures::of(&campaign, Phase::Ageing)
        .chance(75.0, |after| after[keeper].body.age == 30)
        .chance(15.0, |after| !after[old].body.afflictions.is_empty())
        .chance(0.0, |after| !after[young].body.afflictions.is_empty());
}

#[test]
fn a_bless_slows_the_ageing_of_the_sacred_alone() {
    let mut campaign = plains(4, 1);
    campaign.turn = 12;
    campaign[RED].god.bless.push("Long Summer".into());
    let [sacred, lay] = ["Dawn Templar", "Captain"].map(|kind| campaign.army(RED, 0, kind, &[]));
    let is_no_older =
        |after: &Campaign, id: CommanderId| after[id].body.age == campaign[id].body.age;
    Futures::of(&campaign, Phase::Ageing)
        .chance(75.0, |after| is_no_older(after, sacred))
        .chance(0.0, |after| is_no_older(after, lay));
}

#[test]
fn commanders_have_names_of_their_own() {
    let mut campaign = plains(2, 1);
    let mut name = |realm, kind| {
        let id = campaign.army(realm, 0, kind, &[]);
        campaign[id].name.clone()
    };
    let names: BTreeSet<_> = (0..200).map(|_| name(RED, "Captain")).collect();
    assert_eq!(names.len(), 200);
    let is_among =
        |name: String, firsts: &[String]| firsts.iter().any(|first| name.starts_with(first));
    assert!(is_among(
        name(BLUE, "Queen's Champion"),
        &RULES.data.names["Sarkesh"].women
    ));
    assert!(is_among(
        name(RealmId::INDEPENDENTS, "Captain"),
        &RULES.data.names["Independents"].men
    ));
}
