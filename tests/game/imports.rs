//! A file's imports show what it may touch: they are spelt out, and they point down.

use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};

/// For each parent, its modules from the bottom up. A module may import only from earlier layers,
/// so those that share a layer know nothing of each other.
const LAYERS: &[(&[&str], &[&str])] = &[
    (
        &[],
        &[
            "dice jobs set text undo",
            "files",
            "drawing",
            "battle chess war",
            "campaign",
            "client",
            "cli",
        ],
    ),
    (
        &["campaign"],
        &[
            "content", "map", "state", "refusal", "explain", "event", "text", "rules", "fog",
            "turn", "command", "hot_seat", "setup", "ai", "save", "soak",
        ],
    ),
    (
        &["campaign", "rules"],
        &[
            "reports",
            "diplomacy",
            "orders",
            "units",
            "lifecycle",
            "religion",
            "effects",
            "economy",
            "military",
            "magic",
            "fights",
            "dispatch",
            "world",
        ],
    ),
];

/// Modules that hold the campaign only as a `View`.
const FOGGED: &[&str] = &[
    "campaign::ai",
    "client::campaign::board",
    "client::campaign::play::graphs",
    "client::campaign::play::map_replay",
    "client::campaign::play::reports",
    "client::campaign::play::throne_race",
    "client::campaign::play::turn_screen",
    "client::campaign::spell_book",
];
/// The one that hands the computer its view, the one that fills a view out with guesses, and the
/// emblems and figures that every screen draws.
const NOT_FOGGED: &[&str] = &[
    "campaign::ai::seat",
    "campaign::ai::rituals::imagined",
    "client::campaign::board::parts",
];

/// What builds for a browser, but fails there. `files::storage`, `jobs` and Bevy's clock stand in for it.
const DESKTOP_ONLY: &[&str] = &[
    "std::fs",
    "std::path::absolute",
    "std::time::Instant",
    "SystemTime::now",
    "thread::sleep",
    "thread::spawn",
    "std::thread::sleep",
    "std::thread::spawn",
    ".canonicalize",
    ".exists",
    ".is_dir",
    ".is_file",
    ".metadata",
    ".read_dir",
];
/// Modules that never run in a browser.
const ON_DESKTOP: &[&str] = &[
    "cli::",
    "client::battle::viewer::film",
    "client::host::desktop",
    "client::startup",
    "files::storage::disk",
    "jobs::threads",
];

/// A path that a module names, from the crate's root if it is the game's own. A glob ends in `*`.
#[derive(Debug)]
struct Import {
    from: Vec<String>,
    path: Vec<String>,
    is_own: bool,
}

impl Import {
    fn is_stray_glob(&self) -> bool {
        matches!(&self.path[..], [.., module, last] if last == "*" && module != "prelude")
    }

    fn points_up(&self) -> bool {
        let crosses = |&(parent, layers): &(&[&str], &[&str])| {
            let (from, to) = (child(&self.from, parent)?, child(&self.path, parent)?);
            Some(from != to && layer(layers, to)? >= layer(layers, from)?)
        };
        self.is_own && LAYERS.iter().any(|layers| crosses(layers) == Some(true))
    }

    fn describe(&self) -> String {
        format!("{} imports {}", self.from.join("::"), self.path.join("::"))
    }
}

/// The module of `parent` that `path` goes through.
fn child<'a>(path: &'a [String], parent: &[&str]) -> Option<&'a str> {
    let name = path.get(parent.len())?;
    (path[..parent.len()] == *parent).then_some(name)
}

fn layer(layers: &[&str], module: &str) -> Option<usize> {
    let holds = |layer: &&str| layer.split(' ').any(|name| name == module);
    layers.iter().position(holds)
}

/// Follows the `mod` items from a file down, and leaves out the tests.
#[derive(Default)]
struct Reader {
    module: Vec<String>,
    modules: Vec<Vec<String>>,
    imports: Vec<Import>,
}

impl Reader {
    fn whole_game() -> Self {
        let mut reader = Self::default();
        reader.read_file();
        reader
    }

    fn read_file(&mut self) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let stem = source.join(self.module.join("/"));
        let choices = [
            stem.with_extension("rs"),
            stem.join("mod.rs"),
            stem.join("lib.rs"),
        ];
        let file = choices.iter().find(|file| file.exists()).unwrap();
        self.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
    }

    fn note(&mut self, written: Vec<String>) {
        let ups = written.iter().take_while(|name| *name == "super").count();
        let is_own = ups > 0 || written[0] == "crate";
        let path = match ups {
            0 => written[usize::from(is_own)..].to_vec(),
            _ => [&self.module[..self.module.len() - ups], &written[ups..]].concat(),
        };
        let from = self.module.clone();
        self.imports.push(Import { from, path, is_own });
    }

    fn note_tree(&mut self, before: &[String], tree: &UseTree) {
        let then = |name: &dyn ToString| [before, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.note_tree(&then(&step.ident), &step.tree),
            UseTree::Name(name) => self.note(then(&name.ident)),
            UseTree::Rename(name) => self.note(then(&name.ident)),
            UseTree::Glob(_) => self.note(then(&'*')),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.note_tree(before, tree);
                }
            }
        }
    }
}

impl Visit<'_> for Reader {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident.to_string().ends_with("tests") {
            return;
        }
        self.module.push(item.ident.to_string());
        self.modules.push(self.module.clone());
        match item.content {
            Some(_) => visit::visit_item_mod(self, item),
            None => self.read_file(),
        }
        self.module.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    /// A path in code is as good as an import. That of `pub(in ..)` only says who may import.
    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|step| step.ident.to_string());
        self.note(names.collect());
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.note(vec![format!(".{}", call.method)]);
        visit::visit_expr_method_call(self, call);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn imports_where(is_wrong: fn(&Import) -> bool) -> Vec<String> {
    let imports = Reader::whole_game().imports;
    let wrong = imports.iter().filter(|import| is_wrong(import));
    wrong.map(Import::describe).collect()
}

#[test]
fn imports_point_down() {
    let wrong = imports_where(Import::points_up);
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn only_preludes_are_imported_whole() {
    let wrong = imports_where(Import::is_stray_glob);
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_rulers_screens_and_the_computer_never_name_the_true_game() {
    let wrong = imports_where(|import| {
        let from = import.from.join("::");
        let is_in = |modules: &[&str]| modules.iter().any(|module| from.starts_with(module));
        import.path == ["campaign", "state", "Campaign"] && is_in(FOGGED) && !is_in(NOT_FOGGED)
    });
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_runs_in_a_browser_uses_no_disk_thread_or_clock_of_the_desktop() {
    let wrong = imports_where(|import| {
        let (from, path) = (import.from.join("::") + "::", import.path.join("::") + "::");
        let is_used = |name: &&str| path.starts_with(&format!("{name}::"));
        DESKTOP_ONLY.iter().any(is_used) && !ON_DESKTOP.iter().any(|it| from.starts_with(it))
    });
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_layers_list_exactly_the_modules_that_there_are() {
    let modules = Reader::whole_game().modules;
    for (parent, layers) in LAYERS {
        let mut found: Vec<_> = modules
            .iter()
            .filter_map(|path| child(path, parent))
            .collect();
        let mut listed: Vec<_> = layers.iter().flat_map(|layer| layer.split(' ')).collect();
        found.sort_unstable();
        found.dedup();
        listed.sort_unstable();
        assert_eq!(found, listed);
    }
}

#[test]
fn an_import_is_caught_however_it_is_spelt() {
    let code = "use crate::{dice::Dice, war::War}; use super::super::client::*;
        fn open() -> Option<crate::cli::Failure> { std::fs::read() }";
    let mut reader = Reader {
        module: vec!["chess".into(), "rules".into()],
        ..Reader::default()
    };
    reader.visit_file(&syn::parse_file(code).unwrap());
    let paths = |is_wrong: fn(&Import) -> bool| -> Vec<_> {
        let wrong = reader.imports.iter().filter(|import| is_wrong(import));
        wrong.map(|import| import.path.join("::")).collect()
    };
    assert_eq!(
        paths(Import::points_up),
        ["war::War", "client::*", "cli::Failure"]
    );
    assert_eq!(paths(Import::is_stray_glob), ["client::*"]);
}
