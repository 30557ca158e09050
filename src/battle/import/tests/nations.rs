//! Nations: capitals, gods, mods' own nations, and the duels that they fight.

use super::*;
use crate::battle::workshop::{Duel, Player, Stage};
use crate::battle::{Setup, Side, Terrain};

fn with_capitals() -> Tables {
    let tables = Tables::new();
    for (name, text) in [
        (
            "MagicSites",
            "id\tname\thmon1\thcom1\tgold\n9\tToll Keep\t4\t5\t1.5E+20\n",
        ),
        (
            "attributes_by_nation",
            "nation_number\tattribute\traw_value\n5\t52\t9\n5\t289\t3\n5\t313\t191\n5\t294\t7\n5\t139\t2\n5\t76\t2\n\
             5\t74\t6\n5\t700\t9.0072E+15\n",
        ),
        (
            "pretender_types_by_nation",
            "monster_number\tnation_number\n5\t5\n",
        ),
    ] {
        fs::write(tables.path(&format!("{name}.csv")), text).unwrap();
    }
    tables
}

#[test]
fn a_nation_has_its_capitals_recruits_and_its_gods() {
    let gods = b"#newmonster 50\n#name \"Road God\"\n#startdom 2\n#homerealm 3\n#end\n\
                 #newmonster 51\n#name \"Sea God\"\n#startdom 2\n#homerealm 4\n#end";
    let import = with_capitals().import(&[gods]).unwrap();
    let nation = &import.roster.nations["Kaldmark (early)"];
    assert_eq!(nation.troops[3..], ["Gate Warden #7", "Bridge Troll"]);
    assert_eq!(nation.commanders, ["Banneret", "Ash Reader", "Pit Fiend"]);
    assert_eq!(nation.gods, ["Pit Fiend", "Road God"]);
    assert_eq!(nation.heroes, ["Bolt Thrower"]);
    assert_eq!(nation.guardian_spirit.as_deref(), Some("Old Bones"));
    assert_eq!(
        [&nation.militia, &nation.militia_commanders],
        [&["Bolt Thrower"], &["Ash Reader"]]
    );
    assert_eq!(nation.unmodelled, ["attributes of unknown meaning (700)"]);
    assert!(import.report.missing_tables.is_empty());
}

#[test]
fn the_report_names_the_tables_that_would_complete_the_nations() {
    assert_eq!(
        plain().report.missing_tables,
        [
            "MagicSites.csv",
            "attributes_by_nation.csv",
            "pretender_types_by_nation.csv"
        ]
    );
}

#[test]
fn a_broken_optional_table_is_left_out_with_a_warning() {
    let tables = with_capitals().rewrite("MagicSites.csv", |text| text.replace("id\t", "nr\t"));
    let import = tables.import(&[]).unwrap();
    let last = import.report.warnings.listed.last().unwrap();
    assert!(
        last.ends_with("MagicSites.csv:1: the column \"id\" is missing, so the table is left out")
    );
}

#[test]
fn a_mod_makes_a_nation_with_a_capital_and_changes_an_old_one() {
    let text = b"#selectnation 150\n#clearnation\n#name \"Polder\"\n#era 2\n#addrecunit \"Gate Warden\"\n#addreccom 50\n\
                 #startsite \"Sluice\"\n#addgod 4\n#end\n\
                 #newsite 1500\n#name \"Sluice\"\n#homemon 2\n#gems 2 1\n#end\n\
                 #newmonster 50\n#name \"Reeve\"\n#gcost 10010\n#goodleader\n#end\n\
                 #selectnation 5\n#clearrec\n#delgod 5\n#hero1 3\n#end";
    let import = with_capitals().import(&[text]).unwrap();
    let (new, old) = (
        &import.roster.nations["Polder (middle)"],
        &import.roster.nations["Kaldmark (early)"],
    );
    assert_eq!(new.troops, ["Gate Warden", "Bolt Thrower"]);
    assert_eq!(
        [&new.commanders, &new.gods],
        [&["Reeve"], &["Bridge Troll"]]
    );
    // 10 of its own, and 60 for a commander who leads 80.
    assert_eq!(import.unit(50).gold, 70);
    assert_eq!(
        [&old.troops, &old.heroes],
        [&["Bridge Troll"], &["Banneret"]]
    );
    assert!(old.gods.is_empty() && import.mod_warnings().is_empty());
}

#[test]
fn imported_nations_fight_a_duel_that_remembers_its_roster() {
    let roster = plain().roster;
    let players = ["Kaldmark (early)", "Kaldmark (late)"].map(|it| Player::new(it, it, true));
    let duel = Duel::new(players, 1500, Terrain::Plain, 1, &roster).drawing_on(Some("old".into()));
    assert_eq!(duel.stage(), Stage::Fight);
    assert!(
        Side::ARMIES
            .into_iter()
            .all(|side| duel.breaches(side, &roster).is_empty())
    );
    let setup = Setup::new(&duel.level(), &roster).unwrap();
    assert_eq!(setup.level.roster.as_deref(), Some("old"));
    assert!(
        Side::ARMIES
            .into_iter()
            .all(|side| setup.deployment.count(side) > 20)
    );
}
