//! Keeping users' text as text, in a terminal and in a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write;

/// `text` with whatever could drive a terminal spelt out, as `\u001b`. Line breaks stay.
///
/// JSON spells them the same way, so a line of JSON keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |rest| rest.starts_with('\n'))
}

/// The same for a name, whose line breaks could pass for more lines of the output.
pub fn one_line(text: &str) -> Cow<'_, str> {
    escape(text, |_| false)
}

/// The same for a file on standard output, whose format may need tabs and CR LF.
pub(super) fn printable_file(text: &str) -> Cow<'_, str> {
    escape(text, |rest| {
        rest.starts_with(['\n', '\t']) || rest.starts_with("\r\n")
    })
}

/// `is_kept` is given the text from a control character on.
fn escape(text: &str, is_kept: impl Fn(&str) -> bool) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        if is_control(letter) && !is_kept(&text[at..]) {
            _ = write!(escaped, "\\u{:04x}", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped.into()
}

/// Control codes, Unicode's line separators, and the marks that reorder the text around them.
fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(
            letter,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// Where a spreadsheet starts a cell if it splits on another sign than ours, and so overlooks our quotes.
fn is_cell_break(letter: char, mark: char) -> bool {
    letter != mark && matches!(letter, ';' | '\t' | '\n' | '\r')
}

/// Puts `mark`, a tab or an apostrophe, before each part of a cell that a spreadsheet could run.
pub fn mark_formulas(cell: &str, mark: char) -> String {
    let mut marked = String::with_capacity(cell.len());
    for part in cell.split_inclusive(|letter| is_cell_break(letter, mark)) {
        marked.extend(is_formula(part, mark).then_some(mark));
        marked.push_str(part);
    }
    marked
}

/// Undoes [`mark_formulas`].
pub fn unmark_formulas(cell: &str, mark: char) -> String {
    let parts = cell
        .split_inclusive(|letter| is_cell_break(letter, mark))
        .map(|part| {
            let unmarked = part.strip_prefix(mark);
            unmarked.filter(|_| is_formula(part, mark)).unwrap_or(part)
        });
    parts.collect()
}

fn is_formula(part: &str, mark: char) -> bool {
    part.trim_start_matches(|letter: char| letter.is_whitespace() || [mark, '"'].contains(&letter))
        .starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelt_out_and_json_keeps_its_meaning() {
        let name = "Æ\u{1b}[2J\u{7}\r\u{7f}\u{9b}\u{202e}\n";
        let spelt = r"Æ\u001b[2J\u0007\u000d\u007f\u009b\u202e";
        assert_eq!(printable(name), format!("{spelt}\n"));
        assert_eq!(one_line(name), format!("{spelt}\\u000a"));
        assert_eq!(printable_file("a\tb\rc\r\n"), "a\tb\\u000dc\r\n");
        let json = serde_json::to_string(name).unwrap();
        let printed = printable(&json);
        assert!(!printed.contains(is_control));
        assert_eq!(serde_json::from_str::<String>(&printed).unwrap(), name);
    }

    #[test]
    fn a_formula_is_marked_wherever_a_cell_could_start() {
        let cases = [
            ("Iron-clad; a=b", "Iron-clad; a=b"),
            ("=1+1", "\t=1+1"),
            ("a;=1+1; @b", "a;\t=1+1;\t @b"),
            ("a;\"=1\"", "a;\t\"=1\""),
            ("a\r\n-1", "a\r\n\t-1"),
            ("a;\t+1;\tb", "a;\t\t+1;\tb"),
        ];
        for (text, marked) in cases {
            assert_eq!(mark_formulas(text, '\t'), marked);
            assert_eq!(unmark_formulas(marked, '\t'), text);
        }
        assert_eq!(mark_formulas("a\t=1;'=2", '\''), "a\t'=1;''=2");
    }
}
