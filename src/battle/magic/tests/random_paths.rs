//! Levels of magic that are rolled for each battle.

use super::*;
use crate::battle::{Stat, Unit};

/// Nature 1, one of four elements, and one time in ten Astral or Death.
const WIZARD: &str = "Hedge Wizard";

fn wizards(count: usize, fields: &str) -> Drill {
    let wizard = format!(r#"unit: "{WIZARD}", {fields}"#);
    let drill = Drill::default().enemy(r#"unit: "Post", at: (0, 0)"#);
    (0..count).fold(drill, |drill, _| drill.commander(&wizard))
}

fn paths_in(run: &mut Run) -> Vec<Paths> {
    let wizards = run.all(WIZARD).into_iter();
    wizards.map(|unit| run.profile(unit).paths).collect()
}

#[test]
fn each_pick_falls_on_its_paths_alike_and_at_its_chance() {
    let rolled = paths_in(&mut wizards(600, "script: [Hold, Hold]").run(1));
    let with = |path| rolled.iter().filter(|paths| paths[path] == 1).count();
    let elements = [Path::Fire, Path::Air, Path::Water, Path::Earth];
    assert_eq!(
        (with(Path::Nature), elements.map(with).iter().sum()),
        (600, 600)
    );
    elements
        .into_iter()
        .for_each(|path| assert_rate(with(path), 600, 0.25));
    assert_rate(with(Path::Astral) + with(Path::Death), 600, 0.1);
}

#[test]
fn the_roll_follows_the_seed_unless_the_level_fixes_the_paths() {
    let setup = wizards(20, "").setup();
    let rolled = |seed| paths_in(&mut Run::new(&setup, seed, 1));
    assert_eq!(rolled(1), rolled(1));
    assert_ne!(rolled(1), rolled(2));
    let fixed = paths_in(&mut wizards(20, "paths: {Nature: 1, Air: 1}").run(1));
    assert!(fixed.iter().all(|paths| paths.to_string() == "A1 N1"));
}

#[test]
fn a_rolled_path_casts_is_raised_by_items_and_gives_its_leadership() {
    let mut level = Drill::mage(r#"items: ["Charm"], script: [Cast("Test")]"#)
        .with(r#"items: {"Charm": (boost: {Death: 1, Fire: 1})}"#)
        .spell("path: (Death, 3), parts: [(work: Buff([Luck]))]")
        .level();
    let random = RandomPath {
        from: vec![Path::Death],
        levels: 2,
        ..RandomPath::default()
    };
    level.units.get_mut("Mage").unwrap().random_paths = vec![random];
    let setup = Arc::new(Setup::new(&level, &ROSTER).unwrap());
    assert!(
        setup.warnings[0]
            .to_string()
            .contains("depends on random magic")
    );
    let mut run = Run::new(&setup, 1, 1);
    let profile = run.profile(MAGE);
    assert_eq!(profile.paths.to_string(), "D3");
    assert_eq!(profile.stat(Stat::UndeadLeadership), 999 + 3 * 30);
    assert_eq!(run.costs(MAGE, "Test")[0].level, 3);
}

#[test]
fn the_outcomes_of_a_type_are_listed_with_their_chances() {
    let random = RandomPath {
        from: vec![Path::Fire, Path::Air],
        chance: 50,
        levels: 1,
        picks: 2,
    };
    assert_eq!(random.to_string(), "2 × 50%: +1 Fire or Air");
    let unit = Unit {
        random_paths: vec![random],
        ..Unit::default()
    };
    let outcomes = path_outcomes(&unit).into_iter();
    let outcomes: Vec<_> = outcomes
        .map(|(paths, chance)| format!("{paths}: {chance}"))
        .collect();
    assert_eq!(
        outcomes,
        [
            "F1: 2500",
            "A1: 2500",
            ": 2500",
            "F1 A1: 1250",
            "F2: 625",
            "A2: 625"
        ]
    );
}

#[test]
fn a_pick_with_no_paths_is_refused() {
    let mut level = Drill::mage("").level();
    level.units.get_mut("Mage").unwrap().random_paths = vec![RandomPath::default()];
    let refusal = Setup::new(&level, &ROSTER).unwrap_err().to_string();
    assert!(
        refusal.contains("the number of paths to pick from is 0"),
        "{refusal}"
    );
}
