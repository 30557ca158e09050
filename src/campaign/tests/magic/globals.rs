//! Casting global enchantments, and ending them.

use super::*;
use crate::battle::Affliction::Feebleminded;
use crate::battle::{Event, Playback, Side, Tick};
use crate::campaign::fog;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::{economy, magic, military};
use crate::campaign::state::CheckRecord;
use crate::campaign::turn::{self, Progress};

const HEARTH: &str = "The Undying Hearth";

/// The chance in percent that one open d20 is higher than another: half of what is not a tie.
const HIGHER: f64 = (100.0 - 100.0 * 19.0 / 399.0) / 2.0;

fn with_extra(ritual: &str, extra_gems: i32) -> Casting {
    Casting {
        extra_gems,
        ..Casting::of(ritual)
    }
}

#[test]
fn a_global_works_each_month_until_its_caster_dies() {
    let (mut campaign, mage) = ordered(HEARTH, |_, _| {});
    turn::resolve(&mut campaign);
    assert!(campaign.has_heard(BLUE, "Aldmark has cast The Undying Hearth"));
    turn::resolve(&mut campaign);
    lifecycle::kill(&mut campaign, mage, Death::Slain);
    turn::resolve(&mut campaign);
    assert_eq!(campaign[RED].gems_of(Path::Fire), GEMS - 45 + 2 * 7);
    assert!(!campaign.is_in_force(HEARTH) && campaign.has_heard(BLUE, "ended with its caster"));
}

#[test]
fn overcasting_pits_extra_gems_and_levels_on_open_d20s_and_loses_a_tie() {
    let (mut campaign, mage) = able(HEARTH);
    campaign.cast_now(mage, with_extra(HEARTH, 13));
    let rival = campaign.adept(BLUE, ABROAD, HEARTH);
    campaign[rival].paths[Path::Fire] += 2;
    campaign.give(rival, Order::Ritual(with_extra(HEARTH, 3)));
    let runs = many(&campaign, Phase::Rituals, 2_000);
    assert_often(&runs, HIGHER, |run| {
        run.globals().next().unwrap().0.realm == BLUE
    });
    assert_eq!(
        span(&runs, |run| (
            run.globals().count(),
            run[BLUE].gems_of(Path::Fire)
        )),
        ((1, GEMS - 48), (1, GEMS - 48))
    );
    let tied = runs
        .iter()
        .flat_map(|run| run.rolls_of(BLUE, "Its strength against"));
    let mut tied = tied.filter(
        |check| matches!(check, CheckRecord::Contest { ours, theirs, .. } if ours == theirs),
    );
    assert!(!tied.next().unwrap().passed());
    assert_eq!(magic::chance_to_overcome(0), HIGHER.round() as i32);
}

#[test]
fn a_sixth_global_must_overcome_one_of_the_five_at_random() {
    let five = [
        HEARTH,
        "The Wind Harvest",
        "The Root of the Mountains",
        "The Tithe of Graves",
        "The Locked Sea",
    ];
    let mut campaign = lands();
    for ritual in five {
        let mage = campaign.adept(RED, HOME, ritual);
        campaign.cast_now(mage, Casting::of(ritual));
    }
    let mage = campaign.adept(BLUE, ABROAD, "The Sun's Twin");
    campaign.give(mage, Order::Ritual(with_extra("The Sun's Twin", 200)));
    let runs = many(&campaign, Phase::Rituals, 500);
    assert_eq!(span(&runs, |run| run.globals().count()), (5, 5));
    for ritual in five {
        assert_often(&runs, 20.0, |run| !run.is_in_force(ritual));
    }
}

#[test]
fn a_dispel_can_beat_a_lead_of_more_than_twenty() {
    let (mut campaign, mage) = able(HEARTH);
    campaign.cast_now(mage, with_extra(HEARTH, 19));
    let rival = campaign.adept(BLUE, ABROAD, "Unravelling");
    let dispel = Casting {
        against: Some(HEARTH.into()),
        ..Casting::of("Unravelling")
    };
    let view = fog::seen_by(&campaign, BLUE);
    assert_eq!(
        dispel
            .forecast(&view, view.actor(rival).unwrap())
            .chance
            .unwrap()
            .total,
        48
    );
    assert_eq!(view.globals().next().unwrap().0.source, None);
    campaign.give(rival, Order::Ritual(dispel));
    // It needs a twenty, and then to be higher all the same.
    assert_often(
        &many(&campaign, Phase::Rituals, 3_000),
        HIGHER / 20.0,
        |run| !run.is_in_force(HEARTH),
    );
}

#[test]
fn the_sun_the_winter_and_the_rainbow_shift_the_scales() {
    let felt = |ritual, months, at| {
        let (mut campaign, _) = enchanted(ritual, |_, _| {});
        campaign.turn += months;
        let scales = campaign.scales(at);
        (scales.heat, scales.growth, scales.luck)
    };
    let sun = [2, 3, 6, 60].map(|months| felt("The Sun's Twin", months, ABROAD));
    assert_eq!(sun, [(0, 0, 0), (1, 0, 0), (2, -1, 0), (3, -3, 0)]);
    assert_eq!(
        [3, 8].map(|months| felt("The Long Winter", months, HOME).0),
        [0, -2]
    );
    assert_eq!(
        [HOME, ABROAD].map(|at| felt("The Bow of Promise", 0, at).2),
        [2, 0]
    );
    let (mut campaign, _) = enchanted("The Bow of Promise", |_, _| {});
    turn::run_phase(&mut campaign, Phase::Globals);
    assert_eq!(campaign[RED].gold, 1_500);
}

#[test]
fn a_locked_sea_freezes_the_rivers() {
    let can_cross = |ritual| {
        let (campaign, mage) = enchanted(ritual, |land, _| {
            land[HOME].borders[1].crossing = Crossing::River;
            land[ABROAD].borders[0].crossing = Crossing::River;
        });
        military::route(&campaign, campaign.actor(mage).unwrap(), ABROAD, false).is_ok()
    };
    assert_eq!([HEARTH, "The Locked Sea"].map(can_cross), [false, true]);
}

#[test]
fn an_endless_storm_shuts_no_pass_to_a_flier() {
    let (mut campaign, _) = enchanted("The Storm without End", |land, _| {
        land[HOME].borders[1].crossing = Crossing::Pass;
        land[ABROAD].borders[0].crossing = Crossing::Pass;
        (land[HOME].scales.heat, land[ABROAD].scales.heat) = (1, 1);
    });
    let can_cross = |kind| {
        let id = campaign.army(RED, HOME.0, kind, &[]);
        military::route(&campaign, campaign.actor(id).unwrap(), ABROAD, false).is_ok()
    };
    assert_eq!(["Captain", "Sprite"].map(can_cross), [false, true]);
}

#[test]
fn nobody_sails_in_an_endless_storm_or_on_a_locked_sea() {
    let can_sail = |ritual| {
        let (mut campaign, _) = enchanted(ritual, |land, _| land.lay(ABROAD, &[Ground::Sea]));
        let jarl = campaign.army(RED, HOME.0, "Jarl", &[]);
        let jarl = campaign.actor(jarl).unwrap();
        military::route(&campaign, jarl, ProvinceId(4), false).is_ok()
    };
    assert_eq!(
        [HEARTH, "The Storm without End", "The Locked Sea"].map(can_sail),
        [true, false, false]
    );
}

#[test]
fn an_endless_storm_cuts_income_and_blows_a_quarter_of_attacks_astray() {
    let (mut campaign, _) = enchanted("The Storm without End", |land, _| {
        land.drop_traditions();
        economy::raise_fort(land, HOME, RED, 0);
        land.lay(ProvinceId(4), &[Ground::Cave]);
    });
    // 100 × 215/200 × 80%.
    assert_eq!(income_of(&campaign, HOME), 86);
    for at in [3, 4] {
        let mage = campaign.adept(RED, HOME, "Sowing Quarrels");
        campaign.give(
            mage,
            Order::Ritual(aimed("Sowing Quarrels", ProvinceId(at))),
        );
    }
    let runs = many(&campaign, Phase::Rituals, 500);
    assert_often(&runs, 25.0, |run| run[ABROAD].unrest == 0);
    assert_often(&runs, 0.0, |run| run[ProvinceId(4)].unrest == 0);
}

#[test]
fn the_years_hasten_by_the_death_scale() {
    let (campaign, _) = enchanted("The Hastening Years", |land, _| {
        land[ABROAD].scales.growth = -3;
        land.raise_troops(BLUE, &"Levy".into(), 200, ABROAD);
    });
    let young = campaign[ABROAD].garrisons[&BLUE][0].age;
    let runs = many(&campaign, Phase::Globals, 40);
    let aged = |years| {
        total(&runs, |run| {
            run[ABROAD].garrisons[&BLUE]
                .iter()
                .filter(|one| one.age == young + years)
                .count()
        })
    };
    assert_share(aged(0), 8_000, 47.0);
    (1..=4).for_each(|years| assert_share(aged(years), 8_000, 53.0 / 4.0));
    assert_eq!(span(&runs, |run| run[HOME].unrest), (1, 4));
    assert_eq!(runs[0][HOME].population, 9_800);
}

#[test]
fn the_whirlpool_drains_its_own_province_a_neighbour_and_two_more() {
    // With one neighbour peopled and all else sea, that neighbour or the whirlpool's own is drawn thrice.
    let whirl = |order| {
        let (campaign, _) = enchanted("The Red Whirlpool", |land, _| {
            land[HOME].borders.remove(0);
            (0..6).for_each(|at| land.lay(ProvinceId(at), &[Ground::Sea]));
            land[ABROAD].scales.order = order;
        });
        many(&campaign, Phase::Globals, 400)
    };
    let tens_lost = |run: &Campaign, at: ProvinceId| (10_000 - run[at].population) / 10;
    let runs = whirl(0);
    assert_eq!(span(&runs, |run| tens_lost(run, HOME)).0, 101);
    assert_eq!(span(&runs, |run| run[ABROAD].unrest), (1, 10));
    for run in &runs {
        let blood = tens_lost(run, HOME) + tens_lost(run, ABROAD) / 2;
        let slaves = run[RED].gems_of(Path::Blood) - (GEMS - 166);
        assert!((blood / 9..=(blood + 9) / 9).contains(&slaves));
    }
    let least = |runs: &[Campaign]| span(runs, |run| tens_lost(run, ABROAD)).0;
    assert_eq!(
        [least(&runs), least(&whirl(2)), least(&whirl(-2))],
        [51, 25, 102]
    );

    let (mut campaign, _) = enchanted("The Red Whirlpool", |_, _| {});
    let far = many(&campaign, Phase::Globals, 300);
    assert_often(&far, 100.0 * 11.0 / 36.0, |run| {
        run[ProvinceId(5)].unrest > 0
    });
    campaign[HOME].population = 0;
    turn::run_phase(&mut campaign, Phase::Globals);
    assert!(!campaign.is_in_force("The Red Whirlpool"));
}

#[test]
fn the_web_searches_each_path_by_its_level_and_an_open_d10() {
    let (campaign, _) = enchanted("The Web of Sight", |land, mage| {
        land[mage].paths[Path::Fire] = 2;
        [HOME, ABROAD]
            .into_iter()
            .for_each(|at| land.convert(at, 1));
    });
    let runs = many(&campaign, Phase::Globals, 1_500);
    // Astral 7 needs 4, 9 and 14 on the die; Fire 2 needs 9.
    for (path, level, percent) in [
        (Path::Astral, 1, 70.0),
        (Path::Astral, 2, 20.0),
        (Path::Astral, 3, 6.0),
        (Path::Fire, 1, 20.0),
        (Path::Air, 1, 0.0),
    ] {
        assert_often(&runs, percent, |run| run.searched(RED, HOME)[path] >= level);
    }
    assert!(
        runs.iter().all(|run| run.searched(RED, ABROAD).is_empty()
            && run.searched(RED, ProvinceId(0)).is_empty())
    );
}

#[test]
fn the_web_breaks_rival_mages_or_its_weaver() {
    let web = |path, level| {
        let (mut campaign, weaver) =
            enchanted("The Web of Sight", |land, _| land.convert(ABROAD, 1));
        let rivals = [(); 2].map(|()| {
            let rival = campaign.army(BLUE, ABROAD.0, "Mongrel", &[]);
            campaign[rival].paths[path] = level;
            rival
        });
        (many(&campaign, Phase::Globals, 1_500), weaver, rivals)
    };
    let is_broken =
        |run: &Campaign, id: CommanderId| run[id].body.afflictions.contains(&Feebleminded);
    // Resistance 10 loses to 10 in 45.77%, and the weaver wins 21 in 36 of even duels.
    let (runs, weaver, [first, second]) = web(Path::Astral, 7);
    assert_often(&runs, 45.77 * 21.0 / 36.0, |run| is_broken(run, first));
    let undone = 45.77 * 15.0 / 36.0;
    assert_often(&runs, 45.77 * 21.0 / 36.0 * (1.0 - undone / 100.0), |run| {
        is_broken(run, second)
    });
    assert!(
        runs.iter()
            .all(|run| is_broken(run, weaver) != run.is_in_force("The Web of Sight"))
    );

    // 11 + 7 / 2 ties or beats 10 in 81.61%, and 10 + DRN beats a bare DRN in 95.38%.
    let (runs, _, [first, _]) = web(Path::Fire, 1);
    assert_often(&runs, 45.77 * 0.8161 * 0.9538, |run| {
        run.commander(first).is_none_or(|one| one.body.wounds > 0)
    });
    let (runs, _, _) = web(Path::Holy, 3);
    assert!(
        runs.iter()
            .all(|run| run.rolls_of(RED, "Hiding").is_empty() && !run.has_heard(BLUE, "was felt"))
    );
}

#[test]
fn hungry_roots_raise_the_fallen_in_their_dominion_for_one_battle() {
    let puppets = |candles| {
        let (mut campaign, _) = enchanted("The Hungry Roots", |_, _| {});
        campaign[ABROAD].dominion = (candles > 0).then_some(Dominion { god: RED, candles });
        campaign.army(BLUE, ABROAD.0, "Emir", &[("Dune Guard", 10)]);
        let invader = campaign.army(RED, HOME.0, "Marshal", &[("Man-at-Arms", 15)]);
        campaign.give(invader, Order::Military(MilitaryOrder::Move(vec![ABROAD])));
        assert_eq!(turn::advance(&mut campaign), Progress::Fight);
        let setup = military::battle_setup(&campaign, &military::fight_level(&campaign).unwrap());
        let puppet = setup.units.id("Root Puppet").unwrap();
        let mut risen = 0;
        Playback::record(setup, 1).visit(0..Tick::MAX, |entry| {
            let is_puppet = matches!(&entry.event, Event::Arrive(one) if one.kind == puppet && one.side == Side::Attacker);
            risen += usize::from(is_puppet);
        });
        turn::resolve(&mut campaign);
        assert_eq!(campaign.number_of("Root Puppet"), 0);
        risen
    };
    assert!(puppets(0) == 0 && puppets(5) > 0);
}
