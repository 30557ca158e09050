//! Rituals that change a commander.

use super::*;
use crate::battle::Affliction::Feebleminded;
use crate::campaign::command::{self, Command};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::turn;

#[test]
fn a_change_of_skin_fails_by_two_checks_of_twenty_and_misfortune() {
    let (campaign, mage) = ordered("Casting the Skin", |land, mage| {
        land[HOME].scales.luck = -3;
        land[mage].paths[Path::Astral] = 6;
        land[mage].body.age = 49;
    });
    let runs = many(&campaign, Phase::Rituals, 3_000);
    assert_often(&runs, 23.0 * 0.23, |run| run.actor(mage).is_none());
    let is_great = |run: &Campaign| RULES[&run[mage].body.kind].unit.size >= 3;
    assert_often(&runs, 77.0, |run| {
        run.actor(mage).is_some() && is_great(run)
    });
    for run in runs.iter().filter(|run| run.actor(mage).is_some()) {
        let (body, astral) = (&run[mage].body, run[mage].paths[Path::Astral]);
        let is_mindless = RULES[&body.kind].unit.is_mindless();
        assert_eq!(
            body.afflictions.contains(&Feebleminded),
            !is_great(run) && !is_mindless
        );
        assert_eq!(astral, if is_mindless { 3 } else { 6 });
        assert!(body.age < 49);
    }
}

#[test]
fn an_attuned_shape_gives_a_level_by_the_magic_scale_but_none_past_ten() {
    let (campaign, mage) = ordered("Casting the Skin", |land, mage| {
        land[HOME].scales.magic = 3;
        land[mage].paths[Path::Fire] = 10;
    });
    let mut runs = many(&campaign, Phase::Rituals, 3_000);
    runs.retain(|run| run.actor(mage).is_some());
    assert_eq!(span(&runs, |run| run[mage].paths[Path::Fire]).1, 10);
    runs.retain(|run| &*run[mage].body.kind == "Cavern Drake");
    assert_often(&runs, 65.0, |run| run[mage].paths[Path::Earth] == 1);
}

#[test]
fn the_twice_born_take_the_first_shape_that_fits() {
    let shapes = [
        ("Rime Crone", "Wight Crone"),
        // Its first shape has one of its own.
        ("Werewolf", "Wight Elder"),
        ("Pyromancer", "Wight Vizier"),
        ("Glacier King", "Wight Mutterer"),
        ("Deep Seer", "Wight Seer"),
        ("Thorn Queen", "Withered Monarch"),
        ("Druid", "Withered Maiden"),
        ("Centaur Mourner", "Withered Courser"),
        ("Carrion Harpy", "Winged Wight"),
        ("Sea Wyrm", "Wight Titan"),
        ("Lady of the Tide", "Deep Wight"),
        ("Thunderbird", "Wight Titan"),
        ("Queen of the Gale", "Wight Crone"),
        ("Winter Shaman", "Wight Elder"),
        ("Marshal", "Wight Sage"),
        ("Toad", "Wightling"),
        ("Dusk Hawk", "Wight Flitter"),
    ];
    for (kind, shape) in shapes {
        let (campaign, mage) = enchanted("A Grave Kept Warm", |land, mage| {
            land[mage].body.kind = kind.into()
        });
        assert_eq!(
            &*campaign.religion.second_births[&mage].kind, shape,
            "{kind}"
        );
        let price = 5 + 5 * (RULES[&kind.into()].unit.size - 2).max(0);
        assert_eq!(campaign[RED].gems_of(Path::Death), GEMS - price);
    }
}

#[test]
fn the_twice_born_wake_where_they_cast_with_their_magic() {
    let (mut campaign, mage) = enchanted("A Grave Kept Warm", |_, _| {});
    campaign.place(mage, Whereabouts::In(ProvinceId(0)));
    lifecycle::kill(&mut campaign, mage, Death::Slain);
    turn::resolve(&mut campaign);
    let risen = &campaign[mage];
    assert_eq!(
        (&*risen.body.kind, risen.province()),
        ("Wight Sage", Some(HOME))
    );
    assert_eq!(risen.paths[Path::Death], 2);
    let again = Command::Order(mage, Order::Ritual(Casting::of("A Grave Kept Warm")));
    assert!(command::apply(&mut campaign, RED, &again).is_err());
}

#[test]
fn heroes_return_greatest_first_in_linen_that_fits() {
    let (mut campaign, mage) = able("The Hero's Return");
    let dead = [
        ("Clay Soldier", None),
        ("Glacier King", Some("Wrapped Giant")),
        ("Dusk Hawk", Some("Wrapped Flier")),
        ("Wrapped Hero", Some("Wrapped Hero")),
        ("Knight", Some("Wrapped Hero")),
    ];
    let mut heroes = Vec::new();
    for (kind, shape) in dead {
        let hero = campaign.army(RED, 0, kind, &[]);
        campaign[hero].body.experience = 100 - heroes.len() as i32;
        lifecycle::kill(&mut campaign, hero, Death::Slain);
        heroes.push((hero, shape));
    }
    for &(hero, shape) in &heroes[1..] {
        assert_eq!(campaign[hero].province(), None);
        campaign.cast_now(mage, Casting::of("The Hero's Return"));
        assert_eq!(
            (Some(&*campaign[hero].body.kind), campaign[hero].province()),
            (shape, Some(HOME))
        );
    }
    assert_eq!(campaign[heroes[0].0].province(), None);
}

#[test]
fn the_trollhide_coat_turns_two_in_a_hundred_of_the_living() {
    let mut campaign = lands();
    for kind in ["Captain", "Clay Soldier"].repeat(50) {
        let wearer = campaign.army(RED, 0, kind, &[]);
        campaign[wearer].items.push("Trollhide Coat".into());
    }
    let runs = many(&campaign, Phase::Globals, 100);
    assert_share(total(&runs, |run| run.number_of("Crag Troll")), 5_000, 2.0);
    assert_eq!(span(&runs, |run| run.number_of("Clay Soldier")), (50, 50));
}

#[test]
fn a_caster_who_dies_of_its_own_ritual_leaves_its_items_to_the_laboratory() {
    let (campaign, mage) = ordered("Heart's Pearls", |land, mage| {
        land[mage].items.push("Gill Charm".into());
        land[mage].body.wounds = RULES[&"Captain".into()].unit.hp - 1;
    });
    let runs = many(&campaign, Phase::Rituals, 300);
    assert_often(&runs, 62.39, |run| {
        run.actor(mage).is_none() && run[RED].vault == ["Gill Charm"]
    });
}
