//! The players' view: what it shows, and that nothing else changes it.

use super::exchange::{import_into, imported};
use super::*;
use crate::war::gm::GmRule;
use crate::war::players::PlayersView;

fn with_an_ally_and_an_enemy() -> War {
    let armies = "name,class,size,str,faction\nWatch,pikes,200,60,Vale\nGhouls,undead,200,60,Crypt";
    let mut war = imported("a.csv", armies);
    import_into(&mut war, "f.csv", "name,relation\nVale,ally\nCrypt,enemy");
    war
}

fn names(war: &War) -> Vec<String> {
    let armies = PlayersView::of(war).armies.into_iter();
    armies.map(|army| army.name).collect()
}

#[test]
fn players_see_only_what_is_revealed() {
    let mut war = plain("vampires:177/63", "swords:100/60");
    army(&mut war, Attacker).notes = "A secret".into();
    war.write_back(Attacker).unwrap();
    let id = war.armies[0].id.clone();
    for (&reveal, shown) in Reveal::ALL.iter().zip([0, 0, 1, 2, 3]) {
        war.edit_army(&id, |army| {
            (army.name, army.reveal) = ("Host".into(), reveal)
        });
        let view = format!("{:?}", PlayersView::of(&war));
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
    roll_formula(&mut war, "d1", false, &mut Dice::new(1)).unwrap();
    war.battle.secret = false;
    assert_eq!(
        (PlayersView::of(&war).round, PlayersView::of(&war).roll),
        (None, None)
    );
    rolled(&mut war, &[6; 5], &[1]);
    assert_eq!(PlayersView::of(&war).round.unwrap().loss.defender, 20);
}

#[test]
fn allies_are_known_unless_the_gm_hides_them_or_they_turn() {
    let mut war = with_an_ally_and_an_enemy();
    assert_eq!(names(&war), ["Watch"]);
    assert_eq!(PlayersView::of(&war).armies[0].percent, Some(100));

    let mut turned = war.clone();
    import_into(&mut turned, "f.csv", "name,relation\nVale,enemy");
    assert!(names(&turned).is_empty());

    let id = war.armies[0].id.clone();
    war.edit_army(&id, |army| army.reveal = Reveal::Hidden);
    war.settings.gm_rules.insert(GmRule::Split);
    send(
        &mut war,
        Command::Split {
            army: id.clone(),
            name: "Rearguard".into(),
            size: 100,
            str: 30,
        },
    )
    .unwrap();
    assert!(names(&war).is_empty());
}

#[test]
fn an_ally_in_an_export_from_when_all_began_hidden_stays_hidden() {
    let file = r#"{"armies": [{"name": "Watch", "classId": "pikes", "size": 1, "str": 1, "faction": "Vale"}],
        "war": {"factionRelations": {"vale": "ally"}}, "omenfall": {"version": 1}}"#;
    assert!(names(&imported("a.json", file)).is_empty());
    assert_eq!(
        names(&imported("a.json", file.replace(": 1}}", ": 2}}"))),
        ["Watch"]
    );
}

#[test]
fn nothing_that_is_hidden_changes_the_view() {
    let (mut war, mut dice) = (with_an_ally_and_an_enemy(), Dice::new(1));
    for (role, place) in [(Attacker, 1), (Defender, 0)] {
        war.battle.load(role, Army::clone(&war.armies[place]));
    }
    let (seen, hidden) = (PlayersView::of(&war), war.armies[1].id.clone());
    war.edit_army(&hidden, |army| {
        let disguise = described("fire-cult:150/70+anti_magic");
        army.take_changes(&army.clone(), &disguise);
    });
    war.edit_armies(
        |_| true,
        |army| army.notes = "A traitor is among them".into(),
    );
    war.factions[0].notes = "Its king is dead".into();
    nearby(
        &mut war,
        Defender,
        "assassins:50/20",
        NearbyAction::AssassinRemoveHighest,
    );
    flag(&mut war, Attacker, Flag::Hidden);
    roll_formula(&mut war, "d20", false, &mut dice).unwrap();
    war.meters.morale = -4;
    assert_eq!(PlayersView::of(&war), seen);

    // Each round moves the hour on, and these attackers would turn the fog to heat.
    (war.battle.secret, war.weather.tag, war.settings.mode) = (true, Tag::Fog, Mode::Quick);
    let seen = PlayersView::of(&war);
    for _ in 0..3 {
        fought(&mut war, &mut dice).unwrap();
        assert_eq!(PlayersView::of(&war), seen);
    }
}

#[test]
fn taking_a_round_back_does_not_reveal_an_army_again() {
    let mut war = War::new("Test");
    war.load_example();
    let round = fought(&mut war, &mut Dice::new(1)).unwrap();
    army(&mut war, Attacker).reveal = Reveal::Hidden;
    war.take_back(&round.id).unwrap();
    assert!(!format!("{:?}", PlayersView::of(&war)).contains("Dawn Lancers"));
}
