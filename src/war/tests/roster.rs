//! Armies, factions, the War Room's figures and the players' view.

use super::*;
use crate::war::overview::{Outlook, Overview};

fn enlist(war: &mut War, name: &str, size: u32, faction: &str) -> Id {
    war.save_army(Army {
        faction: faction.into(),
        ..Army::new(name, ClassId::default(), size, 60)
    })
    .unwrap()
}

fn with_factions() -> War {
    let mut war = plain("grail:100/60", "swords:100/60");
    for (name, relation) in [("North", Relation::Ally), ("Mire", Relation::Enemy)] {
        war.save_faction(
            None,
            Faction {
                relation,
                ..Faction::named(name)
            },
            &[],
        )
        .unwrap();
    }
    war
}

#[test]
fn a_new_army_under_an_old_name_updates_it() {
    let mut war = War::new("Test");
    let first = enlist(&mut war, "Watch", 100, "north");
    enlist(&mut war, "Scouts", 50, "NORTH");
    assert_eq!(enlist(&mut war, " watch ", 70, "North"), first);
    let listed: Vec<_> = war
        .armies
        .iter()
        .map(|army| (army.name.as_str(), army.size, army.faction.as_str()))
        .collect();
    assert_eq!(listed, [("Scouts", 50, "north"), ("watch", 70, "north")]);
}

#[test]
fn armies_follow_a_renamed_faction_and_outlive_a_deleted_one() {
    let mut war = with_factions();
    enlist(&mut war, "Watch", 100, "North");
    assert_eq!(
        war.save_faction(Some("North"), Faction::named("mire"), &[]),
        Err(Refusal::NameTaken("mire".into()))
    );
    war.save_faction(
        Some("North"),
        Faction {
            relation: Relation::Ally,
            ..Faction::named("Alps")
        },
        &[],
    )
    .unwrap();
    assert_eq!(
        (war.factions[0].name.as_str(), war.relation(&war.armies[0])),
        ("Alps", Relation::Ally)
    );
    war.delete_faction("alps");
    assert_eq!(
        (war.armies[0].faction_label(), war.factions.len()),
        ("Unaligned", 1)
    );
}

#[test]
fn the_signal_turns_at_a_fifth() {
    let mut war = with_factions();
    assert_eq!(Overview::of(&war).outlook(), Outlook::Contested);
    (0..5).for_each(|size| _ = enlist(&mut war, &format!("Foe {size}"), size, "Mire"));
    assert_eq!(Overview::of(&war).outlook(), Outlook::Winning);
    enlist(&mut war, "Foe 5", 5, "Mire");
    assert_eq!(Overview::of(&war).outlook(), Outlook::Contested);
    enlist(&mut war, "Friend", 0, "North");
    assert_eq!(Overview::of(&war).outlook(), Outlook::Losing);
}

#[test]
fn each_round_is_a_win_or_a_loss_for_an_ally() {
    let mut war = with_factions();
    army(&mut war, Defender).faction = "North".into();
    war.write_back(Defender).unwrap();
    for (attack, defence) in [(6, 5), (1, 2), (1, 2)] {
        rolled(&mut war, &[attack; 5], &[defence]);
    }
    let results = Overview::of(&war).allies[0];
    assert_eq!((results.wins, results.losses), (2, 1));
}

#[test]
fn a_new_armys_originals_follow_it_until_it_fights() {
    let mut war = plain("grail:100/60", "swords:100/60");
    let id = war.save_army(Army::blank("Levy")).unwrap();
    let resize = |war: &mut War, size| {
        let old = war.army(&id).unwrap().clone();
        war.revise_new_army(
            &old,
            Army {
                size,
                ..old.clone()
            },
        )
        .unwrap();
        war.army(&id).unwrap().original_size
    };
    assert_eq!([resize(&mut war, 3), resize(&mut war, 300)], [3, 300]);
    war.battle.load(Attacker, war.army(&id).unwrap().clone());
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(resize(&mut war, 250), 300);
}

#[test]
fn an_army_typed_in_on_the_table_has_the_size_that_it_first_fought_with_as_its_original() {
    let mut war = plain("grail:100/60", "swords:100/60");
    let mut side = war.battle.sides.defender.clone();
    side.army.as_mut().unwrap().size = 300;
    war.revise_side(Defender, side);
    rolled(&mut war, &[6; 5], &[1]);
    war.write_back(Defender).unwrap();
    assert_eq!(
        (war.armies[0].size, war.armies[0].original_size),
        (280, 300)
    );
}

#[test]
fn losses_and_typing_are_unsaved_until_they_are_written_back() {
    let mut war = War::new("Test");
    war.load_example();
    war.battle.load(Attacker, Army::blank_for(Attacker));
    let unsaved = |war: &War| Role::BOTH.map(|role| war.unsaved(role).is_some());
    assert_eq!(unsaved(&war), [false, false]);
    army(&mut war, Attacker).name = "Levy".into();
    assert_eq!(unsaved(&war), [true, false]);
    Role::BOTH
        .into_iter()
        .for_each(|role| _ = war.write_back(role).unwrap());
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(unsaved(&war), [false, true]);
    let defender = army(&mut war, Defender).id.clone();
    assert_eq!(war.displaced_by(Attacker, &defender), Role::BOTH);
    war.write_back(Defender).unwrap();
    assert_eq!(unsaved(&war), [false, false]);
}

#[test]
fn editing_a_saved_army_leaves_its_losses_on_the_table() {
    let mut war = plain("grail:100/60", "swords:100/60");
    war.write_back(Defender).unwrap();
    army(&mut war, Defender).size = 80;
    let old = Army::clone(&war.armies[0]);
    war.revise_army(
        &old,
        Army {
            size: 101,
            str: 70,
            ..old.clone()
        },
    )
    .unwrap();
    let copy = war.unsaved(Defender).unwrap();
    assert_eq!((war.armies[0].size, copy.size, copy.str), (101, 80, 70));
}
