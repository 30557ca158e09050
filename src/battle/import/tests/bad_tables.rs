//! Tables that are broken, and tables that a spreadsheet has been at.

use super::*;

fn refusal(tables: &Tables) -> LoadError {
    tables.import(&[]).err().unwrap()
}

#[test]
fn a_missing_table_is_named() {
    let tables = Tables::new();
    fs::remove_file(tables.path("armors.csv")).unwrap();
    assert_eq!(refusal(&tables).cause, "the table armors.csv is missing");
}

#[test]
fn a_missing_column_is_named_with_its_table() {
    let error =
        refusal(&Tables::new().rewrite("BaseU.csv", |text| text.replacen("\thp\t", "\thits\t", 1)));
    assert!(error.file.ends_with("BaseU.csv"));
    assert_eq!(error.cause, "the column \"hp\" is missing");
}

#[test]
fn a_mask_that_went_through_a_float_is_refused_by_line_and_column() {
    let garble = |text: String| {
        text.replacen("274947112961", "2.74947E+11", 1)
            .replace('\n', "\r\n")
    };
    let error = refusal(&Tables::new().rewrite("effects_weapons.csv", garble));
    assert_eq!(error.line, Some(2));
    assert!(
        error
            .cause
            .contains("\"modifiers_mask\" holds \"2.74947E+11\"")
    );
}

#[test]
fn masks_that_were_rounded_to_15_digits_are_refused_by_table() {
    let round = |text: String| text.replace("4611686293307392066", "4611686293307390000");
    let error = refusal(&Tables::new().rewrite("effects_weapons.csv", round));
    assert!(error.file.ends_with("effects_weapons.csv"));
    assert!(error.cause.contains("have been rounded"), "{error}");
}

#[test]
fn a_cell_that_nothing_reads_stops_nothing() {
    let tables = Tables::new()
        .rewrite("attributes_by_weapon.csv", |text| {
            text + "1\t721\t9.0072E+15\t\n"
        })
        .rewrite("effects_spells.csv", |text| {
            text.replace("7\t1\t\t1\t4", "7\t1\t\t1\t9.0072E+15")
        })
        .rewrite("BaseU.csv", |text| {
            text.replace("\t0.5\t", "\t9.0072E+15\t")
        });
    let import = tables.import(&[]).unwrap();
    assert_eq!(import.roster, plain().roster);
    assert_eq!(import.report.warnings.count, plain().report.warnings.count);
}

#[test]
fn a_garbled_spell_or_ability_is_listed_and_the_rest_imports() {
    let tables = Tables::new()
        .rewrite("spells.csv", |text| text.replace("\t505\t", "\tmany\t"))
        .rewrite("BaseU.csv", |text| {
            text.replace("\t-10\t50", "\t-10.0\thalf")
        });
    let import = tables.import(&[]).unwrap();
    let spell = &import.roster.spells["Rattle the Graves"];
    assert_eq!(spell.school, None);
    assert_eq!(spell.unmodelled, ["a number that could not be read"]);
    assert_eq!(import.unit(4).traits.len(), 2);
    assert_eq!(import.unit(4).unmodelled.len(), 1);
}

#[test]
fn tables_for_another_edition_are_named_as_such() {
    let tables = Tables::new().rewrite("BaseU.csv", |text| text.replacen("\tE\t", "\tG\t", 1));
    fs::remove_file(tables.path("armors.csv")).unwrap();
    assert!(
        refusal(&tables)
            .cause
            .starts_with("these tables are for Dominions 6")
    );
}

#[test]
fn a_table_that_was_cut_off_is_refused() {
    let error =
        refusal(&Tables::new().rewrite("BaseU.csv", |text| text[..text.len() - 30].to_owned()));
    assert_eq!(error.line, Some(9));
    assert!(error.cause.starts_with("this row has"));
}

#[test]
fn a_table_saved_by_a_spreadsheet_reads_like_the_original() {
    let resave = |text: String| {
        let (header, rows) = text.split_once('\n').unwrap();
        let text = format!(
            "\u{feff}My units\n\n{}\n{rows}\t\t\n",
            header.to_uppercase()
        );
        text.replace('\t', ";").replace('\n', "\r\n")
    };
    let tables = Tables::new().rewrite("BaseU.csv", resave);
    fs::rename(tables.path("BaseU.csv"), tables.path("baseu.CSV")).unwrap();
    assert_eq!(tables.import(&[]).unwrap().roster, plain().roster);
}

#[test]
fn links_to_nothing_are_warned_of_and_skipped() {
    let import = plain();
    let warnings = &import.report.warnings.listed;
    assert_eq!(warnings.len(), 2);
    assert!(warnings[1].ends_with("BaseU.csv:8: unit 7 has armour 99, which does not exist"));
    assert!(
        warnings[0]
            .ends_with("BaseI.csv:5: item 4 casts \"No Such Spell\", and there is no such spell")
    );
    assert!(import.unit(7).armour.is_empty());
}
