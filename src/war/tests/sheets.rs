//! Sheets as people type them, what they update, and what a spreadsheet makes of ours.

use super::exchange::{exported, import_into, imported, previewed, problems};
use super::*;
use crate::text::joined;
use crate::war::exchange::Format;

const SAVED: &str = "name,class,size,str,originalSize,faction,notes,doctrines\n\
    Watch,pikes,1300,50,1600,Vale,Holds the pass,anti_air\n";

/// The army of a sheet with these further columns and cells.
fn army_with(columns: &str, cells: &str) -> Army {
    let sheet = format!("name,class,size,str,{columns}\nA,archers,1,1,{cells}\n");
    Army::clone(&imported("a.csv", sheet).armies[0])
}

#[test]
fn a_quote_inside_a_cell_is_text() {
    let sheet = "name,class,size,str,notes\n\
        The \"Red\" Hand,pikes,1,1,range 18\" or so\n\
        \"Old\" Guard,pikes,1,1,\"says \"\"no\"\", twice\" \n\
        Riders, cavalry, 1, 1, \"fast, and 9\"\" tall\"\n\
        Bows,archers,1,1,range 24\"\n";
    let war = imported("a.csv", sheet);
    let read = war.armies.iter().map(|army| (&*army.name, &*army.notes));
    assert_eq!(
        read.collect::<Vec<_>>(),
        [
            ("The \"Red\" Hand", "range 18\" or so"),
            ("\"Old\" Guard", "says \"no\", twice"),
            ("Riders", "fast, and 9\" tall"),
            ("Bows", "range 24\""),
        ]
    );
}

#[test]
fn a_stray_opening_quote_does_not_swallow_rows() {
    let sheet = "name,class,size,str,notes\r\n\r\nA,pikes,1,1,\"two\r\nlines\"\r\n\
        B,pikes,1,1,\"slow\r\nC,pikes,1,1,moves 6\" a turn\r\n";
    assert_eq!(
        problems("a.csv", sheet),
        "a.csv:4: row 4: a quote opens column 5, and none closes it at its end"
    );
}

#[test]
fn a_whole_number_is_read_in_any_form_that_has_one_reading() {
    let read = |text: &str| army_with("originalSize", &format!("\"{text}\"")).original_size;
    for text in [
        "2400",
        "2400.0",
        "2400,00",
        "2,400",
        "2 400",
        "2\u{a0}400",
        "2'400",
        "2,400.00",
        "2.400,00",
        "2400.000",
    ] {
        assert_eq!(read(text), 2400, "{text}");
    }
    assert_eq!(
        [read("1.200.000"), read("0.000"), read("")],
        [1_200_000, 0, 1]
    );
    for (text, cause) in [
        ("2.400", "could mean 2400 or 2.4"),
        ("20.000", "could mean 20000 or 20;"),
        ("24,50", "is not a whole number"),
        ("2.4E+03", "is not a whole number"),
        ("ninety", "is not a whole number"),
        ("-2,400", "is below 0"),
    ] {
        let sheet = format!("name,class,size,str,originalStr\nA,pikes,1,1,\"{text}\"");
        assert!(problems("a.csv", sheet).contains(cause), "{text}");
    }
}

#[test]
fn a_column_that_a_sheet_lacks_leaves_its_field_alone() {
    let mut war = imported("a.csv", SAVED);
    let own = war.classes.add("Halberds", &ClassId::new("pikes")).unwrap();
    war.armies[0].edit().class = own;
    war.battle.load(Attacker, Army::clone(&war.armies[0]));
    let (before, sheet) = (
        war.armies[0].clone(),
        "name,class,size,str\nWatch,pikes,900,50",
    );
    assert_eq!(
        previewed(&war, "b.csv", sheet),
        ["Armies updated: 1", "Updated Watch: size from 1300 to 900"]
    );
    import_into(&mut war, "b.csv", sheet);
    let expected = Army {
        size: 900,
        updated: war.armies[0].updated,
        ..Army::clone(&before)
    };
    assert_eq!((&*war.armies[0], war.unsaved(Attacker)), (&expected, None));

    import_into(&mut war, "f.csv", "name,relation\nVale,ally");
    import_into(&mut war, "f.csv", "name,notes\nVale,Farmers");
    assert_eq!(war.factions[0].relation, Relation::Ally);
}

#[test]
fn a_preview_gives_each_changed_field_and_all_that_is_passed_over() {
    let war = imported("a.csv", SAVED);
    let sheet = "Muster roll\nname,class,size,str,note,doctrine,facton,,ownClass\n\
        Watch,Spy,1300,55,,,Vale,x,\nScouts,Thief,1,1,,,,,rangers\nTotal,,1301,56";
    assert_eq!(
        previewed(&war, "b.csv", sheet),
        [
            "Armies added: 1",
            "Armies updated: 1",
            "Updated Watch: class from Pikes to Spies; STR from 50 to 55; \
             notes from \"Holds the pass\" to nothing; doctrines from \"Anti-Air\" to nothing",
            "Passed over: row 1, \"Muster roll\", above the header",
            "Passed over: unknown column \"facton\"; did you mean \"faction\"?",
            "Passed over: column 8, which has no header",
            "Passed over: the class \"rangers\", which this war lacks, in row 4",
            "Passed over: the totals, in row 5",
        ]
    );
    assert_eq!(previewed(&war, "b.csv", SAVED), ["Armies already here: 1"]);
    assert_eq!(
        previewed(&war, "f.csv", "name,relation\nVale,foe"),
        [
            "Factions updated: 1",
            "Updated Vale: relation from Neutral to Enemy"
        ]
    );
}

#[test]
fn armies_under_other_headers_are_not_taken_for_factions() {
    let refusal = problems("a.csv", "Name,Kind,Men,Might\nWatch,pikes,150,60");
    assert!(refusal.contains("the columns are Name, Kind, Men, Might"));
    assert!(refusal.contains("name, classId, size and str"));
    let refusal = problems("a.csv", "Name,Class,Men,Might\nWatch,pikes,150,60");
    assert!(refusal.contains("name, classId, size and str"));
}

#[test]
fn headers_relations_and_doctrines_are_read_as_they_are_meant() {
    let army = army_with(
        "Factions,Note,Doctrine",
        "Vale,keen,\"Anti-Air, anti_magic\"",
    );
    assert_eq!((&*army.faction, &*army.notes), ("Vale", "keen"));
    assert_eq!(joined(&army.doctrines, "+"), "Anti-Air+Anti-Magic");
    assert_eq!(
        army_with("doctrines", "anti_air, anti_magic").doctrines,
        army.doctrines
    );

    let sheet = "name,relation\nA,ALLIED\nB,Friends\nC,hostile\nD,Enemies \nE,";
    let war = imported("f.csv", sheet);
    let relations = war.factions.iter().map(|faction| faction.relation.id());
    assert!(relations.eq(["ally", "ally", "enemy", "enemy", "neutral"]));
    assert!(problems("f.csv", "name,relation\nA,wary").contains("unknown relation \"wary\""));
}

#[test]
fn a_sheet_in_a_cyrillic_code_page_is_read() {
    let sheet =
        "name,class,size,str,faction\nДружина,pikes,1,2,Север\nСтрельцы,archers,1,2,Север\n";
    let war = imported("a.csv", encoding_rs::WINDOWS_1251.encode(sheet).0);
    assert_eq!(war.armies[0].name, "Дружина");
}

#[test]
fn no_formula_starts_after_a_semicolon_a_tab_or_a_line_break() {
    for notes in ["a;=1+1", "a\t@b", "a; +1", "a\n-1", "a;\"=1\"", "a;'=1;;=2"] {
        let mut war = imported("a.csv", SAVED);
        war.armies[0].edit().notes = notes.into();
        let sheet = exported(&war, Format::ArmySheet);
        let mut cells = sheet.split([';', '\t', '\n']);
        let runs = |cell: &str| {
            cell.trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@'])
        };
        assert!(!cells.any(runs), "{sheet}");
        assert_eq!(imported("a.csv", sheet).armies[0].notes, notes);
    }
}

#[test]
fn rows_copied_with_their_code_block_are_read() {
    let war = imported("pasted", format!("```csv\n{SAVED}```"));
    assert_eq!((war.armies.len(), war.armies[0].size), (1, 1300));
}

#[test]
fn an_import_keeps_the_losses_on_the_table_or_says_that_they_go() {
    let mut war = imported("a.csv", SAVED);
    let everything = exported(&war, Format::Everything);
    war.battle.load(Attacker, Army::clone(&war.armies[0]));
    army(&mut war, Attacker).size = 1250;
    let gone = "The unsaved changes to Watch on the table (size 1250, STR 50) are replaced.";
    assert!(previewed(&war, "a.json", everything).contains(&gone.to_owned()));

    let sheet = "name,class,size,str\nWatch,pikes,1400,55";
    let kept = "Watch keeps its unsaved changes on the table (size 1250, STR 55).";
    assert!(previewed(&war, "b.csv", sheet)[2].starts_with(kept));
    import_into(&mut war, "b.csv", sheet);
    let copy = war.unsaved(Attacker).unwrap();
    assert_eq!((war.armies[0].size, copy.size), (1400, 1250));
}

#[test]
fn a_guessed_code_page_is_named() {
    let sheet =
        "name,class,size,str,faction\nДружина,pikes,1,2,Север\nСтрельцы,archers,1,2,Север\n";
    let said = |bytes: &[u8]| previewed(&War::new("Test"), "a.csv", bytes).join("\n");
    let legacy = said(&encoding_rs::WINDOWS_1251.encode(sheet).0);
    assert!(legacy.contains("guessed: windows-1251") && legacy.contains("save it as UTF-8"));
    let wide = "\u{feff}".encode_utf16().chain(sheet.encode_utf16());
    let wide: Vec<u8> = wide.flat_map(u16::to_le_bytes).collect();
    assert!(!said(sheet.as_bytes()).contains("guessed") && !said(&wide).contains("guessed"));
}

#[test]
fn a_row_between_ditto_marks_is_named() {
    let said = |rows: &str| {
        previewed(
            &War::new("Test"),
            "a.csv",
            format!("name,class,size,str,notes\n{rows}"),
        )
    };
    let lines = said("Van,pikes,1,1,slow\nMain,pikes,2,2,\"\nRear,pikes,3,3,\"\n");
    assert!(lines[1].starts_with("Check: row 3, column 5: \"Rear,pikes,3,3,\" looks like a row"));
    assert_eq!(
        said("Van,pikes,1,1,\"slow,\nbut sure\""),
        ["Armies added: 1"]
    );
}

#[test]
fn a_row_that_ends_early_leaves_the_other_fields_alone() {
    let war = imported("a.csv", SAVED);
    let header = SAVED.lines().next().unwrap();
    assert_eq!(
        previewed(&war, "b.csv", format!("{header}\nWatch,pikes,900,50")),
        ["Armies updated: 1", "Updated Watch: size from 1300 to 900"]
    );
    assert!(problems("b.csv", format!("{header}\nWatch,pikes,900")).contains("column str"));
}
