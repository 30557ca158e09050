//! What goes into a tactical battle, and what comes out.

use super::*;
use crate::battle::magic::Research;
use crate::battle::{Scales, Step, Terrain};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::{military, units};

#[test]
fn the_victor_takes_the_province_and_razes_its_temple() {
    let (mut campaign, id) = invasion("Colossus", &[]);
    (
        campaign[P[2]].defence,
        campaign[P[2]].temple,
        campaign[P[2]].laboratory,
    ) = (5, true, true);
    campaign.make_war();
    let province = &campaign[P[2]];
    assert_eq!((province.owner, province.defence), (RED, 0));
    assert_eq!((province.temple, province.laboratory), (false, true));
    assert_eq!(campaign[id].body.experience, 4);
    // Five of the militia and their commander.
    assert_eq!(campaign.last_record().defenders.started(), 6);
    assert_eq!(
        campaign[id].kills as u32,
        campaign.last_record().defenders.dead()
    );
    assert!(campaign.was_told(RED, "victory") && campaign.was_told(BLUE, "defeat"));
}

#[test]
fn province_defence_is_whole_again_after_a_victory() {
    let (mut campaign, _) = invasion("Chief", &[("Man", 4)]);
    campaign[P[2]].defence = 25;
    campaign.make_war();
    assert_eq!(campaign.last_record().defenders.started(), 1 + 25 + 1 + 6);
    assert_eq!((campaign[P[2]].owner, campaign[P[2]].defence), (BLUE, 25));
}

#[test]
fn a_level_has_the_province_and_each_soldier_as_they_are() {
    let (mut campaign, id) = invasion("Chief", &[("Man", 3)]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign[P[2]].ground.insert(Ground::Forest);
    campaign[P[2]].scales.heat = 2;
    campaign[P[2]].dominion = Some(Dominion {
        god: BLUE,
        candles: 4,
    });
    campaign[RED].research = Research::everywhere(3);
    let veteran = &mut campaign[id].squads[0].soldiers[1];
    (veteran.experience, veteran.wounds, veteran.is_starving) = (100, 4, true);
    veteran.afflictions.push(Affliction::Weakened);
    campaign.march_out();
    let level = sound_level(&campaign);
    assert_eq!(
        (level.terrain, level.scales),
        (
            Terrain::Forest,
            Scales {
                heat: 2,
                ..Scales::default()
            }
        )
    );
    assert_eq!((level.attacker.candles, level.defender.candles), (0, 4));
    assert_eq!(level.attacker.research, Research::everywhere(3));
    let setup = military::battle_setup(&campaign, &level);
    let members = &setup.deployment.squads[1].members;
    assert_eq!([members[0].1, members[1].1], [2, 1]);
    let veteran = battle::Profile::new(&setup, members[1].0.clone());
    // Three stars: +3 morale and +1 strength.
    assert_eq!(veteran.stat(Stat::Morale), 10 + 3 - 4);
    assert_eq!(
        (veteran.stat(Stat::Strength), veteran.starting_hp()),
        (10 + 1 - 4, 6)
    );
    let on_the_map = &campaign[id].squads[0].soldiers[1];
    assert_eq!(units::stat(&campaign, on_the_map, Stat::Strength), 7);
}

#[test]
fn each_survivor_is_the_soldier_who_went_in() {
    let (mut campaign, id) = invasion("Colossus", &[("Man", 10), ("Spearman", 10)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 12)]);
    for squad in &mut campaign[id].squads {
        for (age, soldier) in (20..).zip(&mut squad.soldiers) {
            (soldier.age, soldier.wounds) = (age, age % 2);
        }
    }
    campaign.march_out();
    campaign.fight_all();
    let stood = campaign.last_record().attackers.by_unit.iter().skip(1);
    let stood: u32 = stood
        .map(|unit_losses| unit_losses.started - unit_losses.dead - unit_losses.fled)
        .sum();
    assert_eq!(campaign[id].troops().count(), stood as usize);
    assert!(stood > 0);
    for soldier in campaign[id].troops() {
        assert!(soldier.experience == 4 && soldier.wounds >= soldier.age % 2);
    }
}

#[test]
fn wounds_and_afflictions_come_out_of_a_battle() {
    let (mut campaign, _) = invasion("Chief", &[("Man", 60)]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 60)]);
    campaign.march_out();
    campaign.fight_all();
    let survivors: Vec<_> = campaign.bodies_in(P[2]).map(|(_, body)| body).collect();
    assert!(survivors.iter().any(|body| body.wounds > 0));
    assert!(survivors.iter().any(|body| !body.afflictions.is_empty()));
    let record = campaign.last_record();
    let dead = record.attackers.dead() + record.defenders.dead();
    assert_eq!(campaign[P[2]].corpses.armed, dead as i32);
}

#[test]
fn an_items_affliction_does_not_stay_with_its_bearer() {
    let (mut campaign, id) = invasion("Colossus", &[]);
    campaign.army(BLUE, 2, "Stump", &[]);
    campaign[id].items.push("Eye of the Void".into());
    campaign[id].body.horror_marks = 2;
    campaign.make_war();
    let body = &campaign[id].body;
    assert_eq!((body.afflictions.len(), body.horror_marks), (0, 2));
}

#[test]
fn beasts_and_the_undead_leave_no_armed_corpse() {
    let (mut campaign, _) = invasion("Colossus", &[]);
    campaign.army(BLUE, 2, "Barrow King", &[("Skeleton", 5), ("Wolf", 5)]);
    campaign.make_war();
    assert!(campaign.last_record().defenders.dead() > 0);
    assert_eq!(campaign[P[2]].corpses.armed, 0);
}

/// A colossus with a spell in its script and the means to cast it, against a stump.
fn casting(spell: &str, path: Path, gems: u8) -> (Campaign, CommanderId, CommanderId) {
    let (mut campaign, id) = invasion("Colossus", &[]);
    let victim = campaign.army(BLUE, 2, "Stump", &[]);
    campaign[RED].research = Research::everywhere(9);
    (campaign[id].paths[path], campaign[id].gems[path]) = (9, gems);
    campaign[id].script.steps = vec![Step::Cast(spell.into())];
    campaign[id].script.then = Some(battle::CommanderOrder::Attack);
    campaign[id].script.at = Some((39, 20));
    (campaign, id, victim)
}

#[test]
fn gems_that_are_spent_are_gone() {
    let (mut campaign, id, _) = casting("Call the Flame", Path::Fire, 1);
    campaign[id].gems[Path::Water] = 7;
    campaign.make_war();
    assert_eq!(
        (
            campaign[id].gems[Path::Fire],
            campaign[id].gems[Path::Water]
        ),
        (0, 7)
    );
}

#[test]
fn the_banished_go_to_another_plane_and_slaves_pay_for_it() {
    let (mut campaign, id, victim) = casting("Down the Well", Path::Blood, 5);
    campaign.make_war();
    assert!(matches!(
        campaign[victim].whereabouts(),
        Whereabouts::Banished(_)
    ));
    assert_eq!(campaign[id].gems[Path::Blood], 5 - 2);
}

#[test]
fn a_battle_is_fought_in_the_season_of_its_month() {
    use battle::Season::{Autumn, Spring, Summer, Winter};
    let (mut campaign, _) = invasion("Chief", &[]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign.march_out();
    for (turn, season) in [
        (3, Spring),
        (4, Summer),
        (9, Autumn),
        (12, Winter),
        (13, Spring),
    ] {
        campaign.turn = turn;
        assert_eq!(sound_level(&campaign).season, season);
    }
}

#[test]
fn a_river_crosses_the_field_only_where_the_province_has_fresh_water() {
    let (mut campaign, _) = invasion("Chief", &[]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign.march_out();
    let has_river = |campaign: &Campaign| {
        let mut pieces = sound_level(campaign).scenery.into_iter();
        pieces.any(|piece| matches!(piece, battle::Scenery::River { .. }))
    };
    assert!(!has_river(&campaign));
    campaign[P[2]].ground.insert(Ground::FreshWater);
    assert!(has_river(&campaign));
}

#[test]
fn raising_the_dead_uses_up_the_provinces_corpses() {
    let (mut campaign, ..) = casting("Open the Graves", Path::Death, 0);
    campaign[P[2]].corpses = Corpses {
        armed: 1,
        unarmed: 2,
    };
    campaign.march_out();
    let setup = military::battle_setup(&campaign, &sound_level(&campaign));
    let mut simulation = battle::Simulation::new(&setup, 1, false);
    // Three corpses and half of the other five, then half of eight.
    assert_eq!(
        simulation.with(|fight| [fight.use_corpses(8), fight.use_corpses(8)]),
        [3 + 3, 4]
    );
    campaign.fight_all();
    assert_eq!(
        campaign[P[2]].corpses,
        Corpses {
            armed: 1,
            unarmed: 0
        }
    );
}

#[test]
fn an_enslaved_commander_becomes_its_captors_troop() {
    let spells = DRILL.roster.spells.iter();
    let enslaves = |part: &battle::magic::SpellPart| {
        part.work == battle::magic::SpellEffect::Strike(battle::Effect::Enslave)
    };
    let mut spells = spells
        .filter(|(_, spell)| spell.path.0 == Path::Astral && spell.parts.iter().any(enslaves));
    let (mut campaign, _, victim) = casting(
        spells.find(|(_, it)| it.gems == 0).unwrap().0,
        Path::Astral,
        0,
    );
    campaign.make_war();
    assert!(campaign.commander(victim).is_none());
    assert_eq!(&*campaign[P[2]].garrisons[&RED][0].kind, "Stump");
}

#[test]
fn a_homing_stone_takes_its_bearer_to_the_capital() {
    let (mut campaign, id) = invasion("Frost Giant", &[]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 40)]);
    campaign[id].items.push("Homing Stone".into());
    campaign[id].script.then = Some(battle::CommanderOrder::Attack);
    campaign.make_war();
    assert_eq!(campaign.where_is(id), Some(0));
}

#[test]
fn a_second_shape_lasts() {
    let (mut campaign, id) = invasion("Moulter", &[]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 10)]);
    campaign[id].script.then = Some(battle::CommanderOrder::Attack);
    campaign.make_war();
    assert_eq!(&*campaign[id].body.kind, "Colossus");
}

#[test]
fn a_soul_vessel_has_its_own_body_and_wits_again() {
    let (mut campaign, id) = invasion("Swarmer", &[]);
    campaign[id].script = Script {
        at: Some((39, 2)),
        then: Some(battle::CommanderOrder::Attack),
        ..Script::default()
    };
    let friend = campaign.army(RED, 1, "Colossus", &[]);
    campaign[friend].script = Script {
        steps: vec![Step::Hold; 3],
        then: Some(battle::CommanderOrder::Attack),
        ..Script::default()
    };
    campaign.march_to(friend, &[2]);
    campaign.army(BLUE, 2, "Chief", &[("Man", 2)]);
    let mut bursts = 0;
    for mut copy in campaign.reseeded(20) {
        copy.make_war();
        let FightDetails::Battle { level, seed } = &copy.last_record().account else {
            panic!()
        };
        let has_burst = battle::fight(&military::battle_setup(&copy, level), *seed)
            .attacker
            .summoned
            > 0;
        if has_burst && copy.actor(id).is_some() {
            bursts += 1;
            assert_eq!(&*copy[id].body.kind, "Swarmer");
            assert!(
                !copy[id]
                    .body
                    .afflictions
                    .contains(&Affliction::Feebleminded)
            );
        }
    }
    assert!(bursts > 0);
}

#[test]
fn the_victor_finds_an_enemys_items_by_their_level() {
    let (mut campaign, id) = invasion("Colossus", &[]);
    let victim = campaign.army(BLUE, 2, "Stump", &[]);
    let items = ["Drover's Boots", "Wind Rug", "Pox Locket", "Victor's Helm"];
    campaign[victim].items = items.map(String::from).into();
    let mut found = [0; 4];
    for mut copy in campaign.reseeded(600) {
        copy.march_out();
        fights::settle(&mut copy, SettleMethod::Battle);
        assert_eq!(copy.where_is(victim), None);
        for (count, item) in found.iter_mut().zip(items) {
            *count += usize::from(copy[id].items.contains(&item.into()));
        }
    }
    // Levels 0 and 4, a cursed item, and one that dies with its bearer.
    for (count, percent) in found.into_iter().zip([15.0, 45.0, 90.0, 0.0]) {
        assert_share(count, 600, percent);
    }
}

#[test]
fn a_captive_who_joins_a_garrison_is_not_dealt_a_second_fate() {
    let (mut campaign, _) = invasion("Chief", &[("Man", 12)]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign.raise_troops(BLUE, &"Enthraller".into(), 12, P[2]);
    campaign[P[2]].defence = 5;
    let mut experience = std::collections::BTreeSet::new();
    for mut copy in campaign.reseeded(3) {
        copy.make_war();
        let garrison = copy[P[2]].garrisons[&BLUE].iter();
        let captives = garrison.filter(|one| &*one.kind == "Man");
        experience.extend(captives.map(|one| one.experience));
    }
    assert_eq!(experience, [4].into());
}
