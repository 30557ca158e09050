//! Rituals that summon units.

use Ground::*;

use super::*;
use crate::campaign::rules::economy;
use crate::campaign::turn;

#[test]
fn animals_come_by_terrain_in_its_order_of_priority() {
    let sixth = |kinds: [&'static str; 6]| kinds.map(|kind| (kind, 2)).to_vec();
    let sea = [
        ("Antlered Ray", 3),
        ("Tide Horse", 2),
        ("Reef Lion", 1),
        ("Grey Seal", 2),
    ];
    let twelfths: [(&[Ground], Vec<_>); 7] = [
        (
            &[Swamp, Mountain, Forest],
            vec![("Great Spider", 8), ("Fen Adder", 4)],
        ),
        (
            &[Sea, Forest],
            [&sea[..], &[("Shark", 1), ("Dogfish", 2), ("Kraken", 1)]].concat(),
        ),
        (&[Waste], vec![("Great Spider", 8), ("Crag Goat", 4)]),
        (
            &[Waste, Highland],
            vec![("Dusk Hawk", 4), ("Great Spider", 4), ("Crag Goat", 4)],
        ),
        (
            &[Highland, Forest],
            vec![("Wolf", 4), ("Dusk Hawk", 4), ("Brown Bear", 4)],
        ),
        (
            &[Forest],
            sixth([
                "Wild Boar",
                "Great Spider",
                "Brown Bear",
                "Wolf",
                "Elk",
                "Roe Deer",
            ]),
        ),
        (
            &[Farm],
            sixth([
                "Maned Lion",
                "Great Spider",
                "Dusk Hawk",
                "Wolf",
                "Crag Goat",
                "Roe Deer",
            ]),
        ),
    ];
    for (grounds, kinds) in twelfths {
        let (campaign, _) = ordered("Call of the Wild Places", |land, _| land.lay(HOME, grounds));
        let runs = many(&campaign, Phase::Rituals, 200);
        assert_eq!(span(&runs, |run| run[HOME].garrisons[&RED].len()), (15, 15));
        for (kind, share) in kinds {
            assert_share(
                total(&runs, |run| run.number_of(kind)),
                3_000,
                f64::from(share) / 0.12,
            );
        }
    }
}

#[test]
fn mingled_flesh_is_strong_a_tenth_of_its_quality_percent_of_the_time() {
    let (campaign, _) = ordered("Mingling of Flesh", |land, mage| {
        land[mage].body.kind = "Fleshwright".into();
        land[HOME].scales.luck = 3;
    });
    let runs = many(&campaign, Phase::Rituals, 700);
    // 19 + Blood 1 + a bonus of 8, of quality 15 + 17 + 8.
    assert_eq!(span(&runs, |run| run[HOME].garrisons[&RED].len()), (28, 28));
    let strong = ["Threefold Beast", "Winged Mauler", "Cavern Drake"];
    let count = |run: &Campaign| strong.iter().map(|kind| run.number_of(kind)).sum();
    assert_share(total(&runs, count), 28 * 700, 4.0);
}

#[test]
fn the_pit_breeds_by_two_dice_and_the_era() {
    let (mut campaign, _) = ordered("Brood of the Pit", |land, mage| {
        land[mage].body.kind = "Fleshwright".into();
    });
    let runs = many(&campaign, Phase::Rituals, 600);
    for run in &runs {
        let brood = run.amount_of(RED, "Brood") as usize;
        let (kinds, troops, leaders): (&[_], _, _) = match run.amount_of(RED, "Strain") {
            2 => (&["Pit Giant"], brood / 2, 1),
            3 => (&["Pit Troglodyte"], brood, 0),
            4 => (&["Pit Giant"], brood / 3, 0),
            5 => (&["Horned"], brood / 2, 1),
            6 => (&["Winged"], brood / 2, 0),
            7 => (&["Fanged", "Scaled", "Smouldering", "Barbed"], brood, 0),
            _ => (&["Pale", "Sullen"], brood, 1),
        };
        let came: usize = kinds.iter().map(|kind| run.number_of(kind)).sum();
        assert_eq!(
            (came, run.commanders().count()),
            (troops + leaders, 1 + leaders)
        );
    }
    // An open d4 - 2, 9 + Blood 2, and half of 8.
    assert_often(&runs, 25.0, |run| run.amount_of(RED, "Brood") == 14);
    assert_eq!(span(&runs, |run| run.amount_of(RED, "Brood")).0, 14);
    assert_eq!(span(&runs, |run| run.amount_of(RED, "Strain")), (2, 12));
    campaign.turn = 100;
    let late = many(&campaign, Phase::Rituals, 300);
    assert_eq!(span(&late, |run| run.amount_of(RED, "Strain")), (4, 14));
}

#[test]
fn the_hidden_hosts_wake_by_the_scales() {
    // Under drain 1, turmoil 2 and misfortune 3.
    let hosts = [
        ("Sleepers in the Ice", Mountain, "Thawed", 9, (66.0, 34.0)),
        ("Sleepers in the Sand", Waste, "Dust", 5, (76.0, 9.0)),
        ("Sleepers under the Hill", Cave, "Buried", 5, (76.0, 9.0)),
    ];
    for (ritual, ground, family, guards, (first, second)) in hosts {
        let (campaign, _) = ordered(ritual, |land, _| {
            land.lay(HOME, &[ground]);
            let scales = &mut land[HOME].scales;
            (scales.magic, scales.order, scales.luck, scales.heat) = (-1, -2, -3, -1);
        });
        let runs = many(&campaign, Phase::Rituals, 600);
        let of = |rank: &str| format!("{family} {rank}");
        assert_eq!(span(&runs, |run| run.leaders_of(&of("Lord"))), (1, 1));
        assert_eq!(
            span(&runs, |run| run.number_of(&of("Guard"))),
            (guards + 1, guards + 8)
        );
        let troops = |run: &Campaign| run.number_of(&of("Guard")) + run.number_of(&of("Thrall"));
        assert_eq!(span(&runs, troops).1, 50);
        assert_often(&runs, first * second / 100.0, |run| {
            run.leaders_of("Mage") == 2
        });
        let neither = (100.0 - first) * (100.0 - second) / 100.0;
        assert_often(&runs, neither, |run| run.leaders_of("Mage") == 0);
    }
}

#[test]
fn titans_come_back_witless_leaderless_and_maimed() {
    use crate::battle::Affliction::Feebleminded;
    let (campaign, _) = ordered("The Lowest Gate", |_, _| {});
    let runs = many(&campaign, Phase::Rituals, 1_000);
    let ills = |run: &Campaign| {
        let mut bodies = run.bodies_in(HOME);
        let (_, titan) = bodies
            .find(|(_, one)| one.kind.contains("Chained"))
            .unwrap();
        titan.afflictions.clone()
    };
    assert_often(&runs, 20.0, |run| run.leaders_of("Chained") == 1);
    assert_often(&runs, 50.0, |run| ills(run).contains(&Feebleminded));
    assert_often(&runs, 50.0, |run| {
        ills(run).iter().all(|&ill| ill == Feebleminded)
    });
    assert_often(&runs, 25.0, |run| run.amount_of(RED, "Injuries") == 1);
    assert_often(&runs, 12.5, |run| run.amount_of(RED, "Injuries") == 2);
}

#[test]
fn every_titan_is_a_shattered_soul_one_month_in_four() {
    let titans = RULES.data.rituals["The Lowest Gate"].creatures();
    let shattering = |kind| RULES[kind].talents.of(TalentKind::ShatteredSoul);
    assert_eq!(titans.iter().map(shattering).collect::<Vec<_>>(), [25; 4]);
}

#[test]
fn corpses_rise_with_the_skeletons_and_are_used_up() {
    let (campaign, _) = enchanted("Emptying the Graves", |land, _| {
        land[HOME].corpses.unarmed = 7
    });
    assert_eq!(
        (
            campaign.number_of("Soulless"),
            campaign[HOME].corpses.unarmed
        ),
        (5, 2)
    );
}

#[test]
fn turmoil_brings_an_open_die_of_imps() {
    let mut campaign = lands();
    campaign.army(RED, HOME.0, "Lord of Misrule", &[]);
    campaign[HOME].scales.order = -1;
    let runs = many(&campaign, Phase::Globals, 800);
    assert_often(&runs, 12.5, |run| run.number_of("Imp") == 1);
    assert_often(&runs, 12.5, |run| run.number_of("Imp") >= 8);
    campaign[HOME].scales.order = 2;
    assert_eq!(
        total(&many(&campaign, Phase::Globals, 20), |run| run
            .number_of("Imp")),
        0
    );
}

#[test]
fn spectres_gather_at_forts_in_ninths() {
    let mut campaign = lands();
    campaign[RED].nation = "Ossuary".into();
    economy::raise_fort(&mut campaign, HOME, RED, 1);
    (0..3).for_each(|at| campaign.convert(ProvinceId(at), 9));
    let runs = many(&campaign, Phase::Globals, 600);
    assert_eq!(span(&runs, |run| run.number_of("Spectral")), (4, 4));
    for (kind, ninths) in [
        ("Spearman", 4.0),
        ("Bowman", 2.0),
        ("Skirmisher", 2.0),
        ("Dancer", 1.0),
    ] {
        assert_share(
            total(&runs, |run| run.number_of(kind)),
            2_400,
            ninths / 0.09,
        );
    }
}

#[test]
fn a_searching_ritual_finds_every_site_of_its_path_and_no_other() {
    let (mut campaign, mage) = able("Reading the Smoke");
    let deepest = |path| {
        let sites = RULES
            .data
            .sites
            .iter()
            .filter(|(_, site)| site.hidden.is_some_and(|(of, _)| of == path));
        let name = sites.max_by_key(|(_, site)| site.hidden).unwrap().0.clone();
        Site { name, found: false }
    };
    campaign[ProvinceId(0)].sites = vec![deepest(Path::Fire), deepest(Path::Air)];
    campaign.cast_now(mage, aimed("Reading the Smoke", ProvinceId(0)));
    let sites = &campaign[ProvinceId(0)].sites;
    assert_eq!((sites[0].found, sites[1].found), (true, false));
}

#[test]
fn no_old_tree_wakes_twice_in_one_month() {
    let mut campaign = lands();
    campaign.lay(HOME, &[Ground::Forest]);
    for _ in 0..4 {
        let mage = campaign.adept(RED, HOME, "Waking the Old Tree");
        campaign.give(mage, Order::Ritual(aimed("Waking the Old Tree", HOME)));
    }
    turn::resolve(&mut campaign);
    let trees = ["Grandfather Oak", "Mother Yew", "Old Willow"];
    assert_eq!(trees.map(|tree| campaign.leaders_of(tree)), [1; 3]);
}
