//! The campaign rules that a GM can switch on.

use super::*;
use crate::war::gm::orders::{Pace, Road};
use crate::war::gm::*;

/// A saved ally with 8 dice attacks a saved enemy with 8.
fn campaign(rules: &[GmRule]) -> (War, Id) {
    let mut war = plain("arrio-sisters:100/60", "grail:100/60");
    war.settings.gm_rules = rules.iter().copied().collect();
    war.calendar.phenomena = false;
    for (role, relation) in [(Attacker, Relation::Ally), (Defender, Relation::Enemy)] {
        war.save_faction(
            None,
            Faction {
                relation,
                ..Faction::named(relation.label())
            },
            &[],
        )
        .unwrap();
        army(&mut war, role).faction = relation.label().into();
        war.write_back(role).unwrap();
    }
    let ally = army(&mut war, Attacker).id.clone();
    (war, ally)
}

fn gm_dice(war: &War) -> [i32; 2] {
    Role::BOTH.map(|role| dice_from(war, role, LineSource::Gm))
}

fn next_turn(war: &mut War) {
    let weather = war.weather.clone();
    war.apply(&Command::NextTurn, &mut Dice::new(1)).unwrap();
    war.weather = weather;
}

fn destroy_the_defender(war: &mut War) {
    army(war, Defender).size = 20;
    rolled(war, &[6; 5], &[1]);
}

#[test]
fn nothing_changes_the_dice_until_its_rule_is_on() {
    let (mut war, ally) = campaign(&[]);
    let usual = Role::BOTH.map(|role| pool(&war, role));
    (
        war.meters.morale,
        army(&mut war, Attacker).record.exhaustion,
    ) = (5, 4);
    let scenes = vec![Scene {
        kind: SceneKind::Rally,
        effect: SceneEffect::Improve,
        count: 1,
    }];
    let help = Some(Help {
        army: ally.clone(),
        amount: 2,
        as_advantage: false,
    });
    orders(&mut war, Defender).situation = Situation {
        flanking: true,
        terrain: -2,
        defence: 14,
        help,
        scenes,
        ..Situation::default()
    };
    assert_eq!(Role::BOTH.map(|role| pool(&war, role)), usual);
    assert_eq!(
        send(&mut war, Command::Rest(ally.clone())).map(drop),
        Err(Refusal::RuleOff(GmRule::Exhaustion))
    );

    war.settings.gm_rules = GmRule::ALL.iter().copied().collect();
    assert_eq!(
        (gm_dice(&war), pool(&war, Attacker).total),
        ([1, 1 - 2 + 2], 6)
    );
    assert_eq!(pool(&war, Defender).to_roll.to_string(), "5d6 + 1d8 + 2d10");
}

#[test]
fn meter_tiers_give_allies_their_dice() {
    let (mut war, ally) = campaign(&[GmRule::MeterTiers]);
    for (morale, supply, dice) in [
        (5, 5, 2),
        (3, 4, 0),
        (-1, -2, -1),
        (-3, -4, -2),
        (-5, -5, -4),
    ] {
        (war.meters.morale, war.meters.supply) = (morale, supply);
        assert_eq!(gm_dice(&war), [dice, 0]);
    }
    (war.meters.morale, war.meters.supply) = (0, -1);
    war.edit_army(&ally, |army| army.record.distant = true);
    assert_eq!(gm_dice(&war), [-1, 0]);
}

#[test]
fn influence_pays_and_collapsing_supply_wastes() {
    let (mut war, ally) = campaign(&[GmRule::MeterTiers]);
    war.meters = Meters {
        cp: 0,
        supply: -5,
        morale: 0,
        influence: 3,
    };
    next_turn(&mut war);
    next_turn(&mut war);
    assert_eq!(
        (
            war.meters.cp,
            war.army(&ally).unwrap().size,
            army(&mut war, Defender).size
        ),
        (1, 81, 100)
    );
}

#[test]
fn broken_morale_costs_a_tenth_on_a_one_or_two() {
    let (mut war, _) = campaign(&[GmRule::MeterTiers]);
    war.meters.morale = -5;
    (
        orders(&mut war, Attacker).dice_to_roll,
        orders(&mut war, Defender).dice_to_roll,
    ) = (Some(5), Some(1));
    let mut dice = Dice::new(1);
    let mut size = || {
        war.clone()
            .play_round(Origin::Button, Sides::new(&[1; 5], &[6]), &mut dice)
            .unwrap()
            .sides
            .attacker
            .new_size
    };
    assert_share((0..600).filter(|_| size() == 72).count(), 600, 1.0 / 3.0);
}

#[test]
fn a_policy_starts_with_the_turn_and_fails_on_a_low_meter() {
    let (mut war, _) = campaign(&[GmRule::Trade]);
    war.meters.morale = -2;
    war.choose_policy(Policy::StrictDiscipline, true);
    assert_eq!(gm_dice(&war), [0, 0]);
    next_turn(&mut war);
    assert_eq!(
        (gm_dice(&war), war.meters),
        (
            [2, 0],
            Meters {
                cp: 1,
                supply: -1,
                morale: -3,
                influence: 1
            }
        )
    );
    next_turn(&mut war);
    assert_eq!(
        (gm_dice(&war), war.meters),
        (
            [0, 0],
            Meters {
                cp: 1,
                supply: -2,
                morale: -4,
                influence: 1
            }
        )
    );
}

#[test]
fn a_levy_lends_size_and_a_cadre_helps_once() {
    let (mut war, ally) = campaign(&[GmRule::Trade]);
    war.campaign.chosen = [Policy::WarLevy, Policy::SpecialistTraining].into();
    next_turn(&mut war);
    for dice in [1, 0] {
        orders(&mut war, Attacker)
            .situation
            .boosts
            .insert(Policy::SpecialistTraining);
        assert_eq!(
            (gm_dice(&war), war.army(&ally).unwrap().size),
            ([dice, 0], 110)
        );
        rolled(&mut war, &[6; 5], &[1]);
    }
    war.choose_policy(Policy::WarLevy, false);
    next_turn(&mut war);
    assert_eq!(war.army(&ally).unwrap().size, 100);
}

#[test]
fn the_fourth_attack_of_a_turn_tires_and_the_seventh_tires_twice() {
    let (mut war, ally) = campaign(&[GmRule::Exhaustion]);
    (army(&mut war, Attacker).str, army(&mut war, Defender).size) = (200, 900);
    let levels = [(); 8].map(|()| {
        rolled(&mut war, &[6; 5], &[1]);
        war.army(&ally).unwrap().record.exhaustion
    });
    assert_eq!(levels, [0, 0, 0, 1, 2, 3, 5, 7]);
    send(&mut war, Command::Rest(ally.clone())).unwrap();
    assert_eq!(pool(&war, Attacker).lines[1].label, "STR 170");
}

#[test]
fn a_march_counts_pace_road_and_terrain() {
    let (mut war, ally) = campaign(&[GmRule::Stages, GmRule::Exhaustion]);
    let march = March {
        pace: Pace::Mobile,
        road: Road::Side,
        difficult: true,
        forced: true,
    };
    assert!(
        send(
            &mut war,
            Command::March {
                army: ally.clone(),
                march
            }
        )
        .unwrap()[0]
            .to_string()
            .contains("up to 5 spaces")
    );
    assert_eq!(war.army(&ally).unwrap().record.exhaustion, 1);
    let turns = [(); 4].map(|()| {
        send(&mut war, Command::NextStage)
            .map(|_| war.session.turn)
            .unwrap()
    });
    assert_eq!(
        (turns, war.campaign.stage),
        ([1, 1, 1, 2], Stage::InvaderMoves)
    );
}

#[test]
fn a_defender_has_one_roll_to_retreat_after_each_round() {
    let (mut war, _) = campaign(&[GmRule::Retreat]);
    assert!(war.check(&Command::Retreat).is_err());
    rolled(&mut war, &[6; 5], &[1]);
    let mut dice = Dice::new(1);
    assert_share(
        (0..600)
            .filter(|_| {
                matches!(
                    war.clone().apply(&Command::Retreat, &mut dice).unwrap()[..],
                    [Event::RetreatRolled { escapes: true, .. }]
                )
            })
            .count(),
        600,
        1.0 / 6.0,
    );
    war.apply(&Command::Retreat, &mut dice).unwrap();
    assert!(war.check(&Command::Retreat).is_err());
}

#[test]
fn a_helper_pays_for_its_help_in_the_same_turn() {
    let (mut war, _) = campaign(&[GmRule::Help]);
    let helper = war.save_army(described("grail:150/60")).unwrap();
    orders(&mut war, Attacker).situation.help = Some(Help {
        army: helper.clone(),
        amount: 2,
        as_advantage: false,
    });
    rolled(&mut war, &[6; 5], &[1]);
    war.battle
        .load(Attacker, war.army(&helper).unwrap().clone());
    assert_eq!(gm_dice(&war), [-2, 0]);
    next_turn(&mut war);
    assert_eq!(gm_dice(&war), [0, 0]);
}

#[test]
fn every_part_of_a_split_needs_a_die() {
    let (mut war, ally) = campaign(&[GmRule::Split, GmRule::FallenCommanders]);
    assert!(
        send(
            &mut war,
            Command::Split {
                army: ally.clone(),
                name: "Wing".into(),
                size: 40,
                str: 5
            }
        )
        .is_err()
            && send(
                &mut war,
                Command::Split {
                    army: ally.clone(),
                    name: "Wing".into(),
                    size: 100,
                    str: 10
                }
            )
            .is_err()
    );
    send(
        &mut war,
        Command::Split {
            army: ally.clone(),
            name: "Wing".into(),
            size: 40,
            str: 20,
        },
    )
    .unwrap();
    send(
        &mut war,
        Command::LoseCommander {
            army: ally.clone(),
            str: 15,
        },
    )
    .unwrap();
    let stats = |army: &Army| (army.size, army.str);
    assert_eq!(
        (stats(&war.armies[0]), stats(war.army(&ally).unwrap())),
        ((40, 20), (60, 25))
    );
}

#[test]
fn a_doctrine_costs_more_for_each_fifty_over_a_hundred() {
    let (mut war, ally) = campaign(&[GmRule::DoctrineCosts]);
    let training = ArmyDoctrine {
        doctrine: Doctrine::HeavyProtection,
        element: None,
    };
    war.edit_army(&ally, |army| army.size = 151);
    war.meters.cp = 3;
    assert_eq!(
        send(
            &mut war,
            Command::BuyDoctrine {
                army: ally.clone(),
                training,
                currency: Currency::Cp
            }
        )
        .map(drop),
        Err(Refusal::TooPoor {
            needed: 4,
            held: 3,
            currency: Currency::Cp
        })
    );
    war.campaign.gold = 450;
    send(
        &mut war,
        Command::BuyDoctrine {
            army: ally.clone(),
            training,
            currency: Currency::Gold,
        },
    )
    .unwrap();
    assert_eq!(
        (
            war.campaign.gold,
            war.meters.supply,
            dice_from(&war, Defender, LineSource::Doctrine)
        ),
        (50, -1, -1)
    );
}

#[test]
fn three_victories_earn_a_medal_to_trade() {
    let (mut war, ally) = campaign(&[GmRule::Medals]);
    for _ in 0..3 {
        assert!(
            send(
                &mut war,
                Command::TradeMedal {
                    army: ally.clone(),
                    reward: Reward::Cp
                }
            )
            .is_err()
        );
        destroy_the_defender(&mut war);
    }
    send(
        &mut war,
        Command::TradeMedal {
            army: ally.clone(),
            reward: Reward::Cp,
        },
    )
    .unwrap();
    assert_eq!(
        (war.meters.cp, war.army(&ally).unwrap().record.medals),
        (3, 0)
    );
}

#[test]
fn converts_are_paid_for_and_join_after_a_full_turn() {
    let (mut war, ally) = campaign(&[GmRule::Aftermath, GmRule::Trade]);
    war.campaign.gold = 200;
    destroy_the_defender(&mut war);
    send(
        &mut war,
        Command::RollSurvivors {
            beaten: 0,
            tended: true,
        },
    )
    .unwrap();
    let count = war.campaign.beaten[0].survivors.unwrap();
    assert!((1..=20).contains(&count));
    war.campaign
        .in_force
        .insert(Policy::Clemency, PolicyStatus::Working);
    assert_eq!(
        send(
            &mut war,
            Command::DecideFate {
                beaten: 0,
                fate: Fate::Raze,
                currency: Currency::Gold,
                momentous: false
            }
        )
        .map(drop),
        Err(Refusal::Forbidden(Policy::Clemency))
    );
    send(
        &mut war,
        Command::DecideFate {
            beaten: 0,
            fate: Fate::Convert,
            currency: Currency::Gold,
            momentous: false,
        },
    )
    .unwrap();
    send(
        &mut war,
        Command::TakePlace {
            name: "Eastgate".into(),
            occupation: Occupation::Sacked,
            weighty: true,
        },
    )
    .unwrap();
    assert_eq!((war.campaign.gold, war.meters.cp), (200 - 10 * count, 2));
    for size in [100, 100 + count] {
        next_turn(&mut war);
        assert_eq!(war.army(&ally).unwrap().size, size);
    }
}

#[test]
fn an_enemy_army_neither_spends_nor_earns_the_treasury() {
    let (mut war, _) = campaign(GmRule::ALL);
    war.battle.swap();
    let enemy = army(&mut war, Attacker).id.clone();
    (war.campaign.gold, war.meters.cp) = (500, 5);
    war.campaign
        .in_force
        .insert(Policy::Clemency, PolicyStatus::Working);
    let meters = war.meters;

    let training = ArmyDoctrine::of(Doctrine::HeavyProtection, Element::Fire);
    assert!(
        send(
            &mut war,
            Command::BuyDoctrine {
                army: enemy.clone(),
                training,
                currency: Currency::Cp
            }
        )
        .is_err()
    );
    war.edit_army(&enemy, |army| army.record.medals = 1);
    send(
        &mut war,
        Command::TradeMedal {
            army: enemy.clone(),
            reward: Reward::Gold,
        },
    )
    .unwrap();
    for fate in [Fate::Raze, Fate::Capture] {
        destroy_the_defender(&mut war);
        send(
            &mut war,
            Command::RollSurvivors {
                beaten: 0,
                tended: false,
            },
        )
        .unwrap();
        send(
            &mut war,
            Command::DecideFate {
                beaten: 0,
                fate,
                currency: Currency::Gold,
                momentous: false,
            },
        )
        .unwrap();
    }
    next_turn(&mut war);
    assert_eq!((war.campaign.gold, war.meters), (500, meters));
}

#[test]
fn a_helper_pays_for_the_most_that_it_gave() {
    let (mut war, _) = campaign(&[GmRule::Help]);
    let helper = war.save_army(described("grail:150/60")).unwrap();
    for amount in [3, 1] {
        orders(&mut war, Attacker).situation.help = Some(Help {
            army: helper.clone(),
            amount,
            as_advantage: false,
        });
        rolled(&mut war, &[6; 5], &[1]);
    }
    assert_eq!(war.army(&helper).unwrap().record.helped, 3);
}

#[test]
fn only_a_free_army_that_is_no_foe_may_help() {
    let (mut war, ally) = campaign(&[GmRule::Help]);
    let helped = army(&mut war, Attacker).clone();
    let offered = [("Ally", 50), ("", 50), ("Enemy", 50), ("Ally", 0)].map(|(faction, size)| {
        let helper = Army {
            faction: faction.into(),
            size,
            ..described("swords:50/50")
        };
        war.may_help(&helper, &helped)
    });
    assert_eq!(offered, [true, true, false, false]);
    assert!(!war.may_help(war.army(&ally).unwrap(), &helped));
}

#[test]
fn survivors_are_rolled_on_the_size_that_began_the_turn() {
    let (mut war, _) = campaign(&[GmRule::Aftermath]);
    rolled(&mut war, &[6; 5], &[1]);
    war.write_back(Defender).unwrap();
    let weakened = army(&mut war, Defender).clone();
    war.battle.load(Defender, weakened);
    destroy_the_defender(&mut war);
    assert_eq!(war.campaign.beaten[0].size, 100);
}
