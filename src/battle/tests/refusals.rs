//! A bad level is refused with its line, its place and the cause.

use super::lab::*;

/// The fields are on line 2, and the attacker's second squad on line 5.
fn refusal(fields: &str, commander: &str, squad: &str) -> String {
    let level = format!(
        r#"
        {fields}
        attacker: (commanders: [(unit: "Man", {commander} squads: [
            (unit: "Man", count: 1),
            ({squad}),
        ])]),
        defender: (commanders: [(unit: "Man")])"#
    );
    try_setup(&level).unwrap_err().to_string()
}

const ONE_MAN: &str = r#"unit: "Man", count: 1"#;

#[test]
fn a_bad_squad_is_named_with_its_line() {
    for (squad, cause) in [
        (
            r#"unit: "Archr", count: 1"#,
            r#"unknown unit "Archr"; did you mean "Archer"?"#,
        ),
        (
            r#"unit: "Man", count: 0"#,
            "count is 0, but must be from 1 to 120000",
        ),
        (
            r#"unit: "Man", count: 1, at: (40, 0)"#,
            "the x of `at` is 40, but must be from 0 to 39",
        ),
        (
            r#"unit: "Man", count: 1, formation: Line"#,
            "a line needs leadership 80, and its commander has 40",
        ),
        (
            r#"unit: "Man", count: 1, edits: (stats: {Size: 7})"#,
            "size is 7, but must be from 1 to 6",
        ),
        (
            r#"unit: "Man", count: 1, edits: (traits: [Aquatic])"#,
            "Man cannot breathe on land",
        ),
    ] {
        assert_eq!(
            refusal("", "", squad),
            format!("level.ron:5: attacker, commander 1, squad 2: {cause}")
        );
    }
}

#[test]
fn a_commander_cannot_lead_past_its_limits() {
    for (commander, squad, cause) in [
        (
            "",
            r#"unit: "Man", count: 40"#,
            "Man has 41 troops, but its leadership is 40",
        ),
        (
            "",
            r#"unit: "Corpse", count: 1"#,
            "Man has 1 undead and demons, but its undead leadership is 0",
        ),
        (
            "",
            &[ONE_MAN; 5].join("), ("),
            "the number of squads is 6, but must be from 0 to 5",
        ),
        (
            "script: [Hold, Hold, Hold, Hold, Hold, Hold],",
            ONE_MAN,
            "the number of steps in the script is 6, but must be from 0 to 5",
        ),
    ] {
        assert_eq!(
            refusal("", commander, squad),
            format!("level.ron:3: attacker, commander 1: {cause}")
        );
    }
}

#[test]
fn impossible_content_and_surroundings_are_refused() {
    for (fields, cause) in [
        (
            r#"units: {"Ghost": (hp: 0)},"#,
            r#"unit "Ghost": hp is 0, but must be from 1 to 9999"#,
        ),
        (
            r#"units: {"Ghost": (weapons: ["Swrod"])},"#,
            r#"unit "Ghost": unknown weapon "Swrod"; did you mean "Sword"?"#,
        ),
        (
            r#"weapons: {"Sling": (range: Thrown(0))},"#,
            r#"weapon "Sling": range is 0, but must be from 1 to 999"#,
        ),
        (
            r#"weapons: {"Fog": (attacks: 100, area: 1000, cloud: 150)},"#,
            r#"weapon "Fog": attacks times area times cloud is 15000000, but must be from 1 to 10000"#,
        ),
        (
            "scales: (heat: 4),",
            "scales: heat is 4, but must be from -3 to 3",
        ),
    ] {
        assert_eq!(
            refusal(fields, "", ONE_MAN),
            format!("level.ron:2: {cause}")
        );
    }
}

#[test]
fn an_empty_army_and_one_too_large_are_refused() {
    let refusal = |defender: &str| {
        try_setup(&format!(
            r#"attacker: (commanders: [(unit: "Man")]), defender: ({defender})"#
        ))
        .unwrap_err()
        .cause
    };
    assert_eq!(
        refusal(""),
        "defender: the army is empty: it needs a commander"
    );
    assert_eq!(
        refusal(r#"squads: [(unit: "Man", count: 4000000000)]"#),
        "defender: its 4000000000 troops do not fit its half of even the largest field"
    );
    let giants = r#"squads: [(unit: "Man", count: 19603, edits: (stats: {Size: 6}))]"#;
    assert_eq!(
        refusal(giants),
        "defender: the army does not fit its half of the 198 by 198 field"
    );
}

#[test]
fn names_are_found_in_any_letter_case() {
    let setup = setup(
        r#"units: {"Guard": (weapons: ["SWORD"])}, attacker: (commanders: [(unit: "guard")]), defender: (commanders: [(unit: "MAN")])"#,
    );
    assert_eq!(setup.deployment.units.len(), 2);
}
