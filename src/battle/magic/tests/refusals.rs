//! Levels whose magic is wrong.

use super::*;

fn refusal(drill: Drill) -> String {
    Setup::new(&drill.level(), &ROSTER).unwrap_err().to_string()
}

#[test]
fn a_misspelt_name_is_refused_with_its_place_and_a_guess() {
    let spell = refusal(Drill::mage(r#"script: [Cast("Skyblot")]"#));
    assert_eq!(
        spell,
        r#"attacker, commander 1: unknown spell "Skyblot"; did you mean "Skybolt"?"#
    );
    assert!(
        refusal(Drill::mage(r#"items: ["Dread Hlem"]"#)).contains(r#"did you mean "Dread Helm"?"#)
    );
    assert!(
        refusal(Drill::mage("").army(r#"bless: ["Zael"]"#)).contains(r#"did you mean "Zeal"?"#)
    );
    assert!(
        refusal(Drill::mage("").spell(r#"parts: [(work: Polymorph("Tod"))]"#))
            .contains(r#"did you mean "Toad"?"#)
    );
}

#[test]
fn impossible_numbers_are_refused() {
    for (drill, cause) in [
        (Drill::mage("paths: {Fire: 21}"), "the level of Fire is 21"),
        (
            Drill::mage("gems: {Air: 61}"),
            "the number of Air gems is 61",
        ),
        (Drill::mage("gems: {Holy: 1}"), "no Holy gems"),
        (
            Drill::mage("").army("research: {Evocation: 10}"),
            "research in Evocation is 10",
        ),
        (
            Drill::mage("").army(r#"bless: ["Burning Blades", "Funeral Pyre"]"#),
            "13 points of Fire",
        ),
        (
            Drill::mage("").spell("count: 501, parts: [()]"),
            "count is 501",
        ),
        (
            Drill::mage("").spell("count: 500, parts: [(area: Squares(21))]"),
            "areas and summons is 10500",
        ),
        (
            Drill::mage("").spell("parts: []"),
            "the number of parts is 0",
        ),
    ] {
        let refusal = refusal(drill);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn an_item_that_does_not_fit_is_refused() {
    assert!(refusal(Drill::mage(r#"items: ["Oath", "Giant's Bane"]"#)).contains("needs two hands"));
    assert!(
        refusal(Drill::mage(r#"items: ["Quarry Maul"]"#))
            .contains("only for a bearer of strength 12 or more")
    );
}

#[test]
fn a_spell_that_cannot_be_cast_is_only_a_warning() {
    let (_, problems) = Setup::draft(
        &Drill::mage(r#"paths: {Air: 1}, script: [Cast("Skybolt")]"#)
            .researched()
            .level(),
        &ROSTER,
    );
    assert_eq!(
        problems
            .iter()
            .map(|problem| (problem.severe, &*problem.cause))
            .collect::<Vec<_>>(),
        [(
            false,
            "Skybolt cannot be cast: it needs Air 2, and the caster has 1"
        )]
    );
}
