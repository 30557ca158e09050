//! Rolling, scoring, what follows the losses, and taking rounds back.

use super::*;
use crate::war::roll::{RollModifiers, roll};

#[test]
fn compare_pairs_the_dice_from_the_top() {
    let mut war = plain("grail:100/60", "grail:100/60");
    let round = rolled(&mut war, &[1, 6, 4, 3, 1], &[3, 3, 4, 3]);
    // 6-4, 4-3, 3-3 and 1-3.
    assert_eq!(
        (losses(&round), round.winner),
        ((5 + 10, 10 + 10), Attacker)
    );
    let round = rolled(&mut war, &[6, 1, 1, 1, 1], &[3, 3]);
    assert_eq!(
        (losses(&round), round.headline()),
        ((10, 20), "Attacker victory")
    );
    let round = rolled(&mut war, &[6, 1, 1, 1, 1], &[5, 2]);
    assert_eq!(
        (losses(&round), round.headline()),
        ((10, 10), "Defender holds")
    );
}

#[test]
fn pairing_stops_when_a_side_runs_out() {
    let round = rolled(
        &mut plain("grail:100/60", "grail:15/60"),
        &[6, 1, 1, 1, 1],
        &[3, 3, 3],
    );
    assert_eq!(
        (losses(&round), round.pairs.len(), round.stop),
        ((0, 15), 1, Some(Stop::DefenderDefeated))
    );
}

#[test]
fn the_loss_preset_does_not_touch_compare() {
    let mut war = plain("grail:100/60", "grail:100/60");
    war.settings.loss_preset = LossPreset::Heavy;
    assert_eq!(losses(&rolled(&mut war, &[3; 5], &[3])), (5, 0));
}

#[test]
fn a_defender_with_no_dice_loses_ten_in_full() {
    let round = fought(&mut plain("grail:100/60", "grail:4/0"), &mut Dice::new(1)).unwrap();
    assert_eq!((losses(&round), sizes(&round)), ((0, 10), (100, 0)));
}

#[test]
fn compare_needs_five_attacking_dice_but_quick_needs_none() {
    let mut war = plain("grail:100/20", "grail:100/60");
    assert_eq!(
        fought(&mut war, &mut Dice::new(1)),
        Err(Refusal::TooFewDice(4))
    );
    war.settings.mode = Mode::Quick;
    assert!(fought(&mut war, &mut Dice::new(1)).is_ok());
}

#[test]
fn quick_losses_follow_the_preset() {
    for (&preset, (lost, tie)) in
        LossPreset::ALL
            .iter()
            .zip([(10, (5, 0)), (10, (5, 5)), (10, (0, 0)), (20, (10, 10))])
    {
        let mut war = plain("grail:100/60", "grail:100/60");
        (war.settings.mode, war.settings.loss_preset) = (Mode::Quick, preset);
        assert_eq!(losses(&rolled(&mut war, &[4, 4], &[6, 1])), (0, lost));
        let tied = rolled(&mut war, &[4, 3], &[6, 1]);
        assert_eq!((losses(&tied), tied.winner), (tie, Defender));
    }
}

#[test]
fn removals_come_first_and_rerolls_pick_the_earliest_extreme() {
    let values = |roll_modifiers, typed: &[u8]| {
        let dice = roll(
            &DiceSet::of(4, Die::D6),
            roll_modifiers,
            typed,
            &mut Dice::new(1),
        );
        dice.iter()
            .map(|die| if die.removed { 0 } else { die.value })
            .collect::<Vec<_>>()
    };
    let advantage = RollModifiers {
        remove_lowest: 1,
        advantage: 3,
        ..RollModifiers::default()
    };
    assert_eq!(values(advantage, &[1, 2, 2, 6, 1, 5, 4]), [0, 5, 4, 6]);
    let disadvantage = RollModifiers {
        remove_highest: 1,
        advantage: -2,
        ..RollModifiers::default()
    };
    assert_eq!(values(disadvantage, &[6, 6, 3, 1, 5, 2]), [0, 2, 3, 1]);
}

#[test]
fn typed_dice_must_fit_the_pool() {
    let mut war = plain("grail:100/30", "grail:50/0");
    let mut play = |attack: &[u8]| {
        war.play_round(Origin::Button, Sides::new(attack, &[]), &mut Dice::new(1))
            .map(drop)
    };
    assert_eq!(
        play(&[1, 2]),
        Err(Refusal::TypedCount {
            role: Attacker,
            needed: 5,
            given: 2
        })
    );
    assert_eq!(
        play(&[1, 2, 7, 4, 5]),
        Err(Refusal::TypedValue {
            role: Attacker,
            place: 3,
            die: Die::D6,
            value: 7
        })
    );
}

#[test]
fn sunlight_costs_vampires_their_str_in_every_round() {
    let mut war = staged("grail:100/60", "vampires:100/70", "CLEAR 1 12");
    rolled(&mut war, &[1; 5], &[6]);
    assert_eq!(army(&mut war, Defender).str, 20);
    fought(&mut war, &mut Dice::new(1)).unwrap();
    assert_eq!(army(&mut war, Defender).str, 0);
}

#[test]
fn the_legion_doubles_the_loss_even_after_a_tie() {
    let round = rolled(
        &mut plain("arrio-sisters:100/60", "hels-legion:100/60"),
        &[3; 5],
        &[3],
    );
    assert_eq!((losses(&round), sizes(&round)), ((10, 0), (90, 100)));
}

#[test]
fn undead_raise_mortals_but_vampires_do_not() {
    assert_eq!(
        sizes(&rolled(
            &mut plain("undead:100/60", "pikes:100/60"),
            &[6; 5],
            &[1]
        )),
        (120, 80)
    );
    assert_eq!(
        sizes(&rolled(
            &mut plain("undead:100/60", "siege:100/60"),
            &[6; 5],
            &[1]
        )),
        (100, 80)
    );
    assert_eq!(
        sizes(&rolled(
            &mut plain("vampires:100/60", "pikes:100/60"),
            &[6; 5],
            &[1]
        )),
        (100, 80)
    );
}

#[test]
fn fiends_come_back_from_nothing_on_a_six() {
    let mut dice = Dice::new(3);
    let mut returns = |enemy| {
        let mut war = plain(enemy, "fiends:10/30");
        (
            orders(&mut war, Attacker).dice_to_roll,
            orders(&mut war, Defender).dice_to_roll,
        ) = (Some(5), Some(1));
        let mut fight = || {
            sizes(
                war.clone()
                    .play_round(Origin::Button, Sides::new(&[6; 5], &[1]), &mut dice)
                    .unwrap(),
            )
        };
        (0..1200).filter(|_| fight() == (90, 10)).count()
    };
    assert_share(returns("swords:100/60"), 1200, 1.0 / 6.0);
    assert_eq!(returns("grail:100/60"), 0);
}

#[test]
fn toggles_tire_for_one_round_and_a_surge_only_on_a_one() {
    let mut war = plain(
        "mages:100/80+ward_smiths+wild_surge_license",
        "grail:500/60",
    );
    for (attack, fatigue) in [([6; 5], -1), ([6, 6, 6, 6, 1], -2)] {
        for doctrine in [
            Doctrine::WardSmiths,
            Doctrine::WildSurgeLicense,
            Doctrine::ArmorPiercing,
        ] {
            toggle(&mut war, Attacker, doctrine);
        }
        assert_eq!(
            rolled(&mut war, &attack, &[1]).sides.attacker.dice[0].die,
            Die::D8
        );
        assert_eq!(dice_from(&war, Attacker, LineSource::Doctrine), fatigue);
    }
    assert_eq!(
        rolled(&mut war, &[6; 5], &[1]).sides.attacker.dice[0].die,
        Die::D6
    );
    assert_eq!(dice_from(&war, Attacker, LineSource::Doctrine), 0);
}

#[test]
fn an_auto_battle_that_cannot_end_stops_at_500_rounds() {
    let (mut war, mut dice) = (plain("grail:10/0", "grail:10/0"), Dice::new(1));
    (war.settings.mode, war.settings.loss_preset) = (Mode::Quick, LossPreset::Flat);
    let stop = (0..).find_map(|fought| war.auto_round(fought, &mut dice).unwrap());
    assert_eq!((stop, war.history.len()), (Some(Stop::SafetyLimit), 500));
}

#[test]
fn rounds_leave_saved_armies_alone_until_they_are_written_back() {
    let mut war = plain("grail:100/60", "swords:100/60");
    war.write_back(Defender).unwrap();
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(war.unwritten(Defender).map(|saved| saved.size), Some(100));
    war.write_back(Defender).unwrap();
    assert_eq!(
        (
            war.armies[0].size,
            war.armies[0].original_size,
            war.unwritten(Defender)
        ),
        (80, 100, None)
    );
}

#[test]
fn rewinding_takes_back_a_round_and_all_after_it() {
    let (mut war, mut dice) = (plain("grail:500/60", "swords:300/60"), Dice::new(1));
    war.calendar.auto_advance = true;
    war.write_back(Defender).unwrap();
    fought(&mut war, &mut dice).unwrap();
    let before = war.clone();
    let second = fought(&mut war, &mut dice).unwrap();
    war.write_back(Defender).unwrap();
    fought(&mut war, &mut dice).unwrap();
    send(&mut war, Command::TakeBack(second.id)).unwrap();
    assert_eq!(
        (&war.battle, &war.weather, &war.history),
        (&before.battle, &before.weather, &before.history)
    );
    assert_eq!((war.armies[0].size, war.journal.len()), (300, 2));
}

#[test]
fn formulas_show_every_die() {
    let (mut war, mut dice) = (War::new("Test"), Dice::new(1));
    assert_eq!(
        roll_formula(&mut war, "3d1 + 4 - d1", true, &mut dice),
        Ok(6)
    );
    assert_eq!(
        war.journal[0].text,
        "Rolled 3d1 + 4 - d1: [1 1 1] + 4 - [1] = 6"
    );
    let best = (0..200).filter(|_| roll_formula(&mut war, "20d2kh1", false, &mut dice) == Ok(2));
    assert_eq!(best.count(), 200);
    for bad in ["", "d", "2d0", "101d6", "2d6+", "4d6ké", "99999999999"] {
        assert_eq!(
            roll_formula(&mut war, bad, true, &mut dice),
            Err(Refusal::Formula(bad.into()))
        );
    }
}
