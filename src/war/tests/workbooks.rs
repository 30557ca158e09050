//! Excel workbooks.

use super::exchange::{imported, previewed, problems, zipped};
use super::*;

/// Each sheet is a title, which hides it if it starts with a dot, and rows of cells between commas.
/// A cell of `^` is merged with the one above it, and one of `=` is a formula with no result.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut links, mut files) = (String::new(), String::new(), Vec::new());
    for (n, (title, rows)) in sheets.iter().enumerate() {
        let state = if title.starts_with('.') {
            "hidden"
        } else {
            "visible"
        };
        listed += &format!(r#"<sheet name="{title}" sheetId="{n}" state="{state}" r:id="s{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
        let merges: String = rows.lines().zip(1..).map(merges).collect();
        let rows: String = rows.lines().zip(1..).map(row).collect();
        let sheet = format!(
            "<worksheet><sheetData>{rows}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
        );
        files.push((format!("xl/worksheets/{n}.xml"), sheet));
    }
    let root = format!(
        r#"<Relationship Id="w" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    files.extend([
        (
            "_rels/.rels".into(),
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>"#),
        ),
    ]);
    let entries = files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()));
    zipped(&entries.collect::<Vec<_>>())
}

fn merges((line, number): (&str, u32)) -> String {
    let merged = line.split(',').zip('A'..).filter(|&(text, _)| text == "^");
    let above = number - 1;
    merged
        .map(|(_, column)| format!(r#"<mergeCell ref="{column}{above}:{column}{number}"/>"#))
        .collect()
}

fn row((line, number): (&str, u32)) -> String {
    let cell = |(text, column): (&str, char)| match text.parse::<f64>() {
        _ if text.is_empty() || text == "^" => String::new(),
        _ if text == "=" => format!(r#"<c r="{column}{number}"><f>2*3</f><v/></c>"#),
        Ok(_) => format!(r#"<c r="{column}{number}"><v>{text}</v></c>"#),
        _ if text.starts_with('#') => format!(r#"<c r="{column}{number}" t="e"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let cells: String = line.split(',').zip('A'..).map(cell).collect();
    format!(r#"<row r="{number}">{cells}</row>"#)
}

#[test]
fn the_sheets_of_armies_and_factions_are_read_and_the_others_named() {
    let book = workbook(&[
        ("Read me", "Our muster"),
        (
            "Armies",
            "\n,Name,Class,Size,STR,Faction\n,Watch,Pikes,110.00000000000001,60,Vale,spare",
        ),
        ("Sides", "Faction,Relation\nVale,Allied"),
        ("Players", "Name\nAda"),
        (".Old", "name,class,size,str\nWatch,pikes,1,1"),
    ]);
    let war = imported("pasted", &book);
    let army = &war.armies[0];
    assert_eq!((war.armies.len(), war.factions.len()), (1, 1));
    assert_eq!(
        (army.size, army.str, war.relation(army)),
        (110, 60, Relation::Ally)
    );
    assert_eq!(
        previewed(&war, "a.xlsx", book),
        [
            "Armies already here: 1",
            "Passed over: the sheet \"Read me\", which lists no armies or factions",
            "Passed over: in the sheet \"Armies\", column 7, which has no header",
            "Passed over: the sheet \"Players\", which lists no armies or factions",
            "Passed over: the sheet \".Old\", which is hidden",
        ]
    );
}

#[test]
fn a_fault_is_given_with_its_sheet_row_and_column() {
    let book = workbook(&[
        ("North", "name,class,size,str\nWatch,pikes,1,1"),
        ("South", "name,class,size,str\n\nwatch,pikes,#DIV/0!,1"),
    ]);
    assert_eq!(
        problems("a.xlsx", book),
        "a.xlsx/South:3: row 3, column name: \"watch\" is already in row 2 of an earlier sheet\n\
         a.xlsx/South:3: row 3, column size: \"#DIV/0!\" is not a whole number"
    );
}

#[test]
fn a_workbook_that_is_broken_foreign_or_huge_is_refused() {
    let book = workbook(&[("Bills", "item,price\nrope,3")]);
    assert!(problems("a.xlsx", &book).contains("no visible sheet lists armies or factions"));
    assert!(problems("a.xlsx", &book[..book.len() / 2]).contains("not a readable workbook"));
    assert!(problems("a.ods", "anything").contains("save it as .xlsx or CSV"));
    let huge = zipped(&[("xl/workbook.xml", &vec![b' '; 65 << 20])]);
    assert!(problems("a.xlsx", huge).contains("larger than the limit of 64 MB"));
}

#[test]
fn a_merged_cell_counts_in_each_row_and_a_formula_without_a_result_in_none() {
    let saved = "name,class,size,str,faction,notes\nVan,pikes,1,1,Vale,keen\nRear,pikes,1,1,Vale,";
    let rows = "name,class,size,str,faction,notes\nVan,pikes,1,1,Vale,=\nRear,pikes,1,1,^";
    let lines = previewed(
        &imported("a.csv", saved),
        "a.xlsx",
        workbook(&[("Host", rows)]),
    );
    assert_eq!(lines[0], "Armies already here: 2");
    assert!(lines[1].contains("row 2, column 6: a formula has no stored result"));
    assert!(lines[2].contains("rows 2 to 3, column 5: the merged cell \"Vale\""));
}
