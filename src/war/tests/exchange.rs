//! The files shared with Fantasy War Sim and spreadsheets.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::*;
use crate::war::exchange::{Format, Import};

const SHEET: &str = "name,classId,size,str,faction,notes,doctrines\n\
    Café Guard,infantry,150,80,North,\"Holds, always\",heavy_protection;Anti-Air\n\
    Reapers,Hel’s Legion,90,70,,,elemental_ammunition:Fire\n";

pub fn import_into(war: &mut War, name: &str, bytes: impl AsRef<[u8]>) {
    Import::parse(name, bytes.as_ref(), &war.classes)
        .unwrap()
        .apply(war)
        .unwrap();
}

pub fn imported(name: &str, bytes: impl AsRef<[u8]>) -> War {
    let mut war = War::new("Test");
    import_into(&mut war, name, bytes);
    war
}

pub fn problems(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Import::parse(name, bytes.as_ref(), &Classes::default())
        .unwrap_err()
        .to_string()
}

pub fn previewed(war: &War, name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let import = Import::parse(name, bytes.as_ref(), &war.classes).unwrap();
    import.preview(war).unwrap().lines()
}

pub fn exported(war: &War, format: Format) -> String {
    String::from_utf8(format.bytes(war).unwrap()).unwrap()
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_is_written_as_the_original_writes_it() {
    let expected = "name,classId,size,str,originalSize,originalStr,faction,notes,doctrines\r\n\
        Café Guard,swords,150,80,150,80,North,\"Holds, always\",heavy_protection;anti_air\r\n\
        Reapers,hels-legion,90,70,90,70,,,elemental_ammunition:fire";
    assert_eq!(
        exported(&imported("a.csv", SHEET), Format::ArmySheet),
        expected
    );
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let semicolons = "Army Name;CLASS;Size;Strength;Faction;Notes;Doctrines\r\
        Café Guard;SWORDS;150;80;North;Holds, always;heavy_protection;anti_air\r\
        Reapers;Reaper Legion;90;70;;;elemental_ammunition:fire";
    let variants: [Vec<u8>; 6] = [
        semicolons.into(),
        SHEET
            .replace(',', "\t")
            .replace("\t always", ", always")
            .into(),
        format!(
            "\u{feff}Our armies,,\r\n\r\n{}\r\n,,,\r\n",
            SHEET.replace('\n', "\r\n\r\n")
        )
        .into(),
        "\u{feff}"
            .encode_utf16()
            .chain(SHEET.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect(),
        encoding_rs::WINDOWS_1252.encode(SHEET).0.into(),
        zipped(&[
            ("war/Armies.CSV", SHEET.as_bytes()),
            ("war/factions.csv", b"name"),
            ("war/manifest.json", b"{}"),
        ]),
    ];
    for variant in variants {
        assert_eq!(
            exported(&imported("a.csv", variant), Format::ArmySheet),
            exported(&imported("a.csv", SHEET), Format::ArmySheet)
        );
    }
}

#[test]
fn every_bad_row_is_listed_with_its_column() {
    let sheet = "name,class,size,str,doctrines\nA,cavalyr,1.5,-3,\n\n,pikes,1,1,anti_air:fire\na,pikes,1,9999999999,,extra\nB,pikes,\"1";
    let expected = [
        "a.csv:2: row 2, column class: unknown class \"cavalyr\"; did you mean \"cavalry\"?",
        "a.csv:2: row 2, column size: \"1.5\" is not a whole number",
        "a.csv:2: row 2, column str: -3 is below 0",
        "a.csv:4: row 4, column name: the name is empty",
        "a.csv:4: row 4, column doctrines: anti_air takes no value after it",
        "a.csv:5: row 5, after column 5: \"extra\" has no header; is a quote missing?",
        "a.csv:5: row 5, column name: \"a\" is already in row 2",
        "a.csv:5: row 5, column str: 9999999999 is above the limit of 1000000000",
        "a.csv:6: row 6: a quote opens column 3, and none closes it at its end",
    ];
    assert_eq!(problems("a.csv", sheet), expected.join("\n"));
}

#[test]
fn a_bad_header_or_an_empty_sheet_is_refused() {
    assert!(
        problems("a.csv", "name,class,sise,str\nA,pikes,1,1").contains("did you mean \"size\"?")
    );
    assert!(
        problems("a.csv", "name,class,size,str,strength\nA,pikes,1,1,1").contains("both give str")
    );
    assert!(problems("a.csv", "name,class,size,str\n").contains("no rows"));
    assert!(problems("a.csv", " \n").contains("empty"));
}

#[test]
fn a_row_updates_its_namesake_and_keeps_the_id() {
    let mut war = imported("a.csv", SHEET);
    let id = war.armies[0].id.clone();
    import_into(
        &mut war,
        "b.csv",
        "name,class,size,str\nNew,pikes,1,1\nCAFÉ GUARD,pikes,5,6",
    );
    let first = &war.armies[0];
    assert_eq!(
        (
            &first.id,
            first.size,
            first.notes.as_str(),
            war.armies[2].name.as_str()
        ),
        (&id, 5, "Holds, always", "New")
    );
    import_into(
        &mut war,
        "f.csv",
        "Faction,Alignment,Notes\nnorth,ENEMY,Cold folk\nSouth,friendly,",
    );
    assert_eq!(
        exported(&war, Format::FactionSheet),
        "name,relation,notes\r\nNorth,enemy,Cold folk\r\nSouth,ally,"
    );
}

#[test]
fn a_formula_stays_text_in_a_spreadsheet() {
    let war = imported("a.csv", "name,class,size,str,notes\n=SUM(A1),pikes,1,1,-5");
    assert!(exported(&war, Format::ArmySheet).ends_with("\"\t=SUM(A1)\",pikes,1,1,1,1,,-5,"));
}

#[test]
fn bundles_are_stored_and_may_be_empty_but_not_partial_or_huge() {
    let bytes = Format::Bundle.bytes(&War::new("Test")).unwrap();
    assert!(imported("a.zip", &bytes).armies.is_empty());
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert!(
        (0..3).all(|index| archive.by_index(index).unwrap().compression()
            == zip::CompressionMethod::Stored)
    );
    assert!(
        problems("a.zip", zipped(&[("armies.csv", SHEET.as_bytes())]))
            .contains("has no factions.csv")
    );
    assert!(
        problems("a.zip", zipped(&[("armies.csv", &vec![0; 33 << 20])]))
            .contains("larger than the limit")
    );
}

#[test]
fn a_full_export_imports_unchanged_and_names_only_built_in_classes() {
    let (mut war, mut dice) = (imported("a.csv", SHEET), Dice::new(1));
    let own = war
        .classes
        .add("Boar Riders", &ClassId::new("cavalry"))
        .unwrap();
    (
        war.armies[0].edit().class,
        war.factions[0].notes,
        war.meters.supply,
    ) = (own, "Cold folk".into(), -2);
    war.apply(&Command::NextTurn, &mut dice).unwrap();
    war.weather.begin(Phenomenon::WildMagicStorm, &mut dice);
    war.load_example();
    nearby(
        &mut war,
        Defender,
        "thieves:1/1",
        NearbyAction::ThievesStealStr,
    );
    fought(&mut war, &mut dice).unwrap();
    let unstamped = |war: &War| {
        let mut export: Value = serde_json::from_str(&exported(war, Format::Everything)).unwrap();
        (export["exportedAt"], export["updatedAt"]) = (Value::Null, Value::Null);
        export
    };
    let back = imported("a.json", exported(&war, Format::Everything));
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Log) {
        let import = Import::parse(
            format.file_name(),
            &format.bytes(&war).unwrap(),
            &war.classes,
        );
        assert_eq!(import.unwrap().passed_over, Default::default(), "{format}");
    }
    assert_eq!(unstamped(&back), unstamped(&war));
    assert_eq!(
        (&back.history[0].sides, &back.classes),
        (&war.history[0].sides, &war.classes)
    );
    assert_eq!(unstamped(&war)["armies"][1]["classId"], "cavalry");
    assert_eq!(
        imported("a.csv", exported(&war, Format::ArmySheet)).armies[1]
            .class
            .as_str(),
        "cavalry"
    );
}

#[test]
fn a_full_import_replaces_only_the_parts_that_it_has() {
    let mut war = imported("a.csv", SHEET);
    let entry = json!({"winner": "attacker", "somethingNew": [1, "two"]});
    let file = json!({"battleHistory": [entry], "weather": {"tag": "hail", "intensity": "9", "phenomenaBaseChance": 0}});
    import_into(&mut war, "a.json", file.to_string());
    assert_eq!(
        (
            war.armies.len(),
            war.weather.tag,
            war.weather.intensity,
            war.calendar.phenomena_chance
        ),
        (2, Tag::Clear, 3, 0)
    );
    assert_eq!(
        serde_json::from_str::<Value>(&exported(&war, Format::History)).unwrap()["battleHistory"],
        json!([entry])
    );

    let loose = json!({"classId": "pikes", "size": "12.0", "doctrines": ["anti_air", "anti_air", "elemental_ammunition", "x"]});
    import_into(
        &mut war,
        "a.json",
        json!({"schemaVersion": 8, "armies": [loose]}).to_string(),
    );
    assert!(
        exported(&war, Format::ArmySheet).ends_with("doctrines\r\nArmy,pikes,12,0,12,0,,,anti_air")
    );
}

#[test]
fn a_broken_full_import_is_refused_whole() {
    for (file, cause) in [
        ("[]", "is a JSON object"),
        ("{\"title\": 1}", "is a JSON object"),
        ("{\"weather\": []}", "weather: this must be an object"),
        (
            "{\"battleHistory\": [3]}",
            "battleHistory[0]: an entry must be an object",
        ),
        (
            "{\"armies\": [{\"classId\": \"pikse\"}]}",
            "armies[0].classId: unknown class \"pikse\"; did you mean \"pikes\"?",
        ),
        (
            r#"{"armies": [{"classId": "pikes", "size": 12.9}]}"#,
            "armies[0].size: \"12.9\" is not a whole number",
        ),
        (
            r#"{"armies": [{"classId": "pikes", "size": 1, "str": -4}]}"#,
            "armies[0].str: -4 is below 0",
        ),
        (
            r#"{"war": {"factionRelations": {"north": "wary"}}}"#,
            "war.factionRelations.north: unknown relation \"wary\"",
        ),
        ("{\n\"armies\": [", "a.json:2: this is not valid JSON"),
    ] {
        assert!(problems("a.json", file).contains(cause), "{file}");
    }
}

#[test]
fn the_armies_and_factions_json_add_only_new_ids() {
    for format in [Format::Armies, Format::Factions] {
        let mut war = imported("a.csv", SHEET);
        let file = exported(&war, format);
        war.armies.remove(0);
        war.armies[0].edit().size = 1;
        import_into(&mut war, "a.json", file);
        let armies: Vec<_> = war
            .armies
            .iter()
            .map(|army| (army.size, army.faction.as_str()))
            .collect();
        assert_eq!(
            (armies, war.factions.len()),
            (vec![(1, ""), (150, "North")], 1)
        );
    }
}

#[test]
fn files_past_their_limits_are_refused() {
    let values = format!("{{\"battleHistory\": [{}0]}}", "0,".repeat(10_000_000));
    assert!(problems("a.json", values).contains("more than 10000000 values"));
    let late = format!("{}\nname,classId,size,str", "x".repeat(1 << 20));
    assert!(problems("a.csv", late).contains("no header row"));
    let factions = "(),".repeat(10_000_000);
    let war = format!("War(version: 1, name: \"Babel\", factions: [{factions}])");
    assert!(problems("a.ron", war).contains("more than 10000000 values"));
    let armies = "(),".repeat(100_001);
    let war = format!("War(version: 1, name: \"Horde\", armies: [{armies}])");
    assert!(problems("a.ron", war).contains("at most 100000 armies"));
}

#[test]
fn json_reads_numbers_as_people_write_them_and_names_all_that_it_passes_over() {
    let file = json!({"exportedAt": "2026-01-01T00:00:00Z", "author": "me", "armies": [
        {"name": "Watch", "classId": "pikes", "size": "2,400", "str": " 70", "banner": "red"},
        {"name": "Bows", "classId": "archers", "Size": 90, "doctrines": ["anti_air", "anti-majic"]},
    ]});
    let war = imported("a.json", file.to_string());
    let stats = [0, 1].map(|place| (war.armies[place].size, war.armies[place].str));
    assert_eq!(stats, [(2400, 70), (90, 0)]);
    assert_eq!(
        previewed(&War::new("Test"), "a.json", file.to_string()),
        [
            "Armies added: 2",
            "Passed over: in armies[0], unknown key \"banner\"",
            "Passed over: in armies[1], the spelling of \"Size\"; it is taken as \"size\"",
            "Passed over: in armies[1], the lack of \"str\"; it is taken as 0",
            "Passed over: in armies[1].doctrines, unknown doctrine \"anti-majic\"; did you mean \"anti_magic\"?",
            "Passed over: unknown key \"author\"",
        ]
    );
}

#[test]
fn a_full_import_says_what_it_changes_removes_and_brings_into_range() {
    let war = imported("a.csv", SHEET);
    let mut file: Value = serde_json::from_str(&exported(&war, Format::Everything)).unwrap();
    file["armies"].as_array_mut().unwrap().pop();
    file["armies"][0]["size"] = json!(40);
    file["weather"]["tag"] = json!("HAIL");
    file["settings"]["assistHinderDiceCap"] = json!(99);
    file["war"]["factionRelations"]["atlantis"] = json!("ally");
    let lines = previewed(&war, "a.json", file.to_string());
    for line in [
        "Updated Café Guard: size from 150 to 40",
        "Updated the settings: assistHinderDiceCap from 6 to 20",
        "Removed Reapers",
        "Passed over: in weather.tag, \"HAIL\"; it is taken as \"CLEAR\"",
        "Passed over: in settings.assistHinderDiceCap, 99; it is taken as 20",
        "Passed over: the relation of \"atlantis\", which is no faction",
    ] {
        assert!(lines.contains(&line.into()), "{line}\n{lines:#?}");
    }
}

#[test]
fn an_export_that_could_not_be_imported_is_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |war: &War, format: Format| {
        let path = folder.path().join(format.file_name());
        let cause = format.export(war, &path).unwrap_err().cause;
        assert!(!path.exists());
        cause
    };
    let mut war = imported("a.csv", SHEET);
    war.armies[1].edit().name = "Café Guard".into();
    assert!(refusal(&war, Format::ArmySheet).contains("is already in row 2"));
    war.armies.pop();
    war.armies[0].edit().notes = "x".repeat(32 << 20);
    for format in [Format::ArmySheet, Format::Bundle] {
        assert!(refusal(&war, format).contains("limit of 32 MB"));
    }
    war.armies[0].edit().notes = "x".repeat(256 << 20);
    assert!(refusal(&war, Format::Everything).contains("limit of 256 MB"));
    war.armies.clear();
    war.factions = (0..=100_000)
        .map(|n| Faction::named(&n.to_string()))
        .collect();
    assert!(refusal(&war, Format::FactionSheet).contains("at most 100000 rows"));
}

#[test]
fn every_export_of_an_empty_war_imports() {
    let war = War::new("Test");
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Log) {
        let back = imported(format.file_name(), format.bytes(&war).unwrap());
        assert_eq!(back.armies.is_empty(), format != Format::Template);
    }
}

#[test]
fn the_template_imports() {
    assert_eq!(
        imported("a.csv", exported(&War::new("Test"), Format::Template))
            .armies
            .len(),
        3
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_survives_a_sheet(name in "[=+@a\",;é-]([ =a\",;\t\r\n]*z)?", notes in "([=\"a'][,;='\"\t\r\n a]*\")?") {
        let mut war = War::new("Test");
        war.save_army(Army { notes: notes.clone(), ..Army::new(&name, ClassId::default(), 1, 1) }).unwrap();
        let back = imported("a.csv", exported(&war, Format::ArmySheet));
        prop_assert_eq!((&back.armies[0].name, &back.armies[0].notes), (&name, &notes));
    }
}

#[test]
fn a_key_that_is_given_twice_is_named() {
    let file =
        r#"{"armies": [{"name": "Van", "classId": "pikes", "size": 5, "str": 1, "str": 2}]}"#;
    let named = "Passed over: the earlier value of armies[0].str, which is given twice";
    assert!(previewed(&War::new("Test"), "a.json", file).contains(&named.to_owned()));
}

#[test]
fn a_history_that_is_not_a_list_of_objects_is_refused_with_its_place() {
    let cases = [
        (
            r#"{"battleHistory": [{}, 3]}"#,
            "battleHistory[1]: an entry must be an object",
        ),
        (
            r#"{"battleHistory": {"id": 1}}"#,
            "battleHistory: this must be a list",
        ),
        (
            r#"{"battleHistory": [{}], "battleHistory": "none"}"#,
            "battleHistory: this must be a list",
        ),
        (
            r#"{"battleHistory": [{}]} and more"#,
            "this is not valid JSON",
        ),
    ];
    for (text, cause) in cases {
        let problems = Import::parse("war.json", text.as_bytes(), &Classes::default()).unwrap_err();
        assert!(problems.to_string().contains(cause), "{problems}");
    }
}
