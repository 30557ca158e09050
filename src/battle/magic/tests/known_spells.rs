//! Spells that belong to one kind of god, and spells that a mage is forbidden.

use super::*;

const BOLT: &str = "school: (Divine, 0), range: 20, precision: 100";

fn first_cast(drill: Drill) -> Option<String> {
    let run = drill.targets("Post", 9).run(1);
    run.casts(MAGE).first().map(|cast| cast.0.to_owned())
}

fn smites() -> String {
    let variant = |name, paths| {
        format!(
            r#""{name}": ({BOLT}, god_paths: [{paths}], parts: [(amount: 30, area: Squares(1))]),"#
        )
    };
    let spells = [
        ("Plain", "Holy, Blood"),
        ("Fiery", "Fire"),
        ("Stony", "Earth"),
    ];
    format!(
        r#"spells: {{{}}}, blessings: {{"Warm": (cost: (Fire, 4), traits: []), "Hard": (cost: (Earth, 3), traits: [])}}"#,
        spells.map(|(name, paths)| variant(name, paths)).concat()
    )
}

#[test]
fn a_priest_knows_only_the_variant_of_its_gods_best_path() {
    for (army, known) in [
        ("bless: []", "Plain"),
        ("god_path: Blood", "Plain"),
        (r#"bless: ["Warm"]"#, "Fiery"),
        (r#"bless: ["Warm", "Hard", "Hard"]"#, "Stony"),
        (r#"bless: ["Warm"], god_path: Earth"#, "Stony"),
    ] {
        let drill = Drill::mage("paths: {Astral: 1}").with(&smites()).army(army);
        assert_eq!(first_cast(drill).as_deref(), Some(known), "{army}");
    }
}

#[test]
fn a_script_cannot_name_another_gods_variant_unless_the_level_gives_no_god() {
    let priest = || Drill::mage(r#"paths: {Astral: 1}, script: [Cast("Fiery")]"#).with(&smites());
    assert_eq!(first_cast(priest()).as_deref(), Some("Fiery"));
    let drill = priest().army("god_path: Holy");
    assert_eq!(
        drill.targets("Post", 9).run(1).refusals(),
        [Refusal::OtherGod]
    );
}

#[test]
fn a_forbidden_spell_is_cast_only_where_the_script_names_it() {
    let spells = format!(
        r#"spells: {{"Weak": ({BOLT}, parts: [(amount: 12, area: Squares(1))]), "Strong": ({BOLT}, parts: [(amount: 60, area: Squares(1))])}}"#
    );
    for (orders, cast) in [
        ("", "Strong"),
        (r#"forbidden: ["strong"]"#, "Weak"),
        (
            r#"forbidden: ["Strong"], script: [Cast("Strong")]"#,
            "Strong",
        ),
    ] {
        let drill = Drill::mage(&format!("paths: {{Astral: 1}}, {orders}")).with(&spells);
        assert_eq!(first_cast(drill).as_deref(), Some(cast), "{orders}");
    }
    let misspelt = Drill::mage(r#"forbidden: ["Strung"]"#)
        .with(&spells)
        .level();
    let refusal = Setup::new(&misspelt, &ROSTER).unwrap_err().to_string();
    assert!(refusal.contains(r#"unknown spell "Strung""#), "{refusal}");
}
