//! The figure library is sound, and a unit's look follows from its data.

use super::check::check_look;
use super::{FigureLibrary, Layer, Look, Pose};
use crate::battle::{Ability, Checker, Place, Roster};
use crate::drawing::Ink;
use crate::files::{Document, Rgb, Source};

fn roster_with(units: &str) -> Result<Roster, String> {
    let text = format!("Roster(\nversion: 2,\nunits: {{\n{units}\n}})");
    let mut roster = Roster::built_in().unwrap();
    let added = roster.add_file(&Source::new("mine.ron", text));
    added.map(|_| roster).map_err(|error| error.to_string())
}

fn look_of(name: &str, roster: &Roster) -> Look {
    FigureLibrary::built_in().choose(name, &roster.units[name], roster)
}

/// The last part that a look names for a slot, which is the one that is drawn.
fn in_slot<'a>(look: &'a Look, slot: &str) -> Option<&'a str> {
    let (_, fitting) = FigureLibrary::built_in().plan_of(look);
    let fills = |name: &&String| fitting.get(*name).is_some_and(|part| part.slot == slot);
    look.parts.iter().rfind(fills).map(String::as_str)
}

#[test]
fn every_look_and_rule_names_only_what_exists() {
    let library = FigureLibrary::built_in();
    let of_parts = |parts: &Vec<String>| Look {
        parts: parts.clone(),
        ..Look::default()
    };
    let mut looks: Vec<_> = library.looks.values().cloned().collect();
    looks.extend(library.gear.iter().map(|rule| of_parts(&rule.parts)));
    for rule in &library.rules {
        looks.extend(rule.any.iter().chain([&rule.look]).cloned());
        looks.push(Look {
            plan: rule.plan.clone(),
            ..of_parts(&rule.wearing)
        });
    }
    let mut problems = Vec::new();
    for look in &looks {
        let (place, problems) = (Place::Level("look"), &mut problems);
        check_look(&mut Checker::new(place, problems), look);
    }
    assert_eq!(problems, []);
}

#[test]
fn plans_and_parts_name_only_joints_and_layers_that_they_have() {
    let library = FigureLibrary::built_in();
    assert!(library.plans.contains_key(FigureLibrary::USUAL_PLAN));
    assert!(library.plans.keys().eq(library.parts.keys()));
    for (name, plan) in &library.plans {
        let parts = &library.parts[name];
        let mut joints = Vec::new();
        for joint in &plan.joints {
            let is_attached = joint.on.as_ref().is_none_or(|on| joints.contains(&on));
            assert!(is_attached, "{name}: {}", joint.name);
            joints.push(&joint.name);
        }
        let mut layers = Vec::new();
        for layer in &plan.layers {
            let joint = match layer {
                Layer::Rider(joint) | Layer::Torso(joint) => joint,
                Layer::Near(layer, joint)
                | Layer::Far(layer, joint)
                | Layer::Weapon(layer, joint)
                | Layer::SecondWeapon(layer, joint) => {
                    layers.push(layer);
                    joint
                }
            };
            assert!(joints.contains(&joint), "{name}: {joint}");
        }
        let poses = plan.grips.values().chain([&plan.poses]);
        let keys = poses.flat_map(|poses| poses.values().flatten());
        let builds = parts.values().map(|part| &part.joints);
        for key in keys.chain(builds).chain(&plan.astride) {
            let unknown = key.keys().find(|joint| !joints.contains(joint));
            assert_eq!(unknown, None, "{name}");
        }
        for (part_name, part) in parts {
            let unknown = part.draws.keys().find(|layer| !layers.contains(layer));
            assert_eq!(unknown, None, "{name}: {part_name}");
        }
        let unknown = plan.wears.iter().find(|part| !parts.contains_key(*part));
        assert_eq!(unknown, None, "{name}");
        for pose in [Pose::Stand, Pose::Strike, Pose::Flinch, Pose::Dead] {
            assert!(plan.poses.contains_key(&pose), "{name}: {pose:?}");
        }
    }
}

#[test]
fn what_you_see_is_what_it_has() {
    let roster = roster_with(
        r#""Nobody": (weapons: ["Great Axe", "Crossbow"], armour: ["Full Plate", "Closed Helmet", "Tower Shield"])"#,
    );
    let look = look_of("Nobody", &roster.unwrap());
    let seen =
        ["weapon", "missile", "clothes", "helmet", "shield"].map(|slot| in_slot(&look, slot));
    let has = [
        "great axe",
        "crossbow",
        "plate armour",
        "great helm",
        "tower shield",
    ];
    assert_eq!(seen, has.map(Some));
}

#[test]
fn a_second_weapon_goes_in_the_hand_that_has_no_shield() {
    let roster = roster_with(
        r#""Two": (weapons: ["Sword", "Axe"]), "Guarded": (weapons: ["Sword", "Axe"], armour: ["Buckler"])"#,
    )
    .unwrap();
    let second = |name| look_of(name, &roster).second_weapon;
    assert_eq!(second("Two").as_deref(), Some("axe"));
    assert_eq!(second("Guarded"), None);
}

#[test]
fn a_look_of_its_own_covers_only_what_it_names() {
    let roster = roster_with(
        r#""Fop": (weapons: ["Pike"], armour: ["Iron Cap"], look: (parts: ["turban"]))"#,
    );
    let look = look_of("Fop", &roster.unwrap());
    assert_eq!(in_slot(&look, "helmet"), Some("turban"));
    assert_eq!(in_slot(&look, "weapon"), Some("pike"));
}

#[test]
fn a_new_body_keeps_nothing_of_the_old_one() {
    let roster = roster_with(
        r#""Cursed": (weapons: ["Lance"], traits: [Mounted, Demon], look: (plan: "beast"))"#,
    );
    let bare = Look {
        plan: Some("beast".to_owned()),
        ..Look::default()
    };
    assert_eq!(look_of("Cursed", &roster.unwrap()), bare);
}

#[test]
fn a_beast_in_a_name_makes_a_beast_only_of_the_unarmed() {
    let roster = roster_with(
        r#""Fell Wolf": (weapons: ["Bite"]), "Old Wolf": (weapons: ["Sword"]), "Wolf Priest": ()"#,
    )
    .unwrap();
    let plan = |name| look_of(name, &roster).plan;
    assert_eq!(plan("Fell Wolf").as_deref(), Some("beast"));
    assert_eq!([plan("Old Wolf"), plan("Wolf Priest")], [None, None]);
}

#[test]
fn no_built_in_unit_that_lacks_arms_is_a_person_and_every_rider_has_a_mount() {
    let roster = Roster::built_in().unwrap();
    for (name, unit) in &roster.units {
        let look = look_of(name, &roster);
        assert!(!unit.has(Ability::NoArms) || look.plan.is_some(), "{name}");
        assert!(
            !unit.has(Ability::Mounted) || look.mount.is_some(),
            "{name}"
        );
    }
}

#[test]
fn an_unknown_name_in_a_look_is_refused_with_its_place_and_a_suggestion() {
    for (look, cause) in [
        (
            r#"parts: ["turbin"]"#,
            r#"unknown part "turbin"; did you mean "turban"?"#,
        ),
        (
            r#"plan: "persn""#,
            r#"unknown body plan "persn"; did you mean "person"?"#,
        ),
        (
            r#"like: "knigt""#,
            r#"unknown look "knigt"; did you mean "knight"?"#,
        ),
    ] {
        let error = roster_with(&format!("\"Fop\": (\nlook: ({look}))")).unwrap_err();
        assert_eq!(error, format!("mine.ron:5: unit \"Fop\": {cause}"));
    }
}

#[test]
fn a_stored_look_opens_whole_and_is_written_back_whole() {
    let text = include_str!("../../../tests/fixtures/battle/roster-v2.ron");
    let roster = Roster::parse(&Source::new("roster-v2.ron", text)).unwrap();
    let expected = Look {
        like: Some("goblin".into()),
        plan: Some("person".into()),
        parts: vec!["pelt hood".into(), "barbed spear".into()],
        second_weapon: Some("torch".into()),
        mount: Some("wolf".into()),
        colours: [(Ink::Skin, Rgb([0x7f, 0xa8, 0x4a]))].into(),
        scale: Some(90),
        opacity: Some(95),
    };
    assert_eq!(roster.units["Night Rider"].look, Some(Box::new(expected)));
    let written = Source::new("again.ron", roster.to_ron().unwrap());
    assert_eq!(Roster::parse(&written).unwrap(), roster);
}

#[test]
fn a_look_that_would_not_be_drawn_is_refused() {
    let refusal = |look| roster_with(&format!("\"Fop\": (look: ({look}))")).err();
    let misfit = refusal(r#"plan: "fish", parts: ["turban"]"#).unwrap();
    assert!(misfit.ends_with(r#"the part "turban" does not fit the body plan "fish""#));
    let dyed = refusal(r##"colours: {Cloth: "#ff0000"}"##).unwrap();
    assert!(dyed.contains("the side's colour"));
    assert_eq!(refusal(r#"mount: "horse", parts: ["barding"]"#), None);
}
