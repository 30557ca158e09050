//! The campaign's rules hold no words for the player: those are all in `campaign/text`.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, ExprMethodCall, ItemMod, LitStr, Macro};

/// In `src/campaign`.
const WORDLESS: [&str; 8] = [
    "ai",
    "command.rs",
    "event",
    "explain",
    "fog",
    "refusal",
    "rules",
    "turn.rs",
];

/// The string literals of a file, less those of its tests, attributes and `expect` messages.
#[derive(Default)]
struct Literals(Vec<String>);

impl Visit<'_> for Literals {
    fn visit_lit_str(&mut self, literal: &LitStr) {
        self.0.push(literal.value());
    }

    fn visit_macro(&mut self, call: &Macro) {
        let tokens = call.tokens.to_string().replace("\\\"", "");
        let quoted = tokens.split('"').skip(1).step_by(2);
        self.0.extend(quoted.map(String::from));
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        if call.method == "expect" {
            self.visit_expr(&call.receiver);
        } else {
            visit::visit_expr_method_call(self, call);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_attribute(&mut self, _: &Attribute) {}
}

/// The literals of several words. A `{placeholder}` is no word.
fn phrases(source: &str) -> Vec<String> {
    let mut literals = Literals::default();
    literals.visit_file(&syn::parse_file(source).unwrap());
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    let is_phrase = |literal: &String| literal.split(' ').filter(is_word).count() > 1;
    literals.0.into_iter().filter(is_phrase).collect()
}

fn phrases_under(path: &Path) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(|one| one.unwrap().path());
        let is_code = |entry: &PathBuf| entry.file_stem().unwrap() != "tests";
        return entries
            .filter(is_code)
            .flat_map(|entry| phrases_under(&entry))
            .collect();
    }
    let found = phrases(&fs::read_to_string(path).unwrap()).into_iter();
    found
        .map(|phrase| format!("{}: {phrase}", path.display()))
        .collect()
}

#[test]
fn the_campaigns_rules_hold_no_phrase() {
    let campaign = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/campaign");
    let found = WORDLESS
        .map(|part| phrases_under(&campaign.join(part)))
        .concat();
    assert!(found.is_empty(), "word these in campaign/text: {found:#?}");
}

#[test]
fn phrases_are_found_in_code_and_in_macros_and_nowhere_else() {
    let source = r#"
        /// A doc comment.
        fn rule() {
            refuse("Too few gems.");
            tell(format!("{name} fell sick."), format!("{first} {last}"));
            label("Two words").expect("it is there");
        }
        mod tests { const TEXT: &str = "A test's own words."; }
    "#;
    assert_eq!(
        phrases(source),
        ["Too few gems.", "{name} fell sick.", "Two words"]
    );
}
