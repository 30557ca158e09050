//! Pools and expected losses as Fantasy War Sim computes them.

use super::*;
use crate::war::odds::{Effort, Method, OddsCalculator};

/// Attacker, defender, weather, and each side's reading.
#[rustfmt::skip]
const POOLS: &[(&str, &str, &str, &str, &str)] = &[
    ("cavalry:150/50", "pikes:100/40", "CLEAR 1 12", "8 -1 matchup +1 weather = 8: 8d6", "6 +3 matchup +1 weather = 10: 8d6"),
    ("swords:150/100", "swords:100/80", "CLOUDY 1 12", "12 = 12: 10d6", "10 = 10: 8d6"),
    ("undead:150/120", "swords:100/80", "FOG 2 22", "12 +3 matchup +2 weather = 17: 10d6", "10 -3 matchup = 7: 7d6"),
    ("archers:200/60+anti_air", "aerial-cavalry:100/70", "WIND 2 9", "10 +3 doctrine = 13: 10d6", "9 -6 matchup -2 weather -1 special = 0: 0 dice"),
    ("pikes:150/60+anti_air", "aerial-cavalry:100/70", "CLEAR 1 20", "9 +3 doctrine = 12: 10d6", "9 -3 matchup +1 weather = 7: 7d6"),
    ("swords:100/60+anti_magic", "mages:80/110", "CLEAR 3 12", "8 +3 weather +3 doctrine = 14: 10d6", "10 -6 matchup = 4: 4d4"),
    ("gunners:40/70", "cavalry:150/50", "THUNDERSTORM 1 15", "7 -1 matchup -1 weather = 5: 1d6 + 4d10", "8 = 8: 8d6"),
    ("vampires:100/120", "grail:100/50", "CLEAR 2 12", "9 -3 matchup = 6: 6d6", "7 +4 matchup +2 weather = 13: 8d6"),
    ("warforged:100/60", "vampires:100/60", "CLOUDY 1 18", "8 = 8: 8d4", "8 +1 weather +1 special = 10: 8d6"),
    ("mutants:100/50+heavy_artillery", "builders:150/40", "THUNDERSTORM 2 3", "7 +1 mutants +2 weather +1 special = 11: 9d8 + 1d10", "7 -2 weather = 5: 5d4"),
    ("archers:100/50+fire_artillery+elemental_ammunition:fire", "treants:250/90", "SNOW 1 8", "7 +8 doctrine = 15: 10d6", "10 -2 matchup -1 weather -1 special = 6: 6d6"),
    ("mages:50/90+elemental_ammunition:cold", "fire-cult:100/60", "BLIZZARD 2 12", "10 +2 doctrine = 12: 10d6", "8 +2 weather +1 special = 11: 8d6"),
    ("artemis:50/60", "snow-elves:150/70", "HEAT 3 17", "7 = 7: 7d6", "8 -3 weather = 5: 5d6"),
    ("mutants:100/60", "warforged:100/80", "MALEVOLENT_STORM 2 14", "8 +1 mutants -3 matchup +2 weather +1 phenomenon = 9: 8d6 + 1d10", "10 -2 weather -6 phenomenon = 2: 2d8"),
    ("mages:100/60", "hunters:100/70+anti_magic", "WILD_MAGIC_STORM 2 12", "8 +2 phenomenon = 10: 10d6", "9 -2 phenomenon = 7: 7d6"),
    ("fiends:100/50", "treants:150/110", "ELEMENTAL_DISTURBANCE:Plasma 1 12", "7 +9 phenomenon = 16: 10d6", "10 -7 phenomenon = 3: 3d6"),
    ("drow:100/60", "archers:150/60", "SOLAR_ECLIPSE 2 12", "8 +2 weather +2 special = 12: 10d6", "9 -2 phenomenon = 7: 7d6"),
    ("hels-legion:500/100", "mages:300/80", "DOWNPOUR 3 12", "12 -1 matchup -3 weather = 8: 8d6", "10 -3 weather = 7: 7d6"),
];

/// The capped base, each family of modifiers that is not 0, the Usable dice, and the dice to roll.
fn readings(war: &War) -> [String; 2] {
    let families: [(&str, &[LineSource]); 8] = [
        ("mutants", &[LineSource::Class]),
        ("matchup", &[LineSource::Matchup]),
        ("weather", &[LineSource::Weather]),
        ("special", &[LineSource::Special]),
        ("context", &[LineSource::Context]),
        ("doctrine", &[LineSource::Doctrine]),
        (
            "phenomenon",
            &[
                LineSource::Pressure,
                LineSource::Implied,
                LineSource::Phenomenon,
            ],
        ),
        ("nearby", &[LineSource::Nearby]),
    ];
    Role::BOTH.map(|role| {
        let pool = pool(war, role);
        assert_eq!(
            pool.lines.iter().map(|line| line.dice).sum::<i32>(),
            pool.usable.count() as i32
        );
        let base = pool
            .lines
            .iter()
            .filter(|line| line.source == LineSource::Base || line.label.starts_with("Base cap"));
        let modifiers = families.iter().map(|(name, sources)| {
            (
                name,
                sources
                    .iter()
                    .map(|&source| dice_from(war, role, source))
                    .sum::<i32>(),
            )
        });
        let modifiers: String = modifiers
            .filter(|&(_, dice)| dice != 0)
            .map(|(name, dice)| format!(" {dice:+} {name}"))
            .collect();
        format!(
            "{}{modifiers} = {}: {}",
            base.map(|line| line.dice).sum::<i32>(),
            pool.usable.count(),
            pool.to_roll
        )
    })
}

#[test]
fn pools_match_the_original() {
    for &(attacker, defender, weather, attack, defence) in POOLS {
        assert_eq!(
            readings(&staged(attacker, defender, weather)),
            [attack, defence],
            "{attacker} against {defender}"
        );
    }
}

#[test]
fn pools_with_orders_match_the_original() {
    let war = &mut staged(
        "siege:100/60+heavy_artillery",
        "shield-brethren:200/60+heavy_protection",
        "DRY 1 10",
    );
    war.battle.structures = true;
    flag(war, Defender, Flag::Choke);
    assert_eq!(
        readings(war),
        [
            "8 -2 context -1 doctrine = 5: 5d12",
            "10 -3 matchup = 7: 7d6"
        ]
    );

    let war = &mut staged("drow:100/60", "rebels:200/30", "RAIN 1 5");
    flag(war, Defender, Flag::Home);
    assert_eq!(
        readings(war),
        [
            "8 +1 weather +2 special = 11: 10d6",
            "7 -1 matchup +1 context = 7: 7d6"
        ]
    );

    let war = &mut staged(
        "gunners:120/50+armor_piercing",
        "swords:150/60+heavy_protection",
        "CLOUDY 1 12",
    );
    toggle(war, Attacker, Doctrine::ArmorPiercing);
    assert_eq!(
        readings(war),
        [
            "7 +3 matchup +1 doctrine = 11: 10d10",
            "9 -3 matchup = 6: 6d6"
        ]
    );

    let war = &mut staged("hels-legion:500/100", "mages:300/80", "DOWNPOUR 3 12");
    war.settings.pool_mode = PoolMode::Legacy;
    assert_eq!(
        readings(war),
        [
            "20 -1 matchup -3 weather = 10: 10d6",
            "14 -3 weather = 8: 8d6"
        ]
    );

    let war = &mut staged("cavalry:200/70", "spies:50/40", "CLOUDY 1 12");
    nearby(war, Attacker, "archers:50/10", NearbyAction::ArcherVolley);
    nearby(war, Defender, "archers:50/10", NearbyAction::ArcherCover);
    nearby(
        war,
        Defender,
        "forest-fey:50/10",
        NearbyAction::ForestRestore,
    );
    assert_eq!(
        readings(war),
        ["11 -1 nearby = 10: 10d6", "5 +2 nearby = 7: 7d6"]
    );
}

/// The chance that the attacker wins, and each side's mean loss, in ten-thousandths.
type Losses = (&'static str, &'static str, [u32; 3]);

const COMPARE: &[Losses] = &[
    ("5d6", "1d6", [7385, 18409, 114435]),
    ("5d6", "3d6", [6452, 92313, 235536]),
    ("5d6", "5d6", [3701, 271074, 190049]),
    ("6d6", "8d6", [1663, 454930, 111507]),
    ("8d6", "6d6", [6184, 200049, 366389]),
    ("8d6", "8d6", [3479, 415671, 260326]),
    ("10d6", "8d6", [5928, 277938, 433190]),
    ("6d8", "6d6", [7109, 178968, 470172]),
    ("7d4", "4d6", [3183, 245672, 139562]),
    ("5d6 + 1d10", "5d8", [3598, 321817, 216963]),
];

const QUICK: &[Losses] = &[
    ("5d6", "1d6", [9998, 9, 99985]),
    ("5d6", "3d6", [9093, 7568, 90935]),
    ("5d6", "5d6", [4637, 50000, 46365]),
    ("6d6", "8d6", [1215, 86118, 12151]),
    ("8d6", "6d6", [8439, 13882, 84387]),
    ("8d6", "8d6", [4711, 50000, 47109]),
    ("10d6", "8d6", [8138, 16887, 81378]),
    ("6d8", "6d6", [7815, 19865, 78154]),
    ("7d4", "4d6", [7438, 22348, 74379]),
    ("5d6 + 1d10", "5d8", [5000, 47206, 50000]),
];

fn assert_losses(mode: Mode, table: &[Losses]) {
    for &(attack, defence, expected) in table {
        let mut war = staged(
            "arrio-sisters:5000/100",
            "arrio-sisters:5000/100",
            "DRY 1 12",
        );
        war.settings.mode = mode;
        for (role, dice_set) in [(Attacker, attack), (Defender, defence)] {
            if dice_set == "5d6 + 1d10" {
                // A class whose first die is a d10, and which has no other rule.
                let mut class = Class::clone(war.classes.get(&ClassId::new("arrio-sisters")));
                (class.id, class.gifts) = (
                    ClassId::new("brutes"),
                    vec![crate::war::class::ClassAbility::Brute],
                );
                army(&mut war, role).class = class.id.clone();
                war.classes.added.push(class.into());
                orders(&mut war, role).dice_to_roll = Some(6);
            } else {
                let (count, die) = dice_set.split_at(dice_set.find('d').unwrap());
                orders(&mut war, role).dice_to_roll = count.parse().ok();
                orders(&mut war, role).die = Die::find(die);
            }
            assert_eq!(pool(&war, role).to_roll.to_string(), dice_set);
        }
        let round = OddsCalculator::new(&war.fight().unwrap(), Effort::Live).round();
        assert_eq!(round.method, Method::Exact);
        for (found, expected) in [
            round.attacker_wins,
            round.loss.attacker,
            round.loss.defender,
        ]
        .into_iter()
        .zip(expected)
        {
            assert!(
                (found * 10_000.0 - f64::from(expected)).abs() <= 0.51,
                "{attack} against {defence}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn expected_losses_in_compare_match_the_table() {
    assert_losses(Mode::Compare, COMPARE);
}

#[test]
fn expected_losses_in_quick_match_the_table() {
    assert_losses(Mode::Quick, QUICK);
}
