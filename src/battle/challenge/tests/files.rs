//! Challenge files that are broken, and the armies that players keep.

use std::fs;

use super::{TOLL, open, toll};
use crate::battle::challenge::KeptArmies;
use crate::files::{Home, Notice, Source};

#[test]
fn a_broken_challenge_is_refused_with_its_line_and_cause() {
    let cases = [
        ("version: 1", "version: 2", 2, "from a newer Omenfall"),
        ("hint:", "hnit:", 5, "did you mean \"hint\"?"),
        (
            "Protect(\"Edda\")",
            "Protect(\"Eda\")",
            6,
            "did you mean \"Edda\"?",
        ),
        (
            "Protect(\"Edda\")",
            "Kill(\"Edda\")",
            6,
            "among the defender's names",
        ),
        (
            "Protect(\"Edda\")",
            "Kill(\"\")",
            6,
            "among the defender's names",
        ),
        (
            "Protect(\"Edda\")",
            "WinBy(0)",
            6,
            "the first round is round 1",
        ),
        (
            "\"Captain\", items",
            "\"Captain\", name: \"Edda\", items",
            6,
            "more than one",
        ),
        (
            "budget: 700",
            "budget: -5",
            7,
            "budget is -5, but must be from 1 to 20000",
        ),
        (
            "thrift: 600",
            "thrift: 701",
            8,
            "thrift is 701, but must be from 1 to 700",
        ),
        (
            "[\"Captain\", \"Forge Adept\"]",
            "[]",
            9,
            "at least one commander",
        ),
        ("\"Levy\"", "\"Levvy\"", 11, "did you mean \"Levy\"?"),
        (
            "[\"Girdle of Toil\"],\n",
            "[\"Girdle\"],\n",
            12,
            "unknown item",
        ),
        ("count: 8", "count: 80", 18, "the budget is 700"),
        (
            "\"Levy\", \"Knight\"",
            "\"Levy\"",
            23,
            "Knight is not among the troops",
        ),
        ("(30, 20)", "(35, 20)", 23, "outside the attacker's zone"),
        (
            "\"Bondsman\"",
            "\"Bondman\"",
            32,
            "did you mean \"Bondsman\"?",
        ),
    ];
    for (good, bad, line, cause) in cases {
        assert!(TOLL.contains(good), "{good}");
        let error = open(&Source::new("toll.ron", TOLL.replacen(good, bad, 1))).unwrap_err();
        assert!(error.cause.contains(cause), "{bad}: {error}");
        assert_eq!(
            (error.file.as_str(), error.line),
            ("toll.ron", Some(line)),
            "{error}"
        );
    }
}

#[test]
fn each_player_keeps_an_army_for_each_challenge_and_takes_them_to_a_new_name() {
    let folder = tempfile::tempdir().unwrap();
    let (home, level, notices) = (Home::at(folder.path()), toll().battle, &mut Vec::new());
    let [ada, bo, adah] = ["Ada", "Bo", "Adah"].map(|name| KeptArmies::of(name, &home));
    ada.save("toll", &level).unwrap();
    assert_eq!(ada.load("toll", notices).as_ref(), Some(&level.attacker));
    assert_eq!(
        (ada.load("ford", notices), bo.load("toll", notices)),
        (None, None)
    );
    ada.move_to(&adah).unwrap();
    assert_eq!(adah.load("toll", notices), Some(level.attacker));
    assert_eq!(*notices, []);
}

#[test]
fn a_damaged_army_is_set_aside_and_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (home, mut notices) = (Home::at(folder.path()), Vec::new());
    let armies = KeptArmies::of("Ada", &home);
    armies.save("toll", &toll().battle).unwrap();
    fs::write(home.data("armies/challenges/ada/toll.ron"), "BattleArmy(").unwrap();
    assert_eq!(armies.load("toll", &mut notices), None);
    let [Notice::SetAside { kept_as, .. }] = &notices[..] else {
        panic!("{notices:?}");
    };
    armies.save("toll", &toll().battle).unwrap();
    assert_eq!(fs::read_to_string(kept_as).unwrap(), "BattleArmy(");
}
