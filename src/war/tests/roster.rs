//! Armies, factions, the War Room's figures and the players' view.

use super::*;
use crate::war::overview::{Overview, Signal};
use crate::war::players::View;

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
    assert_eq!(Overview::of(&war).signal(), Signal::Contested);
    (0..5).for_each(|size| _ = enlist(&mut war, &format!("Foe {size}"), size, "Mire"));
    assert_eq!(Overview::of(&war).signal(), Signal::Winning);
    enlist(&mut war, "Foe 5", 5, "Mire");
    assert_eq!(Overview::of(&war).signal(), Signal::Contested);
    enlist(&mut war, "Friend", 0, "North");
    assert_eq!(Overview::of(&war).signal(), Signal::Losing);
}

#[test]
fn each_round_is_a_win_or_a_loss_for_an_ally() {
    let mut war = with_factions();
    army(&mut war, Defender).faction = "North".into();
    war.write_back(Defender).unwrap();
    for (attack, defence) in [(6, 5), (1, 2), (1, 2)] {
        rolled(&mut war, &[attack; 5], &[defence]);
    }
    let showing = Overview::of(&war).allies[0];
    assert_eq!((showing.wins, showing.losses), (2, 1));
}

#[test]
fn players_see_only_what_is_revealed() {
    let mut war = plain("vampires:177/63", "swords:100/60");
    army(&mut war, Attacker).notes = "A secret".into();
    war.write_back(Attacker).unwrap();
    let id = war.armies[0].id.clone();
    for (&reveal, shown) in Reveal::ALL.iter().zip([0, 1, 2, 3]) {
        war.edit_army(&id, |army| {
            (army.name, army.reveal) = ("Host".into(), reveal)
        });
        let view = format!("{:?}", View::of(&war));
        for (fact, level) in [
            ("Host", 1),
            ("Vampires", 1),
            ("Average", 2),
            ("177", 3),
            ("A secret", 4),
        ] {
            assert_eq!(view.contains(fact), shown >= level, "{fact} when {reveal}");
        }
    }
}

#[test]
fn secret_rolls_stay_out_of_the_players_view() {
    let mut war = plain("grail:100/60", "swords:100/60");
    war.battle.secret = true;
    rolled(&mut war, &[6; 5], &[1]);
    war.roll_formula("d1", false, &mut Dice::new(1)).unwrap();
    war.battle.secret = false;
    assert_eq!((View::of(&war).round, View::of(&war).roll), (None, None));
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(View::of(&war).round.unwrap().loss.defender, 20);
}
