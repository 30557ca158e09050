//! Rituals that strike from afar.

use super::*;
use crate::campaign::rules::{economy, military};
use crate::campaign::turn;

/// Blue troops abroad, whom any wound kills.
fn camp(campaign: &mut Campaign, kind: &str, count: usize) {
    campaign.raise_troops(BLUE, &kind.into(), count, ABROAD);
}

#[test]
fn distant_sparks_hit_a_fifth_of_the_time_or_more_in_a_crowd() {
    // Ten bolts: 25 × units / 10, and at least 20.
    for (units, percent) in [(6, 20.0), (24, 60.0), (90, 100.0)] {
        let (campaign, _) = ordered("Distant Sparks", |land, _| camp(land, "Phantom", units));
        let runs = many(&campaign, Phase::Rituals, 300);
        let bolts = total(&runs, |run| run.rolls_of(RED, "Damage to").len());
        assert_share(bolts, 3_000, percent);
    }
}

#[test]
fn distant_sparks_count_the_casters_own_units_in_the_crowd() {
    let (campaign, _) = ordered("Distant Sparks", |land, _| {
        camp(land, "Phantom", 12);
        land.raise_troops(RED, &"Levy".into(), 12, ABROAD);
    });
    let runs = many(&campaign, Phase::Rituals, 300);
    // 25 × 24 / 10.
    let bolts = total(&runs, |run| run.rolls_of(RED, "Damage to").len());
    assert_share(bolts, 3_000, 60.0);
}

#[test]
fn no_unit_is_hit_by_two_sparks() {
    let (campaign, _) = ordered("Distant Sparks", |land, _| camp(land, "Fire Elemental", 1));
    let runs = many(&campaign, Phase::Rituals, 100);
    assert_eq!(
        span(&runs, |run| run.rolls_of(RED, "Damage to").len()),
        (0, 1)
    );
    assert_eq!(
        span(&runs, |run| run[ABROAD].garrisons[&BLUE][0].wounds),
        (0, 0)
    );
}

#[test]
fn a_rain_of_cinders_catches_half_of_an_army() {
    let (campaign, _) = ordered("Rain of Cinders", |land, _| {
        land.army(BLUE, ABROAD.0, "Captain", &[("Phantom", 100)]);
    });
    let runs = many(&campaign, Phase::Rituals, 60);
    // 15 + DRN beats a bare DRN 98.97% of the time.
    assert_share(
        6_000 - total(&runs, |run| run.number_of("Phantom")),
        6_000,
        49.48,
    );
    assert!(runs[0].has_heard(BLUE, "Rain of Cinders was felt in Plain 3"));
    assert!(!runs[0].has_heard(BLUE, "Aldmark"));
}

#[test]
fn a_killing_frost_catches_three_in_four_and_bites_deeper_in_the_cold() {
    let (campaign, _) = ordered("Killing Frost", |land, _| {
        land.army(BLUE, ABROAD.0, "Captain", &[("Phantom", 100)]);
        land[ABROAD].scales.heat = -2;
    });
    let runs = many(&campaign, Phase::Rituals, 60);
    // 12 + DRN beats a bare DRN 97.44% of the time.
    assert_share(
        6_000 - total(&runs, |run| run.number_of("Phantom")),
        6_000,
        73.08,
    );
    let halved = |run: &Campaign| {
        let rolls = run.rolls_of(BLUE, "Damage to Captain");
        matches!(rolls[..], [roll] if roll.to_string().contains("(from 6 plus"))
    };
    assert_often(&runs, 75.0, halved);
}

#[test]
fn a_province_suffers_one_killing_frost_a_month() {
    let (mut campaign, _) = ordered("Killing Frost", |_, _| {});
    let second = campaign.adept(RED, HOME, "Killing Frost");
    campaign.cast_now(second, aimed("Killing Frost", ABROAD));
    let wasted = campaign[RED]
        .reports
        .iter()
        .filter(|one| one.text.contains("already"));
    assert_eq!(
        (wasted.count(), campaign[RED].gems_of(Path::Water)),
        (1, GEMS - 80)
    );
}

#[test]
fn the_army_to_be_struck_is_drawn_by_its_commanders_in_the_open() {
    let (campaign, _) = ordered("Rain of Cinders", |land, _| {
        land.army(RED, ABROAD.0, "Captain", &[("Toad", 40)]);
        land.army(BLUE, ABROAD.0, "Captain", &[("Phantom", 40)]);
        for _ in 0..2 {
            land.army(
                RealmId::INDEPENDENTS,
                ABROAD.0,
                "Captain",
                &[("Swarm Bat", 20)],
            );
        }
    });
    let runs = many(&campaign, Phase::Rituals, 600);
    // One roll of 50 to 149 beats twice another in 49 + 47 + … + 1 of 10,000 ways.
    assert_often(&runs, 6.25, |run| run.number_of("Phantom") < 40);
    assert_often(&runs, 93.75, |run| run.number_of("Swarm Bat") < 40);
    assert_eq!(span(&runs, |run| run.number_of("Toad")), (40, 40));

    let (hidden, _) = enchanted("Rain of Cinders", |land, _| {
        let sneak = land.army(BLUE, ABROAD.0, "Captain", &[("Phantom", 40)]);
        land[sneak].is_hidden = true;
    });
    assert_eq!(hidden.number_of("Phantom"), 40);
}

#[test]
fn the_song_takes_those_who_fail_in_both_morale_and_resistance() {
    let song = |kind: &'static str| {
        let (campaign, _) = ordered("Song of the Deep Wood", |land, _| {
            land.lay(ABROAD, &[Ground::Forest]);
            camp(land, kind, 200);
        });
        let runs = many(&campaign, Phase::Rituals, 100);
        20_000 - total(&runs, |run| run.number_of(kind))
    };
    // 25 + 5 × 5 are tested. Morale 13 loses to 10 in 23.72%, and 11 ties or beats resistance 5 in 89.20%.
    assert_share(song("Dire Hound"), 5_000, 23.72 * 0.892);
    assert_eq!(song("Roe Deer"), 0);
}

#[test]
fn the_song_finds_the_besieged_if_the_caster_holds_the_province() {
    let (campaign, _) = ordered("Song of the Deep Wood", |land, _| {
        land.lay(ABROAD, &[Ground::Forest]);
        economy::raise_fort(land, ABROAD, BLUE, 1);
        land[ABROAD].owner = RED;
        land.raise_troops(RED, &"Crag Goat".into(), 30, ABROAD);
        camp(land, "Toad", 30);
    });
    let runs = many(&campaign, Phase::Rituals, 20);
    assert_eq!(span(&runs, |run| run.number_of("Crag Goat")), (30, 30));
    assert!(span(&runs, |run| run.number_of("Toad")).1 < 30);
}

#[test]
fn the_grey_judge_skips_half_of_the_unmarked_and_else_comes_for_the_caster() {
    let summons = |commanders, marks| {
        let (campaign, mage) = ordered("The Grey Summons", |land, _| {
            for _ in 0..commanders {
                let victim = land.army(BLUE, ABROAD.0, "Captain", &[]);
                land[victim].body.horror_marks = marks;
            }
        });
        let runs = many(&campaign, Phase::Rituals, 1_000);
        assert_eq!(span(&runs, |run| run.ambushed().len()), (1, 1));
        total(&runs, |run| usize::from(run.ambushed() == [mage]))
    };
    assert_eq!((summons(0, 0), summons(1, 1)), (1_000, 0));
    assert_share(summons(2, 0), 1_000, 25.0);
    assert!((1..12).contains(&summons(30, 0)), "only 8 are looked at");
}

#[test]
fn souls_are_imprinted_by_level_penetration_and_population() {
    let voice = |people, grounds: &'static [Ground]| {
        let (campaign, _) = ordered("The Voice in Every Head", |land, mage| {
            land[mage].paths[Path::Astral] = 6;
            land[mage].items.push("Eye of the Void".into());
            land[ABROAD].population = people;
            land.lay(ABROAD, grounds);
        });
        many(&campaign, Phase::Rituals, 400)
    };
    // 52 + 12 souls, at a rate of 2 × 3 + 6 in 30 to 35.
    let runs = voice(10_000, &[]);
    assert_eq!(span(&runs, |run| troops_of(run.hosts()[0], "")), (64, 64));
    assert_eq!(
        span(&runs, |run| troops_of(run.hosts()[0], "Zealot")),
        (21, 25)
    );
    assert_eq!(span(&runs, |run| run[ABROAD].population), (9_880, 9_880));
    assert_often(&runs, 30.0, |run| run.hosts()[0].leaders.len() == 2);
    let few = &voice(40, &[Ground::Sea])[0];
    assert_eq!(
        (troops_of(few.hosts()[0], "Drowned"), few[ABROAD].population),
        (20, 0)
    );
    assert!(voice(0, &[])[0].hosts().is_empty());
}

#[test]
fn a_summoned_host_takes_a_province_in_the_month_of_its_casting() {
    let (mut campaign, _) = ordered("Wolves at the Door", |land, _| camp(land, "Levy", 2));
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign[ABROAD].owner, campaign.leaders_of("Pack Father")),
        (RED, 1)
    );
}

#[test]
fn a_passing_host_leaves_only_its_dead() {
    let (mut campaign, _) = ordered("The Night Ride", |land, _| {
        land.army(BLUE, ABROAD.0, "Captain", &[("Levy", 3)]);
    });
    turn::resolve(&mut campaign);
    assert_eq!(
        (campaign[ABROAD].owner, campaign.number_of("Grave Rider")),
        (BLUE, 0)
    );
    assert_eq!(campaign.military.records.len(), 1);
}

#[test]
fn each_of_the_old_trees_wakes_once() {
    let (mut campaign, mage) = able("Waking the Old Tree");
    campaign.lay(HOME, &[Ground::Forest]);
    for _ in 0..4 {
        campaign.give(mage, Order::Ritual(aimed("Waking the Old Tree", HOME)));
        turn::resolve(&mut campaign);
    }
    let trees = ["Grandfather Oak", "Mother Yew", "Old Willow"];
    assert_eq!(trees.map(|tree| campaign.leaders_of(tree)), [1; 3]);
}

/// Blue's captain and thirty goats, once the captain has been seeded.
fn sown() -> (Campaign, CommanderId) {
    let (campaign, _) = enchanted("The Cuckoo's Egg", |land, _| {
        land.army(BLUE, ABROAD.0, "Captain", &[("Crag Goat", 30)]);
    });
    let victim = campaign[ABROAD].commanders()[0];
    (campaign, victim)
}

#[test]
fn a_horror_seed_curses_one_and_seeds_one_a_month_and_lesser_seeds_kill_at_five() {
    let (mut campaign, victim) = sown();
    let seeds = |campaign: &Campaign| {
        let all = campaign[victim].party().map(|body| body.horror_seed);
        let mut seeds: Vec<_> = all.filter(|&seed| seed > 0).collect();
        seeds.sort_unstable();
        seeds
    };
    assert_eq!(seeds(&campaign), [9]);
    for month in 1..=4 {
        turn::run_phase(&mut campaign, Phase::Globals);
        assert_eq!(seeds(&campaign), Vec::from_iter((1..=month).chain([9])));
        let marks = campaign[victim].troops().map(|body| body.horror_marks);
        assert_eq!(marks.sum::<i32>(), month);
    }
    let is_cursed = |body: &Soldier| {
        body.afflictions
            .contains(&crate::battle::Affliction::Cursed)
    };
    assert!((campaign[victim].party()).all(|body| is_cursed(body) == (body.horror_marks > 0)));
    assert_eq!(campaign.number_of("Crag Goat"), 30);
    turn::run_phase(&mut campaign, Phase::Globals);
    assert_eq!(campaign.number_of("Crag Goat"), 29);
    assert!(campaign.has_heard(BLUE, "The Hatching") && !campaign.has_heard(RED, "The Hatching"));
}

#[test]
fn a_horror_seed_goes_into_battle_with_its_bearer() {
    let level = military::army_preview(&sown().0, BLUE, ABROAD);
    let traits = &level.attacker.commanders[0].edits.traits;
    assert!(traits.contains(&crate::battle::Trait::HorrorSeed(9)));
}

#[test]
fn no_roll_gives_away_a_unit_in_hiding() {
    let is_named = |is_hidden| {
        let (campaign, _) = ordered("The Spotted Guest", |land, _| {
            let spy = land.army(RED, ABROAD.0, "Captain", &[("Crag Goat", 10)]);
            land[spy].is_hidden = is_hidden;
        });
        let runs = many(&campaign, Phase::Rituals, 10);
        total(&runs, |run| run.rolls_of(BLUE, "Magic against").len()) > 0
    };
    assert!(is_named(false) && !is_named(true));
}

#[test]
fn a_casters_reports_are_the_same_whether_or_not_a_spy_hides_there() {
    for ritual in [
        "Distant Sparks",
        "Killing Frost",
        "The Spotted Guest",
        "Shrug of the Earth",
    ] {
        let (empty, _) = ordered(ritual, |_, _| {});
        let mut haunted = empty.clone();
        let spy = haunted.army(BLUE, ABROAD.0, "Court Spy", &[("Scout", 40)]);
        haunted[spy].is_hidden = true;
        let runs = [empty, haunted].map(|land| many(&land, Phase::Rituals, 12));
        for (empty, haunted) in runs[0].iter().zip(&runs[1]) {
            assert_eq!(haunted[RED].reports, empty[RED].reports, "{ritual}");
        }
        if ritual == "The Spotted Guest" {
            assert!(runs[1].iter().any(|run| run.has_heard(BLUE, "Scout")));
        }
    }
}
